"""The `time-shift` record: the wolves of each time in a trial, set on the sheep of each time."""

from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

import sim
from sim.base.tables import Table
from sim.model.commands import Hunter
from sim.model.config import Config
from sim.world.flock import Flock

if TYPE_CHECKING:
    from sim.world.world import World

STAGES = 4
ROUNDS = 4  # Of the catch test, for each pair of times. The wolves of a pack take turns.


def times(max_ticks: int) -> list[int]:
    return sorted({max_ticks * stage // STAGES for stage in range(STAGES + 1)})


@dataclass
class TimeShift:
    config: Config
    seed: int
    _flocks: dict[int, Flock] = field(default_factory=dict)
    _wolves: dict[int, list[str | Hunter]] = field(default_factory=dict)

    def keep(self, world: "World", hunter: str | Hunter) -> None:
        """`hunter` stands for a pack that does not evolve."""
        if world.extinct:
            return
        self._flocks[world.tick], tick = world.flock(), world.tick
        if world.config.pack.evolves and not world.pack_hunters():  # Its wolves get their ways as they first hunt.
            world = copy(world)
            world.play(1, hunter)
        self._wolves[tick] = [*world.pack_hunters()] or [hunter]

    def table(self) -> Table:
        pairs = [(sheep, wolves) for sheep in self._flocks for wolves in self._wolves]
        sheep_ticks, wolf_ticks = np.array(pairs).T
        catches = [self._catches(self._flocks[sheep], self._wolves[wolves]) for sheep, wolves in pairs]
        return {"sheep_tick": sheep_ticks, "wolf_tick": wolf_ticks, "catches": np.array(catches)}

    def _catches(self, flock: Flock, wolves: list[str | Hunter]) -> float:
        """Every pair of times meets the same grass and places."""
        rounds = [
            sim.catch_test(self.config, flock, wolves[turn % len(wolves)], 1, self.seed + turn)
            for turn in range(ROUNDS)
        ]
        return sum(rounds) / ROUNDS
