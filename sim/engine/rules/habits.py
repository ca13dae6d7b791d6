"""Measures habits, by running a sheep's networks in the standard situations of `sim/model/situations.py`."""

import numpy as np

from sim.engine.backend.jit import compiled, inlined
from sim.engine.rules.body import body_gene
from sim.engine.rules.brain import evaluate, greatest_of, sigmoid, wire
from sim.engine.rules.case import any_case
from sim.engine.rules.percept import Percept, Sighting
from sim.engine.rules.perception import copy_inputs, encode
from sim.engine.state.arrays import Matrix, State, Vector
from sim.engine.state.records import Scene
from sim.model.terms import BODY_GENES

FIRST_HABIT = len(BODY_GENES)  # Among the traits.


@compiled
def sighting(scene: Scene, row: int) -> Sighting:
    return Sighting(scene.sightings[row, 0] != 0, scene.sightings[row, 1] + 0, scene.sightings[row, 2] + 0)  # Widened.


@compiled
def pose_all(state: State) -> None:
    """The situations follow from the settings alone, so each sheep's habits are measured on one table of them."""
    for index in range(len(state.scenes)):
        it = state.scenes[index]
        sheep, wolf, grass = sighting(it, 0), sighting(it, 1), sighting(it, 2)
        encode(
            state, Percept(0, it.energy, sheep, wolf, grass, it.alarm, it.able, it.preference, 0.0, it.cover, it.crowd)
        )
        copy_inputs(state, state.situations[index])
    state.work.posed = True


@inlined
def leaning(state: State, index: int) -> float:
    """What `state.values`, in the situation of a probe, add to its habit."""
    probe, case = state.probes[index], any_case(state)
    fitting = np.float64(greatest_of(state, state.fitting[index][0], case))
    other = np.float64(greatest_of(state, state.fitting[index][1], case))
    return probe.weight * sigmoid(probe.sharpness * (fitting - other))


@compiled
def measure(state: State, weights: Matrix, habits: Vector) -> None:
    if not state.work.posed:
        pose_all(state)
    state.measured[:], scene = 0, -1
    for index in range(len(state.probes)):
        probe = state.probes[index]
        if probe.scene != scene:
            scene = probe.scene
            evaluate(state, weights, state.situations[scene], any_case(state))
        state.measured[probe.habit] += leaning(state, index)
    for habit in range(len(habits)):
        habits[habit] = state.measured[habit]


@compiled
def trait(state: State, slot: int, which: int) -> float:
    """One of `TRAITS`, as the sheep was born."""
    if which < FIRST_HABIT:
        return body_gene(state, slot, which)
    if not state.slots[slot].habits_known:
        wire(state, slot, state.inborn)
        measure(state, state.inborn, state.habits[slot])
        state.slots[slot].habits_known = True
    return float(state.habits[slot, which - FIRST_HABIT])


@compiled
def know_learned_habits(state: State, slot: int) -> None:
    known = state.slots[slot]
    if known.learned_habits_known:
        return
    known.learned_habits_known = True
    if is_as_born(state, slot):
        for habit in range(state.habits.shape[1]):
            state.learned_habits[slot, habit] = trait(state, slot, FIRST_HABIT + habit)
    else:
        measure(state, state.weights[slot], state.learned_habits[slot])


@compiled
def is_as_born(state: State, slot: int) -> bool:
    wire(state, slot, state.inborn)
    same = True
    for feature in range(state.inborn.shape[0]):
        for output in range(state.inborn.shape[1]):
            same &= state.inborn[feature, output] == state.weights[slot, feature, output]
    return same
