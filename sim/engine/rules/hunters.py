"""Scripted hunters and shadows. They give the same orders as a person, and act on what they saw a reaction time ago."""

import math

from sim.engine.backend.jit import compiled, entry
from sim.engine.rules.pursuit import pursue
from sim.engine.rules.traits import trait
from sim.engine.space.neighbours import find_sheep, seen_from_player, tie_break
from sim.engine.space.torus import nearest_whole, shortest_fraction
from sim.engine.state.arrays import State
from sim.engine.state.records import SIGHTINGS
from sim.model.terms import FULL_TILT, NOBODY

LOYALTY = 1.5  # Tiles by which another sheep must be the better prey to draw a hunter off the present one.
SURE_BITE = 0.8  # The share of its reach within which a hunter expects a bite to land.


@compiled
def choose_quarry(state: State) -> None:
    """Watch the sheep whose distance, less the hunter's appetite for it, is least."""
    player, watch = state.player, state.watch
    x, y = nearest_whole(state, player.x), nearest_whole(state, player.y)
    quarry, best = NOBODY, (math.inf, 0)
    for index in range(find_sheep(state, x, y, state.rules.hunter.sight**2)):
        slot = int(state.found_sheep[index])
        dx, dy = seen_from_player(state, slot)
        cost = math.sqrt(dx * dx + dy * dy) - LOYALTY * (state.sheep[slot].id == watch.prey)
        for which, appetite in enumerate(state.style.appetite):
            if appetite != 0:
                cost -= appetite * trait(state, slot, which)
        rank = (cost, tie_break(state, slot, state.clock.dice))
        if rank < best:
            quarry, best = slot, rank
    fix_on(state, quarry)


@compiled
def fix_on(state: State, quarry: int) -> None:
    watch = state.watch
    watch.prey = NOBODY
    if quarry != NOBODY:
        sheep = state.sheep[quarry]
        watch.prey, watch.x, watch.y, watch.dx, watch.dy = sheep.id, sheep.x, sheep.y, sheep.dx, sheep.dy


@compiled
def track(state: State) -> tuple[float, float, bool]:
    """Glance at the quarry. Return where the glance of a reaction time ago puts it now, and whether it saw one."""
    player, watch, pace = state.player, state.watch, state.rules.pace
    # Like a person, it expects the prey to keep going while it reacts.
    delay = min(int(state.style.reaction_seconds * pace.ticks_per_second * pace.substeps + 0.5), SIGHTINGS - 1)
    lead = math.nan if watch.prey == NOBODY else (state.clock.substep + delay) / pace.substeps - 1
    seen = watch.expected[(watch.glances + delay) % SIGHTINGS]
    seen[0], seen[1] = watch.x + watch.dx * lead, watch.y + watch.dy * lead
    aim = watch.expected[watch.glances % SIGHTINGS]
    watch.glances += 1
    if math.isnan(aim[0]):
        return 0.0, 0.0, False
    return shortest_fraction(state, aim[0] - player.x), shortest_fraction(state, aim[1] - player.y), True


@compiled
def follow_script(state: State, dx: float, dy: float) -> None:
    player, watch, order, style = state.player, state.watch, state.order, state.style
    gap = math.sqrt(dx * dx + dy * dy)
    if gap > 0:
        order.dx, order.dy = int(FULL_TILT * dx / gap), int(FULL_TILT * dy / gap)
    watch.charging = not player.winded and (watch.charging or player.stamina >= style.stamina_to_charge)
    order.run = watch.charging and gap < style.charge_from
    order.bite = gap <= SURE_BITE * state.rules.player.reach


@compiled
def decide(state: State) -> None:
    """Write the order for this sub-step."""
    order = state.order
    if state.clock.substep == 0:
        choose_quarry(state)
    dx, dy, in_sight = track(state)
    order.dx = order.dy = 0
    order.run = order.bite = False
    if not in_sight:
        order.dx, order.dy = FULL_TILT, FULL_TILT // 3  # A slant that in time passes everything.
    elif len(state.pursuit):
        pursue(state, dx, dy)
    else:
        follow_script(state, dx, dy)


@entry
def propose(state: State) -> None:
    decide(state)
