"""What the player is told follows from the counts, and says so when nothing clear has happened."""

import numpy as np
import pytest

import sim
from sim.campaign import rules
from sim.campaign.census import Census, clearest_difference
from sim.campaign.dawn import Dawn
from sim.campaign.ending import CONTROL_FLOCKS, Rematch, Verdict, control_world
from sim.campaign.nights import Campaign
from sim.campaign.scripted import play
from sim.model.traits import TRAIT_TABLE, Trait, Words

TRAITS = ("wariness", "legs", "ears", "wool")
DEATHS = {"eaten": 9, "starved": 4, "old_age": 2}
CATCHES = {"founders": [30], "controls": [27, 29, 31, 33] * 5, "yours": [28]}
NO_TASTE = dict.fromkeys(sim.TRAITS, 0.0)


def flock(seed=0, count=70, **shifts):
    genes = np.random.default_rng(seed).uniform(0.2, 0.6, (count, len(TRAITS)))
    return Census.of([{t: gene + shifts.get(t, 0) for t, gene in zip(TRAITS, row, strict=True)} for row in genes])


def dawn(survivors, eaten=None, taste=NO_TASTE):
    return Dawn(night=1, eaten=eaten or flock(9, 10), survivors=survivors, founders=flock(), taste=taste, deaths=DEATHS)


@pytest.fixture(scope="module")
def played():
    return play(Campaign.begin(5, "gentle"), "chaser", dawns=1)


def test_the_largest_change_is_named_with_its_direction_and_figures():
    after = flock(1, wool=-0.2, ears=0.1)
    figures = f"from {flock().mean['wool']:.0%} to {after.mean['wool']:.0%} since you came"
    assert "born darker" in dawn(after).change
    assert figures in dawn(after).change
    later = dawn(after).model_copy(update={"last_dawn": flock(2, wool=-0.2, ears=-0.1)})
    assert "bigger-eared" in later.change
    assert "since the last dawn" in later.change


def test_a_new_trait_needs_only_its_row_to_be_spoken_of(monkeypatch):
    low, high = Words("bald", "balder", "a bare brow"), Words("tufted", "more tufted", "a tuft")
    monkeypatch.setitem(TRAIT_TABLE, "tuft", Trait("tuft", "tuft size", low, high, (1, 2, 3)))
    monkeypatch.setitem(globals(), "TRAITS", (*TRAITS, "tuft"))
    told = dawn(flock(1, tuft=0.3), taste=NO_TASTE | {"tuft": -0.5})
    assert "born more tufted: tuft size" in told.change
    assert ("were balder" in told.prey, "a bare brow" in told.courtship) == (True, True)
    controls = [flock(seed) for seed in range(CONTROL_FLOCKS)]
    assert "is more tufted than" in Verdict(flock(), flock(3, tuft=0.3), controls, CATCHES).sentence


def test_sampling_noise_is_seldom_called_a_change():
    claims = sum(clearest_difference(flock(seed), flock(seed + 1000)) is not None for seed in range(200))
    assert claims <= 16
    assert dawn(flock()).change.startswith("No clear change")


def test_a_handful_of_sheep_supports_no_claim():
    assert dawn(flock(), eaten=flock(1, 2, wool=0.4)).prey.startswith("Too few")
    assert dawn(flock(), eaten=Census()).prey.startswith("Too few")
    assert "were lighter" in dawn(flock(), eaten=flock(1, 12, wool=0.4)).prey


def test_ewes_taste_is_told_strongest_first_and_only_when_clear():
    assert "dark wool, then long legs" in dawn(flock(), taste=NO_TASTE | {"legs": 0.3, "wool": -0.6}).courtship
    assert "no clear taste" in dawn(flock(), taste=NO_TASTE | {"legs": 0.02}).courtship


def test_the_verdict_credits_the_player_only_beyond_chance():
    controls = [flock(seed) for seed in range(CONTROL_FLOCKS)]
    assert "is warier than the 20" in Verdict(flock(), flock(50, wariness=0.3), controls, CATCHES).sentence
    assert Verdict(flock(), flock(3), controls, CATCHES).sentence.startswith("No clear change")
    assert "is harder to catch than" in Verdict(flock(), flock(3), controls, CATCHES | {"yours": [9]}).sentence
    assert "is gone" in Verdict(flock(), Census(), controls, CATCHES).sentence


def test_a_change_that_the_controls_share_is_not_the_players():
    controls = [flock(seed, legs=0.3) for seed in range(CONTROL_FLOCKS)]
    assert not Verdict(flock(), flock(3, legs=0.3), controls, CATCHES).beyond_chance("legs")


def test_a_control_has_the_same_founders_time_and_losses_but_no_wolf(played):
    before = played.world.state_hash()
    control, other = control_world(played, 0), control_world(played, 1)
    deaths = control.summary()["deaths"]
    assert (deaths["eaten"], deaths["culled"]) == (0, played.world.player.kills)
    assert control.tick == played.world.tick
    assert sorted(control.founders.genomes.tolist()) == sorted(played.world.founders.genomes.tolist())
    assert control.state_hash() != other.state_hash()
    assert played.world.state_hash() == before


@pytest.mark.slow
def test_a_hunted_flock_is_found_warier_and_harder_to_catch_than_its_controls():
    verdict = Verdict.of(play(Campaign.begin(6, "gentle"), "chaser", dawns=3))
    assert "harder to catch" in verdict.sentence
    assert verdict.yours.mean["wariness"] > np.mean(verdict.control_means("wariness"))


def test_the_rematch_is_twenty_seconds_against_the_founders(played):
    rematch = Rematch(played)
    assert {trait: rematch.history[trait][0] for trait in TRAITS} == pytest.approx(
        played.progress.founders.mean, abs=1e-5
    )
    substeps = 0
    while rematch.running:
        rematch.substep(rematch.world.hunter_command("chaser"))
        substeps += 1
    assert substeps == 20 * rematch.substeps_per_second
    pace = played.world.player.kills * 20 / rules.NIGHT_SECONDS
    assert f"caught {rematch.world.player.kills} of the founders" in rematch.sentence
    assert f"caught {pace:.1f} of their descendants" in rematch.sentence
