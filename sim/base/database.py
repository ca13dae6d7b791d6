"""Versioned SQLite files, which replays and an experiment's results both are."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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

    @contextmanager
    def opened(self, path: Path, *, creating: bool = False) -> Iterator[sqlite3.Connection]:
        """Open a file of this format. With `creating`, one that is missing or empty is begun."""
        if not (creating or path.is_file()):
            raise SkittishError(f"Cannot read {path}: there is no such file.")
        try:
            # Never read-only: after a crash, SQLite has a half-written transaction to roll back.
            with closing(sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS)) as database:
                if creating and not database.execute("PRAGMA page_count").fetchone()[0]:
                    self.create(database)
                self._check(database, path)
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise SkittishError(f"Cannot use {path}: {error}.") from None
            raise SkittishError(f"{path} is damaged, or is not a Skittish {self.kind}: {error}.") from None

    def _check(self, database: sqlite3.Connection, path: Path) -> None:
        def pragma(name: str) -> int:
            return int(database.execute(f"PRAGMA {name}").fetchone()[0])

        with database:
            database.execute("BEGIN")  # So that a writer cannot change the file's length meanwhile.
            if pragma("application_id") != APPLICATION_IDS[self.kind]:
                raise SkittishError(f"{path} is not a Skittish {self.kind}.")
            migrations.check_version(path, pragma("user_version"), self.version)
            # A view in the place of a table would be a program of the file's own.
            if {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master") if sql} != set(self.schema):
                raise SkittishError(f"{path} is damaged: its tables are not those of a Skittish {self.kind}.")
            if path.stat().st_size < pragma("page_count") * pragma("page_size"):
                raise SkittishError(f"{path} is damaged: it is cut short.")
