"""Habits that a player can name, measured by putting a sheep's networks in standard situations.

In each situation, the lead of the best fitting action over the best other one goes through a sigmoid.
"""

import math

import numpy as np

from sim.engine.backend.jit import compiled, entry, inlined
from sim.engine.backend.lanes import LANES, Lanes, greatest, load
from sim.engine.rules.body import EARS, LEGS, WOOL, body_gene
from sim.engine.rules.brain import outputs, sigmoid, wire
from sim.engine.rules.senses import Percept, Sighting, copy_inputs, encode
from sim.engine.space.torus import step_x, step_y
from sim.engine.state.arrays import SITUATIONS, Matrix, State
from sim.model.terms import BODY_GENES, HABITS, Action

WARINESS, FLOCKING, CHOOSINESS = 0, 1, 2
SCENES = SITUATIONS // 4
FIRST_SITUATION = (0, SCENES, 2 * SCENES, SITUATIONS)  # Of each habit, and then their number.
NORTH = 0  # The way that the sheep faces in every situation.


@compiled
def sighted(state: State, heading: int, tiles: int) -> Sighting:
    tiles = min(tiles, state.rules.world.size // 2)
    return Sighting(True, step_x(heading % 4) * tiles, step_y(heading % 4) * tiles)


@compiled
def leads(action: int, heading: int) -> bool:
    """Whether an action takes or turns a sheep that faces north towards a heading."""
    if action == Action.FORWARD:
        return heading == NORTH
    if action == Action.LEFT:
        return heading >= Action.SOUTH
    if action == Action.RIGHT:
        return heading == Action.EAST or heading == Action.SOUTH
    return action == heading


@inlined
def leaning(state: State, values: Lanes, situation: int) -> float:
    """What these action values, in a situation, add to its habit."""
    fitting = np.float64(greatest(values + load(state.fitting[situation][0], 0)))
    other = np.float64(greatest(values + load(state.fitting[situation][1], 0)))
    sign = -1.0 if situation >= FIRST_SITUATION[CHOOSINESS] and situation % 2 else 1.0
    return sign / SCENES * sigmoid(fitting - other)


@compiled
def pose(state: State, situation: int) -> int:
    """Fill `state.inputs` with a situation. Return the goal in it: a heading, or `Action.MATE`.

    Each habit has sixteen scenes: the thing that matters on each side, and grass on each side of that. Choosiness has
    each twice, with a suitor that she likes and one that she does not.
    """
    which = min(situation // SCENES, CHOOSINESS)
    scene = (situation - CHOOSINESS * SCENES) // 2 if which == CHOOSINESS else situation % SCENES
    side, turn, nothing = scene // 4, scene % 4, Sighting(False, 0, 0)
    grass = sighted(state, side + turn, 2 * (turn != 2))  # Underfoot, rather than straight away from it.
    other = sighted(state, side + turn + 1, 3)
    goal = side
    if which == WARINESS:
        goal = (side + 2) % 4
        percept = Percept(NORTH, 0.6, other, sighted(state, side, 2), grass, 0.6, False, 0.0, 0.0)
    elif which == FLOCKING:
        percept = Percept(NORTH, 0.6, sighted(state, side, 3), nothing, grass, 0.0, False, 0.0, 0.0)
    else:
        goal, liking = Action.MATE.value, 1.0 - 2 * (situation % 2)
        percept = Percept(NORTH, 0.8, other, nothing, grass, 0.0, True, liking, 0.0)
    encode(state, percept)
    return goal


@compiled
def pose_all(state: State) -> None:
    """The situations follow from the settings alone, so each sheep's habits are measured on one table of them."""
    for situation in range(SITUATIONS):
        goal = pose(state, situation)
        copy_inputs(state, state.situations[situation])
        for output in range(LANES):
            state.fitting[situation, 0, output] = state.fitting[situation, 1, output] = -math.inf
        for output, action in enumerate(state.actions):
            fits = action == goal or (goal != Action.MATE and leads(action, goal))
            state.fitting[situation, 0 if fits else 1, output] = 0
    state.work.posed = True


@compiled
def habit(state: State, weights: Matrix, which: int) -> float:
    if not state.work.posed:
        pose_all(state)
    total = 0.0
    for situation in range(FIRST_SITUATION[which], FIRST_SITUATION[which + 1]):
        total += leaning(state, outputs(weights, state.situations[situation]), situation)
    return total


@compiled
def trait(state: State, slot: int, which: int) -> float:
    """One of `TRAITS`, as the sheep was born."""
    if which < len(BODY_GENES):
        return body_gene(state, slot, which)
    berth = state.slots[slot]
    if not berth.habits_known:
        wire(state, slot, state.inborn)
        for index in range(len(HABITS)):
            state.habits[slot, index] = habit(state, state.inborn, index)
        berth.habits_known = True
    return float(state.habits[slot, which - len(BODY_GENES)])


@entry
def portray(state: State, learned: bool) -> None:
    """Fill `state.portraits` with the living, with their habits as born or as learned so far."""
    count = 0
    for slot in state.queue[: state.work.slots]:
        if state.slots[slot].alive:
            sheep, portrait = state.sheep[slot], state.portraits[count]
            count += 1
            portrait.id, portrait.mother, portrait.father = sheep.id, sheep.mother, sheep.father
            portrait.x, portrait.y, portrait.dx, portrait.dy = sheep.x, sheep.y, sheep.dx, sheep.dy
            portrait.heading, portrait.action, portrait.alarm = sheep.heading, state.actions[sheep.choice], sheep.alarm
            portrait.energy, portrait.age, portrait.generation = sheep.energy, sheep.age, sheep.generation
            portrait.scares = sheep.scares
            portrait.wool = trait(state, slot, WOOL)
            portrait.legs = trait(state, slot, LEGS)
            portrait.ears = trait(state, slot, EARS)
            portrait.wariness = habit_of(state, slot, WARINESS, learned)
            portrait.flocking = habit_of(state, slot, FLOCKING, learned)
            portrait.choosiness = habit_of(state, slot, CHOOSINESS, learned)


@compiled
def habit_of(state: State, slot: int, which: int, learned: bool) -> float:
    return habit(state, state.weights[slot], which) if learned else trait(state, slot, len(BODY_GENES) + which)
