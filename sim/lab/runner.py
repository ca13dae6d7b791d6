"""Runs whatever trials of a plan its folder still lacks."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import Progress

from sim.base import writing
from sim.base.errors import SkittishError
from sim.lab import cluster, confirmation, folder_files, identity, preferences, results_db
from sim.lab.plan import Plan, Trial
from sim.lab.planning import PlanSource, read_plan
from sim.lab.recorder import PREFERENCES
from sim.lab.results import Results
from sim.lab.results_db import Database
from sim.lab.workers import Threads, finish, threads
from sim.world.progress import load_engine, progress_bars


def experiment(
    plan: PlanSource,
    out: writing.FilePath,
    *,
    trials: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
) -> Results:
    """Run a plan (a file, a dictionary or a built-in name) into a folder, going on from whatever is there.

    `overwrite` lets it replace files that Skittish did not write. It never replaces another experiment.
    """
    plan, folder = read_plan(plan, trials), writing.named(out)
    if workers is not None and scheduler:
        raise SkittishError("A cluster has its own workers, so --scheduler does not take --workers.")
    with (
        threads(workers) as here,
        cluster.connected(scheduler) if scheduler else nullcontext() as elsewhere,
        progress_bars() as bars,
    ):
        return _Runner(here, elsewhere, bars, overwrite).run(plan, folder)


@dataclass
class _Runner:
    here: Threads
    elsewhere: cluster.Cluster | None
    bars: Progress
    overwrite: bool

    def run(self, plan: Plan, folder: Path) -> Results:
        writing.make_folder(folder)
        with writing.claimed(folder):
            if not results_db.is_begun(folder):  # Before the wait for the engine.
                folder_files.checked(folder, plan, overwrite=self.overwrite)
            load_engine(self.bars)
            probes = identity.probes_for(folder, plan, self.here.run_all)
            with folder_files.publishing(folder):
                folder_files.checked(folder, plan, overwrite=self.overwrite)
            if self.elsewhere:
                self.elsewhere.probes = probes
            with results_db.opened(folder, writing=True) as database:
                database.describe(identity.description(plan, probes), plan.flocks())
                self._run_missing(plan, database)
                results = Results(folder)
                self._record_preferences(plan, results, database)
            results.export(overwrite=self.overwrite)
            if confirming := confirmation.plan_after(plan, results):
                self.run(confirming, confirmation.folder_of(results))
        return results

    def _run_missing(self, plan: Plan, database: Database) -> None:
        missing = _missing(plan, database)
        task = self.bars.add_task("Trials", total=missing.size, completed=int((~missing).sum()))
        for ended in finish(self.elsewhere or self.here, _trials(plan, missing)):
            database.add(ended)
            self.bars.advance(task, len(ended))

    def _record_preferences(self, plan: Plan, results: Results, database: Database) -> None:
        conditions = {condition.name: condition for condition in plan.conditions}  # The stored ones have no code.
        repeats = [
            replace(plan.trial(conditions[trial.condition.name], trial.number), records=(PREFERENCES,))
            for trial in preferences.longest_trials(results)
            if database.record(PREFERENCES, trial.condition.name, trial.number) is None
        ]
        task = self.bars.add_task("Preference weights", total=len(repeats), visible=bool(repeats))
        for ended in finish(self.elsewhere or self.here, repeats):
            # A repeat that fails must not replace the trial's result. The report says how many it has.
            database.add((trial, outcome) for trial, outcome in ended if not outcome.error)
            self.bars.advance(task, len(ended))


def _missing(plan: Plan, database: Database) -> np.ndarray[Any, Any]:
    """Whether each trial is still to run, by number and condition. Failed ones are tried again."""
    missing = np.ones((plan.trials, len(plan.conditions)), bool)
    for place, condition in enumerate(plan.conditions):
        missing[[number for number in database.finished(condition.name) if 0 <= number < plan.trials], place] = False
    return missing


def _trials(plan: Plan, missing: np.ndarray[Any, Any]) -> Iterator[Trial]:
    """The conditions take turns, so that a partial result covers all, and the time left is a fair estimate."""
    for number, row in enumerate(missing):
        for place in np.flatnonzero(row):
            yield plan.trial(plan.conditions[place], number)
