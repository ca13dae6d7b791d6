"""No direction, place or birth order is favoured, in ties or in acting."""

from itertools import pairwise, permutations

import numpy as np
import pytest

from sim import Action, Event
from tests.engine.board import HARMLESS_WOLVES, MEADOW, STEPS, Board, of_kind
from tests.engine.chance import assert_even, assert_share

TICKS = 500
RINGS = {
    "next door": list(STEPS),
    "two of them": [(3, 0), (0, -3)],
    "knight's moves": [(a * x, b * y) for x, y in ((1, 2), (2, 1)) for a in (1, -1) for b in (1, -1)],
    "far": [(20 * dx, 20 * dy) for dx, dy in STEPS],
    "three of them, far": [(20 * dx, 20 * dy) for dx, dy in STEPS[:3]],
}


@pytest.mark.slow
@pytest.mark.parametrize("ring", RINGS)
@pytest.mark.parametrize("thing", ["sheep", "grass", "wolf"])
@pytest.mark.parametrize("crowd", [0, 300], ids=["alone", "with a far crowd"])
def test_equally_near_things_are_sensed_equally_often(thing, ring, crowd):
    size = 400
    places = [(dx % size, dy % size) for dx, dy in RINGS[ring]] + [(200 + n % 20, 200 + n // 20) for n in range(crowd)]
    animals = [{"x": x, "y": y} for x, y in places]
    # A wolf with a sheep on its tile stays there.
    things = {"grass": places} if thing == "grass" else {"sheep": [{}, *animals], "wolves": animals * (thing == "wolf")}
    board = Board("^", HARMLESS_WOLVES, size=size, **things)
    bearings = []
    for _ in range(TICKS):
        board.step()
        bearings.append(round(180 * board.senses()[f"{thing} bearing"]) % 360)
    assert_even(bearings, [round(np.degrees(np.arctan2(dx, -dy))) % 360 for dx, dy in RINGS[ring]])


@pytest.mark.parametrize("x", [0, 1], ids=["on its tile", "on the next"])
def test_sheep_that_share_a_tile_are_the_nearest_equally_often(x):
    others = [{"x": x, "y": 0, "genes": {"constant → value": number}} for number in range(3)]
    board = Board("^ . . . .", sheep=[{"genes": {"taste for constant → value": 0.25}}, *others])
    chosen = [(board.step(), round(4 * np.arctanh(board.senses()["preference"])))[1] for _ in range(TICKS)]
    assert_even(chosen, range(3))


def test_wolves_favour_no_direction_among_equal_sheep():
    sheep = [{"x": 3 * dx % 15, "y": 3 * dy % 15} for dx, dy in STEPS]
    board = Board(size=15, sheep=sheep, wolves=[{"x": 0, "y": 0}] * 1000)
    board.step()
    assert_even(board.world.wolves["heading"].tolist(), range(4))


def test_wolves_favour_no_birth_order_among_equal_sheep():
    board = Board("", HARMLESS_WOLVES, size=3, sheep=[{"x": 0, "y": 0}] * 3, wolves=[{"x": 0, "y": 0}])
    assert_even(board.step(TICKS)["id"].tolist(), range(3))


def assert_shuffled_afresh(orders):
    assert_even(orders, permutations(range(3)))
    assert_share(sum(first == second for first, second in pairwise(orders)), TICKS - 1, 1 / 6)


def test_wolves_act_in_any_order():
    board = Board("^ . .", HARMLESS_WOLVES, wolves=[{"x": 0, "y": 0}] * 3)
    assert_shuffled_afresh([tuple(board.step()["other"].tolist()) for _ in range(TICKS)])


def test_sheep_act_in_any_order():
    board = Board("^ ^ ^")
    assert_shuffled_afresh([(board.step(), tuple(board.acting_order()))[1] for _ in range(TICKS)])


def test_sheep_are_equally_often_first_to_a_shared_tuft():
    regrowing = {"grass.regrow_min": 1, "grass.regrow_max": 1, "grass.energy": 1, "sheep.failed_eating_cost": 0}
    sheep = [{"x": 0, "y": 0, "does": "eat"}] * 3
    board = Board(", . .", regrowing, {"sheep.max_energy": 10_000}, sheep=sheep)
    board.world.run(6000)
    for meals in board.world.sheep["energy"] - 35:
        assert_share(meals, 6000, 1 / 3)


@pytest.mark.parametrize("settings", [{}, MEADOW], ids=["paper", "meadow"])
def test_equally_good_actions_are_taken_equally_often(settings):
    board = Board("", settings, size=50, sheep=[{"x": x, "y": y, "does": None} for x, y in np.ndindex(50, 50)])
    board.step()
    assert_even(map(Action, board.world.sheep["action"]), board.layout.actions)


@pytest.mark.slow
def test_a_cull_takes_any_sheep():
    boards = (Board("^ ^ ^", {"hunter.cull_rate": 1}, seed=seed) for seed in range(150))
    assert_even([of_kind(board.world.step(hunter="cull"), Event.DEATH)["id"][0] for board in boards], range(3))
