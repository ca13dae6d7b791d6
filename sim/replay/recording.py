"""A replay file, read and checked."""

import sqlite3
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from sim import store
from sim.config import MAX_SEED
from sim.errors import SkittishError, whole_number
from sim.moves import Move
from sim.replay import encoding
from sim.study.history import History
from sim.study.lineage import Lineage
from sim.world import World


class Recording:
    """`hashes` and `checkpoints` are keyed by the number of moves made before them, and so is the list `moments`."""

    def __init__(self, path: store.FilePath) -> None:
        self.path = Path(path)
        parts, stories = _rows(self.path)
        self.moves: list[Move] = []
        self.hashes: dict[int, str] = {}
        self.checkpoints: dict[int, bytes] = {}
        with store.checking(path):
            if len(stories) != 1:
                raise SkittishError("it has no history.")
            story, tables = encoding.unpack(stories[0][0], "its history", "history", encoding.FORMAT_VERSION)
            if [number for number, *_ in parts] != list(range(len(parts))) or len(parts) != story["parts"]:
                raise SkittishError("some of its parts are missing.")
            for _, moves, checkpoint in parts:
                made, state_hash = encoding.unpack_moves(moves)
                self.moves += made
                self.hashes[len(self.moves)] = state_hash
                if checkpoint is not None:
                    self.checkpoints[len(self.moves)] = checkpoint
            if 0 not in self.checkpoints:
                raise SkittishError("it lacks its first checkpoint.")
            self.title = str(story["title"])
            rows, kills = (tables[name].astype(float) for name in ("rows", "kills"))
            strides = (whole_number(name, story[name], 1, MAX_SEED) for name in ("stride", "kill_stride"))
            self.history = History(list(map(str, story["columns"])), rows, kills, *strides)
            began = whole_number("its start", story["began"], 0, MAX_SEED)
        self.moments = list(accumulate((move.substeps for move in self.moves), initial=began))

    def checkpoint(self, moves: int) -> tuple[World, Lineage]:
        """Return the world as it was after so many moves, where there is a checkpoint, and its ancestry."""
        with store.checking(self.path):
            header, arrays = encoding.unpack_checkpoint(self.checkpoints[moves], "a checkpoint")
            world, lineage = World.restored(header, arrays), Lineage(arrays["lives"])
            if world.moment != self.moments[moves] or not set(world.sheep["id"]) <= set(lineage.lives["id"]):
                raise SkittishError("a checkpoint does not fit the rest.")
        return world, lineage


def _rows(path: Path) -> tuple[list[tuple[int, bytes, bytes | None]], list[tuple[bytes]]]:
    if not path.is_file():
        raise SkittishError(f"Cannot read {path}: there is no such file.")
    try:
        # Not read-only: after a crash, SQLite has a half-written part to roll back.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA application_id").fetchone()[0] != encoding.APPLICATION_ID:
                raise SkittishError(f"{path} is not a Skittish replay.")
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > encoding.FORMAT_VERSION:
                raise SkittishError(f"{path} is from a newer Skittish (format {version}). Upgrade to open it.")
            # A view in the place of a table would be a program of the file's own.
            if {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")} != set(encoding.SCHEMA):
                raise SkittishError(f"{path} is damaged: its tables are not a replay's.")
            pages, size = (database.execute(f"PRAGMA page_{what}").fetchone()[0] for what in ("count", "size"))
            if path.stat().st_size < pages * size:
                raise SkittishError(f"{path} is damaged: it is cut short.")
            parts = database.execute("SELECT * FROM parts ORDER BY number").fetchall()
            return parts, database.execute("SELECT history FROM story").fetchall()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise SkittishError(f"{path} is damaged, or is not a Skittish replay: {error}.") from None
