"""Each body gene has a use and a cost, and each defence a counter."""

import pytest

from sim import Command, Event, Hunter
from tests.engine.board import of_kind
from tests.engine.chance import assert_share
from tests.engine.moor.board import BITE, Moor, outcome

HUDDLE = """
    . . . ^ ^
    . @ ^ ^ ^
    . . . ^ ^
"""
POUNCE = Command(dx=1, moves=["pounce"])


@pytest.mark.parametrize(("legs", "tiles"), [(0, 0.5), (0.5, 1), (1, 1.5)])
def test_longer_legs_sprint_farther(legs, tiles):
    board = Moor("@ . ^", sheep=[{"does": "flee", "genes": {"legs": legs}}])
    board.step()
    assert board.place() == (2 + tiles, 0)


@pytest.mark.parametrize(("ears", "earshot"), [(0, 1), (0.5, 3), (1, 5)])
@pytest.mark.parametrize(("gait", "noise", "speed"), [("stalk", 0, 0.5), ("run", 6, 1)])
def test_bigger_ears_hear_a_stalking_wolf_farther_off_and_all_hear_a_running_one(ears, earshot, gait, noise, speed):
    for beyond in (-0.01, 0.01):
        board = Moor(
            sheep=[{"x": 10, "y": 0, "genes": {"ears": ears}}], player=(10 - max(earshot, noise) - speed - beyond, 0)
        )
        board.step(command=Command(dx=1, gait=gait))
        assert bool(board.sheep()["alarm"]) == (beyond < 0)


@pytest.mark.parametrize("quietly", [False, True])
def test_an_eating_wolf_is_heard_unless_it_eats_quietly(quietly):
    board = Moor("@ ^ . . . ^ . ^", {"player.eats_quietly": quietly})
    board.step(command=Command(bite=True))
    assert [bool(board.sheep(number)["alarm"]) for number in (1, 2)] == [not quietly, False]


@pytest.mark.parametrize("panting", [0, 1])
def test_a_wolf_that_is_out_of_breath_is_heard_even_standing_still(panting):
    settings = {"player": {"panting": panting, "rest_ticks": 1e9, "run_speed": 0.01}}
    board = Moor("@ . . . . ^", settings)
    board.step(4, Command(dy=1, gait="run"))
    board.step(4)
    assert bool(board.sheep()["alarm"]) == panting


@pytest.mark.parametrize(("wool", "result"), [(0, "missed"), (1, "killed")])
def test_a_wolf_cannot_bite_a_sheep_that_it_cannot_see(wool, result):
    board = Moor(
        ". %",
        {"body.hidden_min": 0},
        sheep=[{"x": 1, "y": 0, "does": "hide", "genes": {"wool": wool}}],
        player=(0.5, 0),
    )
    board.step()
    assert board.bite() == result


@pytest.mark.parametrize(("wool", "gap", "seen"), [(0, 0.9, True), (0, 1.1, False), (1, 4.9, True), (1, 5.1, False)])
def test_dark_wool_hides_a_crouching_sheep_until_a_wolf_is_closer(wool, gap, seen):
    hider = {"x": 6, "y": 0, "does": "hide", "genes": {"wool": wool}}
    board = Moor(". . . . . . %", {"body.ears_max": 20}, sheep=[hider], player=(6 - gap, 0))
    assert board.sheep()["seen"]
    board.step()
    assert board.sheep()["seen"] == board.world.sheep_in_sight(1, ["present"]).item() == seen


@pytest.mark.parametrize(
    ("genes", "cost"),
    [
        ({}, 1),
        ({"wool": 0}, 1.25),
        ({"legs": 1}, 1.5),
        ({"ears": 1}, 1.5),
        ({"horns": 1}, 1.5),
        ({"legs": 0.5, "horns": 0.5}, 1.5),
        ({"legs": 1, "horns": 0.5}, 1.75 + 1),
    ],
)
def test_a_body_pays_for_dark_wool_for_each_part_and_more_beyond_its_allowance(genes, cost):
    costs = {"sheep.living_cost": 1, "body": {"dark_cost": 0.25, "bulk_cost": 0.5, "allowance": 1, "upkeep": 2}}
    board = Moor("^", costs, sheep=[{"genes": {"wool": 1, "legs": 0, "ears": 0, "horns": 0} | genes}])
    board.step()
    assert board.sheep()["energy"] == 40 - cost


def at_bay(horns, *settings, **more):
    board = Moor(". . . @ ^", *settings, sheep=[{"does": "stand", "genes": {"horns": horns}}], **more)
    board.step()
    board.step(command=Command(dx=0.25))
    return board


def test_lowered_horns_throw_a_wolf_back_and_leave_it_reeling():
    board = at_bay(1)
    assert board.bite() == "repelled"
    assert not len(board.step(2, Command(dx=1, gait="run", bite=True)))
    assert board.world.player.x < 3
    assert (board.world.player.stunned, board.world.population) == (1, 1)
    board.world.substep()
    x = board.world.player.x
    board.world.substep(Command(dx=1))
    assert board.world.player.x == x + 0.125


@pytest.mark.parametrize(("horns", "surest", "chance"), [(0, 1, 0), (0.5, 1, 0.5), (1, 0.75, 0.75)])
def test_longer_horns_turn_more_bites_up_to_the_surest(horns, surest, chance):
    board = at_bay(horns, {"defence.surest": surest, "defence.stun_ticks": 0})
    assert_share(sum(twin.bite() == "repelled" for twin in board.with_other_luck(150)), 150, chance)


def test_horns_are_no_use_to_a_sheep_that_does_not_stand():
    board = Moor("@ ^", sheep=[{"genes": {"horns": 1}}])
    board.step(command=Command(dx=0.5))
    assert board.bite() == "killed"


def test_horns_are_no_use_from_behind_but_the_way_there_is_round_them():
    def bites_after(*ways):
        board = at_bay(1, {"defence.turn": 0})
        for dx, dy in ways:
            board.step(command=Command(dx, dy, "run"))
        assert board.world.player.x > 4
        return board.world.substep(BITE)["kind"].tolist()

    assert bites_after((0, 1), (1, 0), (0.5, -0.5)) == [Event.BITE, Event.DEATH]
    assert bites_after((1, 0)) == []


@pytest.mark.parametrize(("flank", "result"), [(0, "repelled"), (1, "killed")])
def test_a_flanker_goes_round_the_horns_that_a_chaser_meets(flank, result):
    sheep = [{"x": 10, "y": 10, "does": "stand", "genes": {"horns": 1}}]
    board = Moor("", {"player.stamina_ticks": 100}, sheep=sheep, player=(7, 10))
    for _ in range(30):
        if len(of_kind(events := board.world.step(hunter=Hunter(flank=flank)), Event.BITE)):
            break
    assert outcome(events) == result


def huddled(picture=HUDDLE, does="join"):
    board = Moor(picture, sheep=[{"does": does}] * picture.count("^"))
    board.step(command=Command(dx=0.5))
    return board


def test_a_huddle_confuses_a_wolf_for_a_while_but_does_not_stun_it():
    board = huddled()
    assert (board.bite(), board.world.player.stunned, board.world.player.recovering) == ("repelled", 0, 12)


def test_a_huddle_needs_both_the_others_and_the_behaviour():
    assert huddled(does="watch").bite() == huddled(". @ ^").bite() == "killed"


def test_a_pounce_singles_a_sheep_out_of_a_huddle_but_not_from_behind_its_horns():
    assert (huddled().bite(POUNCE), at_bay(1).bite(POUNCE)) == ("killed", "repelled")
