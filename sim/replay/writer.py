"""The open replay file. Each part is one SQLite transaction, so a crash leaves all the parts before it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sim.base import writing
from sim.base.errors import SkittishError
from sim.base.outputs import RefusedError
from sim.replay.encoding import FORMAT

MOST_CHECKPOINTS = 128
MOST_CHECKPOINT_BYTES = 48 * 2**20


class Writer:
    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self.path = path
        self.thinnings = 0
        self._checkpoints: list[tuple[int, int]] = []  # The part that each is in, and its size.
        with self._reporting():
            if overwrite:
                writing.writable_target(path).unlink(missing_ok=True)
            elif path.exists():  # Even a replay, since this one has nothing in it yet to take its place.
                raise RefusedError(f"{path} exists already. To replace it, give overwrite=True.")
            path.touch(exist_ok=overwrite)
            self._database = sqlite3.connect(path, check_same_thread=False)
            self._database.execute("PRAGMA auto_vacuum = FULL")
            FORMAT.create(self._database)

    def add(self, number: int, moves: bytes, checkpoint: bytes | None, history: bytes) -> None:
        with self._reporting(), self._database as database:
            database.execute("INSERT INTO parts VALUES (?, ?, ?)", (number, moves, checkpoint))
            database.execute("REPLACE INTO story (rowid, history) VALUES (1, ?)", (history,))
            if checkpoint:
                self._checkpoints.append((number, len(checkpoint)))
            if self._over_budget():
                dropped = self._checkpoints[1:-1:2]
                database.executemany("UPDATE parts SET checkpoint = NULL WHERE number = ?", [d[:1] for d in dropped])
                self._checkpoints = [kept for kept in self._checkpoints if kept not in dropped]
                self.thinnings += 1

    def close(self) -> None:
        self._database.close()

    def _over_budget(self) -> bool:
        count, size = len(self._checkpoints), sum(size for _, size in self._checkpoints)
        return count > MOST_CHECKPOINTS or (count > 2 and size > MOST_CHECKPOINT_BYTES)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise SkittishError(f"Cannot write {self.path}: {getattr(error, 'strerror', error)}.") from None
