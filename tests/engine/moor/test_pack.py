"""Several commanded wolves, and a pack that evolves."""

import copy

import pytest

from sim import PLAYER, Command, Event, Hunter, SkittishError
from tests.engine.board import of_kind
from tests.engine.moor.board import BITE, Moor

FAR_SHEEP = [{"x": 10, "y": 10}]
MANY_SHEEP = [{"x": x, "y": y} for x in range(2, 20) for y in range(0, 20, 2)]
# A new wolf has 2 meals in hand, so it starves after 8 ticks with no kill.
EVOLVING = {"pack": {"evolves": True, "most": 4, "ticks_per_meal": 4, "meals_for_a_cub": 4, "mutation": 0}}
FAST_FOOD = {"player.eating_ticks": 0, "player.stamina_ticks": 1000}
STYLE = Hunter(charge_from=5, flank=0.5, shuns_horns=3, shuns_crowds=2, reaction_seconds=0, appetite={"wool": 1})


def test_each_wolf_obeys_its_own_command_and_is_named_in_events():
    board = Moor("@ . . . @ . . . @", sheep=[{"x": 8.5, "y": 0}, *FAR_SHEEP])
    events = board.step(command=[Command(dy=1), Command(dy=1, gait="run"), BITE])
    assert board.world.pack[["x", "y", "kills"]].tolist() == [(0, 0.5, 0), (4, 1, 0), (8, 0, 1)]
    assert of_kind(events, Event.DEATH)["other"].tolist() == [PLAYER - 2]
    assert (board.world.player.y, board.world.player.kills) == (0.5, 0)


def test_wolves_with_no_command_are_off_the_field():
    board = Moor("@ . . . . . . . ^ @")
    board.step(command=Command())
    assert (len(board.world.pack), board.sheep()["alarm"]) == (1, 0)
    board.step(command=[Command(), Command()])
    assert (len(board.world.pack), board.sheep()["alarm"] > 0) == (2, True)


@pytest.mark.parametrize("count", [0, 3])
def test_the_wrong_number_of_commands_is_refused(count):
    board = Moor("@ . @ ^")
    before = board.world.state_hash()
    with pytest.raises(SkittishError, match=r"pack\.size is 2"):
        board.step(command=[Command()] * count)
    assert board.world.state_hash() == before


def test_two_wolves_cannot_eat_one_sheep():
    board = Moor(sheep=[{"x": 1, "y": 0}, *FAR_SHEEP], player=[(0.5, 0), (1.5, 0)])
    board.world.substep([BITE, BITE])
    assert (board.world.pack["kills"].sum(), board.world.deaths["eaten"]) == (1, 1)


def test_a_sheep_flees_the_nearest_wolf_that_it_hears():
    board = Moor(". . @ . ^ @", sheep=[{"does": "flee"}])
    board.step(command=[Command(), Command()])
    assert board.place() == (3, 0)


def test_a_hunter_drives_as_many_wolves_as_the_pack_has_now():
    board = Moor("@", sheep=MANY_SHEEP)
    for size in (4, 2, 5):
        board.world.configure({"pack.size": size})
        board.world.run(10, "chaser")
        assert (board.world.pack["kills"] > 0).tolist() == [True] * size


@pytest.mark.parametrize("latest", ["nothing", "a command", "a hunter", "away"])
def test_a_copy_shows_the_same_pack(latest):
    world = Moor("@", {"pack.size": 3}, sheep=MANY_SHEEP).world
    if latest != "nothing":
        world.run(2, "chaser")
        world.step(hunter="chaser") if latest == "a hunter" else world.run(1, player_away=latest == "away")
    assert len(world.pack) == {"nothing": 1, "a command": 1, "a hunter": 3, "away": 0}[latest]
    assert copy.copy(world).pack.tobytes() == world.pack.tobytes()


def test_wolves_that_eat_have_cubs_that_hunt_as_they_do_up_to_the_most():
    board, sizes = Moor("@", EVOLVING, FAST_FOOD, sheep=MANY_SHEEP), []
    for _ in range(25):
        board.world.run(1, STYLE)
        sizes.append(len(board.world.pack_hunters()))
    assert (sizes[0], max(sizes)) == (1, 4)
    assert board.world.pack["generation"].max() > 1
    assert board.world.pack_hunters() == [STYLE] * sizes[-1]


def test_a_cub_differs_from_its_parent_by_mutation_but_is_no_quicker():
    board = Moor("@", EVOLVING, FAST_FOOD, {"pack.mutation": 0.01}, sheep=MANY_SHEEP)
    board.world.run(15, STYLE)
    hunters = board.world.pack_hunters()
    assert len({hunter.flank for hunter in hunters}) == len(hunters) > 1
    assert all(abs(hunter.flank - 0.5) < 0.1 and hunter.reaction_seconds == 0 for hunter in hunters)


def test_wolves_that_starve_leave_but_the_pack_is_never_smaller_than_its_size():
    board = Moor("@ @", EVOLVING, FAST_FOOD, sheep=MANY_SHEEP)
    board.world.run(10, STYLE)
    assert len(board.world.pack_hunters()) == 4
    board.world.configure(
        {"player.reach": 0.01, "hunter.sight": 1, "player.stalk_speed": 0.01, "player.run_speed": 0.01}
    )
    kills, generation = board.world.player.kills, board.world.pack["generation"].max()
    board.world.run(60, STYLE)
    assert len(board.world.pack_hunters()) == 2
    assert board.world.player.kills >= kills > 0
    assert board.world.pack["generation"].min() > generation


def test_a_pack_that_stops_evolving_hunts_as_it_is_told():
    board = Moor("@", EVOLVING, {"pack.ticks_per_meal": 100}, sheep=[{"x": 5, "y": 0}])
    board.world.run(1, Hunter(charge_from=0))
    board.world.run(1, "chaser")
    assert not board.world.player.running
    board.world.configure({"pack.evolves": False})
    board.world.run(1, "chaser")
    assert (board.world.player.running, board.world.pack_hunters()) == (True, [])
