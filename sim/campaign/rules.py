"""The campaign's numbers. `tests/benchmarks/balance.py` measures what they lead to."""

from dataclasses import dataclass
from typing import Literal

NIGHTS = 6
NIGHT_SECONDS = 60
DAY_SECONDS = 30  # of the flock's time, which the game shows speeded up
REMATCH_SECONDS = 20
BELLY_MEALS = 5  # sheep that fill an empty belly
DAWN_POINTS = 250

DifficultyName = Literal["gentle", "normal", "harsh"]


@dataclass(frozen=True)
class Difficulty:
    """Difficulties differ only in what the wolf needs. The sheep are the same in all of them."""

    first_appetite: float  # sheep a night
    appetite_growth: float  # more each night
    score_factor: float

    def appetite(self, night: int) -> float:
        return self.first_appetite + self.appetite_growth * (night - 1)


DIFFICULTIES: dict[DifficultyName, Difficulty] = {
    "gentle": Difficulty(4, 0.4, 0.5),
    "normal": Difficulty(7, 0.7, 1),
    "harsh": Difficulty(9, 1, 2),
}


def kill_points(wariness: float, difficulty: Difficulty) -> int:
    """A wary sheep is worth more: it is harder to catch, and no more filling."""
    return 5 * round((10 + 30 * wariness) * difficulty.score_factor)
