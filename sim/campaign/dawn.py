"""What the player is told each dawn. Every sentence is computed from counts of the flock."""

from collections import Counter

from pydantic import Field

from sim.campaign.census import FEWEST_TO_COMPARE, Census, clearest_difference, shared_traits
from sim.campaign.document import Count, Record, Traits
from sim.model.traits import TRAIT_TABLE
from sim.study.wording import end_of

FAINTEST_TASTE = 0.2  # a correlation between a trait and how ewes rate its bearers
COMPARISONS = 3  # The survivors are held against the eaten, the last dawn's and the founders.


def toll(deaths: dict[str, int]) -> str:
    return "{eaten:,} eaten, {starved:,} starved, {old_age:,} of old age".format_map(Counter(deaths))


class Dawn(Record):
    night: Count = Field(ge=1)
    eaten: Census
    survivors: Census
    founders: Census
    last_dawn: Census = Census()  # its survivors
    taste: Traits
    deaths: dict[str, Count]  # that night's, by cause

    @property
    def change(self) -> str:
        """The news since the last dawn if there is any, or else since the founders."""
        for since, earlier in (("the last dawn", self.last_dawn), ("you came", self.founders)):
            if trait := clearest_difference(earlier, self.survivors, COMPARISONS):
                before, after = earlier.mean[trait], self.survivors.mean[trait]
                figures = f"{TRAIT_TABLE[trait].noun} has gone from {before:.0%} to {after:.0%} since {since}"
                return f"Sheep are now born {end_of(trait, after - before).comparative}: {figures}."
        return "No clear change in what lambs inherit."

    @property
    def prey(self) -> str:
        if min(self.eaten.count, self.survivors.count) < FEWEST_TO_COMPARE:
            return "Too few to compare those you ate with those who lived."
        trait = clearest_difference(self.survivors, self.eaten, COMPARISONS)
        if trait is None:
            return "No clear difference between those you ate and those who lived."
        word = end_of(trait, self.eaten.change_from(self.survivors)[trait]).comparative
        return f"Those you ate were {word} than those who lived."

    @property
    def toll(self) -> str:
        return f"Tonight’s dead: {toll(self.deaths)}."

    @property
    def courtship(self) -> str:
        traits = sorted(shared_traits(self.taste, self.survivors.mean), key=lambda trait: -abs(self.taste[trait]))
        looks = [end_of(t, self.taste[t]).quality for t in traits[:2] if abs(self.taste[t]) >= FAINTEST_TASTE]
        return f"Ewes look for {', then '.join(looks)}." if looks else "Ewes show no clear taste in mates."
