"""What the wolf sees, for those that learn to hunt. Playing never loads this, so it never waits for it to compile."""

import math

import numpy as np

from sim.engine.backend.jit import entry
from sim.engine.rules.hunters import fix_on, track
from sim.engine.rules.pursuit import note_cues
from sim.engine.rules.traits import trait
from sim.engine.space.neighbours import find_sheep, seen_from_player
from sim.engine.space.torus import nearest_whole
from sim.engine.state.arrays import Matrix, State
from sim.model.terms import NOBODY, TRAITS

SEEN_TRAITS = TRAITS[:4]  # The body, and wariness.
COLUMNS = ("present", "east", "south", "moved east", "moved south", *SEEN_TRAITS)
TRAITS_AT = COLUMNS.index(SEEN_TRAITS[0])


@entry
def look(state: State) -> None:
    """Fill `state.in_sight` with the sheep in sight, nearest first, and `state.found_sheep` with their slots."""
    view, slots, player = state.in_sight, state.found_sheep, state.player
    x, y = nearest_whole(state, player.x), nearest_whole(state, player.y)
    gaps, kept = np.empty(len(view) + 1), 0
    for index in range(find_sheep(state, x, y, state.rules.hunter.sight**2)):
        slot, row = slots[index], kept
        dx, dy = seen_from_player(state, slot)
        gap = dx * dx + dy * dy
        while row > 0 and (gap, state.sheep[slot].id) < (gaps[row - 1], state.sheep[slots[row - 1]].id):
            gaps[row], slots[row] = gaps[row - 1], slots[row - 1]
            row -= 1
        gaps[row], slots[row] = gap, slot
        kept = min(kept + 1, len(view))

    for row in range(kept):
        sheep = state.sheep[slots[row]]
        view[row, 0], view[row, 3], view[row, 4] = 1, sheep.dx, sheep.dy
        view[row, 1], view[row, 2] = seen_from_player(state, slots[row])
        for which in range(len(SEEN_TRAITS)):
            view[row, TRAITS_AT + which] = trait(state, slots[row], which)


@entry
def shadow_along(state: State, quarry: int) -> tuple[float, float]:
    """Note the cues that a shadow would have if, at the start of a tick, it picked this row of the last `look`.

    Return the way to where it expects its quarry, or NaN when it has none.
    """
    if state.clock.substep == 0:
        fix_on(state, NOBODY if quarry == NOBODY else int(state.found_sheep[quarry]))
    dx, dy, in_sight = track(state)
    return note_cues(state, dx, dy) if in_sight else (math.nan, math.nan)


def sheep_in_sight(state: State, rows: int) -> Matrix:
    """Return the nearest sheep that the wolf sees, with `COLUMNS`. Rows to spare are zero."""
    state.in_sight = view = np.zeros((rows, len(COLUMNS)), np.float32)
    look(state)
    return view
