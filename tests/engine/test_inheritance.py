import numpy as np
import pytest

import sim
from tests.engine.board import MEADOW, NO_MUTATION, Board, gene_names
from tests.engine.chance import assert_even, assert_share

PAIRS = 1600
BODY = ("wool", "legs", "ears")


def lambs_of(hers, his, *settings):
    """The lambs of many pairs, each pair on a tile of its own. A parent has one value in every gene but one."""
    config = Board("^ . .", *settings).world.config
    ewe, ram = ({"genes": dict.fromkeys(gene_names(config), value) | {"constant → mate": 50}} for value in (hers, his))
    places = [{"x": 3 * x, "y": 3 * y} for x, y in np.ndindex(40, 40)]
    sheep = [parent | place for place in places for parent in (ewe | {"energy": 75}, ram)]
    board = Board("", *settings, {"mating.radius": 0}, size=120, sheep=sheep)
    board.step()
    flock, born = board.world.flock(), board.world.sheep["generation"] == 1
    assert born.sum() == PAIRS
    return {gene: flock[gene][born] for gene in flock.genes if gene != "constant → mate"}


def test_a_lamb_is_its_parents_mean_plus_independent_normal_noise():
    lambs = lambs_of(1, -2)
    noise = np.array([(values + 0.5) / (0.1 if gene.startswith("taste") else 1) for gene, values in lambs.items()])
    assert noise.mean(axis=1) == pytest.approx(0, abs=0.12)
    assert noise.std(axis=1) == pytest.approx(1, abs=0.09)
    assert np.corrcoef(noise) == pytest.approx(np.eye(len(noise)), abs=0.14)
    for beyond, chance in ((1, 0.3173), (2, 0.0455), (3, 0.0027)):
        assert_share((np.abs(noise) > beyond).sum(), noise.size, chance)


def test_without_noise_a_lamb_is_exactly_the_mean():
    assert set(np.ravel(list(lambs_of(1, -2, NO_MUTATION).values()))) == {-0.5}


def test_other_reading_the_noise_is_uniform():
    lambs = lambs_of(0, 0, {"genes.noise": "uniform"})
    assert_even(np.floor(lambs["energy → value"] * 4).tolist(), range(4))
    assert_even(np.floor(lambs["taste for energy → value"] * 40).tolist(), range(4))


def test_either_parent_gives_each_gene_by_a_toss_of_its_own():
    lambs = np.array(list(lambs_of(1, 0, MEADOW, NO_MUTATION, {"genes.crossover": "either-parent"}).values()))
    for gene in lambs:
        assert_even(gene.tolist(), [0, 1])
    assert np.corrcoef(lambs) == pytest.approx(np.eye(len(lambs)), abs=0.14)


def test_weights_tastes_and_body_genes_each_have_their_own_noise():
    scales = {"genes.weight_mutation": 0.3, "genes.preference_mutation": 0.1, "genes.body_mutation": 0.06}
    for gene, values in lambs_of(0.5, 0.5, MEADOW, scales).items():
        assert values.std() == pytest.approx(
            0.06 if gene in BODY else 0.1 if gene.startswith("taste") else 0.3, rel=0.09
        )


@pytest.mark.parametrize("edge", [0, 1])
def test_body_genes_stop_at_0_and_1(edge):
    lambs = lambs_of(edge, edge, MEADOW)
    for gene in BODY:
        assert 0 <= lambs[gene].min() < lambs[gene].max() <= 1
        assert_share((lambs[gene] == edge).sum(), PAIRS, 0.5)


@pytest.mark.parametrize("preset", ["paper", "meadow"])
def test_every_lamb_is_of_the_two_parents_that_it_names(preset):
    world = sim.World(sim.preset(preset, NO_MUTATION | {"genes.crossover": "mean"}), seed=3)
    known = {}
    for _ in range(200):
        for sheep, genome in zip(world.sheep, world.flock().genomes, strict=True):
            known.setdefault(sheep["id"], (sheep, genome))
        world.step()
    lambs = [(sheep, genome) for sheep, genome in known.values() if {sheep["mother"], sheep["father"]} <= known.keys()]
    assert max(sheep["generation"] for sheep, _ in lambs) >= 3
    for sheep, genome in lambs:
        (mother, hers), (father, his) = known[sheep["mother"]], known[sheep["father"]]
        assert mother["id"] != father["id"]
        assert sheep["generation"] == max(mother["generation"], father["generation"]) + 1
        assert np.allclose(genome, (hers + his) / 2, atol=1e-6)
