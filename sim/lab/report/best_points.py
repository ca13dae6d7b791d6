"""The report's account of a sample as a whole: each condition over the points, and the best of them tried again."""

from collections.abc import Sequence

import numpy as np

from sim.lab import confirmation, results_db
from sim.lab.report.outcomes import VERDICTS
from sim.lab.report.page import Grid, Section, digits_for, figure_of, interval, plus_minus
from sim.lab.results import Results
from sim.lab.statistics import Numbers, gap_between, margin, present, ratio_between
from sim.study.chance import FALSE_ALARMS, Summary


def sections(results: Results, outcomes: Sequence[str]) -> list[Section]:
    return [_over_the_points(results, outcomes), *_tried_again(results)]


def _quartiles(values: Numbers, digits: int) -> str:
    low, middle, high = np.quantile(present(values), [0.25, 0.5, 0.75]) if len(present(values)) else [np.nan] * 3
    return f"{figure_of(middle, digits)} ({interval(low, high, digits)})"


def _over_the_points(results: Results, outcomes: Sequence[str]) -> Section:
    arms, rows = list(dict.fromkeys(condition.arm for condition in results.plan.conditions)), []
    looks = max(len(outcomes) * (len(arms) - 1), 1)
    for outcome in outcomes:
        means = [confirmation.point_means(results, arm, outcome) for arm in arms]
        digits = digits_for(Summary.of(present(each)).mean for each in means)
        for place, (arm, own) in enumerate(zip(arms, means, strict=True)):
            summary = Summary.of(present(own))
            rows.append([outcome, arm, plus_minus(summary.mean, summary.error, digits), _quartiles(own, digits)])
            if place:
                values, sign = confirmation.contrast(own, means[0])
                verdict = VERDICTS[gap_between(own, means[0], paired=True).direction(looks=looks)]
                figure = _quartiles(values, 2 if sign == "÷" else digits)
                rows[-1] += [f"× {figure}" if sign == "÷" else figure, f"{(own > means[0]).sum():,}", verdict]
            else:
                rows[-1] += [""] * 3 * (len(arms) > 1)
    header = ["Outcome", "Condition", "Mean ± s.e.", "Median point"]
    header += [f"Against {arms[0]}", "Points above it", "Verdict"] * (len(arms) > 1)
    note = (
        f"Each of the {len(means[0]):,} points counts once, by its mean. Brackets hold the middle half of the points."
    )
    note += " A verdict is by a paired t-test over the points." * (len(arms) > 1)
    return Section(
        "Over the whole sample", [Grid(header, rows, labels=2), note + " trials.csv has every point's settings."]
    )


def _tried_again(results: Results) -> list[Section]:
    sample, folder = results.plan.sample, confirmation.folder_of(results)
    if not sample or not (confirm := sample.confirm):
        return []
    title, points = "The best points, on fresh seeds", confirmation.best_points(results)
    again = Results(folder) if points and results_db.is_begun(folder) else None
    if not again or again.finished < again.planned or list(again.plan.groups()) != [f"point {each}" for each in points]:
        return [Section(title, ["These are run when the sample is finished. Run its command again to get them."])]
    outcome, scores, rows = confirmation.outcome_of(results.plan), confirmation.scores(results), []
    is_ratio = bool(confirm.against) and confirmation.contrast(*confirmation.rivals(results))[1] == "÷"
    digits = 2 if is_ratio else digits_for(scores)
    looks = max(len(again.plan.conditions) - len(points), 1)
    for point, members in zip(points, again.plan.groups().values(), strict=True):
        values = {member.label: again.values(member, outcome) for member in members}
        own = values.pop(confirm.condition or members[0].label)
        summary = Summary.of(present(own))
        row = [
            str(point),
            figure_of(scores[point - 1], digits),
            plus_minus(summary.mean, summary.error, digits_for([summary.mean])),
        ]
        for other in values.values():
            gap = gap_between(own, other, paired=again.plan.paired)
            reach = margin(gap.error, gap.freedom)
            size, low, high = (
                ratio_between(own, other, paired=again.plan.paired)
                if is_ratio
                else (gap.size, gap.size - reach, gap.size + reach)
            )
            row.append(
                f"{figure_of(size, digits)} ({interval(low, high, digits)}) {VERDICTS[gap.direction(looks=looks)]}"
            )
        rows.append(row)
    against = f" {'÷' if is_ratio else '−'} {confirm.against}" * bool(confirm.against)
    whose = f" for {confirm.condition}{against}" * bool(confirm.condition)
    note = (
        f"The {len(points)} points with the {confirm.goal} {outcome}{whose} "
        f"were run again, with {confirm.trials:,} trials of each condition. The best of many noisy points are partly "
        "the luckiest, so only the fresh figures count."
    ) + f" Brackets hold a 95% interval, and a verdict needs p below {FALSE_ALARMS} ÷ {looks}." * bool(values)
    header = ["Point", "In the sample", "Fresh mean ± s.e.", *(f"Fresh, against {name}" for name in values)]
    settings = [
        [str(point), ", ".join(f"{key} = {members[0].varied[key]:.4g}" for key in sample.ranges)]
        for point, members in zip(points, again.plan.groups().values(), strict=True)
    ]
    return [Section(title, [note, Grid(header, rows), Grid(["Point", "Settings"], settings, labels=2)])]
