"""What an experiment's folder holds, as tables."""

import json
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base import tables, typed
from sim.base.errors import SkittishError, spelled, typo_hint, whole_number
from sim.base.outputs import OutputFolder
from sim.base.tables import Table
from sim.base.writing import FilePath, named
from sim.lab import folder_files, measures, results_db
from sim.lab.plan import Condition, Trial
from sim.lab.recorder import PREFERENCES, SERIES, TREES

Numbers = NDArray[np.float64]


class Results:
    """The trials of an experiment, finished or not. `trials` is trials.csv as a dictionary of columns."""

    def __init__(self, folder: FilePath) -> None:
        self.folder = named(folder)
        with results_db.opened(self.folder) as database:
            self.plan, self.description = database.plan(), database.description() or {}
            self.trials = self._read_trials(database)
            self.left_out = [  # Stored trials beyond the number that was last asked for.
                (condition.name, number)
                for condition in self.plan.conditions
                for number in database.finished(condition.name, first=self.plan.trials)
            ]

    @property
    def planned(self) -> int:
        return self.plan.trials * len(self.plan.conditions)

    @property
    def failures(self) -> Table:
        return tables.where(self.trials, self.trials["error"] != "")

    @property
    def finished(self) -> int:
        return int((self.trials["error"] == "").sum())

    def of(self, condition: str | Condition) -> Table:
        """Return the rows of one condition's trials that ended without an error."""
        return tables.where(self.trials, self._rows[self._name_of(condition)])

    def values(self, condition: str | Condition, outcome: str) -> Numbers:
        """Return an outcome by trial number, with NaN where there is none.

        It is a column of `trials`, or anything that the series holds, such as `final.legs` or `legs@600`.
        """
        name, found = self._name_of(condition), np.full(self.plan.trials, np.nan)
        if outcome in self.trials:
            found[self.trials["trial"][self._rows[name]].astype(int)] = self.trials[outcome][self._rows[name]]
            return found
        if not self.plan.has(outcome):
            raise SkittishError(f"{self.folder} has no outcome {outcome!r}.{typo_hint(outcome, self.trials)}")
        what, at = measures.parsed(outcome)
        for _, number, series in self.records(SERIES, name):
            if what in series and len(
                rows := series[what][series["tick"] == (self.plan.max_ticks if at is None else at)]
            ):
                found[number] = rows[0]
        return found

    def condition(self, name: str) -> Condition:
        """Find one by its name, as the plan or trials.csv spells it or as a person might."""
        for spelling in (str, tables.cell):
            for each in self.plan.conditions:
                if spelling(each.name) == name:
                    return each
        matches = [each for each in self.plan.conditions if _loosely(each.name) == _loosely(name)]
        if len(matches) != 1:
            names = [each.name for each in self.plan.conditions]
            hint = typo_hint(name, names) or f" The first is {names[0]!r}."
            raise SkittishError(f"{self.folder} has no condition {name!r}.{hint}")
        return matches[0]

    def trial(self, condition: str, number: int) -> Trial:
        """Return one trial, whose `world()` is as it started."""
        return self.plan.trial(self.condition(condition), whole_number("trial", number, 0, self.plan.trials - 1))

    def table(self, name: str) -> Table:
        """Return a record, such as `series`, of every trial, with `condition` and `trial` columns in front."""
        parts = [_labelled(*part) for part in self.records(name)]
        if not parts:
            raise SkittishError(f"{self.folder} has no record named {name!r}.")
        return tables.joined(parts)

    def records(self, name: str, condition: str | None = None) -> Iterator[tuple[str, int, Table]]:
        """Yield the condition, number and record of each trial in turn, or of one condition's."""
        with results_db.opened(self.folder) as database:
            for each in self._rows if condition is None else [condition]:
                for number in self.trials["trial"][self._rows[each]].tolist():
                    if (table := database.record(name, each, number)) is not None:
                        yield each, number, table

    def export(self, *, overwrite: bool = False) -> None:
        """Write trials.csv, plan.json and the CSV files of the records, from all that the folder holds by now."""
        with folder_files.publishing(self.folder):
            latest = Results(self.folder)
            files = folder_files.checked(self.folder, latest.plan, overwrite=overwrite)
            tables.write_csv(files.output("trials.csv"), latest.trials)
            files.output("plan.json").write(json.dumps(latest.description, indent=1).encode() + b"\n")
            latest._export_records(files)

    def _export_records(self, files: OutputFolder) -> None:
        with results_db.opened(self.folder) as database:
            records = database.record_columns()
        places = {condition.name: place for place, condition in enumerate(self.plan.conditions, 1)}
        for name, columns in records.items():
            if name not in (*self.plan.records, PREFERENCES):
                raise SkittishError(f"{self.folder / results_db.FILE_NAME} is damaged: it has a record named {name!r}.")
            if name in TREES:  # Tree tools read one tree from a file.
                path = f"{name}/{folder_files.TREE_FILE}"
                for condition, number, table in self.records(name):
                    tables.write_csv(files.output(path.format(places[condition], number)), table)
                for condition, number in self.left_out:
                    files.remove(path.format(places[condition], number))
            elif name != PREFERENCES:
                with tables.csv_file(files.output(f"{name}.csv"), ["condition", "trial", *columns]) as writer:
                    for part in self.records(name):
                        writer.add(_labelled(*part))

    def _name_of(self, condition: str | Condition) -> str:
        return condition.name if isinstance(condition, Condition) else self.condition(condition).name

    @cached_property
    def _rows(self) -> dict[str, NDArray[np.intp]]:
        rows: dict[str, list[int]] = {condition.name: [] for condition in self.plan.conditions}
        for row in np.flatnonzero(self.trials["error"] == "").tolist():
            rows[self.trials["condition"][row]].append(row)
        return {name: np.array(each, np.intp) for name, each in rows.items()}

    def _read_trials(self, database: results_db.Database) -> Table:
        differences = self.plan.differences
        names = ["condition", *differences[self.plan.conditions[0].name], "trial", "seed", "survival_ticks", "censored"]
        columns: dict[str, list[Any]] = {name: [] for name in names}
        errors: list[str] = []
        for condition in self.plan.conditions:
            for number, outcome in database.outcomes(condition.name):
                if number >= self.plan.trials:
                    break
                row = {"condition": condition.name, **differences[condition.name], "trial": number}
                row |= {"seed": self.plan.trial(condition, number).seed, **outcome.columns}
                for name in row:
                    if name not in columns:
                        columns[name] = [None] * len(errors)
                for name, column in columns.items():
                    column.append(row.get(name))
                errors.append(outcome.error)
        table = {name: tables.column_of(values) for name, values in columns.items()}
        return table | {"error": np.array(errors, object)}


def _loosely(name: str) -> list[object]:
    """The parts of a name, with `0` the same as `0.0`, and `Other_Genome` as `other-genome`."""
    parts = unicodedata.normalize("NFC", name).replace(":", ",").replace("=", ",").split(",")
    return [typed.number(spelled(part)) for part in parts]


def _labelled(condition: str, number: int, table: Table) -> Table:
    count = tables.length(table)
    return {"condition": np.full(count, condition, object), "trial": np.full(count, number)} | table
