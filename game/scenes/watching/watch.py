"""Watch mode: two worlds from the same founders, round after round."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

import sim
from game.inspector.subject import Subject
from game.inspector.tint import GENERATION, LINE
from game.scenes.scene import Host
from game.scenes.watching.footer import FOOT, clock_time, draw_footer
from game.scenes.world import WorldScene
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view.field import FAR_ZOOM, Field
from game.view.portraits import draw_portrait
from sim.model.config import MAX_SEED
from sim.model.operations import AWAY
from sim.model.traits import TRAIT_TABLE, traits_of
from sim.study.captions import PLACES
from sim.study.contest import Contest
from sim.study.pairings import PAIRINGS
from sim.study.wording import largest, trait_name

SPEED = 8
OPENING_SECONDS = 3  # at normal speed, so that the eye can learn what it is looking at
CLOSING_SECONDS = 10
HEAD, NAME, CAPTION, COLUMN = 54, 38, 118, 156
TRAIT_ROW = 62
TAKE_KEYS = {pygame.KSCAN_L: 0, pygame.KSCAN_R: 1}


class Watch(WorldScene):
    """Only the first round is recorded, and any that the viewer joins, so that a night's loop prunes no hunt."""

    def __init__(
        self, app: Host, pairings: Sequence[str], config: sim.Config, seed: int, founders: sim.Flock | None = None
    ) -> None:
        super().__init__(app)
        self.pairings, self.config, self.seed, self.founders = pairings, config, seed, founders
        self.round = -1
        self.opening: float | None = OPENING_SECONDS  # seconds left before the speed rises by itself
        self.next_round()
        self._record()

    def next_round(self) -> None:
        self.inspector.exports.paths.clear()
        self.round += 1
        pairing = PAIRINGS[self.pairings[self.round % len(self.pairings)]]
        self.contest = Contest(pairing, self.config, (self.seed + self.round) % (MAX_SEED + 1), self.founders)
        self.show([Subject.live(Field(world, self.app.audio)) for world in self.contest.shown.worlds])
        for subject in self.inspector.subjects:
            subject.field.camera.zoom(99)
        self.inspector.turn_to(self.inspector.side)
        self.over_for = 0.0

    def take_over(self, side: int) -> None:
        """Take a wolf, or give back the one that is taken. A round that is over makes way for the next."""
        if self.contest.over and self.contest.shown.taken != side:
            self.next_round()
        pair = self.contest.shown
        pair.taken = None if pair.taken == side else side
        self.pace.speed, self.pace.held, self.opening = SPEED if pair.taken is None else 1, False, None
        for number, subject in enumerate(self.inspector.subjects):
            camera = subject.field.camera
            camera.zoom(-camera.level if number == pair.taken else 99)
        self.inspector.turn_to(side)
        self.app.controls.forget_bite()
        self._record()

    @property
    def steering(self) -> bool:
        return self.contest.shown.taken is not None

    @property
    def daylight(self) -> float:
        return 1  # a projector loses the night

    def aim(self, subject: Subject) -> complex | None:
        taken, middle = self.contest.shown.taken, (subject.world.config.world.size - 1) / 2
        return None if taken is not None and subject is self.inspector.subjects[taken] else complex(middle, middle)

    def pause_rows(self) -> list[Row]:
        rows = [
            self.app.closing_row(
                f"{'Stop hunting' if side == self.contest.shown.taken else 'Hunt'} on the {place}",
                partial(self.take_over, side),
            )
            for side, place in enumerate(PLACES)
        ]
        return [*rows, self.app.closing_row("Next round", self.next_round)]

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        key = event.scancode if event.type == pygame.KEYDOWN and control is None else None
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.over_for = 0  # somebody is still looking
        if control in (Control.SLOWER, Control.FASTER):
            self.opening = None
        if key in TAKE_KEYS:
            self.take_over(TAKE_KEYS[key])
        elif key == pygame.KSCAN_RETURN:
            self.next_round()
        elif control is Control.CHARTS:
            self.inspector.turn_to(1 - self.inspector.side)
        else:
            super().handle(event, control, nav)

    def advance(self, seconds: float) -> None:
        if self.opening is not None and not self.pace.held:
            self.opening -= seconds
            if self.opening <= 0:
                self.pace.speed, self.opening = SPEED, None
        self._tint_by_the_caption()
        if not self.contest.over:
            self.pace.spend(seconds, self.inspector.subject.world, self._play)
        elif not self.pace.held:
            self.over_for += seconds
            if self.over_for > CLOSING_SECONDS:
                self.pace.speed = SPEED if self.steering else self.pace.speed
                self.next_round()

    def _tint_by_the_caption(self) -> None:
        """Most traits are too small to see from the back of a room. Wool shows as it is."""
        traits = [claim for claim in self.contest.caption().claims if claim in TRAIT_TABLE]
        if not self.inspector.tint_chosen and self.inspector.tint not in traits:
            self.inspector.tint = traits[0] if traits and "wool" not in traits else None

    def _play(self, substeps: int) -> None:
        self.contest.advance(substeps, self.app.controls.command())

    def _record(self) -> None:
        if not self.inspector.exports.recorders:
            for subject, side in zip(self.inspector.subjects, self.contest.pairing.sides, strict=True):
                self.inspector.exports.record(subject, f"Watch: {side.name.lower()}")

    def backdrop(self, canvas: Canvas) -> None:
        stage, contest = self.room(canvas), self.contest
        canvas.heading(
            contest.pairing.question, (16, HEAD / 2 + 3), 34, theme.GOLD, "midleft", min(stage.width - 250, 610)
        )
        pace = self.config.pace
        passed = clock_time(contest.shown.moment / pace.substeps / pace.ticks_per_second)
        at = (stage.right - 16, HEAD / 2 + 3)
        canvas.text(f"{passed} · seed {contest.seed}", at, 20, theme.MUTED, "midright", fit=210)
        sides = [self.inspector.side] if self.inspector.page else [0, 1]
        room = FRect(8, HEAD, (stage.width - 16) / len(sides), stage.height - HEAD - CAPTION - FOOT)
        for place, side in enumerate(sides):
            self._draw_side(canvas, side, room.move(place * room.width, 0).inflate(-8, 0))
        self._draw_caption(canvas, FRect(12, room.bottom + 8, stage.width - 24, CAPTION - 8))
        draw_footer(canvas, self, self._keys())
        self.inspector.draw(canvas)

    def key_at(self, field: FRect) -> Point | None:
        """One key in the heading serves both flocks, unless its colours mean different things in each."""
        if self.inspector.page or self.inspector.tint in (LINE, GENERATION):
            return super().key_at(field)
        return (field.left, HEAD - 2) if field.left > COLUMN else None

    def _keys(self) -> str:
        if self.contest.over:
            return "Round over · Enter next"
        if self.inspector.page:
            return f"{self.app.controls.name(Control.CHARTS)} other side"
        if (taken := self.contest.shown.taken) is not None:
            return f"{self.app.controls.summary()} [{'LR'[taken]}] gives it back"
        return "[L], [R] take a wolf · Enter next"

    def _draw_side(self, canvas: Canvas, side: int, box: FRect) -> None:
        pair, subject = self.contest.shown, self.inspector.subjects[side]
        name = "You hunt" if side == pair.taken else pair.sides[side].name
        title = f"{PLACES[side].capitalize()}: {name.lower()}"
        canvas.heading(title, (box.left + 4, box.top + NAME / 2 - 2), 27, anchor="midleft", fit=box.width - 8)
        subject.field.camera.bold = subject.field.camera.level >= FAR_ZOOM
        length = min(box.width - COLUMN, box.height - NAME)
        field = FRect(box.left, box.top + NAME, box.width - COLUMN, box.height - NAME)
        self.draw_field(canvas, subject, field.move_to(height=length), wolf_away=pair.actor(side) is AWAY)
        if side == pair.taken:
            canvas.bar(FRect(field.centerx - 80, field.top + 10, 160, 12), subject.world.player.stamina, theme.SKY)
        self._draw_average(canvas, subject, FRect(field.right + 6, field.top, COLUMN - 6, length))

    def _draw_average(self, canvas: Canvas, subject: Subject, box: FRect) -> None:
        sheep = subject.flock.sheep
        canvas.panel(box, theme.PANEL, 10)
        canvas.heading(f"{len(sheep):,} sheep", (box.centerx, box.top + 22), 22, fit=box.width - 12)
        if not len(sheep):
            return
        means = {trait: float(sheep[trait].mean()) for trait in traits_of(subject.world.config)}
        pen = FRect(box.left + 6, box.top + 44, box.width - 12, 160)
        canvas.panel(pen, theme.PASTURE, 8)
        canvas.text("The average", (pen.centerx, pen.top + 15), 17, anchor="center", fit=pen.width - 8)
        draw_portrait(
            canvas, (pen.centerx, pen.bottom - 12), 72, {name: round(mean * 20) / 20 for name, mean in means.items()}
        )
        claims, rows = self.contest.caption().claims, int((box.bottom - pen.bottom + 6) // TRAIT_ROW)
        for row, trait in enumerate(largest({trait: trait in claims for trait in self.contest.shown.traits}, rows)):
            top, colour = pen.bottom + 22 + TRAIT_ROW * row, TRAIT_TABLE[trait].colour
            canvas.text(trait_name(trait), (pen.left + 2, top), 19, fit=pen.width - 4)
            canvas.bar(FRect(pen.left + 2, top + 17, pen.width - 62, 16), means[trait], colour)
            canvas.heading(f"{means[trait]:.0%}", (pen.right, top + 25), 21, colour, "midright", fit=54)

    def _draw_caption(self, canvas: Canvas, box: FRect) -> None:
        caption = self.contest.caption()
        canvas.panel(box, theme.PANEL, 14)
        above = box.move_to(height=78 if caption.claims else 54)  # With no claim, the longer words are below.
        below = FRect(above.bottomleft, (box.width, box.height - above.height))
        canvas.paragraph(caption.text, above.inflate(-24, -2), 29, centred=True)
        canvas.paragraph(caption.basis, below.inflate(-24, -2), 20, theme.MUTED, centred=True)
