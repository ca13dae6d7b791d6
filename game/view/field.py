"""One world, seen and heard: it turns the engine's events into pictures and sounds."""

from __future__ import annotations

import math

import numpy as np
import pygame
from pygame import Rect

import sim
from game.ui import theme
from game.ui.audio import Audio
from game.ui.canvas import Canvas
from game.view import sheep_art
from game.view.camera import Camera
from game.view.effects import Effects
from game.view.fireflies import draw_fireflies
from game.view.flock import FEET_BELOW_TILE, SMALLEST_DETAIL, FlockView
from game.view.ground import Ground
from game.view.light import apply_light
from game.view.motion import drawn_player
from game.view.wolf_art import Gait
from game.view.wolves import PlayerView, rival_wolves

EARSHOT = 11  # tiles
CUES_AT_ONCE = 12
FAR_ZOOM = 4  # from here out, the wolf needs pointing out
SHAKE_SECONDS, SHAKE_TILES = 0.22, 0.16


class Field:
    def __init__(self, world: sim.World, audio: Audio, *, silent: bool = False) -> None:
        self.world, self.audio, self.silent = world, audio, silent
        player = drawn_player(world)
        self.camera = Camera(world.config.world.size, player.x, player.y)
        self.focus: complex | None = None  # what the camera follows, if not the wolf
        self.flock = FlockView(world, self.camera)
        self.player = PlayerView(world, self.camera)
        self.ground = Ground(self.camera)
        self.effects = Effects(self.camera)
        self.grass = world.grass
        self.stale = False
        self.shaking = self.scenery_clock = 0.0

    def notice(self, events: np.ndarray) -> None:
        """Show what one sub-step's events call for."""
        if not len(events):
            return
        self.stale = True
        own = events["other"] == sim.PLAYER
        for event in events[own]:
            self._show_own(event)
        for event in self._visible(events[~own]):
            self._show(event)

    def _visible(self, things: np.ndarray) -> np.ndarray:
        if self.camera.tile < SMALLEST_DETAIL:
            return things[:0]
        view, (xs, ys) = self.camera.view, self.camera.project(things["x"], things["y"])
        return np.asarray(
            things[(xs > view.left) & (xs < view.right) & (ys > view.top) & (ys < view.bottom)][:CUES_AT_ONCE]
        )

    def _show_own(self, event: np.void) -> None:
        if event["kind"] == sim.Event.BITE:
            self.player.act(Gait.BITE)
            self._sound("snap", self.player.place)
        elif event["kind"] == sim.Event.DEATH:
            self.effects.burst("wool", place_of(event), 12, 7)
            self.shaking = SHAKE_SECONDS
            self._sound("kill", self.player.place)

    def _show(self, event: np.void) -> None:
        place = place_of(event)
        if event["kind"] == sim.Event.BIRTH:
            self.effects.icon("sparkle", place - 0.5j, 0.5)
            self._sound("lamb", place)
        elif event["kind"] == sim.Event.COURTSHIP:
            self.effects.icon("heart", place - 0.9j, 0.42)
            self._sound("courtship", place)
        elif event["cause"] == sim.Cause.EATEN:
            self.effects.burst("wool", place, 5, 4)
        elif event["kind"] == sim.Event.DEATH:
            ghost = sheep_art.ghost(self.camera.tile, sheep_art.Sheep.of(sheep_art.named(event), steps=4))
            self.effects.add(ghost, place + (FEET_BELOW_TILE + sheep_art.SIZE.y / 2 - sheep_art.FEET.y) * 1j, -1j)

    def _sound(self, name: str, place: complex) -> None:
        offset = place - self.player.place
        across, down = self.camera.shortest(offset.real), self.camera.shortest(offset.imag)
        if not self.silent:
            self.audio.play(name, 1 - math.hypot(across, down) / EARSHOT, across / EARSHOT)

    def update(self, seconds: float, reduced_motion: bool) -> None:
        if self.stale or self.flock.tick != self.world.tick:
            self.stale, self.grass = False, self.world.grass
            self.flock.refresh()
            for sheep in self._visible(self.flock.startled):
                self._sound("bleat-high" if sheep["id"] % 2 else "bleat-low", place_of(sheep))
        else:
            self.flock.update()
        if self.player.update(seconds):
            self._sound("step", self.player.place)
            self.effects.ripple(self.player.place + FEET_BELOW_TILE * 1j)
        self.scenery_clock += 0 if reduced_motion else seconds
        focus = self.player.place if self.focus is None else self.focus
        self.camera.follow(focus.real, focus.imag, math.inf if reduced_motion else seconds)
        self.shaking = max(0, self.shaking - seconds)
        jolt = 0 if reduced_motion else SHAKE_TILES * self.shaking / SHAKE_SECONDS
        self.camera.shake = (jolt * math.sin(90 * self.shaking), jolt * math.cos(70 * self.shaking))
        self.effects.update(seconds, still=reduced_motion)

    def draw(self, canvas: Canvas, viewport: Rect, daylight: float = 0, *, wolf_away: bool = False) -> None:
        camera, surface = self.camera, canvas.surface
        camera.frame(viewport)
        surface.set_clip(camera.view)
        self.ground.draw(surface, self.grass)
        if not wolf_away:
            self.effects.draw_ripples(surface)
            self._ring_prey(surface)
        surface.fblits(self.flock.sprites())
        # Wolves go on top, so that they are never lost in a crowd.
        surface.fblits(rival_wolves(camera, self.world) + ([] if wolf_away else self.player.sprites()))
        apply_light(surface, camera.view, daylight, vignette=1 if camera.level <= 1 else 0.5)
        if camera.tile >= SMALLEST_DETAIL:
            if daylight < 0.25:
                draw_fireflies(surface, camera, self.scenery_clock)
            surface.fblits(self.flock.alarms())
        if camera.level >= FAR_ZOOM and not wolf_away:
            wolf_at = pygame.Vector2(camera.project(self.player.place.real, self.player.place.imag)) / canvas.scale
            canvas.dot((wolf_at.x, wolf_at.y), 24, theme.GOLD, ring=3)
        self.effects.draw(canvas)
        surface.set_clip(None)

    def _ring_prey(self, surface: pygame.Surface) -> None:
        camera, prey = self.camera, self.flock.in_reach
        if prey is not None:
            x, y = camera.project(float(self.flock.places[prey].real), float(self.flock.places[prey].imag))
            ring = pygame.FRect(0, 0, 1.5 * camera.tile, 0.7 * camera.tile)
            ring.center = (x, y + FEET_BELOW_TILE * camera.tile)
            pygame.draw.ellipse(surface, theme.GOLD, ring, max(2, camera.tile // 12))


def place_of(thing: np.void) -> complex:
    return complex(thing["x"], thing["y"])
