"""The table of best hunts."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import Literal

from pydantic import Field

from sim.campaign.document import Count, Document, Record
from sim.campaign.nights import Campaign
from sim.campaign.rules import NIGHTS, DifficultyName

BESTS_KEPT = 8


class Best(Record):
    score: Count
    dawns: Count
    difficulty: DifficultyName
    seed: Count
    day: date

    @property
    def rank(self) -> tuple[bool, int]:
        """Any win is above any loss."""
        return self.dawns >= NIGHTS, self.score

    @classmethod
    def of(cls, campaign: Campaign) -> Best:
        seed, difficulty, score = campaign.progress.seed, campaign.progress.difficulty, campaign.progress.score
        return cls(score=score, dawns=campaign.dawns, difficulty=difficulty, seed=seed, day=date.today())


class Bests(Document):
    kind = "bests"
    format: Literal[1] = 1
    hunts: list[Best] = Field(default=[], max_length=BESTS_KEPT)

    def including(self, entries: Iterable[Best]) -> Bests:
        """It keeps the best hunt for each seed and difficulty, and of two with one score, the later."""
        ranked = sorted((best for best in (*self.hunts, *entries) if best.score), key=lambda best: best.rank)
        one_each = {(best.seed, best.difficulty): best for best in ranked}
        return Bests(hunts=sorted(one_each.values(), key=lambda best: best.rank, reverse=True)[:BESTS_KEPT])

    def place_of(self, entry: Best) -> int | None:
        return self.hunts.index(entry) + 1 if entry in self.hunts else None
