"""Births and deaths: the only places where the flock's books change."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.dice import below, uniform
from sim.engine.rules.body import build_body
from sim.engine.rules.brain import wire
from sim.engine.rules.events import log
from sim.engine.rules.genetics import anyone_alive, choose_display, inherit
from sim.engine.rules.showing import show_extras
from sim.engine.rules.witness import witness_kill
from sim.engine.space.neighbours import pick_up, put_down
from sim.engine.space.places import has_room
from sim.engine.space.terrain import hopped, moved, veered
from sim.engine.space.torus import across, nearest_whole, step_x, step_y
from sim.engine.state.arrays import State
from sim.engine.state.choices import Merge
from sim.model.terms import NOBODY, Cause, Event

LAMBS_DISTANCE = 0.95  # Tiles from its roaming mother, which is more than `sheep.spacing` can be.


@compiled
def admit(state: State) -> None:
    """Bring to life the sheep that has been written into the first free slot."""
    slot = state.queue[state.work.slots]
    state.work.slots += 1
    state.work.sheep += 1
    known = state.slots[slot]
    known.alive, known.rated_id, known.rating = True, NOBODY, 0
    known.habits_known = known.learned_habits_known = False
    build_body(state, slot)
    put_down(state, slot)


@compiled
def start_life(state: State, slot: int, x: int, y: int, heading: int, energy: float) -> None:
    """Make a sheep of the genes in a slot, with no parents and nothing learned."""
    sheep = state.sheep[slot]
    sheep.id, sheep.mother, sheep.father = state.clock.next_sheep_id, NOBODY, NOBODY
    state.clock.next_sheep_id += 1
    sheep.x, sheep.y, sheep.heading, sheep.energy = x, y, heading, energy
    sheep.age = sheep.generation = sheep.eldest_lamb = sheep.kills_seen = sheep.scares = 0
    sheep.dx = sheep.dy = sheep.choice = 0
    sheep.last_value = sheep.last_estimate = sheep.carry = sheep.alarm = 0
    state.slots[slot].mothers_slot = NOBODY
    wire(state, slot, state.weights[slot])
    for weight in range(state.module_weights.shape[1]):
        state.module_weights[slot, weight] = state.profiles[slot, state.work.action_modules_at + weight]
    show_extras(state, slot)
    for feature in range(state.last_inputs.shape[1]):
        state.last_inputs[slot, feature] = 0
    if len(state.victim_marks):
        for gene in range(state.victim_marks.shape[1]):
            state.victim_marks[slot, gene] = 0


@compiled
def start_roaming(state: State, slot: int, x: float, y: float, east: float, south: float) -> None:
    """Give a new sheep its exact place, the way that it faces, and its sex."""
    stance = state.stances[slot]
    stance.x, stance.y, stance.facing_x, stance.facing_y = x, y, east, south
    stance.dx = stance.dy = stance.threat_x = stance.threat_y = stance.surprise = 0
    stance.fright = stance.startled = stance.chewing = stance.instead = 0
    stance.crouched = stance.at_bay = stance.huddled = stance.watching = False
    stance.ram = uniform(state) < state.rules.sheep.ram_share


@compiled
def bear_roaming(state: State, slot: int, ewe: int) -> bool:
    """Put a lamb beside its mother, if there is room."""
    mother = state.stances[ewe]
    east, south = -mother.facing_x, -mother.facing_y
    for _ in range(8):
        x, y = moved(state, mother.x, mother.y, LAMBS_DISTANCE * east, LAMBS_DISTANCE * south)
        if has_room(state, NOBODY, x, y):
            start_life(state, slot, nearest_whole(state, x), nearest_whole(state, y), 0, state.rules.mating.cost)
            start_roaming(state, slot, x, y, mother.facing_x, mother.facing_y)
            state.stances[slot].dx, state.stances[slot].dy = across(state, x - mother.x), across(state, y - mother.y)
            return True
        east, south = veered(east, south, state.sheep[ewe].id)
    return False


@compiled
def give_birth(state: State, ewe: int, ram: int) -> None:
    slot, mother, father = state.queue[state.work.slots], state.sheep[ewe], state.sheep[ram]
    lamb = state.sheep[slot]
    inherit(state, slot, ewe, ram)
    choose_display(state, slot)
    if not state.work.roaming:
        heading = below(state, 4)
        x, y = hopped(state, mother.x, mother.y, step_x(heading), step_y(heading))
        start_life(state, slot, x, y, heading, state.rules.mating.cost)
        lamb.dx, lamb.dy = step_x(heading), step_y(heading)
    elif not bear_roaming(state, slot, ewe):
        return
    mother.energy -= state.rules.mating.cost
    lamb.mother, lamb.father, lamb.generation = mother.id, father.id, max(mother.generation, father.generation) + 1
    state.slots[slot].mothers_slot = ewe
    admit(state)
    log(state, Event.COURTSHIP, ewe, father.id, Cause.NONE)
    log(state, Event.BIRTH, slot, NOBODY, Cause.NONE)


@compiled
def die(state: State, slot: int, cause: int, killer: int) -> None:
    log(state, Event.DEATH, slot, killer, cause)
    # Culls are witnessed like kills, so that the control differs only in who is picked.
    merge = state.rules.mating.merge
    remembered = merge == Merge.VICTIM_LIKENESS or merge == Merge.VICTIM_RESEMBLANCE
    if remembered and (cause == Cause.EATEN or cause == Cause.CULLED):
        witness_kill(state, slot)
    pick_up(state, slot)
    state.slots[slot].alive = False
    state.work.sheep -= 1
    state.clock.deaths[cause] += 1


@compiled
def free_slots_of_the_dead(state: State) -> None:
    """Close up the queue, keeping the order of the living."""
    if state.work.slots == state.work.sheep:
        return
    queue, kept = state.queue, 0
    for index in range(state.work.slots):
        slot = queue[index]
        if state.slots[slot].alive:
            queue[index], queue[kept] = queue[kept], slot
            kept += 1
    state.work.slots = kept


@compiled
def kill_at_random(state: State, count: int) -> None:
    for _ in range(min(count, state.work.sheep)):
        die(state, anyone_alive(state), Cause.CULLED, NOBODY)
    free_slots_of_the_dead(state)


@entry
def cull(state: State, count: int) -> None:
    kill_at_random(state, count)
