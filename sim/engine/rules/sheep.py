"""A sheep's turn: sense, think, act, and perhaps die."""

from sim.engine.backend.jit import inlined
from sim.engine.dice import uniform
from sim.engine.rules.body import stride, upkeep
from sim.engine.rules.brain import think
from sim.engine.rules.grass import graze
from sim.engine.rules.life import die, give_birth
from sim.engine.rules.mating import ready_to_mate
from sim.engine.rules.senses import sense
from sim.engine.rules.showing import show_learning
from sim.engine.space.neighbours import pick_up, put_down
from sim.engine.space.torus import GRASS_FLAG, has_flag, step_x, step_y, wrap
from sim.engine.state.arrays import State
from sim.engine.state.choices import Shows
from sim.model.terms import NOBODY, Action, Cause


@inlined
def take_turn(state: State, slot: int) -> None:
    grow_older(state, slot)
    partner = sense(state, slot)
    action = think(state, slot)
    if state.rules.mating.shows == Shows.LEARNING:
        show_learning(state, slot)
        state.slots[slot].rated_id = NOBODY  # The same suitor will look different next time.
    act(state, slot, action, partner)
    face_death(state, slot)


@inlined
def grow_older(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    sheep.age += 1
    state.clock.oldest = max(state.clock.oldest, sheep.age)
    state.clock.sheep_steps += 1


@inlined
def face_death(state: State, slot: int) -> None:
    sheep = state.sheep[slot]
    if sheep.energy <= 0:
        die(state, slot, Cause.STARVED, NOBODY)
    elif dies_of_age(state, sheep.age):
        die(state, slot, Cause.OLD_AGE, NOBODY)


@inlined
def act(state: State, slot: int, action: int, partner: int) -> None:
    sheep, rules = state.sheep[slot], state.rules
    sheep.dx = sheep.dy = 0
    eats, mates, walks = action == Action.EAT, action == Action.MATE, action <= Action.FORWARD
    grazes = eats & has_flag(state, GRASS_FLAG, sheep.x, sheep.y)
    breeds = mates & (partner != NOBODY) & ready_to_mate(state, slot)
    if not (walks | grazes | breeds):  # Turns and failures share one branch, which leaves the CPU less to guess.
        left, right = action == Action.LEFT, action == Action.RIGHT
        sheep.heading = (sheep.heading + right - left) % 4
        failure = eats * rules.sheep.failed_eating_cost + mates * rules.mating.failed_cost
        sheep.energy -= failure + (left | right) * rules.sheep.move_cost
    elif walks:
        sheep.energy -= rules.sheep.move_cost
        walk(state, slot, sheep.heading if action == Action.FORWARD else action)
    elif grazes:
        graze(state, sheep.x, sheep.y)
        sheep.energy = min(sheep.energy + rules.grass.energy, rules.sheep.max_energy)
    else:
        give_birth(state, slot, partner)
    if rules.sheep.living_cost:
        sheep.energy -= upkeep(state, slot)


@inlined
def walk(state: State, slot: int, heading: int) -> None:
    sheep = state.sheep[slot]
    covered = sheep.carry + stride(state, slot)
    tiles = min(int(covered), state.rules.world.size)
    sheep.heading, sheep.carry = heading, covered - int(covered)
    sheep.dx, sheep.dy = step_x(heading) * tiles, step_y(heading) * tiles
    pick_up(state, slot)
    sheep.x, sheep.y = wrap(state, sheep.x + sheep.dx), wrap(state, sheep.y + sheep.dy)
    put_down(state, slot)


@inlined
def dies_of_age(state: State, age: int) -> bool:
    """Draw against the Weibull hazard (k/λ)(age/λ)^(k−1)."""
    rules = state.rules.sheep
    draw, hazard = uniform(state), rules.lifespan_shape / rules.lifespan
    if draw >= hazard and age <= rules.lifespan:
        return False
    for _ in range(rules.lifespan_shape - 1):  # Not a power, which maths libraries round differently.
        hazard *= age / rules.lifespan
    return draw < hazard
