"""What a wolf sees, for those that learn to hunt."""

from sim.engine.backend.jit import compiled, entry
from sim.engine.rules.habits import trait
from sim.engine.space.neighbours import find_sheep
from sim.engine.space.places import can_spot, crowd_round, place_of, seen_by
from sim.engine.space.torus import nearest_whole
from sim.engine.state.arrays import State


@entry
def look(state: State, index: int) -> int:
    return glance(state, index)


@compiled
def glance(state: State, index: int) -> int:
    """Fill `state.glimpses` with the sheep that a wolf sees, nearest first, as far as they fit. Count them."""
    view, slots, wolf, kept = state.glimpses, state.found_sheep, state.pack[index], 0
    x, y = nearest_whole(state, wolf.x), nearest_whole(state, wolf.y)
    for found in range(find_sheep(state, x, y, state.rules.hunter.sight**2)):
        slot, row = slots[found], kept
        if can_spot(state, wolf, slot):
            dx, dy = seen_by(state, wolf, slot)
            gap = dx * dx + dy * dy
            while row > 0 and (gap, state.sheep[slot].id) < (state.gaps[row - 1], state.sheep[slots[row - 1]].id):
                state.gaps[row], slots[row] = state.gaps[row - 1], slots[row - 1]
                row -= 1
            state.gaps[row], slots[row] = gap, slot
            kept = min(kept + 1, len(view))

    for row in range(kept):
        glimpse, slot = view[row], slots[row]
        glimpse.present = 1
        glimpse.east, glimpse.south = seen_by(state, wolf, slot)
        _, _, glimpse.moved_east, glimpse.moved_south = place_of(state, slot)
        for which in range(len(glimpse.traits)):
            glimpse.traits[which] = trait(state, slot, which)
        if state.work.roaming:
            stance = state.stances[slot]
            glimpse.facing_east, glimpse.facing_south = stance.facing_x, stance.facing_y
            glimpse.at_bay, glimpse.crouched, glimpse.alarmed = stance.at_bay, stance.crouched, stance.fright > 0
            glimpse.huddle = crowd_round(state, slot) * stance.huddled
    return kept
