"""The merging functions, the squashes and the controls, against sums done here."""

import math

import numpy as np
import pytest

import sim
from tests.engine.board import NO_MUTATION, Board, gene_names
from tests.engine.chance import assert_even

MERGES = {
    "other-genome": lambda own, other: other,
    "absolute-difference": lambda own, other: np.abs(own - other),
    "squared-difference": lambda own, other: (own - other) ** 2,
    "euclidean": lambda own, other: np.array([math.dist(own, other)]),
    "random": lambda own, other: np.zeros_like(own),
}
SQUASHES = {
    "tanh": math.tanh,
    "sigmoid": lambda x: 1 / (1 + math.exp(-x)),
    "shifted-tanh": lambda x: math.tanh(x + 1) / 2,
}
ROOTED = {"sheep.stride": 0.05, "mating.min_energy": 1000}


def random_sheep(count, preset="paper"):
    """Return the fields, profiles and tastes of a row of sheep, each with its nearest neighbour to the west."""
    random, names = np.random.default_rng(2), gene_names(sim.preset(preset))
    profiles, tastes = random.normal(size=(2, count, len(names) // 2)) * [[[1]], [[0.03]]]
    genomes = np.hstack([profiles, tastes])
    sheep = [
        {"x": number * (number + 1) // 2, "y": 0, "genes": dict(zip(names, genome, strict=True))}
        for number, genome in enumerate(genomes)
    ]
    return sheep, profiles, tastes


@pytest.mark.parametrize("merge", MERGES)
@pytest.mark.parametrize(("preset", "squash", "genes"), [("paper", "tanh", 60), ("poster", "sigmoid", 70)])
def test_each_merging_function(merge, preset, squash, genes):
    sheep, profiles, tastes = random_sheep(6, preset)
    board = Board("", ROOTED, {"mating.merge": merge}, preset=preset, size=41, sheep=sheep)
    board.step()
    assert profiles.shape[1] == genes
    for ewe in range(1, 6):
        merged = MERGES[merge](profiles[ewe], profiles[ewe - 1])
        expected = SQUASHES[squash](tastes[ewe, : len(merged)] @ merged)
        assert board.senses(ewe)["preference"] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("squash", SQUASHES)
def test_each_squash(squash):
    appeals = [*np.linspace(-20, 20, 161), -700, 700, 1e-4]
    sheep = [{"x": 0, "y": 0, "genes": {"taste for constant → mate": appeal}} for appeal in appeals]
    board = Board("", {"mating.squash": squash}, size=3, sheep=sheep)
    board.step()
    senses = board.senses_of_all()
    preferences = [senses[number]["preference"] for number in range(len(appeals))]
    assert preferences == pytest.approx([SQUASHES[squash](appeal) for appeal in appeals], abs=2e-6)


def test_preference_is_for_the_inherited_weights_however_much_has_been_learned():
    other = {"genes": {"constant → mate": 50}}
    board = Board("^ ^ .", {"learning.rate": 0.1}, sheep=[{"genes": {"taste for constant → mate": 0.01}}, other])
    board.step(30)
    assert board.learned(1)["constant → mate"] < 49
    assert board.senses()["preference"] == pytest.approx(math.tanh(0.5), abs=1e-6)


def test_preference_follows_the_nearest_sheep_as_that_changes():
    ewe, leaver = {"genes": {"taste for energy → value": 1}}, {"does": "forward", "genes": {"energy → value": 1}}
    board = Board("^ > . . . . . . . . . . . . . . . ^ . .", sheep=[ewe, leaver, {"genes": {"energy → value": -1}}])
    board.step()
    assert board.senses()["preference"] == pytest.approx(math.tanh(1), abs=1e-6)
    board.step(4)
    assert board.senses()["preference"] == pytest.approx(math.tanh(-1), abs=1e-6)


def test_preference_follows_a_change_of_merging_function():
    board = Board("^ ^ .", sheep=[{"genes": {"taste for constant → mate": 1}}])
    board.step()
    board.world.configure({"mating.merge": "random"})
    board.step()
    assert board.senses()["preference"] == 0


def test_blind_makes_preference_a_constant_of_the_ewes_own():
    sheep, _, tastes = random_sheep(6)
    board = Board("", ROOTED, {"mating.profile": "blind"}, size=41, sheep=sheep)
    board.step()
    assert [board.senses(ewe)["preference"] for ewe in range(6)] == pytest.approx(np.tanh(10 * tastes[:, 0]), abs=1e-5)


def test_blind_lambs_show_what_the_founders_show():
    board = Board("^ ^ .", {"mating.profile": "blind"}, sheep=[{"energy": 75}])
    board.step()
    assert board.shown(2) == board.shown(0) == board.shown(1)


def test_under_decoy_preference_is_for_the_true_genes_of_some_other_sheep():
    sheep, profiles, tastes = random_sheep(8)
    board = Board("", ROOTED, {"mating.profile": "decoy"}, size=81, sheep=sheep)
    board.step()
    models = [np.abs(profiles - board.shown(number)).sum(axis=1).argmin() for number in range(8)]
    assert models != list(range(8))
    for ewe in range(1, 8):
        expected = math.tanh(tastes[ewe] @ profiles[models[ewe - 1]])
        assert board.senses(ewe)["preference"] == pytest.approx(expected, abs=1e-5)


def test_a_lambs_decoy_is_any_sheep_alive_at_its_birth_and_is_kept_for_life():
    sheep = [{"genes": {"constant → value": number}} for number in range(4)]
    sheep[0]["energy"], sheep[3]["energy"] = 75, 5
    worn = []
    for seed in range(90):
        settings = NO_MUTATION | {"mating.profile": "decoy", "wolves.kill_energy": 0}
        board = Board("^ ^ ^ ^", settings, sheep=sheep, wolves=[{"x": 3, "y": 0, "energy": 1}], seed=seed)
        board.step()
        worn.append(board.shown(4)[0])
        board.step(3)
        assert board.shown(4)[0] == worn[-1]
    assert_even(worn, [0, 1, 2])
