"""The SQLite file of an experiment: its plan, and each trial as it ends. All else in the folder follows from it.

It has `application_id` 0x536B4578 and its version in `user_version`. Its tables are:

- `experiment`: `description` is the JSON of plan.json. It has the names and digests of a plan's Python, never the code.
- `flocks`: each flock of founders, as a `digest` and `arrays`, an npz of its genes' names and its genomes.
- `trials`: each trial that ended, as `condition`, `trial`, `columns` (JSON) and `error`.
- `records`: each record of a trial, as `name`, `condition`, `trial`, `columns` (their names) and `arrays` (an npz).

Every row ends in a `checksum`: the CRC-32 of its other values in order, each but a blob as UTF-8 text and a newline.
"""

import io
import json
import sqlite3
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from sim.base import container, migrations, store
from sim.base.database import Format, kind_and_version
from sim.base.errors import SkittishError, finite_number, whole_number
from sim.base.tables import Table
from sim.base.writing import reporting
from sim.lab import built_in
from sim.lab.plan import MAX_TRIALS, Outcome, Plan, Trial
from sim.model.config import MAX_RUN_TICKS
from sim.world.flock import Flock

FILE_NAME = "results.sqlite"
FORMAT_VERSION = 2
FORMAT = Format(
    "experiment",
    FORMAT_VERSION,
    (
        "CREATE TABLE experiment (id INTEGER PRIMARY KEY, description TEXT NOT NULL, checksum INTEGER NOT NULL)",
        "CREATE TABLE flocks (digest TEXT PRIMARY KEY, arrays BLOB NOT NULL, checksum INTEGER NOT NULL)",
        "CREATE TABLE trials (condition TEXT, trial INTEGER, columns TEXT NOT NULL, error TEXT NOT NULL, "
        "checksum INTEGER NOT NULL, PRIMARY KEY (condition, trial)) WITHOUT ROWID",
        "CREATE TABLE records (name TEXT, condition TEXT, trial INTEGER, columns TEXT NOT NULL, arrays BLOB NOT NULL, "
        "checksum INTEGER NOT NULL, PRIMARY KEY (name, condition, trial))",
    ),
)


@migrations.step("experiment", 1)
def _with_outcomes_and_schedules(database: sqlite3.Connection) -> sqlite3.Connection:
    """Format 2 only adds keys to the description, which `Database.plan` reads with or without."""
    return database


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path

    def checking(self) -> AbstractContextManager[None]:
        """Within this block, whatever is wrong with what was read is an error that names the file."""
        return store.checking(self._path)

    def description(self) -> dict[str, Any] | None:
        """Return the plan as text, under `plan`, with the `version`, `rules` and `probes` that ran it."""
        with self.checking():
            for _, text in self._rows("experiment"):
                description = dict(json.loads(text))
                return {key: description[key] for key in ("version", "rules", "plan")} | description
        return None

    def plan(self) -> Plan:
        """Return the plan, once it is clear that no row of the file is lost or out of place."""
        description = self.description()
        with self.checking():
            if self._connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise SkittishError("it fails SQLite's integrity check.")
            deque(self._rows("trials"), maxlen=0)  # No query would find a trial whose name is damaged.
            if description is not None:
                plan = Plan.restored(description["plan"], dict(self._flocks()))
                return built_in.with_method(plan, description["plan"].get("method", "survival"))
        raise SkittishError(f"{self._path.parent} holds no experiment yet.")

    def describe(self, description: Mapping[str, Any], flocks: Mapping[str, Flock]) -> None:
        with self._connection:
            self._put("experiment", 1, json.dumps(description))
            for digest, flock in flocks.items():
                self._put("flocks", digest, _packed([flock.genes, flock.genomes]))

    def add(self, finished: Iterable[tuple[Trial, Outcome]]) -> None:
        with self._connection:
            for trial, outcome in finished:
                key = (trial.condition.name, trial.number)
                columns = json.dumps(dict(outcome.columns), default=container.plain)
                self._put("trials", *key, columns, outcome.error)
                for name, table in outcome.tables.items():
                    self._put("records", name, *key, json.dumps(list(table)), _packed(_blocks(table)))

    def finished(self, condition: str, first: int = 0) -> list[int]:
        """Return the numbers of a condition's trials that ended without an error, from `first` on."""
        with self.checking():
            rows = self._rows("trials", "condition = ? AND trial >= ?", condition, first)
            return [number for _, number, _, error in rows if not error]

    def outcomes(self, condition: str) -> Iterator[tuple[int, Outcome]]:
        with self.checking():
            for _, number, columns, error in self._rows("trials", "condition = ? ORDER BY trial", condition):
                yield (
                    whole_number("a trial's number", number, 0, MAX_TRIALS),
                    _outcome(number, dict(json.loads(columns)), error),
                )

    def record_columns(self) -> dict[str, list[str]]:
        """Return each record's name, and every column that it has in any trial."""
        records: dict[str, list[str]] = {}
        query = "SELECT name, columns FROM records GROUP BY name, columns ORDER BY name, length(columns) DESC, columns"
        with self.checking():
            for name, columns in self._connection.execute(query):
                records[name] = list(dict.fromkeys([*records.get(name, []), *json.loads(columns)]))
        return records

    def record(self, name: str, condition: str, number: int) -> Table | None:
        rows = self._rows("records", "(name, condition, trial) = (?, ?, ?)", name, condition, number)
        with self.checking():
            for *_, columns, arrays in rows:
                return _table(json.loads(columns), container.unpack_arrays(arrays, "record"))
        return None

    def _flocks(self) -> Iterator[tuple[str, Flock]]:
        for digest, arrays in self._rows("flocks"):
            genes, genomes = container.unpack_arrays(arrays, "flock")
            yield digest, Flock(tuple(genes.tolist()), genomes)

    def _put(self, table: str, *values: str | int | bytes) -> None:
        self._connection.execute(f"REPLACE INTO {table} VALUES ({'?, ' * len(values)}?)", [*values, checksum(*values)])

    def _rows(self, table: str, where: str = "1", *keys: str | int) -> Iterator[list[Any]]:
        for *values, stored in self._connection.execute(f"SELECT * FROM {table} WHERE {where}", keys):
            if checksum(*values) != stored:
                raise SkittishError(f"a row of its {table} fails its checksum.")
            yield values


@contextmanager
def opened(folder: Path, *, writing: bool = False) -> Iterator[Database]:
    path = folder / FILE_NAME
    if not writing and not path.is_file():
        raise SkittishError(f"{folder} holds no experiment: it has no {FILE_NAME}.")
    with FORMAT.opened(path, creating=writing) as database:
        yield Database(database, path)


def is_begun(folder: Path) -> bool:
    path = folder / FILE_NAME
    with reporting("read", path):
        return path.is_file() and kind_and_version(path) is not None


def is_from_first_release(folder: Path) -> bool:
    """That release kept no probes, and no list of the files that it wrote."""
    if not is_begun(folder):
        return False
    with opened(folder) as database:
        return "probes" not in (database.description() or ["probes"])


def checksum(*values: str | int | bytes) -> int:
    """SQLite keeps none, so a changed digit would otherwise be a quietly wrong result."""
    result = 0
    for value in values:
        result = zlib.crc32(value if isinstance(value, bytes) else f"{value}\n".encode(), result)
    return result


def _outcome(number: int, columns: dict[str, Any], error: str) -> Outcome:
    for name, value in columns.items():
        if value is not None and name != "state_hash":
            finite_number(f"trial {number}'s {name}", value)
    if not isinstance(columns.get("state_hash", ""), str):
        raise SkittishError(f"trial {number} has no proper state hash.")
    if not error:
        whole_number(f"trial {number}'s survival time", columns["survival_ticks"], 0, MAX_RUN_TICKS)
        if not isinstance(columns["censored"], bool):
            raise SkittishError(f"trial {number} is neither censored nor ended.")
    return Outcome(columns, error=error)


def _blocks(table: Mapping[str, Any]) -> list[Any]:
    """Stack each run of columns of one type, since an array costs far more to pack than its contents do."""
    columns = map(np.asarray, table.values())
    return [np.stack(list(run)) for _, run in groupby(columns, lambda column: column.dtype)]


def _table(names: list[str], blocks: list[Any]) -> Table:
    if sum(map(len, blocks)) != len(names):
        raise SkittishError("a record's columns do not match their names.")
    columns = [column for block in blocks for column in block]
    if len({column.shape for column in columns}) != 1 or columns[0].ndim != 1:
        raise SkittishError("a record's columns differ in length.")
    return dict(zip(names, columns, strict=True))


def _packed(columns: Iterable[Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, *columns, allow_pickle=False)
    return buffer.getvalue()
