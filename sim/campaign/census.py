"""Counts of a flock's inherited traits."""

from __future__ import annotations

import numpy as np
from pydantic import Field, model_validator

import sim
from sim.campaign.document import Count, Record, Traits
from sim.model.traits import headline_traits
from sim.study.rows import trait_values

PORTRAITS = 8


class Census(Record):
    """A flock. With none in it, `mean` is empty."""

    count: Count = 0
    mean: Traits = Field(default={})
    portraits: list[Traits] = Field(default=[], max_length=PORTRAITS)

    @model_validator(mode="after")
    def _describes_its_sheep(self) -> Census:
        if self.count and not (self.portraits and self.mean):
            raise ValueError("its figures do not fit one another")
        return self

    @classmethod
    def of(cls, world: sim.World) -> Census:
        sheep, traits = world.sheep, headline_traits(world.config)
        if not len(sheep):
            return cls()
        # Evenly spaced ranks, so that the few who are pictured stand for the many.
        ranked, shown = np.sort(sheep, order=traits[0]), min(PORTRAITS, len(sheep))
        return cls(
            count=len(sheep),
            mean={trait: float(sheep[trait].mean(dtype=float)) for trait in traits},
            portraits=[trait_values(ranked[int((n + 0.5) * len(sheep) / shown)], traits) for n in range(shown)],
        )

    def change_from(self, other: Census) -> dict[str, float]:
        """In the traits that both have. A saved hunt may be older than a trait, and then says nothing of it."""
        return {trait: mean - other.mean[trait] for trait, mean in self.mean.items() if trait in other.mean}
