"""`genes.inheritance`, and the limit on inherited weights."""

import numpy as np
import pytest

import sim
from sim import Event
from sim.model.tables.senses import SENSE_TABLE
from tests.engine.board import of_kind
from tests.engine.chance import SIGMAS, assert_even, assert_share
from tests.engine.moor.board import EWE, RAM, Moor

LEARNING = {"learning": {"rate": 0.1, "discount": 0}}
GENE = "constant → court"


def lamb_of_learners(inheritance):
    """She learns for a few turns as she walks up to him."""
    board = Moor("^ . . . ^", LEARNING, {"genes.inheritance": inheritance}, sheep=[EWE, RAM])
    while not board.world.births:
        board.step()
    assert board.learned(0)[GENE] != board.genes(0)[GENE] == 1
    return board


def test_a_darwinian_lamb_gets_what_its_parents_were_born_with():
    assert lamb_of_learners("darwinian").genes(2)[GENE] == 0.5


def test_a_lamarckian_lamb_gets_what_they_have_learned():
    board = lamb_of_learners("lamarckian")
    assert board.genes(2)[GENE] == pytest.approx(board.learned(0)[GENE] / 2)
    assert board.genes(2)["wool"] == 0.5


@pytest.mark.parametrize("preset", ["paper", "meadow", "moor"])
def test_with_no_inheritance_every_sheep_is_a_copy_of_a_founder(preset):
    world = sim.World(sim.preset(preset, {"genes.inheritance": "none", "grass.initial_share": 1}), seed=1)
    world.run(200)
    assert (world.sheep["generation"] > 0).sum() > 10
    assert set(map(bytes, world.flock().genomes)) <= set(map(bytes, world.founders.genomes))


def test_with_no_inheritance_any_founder_is_copied_even_a_dead_one():
    sheep = [EWE | {"genes": {"wool": 0}}, RAM | {"genes": {"wool": 0.5}}, {"x": 9.5, "y": 9, "genes": {"wool": 1}}]
    board = Moor("^ ^", {"genes.inheritance": "none"}, sheep=sheep, player=(9, 9))
    assert board.bite() == "killed"
    assert_even([of_kind(twin.step(), Event.BIRTH)["wool"].item() for twin in board.with_other_luck(90)], [0, 0.5, 1])


def test_no_inherited_weight_passes_the_limit_and_body_genes_keep_their_own():
    wild = {"genes": {"weight_mutation": 10, "preference_mutation": 10, "weight_limit": 0.25}}
    board = Moor("^ ^", wild, sheep=[EWE, RAM])
    board.step()
    lamb = board.genes(2)
    assert [lamb.pop(gene) for gene in board.layout.body] == [0.5] * 4
    assert np.abs(list(lamb.values())).max() == 0.25


def test_a_lambs_legs_ears_and_horns_shrink_in_proportion_to_fit_the_limit():
    body = {"genes": {"wool": 1, "legs": 1, "ears": 0.5, "horns": 0.5}}
    board = Moor("^ ^", {"body.limit": 1}, sheep=[EWE | body, RAM | body])
    board.step()
    assert [board.genes(2)[gene] for gene in board.layout.body] == [1, 0.5, 0.25, 0.25]


def test_a_leap_draws_one_weight_afresh_within_the_limit():
    board, leaps = Moor("^ ^", {"genes": {"leap_chance": 0.5, "weight_limit": 2}}, sheep=[EWE, RAM]), []
    usual = board.world.flock().genomes.mean(axis=0)
    for twin in board.with_other_luck(100):
        twin.step()
        lamb = np.array(list(twin.genes(2).values()))
        assert ((lamb != usual).sum() <= 1, np.abs(lamb).max() <= 2) == (True, True)
        leaps += np.array(board.layout.genes)[lamb != usual].tolist()
    assert_share(len(leaps), 100, 0.5)
    assert all("→" in gene for gene in leaps)


def test_the_moors_founders_have_nothing_about_wolves_or_mates_bred_into_them():
    flock = sim.World(sim.preset("moor", {"world.size": 64, "sheep.initial": 2000}), seed=1).flock()
    of_wolves = tuple(sense.name for sense in SENSE_TABLE.values() if sense.of_wolves)
    genes = [gene for gene in flock.genes if gene.startswith(("taste", "preference", *of_wolves))]
    assert len(genes) > 10
    for gene in genes:
        assert abs(flock[gene].mean()) <= SIGMAS * flock[gene].std() / 2000**0.5, gene
