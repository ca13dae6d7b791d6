"""What each body gene does: a function for each row of its table, which is given the gene, from 0 to 1.

A body's `upkeep` is here a share of the living cost, to be added to it.
"""

from sim.engine.backend.jit import inlined
from sim.engine.state.arrays import State
from sim.engine.state.records import Body


@inlined
def wool(state: State, body: Body, gene: float) -> None:
    rules = state.rules.body
    body.seen_from = rules.hidden_min + (rules.hidden_max - rules.hidden_min) * gene * gene * gene
    body.upkeep += rules.dark_cost * (1 - gene)


@inlined
def legs(state: State, body: Body, gene: float) -> None:
    rules = state.rules.body
    body.sprint = rules.legs_min + (rules.legs_max - rules.legs_min) * gene


@inlined
def ears(state: State, body: Body, gene: float) -> None:
    rules = state.rules.body
    body.hearing = rules.ears_min + (rules.ears_max - rules.ears_min) * gene


@inlined
def horns(state: State, body: Body, gene: float) -> None:
    rules = state.rules.body
    body.guard = rules.horns_min + (rules.horns_max - rules.horns_min) * gene
