"""A world under study: its field, its ancestry and its history."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

import sim
from game.ui import theme
from game.view.field import Field
from sim.study.history import History
from sim.study.trackers import HistoryTracker, LineageTracker

LINE_COLOURS = (theme.ORANGE, theme.SKY, theme.GREEN, theme.YELLOW, theme.PURPLE, theme.VERMILION)


class Subject:
    def __init__(self, field: Field, tracker: LineageTracker, history: Callable[[], History], title: str = "") -> None:
        self.field, self.tracker, self.history, self.title = field, tracker, history, title
        self.flock = field.flock
        self._line_colours: dict[int, theme.Colour] = {}
        field.world.take_notes()

    @classmethod
    def live(cls, field: Field) -> Subject:
        return cls.tracked(field, HistoryTracker(field.world))

    @classmethod
    def tracked(cls, field: Field, tracker: HistoryTracker) -> Subject:
        return cls(field, tracker, lambda: tracker.history)

    @property
    def world(self) -> sim.World:
        return self.field.world

    def leading_lines(self) -> dict[int, tuple[theme.Colour, np.ndarray]]:
        """The lines that have held most of the flock, with their shares. A line keeps its colour while it leads."""
        shares = dict(list(self.history().line_shares().items())[: len(LINE_COLOURS)])
        colours = {line: colour for line, colour in self._line_colours.items() if line in shares}
        free = (colour for colour in LINE_COLOURS if colour not in colours.values())
        self._line_colours = {line: colours.get(line) or next(free) for line in shares}
        return {line: (self._line_colours[line], share) for line, share in shares.items()}
