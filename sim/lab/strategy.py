"""The evolution strategy behind both kinds of breeding. It selects among whole worlds, and never within one."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Judge = Callable[[Vector, Vector], Vector]  # From the present vector and a row for each variation, their scores.


def search(
    size: int, judge: Judge, random: np.random.Generator, *, rounds: int, variations: int, spread: float, step: float
) -> Iterator[Vector]:
    """Start from zeros, and move towards the random variations that score above 0. Yield each round's vector."""
    vector = np.zeros(size)
    for _ in range(rounds):
        tried = random.normal(0, spread, (variations, size))
        # Summed row by row, since matrix libraries round differently.
        vector = vector + step * (judge(vector, tried)[:, None] * tried).mean(axis=0)
        yield vector
