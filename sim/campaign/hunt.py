"""A hunt with no clock and no hunger, which is the sandbox. The campaign and the rematch add rules to it."""

from __future__ import annotations

import numpy as np
from pydantic import BaseModel

import sim
from sim.campaign.census import TRAITS, Census, Traits, traits_of

MOST_SAMPLES = 120


class Sample(BaseModel):
    tick: int
    sheep: int
    wolves: int
    means: Traits  # empty once the flock is gone


class History(BaseModel):
    """The flock over time, from the first tick to the latest. It thins as it grows, so that memory stays flat."""

    stride: int = 1
    samples: list[Sample] = []

    def record(self, world: sim.World) -> None:
        if self.samples and self.samples[-1].tick % self.stride:
            self.samples.pop()  # it was kept only for being the latest
        if len(self.samples) >= MOST_SAMPLES:
            self.stride *= 2
            self.samples = [sample for sample in self.samples if sample.tick % self.stride == 0]
        sheep = world.sheep
        means = {trait: float(sheep[trait].mean()) for trait in TRAITS} if len(sheep) else {}
        self.samples.append(Sample(tick=world.tick, sheep=len(sheep), wolves=len(world.wolves), means=means))


def player_kills(events: np.ndarray) -> np.ndarray:
    if not len(events):
        return events
    return np.asarray(events[(events["kind"] == sim.Event.DEATH) & (events["other"] == sim.PLAYER)])


def take_census(world: sim.World) -> Census:
    return Census.of([traits_of(sheep) for sheep in world.sheep])


class Hunt:
    def __init__(self, world: sim.World, history: History | None = None) -> None:
        self.world = world
        self.history = history or History()
        self._keep_history()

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
        self._keep_history()
        return events

    def hurry(self, substeps: int, command: sim.Command) -> None:
        """Hold a command for many sub-steps inside the engine. It skips `substep`, so it is for the sandbox alone."""
        end = self.world.moment + substeps
        while self.world.moment < end and self.running:
            stride = self.history.stride * self.world.config.pace.substeps
            self.world.play(min(end - self.world.moment, stride - self.world.moment % stride), command)
            self._keep_history()

    def _keep_history(self) -> None:
        samples = self.history.samples
        if not samples or samples[-1].tick != self.world.tick or self.world.extinct:
            self.history.record(self.world)
