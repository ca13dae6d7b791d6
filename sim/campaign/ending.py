"""Was it the player who changed the flock? Control flocks answer that, and a rematch lets the player feel it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

import sim
from sim.campaign import rules
from sim.campaign.census import FEWEST_TO_COMPARE, Census, shared_traits
from sim.campaign.hunt import Hunt
from sim.campaign.nights import Campaign
from sim.study.chance import Gap, standing_out
from sim.study.matched_cull import match, run_matched
from sim.study.wording import end_of, listed

CONTROL_FLOCKS = 20  # With fewer than 19, chance alone could stand out more often than 1 time in 20.
CATCHES = "catches"


def control_world(campaign: Campaign, number: int) -> sim.World:
    """The same founders, for as long, with no wolf: one dies at random for each of the player's kills."""
    seed = int(np.random.SeedSequence((campaign.progress.seed, number)).generate_state(1)[0])
    world = sim.World(campaign.world.config, seed=seed, founders=campaign.world.founders)
    kill_ticks = sorted(campaign.progress.kill_ticks)
    run_matched(world, campaign.world.tick, partial(bisect_right, kill_ticks))
    match(world, len(kill_ticks))
    return world


@dataclass(frozen=True)
class Verdict:
    founders: Census
    yours: Census
    controls: list[Census]  # those that lasted
    catches: dict[str, list[float]]  # the chaser's in a minute, from each flock of "founders", "controls" and "yours"

    @classmethod
    def of(cls, campaign: Campaign, progress: Callable[[float], None] = lambda _: None) -> Verdict:
        played = campaign.world
        catch_test = partial(sim.catch_test, played.config)  # Alike for all, or the controls would scatter more.
        controls, catches = [], {"founders": [catch_test(played.founders)], "controls": []}
        catches["yours"] = [] if played.extinct else [catch_test(played.flock())]
        for number in range(CONTROL_FLOCKS):
            progress(number / CONTROL_FLOCKS)
            if not (control := control_world(campaign, number)).extinct:
                controls.append(Census.of_living(control))
                catches["controls"].append(catch_test(control.flock()))
        return cls(campaign.progress.founders, Census.of_living(played), controls, catches)

    @property
    def traits(self) -> list[str]:
        return shared_traits(*(group.mean for group in (self.founders, self.yours, *self.controls) if group.count))

    def control_means(self, trait: str) -> list[float]:
        return [control.mean[trait] for control in self.controls]

    @property
    def comparable(self) -> bool:
        return min(self.yours.count, len(self.controls)) >= FEWEST_TO_COMPARE

    def gap(self, trait: str) -> Gap:
        return Gap.from_controls(self.yours.mean.get(trait, np.nan), self.control_means(trait))

    @cached_property
    def _standing_out(self) -> dict[str, bool]:
        yours = {trait: self.yours.mean[trait] for trait in self.traits} | {CATCHES: self.catches["yours"][0]}
        controls = np.transpose([*map(self.control_means, self.traits), self.catches["controls"]])
        return dict(zip(yours, standing_out(list(yours.values()), controls), strict=True))

    def beyond_chance(self, figure: str) -> bool:
        """Of a trait, or of `CATCHES`."""
        return self.comparable and self._standing_out[figure]

    @property
    def sentence(self) -> str:
        if not self.comparable:
            left = f"has only {self.yours.count} left" if self.yours.count else "is gone"
            return f"Your flock {left}. {len(self.controls)} of the {CONTROL_FLOCKS} control flocks lived."
        words = [end_of(trait, self.gap(trait).size).comparative for trait in self.traits if self.beyond_chance(trait)]
        if self.beyond_chance(CATCHES):
            harder = self.catches["yours"][0] < np.mean(self.catches["controls"])
            words.append("harder to catch" if harder else "easier to catch")
        if not words:
            return "No clear change beyond chance: flocks that lost as many sheep at random drifted about as far."
        others = f"the {len(self.controls)} that lost as many sheep at random"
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
