"""The numbers that a sheep's networks can be given. `senses.inputs` lists those of a world."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Sense:
    name: str
    meaning: str
    suits: Literal["any", "tiles", "free"] = "any"  # Which way of moving.
    of_wolves: bool = False  # With `learning.weights = wolf`, only the weights on these are learned.
    directional: bool = False  # It has a value for each compass step, so the steps can share one row of weights.


ROWS = (
    Sense("constant", "Always 1."),
    Sense("energy", "Its energy, as a share of the most."),
    Sense("sheep bearing", "The way to the nearest sheep.", "tiles"),
    Sense("sheep distance", "How far that is.", "tiles"),
    Sense("wolf bearing", "The way to the nearest wolf.", "tiles", of_wolves=True),
    Sense("wolf distance", "How far that is.", "tiles", of_wolves=True),
    Sense("grass bearing", "The way to the nearest grass.", "tiles"),
    Sense("grass distance", "How far that is.", "tiles"),
    Sense("preference", "How much it likes the sheep that it would mate with."),
    Sense("eldest lamb", "The greatest age at which it has met a lamb of its own.", "tiles"),
    Sense("able", "1 if it could mate now."),
    Sense("danger", "How near a wolf that it hears is, scaled for the evaluation network."),
    Sense("alarm", "The same, reaching 1 from halfway in.", of_wolves=True),
    Sense("grass here", "1 if it stands on grass.", "tiles"),
    Sense("company", "How near the nearest sheep is.", "tiles"),
    Sense("grass ahead", "How far a step leads towards grass.", "tiles", directional=True),
    Sense("wolf behind", "How far it leads away from a wolf.", "tiles", of_wolves=True, directional=True),
    Sense("sheep ahead", "How far it leads towards a sheep.", "tiles", directional=True),
    Sense("straight on", "1 for the way that it faces.", "tiles", directional=True),
    Sense("calm", "1 while it knows of no wolf."),
    Sense("hunger", "While calm, how empty it is."),
    Sense("alone", "While calm, how little company it has.", "free"),
    Sense("alarmed", "1 while it knows of a wolf.", of_wolves=True),
    Sense("wolf close", "How near that wolf is.", of_wolves=True),
    Sense("cover near", "While alarmed, how near a thicket is.", "free", of_wolves=True),
    Sense("crowd", "While alarmed, how closely other sheep stand round it.", "free", of_wolves=True),
)
SENSE_TABLE = {row.name: row for row in ROWS}
