import numpy as np
import pytest

import sim
from sim import Cause, Event
from tests.engine.board import EAST, NORTH, SOUTH, STEPS, WEST, Board, of_kind
from tests.engine.chance import assert_even, assert_share

CONE = {"wolves.sight": 10}


def on_top(**fields):
    return {"x": 0, "y": 0} | fields


def test_above_150_a_wolf_has_a_cub_before_anything_else_and_the_cub_waits_a_tick():
    board = Board("^ . . . .", wolves=[on_top(energy=150.5)] * 200)
    board.step()
    wolves = board.world.wolves
    assert board.sheep()["energy"] == 35
    assert wolves[wolves["id"] < 200][["x", "y", "energy"]].tolist() == [(0, 0, 125.5)] * 200
    assert_even(wolves[wolves["id"] >= 200][["x", "y", "energy"]].tolist(), [(x % 5, y % 5, 25) for x, y in STEPS])
    assert board.world.summary()["wolf_steps"] == 200


@pytest.mark.parametrize(("settings", "cost"), [({}, 1.25), ({"wolves.bite_cost": 5}, 5)], ids=["paper", "other"])
def test_a_wolf_takes_30_from_the_weakest_on_its_tile_and_gains_nothing_unless_it_kills(settings, cost):
    sheep = [on_top(energy=energy) for energy in (38, 31, 39)] + [{"x": 1, "y": 0, "energy": 2}]
    board = Board("", settings, size=5, sheep=sheep, wolves=[on_top(energy=150)])
    assert board.step()[["kind", "id", "other"]].tolist() == [(Event.BITE, 1, 0)]
    assert [board.sheep(number)["energy"] for number in range(4)] == [38, 1, 39, 2]
    assert board.world.wolves["energy"].tolist() == [150 - cost]


@pytest.mark.parametrize(("before", "after"), [(100, 118.75), (1, 19.75), (190, 200)])
def test_a_kill_gains_20_up_to_200_and_the_victim_takes_no_turn(before, after):
    board = Board("^ . ^", {"wolves.breed_energy": 200}, sheep=[{"energy": 30}], wolves=[on_top(energy=before)])
    deaths = of_kind(board.step(), Event.DEATH)
    assert deaths[["id", "cause", "other"]].tolist() == [(0, Cause.EATEN, 0)]
    assert board.wolf()["energy"] == after
    assert board.world.summary()["sheep_steps"] == 1


def test_a_wolf_turns_to_the_longer_offset_then_steps_and_goes_east_west_on_a_tie():
    board = Board("N . . . . . . \n . . . . . . . \n . ^ . . . . .")
    for expected in (
        "S . . . . . . \n . . . . . . . \n . ^ . . . . .",
        ". . . . . . . \n S . . . . . . \n . ^ . . . . .",
        ". . . . . . . \n E . . . . . . \n . ^ . . . . .",
        ". . . . . . . \n . E . . . . . \n . ^ . . . . .",
        ". . . . . . . \n . S . . . . . \n . ^ . . . . .",
        ". . . . . . . \n . . . . . . . \n . S . . . . .",
    ):
        board.step()
        board.shows(expected)
    assert (board.wolf()["energy"], board.sheep()["energy"]) == (100 - 6 * 1.25, 35)


def test_a_wolf_takes_the_short_way_over_the_seam():
    board = Board("W . . ^ . . . ^ .")
    board.step()
    board.shows(". . . ^ . . . ^ W")


def test_a_wolf_goes_for_the_nearest_at_any_distance():
    sheep = [{"x": 0, "y": 91, "energy": 1}, {"x": 110, "y": 0}]
    board = Board("N", size=200, sheep=sheep)
    board.step()
    assert board.wolf()["heading"] == WEST


@pytest.mark.parametrize("weakest", range(4))
@pytest.mark.parametrize("gap", [1, 12])
def test_of_equally_near_sheep_a_wolf_goes_for_the_weakest(weakest, gap):
    sheep = [
        {"x": gap * dx % 31, "y": gap * dy % 31, "energy": 35 - (way == weakest)} for way, (dx, dy) in enumerate(STEPS)
    ]
    board = Board("N", size=31, sheep=sheep)
    board.step()
    assert board.wolf()["heading"] == weakest


@pytest.mark.parametrize(("energy", "after"), [(1.25, ". . ^ . ."), (1.5, ". E ^ . .")])
def test_a_wolf_dies_at_zero(energy, after):
    board = Board("E . ^ . .", wolves=[{"energy": energy}])
    board.step()
    board.shows(after)


def test_a_later_wolf_does_not_bite_what_an_earlier_one_killed():
    board = Board("^ . ^ . .", sheep=[{"energy": 30}], wolves=[on_top(heading=EAST)] * 2)
    assert board.step()["kind"].tolist() == [Event.BITE, Event.DEATH]
    assert sorted(board.world.wolves[["x", "energy"]].tolist()) == [(0, 118.75), (1, 98.75)]


def test_a_new_wolf_comes_only_when_a_tick_begins_with_none():
    board = Board("E . ^ . .", {"wolves.respawn": True, "wolves.arrival_energy_min": 50}, wolves=[{"energy": 1}])
    counts = []
    for _ in range(3):
        board.step()
        counts.append(board.world.wolves["id"].tolist())
    assert counts == [[], [1], [1]]


def test_wolves_arrive_with_1_to_149_energy():
    energy = sim.World(sim.preset("paper", {"wolves.initial": 4000}), seed=1).wolves["energy"]
    assert_even(((energy - 1) // 37).tolist(), range(4))
    assert (energy.min(), energy.max()) == pytest.approx((1, 149), abs=0.5)


def pack_after_a_tick(*sheep):
    """Where 400 short-sighted wolves that faced north from one tile are, and how they face."""
    sheep = [{"x": 15 + dx, "y": 15 + dy} for dx, dy in sheep]
    board = Board("", CONE, size=31, sheep=sheep, wolves=[{"x": 15, "y": 15}] * 400)
    board.step()
    assert np.all(board.world.wolves["energy"] == 98.75)
    return board.world.wolves[["y", "heading"]].tolist()


@pytest.mark.parametrize(("offset", "heading"), [((10, 0), EAST), ((-8, -6), WEST), ((3, -1), EAST)])
def test_other_reading_a_wolf_sees_half_a_disc_of_radius_10(offset, heading):
    assert set(pack_after_a_tick(offset, (0, 1))) == {(15, heading)}


@pytest.mark.parametrize("offset", [(0, 1), (9, 1), (10, -1), (0, -11)])
def test_other_reading_a_wolf_that_sees_nothing_steps_half_the_time_and_otherwise_turns(offset):
    pack = pack_after_a_tick(offset)
    assert_share(pack.count((14, NORTH)), 400, 0.5)
    assert_even([heading for y, heading in pack if y == 15], {EAST, WEST})
    assert (15, SOUTH) not in pack
