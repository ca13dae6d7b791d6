"""Grass: eaten at once, and regrown on a tick that is drawn when it is eaten."""

from sim.engine.backend.jit import compiled, inlined
from sim.engine.dice import below, random_bits, uniform
from sim.engine.space.buckets import fill_buckets, nearest_remaining
from sim.engine.space.torus import (
    GRASS_FLAG,
    find_tiles,
    has_flag,
    nearest_beyond_window,
    nearest_in_window,
    set_flag,
    tile_at,
    wrap,
)
from sim.engine.state.arrays import CALENDAR_DAYS, SPARSE_GRASS, Layer, State
from sim.model.terms import NOBODY, Ground

NEVER = 2**61


@compiled
def sow(state: State) -> None:
    rules = state.rules.grass
    for tile in range(len(state.regrows_at)):
        grown = uniform(state) < rules.initial_share
        state.regrows_at[tile] = 0 if grown else 1 + below(state, rules.first_growth_max)
        if state.terrain[tile] != Ground.OPEN:
            state.regrows_at[tile] = NEVER


@compiled
def tend(state: State, tile: int) -> None:
    """Grow a bare tile if its tick has come, or else put it in the calendar."""
    if state.regrows_at[tile] <= state.clock.tick:
        size = state.rules.world.size
        state.regrows_at[tile] = 0
        state.work.grown += 1
        set_flag(state, GRASS_FLAG, tile % size, tile // size, True)
    elif state.regrows_at[tile] < NEVER:
        day = state.regrows_at[tile] % CALENDAR_DAYS
        state.next_in_calendar[tile], state.calendar[day] = state.calendar[day], tile


@compiled
def regrow(state: State) -> None:
    day = state.clock.tick % CALENDAR_DAYS
    tile, state.calendar[day] = state.calendar[day], NOBODY
    while tile != NOBODY:
        following = state.next_in_calendar[tile]
        tend(state, tile)
        tile = following


@compiled
def eat(state: State, slot: int) -> None:
    """A sheep eats the grass that it stands on."""
    sheep, rules = state.sheep[slot], state.rules.grass
    tile = tile_at(state, sheep.x, sheep.y)
    sheep.energy = min(sheep.energy + rules.energy, state.rules.sheep.max_energy)
    set_flag(state, GRASS_FLAG, sheep.x, sheep.y, False)
    state.work.grown -= 1
    state.regrows_at[tile] = state.clock.tick + rules.regrow_min + below(state, rules.regrow_max - rules.regrow_min + 1)
    tend(state, tile)


@compiled
def note_sparse_grass(state: State) -> None:
    """Put the grass in buckets if there is so little that sweeping the ground for it would be slow."""
    size = state.rules.world.size
    state.cells[Layer.GRASS].points = 0
    if 0 < state.work.grown < size * size // SPARSE_GRASS:
        count = find_tiles(state, GRASS_FLAG, 0, 0, size * size)
        for index in range(count):
            for axis in range(2):
                state.found_tiles[index, axis] = wrap(state, state.found_tiles[index, axis])
        fill_buckets(state, Layer.GRASS, count, random_bits(state))


@compiled
def distant_grass(state: State, x: int, y: int, luck: int) -> tuple[int, int]:
    if state.cells[Layer.GRASS].points:
        _, dx, dy = nearest_remaining(state, Layer.GRASS, GRASS_FLAG, x, y, luck)
        return dx, dy
    return nearest_beyond_window(state, GRASS_FLAG, x, y, luck)


@inlined
def nearest_grass(state: State, x: int, y: int, luck: int) -> tuple[bool, int, int]:
    """Whether there is any grass, and the offset of the nearest."""
    found, dx, dy = nearest_in_window(state, GRASS_FLAG, x, y, has_flag(state, GRASS_FLAG, x, y), luck)
    if not found and state.work.grown:
        dx, dy = distant_grass(state, x, y, luck)
    return state.work.grown > 0, dx, dy
