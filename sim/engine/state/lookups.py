"""Look-up tables."""

from functools import cache
from itertools import product
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.lanes import NO_RANK, WINDOW
from sim.model.config import Noise

REACH = WINDOW // 2  # How far the window sees along an axis.
TIE_ORDERS = 16
NOISE_BITS = 12
NOISE_MASK = 2**NOISE_BITS - 1


@cache
def window_ranks(reach: int) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    """Number a window's tiles from nearest to farthest, in sixteen ways. Return each tile's rank, and the reverse.

    The ways are the square's eight symmetries, with ties in one order or its reverse, so that of two tiles at one
    distance each wins half the time. The centre is rank 0, and is left for the caller to check.
    """
    span = range(-reach, reach + 1)
    tiles = [(dx, dy) for dx in span for dy in span if 0 < dx * dx + dy * dy < (REACH + 1) ** 2]
    ranks = np.full((TIE_ORDERS, WINDOW + 1, WINDOW + 1), NO_RANK, np.uint8)
    offsets = np.zeros((TIE_ORDERS, NO_RANK + 1, 2), np.int8)
    for way, (flip_x, flip_y, axes, direction) in enumerate(product((1, -1), repeat=4)):
        ordered = np.array(sorted(tiles[::direction], key=lambda tile: tile[0] ** 2 + tile[1] ** 2))
        ordered = ordered[:, ::axes] * (flip_x, flip_y)
        offsets[way, 1 : len(tiles) + 1] = ordered
        ranks[way, ordered[:, 1] + REACH, ordered[:, 0] + REACH] = np.arange(1, len(tiles) + 1)
    return ranks, offsets


def ghosts(size: int) -> NDArray[np.uint16]:
    """For each row or column, its copy in the border of the padded grid, or itself if it has none."""
    line, border = np.arange(size), min(REACH, size // 2)
    return np.asarray(REACH + line + size * (line < border) - size * (line >= size - border), np.uint16)


@cache
def noise_quantiles(noise: Noise) -> NDArray[Any]:
    """Equally likely values of the noise. The normal ones reach 3.7 σ, and are scaled to a variance of exactly 1."""
    shares = (np.arange(2**NOISE_BITS) + 0.5) / 2**NOISE_BITS
    if noise == Noise.UNIFORM:
        return np.asarray(shares, np.float32)
    # Rounding to float32 hides the last-digit differences between maths libraries.
    values = np.array([NormalDist().inv_cdf(share) for share in shares])
    return np.asarray(values / values.std(), np.float32)
