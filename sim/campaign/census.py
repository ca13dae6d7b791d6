"""Counts of a flock's inherited traits, and how two counts differ."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np
from pydantic import Field, model_validator

import sim
from sim.campaign.document import Count, Record, Traits
from sim.model.traits import TRAIT_TABLE, headline_traits
from sim.study.chance import Gap, Summary
from sim.study.rows import trait_values
from sim.study.wording import VISIBLE_CHANGE

FEWEST_TO_COMPARE = 5
PORTRAITS = 8


def shared_traits(*groups: Collection[str]) -> list[str]:
    """Those that every group has. A saved hunt may be older than a trait, and then says nothing of it."""
    return [trait for trait in TRAIT_TABLE if all(trait in group for group in groups)]


class Census(Record):
    """A group of sheep. With none in it, `mean` and `spread` are empty."""

    count: Count = 0
    mean: Traits = Field(default={})
    spread: Traits = Field(default={})  # The standard deviation, with n.
    portraits: list[Traits] = Field(default=[], max_length=PORTRAITS)

    @model_validator(mode="after")
    def _describes_its_sheep(self) -> Census:
        if self.mean.keys() != self.spread.keys() or (self.count and not self.portraits):
            raise ValueError("its figures do not fit one another")
        return self

    @classmethod
    def of(cls, sheep: list[Traits]) -> Census:
        if not sheep:
            return cls()
        values = {trait: [one[trait] for one in sheep] for trait in shared_traits(*sheep)}
        # Evenly spaced ranks, so that the few who are pictured stand for the many.
        ranked, shown = sorted(sheep, key=lambda one: one.get("wariness", 0)), min(PORTRAITS, len(sheep))
        return cls(
            count=len(sheep),
            mean={trait: float(np.mean(values[trait])) for trait in values},
            spread={trait: float(np.std(values[trait])) for trait in values},
            portraits=[ranked[int((n + 0.5) * len(sheep) / shown)] for n in range(shown)],
        )

    @classmethod
    def of_living(cls, world: sim.World) -> Census:
        traits = headline_traits(world.config)
        return cls.of([trait_values(sheep, traits) for sheep in world.sheep])

    def change_from(self, other: Census) -> dict[str, float]:
        return {trait: self.mean[trait] - other.mean[trait] for trait in shared_traits(self.mean, other.mean)}

    def summary(self, trait: str) -> Summary:
        return Summary(self.count, self.mean[trait], self.spread[trait] * math.sqrt(self.count / (self.count - 1)))


def clearest_difference(before: Census, after: Census, comparisons: int = 1) -> str | None:
    """The trait whose mean differs most, of those that differ visibly and beyond chance.

    `comparisons` is how many such pairs of groups the same screen speaks of.
    """
    if min(before.count, after.count) < FEWEST_TO_COMPARE:
        return None
    changes = after.change_from(before)
    clear = [
        trait
        for trait, change in changes.items()
        if abs(change) > VISIBLE_CHANGE
        and Gap.between(after.summary(trait), before.summary(trait)).beyond_chance(looks=comparisons * len(changes))
    ]
    return max(clear, key=lambda trait: abs(changes[trait]), default=None)
