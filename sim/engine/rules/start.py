"""Fills an empty world: afresh, or from the arrays of a save."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.dice import below, between
from sim.engine.rules.genetics import choose_display, invent_genes
from sim.engine.rules.grass import sow, tend
from sim.engine.rules.life import admit, start_life
from sim.engine.rules.wolves import wolf_arrives
from sim.engine.space.bearings import tabulate_bearings
from sim.engine.state.arrays import State


@entry
def populate(state: State, random_genes: int, random_tastes: int) -> None:
    """Draw the grass, founders and wolves. Genes that are not to be random are already in their slots."""
    size, rules = state.rules.world.size, state.rules.sheep
    sow(state)
    for slot in range(rules.initial):
        if random_genes:
            invent_genes(state, slot, random_genes, random_tastes)
        energy = between(state, rules.founder_energy_min, rules.founder_energy_max)
        start_life(state, slot, below(state, size), below(state, size), below(state, 4), energy)
        admit(state)
    for slot in range(rules.initial):
        choose_display(state, slot)
    for _ in range(state.rules.wolves.initial):
        wolf_arrives(state)
    survey(state)


@entry
def revive(state: State, sheep: int) -> None:
    """Rebuild what follows from the sheep in the first slots and from `regrows_at`."""
    for _ in range(sheep):
        admit(state)
    survey(state)


@compiled
def survey(state: State) -> None:
    tabulate_bearings(state)
    for tile in range(len(state.regrows_at)):
        tend(state, tile)
