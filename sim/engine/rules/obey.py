"""A commanded wolf, which obeys one order in each sub-step, whether that is a person's, a script's or a policy's."""

import math

from sim.engine.backend.dispatch import by_row, functions_named
from sim.engine.backend.jit import compiled, inlined
from sim.engine.rules import wolf_moves
from sim.engine.rules.bite import bite, prey_in_reach, substeps_in
from sim.engine.rules.events import log_move
from sim.engine.rules.wolf_moves import Moment
from sim.engine.space.places import meets_horns
from sim.engine.space.terrain import moved
from sim.engine.space.torus import direction
from sim.engine.state.arrays import State
from sim.model.terms import BITE_BUTTON, FIRST_MOVE_BUTTON, FULL_TILT, MOVES, RUN_BUTTON

KNOCKED_BACK = 1.5  # Tiles, over the first tick of reeling.
_make = by_row(functions_named(MOVES, vars(wolf_moves)))


@compiled
def obey(state: State, index: int) -> None:
    wolf, order, rules = state.pack[index], state.orders[index], state.rules.player
    substeps, eating = state.rules.pace.substeps, wolf.eating > 0
    wolf.eating, wolf.recovering = max(wolf.eating - 1, 0), max(wolf.recovering - 1, 0)
    wolf.scenting = max(wolf.scenting - 1, 0)
    busy = reels(state, index) | eating
    busy |= makes_a_move(state, index, busy)

    tilt = 0.0 if busy else math.sqrt(order.dx * order.dx + order.dy * order.dy)
    wolf.running = bool(order.buttons & RUN_BUTTON) and tilt > 0 and not wolf.winded
    wolf.was_loud |= wolf.running or (eating and not rules.eats_quietly)
    if wolf.running:
        wolf.stamina = max(wolf.stamina - 1 / (rules.stamina_ticks * substeps), 0.0)
        wolf.winded = wolf.stamina == 0
    else:
        wolf.stamina = min(wolf.stamina + 1 / (rules.rest_ticks * substeps), 1.0)
        wolf.winded &= wolf.stamina < rules.second_wind

    if tilt > 0:
        pace = rules.run_speed * (1 - rules.fade * (1 - wolf.stamina)) if wolf.running else rules.stalk_speed
        speed = pace * min(tilt / FULL_TILT, 1.0) / substeps
        wolf.dx, wolf.dy = order.dx / tilt, order.dy / tilt
        x, y = moved(state, wolf.x, wolf.y, wolf.dx * speed, wolf.dy * speed)
        if state.work.roaming and meets_horns(state, wolf, x, y):  # So that the way behind horns is round them.
            wolf.recovering = max(wolf.recovering, substeps_in(state, rules.recovery_ticks))
        wolf.x, wolf.y = x, y
    if order.buttons & BITE_BUTTON and not busy and wolf.recovering == 0:
        bite(state, index, prey_in_reach(state, wolf), False)


@inlined
def reels(state: State, index: int) -> bool:
    wolf, substeps = state.pack[index], state.rules.pace.substeps
    if not wolf.stunned:
        return False
    wolf.stunned -= 1
    if wolf.stunned + substeps >= substeps_in(state, state.rules.defence.stun_ticks):
        wolf.x, wolf.y = moved(
            state, wolf.x, wolf.y, -wolf.dx * KNOCKED_BACK / substeps, -wolf.dy * KNOCKED_BACK / substeps
        )
    return True


@inlined
def makes_a_move(state: State, index: int, busy: bool) -> bool:
    """Go on with a move, or begin one that is ordered. A bite that lands or is repelled ends it."""
    wolf, order, under_way = state.pack[index], state.orders[index], -1
    for move in range(len(state.move_rules)):
        wolf.resting[move] = max(wolf.resting[move] - 1, 0)
        under_way = move if wolf.making[move] else under_way
    first = under_way < 0
    if first and not busy and order.buttons >= FIRST_MOVE_BUTTON:
        under_way = begin_a_move(state, index)
    if under_way < 0:
        return False
    rules, kills, recovering = state.move_rules[under_way], wolf.kills, wolf.recovering
    wolf.making[under_way] -= 1
    _make(under_way, (state, wolf, rules, Moment(index, first, wolf.making[under_way] == 0)))
    wolf.making[under_way] *= not (wolf.kills > kills or wolf.stunned or wolf.recovering > recovering)
    wolf.resting[under_way] = rules.rest
    return True


@compiled
def begin_a_move(state: State, index: int) -> int:
    """Return the first of the ordered moves that the wolf is ready for, or −1."""
    wolf, order = state.pack[index], state.orders[index]
    for move in range(len(state.move_rules)):
        rules = state.move_rules[move]
        ready = rules.allowed and not wolf.resting[move] and wolf.stamina >= rules.stamina
        if ready and order.buttons & FIRST_MOVE_BUTTON << move:
            wolf.making[move], wolf.stamina = rules.substeps, wolf.stamina - rules.stamina
            if order.dx or order.dy:
                wolf.dx, wolf.dy, _ = direction(order.dx, order.dy)
            log_move(state, index, move)
            return move
    return -1
