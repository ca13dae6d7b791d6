"""What a roaming sheep does in a turn: a function for each row of the table of behaviours.

A behaviour that lacks its object, such as fleeing when it knows of no wolf, comes to grazing.
"""

from typing import NamedTuple

from sim.engine.backend.jit import compiled, inlined
from sim.engine.dice import between
from sim.engine.rules.grass import eat
from sim.engine.rules.life import give_birth
from sim.engine.rules.perception import nearest_cover
from sim.engine.rules.roaming import Instead, face_threat, go, take_fright, way_to_threat
from sim.engine.space.neighbours import find_sheep
from sim.engine.space.places import crowd_round, offset_to
from sim.engine.space.terrain import COVER_FLAG
from sim.engine.space.torus import GRASS_FLAG, SHEEP_FLAG, direction, find_tiles, has_flag, nearest_in_window
from sim.engine.state.arrays import State
from sim.model.terms import NOBODY

SIGHT = 8.0  # Tiles within which a lamb can find its mother.
BESIDE = 1.5  # Tiles within which a lamb is by its mother, or a ewe by her ram.
TROT = 2.5  # Strides in a move of a sheep that wants to get to another.
WANDER = 0.4  # How far its way strays in a move, in about radians.
HUDDLE_RANGE = 4.5  # Tiles.


class Turn(NamedTuple):
    partner: int  # The sheep that it would mate with, or NOBODY.
    was_guarding: bool


@compiled
def _follows_mother(state: State, slot: int) -> bool:
    mothers_slot = state.slots[slot].mothers_slot
    if mothers_slot == NOBODY or not state.slots[mothers_slot].alive:
        return False
    mother = state.stances[mothers_slot]
    east, south, gap = direction(*offset_to(state, slot, mother.x, mother.y))
    follows = state.sheep[mothers_slot].id == state.sheep[slot].mother and BESIDE < gap < SIGHT
    if follows:
        go(state, slot, east, south, min(TROT * state.rules.sheep.stride, gap - 1))
    return follows


@inlined
def graze(state: State, slot: int, turn: Turn) -> None:
    """Eat, or amble to the nearest grass in sight. A full sheep rests, and a lamb keeps up with its mother."""
    sheep, stance, rules = state.sheep[slot], state.stances[slot], state.rules
    if stance.chewing:
        stance.chewing -= 1
    elif sheep.age < rules.mating.min_age and _follows_mother(state, slot):
        pass
    elif sheep.energy + rules.grass.energy <= rules.sheep.max_energy or sheep.energy <= rules.mating.min_energy:
        if has_flag(state, GRASS_FLAG, sheep.x, sheep.y):
            eat(state, slot)
            stance.chewing = rules.sheep.chew_ticks
            return
        found, column, row = nearest_in_window(state, GRASS_FLAG, sheep.x, sheep.y, False, sheep.id)
        if found:
            dx, dy = offset_to(state, slot, sheep.x, sheep.y)
            dx, dy = dx + column, dy + row
        else:
            stray = between(state, -WANDER, WANDER)
            dx, dy = stance.facing_x - stray * stance.facing_y, stance.facing_y + stray * stance.facing_x
        east, south, gap = direction(dx, dy)
        go(state, slot, east, south, min(rules.sheep.stride, gap))


@compiled
def _grazes_instead(state: State, slot: int, turn: Turn, unable: bool) -> bool:
    if unable:
        state.stances[slot].instead = Instead.GRAZED.value
        graze(state, slot, turn)
    return unable


@compiled
def _feels_safe(state: State, slot: int) -> bool:
    stance = state.stances[slot]
    dx, dy = offset_to(state, slot, stance.threat_x, stance.threat_y)
    return not stance.fright or dx * dx + dy * dy > state.rules.defence.safe_distance**2


@compiled
def _run_away(state: State, slot: int, speed: float) -> None:
    east, south = way_to_threat(state, slot)
    go(state, slot, -east, -south, speed)


@compiled
def _keeps_its_nerve(state: State, slot: int, turn: Turn) -> bool:
    """Whether it can hide or stand. One that a howl has startled stumbles off instead."""
    stance = state.stances[slot]
    if _grazes_instead(state, slot, turn, not stance.fright):
        return False
    if stance.startled:
        stance.instead = Instead.FLED.value
        _run_away(state, slot, state.rules.sheep.stride)
    return not stance.startled


@compiled
def court(state: State, slot: int, turn: Turn) -> None:
    """A ewe walks up to her favourite ram, and has a lamb."""
    if not _grazes_instead(state, slot, turn, turn.partner == NOBODY):
        ram = state.stances[turn.partner]
        east, south, gap = direction(*offset_to(state, slot, ram.x, ram.y))
        if gap > BESIDE:
            go(state, slot, east, south, min(TROT * state.rules.sheep.stride, gap - 1))
        else:
            give_birth(state, slot, turn.partner)


@compiled
def watch(state: State, slot: int, turn: Turn) -> None:
    state.stances[slot].watching = True
    if state.stances[slot].fright:
        face_threat(state, slot, False)


@compiled
def flee(state: State, slot: int, turn: Turn) -> None:
    if not _grazes_instead(state, slot, turn, _feels_safe(state, slot)):
        _run_away(state, slot, state.bodies[slot].sprint)


@compiled
def hide(state: State, slot: int, turn: Turn) -> None:
    """Run to the nearest thicket in sight, and crouch in it, or at its edge if it is full there."""
    if not _keeps_its_nerve(state, slot, turn):
        return
    sheep, stance, thicket = state.sheep[slot], state.stances[slot], nearest_cover(state, slot)
    if not thicket.exists:
        stance.instead = Instead.FLED.value
        flee(state, slot, turn)
    elif thicket.dx == thicket.dy == 0:
        stance.crouched = True
    else:
        dx, dy = offset_to(state, slot, sheep.x, sheep.y)
        east, south, gap = direction(dx + thicket.dx, dy + thicket.dy)
        go(state, slot, east, south, min(state.rules.defence.dash * state.bodies[slot].sprint, gap + 0.4))
        stuck_at_the_edge = stance.dx == stance.dy == 0 and gap < BESIDE
        stance.crouched = stuck_at_the_edge or has_flag(state, COVER_FLAG, sheep.x, sheep.y)


@compiled
def stand(state: State, slot: int, turn: Turn) -> None:
    if _keeps_its_nerve(state, slot, turn):
        state.stances[slot].at_bay = True
        face_threat(state, slot, turn.was_guarding)


@compiled
def join(state: State, slot: int, turn: Turn) -> None:
    """Make for the middle of the sheep nearby. Once among them, face any wolf, or else graze."""
    sheep, stance = state.sheep[slot], state.stances[slot]
    if crowd_round(state, slot) < 1:
        count, columns, rows = find_tiles(state, SHEEP_FLAG, sheep.x, sheep.y, HUDDLE_RANGE**2), 0, 0
        for index in range(count):
            columns, rows = columns + state.found_tiles[index, 0], rows + state.found_tiles[index, 1]
        east, south, gap = direction(columns / count, rows / count)
        if gap > 0.5:
            speed = state.bodies[slot].sprint if stance.fright else state.rules.sheep.stride
            go(state, slot, east, south, min(speed, gap))
    if stance.dx == stance.dy == 0 and not _grazes_instead(state, slot, turn, not stance.fright):
        stance.huddled = True
        face_threat(state, slot, turn.was_guarding)


@compiled
def bleat(state: State, slot: int, turn: Turn) -> None:
    """Warn the sheep in earshot, and flee with what breath is left. A warning fades as it is passed on."""
    sheep, stance = state.sheep[slot], state.stances[slot]
    if not _grazes_instead(state, slot, turn, _feels_safe(state, slot)):
        for index in range(find_sheep(state, sheep.x, sheep.y, state.rules.defence.bleat_range**2)):
            take_fright(state, state.found_sheep[index], stance.threat_x, stance.threat_y, stance.fright - 1)
        _run_away(state, slot, state.rules.defence.bleat_pace * state.bodies[slot].sprint)
