"""The standard situations in which habits are measured, and which actions count for a habit in each.

A habit is the mean, over its situations, of a sigmoid of the lead that the fitting action has over the best other one.
For sheep that roam the sigmoid is steep, so a habit is close to the share of the situations in which its behaviour
wins.
"""

from itertools import product
from typing import NamedTuple

from sim.model.tables.behaviours import BEHAVIOUR_TABLE, Action
from sim.model.tables.habits import Habit

Place = tuple[int, int] | None
SCENES = 16  # For each habit. Choosiness has each twice: with a suitor that she likes, and one that she does not.
SHARPNESS = 12.0  # A roaming sheep's weights are small, so a small lead already decides what it does.
_WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# The steps that take or turn a sheep that faces north each way.
_TOWARDS = (
    (Action.NORTH, Action.FORWARD),
    (Action.EAST, Action.RIGHT),
    (Action.SOUTH, Action.LEFT, Action.RIGHT),
    (Action.WEST, Action.LEFT),
)


class Situation(NamedTuple):
    """What a sheep that faces north perceives."""

    energy: float
    sheep: Place = None
    wolf: Place = None
    grass: Place = None
    alarm: float = 0.0
    able: bool = False
    preference: float = 0.0
    cover: float = 0.0
    crowd: float = 0.0


class Probe(NamedTuple):
    """The lead of the best fitting action over the best other one, through a sigmoid, times `weight`."""

    habit: str
    situation: Situation
    fitting: tuple[Action, ...]
    weight: float = 1 / SCENES
    sharpness: float = 1.0


def probes_on_tiles(habit: Habit, size: int) -> list[Probe]:
    """The thing that matters on each side, and grass on each side of that."""

    def place(way: int, tiles: int) -> Place:
        east, south = _WAYS[way % 4]
        return east * min(tiles, size // 2), south * min(tiles, size // 2)

    probes = []
    for side, turn in product(range(4), repeat=2):
        grass = place(side + turn, 2 * (turn != 2))  # Underfoot, rather than straight away from it.
        other = place(side + turn + 1, 3)
        if habit.on_tiles == "away from a wolf":
            situation = Situation(0.6, other, place(side, 2), grass, alarm=0.6)
            probes.append(Probe(habit.name, situation, _TOWARDS[(side + 2) % 4]))
        elif habit.on_tiles == "towards a sheep":
            probes.append(Probe(habit.name, Situation(0.6, place(side, 3), None, grass), _TOWARDS[side]))
        else:
            for liking in (1, -1):
                situation = Situation(0.8, other, None, grass, able=True, preference=liking)
                probes.append(Probe(habit.name, situation, (Action.MATE,), liking / SCENES))
    return probes


def probes_roaming(habit: Habit) -> list[Probe]:
    """A wolf at four distances, or four degrees of hunger, with and without cover and company."""
    probes, fitting = [], (BEHAVIOUR_TABLE[habit.behaviour],)
    for degree, cover, crowd in product((0.2, 0.4, 0.6, 0.8), (0.3, 0.8), (0.0, 0.67)):
        if habit.when == "alarmed":
            posed = [(Situation(0.6, wolf=(0, -2), alarm=degree - 0.1, cover=cover, crowd=crowd), 1)]
        elif habit.when == "calm":
            posed = [(Situation(degree + 0.15, crowd=crowd), 1)]
        else:
            posed = [(Situation(0.9, able=True, preference=liking * degree, crowd=crowd), liking) for liking in (1, -1)]
        probes += [Probe(habit.name, situation, fitting, sign / SCENES, SHARPNESS) for situation, sign in posed]
    return probes
