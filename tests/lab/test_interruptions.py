"""The real command, stopped in each way that happens."""

import os
import signal

import pytest

from sim import SkittishError, lab
from tests.lab.helpers import start, stored_trials, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")]


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Background jobs are born ignoring it.


def assert_resumes(medium, folder, trials_run):
    plan, expected = medium
    kept = stored_trials(folder)
    assert 0 < kept < 200
    lab.experiment(plan, folder)
    assert len(trials_run) == 200 - kept
    assert (folder / "trials.csv").read_bytes() == expected


def test_a_second_run_is_refused_and_a_killed_one_resumes(medium, tmp_path, trials_run):
    with start("experiment", medium[0], "--out", tmp_path, "--workers", 1) as process:
        try:
            wait_until(lambda: stored_trials(tmp_path) >= 10)
            process.send_signal(signal.SIGSTOP)
            with pytest.raises(SkittishError, match="Another experiment or run"):
                lab.experiment(medium[0], tmp_path)
        finally:
            process.kill()
    lab.write_report(tmp_path)
    assert "Partial results" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert_resumes(medium, tmp_path, trials_run)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_polite_stop_ends_even_an_endless_trial_and_keeps_the_rest(tmp_path, stop):
    (tmp_path / "plan.toml").write_text(
        "trials = 1\nmax_ticks = 1e12\n[set]\nwolves = {initial = 0, respawn = false}\nmating.min_energy = 1000\n"
        "sheep = {move_cost = 0, failed_eating_cost = 0}\n[vary]\nsheep.lifespan = [10, 1e9]"
    )
    with start("experiment", tmp_path / "plan.toml", "--out", tmp_path, preexec_fn=hear_ctrl_c) as process:
        try:
            wait_until(lambda: stored_trials(tmp_path) == 1)
            process.send_signal(stop)
            _, errors = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 128 + stop
    assert errors.splitlines() == ["Stopped. The finished trials are kept, and the same command goes on from here."]
    assert lab.Results(tmp_path).trials["error"].tolist() == [""]


def test_a_full_disk_gets_one_line_and_resumes(medium, tmp_path, trials_run):
    def little_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    with start("experiment", medium[0], "--out", tmp_path, preexec_fn=little_room) as process:
        _, errors = process.communicate()
    assert (process.returncode, errors.count("\n")) == (2, 1)
    assert "results.sqlite" in errors
    assert_resumes(medium, tmp_path, trials_run)
