"""The engine's `paper` preset beside a second implementation of the same rules, in `independent.py`.

`python -m tests.engine.reference [TRIALS]` prints them side by side. The second uses the computer's own `atan2` and
`tanh`, so its rows may differ between computers by sampling error.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import sim
from tests.engine import independent

MAX_TICKS, TRIALS = 25_000, 125
CAUSES = ("eaten", "starved", "old_age")
COLUMNS = ("Condition", "Code", "Trials", "Survival", "Median", "Sheep", "Wolves", "% eaten, starved, old", "Capped")
CHOOSY = {"mating.merge": "other-genome"}
# Each as the engine's settings, and as the independent implementation knows it.
CONDITIONS = {
    "random": ({"mating.merge": "random"}, independent.RANDOM),
    "other-genome": (CHOOSY, independent.OTHER_GENOME),
    "other-genome, decoy": (CHOOSY | {"mating.profile": "decoy"}, independent.DECOY),
    "other-genome, blind": (CHOOSY | {"mating.profile": "blind"}, independent.BLIND),
}


def engine_trials(condition, seeds):
    config = sim.preset("paper", CONDITIONS[condition][0])

    def trial(seed):
        world = sim.World(config, seed)
        world.run(MAX_TICKS)
        summary = world.summary()
        return {name: summary[name] for name in ("ticks", "sheep_steps", "wolf_steps")} | summary["deaths"]

    sim.warm_up()
    return _columns(trial, seeds)


def independent_trials(condition, seeds):
    return _columns(lambda seed: independent.trial(CONDITIONS[condition][1], seed, MAX_TICKS), seeds)


def _columns(trial, seeds):
    """Return a column for each of a trial's counts, with a row for each of the seeds from 0."""
    with ThreadPoolExecutor(2) as pool:
        rows = list(pool.map(trial, range(seeds)))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def figures_of(trials):
    """Return each figure and its standard error. Animals are means over all ticks, and causes shares of all deaths."""
    deaths = sum(trials[cause] for cause in CAUSES)
    return {
        "survival": _ratio(trials["ticks"], np.ones_like(deaths)),
        "sheep": _ratio(trials["sheep_steps"], trials["ticks"]),
        "wolves": _ratio(trials["wolf_steps"], trials["ticks"]),
    } | {cause: _ratio(100 * trials[cause], deaths) for cause in CAUSES}


def _ratio(above, beneath):
    ratio = above.sum() / beneath.sum()
    return ratio, (above - ratio * beneath).std(ddof=1) / beneath.mean() / len(above) ** 0.5


def measured_row(condition, code, trials):
    figures = figures_of(trials)
    means = {figure: mean for figure, (mean, _) in figures.items()}
    return _row(
        condition,
        code,
        len(trials["ticks"]),
        "{:.0f} ± {:.0f}".format(*figures["survival"]),
        f"{np.median(trials['ticks']):.0f}",
        f"{means['sheep']:.0f}",
        f"{means['wolves']:.1f}",
        ", ".join(f"{means[cause]:.0f}" for cause in CAUSES),
        (trials["ticks"] == MAX_TICKS).sum(),
    )


def _row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def main(seeds=TRIALS):
    print(_row(*COLUMNS), _row(*["---"] * len(COLUMNS)), sep="\n")
    for condition in CONDITIONS:
        for code, trials in (("engine", engine_trials), ("independent", independent_trials)):
            print(measured_row(condition, code, trials(condition, seeds)), flush=True)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main(*map(int, sys.argv[1:]))
