"""A hunt with no clock and no hunger, which is the sandbox. The campaign and the rematch add rules to it."""

from __future__ import annotations

import numpy as np

import sim
from sim.study.history import History
from sim.study.series import series_row


class Hunt:
    def __init__(self, world: sim.World, history: History | None = None) -> None:
        """`history` has the numbers that are charted beside the field, if the hunt has begun already."""
        self.world = world
        self.history = history or History.begun_with(series_row(world, world.sheep))

    @property
    def substeps_per_second(self) -> float:
        return self.world.config.pace.ticks_per_second * self.world.config.pace.substeps

    @property
    def running(self) -> bool:
        """Whether the hunt wants another command."""
        return not self.world.extinct

    def ticks_in(self, seconds: float) -> int:
        return max(1, round(seconds * self.world.config.pace.ticks_per_second))

    def seconds_until(self, tick: int) -> float:
        return max(0, tick - self.world.tick - self.world.phase) / self.world.config.pace.ticks_per_second

    def substep(self, command: sim.Command) -> np.ndarray:
        """Every command enters here, whether a person or a script gave it."""
        events = self.world.substep(command)
        self._sample()
        return events

    def fast_forward(self, substeps: int, command: sim.Command) -> None:
        """Hold a command for many sub-steps inside the engine. It skips `substep`, so it is for the sandbox alone."""
        end = self.world.moment + substeps
        while self.world.moment < end and self.running:
            stride = self.history.stride * self.world.config.pace.substeps
            self.world.play(min(end - self.world.moment, stride - self.world.moment % stride), command)
            self._sample()

    def _sample(self) -> None:
        if self.history["tick"][-1] != self.world.tick or self.world.extinct:
            self.history.add(series_row(self.world, self.world.sheep))
