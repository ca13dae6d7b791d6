"""The schedule: Algorithm 1 of the paper, with the commanded wolves' sub-steps before each tick."""

from enum import IntEnum

from sim.engine.backend.fixed import with_usual_values
from sim.engine.backend.jit import compiled, entry, inlined
from sim.engine.dice import below, random_bits
from sim.engine.rules.case import Case
from sim.engine.rules.grass import note_sparse_grass, regrow
from sim.engine.rules.hunters import decide
from sim.engine.rules.life import free_slots_of_the_dead, kill_at_random
from sim.engine.rules.obey import obey
from sim.engine.rules.pack import muster, pack_lives
from sim.engine.rules.prefetching import LARGE_FLOCK, look_ahead
from sim.engine.rules.sheep import take_turn
from sim.engine.rules.wolves import wolves_act
from sim.engine.state.arrays import State
from sim.model.config import MAX_ANIMALS
from sim.model.genome import FEWEST_INPUTS, OUTPUT_BLOCK

STEPS_BETWEEN_PAUSES = 2_000_000  # About a fifth of a second, so that Ctrl-C is heard.
MOORS_SHAPE = (4, 16)  # Of a sheep's weights, by input and output. Any other is only a little slower.


class Driver(IntEnum):
    """Who gives the pack its orders."""

    COMMAND = 0
    HUNTER = 1
    CULL = 2
    ABSENT = 3


class Pause(IntEnum):
    """Why `advance` returned. Called again, it goes on from where it was."""

    DONE = 0
    BREATH = 1
    SHEEP_ROOM = 2
    WOLF_ROOM = 3
    EVENT_ROOM = 4
    TOO_MANY = 5
    THINK = 6  # The simultaneous schedule gives the sheep their turns.


@entry
def advance(state: State) -> int:
    return play(state)


@compiled
def play(state: State) -> int:
    """Play `work.substeps_left` sub-steps, or until the end of the tick in which the last sheep dies."""
    clock, work, substeps = state.clock, state.work, state.rules.pace.substeps
    effort = 0
    while work.turns > 0 or (work.substeps_left > 0 and (work.sheep > 0 or clock.substep > 0)):
        if work.turns == 0:
            if effort > STEPS_BETWEEN_PAUSES:
                return Pause.BREATH.value
            if work.sheep > work.most_sheep or work.wolves > MAX_ANIMALS:
                return Pause.TOO_MANY.value
            if 2 * work.wolves + 2 > len(state.wolves):
                return Pause.WOLF_ROOM.value
            work.events_needed = (
                work.events + 4 * work.sheep + work.wolves + 3 * substeps * len(state.pack) + 1
            )  # At most.
            if work.recording and work.events_needed > len(state.events):
                return Pause.EVENT_ROOM.value
            pack_acts(state)
            if clock.substep < substeps:
                break
            clock.tick += 1
            regrow(state)
            wolves_act(state)
            line_up(state)
        if work.simultaneous and work.turns_taken < work.turns:
            return Pause.THINK.value
        if not sheep_act(state):
            return Pause.SHEEP_ROOM.value
        effort += work.turns + work.wolves + substeps * (1 + work.afield)
        end_tick(state)
    return Pause.DONE.value


@compiled
def pack_acts(state: State) -> None:
    """Take the sub-steps that remain of this tick, or of this call."""
    clock, work = state.clock, state.work
    work.afield = 0
    if state.pack[0].exists and work.driver <= Driver.HUNTER:
        hunts = work.driver == Driver.HUNTER
        muster(state, state.rules.pack.size if hunts else work.orders, hunts)
        work.afield = work.pack if hunts else work.orders
    for _ in range(min(state.rules.pace.substeps - clock.substep, work.substeps_left)):
        for index in range(work.afield):
            if work.driver == Driver.HUNTER:
                decide(state, index)
            obey(state, index)
        clock.substep += 1
        work.substeps_left -= 1


@compiled
def line_up(state: State) -> None:
    """Shuffle the sheep into their acting order. Lambs born from now on join behind it."""
    note_sparse_grass(state)
    queue, work = state.queue, state.work
    work.turns, work.turns_taken, work.luck = work.slots, 0, random_bits(state)
    for index in range(1, work.turns):
        drawn = below(state, index + 1)
        queue[index], queue[drawn] = queue[drawn], queue[index]


@compiled
def sheep_act(state: State) -> bool:
    """Give each sheep its turn. Return False, before a turn, if a lamb would have no slot."""
    if state.work.roaming:
        usual = (state.work.features, len(state.values)) == MOORS_SHAPE
        return moor_turns(state) if usual else roaming_turns(state)
    if state.work.plain:
        return published_turns(state) if state.work.published else plain_turns(state)
    return turns_on_tiles(state)


@compiled
def published_turns(state: State) -> bool:
    return take_turns(with_usual_values(state), Case(FEWEST_INPUTS, OUTPUT_BLOCK, False, True))


@compiled
def plain_turns(state: State) -> bool:
    return take_turns(state, Case(FEWEST_INPUTS, OUTPUT_BLOCK, False, True))


@compiled
def turns_on_tiles(state: State) -> bool:
    return take_turns(state, Case(state.work.features, OUTPUT_BLOCK, False, False))  # All the steps fit in one block.


@compiled
def moor_turns(state: State) -> bool:
    return take_turns(state, Case(MOORS_SHAPE[0], MOORS_SHAPE[1], True, False))


@compiled
def roaming_turns(state: State) -> bool:
    return take_turns(state, Case(state.work.features, len(state.values), True, False))


@inlined
def take_turns(state: State, case: Case) -> bool:
    work = state.work
    for turn in range(work.turns_taken, work.turns):
        if work.slots == len(state.queue):
            work.turns_taken = turn
            return False
        if work.turns > LARGE_FLOCK:
            look_ahead(state, turn)
        slot = state.queue[turn]
        if state.slots[slot].alive:
            take_turn(state, slot, case)
    return True


@compiled
def end_tick(state: State) -> None:
    clock = state.clock
    free_slots_of_the_dead(state)
    if state.work.driver == Driver.CULL:
        clock.cull_due += state.rules.hunter.cull_rate
        kill_at_random(state, int(clock.cull_due))
        clock.cull_due -= int(clock.cull_due)
    elif state.work.driver == Driver.HUNTER and state.rules.pack.evolves:
        pack_lives(state)
    clock.substep = state.work.turns = 0
    for index in range(state.work.pack):
        state.pack[index].was_loud = False
