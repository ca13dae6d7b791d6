"""A hunt with no clock and no hunger, which is the sandbox. The campaign and the rematch add rules to it."""

from __future__ import annotations

import numpy as np

import sim
from sim.campaign.census import Census, traits_of
from sim.campaign.trend import Trend


def player_kills(events: np.ndarray) -> np.ndarray:
    if not len(events):
        return events
    return np.asarray(events[(events["kind"] == sim.Event.DEATH) & (events["other"] == sim.PLAYER)])


def take_census(world: sim.World) -> Census:
    return Census.of([traits_of(sheep) for sheep in world.sheep])


class Hunt:
    def __init__(self, world: sim.World, trend: Trend | None = None) -> None:
        self.world = world
        self.trend = trend or Trend()
        self.trend.follow(self.world)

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
        self.trend.follow(self.world)
        return events

    def fast_forward(self, substeps: int, command: sim.Command) -> None:
        """Hold a command for many sub-steps inside the engine. It skips `substep`, so it is for the sandbox alone."""
        end = self.world.moment + substeps
        while self.world.moment < end and self.running:
            stride = self.trend.stride * self.world.config.pace.substeps
            self.world.play(min(end - self.world.moment, stride - self.world.moment % stride), command)
            self.trend.follow(self.world)
