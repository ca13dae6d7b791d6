"""Reading a flock: how it answers a wolf, and the way round each answer."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sim.model.terms import MOVES


@dataclass(frozen=True)
class Answer:
    """What a sheep with some habit does on hearing a wolf."""

    verb: str
    openings: Mapping[str | None, str]  # By the move that each needs. The first that the wolf can use is told.


ANSWERS = {
    "wariness": Answer(
        "run",
        {
            "pounce": "They run once they hear you. Creep close in silence, then pounce.",
            None: "They run once they hear you. Creep close in silence, and run only at the last.",
        },
    ),
    "bleating": Answer("warn", {None: "One that hears you warns the rest. Stay quiet, and take those at the edge."}),
    "standing": Answer(
        "stand",
        {
            "howl": "Horns guard only the front. Run round behind, or howl to break their nerve.",
            None: "Horns guard only the front. Run round behind, or creep up unheard.",
        },
    ),
    "hiding": Answer(
        "hide",
        {
            "sniff": "They dash for the heather. Creep up unheard, or sniff out those that hide.",
            "howl": "They dash for the heather. Creep up unheard, or howl to drive them out.",
            None: "They dash for the heather. Creep up unheard, before they get there.",
        },
    ),
    "flocking": Answer(
        "huddle",
        {
            "pounce": "A huddle confuses your bite, but not a pounce.",
            None: "A huddle confuses your bite. Come at it from behind, or take the stragglers.",
        },
    ),
}
# How much each move is worth against a flock: a part that always holds, and the habits that it counters.
USES = {"pounce": (0.35, ("flocking", "wariness")), "howl": (0.1, ("standing", "hiding")), "sniff": (0, ("hiding",))}
BIG_EARS = 0.5
EARS = "Their big ears hear you even as you creep. Give up stealth, and run them down."
BODY_LABELS = {"wool": "White"}
MOSTLY = 0.3  # The share of a flock below which no answer is called its own.


def label(trait: str) -> str:
    """As its bar on a card has it."""
    return ANSWERS[trait].verb.capitalize() if trait in ANSWERS else BODY_LABELS.get(trait, trait.capitalize())


def fear(traits: Mapping[str, float]) -> float:
    """How likely a sheep is to do anything about a wolf that it hears."""
    return min(1, sum(traits.get(habit, 0) for habit in ANSWERS))


def main_answer(flock: Mapping[str, float]) -> str | None:
    habit = max(ANSWERS, key=lambda habit: flock.get(habit, 0))
    return habit if flock.get(habit, 0) >= MOSTLY else None


def opening(flock: Mapping[str, float], moves: Collection[str]) -> str:
    habit = main_answer(flock)
    if flock.get("ears", 0) > BIG_EARS and habit not in ("standing", "hiding"):
        return EARS
    if not habit:
        return "They have no one answer to a wolf. Hunt as you like, and see what comes of it."
    return next(words for move, words in ANSWERS[habit].openings.items() if move in (None, *moves))


def next_move(flock: Mapping[str, float], moves: Collection[str]) -> str | None:
    """Of those that the wolf lacks, the one of most use against this flock."""

    def use(move: str) -> float:
        always, habits = USES.get(move, (0, ()))
        return always + sum(flock.get(habit, 0) for habit in habits)

    return max((move for move in MOVES if move not in moves), key=use, default=None)
