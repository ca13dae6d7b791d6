"""What sheep learn from seeing a kill: how the victim differed from those who stood around it."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.space.neighbours import find_sheep
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY

# Sums are taken in whole multiples of this, so that the order of the witnesses cannot change them.
GRAIN = 2.0**-12
LEAST_VARIANCE = 1e-3


@compiled
def witness_kill(state: State, victim: int) -> None:
    """Each sheep in range adds the victim's marks to a running mean. The victim is still on its tile."""
    dead, rules = state.sheep[victim], state.rules.senses
    count = find_sheep(state, dead.x, dead.y, rules.witness_range**2)
    for index in range(count):
        state.sheep[state.found_sheep[index]].kills_seen += 1
        state.slots[state.found_sheep[index]].rated_id = NOBODY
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
            slot = state.found_sheep[index]
            remembered = min(state.sheep[slot].kills_seen, rules.kill_memory)
            state.victim_marks[slot, gene] += (mark - state.victim_marks[slot, gene]) / remembered
