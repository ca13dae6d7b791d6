"""A real Dask scheduler and worker processes, on loopback."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from sim import SkittishError, lab
from tests.lab.helpers import TINY, stored_trials, wait_until
from tests.processes import ROOT

pytestmark = pytest.mark.slow

OTHER_RULES = """
from sim.world.world import World

def run(world, ticks, *arguments, _run=World.run, **options):
    world.cull(1)
    _run(world, ticks, *arguments, **options)

World.run = run
"""


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address and process, and a function that starts a worker for it in an empty folder."""
    with ExitStack() as processes:

        def start(role, *words):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", *map(str, words)]
            environment = os.environ | {"PYTHONPATH": str(ROOT)}
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=elsewhere, env=environment)
            processes.enter_context(process)
            processes.callback(process.kill)
            return process

        elsewhere, card = tmp_path / "elsewhere", tmp_path / "scheduler.json"
        elsewhere.mkdir()
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        yield (
            address,
            scheduler,
            partial(start, "worker", address, "--no-nanny", "--nthreads", 1, "--local-directory", elsewhere),
        )


def test_a_cluster_gives_the_same_results_through_the_loss_of_its_workers_and_then_the_scheduler(
    dask, medium, tmp_path, trials_run
):
    (address, scheduler, worker), (plan, expected) = dask, medium
    doomed = worker()
    with ThreadPoolExecutor(1) as background:
        run = background.submit(lab.experiment, plan, tmp_path / "out", scheduler=address)
        wait_until(lambda: stored_trials(tmp_path / "out") >= 30 or run.done())
        doomed.kill()
        worker()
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


def test_a_worker_with_other_rules_is_named_and_left_out_and_the_plans_python_reaches_the_rest(dask, tmp_path, caplog):
    address, _, worker = dask
    (tmp_path / "other.py").write_text(OTHER_RULES)
    (tmp_path / "mine.py").write_text("def oldest(world):\n    return world.sheep['age'].max(initial=0)")
    plan = TINY | {"trials": 20, "outcomes": [f"{tmp_path / 'mine.py'}:oldest", {"ticks": lambda world: world.tick}]}
    worker("--preload", tmp_path / "other.py")
    with pytest.raises(SkittishError, match=r"No Dask worker has these rules\. On tcp://127"):
        lab.experiment(plan, tmp_path / "there", scheduler=address)

    worker()
    from distributed import Client

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
    caplog.clear()
    assert lab.experiment(plan, tmp_path / "there", scheduler=address).finished == 40
    assert caplog.text.count("Not using the Dask worker tcp://127.0.0.1:") == 1
    lab.experiment(plan, tmp_path / "here")
    assert (tmp_path / "there" / "trials.csv").read_bytes() == (tmp_path / "here" / "trials.csv").read_bytes()


def test_a_bad_address_gets_one_line(tmp_path):
    with pytest.raises(SkittishError, match="Cannot reach a Dask scheduler"):
        lab.experiment(TINY, tmp_path / "out", scheduler="tcp://127.0.0.1:no-port")
    assert not (tmp_path / "out").exists()
