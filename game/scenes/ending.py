"""The ending: the player's flock beside its founders, and beside flocks that only chance has shaped."""

from pathlib import Path
from statistics import fmean

from pygame import FRect

from game.app import App
from game.scenes.loading import in_background
from game.scenes.rematch import RematchPlay
from game.scenes.scene import MenuScene
from game.scenes.shadow import Shadow
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from sim.campaign.census import NAMES, TRAITS, Census
from sim.campaign.ending import Rematch, Verdict
from sim.campaign.nights import Campaign, Stage


class Ending(MenuScene):
    width = 1160

    def __init__(self, app: App, campaign: Campaign, place: int | None, replay: Path | None) -> None:
        progress = campaign.progress
        rows = [Row("Hunt the founders", lambda: app.push(RematchPlay(app, Rematch(campaign))))]
        rows.append(Row("Let your shadow hunt", lambda: app.push(Shadow(app, campaign, replay))))
        if campaign.lost:
            title = "You starved" if progress.stage is Stage.STARVED else "The flock is gone"
            title += f" on night {progress.night}"
        else:
            title = "You saw the sixth dawn"
            rows.append(Row("Hunt on, endlessly", self._hunt_on))
            app.audio.play("win")
        super().__init__(app, title, [*rows, Row("Title", app.go_home)], horizontal=True)
        self.campaign = campaign
        rank = f" (number {place} in your bests)" if place else ""
        facts = (f"Score {progress.score:,}{rank}", f"{len(progress.kill_ticks)} eaten", progress.difficulty.title())
        self.summary = "   ·   ".join((*facts, f"Seed {progress.seed}"))
        self.verdict = in_background(lambda: Verdict.of(campaign))

    def _hunt_on(self) -> None:
        self.verdict.result()  # it reads the campaign, which must not move on under it
        self.app.pop()
        self.campaign.begin_day()

    def back(self) -> None:
        self.menu.index = len(self.menu.rows) - 1

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        canvas.text(self.summary, (room.centerx, room.top + 4), 20, theme.MUTED, "center", fit=room.width)
        self.draw_buttons(canvas, room)
        if not self.verdict.done():
            canvas.text("Raising flocks that never met you…", room.center, 24, anchor="center")
            return
        verdict = self.verdict.result()
        pen = FRect(room.left, room.top + 28, room.width / 3 - 10, 152)
        one_from_each = [control.portraits[len(control.portraits) // 2] for control in verdict.controls[:3]]
        for group, title, sheep, box in (
            ("founders", "The founders", typical(verdict.founders), pen),
            ("controls", "Culled at random", one_from_each, pen.move_to(centerx=room.centerx)),
            ("yours", "Hunted by you", typical(verdict.yours), pen.move_to(right=room.right)),
        ):
            draw_pen(canvas, box, title, sheep, 3, 63)
            if verdict.catches.get(group):
                caption = f"A scripted wolf catches {fmean(verdict.catches[group]):.0f} a minute"
                canvas.text(caption, (box.centerx, box.bottom + 20), 19, anchor="center", fit=box.width)
        sentence = FRect(room.left, pen.bottom + 42, room.width, 66)
        canvas.paragraph(verdict.sentence, sentence, 23, theme.GOLD, centred=True)
        for row, trait in enumerate(TRAITS):
            draw_comparison(canvas, FRect(room.left, sentence.bottom + 4 + 42 * row, room.width, 42), verdict, trait)
        draw_key(canvas, room.centerx, sentence.bottom + 198, len(verdict.controls))


def typical(flock: Census) -> list[dict[str, float]]:
    return flock.portraits[1::3] or flock.portraits


def draw_comparison(canvas: Canvas, box: FRect, verdict: Verdict, trait: str) -> None:
    """One trait on a line from 0 to 100%."""
    track = FRect(box.left + 200, box.centery - 3, box.width - 520, 6)
    canvas.text(NAMES[trait].capitalize(), (track.left - 24, box.centery), 20, anchor="midright", fit=170)
    canvas.bar(track, 0, theme.WELL)

    def at(mean: float) -> tuple[float, float]:
        return track.left + track.width * mean, track.centery

    for mean in verdict.control_means(trait):
        canvas.dot(at(mean), 6, theme.MUTED, ring=1.5)
    draw_founders_mark(canvas, at(verdict.founders.mean[trait]))
    if verdict.yours.count and verdict.controls:
        canvas.icon("paw", at(verdict.yours.mean[trait]), 32)
        figures = f"yours {verdict.yours.mean[trait]:.0%}, at random {fmean(verdict.control_means(trait)):.0%}"
        colour = theme.GOLD if verdict.beyond_chance(trait) else theme.MUTED
        canvas.text(figures, (track.right + 26, box.centery), 20, colour, fit=290)


def draw_founders_mark(canvas: Canvas, at: tuple[float, float]) -> None:
    canvas.panel(FRect(0, 0, 4, 28).move_to(center=at), theme.TEXT, 2)


def draw_key(canvas: Canvas, middle: float, y: float, controls: int) -> None:
    draw_founders_mark(canvas, (middle - 350, y))
    canvas.text("founders", (middle - 334, y), 18, theme.MUTED)
    canvas.dot((middle - 180, y), 6, theme.MUTED, ring=1.5)
    canvas.text(f"each of {controls} flocks culled at random", (middle - 164, y), 18, theme.MUTED)
    canvas.icon("paw", (middle + 230, y), 26)
    canvas.text("your flock", (middle + 250, y), 18, theme.MUTED)
