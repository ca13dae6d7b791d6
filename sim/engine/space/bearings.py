"""Compass bearings of whole offsets, from arithmetic alone, since maths libraries round differently."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.state.arrays import NEARBY, State


@compiled
def work_out_bearing(dx: int, dy: int) -> float:
    short, long = min(abs(dx), abs(dy)), max(abs(dx), abs(dy), 1)
    tangent = short / (long + math.sqrt(dx * dx + dy * dy))  # Of half the angle from the nearer axis.
    series = 0.0
    for odd in (21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1):
        series = 1 / odd - tangent * tangent * series
    angle = 2 / math.pi * tangent * series
    angle = 0.5 - angle if abs(dx) > abs(dy) else angle
    angle = 1 - angle if dy > 0 else angle
    return 2 - angle if dx < 0 else angle


@compiled
def tabulate_bearings(state: State) -> None:
    for row in range(2 * NEARBY + 1):
        for column in range(2 * NEARBY + 1):
            state.bearings[row, column] = work_out_bearing(column - NEARBY, row - NEARBY)


@inlined
def compass_bearing(state: State, dx: int, dy: int) -> float:
    """Half turns clockwise from north, in [0, 2)."""
    if max(abs(dx), abs(dy)) <= NEARBY:
        return float(state.bearings[dy + NEARBY, dx + NEARBY])
    return work_out_bearing(dx, dy)
