"""The ground: turf with a tuft on every tile, or soft patches of colour from far away, and any terrain upon it."""

import math
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui import resources
from game.ui.shapes import around
from game.view.biomes import MEADOW, Biome
from game.view.camera import Camera, block_of
from game.view.scenery import Scenery
from game.view.sheep_art import Cutout
from game.view.sprite_cache import SIZES_KEPT

VARIANTS, STAGES = 12, 4
STAGE_STARTS = np.array((0.4, 0.72, 1), np.float32).reshape(-1, 1, 1)
SMALLEST_TUFTS = 18  # pixels to a tile
FRAMES_BETWEEN_PATCHES = 8
SCATTER = 0.17  # tiles that a tuft may stray, which hides the grid
REACH = 1 + SCATTER  # tiles from its own centre that a tuft may cover

_dice = np.random.default_rng(0)
_VARIANT = _dice.integers(VARIANTS, size=(64, 64))
_STRAY = _dice.uniform(-SCATTER, SCATTER, size=(2, 64, 64))
# By row and column: a tuft's variant, and how far it strays across and down.
_PATTERN = [list(zip(*rows, strict=True)) for rows in zip(_VARIANT.tolist(), *_STRAY.tolist(), strict=True)]


@lru_cache(maxsize=SIZES_KEPT)
def turf(biome: Biome, tile: int) -> Surface:
    return resources.resized(resources.art(f"{biome.art}turf"), 2 * tile / resources.ART_TILE).convert()


@lru_cache(maxsize=SIZES_KEPT)
def tufts(biome: Biome, tile: int) -> list[Cutout]:
    """Every tuft, cropped so as to blend fewer pixels, and each one's offset from the centre of its tile."""
    cells = [
        resources.cell(f"{biome.art}grass", (VARIANTS, STAGES), v, stage)
        for stage in range(STAGES)
        for v in range(VARIANTS)
    ]
    whole = [resources.resized(picture, tile / resources.ART_TILE) for picture in cells]
    crops = [picture.get_bounding_rect(6) for picture in whole]
    middle = whole[0].width // 2
    return [
        (picture.subsurface(crop).copy().premul_alpha(), crop.left - middle, crop.top - middle)
        for picture, crop in zip(whole, crops, strict=True)
    ]


def _stages(grass: np.ndarray) -> np.ndarray:
    return np.asarray((grass >= STAGE_STARTS).sum(axis=0, dtype=np.uint8))


def _patches(biome: Biome, stages: np.ndarray, tile: int) -> Surface:
    patches = pygame.image.frombytes(stages.tobytes(), stages.shape[::-1], "P")
    patches.set_palette(biome.stage_colours)
    return resources.resized(patches.convert(), tile)


class Ground:
    """Blending every tuft is the dearest part of a frame. So it keeps its last picture, and paints what has changed.

    The picture wraps round in both directions, so that nothing in it has to move when the camera does.
    """

    def __init__(self, camera: Camera, scenery: Scenery | None = None) -> None:
        self.camera, self.scenery, self.biome = camera, scenery, scenery.biome if scenery else MEADOW
        self.picture = Surface((0, 0))
        self.tile, self.shown = 0, Rect()  # the picture's pixels on the unrolled plane
        self.grass, self.tiles = np.zeros(0), Rect()
        self.stages = self.wanted = np.zeros((0, 0), np.uint8)  # of `tiles`: as painted, and as they really are
        self.backlog = self._last_touched = 0
        self._afar, self._afar_age = Surface((0, 0)), 0
        self._afar_key: object = None

    def draw(self, surface: Surface, grass: np.ndarray, most: int | None = None) -> None:
        """A change of grass must come in a new array. Beyond `most` of them, changed tiles wait for later frames."""
        camera, view, tiles = self.camera, self.camera.view, self.camera.tiles_in_view()
        (left, top), tile = camera.origin, camera.tile
        if grass is not self.grass or tiles != self.tiles:
            self._look_at(grass, tiles)
        if tile < SMALLEST_TUFTS or camera.bold:
            self._draw_from_afar(surface, most)
            self.tile = 0
            return
        shown, last = view.move(-left, -top), self.shown
        if self.picture.size != view.size:
            self.picture = Surface(view.size, 0, surface)
        stale = [*around(last, shown), *self._touch_up(most)]
        if (last.size, self.tile) != (shown.size, tile) or sum(box.w * box.h for box in stale) > view.w * view.h / 2:
            stale, self.stages, self.backlog = [shown], self.wanted.copy(), 0
        self.shown, self.tile, self._afar_key = shown, tile, None
        for box in stale:
            for piece, corner in self._pieces(box.clip(shown)):
                self._paint(piece, *corner)
        self._copy_to(surface, left, top)
        if self.scenery and most:
            self.scenery.paint_ahead()

    def _draw_from_afar(self, surface: Surface, most: int | None) -> None:
        """Soft patches of colour, which are painted all at once, and so less often."""
        camera, tiles, (left, top) = self.camera, self.tiles, self.camera.origin
        box = Rect(
            left + tiles.left * camera.tile, top + tiles.top * camera.tile, *(n * camera.tile for n in tiles.size)
        )
        key, self._afar_age = (tiles.copy(), camera.tile, camera.bold), self._afar_age + 1
        due = most is None or (most > 0 and self._afar_age >= FRAMES_BETWEEN_PATCHES)
        biome = self.scenery.look if self.scenery else self.biome
        if key != self._afar_key or (self.backlog and due):
            self._afar, self._afar_key, self._afar_age = _patches(biome, self.wanted, camera.tile), key, 0
            self.stages, self.backlog = self.wanted.copy(), 0
            if self.scenery:
                self._afar.fblits([(patch, (x - box.x, y - box.y)) for patch, (x, y) in self.scenery.patches(box)])
        surface.blit(self._afar, box)

    def _copy_to(self, surface: Surface, left: int, top: int) -> None:
        """`blit` takes twice as long as numpy to copy parts of rows."""
        screen, kept = (pygame.surfarray.pixels2d(each).T for each in (surface, self.picture))
        for piece, corner in self._pieces(self.shown.clip(surface.get_clip().move(-left, -top))):
            screen[_within(piece, (-left, -top))] = kept[_within(piece, corner)]

    def _look_at(self, grass: np.ndarray, tiles: Rect) -> None:
        self.wanted = _stages(block_of(grass, tiles))
        stages, kept = self.wanted.copy(), tiles.clip(self.tiles)
        if kept:
            stages[_within(kept, tiles.topleft)] = self.stages[_within(kept, self.tiles.topleft)]
        self.grass, self.tiles, self.stages = grass, tiles, stages
        self.backlog = int(np.count_nonzero(stages != self.wanted))

    def _touch_up(self, most: int | None) -> list[Rect]:
        """Takes changed tiles in turn, and returns what their tufts cover."""
        if not self.backlog or most == 0:
            return []
        changed = np.flatnonzero(self.stages != self.wanted).tolist()
        later = bisect(changed, self._last_touched)
        chosen = (changed[later:] + changed[:later])[:most]
        self.stages.flat[chosen] = self.wanted.flat[chosen]
        self.backlog, self._last_touched = len(changed) - len(chosen), chosen[-1]
        tiles, tile, reach = self.tiles, self.camera.tile, math.ceil(REACH * self.camera.tile)
        centres = (((tiles.left + at % tiles.w) * tile, (tiles.top + at // tiles.w) * tile) for at in chosen)
        return [Rect(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in centres]

    def _pieces(self, box: Rect) -> Iterator[tuple[Rect, tuple[int, int]]]:
        """A box of the plane, cut where the picture wraps round, and where the picture's corner lies for each piece."""
        width, height = self.picture.size
        for x in range(box.left - box.left % width, box.right, width) if box else ():
            for y in range(box.top - box.top % height, box.bottom, height):
                yield box.clip(x, y, width, height), (x, y)

    def _paint(self, box: Rect, left: int, top: int) -> None:
        picture, tile, sod = self.picture, self.tile, turf(self.biome, self.tile)
        picture.set_clip(box.move(-left, -top))
        for x in range(box.left - box.left % sod.width, box.right, sod.width):
            for y in range(box.top - box.top % sod.width, box.bottom, sod.width):
                picture.blit(sod, (x - left, y - top))
        column, row = math.ceil(box.left / tile - REACH), math.ceil(box.top / tile - REACH)
        near = Rect(column, row, box.right / tile + REACH + 1 - column, box.bottom / tile + REACH + 1 - row)
        near = near.clip(self.tiles)
        pictures, stages = tufts(self.biome, tile), self.stages[_within(near, self.tiles.topleft)].tolist()
        side, sprites = self.camera.side, []
        for row, line in enumerate(stages, near.top):
            patterns = _PATTERN[row % side % 64]
            for column, stage in enumerate(line, near.left):
                variant, across, down = patterns[column % side % 64]
                tuft, x, y = pictures[stage * VARIANTS + variant]
                sprites.append(
                    (tuft, (column * tile + int(across * tile) + x - left, row * tile + int(down * tile) + y - top))
                )
        picture.fblits(sprites, pygame.BLEND_PREMULTIPLIED)
        if self.scenery:
            across, down = self.camera.origin
            patches = self.scenery.patches(box.move(across, down))
            picture.fblits([(patch, (x - across - left, y - down - top)) for patch, (x, y) in patches])
        picture.set_clip(None)


def _within(part: Rect, corner: tuple[int, int]) -> tuple[slice, slice]:
    part = part.move(-corner[0], -corner[1])
    return slice(part.top, part.bottom), slice(part.left, part.right)
