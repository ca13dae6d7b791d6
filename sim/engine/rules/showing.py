"""What a sheep shows besides its genes, under `mating.shows`. It follows the genes in the sheep's row of `profiles`."""

from sim.engine.backend.jit import compiled
from sim.engine.state.arrays import State
from sim.engine.state.choices import Shows
from sim.model.terms import NOBODY

MAX_SHOWN = 1e6  # Q-learning can diverge, and a preference must stay finite.


@compiled
def show_learning(state: State, slot: int) -> None:
    """Show how far learning has moved each action weight."""
    for feature in range(len(state.wiring)):
        for output in range(len(state.actions)):
            gene = state.wiring[feature, output]
            if gene != NOBODY:
                change = state.weights[slot, feature, output] - state.profiles[slot, gene]
                state.profiles[slot, state.work.extras_at + gene] = min(max(change, -MAX_SHOWN), MAX_SHOWN)


@compiled
def show_extras(state: State, slot: int) -> None:
    """Fill in a newborn's extras, over whatever crossover left there."""
    if state.rules.mating.shows == Shows.LEARNING:
        show_learning(state, slot)
    elif state.rules.mating.shows == Shows.PREFERENCES:
        genes = state.work.extras_at
        for gene in range(genes):
            state.profiles[slot, genes + gene] = state.tastes[slot, gene]
