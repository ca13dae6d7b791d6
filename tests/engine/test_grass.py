import numpy as np
import pytest

import sim
from tests.engine.board import Board
from tests.engine.chance import assert_even, assert_share


def ticks_until_grown(world, most):
    """For each tile, how many ticks from now it is first seen grown."""
    waits = np.where(world.grass == 1, 0, -1)
    for tick in range(1, most + 1):
        world.step()
        waits[(waits < 0) & (world.grass == 1)] = tick
    return waits.ravel()


def test_half_the_tiles_start_grown_and_the_rest_grow_after_1_to_400_ticks():
    idle = Board("^", size=101).world
    world = sim.World(idle.config, seed=1, founders=idle.flock())
    world.configure({"mating.min_energy": 1000})
    waits = ticks_until_grown(world, 400)
    assert_share((waits == 0).sum(), waits.size, 0.5)
    assert set(waits.tolist()) == set(range(401))
    assert_even(((waits[waits > 0] - 1) // 50).tolist(), range(8))


def test_eaten_grass_regrows_after_300_to_500_ticks():
    tiles = list(np.ndindex(50, 50))
    board = Board(size=50, grass=tiles, sheep=[{"x": x, "y": y, "does": "eat"} for x, y in tiles])
    board.step()
    board.world.configure({"sheep.failed_eating_cost": 0})
    board.world.cull(len(tiles) - 1)  # The last keeps the world going, and its own tile bare.
    last = board.world.sheep[0]
    waits = np.delete(ticks_until_grown(board.world, 500), last["y"] * 50 + last["x"])
    assert (waits.min(), waits.max()) == (300, 500)
    assert_even(((waits - 300) // 67).tolist(), range(3))


@pytest.mark.parametrize("wait", [1, 400, 1024, 2500])
def test_a_fixed_regrowth_feeds_a_waiting_sheep_on_the_very_tick(wait):
    settings = {"grass.regrow_min": wait, "grass.regrow_max": wait, "sheep.failed_eating_cost": 0}
    board = Board("^", settings, size=3, grass=[(0, 0)], sheep=[{"does": "eat", "energy": 10}])
    board.world.run(wait)
    assert board.sheep()["energy"] == 30
    board.step()
    assert board.sheep()["energy"] == 50
