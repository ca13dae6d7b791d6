"""A comparison run twenty more times, with a dot for each flock."""

import time

import numpy as np
import pygame
from pygame import FRect

from game.inspector.exports import Exports
from game.inspector.plot import round_span
from game.scenes.notice import Notice
from game.scenes.scene import Host, Scene
from game.scenes.watching.footer import FOOT
from game.scenes.watching.headings import body_of, draw_caption, draw_question
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import on_this_keyboard
from game.ui.menu import Nav
from game.ui.preferences import Control
from sim import SkittishError
from sim.study.chance import Summary
from sim.study.comparison import PLACES
from sim.study.contest import MORE_RUNS, Repeats
from sim.study.measures import Measure

BUDGET = 0.04  # seconds of a frame
STRETCH = 40  # ticks
RADIUS = 10
COLOURS = (theme.ORANGE, theme.SKY)


class Dots(Scene):
    has_backdrop = True

    def __init__(self, app: Host, repeats: Repeats, exports: Exports, measure: Measure) -> None:
        super().__init__(app)
        self.repeats, self.exports, self.measure = repeats, exports, measure
        self.budget, self.failed = BUDGET, False

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        key = event.scancode if event.type == pygame.KEYDOWN and control is None else None
        if key == pygame.KSCAN_F12:
            self.exports.save_screenshot(self.app.canvas)
        elif key == pygame.KSCAN_O and self.repeats.over:
            self.exports.export_table("runs", self.repeats.table())
        elif control is Control.CHARTS:
            measures = self.repeats.comparison.measures
            self.measure = measures[(measures.index(self.measure) + 1) % len(measures)]
        elif nav in (Nav.BACK, Nav.ACCEPT):
            self.app.pop()

    def update(self, seconds: float) -> None:
        until = time.perf_counter() + self.budget
        try:
            while not (self.repeats.over or self.failed) and time.perf_counter() < until:
                self.repeats.advance(STRETCH * self.repeats.pair.substeps)
        except SkittishError as error:
            self.failed = True
            self.app.push(Notice(self.app, "These runs cannot go on", str(error)))

    def backdrop(self, canvas: Canvas) -> None:
        repeats, stage, measure = self.repeats, canvas.area, self.measure
        comparison, body = repeats.comparison, body_of(stage)
        note = self.exports.news or f"{measure.name.capitalize()}, at the end of {MORE_RUNS} more runs of each side."
        draw_question(canvas, stage, comparison.question, f"seed {repeats.seed}", note)
        values = np.array(repeats.finals).reshape(-1, 2, len(comparison.measures))
        values = values[:, :, comparison.measures.index(measure)]
        span, axis = measure.span or round_span([values]), FRect(70, body.bottom - 34, stage.width - 140, 30)
        for share in np.linspace(0, 1, 3).tolist():
            label = measure.show(span[0] + share * (span[1] - span[0]))
            canvas.text(label, (axis.left + share * axis.width, axis.centery + 2), 22, theme.MUTED, "center")
        height = (body.height - 36) / 2
        for side in range(2):
            lane = FRect(body.left, body.top + side * height, body.width, height - 6)
            self._draw_lane(canvas, side, lane, axis, values[:, side], span)
        draw_caption(canvas, stage, repeats.caption())
        y = stage.bottom - FOOT / 2
        if not repeats.over:
            canvas.bar(FRect(16, y - 6, 300, 12), repeats.fraction, theme.GOLD)
        keys = [f"{self.app.controls.name(Control.CHARTS)} next measure"] * (len(comparison.measures) > 1)
        keys += [*["[O] export"] * repeats.over, "Esc back"]
        canvas.text(on_this_keyboard(" · ".join(keys)), (stage.right - 16, y), 18, theme.MUTED, "midright")

    def _draw_lane(
        self, canvas: Canvas, side: int, lane: FRect, axis: FRect, values: np.ndarray, span: tuple[float, float]
    ) -> None:
        def across(value: float) -> float:
            return axis.left + axis.width * min(max((value - span[0]) / (span[1] - span[0]), 0), 1)

        known, colour = values[~np.isnan(values)], COLOURS[side]
        canvas.panel(lane, theme.PANEL, 12)
        facts = [f"average {self.measure.show(Summary.of(known).mean)}"] * (len(known) > 0)
        facts += [f"{len(values) - len(known)} died out"] * (len(known) < len(values))
        used = canvas.text(" · ".join(facts), (lane.right - 16, lane.top + 24), 22, colour, "midright")
        title = f"{PLACES[side].capitalize()}: {self.repeats.comparison.sides[side]}"
        room = lane.width - used.width - 48
        canvas.text(title, (lane.left + 16, lane.top + 24), 24, colour, family="display", fit=room)
        floor, ceiling = lane.bottom - 8, lane.top + 48
        if len(known):
            canvas.panel(FRect(across(float(known.mean())) - 1.5, ceiling, 3, floor - ceiling), theme.TEXT, 0)
        placed: list[tuple[float, int]] = []
        for x in map(across, known.tolist()):
            taken = {level for other, level in placed if abs(other - x) < 2 * RADIUS}
            placed.append((x, next(level for level in range(len(taken) + 1) if level not in taken)))
        step = min(2 * RADIUS, (floor - ceiling - 2 * RADIUS) / max([1, *(level for _, level in placed)]))
        for x, level in placed:
            canvas.dot((x, floor - RADIUS - level * step), RADIUS, theme.PANEL)
            canvas.dot((x, floor - RADIUS - level * step), RADIUS - 1, colour)
