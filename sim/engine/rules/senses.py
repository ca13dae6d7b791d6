"""What a sheep perceives, and the two ways of turning that into its networks' inputs."""

import math
from typing import NamedTuple

from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import lanes_of, load, repeat, store
from sim.engine.rules.body import hearing
from sim.engine.rules.grass import nearest_grass
from sim.engine.rules.mating import favourite, preference, ready_to_mate
from sim.engine.rules.prefetching import fetch_anyone_on
from sim.engine.space.bearings import compass_bearing
from sim.engine.space.buckets import nearest_point
from sim.engine.space.neighbours import company_in_window, nearest_sheep, tie_break, tile_beside
from sim.engine.space.torus import nearest_whole, shortest, shortest_fraction
from sim.engine.state.arrays import Layer, Matrix, State
from sim.engine.state.choices import Bearing, Moves, Partner, SenseSet
from sim.model.genome import INPUTS
from sim.model.terms import NOBODY

CLOSE_CALL = 0.5  # Of alarm.
Compass = tuple[float, float, float, float]  # North, east, south, west.


class Sighting(NamedTuple):
    """The nearest of some kind of thing."""

    exists: bool
    dx: int
    dy: int


class Percept(NamedTuple):
    heading: int
    energy: float  # As a share of the maximum.
    sheep: Sighting
    wolf: Sighting
    grass: Sighting
    alarm: float  # 1 with a wolf on top of it, falling to 0 at the edge of its hearing.
    able: bool  # To mate.
    preference: float
    eldest_lamb: float


@inlined
def distance(thing: Sighting) -> float:
    return math.sqrt(thing.dx * thing.dx + thing.dy * thing.dy)


@inlined
def nearest_wolf(state: State, slot: int, luck: int) -> tuple[Sighting, float]:
    """The wolf that a sheep heeds, and its alarm: the nearest, or for a sheep that goes by ear, the loudest."""
    sheep, player = state.sheep[slot], state.player
    by_ear = state.rules.senses.set == SenseSet.DIRECTIONS
    loud_range = hearing(state, slot) + state.rules.player.run_noise if by_ear else 1.0
    wolf, faintness = Sighting(False, 0, 0), math.inf
    if state.cells[Layer.WOLVES].points:
        _, dx, dy = nearest_point(state, Layer.WOLVES, sheep.x, sheep.y, luck)
        wolf = Sighting(True, dx, dy)
        if not (by_ear or state.work.player_in_field):
            return wolf, 0.0
        faintness = distance(wolf) / loud_range
    if state.work.player_in_field:
        east, south = shortest_fraction(state, player.x - sheep.x), shortest_fraction(state, player.y - sheep.y)
        heard_within = hearing(state, slot) if by_ear and not player.was_loud else loud_range
        players_faintness = math.sqrt(east * east + south * south) / heard_within
        if players_faintness < faintness:
            x, y = nearest_whole(state, player.x), nearest_whole(state, player.y)
            wolf = Sighting(True, shortest(state, x - sheep.x), shortest(state, y - sheep.y))
            faintness = players_faintness
    return wolf, max(0.0, 1 - faintness) if by_ear else 0.0


@inlined
def write_bearing(state: State, feature: int, thing: Sighting, heading: int, scale: float) -> None:
    """Write a bearing, and the distance after it."""
    rules = state.rules.senses
    bearing = compass_bearing(state, thing.dx, thing.dy) - 0.5 * heading
    if rules.bearing == Bearing.WRAPPED:
        bearing -= 2.0 * (bearing >= 1) - 2.0 * (bearing < -1)
    else:
        bearing /= 2
    store(state.inputs[feature], 0, repeat(bearing * ((thing.dx | thing.dy) != 0)))
    store(state.inputs[feature + 1], 0, repeat(distance(thing) * scale if thing.exists else 1))


@inlined
def encode_bearings(state: State, percept: Percept) -> None:
    """The paper's state: the same ten numbers for every output."""
    heading = percept.heading if state.rules.sheep.moves == Moves.TURN else 0
    scale = 1 / (state.rules.senses.distance_scale or state.rules.world.size)
    store(state.inputs[0], 0, repeat(1))
    store(state.inputs[1], 0, repeat(percept.energy))
    write_bearing(state, 2, percept.sheep, heading, scale)
    write_bearing(state, 4, percept.wolf, heading, scale)
    write_bearing(state, 6, percept.grass, heading, scale)
    store(state.inputs[8], 0, repeat(percept.preference))
    store(state.inputs[9], 0, repeat(percept.eldest_lamb))


@inlined
def towards(thing: Sighting, scale: float) -> Compass:
    """For each heading, the cosine between it and the way to a thing, scaled; 0 when it is here or nowhere."""
    length = max(distance(thing), 1.0)
    east, south = thing.dx / length, thing.dy / length
    return scale * (0 - south), scale * east, scale * south, scale * (0 - east)


@inlined
def write_inputs(state: State, feature: int, moves: Compass, eat: float, mate: float, value: float) -> None:
    """One store for all outputs, since a load must wait for several narrower ones to reach the cache."""
    store(state.inputs[feature], 0, lanes_of((*moves, eat, mate, 0.0, value)))


@compiled
def encode_directions(state: State, percept: Percept) -> None:
    """The meadow's inputs: each move is scored on what lies that way."""
    rules, heading, energy = state.rules.senses, percept.heading, percept.energy
    alarm = min(2 * percept.alarm, 1.0)  # Actions feel full alarm from halfway in.
    grass_here = 1.0 * (percept.grass.exists & ((percept.grass.dx | percept.grass.dy) == 0))
    company = max(0.0, 1 - distance(percept.sheep) / rules.flock_range) * percept.sheep.exists
    wolf_behind, danger = towards(percept.wolf, -alarm * rules.wolf_scale), percept.alarm * rules.danger_scale
    straight_on = (1.0 * (heading == 0), 1.0 * (heading == 1), 1.0 * (heading == 2), 1.0 * (heading == 3))
    write_inputs(state, 0, (1.0, 1.0, 1.0, 1.0), 1.0, 1.0, energy)
    write_inputs(state, 1, towards(percept.grass, 1.0), grass_here, percept.able, danger)
    write_inputs(state, 2, wolf_behind, energy, percept.preference, grass_here)
    write_inputs(state, 3, towards(percept.sheep, 1.0), alarm, alarm, company)
    write_inputs(state, 4, straight_on, 0.0, 0.0, 0.0)
    write_inputs(state, 5, (alarm, alarm, alarm, alarm), 0.0, 0.0, 0.0)


@inlined
def encode(state: State, percept: Percept) -> None:
    if state.rules.senses.set == SenseSet.BEARINGS:
        encode_bearings(state, percept)
    else:
        encode_directions(state, percept)


@compiled
def copy_inputs(state: State, into: Matrix) -> None:
    for feature in range(INPUTS):
        store(into[feature], 0, load(state.inputs[feature], 0))


@compiled
def note_percept(state: State, slot: int, percept: Percept, partner: int) -> None:
    note, sheep = state.notes[slot], state.sheep[slot]
    note.x, note.y, note.partner = sheep.x, sheep.y, NOBODY if partner == NOBODY else state.sheep[partner].id
    for row, thing in enumerate((percept.sheep, percept.wolf, percept.grass)):
        note.sightings[row, 0], note.sightings[row, 1], note.sightings[row, 2] = thing.exists, thing.dx, thing.dy


@inlined
def sense(state: State, slot: int) -> int:
    """Fill `state.inputs` with what a sheep perceives. Return the sheep that it would mate with, or NOBODY."""
    sheep, luck = state.sheep[slot], tie_break(state, slot, state.work.luck)
    # The neighbour takes longest to reach, so the CPU looks for grass and wolves while it waits for that.
    company = company_in_window(state, slot, luck)
    fetch_anyone_on(state, tile_beside(state, slot, company[1], company[2]))
    grass = Sighting(*nearest_grass(state, sheep.x, sheep.y, luck >> 32))
    wolf, alarm = nearest_wolf(state, slot, luck >> 8)
    neighbour, dx, dy = nearest_sheep(state, slot, company, luck)
    if neighbour != NOBODY:
        is_own_lamb = state.sheep[neighbour].mother == sheep.id
        sheep.eldest_lamb = max(sheep.eldest_lamb, state.sheep[neighbour].age * is_own_lamb)

    partner, ready = neighbour, ready_to_mate(state, slot)
    if state.rules.mating.partner == Partner.FAVOURITE:
        partner = favourite(state, slot) if ready else NOBODY
    liking = 0.0 if partner == NOBODY else preference(state, slot, partner)

    sheep.alarm = alarm
    sheep.scares += alarm > CLOSE_CALL
    percept = Percept(
        int(sheep.heading),
        sheep.energy / state.rules.sheep.max_energy,
        Sighting(neighbour != NOBODY, dx, dy),
        wolf,
        grass,
        alarm,
        ready & (partner != NOBODY),
        liking,
        sheep.eldest_lamb / state.clock.oldest,
    )
    encode(state, percept)
    if len(state.notes):
        note_percept(state, slot, percept, partner)
    return partner
