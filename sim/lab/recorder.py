"""Optional records of one world: a time series, genomes, births and deaths, and ancestry. None changes the world."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.commands import Hunter
from sim.errors import choose
from sim.study.series import series_row
from sim.tables import Table
from sim.terms import NOBODY, Cause, Event

if TYPE_CHECKING:
    from sim.world import World

SERIES, GENOMES, EVENTS, ANCESTRY, MATRILINE = RECORDS = ("series", "genomes", "events", "ancestry", "matriline")
TREES = (ANCESTRY, MATRILINE)
DEFAULT_EVERY = 20
TICKS_IN_A_BATCH = 256

_CAUSES = np.array(["" if cause == Cause.NONE else cause.name.lower() for cause in Cause])
_LIFE = np.dtype([(name, np.int64) for name in ("id", "mother", "father", "tick", "kind")])


def record_names(names: Iterable[str]) -> tuple[str, ...]:
    chosen = {choose("record", name, RECORDS) for name in names}
    return tuple(name for name in RECORDS if name in chosen)


class Recorder:
    """Runs a world, and hands `write` each record's name and its next rows."""

    def __init__(self, world: "World", records: Iterable[str], every: int, write: Callable[[str, Table], None]) -> None:
        self._world, self._records, self._every, self._write = world, set(records), every, write
        self._sampled_at, self._newest_sampled = -1, NOBODY
        self._batch: list[NDArray[Any]] = []
        self._lives: list[NDArray[Any]] = []
        if self._records & set(TREES):
            # Whoever lives when the record starts is a root, even in a world that was loaded.
            sheep = world.sheep
            roots = np.zeros(len(sheep), _LIFE)
            roots["id"], roots["tick"], roots["kind"] = sheep["id"], world.tick - sheep["age"], Event.BIRTH
            roots["mother"] = roots["father"] = NOBODY
            self._lives.append(roots)
        self._sample()

    def run(self, ticks: int, hunter: str | Hunter | None) -> None:
        world, end = self._world, self._world.tick + ticks
        if not self._records:
            world.run(ticks, hunter)
        while world.tick < end and not world.extinct:
            if self._records - {SERIES, GENOMES}:
                self._batch.append(world.step(hunter=hunter))
                if len(self._batch) == TICKS_IN_A_BATCH:
                    self._flush()
            else:
                world.run(min(end - world.tick, self._every - world.tick % self._every), hunter)
            if world.tick % self._every == 0:
                self._sample()

    def finish(self) -> None:
        self._sample()
        self._flush()
        for name in self._records & set(TREES):
            self._write(name, ancestry(np.concatenate(self._lives), both_parents=name == ANCESTRY))

    def _sample(self) -> None:
        world = self._world
        if world.tick == self._sampled_at or not self._records & {SERIES, GENOMES}:
            return
        self._sampled_at, sheep = world.tick, world.sheep
        if SERIES in self._records:
            self._write(SERIES, {name: np.array([value]) for name, value in series_row(world, sheep).items()})
        if GENOMES in self._records:
            new = np.flatnonzero(sheep["id"] > self._newest_sampled)
            new, flock = new[sheep["id"][new].argsort()], world.flock()
            self._newest_sampled = sheep["id"].max(initial=self._newest_sampled)
            labels = {"tick": np.full(len(new), world.tick)} | {name: sheep[name][new] for name in ("id", "generation")}
            self._write(GENOMES, labels | dict(zip(flock.genes, flock.genomes[new].T, strict=True)))

    def _flush(self) -> None:
        from sim.engine.records import Happening  # Not before it is needed, since it loads numba.

        events, self._batch = np.concatenate([np.zeros(0, Happening.dtype), *self._batch]), []
        events = events[np.isin(events["kind"], (Event.BIRTH, Event.DEATH))]
        if self._records & set(TREES):
            self._lives.append(events[list(_LIFE.names or ())].astype(_LIFE))
        if EVENTS in self._records:
            table = {"tick": events["tick"], "event": np.where(events["kind"] == Event.BIRTH, "birth", "death")}
            table["cause"] = _CAUSES[events["cause"]]
            details = ("id", "mother", "father", "age", "generation", "x", "y")
            self._write(EVENTS, table | {name: events[name] for name in details})


def ancestry(lives: NDArray[Any], *, both_parents: bool) -> Table:
    """Return births and deaths as a phylogeny of the ALife Data Standards, parents before their lambs."""
    births, deaths = np.sort(lives[lives["kind"] == Event.BIRTH], order="id"), lives[lives["kind"] == Event.DEATH]
    ends = np.full(len(births), np.nan)
    ends[np.searchsorted(births["id"], deaths["id"])] = deaths["tick"]
    parents = [
        "[none]" if mother == NOBODY else f"[{mother},{father}]" if both_parents else f"[{mother}]"
        for mother, father in births[["mother", "father"]].tolist()
    ]
    return {
        "id": births["id"],
        "ancestor_list": np.array(parents, str),
        "origin_time": births["tick"],
        "destruction_time": ends,
    }
