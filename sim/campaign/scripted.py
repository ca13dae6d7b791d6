"""Plays a campaign with a scripted hunter and no window."""

import sim
from sim.campaign import rules
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage


def play(campaign: Campaign, hunter: str | None, dawns: int = rules.NIGHTS) -> Campaign:
    """Until the wolf loses or has seen so many dawns. With no hunter it stands still."""
    while not campaign.lost and campaign.dawns < dawns:
        if campaign.running:
            campaign.substep(campaign.world.hunter_command(hunter) if hunter else sim.Command())
        elif campaign.progress.stage is Stage.DAWN:
            campaign.begin_day()
        else:
            campaign.pass_day()
    return campaign
