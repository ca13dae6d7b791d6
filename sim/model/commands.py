"""How a wolf is told what to do: one command at a time, or by a scripted hunter."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from sim.base import migrations
from sim.base.errors import SkittishError, choose, finite_number
from sim.model.terms import BITE_BUTTON, CUES, FIRST_MOVE_BUTTON, FULL_TILT, MOVES, RUN_BUTTON, TRAITS, URGES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GAITS = ("stalk", "run")
CULL = "cull"
HESITATIONS = ("run", *MOVES)  # What a hunter can be slow to begin.
ORBIT = 1.3  # Tiles at which a hunter goes round a sheep at bay.
RIGHT_BEHIND = -0.4  # The cosine of the angle from a sheep's nose at which a full flanker turns in.
MAX_REACTION_SECONDS = 2
MAX_PURSUIT_UNITS = 256
MAX_WEIGHT = 1e6  # Of an appetite, or in a pursuit network.
PURSUIT_WIDTH = len(CUES) + len(URGES)
# A hunter's fields that are tables: what names their rows, the names allowed, and the unit and range of their numbers.
HUNTER_TABLES = {
    "appetite": ("trait", TRAITS, "tiles", (-MAX_WEIGHT, MAX_WEIGHT)),
    "moves": ("move", MOVES, "tiles", (0, 64)),
    "hesitation": ("move", HESITATIONS, "seconds", (0, MAX_WEIGHT)),
}
_RANGES: dict[str, tuple[float, ...]] = {
    "charge_from": (0,),
    "stamina_to_charge": (0,),
    "reaction_seconds": (0, MAX_REACTION_SECONDS),
    "shuns_horns": (-MAX_WEIGHT, MAX_WEIGHT),
    "shuns_crowds": (-MAX_WEIGHT, MAX_WEIGHT),
    "flank": (0, 1),
    "stamina_to_spare": (0, 1),
    "stamina_for_moves": (0, 1),
    "bite_from": (0, MAX_WEIGHT),
    "pauses": (0, 1),
    "aim_error": (0, MAX_WEIGHT),
}


@dataclass(frozen=True, slots=True)
class Command:
    """What the wolf does in a sub-step. +dx is east and +dy south. A length under 1 is slower; more is no faster."""

    dx: float = 0.0
    dy: float = 0.0
    gait: str = "stalk"
    bite: bool = False
    moves: Sequence[str] = ()  # Such as "pounce". One that the world lacks, or the wolf is not ready for, does nothing.

    def __post_init__(self) -> None:
        finite_number("dx", self.dx)
        finite_number("dy", self.dy)
        if self.bite not in (False, True):
            raise SkittishError(f"bite must be True or False; got {self.bite!r}.")
        if self.gait not in GAITS:
            object.__setattr__(self, "gait", choose("gait", self.gait, GAITS))
        if type(self.moves) is not tuple or self.moves:
            asked = {choose("move", name, MOVES) for name in _listed(self.moves)}
            object.__setattr__(self, "moves", tuple(name for name in MOVES if name in asked))

    def quantised(self) -> tuple[int, int, int]:
        """What the engine receives: dx and dy in whole steps, and a bit for each button."""
        scale = FULL_TILT / max(abs(self.dx), abs(self.dy), 1)
        buttons = RUN_BUTTON * (self.gait == "run") | BITE_BUTTON * bool(self.bite)
        for name in self.moves:
            buttons |= FIRST_MOVE_BUTTON << MOVES.index(name)
        return round(self.dx * scale), round(self.dy * scale), buttons

    @classmethod
    def of(cls, dx: int, dy: int, buttons: int) -> Self:
        """The command that is quantised to these."""
        moves = tuple(name for index, name in enumerate(MOVES) if buttons & FIRST_MOVE_BUTTON << index)
        gait = "run" if buttons & RUN_BUTTON else "stalk"
        return cls(dx / FULL_TILT, dy / FULL_TILT, gait, bool(buttons & BITE_BUTTON), moves)


def _listed(moves: object) -> Iterable[str]:
    if not isinstance(moves, Iterable):
        raise SkittishError(f"moves must be names from {', '.join(MOVES)}; got {moves!r}.")
    return [moves] if isinstance(moves, str) else moves


def _weight(what: str, value: float) -> float:
    return finite_number(what, value, -MAX_WEIGHT, MAX_WEIGHT)


@dataclass(frozen=True)
class Hunter:
    """A way of hunting.

    It goes for the sheep whose distance, less `appetite[trait]` tiles for each unit of each trait, is least. It stalks
    until it is within `charge_from` tiles, then runs. Once winded, it waits for `stamina_to_charge`. It acts on what it
    saw `reaction_seconds` ago; None takes the world's setting.

    Among sheep that roam, it reckons the longest lowered horns as `shuns_horns` tiles farther off, and a full huddle
    as `shuns_crowds`. It goes round a sheep at bay before it bites: not at all with `flank` 0, and right behind with 1.
    It makes each of `moves` once its prey is within that many tiles, or a sniff once its prey is within that many of
    the edge of its sight.

    The rest are a person's ways. It stops running with `stamina_to_spare` left, and makes moves on as little as
    `stamina_for_moves`. With a run or a move due, it lets `hesitation[name]` seconds pass on average. It bites from
    `bite_from` of its reach, and never with 0. It stands still for the share `pauses` of its time, and steers about
    `aim_error` radians wide.

    A `pursuit` network, which the first shadows have, steers, runs and bites in place of that script.
    """

    appetite: Mapping[str, float] = field(default_factory=dict)
    charge_from: float = 64
    stamina_to_charge: float = 0.6
    reaction_seconds: float | None = None
    pursuit: Sequence[Sequence[float]] = field(default=(), repr=False)
    shuns_horns: float = 12
    shuns_crowds: float = 8
    flank: float = 0
    moves: Mapping[str, float] = field(default_factory=dict)
    stamina_to_spare: float = 0
    stamina_for_moves: float = 1
    hesitation: Mapping[str, float] = field(default_factory=dict)
    bite_from: float = 0.8
    pauses: float = 0
    aim_error: float = 0

    def __post_init__(self) -> None:
        for name, (key, keys, unit, span) in HUNTER_TABLES.items():
            if not isinstance(table := getattr(self, name), Mapping):
                raise SkittishError(f"{name} must be a table of {key}s and {unit}; got {table!r}.")
            checked = {choose(key, row, keys): finite_number(row, value, *span) for row, value in table.items()}
            object.__setattr__(self, name, checked)
        for name, limits in _RANGES.items():
            if name != "reaction_seconds" or self.reaction_seconds is not None:
                object.__setattr__(self, name, finite_number(name, getattr(self, name), *limits))
        if len(self.pursuit) > MAX_PURSUIT_UNITS or any(len(row) != PURSUIT_WIDTH for row in self.pursuit):
            raise SkittishError(f"pursuit must be at most {MAX_PURSUIT_UNITS} rows of {PURSUIT_WIDTH} weights.")
        rows = tuple(tuple(_weight("A pursuit weight", weight) for weight in row) for row in self.pursuit)
        object.__setattr__(self, "pursuit", rows)

    @classmethod
    def stored(cls, values: Mapping[str, Any]) -> Self:
        """The hunter whose fields a file holds. A name that this release lacks is a later one's."""
        unknown = set(values) - {each.name for each in fields(cls)}
        for name, (_, keys, _, _) in HUNTER_TABLES.items():
            if isinstance(values.get(name), Mapping):
                unknown |= set(values[name]) - set(keys)
        if unknown:
            raise migrations.newer(f"a hunter has the unknown name {min(unknown)!r}")
        return cls(**values)

    @cached_property
    def network(self) -> "NDArray[np.float32]":
        """`pursuit` as the engine takes it."""
        import numpy as np  # Not at the top, since `--help` loads this module.

        network = np.array(self.pursuit, np.float32).reshape(-1, PURSUIT_WIDTH)
        network.flags.writeable = False
        return network


HUNTERS: dict[str, Hunter] = {
    "chaser": Hunter(moves={"sniff": 4}),
    "stalker": Hunter(charge_from=0, moves={"pounce": 2.2, "sniff": 7}),
    "flusher": Hunter(moves={"howl": 8}),
    "flanker": Hunter(flank=1, shuns_horns=0, shuns_crowds=0),
    "light-eater": Hunter({"wool": 30}),
    "dark-eater": Hunter({"wool": -30}),
    "shepherd": Hunter({"wariness": 30}, charge_from=2.5),
}


def hunter_name(name: str) -> str:
    return choose("hunter", name, [*HUNTERS, CULL])


def needs_player(hunter: str | Hunter | None) -> bool:
    """Whether a world must have the player's wolf for this hunter to play it."""
    return hunter not in (None, CULL)
