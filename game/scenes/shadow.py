"""Learns the player's shadow from the hunt just played, and shows the flock that it would breed."""

from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

from pygame import FRect

import sim
from game.app import App
from game.scenes.notice import Notice
from game.scenes.scene import MenuScene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from sim import shadow
from sim.campaign.census import NAMES, TRAITS
from sim.campaign.forecast import GENERATIONS, Forecast
from sim.campaign.nights import Campaign
from sim.learn.lessons import learn_from, tastes
from sim.replay import library

LEARNING_SHARE = 0.5  # of the progress bar


class Shadow(MenuScene):
    width = 1160

    def __init__(self, app: App, campaign: Campaign, replay: Path | None) -> None:
        title = f"Let your shadow hunt for {GENERATIONS} generations"
        super().__init__(app, title, [Row("Back", app.pop)], horizontal=True)
        self.fraction, self.left = 0.0, Event()
        worker = ThreadPoolExecutor(1)  # not a daemon thread, which the exit could cut off inside torch
        self.work = worker.submit(self._foresee, campaign, replay)
        worker.shutdown(wait=False)
        self.note = ""

    def _foresee(self, campaign: Campaign, replay: Path | None) -> tuple[sim.Hunter, Forecast]:
        if replay is None:
            raise sim.SkittishError("This hunt could not be recorded, so there is nothing to learn from.")
        hunter = learn_from([replay], lambda done: self._report(LEARNING_SHARE * done)).shadow
        return hunter, Forecast.of(campaign, hunter, lambda done: self._report(1 - (1 - LEARNING_SHARE) * (1 - done)))

    def _report(self, fraction: float) -> None:
        if self.left.is_set():
            raise CancelledError
        self.fraction = fraction

    def close(self) -> None:
        self.left.set()

    def update(self, seconds: float) -> None:
        if self.note or not self.work.done():
            return
        try:
            self.note = self._keep(self.work.result()[0])
        except sim.SkittishError as error:
            self.app.pop()
            self.app.push(Notice(self.app, "No shadow", str(error)))

    def _keep(self, hunter: sim.Hunter) -> str:
        try:
            self.app.profile.exports.mkdir(parents=True, exist_ok=True)
            shadow.save(hunter, path := library.unused_path(self.app.profile.exports, "you", shadow.SUFFIX))
        except (OSError, sim.SkittishError) as error:
            return f"Your shadow could not be saved. {error}"
        return f"Your shadow is saved as {path}"

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        self.draw_buttons(canvas, room)
        if not self.note:
            doing = "Learning how you hunt…" if self.fraction < LEARNING_SHARE else "Your shadow is hunting…"
            canvas.text(doing, (room.centerx, room.centery - 60), 24, anchor="center")
            canvas.bar(FRect(0, 0, 600, 12).move_to(center=room.center), self.fraction, theme.GOLD)
            return
        hunter, forecast = self.work.result()
        pen = FRect(room.left, room.top + 6, room.width / 2 - 10, 190)
        one_from_each = [future.portraits[len(future.portraits) // 2] for future in forecast.futures]
        draw_pen(canvas, pen, "The founders", forecast.founders.portraits[1:6] or forecast.founders.portraits, 5, 66)
        draw_pen(canvas, pen.move_to(right=room.right), "The flocks that you would breed", one_from_each, 5, 66)
        words = FRect(room.left, pen.bottom + 14, room.width, 70)
        canvas.paragraph(f"It goes for {tastes(hunter)}. {forecast.sentence}", words, 23, theme.GOLD, centred=True)
        for row, trait in enumerate(TRAITS):
            draw_change(canvas, FRect(room.left, words.bottom + 42 * row, room.width, 42), forecast, trait)
        key = "The bar is the founders, and each dot is one flock at the end."
        for line, text in enumerate((key, self.note)):
            canvas.text(text, (room.centerx, words.bottom + 192 + 28 * line), 18, theme.MUTED, "center", fit=room.width)


def draw_change(canvas: Canvas, box: FRect, forecast: Forecast, trait: str) -> None:
    track, first = FRect(box.left + 200, box.centery - 3, box.width - 440, 6), forecast.founders.mean[trait]
    canvas.text(NAMES[trait].capitalize(), (track.left - 24, box.centery), 20, anchor="midright", fit=170)
    canvas.bar(track, 0, theme.WELL)
    canvas.panel(FRect(0, 0, 4, 28).move_to(center=(track.left + track.width * first, track.centery)), theme.TEXT, 2)
    means, colour = [f.mean[trait] for f in forecast.futures], theme.GOLD if forecast.agreed(trait) else theme.MUTED
    for mean in means:
        canvas.dot((track.left + track.width * mean, track.centery), 7, colour)
    if means:
        figures = f"from {first:.0%} to {sum(means) / len(means):.0%}"
        canvas.text(figures, (track.right + 26, box.centery), 20, colour, fit=210)
