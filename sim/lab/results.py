"""What an experiment's folder holds, as tables."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sim.base import store, tables, writing
from sim.base.errors import SkittishError, spelled, typo_hint, whole_number
from sim.base.outputs import OutputFolder
from sim.base.tables import Table
from sim.lab import results_db
from sim.lab.plan import Condition, Trial
from sim.lab.recorder import TREES

PREFERENCES = "preferences"  # The record behind the preference-weight analysis, kept for a few trials only.
TREE_FILE = "condition-{}-trial-{}.csv"


class Results:
    """The trials of an experiment, finished or not. `trials` is trials.csv as a dictionary of columns."""

    def __init__(self, folder: store.FilePath) -> None:
        self.folder = Path(folder)
        with results_db.opened(self.folder) as book:
            self.plan, self.description = book.plan(), book.description() or {}
            self.trials = self._read_trials(book)
            self.left_out = [  # Stored trials beyond the number that was last asked for.
                (condition.name, number)
                for condition in self.plan.conditions
                for number in book.finished(condition.name, first=self.plan.trials)
            ]

    @property
    def planned(self) -> int:
        return self.plan.trials * len(self.plan.conditions)

    @property
    def failures(self) -> Table:
        return tables.where(self.trials, self.trials["error"] != "")

    @property
    def finished(self) -> int:
        return tables.length(self.trials) - tables.length(self.failures)

    def of(self, condition: str | Condition) -> Table:
        """Return the rows of one condition's trials that ended without an error."""
        name = condition.name if isinstance(condition, Condition) else self.condition(condition).name
        return tables.where(self.trials, np.array(self._rows[name], int))

    def condition(self, name: str) -> Condition:
        conditions = self.plan.conditions
        matches = [each for each in conditions if each.name == name]
        matches = matches or [each for each in conditions if spelled(each.name) == spelled(name)]
        if len(matches) != 1:
            hint = typo_hint(name, (each.name for each in conditions)) or f" The first is {conditions[0].name!r}."
            raise SkittishError(f"{self.folder} has no condition {name!r}.{hint}")
        return matches[0]

    def trial(self, condition: str, number: int) -> Trial:
        """Return one trial, whose `world()` is as it started."""
        return self.plan.trial(self.condition(condition), whole_number("trial", number, 0, self.plan.trials - 1))

    def table(self, name: str) -> Table:
        """Return a record, such as `series`, of every trial, with `condition` and `trial` columns in front."""
        parts = [_labelled(*part) for part in self._parts(name)]
        if not parts:
            raise SkittishError(f"{self.folder} has no record named {name!r}.")
        return tables.joined(parts)

    def export(self) -> None:
        """Write trials.csv, plan.json and the CSV files of the records."""
        files = OutputFolder(self.folder, "result", overwrite=True)
        tables.write_csv(files.output("trials.csv"), self.trials)
        writing.write_atomically(self.folder / "plan.json", json.dumps(self.description, indent=1).encode() + b"\n")
        with results_db.opened(self.folder) as book:
            records = book.record_columns()
        places = {condition.name: place for place, condition in enumerate(self.plan.conditions, 1)}
        for name, columns in records.items():
            if not name.replace("-", "_").isidentifier():
                raise SkittishError(f"{self.folder / results_db.FILE_NAME} is damaged: it has a record named {name!r}.")
            if name in TREES:  # Tree tools read one tree from a file.
                writing.make_folder(self.folder / name)
                for condition, number, table in self._parts(name):
                    tables.write_csv(files.output(f"{name}/{TREE_FILE.format(places[condition], number)}"), table)
                for condition, number in self.left_out:
                    (self.folder / name / TREE_FILE.format(places[condition], number)).unlink(missing_ok=True)
            elif name != PREFERENCES:
                with tables.csv_file(files.output(f"{name}.csv"), ["condition", "trial", *columns]) as writer:
                    for part in self._parts(name):
                        writer.add(_labelled(*part))

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {condition.name: [] for condition in self.plan.conditions}
        for row in np.flatnonzero(self.trials["error"] == "").tolist():
            rows[self.trials["condition"][row]].append(row)
        return rows

    def _parts(self, name: str) -> Iterator[tuple[str, int, Table]]:
        with results_db.opened(self.folder) as book:
            for condition, number in zip(self.trials["condition"], self.trials["trial"].tolist(), strict=True):
                if (table := book.record(name, condition, number)) is not None:
                    yield condition, number, table

    def _read_trials(self, book: results_db.Ledger) -> Table:
        names = ["condition", *self.plan.conditions[0].varied, "trial", "seed", "survival_ticks", "censored"]
        columns: dict[str, list[Any]] = {name: [] for name in names}
        errors: list[str] = []
        for condition in self.plan.conditions:
            for number, outcome in book.outcomes(condition.name, self.plan.trials):
                row = {"condition": condition.name, **condition.varied, "trial": number}
                row |= {"seed": self.plan.trial(condition, number).seed, **outcome.columns}
                for name in row:
                    if name not in columns:
                        columns[name] = [None] * len(errors)
                for name, column in columns.items():
                    column.append(row.get(name))
                errors.append(outcome.error)
        table = {name: tables.column_of(values) for name, values in columns.items()}
        return table | {"error": np.array(errors, object)}


def _labelled(condition: str, number: int, table: Table) -> Table:
    count = tables.length(table)
    return {"condition": np.full(count, condition, object), "trial": np.full(count, number)} | table
