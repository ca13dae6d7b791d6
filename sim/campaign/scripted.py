"""Plays a campaign with a script and no window."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import sim
from sim.campaign import rules
from sim.campaign.gifts import Gift
from sim.campaign.nights import Campaign
from sim.model.commands import HUNTERS

PATIENCE = 15  # Ticks: longer than any meal or blow.
STUCK_WITHIN = 0.3  # Tiles.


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
        # A script can press against a pond for ever, where a person would try the sheep from another side.
        unstuck = replace(hunter, flank=0, shuns_horns=sim.Hunter().shuns_horns)
        places: deque[complex] = deque(maxlen=PATIENCE)
        while campaign.running:
            wolf = campaign.world.player
            places.append(place := complex(wolf.x, wolf.y))
            stuck = len(places) == PATIENCE and all(abs(place - earlier) < STUCK_WITHIN for earlier in places)
            for _ in range(PATIENCE if stuck else 1):
                if campaign.running:
                    campaign.step(unstuck if stuck else hunter)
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
