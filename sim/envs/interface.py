"""What an agent sees and does: the spaces of each version, and the ways between them and a world."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.model.commands import Command
from sim.model.config import Config
from sim.model.terms import BITE_BUTTON, FIRST_MOVE_BUTTON, FULL_TILT, MOVES, RUN_BUTTON
from sim.world.many_worlds import MATE_COLUMNS, WOLF_COLUMNS, ManyWorlds, Sight

Array = NDArray[Any]
Observation = dict[str, Array]

SLACK = 7  # Tiles by which a sheep in sight can be drawn beyond it.
LONGEST_MOVE = 4
_WHEREABOUTS = ("present", "east", "south", "moved_east", "moved_south")
_BODY = ("facing_east", "facing_south", "stamina", "running", "winded", "eating", "recovering")


@dataclass(frozen=True)
class Interface:
    """Every column is named here, so that a new trait or move changes no released version."""

    preset: str
    sheep: tuple[str, ...]
    wolf: tuple[str, ...]
    moves: tuple[str, ...] = ()
    ground: int = 0  # The side of the square of tiles that it sees.

    @property
    def actions(self) -> tuple[str, ...]:
        return ("east", "south", "run", "bite", *self.moves)

    def sight(self, sheep_in_view: int, wolves: int) -> Sight:
        return Sight(sheep_in_view, self.sheep, self.ground, wolves)

    def action_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, (len(self.actions),))

    def observation_space(self, config: Config, sight: Sight) -> spaces.Dict:
        parts: dict[str, Any] = {
            "wolf": spaces.Box(-1, 1, (len(self.wolf),)),
            "sheep": _rows(sight.sheep, self.sheep, config.hunter.sight + SLACK),
        }
        if self.ground:
            parts["ground"] = spaces.Box(0, 1, (2, self.ground, self.ground))
        if sight.wolves > 1:
            parts["pack"] = _rows(sight.wolves - 1, MATE_COLUMNS, config.world.size / 2)
        return spaces.Dict(**parts)

    def observe(self, worlds: ManyWorlds) -> Observation:
        """Return fresh arrays, each with a row for every wolf."""
        seen = {"wolf": worlds.wolves.take(self._wolf_columns, axis=1), "sheep": worlds.sheep.copy()}
        if self.ground:
            seen["ground"] = worlds.ground.copy()
        if worlds.sight.wolves > 1:
            seen["pack"] = worlds.mates.copy()
        return seen

    @cached_property
    def _wolf_columns(self) -> Array:
        return np.array([WOLF_COLUMNS.index(name) for name in self.wolf])

    def command(self, action: Any) -> Command:
        east, south, run, bite, *asked = self.checked(action).tolist()
        moves = tuple(move for move, urge in zip(self.moves, asked, strict=True) if urge > 0) if asked else ()
        return Command(east, south, "run" if run > 0 else "stalk", bite > 0, moves)

    def orders(self, actions: Any, count: int) -> Array:
        """`command(action).quantised()` for each of many actions at once."""
        actions = self.checked(actions, count)
        orders, ways = np.empty((count, 1, 3), np.int64), actions[:, :2]
        longest = abs(ways).max(axis=1, keepdims=True, initial=1)
        if not longest.max() < math.inf:
            raise SkittishError("In an action, east and south must be finite numbers.")
        orders[:, 0, :2] = np.rint(ways * (FULL_TILT / longest))
        orders[:, 0, 2] = (actions[:, 2:] > 0) @ self._buttons
        return orders

    @cached_property
    def _buttons(self) -> Array:
        return np.array([RUN_BUTTON, BITE_BUTTON, *(FIRST_MOVE_BUTTON << MOVES.index(move) for move in self.moves)])

    def checked(self, action: Any, *count: int) -> Array:
        try:
            numbers = np.asarray(action, np.float64)
            if numbers.shape == (*count, 4 + len(self.moves)):
                return numbers
        except (TypeError, ValueError):
            pass
        wanted = f"Give {count[0]} actions, each of" if count else "An action is"
        raise SkittishError(f"{wanted} {len(self.actions)} numbers: {', '.join(self.actions)}; got {action!r:.200}.")


def _rows(count: int, columns: tuple[str, ...], farthest: float) -> spaces.Box:
    reaches = {"east": farthest, "south": farthest, "moved_east": LONGEST_MOVE, "moved_south": LONGEST_MOVE}
    high = np.array([reaches.get(name, 1) for name in columns], np.float32)
    low = np.where([name.endswith(("east", "south")) for name in columns], -high, np.float32(0))
    return spaces.Box(np.tile(low, (count, 1)), np.tile(high, (count, 1)))


MEADOW = Interface("meadow", (*_WHEREABOUTS, "wool", "legs", "ears", "wariness"), _BODY)
_MOOR_MOVES = ("pounce", "howl", "sniff")
MOOR = Interface(
    "moor",
    sheep=(
        *_WHEREABOUTS,
        *("facing_east", "facing_south", "alarmed", "at_bay", "crouched", "huddle"),
        *("wool", "legs", "ears", "horns"),
    ),
    wolf=(
        *_BODY,
        *("stunned", "scenting", "tile_east", "tile_south"),
        *(f"ready_to_{move}" for move in _MOOR_MOVES),
        *(f"making_{move}" for move in _MOOR_MOVES),
    ),
    moves=_MOOR_MOVES,
    ground=9,
)
