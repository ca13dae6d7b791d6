"""Plays a campaign with a script and no window."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sim
from sim.campaign import rules
from sim.campaign.gifts import Gift
from sim.campaign.nights import Campaign
from sim.model.commands import HUNTERS


def first_offered(campaign: Campaign) -> Gift | None:
    return next(iter(campaign.offer()), None)


@dataclass(frozen=True)
class Bot:
    """It picks a way of hunting at each dusk, and a gift at each dawn. The pack hunts just as it did."""

    way: Callable[[Campaign], sim.Hunter]
    gift: Callable[[Campaign], Gift | None] = first_offered
    reaction_seconds: float = 0.25

    def hunt(self, campaign: Campaign) -> None:
        """What is left of a night."""
        hunter = replace(self.way(campaign), reaction_seconds=self.reaction_seconds)
        while campaign.running:
            campaign.step(hunter)
        campaign.adopt(hunter)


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
