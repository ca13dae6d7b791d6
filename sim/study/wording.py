"""Traits in plain words. Which traits there are, and their words, is up to `sim.model.traits`."""

import math
from collections.abc import Mapping, Sequence

from sim.model.traits import TRAIT_TABLE, Words

VISIBLE_CHANGE = 0.04  # A smaller change in a trait is not worth a sentence, however sure it is.


def figure(value: float, form: str) -> str:
    return form.format(value).replace("-", "−") if math.isfinite(value) else "–"


def trait_name(trait: str) -> str:
    return TRAIT_TABLE[trait].noun.capitalize()


def end_of(trait: str, direction: float) -> Words:
    """The words for the end of a trait that a change of this sign goes towards."""
    return TRAIT_TABLE[trait].high if direction > 0 else TRAIT_TABLE[trait].low


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def largest(sizes: Mapping[str, float], room: int) -> list[str]:
    """As many names as there is room for, in their own order. Those left out are the ones nearest to zero."""
    kept = sorted(sizes, key=lambda name: -abs(sizes[name]))[: max(room, 0)]
    return [name for name in sizes if name in kept]
