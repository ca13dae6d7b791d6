"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from sim import SkittishError, lab
from sim.lab import workers
from tests.lab.helpers import TINY, stored_trials, wait_until


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, its process and those of the workers."""
    with ExitStack() as processes:

        def dask(role, *words):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", *map(str, words)]
            process = processes.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            processes.callback(process.kill)
            return process

        card = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        options = ("--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)
        yield address, scheduler, [dask("worker", address, *options) for _ in range(2)]


def test_a_cluster_gives_the_same_results_through_the_loss_of_a_worker_and_then_the_scheduler(
    cluster, medium, tmp_path, trials_run
):
    (address, scheduler, (doomed, _)), (plan, expected) = cluster, medium
    from distributed import Client

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
    with ThreadPoolExecutor(1) as background:
        run = background.submit(lab.experiment, plan, tmp_path / "out", scheduler=address)
        wait_until(lambda: stored_trials(tmp_path / "out") >= 30 or run.done())
        doomed.kill()
        assert stored_trials(tmp_path / "out") < 200
        run.result(timeout=300)
        assert (tmp_path / "out" / "trials.csv").read_bytes() == expected
        assert trials_run == []  # None ran here.

        run = background.submit(lab.experiment, plan, tmp_path / "out", scheduler=address, trials=5000)
        wait_until(lambda: stored_trials(tmp_path / "out") >= 210 or run.done())
        scheduler.kill()
        with pytest.raises(SkittishError, match="Lost the Dask scheduler"):
            run.result(timeout=300)
    assert set(lab.Results(tmp_path / "out").trials["error"]) == {""}


def test_a_worker_with_other_rules_refuses_the_trial():
    plan = lab.read_plan(TINY)
    assert "different version" in workers.attempt(plan.trial(plan.conditions[0], 0), "other rules").error


def test_a_bad_address_gets_one_line(tmp_path):
    with pytest.raises(SkittishError, match="Cannot reach a Dask scheduler"):
        lab.experiment(TINY, tmp_path / "out", scheduler="tcp://127.0.0.1:no-port")
    assert not (tmp_path / "out").exists()
