"""Which sheep stand where. No answer depends on the order of a tile's list, which a save does not keep."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import RUN
from sim.engine.dice import scramble
from sim.engine.space.torus import (
    SHEEP_FLAG,
    find_tiles,
    nearest_beyond_window,
    nearest_in_window,
    set_flag,
    shortest,
    tile_at,
    wrap,
)
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY


@inlined
def put_down(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    tile = tile_at(state, sheep.x, sheep.y)
    state.slots[slot].next_on_tile, state.first_on_tile[tile] = state.first_on_tile[tile], slot
    set_flag(state, SHEEP_FLAG, sheep.x, sheep.y, True)


@inlined
def pick_up(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    tile = tile_at(state, sheep.x, sheep.y)
    before, following = state.first_on_tile[tile], state.slots[slot].next_on_tile
    if before == slot:
        state.first_on_tile[tile] = following
        set_flag(state, SHEEP_FLAG, sheep.x, sheep.y, following != NOBODY)
    else:
        while state.slots[before].next_on_tile != slot:
            before = state.slots[before].next_on_tile
        state.slots[before].next_on_tile = following


@inlined
def tie_break(state: State, slot: int, luck: int) -> int:
    """A sheep's place in a random order, for breaking ties."""
    return scramble(state.sheep[slot].id ^ luck)


@inlined
def anyone_on(state: State, tile: int, besides: int, luck: int) -> int:
    chosen = int(state.first_on_tile[tile])
    other = state.slots[chosen].next_on_tile
    while other != NOBODY:
        if chosen == besides or (other != besides and tie_break(state, other, luck) < tie_break(state, chosen, luck)):
            chosen = other
        other = state.slots[other].next_on_tile
    return chosen


@inlined
def company_in_window(state: State, slot: int, luck: int) -> tuple[bool, int, int]:
    """Whether another sheep is close by, and the offset of the nearest."""
    x, y = state.sheep[slot].x, state.sheep[slot].y
    here = (state.first_on_tile[tile_at(state, x, y)] != slot) | (state.slots[slot].next_on_tile != NOBODY)
    return nearest_in_window(state, SHEEP_FLAG, x, y, here, luck)


@inlined
def tile_beside(state: State, slot: int, dx: int, dy: int) -> int:
    return tile_at(state, wrap(state, state.sheep[slot].x + dx), wrap(state, state.sheep[slot].y + dy))


@inlined
def nearest_sheep(state: State, slot: int, company: tuple[bool, int, int], luck: int) -> tuple[int, int, int]:
    """The slot and offset of a sheep's nearest neighbour, or NOBODY, given what `company_in_window` found."""
    found, dx, dy = company
    if not found:
        if state.work.sheep == 1:
            return NOBODY, 0, 0
        dx, dy = nearest_beyond_window(state, SHEEP_FLAG, state.sheep[slot].x, state.sheep[slot].y, luck)
    return anyone_on(state, tile_beside(state, slot, dx, dy), slot, luck), dx, dy


@inlined
def quicker_to_try_all(state: State, squared_radius: float) -> bool:
    """Whether the flock has fewer sheep than a sweep of the ground has runs of tiles."""
    span = min(2 * math.sqrt(squared_radius), state.rules.world.size)
    return state.work.slots < 2 * span * (1 + span / RUN)


@compiled
def find_sheep(state: State, x: int, y: int, squared_radius: float) -> int:
    """List the slots of the sheep within a radius in `state.found_sheep`, and count them."""
    count = 0
    if quicker_to_try_all(state, squared_radius):
        for slot in state.queue[: state.work.slots]:
            dx, dy = shortest(state, state.sheep[slot].x - x), shortest(state, state.sheep[slot].y - y)
            state.found_sheep[count] = slot
            count += state.slots[slot].alive & (dx * dx + dy * dy <= squared_radius)
        return count
    for index in range(find_tiles(state, SHEEP_FLAG, x, y, squared_radius)):
        count = add_sheep_on(state, x + state.found_tiles[index, 0], y + state.found_tiles[index, 1], count)
    return count


@inlined
def add_sheep_on(state: State, x: int, y: int, count: int) -> int:
    """Add a tile's sheep to the `count` that are in `state.found_sheep`, and return the new count."""
    slot = state.first_on_tile[tile_at(state, wrap(state, x), wrap(state, y))]
    while slot != NOBODY:
        state.found_sheep[count] = slot
        count += 1
        slot = state.slots[slot].next_on_tile
    return count
