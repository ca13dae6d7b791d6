"""What the player is told of a night's prey. Each victim is held against the flock as it was when it died."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

import sim
from sim.campaign import rules
from sim.campaign.document import Record, Traits, one_of
from sim.campaign.openings import ANSWERS
from sim.model.tables.behaviours import Action
from sim.model.tables.habits import HABIT_TABLE
from sim.shadow.words import habits
from sim.study.chance import Gap
from sim.study.rows import trait_values
from sim.study.wording import VISIBLE_CHANGE, end_of, listed

FEWEST_TO_COMPARE = 5
UNAWARE, FROZE = "never heard you", "heard you and did nothing"
CARDS = 2 * rules.NIGHTS  # The dawns and the dusks of a hunt share one allowance of false claims.


def toll(deaths: dict[str, int]) -> str:
    return "{eaten:,} eaten, {starved:,} starved, {old_age:,} of old age".format_map(Counter(deaths))


def ways(shadow: sim.Hunter, config: sim.Config) -> str:
    """Such as "creeps up and pounces". That it takes the nearest sheep goes without saying."""
    return listed([habit for habit in habits(shadow, config) if habit != habits(sim.Hunter())[0]])


def rank_among(value: float, others: NDArray[Any]) -> float:
    """From 0 to 1. For one that is drawn at random from a flock, it is a half on average."""
    return float(((others < value).sum() + ((others == value).sum() + 1) / 2) / (len(others) + 1))


class Victim(Record):
    traits: Traits
    flock: Traits = Field(default={})  # The means of the rest.
    ranks: Traits = Field(default={})
    answer: Annotated[str, one_of((*ANSWERS, UNAWARE, FROZE))] | None = None  # What it was doing, where that was noted.

    @classmethod
    def of(cls, kill: np.void, rest: NDArray[Any], names: Iterable[str]) -> Self:
        traits = trait_values(kill, names)
        if not len(rest):
            return cls(traits=traits)
        flock = {trait: float(rest[trait].mean(dtype=float)) for trait in traits}
        return cls(traits=traits, flock=flock, ranks={name: rank_among(traits[name], rest[name]) for name in traits})


def picked_for(victims: Sequence[Victim]) -> tuple[str, float] | None:
    """The trait in which they most clearly differ from their flocks, and by how much, if it is beyond chance.

    Ranks are compared, since a habit's values are too lopsided for a t test.
    """
    ranked = [victim for victim in victims if victim.ranks]
    if len(ranked) < FEWEST_TO_COMPARE:
        return None
    clear, traits = [], [trait for trait in ranked[0].ranks if all(trait in victim.ranks for victim in ranked)]
    for trait in traits:
        gap = Gap.paired([victim.ranks[trait] for victim in ranked], 0.5)
        size = fmean(victim.traits.get(trait, 0) - victim.flock.get(trait, 0) for victim in ranked)
        if size * gap.direction(looks=CARDS * len(traits)) > VISIBLE_CHANGE:
            clear.append((gap.p, trait, size))
    return min(clear)[1:] if clear else None


def answer_of(sheep: np.void) -> str:
    if not sheep["alarm"]:
        return UNAWARE
    doing = list(Action)[sheep["action"]].listed_as.replace("move", "flee")
    return next((habit for habit in ANSWERS if HABIT_TABLE[habit].behaviour == doing), FROZE)


def answers_sentence(victims: Sequence[Victim]) -> str:
    """Such as "9 never heard you and 4 tried to run."."""
    counts = Counter(victim.answer for victim in victims if victim.answer).most_common(3)
    words = [f"{count} {f'tried to {ANSWERS[did].verb}' if did in ANSWERS else did}" for did, count in counts]
    others = len(victims) - sum(count for _, count in counts)
    return f"{listed(words + [f'{others} did otherwise'] * bool(others))}." if words else ""


def prey_sentence(victims: Sequence[Victim]) -> str:
    """Nothing, unless they were clearly unlike the rest."""
    if not (picked := picked_for(victims)):
        return ""
    trait, size = picked
    born = f"born {'more' if size > 0 else 'less'} apt to {ANSWERS[trait].verb}" if trait in ANSWERS else ""
    return f"They were {born or end_of(trait, size).comparative} than the rest of the flock."
