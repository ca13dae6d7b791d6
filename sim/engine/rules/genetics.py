"""Crossover and mutation, and what a sheep shows of its genes."""

from sim.engine.backend.jit import compiled
from sim.engine.dice import below, between, random_bits, uniform
from sim.engine.rules.body import SHARES_ALLOWANCE, first_own_gene
from sim.engine.state.arrays import State, Vector
from sim.engine.state.choices import Crossover, Inheritance, Profile
from sim.engine.state.lookups import NOISE_BITS, NOISE_MASK
from sim.model.config import MAX_GENE
from sim.model.terms import NOBODY

PROFILE, TASTE = 0, 1  # Rows of `state.mutation`.
GENES_PER_DRAW = 4  # Each takes NOISE_BITS, and one more to pick a parent.
BLIND_PROFILE = 10.0  # The first number of what every sheep shows under `blind`; the rest are 0.


@compiled
def cross(state: State, part: int, lambs: Vector, mothers: Vector, fathers: Vector) -> None:
    averaged = state.rules.genes.crossover == Crossover.MEAN
    for start in range(0, len(lambs), GENES_PER_DRAW):
        luck = random_bits(state)
        for gene in range(start, start + GENES_PER_DRAW):
            hers, his = mothers[gene], fathers[gene]
            inherited = (hers + his) / 2 if averaged else hers if luck >> NOISE_BITS & 1 else his
            lambs[gene] = inherited + state.mutation[part, gene] * state.noise[luck & NOISE_MASK]
            luck >>= NOISE_BITS + 1
    limit = state.rules.genes.weight_limit
    if limit:
        for gene in range(len(lambs)):
            if part == TASTE or gene < state.work.body_at or gene >= state.work.body_ends:
                lambs[gene] = min(max(lambs[gene], -limit), limit)


@compiled
def as_learned(state: State, slot: int, into: Vector) -> None:
    """A sheep's profile, with its present weights in place of those that it was born with."""
    for gene in range(len(into)):
        into[gene] = state.profiles[slot, gene]
    for feature in range(state.wiring.shape[0]):
        for output in range(state.wiring.shape[1]):
            source = state.wiring[feature, output]
            if source != NOBODY:
                into[source] = min(max(state.weights[slot, feature, output], -MAX_GENE), MAX_GENE)
    for weight in range(state.module_weights.shape[1]):
        into[state.work.action_modules_at + weight] = state.module_weights[slot, weight]


@compiled
def copy_a_founder(state: State, lamb: int) -> None:
    founder, genes = below(state, len(state.founders)), state.work.profile_genes
    for gene in range(genes):
        state.profiles[lamb, gene] = state.founders[founder, gene]
    for gene in range(state.work.taste_genes):
        state.tastes[lamb, gene] = state.founders[founder, genes + gene]


@compiled
def inherit(state: State, lamb: int, mother: int, father: int) -> None:
    if state.rules.genes.inheritance == Inheritance.NONE:
        copy_a_founder(state, lamb)
        return
    hers, his = state.profiles[mother], state.profiles[father]
    if state.rules.genes.inheritance == Inheritance.LAMARCKIAN:
        hers, his = state.parents[0], state.parents[1]
        as_learned(state, mother, hers)
        as_learned(state, father, his)
    cross(state, PROFILE, state.profiles[lamb], hers, his)
    cross(state, TASTE, state.tastes[lamb], state.tastes[mother], state.tastes[father])
    for gene in range(state.work.body_at, state.work.body_ends):
        state.profiles[lamb, gene] = min(max(state.profiles[lamb, gene], 0.0), 1.0)
    keep_within_limit(state, lamb)
    rules = state.rules.genes
    # Small steps alone seldom revive a behaviour that has long gone unused, so a flock would stick to one answer.
    if rules.leap_chance and rules.weight_limit and uniform(state) < rules.leap_chance:
        gene = below(state, state.work.body_at)
        state.profiles[lamb, gene] = between(state, -rules.weight_limit, rules.weight_limit)


@compiled
def keep_within_limit(state: State, lamb: int) -> None:
    """Rams do not pay for what ewes like in them, so the cost of a body does not hold mate choice back."""
    bulk = 0.0
    for which, gene in enumerate(state.body_genes):
        if gene != NOBODY and SHARES_ALLOWANCE[which]:
            bulk += state.profiles[lamb, gene]
    if bulk > state.rules.body.limit:
        for which, gene in enumerate(state.body_genes):
            if gene != NOBODY and SHARES_ALLOWANCE[which]:
                state.profiles[lamb, gene] *= state.rules.body.limit / bulk


@compiled
def invent_genes(state: State, slot: int, genes: int, tastes: int) -> None:
    """Draw this many of a founder's profile genes and preference weights."""
    rules = state.rules.genes
    for gene in range(max(genes, tastes)):
        if gene < genes:
            state.profiles[slot, gene] = rules.founder_spread * state.noise[random_bits(state) & NOISE_MASK]
            if state.instincts[gene]:
                state.profiles[slot, gene] += state.instincts[gene]
        if gene < tastes:
            state.tastes[slot, gene] = rules.founder_spread * state.noise[random_bits(state) & NOISE_MASK]
    for which, gene in enumerate(state.body_genes):
        if gene != NOBODY:
            build = rules.founder_build if SHARES_ALLOWANCE[which] else 1.0
            state.profiles[slot, gene] = (0.5 + between(state, -1, 1) * rules.founder_body_spread) * build
    for gene in range(first_own_gene(state), state.work.body_ends):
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
            state.shown[slot, gene] = state.looks[model, gene]
    elif state.rules.mating.profile == Profile.BLIND:
        state.shown[slot, 0] = BLIND_PROFILE
