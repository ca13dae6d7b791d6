"""The torus: offsets, the flags on its tiles, and searches among them."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import NO_RANK, RUN, flag_bits, least_rank, lowest_bit
from sim.engine.dice import scramble
from sim.engine.state.arrays import State
from sim.engine.state.lookups import REACH, TIE_ORDERS

GRASS_FLAG = 1
SHEEP_FLAG = 2


@inlined
def step_x(heading: int) -> int:
    """Headings are north, east, south and west. Indexing a tuple would compile to a jump that the CPU cannot guess."""
    return (2 - heading) * (heading & 1)


@inlined
def step_y(heading: int) -> int:
    return (heading - 1) * (~heading & 1)


@inlined
def wrap(state: State, coordinate: int) -> int:
    """Bring back a coordinate that is less than one side out of the world."""
    size = state.rules.world.size
    coordinate += size * (coordinate < 0)
    return coordinate - size * (coordinate >= size)


@inlined
def shortest(state: State, offset: int) -> int:
    size = state.rules.world.size
    return offset - size * (2 * offset > size) + size * (2 * offset < -size)


@inlined
def shortest_fraction(state: State, offset: float) -> float:
    size = state.rules.world.size
    return offset - size * math.floor(offset / size + 0.5)


@inlined
def across(state: State, offset: float) -> float:
    """`shortest` for fractions, if both places are in the world. A compiled function has only one signature."""
    size = state.rules.world.size
    return offset - size * (2 * offset > size) + size * (2 * offset < -size)


@inlined
def squared_gap(state: State, dx: float, dy: float) -> float:
    """Of an offset between two places in the world. It is sooner known than `across`, which needs the signs."""
    size = state.rules.world.size
    dx, dy = min(abs(dx), size - abs(dx)), min(abs(dy), size - abs(dy))
    return dx * dx + dy * dy


@inlined
def on_torus(state: State, coordinate: float) -> float:
    size = state.rules.world.size
    if 0 <= coordinate < size:
        return coordinate
    coordinate -= size * math.floor(coordinate / size)
    return coordinate if 0 <= coordinate < size else 0.0  # A hair below 0 rounds up to the size.


@inlined
def nearest_whole(state: State, coordinate: float) -> int:
    """The tile of a place in the world."""
    return wrap(state, int(coordinate + 0.5))


@inlined
def direction(dx: float, dy: float) -> tuple[float, float, float]:
    """An offset scaled to length 1, or east if it has none, and its length."""
    length = math.sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length, length) if length > 0 else (1.0, 0.0, 0.0)


@inlined
def tile_at(state: State, x: int, y: int) -> int:
    return y * state.rules.world.size + x


@inlined
def row_length(state: State) -> int:
    return state.rules.world.size + 2 * REACH


@inlined
def has_flag(state: State, flag: int, x: int, y: int) -> bool:
    return bool(state.tiles[(y + REACH) * row_length(state) + x + REACH] & flag)


@inlined
def set_flag(state: State, flag: int, x: int, y: int, on: bool) -> None:
    row, ghost_row = (y + REACH) * row_length(state), state.ghosts[y] * row_length(state)
    column, ghost_column = x + REACH, state.ghosts[x]
    flags = state.tiles[row + column] & ~flag | flag * on
    state.tiles[row + column] = state.tiles[row + ghost_column] = flags
    state.tiles[ghost_row + column] = state.tiles[ghost_row + ghost_column] = flags


@inlined
def nearest_in_window(state: State, flag: int, x: int, y: int, here: bool, luck: int) -> tuple[bool, int, int]:
    """Whether a flagged tile lies less than eight tiles away, and its offset. `here` counts the tile itself."""
    way = luck & (TIE_ORDERS - 1)
    rank = least_rank(state.tiles, y * row_length(state) + x, row_length(state), flag, state.ranks[way]) * (not here)
    return rank != NO_RANK, int(state.ranked_offsets[way, rank, 0]), int(state.ranked_offsets[way, rank, 1])


@compiled
def find_tiles(state: State, flag: int, x: int, y: int, squared_radius: float) -> int:
    """List the offsets of the flagged tiles within a radius in `state.found_tiles`, and count them."""
    size = state.rules.world.size
    reach = min(int(math.sqrt(squared_radius)), size // 2)
    span = min(2 * reach + 1, size)
    count = done = 0
    while done < span:
        column = wrap(state, x - reach + done)
        run = min(span - done, size - column, RUN - 1)
        width = 4 if run <= 16 else 5 if run <= 32 else 6  # Short rows share a word, and so one unpredictable loop.
        for top in range(-reach, span - reach, RUN >> width):
            bits = 0
            for row in range(min(RUN >> width, span - reach - top)):
                start = (wrap(state, y + top + row) + REACH) * row_length(state) + column + REACH
                bits |= (flag_bits(state.tiles, start, flag) & ((1 << run) - 1)) << (row << width)
            while bits:
                dx, dy = done - reach + (lowest_bit(bits) & ((1 << width) - 1)), top + (lowest_bit(bits) >> width)
                bits &= bits - 1
                state.found_tiles[count, 0], state.found_tiles[count, 1] = dx, dy
                count += dx * dx + dy * dy <= squared_radius
        done += run
    return count


@compiled
def nearest_beyond_window(state: State, flag: int, x: int, y: int, luck: int) -> tuple[int, int]:
    """The offset of the nearest flagged tile other than this one. There must be one."""
    radius, best, best_dx, best_dy = 2 * REACH, -1, 0, 0
    while best < 0:
        for index in range(find_tiles(state, flag, x, y, radius * radius)):
            dx, dy = int(state.found_tiles[index, 0]), int(state.found_tiles[index, 1])
            key = (dx * dx + dy * dy) << 32 | scramble(luck + index) >> 31
            if (dx != 0 or dy != 0) and (best < 0 or key < best):
                best, best_dx, best_dy = key, dx, dy
        radius *= 2
    # Half way round an even world, neither sign is the shorter.
    return shortest(state, wrap(state, x + best_dx) - x), shortest(state, wrap(state, y + best_dy) - y)
