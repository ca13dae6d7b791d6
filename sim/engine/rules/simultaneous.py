"""The simultaneous schedule: all sense, all think, then each acts in random order. torch does the thinking.

Only a world with a torch brain loads this. Each step can be called again after a Ctrl-C, and does its work once.
"""

import math
from enum import IntEnum

from sim.engine.backend.jit import compiled, entry
from sim.engine.backend.lanes import LANES, load, store
from sim.engine.rules.brain import choose
from sim.engine.rules.case import any_case
from sim.engine.rules.habits import leaning, pose_all
from sim.engine.rules.mating import appeal, is_eligible, is_in_view, ready_to_mate, squash, whim
from sim.engine.rules.perception import copy_inputs, sense
from sim.engine.rules.sheep import act, face_death, grow_older
from sim.engine.space.neighbours import company_in_window, find_sheep, nearest_sheep, tie_break
from sim.engine.state.arrays import State, Vector
from sim.engine.state.choices import Partner
from sim.model.terms import NOBODY


class Stage(IntEnum):
    WAITING = 0
    AGED = 1
    SENSED = 2


@compiled
def find_suitors(state: State, slot: int) -> int:
    """List in `state.found_sheep` those whom an ewe must rate now, perhaps with herself among them, and count them."""
    sheep = state.sheep[slot]
    if state.rules.mating.partner == Partner.FAVOURITE:
        chooses = ready_to_mate(state, slot) and not (state.work.roaming and state.stances[slot].ram)
        return find_sheep(state, sheep.x, sheep.y, state.rules.mating.radius**2) if chooses else 0
    luck = tie_break(state, slot, state.work.luck)
    neighbour, _, _ = nearest_sheep(state, slot, company_in_window(state, slot, luck), luck)
    if neighbour == NOBODY or state.sheep[neighbour].id == state.slots[slot].rated_id:
        return 0
    state.found_sheep[0] = neighbour
    return 1


@entry
def list_suitors(state: State) -> int:
    """Age the sheep, and list their suitors in `state.suitors`, as far as they fit. Return the most that one has."""
    work, most = state.work, 0
    for turn in range(work.turns):
        slot, count = state.queue[turn], 0
        if state.slots[slot].alive:
            if work.stage == Stage.WAITING:
                grow_older(state, slot)
            for index in range(find_suitors(state, slot)):
                other = state.found_sheep[index]
                if is_eligible(state, slot, other) and is_in_view(state, slot, other):
                    if count < state.suitors.shape[1]:
                        state.suitors[turn, count] = other
                    count += 1
        most = max(most, count)
    work.stage = Stage.AGED.value
    return most


@compiled
def choose_suitor(state: State, turn: int) -> None:
    """Leave her best suitor and its rating where `sense` looks for them."""
    ewe = state.queue[turn]
    known, luck = state.slots[ewe], tie_break(state, ewe, state.work.luck)
    known.rated_slot, best = NOBODY, (-math.inf, 0)
    for column, suitor in enumerate(state.suitors[turn]):
        if suitor != NOBODY:
            liking = appeal(state, ewe, suitor) + state.fancies[turn, column]
            rank = (liking + whim(state, ewe, suitor), tie_break(state, suitor, luck))
            if rank > best:
                known.rated_slot, known.rated_id, best = suitor, state.sheep[suitor].id, rank
                known.rating = squash(state, liking)


@entry
def all_sense(state: State) -> None:
    for turn in range(state.work.turns):
        if state.slots[state.queue[turn]].alive:
            choose_suitor(state, turn)
            state.partners[turn] = sense(state, state.queue[turn], any_case(state))
            copy_inputs(state, state.sensed[turn])
    state.work.stage = Stage.SENSED.value


@compiled
def take_values(state: State, thought: Vector) -> None:
    for block in range(0, len(thought), LANES):
        store(state.values, block, load(thought, block))


@entry
def all_act(state: State) -> bool:
    """Act on `state.thoughts`. Return False, before a turn, if a lamb would have no slot."""
    work = state.work
    for turn in range(work.turns_taken, work.turns):
        if work.slots == len(state.queue):
            return False
        slot, partner = state.queue[turn], int(state.partners[turn])
        if state.slots[slot].alive:
            take_values(state, state.thoughts[turn])
            choice = choose(state, slot, -1, any_case(state))
            for feature in range(work.features):
                state.last_inputs[slot, feature] = state.sensed[turn, feature, choice]
            if partner != NOBODY and not state.slots[partner].alive:  # The sheep that she chose has died since.
                partner = NOBODY
            act(state, slot, state.actions[choice], partner, work.roaming)
            face_death(state, slot)
        work.turns_taken += 1
    work.stage = Stage.WAITING.value
    return True


@entry
def pose_situations(state: State) -> None:
    pose_all(state)


@entry
def judge_habits(state: State) -> None:
    """Add up in `state.ratings` each sheep's habits, from its `state.thoughts` in every situation."""
    for row in range(len(state.ratings)):
        for index in range(len(state.probes)):
            take_values(state, state.thoughts[row * len(state.scenes) + state.probes[index].scene])
            state.ratings[row, state.probes[index].habit] += leaning(state, index)
