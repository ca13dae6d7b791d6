"""Observers that keep a world's lineage and history up to date as it is played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sim
from sim.model.operations import Operation
from sim.model.traits import traits_of
from sim.study.history import LARGEST_LINES, LIKING, History
from sim.study.likings import inherited_tastes, likings
from sim.study.lineage import Lineage
from sim.study.rows import player_kills
from sim.study.series import series_row

SPREAD = (0.1, 0.9)  # The quantiles of each trait that are kept.
EVENTS_AT_ONCE = 4096
LONGEST_STRETCH = 256  # Ticks. It bounds the events that a run holds.


class LineageTracker:
    """Follows births and deaths."""

    def __init__(self, world: sim.World, lineage: Lineage | None = None) -> None:
        self.world = world
        self._lineage = lineage or Lineage.rooted_in(world)
        self._unread: list[NDArray[Any]] = []
        self._unread_count, self._kept = 0, len(self._lineage.lives)
        world.observers.append(self)

    @property
    def due(self) -> int:
        return self.world.tick + LONGEST_STRETCH

    def observe(self, operation: Operation, events: NDArray[Any]) -> None:
        if len(events):
            self._unread.append(events)
            self._unread_count += len(events)
        if self._unread_count > EVENTS_AT_ONCE:
            self._catch_up()

    @property
    def lineage(self) -> Lineage:
        self._catch_up()
        return self._lineage

    def _catch_up(self) -> None:
        if self._unread:
            events = np.concatenate(self._unread, dtype=self._unread[0].dtype)
            self._unread, self._unread_count = [], 0
            self._read(events)

    def _read(self, events: NDArray[Any]) -> None:
        self._lineage.add(events)
        if len(self._lineage.lives) > 1.5 * self._kept + 100:
            self._lineage.prune(self.world.sheep["id"])
            self._kept = len(self._lineage.lives)


class HistoryTracker(LineageTracker):
    """Also samples the flock. `extra` gives more columns."""

    def __init__(
        self, world: sim.World, lineage: Lineage | None = None, extra: Callable[[], Mapping[str, float]] = dict
    ) -> None:
        super().__init__(world, lineage)
        self._extra = extra
        self._history = History.begun_with(self._row())
        self._sampled = (world.tick, world.population)

    @property
    def due(self) -> int:
        tick, stride = self.world.tick, self._history.stride
        return min(super().due, tick + stride - tick % stride)

    def observe(self, operation: Operation, events: NDArray[Any]) -> None:
        super().observe(operation, events)
        if (tick := self.world.tick) != self._sampled[0] and tick % self._history.stride == 0:
            self._sample()

    @property
    def history(self) -> History:
        """It ends at the present tick."""
        if self._sampled != (self.world.tick, self.world.population):
            self._sample()
        return self._history

    def _read(self, events: NDArray[Any]) -> None:
        super()._read(events)
        self._history.add_kills(player_kills(events))

    def _sample(self) -> None:
        self._sampled = (self.world.tick, self.world.population)
        self._history.add(self._row())

    def _row(self) -> dict[str, float]:
        world, sheep, traits = self.world, self.world.sheep, traits_of(self.world.config)
        row = series_row(world, sheep) | {"kills": world.player.kills if world.player else 0}
        ranked = np.sort([sheep[trait] for trait in traits]) if len(sheep) else np.full((len(traits), 1), np.nan)
        for trait, values in zip(traits, ranked, strict=True):
            row[f"{trait} low"], row[f"{trait} high"] = (values[round(share * (len(values) - 1))] for share in SPREAD)
        lines, counts = np.unique(self.lineage.lines_of(sheep["id"]), return_counts=True)
        largest = [(lines[line], counts[line]) for line in np.argsort(-counts, kind="stable")[:LARGEST_LINES]]
        row["lines"] = len(lines)
        for rank, (line, count) in enumerate(largest + [(np.nan, 0)] * (LARGEST_LINES - len(largest)), 1):
            row[f"line {rank}"], row[f"line {rank} sheep"] = line, count
        row |= {LIKING + feature: liking for feature, liking in likings(world).items()} | inherited_tastes(world)
        return row | {name: value for name, value in self._extra().items() if name not in row}
