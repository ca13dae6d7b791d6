"""What a host game does to the flock between sub-steps. Playing never loads this, so never waits for it to compile."""

import math

from sim.engine.backend.jit import compiled, entry
from sim.engine.rules.events import log
from sim.engine.rules.genetics import choose_display
from sim.engine.rules.life import admit, die, free_slots_of_the_dead, start_life, start_roaming
from sim.engine.rules.pack import muster
from sim.engine.rules.roaming import take_fright
from sim.engine.rules.witness import sees
from sim.engine.space.neighbours import find_sheep
from sim.engine.space.places import has_room
from sim.engine.space.terrain import moved, veered
from sim.engine.space.torus import nearest_whole
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY, Cause, Event

RINGS, RING_WIDTH = 6, 0.5  # A newcomer is put up to three tiles from a place that is taken.


@compiled
def alarm_witnesses(state: State, victim: int, x: float, y: float) -> None:
    """The victim, and each sheep that sees it struck, takes fright at this place."""
    sheep, senses = state.sheep[victim], state.rules.senses
    for index in range(find_sheep(state, sheep.x, sheep.y, senses.witness_range**2)):
        witness = int(state.found_sheep[index])
        if sees(state, witness, victim):
            take_fright(state, witness, x, y, senses.fright_ticks + 1)  # One is spent as it next listens.


@entry
def strike(state: State, slot: int, energy: float, x: float, y: float) -> None:
    """Take energy from a sheep by a blow that seems to come from this place. With none left, it dies."""
    if state.work.roaming:
        alarm_witnesses(state, slot, x, y)
    if energy < math.inf:
        log(state, Event.WOUND, slot, NOBODY, Cause.NONE)
    if energy < state.sheep[slot].energy:
        state.sheep[slot].energy -= energy
    else:
        die(state, slot, Cause.CULLED, NOBODY)
        free_slots_of_the_dead(state)


@entry
def room_near(state: State, x: float, y: float) -> tuple[float, float]:
    """This place, or a near one on the same side of any wall, where a sheep would touch no other. NaN if none is."""
    east, south = 1.0, 0.0
    for ring in range(RINGS + 1):
        for _ in range(8):
            place = moved(state, x, y, ring * RING_WIDTH * east, ring * RING_WIDTH * south)
            if not state.work.roaming or has_room(state, NOBODY, place[0], place[1]):
                return place
            east, south = veered(east, south, 0)
    return math.nan, math.nan


@entry
def bring_in(state: State, x: float, y: float, ram: int) -> None:
    """Make a grown sheep of the genes in the first free slot. With NOBODY for `ram`, chance decides its sex."""
    slot, rules = state.queue[state.work.slots], state.rules.sheep
    energy = (rules.founder_energy_min + rules.founder_energy_max) / 2
    start_life(state, slot, nearest_whole(state, x), nearest_whole(state, y), 1, energy)
    if state.work.roaming:
        start_roaming(state, slot, x, y, 1, 0)
        if ram != NOBODY:
            state.stances[slot].ram = ram == 1
    state.sheep[slot].age = state.rules.mating.min_age
    state.clock.oldest = max(state.clock.oldest, state.sheep[slot].age)
    admit(state)
    choose_display(state, slot)
    log(state, Event.BIRTH, slot, NOBODY, Cause.NONE)


@entry
def put_wolf(state: State, index: int, x: float, y: float) -> None:
    muster(state, index + 1, False)
    state.pack[index].x, state.pack[index].y = x, y
    state.work.afield = max(state.work.afield, index + 1)
