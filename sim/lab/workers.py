"""Runs trials on this computer's cores or on a Dask cluster, a few at a time, so that memory stays flat."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import islice
from threading import Event

from numba.core.config import NUMBA_DEFAULT_NUM_THREADS as USABLE_CORES

from sim.base.errors import SkittishError, need_extra, whole_number
from sim.lab.identity import rules_digest
from sim.lab.plan import Outcome, Trial, method_module

MAX_WORKERS = 1024
QUEUED_PER_WORKER = 4
CONNECT_SECONDS = 10
RECOUNT_SECONDS = 1  # How often a waiting run looks for workers that have joined.
LOST = "Lost the Dask scheduler. The finished trials are kept, and the same command goes on from here."


def attempt(trial: Trial, rules: str) -> Outcome:
    """Run a trial. Whatever goes wrong is its outcome."""
    try:
        if rules_digest(trial.method) != rules:
            raise SkittishError("This worker has a different version of Skittish.")
        outcome: Outcome = method_module(trial.method).run_trial(trial)
    except Exception as error:
        return _failure(error)
    return outcome


def _failure(error: Exception) -> Outcome:
    return Outcome({}, error=" ".join(f"{type(error).__name__}: {error}".split()))


@dataclass
class Workers:
    executor: Executor
    count: Callable[[], int]
    stop: Event | None = None

    def finish(self, trials: Iterable[Trial]) -> Iterator[list[tuple[Trial, Outcome]]]:
        """Run the trials, and yield them in the batches in which they end."""
        waiting = iter(trials)
        running: dict[Future[Outcome], Trial] = {}
        ended: list[tuple[Trial, Outcome]] = []
        while True:
            for trial in islice(waiting, max(QUEUED_PER_WORKER * self.count() - len(running), 0)):
                future = self.executor.submit(attempt, replace(trial, stop=self.stop), rules_digest(trial.method))
                running[future] = trial
            if ended:
                yield ended
            if not running:
                return
            done, _ = wait(running, RECOUNT_SECONDS, FIRST_COMPLETED)
            ended = [(running.pop(future), _outcome_of(future)) for future in done if not future.cancelled()]
            if len(ended) < len(done):
                raise SkittishError(LOST)


def _outcome_of(future: Future[Outcome]) -> Outcome:
    try:
        return future.result()
    except Exception as error:  # A cluster gives up on a trial that has taken down several workers.
        return _failure(error)


@contextmanager
def threads(wanted: int | None = None) -> Iterator[Workers]:
    """The engine releases the interpreter's lock, so threads use every core, and none can outlive a killed run."""
    count = whole_number("workers", USABLE_CORES if wanted is None else wanted, 1, MAX_WORKERS)
    executor, stop = ThreadPoolExecutor(count), Event()
    try:
        yield Workers(executor, lambda: count, stop)
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    need_extra("--scheduler", "cluster", "distributed")
    distributed = import_module("distributed")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SkittishError(f"Cannot reach a Dask scheduler at {address}: {error}.") from None

    def count() -> int:
        if client.status != "running":
            raise SkittishError(LOST)
        return max(int(client.scheduler_info().get("total_threads", 1)), 1)

    with client:
        yield Workers(client.get_executor(pure=False), count)
