"""Who descends from whom, to a fixed depth, so that memory follows the size of the flock and not its age."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.model.terms import NOBODY, Cause, Event

DEPTH = 3  # Generations of ancestors that are kept for each living sheep.
LOOKS = ("wool", "legs", "ears", "wariness")
_INHERITED = ["id", "mother", "father", "generation", *LOOKS]
LIFE = np.dtype(
    [(name, "<i8") for name in ("id", "mother", "father", "generation", "line")]
    + [(name, "<f4") for name in LOOKS]
    + [("cause", "i1")]
)


class Lineage:
    """Lives in order of id. A sheep's `line` is the id of its founding mother; `cause` is its death's, if seen."""

    def __init__(self, lives: NDArray[Any]) -> None:
        if lives.dtype != LIFE or lives.ndim != 1 or (np.diff(lives["id"]) <= 0).any():
            raise SkittishError("its ancestry has the wrong form.")
        looks = np.array([lives[name] for name in LOOKS])
        if not (((looks >= 0) & (looks <= 1)).all() and np.isin(lives["cause"], list(Cause)).all()):
            raise SkittishError("its ancestry is out of range.")
        self.lives = lives

    @classmethod
    def rooted_in(cls, sheep: NDArray[Any]) -> "Lineage":
        lives = _lives_of(sheep[sheep["id"].argsort()])
        lives["line"] = lives["id"]
        return cls(lives)

    def add(self, events: NDArray[Any]) -> None:
        first = len(self.lives)
        self.lives = np.concatenate([self.lives, _lives_of(events[events["kind"] == Event.BIRTH])])
        lines = self.lives["line"]
        for lamb, mother in enumerate(self._rows(self.lives["mother"][first:]).tolist(), first):
            lines[lamb] = lines[mother]  # In order, since a mother may be among the lambs.
        deaths = events[events["kind"] == Event.DEATH]
        self.lives["cause"][self._rows(deaths["id"])] = deaths["cause"]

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


def _lives_of(sheep: NDArray[Any]) -> NDArray[Any]:
    lives = np.zeros(len(sheep), LIFE)
    lives[_INHERITED] = sheep[_INHERITED]
    return lives
