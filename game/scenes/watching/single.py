"""One world, filling the window: under a scripted hunter, or from a recording."""

from __future__ import annotations

import pygame
from pygame import FRect, Rect

import sim
from game.inspector.subject import Subject
from game.scenes.sandbox import Sandbox
from game.scenes.scene import Host
from game.scenes.watching.footer import FOOT, clock_time, draw_footer
from game.scenes.world import WorldScene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view.field import Field
from sim.model.commands import CULL, Hunter
from sim.replay import Playback, Recording

BAR = 46
SKIP_SECONDS = 10
FASTEST_TO_FOLLOW = 4
INEXACT = (
    "Exact playback is impossible: this was recorded under other rules, or altered. "
    "You see its checkpoints and its recorded history."
)


class Single(WorldScene):
    title = ""

    @property
    def world(self) -> sim.World:
        return self.inspector.subject.world

    @property
    def wolf_away(self) -> bool:
        raise NotImplementedError

    def draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        raise NotImplementedError

    def take_over(self) -> None:
        """Play on from here in the sandbox, which makes a recording of its own."""
        branch = sim.World.restored(*self.world.snapshot())
        self.app.switch(lambda app: Sandbox(app, branch))

    def aim(self, subject: Subject) -> complex | None:
        """A camera on the wolf would be a blur at speed, so then it stays where it is."""
        camera = subject.field.camera
        return complex(camera.x, camera.y) if self.wolf_away or self.pace.speed > FASTEST_TO_FOLLOW else None

    def pause_rows(self) -> list[Row]:
        return [Row("Take over from here", self.take_over)] * self._can_take_over

    @property
    def _can_take_over(self) -> bool:
        return self.world.player is not None and not self.world.extinct

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if nav is Nav.ACCEPT and control is None and self._can_take_over:
            self.take_over()
        else:
            super().handle(event, control, nav)

    def backdrop(self, canvas: Canvas) -> None:
        stage = self.room(canvas)
        field = stage.move_to(height=stage.height - BAR - FOOT)
        self.draw_field(canvas, self.inspector.subject, field, wolf_away=self.wolf_away)
        label = FRect(16, 16, 460, 72)
        canvas.panel(label, theme.GLASS, 18)
        canvas.heading(self.title, (label.left + 18, label.top + 22), 23, theme.GOLD, "midleft", label.width - 36)
        counts = f"{self.world.population:,} sheep · {self.world.deaths['eaten']:,} eaten · tick {self.world.tick:,}"
        canvas.text(counts, (label.left + 18, label.top + 51), 20, fit=label.width - 36)
        self.draw_bar(canvas, FRect(16, field.bottom, stage.width - 32, BAR))
        self.inspector.draw(canvas)

    @property
    def take_over_key(self) -> str:
        keys = "Enter take over" if self._can_take_over else "Esc menu"
        return keys if self.inspector.page else f"{keys} · click a sheep · 1–8 pages · [H] hold"


class Solo(Single):
    """Plays a world just as `world.run(ticks, hunter)` would."""

    def __init__(self, app: Host, world: sim.World, hunter: str | Hunter | None, name: str | None) -> None:
        super().__init__(app)
        world.play(0, hunter)  # refuses a hunter that this world cannot have
        self.hunter, self.title = hunter, f"Seed {world.seed}" + (f", {name}" if name else "")
        self.show([Subject.live(Field(world, app.audio))])
        self.inspector.subject.field.camera.zoom(99 if self.wolf_away else 0)
        self.inspector.exports.record(self.inspector.subject, "Watch")
        self.inspector.subject.title = name or "No hunter"

    @property
    def wolf_away(self) -> bool:
        return self.world.player is None or self.hunter == CULL

    def advance(self, seconds: float) -> None:
        world = self.world
        if not world.extinct or world.phase:
            self.pace.spend(seconds, world, lambda count: world.play(count, self.hunter))

    def draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        passed = clock_time(self.world.tick / self.world.config.pace.ticks_per_second)
        text = passed
        if self.world.extinct:
            text = f"The flock died out at {passed}: {self.inspector.subject.history().last_days()}."
        canvas.heading(text, (bar.left, bar.centery + 4), 24, anchor="midleft", fit=bar.width)
        draw_footer(canvas, self, self.take_over_key)


class Replay(Single):
    def __init__(self, app: Host, recording: Recording) -> None:
        super().__init__(app)
        self.playback, self.title = Playback(recording, taking_notes=True), f"Replay: {recording.title or 'a world'}"
        self.inspector.exports.paths.append(recording.path)
        self.track = Rect()  # in pixels, as last drawn
        self.dragging = False
        self.wanted: int | None = None  # many drags in one frame make one seek
        self._present()

    @property
    def wolf_away(self) -> bool:
        return self.playback.wolf_away

    def seek(self, moment: int) -> None:
        self.playback.seek(moment)
        self._present()

    def _present(self) -> None:
        """Give the playback's new world a field, seen through the same camera."""
        world, history = self.playback.world, self.playback.recording.history
        field = Field(world, self.app.audio)
        if self.inspector.subjects:
            before = self.inspector.subject.field.camera
            field.camera.level = before.level
            field.camera.follow(*((before.x, before.y) if self.wolf_away else (field.camera.x, field.camera.y)))
        elif world.player is None:
            field.camera.zoom(99)
        self.show(
            [Subject(field, self.playback.tracker, lambda: history.until(world.tick), self.playback.recording.title)]
        )

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        playback = self.playback
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.dragging = self.track.inflate(20, 36).collidepoint(event.pos)
        self.dragging &= event.type != pygame.MOUSEBUTTONUP
        if self.dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = (event.pos[0] - self.track.left) / max(1, self.track.width)
            self.wanted = playback.start + round(share * (playback.end - playback.start))
        elif nav in (Nav.LEFT, Nav.RIGHT):
            skip = playback.moment_at(SKIP_SECONDS)
            self.wanted = playback.moment + (skip if nav is Nav.RIGHT else -skip)
        else:
            super().handle(event, control, nav)

    def advance(self, seconds: float) -> None:
        playback, wanted, self.wanted = self.playback, self.wanted, None
        if wanted is not None:
            self.seek(wanted)
        elif playback.moment < playback.end and not self.dragging:
            self.pace.spend(seconds, playback.world, playback.advance)
            if playback.world is not self.world:
                self._present()

    def draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        playback, history = self.playback, self.playback.recording.history
        length = max(1, playback.end - playback.start)
        now, end = (clock_time(60 * moment / playback.moment_at(60)) for moment in (playback.moment, playback.end))
        canvas.heading(f"{now} / {end}", (bar.left, bar.centery + 4), 22, anchor="midleft", fit=140)
        track = FRect(bar.left + 156, bar.centery + 2, bar.width - 166, 12)
        self.track, share = canvas.pixels(track), (playback.moment - playback.start) / length
        canvas.bar(track, share, theme.GOLD)
        kills = (history.of_kills("tick") * self.world.config.pace.substeps - playback.start) / length
        for kill in kills.clip(0, 1).tolist():
            canvas.surface.fill(
                theme.VERMILION, canvas.pixels(FRect(track.left + kill * track.width, track.top - 13, 1.4, 9))
            )
        canvas.dot((track.left + share * track.width, track.centery), 11, theme.TEXT)
        if self.world.extinct and playback.diverged_by is None:
            ending = f"The flock died out: {self.inspector.subject.history().last_days()}."
            canvas.message(ending, FRect(0, 0, 700, 76).move_to(midbottom=(bar.centerx, bar.top - 12)), 21)
        if playback.diverged_by is not None:
            box = FRect(0, 0, 700, 76).move_to(midbottom=(bar.centerx, bar.top - 12))
            canvas.message(INEXACT, box, 21, theme.GOLD)
        draw_footer(canvas, self, f"{self.take_over_key} · arrows skip")
