"""The report's account of what the sheep came to prefer: the paper's Figures 5 to 7."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from sim.lab import results_db
from sim.lab.preferences import longest_trials
from sim.lab.recorder import DEFAULT_EVERY, PREFERENCES
from sim.lab.report.page import Chart, Grid, Section, line_style, new_axes, p_value, plus_minus
from sim.lab.results import Results
from sim.study.chance import FALSE_ALARMS, Gap

SHOWN = 5
# The genes that the paper's text reads meaning into, and the sign that it reports.
PUBLISHED_SIGNS = {
    "energy → value": "positive",
    "wolf distance → value": "positive",
    "wolf distance → mate": "positive",
    "preference → mate": "positive",
    "grass distance → mate": "negative",
}

Weights = NDArray[np.float64]  # A row for each generation, and a column for each gene.


def sections(results: Results) -> list[Section]:
    trials = longest_trials(results)
    with results_db.opened(results.folder) as database:
        found = [(trial, database.record(PREFERENCES, trial.condition.name, trial.number)) for trial in trials]
    records = [(trial, record) for trial, record in found if record is not None]
    if not records:
        note = "These are worked out when an experiment ends. Run its command again to get them."
        return [Section("Preference weights", [note])] if trials else []

    longest, genes = records[0][0], list(records[0][1])[1:]
    runs = [_running_mean(np.column_stack([record[gene] for gene in genes])) for _, record in records]
    order = np.argsort(runs[0][-1], kind="stable")
    where = f"in the longest trial of {longest.condition.name} (trial {longest.number})"
    parts: list[str | Grid | Chart] = [
        "Each sheep's preference weights are multiplied by its weight from preference to mating, keeping the sign, "
        "and scaled so that the greatest is 1 and the least −1. They are averaged over the sheep of each generation "
        f"(those alive at any {DEFAULT_EVERY}th tick), then over the generations so far.",
        Chart("preferred-genes", f"The genes most preferred {where}.", _lines(runs[0], genes, order[::-1][:SHOWN])),
        Chart("avoided-genes", f"The genes most avoided {where}.", _lines(runs[0], genes, order[:SHOWN])),
    ]
    if len(runs) > 1:
        parts += _across_trials(runs, genes)
    return [Section("Preference weights", parts)]


def _across_trials(runs: list[Weights], genes: list[str]) -> list[str | Grid | Chart]:
    finals = np.array([run[-1] for run in runs])
    gaps = [Gap.paired(weights, 0) for weights in finals.T]
    means, consistent = finals.mean(axis=0), sum(gap.beyond_chance(looks=len(genes)) for gap in gaps)
    named = [genes.index(gene) for gene in PUBLISHED_SIGNS if gene in genes]
    listed = list(dict.fromkeys([*named, *np.argsort(-np.abs(means), kind="stable")[:SHOWN].tolist()]))
    rows = [
        [
            genes[i],
            PUBLISHED_SIGNS.get(genes[i], ""),
            plus_minus(means[i], gaps[i].error, 3),
            p_value(gaps[i].p, len(genes)),
        ]
        for i in listed
    ]
    # A trial that has ended keeps its last value, so that every generation averages the same trials.
    generations = max(map(len, runs))
    average = np.mean([np.pad(run, ((0, generations - len(run)), (0, 0)), "edge") for run in runs], axis=0)
    caption = f"The genes that the paper names, averaged over the {len(runs)} longest trials."
    return [
        Chart("genes-across-trials", caption, _lines(average, genes, np.array(named))),
        f"Drift alone can give one trial favourite genes. Across the {len(runs)} longest, the weights on "
        f"{consistent} of the {len(genes)} genes differ from zero (t-test, Bonferroni, p < {FALSE_ALARMS}). "
        "Below are the genes that the paper names, then those with the largest weights here.",
        Grid(["Gene", "Published sign", "Final weight ± s.e.", "Corrected p"], rows, labels=2),
    ]


def _running_mean(weights: Weights) -> Weights:
    return np.asarray(weights.cumsum(axis=0, dtype=float) / np.arange(1, len(weights) + 1)[:, None])


def _lines(weights: Weights, genes: list[str], shown: NDArray[np.intp]) -> Figure:
    figure, axes = new_axes("Generation", "Mean normalised weight", height=3.4)
    for index, gene in enumerate(shown):
        axes.plot(weights[:, gene], label=genes[gene], **line_style(index))
    axes.axhline(0, color="#999999", linewidth=0.8)
    axes.set_xlim(left=0)
    figure.legend(loc="outside right upper")
    return figure
