"""What the player is told follows from the counts, and says so when nothing clear has happened."""

import re

import numpy as np
import pytest

import sim
from sim.campaign.dawn import Victim, answers_sentence, picked_for, prey_sentence
from sim.campaign.nights import Campaign
from sim.campaign.openings import next_move, opening
from sim.campaign.scripted import play
from sim.campaign.verdict import Control, Verdict
from sim.model.traits import headline_traits
from sim.study.matched_cull import losses

MOOR = sim.preset("moor")


def victims(flock, rows):
    return [Victim.of(flock[row], np.delete(flock, row), headline_traits(MOOR)) for row in rows]


def verdict(after, controls):
    return Verdict(before=20, after=after, controls=[Control(catches=catches, mean={}) for catches in controls])


def test_victims_drawn_at_random_are_seldom_called_unlike_their_flock():
    flock, dice = sim.World(MOOR, seed=1).sheep, np.random.default_rng(1)
    everyone = victims(flock, range(len(flock)))
    assert sum(picked_for(dice.choice(everyone, 12, replace=False)) is not None for _ in range(200)) <= 3


def test_a_victim_is_held_against_the_flock_at_its_death():
    flock = np.sort(sim.World(MOOR, seed=1).sheep, order="wool")
    assert prey_sentence(victims(flock, range(-30, 0, 2))) == "They were lighter than the rest of the flock."
    assert prey_sentence(victims(flock[-30:], range(0, 30, 2))) == prey_sentence(victims(flock, range(-4, 0))) == ""


def test_the_dawn_counts_what_the_victims_were_doing():
    told = {}
    for hunter in ("stalker", "chaser"):
        campaign = Campaign.begin(1)
        campaign.world.configure({"body.ears_max": 0.2})
        while campaign.progress.eaten < 8:
            campaign.substep(campaign.world.hunter_command(hunter))
        told[hunter] = answers_sentence(campaign.progress.victims)
    assert re.match(r"\d never heard you", told["stalker"])
    assert "tried to" in told["chaser"]


def test_the_pack_is_credited_only_beyond_its_controls():
    controls = [19, 21, 20, 18, 22, 20, 19, 21]
    assert verdict(10, controls).sentence.endswith("Your pack did this: random deaths would leave 20.")
    assert "kept them ready" in verdict(19, [catches + 20 for catches in controls]).sentence
    assert "could be chance" in verdict(18, controls).sentence
    assert not verdict(10, [catches - 9 for catches in controls]).learned
    assert not verdict(30, controls).learned
    assert "Too few" in verdict(10, controls[:3]).sentence


def test_a_control_has_the_seasons_start_length_and_losses_but_no_wolf(brief):
    campaign = play(Campaign.begin(5), "chaser", dawns=1)
    season = campaign.season(None).play()
    control, other = season.control(0), season.control(1)
    assert control.deaths["eaten"] == campaign.progress.eaten
    assert losses(control) - losses(campaign.world) == pytest.approx(season.eaten, abs=3)
    assert control.tick == campaign.world.tick + season.ticks
    assert control.state_hash() != other.state_hash()


def test_advice_names_only_a_move_that_the_wolf_has_and_the_next_move_answers_the_flock():
    assert "howl" in opening({"standing": 0.8}, ["howl"])
    assert "howl" not in opening({"standing": 0.8}, ["pounce"])
    assert "big ears" in opening({"ears": 0.7, "wariness": 0.2}, [])
    assert "no one answer" in opening({"standing": 0.1}, [])
    assert next_move({"standing": 0.8}, []) == "howl"
    assert next_move({"flocking": 0.8}, []) == "pounce"
    assert next_move({}, ["pounce", "howl", "sniff"]) is None
