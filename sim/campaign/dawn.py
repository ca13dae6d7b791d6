"""What the player is told each dawn. Every sentence is computed from counts of the flock."""

from pydantic import BaseModel

from sim.campaign.census import FEWEST_TO_COMPARE, NAMES, Census, Traits, clearest_difference, comparative

FAINTEST_TASTE = 0.2  # a correlation between a trait and how ewes rate its bearers
MATE_LOOKS = {
    "wariness": ("boldness", "wariness"),
    "legs": ("short legs", "long legs"),
    "ears": ("small ears", "big ears"),
    "wool": ("dark wool", "light wool"),
}


class Dawn(BaseModel):
    night: int
    eaten: Census
    survivors: Census
    founders: Census
    taste: Traits
    deaths: dict[str, int]  # that night's, by cause

    @property
    def change(self) -> str:
        trait = clearest_difference(self.founders, self.survivors)
        if trait is None:
            return "No clear change yet in what lambs inherit."
        before, after = self.founders.mean[trait], self.survivors.mean[trait]
        word = comparative(trait, before, after)
        return f"Sheep are now born {word}: {NAMES[trait]} is {after:.0%}, against the founders’ {before:.0%}."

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
        return "Tonight’s dead: {eaten} eaten, {starved} starved, {old_age} of old age.".format(**self.deaths)

    @property
    def courtship(self) -> str:
        strongest = sorted(MATE_LOOKS, key=lambda trait: -abs(self.taste[trait]))[:2]
        looks = [MATE_LOOKS[t][self.taste[t] > 0] for t in strongest if abs(self.taste[t]) >= FAINTEST_TASTE]
        return f"Ewes look for {', then '.join(looks)}." if looks else "Ewes show no clear taste in mates."
