"""The words that the engine and its callers share."""

from enum import IntEnum

from sim.model.tables.behaviours import Action as Action
from sim.model.tables.body_genes import BODY_GENE_TABLE
from sim.model.tables.habits import HABIT_TABLE
from sim.model.tables.wolf_moves import WOLF_MOVE_TABLE

PLAYER = -2  # The player's wolf, where an event names a wolf. The rest of the pack count down from it.
NOBODY = -1
FULL_TILT = 127  # A command's direction is kept in whole steps of 1 ÷ this.
RUN_BUTTON, BITE_BUTTON, FIRST_MOVE_BUTTON = 1, 2, 4  # Bits of a command. Each wolf move has the next.

BODY_GENES = tuple(BODY_GENE_TABLE)
HABITS = tuple(HABIT_TABLE)
TRAITS = BODY_GENES + HABITS
MOVES = tuple(WOLF_MOVE_TABLE)

# A pursuit network: a row for each hidden unit, of its weights from each cue and then to each urge.
CUES = ("constant", "gap", "close", "closer", "fleeing", "crossing", "stamina", "ran", "winded", "eating")
URGES = ("towards", "across", "run", "bite")


class Event(IntEnum):
    BITE = 0
    BIRTH = 1
    DEATH = 2
    COURTSHIP = 3
    MOVE = 4  # A wolf began one of its moves.
    REPELLED = 5  # A bite met horns, or was lost in a crowd.
    WOUND = 6  # A host game took energy from a sheep.


class Cause(IntEnum):
    NONE = 0
    EATEN = 1
    STARVED = 2
    OLD_AGE = 3
    CULLED = 4


class Ground(IntEnum):
    OPEN = 0
    THICKET = 1  # It can be walked through and hidden in, and grows no grass.
    ROCK = 2  # It blocks the way and a sheep's sight.
    WATER = 3  # It blocks the way.
