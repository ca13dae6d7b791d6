"""Runs trials on this computer's cores, a few at a time, so that memory stays flat."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from threading import Event
from typing import Protocol

from sim.base.cores import usable_cores
from sim.base.errors import whole_number
from sim.lab import trial as playing
from sim.lab.plan import Outcome, Trial
from sim.lab.user_code import described

MAX_WORKERS = 1024
QUEUED_PER_WORKER = 4
RECOUNT_SECONDS = 0.5  # How often a waiting run looks for workers that have come or gone.


class Workers(Protocol):
    def count(self) -> int:
        """How many trials can run at once just now."""

    def submit(self, trial: Trial) -> Future[Outcome]: ...

    def outcome(self, future: Future[Outcome]) -> Outcome | None:
        """Of a future that is done. None if its trial must be submitted again."""


def attempt(trial: Trial) -> Outcome:
    """Run a trial. Whatever goes wrong is its outcome."""
    try:
        return playing.run_trial(trial)
    except (Exception, SystemExit) as error:
        return Outcome({}, error=described(error))


def finish(workers: Workers, trials: Iterable[Trial]) -> Iterator[list[tuple[Trial, Outcome]]]:
    """Run the trials, and yield them in the batches in which they end."""
    later = iter(trials)
    waiting = deque(islice(later, 1))
    running: dict[Future[Outcome], Trial] = {}
    ended: list[tuple[Trial, Outcome]] = []
    while waiting or running:
        try:
            room = QUEUED_PER_WORKER * workers.count()
            while waiting and len(running) < room:
                running[workers.submit(waiting[0])] = waiting[0]
                waiting.popleft()
                waiting.extend(islice(later, 1))
        finally:  # What has ended is kept even if the workers are lost.
            if ended:
                yield ended
        if not running:
            time.sleep(RECOUNT_SECONDS)
        wait(running, RECOUNT_SECONDS, FIRST_COMPLETED)
        ended = []
        for future in [future for future in running if future.done()]:
            trial, outcome = running.pop(future), workers.outcome(future)
            if outcome is None:
                waiting.appendleft(trial)
            else:
                ended.append((trial, outcome))
    if ended:
        yield ended


class Threads:
    """The engine releases the interpreter's lock, so threads use every core, and none can outlive a killed run."""

    def __init__(self, count: int) -> None:
        self._count, self._executor, self._stop = count, ThreadPoolExecutor(count), Event()

    def count(self) -> int:
        return self._count

    def submit(self, trial: Trial) -> Future[Outcome]:
        return self._executor.submit(attempt, replace(trial, stop=self._stop))

    def outcome(self, future: Future[Outcome]) -> Outcome:
        return future.result()

    def run_all(self, trials: Sequence[Trial]) -> list[Outcome]:
        ended = {id(trial): outcome for batch in finish(self, trials) for trial, outcome in batch}
        return [ended[id(trial)] for trial in trials]

    def close(self) -> None:
        self._stop.set()
        self._executor.shutdown(cancel_futures=True)


@contextmanager
def threads(wanted: int | None = None) -> Iterator[Threads]:
    wanted = min(usable_cores(), MAX_WORKERS) if wanted is None else wanted
    pool = Threads(whole_number("workers", wanted, 1, MAX_WORKERS))
    try:
        yield pool
    finally:
        pool.close()
