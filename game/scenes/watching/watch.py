"""Watch mode: two worlds in time-lapse, round after round."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.inspector import tint
from game.inspector.panel import SHEEP_PAGES
from game.inspector.subject import Subject
from game.scenes.scene import Host
from game.scenes.watching import results
from game.scenes.watching.close_up import CloseUp
from game.scenes.watching.dots import Dots
from game.scenes.watching.footer import draw_footer
from game.scenes.watching.headings import body_of, draw_caption, draw_question
from game.scenes.watching.reruns import Reruns
from game.scenes.world import WorldScene
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.ui.stills import Still
from game.view import hud
from game.view.camera import CLOSEST
from game.view.field import Field
from sim.base.outputs import Output
from sim.base.tables import write_csv
from sim.model.commands import Hunter
from sim.model.config import MAX_SEED
from sim.model.operations import AWAY, Actor
from sim.model.tables.habits import HABIT_TABLE
from sim.model.traits import TRAIT_TABLE
from sim.study.captions import Caption
from sim.study.comparison import PLACES, Comparison
from sim.study.contest import Contest, Repeats

ROUND_SECONDS = 40
BUDGET = 0.014  # seconds of a frame: a slow computer drops frames before it draws a round out
BOLD_ZOOM = 2
STILLS = 16  # in a round
CHART_FRAMES = 6  # for which a chart stands, in a time-lapse
OPENING_SECONDS = 4  # in which to read the question
CLOSING_SECONDS = 10
NAME, CHART, AVERAGE, GUTTER, STRIP = 36, 182, 120, 26, 30
LETTERS_BESIDE_AVERAGE = 26  # A chart with a longer key takes the average sheep's room.
TAKE_KEYS = {pygame.KSCAN_L: 0, pygame.KSCAN_R: 1}


class Watch(WorldScene):
    """Only the first round is recorded, and any that the viewer joins, so that a night's loop prunes no hunt.

    With `waits`, no round starts or makes way by itself. `history` is written when the first round ends or is left.
    """

    def __init__(
        self,
        app: Host,
        rounds: Sequence[Comparison],
        seed: int,
        *,
        first: int = 0,
        waits: bool = False,
        history: Output | None = None,
    ) -> None:
        super().__init__(app)
        self.rounds, self.seed, self.first, self.waits = rounds, seed, first, waits
        self.pace.budget = BUDGET
        self._fields, self._charts = (Still(), Still()), (Still(), Still())
        self._frame = 0
        self._reruns: Reruns | None = None
        self.fixed_speed: float | None = None
        self.history: Output | None = None
        self.round = -1
        self.next_round()
        self.history = history
        self._record()

    def next_round(self) -> None:
        self._write_history()
        self.inspector.exports.paths.clear()
        self.round += 1
        comparison = self.rounds[self.place]
        self.contest = contest = Contest(comparison, (self.seed + self.round) % (MAX_SEED + 1))
        if self._reruns:
            self._reruns.close()
        self._reruns = Reruns(contest)
        self.repeats: Repeats | None = None
        self.show([Subject.tracked(Field(tracker.world, self.app.audio), tracker) for tracker in contest.trackers])
        self.inspector.exports.table = contest.table
        self.inspector.open(None)
        self.inspector.turn_to(0)
        self.close_ups = [
            CloseUp(world, self._hunter_to_meet(side), self.app.audio)
            for side, world in enumerate(contest.shown.worlds)
            if self._meets_wolves
        ]
        for close_up in self.close_ups[1:]:
            close_up.seconds -= 0.5  # so that both are not cut in one frame
        lapse = comparison.ticks / ROUND_SECONDS / contest.shown.worlds[0].config.pace.ticks_per_second
        self.pace.usual = self.pace.speed = self.fixed_speed or max(1, round(lapse))
        self.pace.held, self.started, self.still_for = False, False, 0.0
        self._zoomed: int | None = -1
        self._aim_cameras()

    def start_at(self, speed: float) -> None:
        """Play every round at this speed, with no pause for the question unless it waits."""
        self.fixed_speed = self.pace.usual = self.pace.speed = speed
        self.started = not self.waits

    def take_over(self, side: int) -> None:
        """Take a wolf, or give back the one that is taken. A round that is over makes way for the next."""
        if self.contest.over and self.contest.shown.taken != side:
            self.next_round()
        if not self.contest.comparison.playable:
            return
        pair = self.contest.shown
        pair.taken = None if pair.taken == side else side
        self.pace.speed, self.pace.held, self.started = self.pace.usual if pair.taken is None else 1, False, True
        self.inspector.turn_to(side)
        self.app.controls.forget_bite()
        self._record()

    def run_more(self) -> None:
        self.repeats = self.repeats or Repeats(self.contest.comparison, self.contest.seed)
        self.inspector.exports.news = ""
        self.app.push(Dots(self.app, self.repeats, self.inspector.exports, results.charted(self.contest)[0]))

    def close(self) -> None:
        try:
            self._write_history()
        finally:
            if self._reruns:
                self._reruns.close()
            super().close()

    @property
    def place(self) -> int:
        """Of this round, among `rounds`."""
        return (self.first + self.round) % len(self.rounds)

    @property
    def steering(self) -> bool:
        return self.contest.shown.taken is not None

    @property
    def daylight(self) -> float:
        return 1  # a projector loses the night

    def aim(self, subject: Subject) -> complex | None:
        taken, middle = self.contest.shown.taken, (subject.world.config.world.size - 1) / 2
        return None if taken is not None and subject is self.inspector.subjects[taken] else complex(middle, middle)

    def rests(self, subject: Subject) -> bool:
        return self._swarming and subject is self.inspector.subjects[(self._frame + 1) % 2]

    @property
    def _swarming(self) -> bool:
        """In a time-lapse nothing can be followed from frame to frame, so the sides take turns to be drawn."""
        at_rest = self.pace.held or self.contest.over or self.app.scene is not self
        return self.started and not (at_rest or self.shows_effects or self.inspector.page)

    def key_at(self, field: FRect) -> Point | None:
        return None  # Each side draws its own, beneath its field.

    def pause_rows(self) -> list[Row]:
        rows = [
            self.app.closing_row(
                f"{'Stop hunting' if side == self.contest.shown.taken else 'Hunt'} on the {place}",
                partial(self.take_over, side),
            )
            for side, place in enumerate(PLACES)
            if self.contest.comparison.playable
        ]
        more = self.app.closing_row("Run it 20 more times", self.run_more)
        return [self.app.closing_row("Next round", self.next_round), more, *rows]

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        key = event.scancode if event.type == pygame.KEYDOWN and control is None else None
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and self.contest.over:
            self.still_for = 0  # somebody is still looking
        if key in TAKE_KEYS:
            self.take_over(TAKE_KEYS[key])
        elif key == pygame.KSCAN_G:
            self.run_more()
        elif not self.started and (nav is Nav.ACCEPT or key == pygame.KSCAN_N):
            self.started, self.still_for = True, 0
            self.pace.held = self.pace.stepping = key == pygame.KSCAN_N
        elif key in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            self.next_round()
        elif control is Control.CHARTS:
            self.inspector.turn_to(1 - self.inspector.side)
        else:
            looking = self.inspector.page in SHEEP_PAGES
            super().handle(event, control, nav)
            if self.inspector.page in SHEEP_PAGES and not looking:
                self.inspector.hold_time()  # In time-lapse a sheep's life would be over in seconds.

    def advance(self, seconds: float) -> None:
        inspector, contest = self.inspector, self.contest
        self._frame += 1
        if self.started and not contest.over:
            self.pace.spend(seconds, inspector.subject.world, self._play)
        elif not (self.pace.held or self.waits or inspector.page):
            self.still_for += seconds
            if not self.started and self.still_for > OPENING_SECONDS:
                self.started, self.still_for = True, 0
            elif self.still_for > CLOSING_SECONDS:
                self.next_round()
        if self.contest.over:
            self._write_history()
        self._tint_by_the_chart()
        self._aim_cameras()
        self._play_close_ups(seconds)

    def _play(self, substeps: int) -> None:
        assert self._reruns
        patience = None if self.pace.held or math.isinf(self.pace.budget) else self.pace.budget
        self.contest.advance(self._reruns.allow(substeps, patience), self.app.controls.command())

    def _play_close_ups(self, seconds: float) -> None:
        at_rest = self.pace.held or self.contest.over
        for side, close_up in enumerate([] if self.inspector.page else self.close_ups):
            if at_rest and close_up.taken_at != close_up.source.tick:
                close_up.cut(self._hunter_to_meet(side))
            close_up.update(seconds, self._hunter_to_meet(side), reduced_motion=self.app.preferences.reduced_motion)

    def _hunter_to_meet(self, side: int) -> Actor:
        """A flock that has no wolf of its own meets the other's."""
        runs = self.contest.shown.runs
        hunters = [run.actor for run in (runs[side], runs[1 - side]) if isinstance(run.actor, str | Hunter)]
        return hunters[0] if hunters and runs[side].world.player is not None else AWAY

    @property
    def _meets_wolves(self) -> bool:
        return not self.contest.comparison.is_tally and any(self._hunter_to_meet(side) is not AWAY for side in range(2))

    def _aim_cameras(self) -> None:
        """A field shows its whole world, unless its wolf is taken or one of its sheep is being looked at."""
        near = self.inspector.side if self.inspector.page in SHEEP_PAGES else self.contest.shown.taken
        if near != self._zoomed:
            self._zoomed, self.inspector.following = near, self.inspector.page in SHEEP_PAGES
            for side, subject in enumerate(self.inspector.subjects):
                camera = subject.field.camera
                camera.zoom((CLOSEST if self.inspector.page else 0) - camera.level if side == near else 99)

    def _tint_by_the_chart(self) -> None:
        """Most traits are too small to see in a whole field. Wool shows as it is."""
        if not self.inspector.tint_chosen:
            name = results.charted(self.contest)[0].name
            tinted = name in TRAIT_TABLE and name != "wool" and self._zoomed is None
            self.inspector.tint = name if tinted else None

    def _record(self) -> None:
        if not self.inspector.exports.recorders:
            for subject, name in zip(self.inspector.subjects, self.contest.comparison.sides, strict=True):
                self.inspector.exports.record(subject, f"Watch: {name.lower()}"[:80])

    def _write_history(self) -> None:
        output, self.history = self.history, None
        if output:
            with self.app.profile.folder.reporting("The history was not written."):
                write_csv(output, self.contest.table())
                self.inspector.exports.news = f"The history is in {output.path}"

    def backdrop(self, canvas: Canvas) -> None:
        stage, contest, page = self.room(canvas), self.contest, self.inspector.page
        comparison, body = contest.comparison, body_of(stage)
        place = f"{self.place + 1} of {len(self.rounds)} · " * (len(self.rounds) > 1)
        extras = ("", "") if page else (f"{place}seed {contest.seed}", comparison.note, contest.answer())
        draw_question(canvas, stage, comparison.question, *extras)
        half = body.move_to(width=(body.width - GUTTER) / 2)
        canvas.panel(body.move_to(width=2, centerx=body.centerx), theme.RULE, 0)
        for side in range(2):
            self._draw_side(canvas, side, half.move(side * (half.width + GUTTER), 0))
        draw_caption(canvas, stage, contest.caption() if self.started else self._invitation())
        draw_footer(canvas, self, self._keys())
        self.inspector.draw(canvas)

    def _invitation(self) -> Caption:
        count = len(self.contest.reruns)
        return Caption(
            "What will happen?", f"The charts will also show {count} unseen reruns, to tell cause from chance."
        )

    def _keys(self) -> str:
        controls = self.app.controls
        if self.inspector.page:
            return f"{controls.name(Control.CHARTS)} other side"
        if (taken := self.contest.shown.taken) is not None and not self.contest.over:
            return f"{controls.summary()} [{'LR'[taken]}] gives it back"
        if not self.started:
            return "Enter start · Esc menu"
        if self.contest.over:
            return "Round over · Enter next · [G] 20 more runs · [O] export · 1–8 pages"
        return "Enter next · [H] hold · 1–8 pages" + " · [L], [R] take a wolf" * self.contest.comparison.playable

    def _draw_side(self, canvas: Canvas, side: int, box: FRect) -> None:
        contest, subject, narrow = self.contest, self.inspector.subjects[side], bool(self.inspector.page)
        taken = side == contest.shown.taken
        name = "You hunt" if taken else contest.comparison.sides[side]
        title = name if narrow else f"{PLACES[side].capitalize()}: {name[0].lower()}{name[1:]}"
        colour = theme.TEXT if not narrow else theme.GOLD if side == self.inspector.side else theme.MUTED
        canvas.text(title, (box.left, box.top + NAME / 2 - 2), 24, colour, family="display", fit=box.width)
        top = FRect(box.left, box.top + NAME, box.width, box.height - NAME - (CHART + 6) * (not taken))
        self._draw_world(canvas, side, top if narrow or taken else top.move_to(width=min(top.size)))
        beside = top.move_to(width=top.width - top.height - 8, right=top.right)
        if taken or beside.width < NAME:  # A tall window leaves no room there.
            return
        if not narrow and self.close_ups and not subject.world.extinct:
            about_habits = any(measure.name in HABIT_TABLE for measure in results.charted(contest))
            self.close_ups[side].draw(canvas, beside, counting=self.started and about_habits)
        elif not (narrow or contest.meddled):
            results.draw_gallery(canvas, contest.reruns, side, contest.shown.tick, beside)
        chart = FRect(box.left, box.bottom - CHART, box.width, CHART)
        short_key = sum(len(measure.noun) for measure in results.charted(contest)) <= LETTERS_BESIDE_AVERAGE
        if not narrow and (genes := subject.world.config.body.genes) and short_key:
            results.draw_average(canvas, subject.flock.sheep, genes, chart.move_to(width=AVERAGE))
            chart = chart.move_to(width=chart.width - AVERAGE - 10, right=chart.right)
        self._draw_chart(canvas, side, chart)

    def _draw_chart(self, canvas: Canvas, side: int, box: FRect) -> None:
        paint = partial(results.draw_chart, canvas, self.contest, side, box)
        turn = (self.round, (self._frame + 3 * side) // CHART_FRAMES) if self._swarming else None
        self._charts[side].draw(canvas, box.inflate(20, 6), turn, paint)

    def _draw_field_or_still(self, canvas: Canvas, side: int, box: FRect) -> None:
        """A time-lapse swarms, so with reduced motion it is a new still every few seconds."""
        pair, turn = self.contest.shown, (self.round, (self._frame + side) // 2) if self._swarming else None
        moving = self.started and not (self.pace.held or self.contest.over or self.shows_effects)
        if moving and self.app.preferences.reduced_motion:
            turn = (self.round, -1 - pair.tick * STILLS // self.contest.comparison.ticks)
        away = side != pair.taken and pair.runs[side].actor is AWAY
        paint = partial(self.draw_field, canvas, self.inspector.subjects[side], box, wolf_away=away)
        self._fields[side].draw(canvas, box, turn, paint)

    def _draw_world(self, canvas: Canvas, side: int, box: FRect) -> None:
        pair, subject = self.contest.shown, self.inspector.subjects[side]
        camera, sheep = subject.field.camera, subject.flock.sheep
        camera.bold = side != self._zoomed and camera.level >= BOLD_ZOOM
        self.inspector.apply_tint(subject)  # Its key is drawn beside a still too.
        self._draw_field_or_still(canvas, side, box)
        if side == pair.taken:
            canvas.bar(FRect(box.centerx - 80, box.top + STRIP + 10, 160, 12), subject.world.player.stamina, theme.SKY)
        if not len(sheep):
            canvas.panel(box, theme.GLASS, 0)
            words = f"Died out at tick {subject.world.tick:,}: {subject.history().last_days()}."
            canvas.paragraph(words, box.inflate(-20, -20), 20, centred=True)
            return
        strip = box.move_to(height=STRIP)
        canvas.panel(strip, theme.GLASS, 0)
        counts = f"{len(sheep):,} sheep · gen. {sheep['generation'].mean():.0f}"
        canvas.text(counts, strip.center, 19, anchor="center", fit=strip.width - 8)
        if side == pair.taken:
            moves = self.app.controls.move_names(subject.world.config.player.moves)
            hud.move_bar(canvas, box, subject.field.player, moves)
        elif subject.flock.tint:
            tint.draw_narrow_key(canvas, subject.flock.tint, box.move_to(height=38, bottom=box.bottom))
