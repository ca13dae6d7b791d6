"""Scripts that play whole campaigns. Each sees only what a screen shows, and reacts as slowly as it is told to."""

import math
import random
from dataclasses import replace

import sim
from sim.campaign.scripted import Bot
from sim.model.commands import GAITS, HUNTERS

STYLES = {name: HUNTERS[name] for name in ("chaser", "stalker", "flusher", "flanker")}
# It has every answer at once: it creeps close, runs the last few paces, gets behind horns, pounces and sniffs.
STYLES["all-rounder"] = replace(HUNTERS["flanker"], charge_from=3, moves=HUNTERS["stalker"].moves)


def any_gift(campaign):
    """One of those on offer, at random."""
    offered = campaign.offer()
    return random.Random(f"{campaign.progress.seed} {campaign.progress.night}").choice(offered) if offered else None


def one_style(name):
    return Bot(lambda _: STYLES[name], any_gift, watched=True)


def read_the_flock(campaign):
    """It reads the bars on the dusk card, and keeps to the advice beside them."""
    flock = campaign.flock.mean
    if flock["hiding"] > 0.4:
        return STYLES["stalker" if flock["ears"] < 0.55 else "all-rounder"]
    if flock["standing"] > 0.4 or flock["ears"] > 0.4:
        return replace(STYLES["flanker"], moves=STYLES["chaser"].moves)
    return STYLES["stalker" if campaign.world.config.player.moves else "chaser"]


READER = Bot(read_the_flock, any_gift, watched=True)
SLOW_READER = replace(READER, reaction_seconds=0.4)


def breeder(goal):
    """It reads the flock too, and takes the gift that suits its goal."""

    def gift(campaign):
        offered = campaign.offer()
        return next((gift for gift in offered if gift.goal == goal), next(gift for gift in offered if not gift.taste))

    return replace(READER, gift=gift)


class KeyHolder:
    """It holds bite and one of eight directions, at a stalk or a run, as the seed has it."""

    gift = staticmethod(any_gift)

    def hunt(self, campaign):
        turns, way = divmod(campaign.progress.seed, 8)
        angle = way * math.tau / 8
        command = sim.Command(math.cos(angle), math.sin(angle), GAITS[turns % 2], bite=True)
        while campaign.running:
            campaign.substep(command)
