"""The few numbers that a hunt charts beside the field. Unlike a study's history, they are saved with a campaign."""

from __future__ import annotations

from pydantic import Field

import sim
from sim.campaign.census import TRAITS, Count, Traits
from sim.campaign.document import Record

MOST_SAMPLES = 120


class Sample(Record):
    tick: Count
    sheep: Count
    wolves: Count
    means: Traits | None  # None once the flock is gone.


class Trend(Record):
    """The flock over time, from the first tick to the latest. It thins as it grows, so that memory stays flat."""

    stride: int = Field(default=1, ge=1)
    samples: list[Sample] = Field(default=[])

    def follow(self, world: sim.World) -> None:
        """Take a sample, unless nothing has changed since the last."""
        if self.samples and self.samples[-1].tick == world.tick and not world.extinct:
            return
        if self.samples and self.samples[-1].tick % self.stride:
            self.samples.pop()  # It was kept only for being the latest.
        if len(self.samples) >= MOST_SAMPLES:
            self.stride *= 2
            self.samples = [sample for sample in self.samples if sample.tick % self.stride == 0]
        sheep = world.sheep
        means = {trait: float(sheep[trait].mean()) for trait in TRAITS} if len(sheep) else None
        sample = Sample.model_construct(tick=world.tick, sheep=len(sheep), wolves=len(world.wolves), means=means)
        self.samples.append(sample)
