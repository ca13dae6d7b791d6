"""What sheep learn from seeing a kill: how the victim differed from those who stood around it."""

import math

from sim.engine.backend.jit import compiled, inlined
from sim.engine.space.neighbours import find_sheep
from sim.engine.space.places import offset_to, place_of
from sim.engine.space.terrain import can_see
from sim.engine.state.arrays import State
from sim.engine.state.choices import Merge
from sim.model.terms import NOBODY

# Sums are taken in whole multiples of this, so that the order of the witnesses cannot change them.
GRAIN = 2.0**-12
LEAST_VARIANCE = 1e-3


@compiled
def witness_kill(state: State, victim: int) -> None:
    """Each sheep that sees a kill adds the victim's marks to a running mean. The victim is still on its tile."""
    dead = state.sheep[victim]
    count = find_sheep(state, dead.x, dead.y, state.rules.senses.witness_range**2)
    if state.rules.mating.merge == Merge.VICTIM_LIKENESS:
        pool_what_all_saw(state, victim, count)
        return
    for index in range(count):
        witness = int(state.found_sheep[index])
        if witness != victim and sees(state, witness, victim):
            compare_with_bystanders(state, witness, victim, count)


@inlined
def sees(state: State, slot: int, other: int) -> bool:
    (x, y, _, _), (east, south, _, _) = place_of(state, slot), place_of(state, other)
    dx, dy = offset_to(state, slot, east, south)
    return can_see(state, x, y, dx, dy, state.rules.senses.witness_range)


@compiled
def compare_with_bystanders(state: State, witness: int, victim: int, count: int) -> None:
    """The marks are how the victim looked, less the mean look of those near it whom the witness can see."""
    sums, seen = state.sums, 0
    sums[:] = 0
    for index in range(count):
        other = int(state.found_sheep[index])
        hidden = state.work.roaming and state.stances[other].crouched and other != witness
        if other != victim and not hidden and sees(state, witness, other):
            seen += 1
            for gene in range(state.work.body_ends - state.work.body_at):
                sums[gene] += math.floor((state.shown[victim, gene] - state.shown[other, gene]) / GRAIN + 0.5)
    count_kill(state, witness)
    for gene in range(state.work.body_ends - state.work.body_at):
        remember(state, witness, gene, sums[gene] * GRAIN / seen)


@compiled
def pool_what_all_saw(state: State, victim: int, count: int) -> None:
    """Every sheep in range gets the same marks, from all that the victim and every one of them shows."""
    for index in range(count):
        count_kill(state, state.found_sheep[index])
    for gene in range(state.shown.shape[1]):
        offsets = squares = 0.0
        for index in range(count):
            offset = min(max(state.shown[state.found_sheep[index], gene] - state.shown[victim, gene], -100.0), 100.0)
            offsets += math.floor(offset / GRAIN + 0.5)
            squares += math.floor(offset * offset / GRAIN + 0.5)
        mean = offsets * GRAIN / count
        # Over the variance, so that the mark times a difference in that gene has no unit.
        mark = -mean / max(squares * GRAIN / count - mean * mean, LEAST_VARIANCE)
        for index in range(count):
            remember(state, state.found_sheep[index], gene, mark)


@inlined
def count_kill(state: State, slot: int) -> None:
    state.sheep[slot].kills_seen += 1
    state.slots[slot].rated_id = NOBODY


@inlined
def remember(state: State, slot: int, gene: int, mark: float) -> None:
    remembered = min(state.sheep[slot].kills_seen, state.rules.senses.kill_memory)
    state.victim_marks[slot, gene] += (mark - state.victim_marks[slot, gene]) / remembered
