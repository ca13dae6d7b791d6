"""How fast a world is shown. The pace decides only how many sub-steps a frame gets, so it cannot change a result."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

import pygame

import sim
from game.ui.controls import on_this_keyboard
from game.ui.preferences import Control

FULL_SPEED = 100_000.0
SPEEDS = (0.5, 1, 2, 4, 8, 32, FULL_SPEED)
STEPPING_BUDGET = 0.008  # seconds of a frame; past it the world slows down and input stays prompt
FULL_SPEED_BUDGET = 0.045  # it gives up two frames in three, so that the engine has most of the time


class Pace:
    def __init__(self, speed: float = 1) -> None:
        self.speed = self.usual = speed  # `usual` is one of the steps, whatever it is
        self.held = self.stepping = False
        self.budget = STEPPING_BUDGET
        self._owed = 0.0  # sub-steps
        self._stretch = 1  # sub-steps that take a small share of the budget

    @property
    def label(self) -> str:
        if self.held:
            return on_this_keyboard("Held ([H])")
        return "Full speed" if self.speed == FULL_SPEED else f"Speed ×{self.speed:g}"

    def handle(self, key: int | None, control: Control | None) -> bool:
        speeds = sorted({*SPEEDS, self.usual})
        if control is Control.FASTER:
            self.speed = next((speed for speed in speeds if speed > self.speed), self.speed)
        elif control is Control.SLOWER:
            self.speed = next((speed for speed in reversed(speeds) if speed < self.speed), self.speed)
        elif key == pygame.KSCAN_H:
            self.held = not self.held
        elif key == pygame.KSCAN_N:
            self.held = self.stepping = True
        else:
            return False
        return True

    def linger(self, substeps: float) -> None:
        """Hold the picture for as long as these would take."""
        self._owed -= substeps

    def spend(self, seconds: float, world: sim.World, play: Callable[[int], None]) -> None:
        """Call `play` with stretches of sub-steps, until they are worth `seconds` or the frame's budget is used."""
        settings = world.config.pace
        if self.held:
            if self.stepping:
                self.stepping = False
                play(settings.substeps - world.moment % settings.substeps)
            return
        self._owed += seconds * self.speed * settings.ticks_per_second * settings.substeps
        began = now = time.perf_counter()
        budget = max(self.budget, FULL_SPEED_BUDGET) if self.speed == FULL_SPEED else self.budget
        while self._owed > 1 - 1e-6 and now - began < budget:
            substeps, before = min(self._stretch, math.floor(self._owed + 1e-6)), now
            play(substeps)
            self._owed, now = self._owed - substeps, time.perf_counter()
            if now - before > budget / 4:
                self._stretch = max(1, substeps // 2)
            elif now - before < budget / 8:
                self._stretch = max(self._stretch, 2 * substeps)
        self._owed = min(self._owed, 1)
