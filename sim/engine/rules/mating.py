"""The preference network, its merging functions, and whom a sheep would mate with."""

import math

from sim.engine.backend.jit import compiled, entry, inlined
from sim.engine.backend.lanes import LANES, load, magnitude, prefetch, repeat, total
from sim.engine.dice import random_bits
from sim.engine.rules.brain import sigmoid, tanh
from sim.engine.space.neighbours import find_sheep, tie_break
from sim.engine.space.places import offset_to
from sim.engine.space.terrain import can_see
from sim.engine.state.arrays import State
from sim.engine.state.choices import Merge, Squash
from sim.engine.state.lookups import NOISE_MASK
from sim.model.terms import NOBODY

RESEMBLANCE_SCALE = 100.0  # Two differences in a body gene multiply to about a hundredth.


@inlined
def appeal(state: State, ewe: int, suitor: int) -> float:
    """Her preference weights times the merged profiles, before the squash."""
    merge = state.rules.mating.merge
    taste, own, shown = state.tastes[ewe], state.looks[ewe], state.shown[suitor]
    sums, width = repeat(0), min(len(taste), len(shown))
    if merge == Merge.OTHER_GENOME:
        for start in range(0, width, LANES):
            sums = sums + load(taste, start) * load(shown, start)
    elif merge != Merge.RANDOM:
        for start in range(0, width, LANES):
            difference = load(shown, start) - load(own, start)
            if merge == Merge.ABSOLUTE_DIFFERENCE:
                sums = sums + load(taste, start) * magnitude(difference)
            elif merge == Merge.SQUARED_DIFFERENCE:
                sums = sums + load(taste, start) * (difference * difference)
            elif merge == Merge.VICTIM_LIKENESS:
                sums = sums + load(taste, start) * (difference * load(state.victim_marks[ewe], start))
            elif merge == Merge.VICTIM_RESEMBLANCE:
                sums = sums + difference * load(state.victim_marks[ewe], start)
            else:
                sums = sums + difference * difference
        if merge == Merge.EUCLIDEAN:
            return float(taste[0]) * math.sqrt(total(sums))
        if merge == Merge.VICTIM_RESEMBLANCE:  # One weight, which follows those for the body genes.
            return RESEMBLANCE_SCALE * taste[state.work.body_ends - state.work.body_at] * total(sums)  # type: ignore[no-any-return]
    return total(sums)


@inlined
def squash(state: State, appeal: float) -> float:
    if state.rules.mating.squash == Squash.TANH:
        return tanh(appeal)
    if state.rules.mating.squash == Squash.SIGMOID:
        return sigmoid(appeal)
    return tanh(appeal + 1) / 2


@inlined
def preference(state: State, ewe: int, suitor: int) -> float:
    """The preference network's output, which is kept for as long as the suitor is the same."""
    known = state.slots[ewe]
    if known.rated_id != state.sheep[suitor].id:
        known.rated_id, known.rated_slot = state.sheep[suitor].id, suitor
        known.rating = squash(state, appeal(state, ewe, suitor))
    return known.rating


@inlined
def ready_to_mate(state: State, slot: int) -> bool:
    sheep, rules = state.sheep[slot], state.rules.mating
    return (sheep.energy > rules.min_energy) & (sheep.age >= rules.min_age)


@inlined
def is_eligible(state: State, ewe: int, other: int) -> bool:
    """Among sheep that roam, only a grown ram is, and not while he hides."""
    if not state.work.roaming:
        return other != ewe
    his = state.stances[other]
    return his.ram & (not his.crouched) & (state.sheep[other].age >= state.rules.mating.min_age)


@inlined
def is_in_view(state: State, ewe: int, other: int) -> bool:
    if not state.work.roaming:
        return True
    own, his = state.stances[ewe], state.stances[other]
    dx, dy = offset_to(state, ewe, his.x, his.y)
    return can_see(state, own.x, own.y, dx, dy, state.rules.mating.radius)


@inlined
def whim(state: State, ewe: int, suitor: int) -> float:
    """The chance part of her liking for him. It is the same whenever they meet, so she does not dither."""
    luck = tie_break(state, suitor, tie_break(state, ewe, 0))
    return state.rules.mating.whim * state.noise[luck & NOISE_MASK]  # type: ignore[no-any-return]


@compiled
def favourite(state: State, ewe: int) -> int:
    """The sheep in range that appeals to her most, or NOBODY."""
    if state.work.simultaneous:  # She has already chosen, with her torch module.
        return state.slots[ewe].rated_slot
    sheep, luck = state.sheep[ewe], random_bits(state)
    chosen, best = NOBODY, -math.inf
    suitors = 0
    for index in range(find_sheep(state, sheep.x, sheep.y, state.rules.mating.radius**2)):
        other = state.found_sheep[suitors] = state.found_sheep[index]
        suitors += is_eligible(state, ewe, other)  # With no branch, which the CPU could not guess.
        prefetch(state.shown, other, 0)  # In a large flock, waiting for them together is quicker than one by one.
        prefetch(state.shown, other + 1, -1)
        prefetch(state.sheep, other, 0)
    for index in range(suitors):
        suitor = int(state.found_sheep[index])
        score = appeal(state, ewe, suitor)
        if state.rules.mating.whim:
            score += whim(state, ewe, suitor)
        leads = score > best or (score == best and tie_break(state, suitor, luck) < tie_break(state, chosen, luck))
        if leads and is_in_view(state, ewe, suitor):  # Last, since it is the dearest.
            chosen, best = suitor, score
    return chosen


@entry
def rate_suitors(state: State) -> None:
    """Fill `state.ratings` with how the first sheep in the queue rate each other, an ewe in each row."""
    ratings = state.ratings
    for row in range(len(ratings)):
        for column in range(len(ratings)):
            ratings[row, column] = appeal(state, state.queue[row], state.queue[column])


@entry
def rate_flock(state: State, ewe: int) -> None:
    """Add one ewe's rating of each sheep to the first row of `state.ratings`, and squash that into the second."""
    for column in range(state.ratings.shape[1]):
        score = state.ratings[0, column] + appeal(state, ewe, state.queue[column])
        state.ratings[0, column], state.ratings[1, column] = score, squash(state, score)
