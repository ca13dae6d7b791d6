"""The campaign's numbers. `tests/benchmarks/balance.py` measures what they lead to."""

from dataclasses import dataclass
from typing import Literal

NIGHTS = 6
NIGHT_SECONDS = 75
LAST_NIGHT_SECONDS = 100
SEASON_TICKS = 9000
REMATCH_SECONDS = 25
CHALLENGE_SECONDS = 60
BELLY_MEALS = 5  # Sheep that fill an empty belly.
FAVOURITE_MEALS, OTHER_MEALS = 1.6, 0.8  # What a sheep is worth to a wolf that has a taste: if it suits, and if not.
LEADER_MEALS = 2
SNAP_MEALS = 0.08  # What a bite at nothing costs.

KILL_POINTS = 25  # And up to as many again, the more a sheep fears wolves.
DAWN_POINTS = 100  # For each night so far.
LEADER_POINTS = 750
GOAL_POINTS = 3000
WIN_POINTS = 20_000  # So that a win on gentle outscores a late loss on harsh.

DifficultyName = Literal["gentle", "normal", "harsh"]


@dataclass(frozen=True)
class Difficulty:
    """Difficulties differ only in what the wolf needs. The sheep are the same in all of them."""

    first_appetite: float  # Sheep a minute.
    appetite_growth: float  # More each night.
    score_factor: float

    def appetite(self, night: int) -> float:
        """Sheep in the whole of a night."""
        return (self.first_appetite + self.appetite_growth * (night - 1)) * night_seconds(night) / 60

    def points(self, plain: float) -> int:
        return 5 * round(plain * self.score_factor / 5)


DIFFICULTIES: dict[DifficultyName, Difficulty] = {
    "gentle": Difficulty(4, 0.5, 0.8),
    "normal": Difficulty(12, 1, 1),
    "harsh": Difficulty(15, 1.2, 1.4),
}


def night_seconds(night: int) -> int:
    return LAST_NIGHT_SECONDS if night == NIGHTS else NIGHT_SECONDS
