"""What a hunt's founders would become if the player's shadow hunted them, night after night."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import sim
from sim.campaign import rules
from sim.campaign.census import TRAITS, Census, comparative, listed
from sim.campaign.hunt import take_census
from sim.campaign.nights import Campaign

GENERATIONS = 500
FLOCKS = 5  # So many generations of drift can take one flock anywhere.
CLEAR_CHANGE = 0.1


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
            futures += [take_census(world)] * (not world.extinct)
        return cls(campaign.progress.founders, futures)

    def agreed(self, trait: str) -> bool:
        """Whether every flock lasted, and moved clearly the same way."""
        changes = [future.mean[trait] - self.founders.mean[trait] for future in self.futures]
        return len(changes) == FLOCKS and (min(changes) > CLEAR_CHANGE or max(changes) < -CLEAR_CHANGE)

    @property
    def sentence(self) -> str:
        if len(self.futures) < FLOCKS:
            return f"{FLOCKS - len(self.futures)} of {FLOCKS} flocks died out under it."
        words = [comparative(t, self.founders.mean[t], self.futures[0].mean[t]) for t in TRAITS if self.agreed(t)]
        if not words:
            return f"Its {FLOCKS} flocks show no clear change in common."
        return f"All {FLOCKS} of its flocks ended {listed(words)} than the founders."
