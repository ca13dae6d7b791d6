"""The paper's actions, for sheep that step from tile to tile."""

from sim.engine.backend.jit import inlined
from sim.engine.rules.grass import eat
from sim.engine.rules.life import give_birth
from sim.engine.rules.mating import ready_to_mate
from sim.engine.space.neighbours import pick_up, put_down
from sim.engine.space.terrain import hopped
from sim.engine.space.torus import GRASS_FLAG, has_flag, shortest, step_x, step_y
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY, Action


@inlined
def act_on_tiles(state: State, slot: int, action: int, partner: int) -> None:
    sheep, rules = state.sheep[slot], state.rules
    sheep.dx = sheep.dy = 0
    eats, mates, walks = action == Action.EAT, action == Action.MATE, action <= Action.FORWARD
    grazes = eats & has_flag(state, GRASS_FLAG, sheep.x, sheep.y)
    breeds = mates & (partner != NOBODY) & ready_to_mate(state, slot)
    if not (walks | grazes | breeds):  # Turns and failures share one branch, which leaves the CPU less to guess.
        left, right = action == Action.LEFT, action == Action.RIGHT
        sheep.heading = (sheep.heading + right - left) & 3
        failure = eats * rules.sheep.failed_eating_cost + mates * rules.mating.failed_cost
        sheep.energy -= failure + (left | right) * rules.sheep.move_cost
    elif walks:
        sheep.energy -= rules.sheep.move_cost
        walk(state, slot, sheep.heading if action == Action.FORWARD else action)
    elif grazes:
        eat(state, slot)
    else:
        give_birth(state, slot, partner)


@inlined
def walk(state: State, slot: int, heading: int) -> None:
    sheep = state.sheep[slot]
    covered = sheep.carry + (state.rules.sheep.stride if sheep.alarm == 0 else state.bodies[slot].sprint)
    tiles = min(int(covered), state.rules.world.size)
    sheep.heading, sheep.carry = heading, covered - int(covered)
    sheep.dx, sheep.dy = step_x(heading) * tiles, step_y(heading) * tiles
    x, y = hopped(state, sheep.x, sheep.y, sheep.dx, sheep.dy)
    if state.work.rough:
        sheep.dx, sheep.dy = shortest(state, x - sheep.x), shortest(state, y - sheep.y)
    pick_up(state, slot)
    sheep.x, sheep.y = x, y
    put_down(state, slot)
