"""What a hunt, the sandbox, watch mode and a replay all offer: the inspector, the charts, tints, time and export."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import FRect, Rect

from game.files.profile import Profile
from game.inspector import panel, tint
from game.inspector.exports import Exports
from game.inspector.overlay import draw_overlay
from game.inspector.pace import Pace
from game.inspector.subject import Subject
from game.ui.canvas import Canvas, Point
from game.ui.preferences import Control
from sim.model.traits import traits_of
from sim.study.inspection import Inspection, inspect

PAGE_KEYS = dict(zip(range(pygame.KSCAN_1, pygame.KSCAN_9), panel.PAGES, strict=True))
REFRESH_SECONDS = 0.15  # so that fast-forward does not spend its frames on the panel
POINTER_SECONDS = 2
NEWS_SECONDS = 5
CLICK_REACH = 1.5  # sheep-widths


class Inspector:
    """`subjects` are the worlds on screen. The panel is about one of them, `subject`."""

    def __init__(self, profile: Profile) -> None:
        self.subjects: Sequence[Subject] = ()
        self.side = 0
        self.pace, self.exports, self.panel = Pace(), Exports(profile), panel.Panel()
        self.page: str | None = None
        self.tint: str | None = None
        self.tint_chosen = False  # by the viewer, so that watch mode leaves it alone
        self.seen: Inspection | None = None  # the chosen sheep, or the last that was seen of it
        self.following = False
        self.followed: complex | None = None  # where the camera should be
        self._refreshed = self._pointed = self._news_since = -np.inf
        self._version: object = None
        self._holds_time = False  # until the page is closed
        self._canvas: Canvas | None = None  # as last drawn on
        self._refreshes, self._clock, self._news = 0, 0.0, ""

    @property
    def subject(self) -> Subject:
        return self.subjects[self.side]

    @property
    def width(self) -> float:
        return panel.WIDTH if self.page else 0

    @property
    def pointing(self) -> bool:
        return self.page is not None or self._clock - self._pointed < POINTER_SECONDS

    @property
    def tints(self) -> list[str]:
        return [*traits_of(self.subject.world.config), tint.GENERATION, tint.LINE]

    def handle(self, event: pygame.Event, control: Control | None, *, steering: bool) -> bool:
        """Returns whether the event was used. A key that the player has bound to something else is left alone."""
        key = event.scancode if event.type == pygame.KEYDOWN and control is None else None
        if event.type == pygame.MOUSEMOTION:
            self._pointed = self._clock
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            was_open, used = self.page, self._click(event.pos)
            if steering and self.page and not was_open:  # A hand on the mouse is not on the wolf.
                self.hold_time()
            return used
        elif key in PAGE_KEYS:
            self.open(None if PAGE_KEYS[key] == self.page else PAGE_KEYS[key])
        elif key == pygame.KSCAN_ESCAPE and self.page:
            self.open(None)
        elif key == pygame.KSCAN_T:
            order = [None, *self.tints, None]
            self.tint, self.tint_chosen = order[order.index(self.tint) + 1], True
        elif key == pygame.KSCAN_F:
            self.following = not self.following
        elif key == pygame.KSCAN_K:
            self.exports.keep()
        elif key == pygame.KSCAN_O:
            self.exports.export(self.subject)
        elif key == pygame.KSCAN_F12 and self._canvas:
            self.exports.save_screenshot(self._canvas)
        else:
            return self.pace.handle(key, control)
        return True

    @property
    def looking(self) -> bool:
        return self.pace.held or self.page is not None

    def toggle_looking(self) -> None:
        if self.looking:
            self.pace.held = False
            self.open(None)
        else:
            self.open(panel.PAGES[0])
            self.hold_time()

    def hold_time(self) -> None:
        """Until the page is closed."""
        self._holds_time, self.pace.held = self._holds_time or not self.pace.held, True

    def open(self, page: str | None) -> None:
        """A page about one sheep takes the nearest to the middle of the view, unless a living one is chosen.

        It prefers one that knows of a wolf, since that one has something to decide.
        """
        self.page = page
        if page is None:
            self.pace.held &= not self._holds_time
            self.seen, self.following, self._holds_time = None, False, False
        elif page in panel.SHEEP_PAGES and self._row_of_chosen() is None:
            view = self.subject.field.camera.view
            alarmed = self._choose_nearest(view.center, view.height / 2, self.subject.flock.sheep["alarm"] > 0)
            if not (alarmed or self._choose_nearest(view.center, view.height / 2)):
                self.following = self._choose_nearest(view.center, np.inf)  # or it would be out of sight

    def turn_to(self, side: int) -> None:
        self.side, self.seen, self._version = side, None, None
        self.open(self.page)

    def update(self, seconds: float) -> None:
        """Call after the fields' own updates."""
        self._clock += seconds
        world = self.subject.world
        version = (world, world.tick, world.population, world.config)
        if self.page and version != self._version and self._clock - self._refreshed >= REFRESH_SECONDS:
            self._version, self._refreshed = version, self._clock
            self._look(self.seen and inspect(world, int(self.seen.sheep["id"])))
        row = self._row_of_chosen() if self.following else None
        self.followed = None if row is None else complex(self.subject.flock.places[row])
        if self.exports.news:
            self._news, self._news_since, self.exports.news = self.exports.news, self._clock, ""

    def apply_tint(self, subject: Subject) -> None:
        """Call before its field is drawn."""
        if self.tint is None:
            subject.flock.tint = None
        elif subject.flock.tint is None or subject.flock.tint.by != self.tint:
            subject.flock.tint = tint.tint_of(subject, self.tint)

    def draw_on_field(self, canvas: Canvas, subject: Subject, key_at: Point | None) -> None:
        if self.seen and subject is self.subject:
            draw_overlay(canvas, subject, self.seen, ratings=self.page == "traits")
        if subject.flock.tint and key_at:
            tint.draw_key(canvas, subject.flock.tint, key_at)

    def draw(self, canvas: Canvas) -> None:
        self._canvas = canvas
        if self.page:
            self.panel.draw(canvas, self.page, self.subject, self.seen, self._refreshes)
        if self._clock - self._news_since < NEWS_SECONDS:
            box = FRect(0, 0, 700, 76).move_to(center=((canvas.area.width - self.width) / 2, 210))
            canvas.message(self._news, box, 20)

    def close(self) -> None:
        """Let go of the worlds. Each and its observers hold one another, and so would wait for the collector."""
        self.exports.close()
        for subject in self.subjects:
            subject.world.observers.clear()

    def _look(self, seen: Inspection | None) -> None:
        self.seen, self._refreshes = seen or self.seen, self._refreshes + 1

    def _row_of_chosen(self) -> int | None:
        return self.subject.flock.row_of(int(self.seen.sheep["id"])) if self.seen else None

    def _click(self, pixel: tuple[int, int]) -> bool:
        if self.page and (tab := Rect(pixel, (1, 1)).collidelist(self.panel.tabs)) >= 0:
            self.open(panel.PAGES[tab])
            return True
        for side in range(len(self.subjects)):
            camera = self.subjects[side].field.camera
            if camera.view.collidepoint(pixel):
                if side != self.side:
                    self.turn_to(side)
                if self._choose_nearest(pixel, CLICK_REACH * camera.figure) and self.page not in panel.SHEEP_PAGES:
                    self.page = panel.PAGES[0]
                return True
        return False

    def _choose_nearest(self, pixel: tuple[int, int], reach: float, among: np.ndarray | bool = True) -> bool:
        flock, camera = self.subject.flock, self.subject.field.camera
        xs, ys = camera.project(flock.places.real, flock.places.imag)
        gaps = np.where(flock.shown & among, np.hypot(xs - pixel[0], ys - 0.3 * camera.figure - pixel[1]), np.inf)
        if not len(gaps) or gaps.min() >= reach:
            return False
        self._look(inspect(self.subject.world, int(flock.sheep["id"][gaps.argmin()])))
        return True
