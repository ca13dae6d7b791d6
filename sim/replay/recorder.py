"""Records whatever is done to a world. Packing and writing happen on another thread, so that no frame waits."""

from __future__ import annotations

import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from numpy.typing import NDArray

import sim
from sim.base import store
from sim.base.writing import named
from sim.model.operations import Operation
from sim.replay import encoding
from sim.replay.writer import Writer
from sim.study.trackers import HistoryTracker
from sim.world import snapshot

SECONDS_BETWEEN_WRITES = 2
TICKS_BETWEEN_CHECKPOINTS = 100  # It doubles whenever the checkpoints are thinned.
MOST_PARTS_WAITING = 3


class Recorder:
    """Records `world` from now until `close`, in a new file. A failed write ends the recording, and `close` says so."""

    def __init__(
        self,
        world: sim.World,
        path: store.FilePath,
        title: str = "",
        tracker: HistoryTracker | None = None,
        *,
        overwrite: bool = False,
    ) -> None:
        self.world, self.path, self.title = world, named(path), str(title)
        self._writer = Writer(self.path, overwrite=overwrite)
        self._own_tracker = tracker is None
        self._tracker = tracker or HistoryTracker(world)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[Future[None]] = deque()
        self._failure: sim.SkittishError | None = None
        self._moves: list[Operation] = []
        self._parts, self._began, self._moment = 0, world.moment, world.moment
        self._write(checkpoint=True)
        world.observers.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def due(self) -> int:
        return self._checkpointed + (TICKS_BETWEEN_CHECKPOINTS << self._writer.thinnings)

    def observe(self, operation: Operation, events: NDArray[Any]) -> None:
        last = self._moves[-1] if self._moves else None
        if last and last.kind == operation.kind == "play" and last.detail == operation.detail:
            self._moves[-1] = Operation("play", last.substeps + operation.substeps, operation.detail)
        else:
            self._moves.append(operation)
        self._moment += operation.substeps
        checkpoint = self.world.tick >= self.due
        if checkpoint or time.monotonic() - self._written > SECONDS_BETWEEN_WRITES:
            self._write(checkpoint=checkpoint)

    def flush(self) -> None:
        """Return once the file holds every move so far."""
        self._write(checkpoint=False)
        while self._waiting:
            self._waiting.popleft().result()

    def close(self) -> None:
        if self not in self.world.observers:
            return
        if self._moment == self.world.moment:  # Or Ctrl-C came between a move and its telling: end at the last part.
            self._write(checkpoint=True)
        self.world.observers.remove(self)
        if self._own_tracker:
            self.world.observers.remove(self._tracker)
        self._thread.shutdown()
        self._writer.close()
        for waiting in self._waiting:
            waiting.result()
        if self._failure:
            raise self._failure

    def _write(self, *, checkpoint: bool) -> None:
        world, history, number, moves = self.world, self._tracker.history, self._parts, self._moves
        self._parts, self._moves, self._written = number + 1, [], time.monotonic()
        header, arrays = world.snapshot()
        lives = self._tracker.lineage.lives.copy() if checkpoint else None
        if checkpoint:
            self._checkpointed: int = world.tick
        story = {"title": self.title, "parts": self._parts, "began": self._began, "columns": history.columns}
        story |= {"stride": history.stride, "kill_stride": history.kill_stride, "kill_columns": history.kill_columns}
        tables = {"rows": history.rows, "kills": history.kills}  # A history replaces these, and never edits them.

        def add() -> None:
            state_hash = snapshot.digest({name: array for name, array in arrays.items() if name != "founders"})
            saved = None if lives is None else encoding.pack_checkpoint(header, arrays | {"lives": lives})
            try:
                if not self._failure:
                    packed = encoding.pack("history", encoding.HISTORY_VERSION, story, tables)
                    self._writer.add(number, encoding.pack_moves(moves, state_hash), saved, packed)
            except sim.SkittishError as error:
                self._failure = error

        self._waiting.append(self._thread.submit(add))
        if len(self._waiting) > MOST_PARTS_WAITING:
            self._waiting.popleft().result()
