"""From a sheep's body genes to what it can do, what that costs, and how it looks."""

import numpy as np

from sim.engine.backend.dispatch import by_row, functions_named
from sim.engine.backend.jit import compiled, inlined
from sim.engine.rules import body_genes
from sim.engine.state.arrays import State
from sim.engine.state.choices import Shows
from sim.model.tables.body_genes import ROWS
from sim.model.terms import BODY_GENES, NOBODY

DEFAULTS = np.array([row.default for row in ROWS])
SHARES_ALLOWANCE = np.array([row.shares_allowance for row in ROWS])
_express = by_row(functions_named(BODY_GENES, vars(body_genes)))


@inlined
def body_gene(state: State, slot: int, which: int) -> float:
    gene = state.body_genes[which]
    return float(DEFAULTS[which]) if gene == NOBODY else float(state.profiles[slot, gene])


@inlined
def first_own_gene(state: State) -> int:
    """Where the host's own genes begin in a profile."""
    return state.work.body_ends - len(state.own_costs)


@compiled
def build_body(state: State, slot: int) -> None:
    """A body pays for its parts beyond one allowance, so it can afford much of one but not of all."""
    body, rules, bulk = state.bodies[slot], state.rules.body, 0.0
    body.upkeep = 0
    for which in range(len(DEFAULTS)):
        gene = body_gene(state, slot, which)
        _express(which, (state, body, gene))
        bulk += gene * SHARES_ALLOWANCE[which]
    for which, cost in enumerate(state.own_costs):
        body.upkeep += cost * state.profiles[slot, first_own_gene(state) + which]
    excess = max(bulk - rules.allowance, 0.0)
    body.upkeep = state.rules.sheep.living_cost * (1 + rules.upkeep * excess + rules.bulk_cost * bulk + body.upkeep)
    if state.rules.mating.shows == Shows.BODY:
        for gene in range(state.work.body_at, state.work.body_ends):
            state.looks[slot, gene - state.work.body_at] = state.profiles[slot, gene]
