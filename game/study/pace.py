"""How fast a world is shown. The pace decides only how many sub-steps a frame gets, so it cannot change a result."""

import math
import time
from collections.abc import Callable

import pygame

from game.preferences import Control
from sim.config import PaceSettings

FULL_SPEED = 100_000.0
SPEEDS = (0.5, 1, 2, 4, 8, 32, FULL_SPEED)
STEPPING_BUDGET = 0.010  # seconds of a frame; past it the world slows down and input stays prompt
FULL_SPEED_BUDGETS = 2.5  # it gives up half of the frames, so that the engine has most of the time


class Pace:
    def __init__(self, speed: float = 1) -> None:
        self.speed = speed
        self.held = self.stepping = False
        self.budget = STEPPING_BUDGET
        self._owed = 0.0
        self._stretch = 1  # sub-steps that take a small share of the budget

    @property
    def label(self) -> str:
        return "Held (H)" if self.held else "Full speed" if self.speed == FULL_SPEED else f"Speed ×{self.speed:g}"

    def handle(self, key: int | None, control: Control | None) -> bool:
        if control is Control.FASTER:
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)
        elif control is Control.SLOWER:
            self.speed = next((speed for speed in reversed(SPEEDS) if speed < self.speed), self.speed)
        elif key == pygame.KSCAN_H:
            self.held = not self.held
        elif key == pygame.KSCAN_N:
            self.held = self.stepping = True
        else:
            return False
        return True

    def take_step(self, settings: PaceSettings, moment: int) -> int:
        """The sub-steps to the end of this tick, once for each press of the step key."""
        stepping, self.stepping = self.stepping, False
        return stepping * (settings.substeps - moment % settings.substeps)

    def spend(self, seconds: float, settings: PaceSettings, moment: int, play: Callable[[int], None]) -> None:
        """Call `play` with stretches of sub-steps, until they are worth `seconds` or the frame's budget is used."""
        if self.held:
            play(self.take_step(settings, moment))
            return
        self._owed += seconds * self.speed * settings.ticks_per_second * settings.substeps
        began = now = time.perf_counter()
        budget = self.budget * (FULL_SPEED_BUDGETS if self.speed == FULL_SPEED else 0.6)
        while self._owed > 1 - 1e-6 and now - began < budget:
            substeps, before = min(self._stretch, math.floor(self._owed + 1e-6)), now
            play(substeps)
            self._owed, now = self._owed - substeps, time.perf_counter()
            if now - before > self.budget / 4:
                self._stretch = max(1, substeps // 2)
            elif now - before < self.budget / 8:
                self._stretch = max(self._stretch, 2 * substeps)
        self._owed = min(self._owed, 1)
