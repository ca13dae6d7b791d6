"""The `genetics` record: follows a world's births and deaths, and gives a row of estimates for each sample.

When it begins in mid-run, the sheep then alive are in no cohort, so its first cohorts are smaller than an unbroken
run's. Its memory follows the flock's size and lifespan, and not the length of the run.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.base import tables
from sim.base.errors import whole_number
from sim.base.tables import Table
from sim.model.config import MAX_RUN_TICKS
from sim.model.operations import Operation
from sim.model.terms import NOBODY, Event
from sim.model.traits import headline_traits
from sim.study.genetics_estimators import Windows, chosen, estimates

if TYPE_CHECKING:
    from sim.world.world import World

WINDOW = 300  # Ticks of births in a row's cohort.
# Stopping a world at every sample would cost a tenth of its speed, so all else is worked out from its events.
TICKS_BETWEEN_STOPS = 300
EVENTS_IN_A_BATCH = 8192


class Genetics:
    """An observer. It hands `write` its next rows whenever it has a batch of them, and the last on `finish`.

    The rows are those of `series`: the start, each multiple of `every`, and the end. Each describes the sheep born in
    the `window` ticks up to it, or since the last row if that is longer, and is held back until they have all died.
    """

    def __init__(self, world: "World", every: int, write: Callable[[Table], None], window: int = WINDOW) -> None:
        self._world, self._write = world, write
        self._every = whole_number("every", every, 1, MAX_RUN_TICKS)
        self._window = max(whole_number("window", window, 1, MAX_RUN_TICKS), self._every)
        self._diversity_every = self._every * math.ceil(TICKS_BETWEEN_STOPS / self._every)
        self._traits = headline_traits(world.config)
        self._began = self._next_row = world.tick
        sheep = world.sheep
        self._lives = self._newborn(sheep[sheep["id"].argsort()], world.tick)
        # Those met in mid-life may have had lambs unseen, so they count as parents but in no cohort.
        self._last_uncounted = self._lives["id"].max(initial=NOBODY) if world.tick else NOBODY
        self._events: list[NDArray[Any]] = []
        self._events_waiting = 0
        self._diversities: dict[int, float] = {}
        self._measure_diversity()

    @property
    def due(self) -> int:
        tick = self._world.tick
        return tick + min(self._diversity_every - tick % self._diversity_every, TICKS_BETWEEN_STOPS)

    def observe(self, operation: Operation, events: NDArray[Any]) -> None:
        if len(events):
            self._events.append(events)
            self._events_waiting += len(events)
        if self._world.tick % self._diversity_every == 0:
            self._measure_diversity()
        if self._events_waiting > max(EVENTS_IN_A_BATCH, len(self._lives["id"])):
            self._take_in_events()
            lives = self._counted()
            self._write_rows(before=int(lives["born"][lives["alive"]].min(initial=self._world.tick)))

    def finish(self) -> None:
        self._measure_diversity()
        self._take_in_events()
        self._write_rows(before=self._world.tick + 1)

    def _measure_diversity(self) -> None:
        if self._world.tick not in self._diversities and not self._world.extinct:
            genomes = self._world.born_after(NOBODY)[-1]
            offsets = genomes - genomes[0]  # Or float32 would lose a small variance around a large mean.
            variance = np.square(offsets).mean() - np.square(offsets.mean(axis=0)).mean()
            self._diversities[self._world.tick] = max(float(variance), 0)

    def _newborn(self, sheep: NDArray[Any], tick: int | NDArray[np.int64]) -> Table:
        own = np.array([sheep[trait] for trait in self._traits], np.float64).T
        return {
            "id": sheep["id"].copy(),
            "born": tick - sheep["age"].astype(np.int64),
            "lambs": np.zeros(len(sheep), np.int64),
            "alive": np.ones(len(sheep), bool),
            "own": own,
            "mother": np.zeros(own.shape),
            "father": np.zeros(own.shape),
            "parent_age": np.full(len(sheep), np.nan),
        }

    def _take_in_events(self) -> None:
        if not self._events:
            return
        # As bytes, since numpy would join them field by field.
        events = np.concatenate([batch.view(np.uint8) for batch in self._events]).view(self._events[0].dtype)
        self._events, self._events_waiting = [], 0
        births, first = events.compress(events["kind"] == Event.BIRTH), len(self._lives["id"])
        lives = self._lives = tables.joined([self._lives, self._newborn(births, births["tick"])])
        ids, born, bred = lives["id"], lives["born"], births["mother"] != NOBODY
        lambs = first + np.flatnonzero(bred)
        mothers, fathers = (ids.searchsorted(births[parent][bred]) for parent in ("mother", "father"))
        lives["mother"][lambs], lives["father"][lambs] = lives["own"][mothers], lives["own"][fathers]
        lives["parent_age"][lambs] = born[lambs] - (born[mothers] + born[fathers]) / 2
        lives["lambs"] += np.bincount(np.concatenate([mothers, fathers]), minlength=len(ids))
        lives["alive"][ids.searchsorted(events["id"][events["kind"] == Event.DEATH])] = False

    def _counted(self) -> Table:
        first = self._lives["id"].searchsorted(self._last_uncounted, "right")
        return {name: column[first:] for name, column in self._lives.items()}

    def _write_rows(self, before: int) -> None:
        first = self._next_row
        if before <= first:
            return
        multiples = np.arange(first + -first % self._every, before, self._every)
        ticks = np.union1d(multiples, [self._began, self._world.tick])
        ticks = ticks[(first <= ticks) & (ticks < before)]
        if len(ticks):
            diversity = np.array([self._diversities.pop(tick, np.nan) for tick in ticks.tolist()], np.float32)
            rows = estimates(self._counted(), self._traits, Windows(ticks - self._window, ticks), self._began)
            self._write({"tick": ticks, "diversity": diversity, **rows})
        self._next_row = before
        self._lives = chosen(self._lives, self._lives["alive"] | (self._lives["born"] > before - self._window))
