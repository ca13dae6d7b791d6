"""The SQLite file of an experiment: its plan, and each trial as it ends. All else in the folder follows from it."""

import io
import json
import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from sim import store
from sim.errors import SkittishError
from sim.flock import Flock
from sim.lab.plan import Outcome, Plan, Table, Trial

FILE_NAME = "results.sqlite"
FORMAT_VERSION = 1
BUSY_SECONDS = 60  # How long to wait for a report that is reading the file.

_SCHEMA = f"""
BEGIN;
CREATE TABLE experiment (id INTEGER PRIMARY KEY, description TEXT NOT NULL);
CREATE TABLE flocks (digest TEXT PRIMARY KEY, arrays BLOB NOT NULL);
CREATE TABLE trials (
    condition TEXT, trial INTEGER, columns TEXT NOT NULL, error TEXT NOT NULL, PRIMARY KEY (condition, trial)
) WITHOUT ROWID;
CREATE TABLE records (
    name TEXT, condition TEXT, trial INTEGER, columns TEXT NOT NULL, arrays BLOB NOT NULL,
    PRIMARY KEY (name, condition, trial)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Ledger:
    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self._path = database, path

    def description(self) -> dict[str, Any] | None:
        """Return the plan as text, under `plan`, with the `version` and `rules` that ran it."""
        row = self._database.execute("SELECT description FROM experiment").fetchone()
        with store.checking(self._path):
            return {key: json.loads(row[0])[key] for key in ("version", "rules", "plan")} if row else None

    def plan(self) -> Plan:
        description = self.description()
        if description is None:
            raise SkittishError(f"{self._path.parent} holds no experiment yet.")
        with store.checking(self._path):
            flocks = {}
            for digest, blob in self._database.execute("SELECT digest, arrays FROM flocks"):
                genes, genomes = _unpacked(blob)
                flocks[digest] = Flock(tuple(genes.tolist()), genomes)
            return Plan.restored(description["plan"], flocks)

    def describe(self, description: Mapping[str, Any], flocks: Mapping[str, Flock]) -> None:
        with self._database as database:
            database.execute("REPLACE INTO experiment VALUES (1, ?)", [json.dumps(description)])
            for digest, flock in flocks.items():
                database.execute("REPLACE INTO flocks VALUES (?, ?)", [digest, _packed([flock.genes, flock.genomes])])

    def add(self, finished: Iterable[tuple[Trial, Outcome]]) -> None:
        with self._database as database:
            for trial, outcome in finished:
                key = (trial.condition.name, trial.number)
                columns = json.dumps(dict(outcome.columns), default=lambda number: number.item())
                database.execute("REPLACE INTO trials VALUES (?, ?, ?, ?)", [*key, columns, outcome.error])
                for name, table in outcome.tables.items():
                    row = [name, *key, json.dumps(list(table)), _packed(table.values())]
                    database.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", row)

    def finished(self, condition: str) -> list[int]:
        """Return the numbers of a condition's trials that ended without an error."""
        rows = self._database.execute("SELECT trial FROM trials WHERE condition = ? AND error = ''", [condition])
        return [number for (number,) in rows]

    def outcomes(self, condition: str, trials: int) -> Iterator[tuple[int, Outcome]]:
        query = "SELECT trial, columns, error FROM trials WHERE condition = ? AND trial < ? ORDER BY trial"
        with store.checking(self._path):
            for number, columns, error in self._database.execute(query, [condition, trials]):
                outcome = Outcome(dict(json.loads(columns)), error=error)
                if not error and not isinstance(outcome.columns["survival_ticks"], int):
                    raise ValueError(f"trial {number} has no survival time.")
                yield number, outcome

    def record_columns(self) -> dict[str, list[str]]:
        """Return each record's name, and every column that it has in any trial."""
        records: dict[str, list[str]] = {}
        query = "SELECT name, columns FROM records GROUP BY name, columns ORDER BY name, length(columns) DESC, columns"
        with store.checking(self._path):
            for name, columns in self._database.execute(query):
                records[name] = list(dict.fromkeys([*records.get(name, []), *json.loads(columns)]))
        return records

    def record(self, name: str, condition: str, number: int) -> Table | None:
        query = "SELECT columns, arrays FROM records WHERE name = ? AND condition = ? AND trial = ?"
        row = self._database.execute(query, [name, condition, number]).fetchone()
        with store.checking(self._path):
            return dict(zip(json.loads(row[0]), _unpacked(row[1]), strict=True)) if row else None


@contextmanager
def opened(folder: Path, *, writing: bool = False) -> Iterator[Ledger]:
    path = folder / FILE_NAME
    if not writing and not path.is_file():
        raise SkittishError(f"{folder} holds no experiment: it has no {FILE_NAME}.")
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise SkittishError(f"{path} is from a newer Skittish (format {version}). Upgrade to open it.")
            if writing and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.executescript(_SCHEMA)
            yield Ledger(database, path)
    except sqlite3.Error as error:
        raise SkittishError(f"Cannot use {path}: {error}.") from None


def _packed(columns: Iterable[Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, *columns, allow_pickle=False)
    return buffer.getvalue()


def _unpacked(blob: bytes) -> list[Any]:
    try:
        with np.load(io.BytesIO(blob), allow_pickle=False) as arrays:
            return list(arrays.values())
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ValueError(f"a record cannot be unpacked ({error}).") from None
