"""The evaluation and action networks, and Q-learning on the reward that the first defines."""

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import (
    LANES,
    Lanes,
    count_bits,
    equal_bits,
    greatest,
    lane,
    load,
    lowest_bit,
    repeat,
    store,
)
from sim.engine.dice import below, uniform
from sim.engine.state.arrays import Matrix, State
from sim.model.genome import INPUTS, VALUE_OUTPUT
from sim.model.terms import NOBODY

# Linear Q-learning can diverge. This is far above any error of a run that does not, and keeps weights finite.
MAX_ERROR = 1e9


@inlined
def tanh(x: float) -> float:
    """Within 1e-6 of tanh, from arithmetic alone, since maths libraries round differently.

    It is Lambert's continued fraction for half the angle, put through the double-angle formula.
    """
    half = min(max(x, -9.0), 9.0) / 2
    square = half * half
    above = half * (135135 + square * (17325 + square * (378 + square)))
    beneath = 135135 + square * (62370 + square * (3150 + square * 28))
    return 2 * above * beneath / (above * above + beneath * beneath)


@inlined
def sigmoid(x: float) -> float:
    return 0.5 + 0.5 * tanh(0.5 * x)


@compiled
def wire(state: State, slot: int, weights: Matrix) -> None:
    """Lay out a sheep's inherited weights, a lane for each output."""
    for feature in range(INPUTS):
        for output in range(LANES):
            gene = state.wiring[feature, output]
            weights[feature, output] = 0 if gene == NOBODY else state.profiles[slot, gene]


@inlined
def outputs(weights: Matrix, inputs: Matrix) -> Lanes:
    """Q of every action, and V. Two sums halve the wait for each addition."""
    even = odd = repeat(0)
    for feature in range(0, INPUTS, 2):
        even = even + load(weights[feature], 0) * load(inputs[feature], 0)
        odd = odd + load(weights[feature + 1], 0) * load(inputs[feature + 1], 0)
    return even + odd


@inlined
def learn(state: State, slot: int, now: Lanes) -> None:
    """Update the weights of last turn's action, given the outputs for what followed it."""
    sheep, rules, weights = state.sheep[slot], state.rules.learning, state.weights[slot]
    reward = lane(now, VALUE_OUTPUT) - sheep.last_value
    error = reward - sheep.last_estimate + rules.discount * greatest(now + load(state.only_actions, 0))
    step = repeat(rules.rate * min(max(error, -MAX_ERROR), MAX_ERROR)) * load(state.shares_weights[sheep.choice], 0)
    for feature in range(INPUTS):
        store(weights[feature], 0, load(weights[feature], 0) + step * repeat(state.last_inputs[slot, feature]))


@inlined
def best_actions(state: State, values: Lanes) -> int:
    """A bit for each action of the highest value."""
    values = values + load(state.only_actions, 0)
    return equal_bits(values, greatest(values))


@inlined
def pick(state: State, values: Lanes, earlier: Lanes) -> int:
    """Choose an output ε-greedily, and among equals at random.

    The values from before learning change no choice. They usually agree, and so let the CPU start on the action sooner.
    """
    if uniform(state) < state.rules.learning.exploration:
        return below(state, len(state.actions))
    best, hunch = best_actions(state, values), lowest_bit(best_actions(state, earlier))
    if best == 1 << hunch:
        return hunch
    if best & (best - 1):
        for _ in range(below(state, count_bits(best))):
            best &= best - 1
    return lowest_bit(best)


@compiled
def note_thought(state: State, slot: int, values: Lanes, inputs: Matrix) -> None:
    note, sheep = state.notes[slot], state.sheep[slot]
    note.id, note.tick, note.previous_value = sheep.id, state.clock.tick, sheep.last_value
    for output in range(LANES):
        note.values[output] = lane(values, output)
        for feature in range(INPUTS):
            note.inputs[feature, output] = inputs[feature, output]


@inlined
def think(state: State, slot: int) -> int:
    """Learn from the last turn, then choose an action with the updated weights."""
    sheep = state.sheep[slot]
    values = earlier = outputs(state.weights[slot], state.inputs)
    if sheep.age > 1 and state.rules.learning.rate > 0:
        learn(state, slot, values)
        values = outputs(state.weights[slot], state.inputs)
    if len(state.notes):
        note_thought(state, slot, values, state.inputs)
    choice = pick(state, values, earlier)
    sheep.choice, sheep.last_value, sheep.last_estimate = choice, lane(values, VALUE_OUTPUT), lane(values, choice)
    for feature in range(INPUTS):
        state.last_inputs[slot, feature] = state.inputs[feature, choice] * state.plastic[choice, feature]
    return int(state.actions[choice])
