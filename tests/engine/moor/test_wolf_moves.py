"""What each wolf move does and costs."""

import numpy as np
import pytest

from sim import NOBODY, PLAYER, Command, Event, Hunter
from sim.model.terms import MOVES
from tests.engine.board import of_kind
from tests.engine.moor.board import Moor, outcome

each_move = pytest.mark.parametrize("move", ["pounce", "howl", "sniff"])
FAR_SHEEP = [{"x": 10, "y": 10}]
TIRELESS = {"player.rest_ticks": 0.1}


def moves_in(events):
    return [MOVES[move] for move in of_kind(events, Event.MOVE)["move"]]


@each_move
def test_a_move_costs_stamina_takes_the_wolf_over_and_is_reported(move):
    board = Moor("@", {"player.rest_ticks": 1e9}, sheep=FAR_SHEEP)
    (event,) = board.world.substep(Command(moves=[move]))
    assert (event["kind"], MOVES[event["move"]], event["other"], event["id"]) == (Event.MOVE, move, PLAYER, NOBODY)
    assert board.world.player.stamina == pytest.approx(0.5)
    assert (MOVES[board.world.pack["move"][0]], board.world.pack["move_left"][0]) == (move, 3)
    board.step(command=Command(dy=1, gait="run"))
    assert (board.world.player.y, board.world.pack["move"][0]) == (0, NOBODY)
    board.step(command=Command(dy=1, gait="run"))
    assert board.world.player.y == 1


@each_move
def test_a_held_move_is_made_again_only_after_its_rest(move):
    board = Moor("@", TIRELESS, sheep=FAR_SHEEP)
    began = [substep for substep in range(30) if moves_in(board.world.substep(Command(moves=[move])))]
    assert began == [0, 11, 22]  # Its last sub-step is the first of its rest.


@each_move
def test_a_move_does_nothing_if_the_world_lacks_it_or_the_wolf_is_too_tired(move):
    lacking = Moor("@", {"player.moves": [other for other in MOVES if other != move]}, sheep=FAR_SHEEP)
    tired = Moor("@", sheep=FAR_SHEEP)
    tired.step(3, Command(dy=1, gait="run"))
    for board in (lacking, tired):
        assert not len(board.step(command=Command(dx=1, moves=[move])))
        assert board.world.player.x == 0.5


def test_a_wolf_makes_one_move_at_a_time_and_none_while_it_eats():
    board = Moor("@ ^", TIRELESS, sheep=[{"x": 0.5}, *FAR_SHEEP])
    assert board.bite() == "killed"
    every = Command(moves=["pounce", "howl", "sniff"])
    made = [moves_in(board.world.substep(every)) for _ in range(17)]
    assert made == [[]] * 8 + [["pounce"], [], [], [], ["howl"], [], [], [], ["sniff"]]


def test_a_pounce_outruns_a_run_and_bites_the_first_sheep_in_its_way():
    board = Moor("@ . . ^ ^")
    events = board.step(command=Command(dx=1, moves=["pounce"]))
    assert (outcome(events), of_kind(events, Event.DEATH)["id"].tolist()) == ("killed", [0])
    assert board.world.player.x == 2.25


def test_a_pounce_ends_with_its_kill_even_if_eating_takes_no_time():
    board = Moor("@ ^ ^ ^", {"player.eating_ticks": 0})
    board.step(command=Command(moves=["pounce"]))
    assert board.world.player.kills == 1


def test_a_pounce_that_misses_is_heard_and_leaves_the_wolf_unable_to_bite():
    board = Moor("@ . . . . . . . ^")
    assert outcome(board.step(command=Command(dx=1, moves=["pounce"]))) == "missed"
    assert (board.world.player.x, board.world.player.recovering, bool(board.sheep()["alarm"])) == (3, 4, True)


@pytest.mark.parametrize("ground", "#~")
def test_a_pounce_clears_neither_rock_nor_water(ground):
    board = Moor(f"@ . {ground} . ^")
    assert outcome(board.step(command=Command(dx=1, moves=["pounce"]))) == "missed"
    assert board.world.player.x < 1.5


@pytest.mark.parametrize("does", ["hide", "stand"])
def test_a_howl_drives_the_sheep_in_its_reach_out_of_hiding_and_standing_for_a_while(does):
    sheep = [{"x": x, "y": 0, "does": does, "genes": {"ears": 1}} for x in (3, 7)]
    board = Moor("@ . . % % % . %", {"body.ears_max": 10}, sheep=sheep)
    board.step()
    board.world.substep(Command(moves=["howl"]))
    assert not board.sheep(0)["crouched"]
    board.step(2)
    assert (board.did(0), board.place(0), board.did(1), board.place(1)) == ("flee", (4, 0), does, (7, 0))
    board.step()
    assert (board.did(0), board.place(0), board.sheep(0)["startled"]) == (does, (4, 0), False)


def test_a_howl_warns_sheep_that_would_not_have_heard_the_wolf():
    board = Moor("@ . . . . ^ . ^", {"player.run_noise": 0})
    board.step(command=Command(moves=["howl"]))
    assert [bool(board.sheep(number)["alarm"]) for number in (0, 1)] == [True, False]


def hidden_at(*places):
    hiders = [{"x": x, "y": 0, "does": "hide", "genes": {"wool": 0, "ears": 1}} for x in places]
    board = Moor("@" + " %" * 8, {"body.ears_max": 10}, sheep=hiders)
    board.step()
    return board


def test_a_sniff_shows_the_hidden_sheep_in_its_reach_for_a_while():
    board, seen = hidden_at(5, 7), []
    for command in (None, Command(moves=["sniff"]), None, None):
        board.step(command=command)
        seen.append([bool(board.sheep(number)["seen"]) for number in (0, 1)])
    assert seen == [[False, False], [True, False], [True, False], [False, False]]


def test_a_hunter_goes_for_a_hidden_sheep_only_once_it_has_sniffed_it_out():
    def kills(hunter):
        board = hidden_at(5)
        board.world.run(12, hunter)
        return board.world.player.kills

    assert (kills(Hunter()), kills(Hunter(moves={"sniff": 6}))) == (0, 1)


@pytest.mark.parametrize("hunter", ["chaser", "stalker", "flusher", "flanker", "dark-eater"])
def test_where_a_sheep_hides_changes_nothing_that_a_hunter_does(hunter):
    def commands(board):
        board.world.configure({"player.moves": ["pounce"]})
        given = []
        for _ in range(8):
            given.append(board.world.hunter_command(hunter))
            board.world.substep(given[-1])
        return given

    assert commands(hidden_at(5)) == commands(hidden_at(7, 8)) != commands(Moor("@ . . . . ^"))


def test_a_hunter_sees_no_farther_than_its_sight_and_acts_on_what_it_saw_a_reaction_time_ago():
    def headings(y, reaction_seconds):
        board = Moor(sheep=[{"x": 0, "y": y}], player=(0, 0))
        hunter = Hunter(reaction_seconds=reaction_seconds)
        return [board.world.hunter_command(hunter).dy == 1 for _ in range(4)]

    assert np.array([headings(8, 0), headings(9, 0), headings(8, 0.1)]).tolist() == [
        [True] * 4,
        [False] * 4,
        [False, False, True, True],
    ]
