"""The words that the engine and its callers share."""

from enum import IntEnum

PLAYER = -2  # The player's wolf, where an event names a wolf.
NOBODY = -1
FULL_TILT = 127  # A command's direction is kept in whole steps of 1 ÷ this.

BODY_GENES = ("wool", "legs", "ears")
HABITS = ("wariness", "flocking", "choosiness")
TRAITS = BODY_GENES + HABITS

# A shadow's pursuit network: a row for each hidden unit, of its weights from each cue and then to each urge.
CUES = ("constant", "gap", "close", "closer", "fleeing", "crossing", "stamina", "ran", "winded", "eating")
URGES = ("towards", "across", "run", "bite")


class Action(IntEnum):
    """The compass moves come first, so that each is its own heading."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3
    FORWARD = 4
    LEFT = 5
    RIGHT = 6
    EAT = 7
    MATE = 8


class Event(IntEnum):
    BITE = 0
    BIRTH = 1
    DEATH = 2
    COURTSHIP = 3


class Cause(IntEnum):
    NONE = 0
    EATEN = 1
    STARVED = 2
    OLD_AGE = 3
    CULLED = 4
