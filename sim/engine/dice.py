"""A world's own random stream: SplitMix64, which is integer arithmetic and so the same everywhere."""

import numpy as np

from sim.engine.backend.jit import inlined
from sim.engine.state.arrays import State

GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
MIXERS = (np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB))


@inlined
def scramble(number: int) -> int:
    """63 well-mixed bits."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * MIXERS[0]
    bits = (bits ^ (bits >> np.uint64(27))) * MIXERS[1]
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@inlined
def random_bits(state: State) -> int:
    state.clock.dice += GOLDEN_GAMMA  # type: ignore[assignment]
    return scramble(state.clock.dice)


@inlined
def below(state: State, limit: int) -> int:
    """A whole number from 0 to limit − 1, for limits under 2**23."""
    return ((random_bits(state) >> 23) * limit) >> 40


@inlined
def uniform(state: State) -> float:
    return (random_bits(state) >> 10) * 2.0**-53


@inlined
def between(state: State, low: float, high: float) -> float:
    return low + (high - low) * uniform(state)
