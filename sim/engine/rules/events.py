"""The log of what happened. Writing it never changes the world."""

from sim.engine.backend.jit import compiled
from sim.engine.rules.body import EARS, LEGS, WOOL
from sim.engine.rules.traits import WARINESS, habit_of, trait
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY


@compiled
def log(state: State, kind: int, slot: int, other: int, cause: int) -> None:
    """Record an event that befell a sheep, or with NOBODY, the player's bite at the air."""
    if not state.work.recording:
        return
    event = state.events[state.work.events]
    state.work.events += 1
    event.kind, event.cause, event.tick, event.other = kind, cause, state.clock.tick, other
    if slot == NOBODY:
        event.x, event.y = state.player.x, state.player.y
        event.id = event.mother = event.father = NOBODY
        event.age = event.generation = 0
        event.wool = event.legs = event.ears = event.wariness = 0
        return
    sheep = state.sheep[slot]
    event.x, event.y, event.age, event.generation = sheep.x, sheep.y, sheep.age, sheep.generation
    event.id, event.mother, event.father = sheep.id, sheep.mother, sheep.father
    event.wool, event.legs, event.ears = trait(state, slot, WOOL), trait(state, slot, LEGS), trait(state, slot, EARS)
    event.wariness = habit_of(state, slot, WARINESS, False)
