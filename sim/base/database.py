"""Versioned SQLite files, which replays and an experiment's results both are."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sim.base import migrations
from sim.base.errors import SkittishError

BUSY_SECONDS = 60  # How long to wait for another program that has the file locked.
APPLICATION_IDS = {"replay": int.from_bytes(b"Skit"), "experiment": int.from_bytes(b"SkEx")}
_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_TOOBIG,
)


def kind_and_version(path: Path) -> tuple[str, int] | None:
    """Return None for a file that is not one of our databases. SQLite is not asked, since it might write."""
    with path.open("rb") as file:
        header = file.read(100)
    for kind, application_id in APPLICATION_IDS.items():
        if header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == application_id:
            return kind, int.from_bytes(header[60:64])
    return None


@dataclass(frozen=True)
class Format:
    kind: str
    version: int
    schema: tuple[str, ...]

    def create(self, database: sqlite3.Connection) -> None:
        marks = (f"PRAGMA application_id = {APPLICATION_IDS[self.kind]}", f"PRAGMA user_version = {self.version}")
        database.executescript(";".join(["BEGIN", *marks, *self.schema, "COMMIT"]))

    def is_newer(self, path: Path) -> bool:
        found = kind_and_version(path)
        return found is not None and found[0] == self.kind and found[1] > self.version

    @contextmanager
    def opened(self, path: Path, *, creating: bool = False) -> Iterator[sqlite3.Connection]:
        """Open a file of this format, as this version would hold it.

        With `creating`, one that is missing or empty is begun, and an earlier one is upgraded for good. Without it, an
        earlier one is upgraded in a temporary copy.
        """
        if not (creating or path.is_file()):
            raise SkittishError(f"Cannot read {path}: there is no such file.")
        try:
            with ExitStack() as connections:
                # Never read-only: after a crash, SQLite has a half-written transaction to roll back.
                database = connections.enter_context(closing(sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS)))
                if creating and not _pragma(database, "page_count"):
                    self.create(database)
                found = self._version_of(database, path)
                if found < self.version and not creating:
                    original, database = database, connections.enter_context(closing(sqlite3.connect("")))
                    original.backup(database)
                self._upgrade_and_check(database, path, found)
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise SkittishError(f"Cannot use {path}: {error}.") from None
            raise SkittishError(f"{path} is damaged, or is not a Skittish {self.kind}: {error}.") from None

    def _version_of(self, database: sqlite3.Connection, path: Path) -> int:
        with database:
            database.execute("BEGIN")  # So that a writer cannot change the file's length meanwhile.
            if _pragma(database, "application_id") != APPLICATION_IDS[self.kind]:
                raise SkittishError(f"{path} is not a Skittish {self.kind}.")
            found = migrations.check_version(path, _pragma(database, "user_version"), self.version)
            if database.execute("SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')").fetchone():
                raise self._other_tables(path)  # A view or a trigger would be a program of the file's own.
            if path.stat().st_size < _pragma(database, "page_count") * _pragma(database, "page_size"):
                raise SkittishError(f"{path} is damaged: it is cut short.")
        return found

    def _upgrade_and_check(self, database: sqlite3.Connection, path: Path, found: int) -> None:
        with database:
            database.execute("BEGIN")
            if found < self.version:
                migrations.upgraded(path, self.kind, database, found, self.version)
                database.execute(f"PRAGMA user_version = {self.version}")
            schema = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master") if sql}
            if schema > set(self.schema):
                raise migrations.newer(f"{path} has an unknown table or index")
            if schema != set(self.schema):
                raise self._other_tables(path)

    def _other_tables(self, path: Path) -> SkittishError:
        return SkittishError(f"{path} is damaged: its tables are not those of a Skittish {self.kind}.")


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])
