import numpy as np
import pytest

import sim
from tests.engine.board import MEADOW
from tests.engine.chance import assert_even, assert_share

MANY = {"sheep.initial": 4000}


def test_the_paper_starts_with_a_hundred_full_sheep_and_one_wolf():
    world = sim.World(sim.preset("paper"), seed=1)
    assert world.grass.shape == (61, 61)
    assert (world.tick, len(world.wolves), world.player) == (0, 1, None)
    assert world.sheep[["energy", "age", "generation"]].tolist() == [(100, 0, 0)] * 100


@pytest.mark.parametrize("animals", ["sheep", "wolves"])
def test_places_and_headings_are_random(animals):
    herd = getattr(sim.World(sim.preset("paper", {f"{animals}.initial": 2500, "world.size": 5}), seed=1), animals)
    assert_even(herd[["x", "y"]].tolist(), np.ndindex(5, 5))
    assert_even(herd["heading"].tolist(), range(4))


def test_founders_weights_are_independent_and_standard_normal():
    genomes = sim.World(sim.preset("paper", MANY), seed=1).flock().genomes
    assert genomes.shape == (4000, 120)
    assert genomes.mean(axis=0) == pytest.approx(0, abs=0.08)
    assert genomes.std(axis=0) == pytest.approx(1, abs=0.06)
    assert_share((np.abs(genomes) > 1.96).sum(), genomes.size, 0.05)
    assert np.corrcoef(genomes.T) == pytest.approx(np.eye(120), abs=0.09)


def test_other_reading_founders_weights_are_uniform():
    genomes = sim.World(sim.preset("paper", MANY | {"genes.noise": "uniform"}), seed=1).flock().genomes
    assert_even(np.floor(genomes * 4).ravel().tolist(), range(4))


def test_other_reading_founders_energy_is_uniform():
    config = sim.preset("paper", MANY | {"sheep.founder_energy_min": 0, "sheep.founder_energy_max": 99})
    assert_even((sim.World(config, seed=1).sheep["energy"] // 11).tolist(), range(9))


def test_random_founders_body_genes_are_uniform_around_the_middle():
    flock = sim.World(sim.preset("paper", MEADOW | MANY | {"genes.founder_body_spread": 0.4}), seed=1).flock()
    for gene in ("wool", "legs", "ears"):
        assert_even(np.floor(flock[gene] * 10).tolist(), range(1, 9))
