"""What each behaviour does, what it costs, and what a sheep does when it cannot."""

import math

import numpy as np
import pytest

from sim import Action, Command, Event
from sim.engine.rules.behaviours import TROT
from tests.engine.board import of_kind
from tests.engine.chance import assert_even
from tests.engine.moor.board import BEHAVIOURS, EWE, RAM, Moor


def test_a_grazing_sheep_ambles_to_the_nearest_grass_eats_it_and_chews():
    board = Moor(", . . . ^ . ,", sheep=[{"does": "graze"}])
    board.step(3)
    assert (board.place(), board.sheep()["energy"]) == ((5.5, 0), 40 - 1.5)
    board.step(3)
    board.shows(", . . . . . >")
    assert (board.place(), board.sheep()["energy"]) == ((5.5, 0), 40 - 1.5 + 10)
    board.step()
    assert board.place() == (5, 0)


def test_a_full_sheep_rests():
    board = Moor("^ ,", sheep=[{"does": "graze", "energy": 95}])
    board.step(5)
    board.shows("^ ,")
    assert board.sheep()["energy"] == 95


def test_a_sheep_with_no_grass_in_sight_wanders_on():
    board = Moor(size=40, sheep=[{"x": 20, "y": 20, "does": "graze"}], grass=[(20, 30)])
    board.step(4)
    x, y = board.place()
    assert (x != 20, y < 19, board.sheep()["energy"]) == (True, True, 38)


@pytest.mark.parametrize("wolf", [(8, 10), (10, 12), (11.2, 11.6)])
def test_a_fleeing_sheep_sprints_straight_away_and_pays_by_the_tile(wolf):
    board = Moor(sheep=[{"x": 10, "y": 10, "does": "flee"}], player=wolf)
    board.step()
    assert board.place() == pytest.approx(10 + (10 - np.array(wolf)) / 2)
    assert board.sheep()["energy"] == 39


def test_a_sheep_runs_on_until_its_fright_wears_off():
    board = Moor("@ . ^", sheep=[{"does": "flee", "energy": 99}])
    done = [(board.step(), board.did())[1] for _ in range(5)]
    assert (done, board.place()) == (["flee"] * 3 + ["graze"] * 2, (5, 0))


@pytest.mark.parametrize("behaviour", ["court", "flee", "hide", "stand", "join", "bleat"])
def test_a_behaviour_that_lacks_its_object_comes_to_grazing(behaviour):
    board = Moor("% ^", sheep=[{"does": behaviour}], grass=[(1, 0)])
    board.step()
    assert (board.did(), board.sheep()["energy"]) == ("graze", 50)


def test_a_sheep_that_keeps_watch_sees_farther_and_does_not_eat():
    watchful = {"defence.watchfulness": 2}
    alarmed = {}
    for does in ("watch", "graze"):
        board = Moor("@ . . . . ^", watchful, sheep=[{"does": does}], grass=[(5, 0)])
        board.step(2)
        alarmed[does] = (bool(board.sheep()["alarm"]), board.sheep()["energy"])
    assert alarmed == {"watch": (True, 40), "graze": (False, 50)}


@pytest.mark.parametrize(("between", "noticed"), [("#", False), ("~", True), (".", True)])
def test_a_wolf_can_creep_up_on_a_watcher_behind_rock(between, noticed):
    board = Moor(f"@ . . {between} . ^", {"defence.watchfulness": 2})
    board.step(2)
    assert bool(board.sheep()["alarm"]) == noticed


def test_a_hiding_sheep_runs_to_the_nearest_thicket_and_crouches_there():
    board = Moor("% . . . @ ^ . %", sheep=[{"does": "hide"}])
    board.step()
    assert (board.place(), board.sheep()["crouched"], board.sheep()["energy"]) == ((6, 0), False, 39)
    for _ in range(2):
        board.step()
        assert (board.place(), board.sheep()["crouched"], board.sheep()["energy"]) == ((7, 0), True, 38)


def test_the_run_to_a_thicket_is_a_dash():
    board = Moor("@ ^ . . . %", {"defence.dash": 2}, sheep=[{"does": "hide"}])
    board.step()
    assert board.place() == (3, 0)


@pytest.mark.parametrize("does", ["flee", "bleat"])
def test_a_sheep_stops_fleeing_at_a_safe_distance_though_still_alarmed(does):
    board = Moor(
        "@ . ^", {"defence": {"safe_distance": 2.25}, "body.ears_max": 20}, sheep=[{"does": does, "energy": 99}]
    )
    board.step(2)
    assert (board.did(), board.sheep()["alarm"] > 0) == ("graze", True)


def test_with_no_thicket_in_sight_a_sheep_that_would_hide_flees():
    board = Moor("@ ^ . . . . . . . . %", sheep=[{"does": "hide"}])
    board.step()
    assert (board.did(), board.place(), board.sheep()["crouched"]) == ("flee", (2, 0), False)


def test_a_standing_sheep_faces_the_wolf_at_once_and_then_turns_slowly():
    board = Moor(sheep=[{"x": 10, "y": 10, "does": "stand"}], player=(9, 10))
    board.step()
    assert (board.sheep()["facing_x"], board.sheep()["facing_y"], board.place()) == (-1, 0, (10, 10))
    board.step(command=Command(1, 1, "run"))
    sheep = board.sheep()
    assert math.atan2(sheep["facing_y"], -sheep["facing_x"]) == pytest.approx(0.25, abs=0.01)


def test_a_joining_sheep_makes_for_the_others_and_faster_when_alarmed():
    places = []
    for wolf in ((2, 2), (2, 12)):
        board = Moor(". . ^ . . ^ ^", sheep=[{"does": "join"}], player=wolf)
        board.step()
        places.append(board.place())
    assert places == [(3, 0), (2.5, 0)]


def test_a_bleat_warns_sheep_that_cannot_hear_the_wolf_and_slows_the_caller():
    deaf = {"genes": {"ears": 0}}
    warned, places = {}, {}
    for does in ("bleat", "flee"):
        board = Moor("@ . ^ . . ^ . . . ^", sheep=[{"does": does}, deaf, deaf])
        board.step()
        places[does] = board.place()[0]
        board.step()
        warned[does] = [bool(board.sheep(number)["alarm"]) for number in (1, 2)]
    assert warned == {"bleat": [True, False], "flee": [False, False]}
    assert places == {"bleat": 2.5, "flee": 3}


def test_a_warning_dies_out_among_sheep_that_pass_it_on():
    crowd = [{"x": x, "y": y, "does": "bleat", "energy": 99} for x in (9, 10, 11) for y in (9, 10, 11)]
    board = Moor("", {"defence.bleat_range": 20}, sheep=crowd, player=(8, 10))
    board.step(2)
    assert board.world.sheep["alarm"].all()
    board.world.run(4, player_away=True)
    assert not board.world.sheep["alarm"].any()


def test_a_ewe_walks_up_to_her_ram_and_bears_a_lamb_beside_her():
    board = Moor("^ . . ^", sheep=[EWE, RAM])
    assert not len(board.step(2))
    assert board.place() == (2, 0)
    events = board.step()
    assert events[["kind", "id", "other"]].tolist() == [(Event.COURTSHIP, 0, 1), (Event.BIRTH, 2, -1)]
    lamb = board.sheep(2)
    assert (lamb["mother"], lamb["father"], lamb["generation"], lamb["energy"]) == (0, 1, 1, 20)
    assert (board.sheep(0)["energy"], board.sheep(1)["energy"]) == (90 - 2 - 20, 40)
    assert 0.7 <= math.dist(board.place(2), board.place(0)) < 1


@pytest.mark.parametrize(
    ("picture", "pair"),
    [
        ("^ ^", [EWE, {}]),
        ("^ ^", [EWE | RAM, RAM]),
        ("^ ^", [EWE, RAM | {"age": 1}]),
        ("^ ^", [EWE | {"age": 1}, RAM]),
        ("^ ^", [EWE | {"energy": 50}, RAM]),
        ("^ . . . . ^", [EWE, RAM]),
        ("^ # ^", [EWE, RAM]),
        ("^ ^ @", [EWE, RAM]),
    ],
    ids=["two ewes", "two rams", "young ram", "young ewe", "hungry", "too far", "behind rock", "alarmed"],
)
def test_no_courting_without_a_grown_ram_in_sight_of_a_calm_and_ready_ewe(picture, pair):
    board = Moor(picture, sheep=pair)
    board.step()
    assert (board.senses()["able"], board.world.births) == (0, 0)


def test_a_ewe_that_is_hemmed_in_has_no_lamb_and_pays_nothing():
    picture = """
        . . . . .
        . ^ ^ ^ .
        . ^ ^ ^ .
        . ^ ^ ^ .
    """
    board = Moor(picture, sheep=[RAM] * 4 + [EWE] + [RAM] * 4)
    assert not len(board.step(3))
    assert (board.senses(4)["able"], board.sheep(4)["energy"]) == (1, 90)


def test_half_the_lambs_are_rams():
    pairs = [
        sheep | {"x": 6 * x + side, "y": 6 * y} for x, y in np.ndindex(16, 16) for side, sheep in enumerate([EWE, RAM])
    ]
    board = Moor(size=96, sheep=pairs)
    lambs = of_kind(board.step(), Event.BIRTH)["id"]
    sheep = board.world.sheep
    assert len(lambs) == 256
    assert_even(sheep["ram"][np.isin(sheep["id"], lambs)].tolist(), [False, True])


@pytest.mark.parametrize(("age", "x"), [(1, 5 - TROT / 2), (20, 5.5)])
def test_a_lamb_keeps_up_with_its_mother_until_it_is_grown(age, x):
    board = Moor("^ . . . . ^ . ,", sheep=[{}, {"does": "graze", "mother": 0, "age": age}])
    board.step()
    assert board.place(1) == (x, 0)


@pytest.mark.parametrize("exploration", [0, 1])
def test_a_barred_behaviour_is_never_chosen_by_choice_or_by_chance(exploration):
    flock = [{"x": 2 * x, "y": 2 * y, "does": "stand", "genes": {"ears": 1}} for x, y in np.ndindex(10, 10)]
    settings = {"sheep.barred": ["stand", "bleat"], "learning.exploration": exploration, "body.ears_max": 20}
    board = Moor("", settings, sheep=flock, player=(1, 1))
    board.step()
    chosen = {board.layout.actions[output] for output in board.choices()}
    assert chosen == {Action[name.upper()] for name in BEHAVIOURS} - {Action.STAND, Action.BLEAT}
    board.world.configure({"sheep.barred": []})
    board.step()
    assert Action.STAND in board.world.sheep["action"]
