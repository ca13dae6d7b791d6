"""The genetics record beside textbook theory, and its cost: `python -m tests.study.genetics_checks`."""

import sys
import time
from tempfile import TemporaryDirectory

import numpy as np

import sim
from sim import lab
from sim.base import tables
from sim.model.config import MAX_ENERGY
from sim.study.genetics import Genetics

EVERY = 20
SETTLED, DRIFTED = 600, 3000  # Ticks.
NO_MUTATION = {"genes.weight_mutation": 0, "genes.body_mutation": 0, "genes.preference_mutation": 0}


class Followed:
    """Keeps the genetics record of a world for the length of a `with` block, and then holds its `rows`."""

    def __init__(self, world, every=EVERY, **options):
        self.batches = []
        self.genetics = Genetics(world, every, self.batches.append, **options)
        world.observers.append(self.genetics)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.genetics.finish()
        self.rows = tables.joined(self.batches)


def mean_and_error(values):
    return float(np.mean(values)), float(np.std(values, ddof=1)) / len(values) ** 0.5


def neutral_decay(size, seeds):
    """Return the mean effective size, and the rate at which diversity falls a tick: predicted, measured, its error.

    The founders are clones but for their tastes, which do nothing when mates are random.
    """
    config = sim.preset("meadow", NO_MUTATION | {"mating.merge": "random", "world.size": size})
    bred = sim.World(config, seed=0).founders
    tastes = np.array([gene.startswith("taste for ") for gene in bred.genes])
    sizes, rates, firsts, lasts = [], [], [], []
    for seed in seeds:
        drawn = np.random.default_rng(seed).standard_normal(bred.genomes.shape)
        founders = sim.Flock(bred.genes, np.where(tastes, drawn, np.median(bred.genomes, axis=0)))
        with Followed(world := sim.World(config, seed, founders=founders)) as followed:
            world.run(DRIFTED + 300)  # Until the last cohort has died.
        rows = tables.where(followed.rows, (followed.rows["tick"] >= SETTLED) & (followed.rows["tick"] <= DRIFTED))
        sizes.append(1 / np.mean(1 / rows["effective_size"]))
        rates.append(np.mean(1 / (rows["effective_size"] * rows["generation_time"])))
        firsts.append(rows["diversity"][0])
        lasts.append(rows["diversity"][-1])
    firsts, lasts = np.array(firsts), np.array(lasts)
    left, ticks = lasts.sum() / firsts.sum(), DRIFTED - SETTLED
    _, error = mean_and_error((lasts - left * firsts) / lasts.mean())
    return np.mean(sizes), np.mean(rates), -np.log(left) / ticks, error / ticks


def one_generation(mutation, hunter, seed):
    """Hunt founders that cannot breed, and then let the survivors breed for a moment.

    Return the heritability of wool, its selection differential among the founders, and the change in its mean.
    """
    barren = {"mating.min_energy": MAX_ENERGY, "mating.merge": "random", "mating.radius": 24, "sheep.lifespan": 10**6}
    config = sim.preset("meadow", barren | {"genes.body_mutation": mutation})
    bred = sim.World(config, seed).founders
    # Wool is spread evenly, so that stopping mutations at 0 and 1 favours neither end, and goes with no other gene.
    genomes = bred.genomes.copy()
    genomes[:, bred.genes.index("wool")] = np.random.default_rng(seed).permutation(np.linspace(0, 1, len(bred)))
    world = sim.World(config, seed, player=True, founders=sim.Flock(bred.genes, genomes))
    with Followed(world) as followed:
        world.run(200, hunter)
        world.configure({"mating.min_energy": 35})
        events = world.step()
        world.configure({"mating.min_energy": MAX_ENERGY, "sheep.lifespan": 1})
        world.run(5)
    lambs = events[events["kind"] == sim.Event.BIRTH]
    response = lambs["wool"][lambs["generation"] == 1].mean() - world.founders["wool"].mean()
    return followed.rows["heritability.wool"][-1], followed.rows["differential.wool"][0], response


def breeders_equation(mutation, seeds):
    """Return h², S, the response that they predict and the one measured, each with its standard error.

    The heritability comes from other flocks, which nothing hunts.
    """
    heritability = mean_and_error([one_generation(mutation, None, seed + 10**6)[0] for seed in seeds])
    _, differentials, responses = np.array([one_generation(mutation, "light-eater", seed) for seed in seeds]).T
    differential = mean_and_error(differentials)
    error = np.hypot(heritability[0] * differential[1], heritability[1] * differential[0])
    return heritability, differential, (heritability[0] * differential[0], error), mean_and_error(responses)


def seconds(plan, records):
    with TemporaryDirectory() as folder:
        began = time.process_time()
        lab.experiment(plan | {"records": records}, folder, workers=1)
        return time.process_time() - began


def cost(plan):
    """The share that the record adds to an experiment's processor time, taking the best of five runs each way."""
    without, with_record = np.min([[seconds(plan, []), seconds(plan, ["genetics"])] for _ in range(5)], axis=0)
    return with_record / without - 1


def main():
    print("| `world.size` | Effective size | Predicted loss | Measured loss |\n|---|---|---|---|")
    for size in (25, 33, 45):
        effective, *rates = neutral_decay(size, range(1000, 1100))
        print("| {} | {:.0f} | {:.3f} | {:.3f} ± {:.3f} |".format(size, effective, *(1000 * rate for rate in rates)))
    print("\n| `genes.body_mutation` | h² | S | h² × S | Response |\n|---|---|---|---|---|")
    for mutation in (0.09, 0.4, 1):
        figures = breeders_equation(mutation, range(1000, 1300))
        print(
            f"| {mutation} | {' | '.join(f'{mean:.3f} ± {error:.3f}' for mean, error in figures)} |".replace("-", "−")
        )
    meadow = cost({"preset": "meadow", "hunter": "chaser", "max_ticks": 1800, "trials": 25})
    print(f"\nThe record adds {meadow:.0%} to `meadow` and {cost({'preset': 'paper', 'trials': 15}):.0%} to `paper`.")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main()
