"""The ending: the player's flock beside its founders, and beside flocks that only chance has shaped."""

from functools import partial
from pathlib import Path
from statistics import fmean

from pygame import FRect

from game.scenes.background import Job
from game.scenes.campaign.rematch import RematchPlay
from game.scenes.campaign.shadow import Shadow
from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from game.view.trait_track import TraitTrack, draw_founders_mark
from sim.campaign.census import Census
from sim.campaign.ending import Rematch, Verdict
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage
from sim.study.wording import largest

TRAITS_SHOWN = 4
REMATCH = "Meet the flock as it was on your first night, and feel the difference."
SHADOW = "A wolf learns to hunt as you did, and shows what you would breed in the long run."


class Ending(MenuScene):
    width = 1160
    interrupts_play = True

    def __init__(self, app: Host, campaign: Campaign, place: int | None, replay: Path | None) -> None:
        progress = campaign.progress
        rows = [
            Row("Hunt the founders", lambda: app.push(RematchPlay(app, Rematch(campaign))), hint=REMATCH),
            Row("Let your shadow hunt", lambda: app.push(Shadow(app, campaign, replay)), hint=SHADOW),
        ]
        if campaign.lost:
            title = "You starved" if progress.stage is Stage.STARVED else "The flock is gone"
            title += f" on night {progress.night}"
        else:
            title = "You saw the sixth dawn"
            rows.append(Row("Hunt on, endlessly", self._hunt_on, hint="The nights go on, and your hunger grows."))
            app.audio.play("win")
        super().__init__(app, title, [*rows, Row("Title", app.go_home)], horizontal=True)
        self.campaign = campaign
        rank = f" (number {place} in your bests)" if place else ""
        facts = (f"Score {progress.score:,}{rank}", f"{len(progress.kill_ticks)} eaten", progress.difficulty.title())
        self.summary = "   ·   ".join((*facts, f"Seed {progress.seed}"))
        self.verdict = Job(partial(Verdict.of, campaign.copy()))

    def _hunt_on(self) -> None:
        self.app.pop()
        self.campaign.begin_day()

    def close(self) -> None:
        self.verdict.cancel()

    def back(self) -> None:
        self.menu.index = len(self.menu.rows) - 1

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        canvas.text(self.summary, (room.centerx, room.top + 4), 20, theme.MUTED, "center", fit=room.width)
        self.draw_buttons(canvas, room)
        if not self.verdict.done:
            self.draw_progress(canvas, room, "Raising flocks that never met you…", self.verdict.fraction)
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
        gaps = {trait: verdict.beyond_chance(trait) + abs(verdict.gap(trait).size) for trait in verdict.traits}
        for row, trait in enumerate(largest(gaps, TRAITS_SHOWN)):
            draw_comparison(canvas, FRect(room.left, sentence.bottom + 4 + 42 * row, room.width, 42), verdict, trait)
        draw_key(canvas, room.centerx, sentence.bottom + 192, len(verdict.controls))


def typical(flock: Census) -> list[dict[str, float]]:
    return flock.portraits[1::3] or flock.portraits


def draw_comparison(canvas: Canvas, box: FRect, verdict: Verdict, trait: str) -> None:
    track, controls = TraitTrack(canvas, box, trait, verdict.founders.mean[trait], 320), verdict.control_means(trait)
    for mean in controls:
        canvas.dot(track.at(mean), 6, theme.MUTED, ring=1.5)
    if verdict.yours.count and controls:
        yours = verdict.yours.mean[trait]
        canvas.icon("paw", track.at(yours), 32)
        track.figures(f"yours {yours:.0%}, at random {fmean(controls):.0%}", clear=verdict.beyond_chance(trait))


def draw_key(canvas: Canvas, middle: float, y: float, controls: int) -> None:
    draw_founders_mark(canvas, (middle - 350, y))
    canvas.text("founders", (middle - 334, y), 18, theme.MUTED)
    canvas.dot((middle - 180, y), 6, theme.MUTED, ring=1.5)
    canvas.text(f"each of {controls} flocks culled at random", (middle - 164, y), 18, theme.MUTED)
    canvas.icon("paw", (middle + 230, y), 26)
    canvas.text("your flock", (middle + 250, y), 18, theme.MUTED)
