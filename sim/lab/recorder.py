"""Optional records of one world: a time series, genomes, events, ancestry and genetics. None changes the world.

- `series`: the sheep, wolves, births and deaths so far, the flock's mean traits as born, and its habits as learned so
  far, such as `learned_wariness`.
- `genomes`: `tick`, `id`, `generation` and every gene, the first time that a sheep is alive at a sample.
- `events`: `tick`, `event`, `cause`, `id`, `mother`, `father` (−1 for a founder), `age`, `generation`, `x` and `y`.
- `ancestry`, `matriline`: `id`, `ancestor_list`, `origin_time` and `destruction_time`, as in the ALife Data Standards.
  Founders have `[none]`, and the living no `destruction_time`.
- `time-shift`: `sheep_tick`, `wolf_tick`, and the `catches` a minute by wolves of one time among sheep of the other.

An experiment writes one `NAME.csv` for all trials, led by `condition` and `trial`, but a file for each tree, such as
`ancestry/condition-1-trial-0.csv`. After `--load`, the ancestry names the real parents of those then alive. Its rows
joined to those of the run before, keeping the later for each `id`, are those of an unbroken run.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.base import tables
from sim.base.errors import choose
from sim.base.tables import Table
from sim.model.commands import Hunter
from sim.model.operations import Observer, Operation
from sim.model.terms import NOBODY, Cause, Event
from sim.study.genetics import Genetics
from sim.study.lineage import Lineage
from sim.study.series import series_row

if TYPE_CHECKING:
    from sim.world.world import World

RECORDS = ("series", "genomes", "events", "ancestry", "matriline", "genetics")
SERIES, GENOMES, EVENTS, ANCESTRY, MATRILINE, GENETICS = RECORDS
TIME_SHIFT = "time-shift"  # It plays worlds of its own, so only a trial keeps it.
PLAN_RECORDS = (*RECORDS, TIME_SHIFT)
TREES = (ANCESTRY, MATRILINE)
OVER_TIME = (SERIES, GENETICS)  # Those with a row for each sample.
PREFERENCES = "preferences"  # The record behind the preference-weight analysis, kept for a few trials only.
DEFAULT_EVERY = 20
LONGEST_STRETCH = 256  # Ticks. It bounds the events that the world holds.
BYTES_IN_A_BATCH = 2**20
BYTES_IN_A_ROW = 1000  # Roughly, as Python objects.

_DETAILS = ("id", "mother", "father", "age", "generation", "x", "y")
_NO_EVENTS = np.zeros(0, [(name, np.int8) for name in ("kind", "cause", "tick", *_DETAILS)])
_CAUSES = np.array(["" if cause == Cause.NONE else cause.name.lower() for cause in Cause])


def record_names(names: Iterable[str], allowed: tuple[str, ...] = RECORDS) -> tuple[str, ...]:
    chosen = {choose("record", name, allowed) for name in names}
    return tuple(name for name in allowed if name in chosen)


class RecordTaker:
    """Follows a world as it runs, and hands `write` each record's name and its next rows."""

    def __init__(
        self,
        world: "World",
        records: Iterable[str],
        every: int,
        write: Callable[[str, Table], None],
        tracked: Callable[[], Mapping[str, Any]] = dict,
    ) -> None:
        """`tracked` gives more columns for the series."""
        self._world, self._records, self._every, self._write = world, set(records), every, write
        self._tracked = tracked
        self._sampling = bool(self._records & {SERIES, GENOMES})
        self._sampled_at, self._newest_sampled = -1, NOBODY
        self._lineage = Lineage.rooted_in(world) if self._records & set(TREES) else None
        self._genetics = Genetics(world, every, partial(write, GENETICS)) if GENETICS in self._records else None
        # What is waiting to be written.
        self._series: list[dict[str, Any]] = []
        self._genomes: list[Table] = []
        self._events: list[NDArray[Any]] = []
        self._bytes_waiting = 0
        self._sample()

    def run(self, ticks: int, hunter: str | Hunter | None) -> None:
        self.follow(ticks, lambda stretch: self._world.run(stretch, hunter))

    def follow(self, ticks: int, play: Callable[[int], None]) -> None:
        """`play` moves the world on by some ticks. A sample is taken after all that it does on a tick."""
        world, end = self._world, self._world.tick + ticks
        with self._observing():
            while world.tick < end and not world.extinct:
                play(min(end - world.tick, self._every - world.tick % self._every if self._sampling else ticks))
                if world.tick % self._every == 0:
                    self._sample()
                self._flush_if_full()

    @contextmanager
    def _observing(self) -> Iterator[None]:
        """Only for events, since a world that is observed runs more slowly."""
        observers: list[Observer] = [self] if self._records & {EVENTS, *TREES} else []
        observers += [self._genetics] if self._genetics else []
        self._world.observers.extend(observers)
        try:
            yield
        finally:
            for observer in observers:
                self._world.observers.remove(observer)

    @property
    def due(self) -> int:
        return self._world.tick + LONGEST_STRETCH

    def observe(self, operation: Operation, events: NDArray[Any]) -> None:
        if len(events):
            self._events.append(events)
            self._bytes_waiting += max(events.nbytes, BYTES_IN_A_ROW)
        self._flush_if_full()

    def _flush_if_full(self) -> None:
        if self._bytes_waiting > BYTES_IN_A_BATCH:
            self._flush()

    def finish(self) -> None:
        self._sample()
        self._flush(ending=True)
        if self._genetics:
            self._genetics.finish()

    def _sample(self) -> None:
        world = self._world
        if world.tick == self._sampled_at or not self._sampling:
            return
        self._sampled_at = world.tick
        self._bytes_waiting += BYTES_IN_A_ROW
        if SERIES in self._records:
            tracked = {name: np.nan if value is None else float(value) for name, value in self._tracked().items()}
            self._series.append(series_row(world, world.sheep, learned=True) | tracked)
        if GENOMES in self._records:
            ids, generations, genomes = world.born_after(self._newest_sampled)
            self._newest_sampled = ids[-1] if len(ids) else self._newest_sampled
            ticks = np.full(len(ids), world.tick)
            self._genomes.append({"tick": ticks, "id": ids, "generation": generations, GENOMES: genomes})
            self._bytes_waiting += genomes.nbytes

    def _flush(self, *, ending: bool = False) -> None:
        series, genomes, batches = self._series, self._genomes, self._events
        self._series, self._genomes, self._events, self._bytes_waiting = [], [], [], 0
        if series:
            self._write(SERIES, {name: np.array([row[name] for row in series]) for name in series[0]})
        if genomes:
            table = tables.joined(genomes)
            genes = dict(zip(self._world.founders.genes, table.pop(GENOMES).T, strict=True))
            self._write(GENOMES, table | genes)
        events = np.concatenate(batches, dtype=batches[0].dtype) if batches else _NO_EVENTS
        if EVENTS in self._records:
            self._write(EVENTS, _births_and_deaths(events))
        if self._lineage:
            self._lineage.add(events)
            lives = self._lineage.lives if ending else self._lineage.take_finished()
            for name in self._records & set(TREES):
                self._write(name, _phylogeny(lives, both_parents=name == ANCESTRY))


def _phylogeny(lives: NDArray[Any], *, both_parents: bool) -> Table:
    """In the form of the ALife Data Standards."""
    parents = [
        "[none]" if mother == NOBODY else f"[{mother},{father}]" if both_parents else f"[{mother}]"
        for mother, father in lives[["mother", "father"]].tolist()
    ]
    return {
        "id": lives["id"],
        "ancestor_list": np.array(parents, str),
        "origin_time": lives["born"],
        "destruction_time": np.where(lives["cause"] == Cause.NONE, np.nan, lives["died"]),
    }


def _births_and_deaths(events: NDArray[Any]) -> Table:
    rows = np.isin(events["kind"], (Event.BIRTH, Event.DEATH))
    table = {"tick": events["tick"], "event": np.where(events["kind"] == Event.BIRTH, "birth", "death")}
    table["cause"] = _CAUSES[events["cause"]]
    return tables.where(table | {name: events[name] for name in _DETAILS}, rows)
