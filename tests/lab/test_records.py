import json

import numpy as np
import pandas as pd
import pytest

import sim
from sim import lab
from sim.base import tables
from sim.lab import recorder
from sim.lab.recorder import RECORDS
from sim.study.series import series_columns
from tests.lab.helpers import TINY

WORLD = ("--preset", "paper", "--seed", 5, "--set", "world.size=31", "--set", "sheep.initial=40")


@pytest.fixture
def recorded(tmp_path, skittish):
    """The summary of a run with every record, and the records."""
    records = ("--record", ",".join(RECORDS), "--record-every", 7, "--out", tmp_path)
    _, output, _ = skittish("run", *WORLD, "--ticks", 120, "--json", *records)
    return json.loads(output), {name: pd.read_csv(tmp_path / f"{name}.csv") for name in RECORDS}


@pytest.mark.parametrize("hunter", ["chaser", "cull"])
@pytest.mark.parametrize("record", ["series", "events"])
def test_recording_leaves_the_world_alone(tmp_path, skittish, hunter, record):
    command = ("run", "--seed", 2, "--ticks", 60, "--hunter", hunter, "--json")
    plain, watched = skittish(*command), skittish(*command, "--record", record, "--out", tmp_path)
    assert json.loads(plain[1])["state_hash"] == json.loads(watched[1])["state_hash"]


def test_the_series_and_events_agree_with_each_other_and_the_world(recorded):
    summary, records = recorded
    series, events = records["series"], records["events"]
    assert series["tick"].tolist() == [*range(0, 120, 7), 120]
    assert series["sheep"].iloc[-1] == summary["sheep"] > 0
    change = events["event"].map({"birth": 1, "death": -1})
    assert series["sheep"].tolist() == [40 + change[events["tick"] <= tick].sum() for tick in series["tick"]]
    assert {cause: (events["cause"] == cause).sum() for cause in summary["deaths"]} == summary["deaths"]
    assert series.iloc[-1][list(summary["deaths"])].to_dict() == summary["deaths"]


def test_genomes_are_exact_and_listed_once(recorded):
    genomes = recorded[1]["genomes"].set_index("id")
    assert genomes.index.is_unique
    world = sim.World(sim.preset("paper", {"world.size": 31, "sheep.initial": 40}), seed=5)
    world.run(120)
    flock = world.flock()
    assert np.array_equal(genomes.loc[world.sheep["id"], list(flock.genes)].to_numpy(np.float32), flock.genomes)


def test_both_kinds_of_ancestry_follow_the_alife_data_standards(recorded):
    summary, records = recorded
    births = records["events"].query("event == 'birth'")
    deaths = records["events"].query("event == 'death'").set_index("id")["tick"]
    for name, parents in (("ancestry", ["mother", "father"]), ("matriline", ["mother"])):
        tree = records[name]
        assert list(tree) == ["id", "ancestor_list", "origin_time", "destruction_time"]
        assert tree["id"].tolist() == list(range(40 + summary["births"]))
        assert tree["ancestor_list"][:40].tolist() == ["[none]"] * 40
        assert tree["ancestor_list"][40:].map(json.loads).tolist() == births[parents].to_numpy().tolist()
        assert tree["origin_time"].tolist() == [0] * 40 + births["tick"].tolist()
        assert tree.set_index("id")["destruction_time"].dropna().to_dict() == deaths.to_dict()


def test_records_are_the_same_however_often_they_are_written(recorded, tmp_path, skittish, monkeypatch):
    monkeypatch.setattr(recorder, "BYTES_IN_A_BATCH", 0)
    records = ("--record", ",".join(RECORDS), "--record-every", 7, "--out", tmp_path / "often")
    skittish("run", *WORLD, "--ticks", 120, *records)
    for name in RECORDS:
        assert (tmp_path / "often" / f"{name}.csv").read_bytes() == (tmp_path / f"{name}.csv").read_bytes()


@pytest.mark.parametrize("record", RECORDS)
def test_a_long_run_writes_each_record_as_it_goes(record):
    world, rows = sim.World(sim.preset("meadow"), seed=1), []
    taker = recorder.RecordTaker(world, [record], 2, lambda _, table: rows.append(tables.length(table)))
    taker.run(10_000, None)
    before_the_end = sum(rows)
    taker.finish()
    assert before_the_end > sum(rows) / 2


def test_the_ancestry_before_a_save_and_after_its_load_join_into_that_of_an_unbroken_run(tmp_path, skittish):
    def ancestry(name, *words):
        skittish("run", *words, "--record", "ancestry", "--out", tmp_path / name)
        return pd.read_csv(tmp_path / name / "ancestry.csv").set_index("id")

    whole = ancestry("whole", *WORLD, "--ticks", 100)
    before = ancestry("before", *WORLD, "--ticks", 50, "--save", tmp_path / "save")
    after = ancestry("after", "--load", tmp_path / "save", "--ticks", 50)
    assert (before.loc[before.index.intersection(after.index), "ancestor_list"] != "[none]").sum() > 10
    pd.testing.assert_frame_equal(after, whole.loc[after.index])
    pd.testing.assert_frame_equal(after.combine_first(before), whole)


def test_an_experiment_records_each_trial_to_its_last_tick(tmp_path):
    trials = pd.DataFrame(lab.experiment(TINY | {"records": list(RECORDS)}, tmp_path, trials=2).trials)
    last = pd.read_csv(tmp_path / "series.csv").groupby(["condition", "trial"], sort=False).last()
    assert last["tick"].tolist() == trials["survival_ticks"].tolist()
    trees = [pd.read_csv(path) for path in sorted((tmp_path / "matriline").iterdir())]
    assert [len(tree) for tree in trees] == (trials["births"] + 12).tolist()


def test_a_run_of_no_ticks_still_writes_each_header(tmp_path, skittish):
    skittish("run", *WORLD, "--ticks", 0, "--record", "events", "--record", "ancestry", "--out", tmp_path)
    assert pd.read_csv(tmp_path / "events.csv").shape == (0, 10)
    assert len(pd.read_csv(tmp_path / "ancestry.csv")) == 40


def test_the_series_has_the_released_columns_and_then_what_was_learned(tmp_path, skittish):
    skittish("run", "--seed", 1, "--ticks", 100, "--hunter", "chaser", "--record", "series", "--out", tmp_path)
    series = pd.read_csv(tmp_path / "series.csv")
    assert " ".join(series) == (
        "tick sheep wolves births eaten starved old_age culled energy age generation wool legs ears wariness flocking "
        "choosiness learned_wariness learned_flocking learned_choosiness"
    )
    world = sim.World(sim.preset("meadow"), seed=1, player=True)
    world.run(100, "chaser")
    assert list(series) == series_columns(world.config)
    assert series["learned_wariness"].iloc[-1] == pytest.approx(world.sheep_as_learned["wariness"].mean())
    assert series["wariness"].iloc[-1] == pytest.approx(world.sheep["wariness"].mean())
    assert series["learned_wariness"].iloc[-1] != series["wariness"].iloc[-1]


def test_records_need_a_folder_and_replace_only_records(tmp_path, skittish):
    (tmp_path / "series.csv").write_text("mine")
    assert skittish("run", "--record", "series")[0] == 2
    assert skittish("run", "--out", tmp_path)[0] == 2
    assert skittish("run", "--record", "series", "--out", tmp_path)[0] == 2
    assert (tmp_path / "series.csv").read_text() == "mine"
    for force in (["--force"], []):
        assert skittish("run", "--ticks", 1, "--record", "series", "--out", tmp_path, *force)[0] == 0
