"""Plays a campaign with a script and no window."""

import math
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import sim
from sim.campaign import rules
from sim.campaign.gifts import Gift
from sim.campaign.nights import Campaign
from sim.model.commands import HUNTERS

PATIENCE = 15  # Ticks: longer than any meal or blow.
STUCK_WITHIN = 0.3  # Tiles.
BACKING_TICKS = 8


def first_offered(campaign: Campaign) -> Gift | None:
    return next(iter(campaign.offer()), None)


@dataclass(frozen=True)
class Bot:
    """It picks a way of hunting at each dusk, and a gift at each dawn."""

    way: Callable[[Campaign], sim.Hunter]
    gift: Callable[[Campaign], Gift | None] = first_offered
    reaction_seconds: float = 0.25
    watched: bool = False  # Whether the pack learns from its play, as from a person's. It is quicker to be told.

    def hunt(self, campaign: Campaign) -> None:
        """What is left of a night."""
        hunter = replace(self.way(campaign), reaction_seconds=self.reaction_seconds)
        places: deque[complex] = deque(maxlen=PATIENCE)
        while campaign.running:
            wolf = campaign.world.player
            places.append(place := complex(wolf.x, wolf.y))
            if len(places) == PATIENCE and all(abs(place - earlier) < STUCK_WITHIN for earlier in places):
                _back_out(campaign)
            elif self.watched:
                _play_ticks(campaign, 1, partial(campaign.world.hunter_command, hunter))
            else:
                campaign.step(hunter)
        campaign.adopt(campaign.shadow() if self.watched else hunter)


def _back_out(campaign: Campaign) -> None:
    """A script can press against a pond for ever, where a person would try another way."""
    angle = random.Random(campaign.world.tick).uniform(0, math.tau)
    _play_ticks(campaign, BACKING_TICKS, lambda: sim.Command(math.cos(angle), math.sin(angle)))


def _play_ticks(campaign: Campaign, ticks: int, command: Callable[[], sim.Command]) -> None:
    end = campaign.world.tick + ticks
    while campaign.running and campaign.world.tick < end:
        campaign.substep(command())


def play(campaign: Campaign, bot: Bot | str, dawns: int = rules.NIGHTS) -> Campaign:
    """Until the wolf loses or has seen so many dawns. A name is that of a scripted hunter."""
    if isinstance(bot, str):
        hunter = HUNTERS[bot]
        bot = Bot(lambda _: hunter)
    while not campaign.lost and campaign.dawns < dawns:
        if campaign.running:
            bot.hunt(campaign)
        else:
            campaign.dusk(campaign.season(bot.gift(campaign)).play())
    return campaign
