"""All that a sheep knows in one turn. Its senses are made from this and nothing else."""

import math
from typing import NamedTuple

from sim.engine.backend.jit import inlined


class Sighting(NamedTuple):
    """The nearest of some kind of thing, in whole tiles."""

    exists: bool
    dx: int
    dy: int


class Percept(NamedTuple):
    heading: int
    energy: float  # As a share of the maximum.
    sheep: Sighting
    wolf: Sighting
    grass: Sighting
    alarm: float  # 1 with a wolf on top of it, falling towards 0 with distance. 0 when it knows of none.
    able: bool  # To mate.
    preference: float
    eldest_lamb: float
    cover: float  # 1 in a thicket, falling to 0 with distance.
    crowd: float


@inlined
def distance(thing: Sighting) -> float:
    return math.sqrt(thing.dx * thing.dx + thing.dy * thing.dy)
