import io
import math

import numpy as np
import pytest
from PIL import Image

import sim

ROWS = (
    "..........#.........",
    "..**......#......~~.",
    "..**......#......~~.",
    "..........#.........",
    "..........#...**....",
    "..........#...**....",
    "..........#.........",
)
GROUND = np.array([[".*#~".index(symbol) for symbol in row] for row in ROWS])
COLOURS = np.array([(255, 255, 255), (30, 140, 40), (0, 0, 0), (60, 110, 220)], np.uint8)


def moor(level=ROWS, **overrides):
    return sim.preset("moor", {"terrain.map": level, "sheep.initial": 20} | overrides)


@pytest.mark.parametrize(
    "level",
    [
        list(ROWS),
        "\n" + "".join(f"    {row}\r\n" for row in ROWS),
        [list(row) for row in ROWS],
        GROUND,
        GROUND.astype(float),
        GROUND.tolist(),
        COLOURS[GROUND],
        Image.fromarray(COLOURS[GROUND]),
    ],
)
def test_a_map_is_the_same_however_it_is_given(level):
    assert moor(level) == moor()


@pytest.mark.parametrize(("name", "mode"), [("a.png", "RGB"), ("a.png", "RGBA"), ("a.gif", "P"), ("a.bmp", "RGB")])
def test_a_picture_has_a_pixel_for_each_tile(tmp_path, name, mode):
    Image.fromarray(COLOURS[GROUND]).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert moor(tmp_path / name) == moor(str(tmp_path / name)) == moor()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_file_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "level.txt").write_text(" \r\n".join(ROWS) + "\r\n\r\n", encoding=encoding, newline="")
    assert moor(tmp_path / "level.txt") == moor()


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (["....", "..."], "row y = 1 has 3"),
        ([[0, 0], [0]], "one length"),
        (["..x.", "...."], "'x' at x = 2, y = 0"),
        ([[0, 0], [0, 7]], "7 at x = 1, y = 1"),
        ([[0, 0], [0, np.nan]], "nan at x = 1"),
        (np.zeros((9, 9), bool), "sim.Ground"),
        (np.zeros(9), "sim.Ground"),
        (None, "sim.Ground"),
        (np.zeros((0, 0)), "from 2 to 512"),
        (np.zeros((2, 513)), "513 × 2"),
        (["##", "~*"], "no open ground"),
        (["..", ".."], "the map has 4 to stand on"),
        (np.full((9, 9, 3), (255, 0, 0)), r"colour \[255, 0, 0\]"),
        ("no such level.png", "Cannot read the map"),
    ],
)
def test_a_bad_map_is_refused_by_its_cause(level, message):
    with pytest.raises(sim.SkittishError, match=message):
        moor(level)


def test_a_map_sets_the_size_and_cannot_change():
    with pytest.raises(sim.SkittishError, match="only one"):
        moor(**{"world.size": 30})
    with pytest.raises(sim.SkittishError, match=r"terrain\.map cannot change"):
        sim.World(moor(), 1).configure({"terrain.map": GROUND[::-1]})


@pytest.mark.parametrize("preset", ["moor", "meadow", "paper"])
def test_nothing_crosses_a_wall_or_an_edge(preset):
    world = sim.World(sim.preset(preset, {"terrain.map": ROWS, "sheep.initial": 20}), 1, player=True)
    np.testing.assert_array_equal(world.terrain[:7, :20], GROUND)
    west, looked_at = dict(zip(world.sheep["id"], world.sheep["x"] < 10, strict=True)), 0
    for _ in range(150):
        for event in world.step(hunter="stalker"):
            if event["kind"] == sim.Event.BIRTH:
                west[event["id"]] = west[event["mother"]]
        for animals in (world.sheep, world.pack, world.wolves):
            assert (GROUND[(animals["y"] + 0.5).astype(int), (animals["x"] + 0.5).astype(int)] < sim.Ground.ROCK).all()
        assert [west[sheep] for sheep in world.sheep["id"]] == list(world.sheep["x"] < 10)
        looked_at += world.population
    assert looked_at > 200


def test_a_wolf_stops_at_each_edge():
    world = sim.World(moor(), 1, player=True)
    world.place_wolf(5, 3)
    world.play(200, sim.Command(-1, -1))
    assert 0 <= min(world.player.x, world.player.y) <= max(world.player.x, world.player.y) < 0.1


def test_no_sound_comes_round_the_back_of_a_map():
    world = sim.World(moor(["." * 40] * 4), 1)
    world.place_threats([sim.Threat(0, 0, 10)])
    world.step()
    assert 0 < world.sheep["x"][world.sheep["alarm"] > 0].max() < 20 < 35 < world.sheep["x"].max()


def test_a_saved_world_needs_no_map_file(tmp_path):
    (tmp_path / "level.txt").write_text("\n".join(ROWS))
    world, file = sim.World(moor(tmp_path / "level.txt"), 1), io.BytesIO()
    world.save(file)
    (tmp_path / "level.txt").unlink()
    twin = sim.World.load(io.BytesIO(file.getvalue()))
    world.run(50)
    twin.run(50)
    assert (twin.state_hash(), twin.config) == (world.state_hash(), moor())


def test_the_dark_greys_of_a_sixteen_bit_picture_are_rock(tmp_path):
    Image.fromarray(np.array([[8000, 65535], [0, 60000]], np.uint16)).save(tmp_path / "a.png")
    assert moor(tmp_path / "a.png", **{"sheep.initial": 1}).terrain.map == ("#.", "#.")


@pytest.mark.parametrize(
    ("name", "spoiled", "message"),
    [
        ("a.gif", lambda content: content.replace(b",\0\0\0\0\x14\0", b",\0\0\0\0\0\0"), "Cannot read the map"),
        ("a.png", lambda content: content[1:], "is damaged"),
        ("a.eps", lambda content: content, "Save it as PNG"),
    ],
)
def test_a_picture_that_is_damaged_or_is_a_program_is_refused(tmp_path, name, spoiled, message):
    Image.fromarray(COLOURS[GROUND]).save(path := tmp_path / name)
    path.write_bytes(spoiled(path.read_bytes()))
    with pytest.raises(sim.SkittishError, match=message):
        moor(path)


def test_a_wolf_that_steps_off_the_very_edge_of_a_tile_does_not_end_up_on_rock():
    world = sim.World(
        moor(["#...."] * 4, **{"sheep.initial": 1, "player.stalk_speed": 0.25, "pace.substeps": 1}), 1, True
    )
    world.place_wolf(math.nextafter(0.75, 0), 1)
    world.step(sim.Command(dx=-1))
    assert world.terrain[1, int(world.player.x + 0.5)] == sim.Ground.OPEN
