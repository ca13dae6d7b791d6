"""How a roaming sheep gets about, whichever behaviour it is in."""

from enum import IntEnum

from sim.engine.backend.jit import compiled, inlined
from sim.engine.space.places import has_room, offset_to, relocate
from sim.engine.space.terrain import moved, veered, way_round
from sim.engine.space.torus import direction
from sim.engine.state.arrays import State

LONGEST_MOVE = 4.0
WAYS_TRIED = 3


class Instead(IntEnum):
    """What a sheep did in place of a behaviour that it could not carry out."""

    NOTHING = 0
    GRAZED = 1
    FLED = 2


@inlined
def relax(state: State, slot: int) -> bool:
    """End the postures of its last turn. Return whether it was guarding its front."""
    stance = state.stances[slot]
    guarding = stance.at_bay | stance.huddled
    stance.dx = stance.dy = stance.instead = 0
    stance.crouched = stance.at_bay = stance.huddled = stance.watching = False
    return guarding


@compiled
def go(state: State, slot: int, east: float, south: float, speed: float) -> None:
    """Move this way, or to one side of rocks, water and other sheep. The cost grows with the distance."""
    sheep, stance, speed = state.sheep[slot], state.stances[slot], min(speed, LONGEST_MOVE)
    east, south = way_round(state, stance.x, stance.y, east, south, sheep.id)
    for _ in range(WAYS_TRIED):
        x, y = moved(state, stance.x, stance.y, east * speed, south * speed)
        if has_room(state, slot, x, y):
            relocate(state, slot, x, y)
            stance.facing_x, stance.facing_y = east, south
            sheep.energy -= state.rules.sheep.move_cost * speed
            return
        east, south = veered(east, south, sheep.id)


@inlined
def way_to_threat(state: State, slot: int) -> tuple[float, float]:
    stance = state.stances[slot]
    east, south, _ = direction(*offset_to(state, slot, stance.threat_x, stance.threat_y))
    return east, south


@compiled
def face_threat(state: State, slot: int, slowly: bool) -> None:
    """A sheep that is already braced turns slowly, so a wolf can get behind it."""
    stance, (east, south) = state.stances[slot], way_to_threat(state, slot)
    half = state.rules.defence.turn / 2
    cosine, sine = (1 - half * half) / (1 + half * half), 2 * half / (1 + half * half)
    x, y = stance.facing_x, stance.facing_y
    if slowly and x * east + y * south < cosine:
        sine = sine if x * south - y * east > 0 else -sine
        east, south, _ = direction(cosine * x - sine * y, sine * x + cosine * y)
    stance.facing_x, stance.facing_y = east, south


@compiled
def take_fright(state: State, slot: int, x: float, y: float, ticks: int) -> None:
    """Hear of a wolf at this place, from a bleat or a howl."""
    stance = state.stances[slot]
    if not stance.fright:
        stance.threat_x, stance.threat_y = x, y
    stance.fright = max(stance.fright, ticks)
