"""Gifts, lands, breeds, the field guide and challenges."""

import pytest

import sim
from sim.campaign import breeds, gifts, lands, rules
from sim.campaign.bouts import Challenge
from sim.campaign.census import Census
from sim.campaign.guide import Guide
from sim.campaign.nights import Campaign
from sim.campaign.scripted import play
from sim.model import settings
from sim.model.traits import headline_traits
from tests.game.samples import CHALLENGE, FOLDER, MARK, SEED

PLAIN = dict.fromkeys(("wool", "legs", "ears", "horns", "wariness", "standing"), 0.4)


def flock(count=100, **traits):
    return Census(count=count, mean=PLAIN | traits, portraits=[PLAIN])


def offer(config, held, goal, seed, night):
    means = dict.fromkeys(headline_traits(config), 0.2)
    return gifts.offer([gift for gift in gifts.ROWS if gift.suits(config, means, goal)], held, goal, seed, night)


@pytest.mark.parametrize("land", lands.LANDS.values(), ids=lambda land: land.name)
def test_a_line_can_take_every_gift_that_it_is_offered_and_none_twice(land):
    config, held = settings.changed(land.config(), {"player.moves": ["pounce", "howl", "sniff"]}), []
    while offered := offer(config, held, None, 1, len(held)):
        assert len(offered) == gifts.OFFERED or len(held) > rules.NIGHTS
        changed = settings.changed(config, offered[0].changes(config))
        assert changed != config or offered[0].taste or offered[0].wolves
        config, held = changed, [*held, offered[0].name]
    assert len(set(held)) == len(held)
    assert sum(bool(gifts.GIFTS[name].taste) for name in held) == 1


def test_no_gift_is_offered_for_a_move_that_the_wolf_lacks_and_every_goal_is_offered_its_own():
    config = lands.MOOR.config()
    assert not any(gift.move for seed in range(50) for gift in offer(config, [], None, seed, 1))
    for goal in breeds.GOALS:
        assert goal.name in [gift.goal for gift in offer(config, [], goal.name, 1, 1)]


def test_a_breed_is_known_by_its_measures_and_needs_a_flock():
    def names(census):
        return [breed.name for breed in breeds.breeds_of(census)]

    assert names(flock()) == names(flock(count=5, wool=0)) == []
    assert names(flock(wool=0.05)) == ["Blackfleece"]
    assert names(flock(wool=0.05, hiding=0.9)) == ["Heather ghost", "Skulker", "Blackfleece"]
    assert names(flock(wariness=0.1, standing=0.1)) == ["Lapsheep"]
    assert all(names(Campaign.begin(seed).flock) == [] for seed in range(5))


def test_the_guide_keeps_any_dusks_breed_but_a_land_opens_only_to_a_win(brief):
    campaign = play(Campaign.begin(1, goal="Blackfleece"), "chaser", dawns=rules.NIGHTS - 1)
    campaign.dusk(campaign.season(None).play()).flock = flock(wool=0.05)
    (downs,), early = lands.opened_by("Blackfleece"), Guide.of(campaign)
    assert ("Blackfleece" in early.breeds, early.is_open(downs)) == (True, False)
    score = campaign.progress.score
    guide = early.including(Guide.of(play(campaign, "chaser")))
    assert (guide.is_open(downs), guide.next_goal.name) == (True, "Longhorn")
    assert campaign.progress.score > score + rules.WIN_POINTS + rules.GOAL_POINTS


def test_the_sample_challenge_opens_and_can_be_hunted():
    challenge = Challenge.load(CHALLENGE)
    bout = challenge.bout()
    bout.world.run(100, "chaser")
    assert (challenge.terms.mark, challenge.world.seed, challenge.world.tick) == (MARK, SEED, 0)
    assert bout.caught > 0


@pytest.mark.parametrize("name", ["hunt-1.npz", "meadow-1.world"])
def test_another_world_is_not_a_challenge(name):
    with pytest.raises(sim.SkittishError, match="not a challenge"):
        Challenge.load(FOLDER / name)


def test_with_no_cover_no_sheep_is_said_to_hide_and_hiding_is_no_goal():
    (downs,) = lands.opened_by("Blackfleece")
    assert Campaign.begin(1, land=downs).flock.mean["hiding"] < 0.01
    assert [goal.name for goal in breeds.GOALS if not downs.allows(goal)] == ["Skulker"]
