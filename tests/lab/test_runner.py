import json
import shutil
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sim
from sim import SkittishError, lab
from sim.lab import trial as playing
from tests.damage import edit_results
from tests.lab.helpers import TINY, contents, rows_of

SAMPLE = Path(__file__).parents[1] / "samples" / "experiment-1.sqlite"


def test_each_row_is_what_its_seed_gives_in_a_world_of_its_own(tmp_path):
    lab.experiment(TINY | {"max_ticks": 150}, tmp_path)
    rows = rows_of(tmp_path / "trials.csv")
    assert list(rows[0])[:6] == ["condition", "mating.merge", "trial", "seed", "survival_ticks", "censored"]
    assert [(row["condition"], row["trial"]) for row in rows] == [
        (merge, str(number)) for merge in ("random", "other-genome") for number in range(6)
    ]
    assert {row["censored"] for row in rows} == {"true", "false"}
    for row in rows:
        world = sim.World(sim.preset("paper", TINY["set"] | {"mating.merge": row["mating.merge"]}), int(row["seed"]))
        world.run(150)
        assert (row["survival_ticks"], row["state_hash"]) == (str(world.tick), world.state_hash())
        assert row["censored"] == ("false" if world.extinct else "true")


def test_pandas_takes_the_tables_as_they_are(tmp_path):
    results = lab.experiment(TINY | {"records": ["series"]}, tmp_path)
    from_file = pd.read_csv(tmp_path / "trials.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(pd.DataFrame(results.trials), from_file, check_dtype=False)
    from_file = pd.read_csv(tmp_path / "series.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(results.table("series")), from_file, check_dtype=False)


def test_any_number_of_workers_gives_the_same_files(tmp_path):
    plan = TINY | {"records": ["series", "events"]}
    for workers in (1, 5):
        lab.experiment(plan, tmp_path / str(workers), workers=workers)
    for name in ("trials.csv", "series.csv", "events.csv", "plan.json"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "5" / name).read_bytes()


def test_more_trials_adds_only_the_new_ones_and_fewer_loses_none(tmp_path, trials_run):
    lab.experiment(TINY, tmp_path / "whole")
    lab.experiment(TINY, tmp_path / "grown", trials=5)
    trials_run.clear()
    assert lab.experiment(TINY, tmp_path / "grown", trials=2).finished == 4
    lab.experiment(TINY | {"name": "Renamed"}, tmp_path / "grown")
    assert sorted(trials_run) == [("other-genome", 5), ("random", 5)]
    assert (tmp_path / "grown" / "trials.csv").read_bytes() == (tmp_path / "whole" / "trials.csv").read_bytes()


@pytest.mark.slow
def test_fewer_trials_leave_no_stray_tree_and_say_how_to_get_the_rest_back(tmp_path, skittish):
    def trees():
        return {path.name: path.read_bytes() for path in (tmp_path / "ancestry").iterdir()}

    plan = TINY | {"records": ["ancestry"]}
    lab.experiment(plan, tmp_path, trials=3)
    whole = trees()
    lab.experiment(plan, tmp_path, trials=1)
    assert sorted(trees()) == ["condition-1-trial-0.csv", "condition-2-trial-0.csv"]
    assert "4 more trials are stored. To include them, run the plan with --trials 3." in skittish("report", tmp_path)[1]
    assert lab.experiment(plan, tmp_path, trials=3).left_out == []
    assert trees() == whole


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "seed is 1 there and 2 here"),
        ({"max_ticks": 401}, "max_ticks"),
        ({"hunter": "chaser"}, "hunter of condition 1"),
        ({"set": TINY["set"] | {"learning.rate": 0}}, "learning.rate of condition 1"),
        ({"outcomes": ["final.wariness"]}, "the outcome final.wariness"),
        ({"schedule": [{"at": 9, "hunter": "cull"}]}, "schedule of condition 1"),
        ({"vary": {"mating.merge": ["random"]}}, "number of conditions"),
    ],
)
def test_a_different_plan_is_refused_and_changes_nothing(tmp_path, change, cause):
    lab.experiment(TINY, tmp_path, trials=1)
    before = contents(tmp_path)
    with pytest.raises(SkittishError, match=cause):
        lab.experiment(TINY | change, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_failed_trial_is_reported_then_tried_again(tmp_path, monkeypatch, skittish):
    (tmp_path / "plan.toml").write_text("trials = 3\nmax_ticks = 20\nset.mating.merge = 'random'")
    command, run_trial = ("experiment", tmp_path / "plan.toml", "--out", tmp_path), playing.run_trial
    with monkeypatch.context() as patch:
        patch.setattr(playing, "run_trial", lambda trial: 1 / 0 if trial.number == 1 else run_trial(trial))
        status, _, errors = skittish(*command)
    assert status == 1
    assert "1 of 3 trials failed" in errors
    failed = rows_of(tmp_path / "trials.csv")[1]
    assert (failed["survival_ticks"], failed["error"]) == ("", "ZeroDivisionError: division by zero")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in page
    assert "Partial results" in page

    assert skittish(*command)[0] == 0
    assert [row["error"] for row in rows_of(tmp_path / "trials.csv")] == [""] * 3
    assert "Partial results" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_any_trial_can_be_rerun_or_saved_from_the_folder_alone(tmp_path, skittish):
    founders = tmp_path / "mine.flock"
    sim.World(sim.preset("meadow"), seed=3).flock().save(founders)
    plan = {"preset": "meadow", "founders": founders, "trials": 2, "max_ticks": 50}
    lab.experiment(plan | {"vary": {"hunter": ["cull", "light-eater"]}}, tmp_path)
    founders.unlink()
    row = rows_of(tmp_path / "trials.csv")[3]

    status, output, _ = skittish("trial", tmp_path, "Light_Eater", 1)
    assert (status, output.splitlines()[-1]) == (0, "Same as the stored result.")
    assert skittish("trial", tmp_path, "light-eater", 1, "--save-start", tmp_path / "start")[0] == 0
    _, output, _ = skittish("run", "--load", tmp_path / "start", "--hunter", "light-eater", "--ticks", 50, "--json")
    assert json.loads(output)["state_hash"] == row["state_hash"]
    assert skittish("trial", tmp_path, "cull", 2)[0] == skittish("trial", tmp_path, "chaser", 0)[0] == 2

    edit_results(tmp_path, "UPDATE trials SET columns = json_set(columns, '$.births', -1)")
    assert skittish("trial", tmp_path, "cull", 0)[0] == 1


def test_a_trial_is_found_by_its_name_however_that_is_spelled(tmp_path, skittish):
    plan = {"trials": 1, "max_ticks": 5, "vary": {"learning.rate": [0, 0.5]}, "conditions": [{"name": "=a"}]}
    results = lab.experiment(plan, tmp_path)
    in_the_file = rows_of(tmp_path / "trials.csv")[0]["condition"]
    assert in_the_file == "'=a, learning.rate=0.0"
    for name in (in_the_file, "=a, learning.rate=0", "=A,learning.rate = 0e0"):
        assert results.condition(name) == results.plan.conditions[0]
    assert skittish("trial", tmp_path, "=a, learning.rate=.5", 0)[0] == 0


def test_every_setting_that_differs_between_conditions_is_a_column(tmp_path):
    conditions = [{"name": "a", "set": {"grass.energy": 12}}, {"name": "b", "hunter": "cull"}]
    lab.experiment({"trials": 1, "max_ticks": 5, "conditions": conditions}, tmp_path)
    rows = [list(row.items())[:4] for row in rows_of(tmp_path / "trials.csv")]
    assert rows == [
        [("condition", "a"), ("grass.energy", "12"), ("hunter", "none"), ("trial", "0")],
        [("condition", "b"), ("grass.energy", "20"), ("hunter", "cull"), ("trial", "0")],
    ]


def test_a_list_is_one_cell_and_a_released_shorthand_keeps_its_name(tmp_path):
    plan = {"preset": "moor", "trials": 1, "max_ticks": 2, "outcomes": ["final.horns"]}
    lab.experiment(
        plan | {"vary": {"body.genes": [["wool", "legs", "ears"], ["wool", "legs", "ears", "horns"]]}}, tmp_path
    )
    without, horned = rows_of(tmp_path / "trials.csv")
    assert (without["body.genes"], without["final.horns"]) == ("wool+legs+ears", "")
    assert float(horned["final.horns"]) > 0
    released = lab.read_plan({"preset": "poster", "vary": {"senses.set": ["Bearings", "directions"]}})
    assert [condition.name for condition in released.conditions] == ["bearings", "directions"]


def test_numpys_numbers_and_a_flock_work_in_a_plan(tmp_path):
    flock = sim.World(sim.preset("meadow"), seed=3).flock()
    flock.save(tmp_path / "mine.flock")

    def plan(whole, real, truth, founders):
        hunted = {"name": "a", "hunter": sim.Hunter({"legs": real(3)}, charge_from=whole(2))}
        varied = {"sheep.initial": [whole(9)], "grass.energy": [real(8.5)]}
        return {
            "preset": "meadow",
            "founders": founders,
            "trials": whole(2),
            "max_ticks": whole(20),
            "paired": truth(1),
            "conditions": [hunted],
            "vary": varied,
        }

    lab.experiment(plan(np.int64, np.float32, np.bool_, flock), tmp_path / "numpy")
    lab.experiment(plan(int, float, bool, tmp_path / "mine.flock"), tmp_path / "plain")
    assert rows_of(tmp_path / "numpy" / "trials.csv") == rows_of(tmp_path / "plain" / "trials.csv")
    assert lab.experiment(plan(int, float, bool, flock), tmp_path / "numpy", trials=3).finished == 3


def test_the_folder_names_every_setting(tmp_path):
    lab.experiment(TINY, tmp_path, trials=1)
    stored = json.loads((tmp_path / "plan.json").read_text())
    assert stored["plan"]["conditions"][1]["settings"] == sim.preset("paper", TINY["set"]).flat()
    assert stored["version"]


@pytest.mark.slow
def test_finished_trials_are_not_kept_in_memory(tmp_path):
    def peak(trials):
        tracemalloc.start()
        lab.experiment(plan, tmp_path / str(trials), trials=trials, workers=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    plan = {"max_ticks": 1, "records": ["genomes"], "set": {"mating.merge": "random"}}
    peak(1)
    assert peak(50) - peak(10) < 40 * 24_000  # A trial's genomes alone take 48,000 bytes, and its world far more.


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 99", "newer Skittish"),
        ("UPDATE experiment SET description = json_set(description, '$.plan.weather', 1)", "newer Skittish"),
        ("UPDATE experiment SET description = json_set(description, '$.plan.findings', 'os')", "findings must be"),
        ("DROP TABLE trials", "its tables"),
        ("UPDATE experiment SET description = '{}'", "damaged"),
        ("UPDATE experiment SET description = json_set(description, '$.plan.method', 'os')", "method must be"),
        ("UPDATE experiment SET description = json_set(description, '$.plan.trials', 'many')", "trials must be"),
        ("UPDATE experiment SET description = json_remove(description, '$.rules')", "damaged"),
        ("UPDATE trials SET columns = '[1'", "damaged"),
        ("UPDATE trials SET columns = '{}'", "damaged"),
        ("UPDATE records SET arrays = substr(arrays, 1, 90)", "damaged"),
        ("UPDATE records SET name = '../series'", "damaged"),
    ],
)
def test_a_damaged_folder_gets_one_line(tmp_path, skittish, damage, cause):
    shutil.copy(SAMPLE, tmp_path / "results.sqlite")
    edit_results(tmp_path, damage)
    status, _, errors = skittish("report", tmp_path)
    assert (status, errors.count("\n")) == (2, 1)
    assert cause in errors


@pytest.mark.parametrize("change", [(b'"births": ', b'"births":9'), (b"random{", b"randon{")], ids=["result", "name"])
def test_a_changed_byte_is_neither_reported_nor_resumed(tmp_path, change):
    lab.experiment(TINY, tmp_path, trials=1)
    path = tmp_path / "results.sqlite"
    path.write_bytes(path.read_bytes().replace(*change, 1))
    for use in (lab.Results, partial(lab.experiment, TINY)):
        with pytest.raises(SkittishError, match="checksum"):
            use(tmp_path)


def test_a_folder_with_no_experiment_gets_one_line(tmp_path, skittish):
    assert "holds no experiment" in skittish("report", tmp_path)[2]
    (tmp_path / "results.sqlite").write_text("Not a database at all. " * 20)
    assert skittish("report", tmp_path)[0] == 2
