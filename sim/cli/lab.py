"""The experiment commands. Heavy imports wait until a command runs."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import App, Parameter

from sim import lab

if TYPE_CHECKING:
    from sim.lab.record_files import RecordFiles
    from sim.lab.results import Results


@Parameter(name="*")
@dataclass
class RecordOptions:
    record: list[str] | None = None
    """A CSV file to write in --out: series, genomes, events, ancestry, matriline or genetics. Repeat it for more."""
    record_every: int | None = None
    """Ticks between samples for series, genomes and genetics. The default is 20."""
    out: Path | None = None
    """The folder for the records."""

    def files(self, force: bool) -> "RecordFiles":
        from sim.lab.record_files import RecordFiles

        records = [name for names in self.record or () for name in names.split(",")]
        return RecordFiles(self.out, records, self.record_every, overwrite=force)


def mount(app: App) -> None:
    for command in (experiment, report, trial, breed_taste):
        app.command(command)


def experiment(
    plan: str,
    /,
    *,
    out: Path,
    trials: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> None:
    """Run a plan's trials, or those that its folder still lacks, and write the report.

    Parameters
    ----------
    plan
        A TOML file, or a built-in plan: paper, poster, controls, sensitivity, mate-choice, bred-taste,
        constants, moor, herding, adaptation, baldwin, arms-race or depth.
    out
        The folder for the results.
    trials
        Trials of each condition, in place of the plan's number.
    workers
        Trials to run at once. The default is one for each core.
    scheduler
        The address of a Dask scheduler to run the trials on.
    force
        Replace files in the folder that Skittish did not write. Another experiment is never replaced.
    """
    try:
        results = lab.experiment(plan, out, trials=trials, workers=workers, scheduler=scheduler, overwrite=force)
    except KeyboardInterrupt:
        print("Stopped. The finished trials are kept, and the same command goes on from here.", file=sys.stderr)
        raise
    _publish(results, force)
    errors = results.failures["error"]
    if len(errors):
        print(
            f"skittish: {len(errors):,} of {results.planned:,} trials failed. The first: {errors[0]}", file=sys.stderr
        )
        sys.exit(1)


def report(folder: Path, /, *, force: bool = False) -> None:
    """Write the CSV files, figures and report.html of an experiment, finished or not.

    Parameters
    ----------
    folder
        The experiment's --out.
    force
        Replace files in the folder that Skittish did not write.
    """
    results = lab.Results(folder)
    results.export(overwrite=force)
    _publish(results, force)


def trial(
    folder: Path,
    condition: str,
    number: int,
    /,
    *,
    plan: str | None = None,
    save_start: Path | None = None,
    force: bool = False,
) -> None:
    """Run one trial of an experiment again, and check it against the stored result.

    Parameters
    ----------
    folder
        The experiment's --out.
    condition
        As in trials.csv.
    number
        The trial's number, as in trials.csv.
    plan
        The plan's file, if it names Python of its own. A folder alone never runs any.
    save_start
        Only save the world as the trial starts, for `--load` in `skittish watch` or `skittish run`.
    force
        Let --save-start replace a file that is not a saved world.
    """
    from sim.lab import rerun

    results = lab.Results(folder)
    chosen = results.trial(condition, number)
    chosen = rerun.with_code(results, chosen, plan) if plan else chosen
    if save_start:
        print(rerun.save_start(chosen, save_start, overwrite=force))
        return
    account, agrees = rerun.check(results, chosen)
    print(account)
    if not agrees:
        sys.exit(1)


def breed_taste(*, out: Path, seed: int = 1, rounds: int = 6, worlds: int = 150, force: bool = False) -> None:
    """Breed a taste in mates under which flocks last in the paper's world.

    Parameters
    ----------
    out
        The file for the taste, which --founders takes. It is saved after each round.
    seed
        The default seed, rounds and worlds give the taste of `genes.founders = bred-taste`.
    rounds
        Rounds of selection.
    worlds
        Worlds in each round.
    force
        Replace a file that is not a flock.
    """
    from sim.base.outputs import Output
    from sim.lab import taste

    output = Output(out, "flock", overwrite=force)
    output.check()
    for number, result in enumerate(taste.breed_taste(seed, rounds, worlds), 1):
        output.save(result.taste.save)
        print(f"Round {number}: {result.survivors} of {worlds} flocks lasted {taste.MAX_TICKS:,} ticks.", flush=True)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A report's libraries and figures are many objects that all last to its end, so sweeping them is wasted time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def _publish(results: "Results", force: bool) -> None:
    """Write the report, and print its first table."""
    from rich.console import Console
    from rich.table import Column, Table

    from sim.lab.report.page import Grid
    from sim.lab.report.write import publish

    console = Console(markup=False, emoji=False, highlight=False)
    written = publish(results.folder, overwrite=force)
    results, grids = written.results, [part for part in written.sections[0].parts if isinstance(part, Grid)]
    for grid in grids[:1] if results.finished else []:
        columns = (
            Column(name, justify="left" if place < grid.labels else "right", overflow="fold")
            for place, name in enumerate(grid.header)
        )
        table = Table(*columns, box=None, pad_edge=False)
        for row in grid.rows:
            table.add_row(*row)
        console.print(table)
    if results.left_out:
        most = 1 + max(number for _, number in results.left_out)
        print(f"{len(results.left_out):,} more trials are stored. To include them, run the plan with --trials {most}.")
    partial = f"Partial: {results.finished:,} of {results.planned:,} trials. " * (results.finished < results.planned)
    print(f"{partial}Report: {written.page}")
