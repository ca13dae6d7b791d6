"""Counts of a flock's inherited traits, and the plain words for how two counts differ."""

import math
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from sim.campaign.document import Record
from sim.model.config import MAX_SEED

NAMES = {"wariness": "wariness", "legs": "leg length", "ears": "ear size", "wool": "wool lightness"}
TRAITS = tuple(NAMES)
# What a flock is said to be when a trait is lower, and when it is higher.
COMPARATIVES = {
    "wariness": ("bolder", "warier"),
    "legs": ("shorter-legged", "longer-legged"),
    "ears": ("smaller-eared", "bigger-eared"),
    "wool": ("darker", "lighter"),
}
CLEAR_ERRORS = 2.5  # standard errors; four traits are compared at once
VISIBLE_CHANGE = 0.04
FEWEST_TO_COMPARE = 5
PORTRAITS = 8


def _has_every_trait(traits: dict[str, float]) -> dict[str, float]:
    if not traits.keys() >= set(TRAITS):
        raise ValueError(f"it needs {listed(list(TRAITS))}")
    return traits


Count = Annotated[int, Field(ge=0, le=MAX_SEED)]
Share = Annotated[float, Field(ge=0, le=1)]
Traits = Annotated[dict[str, Share], AfterValidator(_has_every_trait)]
Taste = Annotated[dict[str, float], AfterValidator(_has_every_trait)]


def trait_name(trait: str) -> str:
    return NAMES.get(trait, trait).capitalize()


def traits_of(sheep: np.void) -> Traits:
    """From a row of `world.sheep`, or an event."""
    return {trait: float(sheep[trait]) for trait in TRAITS}


class Census(Record):
    """A group of sheep. With none in it, `mean` and `spread` are empty."""

    count: Count = 0
    mean: dict[str, Share] = Field(default={})
    spread: dict[str, Share] = Field(default={})
    portraits: list[Traits] = Field(default=[], max_length=PORTRAITS)

    @model_validator(mode="after")
    def _describes_its_sheep(self) -> "Census":
        for figures in (self.mean, self.spread) if self.count else ():
            _has_every_trait(figures)
        return self

    @classmethod
    def of(cls, sheep: list[Traits]) -> "Census":
        if not sheep:
            return cls()
        # Evenly spaced ranks, so that the few who are pictured stand for the many.
        ranked, shown = sorted(sheep, key=lambda one: one["wariness"]), min(PORTRAITS, len(sheep))
        return cls(
            count=len(sheep),
            mean={trait: float(np.mean([one[trait] for one in sheep])) for trait in TRAITS},
            spread={trait: float(np.std([one[trait] for one in sheep])) for trait in TRAITS},
            portraits=[ranked[int((n + 0.5) * len(sheep) / shown)] for n in range(shown)],
        )


def clearest_difference(before: Census, after: Census) -> str | None:
    """The trait whose mean differs most, among those that differ by more than sampling noise."""
    if min(before.count, after.count) < FEWEST_TO_COMPARE:
        return None
    gaps = {trait: abs(after.mean[trait] - before.mean[trait]) for trait in TRAITS}

    def noise(trait: str) -> float:
        return math.sqrt(sum(group.spread[trait] ** 2 / (group.count - 1) for group in (before, after)))

    clear = [trait for trait in TRAITS if gaps[trait] > max(VISIBLE_CHANGE, CLEAR_ERRORS * noise(trait))]
    return max(clear, key=gaps.__getitem__, default=None)


def comparative(trait: str, before: float, after: float) -> str:
    return COMPARATIVES[trait][after > before]


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
