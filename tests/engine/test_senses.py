import math

import pytest

from tests.engine.board import HARMLESS_WOLVES, NO_MUTATION, Board


def test_the_ten_numbers_of_a_sheeps_state():
    board = Board(
        """
        . . . . . . . . .
        . . . . . . . . .
        . . . . > . . . .
        . . . . . . . . .
        . . . . . . ^ . .
        . . . , . . . . .
        . . . . . . . . .
        """,
        wolves=[{"x": 4, "y": 8}],
        sheep=[{"genes": {"taste for constant → mate": 0.5}}],
    )
    board.step()
    assert board.senses() == pytest.approx(
        {
            "constant": 1,
            "energy": 0.35,
            "sheep bearing": 45 / 180,
            "sheep distance": math.hypot(2, 2) / 9,
            "wolf bearing": -90 / 180,
            "wolf distance": 3 / 9,
            "grass bearing": (90 + math.degrees(math.atan(1 / 3))) / 180,
            "grass distance": math.hypot(1, 3) / 9,
            "preference": math.tanh(0.5),
            "eldest lamb": 0,
        },
        abs=1e-6,
    )


@pytest.mark.parametrize(
    ("picture", "degrees", "from_north", "unwrapped"),
    [
        ("^ . , . . . .", 90, 90, 90),
        ("> . , . . . .", 0, 90, 0),
        ("v . , . . . .", -90, 90, -90),
        ("< . , . . . .", -180, 90, -180),
        ("^ . . . . , .", -90, -90, 270),
        ("> . . . . , .", -180, -90, 180),
        (". , . . . . <", -180, 90, -180),
        ("< \n . \n . \n . \n . \n , \n .", 90, 0, -270),
        (". \n , \n . \n . \n . \n . \n ^", -180, -180, 180),
    ],
)
def test_bearings_are_clockwise_and_take_the_short_way_over_the_seam(picture, degrees, from_north, unwrapped):
    for preset, settings, bearing, distance in [
        ("paper", {}, degrees / 180, 2 / 7),
        ("poster", {}, from_north / 180, 2 / 7),
        ("paper", {"senses.bearing": "unwrapped", "senses.distance_scale": 361}, unwrapped / 360, 2 / 361),
    ]:
        board = Board(picture, settings, preset=preset, size=7)
        board.step()
        assert (board.senses()["grass bearing"], board.senses()["grass distance"]) == pytest.approx((bearing, distance))


@pytest.mark.parametrize("bearing", ["wrapped", "unwrapped"])
def test_things_on_the_same_tile_have_no_bearing_and_no_distance(bearing):
    here = {"x": 0, "y": 0}
    board = Board(
        "< . .", HARMLESS_WOLVES, {"senses.bearing": bearing}, sheep=[{}, here], wolves=[here], grass=[(0, 0)]
    )
    board.step()
    for thing in ("sheep", "wolf", "grass"):
        assert (board.senses()[f"{thing} bearing"], board.senses()[f"{thing} distance"]) == (0, 0)


@pytest.mark.parametrize("preset", ["paper", "poster"])
def test_things_that_do_not_exist_are_straight_ahead_and_far(preset):
    board = Board("< . .", preset=preset, sheep=[{"genes": {"taste for constant → mate": 1}}])
    board.step()
    for thing in ("sheep", "wolf", "grass"):
        assert (board.senses()[f"{thing} bearing"], board.senses()[f"{thing} distance"]) == (0, 1)
    assert board.senses()["preference"] == 0


def test_sheep_see_where_the_wolves_have_just_moved():
    board = Board("E . . . ^ . . . .")
    board.step()
    assert board.senses()["wolf distance"] == pytest.approx(3 / 9)


def test_the_dead_are_not_seen():
    board = Board("^ ^ . ^ . . . . .", sheep=[{}, {"energy": 5}], wolves=[{"x": 1, "y": 0, "energy": 1}])
    board.world.configure({"wolves.kill_energy": 0})
    board.step()
    assert (board.senses()["sheep distance"], board.senses()["wolf distance"]) == pytest.approx((3 / 9, 1))


def test_a_newborn_is_seen_at_once():
    seen = set()
    for seed in range(12):
        board = Board("^ . . . ^ . . . .", sheep=[{"energy": 75}], seed=seed)
        board.step()
        lamb, later = board.sheep(2), board.acting_order()[1] == 1
        nearest = min(4, math.hypot(4 - lamb["x"], min(lamb["y"], 1))) if later else 4
        assert board.senses(1)["sheep distance"] == pytest.approx(nearest / 9)
        seen.add(nearest)
    assert seen == {3, 4}


def test_eldest_lamb_is_the_greatest_age_at_which_its_own_was_nearest_over_the_greatest_age_ever():
    lamb, elder = {"mother": 0, "age": 10, "does": "forward"}, {"age": 50, "does": "left", "energy": 0.5}
    board = Board(". ^ > . . . . . . . . . . . . ^ . . . . . . . . . . . ^ . .", sheep=[{}, lamb, elder])
    board.step()
    first = 11 if board.acting_order().index(1) < board.acting_order().index(0) else 10
    assert board.senses()["eldest lamb"] in (pytest.approx(first / 50), pytest.approx(first / 51))
    board.step(9)  # The elder is long dead, and since the lamb was 13 the sheep behind has been the nearer.
    assert board.senses()["eldest lamb"] in (pytest.approx(12 / 51), pytest.approx(13 / 51))


@pytest.mark.parametrize(("parent", "counted"), [("mother", True), ("father", False)])
def test_only_a_lamb_that_it_initiated_counts(parent, counted):
    board = Board("^ ^ . . .", sheep=[{"age": 20}, {parent: 0, "age": 10}])
    board.step()
    assert (board.senses()["eldest lamb"] > 0) == counted


def test_a_lamb_born_in_the_world_counts_for_its_mother_alone():
    board = Board("^ . . . . ^ . . . . .", NO_MUTATION, sheep=[{"energy": 75}])
    board.step(20)
    assert board.senses(0)["eldest lamb"] in (pytest.approx(18 / 20), pytest.approx(19 / 20))
    assert board.senses(1)["eldest lamb"] == 0
