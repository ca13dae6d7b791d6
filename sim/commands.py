"""How the player's wolf is told what to do: one command at a time, or by a scripted hunter."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING

from sim.errors import SkittishError, choose
from sim.terms import CUES, FULL_TILT, TRAITS, URGES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GAITS = ("stalk", "run")
CULL = "cull"
MAX_REACTION_SECONDS = 2
MAX_PURSUIT_UNITS = 256
MAX_PURSUIT_WEIGHT = 1e6
PURSUIT_WIDTH = len(CUES) + len(URGES)


def _finite(what: str, value: float) -> float:
    if not isinstance(value, float | int | Real) or not math.isfinite(value):
        raise SkittishError(f"{what} must be a finite number; got {value!r}.")
    return float(value)


@dataclass(frozen=True, slots=True)
class Command:
    """What the wolf does in a sub-step. +dx is east and +dy south. A length under 1 is slower; more is no faster."""

    dx: float = 0.0
    dy: float = 0.0
    gait: str = "stalk"
    bite: bool = False

    def __post_init__(self) -> None:
        _finite("dx", self.dx)
        _finite("dy", self.dy)
        if self.bite not in (False, True):
            raise SkittishError(f"bite must be True or False; got {self.bite!r}.")
        if self.gait not in GAITS:
            object.__setattr__(self, "gait", choose("gait", self.gait, GAITS))

    def quantised(self) -> tuple[int, int, bool, bool]:
        """What the engine receives: dx and dy in whole steps, whether to run, and whether to bite."""
        scale = FULL_TILT / max(abs(self.dx), abs(self.dy), 1)
        return round(self.dx * scale), round(self.dy * scale), self.gait == "run", bool(self.bite)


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
        appetite = {choose("trait", name, TRAITS): _finite(name, value) for name, value in self.appetite.items()}
        object.__setattr__(self, "appetite", appetite)
        _finite("charge_from", self.charge_from)
        _finite("stamina_to_charge", self.stamina_to_charge)
        reaction = 0 if self.reaction_seconds is None else _finite("reaction_seconds", self.reaction_seconds)
        if not 0 <= reaction <= MAX_REACTION_SECONDS:
            raise SkittishError(f"reaction_seconds must lie from 0 to {MAX_REACTION_SECONDS}.")
        rows = tuple(tuple(_finite("A pursuit weight", weight) for weight in row) for row in self.pursuit)
        if len(rows) > MAX_PURSUIT_UNITS or any(len(row) != PURSUIT_WIDTH for row in rows):
            raise SkittishError(f"pursuit must be at most {MAX_PURSUIT_UNITS} rows of {PURSUIT_WIDTH} weights.")
        if any(abs(weight) > MAX_PURSUIT_WEIGHT for row in rows for weight in row):
            raise SkittishError(f"Pursuit weights must lie within ±{MAX_PURSUIT_WEIGHT:g}.")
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
