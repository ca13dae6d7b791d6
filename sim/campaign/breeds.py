"""The breeds that a flock can become, each recognised from the means of its sheep's bodies and habits."""

from collections.abc import Mapping
from dataclasses import dataclass

from sim.campaign.census import Census
from sim.campaign.openings import fear, label

FEAR = "fear"
FEWEST_IN_A_BREED = 20


@dataclass(frozen=True)
class Mark:
    """A figure that a breed must reach: from below if `above`, and otherwise from above."""

    figure: str
    limit: float
    above: bool = True

    def of(self, flock: Mapping[str, float]) -> float | None:
        return fear(flock) if self.figure == FEAR and "standing" in flock else flock.get(self.figure)

    def met(self, flock: Mapping[str, float]) -> bool:
        value = self.of(flock)
        return value is not None and (value >= self.limit if self.above else value <= self.limit)

    @property
    def noun(self) -> str:
        return "All five answers" if self.figure == FEAR else label(self.figure)

    def __str__(self) -> str:
        return f"{self.noun} {'over' if self.above else 'under'} {self.limit:.0%}"


@dataclass(frozen=True)
class Breed:
    name: str
    marks: tuple[Mark, ...]
    posture: str
    nature: str
    hint: str  # For a guide that lacks it.
    goal: str = ""  # As the aim of a hunt.
    task: str = ""  # The hint, short enough to keep on the screen.

    def fits(self, flock: Census) -> bool:
        return flock.count >= FEWEST_IN_A_BREED and all(mark.met(flock.mean) for mark in self.marks)


# The rarer come first, since a flock that fits several is known by the first.
ROWS = (
    Breed(
        "Lapsheep",
        (Mark(FEAR, 0.35, above=False),),
        "graze",
        "It hears a wolf, and goes on eating.",
        "Eat only those that fear you.",
        "a tame flock",
        "Eat the fearful",
    ),
    Breed(
        "Heather ghost",
        (Mark("hiding", 0.55), Mark("wool", 0.25, above=False)),
        "crouch",
        "Dark, still, and gone before you look.",
        "A flock that hides, and that even you cannot see.",
    ),
    Breed(
        "Black knight",
        (Mark("standing", 0.55), Mark("horns", 0.6), Mark("wool", 0.25, above=False)),
        "stand",
        "Black wool, long horns, and not one step back.",
        "Teach a dark flock to fight.",
    ),
    Breed(
        "Longhorn",
        (Mark("horns", 0.8),),
        "stand",
        "It spends all that it has on horns.",
        "Charge them head on, and spare the horned.",
        "the longest horns",
        "Spare the horned",
    ),
    Breed(
        "Skulker",
        (Mark("hiding", 0.55),),
        "crouch",
        "At the first sound it is in the heather.",
        "Catch those that run or stand, and never look in the heather.",
        "sheep that hide",
        "Spare those that hide",
    ),
    Breed(
        "Blackfleece",
        (Mark("wool", 0.1, above=False),),
        "watch",
        "A flock the colour of the night.",
        "Eat the palest, night after night.",
        "a black flock",
        "Eat the palest",
    ),
    Breed("Huddler", (Mark("flocking", 0.45),), "join", "It trusts in numbers.", "Pick off the stragglers."),
    Breed("Listener", (Mark("ears", 0.65),), "watch", "It can hear a paw on moss.", "Never make a sound."),
    Breed(
        "Racer",
        (Mark("legs", 0.7), Mark("wariness", 0.5)),
        "flee",
        "All legs, and off at a whisper.",
        "Leave them nothing to do but run.",
    ),
    Breed(
        "Stalwart",
        (Mark("standing", 0.55), Mark("horns", 0.55)),
        "stand",
        "It turns, lowers its head, and waits.",
        "Run straight at them.",
    ),
    Breed("Crier", (Mark("bleating", 0.55),), "bleat", "What one knows, all know.", "Come quietly among a crowd."),
    Breed("Snowfleece", (Mark("wool", 0.9),), "graze", "It shines under the moon.", "Eat the darkest."),
)
BREEDS = {breed.name: breed for breed in ROWS}
GOALS = tuple(BREEDS[name] for name in ("Blackfleece", "Longhorn", "Skulker", "Lapsheep"))


def breeds_of(flock: Census) -> list[Breed]:
    return [breed for breed in ROWS if breed.fits(flock)]
