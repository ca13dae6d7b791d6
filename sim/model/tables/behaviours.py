"""What a sheep can choose to do in a turn. `sheep.behaviours` lists those of a world."""

from enum import IntEnum
from typing import Self

ON_TILES = "act_on_tiles"  # The one function behind all the paper's actions.


class Action(IntEnum):
    """A row is its words and its colour. The compass steps come first, so that each is its own heading."""

    _value_: int
    doing: str
    colour: tuple[int, int, int]
    function: str

    NORTH = "walking north", (110, 192, 240), ON_TILES
    EAST = "walking east", (110, 192, 240), ON_TILES
    SOUTH = "walking south", (110, 192, 240), ON_TILES
    WEST = "walking west", (110, 192, 240), ON_TILES
    FORWARD = "walking on", (110, 192, 240), ON_TILES
    LEFT = "turning left", (110, 192, 240), ON_TILES
    RIGHT = "turning right", (110, 192, 240), ON_TILES
    EAT = "eating", (40, 196, 150), ON_TILES
    MATE = "mating", (222, 140, 186), ON_TILES
    GRAZE = "grazing", (40, 196, 150)
    COURT = "courting", (214, 170, 240)
    WATCH = "keeping watch", (170, 220, 110)
    FLEE = "fleeing", (240, 228, 66)
    HIDE = "hiding", (150, 140, 240)
    STAND = "standing with lowered horns", (244, 120, 60)
    JOIN = "joining the others", (240, 170, 50)
    BLEAT = "bleating a warning", (250, 250, 250)

    def __new__(cls, doing: str, colour: tuple[int, int, int], function: str = "") -> Self:
        row = int.__new__(cls, len(cls.__members__))
        row._value_, row.doing, row.colour, row.function = int(row), doing, colour, function
        return row

    @property
    def on_tiles(self) -> bool:
        """Whether it is for sheep that step from tile to tile, rather than for those that move freely."""
        return self.function == ON_TILES

    @property
    def listed_as(self) -> str:
        """Its name in `sheep.behaviours`, where all the steps are one."""
        return "move" if self < Action.EAT else self.name.lower()


BEHAVIOUR_TABLE = {action.name.lower(): action for action in Action}
