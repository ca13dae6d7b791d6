"""`skittish breed`, the shipped founders, and the catch test."""

import numpy as np
import pytest

import sim
from sim.lab import breed
from sim.world.flock import bred_founders
from tests.engine.board import gene_names

MEADOW = sim.preset("meadow")
FLEEING = "wolf behind → move"
TASTES = [gene for gene in gene_names(MEADOW) if gene.startswith("taste for")]


def changed(flock, gene, by):
    return sim.Flock(flock.genes, flock.genomes + by * (np.array(flock.genes) == gene))


@pytest.mark.slow
def test_the_documented_command_remakes_the_shipped_founders(skittish, tmp_path):
    assert skittish("breed", "--seed", 1, "--out", tmp_path / "made.flock")[0] == 0
    assert np.array_equal(sim.Flock.load(tmp_path / "made.flock").genomes, bred_founders().genomes)


def test_hunted_worlds_change_only_the_taste_and_the_reward(monkeypatch):
    for name, value in {"ISLANDS": 8, "PEACE_ROUNDS": 1, "PEACE_TICKS": 150, "PAIRS": 5, "HUNT_TICKS": 100}.items():
        monkeypatch.setattr(breed, name, value)
    before, after = (breed.breed(MEADOW, 3, generations) for generations in (0, 1))
    touched = {gene for gene in before.genes if not np.array_equal(before[gene], after[gene])}
    assert touched == {*TASTES, *(gene for gene in gene_names(MEADOW) if gene.endswith("value") and gene not in TASTES)}


def test_the_founders_vary_and_lean_neither_towards_wolves_nor_away():
    founders = bred_founders()
    assert abs(founders[FLEEING].mean()) < founders[FLEEING].std() / 4
    assert min(founders[gene].std() for gene in ("wool", "legs", "ears")) > 0.2


def test_unbred_founders_differ_only_in_having_no_mean_taste_or_reward():
    bred, unbred = (
        sim.World(sim.preset("meadow", {"genes.founders": kind, "sheep.initial": 300}), seed=1).founders
        for kind in ("bred", "unbred")
    )
    assert np.array_equal(bred[FLEEING], unbred[FLEEING])
    for gene in (*TASTES, "danger → value"):
        assert bred[gene].mean() < -0.3
        assert unbred[gene].mean() == pytest.approx(0, abs=1e-5)


def test_with_no_deaths_to_witness_the_bred_taste_changes_nothing():
    chosen, random = (
        sim.World(sim.preset("meadow", {"mating.merge": m}), seed=4) for m in ("victim-likeness", "random")
    )
    chosen.run(400)
    random.run(400)
    assert chosen.sheep["generation"].max() > 5
    assert np.array_equal(chosen.flock().genomes, random.flock().genomes)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--preset", "paper"], "senses.set = directions"),
        (["--generations", -1], "--generations must be"),
        (["--founders", "any.flock"], "takes no --founders"),
        (["--set", "grass.energy=0"], "No sheep lasted"),
    ],
)
def test_breeding_that_cannot_work_is_refused(skittish, tmp_path, words, cause):
    status, _, errors = skittish("breed", "--out", tmp_path / "made.flock", *words)
    assert (status, errors.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in errors


def test_the_catch_test_tells_genes_that_flee_from_genes_that_do_not():
    tame, wary = (sim.catch_test(MEADOW, changed(bred_founders(), FLEEING, by)) for by in (0, 6))
    assert wary < 0.7 * tame
    assert sim.catch_test(MEADOW, bred_founders()) == tame


def test_no_lamb_is_born_in_the_catch_test():
    """Mutation could only matter through a birth."""
    wild = sim.preset("meadow", {"genes.weight_mutation": 100, "genes.body_mutation": 1})
    assert sim.catch_test(wild, bred_founders()) == sim.catch_test(MEADOW, bred_founders())
