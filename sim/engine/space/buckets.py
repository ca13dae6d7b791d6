"""Finds the nearest of a set of points that stays put while others act: wolves, or the last grass or sheep."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import POINTS, least_distance
from sim.engine.dice import scramble
from sim.engine.space.torus import has_flag, shortest, wrap
from sim.engine.state.arrays import State

X, Y, GONE, TAG = range(4)  # Rows of `state.points`. A tag is the index, under random bits that break ties.
START, HINT = 0, 1  # Columns of `state.buckets`. The hint is the last answer given there: a tight first bound.
FEW = 256  # Up to this many points, trying them all is faster.
POINTS_PER_BUCKET = 8
FAR = 1 << 24  # More than any squared distance.
INDEX_BITS = 22
INDEX_MASK = (1 << INDEX_BITS) - 1


@inlined
def bucket_of(state: State, layer: int, x: int, y: int) -> int:
    cells = state.cells[layer]
    return (y >> cells.shift) * cells.per_side + (x >> cells.shift)


@compiled
def fill_buckets(state: State, layer: int, count: int, luck: int) -> None:
    """Sort the first `count` places of `state.found_tiles` into a layer's buckets."""
    cells, points, buckets = state.cells[layer], state.points[layer], state.buckets[layer]
    cells.points, cells.shift, cells.per_side = count, 0, state.rules.world.size
    while cells.per_side**2 > (1 if count <= FEW else count // POINTS_PER_BUCKET):
        cells.shift += 1
        cells.per_side = (cells.per_side + 1) // 2
    for bucket in range(cells.per_side**2 + 1):
        buckets[bucket, START] = buckets[bucket, HINT] = 0
    for index in range(count):
        buckets[bucket_of(state, layer, state.found_tiles[index, 0], state.found_tiles[index, 1]), START] += 1
    for bucket in range(cells.per_side**2):
        buckets[bucket + 1, START] += buckets[bucket, START]
    for index in range(count):
        x, y = state.found_tiles[index, 0], state.found_tiles[index, 1]
        bucket = buckets[bucket_of(state, layer, x, y)]
        bucket[START] -= 1
        points[X, bucket[START]], points[Y, bucket[START]], points[GONE, bucket[START]] = x, y, 0
        points[TAG, bucket[START]] = scramble(luck + index) << INDEX_BITS | bucket[START]
    for index in range(count, count + POINTS):
        points[GONE, index] = FAR


@inlined
def best_of(state: State, layer: int, start: int, stop: int, x: int, y: int, luck: int) -> int:
    """The least key of these points: squared distance in the high bits, tag mixed with luck in the low."""
    best = FAR << 33
    for group in range(start // POINTS, (stop + POINTS - 1) // POINTS):  # Its other points do no harm.
        best = min(best, least_distance(state.points[layer], group * POINTS, x, y, state.rules.world.size, luck))
    return best


@compiled
def best_in_buckets(state: State, layer: int, x: int, y: int, luck: int) -> int:
    """Scan rows of buckets outward, and in each only those that the circle of the best so far touches."""
    cells, buckets, size = state.cells[layer], state.buckets[layer], state.rules.world.size
    home = buckets[bucket_of(state, layer, x, y)]
    best = best_of(state, layer, home[HINT], home[HINT] + 1, x, y, luck)
    for direction in (1, -1):
        gap = 0 if direction > 0 else (y & ((1 << cells.shift) - 1)) + 1
        while gap <= size // 2 and gap * gap <= best >> 32:
            row_y = wrap(state, y + direction * gap)
            row = row_y >> cells.shift
            first = row * cells.per_side
            reach = int(math.sqrt((best >> 32) - gap * gap))
            left, right = 0, cells.per_side - 1
            if 2 * reach < size:
                left, right = wrap(state, x - reach) >> cells.shift, wrap(state, x + reach) >> cells.shift
                if x < reach or x + reach >= size:
                    stop = buckets[first + cells.per_side, START]
                    best = min(best, best_of(state, layer, buckets[first + left, START], stop, x, y, luck))
                    left = 0
            start, stop = buckets[first + left, START], buckets[first + right + 1, START]
            best = min(best, best_of(state, layer, start, stop, x, y, luck))
            top = row << cells.shift
            gap += min(top + (1 << cells.shift), size) - row_y if direction > 0 else row_y - top + 1
    home[HINT] = (best ^ luck) & INDEX_MASK
    return best


@inlined
def nearest_point(state: State, layer: int, x: int, y: int, luck: int) -> tuple[int, int, int]:
    """The index and offset of a layer's nearest point. There must be one."""
    if state.cells[layer].per_side == 1:
        best = best_of(state, layer, 0, state.cells[layer].points, x, y, luck)
    else:
        best = best_in_buckets(state, layer, x, y, luck)
    index = (best ^ luck) & INDEX_MASK
    return index, shortest(state, state.points[layer, X, index] - x), shortest(state, state.points[layer, Y, index] - y)


@compiled
def nearest_remaining(state: State, layer: int, flag: int, x: int, y: int, luck: int) -> tuple[int, int, int]:
    """The same, among the points whose tiles still have a flag."""
    while True:
        index, dx, dy = nearest_point(state, layer, x, y, luck)
        if has_flag(state, flag, wrap(state, x + dx), wrap(state, y + dy)):
            return index, dx, dy
        state.points[layer, GONE, index] = FAR  # Eaten earlier in this tick.
