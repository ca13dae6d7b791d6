"""The files that are made from an experiment's database, and the turn that each writer of them takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sim.base.outputs import OutputFolder
from sim.base.writing import reporting
from sim.lab import results_db
from sim.lab.plan import Plan
from sim.lab.recorder import TREES

TREE_FILE = "condition-{}-trial-{}.csv"
FIGURES = (
    *("means", "box-plot", "survival-curves", "preferred-genes", "avoided-genes", "genes-across-trials", "time-shift"),
    *(f"{kind}-[0-9]*" for kind in ("survival-curves", "outcome", "record", "response", "heat-map", "finding")),
)
FIGURE_FILES = [f"figures/{name}.{suffix}" for name in FIGURES for suffix in ("png", "svg")]


def checked(folder: Path, plan: Plan, *, overwrite: bool) -> OutputFolder:
    """Refuse a folder in which this plan would replace someone else's file."""
    patterns = ["trials.csv", "plan.json", "report.html", *FIGURE_FILES]
    patterns += [f"{name}/{TREE_FILE.format('*', '*')}" if name in TREES else f"{name}.csv" for name in plan.records]
    files = OutputFolder(folder, "result", overwrite=overwrite)
    if results_db.is_from_first_release(folder):
        files.adopt(patterns)
    files.check(patterns)
    return files


@contextmanager
def publishing(folder: Path) -> Iterator[None]:
    """Whoever reads the database and writes within this block cannot put older results over newer ones."""
    from filelock import FileLock

    lock = FileLock(folder / ".publishing")
    with reporting("write in", folder):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
