"""`skittish watch` and `skittish replay`."""

import csv
import sys

import pytest
from PIL import Image

import sim
from game.cli import app
from game.files import profile
from sim.cli.app import launch
from sim.replay import Recorder

pytestmark = pytest.mark.filterwarnings("ignore:Cyclopts application invoked without tokens")


@pytest.fixture
def skittish(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder that holds a.replay, and returns its exit status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(profile, "user_data_path", lambda *_, **__: tmp_path / "profile")
    with Recorder(world := sim.World(sim.preset("meadow"), seed=1, player=True), "a.replay"):
        world.run(150, "chaser")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["skittish", *line.split()])
        with pytest.raises(SystemExit) as ending:
            launch(app)
        return ending.value.code, "".join(capsys.readouterr())

    run.world = world
    return run


@pytest.mark.slow
def test_a_replay_verifies_and_exports_its_history_and_flock(skittish, tmp_path):
    status, output = skittish("replay a.replay --verify --history h.csv --flock end.flock")
    assert (status, skittish.world.state_hash() in output) == (0, True)
    rows = list(csv.DictReader((tmp_path / "h.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[-1]["tick"], rows[-1]["kills"]) == ("150", str(skittish.world.player.kills))
    assert float(rows[-1]["legs"]) == pytest.approx(skittish.world.sheep["legs"].mean())
    assert (sim.Flock.load("end.flock").genomes == skittish.world.flock().genomes).all()
    assert "tick 50 " in skittish("replay a.replay --at 10 --flock early.flock")[1]


@pytest.mark.parametrize("command", ["replay a.replay --at 5 --panel kin", "watch gait --seed 1 --tint line"])
def test_pictures_need_no_display_and_leave_the_settings_alone(skittish, tmp_path, monkeypatch, command):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    assert skittish(f"{command} --seconds 0.4 --gif a.gif --screenshot a.png")[0] == 0
    with Image.open("a.gif") as film, Image.open("a.png") as still:
        assert (film.n_frames, film.size, still.size) == (5, (960, 540), (960, 540))
    assert not (tmp_path / "profile" / "settings.json").exists()


def test_an_export_never_replaces_its_own_recording_whatever_that_is_named(skittish, tmp_path):
    path = (tmp_path / "a.replay").rename(tmp_path / "a.csv")
    before = path.read_bytes()
    status, output = skittish("replay a.csv --history a.csv")
    assert (status, "overwrite" in output, path.read_bytes() == before) == (2, True, True)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("replay a.replay --history", "mine.csv"),
        ("replay a.replay --flock", "mine.flock"),
        ("replay a.replay --screenshot", "mine.png"),
        ("replay a.replay --seconds 0.1 --gif", "mine.gif"),
    ],
)
def test_an_output_replaces_only_its_own_kind_unless_forced(skittish, tmp_path, command, name):
    (path := tmp_path / name).write_text("my own work")
    status, output = skittish(f"{command} {name}")
    assert (status, "--force" in output, path.read_text()) == (2, True, "my own work")
    assert skittish(f"{command} {name} --force")[0] == 0
    assert path.read_bytes() != b"my own work"
    assert skittish(f"{command} {name}")[0] == 0


def test_a_saved_world_is_watched_with_nothing_added(skittish, tmp_path):
    world = sim.World(sim.preset("paper"), seed=4)
    world.save("start.world")
    assert skittish("watch --load start.world --seconds 2 --speed 4 --screenshot a.png")[0] == 0
    world.run(40)
    (recording,) = (tmp_path / "profile" / "replays").iterdir()
    assert world.state_hash() in skittish(f"replay {recording} --verify")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("replay nothing.replay --verify", "no such file"),
        ("replay a.replay --history a.replay", ".csv"),
        ("replay a.replay --flock a.replay", "would overwrite"),
        ("replay a.replay --at 120 --gif a.gif", "ends at 30 seconds"),
        ("replay a.replay --at 31 --flock a.flock", "ends at 30 seconds"),
        ("replay a.replay --gif a.gif --seconds 600", "60 seconds"),
        ("replay a.replay --screenshot a.jpg", ".png"),
        ("replay a.replay --screenshot a.png --panel brian", "brain"),
        ("replay a.replay --screenshot a.png --speed nan", "speed"),
        ("watch woool", "wool"),
        ("watch wool --preset paper", "one of gait, cull, mates, learning, paper;"),
        ("watch learning --set learning.rate=0", "mates, fashion, arms-race;"),
        ("watch nothing.toml", "nothing.toml"),
        ("watch nothing.toml --preset paper", "own worlds"),
        ("watch wool --conditions a b", "PLAN.toml"),
        ("watch wool --history a.replay", ".csv"),
        ("watch --hunter chaser --wait", "--wait"),
        ("watch wool --hunter chaser", "--hunter"),
        ("watch --load a.replay --seed 1", "--load"),
        ("watch --load a.replay --gif a.gif", "not a Skittish world"),
    ],
)
def test_bad_input_gets_one_line(skittish, line, cause):
    status, output = skittish(line)
    assert (status, len(output.splitlines())) == (2, 1)
    assert cause in output
