"""Crossover and mutation, and what a sheep shows of its genes."""

from sim.engine.backend.jit import compiled
from sim.engine.dice import below, between, random_bits
from sim.engine.state.arrays import Matrix, State
from sim.engine.state.choices import Crossover, Profile
from sim.engine.state.lookups import NOISE_BITS
from sim.model.terms import NOBODY

PROFILE, TASTE = 0, 1  # Rows of `state.mutation`.
NOISE_MASK = 2**NOISE_BITS - 1
GENES_PER_DRAW = 4  # Each takes NOISE_BITS, and one more to pick a parent.
BLIND_PROFILE = 10.0  # The first number of what every sheep shows under `blind`; the rest are 0.


@compiled
def cross(state: State, genes: Matrix, part: int, lamb: int, mother: int, father: int) -> None:
    averaged = state.rules.genes.crossover == Crossover.MEAN
    for start in range(0, genes.shape[1], GENES_PER_DRAW):
        luck = random_bits(state)
        for gene in range(start, start + GENES_PER_DRAW):
            hers, his = genes[mother, gene], genes[father, gene]
            inherited = (hers + his) / 2 if averaged else hers if luck >> NOISE_BITS & 1 else his
            genes[lamb, gene] = inherited + state.mutation[part, gene] * state.noise[luck & NOISE_MASK]
            luck >>= NOISE_BITS + 1


@compiled
def inherit(state: State, lamb: int, mother: int, father: int) -> None:
    cross(state, state.profiles, PROFILE, lamb, mother, father)
    cross(state, state.tastes, TASTE, lamb, mother, father)
    for gene in state.body_genes:
        if gene != NOBODY:
            state.profiles[lamb, gene] = min(max(state.profiles[lamb, gene], 0.0), 1.0)


@compiled
def invent_genes(state: State, slot: int, genes: int, tastes: int) -> None:
    """Draw this many of a founder's profile genes and preference weights."""
    rules = state.rules.genes
    for gene in range(max(genes, tastes)):
        if gene < genes:
            state.profiles[slot, gene] = rules.founder_spread * state.noise[random_bits(state) & NOISE_MASK]
        if gene < tastes:
            state.tastes[slot, gene] = rules.founder_spread * state.noise[random_bits(state) & NOISE_MASK]
    for gene in state.body_genes:
        if gene != NOBODY:
            state.profiles[slot, gene] = 0.5 + between(state, -1, 1) * rules.founder_body_spread


@compiled
def anyone_alive(state: State) -> int:
    while True:
        slot = int(state.queue[below(state, state.work.slots)])
        if state.slots[slot].alive:
            return slot


@compiled
def choose_display(state: State, slot: int) -> None:
    """Settle what a sheep will show for life under a control."""
    if state.rules.mating.profile == Profile.DECOY:
        model = anyone_alive(state)
        for gene in range(state.shown.shape[1]):
            state.shown[slot, gene] = state.profiles[model, gene]
    elif state.rules.mating.profile == Profile.BLIND:
        state.shown[slot, 0] = BLIND_PROFILE
