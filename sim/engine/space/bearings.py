"""Bearings of whole offsets, from arithmetic alone, since maths libraries round differently."""

import math

import numpy as np

from sim.engine.backend.jit import compiled, inlined
from sim.engine.state.arrays import NEARBY, State
from sim.engine.state.choices import Bearing, Moves


@compiled
def compass_bearing(dx: int, dy: int) -> float:
    """Half turns clockwise from north, in [0, 2)."""
    short, long = min(abs(dx), abs(dy)), max(abs(dx), abs(dy), 1)
    tangent = short / (long + math.sqrt(dx * dx + dy * dy))  # Of half the angle from the nearer axis.
    series = 0.0
    for odd in (21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1):
        series = 1 / odd - tangent * tangent * series
    angle = 2 / math.pi * tangent * series
    angle = 0.5 - angle if abs(dx) > abs(dy) else angle
    angle = 1 - angle if dy > 0 else angle
    return 2 - angle if dx < 0 else angle


@inlined
def as_sensed(state: State, compass: float, heading: int, dx: int, dy: int) -> float:
    bearing = compass - 0.5 * (heading if state.rules.sheep.moves == Moves.TURN else 0)
    if state.rules.senses.bearing == Bearing.WRAPPED:
        bearing -= 2.0 * (bearing >= 1) - 2.0 * (bearing < -1)
    else:
        bearing /= 2
    return bearing * ((dx | dy) != 0)


@compiled
def tabulate_bearings(state: State) -> None:
    for dy in range(-NEARBY, NEARBY + 1):
        for dx in range(-NEARBY, NEARBY + 1):
            compass = float(np.float32(compass_bearing(dx, dy)))  # The released histories round here.
            for heading in range(len(state.bearings)):
                state.bearings[heading, dy + NEARBY, dx + NEARBY] = as_sensed(state, compass, heading, dx, dy)


@inlined
def bearing_of(state: State, heading: int, dx: int, dy: int) -> float:
    """What a sheep that faces this way senses of an offset."""
    if (dx >= -NEARBY) & (dx <= NEARBY) & (dy >= -NEARBY) & (dy <= NEARBY):
        return float(state.bearings[heading, dy + NEARBY, dx + NEARBY])
    return as_sensed(state, compass_bearing(dx, dy), heading, dx, dy)
