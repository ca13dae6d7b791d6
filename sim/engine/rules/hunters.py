"""Scripted hunters and shadows. They give the same orders as a person, and act on what they saw a reaction time ago."""

import math
from typing import NamedTuple

from sim.engine.backend.jit import compiled, entry, inlined
from sim.engine.dice import scramble
from sim.engine.rules.habits import trait
from sim.engine.rules.pursuit import pursue
from sim.engine.space.neighbours import find_sheep, tie_break
from sim.engine.space.places import can_spot, crowd_round, place_of, seen_by
from sim.engine.space.terrain import way_round
from sim.engine.space.torus import direction, nearest_whole, shortest_fraction
from sim.engine.state.arrays import State
from sim.engine.state.records import SIGHTINGS, Style, Watch
from sim.model.commands import HESITATIONS, ORBIT, RIGHT_BEHIND
from sim.model.terms import BITE_BUTTON, FIRST_MOVE_BUTTON, FULL_TILT, MOVES, NOBODY, RUN_BUTTON

LOYALTY = 1.5  # Tiles by which another sheep must be the better prey to draw a hunter off the present one.
RUN, FIRST_MOVE = HESITATIONS.index("run"), HESITATIONS.index(MOVES[0])
PAUSE, AIM = -1, -2  # What else a whim can be about.


class Aim(NamedTuple):
    """Where a hunter expects its prey to be, and which way that faces if it is guarding its front."""

    in_sight: bool
    dx: float
    dy: float
    front_x: float
    front_y: float


@compiled
def choose_quarry(state: State, index: int, style: Style) -> None:
    """Watch the sheep whose distance, less the hunter's appetite for it, is least."""
    wolf, watch = state.pack[index], state.watches[index]
    x, y = nearest_whole(state, wolf.x), nearest_whole(state, wolf.y)
    quarry, best, picky = NOBODY, math.inf, False
    for appetite in style.appetite:
        picky |= appetite != 0
    for row in range(find_sheep(state, x, y, state.rules.hunter.sight**2)):
        slot = int(state.found_sheep[row])
        dx, dy = seen_by(state, wolf, slot)
        cost = math.sqrt(dx * dx + dy * dy) - LOYALTY * (state.sheep[slot].id == watch.prey)
        for which in range(len(style.appetite) * picky):
            if style.appetite[which] != 0:
                cost -= style.appetite[which] * trait(state, slot, which)
        if state.work.roaming:
            stance = state.stances[slot]
            cost += style.shuns_horns * min(state.bodies[slot].guard, 1.0) * stance.at_bay
            if stance.huddled:
                cost += style.shuns_crowds * crowd_round(state, slot)
        if cost <= best and can_spot(state, wolf, slot):
            luck = state.clock.dice
            if cost < best or tie_break(state, slot, luck) < tie_break(state, quarry, luck):
                quarry, best = slot, cost
    fix_on(state, watch, quarry)


@compiled
def fix_on(state: State, watch: Watch, quarry: int) -> None:
    watch.prey, watch.front_x, watch.front_y = NOBODY, 0, 0
    if quarry != NOBODY:
        watch.prey = state.sheep[quarry].id
        watch.x, watch.y, watch.dx, watch.dy = place_of(state, quarry)
        if state.work.roaming and (state.stances[quarry].at_bay or state.stances[quarry].huddled):
            watch.front_x, watch.front_y = state.stances[quarry].facing_x, state.stances[quarry].facing_y


@inlined
def track(state: State, index: int, reaction_seconds: float) -> Aim:
    """Glance at the quarry. Return where the glance of a reaction time ago puts it now."""
    wolf, watch, pace = state.pack[index], state.watches[index], state.rules.pace
    # Like a person, it expects the prey to keep going while it reacts.
    delay = min(int(reaction_seconds * pace.ticks_per_second * pace.substeps + 0.5), SIGHTINGS - 1)
    lead = math.nan if watch.prey == NOBODY else (state.clock.substep + delay) / pace.substeps - 1
    later, now = (watch.glances + delay) % SIGHTINGS, watch.glances % SIGHTINGS
    watch.expected[later, 0], watch.expected[later, 1] = watch.x + watch.dx * lead, watch.y + watch.dy * lead
    watch.fronts[later, 0], watch.fronts[later, 1] = watch.front_x, watch.front_y
    watch.glances += 1
    x, y = watch.expected[now, 0], watch.expected[now, 1]
    if math.isnan(x):
        return Aim(False, 0.0, 0.0, 0.0, 0.0)
    dx, dy = shortest_fraction(state, x - wolf.x), shortest_fraction(state, y - wolf.y)
    return Aim(True, dx, dy, watch.fronts[now, 0], watch.fronts[now, 1])


@compiled
def whim(state: State, index: int, about: int, when: int) -> float:
    """From 0 to 1. It reads the world's dice without rolling them, so that commands, replayed, give the same world."""
    luck = scramble(scramble(scramble(state.clock.dice) ^ index) ^ when)
    return (scramble(luck + about) >> 10) * 2.0**-53


@inlined
def dares(state: State, index: int, style: Style, what: int) -> bool:
    """Whether it begins now something that is due."""
    pace, seconds = state.rules.pace, float(style.hesitation[what])
    waits = seconds * pace.ticks_per_second * pace.substeps
    return waits == 0 or whim(state, index, what, state.clock.substep) * (1 + waits) < 1


@compiled
def moves_wanted(state: State, index: int, style: Style, gap: float) -> int:
    buttons, fit = 0, state.pack[index].stamina >= min(style.stamina_to_charge, style.stamina_for_moves)
    for move in range(len(style.moves) * fit):
        tiles, rules = style.moves[move], state.move_rules[move]
        due = gap > state.rules.hunter.sight - tiles if rules.searches else gap < tiles
        if rules.allowed and tiles > 0 and due and dares(state, index, style, FIRST_MOVE + move):
            buttons |= FIRST_MOVE_BUTTON << move
    return buttons


@inlined
def follow_script(state: State, index: int, style: Style, aim: Aim) -> None:
    wolf, watch, order = state.pack[index], state.watches[index], state.orders[index]
    gap = math.sqrt(aim.dx * aim.dx + aim.dy * aim.dy)
    hesitant = style.hesitation[RUN] > 0  # Then it makes up its mind afresh for each sheep.
    if wolf.winded or wolf.stamina < style.stamina_to_spare or (hesitant and wolf.eating > 0):
        watch.charging = False
    elif not watch.charging and wolf.stamina >= style.stamina_to_charge:
        watch.charging = (not hesitant or gap < style.charge_from) and dares(state, index, style, RUN)
    order.buttons = RUN_BUTTON * (watch.charging and gap < style.charge_from)
    guarded = aim.front_x != 0 or aim.front_y != 0
    nose = -(aim.dx * aim.front_x + aim.dy * aim.front_y)  # The gap times the cosine of the angle from its nose.
    if guarded and style.flank > 0 and nose > gap * (1 - (1 - RIGHT_BEHIND) * style.flank):
        east, south, _ = direction(aim.dx, aim.dy)
        inward, around = gap - ORBIT, 1.0 if east * aim.front_y - south * aim.front_x < 0 else -1.0
        east, south, _ = direction(inward * east - around * south, inward * south + around * east)
        order.dx, order.dy = int(FULL_TILT * east), int(FULL_TILT * south)
        return
    if gap > 0:
        order.dx, order.dy = int(FULL_TILT * aim.dx / gap), int(FULL_TILT * aim.dy / gap)
    order.buttons |= BITE_BUTTON * (style.bite_from > 0 and gap <= style.bite_from * state.rules.player.reach)
    order.buttons |= moves_wanted(state, index, style, gap)


@compiled
def fumble(state: State, index: int, style: Style) -> None:
    """Pause or steer wide, for a tick at a time."""
    order = state.orders[index]
    wide = style.aim_error * math.sqrt(3) * (2 * whim(state, index, AIM, 0) - 1)
    if whim(state, index, PAUSE, 0) < style.pauses:
        order.dx = order.dy = 0
    elif order.dx or order.dy:
        east, south, _ = direction(order.dx - wide * order.dy, order.dy + wide * order.dx)
        order.dx, order.dy = int(FULL_TILT * east), int(FULL_TILT * south)


@compiled
def decide(state: State, index: int) -> None:
    """Write a wolf's order for this sub-step."""
    wolf, order = state.pack[index], state.orders[index]
    style = state.styles[index] if wolf.generation else state.told[0]
    order.dx = order.dy = order.buttons = 0
    pace = state.rules.pace
    if state.work.roaming and wolf.eating > pace.substeps * (2 + style.reaction_seconds * pace.ticks_per_second):
        return  # Nothing that it saw now would be acted on, and a wolf spends much of its time eating.
    if state.clock.substep == 0:
        choose_quarry(state, index, style)
    aim = track(state, index, style.reaction_seconds)
    if not aim.in_sight:
        order.dx, order.dy = FULL_TILT, FULL_TILT // 3  # A slant that in time passes everything.
        order.buttons = moves_wanted(state, index, style, math.inf)
    elif len(state.pursuit):
        pursue(state, index, aim.dx, aim.dy)
    else:
        follow_script(state, index, style, aim)
    if style.pauses or style.aim_error:
        fumble(state, index, style)
    if state.work.rough and not (aim.in_sight and aim.dx * aim.dx + aim.dy * aim.dy < 1):
        east, south = way_round(state, wolf.x, wolf.y, order.dx / FULL_TILT, order.dy / FULL_TILT, index)
        scale = FULL_TILT / max(abs(east), abs(south), 1.0)
        order.dx, order.dy = round(east * scale), round(south * scale)


@entry
def propose(state: State) -> None:
    decide(state, 0)
