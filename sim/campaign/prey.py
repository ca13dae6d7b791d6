"""The sheep that are worth more than others: those that suit the wolf's taste, and the last night's leader."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sim

FAVOURITE_SHARE = 1 / 3
PRIME = 0.4  # Of the lifespan. An older sheep might not last the night.


def _leaning(sheep: NDArray[Any] | np.void, weights: Mapping[str, float]) -> Any:
    return sum(weight * sheep[trait] for trait, weight in weights.items())


def is_favourite(sheep: NDArray[Any] | np.void, flock: NDArray[Any], taste: Mapping[str, float]) -> Any:
    """Of one sheep, or of each."""
    if not (taste and len(flock)):
        return np.zeros(np.shape(sheep), bool)
    leanings = np.sort(_leaning(flock, taste))
    return _leaning(sheep, taste) >= leanings[int((1 - FAVOURITE_SHARE) * len(flock))]


def choose_leader(world: sim.World, change: Mapping[str, float]) -> int | None:
    """The id of the sheep in its prime that has gone farthest in the way that the flock has changed."""
    sheep, config = world.sheep, world.config
    prime = sheep[(sheep["age"] >= config.mating.min_age) & (sheep["age"] < PRIME * config.sheep.lifespan)]
    sheep = prime if len(prime) else sheep
    return int(sheep["id"][np.argmax(_leaning(sheep, change))]) if len(sheep) else None
