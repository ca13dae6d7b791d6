"""Plays a campaign with a scripted hunter and no window."""

import sim
from sim.campaign import rules
from sim.campaign.hunt import Hunt
from sim.campaign.nights import Campaign, Stage

HUNGRY = 1 - 1 / rules.BELLY_MEALS


def scripted_command(hunt: Hunt, hunter: str | None) -> sim.Command:
    """With no hunter the wolf stands still. The shepherd alone minds its belly, and rests while it is full."""
    if hunter is None or (hunter == "shepherd" and isinstance(hunt, Campaign) and hunt.progress.belly > HUNGRY):
        return sim.Command()
    return hunt.world.hunter_command(hunter)


def play(campaign: Campaign, hunter: str | None, dawns: int = rules.NIGHTS) -> Campaign:
    """Until the wolf loses or has seen so many dawns."""
    while not campaign.lost and campaign.dawns < dawns:
        if campaign.running:
            campaign.substep(scripted_command(campaign, hunter))
        elif campaign.progress.stage is Stage.DAWN:
            campaign.begin_day()
        else:
            campaign.pass_day()
    return campaign
