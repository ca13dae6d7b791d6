"""Was it the player who changed the flock? Control flocks answer that, and a rematch lets the player feel it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

import sim
from sim.campaign import rules
from sim.campaign.census import FEWEST_TO_COMPARE, TRAITS, Census, comparative
from sim.campaign.hunt import Hunt, take_census
from sim.campaign.nights import Campaign

CONTROL_FLOCKS = 20
CLEAR_DEVIATIONS = 2.5  # of the control flocks' means


def control_world(campaign: Campaign, number: int) -> sim.World:
    """The same founders, for as long, with no wolf: one dies at random whenever the player made a kill."""
    seed = int(np.random.SeedSequence((campaign.progress.seed, number)).generate_state(1)[0])
    world = sim.World(campaign.world.config, seed=seed, founders=campaign.world.founders)
    for tick, kills in sorted(Counter(campaign.progress.kill_ticks).items()):
        world.run(tick - world.tick)
        world.cull(kills)
    world.run(campaign.world.tick - world.tick)
    return world


@dataclass(frozen=True)
class Verdict:
    founders: Census
    yours: Census
    controls: list[Census]  # those that lasted

    @classmethod
    def of(cls, campaign: Campaign) -> Verdict:
        controls = [take_census(control_world(campaign, number)) for number in range(CONTROL_FLOCKS)]
        return cls(campaign.progress.founders, take_census(campaign.world), [c for c in controls if c.count])

    def control_means(self, trait: str) -> list[float]:
        return [control.mean[trait] for control in self.controls]

    def beyond_chance(self, trait: str) -> bool:
        """Whether the player's flock lies outside all the controls, and well away from their middle."""
        if min(self.yours.count, len(self.controls)) < FEWEST_TO_COMPARE:
            return False
        means, yours = self.control_means(trait), self.yours.mean[trait]
        far = abs(yours - np.mean(means)) > CLEAR_DEVIATIONS * np.std(means, ddof=1)
        return bool(far) and not min(means) <= yours <= max(means)

    @property
    def sentence(self) -> str:
        if not self.yours.count:
            return f"Your flock is gone. {len(self.controls)} of the {CONTROL_FLOCKS} control flocks lived."
        changed = [trait for trait in TRAITS if self.beyond_chance(trait)]
        if not changed:
            return "No clear change beyond chance: flocks that lost as many sheep at random drifted about as far."
        words = [comparative(trait, self.control_means(trait)[0], self.yours.mean[trait]) for trait in changed]
        return (
            f"You did this: your flock is {' and '.join(words)} than all {len(self.controls)} flocks "
            "that lost as many sheep at random."
        )


class Rematch(Hunt):
    """A short hunt of the founders, in the meadow just as the campaign began."""

    def __init__(self, campaign: Campaign) -> None:
        played = campaign.world
        super().__init__(sim.World(played.config, seed=campaign.progress.seed, player=True, founders=played.founders))
        self.ends = self.ticks_in(rules.REMATCH_SECONDS)
        hunted = rules.NIGHT_SECONDS - (campaign.seconds_left if played.tick < campaign.progress.stage_ends else 0)
        self.last_night_pace = len(campaign.progress.eaten_tonight) * rules.REMATCH_SECONDS / max(1, hunted)

    @property
    def running(self) -> bool:
        return super().running and self.world.tick < self.ends

    @property
    def seconds_left(self) -> float:
        return self.seconds_until(self.ends)

    @property
    def sentence(self) -> str:
        return (
            f"You caught {self.world.player.kills} of the founders in {rules.REMATCH_SECONDS} seconds. On your last "
            f"night you caught {self.last_night_pace:.1f} of their descendants every {rules.REMATCH_SECONDS} seconds."
        )
