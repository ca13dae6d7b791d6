"""Fills an empty world: afresh, or from the arrays of a save."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.dice import below, between
from sim.engine.rules.body import build_body
from sim.engine.rules.genetics import choose_display, invent_genes
from sim.engine.rules.grass import sow, tend
from sim.engine.rules.landscape import draw_terrain, mark_terrain
from sim.engine.rules.life import admit, start_life, start_roaming
from sim.engine.rules.wolves import wolf_arrives
from sim.engine.space.bearings import tabulate_bearings
from sim.engine.space.places import has_room
from sim.engine.space.terrain import moved, open_tile
from sim.engine.space.torus import direction, nearest_whole
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY

PLACES_TRIED = 100


@entry
def populate(state: State, random_genes: int, random_tastes: int) -> None:
    """Draw the grass, founders and wolves. Genes that are not to be random are already in their slots."""
    rules = state.rules.sheep
    if state.work.least < 0:  # A host's map is there already.
        draw_terrain(state)
    mark_terrain(state)
    sow(state)
    for slot in range(rules.initial):
        if random_genes:
            invent_genes(state, slot, random_genes, random_tastes)
        energy = between(state, rules.founder_energy_min, rules.founder_energy_max)
        x, y = open_tile(state)
        start_life(state, slot, x, y, below(state, 4), energy)
        if state.work.roaming:
            find_room(state, slot)
        if rules.founder_age_max:
            state.sheep[slot].age = below(state, rules.founder_age_max + 1)
            state.clock.oldest = max(state.clock.oldest, state.sheep[slot].age)
        admit(state)
    for slot in range(rules.initial):
        choose_display(state, slot)
    for _ in range(state.rules.wolves.initial):
        wolf_arrives(state)
    survey(state)


@compiled
def find_room(state: State, slot: int) -> None:
    """Settle a roaming founder somewhere that no other stands."""
    x = y = 0.0
    for _ in range(PLACES_TRIED):
        column, row = open_tile(state)
        x, y = moved(state, column, row, between(state, -0.45, 0.45), between(state, -0.45, 0.45))
        if has_room(state, NOBODY, x, y):
            break
    east, south, _ = direction(between(state, -1, 1), between(state, -1, 1))
    start_roaming(state, slot, x, y, east, south)
    state.sheep[slot].x, state.sheep[slot].y = nearest_whole(state, x), nearest_whole(state, y)


@entry
def revive(state: State, sheep: int) -> None:
    """Rebuild what follows from the sheep in the first slots and from the ground."""
    mark_terrain(state)
    for _ in range(sheep):
        admit(state)
    survey(state)


@entry
def refit(state: State) -> None:
    """Rebuild what follows from the settings, after a change to them."""
    tabulate_bearings(state)
    for slot in state.queue[: state.work.slots]:
        build_body(state, slot)


@compiled
def survey(state: State) -> None:
    tabulate_bearings(state)
    for tile in range(len(state.regrows_at)):
        tend(state, tile)
