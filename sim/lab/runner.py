"""Runs whatever trials of a plan its folder still lacks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from sim.base import store, writing
from sim.base.errors import SkittishError
from sim.lab import identity, preferences, results_db
from sim.lab import workers as pools
from sim.lab.plan import Plan, Trial
from sim.lab.planning import read_plan
from sim.lab.results import PREFERENCES, Results
from sim.world.progress import load_engine, progress_bars


def experiment(
    plan: store.FilePath | Mapping[str, Any] | Plan,
    out: store.FilePath,
    *,
    trials: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Results:
    """Run a plan (a file, a dictionary or a built-in name) into a folder, going on from whatever is there."""
    plan, folder = read_plan(plan, trials), Path(out)
    if workers is not None and scheduler:
        raise SkittishError("A cluster has its own workers, so --scheduler does not take --workers.")
    with (
        pools.cluster(scheduler) if scheduler else pools.threads(workers) as pool,
        _claimed(folder),
        results_db.opened(folder, writing=True) as book,
        progress_bars() as bars,
    ):
        description = identity.description(plan)
        if (stored := book.description()) is not None:
            book.plan()  # Refuses a damaged one.
            identity.check_same(folder, stored, description)
        book.describe(description, plan.flocks())

        if not scheduler:
            load_engine(bars)
        missing = _missing(plan, book)
        task = bars.add_task("Trials", total=missing.size, completed=int((~missing).sum()))
        for ended in pool.finish(_trials(plan, missing)):
            book.add(ended)
            bars.advance(task, len(ended))

        results = Results(folder)
        repeats = [
            replace(trial, records=(PREFERENCES,))
            for trial in preferences.longest_trials(results)
            if book.record(PREFERENCES, trial.condition.name, trial.number) is None
        ]
        task = bars.add_task("Preference weights", total=len(repeats))
        for ended in pool.finish(repeats):
            # A repeat that fails must not replace the trial's result. The report says how many it has.
            book.add((trial, outcome) for trial, outcome in ended if not outcome.error)
            bars.advance(task, len(ended))
        results.export()
    return results


def _missing(plan: Plan, book: results_db.Ledger) -> np.ndarray[Any, Any]:
    """Whether each trial is still to run, by number and condition. Failed ones are tried again."""
    missing = np.ones((plan.trials, len(plan.conditions)), bool)
    for place, condition in enumerate(plan.conditions):
        missing[[number for number in book.finished(condition.name) if 0 <= number < plan.trials], place] = False
    return missing


def _trials(plan: Plan, missing: np.ndarray[Any, Any]) -> Iterator[Trial]:
    """The conditions take turns, so that a partial result covers all, and the time left is a fair estimate."""
    for number, row in enumerate(missing):
        for place in np.flatnonzero(row):
            yield plan.trial(plan.conditions[place], number)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    writing.make_folder(folder)
    if not (folder / results_db.FILE_NAME).exists():
        for name in ("trials.csv", "plan.json", "report.html"):
            if (folder / name).exists():
                raise SkittishError(f"{folder} has a {name} that this experiment would replace. Choose another folder.")
    with writing.claimed(folder):
        yield
