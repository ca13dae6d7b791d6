"""Pictures of one terrain at one size: its outlines on the ground, and the plants and stones that stand on them."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui import resources
from game.view.biomes import PLAIN, Biome
from game.view.camera import block_of
from game.view.outlines import MARGIN, paint_outlines
from game.view.sheep_art import Cutout, cropped
from game.view.sprite_cache import SIZES_KEPT
from sim import Ground

BUSH, OTHER_BUSH, BOULDER, REEDS, LILIES = range(5)  # the rows of the sheet
VARIANTS = 6
ROOT = pygame.Vector2(0.75, 1)  # where a prop meets the ground, in tiles from the corner of its picture
BUSH_PLACES = (-0.22 - 0.2j, 0.27 + 0.04j, -0.14 + 0.36j)
SMALLEST_PROPS = 7  # pixels to a tile
PATCH_PIXELS, KEPT_PIXELS = 96, 12_000_000
FEWEST_KEPT = 1024  # patches, which is more than the widest window shows


class Prop(NamedTuple):
    root: int  # the row of pixels on which it stands, or far above if it lies flat
    picture: Surface
    box: Rect


@lru_cache(maxsize=512)
def _prop_picture(biome: Biome, tile: int, kind: int, variant: int, size: float) -> Cutout:
    whole = resources.cell(f"{biome.art}props", (VARIANTS, LILIES + 1), variant, kind)
    return cropped(resources.resized(whole, size * tile / resources.ART_TILE), ROOT * size * tile)


class Landscape:
    """Each picture is painted when first wanted. `terrain` is in bytes, so that it can be a cache's key."""

    def __init__(self, terrain: bytes, tile: int, biome: Biome) -> None:
        self.side, self.tile, self.biome = math.isqrt(len(terrain)), tile, biome
        self.terrain = np.frombuffer(terrain, np.uint8).reshape(self.side, self.side)
        self.span = max(1, PATCH_PIXELS // tile)  # tiles along a patch
        rough = self.terrain != Ground.OPEN
        for axis in (0, 1):
            rough = rough | np.roll(rough, 1, axis) | np.roll(rough, -1, axis)
        self.near: list[bytes] = [row.tobytes() for row in rough]  # the tiles that an outline or a prop may reach
        self.patch = lru_cache(max(KEPT_PIXELS // (self.span * tile) ** 2, FEWEST_KEPT))(self._paint_patch)
        self.props_round = lru_cache(maxsize=2048)(self._gather)
        self._props_on = lru_cache(maxsize=4096)(self._plant)

    def _gather(self, column: int, row: int) -> tuple[list[Prop], list[Rect]]:
        """All that might cover an animal on a tile, from that tile's corner."""
        props = [prop for prop in self._props(column, row, range(-2, 3), range(-1, 2)) if prop.root > 0]
        return props, [prop.box for prop in props]

    def _paint_patch(self, column: int, row: int) -> Surface | None:
        span = self.span
        around = block_of(self.terrain, Rect(column, row, span, span).inflate(2 * MARGIN, 2 * MARGIN))
        if not around[1:-1, 1:-1].any():
            return None
        patch = paint_outlines(around, (column, row), self.side, self.tile, self.biome)
        props = self._props(column, row, range(-1, span + 1), range(-1, span + 1))
        patch.fblits([(picture, at.topleft) for _, picture, at in props])
        return patch

    def _props(self, column: int, row: int, acrosses: range, downs: range) -> list[Prop]:
        """Those on the tiles round one, from its corner, and from back to front."""
        side, tile = self.side, self.tile
        found = [
            Prop(prop.root + down * tile, prop.picture, prop.box.move(across * tile, down * tile))
            for down in downs
            for across in acrosses
            for prop in self._props_on((column + across) % side, (row + down) % side)
        ]
        return sorted(found, key=lambda prop: prop.root)

    def _plant(self, column: int, row: int) -> tuple[Prop, ...]:
        """What stands on one tile, from that tile's corner. It is the same every time."""
        if self.terrain[row, column] == Ground.OPEN or self.tile < SMALLEST_PROPS or self.biome is PLAIN:
            return ()
        dice, props = random.Random(row * self.side + column), []
        for kind, place, size in self._choose(column, row, dice):
            picture, left, top = _prop_picture(self.biome, self.tile, kind, dice.randrange(VARIANTS), size)
            root = (place + 0.5 + 0.5j + complex(dice.uniform(-0.09, 0.09), dice.uniform(-0.06, 0.06))) * self.tile
            x, y = round(root.real), round(root.imag)
            props.append(
                Prop(y - 2 * self.tile * (kind == LILIES), picture, picture.get_rect(topleft=(x + left, y + top)))
            )
        return tuple(props)

    def _choose(self, column: int, row: int, dice: random.Random) -> Iterator[tuple[int, complex, float]]:
        """Each prop's kind, its place from the middle of the tile, and its size."""
        ground = self.terrain[row, column]
        alike = block_of(self.terrain, Rect(column - 1, row - 1, 3, 3)) == ground
        edges = [way for way in (-1, 1, -1j, 1j) if not alike[1 + int(way.imag), 1 + int(way.real)]]
        inward = -0.16 * sum(edges) * (len(edges) > 1)  # which rounds a corner
        if ground == Ground.THICKET:
            other = 0.35 + 0.6 * math.sin(0.7 * column) * math.sin(0.6 * row)  # so that each grows in drifts
            flip = dice.choice((-1, 1))
            bushes = [(complex(at.real * flip, at.imag) + inward, dice.choice((0.8, 0.92))) for at in BUSH_PLACES]
            if len(edges) == 1:  # A straggler breaks a straight edge.
                bushes.append((edges[0] * complex(dice.uniform(0.45, 0.62), dice.uniform(-0.3, 0.3)), 0.6))
            for place, size in bushes:
                yield OTHER_BUSH if dice.random() < other else BUSH, place, size
        elif ground == Ground.ROCK:
            if alike[:2, :2].all() and dice.random() < 0.7:
                yield BOULDER, -0.5 - 0.1j, 1.3
            else:
                yield BOULDER, dice.uniform(-0.2, 0.2) - 0.14j + inward / 2, dice.choice((0.6, 0.8))
            yield BOULDER, 0.24j + inward / 2, dice.choice((0.8, 0.92, 1.05))
        elif ground == Ground.WATER:
            if edges and dice.random() < 0.45:
                yield REEDS, 0.3 * dice.choice(edges) + 0.1j, 1
            elif dice.random() < 0.35:
                yield LILIES, inward, 1


landscape_for = lru_cache(maxsize=SIZES_KEPT)(Landscape)  # Every field of a world shares one.
