"""The living sheep as callers see them."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.rules.habits import FIRST_HABIT, know_learned_habits, trait
from sim.engine.rules.roaming import Instead
from sim.engine.rules.tick import Driver
from sim.engine.space.places import can_spot, place_of
from sim.engine.space.torus import step_x, step_y
from sim.engine.state.arrays import State
from sim.engine.state.records import Portrait
from sim.model.terms import Action


@compiled
def portray_stance(state: State, slot: int, portrait: Portrait) -> None:
    stance = state.stances[slot]
    east, south = stance.facing_x, stance.facing_y
    portrait.facing_x, portrait.facing_y, portrait.surprise = east, south, stance.surprise
    portrait.heading = (1 if east > 0 else 3) if abs(east) > abs(south) else (2 if south > 0 else 0)
    portrait.ram, portrait.crouched, portrait.startled = stance.ram, stance.crouched, stance.startled > 0
    portrait.seen = can_spot(state, state.pack[0], slot)
    for index in range(1, state.work.afield * (state.work.driver == Driver.COMMAND)):  # People share one screen.
        portrait.seen |= can_spot(state, state.pack[index], slot)
    if stance.instead != Instead.NOTHING:
        portrait.action = Action.GRAZE.value if stance.instead == Instead.GRAZED else Action.FLEE.value


@entry
def portray(state: State, learned: bool) -> None:
    """Fill `state.portraits` with the living, with their habits as born or as learned so far."""
    count = 0
    for slot in state.queue[: state.work.slots]:
        if state.slots[slot].alive:
            sheep, portrait = state.sheep[slot], state.portraits[count]
            count += 1
            portrait.id, portrait.mother, portrait.father = sheep.id, sheep.mother, sheep.father
            portrait.x, portrait.y, portrait.dx, portrait.dy = place_of(state, slot)
            portrait.heading, portrait.action, portrait.alarm = sheep.heading, state.actions[sheep.choice], sheep.alarm
            portrait.energy, portrait.age, portrait.generation = sheep.energy, sheep.age, sheep.generation
            portrait.facing_x, portrait.facing_y = step_x(sheep.heading), step_y(sheep.heading)
            portrait.scares, portrait.seen = sheep.scares, True
            if state.work.roaming:
                portray_stance(state, slot, portrait)
            for which in range(FIRST_HABIT if learned else len(portrait.traits)):
                portrait.traits[which] = trait(state, slot, which)
            if learned:
                know_learned_habits(state, slot)
                for habit, value in enumerate(state.learned_habits[slot]):
                    portrait.traits[FIRST_HABIT + habit] = value
