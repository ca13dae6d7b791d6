"""What an experiment is: conditions, and the trials that follow from them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib.resources import files
from threading import Event
from typing import TYPE_CHECKING, Any, Self

import sim
from sim.base import migrations
from sim.base.errors import SkittishError, choose, whole_number
from sim.lab import claims, hunting, measures, sampling, values
from sim.lab.claims import Claim
from sim.lab.hunting import Hunting
from sim.lab.measures import Measure
from sim.lab.moor_procedures import PROCEDURES
from sim.lab.recorder import PLAN_RECORDS, SERIES, record_names
from sim.lab.sampling import Sample
from sim.lab.schedule import Change
from sim.lab.user_code import PythonFile
from sim.model import maps, settings
from sim.model.config import MAX_RUN_TICKS, MAX_SEED, Config
from sim.study.series import series_columns
from sim.world.flock import Flock

if TYPE_CHECKING:
    from sim.world.world import World

Value = bool | int | float | str | None

MAX_TRIALS = 1_000_000  # In all.
MAX_CONDITIONS = 2_000
SEED_BYTES = 6  # Spreadsheets keep 15 digits.
FINDINGS = "_findings"  # `findings = "x"` makes the report `sections(results)` of the module x_findings here.


@dataclass(frozen=True)
class Condition:
    name: str
    config: Config
    hunter: Hunting = None
    founders: Flock | None = None
    group: str = ""  # Conditions are compared within their group.
    varied: Mapping[str, Value] = field(default_factory=dict)
    published: tuple[float, float] | None = None  # A mean and its standard error, to show beside ours.
    schedule: tuple[Change, ...] = ()
    point: int | None = None  # Of a sample, counted from 1.
    procedure: str | None = None  # One of `PROCEDURES`, which plays the trial in its own way.

    @property
    def label(self) -> str:
        """Its name within its group."""
        return self.name.removeprefix(f"{self.group}: ") if self.group else self.name

    @property
    def arm(self) -> str:
        """Its name at every point of a sample."""
        return self.name.removesuffix(f", point {self.point}")

    @property
    def hunters(self) -> list[Hunting]:
        """The first, and any that its schedule brings."""
        return [self.hunter, *(change.hunter for change in self.schedule if change.sets_hunter)]

    def choices(self) -> dict[str, Value]:
        """All that makes its world, each as one cell."""
        return {key: values.in_a_cell(value) for key, value in self.config.flat().items()} | {
            maps.KEY: maps.label(self.config.terrain.map),
            "hunter": hunting.label(self.hunter),
            "founders": values.NONE if self.founders is None else flock_digest(self.founders),
            "schedule": "; ".join(change.label() for change in self.schedule) or values.NONE,
        }

    def described(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "group": self.group,
            "varied": dict(self.varied),
            "hunter": hunting.described(self.hunter),
            "founders": None if self.founders is None else flock_digest(self.founders),
            "settings": self.config.flat(),
            "published": self.published,
            "schedule": [change.described() for change in self.schedule],
            "point": self.point,
        } | ({"procedure": self.procedure} if self.procedure else {})

    @classmethod
    def restored(cls, text: Mapping[str, Any], flocks: Mapping[str, Flock]) -> Self:
        migrations.refuse_unknown("Its plan", text, [*(each.name for each in fields(cls)), "settings"])
        return cls(
            str(text["name"]),
            settings.stored(text["settings"]),
            hunting.restored(text["hunter"]),
            text["founders"] and flocks[text["founders"]],
            str(text["group"]),
            {key: values.in_a_cell(value) for key, value in text["varied"].items()},
            values.published(text["published"]),
            tuple(map(Change.restored, text.get("schedule", ()))),
            text.get("point") and whole_number("point", text["point"], 1, MAX_CONDITIONS),
            procedure_named(text.get("procedure")),
        )


@dataclass(frozen=True)
class Trial:
    """All that a worker needs."""

    condition: Condition
    number: int
    seed: int
    max_ticks: int
    outcomes: tuple[Measure, ...]
    records: tuple[str, ...]
    record_every: int
    track: tuple[Measure, ...]
    python: tuple[PythonFile, ...]
    stop: Event | None = None

    def world(self) -> "World":
        """Return the world as this trial starts."""
        for file in self.python:
            if file.source is not None:  # It may register a brain.
                file.module()
        condition = self.condition
        return sim.World(
            condition.config, self.seed, any(map(hunting.needs_wolf, condition.hunters)), condition.founders
        )

    def hastened(self, ticks: int) -> Self:
        """The same changes and outcomes, in a shorter trial with no records."""
        schedule = tuple(change.hastened(ticks, self.max_ticks) for change in self.condition.schedule)
        outcomes = tuple(measure.hastened(ticks, self.max_ticks) for measure in self.outcomes)
        condition = replace(self.condition, schedule=schedule)
        return replace(self, condition=condition, max_ticks=ticks, outcomes=outcomes, records=())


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
    paired: bool = False
    records: tuple[str, ...] = ()
    record_every: int = 1
    outcomes: tuple[Measure, ...] = ()
    track: tuple[Measure, ...] = ()  # More columns for the series.
    claims: tuple[Claim, ...] = ()
    sample: Sample | None = None
    python: tuple[PythonFile, ...] = ()
    findings: str | None = None

    def trial(self, condition: Condition, number: int) -> Trial:
        """A seed follows from the plan's seed, the trial's number and the condition's name.

        Paired conditions share their seeds, but the points of a sample never do.
        """
        words = f"trial {self.seed} {number} {condition.point or '' if self.paired else condition.name}"
        seed = int.from_bytes(hashlib.shake_128(words.encode()).digest(SEED_BYTES))
        asked = (self.outcomes, self.records, self.record_every, self.track, self.python)
        return Trial(condition, number, seed, self.max_ticks, *asked)

    def groups(self) -> dict[str, list[Condition]]:
        groups: dict[str, list[Condition]] = {}
        for condition in self.conditions:
            groups.setdefault(condition.group, []).append(condition)
        return groups

    @cached_property
    def differences(self) -> dict[str, dict[str, Value]]:
        """For each condition's name, its value of everything that is varied or that differs between conditions."""
        choices = [condition.choices() for condition in self.conditions]
        differing = [key for key, first in choices[0].items() if any(each[key] != first for each in choices)]
        return {
            condition.name: {**condition.varied, **{key: each[key] for key in differing if key not in condition.varied}}
            for condition, each in zip(self.conditions, choices, strict=True)
        }

    def has(self, outcome: str) -> bool:
        """Whether its trials will have this outcome, as a column or in their series."""
        if outcome in (*measures.EVERY_TRIAL_HAS, *(measure.name for measure in self.outcomes)):
            return True
        what, at = measures.parsed(outcome)
        sampled = at in (None, self.max_ticks) or (
            at is not None and at < self.max_ticks and at % self.record_every == 0
        )
        columns = {name for condition in self.conditions for name in series_columns(condition.config)}
        return SERIES in self.records and sampled and what in columns | {measure.name for measure in self.track}

    def lacks(self, claim: Claim) -> str | None:
        """Say what a claim needs that this plan does not give."""
        for outcome in (claim.outcome, claim.against_outcome):
            if not self.has(outcome):
                return f"{outcome} is not among the plan's outcomes"
        labels = {condition.label for condition in self.conditions}
        absent = [name for name in (claim.condition, claim.against) if name and name not in labels]
        return f"the plan has no condition {absent[0]!r}" if absent else None

    def check_names(self) -> None:
        """Those by which claims and a confirmation refer to the rest of the plan."""
        for claim in self.claims:
            if lack := self.lacks(claim):
                raise SkittishError(f"In {claim.says!r}: {lack}.")
        if self.sample and (confirm := self.sample.confirm):
            arms = list(dict.fromkeys(condition.arm for condition in self.conditions))
            chosen = [confirm.condition or arms[0] * (len(arms) == 1), *[confirm.against] * bool(confirm.against)]
            if not set(chosen) <= set(arms):
                raise SkittishError(f"confirm.condition and confirm.against must be among: {', '.join(arms)}.")

    def flocks(self) -> dict[str, Flock]:
        used = {condition.founders for condition in self.conditions}
        return {flock_digest(flock): flock for flock in used if flock is not None}

    def described(self) -> dict[str, Any]:
        """Return everything but the founders' genomes and the user's code, as plain values."""
        plain = ("name", "trials", "max_ticks", "seed", "paired", "records", "record_every", "findings")
        listed = ("outcomes", "track", "claims", "conditions")
        return (
            {key: getattr(self, key) for key in plain}
            | {"python": {file.name: file.digest for file in self.python}}
            | {"sample": self.sample and self.sample.described()}
            | {key: [each.described() for each in getattr(self, key)] for key in listed}
        )

    @classmethod
    def restored(cls, text: Mapping[str, Any], flocks: Mapping[str, Flock]) -> Self:
        """What format 1 did not store takes its default."""
        migrations.refuse_unknown("Its plan", text, [*(each.name for each in fields(cls)), "method"])
        conditions = tuple(Condition.restored(condition, flocks) for condition in text["conditions"])
        plan = cls(
            values.name(text["name"]),
            (conditions[0], *conditions[1:]),
            whole_number("trials", text["trials"], 1, MAX_TRIALS),
            whole_number("max_ticks", text["max_ticks"], 1, MAX_RUN_TICKS),
            whole_number("seed", text["seed"], 0, MAX_SEED),
            values.switch("paired", text["paired"]),
            record_names(text["records"], PLAN_RECORDS),
            whole_number("record_every", text["record_every"], 1, MAX_RUN_TICKS),
            tuple(map(Measure.restored, text.get("outcomes", ()))),
            tuple(map(Measure.restored, text.get("track", ()))),
            claims.read(text.get("claims", [])),
            sampling.read(text["sample"]) if text.get("sample") else None,
            tuple(PythonFile(*file) for file in text.get("python", {}).items()),
            findings_named(text.get("findings")),
        )
        plan.check_names()
        return plan


def flock_digest(flock: Flock) -> str:
    return hashlib.sha256(flock.genomes.tobytes()).hexdigest()[:16]


def procedure_named(name: Any) -> str | None:
    return None if name is None else choose("procedure", name, PROCEDURES)


def findings_named(name: Any) -> str | None:
    """Only a module of this package may be named, since a results folder holds the name too."""
    modules = [file.name.removesuffix(".py") for file in files("sim.lab").iterdir()]
    known = sorted(module.removesuffix(FINDINGS).replace("_", "-") for module in modules if module.endswith(FINDINGS))
    return None if name is None else choose("findings", name, known)
