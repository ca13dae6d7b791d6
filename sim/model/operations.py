"""Everything that can be done to a world, as values that its observers are told of."""

from enum import Enum
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, Protocol

from sim.model.commands import Command, Hunter

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Absence(Enum):
    AWAY = "away"


AWAY: Final = Absence.AWAY
# Who gives the pack its orders. With None the player's wolf stands still.
Actor = Command | tuple[Command, ...] | Hunter | str | Absence | None


class Operation(NamedTuple):
    """`detail` is the `Actor` of a play, the hunter that was asked for a command, a cull's size or new settings."""

    kind: Literal["play", "glance", "cull", "set"]
    substeps: int
    detail: Any


class Observer(Protocol):
    """Something in `world.observers`. It may read the world, and must not change it."""

    @property
    def due(self) -> int:
        """The next tick at which a long run must stop for it."""

    def observe(self, operation: Operation, events: "NDArray[Any]") -> None: ...
