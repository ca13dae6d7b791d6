import numpy as np
import pytest

import sim
from sim import Action, Cause, Event
from tests.engine.board import STEPS, Board, of_kind
from tests.engine.chance import assert_even, assert_share

EWE = {"does": "mate", "energy": 75}


def test_forward_moves_one_tile_the_way_it_faces_and_over_the_seam():
    board = Board(
        """
        . ^ . . .
        . . . . >
        < . . . .
        . . > . .
        . . . v .
        """,
        sheep=[{"does": "forward"}] * 5,
    )
    board.step()
    board.shows(
        """
        . . . v .
        > . . . .
        . . . . <
        . . . > .
        . ^ . . .
        """
    )
    assert board.world.sheep["energy"].tolist() == [34.5] * 5


@pytest.mark.parametrize(("turn", "after"), [("left", "< ^ > v"), ("right", "> v < ^")])
def test_a_turn_is_a_quarter_on_the_spot(turn, after):
    board = Board("^ > v <", sheep=[{"does": turn}] * 4)
    board.step()
    board.shows(after)
    assert board.world.sheep["energy"].tolist() == [34.5] * 4


def test_the_posters_sheep_step_by_the_compass_whichever_way_they_face():
    moves = [{"does": way} for way in ("north", "west", "east", "south")]
    board = Board(". . . . . \n . . v . . \n . > . ^ . \n . . < . . \n . . . . .", preset="poster", sheep=moves)
    board.step()
    board.shows(". . ^ . . \n . . . . . \n < . . . > \n . . . . . \n . . v . .")
    assert board.world.sheep["energy"].tolist() == [34.5] * 4


def test_sheep_may_share_a_tile():
    board = Board("> . <", sheep=[{"does": "forward"}] * 2)
    board.step()
    assert board.world.sheep[["x", "y"]].tolist() == [(1, 0), (1, 0)]


@pytest.mark.parametrize(("before", "after"), [(35, 55), (80, 100), (95, 100)])
def test_eating_gains_20_up_to_the_maximum_and_bares_the_tile(before, after):
    board = Board("^ , .", grass=[(0, 0)], sheep=[{"does": "eat", "energy": before}])
    board.step()
    assert board.sheep()["energy"] == after
    assert (board.world.grass[0] == 1).tolist() == [False, True, False]


def test_eating_on_a_bare_tile_costs_half():
    board = Board("> , .", sheep=[{"does": "eat"}])
    board.step()
    board.shows("> , .")
    assert board.sheep()["energy"] == 34.5


def test_of_two_sheep_on_one_tuft_only_the_first_is_fed():
    board = Board(size=3, grass=[(1, 1)], sheep=[{"x": 1, "y": 1, "does": "eat"}] * 2)
    board.step()
    assert [board.sheep(number)["energy"] for number in board.acting_order()] == [55, 34.5]


def test_mating_moves_40_from_the_ewe_to_a_lamb_and_the_nearest_sheep_is_its_father():
    sheep = [EWE | {"generation": 2}, {"x": 20, "y": 20, "generation": 7}, {"x": 30, "y": 30, "generation": 9}]
    board = Board("^", size=61, sheep=sheep)
    events = board.step()
    assert [board.sheep(number)["energy"] for number in range(4)] == [35, 35, 35, 40]
    assert board.sheep(3)[["mother", "father", "generation", "age"]].item() == (0, 1, 8, 0)
    assert events[["kind", "id"]].tolist() == [(Event.COURTSHIP, 0), (Event.BIRTH, 3)]
    assert events[0]["other"] == 1


def test_a_lambs_generation_follows_its_mothers_when_that_is_the_greater():
    board = Board("^ . ^", sheep=[EWE | {"generation": 5}, {"generation": 1}])
    board.step()
    assert board.sheep(2)["generation"] == 6


def test_a_lamb_lands_one_tile_away_facing_away_in_any_direction():
    board = Board(size=5, sheep=[EWE | {"x": 0, "y": 0}] * 400)
    board.step()
    lambs = board.world.sheep[board.world.sheep["generation"] > 0]
    places = [(dx % 5, dy % 5, heading) for heading, (dx, dy) in enumerate(STEPS)]
    assert_even(lambs[["x", "y", "heading"]].tolist(), places)


def test_a_lamb_acts_from_the_next_tick():
    board = Board("^ . ^", sheep=[EWE])
    board.step()
    assert (board.sheep(2)["age"], board.world.summary()["sheep_steps"]) == (0, 2)
    board.step()
    assert (board.sheep(2)["age"], board.world.summary()["sheep_steps"]) == (1, 5)


@pytest.mark.parametrize(("picture", "energy", "births"), [("^ . ^", 40, 0), ("^ . ^", 40.5, 1), ("^ . .", 100, 0)])
@pytest.mark.parametrize("charge", [0, 0.5], ids=["free", "other reading"])
def test_mating_needs_more_than_40_and_another_sheep(picture, energy, births, charge):
    board = Board(picture, {"mating.failed_cost": charge} if charge else {}, sheep=[EWE | {"energy": energy}])
    assert len(of_kind(board.step(), Event.BIRTH)) == births
    assert board.sheep()["energy"] == energy - (40 if births else charge)


def test_a_sheep_starves_at_exactly_zero_and_the_world_ends_with_it():
    board = Board("> . .", sheep=[{"does": "forward", "energy": 1}])
    assert len(board.step()) == 0
    assert board.step()[["kind", "cause", "x"]].tolist() == [(Event.DEATH, Cause.STARVED, 2)]
    board.world.run(10)
    assert (board.world.extinct, board.world.tick) == (True, 2)


@pytest.mark.parametrize(("lifespan", "alive_at_500"), [(None, 0.1), (625, 0.9)], ids=["paper", "other reading"])
def test_old_age_follows_the_weibull_hazard(lifespan, alive_at_500):
    scale, count = lifespan or 460, 3000
    sheep = [{"x": number % 61, "y": number // 61, "age": 200} for number in range(count)]
    board = Board("", {"sheep.lifespan": lifespan or sim.preset("paper").sheep.lifespan}, size=61, sheep=sheep)
    for age in (400, 450, 500):
        board.world.run(age - 200 - board.world.tick)
        surviving = np.prod([1 - 10 / scale * (past / scale) ** 9 for past in range(201, age + 1)])
        assert_share(board.world.population, count, surviving)
    assert surviving == pytest.approx(alive_at_500, abs=0.01)
    assert board.world.summary()["deaths"] == {"eaten": 0, "starved": 0, "old_age": count - board.world.population}


def test_a_sheep_dies_of_age_only_after_acting():
    board = Board("^ . ^", {"sheep.lifespan": 460}, sheep=[EWE | {"age": 5000}])
    events = board.step()
    assert events["kind"].tolist() == [Event.COURTSHIP, Event.BIRTH, Event.DEATH]
    assert events[-1]["cause"] == Cause.OLD_AGE


@pytest.mark.parametrize(
    ("preset", "moves"),
    [("paper", ["FORWARD", "LEFT", "RIGHT"]), ("poster", ["NORTH", "EAST", "SOUTH", "WEST"])],
)
def test_one_action_in_ten_is_drawn_evenly_from_them_all(preset, moves):
    actions, count = [Action[name] for name in [*moves, "EAT", "MATE"]], 3000
    sheep = [{"x": number % 61, "y": number // 61, "does": "eat"} for number in range(count)]
    exploring = {"learning.exploration": sim.preset(preset).learning.exploration}
    board = Board("", exploring, preset=preset, size=61, sheep=sheep)
    taken = []
    for _ in range(3):
        board.step()
        taken += board.world.sheep["action"].tolist()
    for action in actions:
        assert_share(taken.count(action), len(taken), 0.1 / len(actions) + 0.9 * (action == Action.EAT))


def test_the_best_action_is_taken_even_when_every_value_is_negative():
    genes = {f"constant → {action}": -5 for action in ("forward", "left", "right", "eat", "mate")}
    board = Board("^ . .", sheep=[{"genes": genes | {"constant → left": -4, "constant → value": 9}}])
    board.step()
    board.shows("< . .")
