"""The player's wolf, which obeys one order in each sub-step."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.rules.events import log
from sim.engine.rules.life import die, free_slots_of_the_dead
from sim.engine.space.neighbours import find_sheep, seen_from_player, tie_break
from sim.engine.space.torus import nearest_whole
from sim.engine.state.arrays import State
from sim.model.terms import FULL_TILT, NOBODY, PLAYER, Cause, Event

# How far a sheep can be drawn from its tile, plus how far the player can be from the middle of one.
SLACK = 5


@compiled
def obey(state: State) -> None:
    player, order, rules = state.player, state.order, state.rules.player
    substeps = state.rules.pace.substeps
    busy = player.eating > 0
    player.eating, player.recovering = max(player.eating - 1, 0), max(player.recovering - 1, 0)

    tilt = 0.0 if busy else math.sqrt(order.dx * order.dx + order.dy * order.dy)
    player.running = order.run and tilt > 0 and not player.winded
    player.was_loud |= player.running or busy
    if player.running:
        player.stamina = max(player.stamina - 1 / (rules.stamina_ticks * substeps), 0.0)
        player.winded = player.stamina == 0
    else:
        player.stamina = min(player.stamina + 1 / (rules.rest_ticks * substeps), 1.0)
        player.winded &= player.stamina < rules.second_wind

    if tilt > 0:
        speed = (rules.run_speed if player.running else rules.stalk_speed) * min(tilt / FULL_TILT, 1.0) / substeps
        player.dx, player.dy = order.dx / tilt, order.dy / tilt
        player.x = on_torus(state, player.x + player.dx * speed)
        player.y = on_torus(state, player.y + player.dy * speed)
    if order.bite and not busy and player.recovering == 0:
        snap(state)


@compiled
def on_torus(state: State, coordinate: float) -> float:
    size = state.rules.world.size
    coordinate -= size * math.floor(coordinate / size)
    return coordinate if 0 <= coordinate < size else 0.0  # A hair below 0 rounds up to the size.


@compiled
def snap(state: State) -> None:
    """Kill the nearest sheep in reach and stop to eat it, or miss."""
    player, rules, substeps = state.player, state.rules.player, state.rules.pace.substeps
    x, y = nearest_whole(state, player.x), nearest_whole(state, player.y)
    prey, best = NOBODY, (rules.reach**2, 2**63 - 1)
    for index in range(find_sheep(state, x, y, (rules.reach + SLACK) ** 2)):
        slot = int(state.found_sheep[index])
        dx, dy = seen_from_player(state, slot)
        rank = (dx * dx + dy * dy, tie_break(state, slot, state.clock.dice))
        if rank < best:
            prey, best = slot, rank
    log(state, Event.BITE, prey, PLAYER, Cause.NONE)
    if prey == NOBODY:
        player.recovering = int(rules.recovery_ticks * substeps + 0.5)
    else:
        die(state, prey, Cause.EATEN, PLAYER)
        free_slots_of_the_dead(state)
        player.kills += 1
        player.eating = int(rules.eating_ticks * substeps + 0.5)
