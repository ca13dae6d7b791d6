"""Reads a plan, and checks all of it before any trial runs."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.base import typed
from sim.base.errors import SkittishError, spelled, typo_hint
from sim.base.writing import FilePath, named
from sim.lab import built_in, claims, measures, sampling, values
from sim.lab.conditions import Crossing
from sim.lab.plan import MAX_TRIALS, Plan, findings_named
from sim.lab.recorder import DEFAULT_EVERY, PLAN_RECORDS, SERIES, TIME_SHIFT, record_names
from sim.lab.user_code import Loader
from sim.model.commands import CULL, Hunter
from sim.model.config import MAX_RUN_TICKS, MAX_SEED
from sim.study.series import series_columns

PlanSource = FilePath | Mapping[str, Any] | Plan

_IN_EVERY_ROW = ("condition", "trial", "seed", "state_hash", "error")


def read_plan(source: PlanSource, trials: int | None = None) -> Plan:
    """Return the plan in a TOML file, in a dictionary of the same form, or of a built-in name.

    This runs any Python file that the plan names.
    """
    if isinstance(source, Plan):
        plan = source
    elif isinstance(source, Mapping):
        plan = _plan(values.without_numpy(source), Path())
    elif spelled(str(source)) in built_in.names() and not Path(source).is_file():
        plan = _plan(built_in.table(spelled(str(source))), Path())
    elif (path := named(source)).suffix or path.exists():
        plan = _plan(typed.read_toml(path), path.parent)
    else:
        raise SkittishError(
            f"{source} is neither a file nor a built-in plan ({', '.join(built_in.names())})."
            + typo_hint(str(source), built_in.names())
        )
    most = MAX_TRIALS // len(plan.conditions)
    return replace(plan, trials=values.whole("trials", plan.trials if trials is None else trials, 1, most))


def _plan(text: Mapping[str, Any], folder: Path) -> Plan:
    if not text:
        raise SkittishError("The plan is empty.")
    table, loader = (
        values.keyed("a plan", text, [*values.TOP_KEYS, *values.WORLD_KEYS, "set", "schedule"]),
        Loader(folder),
    )
    for name in values.listed(table.get("python", [])):
        loader.file(str(name))
    max_ticks = values.whole("max_ticks", table.get("max_ticks", 25_000), 1, MAX_RUN_TICKS)
    seed = values.whole("seed", table.get("seed", 1), 0, MAX_SEED)
    sample = sampling.read(table["sample"]) if "sample" in table else None
    conditions = Crossing(table, max_ticks, loader).conditions(sample, seed)
    configs = [condition.config for condition in conditions]
    outcomes, track = (
        measures.read(key, table.get(key, []), configs, max_ticks, loader) for key in ("outcomes", "track")
    )
    plan = Plan(
        name=values.name(table.get("name") or "Experiment"),
        conditions=conditions,
        trials=table.get("trials", 30),
        max_ticks=max_ticks,
        seed=seed,
        paired=values.switch("paired", table.get("paired", False)),
        records=record_names([*values.listed(table.get("records", [])), *[SERIES] * bool(track)], PLAN_RECORDS),
        record_every=values.whole("record_every", table.get("record_every", DEFAULT_EVERY), 1, MAX_RUN_TICKS),
        outcomes=outcomes,
        track=track,
        claims=claims.read(table.get("claims", [])),
        sample=sample,
        python=tuple(loader.files.values()),
        findings=findings_named(table.get("findings")),
    )
    plan = built_in.with_method(plan, table.get("method", "survival"))
    hunters = [hunter for condition in conditions for hunter in condition.hunters]
    if TIME_SHIFT in plan.records and not all(isinstance(each, str | Hunter) and each != CULL for each in hunters):
        raise SkittishError(f"The {TIME_SHIFT} record needs a scripted hunter or a shadow throughout every condition.")
    if any(condition.procedure for condition in conditions) and (plan.outcomes or plan.records):
        raise SkittishError("A procedure measures what it needs itself, so its plan takes no outcomes or records.")
    _check_columns(plan)
    plan.check_names()
    return plan


def _check_columns(plan: Plan) -> None:
    taken = {*_IN_EVERY_ROW, *plan.differences[plan.conditions[0].name]}
    for measure in plan.outcomes:
        if measure.name in taken or (measure.name in measures.EVERY_TRIAL_HAS and not measure.is_free):
            raise SkittishError(f"trials.csv would have two columns called {measure.name}. Give the outcome a name.")
        taken.add(measure.name)
    taken = {*_IN_EVERY_ROW, *(name for condition in plan.conditions for name in series_columns(condition.config))}
    for measure in plan.track:
        if measure.at is not None:
            raise SkittishError(f"What is tracked is measured at every sample, so {measure.name} takes no tick.")
        if measure.name in taken:
            raise SkittishError(f"The series has a column called {measure.name} already.")
        taken.add(measure.name)
