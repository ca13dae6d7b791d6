"""What each of a wolf's moves does: a function for each row of their table.

It is called in every sub-step that the move takes, during which the wolf obeys nothing else.
"""

from typing import NamedTuple

from sim.engine.backend.jit import compiled
from sim.engine.rules.bite import bite, prey_in_reach, substeps_in
from sim.engine.rules.roaming import take_fright
from sim.engine.space.neighbours import find_sheep
from sim.engine.space.terrain import moved
from sim.engine.space.torus import nearest_whole
from sim.engine.state.arrays import State
from sim.engine.state.records import MoveRules, PackWolf
from sim.model.terms import NOBODY


class Moment(NamedTuple):
    index_in_pack: int
    first: bool
    last: bool


@compiled
def pounce(state: State, wolf: PackWolf, rules: MoveRules, moment: Moment) -> None:
    speed = rules.tiles / rules.substeps
    wolf.x, wolf.y = moved(state, wolf.x, wolf.y, wolf.dx * speed, wolf.dy * speed)
    prey = prey_in_reach(state, wolf)
    if prey != NOBODY or moment.last:
        wolf.was_loud |= prey == NOBODY  # It lands with a thud.
        bite(state, moment.index_in_pack, prey, True)


@compiled
def howl(state: State, wolf: PackWolf, rules: MoveRules, moment: Moment) -> None:
    wolf.was_loud = True
    if moment.first and state.work.roaming:
        for index in range(
            find_sheep(state, nearest_whole(state, wolf.x), nearest_whole(state, wolf.y), rules.tiles**2)
        ):
            stance = state.stances[state.found_sheep[index]]
            stance.startled, stance.crouched, stance.at_bay = int(rules.lasts), False, False
            take_fright(state, state.found_sheep[index], wolf.x, wolf.y, int(rules.lasts))


@compiled
def sniff(state: State, wolf: PackWolf, rules: MoveRules, moment: Moment) -> None:
    if moment.last:
        wolf.scenting = substeps_in(state, rules.lasts)
