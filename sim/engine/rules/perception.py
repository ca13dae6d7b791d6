"""What a sheep perceives from where it is, and how that reaches its networks."""

import math

from sim.engine.backend.dispatch import for_rows, functions_named
from sim.engine.backend.jit import compiled, inlined
from sim.engine.backend.lanes import LANES, Lanes, blend, load, repeat, store
from sim.engine.rules import senses
from sim.engine.rules.case import Case
from sim.engine.rules.grass import nearest_grass
from sim.engine.rules.mating import favourite, preference, ready_to_mate
from sim.engine.rules.percept import Percept, Sighting, distance
from sim.engine.space.buckets import nearest_point
from sim.engine.space.neighbours import company_in_window, nearest_sheep, tie_break
from sim.engine.space.places import crowd_round, offset_to
from sim.engine.space.terrain import COVER_FLAG, can_see
from sim.engine.space.torus import (
    has_flag,
    nearest_in_window,
    nearest_whole,
    shortest,
    shortest_fraction,
    squared_gap,
    wrap,
)
from sim.engine.state.arrays import Layer, Matrix, State
from sim.engine.state.choices import Hearing, Partner
from sim.engine.state.records import PackWolf
from sim.model.config import PANTS_BELOW
from sim.model.genome import FEWEST_INPUTS
from sim.model.tables.senses import SENSE_TABLE
from sim.model.terms import NOBODY

CLOSE_CALL = 0.5  # Of alarm.
ALARM_RANGE, FAINTEST_ALARM = 6.0, 0.05  # A roaming sheep's alarm falls to the second over the first, in tiles.
COVER_RANGE = 5.0


@inlined
def noise_of(state: State, wolf: PackWolf) -> float:
    """How far the noise that a wolf is making carries."""
    rules = state.rules.player
    return rules.run_noise * max(1.0 * wolf.was_loud, rules.panting * (1 - wolf.stamina * (1 / PANTS_BELOW)))


@inlined
def source_of_noise(state: State, index: int) -> tuple[float, float, float]:
    """The place and noise of a commanded wolf or, counting on from those, of a threat that a host has placed."""
    if index < state.work.afield:
        wolf = state.pack[index]
        return wolf.x, wolf.y, noise_of(state, wolf)
    threat = state.threats[index - state.work.afield]
    return threat.x, threat.y, threat.loudness


@inlined
def nearest_wolf(state: State, slot: int, luck: int) -> tuple[Sighting, float]:
    """The wolf that a sheep on a tile heeds, and its alarm: the nearest, or if it goes by ear, the loudest."""
    sheep, by_ear = state.sheep[slot], state.rules.senses.wolves == Hearing.BY_EAR
    wolf, faintness = Sighting(False, 0, 0), math.inf
    if state.cells[Layer.WOLVES].points:
        _, dx, dy = nearest_point(state, Layer.WOLVES, sheep.x, sheep.y, luck)
        wolf = Sighting(True, dx, dy)
        if not (by_ear or state.work.afield):
            return wolf, 0.0
        faintness = distance(wolf) / (state.bodies[slot].hearing + state.rules.player.run_noise if by_ear else 1.0)
    for index in range(state.work.afield + by_ear * len(state.threats)):
        x, y, noise = source_of_noise(state, index)
        east, south = shortest_fraction(state, x - sheep.x), shortest_fraction(state, y - sheep.y)
        heard_within = state.bodies[slot].hearing + noise if by_ear else 1.0
        its_faintness = math.sqrt(east * east + south * south) / heard_within
        if its_faintness < faintness:
            column, row = nearest_whole(state, x), nearest_whole(state, y)
            wolf = Sighting(True, shortest(state, column - sheep.x), shortest(state, row - sheep.y))
            faintness = its_faintness
    return wolf, max(0.0, 1 - faintness) if by_ear else 0.0


@inlined
def perceive_on_tiles(state: State, slot: int) -> tuple[Percept, int]:
    """Return the percept, and the sheep that it would mate with, or NOBODY."""
    sheep, luck = state.sheep[slot], tie_break(state, slot, state.work.luck)
    # The CPU often guesses wrong about who the neighbour is, so grass and wolves go first, and are not done twice.
    company = company_in_window(state, slot, luck)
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
    energy, eldest = sheep.energy / state.rules.sheep.max_energy, sheep.eldest_lamb / state.clock.oldest
    other, able = Sighting(neighbour != NOBODY, dx, dy), ready & (partner != NOBODY)
    heading = sheep.heading + 0  # Widened.
    return Percept(heading, energy, other, wolf, grass, alarm, able, liking, eldest, 0.0, 0.0), partner


@inlined
def listen(state: State, slot: int) -> None:
    """Take fright at the nearest wolf within earshot, or in sight of a sheep that keeps watch.

    Ears matter only for a quiet wolf. If they also heard a loud one sooner, flocks would race each other to bolt first.
    """
    sheep, stance, hearing = state.sheep[slot], state.stances[slot], state.bodies[slot].hearing
    sight, nearest = hearing * state.rules.defence.watchfulness * stance.watching, math.inf
    if state.cells[Layer.WOLVES].points:
        _, column, row = nearest_point(state, Layer.WOLVES, sheep.x, sheep.y, state.work.luck)
        if column * column + row * row < max(hearing, state.rules.player.run_noise) ** 2:
            nearest = column * column + row * row
            stance.threat_x, stance.threat_y = wrap(state, sheep.x + column), wrap(state, sheep.y + row)
    for index in range(state.work.afield + len(state.threats)):
        x, y, noise = source_of_noise(state, index)
        gap, earshot = squared_gap(state, x - stance.x, y - stance.y), max(hearing, noise)
        if gap < min(max(earshot, sight) ** 2, nearest):
            dx, dy = offset_to(state, slot, x, y)
            if gap < earshot * earshot or can_see(state, stance.x, stance.y, dx, dy, sight):
                nearest, stance.threat_x, stance.threat_y = gap, x, y
    stance.fright = max(stance.fright - 1, state.rules.senses.fright_ticks * (nearest < math.inf))
    stance.startled = max(stance.startled - 1, 0)


@inlined
def nearest_cover(state: State, slot: int) -> Sighting:
    sheep = state.sheep[slot]
    here = has_flag(state, COVER_FLAG, sheep.x, sheep.y)
    return Sighting(*nearest_in_window(state, COVER_FLAG, sheep.x, sheep.y, here, sheep.id))


@inlined
def perceive_roaming(state: State, slot: int) -> tuple[Percept, int]:
    sheep, stance, nothing = state.sheep[slot], state.stances[slot], Sighting(False, 0, 0)
    listen(state, slot)
    wolf, alarm, cover, partner = nothing, 0.0, 0.0, NOBODY
    if stance.fright:
        dx, dy = offset_to(state, slot, stance.threat_x, stance.threat_y)
        wolf = Sighting(True, int(dx), int(dy))
        alarm = max(1 - math.sqrt(dx * dx + dy * dy) / ALARM_RANGE, FAINTEST_ALARM)
        thicket = nearest_cover(state, slot)
        cover = max(1 - distance(thicket) / COVER_RANGE, 0.0) * thicket.exists
    elif ready_to_mate(state, slot) and not stance.ram:
        partner = favourite(state, slot)
    liking = 0.0 if partner == NOBODY else preference(state, slot, partner)
    energy, crowd = sheep.energy / state.rules.sheep.max_energy, crowd_round(state, slot)
    return Percept(0, energy, nothing, wolf, nothing, alarm, partner != NOBODY, liking, 0.0, cover, crowd), partner


@inlined
def _keep(state: State, sense: int, values: Lanes) -> None:
    store(state.sensations, sense * LANES, values)


@inlined
def _feed_all_outputs(state: State, sense: int, values: Lanes) -> None:
    store(state.inputs, sense * LANES, values)


_work_out_senses = for_rows(functions_named(SENSE_TABLE, vars(senses)), _keep)
_feed_first_senses = for_rows(functions_named(list(SENSE_TABLE)[:FEWEST_INPUTS], vars(senses)), _feed_all_outputs)


@inlined
def encode(state: State, percept: Percept) -> None:
    """Fill `state.inputs`: for each output, the senses that it weighs."""
    _work_out_senses(state.work.senses, (state, percept))
    block = repeat(0)
    for index in range(len(state.feeds)):  # Whole blocks are stored, since a load waits long for narrower stores.
        feed = state.feeds[index]
        block = blend(load(feed.lanes, 0), load(state.sensations, feed.source), repeat(0) if feed.first else block)
        store(state.inputs, feed.target, block)


@compiled
def copy_inputs(state: State, into: Matrix) -> None:
    for start in range(0, state.inputs.size, LANES):
        store(into, start, load(state.inputs, start))


@compiled
def note_percept(state: State, slot: int, percept: Percept, partner: int) -> None:
    note, sheep = state.notes[slot], state.sheep[slot]
    note.x, note.y, note.partner = sheep.x, sheep.y, NOBODY if partner == NOBODY else state.sheep[partner].id
    for row, thing in enumerate((percept.sheep, percept.wolf, percept.grass)):
        note.sightings[row, 0], note.sightings[row, 1], note.sightings[row, 2] = thing.exists, thing.dx, thing.dy
    copy_inputs(state, state.noted[slot])


@inlined
def sense(state: State, slot: int, case: Case) -> int:
    """Fill `state.inputs` with what a sheep perceives. Return the sheep that it would mate with, or NOBODY."""
    percept, partner = perceive_roaming(state, slot) if case.roaming else perceive_on_tiles(state, slot)
    sheep = state.sheep[slot]
    sheep.alarm = percept.alarm
    sheep.scares += percept.alarm > CLOSE_CALL
    if case.plain:
        _feed_first_senses(-1, (state, percept))
    else:
        encode(state, percept)
    if len(state.notes):
        note_percept(state, slot, percept, partner)
    return partner
