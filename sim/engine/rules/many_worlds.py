"""Plays and reads many worlds in one call, for agents that learn. Playing never loads this."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.backend.lanes import prefetch
from sim.engine.rules.prefetching import LARGE_FLOCK, fetch_sheep
from sim.engine.rules.tick import Driver, Pause, play
from sim.engine.rules.view import glance
from sim.engine.space.terrain import BLOCKED_FLAG, COVER_FLAG
from sim.engine.space.torus import has_flag, nearest_whole, shortest_fraction
from sim.engine.state.arrays import CACHE_LINE, State
from sim.engine.state.batch import Batch, Outlook, floats_of, world_at

SMALL_WORLD = 10_000  # Tiles.


@compiled
def show_wolf(state: State, index: int, outlook: Outlook) -> None:
    wolf = state.pack[index]
    outlook.facing_east, outlook.facing_south, outlook.stamina = wolf.dx, wolf.dy, wolf.stamina
    outlook.running, outlook.winded, outlook.eating = wolf.running, wolf.winded, wolf.eating > 0
    outlook.recovering, outlook.stunned, outlook.scenting = wolf.recovering > 0, wolf.stunned > 0, wolf.scenting > 0
    outlook.tile_east = shortest_fraction(state, nearest_whole(state, wolf.x) - wolf.x)
    outlook.tile_south = shortest_fraction(state, nearest_whole(state, wolf.y) - wolf.y)
    for move in range(len(state.move_rules)):
        rules = state.move_rules[move]
        outlook.making[move] = wolf.making[move] > 0
        outlook.ready[move] = rules.allowed and not wolf.resting[move] and wolf.stamina >= rules.stamina


@compiled
def show_sheep(batch: Batch, state: State, index: int, row: int) -> None:
    shown, seen = batch.sheep_shown[row], glance(state, index)
    for sheep in range(len(shown)):
        glimpse = floats_of(state.glimpses[sheep])
        for column, source in enumerate(batch.sheep_columns):
            shown[sheep, column] = glimpse[source] if sheep < seen else 0


@compiled
def show_ground(batch: Batch, state: State, index: int, row: int) -> None:
    shown, size, side = batch.ground_shown[row], state.rules.world.size, batch.ground_shown.shape[2]
    left = (nearest_whole(state, state.pack[index].x) - side // 2) % size
    y = (nearest_whole(state, state.pack[index].y) - side // 2) % size
    for down in range(side):
        x = left
        for along in range(side):
            shown[down, along] = has_flag(state, COVER_FLAG, x, y)
            shown[side + down, along] = has_flag(state, BLOCKED_FLAG, x, y)
            x = (x + 1) * (x + 1 < size)
        y = (y + 1) * (y + 1 < size)


@compiled
def show_mates(batch: Batch, state: State, index: int, row: int) -> None:
    shown, wolf = batch.mates_shown[row], state.pack[index]
    for other in range(len(shown)):
        mate = state.pack[other + (other >= index)]
        shown[other, 0] = shortest_fraction(state, mate.x - wolf.x)
        shown[other, 1] = shortest_fraction(state, mate.y - wolf.y)
        shown[other, 2], shown[other, 3], shown[other, 4] = mate.dx, mate.dy, mate.eating > 0


@entry
def show(batch: Batch, world: int) -> None:
    show_world(batch, world)


@compiled
def show_world(batch: Batch, world: int) -> None:
    """Fill in what each of a world's wolves sees."""
    state, wolves = world_at(batch.addresses[world]), batch.orders_given.shape[1]
    batch.populations[world] = state.work.sheep
    for index in range(wolves):
        row = world * wolves + index
        batch.kills_made[row] = state.pack[index].kills
        show_wolf(state, index, batch.outlooks[row])
        show_sheep(batch, state, index, row)
        show_ground(batch, state, index, row)
        show_mates(batch, state, index, row)


@compiled
def fetch_world(state: State) -> None:
    """The other worlds have pushed this one out of the cache. Asking for all of it at once saves a fifth of a tick."""
    for slot in state.queue[: min(state.work.slots, LARGE_FLOCK)]:
        fetch_sheep(state, slot)
        for offset in range(0, state.weights.strides[0], CACHE_LINE):
            prefetch(state.weights, slot, offset)
        prefetch(state.last_inputs, slot, 0)
        prefetch(state.last_inputs, slot + 1, -1)
        prefetch(state.bodies, slot, 0)
        if state.work.roaming:
            prefetch(state.stances, slot, 0)
            prefetch(state.stances, slot + 1, -1)
    if len(state.tiles) < SMALL_WORLD:
        for tile in range(0, len(state.tiles), CACHE_LINE):
            prefetch(state.tiles, tile, 0)
        for tile in range(0, len(state.first_on_tile), CACHE_LINE // 4):
            prefetch(state.first_on_tile, tile, 0)


@entry
def play_all(batch: Batch, first: int, stop: int) -> int:
    """Play and show these worlds, each for its own sub-steps. Count those that paused, for Python to go on with."""
    paused = 0
    for world in range(first, stop):
        state, orders = world_at(batch.addresses[world]), batch.orders_given[world]
        batch.paused[world] = False
        if batch.substeps_due[world]:
            for index in range(len(orders)):
                order = state.orders[index]
                order.dx, order.dy, order.buttons = orders[index, 0], orders[index, 1], orders[index, 2]
            work = state.work
            work.substeps_left, work.driver, work.orders = batch.substeps_due[world], Driver.COMMAND.value, len(orders)
            work.recording, work.events = False, 0
            if state.clock.substep + work.substeps_left >= state.rules.pace.substeps:
                fetch_world(state)
            batch.paused[world] = play(state) != Pause.DONE
        if batch.paused[world]:
            paused += 1
        else:
            show_world(batch, world)
    return paused
