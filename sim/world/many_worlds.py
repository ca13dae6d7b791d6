"""Plays many worlds under commands in one compiled call, and shows what their wolves see."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.base.errors import SkittishError
from sim.engine.rules.many_worlds import play_all, show
from sim.engine.state import storage
from sim.engine.state.arrays import Array
from sim.engine.state.batch import MATE_COLUMNS, Batch, Outlook
from sim.model.commands import Command
from sim.world.exclusive import BUSY
from sim.world.readings import glimpsed
from sim.world.world import World

__all__ = ["MATE_COLUMNS", "WOLF_COLUMNS", "ManyWorlds", "Sight"]

WOLF_COLUMNS = Outlook.columns.names or ()


class Sight(NamedTuple):
    """How much each wolf is shown."""

    sheep: int
    columns: tuple[str, ...]  # Of each sheep.
    ground: int = 0  # The side of the square of tiles round it.
    wolves: int = 1  # Of each world. Each sees the others.


class ManyWorlds:
    """The arrays here have a row for each wolf of each world, and are rewritten by every `play` and `look`."""

    def __init__(self, worlds: Sequence[World], sight: Sight, threads: int = 1) -> None:
        count, rows = len(worlds), len(worlds) * sight.wolves
        self.worlds, self.sight, self._threads = list(worlds), sight, min(threads, count)
        self._pool = ThreadPoolExecutor(max(self._threads - 1, 1))
        self._batch: Any = Batch()
        batch = self._batch
        batch.addresses, batch.substeps_due, batch.populations = np.zeros((3, count), np.int64)
        batch.paused, batch.kills_made = np.zeros(count, bool), np.zeros(rows, np.int64)
        batch.orders_given = np.zeros((count, sight.wolves, 3), np.int64)
        batch.outlooks, batch.sheep_columns = np.zeros(rows, Outlook.dtype), glimpsed(sight.columns).astype(np.int64)
        batch.sheep_shown = np.zeros((rows, sight.sheep, len(sight.columns)), np.float32)
        batch.ground_shown = np.zeros((rows, 2 * sight.ground, sight.ground), np.float32)
        batch.mates_shown = np.zeros((rows, sight.wolves - 1, len(MATE_COLUMNS)), np.float32)

        self.wolves: Array = batch.outlooks.view(np.float32).reshape(rows, -1)  # Its columns are `WOLF_COLUMNS`.
        self.sheep: Array = batch.sheep_shown
        self.ground: Array = batch.ground_shown.reshape(rows, 2, sight.ground, sight.ground)  # Cover, then blocked.
        self.mates: Array = batch.mates_shown
        self.kills: Array = batch.kills_made
        self.populations: Array = batch.populations  # A row for each world.
        for index, world in enumerate(worlds):
            self.replace(index, world)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.worlds, self.sight, self._threads)

    def replace(self, index: int, world: World) -> None:
        if world.player is None or world.config.pack.size < self.sight.wolves:
            raise SkittishError(f"Each world needs a player, and a pack.size of at least {self.sight.wolves}.")
        storage.grow_glimpses(world._state, self.sight.sheep)
        self.worlds[index], self._batch.addresses[index] = world, world._state.address
        self.look(index)

    def look(self, index: int) -> None:
        """Show a world that has been played by itself."""
        lock = self.worlds[index]._in_use
        if not lock.acquire(blocking=False):
            raise SkittishError(BUSY)
        try:
            show(self._batch, index)
        finally:
            lock.release()

    def play(self, orders: Array, substeps: Array) -> None:
        """Play each world for its own number of sub-steps. `orders` has a quantised command for each of its wolves."""
        batch, held, alone = self._batch, [], []
        batch.orders_given[...], batch.substeps_due[:] = orders, substeps
        try:
            for index, world in enumerate(self.worlds):
                if not world._in_use.acquire(False):
                    raise SkittishError(BUSY)
                held.append(world._in_use)
                if world.observers or world._turns:  # These need Python within a play.
                    batch.substeps_due[index] = 0
                    alone.append(index)
            if self._play_all():
                for index in np.flatnonzero(batch.paused).tolist():
                    self.worlds[index]._resume()
                    show(batch, index)
            for index in alone:
                commands = [Command.of(*order) for order in batch.orders_given[index].tolist()]
                self.worlds[index].play(int(substeps[index]), commands)
                show(batch, index)
        finally:
            for lock in held:
                lock.release()

    def _play_all(self) -> int:
        if self._threads == 1:
            return play_all(self._batch, 0, len(self.worlds))
        own, *others = pairwise(len(self.worlds) * share // self._threads for share in range(self._threads + 1))
        jobs = [self._pool.submit(play_all, self._batch, *share) for share in others]
        try:
            paused = play_all(self._batch, *own)
        finally:
            paused_elsewhere = sum(job.result() for job in jobs)
        return paused + paused_elsewhere
