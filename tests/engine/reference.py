"""The `paper` preset beside an independent implementation of the same rules.

`python -m tests.engine.reference` prints the table in docs/model.md.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

import sim

MAX_TICKS = 25_000
CAUSES = ("eaten", "starved", "old_age")
COLUMNS = ("Condition", "Trials", "Survival", "Median", "Sheep", "Wolves", "% eaten, starved, old", "Capped")
RANDOM, CHOOSY = {"mating.merge": "random"}, {"mating.merge": "other-genome"}
AUTHORS = {
    "senses.bearing": "unwrapped",
    "senses.distance_scale": 361,
    "mating.squash": "shifted-tanh",
    "sheep.lifespan": 625,
    "sheep.founder_energy_min": 0,
    "sheep.founder_energy_max": 99,
    "grass.regrow_min": 400,
    "grass.regrow_max": 400,
}
SHORT_SIGHTED = AUTHORS | {"wolves.sight": 10, "wolves.bite_cost": 5}
CHARGED = {"mating.failed_cost": 0.5}


class Independent(NamedTuple):
    """What the independent implementation measured, as far as it is known."""

    trials: int
    survival: float
    error: float | None = None
    median: float | None = None
    sheep: float | None = None
    wolves: float | None = None
    death_percents: tuple[int, int, int] | None = None


# The settings, how many seeds the table gives them, and the independent figures.
CONDITIONS = {
    "random": (RANDOM, 1000, Independent(500, 3228, 86, 2805, 197, 7.6, (30, 69, 1))),
    "other-genome": (CHOOSY, 1000, Independent(500, 2411, 96, 1741, 187, 8.0, (33, 66, 1))),
    "other-genome, decoy": (
        CHOOSY | {"mating.profile": "decoy"},
        1000,
        Independent(500, 2423, 86, 1728, 187, 7.7, (31, 68, 1)),
    ),
    "other-genome, blind": (
        CHOOSY | {"mating.profile": "blind"},
        1000,
        Independent(500, 3675, 124, 3154, 195, 7.0, (29, 70, 2)),
    ),
    "readings 1 to 6, random": (AUTHORS | RANDOM, 400, Independent(400, 4820, 238)),
    "readings 1 to 6, other-genome": (AUTHORS | CHOOSY, 400, Independent(400, 3463, 172)),
    "readings 1 to 7, random": (SHORT_SIGHTED | RANDOM, 100, Independent(24, 8000)),
    "readings 1 to 7, other-genome": (SHORT_SIGHTED | CHOOSY, 100, Independent(24, 8000)),
    "reading 9, random": (CHARGED | RANDOM, 200, Independent(80, 4814, 302)),
    "reading 9, other-genome": (CHARGED | CHOOSY, 200, Independent(80, 4773, 391)),
}


def run_trials(settings, seeds):
    """Return a column for each count in a world's summary, with a row for each of the seeds from 0."""
    config = sim.preset("paper", settings)

    def trial(seed):
        world = sim.World(config, seed)
        world.run(MAX_TICKS)
        summary = world.summary()
        return {name: summary[name] for name in ("ticks", "sheep_steps", "wolf_steps")} | summary["deaths"]

    sim.warm_up()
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


def measured_row(name, trials):
    figures = figures_of(trials)
    means = {figure: mean for figure, (mean, _) in figures.items()}
    return _row(
        name,
        len(trials["ticks"]),
        "{:.0f} ± {:.0f}".format(*figures["survival"]),
        f"{np.median(trials['ticks']):.0f}",
        f"{means['sheep']:.0f}",
        f"{means['wolves']:.1f}",
        ", ".join(f"{means[cause]:.0f}" for cause in CAUSES),
        (trials["ticks"] == MAX_TICKS).sum(),
    )


def independent_row(theirs):
    survival = f"{theirs.survival} ± {theirs.error}" if theirs.error else f"about {theirs.survival}"
    deaths = ", ".join(map(str, theirs.death_percents or ()))
    return _row("*independent*", theirs.trials, survival, theirs.median, theirs.sheep, theirs.wolves, deaths, None)


def _row(*cells):
    return f"| {' | '.join('' if cell is None else str(cell) for cell in cells)} |"


def main():
    print(_row(*COLUMNS), _row(*["---"] * len(COLUMNS)), sep="\n")
    for name, (settings, seeds, theirs) in CONDITIONS.items():
        print(measured_row(name, run_trials(settings, seeds)), independent_row(theirs), sep="\n", flush=True)


if __name__ == "__main__":
    main()
