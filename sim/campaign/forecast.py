"""What a hunt's founders would become if the player's shadow hunted them, night after night."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import sim
from sim.campaign import rules
from sim.campaign.census import Census, shared_traits
from sim.campaign.nights import Campaign
from sim.study.chance import Gap
from sim.study.wording import VISIBLE_CHANGE, end_of, listed

GENERATIONS = 500
FLOCKS = 5  # So many generations of drift can take one flock anywhere.


@dataclass(frozen=True)
class Forecast:
    founders: Census
    futures: list[Census]  # those that lasted

    @classmethod
    def of(cls, campaign: Campaign, shadow: sim.Hunter, progress: Callable[[float], None]) -> Forecast:
        """It reads only what never changes in a campaign, which may play on meanwhile."""
        config, founders, futures = campaign.world.config, campaign.world.founders, []
        night, day = campaign.ticks_in(rules.NIGHT_SECONDS), campaign.ticks_in(rules.DAY_SECONDS)
        for number in range(FLOCKS):
            world = sim.World(config, seed=number, player=True, founders=founders)
            while not world.extinct and (generation := world.sheep["generation"].mean()) < GENERATIONS:
                progress((number + generation / GENERATIONS) / FLOCKS)
                world.run(night, shadow)
                world.run(day, player_away=True)
            futures += [Census.of_living(world)] * (not world.extinct)
        return cls(campaign.progress.founders, futures)

    @property
    def traits(self) -> list[str]:
        return shared_traits(self.founders.mean, *(future.mean for future in self.futures))

    def gap(self, trait: str) -> Gap:
        return Gap.paired([future.mean[trait] for future in self.futures], self.founders.mean[trait])

    def agreed(self, trait: str) -> bool:
        """Whether every flock lasted, and together they moved visibly and beyond chance."""
        gap, lasted = self.gap(trait), len(self.futures) == FLOCKS
        return lasted and abs(gap.size) > VISIBLE_CHANGE and gap.beyond_chance(looks=len(self.traits))

    @property
    def sentence(self) -> str:
        if len(self.futures) < FLOCKS:
            return f"{FLOCKS - len(self.futures)} of {FLOCKS} flocks died out under it."
        words = [end_of(trait, self.gap(trait).size).comparative for trait in self.traits if self.agreed(trait)]
        if not words:
            return f"Its {FLOCKS} flocks show no clear change in common."
        return f"Its {FLOCKS} flocks ended {listed(words)} than the founders."
