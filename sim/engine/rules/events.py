"""The log of what happened. Writing it never changes the world."""

from sim.engine.backend.jit import compiled
from sim.engine.rules.body import first_own_gene
from sim.engine.rules.habits import trait
from sim.engine.space.places import place_of
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY, PLAYER, Cause, Event


@compiled
def log(state: State, kind: int, slot: int, other: int, cause: int) -> None:
    """Record an event that befell a sheep, or with NOBODY, something that the commanded wolf `other` did."""
    if not state.work.recording:
        return
    event, genes = state.events[state.work.events], state.event_genes[state.work.events]
    state.work.events += 1
    event.kind, event.cause, event.move, event.tick, event.other = kind, cause, NOBODY, state.clock.tick, other
    for which in range(len(event.traits)):
        event.traits[which] = 0 if slot == NOBODY else trait(state, slot, which)
    for which in range(len(genes)):
        genes[which] = 0 if slot == NOBODY else state.profiles[slot, first_own_gene(state) + which]
    if slot == NOBODY:
        event.x, event.y = state.pack[PLAYER - other].x, state.pack[PLAYER - other].y
        event.id = event.mother = event.father = NOBODY
        event.age = event.generation = 0
        return
    sheep = state.sheep[slot]
    event.x, event.y, _, _ = place_of(state, slot)
    event.id, event.mother, event.father = sheep.id, sheep.mother, sheep.father
    event.age, event.generation = sheep.age, sheep.generation


@compiled
def log_move(state: State, index: int, move: int) -> None:
    log(state, Event.MOVE, NOBODY, PLAYER - index, Cause.NONE)
    if state.work.recording:
        state.events[state.work.events - 1].move = move
