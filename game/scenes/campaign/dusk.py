"""The card shown at each dusk: the new flock beside the old, and how each answers the player's last trick."""

from collections.abc import Callable
from functools import cached_property, partial

from pygame import FRect, Rect

import sim
from game.inspector.pace import Pace
from game.scenes.campaign.flock_pictures import between, draw_figures, goal_line, shown_as
from game.scenes.campaign.season import Judging
from game.scenes.menu_scene import MenuScene
from game.scenes.pause import Pause
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.field import Field
from game.view.portraits import draw_portrait
from sim.campaign.breeds import breeds_of
from sim.campaign.nights import Campaign
from sim.campaign.openings import main_answer, opening
from sim.campaign.season import Season
from sim.model import settings
from sim.study.catch import FROZEN

CLIP_SECONDS = 20  # Then it starts again.
MORPH_WAIT, MORPH_SECONDS = 0.7, 1.8


class Clip:
    """One wolf that hunts as the player did, among a flock that cannot breed."""

    def __init__(self, app: Host, season: Season, flock: sim.Flock, seed: int) -> None:
        self.app, self.hunter = app, season.shadow
        config = settings.changed(season.config, FROZEN)
        self._fresh_world = partial(sim.World, config, seed=seed, player=True, founders=flock)
        self._begin()

    def _begin(self) -> None:
        self.world, self.pace, self.age = self._fresh_world(), Pace(), 0.0
        self.field = Field(self.world, self.app.audio, silent=True)
        self.field.watching = True
        self.field.camera.zoom(-2)

    def update(self, seconds: float) -> None:
        self.age += seconds
        if self.age > CLIP_SECONDS:
            self._begin()
        self.pace.spend(seconds, self.world, self._play)
        self.field.update(seconds, self.app.preferences.reduced_motion)

    def _play(self, substeps: int) -> None:
        for _ in range(substeps):
            self.field.notice(self.world.substep(self.world.hunter_command(self.hunter)))

    def draw(self, canvas: Canvas, box: FRect, title: str) -> None:
        self.field.draw(canvas, canvas.pixels(box))
        label = FRect(box.left + 8, box.top + 8, 230, 32)
        canvas.panel(label, theme.GLASS, 12)
        canvas.text(title, label.center, 18, anchor="center", fit=label.width - 16)


class DuskCard(MenuScene):
    width, height = 1220, 704
    has_backdrop = True

    def __init__(
        self, app: Host, campaign: Campaign, season: Season, judging: Judging, news: str, onward: Callable[[], None]
    ) -> None:
        label = "Begin the last night" if campaign.last_night else f"Begin night {campaign.progress.night}"
        title = f"Dusk, {season.generations} generation{'s' * (season.generations != 1)} later"
        super().__init__(app, title, [Row(label, onward)], horizontal=True)
        self.campaign, self.season, self.judging, self.news = campaign, season, judging, news
        seed = campaign.progress.seed
        self.clips = [Clip(app, season, flock, seed) for flock in (season.first_flock, season.last_flock)]
        self.clips[1].pace.linger(2)  # so that their ticks fall in different frames
        self.clock = 0.0

    def back(self) -> None:
        self.app.push(Pause(self.app, []))

    def update(self, seconds: float) -> None:
        self.clock += seconds
        for clip in self.clips:
            clip.update(seconds)

    def covers(self, canvas: Canvas) -> Rect:
        return self.inside_card(canvas, self.height) if self.app.scene is self else Rect()

    def draw(self, canvas: Canvas) -> None:
        room, before, after = self.draw_card(canvas, self.height, dim=False), self.season.before, self.season.after
        share = min(max((self.clock - MORPH_WAIT) / MORPH_SECONDS, 0), 1)
        now = between(before.mean, after.mean, share * share * (3 - 2 * share))
        clip = FRect(room.left, room.top - 6, 432, 262)
        self.clips[0].draw(canvas, clip, "Your way, last night")
        self.clips[1].draw(canvas, clip.move_to(right=room.right), "Your way, tonight")

        pen = clip.move_to(width=room.width - 2 * clip.width - 24, centerx=room.centerx)
        canvas.panel(pen, theme.PASTURE)
        flock = after if share > 0.5 else before
        name = next((breed.name for breed in breeds_of(flock)), "The new flock" if share > 0.5 else "The old flock")
        canvas.heading(name, (pen.centerx, pen.top + 26), 24, fit=pen.width - 20)
        draw_portrait(canvas, (pen.centerx, pen.bottom - 24), 132, now, shown_as(main_answer(flock.mean)))

        self._draw_verdict(canvas, FRect(room.left, clip.bottom + 8, room.width, 44))
        figures = FRect(room.left, clip.bottom + 58, 620, 180)
        draw_figures(canvas, figures, now, before.mean, "last night")
        self._draw_advice(canvas, figures.move_to(left=figures.right + 36, width=room.right - figures.right - 36))
        if self.news:
            canvas.text(self.news, (room.centerx, room.bottom - 76), 21, theme.GREEN, "center", fit=room.width)
        self.draw_buttons(canvas, room)

    @cached_property
    def _verdict(self) -> tuple[str, theme.Colour]:
        assert self.judging
        verdict = self.judging.result()
        return verdict.sentence, theme.GOLD if verdict.learned else theme.TEXT

    def _draw_verdict(self, canvas: Canvas, box: FRect) -> None:
        if self.judging and self.judging.done:
            sentence, colour = self._verdict
            canvas.text(sentence, box.center, 22, colour, "center", fit=box.width)
        elif self.judging:
            canvas.text("Was it your doing, or chance?", (box.centerx - 16, box.centery), 20, theme.MUTED, "midright")
            canvas.bar(FRect(box.centerx, box.centery - 4, 260, 8), self.judging.fraction, theme.GOLD)

    def _draw_advice(self, canvas: Canvas, box: FRect) -> None:
        campaign, flock = self.campaign, self.season.after.mean
        canvas.text("The opening", (box.left, box.top + 12), 19, theme.MUTED)
        advice = opening(flock, campaign.world.config.player.moves)
        canvas.paragraph(advice, FRect(box.left, box.top + 28, box.width, 68), 22)
        if (goal := campaign.goal) and not campaign.won:
            words = goal_line(goal, self.season.after)
            canvas.paragraph(words, FRect(box.left, box.top + 100, box.width, 80), 19, theme.MUTED)
