"""What a wolf's line can gain at dawn. A gift is the pack's as well, so it changes what the seasons breed."""

import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import sim
from sim.campaign.openings import ANSWERS
from sim.model.terms import BODY_GENES

OFFERED = 3
WORTH_COUNTERING = 0.12  # A share of the flock.
TASTE_TILES = 14  # How far out of its way the pack goes for each unit of a trait that it has a taste for.


@dataclass(frozen=True)
class Gift:
    name: str
    icon: str
    does: str
    breeds: str  # What the flock may make of it.
    times: Mapping[str, float] = field(default_factory=dict)  # Settings, and what each is multiplied by.
    plus: Mapping[str, float] = field(default_factory=dict)
    taste: Mapping[str, float] = field(default_factory=dict)  # Traits, and which end of each is the better meal.
    wolves: int = 0  # More in the pack.
    feeds: bool = False  # Whether it fills the belly at each dusk.
    counters: str | None = None  # A habit. It is offered to a wolf whose flock has some of that.
    move: str | None = None  # It is offered once the wolf has this.
    goal: str | None = None  # The breed that it helps towards.

    def changes(self, config: sim.Config) -> dict[str, float]:
        now = config.flat()
        return {key: now[key] * self.times.get(key, 1) + self.plus.get(key, 0) for key in {**self.times, **self.plus}}

    def suits(self, config: sim.Config, flock: Mapping[str, float], goal: str | None) -> bool:
        # A taste for a habit would always be the best pick, since it keeps the flock from answering anything.
        for_another_goal = self.goal != goal and not self.taste.keys() <= set(BODY_GENES)
        useful = not self.counters or flock.get(self.counters, 0) >= WORTH_COUNTERING
        possible = self.move in (None, *config.player.moves) and self.taste.keys() <= flock.keys()
        return useful and possible and not for_another_goal


ROWS = (
    Gift(
        "Long stride",
        "paw",
        "Run 15% faster, but be heard from farther.",
        "Running will no longer save them.",
        times={"player.run_speed": 1.15, "player.run_noise": 1.25},
    ),
    Gift(
        "Deep chest",
        "heart",
        "Your breath lasts 60% longer.",
        "Long chases will go your way.",
        times={"player.stamina_ticks": 1.6},
    ),
    Gift(
        "Soft paws",
        "leaf",
        "Running and panting are heard from half as far.",
        "Only big ears will hear you coming.",
        times={"player.run_noise": 0.5},
    ),
    Gift(
        "Low and swift",
        "moon",
        "Stalk 25% faster, but run 5% slower.",
        "The deaf and the slow will go first.",
        times={"player.stalk_speed": 1.25, "player.run_speed": 0.95},
    ),
    Gift(
        "Wide jaws",
        "bone",
        "Your bite reaches 20% farther.",
        "A near miss will no longer save them.",
        times={"player.reach": 1.2},
    ),
    Gift(
        "Wolfing it",
        "bone",
        "Eat in two thirds of the time.",
        "More will be eaten, so they may change sooner.",
        times={"player.eating_ticks": 0.67},
    ),
    Gift(
        "Thick skull",
        "star",
        "Shake off a blow from horns in a third of the time.",
        "Horns will buy them less.",
        times={"defence.stun_ticks": 0.33},
        counters="standing",
    ),
    Gift(
        "Sidestep",
        "horn",
        "A sheep at bay turns to face you half as fast.",
        "Standing firm will be a poor answer.",
        times={"defence.turn": 0.5},
        counters="standing",
    ),
    Gift(
        "Single mind",
        "huddle",
        "A huddle confuses your bite half as often.",
        "There will be less safety in numbers.",
        times={"defence.confusion": 0.5},
        counters="flocking",
    ),
    Gift(
        "Night eyes",
        "eye",
        "See a hidden sheep from 2 paces farther.",
        "Hiding will be a poor answer.",
        plus={"body.hidden_min": 2, "body.hidden_max": 2},
        counters="hiding",
    ),
    Gift(
        "Long leap",
        "pounce",
        "Pounce 35% farther.",
        "They will have to start running sooner.",
        times={"moves.pounce_tiles": 1.35},
        move="pounce",
    ),
    Gift(
        "Dread howl",
        "howl",
        "A howl costs half the breath, and shakes them for longer.",
        "Neither hiding nor standing will hold.",
        times={"moves.howl_stamina": 0.5, "moves.howl_lasts": 1.5},
        move="howl",
    ),
    Gift(
        "Keen nose",
        "sniff",
        "A scent lasts three times as long.",
        "Dark wool will hide nothing.",
        times={"moves.sniff_lasts": 3},
        counters="hiding",
        move="sniff",
    ),
    Gift(
        "Big litter",
        "sparkle",
        "Your pack feeds you: each night starts with a full belly.",
        "One more wolf hunts, so the flock will change faster.",
        wolves=1,
        feeds=True,
    ),
    Gift(
        "Taste for white",
        "wool",
        "The palest sheep, marked with a bone, are big meals. The rest are small.",
        "Your pack shares the taste, and leaves the dark to breed.",
        taste={"wool": 1},
        goal="Blackfleece",
    ),
    Gift(
        "Taste for black",
        "wool",
        "The darkest sheep, marked with a bone, are big meals. The rest are small.",
        "Your pack shares the taste, and leaves the pale to breed.",
        taste={"wool": -1},
    ),
    Gift(
        "Soft heads",
        "horn",
        "Short-horned sheep, marked with a bone, are big meals. The rest are small.",
        "Your pack shares the taste, and leaves the horned to breed.",
        taste={"horns": -1},
        goal="Longhorn",
    ),
    Gift(
        "Love of a fight",
        "alarm",
        "The most fearful sheep, marked with a bone, are big meals. The rest are small.",
        "Your pack shares the taste, and leaves the trusting to breed.",
        taste=dict.fromkeys(ANSWERS, 1),
        goal="Lapsheep",
    ),
    Gift(
        "Open ground",
        "sun",
        "Sheep that seldom hide, marked with a bone, are big meals. The rest are small.",
        "Your pack shares the taste, and leaves the shy to breed.",
        taste={"hiding": -1},
        goal="Skulker",
    ),
)
GIFTS = {gift.name: gift for gift in ROWS}


def offer(suitable: Collection[Gift], held: Collection[str], goal: str | None, seed: int, night: int) -> list[Gift]:
    """Three that the line lacks, with one taste and one counter at most. Odd dawns have the taste for its goal."""
    left = [gift for gift in suitable if gift.name not in held and not (gift.taste and taste_of(held))]
    dice = random.Random(f"{seed} {night}")
    luck = {gift.name: dice.random() for gift in ROWS}
    kinds: dict[str, Gift] = {}
    for gift in sorted(left, key=lambda gift: luck[gift.name] - bool(goal and gift.goal == goal and night % 2)):
        kinds.setdefault("taste" if gift.taste else "counter" if gift.counters else gift.name, gift)
    return sorted(list(kinds.values())[:OFFERED], key=lambda gift: luck[gift.name])


def taste_of(held: Collection[str]) -> Mapping[str, float]:
    return next((GIFTS[name].taste for name in held if GIFTS[name].taste), {})
