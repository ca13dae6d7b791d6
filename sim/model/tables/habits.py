"""Habits: how strongly a sheep's networks lean to some behaviour in standard situations."""

from dataclasses import dataclass
from typing import Literal

from sim.model.tables.trait import Trait, Words


@dataclass(frozen=True, kw_only=True)
class Habit(Trait):
    """A world has the habit if it lists the behaviour. Sheep that step from tile to tile have those with `on_tiles`."""

    behaviour: str
    when: Literal["alarmed", "calm", "courted"] = "alarmed"
    on_tiles: Literal["away from a wolf", "towards a sheep", "mating by taste"] | None = None


ROWS = (
    Habit(
        "wariness",
        "wariness",
        Words("bold", "bolder", "boldness"),
        Words("wary", "warier", "wariness"),
        (240, 228, 66),
        behaviour="flee",
        on_tiles="away from a wolf",
    ),
    Habit(
        "flocking",
        "flocking",
        Words("solitary", "more solitary", "solitude"),
        Words("sociable", "more sociable", "flocking"),
        (240, 170, 50),
        behaviour="join",
        on_tiles="towards a sheep",
    ),
    Habit(
        "choosiness",
        "choosiness",
        Words("easy-going", "less choosy", "indifference"),
        Words("choosy", "choosier", "choosiness"),
        (214, 170, 240),
        lowest=-1,
        behaviour="court",
        when="courted",
        on_tiles="mating by taste",
    ),
    Habit(
        "hiding",
        "hiding",
        Words("open", "slower to hide", "staying in the open"),
        Words("secretive", "quicker to hide", "hiding"),
        (150, 140, 240),
        behaviour="hide",
    ),
    Habit(
        "standing",
        "standing firm",
        Words("yielding", "more yielding", "giving way"),
        Words("defiant", "more defiant", "standing firm"),
        (244, 120, 60),
        behaviour="stand",
    ),
    Habit(
        "bleating",
        "bleating",
        Words("quiet", "quieter", "silence"),
        Words("loud", "quicker to warn", "bleating"),
        (250, 250, 250),
        behaviour="bleat",
    ),
    Habit(
        "watching",
        "watchfulness",
        Words("heedless", "less watchful", "heedlessness"),
        Words("watchful", "more watchful", "watchfulness"),
        (170, 220, 110),
        behaviour="watch",
        when="calm",
    ),
)
HABIT_TABLE = {row.name: row for row in ROWS}
