"""Runs the best points of a sample again on fresh seeds, since the best of many noisy points is mostly the luckiest."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sim.lab.measures import SURVIVAL, Measure
from sim.lab.plan import Plan
from sim.lab.results import Numbers, Results
from sim.model.config import MAX_SEED
from sim.study.chance import Summary


def outcome_of(plan: Plan) -> str:
    return plan.outcomes[0].name if plan.outcomes else SURVIVAL


def folder_of(results: Results) -> Path:
    """More trials may pick other points, which makes another experiment."""
    return results.folder / "confirmation" / f"after-{results.plan.trials}-trials"


def point_means(results: Results, arm: str, outcome: str) -> Numbers:
    """One condition's mean at each point."""
    samples = (results.values(each, outcome) for each in results.plan.conditions if each.arm == arm)
    return np.array([Summary.of(sample[np.isfinite(sample)]).mean for sample in samples])


def contrast(one: Numbers, other: Numbers) -> tuple[Numbers, str]:
    """The ratios, if every mean is above 0, or else the differences. With the sign for whichever it is."""
    return (one - other, "−") if (one <= 0).any() or (other <= 0).any() else (one / other, "÷")


def rivals(results: Results) -> list[Numbers]:
    """The means at each point of the condition that is judged, and of any that it is set against."""
    plan = results.plan
    confirm = plan.sample.confirm if plan.sample else None
    arms = [confirm.condition or plan.conditions[0].arm, confirm.against] if confirm else []
    return [point_means(results, arm, outcome_of(plan)) for arm in arms if arm]


def scores(results: Results) -> Numbers:
    means = rivals(results)
    return contrast(*means)[0] if len(means) > 1 else means[0]


def best_points(results: Results) -> list[int]:
    sample = results.plan.sample
    if not sample or not sample.confirm or results.finished < results.planned:
        return []
    found = scores(results) * (-1 if sample.confirm.goal == "highest" else 1)
    return [place + 1 for place in np.argsort(found, kind="stable")[: sample.confirm.best].tolist()]


def plan_after(plan: Plan, results: Results) -> Plan | None:
    """Every condition at each of the best points, which is a group."""
    if not (points := best_points(results)):
        return None
    assert plan.sample
    assert plan.sample.confirm
    conditions = tuple(
        replace(each, name=f"point {point}: {each.arm}", group=f"point {point}", point=None)
        for point in points
        for each in plan.conditions
        if each.point == point
    )
    return replace(
        plan,
        name=f"The best points again: {plan.name}"[:200],
        conditions=conditions,
        trials=plan.sample.confirm.trials,
        seed=(plan.seed + 1) % MAX_SEED,
        outcomes=plan.outcomes or (Measure(SURVIVAL, SURVIVAL),),
        sample=None,
        claims=(),
        findings=None,
    )
