"""A sheep's turn: sense, think, act, and perhaps die."""

from sim.engine.backend.dispatch import by_row, functions_named
from sim.engine.backend.jit import inlined
from sim.engine.dice import uniform
from sim.engine.rules import behaviours
from sim.engine.rules.behaviours import Turn
from sim.engine.rules.brain import think
from sim.engine.rules.case import Case
from sim.engine.rules.life import die
from sim.engine.rules.perception import sense
from sim.engine.rules.roaming import relax
from sim.engine.rules.showing import show_learning
from sim.engine.rules.steps import act_on_tiles
from sim.engine.state.arrays import State
from sim.engine.state.choices import Shows
from sim.model.terms import NOBODY, Action, Cause

ROAMING = [action for action in Action if not action.on_tiles]
FIRST_ROAMING = ROAMING[0].value
_behave = by_row(functions_named((action.name.lower() for action in ROAMING), vars(behaviours)))


@inlined
def take_turn(state: State, slot: int, case: Case) -> None:
    grow_older(state, slot)
    partner = sense(state, slot, case)
    action = think(state, slot, case)
    if state.rules.mating.shows == Shows.LEARNING:
        show_learning(state, slot)
        state.slots[slot].rated_id = NOBODY  # The same suitor will look different next time.
    act(state, slot, action, partner, case.roaming)
    face_death(state, slot)


@inlined
def grow_older(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    sheep.age += 1
    state.clock.oldest = max(state.clock.oldest, sheep.age)
    state.clock.sheep_steps += 1


@inlined
def act(state: State, slot: int, action: int, partner: int, roaming: bool) -> None:
    if roaming:
        _behave(action - FIRST_ROAMING, (state, slot, Turn(partner, relax(state, slot))))
    else:
        act_on_tiles(state, slot, action, partner)
    if state.rules.sheep.living_cost:
        state.sheep[slot].energy -= state.bodies[slot].upkeep


@inlined
def face_death(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    if sheep.energy <= 0:
        die(state, slot, Cause.STARVED, NOBODY)
    elif dies_of_age(state, sheep.age):
        die(state, slot, Cause.OLD_AGE, NOBODY)


@inlined
def dies_of_age(state: State, age: int) -> bool:
    """Draw against the Weibull hazard (k/λ)(age/λ)^(k−1)."""
    rules = state.rules.sheep
    draw, hazard = uniform(state), rules.lifespan_shape / rules.lifespan
    if draw >= hazard and age <= rules.lifespan:
        return False
    for _ in range(rules.lifespan_shape - 1):  # Not a power, which maths libraries round differently.
        hazard *= age / rules.lifespan
    return draw < hazard
