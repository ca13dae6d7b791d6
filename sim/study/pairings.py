"""The built-in comparisons: two treatments of the same founders."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sim.model.commands import CULL
from sim.model.config import Config
from sim.model.traits import traits_of


@dataclass(frozen=True)
class Side:
    """With the hunter `cull`, a sheep dies at random for each that the other side's wolf eats."""

    name: str
    hunter: str
    settings: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Pairing:
    question: str
    sides: tuple[Side, Side]
    needs_traits: tuple[str, ...] = ()

    def fits(self, config: Config) -> bool:
        """Whether its sides would be what their names say, in a world with these settings."""
        settings = config.flat()
        turned_off = (settings[key] == off for side in self.sides for key, off in side.settings.items())
        return set(self.needs_traits) <= set(traits_of(config)) and not any(turned_off)


PAIRINGS = {
    "wool": Pairing(
        "Does it matter whom the wolf eats?",
        (Side("Wolf eats light sheep", "light-eater"), Side("Wolf eats dark sheep", "dark-eater")),
        needs_traits=("wool",),
    ),
    "gait": Pairing(
        "Does it matter how the wolf hunts?", (Side("Wolf chases", "chaser"), Side("Wolf stalks", "stalker"))
    ),
    "cull": Pairing(
        "Is it the hunting, or only the dying?", (Side("Hunted", "chaser"), Side("As many die at random", CULL))
    ),
    "mates": Pairing(
        "Does choosing a mate matter?",
        (Side("Ewes choose mates", "chaser"), Side("Random mates", "chaser", {"mating.merge": "random"})),
    ),
    "learning": Pairing(
        "Does learning matter?", (Side("Sheep learn", "chaser"), Side("No learning", "chaser", {"learning.rate": 0}))
    ),
}
