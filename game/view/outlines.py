"""Turns square tiles of terrain into shapes with natural edges, by blurring them and colouring the result by level."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour
from game.view.biomes import MOOR, Biome
from sim import Ground

MARGIN = 2  # tiles around a block that bear on its picture
SOFTNESS, DEPTH_SOFTNESS, WOBBLE = 0.46, 0.75, 0.13
BANK = 0.16  # tiles: the height of the far bank, whose face is seen
EDGE = 0.46  # The level at which one tile gives way to the next. The middle of a lone tile is still above it.
LEVELS = 256
# Colours with their opacity, by level.
SHORE = (
    (0.12, (60, 76, 62, 0)),
    (0.3, (60, 76, 62, 150)),
    (0.32, (122, 108, 84, 255)),
    (EDGE - 0.04, (98, 84, 70, 255)),
    (EDGE - 0.02, (40, 42, 54, 255)),
    (EDGE, (40, 42, 54, 255)),
    (EDGE + 0.02, (170, 212, 220, 255)),
    (EDGE + 0.05, (98, 152, 164, 255)),
    (0.68, (78, 132, 154, 255)),
    (0.7, (92, 146, 166, 255)),
    (0.73, (70, 122, 148, 255)),
)
DEEP, BANK_SHADE = (0.42, 0.4, 0.32), (0.4, 0.4, 0.36)  # the shares of red, green and blue that are lost

_NOISE = np.random.default_rng(3).uniform(-1, 1, (128, 128)).astype(np.float32)


@lru_cache(maxsize=32)
def _blur(span: int, tile: int, softness: float, per_tile: int = 1, shift: float = 0) -> np.ndarray:
    """For each pixel along a block, the weight of each sample along that block and its margins."""
    pixels = (np.arange(span * tile) + 0.5) / tile - shift
    samples = (np.arange((span + 2 * MARGIN) * per_tile) + 0.5) / per_tile - MARGIN
    gaps = np.abs(pixels[:, None] - samples)
    weights = np.exp(-0.5 * (gaps / softness) ** 2) * np.clip(MARGIN - gaps, 0, 1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _ramp(ground: Ground, biome: Biome) -> Sequence[tuple[float, Colour]]:
    if ground == Ground.WATER:
        return SHORE
    steps: Sequence[tuple[float, float, int]]  # level, brightness and opacity
    if ground == Ground.THICKET:
        colour, steps = biome.shade, ((0.12, 1, 0), (EDGE, 1, 170), (0.8, 0.85, 240))
    elif biome.crisp:
        colour, steps = biome.stony, ((0.29, 0.6, 0), (0.31, 0.7, 255), (0.34, 1, 255), (0.9, 0.7, 255))
    else:
        colour, steps = biome.stony, ((0.15, 0.85, 0), (0.36, 0.9, 150), (0.55, 1, 255), (0.9, 0.83, 255))
    return [(level, (*(round(part * light) for part in colour), alpha)) for level, light, alpha in steps]


@lru_cache(maxsize=16)
def _palette(ground: Ground, biome: Biome, tile: int) -> np.ndarray:
    """A BGRA pixel for each level, averaged over the levels that one pixel spans so that edges are smooth."""
    levels, colours = zip(*_ramp(ground, biome), strict=True)
    spread = np.linspace(0, 1, LEVELS)[:, None] + np.linspace(-0.5, 0.5, 5) * min(1 / tile, 0.1)
    red, green, blue, alpha = (np.interp(spread, levels, part).mean(axis=1) for part in zip(*colours, strict=True))
    return np.column_stack((blue, green, red, alpha)).astype(np.uint8).view(np.uint32).ravel()


@lru_cache(maxsize=2)
def _dimming(loss: tuple[float, float, float]) -> np.ndarray:
    """Pixels to multiply by, from no loss to all of it."""
    kept = np.rint(255 * (1 - np.linspace(0, 1, LEVELS)[:, None] * (*loss[::-1], 0)))
    return np.asarray(kept.astype(np.uint8).view(np.uint32).ravel())


def _coloured(levels: np.ndarray, palette: np.ndarray) -> Surface:
    pixels = palette.take((levels * (LEVELS - 1)).astype(np.intp), mode="clip")
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")


def paint_outlines(around: np.ndarray, first: tuple[int, int], side: int, tile: int, biome: Biome = MOOR) -> Surface:
    """A square block whose top left tile is `first`. `around` is its terrain, with a margin on every side."""
    span = len(around) - 2 * MARGIN
    columns, rows = ((np.arange(2 * len(around)) + 2 * (at - MARGIN)) % (2 * side) % len(_NOISE) for at in first)
    noise, fine = WOBBLE * _NOISE.take(rows, 0).take(columns, 1), _blur(span, tile, 0.26, 2)
    soft, wobble = _blur(span, tile, SOFTNESS), fine @ noise @ fine.T
    picture, present = Surface((span * tile, span * tile), pygame.SRCALPHA), set(around[1:-1, 1:-1].ravel().tolist())
    for ground in (Ground.THICKET, Ground.ROCK, Ground.WATER):
        if ground not in present:
            continue
        mask = (around == ground).astype(np.float32)
        level = soft @ mask @ soft.T + wobble
        layer = _coloured(level, _palette(ground, biome, tile))
        if ground == Ground.WATER and (wet := level > EDGE).any():
            wide = _blur(span, tile, DEPTH_SOFTNESS)
            depth = wide @ (2 * mask - 1) @ wide.T
            above = _blur(span, tile, SOFTNESS, shift=BANK) @ mask @ soft.T + wobble
            for share, loss in ((depth, DEEP), ((EDGE + 0.03 - above) * (tile / 2), BANK_SHADE)):
                layer.blit(_coloured(share * wet, _dimming(loss)), special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(layer)
    return picture
