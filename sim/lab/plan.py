"""What an experiment is: conditions, and the trials that follow from them."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from importlib import import_module
from threading import Event
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

import sim
from sim.base.errors import choose, whole_number
from sim.model import settings
from sim.model.commands import Hunter, hunter_name, needs_player
from sim.model.config import MAX_RUN_TICKS, Config
from sim.world.flock import Flock
from sim.world.progress import stretches

if TYPE_CHECKING:
    from sim.world.world import World

Value = bool | int | float | str | None

# Each names a module here with `run_trial(trial) -> Outcome` and `sections(results) -> list[Section]`.
METHODS = ("survival", "adaptation")
MAX_TRIALS = 1_000_000  # In all.
SEED_BYTES = 6  # Spreadsheets keep 15 digits.


@dataclass(frozen=True)
class Condition:
    name: str
    config: Config
    hunter: str | Hunter | None = None
    founders: Flock | None = None
    group: str = ""  # Conditions are compared within their group.
    varied: Mapping[str, Value] = field(default_factory=dict)
    published: tuple[float, float] | None = None  # A mean and its standard error, to show beside ours.

    @property
    def label(self) -> str:
        """Its name within its group."""
        return self.name.removeprefix(f"{self.group}: ") if self.group else self.name

    def described(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "group": self.group,
            "varied": dict(self.varied),
            "hunter": asdict(self.hunter) if isinstance(self.hunter, Hunter) else self.hunter,
            "founders": None if self.founders is None else flock_digest(self.founders),
            "settings": self.config.flat(),
            "published": self.published,
        }

    @classmethod
    def restored(cls, text: Mapping[str, Any], flocks: Mapping[str, Flock]) -> Self:
        hunter = text["hunter"]
        return cls(
            text["name"],
            settings.validated(text["settings"]),
            Hunter(**hunter) if isinstance(hunter, dict) else hunter and hunter_name(hunter),
            text["founders"] and flocks[text["founders"]],
            text["group"],
            text["varied"],
            text["published"] and tuple(text["published"]),
        )


class StoppedError(Exception):
    """The experiment was stopped while this trial ran."""


@dataclass(frozen=True)
class Trial:
    condition: Condition
    number: int
    seed: int
    max_ticks: int
    method: str
    records: tuple[str, ...]
    record_every: int
    stop: Event | None = None

    def world(self) -> "World":
        """Return the world as this trial starts."""
        condition = self.condition
        return sim.World(condition.config, self.seed, needs_player(condition.hunter), condition.founders)

    def stretches(self, world: "World", ticks: int) -> Iterator[int]:
        """Split a run into short ones, between which Ctrl-C is heard."""
        for stretch in stretches(world, ticks):
            if self.stop is not None and self.stop.is_set():
                raise StoppedError
            yield stretch


@dataclass(frozen=True)
class Outcome:
    """`columns` join the trial's row of trials.csv. Each of `tables` joins the CSV file of its name."""

    columns: Mapping[str, Value]
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    error: str = ""


@dataclass(frozen=True)
class Plan:
    name: str
    conditions: tuple[Condition, ...]
    trials: int
    max_ticks: int
    seed: int
    paired: bool
    method: str
    records: tuple[str, ...]
    record_every: int

    def trial(self, condition: Condition, number: int) -> Trial:
        """A seed follows from the plan's seed, the trial's number and, unless paired, the condition's name."""
        words = f"trial {self.seed} {number} {'' if self.paired else condition.name}"
        seed = int.from_bytes(hashlib.shake_128(words.encode()).digest(SEED_BYTES))
        return Trial(condition, number, seed, self.max_ticks, self.method, self.records, self.record_every)

    def groups(self) -> dict[str, list[Condition]]:
        groups: dict[str, list[Condition]] = {}
        for condition in self.conditions:
            groups.setdefault(condition.group, []).append(condition)
        return groups

    def flocks(self) -> dict[str, Flock]:
        used = {condition.founders for condition in self.conditions}
        return {flock_digest(flock): flock for flock in used if flock is not None}

    def described(self) -> dict[str, Any]:
        """Return everything but the founders' genomes, as plain values."""
        return vars(self) | {"conditions": [condition.described() for condition in self.conditions]}

    @classmethod
    def restored(cls, text: Mapping[str, Any], flocks: Mapping[str, Flock]) -> Self:
        conditions = tuple(Condition.restored(condition, flocks) for condition in text["conditions"])
        checked = {
            "trials": whole_number("trials", text["trials"], 1, MAX_TRIALS),
            "max_ticks": whole_number("max_ticks", text["max_ticks"], 1, MAX_RUN_TICKS),
        }
        return cls(**{**text, **checked, "conditions": conditions, "records": tuple(text["records"])})


def flock_digest(flock: Flock) -> str:
    return hashlib.sha256(flock.genomes.tobytes()).hexdigest()[:16]


def method_module(name: str) -> ModuleType:
    return import_module(f"sim.lab.{choose('method', name, METHODS)}")
