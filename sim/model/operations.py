"""Everything that can be done to a world, as values that its observers are told of."""

from enum import Enum
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, Protocol, get_args

from sim.model.commands import Command, Hunter

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Absence(Enum):
    AWAY = "away"


AWAY: Final = Absence.AWAY
# Who gives the pack its orders. With None the player's wolf stands still.
Actor = Command | tuple[Command, ...] | Hunter | str | Absence | None


HostKind = Literal["kill", "damage", "spawn", "place_threats", "place_wolf"]  # Each is a method of a world.
HOST_KINDS: tuple[HostKind, ...] = get_args(HostKind)


class Threat(NamedTuple):
    """Something of a host game's that sheep fear. `loudness` is in tiles, as a wolf's noise is."""

    x: float
    y: float
    loudness: float = 0.0


class Operation(NamedTuple):
    """`detail` is the `Actor` of a play, the hunter that was asked for a command, a cull's size or new settings.

    For a host's operation, it is the arguments of that method, by name.
    """

    kind: Literal["play", "glance", "cull", "set"] | HostKind
    substeps: int
    detail: Any


class Observer(Protocol):
    """Something in `world.observers`. It may read the world, and must not change it."""

    @property
    def due(self) -> int:
        """The next tick at which a long run must stop for it."""

    def observe(self, operation: Operation, events: "NDArray[Any]") -> None: ...
