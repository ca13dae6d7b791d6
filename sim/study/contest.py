"""Two worlds side by side, and the unseen reruns of both that tell their difference from chance."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

import sim
from sim.model import settings
from sim.model.commands import CULL
from sim.model.operations import AWAY, Actor
from sim.model.traits import headline_traits
from sim.study.captions import LEARNED, LOST, NO_DIFFERENCE, Caption, caption
from sim.study.matched_cull import TICKS_BETWEEN_CULLS, losses, match
from sim.study.pairings import Pairing

TICKS = 2100
RERUNS = 10
TICKS_BETWEEN_READINGS = 100
READINGS = TICKS // TICKS_BETWEEN_READINGS
READINGS_OF_LOSSES = 3


class Pair:
    """Culls and readings fall on fixed ticks, so that the speed of play changes nothing."""

    def __init__(self, pairing: Pairing, config: sim.Config, seed: int, founders: sim.Flock | None) -> None:
        self.sides = pairing.sides
        self.worlds = [sim.World(settings.changed(config, side.settings), seed, True, founders) for side in self.sides]
        left, right = (headline_traits(world.config) for world in self.worlds)
        self.traits = tuple(trait for trait in left if trait in right)
        self.measures = (*self.traits, LEARNED, LOST)
        self.moment, self._substeps = 0, config.pace.substeps
        self.taken: int | None = None  # The side whose wolf the viewer has.
        self.readings: list[NDArray[np.float64]] = []  # Each has a row for each side, and a column for each measure.
        self._lost: list[list[int]] = []
        self._read()

    def actor(self, side: int, command: sim.Command | None = None) -> Actor:
        hunter = self.sides[side].hunter
        return command if side == self.taken else AWAY if hunter == CULL else hunter

    def advance_to(self, moment: int, command: sim.Command | None = None) -> None:
        stretch = TICKS_BETWEEN_CULLS * self._substeps
        while self.moment < moment:
            substeps = min(moment - self.moment, stretch - self.moment % stretch)
            for side, world in enumerate(self.worlds):
                world.play(substeps, self.actor(side, command))
            self.moment += substeps
            if self.moment % stretch == 0:
                self._cull()
            if self.moment % (TICKS_BETWEEN_READINGS * self._substeps) == 0:
                self._read()

    def _cull(self) -> None:
        for side, world in enumerate(self.worlds):
            if self.sides[side].hunter == CULL and side != self.taken:
                match(world, losses(self.worlds[1 - side]))

    def _read(self) -> None:
        self._lost.append([losses(world) for world in self.worlds])
        recent = self._lost[-1 - READINGS_OF_LOSSES :]
        ticks = max(1, (len(recent) - 1) * TICKS_BETWEEN_READINGS)
        lost = np.subtract(recent[-1], recent[0]) / ticks
        self.readings.append(np.array([self._measure(*side) for side in zip(self.worlds, lost, strict=True)]))

    def _measure(self, world: sim.World, lost_in_a_tick: float) -> list[float]:
        if world.extinct:
            return [np.nan] * len(self.measures)
        born, learned = world.sheep, world.sheep_as_learned
        found = {trait: born[trait].mean() for trait in self.traits}
        found[LEARNED] = (learned["wariness"] - born["wariness"]).mean()
        found[LOST] = lost_in_a_tick * 60 * world.config.pace.ticks_per_second
        return [float(found[measure]) for measure in self.measures]


class Contest:
    def __init__(self, pairing: Pairing, config: sim.Config, seed: int, founders: sim.Flock | None = None) -> None:
        self.pairing, self.seed = pairing, seed
        self.shown = Pair(pairing, config, seed, founders)
        seeds = np.random.SeedSequence(seed).generate_state(RERUNS).tolist()
        self._reruns = [Pair(pairing, config, other, self.shown.worlds[0].founders) for other in seeds]
        self._substeps = config.pace.substeps
        self.end = TICKS * self._substeps
        self.meddled = False
        self._captions: list[Caption] = []  # One for each reading.

    @property
    def over(self) -> bool:
        return self.shown.moment >= self.end or all(world.extinct for world in self.shown.worlds)

    def advance(self, substeps: int, command: sim.Command | None = None) -> None:
        """`command` is for the wolf that the viewer has taken."""
        moment = min(self.shown.moment + substeps, self.end)
        self.meddled |= self.shown.taken is not None
        self.shown.advance_to(moment, command)
        # Each rerun leads by a different number of ticks, so that their work falls in different frames.
        for number, rerun in enumerate([] if self.meddled else self._reruns, 1):
            if rerun.moment < moment:
                rerun.advance_to(min(moment + (number + 3) * self._substeps, self.end))

    def caption(self) -> Caption:
        """What the latest reading shows. If a difference has faded, the first that was seen is recalled."""
        measures, readings, captions = self.shown.measures, self.shown.readings, self._captions
        gone = np.array([[world.extinct] for world in self.shown.worlds])
        if self.meddled or gone.any():
            return caption(measures, np.where(gone, np.nan, readings[-1]), None, READINGS)
        for number in range(len(captions), len(readings)):
            reruns = np.array([rerun.readings[number] for rerun in self._reruns])
            captions.append(caption(measures, readings[number], reruns, READINGS))
        first = next((number for number, earlier in enumerate(captions) if earlier.claims), None)
        if first is None or captions[-1].text != NO_DIFFERENCE:
            return captions[-1]
        seconds = first * TICKS_BETWEEN_READINGS / self.shown.worlds[0].config.pace.ticks_per_second
        recalled = f"After {seconds:.0f} seconds there was one: “{captions[first].text.splitlines()[0]}”"
        return Caption("No clear difference now.", recalled)
