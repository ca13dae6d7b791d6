"""Learns the player's shadow from the hunt just played, and shows the flock that it would breed."""

from functools import partial
from pathlib import Path
from statistics import fmean

from pygame import FRect

import sim
from game.files.recordings import leading_up_to
from game.scenes.background import Job, Progress
from game.scenes.menu_scene import MenuScene
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from game.view.trait_track import TraitTrack
from sim import shadow
from sim.base.errors import UnsupportedError
from sim.campaign.forecast import GENERATIONS, Forecast
from sim.campaign.nights import Campaign
from sim.replay import library
from sim.shadow.lessons import learn_from
from sim.shadow.words import tastes
from sim.study.wording import largest

TRAITS_SHOWN = 4
LEARNING_SHARE = 0.5  # of the progress bar


def learn_and_forecast(campaign: Campaign, replay: Path | None, progress: Progress) -> tuple[sim.Hunter, Forecast]:
    if replay is None:
        raise sim.SkittishError("This hunt could not be recorded, so there is nothing to learn from.")
    recordings = leading_up_to(replay)
    try:
        hunter = learn_from(
            [recording.path for recording in recordings], lambda done: progress(LEARNING_SHARE * done)
        ).shadow
    except sim.SkittishError as error:
        if isinstance(error, UnsupportedError) or recordings[0].moments[0] == 0:
            raise
        raise sim.SkittishError(f"{error} The recording of the start of this hunt is gone.") from None
    return hunter, Forecast.of(campaign, hunter, lambda done: progress(1 - (1 - LEARNING_SHARE) * (1 - done)))


class Shadow(MenuScene):
    width = 1160

    def __init__(self, app: Host, campaign: Campaign, replay: Path | None) -> None:
        title = f"Let your shadow hunt for {GENERATIONS} generations"
        super().__init__(app, title, [Row("Back", app.pop)], horizontal=True)
        self.work = Job(partial(learn_and_forecast, campaign, replay))
        self.note = ""

    def close(self) -> None:
        self.work.cancel()

    def update(self, seconds: float) -> None:
        if self.note or not self.work.done:
            return
        try:
            self._keep(self.work.result()[0])
        except sim.SkittishError as error:
            self.app.pop()
            self.app.push(Notice(self.app, "No shadow", str(error)))

    def _keep(self, hunter: sim.Hunter) -> None:
        profile, self.note = self.app.profile, "Your shadow could not be saved."
        with profile.folder.reporting(self.note), profile.folder.locked(profile.exports):
            shadow.save(hunter, path := library.unused_path(profile.exports, "you", shadow.SUFFIX))
            self.note = f"Your shadow is saved as {path}"

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        self.draw_buttons(canvas, room)
        if not self.note:
            learning = self.work.fraction < LEARNING_SHARE
            doing = "Teaching a wolf, your shadow, to hunt as you do…" if learning else "Your shadow is hunting…"
            self.draw_progress(canvas, room, doing, self.work.fraction)
            return
        hunter, forecast = self.work.result()
        pen = FRect(room.left, room.top + 6, room.width / 2 - 10, 190)
        one_from_each = [future.portraits[len(future.portraits) // 2] for future in forecast.futures]
        draw_pen(canvas, pen, "The founders", forecast.founders.portraits[1:6] or forecast.founders.portraits, 5, 66)
        draw_pen(canvas, pen.move_to(right=room.right), "The flocks that you would breed", one_from_each, 5, 66)
        words = FRect(room.left, pen.bottom + 14, room.width, 70)
        canvas.paragraph(
            f"Your shadow goes for {tastes(hunter)}. {forecast.sentence}", words, 23, theme.GOLD, centred=True
        )
        gaps = {trait: forecast.agreed(trait) + abs(forecast.gap(trait).size) for trait in forecast.traits}
        for row, trait in enumerate(largest(gaps, TRAITS_SHOWN)):
            draw_change(canvas, FRect(room.left, words.bottom + 42 * row, room.width, 42), forecast, trait)
        key = "The bar is the founders, and each dot is one flock at the end."
        for line, text in enumerate((key, self.note)):
            canvas.text(text, (room.centerx, words.bottom + 192 + 28 * line), 18, theme.MUTED, "center", fit=room.width)


def draw_change(canvas: Canvas, box: FRect, forecast: Forecast, trait: str) -> None:
    first, clear = forecast.founders.mean[trait], forecast.agreed(trait)
    track, means = TraitTrack(canvas, box, trait, first, 240), [future.mean[trait] for future in forecast.futures]
    for mean in means:
        canvas.dot(track.at(mean), 7, theme.GOLD if clear else theme.MUTED)
    if means:
        track.figures(f"from {first:.0%} to {fmean(means):.0%}", clear=clear)
