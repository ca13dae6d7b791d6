"""What each sense makes of a percept: a function for each row of the table of senses."""

from sim.engine.backend.jit import inlined
from sim.engine.backend.lanes import Lanes, lanes_of
from sim.engine.rules.percept import Percept, Sighting, distance
from sim.engine.space.bearings import bearing_of
from sim.engine.state.arrays import State


@inlined
def _bearing(state: State, percept: Percept, thing: Sighting) -> float:
    return bearing_of(state, percept.heading, thing.dx, thing.dy)


@inlined
def _distance(state: State, thing: Sighting) -> float:
    return distance(thing) * state.work.per_tile if thing.exists else 1


@inlined
def _towards(thing: Sighting, scale: float) -> Lanes:
    """For each compass step, the cosine between it and the way to a thing, scaled; 0 when it is here or nowhere."""
    length = max(distance(thing), 1.0)
    east, south = thing.dx / length, thing.dy / length
    return lanes_of((scale * (0 - south), scale * east, scale * south, scale * (0 - east), 0.0, 0.0, 0.0, 0.0))


@inlined
def constant(state: State, percept: Percept) -> float:
    return 1


@inlined
def energy(state: State, percept: Percept) -> float:
    return percept.energy


@inlined
def sheep_bearing(state: State, percept: Percept) -> float:
    return _bearing(state, percept, percept.sheep)


@inlined
def sheep_distance(state: State, percept: Percept) -> float:
    return _distance(state, percept.sheep)


@inlined
def wolf_bearing(state: State, percept: Percept) -> float:
    return _bearing(state, percept, percept.wolf)


@inlined
def wolf_distance(state: State, percept: Percept) -> float:
    return _distance(state, percept.wolf)


@inlined
def grass_bearing(state: State, percept: Percept) -> float:
    return _bearing(state, percept, percept.grass)


@inlined
def grass_distance(state: State, percept: Percept) -> float:
    return _distance(state, percept.grass)


@inlined
def preference(state: State, percept: Percept) -> float:
    return percept.preference


@inlined
def eldest_lamb(state: State, percept: Percept) -> float:
    return percept.eldest_lamb


@inlined
def able(state: State, percept: Percept) -> float:
    return percept.able


@inlined
def danger(state: State, percept: Percept) -> float:
    return percept.alarm * state.rules.senses.danger_scale


@inlined
def alarm(state: State, percept: Percept) -> float:
    return min(2 * percept.alarm, 1.0)


@inlined
def grass_here(state: State, percept: Percept) -> float:
    return percept.grass.exists & ((percept.grass.dx | percept.grass.dy) == 0)


@inlined
def company(state: State, percept: Percept) -> float:
    return max(0.0, 1 - distance(percept.sheep) / state.rules.senses.flock_range) * percept.sheep.exists


@inlined
def grass_ahead(state: State, percept: Percept) -> Lanes:
    return _towards(percept.grass, 1.0)


@inlined
def wolf_behind(state: State, percept: Percept) -> Lanes:
    return _towards(percept.wolf, -alarm(state, percept) * state.rules.senses.wolf_scale)


@inlined
def sheep_ahead(state: State, percept: Percept) -> Lanes:
    return _towards(percept.sheep, 1.0)


@inlined
def straight_on(state: State, percept: Percept) -> Lanes:
    way = percept.heading
    return lanes_of((1.0 * (way == 0), 1.0 * (way == 1), 1.0 * (way == 2), 1.0 * (way == 3), 0.0, 0.0, 0.0, 0.0))


@inlined
def calm(state: State, percept: Percept) -> float:
    return percept.alarm == 0


@inlined
def hunger(state: State, percept: Percept) -> float:
    return calm(state, percept) * (1 - percept.energy)


@inlined
def alone(state: State, percept: Percept) -> float:
    return calm(state, percept) * (1 - percept.crowd)


@inlined
def alarmed(state: State, percept: Percept) -> float:
    return percept.alarm > 0


@inlined
def wolf_close(state: State, percept: Percept) -> float:
    return percept.alarm


@inlined
def cover_near(state: State, percept: Percept) -> float:
    return alarmed(state, percept) * percept.cover


@inlined
def crowd(state: State, percept: Percept) -> float:
    return alarmed(state, percept) * percept.crowd
