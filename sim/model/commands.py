"""How the player's wolf is told what to do: one command at a time, or by a scripted hunter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from sim.base.errors import SkittishError, choose, finite_number
from sim.model.terms import CUES, FULL_TILT, TRAITS, URGES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GAITS = ("stalk", "run")
CULL = "cull"
MAX_REACTION_SECONDS = 2
MAX_PURSUIT_UNITS = 256
MAX_WEIGHT = 1e6  # Of an appetite, or in a pursuit network.
PURSUIT_WIDTH = len(CUES) + len(URGES)


@dataclass(frozen=True, slots=True)
class Command:
    """What the wolf does in a sub-step. +dx is east and +dy south. A length under 1 is slower; more is no faster."""

    dx: float = 0.0
    dy: float = 0.0
    gait: str = "stalk"
    bite: bool = False

    def __post_init__(self) -> None:
        finite_number("dx", self.dx)
        finite_number("dy", self.dy)
        if self.bite not in (False, True):
            raise SkittishError(f"bite must be True or False; got {self.bite!r}.")
        if self.gait not in GAITS:
            object.__setattr__(self, "gait", choose("gait", self.gait, GAITS))

    def quantised(self) -> tuple[int, int, bool, bool]:
        """What the engine receives: dx and dy in whole steps, whether to run, and whether to bite."""
        scale = FULL_TILT / max(abs(self.dx), abs(self.dy), 1)
        return round(self.dx * scale), round(self.dy * scale), self.gait == "run", bool(self.bite)


def _weight(what: str, value: float) -> float:
    return finite_number(what, value, -MAX_WEIGHT, MAX_WEIGHT)


@dataclass(frozen=True)
class Hunter:
    """A way of hunting.

    It goes for the sheep whose distance, less `appetite[trait]` tiles for each unit of each trait, is least. It stalks
    until it is within `charge_from` tiles, then runs. Once winded, it waits for `stamina_to_charge`. It acts on what it
    saw `reaction_seconds` ago; None takes the world's setting.

    A shadow is a hunter with a learned `pursuit` network, which steers, runs and bites in place of that script.
    """

    appetite: Mapping[str, float] = field(default_factory=dict)
    charge_from: float = 64
    stamina_to_charge: float = 0.6
    reaction_seconds: float | None = None
    pursuit: Sequence[Sequence[float]] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.appetite, Mapping):
            raise SkittishError(f"appetite must be a table of traits and tiles; got {self.appetite!r}.")
        appetite = {choose("trait", name, TRAITS): _weight(name, tiles) for name, tiles in self.appetite.items()}
        object.__setattr__(self, "appetite", appetite)
        finite_number("charge_from", self.charge_from, 0)
        finite_number("stamina_to_charge", self.stamina_to_charge, 0)
        if self.reaction_seconds is not None:
            finite_number("reaction_seconds", self.reaction_seconds, 0, MAX_REACTION_SECONDS)
        if len(self.pursuit) > MAX_PURSUIT_UNITS or any(len(row) != PURSUIT_WIDTH for row in self.pursuit):
            raise SkittishError(f"pursuit must be at most {MAX_PURSUIT_UNITS} rows of {PURSUIT_WIDTH} weights.")
        rows = tuple(tuple(_weight("A pursuit weight", weight) for weight in row) for row in self.pursuit)
        object.__setattr__(self, "pursuit", rows)

    @cached_property
    def network(self) -> "NDArray[np.float32]":
        """`pursuit` as the engine takes it."""
        import numpy as np  # Not at the top, since `--help` loads this module.

        network = np.array(self.pursuit, np.float32).reshape(-1, PURSUIT_WIDTH)
        network.flags.writeable = False
        return network


HUNTERS: dict[str, Hunter] = {
    "chaser": Hunter(),
    "stalker": Hunter(charge_from=0),
    "light-eater": Hunter({"wool": 30}),
    "dark-eater": Hunter({"wool": -30}),
    "shepherd": Hunter({"wariness": 30}, charge_from=2.5),
}


def hunter_name(name: str) -> str:
    return choose("hunter", name, [*HUNTERS, CULL])


def needs_player(hunter: str | Hunter | None) -> bool:
    """Whether a world must have the player's wolf for this hunter to play it."""
    return hunter not in (None, CULL)
