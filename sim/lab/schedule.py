"""Changes of settings or of hunter in the course of a trial.

A trial ends with the same state hash as a loop of `world.run` and `world.configure`. Changes on one tick are made in
the order written: the plan's, then the group's, then the condition's. An outcome or sample on that tick comes before
them. While the hunter is `none`, a wolf that is needed at another time is away.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import merge
from itertools import groupby, islice, repeat
from typing import Any, Self

from sim.base.errors import SkittishError, whole_number
from sim.lab import hunting, values
from sim.lab.hunting import Hunting
from sim.lab.user_code import Loader
from sim.model import settings
from sim.model.config import MAX_RUN_TICKS, Config

TIMES_CHECKED = 100  # Of a schedule that repeats. A later clash of settings fails its trial instead.


@dataclass(frozen=True)
class Change:
    """It happens after `at` ticks, and again after each `every` more unless that is 0."""

    at: int
    every: int = 0
    settings: Mapping[str, Any] = field(default_factory=dict)
    sets_hunter: bool = False
    hunter: Hunting = None

    def ticks(self, end: int) -> range:
        return range(self.at, end, self.every or end + 1)

    def hastened(self, ticks: int, of: int) -> Self:
        """The same change in a trial of `ticks` in place of `of`."""
        return replace(self, at=self.at * ticks // of, every=self.every and max(self.every * ticks // of, 1))

    def label(self) -> str:
        changes = {"hunter": hunting.label(self.hunter)} if self.sets_hunter else {}
        words = " ".join(f"{key}={values.in_a_cell(value)}" for key, value in (changes | dict(self.settings)).items())
        return f"at {self.at}{f' and every {self.every}' if self.every else ''}: {words}"

    def described(self) -> dict[str, Any]:
        text = {"at": self.at, "every": self.every, "set": dict(self.settings)}
        return text | ({"hunter": hunting.described(self.hunter)} if self.sets_hunter else {})

    @classmethod
    def restored(cls, text: Mapping[str, Any]) -> Self:
        at, every = (whole_number(key, text[key], 0, MAX_RUN_TICKS) for key in ("at", "every"))
        return cls(at, every, dict(text["set"]), "hunter" in text, hunting.restored(text.get("hunter")))


def read(value: Any, max_ticks: int, loader: Loader) -> tuple[Change, ...]:
    changes = []
    for entry in values.listed(value):
        table = values.keyed("[[schedule]]", entry, ["at", "every", "hunter", "set"])
        if table.keys().isdisjoint(["at", "every"]) or not (table.get("set") or "hunter" in table):
            raise SkittishError("Each [[schedule]] entry needs `at` or `every`, and `hunter` or `set`.")
        every = values.whole("every", table["every"], 1, MAX_RUN_TICKS) if "every" in table else 0
        at = values.whole("at", table.get("at", every), 0, MAX_RUN_TICKS)
        if at >= max_ticks:
            raise SkittishError(f"A change after {at:,} ticks would never happen, since max_ticks is {max_ticks:,}.")
        chosen = values.settings_under("set", table.get("set", {}))
        changes.append(Change(at, every, chosen, "hunter" in table, hunting.read(table.get("hunter"), loader)))
    return tuple(changes)


def timeline(schedule: Sequence[Change], end: int) -> Iterator[tuple[int, list[Change]]]:
    """Yield each tick at which something changes, with its changes in the order that they are written."""
    times = merge(*(zip(change.ticks(end), repeat(place)) for place, change in enumerate(schedule)))
    for tick, due in groupby(times, lambda time: time[0]):
        yield tick, [schedule[place] for _, place in due]


def combined(changes: Sequence[Change]) -> dict[str, Any]:
    return {key: value for change in changes for key, value in change.settings.items()}


def checked(schedule: Sequence[Change], config: Config, max_ticks: int) -> tuple[Change, ...]:
    """Refuse what a world would refuse midway. Return the schedule with its values as the settings spell them."""
    if not combined(schedule):
        return tuple(schedule)
    from sim.world.world import FIXED_SETTINGS  # Not before it is needed, since it loads the engine.

    first = config.flat()
    spellings: dict[tuple[str, str], Any] = {}
    times = dict(islice(timeline(schedule, max_ticks), TIMES_CHECKED))
    for tick in {change.at for change in schedule} - times.keys():
        times[tick] = [change for change in schedule if tick in change.ticks(max_ticks)]
    met: dict[tuple[Config, str], Config] = {}  # A schedule that repeats comes back to the same few settings.
    for tick in sorted(times):
        changes = combined(times[tick])
        if (step := (config, repr(changes))) in met:
            config = met[step]
            continue
        try:
            config = met[step] = settings.changed(config, changes)
        except SkittishError as error:
            raise SkittishError(f"After {tick:,} ticks: {error}") from None
        now = config.flat()
        spellings |= {(key, repr(value)): now[key] for key, value in changes.items() if key in now}
        for key in FIXED_SETTINGS:
            if now[key] != first[key]:
                raise SkittishError(f"{key} cannot change once a world exists, so it cannot be in a [[schedule]].")
    return tuple(
        replace(each, settings={key: spellings.get((key, repr(value)), value) for key, value in each.settings.items()})
        for each in schedule
    )
