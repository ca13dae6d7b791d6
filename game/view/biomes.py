"""How each land looks. A world is known by its terrain settings, so its replays and challenges look like it too."""

from functools import cache
from typing import NamedTuple

import sim
from game.ui.theme import Colour
from sim.campaign.lands import ROWS


class Biome(NamedTuple):
    art: str  # begins the names of its sheets of turf, grass and props
    stage_colours: tuple[Colour, ...]  # of its grass from far away, from stubble to fit to eat
    shade: Colour = (44, 56, 54)  # under its thickets
    stony: Colour = (88, 92, 84)  # round its rocks
    crisp: bool = False  # whether that ends sharply, as snow and chalk do
    mapped: tuple[Colour, Colour] = ((24, 46, 58), (70, 50, 92))  # open ground and thicket, on the minimap


MEADOW = Biome("", ((80, 111, 89), (76, 117, 91), (71, 126, 94), (66, 142, 100)))
MOOR = Biome("moor-", ((102, 110, 85), (100, 115, 85), (98, 122, 84), (98, 134, 84)))
# For an audience, who must see each sheep in a whole world. Nothing stands on it, and it is paler than any dark wool.
PLAIN = Biome(
    "", ((110, 166, 104), (108, 168, 104), (106, 170, 104), (102, 174, 104)), (124, 186, 172), (146, 172, 160)
)
BIOMES = {
    "The downs": Biome(
        "downs-",
        ((116, 140, 80), (110, 142, 78), (104, 146, 76), (100, 154, 74)),
        stony=(176, 178, 150),
        crisp=True,
        mapped=((30, 56, 48), (70, 84, 44)),
    ),
    "The crags": Biome(
        "crags-",
        ((120, 118, 108), (116, 119, 108), (110, 122, 106), (104, 130, 106)),
        (50, 58, 68),
        (214, 218, 224),
        crisp=True,
        mapped=((34, 40, 58), (36, 76, 72)),
    ),
    "The bracken": Biome(
        "bracken-",
        ((122, 104, 76), (120, 108, 76), (116, 114, 76), (116, 126, 74)),
        (72, 46, 38),
        (96, 86, 72),
        mapped=((40, 40, 48), (104, 60, 40)),
    ),
    "The fens": Biome(
        "fens-",
        ((72, 108, 102), (70, 112, 102), (68, 118, 100), (70, 130, 100)),
        (44, 70, 76),
        (66, 92, 84),
        mapped=((20, 48, 58), (88, 84, 52)),
    ),
}


@cache
def _terrains() -> list[tuple[object, Biome]]:
    return [(land.config().terrain, BIOMES[land.name]) for land in ROWS if land.name in BIOMES]


def biome_of(config: sim.Config) -> Biome:
    """For a world that has terrain."""
    return next((biome for terrain, biome in _terrains() if terrain == config.terrain), MOOR)
