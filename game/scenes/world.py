"""What every screen with a world on it shares: the fields, the inspector, the pace of time and the pause menu."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

import numpy as np
import pygame
from pygame import FRect

from game.inspector.inspector import Inspector
from game.inspector.subject import Subject
from game.scenes.notice import Notice
from game.scenes.pause import Pause
from game.scenes.scene import Host, Scene
from game.ui.canvas import Canvas, Point
from game.ui.controls import zoom_asked
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view.field import Field
from sim import SkittishError
from sim.model.operations import Operation

FASTEST_WITH_EFFECTS = 8
FASTEST_WITH_SOUND = 2
LOST_CONTROL = (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)


class EventFeed:
    """Hands a world's events to its field."""

    due = 2**62

    def __init__(self, field: Field, scene: WorldScene) -> None:
        self.field, self.scene = field, scene

    def observe(self, operation: Operation, events: np.ndarray) -> None:
        self.field.stale |= len(events) > 0
        if self.scene.shows_effects:
            self.field.notice(events)


class WorldScene(Scene):
    """A subclass calls `show`, plays its worlds in `advance`, and lays them out in `backdrop` with `draw_field`."""

    has_backdrop = True

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.inspector = Inspector(app.profile)
        self.pace = self.inspector.pace

    def show(self, subjects: Sequence[Subject]) -> None:
        self.inspector.close()
        self.inspector.subjects = subjects
        for subject in subjects:
            subject.world.observers.append(EventFeed(subject.field, self))

    def advance(self, seconds: float) -> None:
        raise NotImplementedError

    @property
    def steering(self) -> bool:
        """Whether the person at the keys has a wolf."""
        return False

    @property
    def shows_effects(self) -> bool:
        return self.pace.speed <= FASTEST_WITH_EFFECTS

    @property
    def daylight(self) -> float:
        return 0

    def aim(self, subject: Subject) -> complex | None:
        """Where a field's camera rests when it follows no sheep. None is on the wolf."""
        return None

    def rests(self, subject: Subject) -> bool:
        """Whether its field stays as it was for this frame."""
        return False

    def key_at(self, field: FRect) -> Point | None:
        """The bottom left corner of the key to the tint."""
        return field.left + 8, field.bottom - 8

    def pause_rows(self) -> list[Row]:
        """What this kind of scene adds to the pause menu."""
        return []

    def cannot_go_on(self, reason: str) -> None:
        self.pace.held = True
        self.app.push(Notice(self.app, "This world cannot go on", reason))

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if self.inspector.handle(event, control, steering=self.steering):
            return
        if self._asks_for_pause(event, control, nav):
            label = "Stop looking" if self.inspector.looking else "Look closer"
            look = self.app.closing_row(label, self.inspector.toggle_looking)  # The way in for a gamepad.
            self.app.push(Pause(self.app, [*self.pause_rows(), look]))
        elif control is Control.BITE and not self.steering:
            self.pace.held = not self.pace.held
        elif steps := zoom_asked(event, control):
            self.inspector.subject.field.camera.zoom(steps)

    def _asks_for_pause(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> bool:
        if control is Control.PAUSE:
            return True
        if self.steering:  # A gamepad's Back is beside its bite.
            return event.type in LOST_CONTROL or (nav is Nav.BACK and event.type == pygame.KEYDOWN)
        return nav is Nav.BACK

    def update(self, seconds: float) -> None:
        try:
            self.advance(seconds)
        except SkittishError as error:
            self.cannot_go_on(str(error))
        inspector = self.inspector
        for subject in filterfalse(self.rests, inspector.subjects):
            field, followed = subject.field, inspector.followed if subject is inspector.subject else None
            field.focus = self.aim(subject) if followed is None else followed
            field.silent = self.pace.speed > FASTEST_WITH_SOUND or field.focus is not None
            field.watching = not self.steering
            field.shaking *= field.focus is None
            field.update(seconds, self.app.preferences.reduced_motion)
        inspector.update(seconds)

    def room(self, canvas: Canvas) -> FRect:
        """The room beside the inspector's panel."""
        return canvas.area.move_to(width=canvas.area.width - self.inspector.width)

    def draw_field(self, canvas: Canvas, subject: Subject, box: FRect, *, wolf_away: bool) -> None:
        self.inspector.apply_tint(subject)
        subject.field.draw(canvas, canvas.pixels(box), self.daylight, wolf_away=wolf_away)
        self.inspector.draw_on_field(canvas, subject, self.key_at(box))

    def close(self) -> None:
        self.inspector.close()
