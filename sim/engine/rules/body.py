"""What the body genes do. A sheep without them counts as middling in each."""

from sim.engine.backend.jit import inlined
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY

WOOL, LEGS, EARS = 0, 1, 2


@inlined
def body_gene(state: State, slot: int, which: int) -> float:
    gene = state.body_genes[which]
    return 0.5 if gene == NOBODY else float(state.profiles[slot, gene])


@inlined
def hearing(state: State, slot: int) -> float:
    rules = state.rules.body
    return rules.ears_min + (rules.ears_max - rules.ears_min) * body_gene(state, slot, EARS)


@inlined
def stride(state: State, slot: int) -> float:
    if state.sheep[slot].alarm == 0:
        return state.rules.sheep.stride
    rules = state.rules.body
    return rules.legs_min + (rules.legs_max - rules.legs_min) * body_gene(state, slot, LEGS)


@inlined
def upkeep(state: State, slot: int) -> float:
    """A body pays for legs and ears beyond one allowance, so it can afford much of either but not of both."""
    rules = state.rules.body
    excess = max(body_gene(state, slot, LEGS) + body_gene(state, slot, EARS) - rules.allowance, 0.0)
    return state.rules.sheep.living_cost * (1 + rules.upkeep * excess)
