"""Draws thickets, rocks and ponds from the world's dice, and marks them on the tiles."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.dice import below, between
from sim.engine.space.terrain import BLOCKED_FLAG, COVER_FLAG, OPAQUE_FLAG
from sim.engine.space.torus import set_flag, shortest, tile_at
from sim.engine.state.arrays import State
from sim.model.terms import Ground

SITES_TRIED = 12
LOBES = 3
MARGIN = 2  # Tiles of open ground round rock and water, so that no place is ever walled in.


@compiled
def clearing(state: State, x: int, y: int, reach: int) -> int:
    """The squared distance to the nearest tile that is not open, or to the middle, where the player starts."""
    size = state.rules.world.size
    nearest = min(reach**2, shortest(state, x - size // 2) ** 2 + shortest(state, y - size // 2) ** 2)
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            if state.terrain[tile_at(state, (x + dx) % size, (y + dy) % size)] != Ground.OPEN:
                nearest = min(nearest, dx * dx + dy * dy)
    return nearest


@compiled
def lay_patch(state: State, ground: int) -> None:
    """A few overlapping discs, on the clearest of some random sites, which spreads patches evenly."""
    size, radius = state.rules.world.size, state.rules.terrain.patch_radius
    extent = math.ceil(1.75 * radius)
    x = y = best = -1
    for _ in range(SITES_TRIED):
        east, south = below(state, size), below(state, size)
        clear = clearing(state, east, south, max(3 * extent, extent + MARGIN + 1))
        if clear > best:
            x, y, best = east, south, clear
    if ground != Ground.THICKET and (best <= (extent + MARGIN) ** 2 or size <= 2 * (extent + MARGIN)):
        return
    for _ in range(LOBES):
        across, down = radius * between(state, -0.5, 0.5), radius * between(state, -0.5, 0.5)
        squared_radius = (radius * between(state, 0.75, 1.2)) ** 2
        for dy in range(-extent, extent + 1):
            for dx in range(-extent, extent + 1):
                tile = tile_at(state, (x + dx) % size, (y + dy) % size)
                if (dx - across) ** 2 + (dy - down) ** 2 <= squared_radius and state.terrain[tile] == Ground.OPEN:
                    state.terrain[tile] = ground


@compiled
def draw_terrain(state: State) -> None:
    rules, thousands = state.rules.terrain, len(state.terrain) / 1000
    for ground, density in ((Ground.WATER, rules.ponds), (Ground.ROCK, rules.rocks), (Ground.THICKET, rules.thickets)):
        for _ in range(int(density * thousands + 0.5)):
            lay_patch(state, ground.value)


@compiled
def mark_terrain(state: State) -> None:
    size = state.rules.world.size
    for tile, ground in enumerate(state.terrain):
        if ground != Ground.OPEN:
            flags = COVER_FLAG if ground == Ground.THICKET else BLOCKED_FLAG | OPAQUE_FLAG * (ground == Ground.ROCK)
            set_flag(state, flags, tile % size, tile // size, True)
            state.work.rough |= ground != Ground.THICKET
