"""Outcomes, schedules and the user's own Python, each against the loop that a person would write."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sim
from sim import SkittishError, lab
from tests.lab.helpers import grid, rows_of
from tests.processes import ROOT

MEADOW = {"preset": "meadow", "trials": 1, "max_ticks": 90}
MINE = """
from pathlib import Path
import sim

Path({marker!r}).touch()

def spread(world):
    return world.sheep["legs"].std()

class Zigzag:
    def __init__(self):
        self.steps = 0

    def __call__(self, world):
        self.steps += 1
        return sim.Command(1, self.steps // 50 % 2, "run", bite=True)
"""
BRAIN = """
from sim.learn.networks import Layer, register_network
register_network("one-layer", lambda inputs, outputs: Layer(inputs, outputs))
"""


def only_row(plan, folder):
    """The one trial of a plan, and a fresh world with its seed."""
    results = lab.experiment(MEADOW | plan, folder)
    row = {name: column[0] for name, column in results.trials.items()}
    assert row["error"] == ""
    return row, sim.World(sim.preset("meadow"), int(row["seed"]), player=True)


@pytest.fixture
def mine(tmp_path):
    """A plan with Python of its own, and a file that appears when that is run."""
    marker = tmp_path / "ran"
    (tmp_path / "mine.py").write_text(MINE.format(marker=str(marker)))
    (tmp_path / "plan.toml").write_text(
        'preset = "meadow"\ntrials = 2\nmax_ticks = 30\nhunter = "mine.py:Zigzag"\noutcomes = ["mine.py:spread"]'
    )
    return tmp_path / "plan.toml", marker


def command(*words):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        [sys.executable, "-m", "sim", *map(str, words)], capture_output=True, text=True, env=environment
    )


def test_each_kind_of_outcome_is_a_column_under_its_own_name(tmp_path):
    def oldest(world):
        return world.sheep["age"].max()

    outcomes = ["eaten", "final.legs", "eaten@40", "catches.stalker@0", "catches", oldest, {"bold": "learned_wariness"}]
    row, world = only_row({"hunter": "chaser", "outcomes": outcomes}, tmp_path)
    assert row["catches.stalker@0"] == sim.catch_test(world.config, world.flock(), "stalker", seed=world.seed)
    world.run(40, "chaser")
    assert row["eaten@40"] == world.deaths["eaten"] < row["eaten"]
    world.run(50, "chaser")
    assert row["state_hash"] == world.state_hash()
    assert row["catches"] == sim.catch_test(world.config, world.flock(), seed=world.seed)
    assert row["oldest"] == oldest(world)
    assert row["final.legs"] == pytest.approx(world.sheep["legs"].mean())
    assert row["bold"] == pytest.approx(world.sheep_as_learned["wariness"].mean())


@pytest.mark.slow
def test_a_flock_that_has_died_out_has_no_traits_and_the_report_says_so(tmp_path):
    plan = {"outcomes": ["final.legs", "catches", "sheep@80"], "vary": {"sheep.living_cost": [0.5, 100]}, "trials": 2}
    sections = lab.write_report(lab.experiment(MEADOW | plan, tmp_path))
    assert [rows_of(tmp_path / "trials.csv")[-1][name] for name in (*plan["outcomes"], "error")] == [""] * 4
    assert grid(sections, "Outcomes")[1]["final.legs"] == "–"
    assert "may be biased" in sections[0].parts[1]


def test_what_is_tracked_joins_the_series(tmp_path):
    plan = {"track": [{"oldest": lambda world: world.sheep["age"].max()}], "record_every": 30}
    results = lab.experiment(MEADOW | plan, tmp_path)
    world = results.trial("meadow", 0).world()
    world.run(60)
    assert results.values("meadow", "oldest@60").tolist() == [world.sheep["age"].max()]
    assert results.table("series")["tick"].tolist() == [0, 30, 60, 90]


@pytest.mark.parametrize(
    ("function", "cause"),
    [(lambda world: world.run(1), "changed the world"), (lambda world: world.sheep, "one number")],
)
def test_a_function_that_is_no_measure_fails_its_trial(tmp_path, function, cause):
    assert cause in lab.experiment(MEADOW | {"outcomes": [function]}, tmp_path).trials["error"][0]


@pytest.mark.parametrize("records", [[], ["series", "events", "genetics"]])
def test_a_schedule_gives_the_world_that_the_loop_does(tmp_path, records):
    schedule = [
        {"at": 25, "hunter": "stalker", "set": {"grass": {"energy": 9}}},
        {"every": 30, "set": {"grass.energy": 3}},
        {"at": 45, "every": 30, "set": {"grass.energy": 12}},
        {"at": 75, "hunter": "none"},
    ]
    row, world = only_row({"hunter": "chaser", "schedule": schedule, "records": records}, tmp_path)
    world.run(25, "chaser")
    for ticks, energy in [(5, 9), (15, 3), (15, 12), (15, 3)]:
        world.configure({"grass.energy": energy})
        world.run(ticks, "stalker")
    world.configure({"grass.energy": 12})
    world.run(15, player_away=True)
    assert row["state_hash"] == world.state_hash()


def test_a_condition_adds_to_the_plans_schedule_and_a_cull_matches_its_hunter_through_it(tmp_path):
    hunters = {"hunted": "chaser", "culled": {"cull_like": "chaser"}}
    plan = {
        "paired": True,
        "schedule": [{"at": 50, "set": {"player.reach": 4}}],
        "conditions": [{"name": name, "schedule": [{"at": 20, "hunter": hunter}]} for name, hunter in hunters.items()],
        "outcomes": ["eaten@20"],
        "records": ["series"],
    }
    results = lab.experiment(MEADOW | plan, tmp_path)
    assert results.values("hunted", "eaten@20") == 0 < results.values("hunted", "eaten")
    for when in ("@60", "@90"):
        assert results.values("culled", f"culled{when}") == results.values("hunted", f"eaten{when}")


def test_a_policy_and_an_outcome_from_a_file_give_what_the_loop_does(mine, tmp_path):
    results, own = lab.experiment(mine[0], tmp_path / "out"), {}
    exec((tmp_path / "mine.py").read_text(), own)
    for row in rows_of(tmp_path / "out" / "trials.csv"):
        world, policy = sim.World(sim.preset("meadow"), int(row["seed"]), player=True), own["Zigzag"]()
        while world.tick < 30:
            world.substep(policy(world))
        assert (row["state_hash"], float(row["mine.py:spread"])) == (world.state_hash(), own["spread"](world))
    assert results.finished == 2


def test_an_edited_file_is_a_different_plan_but_its_line_endings_are_not(mine, tmp_path):
    lab.experiment(mine[0], tmp_path / "out")
    source = (tmp_path / "mine.py").read_bytes().replace(b"\r", b"")
    (tmp_path / "mine.py").write_bytes(source.replace(b"\n", b"\r\n"))
    assert lab.experiment(mine[0], tmp_path / "out", trials=3).finished == 3
    (tmp_path / "mine.py").write_bytes(source.replace(b"legs", b"ears"))
    with pytest.raises(SkittishError, match=r"different plan: the digest of mine\.py"):
        lab.experiment(mine[0], tmp_path / "out")


@pytest.mark.slow
def test_a_folder_runs_no_code_though_the_file_lies_in_it(mine, tmp_path):
    plan, marker = mine
    lab.experiment(plan, tmp_path)
    marker.unlink()
    assert "mine.py:spread" in command("report", tmp_path).stdout
    assert "--plan" in command("trial", tmp_path, "meadow", 1).stderr
    assert not marker.exists()
    assert command("trial", tmp_path, "meadow", 1, "--plan", plan).stdout.endswith("Same as the stored result.\n")
    assert marker.exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def spred(world): ...", r"no function spread\. Did you mean spred"),
        ("\nimport absent_module", r"ModuleNotFoundError.*\(mine\.py, line 2\)"),
        ("def spread(", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
    ],
)
def test_a_fault_in_the_users_file_is_named(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    (tmp_path / "plan.toml").write_text('outcomes = ["mine.py:spread"]')
    with pytest.raises(SkittishError, match=cause):
        lab.read_plan(tmp_path / "plan.toml")


@pytest.mark.slow
def test_a_plan_loads_a_brain_of_its_own_from_the_command_line(tmp_path):
    pytest.importorskip("torch")
    (tmp_path / "brain.py").write_text(BRAIN)
    (tmp_path / "plan.toml").write_text(
        'python = "brain.py"\ntrials = 1\nmax_ticks = 3\nset.brain.network = "one-layer"'
    )
    assert command("experiment", tmp_path / "plan.toml", "--out", tmp_path).returncode == 0
    assert command("report", tmp_path).returncode == 0


@pytest.mark.slow
def test_with_no_outcome_named_the_report_leads_with_what_varies_and_pairs_its_tests(tmp_path):
    plan = {"hunter": "chaser", "trials": 10, "max_ticks": 600, "paired": True, "vary": {"learning.rate": [0, 0.04]}}
    sections = lab.write_report(lab.experiment(MEADOW | plan | {"records": ["series"]}, tmp_path))
    assert [section.title for section in sections][:2] == ["Outcomes", "Comparisons of outcomes"]
    row = grid(sections, "Comparisons")[0]
    without, learning = pd.read_csv(tmp_path / "trials.csv")["eaten"].to_numpy().reshape(2, -1)
    test = stats.ttest_rel(learning, without)
    assert (row["Outcome"], row["Verdict"]) == ("eaten", "lower")
    assert row["95% interval"] == "{:.1f} to {:.1f}".format(*test.confidence_interval()).replace("-", "−")

    series = pd.read_csv(tmp_path / "series.csv").query("tick == 600").groupby("condition")["legs"]
    assert [row["legs"] for row in grid(sections, "Over time")] == [
        f"{each.mean():.3f} ± {each.sem():.3f}" for _, each in series
    ]
    assert {"outcome-1.png", "record-1.png"} <= {path.name for path in (tmp_path / "figures").iterdir()}


@pytest.mark.slow
def test_a_time_shift_sets_each_times_wolves_on_each_times_sheep(tmp_path):
    plan = {"preset": "moor", "hunter": "chaser", "trials": 2, "max_ticks": 200, "records": ["time-shift"]}
    plan |= {"set": {"pack": {"size": 3, "evolves": True}, "sheep.initial": 60}, "outcomes": ["pack_flank"]}
    results = lab.experiment(plan, tmp_path)
    world = results.trial("moor", 0).world()
    first = world.flock()
    world.run(200, "chaser")
    wolves = world.pack_hunters()
    rounds = [
        sim.catch_test(world.config, first, wolves[turn % len(wolves)], 1, world.seed + turn) for turn in range(4)
    ]
    cells = pd.read_csv(tmp_path / "time-shift.csv").set_index(["trial", "sheep_tick", "wolf_tick"])["catches"]
    assert cells[0, 0, 200] == pytest.approx(np.mean(rounds))
    assert results.trials["pack_flank"][0] == pytest.approx(np.mean([wolf.flank for wolf in wolves]))
    assert results.trials["state_hash"][0] == world.state_hash()
    gain = cells[:, :, 200].mean() - cells[:, :, 0].mean()
    (row,) = grid(lab.write_report(results), "Wolves of each time")
    assert float(row["Last wolves less first"].split()[0].replace("−", "-")) == pytest.approx(gain, abs=0.051)


@pytest.mark.slow
def test_wolves_that_cannot_mutate_are_the_same_at_every_time(tmp_path):
    plan = {"preset": "moor", "hunter": "chaser", "trials": 1, "max_ticks": 1, "records": ["time-shift"]}
    results = lab.experiment(plan | {"set": {"pack": {"size": 2, "evolves": True, "mutation": 0}}}, tmp_path)
    first_wolves, last_wolves = results.table("time-shift")["catches"].reshape(2, 2).T
    assert first_wolves.tolist() == last_wolves.tolist()


def test_claims_are_judged_in_each_group(tmp_path):
    def claim(says, **test):
        return {"says": says, "outcome": "sheep@0", "condition": "many"} | test

    plan = {
        "max_ticks": 1,
        "trials": 3,
        "records": ["series"],
        "outcomes": [{"luck": lambda world: world.population + world.seed % 7 / 7}],
        "conditions": [{"name": name, "set": {"sheep.initial": count}} for name, count in (("few", 10), ("many", 30))],
        "claims": [
            claim("a", against="few", ratio={"min": 3, "max": 3}),
            claim("b", against="few", difference={"max": 19}),
            claim("c", value={"min": 30}, share=1),
            claim("d", against="few", outcome="luck", **{"is": "higher"}),
            claim("e", against="few", outcome="luck", **{"is": "lower"}),
        ],
    }
    rows = grid(lab.write_report(lab.experiment(MEADOW | plan, tmp_path)), "Claims")
    assert [row[""] for row in rows] == ["met", "missed", "met", "met", "missed"]
    assert rows[0]["Target"] == "sheep@0 in many is at least 3 and at most 3 times that in few"
    assert np.array_equal(lab.Results(tmp_path).plan.claims, lab.read_plan(MEADOW | plan).claims)
