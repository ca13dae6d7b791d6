"""Was it the player who changed the flock? Control flocks answer that, and a rematch lets the player feel it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, stdev

import numpy as np

import sim
from sim.campaign import rules
from sim.campaign.census import FEWEST_TO_COMPARE, TRAITS, Census, comparative, listed
from sim.campaign.hunt import Hunt, take_census
from sim.campaign.nights import Campaign

CONTROL_FLOCKS = 20
CATCH_ROUNDS = 2 * CONTROL_FLOCKS  # shared among a group's flocks
CLEAR_DEVIATIONS = 3  # among the control flocks; five figures are compared at once


def control_world(campaign: Campaign, number: int) -> sim.World:
    """The same founders, for as long, with no wolf: one dies at random whenever the player made a kill."""
    seed = int(np.random.SeedSequence((campaign.progress.seed, number)).generate_state(1)[0])
    world = sim.World(campaign.world.config, seed=seed, founders=campaign.world.founders)
    for tick, kills in sorted(Counter(campaign.progress.kill_ticks).items()):
        world.run(tick - world.tick)
        world.cull(kills)
    world.run(campaign.world.tick - world.tick)
    return world


def catch_rates(config: sim.Config, flocks: list[sim.Flock]) -> list[float]:
    return [sim.catch_test(config, flock, rounds=CATCH_ROUNDS // len(flocks), seed=n) for n, flock in enumerate(flocks)]


def stands_out(yours: float, controls: list[float]) -> bool:
    """Whether a figure lies outside all the controls', and well away from their middle."""
    far = abs(yours - fmean(controls)) > CLEAR_DEVIATIONS * stdev(controls)
    return far and not min(controls) <= yours <= max(controls)


@dataclass(frozen=True)
class Verdict:
    founders: Census
    yours: Census
    controls: list[Census]  # those that lasted
    catches: dict[str, list[float]]  # the chaser's in a minute, from each flock of "founders", "controls" and "yours"

    @classmethod
    def of(cls, campaign: Campaign, progress: Callable[[float], None] = lambda _: None) -> Verdict:
        played, controls = campaign.world, []
        for number in range(CONTROL_FLOCKS):
            progress(number / CONTROL_FLOCKS)
            if not (control := control_world(campaign, number)).extinct:
                controls.append(control)
        groups = {
            "founders": [played.founders],
            "controls": [world.flock() for world in controls],
            "yours": [] if played.extinct else [played.flock()],
        }
        catches = {name: catch_rates(played.config, flocks) for name, flocks in groups.items()}
        return cls(campaign.progress.founders, take_census(played), [take_census(w) for w in controls], catches)

    def control_means(self, trait: str) -> list[float]:
        return [control.mean[trait] for control in self.controls]

    @property
    def comparable(self) -> bool:
        return min(self.yours.count, len(self.controls)) >= FEWEST_TO_COMPARE

    def beyond_chance(self, trait: str) -> bool:
        return self.comparable and stands_out(self.yours.mean[trait], self.control_means(trait))

    @property
    def sentence(self) -> str:
        if not self.comparable:
            left = f"has only {self.yours.count} left" if self.yours.count else "is gone"
            return f"Your flock {left}. {len(self.controls)} of the {CONTROL_FLOCKS} control flocks lived."
        changed = [trait for trait in TRAITS if self.beyond_chance(trait)]
        words = [comparative(trait, self.control_means(trait)[0], self.yours.mean[trait]) for trait in changed]
        (yours,), controls = self.catches["yours"], self.catches["controls"]
        if stands_out(yours, controls):
            words.append("harder to catch" if yours < controls[0] else "easier to catch")
        if not words:
            return "No clear change beyond chance: flocks that lost as many sheep at random drifted about as far."
        others = f"all {len(self.controls)} that lost as many sheep at random"
        return f"You did this: your flock is {listed(words)} than {others}."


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
        seconds, pace = rules.REMATCH_SECONDS, self.last_night_pace
        then = f"{pace:.1f} of their descendants every {seconds} seconds" if pace else "none of their descendants"
        now = f"{self.world.player.kills or 'none'} of the founders in {seconds} seconds"
        return f"You caught {now}. On your last night you caught {then}."
