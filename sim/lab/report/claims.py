"""The report's table of a plan's claims: what each asked for, what was measured, and whether it was met."""

import math
from collections.abc import Sequence

import numpy as np

from sim.lab.claims import DIRECTIONS, Claim
from sim.lab.measures import SURVIVAL
from sim.lab.plan import Condition
from sim.lab.report.page import Grid, Section, digits_for, figure_of, interval, plus_minus
from sim.lab.results import Results
from sim.lab.statistics import Numbers, comparable, gap_between, hedges_g, present, ratio_between
from sim.study.chance import FALSE_ALARMS, Summary


def sections(results: Results) -> list[Section]:
    plan, found = results.plan, []
    looks = sum(claim.test in DIRECTIONS for claim in plan.claims)
    for group, members in plan.groups().items() if plan.claims else ():
        rows = []
        for claim in plan.claims:
            one = _values(results, members, claim.condition, claim.outcome)
            if claim.share is not None:  # A share is of the trials that have ended.
                one = one[np.isfinite(_values(results, members, claim.condition, SURVIVAL))]
            other = _values(results, members, claim.against, claim.against_outcome)
            figure, met = judged(claim, one, other, paired=plan.paired or claim.condition == claim.against, looks=looks)
            rows.append([claim.says, _target(claim), figure, "met" if met else "missed"])
        note = (
            f"± is a standard error, and brackets hold a 95% interval. Lower and higher mean beyond chance: p below "
            f"{FALSE_ALARMS} shared among the {looks} such claims. Any other target is judged by the figure alone."
        )
        grid = Grid(["Claim", "Target", "Measured", ""], rows, labels=4)
        found.append(Section(f"Claims: {group}" if group else "Claims", [grid, note]))
    return found


def judged(claim: Claim, one: Numbers, other: Numbers, *, paired: bool, looks: int) -> tuple[str, bool]:
    """Return the figure, and whether it meets the target."""
    if claim.test == "value":
        return _alone(claim, one)
    means = [Summary.of(each).mean for each in comparable(one, other, paired=paired)]
    digits, gap = digits_for(means), gap_between(one, other, paired=paired)
    figure, measured = plus_minus(gap.size, gap.error, digits), gap.size
    if claim.test == "ratio":
        measured, low, high = ratio_between(one, other, paired=paired)
        figure = f"{figure_of(measured, 2)} ({interval(low, high, 2)})"
    elif claim.test == "spreads":
        measured = hedges_g(one, other)
        figure = f"{figure_of(measured, 1)} SD"
    met = gap.direction(looks=looks) == DIRECTIONS[claim.test] if claim.test in DIRECTIONS else _within(claim, measured)
    return f"{' against '.join(figure_of(mean, digits) for mean in means)}: {figure}", met


def _alone(claim: Claim, values: Numbers) -> tuple[str, bool]:
    summary = Summary.of(present(values))
    if claim.share is None:
        return plus_minus(summary.mean, summary.error, digits_for([summary.mean])), _within(claim, summary.mean)
    count = sum(_within(claim, value) for value in values.tolist())  # A trial with no value counts against.
    return f"{count:,} of {len(values):,}", bool(len(values)) and count >= claim.share * len(values)


def _within(claim: Claim, value: float) -> bool:
    return (-math.inf if claim.low is None else claim.low) <= value <= (math.inf if claim.high is None else claim.high)


def _values(results: Results, members: Sequence[Condition], label: str, outcome: str) -> Numbers:
    chosen = [results.values(member, outcome) for member in members if label in ("", member.label)]
    return np.concatenate(chosen or [np.full(results.plan.trials, np.nan)])


def _target(claim: Claim) -> str:
    one = f"{claim.outcome} in {claim.condition}" if claim.condition else claim.outcome
    other = claim.against_outcome if claim.against_outcome != claim.outcome else "that"
    other += f" in {claim.against}" * (claim.against != claim.condition)
    if claim.test in DIRECTIONS:
        return f"{one} is {claim.test} than {other}"
    bounds = " and ".join(
        f"{words} {end:g}" for words, end in (("at least", claim.low), ("at most", claim.high)) if end is not None
    )
    if claim.test == "value":
        return f"{one} is {bounds}" + (f" in {claim.share:.0%} of trials" if claim.share else "")
    unit = {"ratio": "times", "difference": "more than", "spreads": "SD above"}[claim.test]
    return f"{one} is {bounds} {unit} {other}"
