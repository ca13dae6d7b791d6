"""What every world that plays by itself shares: its pace, its keys and the study of it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import FRect

from game.app import App
from game.controls import on_this_keyboard, zoom_asked
from game.preferences import Control
from game.scenes.notice import Notice
from game.scenes.pause import Pause
from game.scenes.scene import Scene
from game.study.study import Study
from game.study.subject import Subject
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.menu import Nav, Row
from game.view.field import Field
from sim import SkittishError
from sim.model.operations import Move

FOOT = 40
FASTEST_WITH_EFFECTS = 8
FASTEST_WITH_SOUND = 2


class Onlooker:
    """Hands a world's events to its field."""

    due = 2**62

    def __init__(self, field: Field, study: Study) -> None:
        self.field, self.pace = field, study.pace
        field.world.observers.append(self)

    def observe(self, move: Move, events: np.ndarray) -> None:
        self.field.stale |= move.kind == "cull" or len(events) > 0
        if self.pace.speed <= FASTEST_WITH_EFFECTS:
            self.field.notice(events)


class Viewer(Scene):
    has_backdrop = True
    daylight = 0.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.study = Study(app, [])
        self.pace = self.study.pace

    def show(self, subjects: Sequence[Subject]) -> None:
        self.study.close()
        self.study.subjects = subjects
        for subject in subjects:
            Onlooker(subject.field, self.study)

    def advance(self, seconds: float) -> None:
        raise NotImplementedError

    def aim(self, subject: Subject) -> complex | None:
        """Where a field's camera rests when it follows no sheep. None is on the wolf."""
        middle = (subject.world.config.world.size - 1) / 2
        return complex(middle, middle)

    def pause_rows(self) -> list[Row]:
        return []

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if self.study.handle(event, control):
            return
        if control is Control.PAUSE or nav is Nav.BACK:
            self.app.push(Pause(self.app, self.pause_rows()))
        elif control is Control.BITE and not self.steering:
            self.pace.held = not self.pace.held
        else:
            self.study.subject.field.camera.zoom(zoom_asked(event, control))

    @property
    def steering(self) -> bool:
        """Whether the viewer has a wolf."""
        return False

    def update(self, seconds: float) -> None:
        try:
            self.advance(seconds)
        except SkittishError as error:
            self.pace.held = True
            self.app.push(Notice(self.app, "This world cannot go on", str(error)))
        for subject in self.study.subjects:
            field, followed = subject.field, self.study.followed if subject is self.study.subject else None
            field.focus = self.aim(subject) if followed is None else followed
            field.silent = self.pace.speed > FASTEST_WITH_SOUND or field.focus is not None
            field.shaking *= field.focus is None
            field.update(seconds, self.app.preferences.reduced_motion)
        self.study.update(seconds)

    def stage(self, canvas: Canvas) -> FRect:
        """The room beside the panel."""
        return canvas.area.move_to(width=canvas.area.width - self.study.width)

    def draw_field(self, canvas: Canvas, subject: Subject, box: FRect, *, wolf_away: bool) -> None:
        self.study.dye(subject)
        subject.field.draw(canvas, canvas.pixels(box), self.daylight, wolf_away=wolf_away)
        self.study.draw_on_field(canvas, subject, self.key_at(box))

    def key_at(self, field: FRect) -> Point | None:
        """The bottom left corner of the key to the tint."""
        return field.left + 8, field.bottom - 8

    def draw_keys(self, canvas: Canvas, keys: str) -> None:
        stage, name = self.stage(canvas), self.app.controls.name
        y = stage.bottom - FOOT / 2
        canvas.heading(self.pace.label, (16, y), 20, theme.GOLD, "midleft", fit=120)
        if not (self.study.page or self.steering):
            keys += " · click a sheep · 1–8 pages · [T] tint · [H] hold"
        keys += f" · speed: {name(Control.SLOWER)}, {name(Control.FASTER)}"
        canvas.text(on_this_keyboard(keys), (stage.right - 16, y), 18, theme.MUTED, "midright", fit=stage.width - 160)

    def close(self) -> None:
        self.study.close()


def clock_time(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
