"""A replay file, read and checked."""

from itertools import accumulate

from sim.base import store
from sim.base.errors import SkittishError, whole_number
from sim.base.writing import named
from sim.model.config import MAX_SEED
from sim.model.operations import Operation
from sim.replay import encoding
from sim.study.history import COUNTS, History
from sim.study.lineage import Lineage
from sim.world.world import World


class Recording:
    """`hashes` and `checkpoints` are keyed by the number of moves made before them, and so is the list `moments`."""

    def __init__(self, path: store.FilePath) -> None:
        self.path = named(path)
        with encoding.FORMAT.opened(self.path) as database:
            database.execute("BEGIN")  # The game may be adding a part.
            parts = database.execute("SELECT * FROM parts ORDER BY number").fetchall()
            stories = database.execute("SELECT history FROM story").fetchall()
        self.moves: list[Operation] = []
        self.hashes: dict[int, str] = {}
        self.checkpoints: dict[int, bytes] = {}
        with store.checking(path):
            if len(stories) != 1:
                raise SkittishError("it has no history.")
            story, tables = encoding.unpack(stories[0][0], "its history", "history", encoding.HISTORY_VERSION)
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
            columns = list(map(str, story["columns"]))
            kill_columns = list(map(str, story["kill_columns"]))
            self.history = History(columns, rows, kill_columns, kills, *strides)
            if not self.history.has(*COUNTS):
                raise SkittishError("its history lacks a count.")
            self.history.line_shares()  # It fails on sheep that belong to no line.
            began = whole_number("its start", story["began"], 0, MAX_SEED)
        self.moments = list(accumulate((move.substeps for move in self.moves), initial=began))

    def checkpoint(self, moves: int) -> tuple[World, Lineage]:
        """Return the world as it was after so many moves, where there is a checkpoint, and its ancestry."""
        with store.checking(self.path):
            header, arrays = encoding.unpack_checkpoint(self.checkpoints[moves], "a checkpoint")
            lineage = Lineage(arrays.pop("lives"))
            world = World.restored(header, arrays)
            if world.moment != self.moments[moves] or not set(world.sheep["id"]) <= set(lineage.lives["id"]):
                raise SkittishError("a checkpoint does not fit the rest.")
            if self.moments[-1] // world.config.pace.substeps > self.history["tick"][-1]:
                raise SkittishError("its moves outlast its history.")
        return world, lineage
