"""Starts loading what the coming turns will read. A large flock acting in random order otherwise waits on memory.

Each stage reads only what the stage before it asked for some turns ago. Nothing here changes a result.
"""

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import WINDOW, prefetch
from sim.engine.rules.mating import ready_to_mate
from sim.engine.space.neighbours import company_in_window, tie_break, tile_beside
from sim.engine.space.torus import row_length, tile_at
from sim.engine.state.arrays import CACHE_LINE, LOOK_AHEAD, Matrix, State
from sim.engine.state.choices import Partner, Shows
from sim.model.terms import NOBODY

LARGE_FLOCK = 3000  # More sheep than fit in the CPU's near caches.
STAGE = 3  # Turns.


@inlined
def fetch_row(rows: Matrix, slot: int) -> None:
    for offset in range(0, rows.strides[0], CACHE_LINE):
        prefetch(rows, slot, offset)


@inlined
def fetch_sheep(state: State, slot: int) -> None:
    prefetch(state.sheep, slot, 0)
    prefetch(state.sheep, slot + 1, -1)
    prefetch(state.slots, slot, 0)
    prefetch(state.slots, slot + 1, -1)


@inlined
def slot_acting(state: State, turn: int) -> int:
    return int(state.queue[min(turn, state.work.turns - 1)])


@inlined
def first_neighbour(state: State, turn: int) -> int:
    """A good guess, made safe to index with."""
    return max(int(state.first_on_tile[state.upcoming_tiles[turn % LOOK_AHEAD]]), 0)


@inlined
def fetch_ground(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    for row in range(WINDOW):
        prefetch(state.tiles, (sheep.y + row) * row_length(state) + sheep.x, WINDOW // 2)
    for row in range(-1, 2):
        prefetch(state.first_on_tile, tile_at(state, sheep.x, sheep.y + row), 0)


@inlined
def fetch_neighbours_tile(state: State, slot: int) -> int:
    _, dx, dy = company_in_window(state, slot, tie_break(state, slot, state.work.luck))
    tile = tile_beside(state, slot, dx, dy)
    prefetch(state.first_on_tile, tile, 0)
    return tile


@inlined
def fetch_networks(state: State, slot: int, neighbour: int) -> None:
    for offset in range(0, state.weights.strides[0], CACHE_LINE):
        prefetch(state.weights, slot, offset)
    prefetch(state.last_inputs, slot, 0)
    prefetch(state.last_inputs, slot + 1, -1)
    if state.rules.sheep.living_cost:
        prefetch(state.bodies, slot, 0)
        prefetch(state.bodies, slot + 1, -1)
    if state.rules.mating.shows == Shows.LEARNING:
        fetch_row(state.profiles, slot)
    if state.work.roaming:
        prefetch(state.stances, slot, 0)
        prefetch(state.stances, slot + 1, -1)
    if state.rules.mating.partner == Partner.FAVOURITE:
        if ready_to_mate(state, slot):
            fetch_row(state.tastes, slot)
            fetch_row(state.victim_marks, slot)
        return
    behind = state.slots[neighbour].next_on_tile
    if behind != NOBODY:
        fetch_sheep(state, behind)
        neighbour = behind if neighbour == slot else neighbour
    if neighbour != state.slots[slot].rated_slot:
        fetch_row(state.tastes, slot)
        fetch_row(state.shown, neighbour)


@compiled
def look_ahead(state: State, turn: int) -> None:
    fetch_sheep(state, slot_acting(state, turn + 5 * STAGE))
    fetch_ground(state, slot_acting(state, turn + 4 * STAGE))
    state.upcoming_tiles[(turn + 3 * STAGE) % LOOK_AHEAD] = fetch_neighbours_tile(
        state, slot_acting(state, turn + 3 * STAGE)
    )
    fetch_sheep(state, first_neighbour(state, turn + 2 * STAGE))
    fetch_networks(state, slot_acting(state, turn + STAGE), first_neighbour(state, turn + STAGE))
