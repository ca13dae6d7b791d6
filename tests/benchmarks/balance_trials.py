"""The play behind the balance tables. Each trial returns plain figures, which JSON can hold."""

import random
from copy import copy
from dataclasses import replace

import numpy as np

from sim.campaign import rules
from sim.campaign.breeds import breeds_of
from sim.campaign.dawn import Victim, picked_for
from sim.campaign.nights import Campaign
from sim.campaign.scripted import Bot, play
from sim.campaign.season import CONTROLS
from sim.campaign.verdict import Verdict
from sim.model.commands import Hunter
from sim.model.traits import headline_traits


class SharedHunt(Campaign):
    """One hunt, scored on harder difficulties too. The sheep are the same on all, and no bot looks at its belly."""

    harder = ()

    @classmethod
    def on(cls, difficulties, seed, **choices):
        easiest, *others = difficulties
        hunt = cls.begin(seed, easiest, **choices)
        hunt.harder = [Campaign.begin(seed, difficulty, **choices) for difficulty in others]
        for other in hunt.harder:
            other.world = hunt.world
        return hunt

    def _account(self, events, substeps):
        super()._account(events, substeps)
        for other in self.harder:
            if other.running:
                other._account(events, substeps)

    def dusk(self, season):
        going_on = [other for other in self.harder if not other.lost]
        for other in going_on:
            own = copy(season)
            own.world = copy(season.world)  # A dusk adds a move to the world.
            other.dusk(own)
            other.world = season.world
        return super().dusk(season)


def hunt(bot, seed, difficulties, wants_trying=lambda _: False, **choices):
    """At any dawn whose offer `wants_trying`, each of its gifts is tried on the side."""
    tried = []

    def gift(campaign):
        if wants_trying([gift.name for gift in campaign.offer()]):
            tried.append({gift.name: _food_with(gift, campaign.copy(), bot) for gift in campaign.offer()})
        return bot.gift(campaign)

    campaign = SharedHunt.on(difficulties, seed, **choices)
    play(campaign, replace(bot, gift=gift) if isinstance(bot, Bot) else bot)
    ends = {
        one.progress.difficulty: {"won": one.won, "score": one.progress.score, "goal": one.goal_met, "dawns": one.dawns}
        for one in (campaign, *campaign.harder)
    }
    breeds = {breed.name for season in campaign.progress.seasons for breed in breeds_of(season.flock)}
    return {"ends": ends, "breeds": sorted(breeds), "tried": tried}


class _Unstarving(Campaign):
    food = 0

    def _account(self, events, substeps):
        self.progress.belly = 1
        super()._account(events, substeps)
        self.food += sum(meal.meals for meal in self.meals)


def _food_with(gift, campaign, bot):
    """The meals in the wolf's belly after the season, and all that it catches in the night that follows."""
    campaign.dusk(campaign.season(gift).play())
    belly, night = campaign.progress.belly * rules.BELLY_MEALS, _Unstarving(campaign.world, campaign.progress)
    replace(bot, watched=False).hunt(night)
    return belly + night.food


def first_season(bot, seed, land):
    """The flock that one night and the season after it leave."""
    campaign = play(Campaign.begin(seed, "gentle", land), bot, dawns=1)
    return {} if campaign.lost else campaign.season(None).play().after.mean


def cards(bot, seed, nights):
    """A hunt's verdicts, and for each of its control flocks the claims that a hunt of random kills would have had.

    One more control is raised than in the game, so that each can stand in the player's place against the usual number.
    """
    campaign, dice = Campaign.begin(seed, "gentle"), random.Random(seed)
    seasons, claims = [], [set() for _ in range(CONTROLS + 1)]
    while True:
        bot.hunt(campaign)
        for claimed in claims:
            if picked_for(_random_victims(campaign.world, len(campaign.progress.victims), dice)):
                claimed.add("dawn")
        if (
            campaign.lost
            or campaign.dawns == nights
            or not (season := campaign.season(bot.gift(campaign)).play()).after.count
        ):
            return {"seasons": seasons, "false": [sorted(claimed) for claimed in claims]}
        verdict = season.judge()
        seasons.append({"before": verdict.before, "after": verdict.after, "claimed": verdict.learned})
        seasons[-1]["controls"] = [control.catches for control in verdict.controls]
        controls = [*verdict.controls, *filter(None, [season.measured_control(CONTROLS)])]
        for number, (claimed, own) in enumerate(zip(claims, controls, strict=False)):
            others = controls[:number] + controls[number + 1 :]
            if Verdict(before=verdict.before, after=own.catches, controls=others).learned:
                claimed.add("dusk")
        campaign.dusk(season)


def _random_victims(world, count, dice):
    sheep, traits = world.sheep, headline_traits(world.config)
    return [Victim.of(sheep[row], np.delete(sheep, row), traits) for row in dice.sample(range(len(sheep)), count)]


def picky_night(seed, trait, appetite):
    """Whether the first dawn names the trait that the wolf went for, and the right end of it."""
    campaign = play(Campaign.begin(seed, "gentle"), Bot(lambda _: Hunter({trait: appetite})), dawns=1)
    named, size = picked_for(campaign.progress.victims) or (None, 0)
    return named == trait and size * appetite > 0
