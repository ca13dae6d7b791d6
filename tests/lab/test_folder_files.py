"""An experiment replaces only its own files, and never puts older results over newer ones."""

from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event

import pytest

from sim import SkittishError, lab
from sim.base import tables
from tests.lab.helpers import TINY, contents, rows_of

PLAN = TINY | {"trials": 2, "records": ["series", "ancestry"], "vary": {"mating.merge": ["random"]}}


@pytest.mark.parametrize(
    "name", ["trials.csv", "series.csv", "plan.json", "figures/means.png", "ancestry/condition-1-trial-0.csv"]
)
def test_someone_elses_file_is_refused_before_any_trial_unless_it_may_be_overwritten(tmp_path, trials_run, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(SkittishError, match="--force"):
        lab.experiment(PLAN, tmp_path)
    assert (contents(tmp_path), trials_run) == ({tmp_path / name: b"mine"}, [])
    results = lab.experiment(PLAN, tmp_path, overwrite=True)
    if name.startswith("figures"):
        lab.write_report(results, overwrite=True)
    assert (tmp_path / name).read_bytes() != b"mine"


@pytest.mark.slow
def test_an_edited_file_is_kept_and_other_files_are_no_obstacle(tmp_path, skittish):
    (tmp_path / "figures").mkdir()
    for name in ("notes.csv", "events.csv", "figures/mine.png"):
        (tmp_path / name).write_text("mine")
    lab.experiment(PLAN, tmp_path)
    (tmp_path / "trials.csv").write_text("mine")
    status, _, errors = skittish("report", tmp_path)
    assert (status, "trials.csv" in errors, list(contents(tmp_path).values()).count(b"mine")) == (2, True, 4)
    assert skittish("report", tmp_path, "--force")[0] == 0
    assert list(contents(tmp_path).values()).count(b"mine") == 3


@pytest.mark.slow
def test_with_trials_csv_open_in_a_spreadsheet_the_results_land_beside_it(tmp_path, monkeypatch, skittish, caplog):
    def replace_as_windows_does(draft, target, _replace=Path.replace):
        if target.name == "trials.csv":
            raise PermissionError(13, "Access is denied")
        return _replace(draft, target)

    (tmp_path / "plan.toml").write_text("max_ticks = 5\nset.mating.merge = 'random'")
    lab.experiment(tmp_path / "plan.toml", tmp_path, trials=1)
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    assert skittish("experiment", tmp_path / "plan.toml", "--out", tmp_path, "--trials", 3)[0] == 0
    assert "trials-2.csv" in caplog.text
    assert [len(rows_of(tmp_path / name)) for name in ("trials.csv", "trials-2.csv")] == [1, 3]
    assert (tmp_path / "report.html").exists()


@pytest.mark.slow
def test_results_read_before_an_experiment_ended_do_not_put_back_a_partial_report(tmp_path):
    early = lab.experiment(PLAN, tmp_path, trials=1)
    lab.write_report(lab.experiment(PLAN, tmp_path))
    whole = contents(tmp_path)
    early.export()
    lab.write_report(early)
    assert contents(tmp_path) == whole


@pytest.mark.slow
def test_an_experiment_that_ends_during_an_export_has_the_last_word(tmp_path, monkeypatch):
    early, begun, resume = lab.experiment(PLAN, tmp_path, trials=1), Event(), Event()

    def slowly_the_first_time(*arguments, _write=tables.write_csv):
        if not begun.is_set():
            begun.set()
            resume.wait()
        _write(*arguments)

    monkeypatch.setattr(tables, "write_csv", slowly_the_first_time)
    with ThreadPoolExecutor(2) as pool:
        export = pool.submit(early.export)
        begun.wait()
        wait([experiment := pool.submit(lab.experiment, PLAN, tmp_path)], timeout=1)
        resume.set()
        export.result(), experiment.result()
    assert len(rows_of(tmp_path / "trials.csv")) == 2
