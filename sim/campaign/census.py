"""Counts of a flock's inherited traits, and the plain words for how two counts differ."""

import math

import numpy as np
from pydantic import BaseModel

Traits = dict[str, float]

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


def traits_of(sheep: np.void) -> Traits:
    """From a row of `world.sheep`, or an event."""
    return {trait: float(sheep[trait]) for trait in TRAITS}


class Census(BaseModel):
    """A group of sheep. With none in it, `mean` and `spread` are empty."""

    count: int = 0
    mean: Traits = {}
    spread: Traits = {}
    portraits: list[Traits] = []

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
