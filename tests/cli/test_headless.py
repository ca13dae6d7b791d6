"""`skittish run` and `skittish settings`."""

import json
import tomllib
from pathlib import Path

import pytest

import sim
from tests.processes import ROOT, python


@pytest.fixture
def skittish(skittish, tmp_path, monkeypatch):
    """The same, given a whole line, and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line: skittish(*line.split())


def result_of(output):
    return json.loads(output) | {"seconds": 0}


def expected(preset, overrides, seed, ticks, hunter=None, founders=None):
    world = sim.World(sim.preset(preset, overrides), seed, hunter in sim.HUNTERS, founders)
    world.run(ticks, hunter)
    return world.summary() | {"seconds": 0}


def test_the_version_is_the_projects(skittish):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert skittish("--version")[:2] == (0, f"{project['version']}\n")


@pytest.mark.slow
def test_json_is_one_object_and_the_same_world_as_in_python():
    output = python(
        "-m", "sim", "run", "--preset", "paper", "--seed", 3, "--ticks", 200, "--set", "world.size=41", "--json"
    )
    result = result_of(output)
    assert result == expected("paper", {"world.size": 41}, 3, 200)
    assert {"seed", "ticks", "extinct", "sheep", "wolves", "sheep_steps", "wolf_steps", "state_hash"} <= result.keys()
    assert list(result["deaths"]) == ["eaten", "starved", "old_age"]
    assert json.loads(output)["seconds"] > 0


@pytest.mark.parametrize("hunter", ["chaser", "cull"])
def test_a_hunter_plays_in_the_meadow(skittish, hunter):
    status, output, errors = skittish(f"run --seed 2 --ticks 90 --hunter {hunter} --json")
    assert (status, result_of(output), errors) == (0, expected("meadow", {}, 2, 90, hunter), "")


def test_a_drawn_seed_is_shown_and_repeats_the_run(skittish):
    result = result_of(skittish("run --ticks 5 --json")[1])
    assert result == expected("meadow", {}, result["seed"], 5)


@pytest.mark.parametrize(("lifespan", "words"), [(400, "tick 5: "), (1, "tick 1: the flock died out")])
def test_the_report_for_people(skittish, lifespan, words):
    status, output, _ = skittish(f"run --seed 1 --ticks 5 --set sheep.lifespan={lifespan}")
    assert status == 0
    assert words in output
    assert expected("meadow", {"sheep.lifespan": lifespan}, 1, 5)["state_hash"] in output


def test_a_run_in_two_parts_equals_one_and_its_flock_founds_another(skittish):
    skittish("run --seed 4 --ticks 30 --hunter stalker --save half")
    output = skittish("run --load half --ticks 40 --hunter stalker --save half --save-flock flock --json")[1]
    assert result_of(output) == expected("meadow", {}, 4, 70, "stalker")
    output = skittish("run --founders flock --seed 1 --ticks 5 --json")[1]
    assert result_of(output) == expected("meadow", {}, 1, 5, founders=sim.World.load("half").flock())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --preset papr", "Did you mean paper?"),
        ("run --set world.sise=9", "Did you mean world.size?"),
        ("run --set world.size=100000", "3 to 4096"),
        ("run --set sheep.initial=1e12", "sheep.initial must be"),
        ("run --set world.size", "key=value"),
        ("run --config missing.toml", "missing.toml"),
        ("run --ticks -1", "--ticks"),
        ("run --ticks many", "many"),
        ("run --ticks 1.5", "--ticks must be a whole number"),
        ("run --seed=1.5", "--seed must be a whole number"),
        ("run --ticks 25.000", "--ticks is given as 25.000, which is ambiguous. Write 25000 or 25."),
        ("run --set sheep.initial=2.000", "2.000, which is ambiguous"),
        ("experiment paper --out new --trials 1.500", "ambiguous. Write 1500."),
        ("trial new paper 0.5", "must be a whole number"),
        ("run --set preset=paper", "--preset paper"),
        ("run --save both --save-flock BOTH", "Two results"),
        ("run --tics 5", "--ticks"),
        ("run --seed -1", "seed must be"),
        ("run --hunter chasr", "Did you mean chaser?"),
        ("run --load missing", "Cannot read missing"),
        ("run --load text", "text is damaged, or is not a Skittish world"),
        ("run --load text --seed 1", "--load takes none"),
        ("run --founders text", "text is damaged, or is not a Skittish flock"),
        ("run --save missing/world", "Cannot write missing"),
        ("run --save text/world", "Cannot write text"),
        ("run --save-flock .", "it is a folder"),
        ("run --save both --save-flock ./both", "Two results"),
        ("run --save " + "n" * 300, "Cannot write"),
        ("settings --set learning.rate=nan", "learning.rate must be a number from 0 to 1"),
        ("run --ticks nan", "--ticks"),
        ("run --seed inf", "--seed"),
        ("run --record series --record-every -1 --out new", "--record-every must be"),
        ("run --set brain.hidden_layers=1 --set world.size=999 --set sheep.initial=1e6", "sheep.initial (1000000)"),
        ("breed-taste --out taste --worlds -1", "--worlds must be"),
        ("experiment paper --out new --workers -1", "workers must be"),
        ("experiment paper --out new --trials 1000000", "trials must be"),
        ("rnu", "run"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_and_exit_2_before_any_world_runs(skittish, monkeypatch, line, cause):
    Path("text").write_text("baa")
    monkeypatch.delattr(sim.World, "run")
    status, output, errors = skittish(line)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert list(Path().iterdir()) == [Path("text")]


def test_a_loaded_world_takes_the_settings_that_may_change(skittish):
    skittish("run --seed 4 --ticks 5 --save a.world")
    Path("more.toml").write_text("grass.energy = 9")
    world = sim.World.load("a.world")
    world.configure({"learning.rate": 0, "grass.energy": 9})
    world.run(20)
    output = skittish("run --load a.world --ticks 2e1 --set learning.rate=0 --config more.toml --json")[1]
    assert json.loads(output)["state_hash"] == world.state_hash()
    assert "world.size cannot change" in skittish("run --load a.world --set world.size=50")[2]


def test_a_tilde_is_the_home_folder_in_every_path(skittish, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    assert skittish("run --ticks 1 --save=~/a.world --record series --out=~/res")[0] == 0
    assert (home / "res/series.csv").exists()
    assert skittish("run --ticks 1 --load=~/a.world --save=~draft")[0] == 0
    assert str(home / "my.shadow") in skittish("run --hunter=~/my.shadow")[2]
    assert {path.name for path in Path().iterdir()} == {"home", "~draft"}


def test_a_hunter_is_refused_for_a_saved_world_with_no_wolf_and_nothing_is_written(skittish):
    sim.World(sim.preset(), 1).save("world")
    assert skittish("run --load world --hunter chaser --save later")[:2] == (2, "")
    assert not Path("later").exists()


def test_settings_prints_a_file_for_config_whatever_the_consoles_encoding():
    printed = python("-m", "sim", "settings", "--preset", "poster", PYTHONIOENCODING="ascii")
    assert sim.preset("meadow", tomllib.loads(printed)) == sim.preset("poster")


FOREIGN = {
    "NUMBA_DISABLE_JIT": "1",
    "NUMBA_NUM_THREADS": "0",
    "NUMBA_DEBUG_CACHE": "1",
    "NPY_DISABLE_CPU_FEATURES": "X86_V2 NEON",
    "MKL_CBWR": "COMPATIBLE",
    "TORCH_LOGS": "nonsense",
}


@pytest.mark.slow
@pytest.mark.parametrize("layers", [0, 1])
def test_settings_for_our_libraries_change_nothing(layers, tmp_path):
    line = ("-m", "sim", "run", "--seed", 1, "--ticks", 40, "--set", f"brain.hidden_layers={layers}", "--json")
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1")
    output = python(*line, folder=tmp_path, PYTHONPATH=str(ROOT), **FOREIGN)
    assert result_of(output) == result_of(python(*line))


def test_help_does_not_wait_for_numpy():
    assert python("-c", "import sys, game.cli; print('numpy' in sys.modules)") == "False\n"


def test_help_and_wrong_settings_do_not_wait_for_the_engine():
    program = "import sys, sim.cli.app; sim.preset(); print('numba' in sys.modules)"
    assert python("-c", program) == "False\n"
