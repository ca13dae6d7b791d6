"""The campaign's rules, played without a window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.campaign import rules
from sim.campaign.hunt import Hunt
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage
from sim.campaign.scripted import play
from sim.model.traits import TRAIT_TABLE
from sim.study.history import MOST_SAMPLES
from sim.study.rows import player_kills

RELEASED = Path(__file__).parents[1] / "samples" / "hunt-1.npz"


def hunt_until_a_kill(campaign):
    """Return the belly just before the kill, and the kill."""
    while campaign.running:
        belly = campaign.progress.belly
        if len(kills := player_kills(campaign.substep(campaign.world.hunter_command("chaser")))):
            return belly, kills[0]
    raise AssertionError("no kill all night")


@pytest.mark.parametrize("difficulty", rules.DIFFICULTIES)
def test_a_wolf_that_does_nothing_starves_when_its_belly_runs_out(difficulty):
    campaign = play(Campaign.begin(1, difficulty), None)
    assert campaign.progress.stage is Stage.STARVED
    assert not campaign.won
    used = sum(campaign.difficulty.appetite(night + 1) for night in range(campaign.dawns))
    used += campaign.appetite * (1 - campaign.seconds_left / rules.NIGHT_SECONDS)
    assert used == pytest.approx(rules.BELLY_MEALS, abs=0.02)


def test_a_kill_feeds_and_scores_but_the_belly_cannot_overflow():
    campaign = Campaign.begin(1)
    _, first = hunt_until_a_kill(campaign)
    assert campaign.progress.score == rules.kill_points(float(first["wariness"]), campaign.difficulty)
    assert campaign.progress.belly <= 1
    campaign.progress.belly = 0.6
    before, _ = hunt_until_a_kill(campaign)
    assert campaign.progress.belly == pytest.approx(before + 1 / rules.BELLY_MEALS, abs=0.005)
    assert len(campaign.progress.kill_ticks) == campaign.world.player.kills == 2


def test_a_wary_sheep_scores_more():
    normal = rules.DIFFICULTIES["normal"]
    assert rules.kill_points(0.9, normal) > rules.kill_points(0.1, normal)


def test_losing_the_last_sheep_loses_by_night_and_by_day():
    by_night, by_day = Campaign.begin(1), play(Campaign.begin(1, "gentle"), "chaser", dawns=1)
    by_day.begin_day()
    for campaign in (by_night, by_day):
        campaign.world.cull(campaign.world.population)
    by_night.substep(sim.Command())
    by_day.pass_day()
    assert by_night.progress.stage is by_day.progress.stage is Stage.FLOCK_GONE
    assert by_night.history["sheep"][-1] == by_day.history["sheep"][-1] == 0


def test_the_dawn_accounts_for_the_night():
    campaign = play(Campaign.begin(2, "gentle"), "chaser", dawns=1)
    dawn, world = campaign.progress.dawn, campaign.world
    assert world.tick == rules.NIGHT_SECONDS * world.config.pace.ticks_per_second
    assert dawn.eaten.count == dawn.deaths["eaten"] == world.player.kills
    assert dawn.survivors.count == dawn.founders.count + world.summary()["births"] - sum(dawn.deaths.values())
    assert dawn.survivors.mean["ears"] == pytest.approx(world.sheep["ears"].mean(), abs=1e-5)


def test_a_day_breeds_sheep_costs_no_hunger_and_is_the_same_watched_or_skipped():
    watched, skipped = (play(Campaign.begin(2, "gentle"), "chaser", dawns=1) for _ in range(2))
    belly, births = watched.progress.belly, watched.world.summary()["births"]
    watched.begin_day()
    while watched.progress.stage is Stage.DAY:
        watched.pass_day(7)
    skipped.begin_day()
    skipped.pass_day()
    assert (watched.progress.night, watched.progress.belly) == (2, belly)
    assert watched.world.summary()["births"] > births
    assert watched.world.state_hash() == skipped.world.state_hash()


def test_a_night_cannot_be_slept_through():
    campaign = Campaign.begin(1)
    for shortcut in (campaign.begin_day, campaign.pass_day):
        with pytest.raises(sim.SkittishError, match="it is night"):
            shortcut()


def test_difficulty_never_touches_the_sheep():
    hashes = set()
    for difficulty in rules.DIFFICULTIES:
        campaign = Campaign.begin(3, difficulty)
        for _ in range(600):
            campaign.substep(campaign.world.hunter_command("chaser"))
        hashes.add(campaign.world.state_hash())
    assert len(hashes) == 1


def test_saving_mid_night_and_going_on_equals_never_stopping(tmp_path):
    straight = Campaign.begin(4, "gentle")
    hunt_until_a_kill(straight)
    straight.save(tmp_path / "hunt")
    resumed = Campaign.load(tmp_path / "hunt")
    for campaign in (straight, resumed):
        play(campaign, "chaser", dawns=2)
    assert resumed.dawns == 2
    assert resumed.world.state_hash() == straight.world.state_hash()
    assert resumed.progress == straight.progress
    assert resumed.history.samples_as_json() == straight.history.samples_as_json()


def test_a_hunt_saved_at_any_stage_or_kill_is_not_taken_for_damaged(tmp_path):
    campaign, seen = Campaign.begin(4, "gentle"), set()
    while campaign.dawns < 2:
        progress = campaign.progress
        if (moment := (progress.night, progress.stage, len(progress.kill_ticks) // 4)) not in seen:
            seen.add(moment)
            campaign.save(tmp_path / "hunt")
            assert Campaign.load(tmp_path / "hunt").progress == progress
        if campaign.running:
            campaign.substep(campaign.world.hunter_command("chaser"))
        else:
            campaign.begin_day() if progress.stage is Stage.DAWN else campaign.pass_day(50)
    assert {stage for _, stage, _ in seen} == {Stage.NIGHT, Stage.DAWN, Stage.DAY}


def test_a_released_hunt_keeps_its_charts_and_goes_on(tmp_path):
    samples = sim.World.load(RELEASED).extra["trend"]["samples"]
    hunt = Campaign.load(RELEASED)
    assert hunt.history.points("sheep") == [(sample["tick"], sample["sheep"]) for sample in samples]
    assert hunt.history.points("ears") == [(sample["tick"], sample["means"]["ears"]) for sample in samples]
    play(hunt, "chaser", dawns=2).save(tmp_path / "hunt")
    history = Campaign.load(tmp_path / "hunt").history
    assert (history["tick"][0], history["tick"][-1]) == (0, hunt.world.tick)
    assert np.isnan(history["flocking"][0])  # The release did not chart it.
    assert history["flocking"][-1] == pytest.approx(hunt.world.sheep["flocking"].mean())


def test_a_hunt_that_is_older_than_a_trait_says_nothing_of_it_until_it_has_been_counted(monkeypatch):
    monkeypatch.setitem(TRAIT_TABLE, "flocking", replace(TRAIT_TABLE["flocking"], headline=True))
    dawn = play(Campaign.load(RELEASED), "chaser", dawns=2).progress.dawn
    assert dawn.survivors.mean.keys() - dawn.survivors.change_from(dawn.founders).keys() == {"flocking"}
    assert all((dawn.change, dawn.prey, dawn.courtship))


def test_a_plain_world_is_not_a_saved_hunt(tmp_path):
    sim.World(sim.preset("meadow"), seed=1).save(tmp_path / "world")
    with pytest.raises(sim.SkittishError, match="not a hunt"):
        Campaign.load(tmp_path / "world")


def test_the_history_stays_bounded_and_spans_the_first_tick_to_the_latest():
    hunt = Hunt(sim.World(sim.preset("meadow", {"pace.substeps": 1}), seed=1, player=True))
    for _ in range(6 * MOST_SAMPLES + 3):
        hunt.substep(sim.Command())
    ticks = hunt.history["tick"]
    assert MOST_SAMPLES / 2 <= len(ticks) <= MOST_SAMPLES
    assert (ticks[0], ticks[-1]) == (0, hunt.world.tick)
    assert len(set(np.diff(ticks[:-1]))) == 1
    assert hunt.history["sheep"][-1] == hunt.world.population
