"""Everything that can be done to a world, as values that its observers are told of."""

from enum import Enum
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, Protocol

from sim.model.commands import Command, Hunter

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Absence(Enum):
    AWAY = "away"


AWAY: Final = Absence.AWAY
Actor = Command | Hunter | str | Absence | None  # Who plays the player's wolf. With None it stands still.


class Move(NamedTuple):
    """`detail` is the `Actor` of a play, the hunter that was asked for a command, a cull's size or new settings."""

    kind: Literal["play", "glance", "cull", "set"]
    substeps: int
    detail: Any


class Observer(Protocol):
    """Something in `world.observers`. It may read the world, and must not change it."""

    @property
    def due(self) -> int:
        """The next tick at which a long run must stop for it."""

    def observe(self, move: Move, events: "NDArray[Any]") -> None: ...
