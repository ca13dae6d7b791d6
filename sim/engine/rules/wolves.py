"""The computer's wolves, which follow the paper's fixed policy."""

from sim.engine.backend.jit import compiled
from sim.engine.dice import below, between, random_bits
from sim.engine.rules.events import log
from sim.engine.rules.life import die
from sim.engine.space.buckets import FAR, fill_buckets
from sim.engine.space.neighbours import find_sheep, tie_break
from sim.engine.space.prey import find_nearest_sheep, note_outnumbered_sheep
from sim.engine.space.terrain import hopped, open_tile
from sim.engine.space.torus import shortest, step_x, step_y
from sim.engine.state.arrays import Layer, State
from sim.engine.state.records import Wolf
from sim.model.terms import NOBODY, Action, Cause, Event


@compiled
def add_wolf(state: State, x: int, y: int, heading: int, energy: float) -> None:
    wolf = state.wolves[state.work.wolves]
    wolf.id, wolf.x, wolf.y, wolf.heading, wolf.energy = state.clock.next_wolf_id, x, y, heading, energy
    wolf.dx = wolf.dy = 0
    state.work.wolves += 1
    state.clock.next_wolf_id += 1


@compiled
def wolf_arrives(state: State) -> None:
    rules = state.rules.wolves
    energy = between(state, rules.arrival_energy_min, rules.arrival_energy_max)
    x, y = open_tile(state)
    add_wolf(state, x, y, below(state, 4), energy)


@compiled
def choose_prey(state: State, wolf: Wolf) -> int:
    """The nearest sheep in sight, the weakest on a tie, or NOBODY."""
    sight, luck = state.rules.wolves.sight, random_bits(state)
    count = find_sheep(state, wolf.x, wolf.y, sight * sight) if sight else find_nearest_sheep(state, wolf.x, wolf.y)
    prey, best = NOBODY, (FAR, 0.0, 0)
    for index in range(count):
        slot = int(state.found_sheep[index])
        sheep = state.sheep[slot]
        dx, dy = shortest(state, sheep.x - wolf.x), shortest(state, sheep.y - wolf.y)
        in_sight = sight == 0 or dx * step_x(wolf.heading) + dy * step_y(wolf.heading) >= 0
        if in_sight and dx * dx + dy * dy <= best[0]:
            rank = (dx * dx + dy * dy, sheep.energy, tie_break(state, slot, luck))
            if rank < best:
                prey, best = slot, rank
    return prey


@compiled
def bite(state: State, wolf: Wolf, prey: int) -> None:
    rules, sheep = state.rules.wolves, state.sheep[prey]
    wolf.energy -= rules.bite_cost
    sheep.energy -= rules.bite_damage
    log(state, Event.BITE, prey, wolf.id, Cause.NONE)
    if sheep.energy <= 0:
        die(state, prey, Cause.EATEN, wolf.id)
        wolf.energy = min(wolf.energy + rules.kill_energy, rules.max_energy)


@compiled
def head(state: State, wolf: Wolf, heading: int) -> None:
    """Step if already facing that way, or else turn to it."""
    wolf.energy -= state.rules.wolves.move_cost
    if wolf.heading == heading:
        x, y = hopped(state, wolf.x, wolf.y, step_x(heading), step_y(heading))
        wolf.dx, wolf.dy, wolf.x, wolf.y = shortest(state, x - wolf.x), shortest(state, y - wolf.y), x, y
    wolf.heading = heading


@compiled
def wolf_turn(state: State, wolf: Wolf) -> None:
    rules = state.rules.wolves
    wolf.dx = wolf.dy = 0
    if wolf.energy > rules.breed_energy:
        wolf.energy -= rules.cub_energy
        way = below(state, 4)
        x, y = hopped(state, wolf.x, wolf.y, step_x(way), step_y(way))
        add_wolf(state, x, y, way, rules.cub_energy)
        return
    prey = choose_prey(state, wolf)
    if prey == NOBODY:
        head(state, wolf, (wolf.heading + (0, 0, 1, 3)[below(state, 4)]) % 4)
    else:
        dx, dy = shortest(state, state.sheep[prey].x - wolf.x), shortest(state, state.sheep[prey].y - wolf.y)
        if dx == 0 and dy == 0:
            bite(state, wolf, prey)
        elif abs(dx) >= abs(dy):
            head(state, wolf, Action.EAST if dx > 0 else Action.WEST)
        else:
            head(state, wolf, Action.SOUTH if dy > 0 else Action.NORTH)


@compiled
def wolves_act(state: State) -> None:
    """Each wolf acts in random order, and a cub from the next tick. The survivors are then shown to the sheep."""
    wolves, work = state.wolves, state.work
    if work.wolves == 0 and state.rules.wolves.respawn:
        wolf_arrives(state)
    note_outnumbered_sheep(state)
    acting, spare = work.wolves, len(wolves) - 1
    for index in range(acting):
        drawn = index + below(state, acting - index)
        wolves[spare] = wolves[drawn]
        wolves[drawn] = wolves[index]
        wolves[index] = wolves[spare]
        wolf_turn(state, wolves[index])
    state.clock.wolf_steps += acting

    kept = 0
    for index in range(work.wolves):
        if wolves[index].energy > 0:
            wolves[kept] = wolves[index]
            state.found_tiles[kept, 0], state.found_tiles[kept, 1] = wolves[kept].x, wolves[kept].y
            kept += 1
    work.wolves = kept
    fill_buckets(state, Layer.WOLVES, kept, random_bits(state))
