"""One world, seen and heard."""

from __future__ import annotations

import cmath
import math
from functools import partial

import numpy as np
import pygame
from pygame import Rect

import sim
from game.ui import resources, theme
from game.ui.audio import Audio
from game.ui.canvas import Canvas
from game.view.biomes import biome_of
from game.view.camera import FEET_BELOW_TILE, Camera, Figure
from game.view.cues import Cues
from game.view.cues import place_of as place_of
from game.view.effects import Effects
from game.view.fireflies import draw_fireflies
from game.view.flock import SMALLEST_DETAIL, FlockView
from game.view.ground import Ground
from game.view.light import apply_light
from game.view.motion import drawn_player
from game.view.remains import Remains
from game.view.rings import NoiseRing
from game.view.roaming import NEW_PICTURES_IN_A_FRAME, RoamingFlock
from game.view.scenery import Scenery
from game.view.wolves import PackView, WolfView, rival_wolves

EARSHOT = 11  # tiles
FAR_ZOOM = 4  # from here out, the wolf needs pointing out
TUFTS_IN_A_FRAME, CATCH_UP_FRAMES = 1, 12
SHAKE_SECONDS, SHAKE_TILES = 0.22, 0.16


class Field:
    def __init__(self, world: sim.World, audio: Audio, *, silent: bool = False) -> None:
        self.world, self.audio, self.silent = world, audio, silent
        player, terrain = drawn_player(world), world.terrain
        self.camera = Camera(world.config.world.size, player.x, player.y)
        self.focus: complex | None = None  # what the camera follows, if not the wolf
        self.watching = world.player is None  # whether no person is the wolf, so that hidden sheep may show
        self.flock = (RoamingFlock if world.config.sheep.roam else FlockView)(world, self.camera)
        self.pack = PackView(world, self.camera)
        self.player = self.pack.player
        self.scenery = Scenery(self.camera, terrain, biome_of(world.config)) if terrain.any() else None
        self.ground = Ground(self.camera, self.scenery)
        self.effects = Effects(self.camera)
        self.remains = Remains(self.camera, self.effects)
        self.noise = NoiseRing(self.camera)
        self.cues = Cues(self.flock, self.pack, self.effects, self.remains)
        self.grass = world.grass
        self.tint: theme.Colour = (255, 255, 255)  # of the light
        self.stale = False
        self.refreshed = True  # in the latest frame
        self.busy = False  # with a tick, so that in this frame whatever can wait does
        self.shaking = self.scenery_clock = 0.0

    def notice(self, events: np.ndarray) -> None:
        """Show what one sub-step's events call for."""
        if len(events):
            self.stale = True
            if self.cues.notice(events):
                self.shaking = SHAKE_SECONDS
            self._play_sounds()

    def _play_sounds(self) -> None:
        for name, place in () if self.silent else self.cues.sounds:
            offset = self.camera.between(self.player.place, place)
            self.audio.play(name, 1 - abs(offset) / EARSHOT, offset.real / EARSHOT)
        self.cues.sounds.clear()

    def gaps_from_wolf(self) -> np.ndarray:
        """In tiles, for each sheep of `flock`."""
        offsets = self.flock.places - self.player.place
        return np.asarray(np.hypot(self.camera.shortest(offsets.real), self.camera.shortest(offsets.imag)))

    def update(self, seconds: float, reduced_motion: bool) -> None:
        self.flock.shows_hidden = self.watching
        due = self.stale or self.flock.tick != self.world.tick
        self.busy = due and not self.refreshed
        self.refreshed = due
        if due:
            self.flock.refresh()
            self.stale = self.flock.hurried  # so that the details come back when the hurry ends
            self.grass = self.world.grass
            if not self.flock.hurried:
                self.cues.notice_flock()
        else:
            self.flock.update()
        if self.pack.update(seconds):
            self.cues.sound("step", self.player.place)
            self.effects.ripple(self.player.middle + FEET_BELOW_TILE * 1j)
        if isinstance(self.flock, RoamingFlock):
            self.flock.animate(seconds)
            self.noise.update(self.flock.hearing, float(self.player.wolf.noise), seconds)
        self._play_sounds()
        self.remains.update(seconds)
        self.scenery_clock += 0 if reduced_motion else seconds
        focus = self.player.place if self.focus is None else self.focus
        self.camera.follow(focus.real, focus.imag, math.inf if reduced_motion else seconds)
        self.shaking = max(0, self.shaking - seconds)
        jolt = 0 if reduced_motion else SHAKE_TILES * self.shaking / SHAKE_SECONDS
        self.camera.shake = (jolt * math.sin(90 * self.shaking), jolt * math.cos(70 * self.shaking))
        self.effects.update(seconds, still=reduced_motion)

    def draw(self, canvas: Canvas, viewport: Rect, daylight: float = 0, *, wolf_away: bool = False) -> None:
        camera, surface = self.camera, canvas.surface
        pack = [] if wolf_away else self.pack.wolves
        camera.frame(viewport)
        surface.set_clip(camera.view)
        self._draw_ground(surface)
        if self.scenery and camera.tile >= SMALLEST_DETAIL:
            self.scenery.draw_glints(surface, self.scenery_clock)
        if pack:
            self.effects.draw_ripples(surface)
            self._ring_prey(surface)
        light = partial(apply_light, surface, camera.view, daylight, 1 if camera.level <= 1 else 0.5, self.tint)
        # Sunshine would turn dark wool the green of the grass, just where a flock's colour is to be read at a glance.
        if true_colours := daylight == 1 and (camera.bold or self.flock.hurried):
            light()
        self._draw_animals(
            surface, rival_wolves(camera, self.world) + [wolf.figure(level=self.flock.hurried) for wolf in pack]
        )
        if pack and self.scenery:
            self._ring_prey(surface, near_side=True)  # again, in case heather has grown over it
        if not true_colours:
            light()
        if pack and not self.watching:
            self.noise.draw(surface, self.player.place)
        if camera.tile >= SMALLEST_DETAIL:
            if daylight < 0.25:
                draw_fireflies(surface, camera, self.scenery_clock)
            surface.fblits(self.flock.marks())
        for wolf in pack:
            self._mark_wolf(canvas, wolf)
        self.effects.draw(canvas)
        surface.set_clip(None)

    def _draw_ground(self, surface: pygame.Surface) -> None:
        """A tick's grazing is shown over several frames. In a hurry nearly every tuft changes in every one."""
        catching_up = 0 if self.flock.hurried and self.scenery else self.ground.backlog // CATCH_UP_FRAMES
        self.ground.draw(surface, self.grass, 0 if self.busy else TUFTS_IN_A_FRAME + catching_up)

    def _draw_animals(self, surface: pygame.Surface, wolves: list[Figure]) -> None:
        if not isinstance(self.flock, RoamingFlock):
            # These sheep may share a tile, so wolves go on top, where they are never lost in a crowd.
            surface.fblits(self.flock.sprites())
            surface.fblits([sprite for wolf in wolves for sprite in wolf.sprites])
            return
        sheep = self.flock.figures(0 if self.busy else 1 if self.flock.hurried else NEW_PICTURES_IN_A_FRAME)
        figures = sorted(sheep + self.remains.figures() + wolves, key=Figure.order)
        if self.scenery and not (self.flock.hurried or self.camera.bold):
            self.scenery.draw_among(surface, figures)
        else:
            for figure in figures:
                figure.draw(surface)

    def _ring_prey(self, surface: pygame.Surface, *, near_side: bool = False) -> None:
        camera, prey = self.camera, self.flock.in_reach
        if prey is not None and self.flock.shown[prey]:
            x, y = camera.project(float(self.flock.places[prey].real), float(self.flock.places[prey].imag))
            ring = pygame.FRect(0, 0, 1.5 * camera.tile, 0.7 * camera.tile)
            ring.center = (x, y + FEET_BELOW_TILE * camera.tile)
            surface.set_clip(ring.move_to(top=ring.centery).clip(camera.view) if near_side else camera.view)
            pygame.draw.ellipse(surface, theme.GOLD, ring, max(2, camera.tile // 12))
            surface.set_clip(camera.view)

    def _mark_wolf(self, canvas: Canvas, wolf: WolfView) -> None:
        camera, middle = self.camera, wolf.middle
        x, y = camera.project(middle.real, middle.imag)
        if camera.level >= FAR_ZOOM:
            colour = theme.GOLD if wolf is self.player else theme.VERMILION
            canvas.dot((x / canvas.scale, y / canvas.scale), 24, colour, ring=3 if wolf is self.player else 1.5)
        if wolf.wolf.stunned:
            star, head = resources.icon("star", round(0.26 * camera.figure)), (-0.27 if wolf.left else 0.27) - 0.98j
            for n in range(3):
                orbit = cmath.rect(1, 7 * self.scenery_clock + math.tau * n / 3)
                at = complex(x, y) + (head + complex(0.36 * orbit.real, 0.11 * orbit.imag)) * camera.figure
                canvas.surface.blit(star, star.get_rect(center=(at.real, at.imag)))
