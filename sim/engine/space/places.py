"""Where exactly a sheep is, and who stands close to it. Tiles are the index, whichever way sheep move."""

from sim.engine.backend.jit import inlined
from sim.engine.backend.lanes import count_bits, flag_bits, lowest_bit
from sim.engine.space.neighbours import pick_up, put_down
from sim.engine.space.torus import (
    SHEEP_FLAG,
    across,
    nearest_whole,
    row_length,
    shortest_fraction,
    squared_gap,
    tile_at,
    wrap,
)
from sim.engine.state.arrays import State
from sim.engine.state.lookups import REACH
from sim.engine.state.records import PackWolf
from sim.model.terms import MOVES, NOBODY

HORNS_LENGTH = 0.3  # Tiles.
HEAD_ON = -0.9  # A cosine.
SNIFF = MOVES.index("sniff")


@inlined
def place_of(state: State, slot: int) -> tuple[float, float, float, float]:
    """Its x and y, and its last move."""
    if state.work.roaming:
        stance = state.stances[slot]
        return stance.x, stance.y, stance.dx, stance.dy
    sheep = state.sheep[slot]
    return float(sheep.x), float(sheep.y), float(sheep.dx), float(sheep.dy)


@inlined
def offset_to(state: State, slot: int, x: float, y: float) -> tuple[float, float]:
    """From a sheep to a place."""
    east, south, _, _ = place_of(state, slot)
    return across(state, x - east), across(state, y - south)


@inlined
def seen_by(state: State, wolf: PackWolf, slot: int) -> tuple[float, float]:
    """A sheep's offset from a wolf as it is drawn: part of the way through its last move."""
    (x, y, dx, dy), unfinished = place_of(state, slot), 1 - state.clock.substep / state.rules.pace.substeps
    return shortest_fraction(state, x - dx * unfinished - wolf.x), shortest_fraction(
        state, y - dy * unfinished - wolf.y
    )


@inlined
def can_spot(state: State, wolf: PackWolf, slot: int) -> bool:
    """Whether a wolf's screen would show a sheep. One that crouches shows only from close by, or to a wolf's nose."""
    if not (state.work.roaming and state.stances[slot].crouched):
        return True
    dx, dy = seen_by(state, wolf, slot)
    scented = state.move_rules[SNIFF].tiles * (wolf.scenting > 0)
    return dx * dx + dy * dy <= max(state.bodies[slot].seen_from, scented) ** 2


@inlined
def taken_round(state: State, column: int, row: int) -> int:
    """A bit for each tile that has a sheep, among this one and the eight round it. A row has four bits."""
    taken = 0
    for down in range(3):
        start = (row + REACH + down - 1) * row_length(state) + column + REACH - 1
        taken |= (flag_bits(state.tiles, start, SHEEP_FLAG) & 0b111) << 4 * down
    return taken


@inlined
def crowd_round(state: State, slot: int) -> float:
    """From 0 for a sheep on its own to 1 in a huddle."""
    others = count_bits(taken_round(state, state.sheep[slot].x, state.sheep[slot].y)) - 1
    return min(others / state.rules.defence.full_crowd, 1.0)


@inlined
def first_on(state: State, column: int, row: int, bit: int) -> int:
    """The first sheep on the tile that a bit of `taken_round` stands for."""
    tile = tile_at(state, wrap(state, column + (bit & 3) - 1), wrap(state, row + (bit >> 2) - 1))
    return int(state.first_on_tile[tile])


@inlined
def has_room(state: State, slot: int, x: float, y: float) -> bool:
    """Whether a roaming sheep could stand here without touching another."""
    column, row, room = nearest_whole(state, x), nearest_whole(state, y), True
    taken = taken_round(state, column, row)
    while taken:
        other, taken = first_on(state, column, row, lowest_bit(taken)), taken & (taken - 1)
        while other != NOBODY:
            gap = squared_gap(state, x - state.stances[other].x, y - state.stances[other].y)
            room &= (other == slot) | (gap >= state.rules.sheep.spacing**2)
            other = state.slots[other].next_on_tile
    return room


@inlined
def meets_horns(state: State, wolf: PackWolf, x: float, y: float) -> bool:
    """Whether a wolf's step to this place would blunder into the face of a sheep at bay."""
    column, row, met = nearest_whole(state, x), nearest_whole(state, y), False
    taken = taken_round(state, column, row)
    while taken:
        other, taken = first_on(state, column, row, lowest_bit(taken)), taken & (taken - 1)
        while other != NOBODY:
            stance = state.stances[other]
            if stance.at_bay:
                dx, dy = across(state, x - stance.x), across(state, y - stance.y)
                before = across(state, wolf.x - stance.x) ** 2 + across(state, wolf.y - stance.y) ** 2
                head_on = wolf.dx * stance.facing_x + wolf.dy * stance.facing_y < HEAD_ON
                met |= head_on and dx * dx + dy * dy < min(HORNS_LENGTH**2, before)
            other = state.slots[other].next_on_tile
    return met


@inlined
def relocate(state: State, slot: int, x: float, y: float) -> None:
    sheep, stance = state.sheep[slot], state.stances[slot]
    stance.dx, stance.dy, stance.x, stance.y = across(state, x - stance.x), across(state, y - stance.y), x, y
    column, row = nearest_whole(state, x), nearest_whole(state, y)
    if column != sheep.x or row != sheep.y:
        pick_up(state, slot)
        sheep.x, sheep.y = column, row
        put_down(state, slot)
