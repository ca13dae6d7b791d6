"""A copy of a flock, meeting a wolf at real speed, while the flock itself goes by in time-lapse."""

import copy
from collections import Counter

import numpy as np
from pygame import FRect

import sim
from game.inspector.pace import Pace
from game.ui import theme
from game.ui.audio import Audio
from game.ui.canvas import Canvas
from game.view.camera import CLOSEST, USUAL_ROWS, ZOOM_STEP
from game.view.field import Field
from sim.model.operations import AWAY, Actor, Operation

CLIP_SECONDS = 6
ROWS = 7  # of tiles
LONGEST_WAIT = 40  # ticks, for a wolf that is free to hunt and has a sheep near
MEETING = 4  # tiles
LEAD = 2.2  # tiles: how far the camera may leave the wolf for its prey
PAN_RATE = 6
FEWEST_ANSWERS = 60
STRIP = 34


class CloseUp:
    """Playing the copy changes nothing in the flock."""

    def __init__(self, world: sim.World, hunter: Actor, audio: Audio) -> None:
        self.source, self.audio, self.pace = world, audio, Pace()
        self.taken_at, self.answers = world.tick, Counter[int]()  # what the alarmed in copies of that tick have done
        self.cut(hunter)

    def cut(self, hunter: Actor) -> None:
        """Begin a new clip, of the flock as it is now."""
        if self.taken_at != self.source.tick:
            self.answers.clear()
        self.hunter, self.taken_at, self.seconds = hunter, self.source.tick, 0.0
        self.twin = twin = copy.copy(self.source)
        for _ in range(LONGEST_WAIT):
            twin.play(twin.config.pace.substeps, hunter)
            if twin.extinct or (abs(self._way_to_prey()) < MEETING and (hunter is AWAY or not twin.player.eating)):
                break
        self.field = Field(twin, self.audio, silent=True)
        self.field.watching = True
        self.field.camera.zoom(CLOSEST)
        self.field.focus = self.aim = self._middle()
        self.field.update(0, reduced_motion=True)
        twin.observers.append(self)

    def update(self, seconds: float, hunter: Actor, *, reduced_motion: bool) -> None:
        self.seconds += seconds
        if self.seconds > CLIP_SECONDS:
            self.twin.observers.clear()
            self.cut(hunter)
        self.pace.spend(seconds, self.twin, lambda substeps: self.twin.play(substeps, self.hunter))
        if self.field.flock.tick != self.twin.tick:
            self.aim = self._middle()
        focus = self.field.focus or 0j
        self.field.focus = focus + self.field.camera.between(focus, self.aim) * min(1, PAN_RATE * seconds)
        self.field.update(seconds, reduced_motion)
        self.field.shaking = 0

    def draw(self, canvas: Canvas, box: FRect, *, counting: bool) -> None:
        # A field draws no closer than its camera's nearest zoom, so it is given a larger view than there is room for.
        pixels = canvas.pixels(box).clip(canvas.surface.get_rect())
        window = Canvas(canvas.surface.subsurface(pixels))
        window.scale = canvas.scale
        view = window.surface.get_rect().scale_by(1, USUAL_ROWS * ZOOM_STEP**CLOSEST / ROWS)
        self.field.draw(window, view, 1, wolf_away=self.hunter is AWAY)
        strip = box.move_to(height=STRIP, bottom=box.bottom)
        canvas.panel(strip, theme.GLASS, 0)
        canvas.text(self._words(counting), strip.center, 20, anchor="center", family="display", fit=strip.width - 12)

    def _words(self, counting: bool) -> str:
        if not (counting and self.answers.total() >= FEWEST_ANSWERS and self.twin.config.sheep.roam):
            return "A copy, at real speed"
        action, count = self.answers.most_common(1)[0]
        return f"A copy: {count / self.answers.total():.0%} {list(sim.Action)[action].name.lower()}"

    def observe(self, operation: Operation, events: np.ndarray) -> None:
        self.field.notice(events)
        if not (self.twin.phase or self.twin.extinct):
            sheep = self.twin.sheep
            self.answers.update(sheep["action"][sheep["alarm"] > 0].tolist())

    @property
    def due(self) -> int:
        return self.twin.tick + 1

    def _wolf(self) -> complex:
        twin = self.twin
        if self.hunter is not AWAY:
            return complex(twin.player.x, twin.player.y)
        animals = twin.wolves if len(twin.wolves) else np.sort(twin.sheep, order="id")
        return complex(animals[0]["x"], animals[0]["y"]) if len(animals) else 0j

    def _way_to_prey(self) -> complex:
        sheep, wolf, side = self.twin.sheep, self._wolf(), self.twin.config.world.size
        east, south = (
            (along + side / 2) % side - side / 2 for along in (sheep["x"] - wolf.real, sheep["y"] - wolf.imag)
        )
        ways = east + 1j * south
        return complex(ways[np.abs(ways).argmin()]) if len(ways) else 0j

    def _middle(self) -> complex:
        halfway = self._way_to_prey() / 2
        return self._wolf() + halfway * LEAD / max(abs(halfway), LEAD)
