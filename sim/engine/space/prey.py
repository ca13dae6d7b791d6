"""Where a wolf's nearest sheep are, however far off. Every way of searching gives the same nearest ones."""

from sim.engine.backend.jit import compiled
from sim.engine.space.buckets import fill_buckets, nearest_remaining
from sim.engine.space.neighbours import add_sheep_on, find_sheep, quicker_to_try_all
from sim.engine.space.torus import SHEEP_FLAG, has_flag, nearest_in_window, tile_at
from sim.engine.state.arrays import Layer, State
from sim.engine.state.lookups import REACH


@compiled
def note_outnumbered_sheep(state: State) -> None:
    """Put the sheep's tiles in buckets if there are more wolves than sheep, since many would then sweep far."""
    count = 0
    if state.work.wolves > state.work.sheep:
        for slot in state.queue[: state.work.slots]:
            sheep = state.sheep[slot]
            if state.first_on_tile[tile_at(state, sheep.x, sheep.y)] == slot:
                state.found_tiles[count, 0], state.found_tiles[count, 1] = sheep.x, sheep.y
                count += 1
    fill_buckets(state, Layer.SHEEP, count, 0)


@compiled
def find_nearest_sheep(state: State, x: int, y: int) -> int:
    """List in `state.found_sheep` all the nearest sheep, and perhaps others. Count them."""
    here = has_flag(state, SHEEP_FLAG, x, y)
    known, dx, dy = nearest_in_window(state, SHEEP_FLAG, x, y, here, 0)
    # A second search breaks ties the other way, so if it agrees, there is no tie.
    if known:
        if nearest_in_window(state, SHEEP_FLAG, x, y, here, 1) == (True, dx, dy):
            return add_sheep_on(state, x + dx, y + dy, 0)
    elif state.work.sheep and state.cells[Layer.SHEEP].points:
        known, (index, dx, dy) = True, nearest_remaining(state, Layer.SHEEP, SHEEP_FLAG, x, y, 0)
        if nearest_remaining(state, Layer.SHEEP, SHEEP_FLAG, x, y, -1)[0] == index:
            return add_sheep_on(state, x + dx, y + dy, 0)
    squared_radius, count = dx * dx + dy * dy if known else (2 * REACH) ** 2, 0
    while state.work.sheep and not count:
        count = find_sheep(state, x, y, squared_radius)
        squared_radius = state.rules.world.size**2 if quicker_to_try_all(state, squared_radius) else 4 * squared_radius
    return count
