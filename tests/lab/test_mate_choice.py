"""What a sheep can show a mate, and bred taste."""

import math

import numpy as np
import pytest

import sim
from sim import SkittishError
from sim.lab import taste
from sim.lab.plan import Outcome
from sim.world.flock import bred_founders
from tests.engine.board import NO_MUTATION, Board

SHOWS = ("display", "preferences", "learning")


def pair(shows, ewe, suitor, *settings):
    return Board("^ ^ .", {"mating.shows": shows}, *settings, sheep=[ewe, suitor])


def test_a_display_is_seen_in_place_of_the_genes():
    suitor = {"genes": {"display 3": 0.5, "energy → value": 9}}
    board = pair("display", {"genes": {"taste for display 3": 2}}, suitor)
    board.step()
    assert board.senses(0)["preference"] == pytest.approx(math.tanh(1), abs=1e-5)
    assert [gene for gene in board.layout.genes if gene.startswith("taste")] == [
        f"taste for display {number}" for number in range(1, 9)
    ]


def test_a_display_is_inherited():
    board = pair("display", {"energy": 75, "genes": {"display 1": 1}}, {"genes": {"display 1": 2}}, NO_MUTATION)
    board.step()
    assert board.genes(2)["display 1"] == 1.5


def test_preferences_are_seen_beside_the_genes():
    ewe = {"genes": {"taste for taste for energy → eat": 2, "taste for energy → value": 1}}
    board = pair("preferences", ewe, {"genes": {"taste for energy → eat": 0.25, "energy → value": 0.125}})
    board.step()
    assert board.senses(0)["preference"] == pytest.approx(math.tanh(0.625), abs=1e-5)


def test_learning_is_seen_as_it_happens():
    ewe = {"genes": {"taste for learned constant → mate": 1, "constant → mate": 50}}
    board = pair("learning", ewe, {"genes": {"constant → mate": 5}}, {"learning.rate": 0.1, "learning.discount": 0.9})
    changes = [0]
    for _ in range(5):
        board.step()
        changes.append(board.learned(1)["constant → mate"] - 5)
        seen = changes[-1] if board.acting_order() == [1, 0] else changes[-2]
        assert board.senses(0)["preference"] == pytest.approx(math.tanh(seen), abs=1e-5)
    assert changes[-1] < changes[-2] < 0


def test_a_lamb_shows_none_of_its_parents_learning():
    ewe = {"genes": {"taste for learned constant → mate": 1, "constant → mate": 50}, "energy": 75}
    settings = {"learning.rate": 0.1, "learning.discount": 0.9, "mating.min_age": 4}
    board = Board("^ . . ^ . . .", {"mating.shows": "learning"}, settings, NO_MUTATION, sheep=[ewe, {}])
    board.step(5)
    assert board.learned(0)["constant → mate"] < 49
    assert board.senses(0)["preference"] == 0  # Her lamb is now her nearest, and has yet to learn.


@pytest.mark.parametrize("shows", SHOWS)
@pytest.mark.parametrize("profile", ["genome", "decoy"])
def test_a_save_goes_on_as_if_never_stopped_and_a_flock_founds_another(tmp_path, shows, profile):
    config = sim.preset("paper", {"mating.shows": shows, "mating.profile": profile, "mating.partner": "favourite"})
    world = sim.World(config, seed=1)
    world.run(60)
    world.save(tmp_path / "save")
    loaded = sim.World.load(tmp_path / "save")
    for each in (world, loaded):
        each.run(60)
    assert loaded.state_hash() == world.state_hash()
    heirs = sim.World(config, seed=2, founders=world.flock()).flock()
    assert {row.tobytes() for row in heirs.genomes} <= {row.tobytes() for row in world.flock().genomes}
    with pytest.raises(SkittishError, match="do not fit"):
        sim.World(sim.preset("paper"), founders=world.flock())


def test_founders_with_the_bred_taste_are_otherwise_random():
    founders = sim.World(sim.preset("paper", {"genes.founders": "bred-taste"}), seed=1).flock()
    profiles, tastes = np.hsplit(founders.genomes, 2)
    assert (tastes == bred_founders("bred-taste").genomes).all()
    assert (profiles.mean(), profiles.std(axis=0).mean()) == pytest.approx((0, 1), abs=0.05)


@pytest.mark.slow
def test_the_bred_taste_outlasts_its_decoy():
    def lasts(profile, seed):
        settings = {"genes.founders": "bred-taste", "mating.partner": "favourite", "mating.profile": profile}
        world = sim.World(sim.preset("paper", settings), seed)
        world.run(5000)
        return not world.extinct

    assert sum(lasts("genome", seed) for seed in range(10)) >= 8
    assert sum(lasts("decoy", seed) for seed in range(10)) <= 4


@pytest.mark.slow
def test_breeding_moves_toward_what_lasts_and_repeats_exactly(tmp_path, monkeypatch, skittish):
    def lasts_by_first_weight(trial):
        ticks = int(1000 + 100 * trial.condition.founders.genomes[0, 0])
        return Outcome({"survival_ticks": ticks, "censored": False})

    for name in ("one", "two"):
        assert skittish("breed-taste", "--out", tmp_path / name, "--rounds", 1, "--worlds", 4)[0] == 0
    assert np.array_equal(*(sim.Flock.load(tmp_path / name).genomes for name in ("one", "two")))
    assert skittish("run", "--preset", "paper", "--founders", tmp_path / "one", "--ticks", 5)[0] == 0

    monkeypatch.setattr("sim.lab.trial.run_trial", lasts_by_first_weight)
    *_, last = taste.breed_taste(seed=1, rounds=3, worlds=200)
    assert last.taste.genomes[0, 0] > 4 * np.abs(last.taste.genomes[0, 1:]).max()
