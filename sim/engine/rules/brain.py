"""The evaluation and action networks, and Q-learning on the reward that the first defines.

They are one table of weights, by input and output. Outputs are worked out a block of lanes at a time, into
`state.values`: Q of each action, and V last.
"""

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import LANES, count_bits, equal_bits, greatest, load, lowest_bit, repeat, store
from sim.engine.dice import below, uniform
from sim.engine.rules.case import Case
from sim.engine.state.arrays import Matrix, State, Vector
from sim.model.config import MAX_LEARNING_ERROR
from sim.model.terms import NOBODY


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
    """Lay out a sheep's inherited weights."""
    for feature in range(weights.shape[0]):
        for output in range(weights.shape[1]):
            gene = state.wiring[feature, output]
            weights[feature, output] = 0 if gene == NOBODY else state.profiles[slot, gene]


@inlined
def evaluate(state: State, weights: Matrix, inputs: Matrix, case: Case) -> None:
    for block in range(0, case.outputs, LANES):
        even = odd = repeat(0)  # Two sums halve the wait for each addition.
        for feature in range(0, case.inputs, 2):
            start = feature * case.outputs + block
            even = even + load(weights, start) * load(inputs, start)
            odd = odd + load(weights, start + case.outputs) * load(inputs, start + case.outputs)
        store(state.values, block, even + odd)


@inlined
def greatest_of(state: State, mask: Vector, case: Case) -> float:
    """The greatest value among the outputs whose mask is 0."""
    top = greatest(load(state.values, 0) + load(mask, 0))
    for block in range(LANES, case.outputs, LANES):
        top = max(top, greatest(load(state.values, block) + load(mask, block)))
    return top


@inlined
def best_actions(state: State, case: Case) -> int:
    """A bit for each action of the highest value."""
    top, bits = greatest_of(state, state.only_actions, case), 0
    for block in range(0, case.outputs, LANES):
        bits |= equal_bits(load(state.values, block) + load(state.only_actions, block), top) << block
    return bits


@inlined
def learn(state: State, slot: int, case: Case) -> float:
    """Update the weights of last turn's action, given the values of what followed it. Return the step."""
    sheep, rules, weights = state.sheep[slot], state.rules.learning, state.weights[slot]
    reward = state.values[case.outputs - 1] - sheep.last_value
    error = reward - sheep.last_estimate + rules.discount * greatest_of(state, state.only_actions, case)
    size = rules.rate * min(max(error, -MAX_LEARNING_ERROR), MAX_LEARNING_ERROR)
    block = 0 if case.outputs == LANES else sheep.choice // LANES * LANES
    step = repeat(size) * load(state.shares_weights, sheep.choice * case.outputs + block)
    for feature in range(case.inputs):
        start = feature * case.outputs + block
        store(weights, start, load(weights, start) + step * repeat(state.last_inputs[slot, feature]))
    return size


@inlined
def pick(state: State, best: int, hunch: int) -> int:
    """Choose an output ε-greedily, and among equals at random.

    The hunch, or −1 for none, changes no choice. It is usually right and known sooner, so the CPU starts on the action.
    """
    if uniform(state) < state.rules.learning.exploration:
        return int(state.open_outputs[below(state, len(state.open_outputs))])
    if hunch >= 0 and best == 1 << hunch:
        return hunch
    if best & (best - 1):
        for _ in range(below(state, count_bits(best))):
            best &= best - 1
    return lowest_bit(best)


@compiled
def note_thought(state: State, slot: int) -> None:
    note, sheep = state.notes[slot], state.sheep[slot]
    note.id, note.tick, note.previous_value = sheep.id, state.clock.tick, sheep.last_value
    for output, value in enumerate(state.values):
        state.noted[slot, len(state.inputs), output] = value


@inlined
def choose(state: State, slot: int, hunch: int, case: Case) -> int:
    """Pick an output from `state.values`, and remember its worth for the next turn's learning."""
    sheep, best = state.sheep[slot], best_actions(state, case)
    if len(state.notes):
        note_thought(state, slot)
    choice = pick(state, best, hunch)
    sheep.choice, sheep.last_value, sheep.last_estimate = choice, state.values[case.outputs - 1], state.values[choice]
    return choice


@inlined
def has_lesson(state: State, slot: int, case: Case) -> bool:
    """Whether any weight could change. Where only wolves are learned about, none can after a calm turn."""
    some = False
    for feature in range(case.inputs):
        some |= state.last_inputs[slot, feature] != 0
    return some


@inlined
def think(state: State, slot: int, case: Case) -> int:
    """Learn from the last turn, then choose an action with the updated weights."""
    evaluate(state, state.weights[slot], state.inputs, case)
    learns = state.rules.learning.rate > 0 and state.sheep[slot].age > 1
    changes = learns and (case.plain or has_lesson(state, slot, case))
    hunch, step = -1 if case.roaming else lowest_bit(best_actions(state, case)), 0.0
    if changes or (learns and not case.roaming):  # Adding nothing turns −0 into 0, which the released hashes count.
        step = learn(state, slot, case)
    if changes:
        state.slots[slot].learned_habits_known = False
        evaluate(state, state.weights[slot], state.inputs, case)
    if case.roaming:
        state.stances[slot].surprise = abs(step)
    choice = choose(state, slot, hunch, case)
    for feature in range(case.inputs):
        state.last_inputs[slot, feature] = state.inputs[feature, choice] * state.plastic[choice, feature]
    return int(state.actions[choice])
