"""What the player is told each dawn. Every sentence is computed from counts of the flock."""

from collections import Counter

from pydantic import Field

from sim.campaign.census import FEWEST_TO_COMPARE, NAMES, Census, Count, Taste, clearest_difference, comparative
from sim.campaign.document import Record

FAINTEST_TASTE = 0.2  # a correlation between a trait and how ewes rate its bearers
MATE_LOOKS = {
    "wariness": ("boldness", "wariness"),
    "legs": ("short legs", "long legs"),
    "ears": ("small ears", "big ears"),
    "wool": ("dark wool", "light wool"),
}


def toll(deaths: dict[str, int]) -> str:
    return "{eaten:,} eaten, {starved:,} starved, {old_age:,} of old age".format_map(Counter(deaths))


class Dawn(Record):
    night: Count = Field(ge=1)
    eaten: Census
    survivors: Census
    founders: Census
    last_dawn: Census = Census()  # its survivors
    taste: Taste
    deaths: dict[str, Count]  # that night's, by cause

    @property
    def change(self) -> str:
        """The news since the last dawn if there is any, or else since the founders."""
        for since, earlier in (("the last dawn", self.last_dawn), ("you came", self.founders)):
            if trait := clearest_difference(earlier, self.survivors):
                before, after = earlier.mean[trait], self.survivors.mean[trait]
                figures = f"{NAMES[trait]} has gone from {before:.0%} to {after:.0%} since {since}"
                return f"Sheep are now born {comparative(trait, before, after)}: {figures}."
        return "No clear change in what lambs inherit."

    @property
    def prey(self) -> str:
        if min(self.eaten.count, self.survivors.count) < FEWEST_TO_COMPARE:
            return "Too few to compare those you ate with those who lived."
        trait = clearest_difference(self.survivors, self.eaten)
        if trait is None:
            return "No clear difference between those you ate and those who lived."
        word = comparative(trait, self.survivors.mean[trait], self.eaten.mean[trait])
        return f"Those you ate were {word} than those who lived."

    @property
    def toll(self) -> str:
        return f"Tonight’s dead: {toll(self.deaths)}."

    @property
    def courtship(self) -> str:
        strongest = sorted(MATE_LOOKS, key=lambda trait: -abs(self.taste[trait]))[:2]
        looks = [MATE_LOOKS[t][self.taste[t] > 0] for t in strongest if abs(self.taste[t]) >= FAINTEST_TASTE]
        return f"Ewes look for {', then '.join(looks)}." if looks else "Ewes show no clear taste in mates."
