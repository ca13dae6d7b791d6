"""A commanded wolf's bite, and the defences that turn it."""

from sim.engine.backend.jit import compiled, inlined
from sim.engine.dice import uniform
from sim.engine.rules.events import log
from sim.engine.rules.life import die, free_slots_of_the_dead
from sim.engine.space.neighbours import find_sheep, tie_break
from sim.engine.space.places import can_spot, crowd_round, seen_by
from sim.engine.space.torus import direction, nearest_whole
from sim.engine.state.arrays import State
from sim.engine.state.records import PackWolf
from sim.model.terms import NOBODY, PLAYER, Cause, Event

# How far a sheep can be drawn from its tile, plus how far a wolf can be from the middle of one.
SLACK = 5


@inlined
def substeps_in(state: State, ticks: float) -> int:
    return int(ticks * state.rules.pace.substeps + 0.5)


@compiled
def prey_in_reach(state: State, wolf: PackWolf) -> int:
    reach = state.rules.player.reach
    x, y = nearest_whole(state, wolf.x), nearest_whole(state, wolf.y)
    prey, best = NOBODY, (reach**2, 2**63 - 1)
    for index in range(find_sheep(state, x, y, (reach + SLACK) ** 2)):
        slot = int(state.found_sheep[index])
        dx, dy = seen_by(state, wolf, slot)
        rank = (dx * dx + dy * dy, tie_break(state, slot, state.clock.dice))
        if rank < best and can_spot(state, wolf, slot):
            prey, best = slot, rank
    return prey


@compiled
def is_repelled(state: State, wolf: PackWolf, prey: int, singled_out: bool) -> bool:
    """Horns and huddles guard only a sheep's front, and a huddle does not confuse a wolf that has singled one out."""
    stance, rules = state.stances[prey], state.rules.defence
    east, south, _ = direction(*seen_by(state, wolf, prey))
    confusion = rules.confusion * crowd_round(state, prey) * (stance.huddled and not singled_out)
    chance = min(state.bodies[prey].guard if stance.at_bay else confusion, rules.surest)
    in_front = -(east * stance.facing_x + south * stance.facing_y) >= rules.front
    if not (chance and in_front and uniform(state) < chance):
        return False
    if stance.at_bay:
        wolf.dx, wolf.dy, wolf.stunned = east, south, substeps_in(state, rules.stun_ticks)
    else:
        wolf.recovering = substeps_in(state, rules.confused_ticks)
    return True


@compiled
def bite(state: State, index: int, prey: int, singled_out: bool) -> None:
    """Kill a sheep and stop to eat it, or with NOBODY, miss."""
    wolf, rules = state.pack[index], state.rules.player
    log(state, Event.BITE, prey, PLAYER - index, Cause.NONE)
    if prey != NOBODY and not (state.work.roaming and is_repelled(state, wolf, prey, singled_out)):
        die(state, prey, Cause.EATEN, PLAYER - index)
        free_slots_of_the_dead(state)
        wolf.kills += 1
        wolf.belly += wolf.generation > 0
        wolf.eating = substeps_in(state, rules.eating_ticks)
        return
    if prey != NOBODY:
        log(state, Event.REPELLED, prey, PLAYER - index, Cause.NONE)
    wolf.recovering = max(wolf.recovering, substeps_in(state, rules.recovery_ticks))
