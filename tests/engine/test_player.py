"""The player's wolf. On these boards a tick has four sub-steps."""

import math

import pytest

import sim
from sim import NOBODY, PLAYER, Cause, Command, Event, Hunter
from tests.engine.board import MEADOW, Board

RUN, BITE = Command(dx=1, gait="run"), Command(bite=True)


def open_field(*settings):
    return Board("@", MEADOW, *settings, size=40, sheep=[{"x": 20, "y": 20}])


def place(board):
    return board.world.player.x, board.world.player.y


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (None, (0, 0)),
        (Command(dx=1), (0.5, 0)),
        (RUN, (1, 0)),
        (Command(dy=-1, gait="run"), (0, 39)),
        (Command(1, 1, "run"), (math.sqrt(0.5), math.sqrt(0.5))),
        (Command(-3000, 4000, "run"), (39.4, 0.8)),
        (Command(0.5, 0, "run"), (0.5, 0)),
        (Command(dx=1e-300), (0, 0)),
        (Command(dx=1e308, gait="run"), (1, 0)),
    ],
)
def test_a_tick_of_each_command(command, expected):
    board = open_field()
    board.step(1, command)
    assert place(board) == pytest.approx(expected, abs=0.005)


def test_the_wolf_moves_in_every_substep_and_the_sheep_after_the_last():
    board = Board("@ . . \n . . . \n > . .", MEADOW, sheep=[{"does": "move", "genes": {"straight on → move": 1}}])
    board.world.configure({"body.legs_min": 1, "body.legs_max": 1})
    seen = []
    for _ in range(4):
        board.world.substep(RUN)
        seen.append((board.world.player.x, board.world.phase, board.world.tick, board.sheep()["x"]))
    assert seen == [(0.25, 0.25, 0, 0), (0.5, 0.5, 0, 0), (0.75, 0.75, 0, 0), (1, 0, 1, 1)]


def test_running_drains_stamina_then_the_wolf_stalks_until_its_second_wind():
    board = open_field()
    seen = [(board.step(1, RUN), (board.world.player.x, board.world.player.stamina))[1] for _ in range(9)]
    assert seen[:4] == [(1, 0.75), (2, 0.5), (3, 0.25), (4, 0)]
    assert seen[4:] == [(4.5, 0.125), (5, 0.25), (5.5, 0.375), (6, 0.5), (7, 0.25)]


@pytest.mark.parametrize("rest", [None, Command(dx=1), Command(gait="run")])
def test_stamina_refills_whenever_it_is_not_running_and_stops_at_full(rest):
    board = open_field()
    board.step(1, RUN)
    assert [(board.step(1, rest), board.world.player.stamina)[1] for _ in range(3)] == [0.875, 1, 1]


def test_a_bite_kills_only_the_nearest_in_reach_whatever_its_energy():
    sheep = [{"energy": 100}, {"energy": 1}]
    board = Board("^ . . . . . . . ^", MEADOW, sheep=sheep, player=(8.6, 0))
    events = board.world.substep(BITE)
    assert events[["kind", "id", "other"]].tolist() == [(Event.BITE, 0, PLAYER), (Event.DEATH, 0, PLAYER)]
    assert events[1]["cause"] == Cause.EATEN
    assert (board.world.sheep["id"].tolist(), board.world.player.kills) == ([1], 1)


@pytest.mark.parametrize(("player", "kills"), [((1, 0), 1), ((1.01, 0), 0), ((0.7, 0.7), 1), ((0.72, 0.72), 0)])
def test_reach_is_a_circle(player, kills):
    board = Board("^", MEADOW, size=9, player=player)
    board.step(1, BITE)
    assert board.world.player.kills == kills


@pytest.mark.parametrize(("x", "wait", "kills"), [(0, 0, 1), (0, 3, 0), (4, 0, 0), (3, 3, 1)])
def test_a_bite_meets_a_moving_sheep_where_it_is_drawn(x, wait, kills):
    board = Board(". . . . ^", MEADOW, size=15, sheep=[{"dx": 4}], player=(x, 0))
    for command in [None] * wait + [BITE]:
        board.world.substep(command)
    assert board.world.player.kills == kills


def test_a_wolf_that_is_eating_neither_moves_nor_bites():
    board = Board("", MEADOW, size=9, sheep=[{"x": 0, "y": 0}] * 3, player=(0, 0))
    board.world.substep(BITE)
    for _ in range(8):
        assert len(board.world.substep(Command(1, 0, "run", bite=True))) == 0
    assert place(board) == (0, 0)
    board.world.substep(Command(1, 0, "run", bite=True))
    assert (place(board), board.world.player.kills) == ((0.25, 0), 2)


def test_a_held_bite_that_misses_snaps_again_after_each_recovery_without_slowing():
    board = open_field()
    events = board.step(3, Command(1, 0, "run", bite=True))
    assert events[["kind", "id", "x"]].tolist() == [(Event.BITE, NOBODY, x) for x in (0.25, 1.25, 2.25)]


@pytest.mark.parametrize(
    ("gait", "gap", "heard"), [("run", 12.9, True), ("run", 13.1, False), ("stalk", 9.9, True), ("stalk", 10.1, False)]
)
def test_a_running_wolf_is_heard_farther_than_a_stalking_one(gait, gap, heard):
    start = gap + (1 if gait == "run" else 0.5)
    board = Board("^", MEADOW, size=41, sheep=[{"genes": {"ears": 1}}], player=(start, 0))
    board.step(1, Command(dx=-1, gait=gait))
    assert (board.sheep()["alarm"] > 0) == heard


def test_one_substep_of_running_is_heard_in_that_tick_and_not_the_next():
    board = Board("^", MEADOW, size=41, sheep=[{"genes": {"ears": 1}}], player=(12, 0))
    board.world.substep(RUN)
    assert [(board.step(), board.sheep()["alarm"] > 0)[1] for _ in range(2)] == [True, False]


def test_a_wolf_is_loud_for_as_long_as_it_eats():
    board = Board("^", MEADOW, size=41, sheep=[{"genes": {"ears": 1}}, {"x": 12, "y": 0}], player=(12, 0))
    board.world.substep(BITE)
    assert [(board.step(), board.sheep()["alarm"] > 0)[1] for _ in range(4)] == [True, True, True, False]


def test_the_papers_sheep_see_the_player_as_a_wolf():
    board = Board("^ . . @ . . . . .")
    board.step()
    assert (board.senses()["wolf bearing"], board.senses()["wolf distance"]) == pytest.approx((0.5, 3 / 9))


def test_a_player_that_is_away_alarms_nobody():
    board = Board("^ @ . . .", MEADOW)
    board.world.run(1, player_away=True)
    assert board.sheep()["alarm"] == 0
    board.world.run(1)
    assert board.sheep()["alarm"] > 0


def test_eating_the_last_sheep_ends_the_world_with_that_tick():
    board = Board("^ @ . . .", MEADOW)
    board.step(3, BITE)
    assert (board.world.extinct, board.world.tick, board.world.phase) == (True, 1, 0)


@pytest.mark.parametrize(("hunter", "eaten"), [(Hunter(), 1), (Hunter({"wool": 30}), 2), (Hunter({"wool": -30}), 0)])
def test_a_hunter_goes_for_the_nearest_unless_it_has_an_appetite(hunter, eaten):
    sheep = [{"genes": {"wool": shade}} for shade in (0, 0.5, 1)]
    board = Board("^ . . . . . @ . . ^ \n . \n . \n . \n . \n . . . . . . ^", MEADOW, size=31, sheep=sheep)
    while board.world.player.kills == 0 and board.world.tick < 30:
        board.world.step(hunter=hunter)
    assert {0, 1, 2} - set(board.world.sheep["id"].tolist()) == {eaten}


def test_a_hunter_bites_no_sooner_than_its_reaction_time():
    timing = {"hunter.reaction_seconds": 0.5, "pace.ticks_per_second": 3}
    world = Board("", MEADOW, timing, size=9, sheep=[{"x": 0, "y": 0}], player=(0, 0), seed=1).world
    bites = []
    for _ in range(7):
        bites.append(world.hunter_command(sim.HUNTERS["chaser"]).bite)
        world.substep()
    assert bites == [False] * 6 + [True]


def test_cull_kills_at_its_rate():
    board = Board("^ ^ ^ ^ ^ ^ ^ ^ ^", {"hunter.cull_rate": 0.25})
    board.world.run(12, "cull")
    assert board.world.summary()["deaths"] == {"eaten": 0, "starved": 0, "old_age": 0, "culled": 3}
