"""Who descends from whom. Pruned or handed on as it grows, its memory follows the flock's size and not its age."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.recfunctions import assign_fields_by_name
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.model.terms import NOBODY, Cause, Event
from sim.model.traits import recorded_traits

if TYPE_CHECKING:
    from sim.world.readings import Readings

DEPTH = 3  # Generations of ancestors that `prune` keeps for each living sheep.
_FROM_BIRTH = ("id", "mother", "father", "generation")
_KINSHIP = [*((name, "<i8") for name in (*_FROM_BIRTH, "line")), ("cause", "i1")]
_DATES = [("born", "<i8"), ("died", "<i8")]  # Ticks. The first replays have none, and read as 0.


class Lineage:
    """Lives in order of id, each with its headline traits.

    A sheep's `line` is the id of its founding mother. `cause` and `died` are of its death, if that was seen.
    """

    def __init__(self, lives: NDArray[Any]) -> None:
        has_kinship = all(lives.dtype[name] == kind for name, kind in _KINSHIP)
        if not has_kinship or lives.ndim != 1 or (np.diff(lives["id"]) <= 0).any():
            raise SkittishError("its ancestry has the wrong form.")
        self.lives = _by_name(lives, _life_like(lives))
        looks = np.array([self.lives[name] for name in _looks_of(lives)])
        if not (((looks >= 0) & (looks <= 1)).all() and np.isin(lives["cause"], list(Cause)).all()):
            raise SkittishError("its ancestry is out of range.")

    @classmethod
    def rooted_in(cls, world: "Readings") -> "Lineage":
        """Begin with those alive now. Each starts a line, and still names its own parents."""
        sheep, tick = np.sort(world.sheep, order="id"), world.tick
        lives = _by_name(sheep, _life_like(sheep[list(recorded_traits(world.config))]))
        lives["line"], lives["born"] = sheep["id"], tick - sheep["age"].astype(np.int64)
        return cls(lives)

    def add(self, events: NDArray[Any]) -> None:
        first, births = len(self.lives), events[events["kind"] == Event.BIRTH]
        lambs = _by_name(births, self.lives.dtype)
        lambs["born"] = births["tick"]
        self.lives = np.concatenate([self.lives, lambs])
        lines = self.lives["line"]
        for lamb, mother in enumerate(self._rows(lambs["mother"]).tolist(), first):
            # In order, since a mother may be among the lambs.
            lines[lamb] = self.lives["id"][lamb] if self.lives["mother"][lamb] == NOBODY else lines[mother]
        deaths = events[events["kind"] == Event.DEATH]
        dead = self._rows(deaths["id"])
        self.lives["cause"][dead], self.lives["died"][dead] = deaths["cause"], deaths["tick"]

    def take_finished(self) -> NDArray[Any]:
        """Remove and return those born before every living sheep. So parents are given out before their lambs."""
        finished = np.logical_and.accumulate(self.lives["cause"] != Cause.NONE)
        taken, self.lives = self.lives[finished], self.lives[~finished]
        return np.asarray(taken)

    def prune(self, living: NDArray[Any]) -> None:
        """Keep the sheep with these ids, their lambs, and their ancestors to `DEPTH`."""
        lives = self.lives
        elders = np.isin(lives["id"], living)
        kept = elders | np.isin(lives["mother"], living) | np.isin(lives["father"], living)
        for _ in range(DEPTH):
            elders = np.isin(lives["id"], np.concatenate([lives["mother"][elders], lives["father"][elders]]))
            kept |= elders
        self.lives = lives[kept]

    def lines_of(self, ids: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(self.lives["line"][self._rows(ids)])

    def find(self, sheep: int) -> np.void | None:
        found = self.lives[self.lives["id"] == sheep]
        return found[0] if len(found) else None

    def lambs_of(self, sheep: int) -> NDArray[Any]:
        return np.asarray(self.lives[(self.lives["mother"] == sheep) | (self.lives["father"] == sheep)])

    def ancestors(self, sheep: int) -> list[list[np.void | None]]:
        """The sheep, its mother and father, theirs, and so on. None is one from before the record."""
        generations = [[self.find(sheep)]]
        for _ in range(DEPTH):
            parents = [(NOBODY, NOBODY) if one is None else (one["mother"], one["father"]) for one in generations[-1]]
            generations.append([self.find(parent) for pair in parents for parent in pair])
        return generations

    def _rows(self, ids: NDArray[Any]) -> NDArray[Any]:
        return np.minimum(np.searchsorted(self.lives["id"], ids), len(self.lives) - 1)


def _looks_of(sheep: NDArray[Any]) -> list[str]:
    return [name for name in sheep.dtype.names or () if name not in dict(_KINSHIP + _DATES)]


def _life_like(sheep: NDArray[Any]) -> np.dtype[Any]:
    return np.dtype([*_KINSHIP, *_DATES, *((name, "<f4") for name in _looks_of(sheep))])


def _by_name(rows: NDArray[Any], life: np.dtype[Any]) -> NDArray[Any]:
    lives = np.zeros(len(rows), life)
    assign_fields_by_name(lives, rows)
    return lives
