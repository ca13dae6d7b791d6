"""Starts loading what the coming turns will read. A large flock acting in random order otherwise waits on memory."""

from sim.engine.jit import compiled, inlined
from sim.engine.lanes import WINDOW, prefetch
from sim.engine.records import Berth, Sheep
from sim.engine.space import row_length, tile_at
from sim.engine.state import CACHE_LINE, State

LARGE_FLOCK = 1500  # More sheep than fit in the CPU's near caches.
FAR_AHEAD, NEAR_AHEAD = 12, 4  # In turns.
SHEEP_BYTES, BERTH_BYTES = Sheep.dtype.itemsize, Berth.dtype.itemsize


@inlined
def fetch_as_suitor(state: State, slot: int) -> None:
    prefetch(state.sheep, slot * SHEEP_BYTES)
    prefetch(state.berths, slot * BERTH_BYTES)
    for offset in range(0, state.shown.strides[0], CACHE_LINE):
        prefetch(state.shown, slot * state.shown.strides[0] + offset)


@compiled
def look_ahead(state: State, turn: int) -> None:
    last = state.work.turns - 1
    slot = state.queue[min(turn + FAR_AHEAD, last)]
    prefetch(state.sheep, slot * SHEEP_BYTES)
    prefetch(state.berths, slot * BERTH_BYTES)

    slot = state.queue[min(turn + NEAR_AHEAD, last)]
    for offset in range(0, state.weights.strides[0], CACHE_LINE):
        prefetch(state.weights[slot], offset)
    for offset in range(0, state.tastes.strides[0], CACHE_LINE):
        prefetch(state.tastes[slot], offset)
    prefetch(state.last_inputs[slot], 0)
    fetch_as_suitor(state, state.berths[slot].neighbour)

    sheep = state.sheep[slot]
    for row in range(WINDOW):
        prefetch(state.tiles, (sheep.y + row) * row_length(state) + sheep.x + WINDOW // 2)
    prefetch(state.first_on_tile, tile_at(state, sheep.x, sheep.y) * state.first_on_tile.itemsize)
