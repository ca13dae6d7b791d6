"""What makes two runs the same experiment, so that one folder never mixes two.

The plans must agree, and so must the rules. Rules are judged by what they do: short trials, called probes, are kept
with the results, and must end the same way wherever the experiment is to go on.

After an upgrade, some stored trials must end the same way too. A change that shows in none of these goes unnoticed.
Probes use the compiled brain, since torch rounds differently on different processors.
"""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sim.base.container import plain
from sim.base.errors import SkittishError, whole_number
from sim.base.tables import cell
from sim.lab import results_db
from sim.lab.measures import SURVIVAL
from sim.lab.plan import Condition, Outcome, Plan, Trial, Value
from sim.lab.results_db import Database
from sim.model import settings
from sim.model.config import BrainSettings

PROBE = -1  # The number of a probe's trial.
MOST_PROBES, LONG_PROBES = 64, 4
LONG_TICKS, SHORT_TICKS = 600, 60  # The long ones outlast a sheep.
MOST_PROBE_TURNS = 500_000  # Founders × ticks.
MOST_REPLAYS = 12
TOLERANCE = 1e-6  # A user's own sums may round otherwise on another processor.

RunAll = Callable[[Sequence[Trial]], list[Outcome]]


@dataclass(frozen=True)
class Probe:
    """A trial, and how it must end."""

    trial: Trial
    columns: Mapping[str, Value]

    def objection(self, outcome: Outcome) -> str | None:
        name = f"trial {self.trial.number}" if self.trial.number != PROBE else "a short trial"
        if outcome.error:
            return f"{name} of {self.trial.condition.name!r} fails with {outcome.error}"
        for column, expected in self.columns.items():
            if not same(expected, found := outcome.columns.get(column)):
                return f"{name} of {self.trial.condition.name!r} gives {column} = {cell(found)}, not {cell(expected)}"
        return None


def same(one: Value, other: Value) -> bool:
    if isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, rel_tol=TOLERANCE):
        return True
    return cell(one) == cell(other)


def probes_for(folder: Path, plan: Plan, run_all: RunAll) -> list[Probe]:
    """Return the plan's probes, once it is clear that the folder holds no other plan and ran under no other rules."""
    if results_db.is_begun(folder):
        with results_db.opened(folder) as database:
            if (stored := database.description()) and (probes := _rerun(folder, database, stored, plan, run_all)):
                return probes
    trials = _new_probes(plan)
    ended = zip(trials, run_all(trials), strict=True)
    return [Probe(trial, outcome.columns) for trial, outcome in ended if not outcome.error]


def _rerun(folder: Path, database: Database, stored: Mapping[str, Any], plan: Plan, run_all: RunAll) -> list[Probe]:
    check_plan(folder, database.plan(), plan)
    with database.checking():
        probes = [_restored(plan, text) for text in stored.get("probes", [])]
    # A whole trial also shows the rules that act late, and those of a torch brain.
    tests = probes + (_replays(database, plan) if stored["version"] != version("skittish") or not probes else [])
    for test, outcome in zip(tests, run_all([test.trial for test in tests]), strict=True):
        if objection := test.objection(outcome):
            raise SkittishError(
                f"{folder} was run under different rules, by Skittish {stored['version']}: {objection}. "
                "Choose another folder."
            )
    return probes


def description(plan: Plan, probes: Iterable[Probe]) -> dict[str, Any]:
    texts = [
        {"condition": probe.trial.condition.name, "ticks": probe.trial.max_ticks, "columns": probe.columns}
        for probe in probes
    ]
    rules = hashlib.sha256(json.dumps(texts, default=plain).encode()).hexdigest()[:16]
    text = {"version": version("skittish"), "rules": rules, "plan": plan.described(), "probes": texts}
    return dict(json.loads(json.dumps(text, default=plain)))


def check_plan(folder: Path, stored: Plan, new: Plan) -> None:
    before, after = _decisive(stored), _decisive(new)
    for key in before | after:
        if before.get(key) != after.get(key):
            raise SkittishError(
                f"{folder} holds a different plan: {key} is {before.get(key)} there and {after.get(key)} here. "
                "Choose another folder."
            )


def _decisive(plan: Plan) -> dict[str, Any]:
    """All that a stored trial depends on."""
    text = json.loads(json.dumps(plan.described(), default=plain))
    values = {key: text[key] for key in ("max_ticks", "seed", "paired", "records", "record_every")}
    values |= {f"the digest of {name}": digest for name, digest in text["python"].items()}
    for kind, measures in (("outcome", plan.outcomes), ("tracked measure", plan.track)):
        values |= {f"the {kind} {each.name}": each.described() for each in measures if not each.is_free}
    values["the number of conditions"] = len(plan.conditions)
    for number, condition in enumerate(text["conditions"], 1):
        choices = {key: condition[key] for key in ("name", "hunter", "founders", "schedule")} | condition["settings"]
        choices["procedure"] = condition.get("procedure")
        values |= {f"{key} of condition {number}": value for key, value in choices.items()}
    return values


def _spread_over(plan: Plan, most: int) -> list[Condition]:
    count = min(len(plan.conditions), most)
    return [plan.conditions[place * len(plan.conditions) // count] for place in range(count)]


def _new_probes(plan: Plan) -> list[Trial]:
    conditions = _spread_over(plan, MOST_PROBES)
    trials = []
    for place, condition in enumerate(conditions):
        ticks = SHORT_TICKS if place % math.ceil(len(conditions) / LONG_PROBES) else LONG_TICKS
        affordable = 1 + MOST_PROBE_TURNS // condition.config.sheep.initial
        trials.append(_probe_trial(plan, condition, min(ticks, affordable, plan.max_ticks)))
    return trials


def _probe_trial(plan: Plan, condition: Condition, ticks: int) -> Trial:
    if condition.config.brain.in_torch:  # torch rounds differently from one processor to the next.
        compiled = settings.changed(condition.config, {"brain": BrainSettings().model_dump()})
        condition = replace(condition, config=compiled, founders=None)
    return plan.trial(condition, PROBE).hastened(ticks)


def _restored(plan: Plan, text: Mapping[str, Any]) -> Probe:
    (condition,) = (each for each in plan.conditions if each.name == text["condition"])
    ticks = whole_number("a probe's ticks", text["ticks"], 1, plan.max_ticks)
    return Probe(_probe_trial(plan, condition, ticks), dict(text["columns"]))


def _replays(database: Database, plan: Plan) -> list[Probe]:
    """A stored trial of middling length from each of several conditions."""
    replays = []
    for condition in _spread_over(plan, MOST_REPLAYS):
        ended = [
            (outcome.columns, number) for number, outcome in database.outcomes(condition.name) if not outcome.error
        ]
        if ended:
            columns, number = sorted(ended, key=lambda each: int(each[0][SURVIVAL] or 0))[(len(ended) - 1) // 2]
            replays.append(Probe(replace(plan.trial(condition, number), records=()), columns))
    return replays
