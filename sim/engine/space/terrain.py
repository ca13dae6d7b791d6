"""The lie of the land: the one way of moving over it, and the one rule for what can be seen across it."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.dice import below
from sim.engine.space.torus import has_flag, nearest_whole, on_torus, row_length, wrap
from sim.engine.state.arrays import State
from sim.engine.state.lookups import REACH

COVER_FLAG, BLOCKED_FLAG, OPAQUE_FLAG = 4, 8, 16
HALF_ROOT_2 = math.sqrt(0.5)
LOOK_BEFORE = 0.9  # Tiles.


@inlined
def ground_is(state: State, flag: int, x: float, y: float) -> bool:
    """Whether the ground at a place has a flag. The place may be up to a tile outside the world."""
    column, row = int(x + 0.5) - (x < -0.5), int(y + 0.5) - (y < -0.5)  # To the last digit as `nearest_whole` rounds.
    return bool(state.tiles[(row + REACH) * row_length(state) + column + REACH] & flag)


@inlined
def moved(state: State, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """Where a move ends. Whatever meets rock or water slides along it. Every animal moves through here."""
    if not state.work.rough:
        return on_torus(state, x + dx), on_torus(state, y + dy)
    parts = int(2 * max(abs(dx), abs(dy))) + 1  # Each under half a tile, so that nothing is jumped.
    if parts > 1:
        dx, dy = dx / parts, dy / parts
    for _ in range(parts):
        if not ground_is(state, BLOCKED_FLAG, x + dx, y) and x + dx >= state.work.least:
            x = on_torus(state, x + dx)
        if not ground_is(state, BLOCKED_FLAG, x, y + dy) and y + dy >= state.work.least:
            y = on_torus(state, y + dy)
    return x, y


@compiled
def hop_over_rough(state: State, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    east, south = moved(state, x, y, dx, dy)
    return nearest_whole(state, east), nearest_whole(state, south)


@inlined
def hopped(state: State, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """`moved` for those that keep to whole tiles, which on open ground needs no fractions."""
    if state.work.rough:
        return hop_over_rough(state, x, y, dx, dy)
    return wrap(state, x + dx), wrap(state, y + dy)


@inlined
def can_see(state: State, x: float, y: float, dx: float, dy: float, reach: float) -> bool:
    """Whether something at this offset is within reach, with no rock between."""
    if dx * dx + dy * dy > reach * reach:
        return False
    if state.work.rough:
        parts = int(max(abs(dx), abs(dy))) + 1
        dx, dy = dx / parts, dy / parts
        for _ in range(parts - 1):
            x, y = on_torus(state, x + dx), on_torus(state, y + dy)
            if has_flag(state, OPAQUE_FLAG, int(x + 0.5), int(y + 0.5)):  # The tiles' border repeats the far side.
                return False
    return True


@inlined
def veered(east: float, south: float, side: int) -> tuple[float, float]:
    """A direction turned by an eighth of a circle: to the right for an even `side`."""
    sign = 1 - 2 * (side & 1)
    return HALF_ROOT_2 * (east - sign * south), HALF_ROOT_2 * (south + sign * east)


@inlined
def way_round(state: State, x: float, y: float, east: float, south: float, side: int) -> tuple[float, float]:
    """This direction, or the first one to a side that is clear. Keeping to one side leads round any rock or pond."""
    for _ in range(7 * state.work.rough):
        if not ground_is(state, BLOCKED_FLAG, x + LOOK_BEFORE * east, y + LOOK_BEFORE * south):
            break
        east, south = veered(east, south, side)
    return east, south


@compiled
def open_tile(state: State) -> tuple[int, int]:
    """A random tile that can be stood on. Every world has one."""
    while True:
        x, y = below(state, state.rules.world.size), below(state, state.rules.world.size)
        if not ground_is(state, BLOCKED_FLAG, x, y):
            return x, y
