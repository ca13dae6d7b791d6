"""Who is in the pack. Where it evolves, wolves that eat breed and pass on their way of hunting."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.dice import below, random_bits
from sim.engine.space.terrain import open_tile
from sim.engine.state.arrays import State
from sim.engine.state.lookups import NOISE_MASK
from sim.engine.state.records import Style
from sim.model.terms import NOBODY

FIRST_BELLY = 0.5  # Of `pack.meals_for_a_cub`.


@compiled
def enlist(state: State, index: int, x: float, y: float) -> None:
    """Put a fresh wolf in a row of the pack. A row keeps its count of kills, so that the player's never falls."""
    wolf, watch = state.pack[index], state.watches[index]
    wolf.x, wolf.y, wolf.dx, wolf.dy, wolf.stamina = x, y, 1, 0, 1
    wolf.eating = wolf.recovering = wolf.stunned = wolf.scenting = wolf.generation = 0
    wolf.running = wolf.winded = wolf.was_loud = watch.charging = False
    wolf.exists, wolf.belly, watch.prey, watch.glances = True, 0, NOBODY, 0
    for move in range(len(wolf.making)):
        wolf.making[move] = wolf.resting[move] = 0
    for glance in range(len(watch.expected)):
        watch.expected[glance, 0] = math.nan
    if index == state.work.pack:
        wolf.kills = 0
        state.work.pack += 1


@compiled
def strayed(state: State, value: float, scale: float, low: float, high: float) -> float:
    noise = state.rules.pack.mutation * scale * state.noise[random_bits(state) & NOISE_MASK]
    return min(max(min(value, high) + noise, low), high)


@compiled
def hand_down(state: State, parents: Style, index: int, generation: int) -> None:
    """A wolf takes a way of hunting, with mutation. How quick it is stays as it was."""
    wolf, sight = state.pack[index], state.rules.hunter.sight
    wolf.generation, wolf.belly = generation, FIRST_BELLY * state.rules.pack.meals_for_a_cub
    state.styles[index] = parents
    style = state.styles[index]
    style.charge_from, style.flank = (
        strayed(state, style.charge_from, sight, 0, sight),
        strayed(state, style.flank, 1, 0, 1),
    )
    style.stamina_to_charge = strayed(state, style.stamina_to_charge, 0.5, 0, 1)
    style.shuns_horns = strayed(state, style.shuns_horns, sight, 0, sight)
    style.shuns_crowds = strayed(state, style.shuns_crowds, sight, 0, sight)
    for move in range(len(style.moves)):
        reach = state.move_rules[move].tiles  # Below 0 it is never made, so a move can be lost as well as found.
        if state.move_rules[move].allowed:
            style.moves[move] = strayed(state, style.moves[move], 2 * reach, -reach / 2, reach)


@compiled
def muster(state: State, wanted: int, hunting: bool) -> None:
    """Bring in wolves until there are enough. In a pack that evolves, each starts from the way that it is told."""
    evolves = hunting and state.rules.pack.evolves
    while state.work.pack < wanted:
        x, y = open_tile(state)
        enlist(state, state.work.pack, x, y)
    for index in range(state.work.pack * evolves):
        if not state.pack[index].generation:
            hand_down(state, state.told[0], index, 1)


@compiled
def pack_lives(state: State) -> None:
    """Each wolf uses up some of its meals, and then may starve or have a cub."""
    rules, work = state.rules.pack, state.work
    for index in range(work.pack - 1, -1, -1):
        wolf = state.pack[index]
        wolf.belly = max(wolf.belly - 1 / rules.ticks_per_meal, 0.0)
        if wolf.belly >= rules.meals_for_a_cub:
            wolf.belly -= FIRST_BELLY * rules.meals_for_a_cub
            bear(state, index, work.pack if work.pack < rules.most else hungriest(state, index), wolf.x, wolf.y)
        elif wolf.belly == 0:
            starve(state, index)


@compiled
def hungriest(state: State, besides: int) -> int:
    found = besides
    for index in range(state.work.pack):
        if index != besides and (found == besides or state.pack[index].belly < state.pack[found].belly):
            found = index
    return found


@compiled
def bear(state: State, parent: int, cub: int, x: float, y: float) -> None:
    generation = state.pack[parent].generation + 1
    enlist(state, cub, x, y)
    hand_down(state, state.styles[parent], cub, generation)


@compiled
def starve(state: State, index: int) -> None:
    """The last wolf takes its row. If that would leave too few, a stray does, of the line of one of the pack."""
    last = state.work.pack - 1
    if last < state.rules.pack.size:
        x, y = open_tile(state)
        bear(state, below(state, state.work.pack), index, x, y)
        return
    kills = state.pack[index].kills
    state.pack[index], state.watches[index], state.styles[index] = (
        state.pack[last],
        state.watches[last],
        state.styles[last],
    )
    state.pack[index].kills, state.work.pack = kills, last
