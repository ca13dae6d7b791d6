import json
import sys

import numpy as np
import pytest

import sim
from sim import shadow
from sim.base import store
from sim.lab.planning import read_plan
from sim.replay import Recorder, Recording, verify
from sim.shadow.lessons import learn_from, make_shadow
from sim.shadow.words import tastes
from tests.processes import python
from tests.samples.make import FOLDER
from tests.shadow.teachers import MEADOW, record, results

HELD_OUT, TICKS = range(200, 208), 900
SAMPLE = FOLDER / "light-eater-1.shadow"


@pytest.mark.parametrize("teacher", ["chaser", "stalker", "light-eater", "dark-eater"])
def test_a_shadow_kills_and_runs_as_much_as_its_teacher(teacher, lesson_from):
    taught, learned = (results(hunter, HELD_OUT, TICKS) for hunter in (teacher, lesson_from(teacher).shadow))
    assert learned.kills.mean() == pytest.approx(taught.kills.mean(), rel=0.25)
    assert learned.running.mean() == pytest.approx(taught.running.mean(), abs=0.07)


def test_shadows_drive_wool_apart_as_their_teachers_do(lesson_from):
    def apart(light_eater, dark_eater):
        return results(dark_eater, HELD_OUT, TICKS).wool.mean() - results(light_eater, HELD_OUT, TICKS).wool.mean()

    shadows = [lesson_from(teacher).shadow for teacher in ("light-eater", "dark-eater")]
    assert apart(*shadows) > 0.7 * apart("light-eater", "dark-eater") > 0.3
    assert [tastes(hunter).split()[0].strip(",") for hunter in shadows] == ["light", "dark"]
    assert tastes(lesson_from("chaser").shadow) == "whichever sheep is nearest"


def test_the_command_learns_a_slow_reaction_from_two_short_games_with_days_in_them(tmp_path):
    paths = [tmp_path / f"{seed}.replay" for seed in (1, 2)]
    for seed, path in enumerate(paths):
        world = sim.World(MEADOW, seed, player=True)
        with Recorder(world, path):
            for _ in range(2):
                world.run(100, sim.Hunter(reaction_seconds=0.4))
                world.run(50, player_away=True)
    assert "Learned from 80 s" in make_shadow(paths, tmp_path / "slow.shadow")
    assert shadow.load(tmp_path / "slow.shadow").reaction_seconds == pytest.approx(0.4, abs=0.051)


@pytest.mark.parametrize(("hunter", "ticks"), [("chaser", 50), (None, 300), ("cull", 300)])
def test_too_little_play_is_refused(hunter, ticks, tmp_path):
    with pytest.raises(sim.SkittishError, match=r"Too little play.* at least 20 s and a kill"):
        make_shadow([record(hunter, tmp_path / "short.replay", ticks)], tmp_path / "my.shadow")
    assert not (tmp_path / "my.shadow").exists()


def test_a_shadow_is_the_same_held_recorded_or_saved_midway(tmp_path):
    hunter = shadow.load(SAMPLE)
    direct, by_commands, recorded = (sim.World(MEADOW, 1, player=True) for _ in range(3))
    direct.run(100, hunter)
    while by_commands.tick < 100:
        by_commands.substep(by_commands.hunter_command(hunter))
    with Recorder(recorded, tmp_path / "shadow.replay"):
        recorded.run(40, hunter)
    verify(Recording(tmp_path / "shadow.replay")).save(tmp_path / "half.world")
    loaded = sim.World.load(tmp_path / "half.world")
    loaded.run(60, hunter)
    assert direct.player.kills > 3
    assert direct.state_hash() == by_commands.state_hash() == loaded.state_hash()


@pytest.mark.slow
def test_a_shadow_hunts_from_the_command_line_without_torch():
    program = f"""
import sys
from sim.cli.app import app
app(["run", "--seed=1", "--ticks=200", "--json", "--hunter", {str(SAMPLE)!r}], result_action="return_value")
assert "torch" not in sys.modules
"""
    assert json.loads(python("-c", program))["deaths"]["eaten"] > 5


def test_a_plan_takes_a_shadow_beside_it(tmp_path):
    (tmp_path / "ann.shadow").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "plan.toml").write_text('preset = "meadow"\n[vary]\nhunter = ["ann.shadow", "chaser"]\n')
    plan = read_plan(tmp_path / "plan.toml")
    stored = type(plan).restored(json.loads(json.dumps(plan.described())), {})
    assert [(c.name, c.hunter) for c in stored.conditions] == [("ann.shadow", shadow.load(SAMPLE)), ("chaser",) * 2]


@pytest.mark.parametrize(
    ("header", "pursuit", "cause"),
    [
        ({}, np.full((2, 14), np.nan), "finite"),
        ({}, np.full((2, 14), 1e30), "to 1e.06"),
        ({}, np.ones((2, 13)), "rows of 14"),
        ({}, np.ones(14), "damaged"),
        ({}, np.ones((0, 14)), "empty"),
        ({"reaction_seconds": -1}, np.ones((2, 14)), "reaction_seconds"),
        ({"reaction_seconds": ""}, np.ones((2, 14)), "reaction_seconds"),
        ({"appetite": {"wings": 1}}, np.ones((2, 14)), "newer"),
        ({"version": 3}, np.ones((2, 14)), "newer"),
    ],
)
def test_an_altered_file_is_refused(header, pursuit, cause, tmp_path):
    header = {"appetite": {}, "reaction_seconds": 0.25} | header
    store.write(tmp_path / "bad.shadow", "shadow", 1, header, {"pursuit": pursuit})
    with pytest.raises(sim.SkittishError, match=cause):
        shadow.load(tmp_path / "bad.shadow")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"temper": 1}, "newer"),
        ({"moves": {"dig": 1}}, "newer"),
        ({"hesitation": {"dig": 1}}, "newer"),
        ({"pauses": 7}, "damaged.*pauses"),
        ({"moves": [1]}, "damaged.*moves"),
        ([], "damaged"),
    ],
)
def test_a_file_with_other_fields_is_refused(fields, cause, tmp_path):
    store.write(tmp_path / "bad.shadow", "shadow", 2, {"hunter": fields}, {})
    with pytest.raises(sim.SkittishError, match=cause):
        shadow.load(tmp_path / "bad.shadow")


@pytest.mark.parametrize("version", [1, 2])
def test_a_shadow_is_saved_whole(version, tmp_path):
    hunter = shadow.load(FOLDER / f"light-eater-{version}.shadow")
    shadow.save(hunter, tmp_path / "copy.shadow")
    assert shadow.load(tmp_path / "copy.shadow") == hunter


def test_without_torch_a_shadow_is_learned_and_a_deep_brain_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert learn_from([record("stalker", tmp_path / "game.replay", 150)]).shadow.charge_from == 0
    with pytest.raises(sim.SkittishError, match="pip install torch"):
        sim.World(sim.preset("paper", {"brain.network": "mlp"}))
