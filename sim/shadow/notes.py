"""Notes on a player's hunting, cheap enough to take in every frame."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

import sim
from sim.model.commands import Command
from sim.model.config import Config
from sim.model.terms import BODY_GENES, MOVES

SEEN_TRAITS = (*BODY_GENES, "wariness")
COLUMNS = (
    *("present", "east", "south", "moved_east", "moved_south", "facing_east", "facing_south", "at_bay", "huddle"),
    *SEEN_TRAITS,
)
SHEEP_IN_VIEW = 96
_GLIMPSE = np.dtype([(name, np.float32) for name in COLUMNS])
_ORDER = np.dtype([(name, np.int64) for name in ("moment", "dx", "dy", "buttons", "allowed")])


class Notes:
    """One stretch of play in one world: the wolf and its command at every moment, and its view at every tick."""

    config: Config  # As it was at the latest moment.

    def __init__(self) -> None:
        # As Python objects, they would take ten times the room.
        self._wolves, self._views, self._orders = bytearray(), bytearray(), bytearray()
        self._viewed_at: list[int] = []
        self._moments = self._wolfs_kills = self.kills = 0
        self._next_moment = -1
        self.seconds = 0.0

    @property
    def has_a_view(self) -> bool:
        return bool(self._viewed_at)

    def take(self, world: sim.World, command: Command) -> None:
        """Call this just before `world.substep(command)`."""
        wolf, moment, config = world.player, world.moment, world.config
        if not self._moments:
            self._wolf_type = wolf.dtype
        if not self._moments or config is not self.config:
            self.config = config
            self._allowed = sum(1 << MOVES.index(name) for name in config.player.moves)
        if moment % config.pace.substeps == 0:
            self._views += world.sheep_in_sight(SHEEP_IN_VIEW, COLUMNS).data
            self._viewed_at.append(self._moments)
        kills = int(wolf["kills"])
        if moment == self._next_moment:  # Kills in a gap were not the player's.
            self.kills += kills - self._wolfs_kills
        self._next_moment, self._wolfs_kills = moment + 1, kills
        self._wolves += wolf.tobytes()
        self._orders += np.array((moment, *command.quantised(), self._allowed), np.int64).data
        self._moments += 1
        self.seconds += 1 / (config.pace.substeps * config.pace.ticks_per_second)

    def wolves(self) -> NDArray[np.void]:
        """`world.player` at each moment."""
        return np.frombuffer(bytes(self._wolves), self._wolf_type)

    def orders(self) -> NDArray[np.void]:
        """At each moment, the quantised command, and a bit for each move that the world allowed."""
        return np.frombuffer(bytes(self._orders), _ORDER)

    def views(self) -> tuple[NDArray[np.void], NDArray[np.intp]]:
        """A row of sheep for each view, nearest first, and the number of the moment that it goes with."""
        views = np.frombuffer(self._views, _GLIMPSE).reshape(-1, SHEEP_IN_VIEW)
        most = int(views["present"].sum(axis=1).max(initial=1))
        return views[:, :most].copy(), np.array(self._viewed_at, np.intp)
