"""Two treatments, ready to be played: a built-in pairing, a question of one's own, or a plan's two conditions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from sim.model.operations import Actor
from sim.study.matched_cull import TICKS_BETWEEN_CULLS, losses, match
from sim.study.measures import LASTED, Gauge, Measure

if TYPE_CHECKING:
    from sim.model.commands import Command
    from sim.world.world import World

PLACES = ("left", "right")
READINGS = 120  # In a round.
RERUNS, RERUNS_OF_A_TALLY = 10, 60


class Run(Protocol):
    """One world under one treatment."""

    @property
    def world(self) -> World: ...

    @property
    def actor(self) -> Actor:
        """Who has its wolves just now."""

    def play_to(self, moment: int) -> None: ...


@dataclass(frozen=True)
class Comparison:
    """`start(seed, number)` makes both runs of the pair on screen, which is number 0, or of a rerun."""

    name: str
    question: str
    sides: tuple[str, str]
    start: Callable[[int, int], tuple[Run, Run]]
    ticks: int
    tested: tuple[Measure, ...]  # A caption speaks of these alone.
    charted: tuple[Measure, ...] = ()  # Without them, the charts follow the caption.
    culled: tuple[bool, bool] = (False, False)  # Whether a side loses at random as many as the other does.
    playable: bool = False  # Whether the viewer may take a wolf.
    expected: Mapping[str, int] = field(default_factory=dict)  # The sign of each gap, left less right.
    answer: str = ""  # It is given only where the reruns bear out all that was expected.
    note: str = ""  # What the viewer should know, whatever comes of it.
    guess: int | None = None  # The viewer's, of the sign of the first gap.
    reruns: int = RERUNS

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple({measure.name: measure for measure in (*self.tested, *self.charted)}.values())

    @property
    def is_tally(self) -> bool:
        """Whether it is about how long flocks last, which only many worlds can show."""
        return self.tested[0].name == LASTED

    @property
    def ticks_between_readings(self) -> int:
        return -(-self.ticks // READINGS)


class Pair:
    """Both sides, played in step. Culls and readings fall on fixed ticks, so the speed of play changes nothing."""

    def __init__(self, comparison: Comparison, seed: int, number: int = 0) -> None:
        self.comparison, self.runs = comparison, comparison.start(seed, number)
        self.worlds = [run.world for run in self.runs]
        self.gauges = [Gauge(world, comparison.measures) for world in self.worlds]
        self.substeps = self.worlds[0].config.pace.substeps
        self.moment, self.end = 0, comparison.ticks * self.substeps
        self.taken: int | None = None  # The side whose wolf the viewer has.
        self.ticks: list[int] = []  # Those of the readings.
        self._mark()

    @property
    def tick(self) -> int:
        return self.moment // self.substeps

    @property
    def gone(self) -> bool:
        return all(world.extinct for world in self.worlds)

    def now(self) -> NDArray[np.float64]:
        """By side and measure."""
        return np.array([gauge.now() for gauge in self.gauges])

    def reading(self, number: int) -> NDArray[np.float64]:
        return np.array([gauge.readings[number] for gauge in self.gauges])

    def advance_to(self, moment: int, command: Command | None = None) -> None:
        """`command` is for the wolf that the viewer has taken."""
        readings = self.comparison.ticks_between_readings * self.substeps
        culls = TICKS_BETWEEN_CULLS * self.substeps if any(self.comparison.culled) else readings
        while self.moment < min(moment, self.end):
            stop = min(moment, self.end, *(self.moment + every - self.moment % every for every in (readings, culls)))
            for side, run in enumerate(self.runs):
                if side == self.taken:
                    run.world.play(stop - self.moment, command)
                elif not run.world.extinct:
                    run.play_to(stop)
            self.moment = stop
            if stop % culls == 0:
                self._cull()
            if stop % readings == 0 or stop == self.end:
                self._mark()

    def _cull(self) -> None:
        for side, culled in enumerate(self.comparison.culled):
            if culled and side != self.taken:
                match(self.worlds[side], losses(self.worlds[1 - side]))

    def _mark(self) -> None:
        self.ticks.append(self.tick)
        for gauge in self.gauges:
            gauge.mark()
