"""Rock and water block, thickets are bare, nobody is walled in, and no way or birth order is favoured."""

from itertools import islice

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import sim
from sim import Command, Event, Ground, Hunter
from tests.engine.board import STEPS, Board, of_kind
from tests.engine.chance import assert_even, assert_share
from tests.engine.histories import EVENTFUL_MOOR, EVERY_MOVE, random_commands
from tests.engine.moor.board import EWE, RAM, Moor, gaps_between

ROUGH = {"terrain.rocks": 20, "terrain.ponds": 10, "terrain.thickets": 10, "terrain.patch_radius": 1}


def ground_under(world, animals):
    rows, columns = ((animals[axis] + 0.5).astype(int) % world.config.world.size for axis in "yx")
    return world.terrain[rows, columns]


def pieces_of(walkable):
    """How many parts the ground falls into, for those that cannot squeeze between two corners."""
    tiles = np.arange(walkable.size).reshape(walkable.shape)
    steps = [
        (tiles[both], np.roll(tiles, 1, axis)[both])
        for axis in (0, 1)
        for both in [walkable & np.roll(walkable, 1, axis)]
    ]
    starts, ends = np.concatenate(steps, axis=1)
    _, parts = connected_components(
        coo_array((np.ones(len(starts)), (starts, ends)), (tiles.size,) * 2), directed=False
    )
    return len(set(parts[tiles[walkable]]))


@pytest.mark.parametrize("radius", [0.5, 1, 1.5, 2.3, 4])
def test_however_dense_the_rocks_and_ponds_they_wall_no_place_in_and_spare_the_players_start(radius):
    config = sim.preset("moor", ROUGH | {"terrain.patch_radius": radius, "world.size": 48, "sheep.initial": 1})
    for seed in range(12):
        terrain = sim.World(config, seed).terrain
        walkable = terrain < Ground.ROCK
        assert (walkable.all(), walkable[24, 24], pieces_of(walkable)) == (False, True, 1)


def test_a_wall_would_be_noticed():
    walkable = np.ones((6, 6), bool)
    walkable[[0, 1, 1, 2], [1, 0, 2, 1]] = False
    assert pieces_of(walkable) == 2


def test_the_terrain_follows_from_the_seed_and_only_open_ground_grows_grass():
    config = sim.preset("moor", ROUGH | {"grass.first_growth_max": 5, "sheep.initial": 1})
    world, twin, other = (sim.World(config, seed) for seed in (1, 1, 2))
    world.run(10)
    assert world.terrain.tolist() == twin.terrain.tolist() != other.terrain.tolist()
    assert set(world.terrain.ravel()) == set(Ground)
    assert not world.grass[world.terrain != Ground.OPEN].any()
    assert (world.grass[world.terrain == Ground.OPEN] == 1).mean() > 0.99


@pytest.mark.parametrize("preset", ["moor", "meadow", "paper"])
def test_nothing_is_ever_inside_rock_or_water_and_no_roaming_sheep_inside_another(preset):
    settings = (EVENTFUL_MOOR if preset == "moor" else {"world.size": 24}) | ROUGH
    settings |= {"wolves.initial": 2, "wolves.bite_damage": 1, "body.legs_max": 4, "sheep.spacing": 0.7}
    world, commands = sim.World(sim.preset(preset, settings), 3, player=True), random_commands(1)
    assert (world.terrain >= Ground.ROCK).mean() > 0.05
    for tick, command in enumerate(islice(commands, 200)):
        sheep = world.sheep
        for animals in (sheep, world.wolves, world.pack):
            assert ground_under(world, animals).max(initial=0) < Ground.ROCK
        if preset == "moor":
            assert (gaps_between(sheep, sheep, 24) + np.eye(len(sheep))).min() >= 0.7 - 1e-9
        world.step(hunter=EVERY_MOVE) if tick // 20 % 2 else world.step(command)
    assert world.births > 10


@pytest.mark.parametrize("ground", "#~")
def test_a_wolf_slides_along_what_blocks_it_and_walks_through_a_thicket(ground):
    board = Moor(f"@ % {ground} .\n. % {ground} .\n. % {ground} .\n. % {ground} .", sheep=[{"x": 10, "y": 10}])
    board.step(4, Command(1, 1, "run"))
    assert 1.25 < board.world.player.x < 1.5
    assert board.world.player.y == pytest.approx(4 / 2**0.5)


def test_a_sheep_on_tiles_is_stopped_by_rock():
    board = Board("> . # . .", sheep=[{"does": "forward"}])
    board.step(3)
    board.shows(". > # . .")


AROUND = """
    . . . . . . .
    . . . # . . .
    . {} . # . {} .
    . . . # . . .
"""


@pytest.mark.parametrize("number", [0, 1], ids=["one side", "the other"])
def test_a_grazing_sheep_finds_its_way_round_a_rock(number):
    sheep = [{"x": 12, "y": 12}] * number + [{"x": 1, "y": 2, "does": "graze"}]
    board = Moor(AROUND.format(".", ","), sheep=sheep)
    board.step(20)
    assert not (board.world.grass == 1).any()


def test_a_hunter_finds_its_way_round_a_rock():
    board = Moor(AROUND.format("@", "^"))
    board.world.run(20, Hunter())
    assert board.world.player.kills == 1


def test_a_sheep_steps_aside_for_one_in_its_way():
    board = Moor(sheep=[{"x": 10, "y": 10, "does": "flee"}, {"x": 11, "y": 10}], player=(8, 10))
    board.step()
    assert board.place() == pytest.approx((10 + 0.5**0.5, 10 + 0.5**0.5))


SITES = [(10 * x + 5, 10 * y + 5) for x, y in np.ndindex(16, 16)]


@pytest.mark.parametrize("does", ["graze", "hide"])
def test_grass_or_thickets_at_equal_distances_draw_sheep_equally_each_way(does):
    picture = np.full((160, 160), ".")
    for (x, y), (dx, dy) in ((site, step) for site in SITES for step in STEPS):
        picture[y + 2 * dy, x + 2 * dx] = "," if does == "graze" else "%"
    sheep = [{"x": x, "y": y, "does": does, "fright": 5 * (does == "hide")} for x, y in SITES]
    board = Moor("\n".join(map(" ".join, picture)), size=160, sheep=sheep)
    board.step()
    assert_even(board.world.sheep["heading"].tolist(), range(4))


@pytest.mark.parametrize("whim", [0, 1])
def test_equal_rams_are_equally_often_the_father_whatever_their_place_or_id(whim):
    sheep = []
    for x, y in SITES:
        sheep += [EWE | {"x": x, "y": y}, *(RAM | {"x": x + 1.4 * dx, "y": y + 1.4 * dy} for dx, dy in STEPS)]
    board = Moor("", {"mating.whim": whim}, size=160, sheep=sheep)
    assert_even((of_kind(board.step(), Event.BIRTH)["father"] % 5).tolist(), range(1, 5))


def test_a_bite_or_a_hunter_picks_any_of_equally_near_sheep():
    sheep = [{"x": 10 + 0.75 * dx, "y": 10 + 0.75 * dy} for dx, dy in STEPS]
    bitten, chased = [], []
    for board in Moor(sheep=sheep, player=(10, 10)).with_other_luck(120):
        command = board.world.hunter_command("chaser")
        chased.append((command.dx, command.dy))
        bitten.append(board.world.substep(Command(bite=True))["id"][0])
    assert_even(bitten, range(4))
    assert_even(chased, STEPS)


def test_founders_face_every_way_and_their_share_are_rams():
    sheep = sim.World(sim.preset("moor", {"world.size": 60, "sheep.initial": 1000, "sheep.ram_share": 0.25}), 1).sheep
    assert_even(sheep["heading"].tolist(), range(4))
    assert_share(sheep["ram"].sum(), 1000, 0.25)
