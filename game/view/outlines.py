"""Turns square tiles of terrain into shapes with natural edges, by blurring them and colouring the result by level."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from sim import Ground

MARGIN = 2  # tiles around a block that bear on its picture
SOFTNESS, DEPTH_SOFTNESS, WOBBLE = 0.46, 0.75, 0.13
BANK = 0.16  # tiles: the height of the far bank, whose face is seen
EDGE = 0.46  # The level at which one tile gives way to the next. The middle of a lone tile is still above it.
LEVELS = 256
# Colours with their opacity, by level.
RAMPS = {
    Ground.THICKET: ((0.12, (44, 56, 54, 0)), (EDGE, (44, 56, 54, 170)), (0.8, (34, 48, 50, 240))),
    Ground.ROCK: (
        (0.15, (70, 82, 64, 0)),
        (0.36, (78, 86, 70, 150)),
        (0.55, (88, 92, 84, 255)),
        (0.9, (70, 74, 76, 255)),
    ),
    Ground.WATER: (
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
    ),
}
DEEP, BANK_SHADE = np.array((0.42, 0.4, 0.32, 0), np.float32), np.array((0.4, 0.4, 0.36, 0), np.float32)

_NOISE = np.random.default_rng(3).uniform(-1, 1, (128, 128)).astype(np.float32)


@lru_cache(maxsize=32)
def _blur(span: int, tile: int, softness: float, per_tile: int = 1, shift: float = 0) -> np.ndarray:
    """For each pixel along a block, the weight of each sample along that block and its margins."""
    pixels = (np.arange(span * tile) + 0.5) / tile - shift
    samples = (np.arange((span + 2 * MARGIN) * per_tile) + 0.5) / per_tile - MARGIN
    gaps = np.abs(pixels[:, None] - samples)
    weights = np.exp(-0.5 * (gaps / softness) ** 2) * np.clip(MARGIN - gaps, 0, 1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


@lru_cache(maxsize=16)
def _palette(ground: Ground, tile: int) -> np.ndarray:
    """Averaged over the levels that one pixel spans, so that edges are smooth at any size."""
    levels, colours = zip(*RAMPS[ground], strict=True)
    spread = np.linspace(0, 1, LEVELS)[:, None] + np.linspace(-0.5, 0.5, 5) * min(1 / tile, 0.1)
    return np.array([np.interp(spread, levels, part).mean(axis=1) for part in zip(*colours, strict=True)], np.float32).T


def paint_outlines(around: np.ndarray, first: tuple[int, int], side: int, tile: int) -> Surface:
    """A square block whose top left tile is `first`. `around` is its terrain, with a margin on every side."""
    span = len(around) - 2 * MARGIN
    columns, rows = ((np.arange(2 * len(around)) + 2 * (at - MARGIN)) % (2 * side) % len(_NOISE) for at in first)
    noise, fine = WOBBLE * _NOISE[np.ix_(rows, columns)], _blur(span, tile, 0.26, 2)
    soft, wobble = _blur(span, tile, SOFTNESS), fine @ noise @ fine.T
    picture = Surface((span * tile, span * tile), pygame.SRCALPHA)
    for ground in RAMPS:
        mask = (around == ground).astype(np.float32)
        if not mask[1:-1, 1:-1].any():
            continue
        level = soft @ mask @ soft.T + wobble
        colours = _palette(ground, tile).take((level * (LEVELS - 1)).astype(np.intp), axis=0, mode="clip")
        if ground == Ground.WATER:
            wide, wet = _blur(span, tile, DEPTH_SOFTNESS), level > EDGE
            depth = np.clip(2 * (wide @ mask @ wide.T) - 1, 0, 1) * wet
            above = _blur(span, tile, SOFTNESS, shift=BANK) @ mask @ soft.T + wobble
            shaded = np.clip((EDGE + 0.03 - above) * tile / 2, 0, 1) * wet
            colours *= (1 - depth[..., None] * DEEP) * (1 - shaded[..., None] * BANK_SHADE)
        picture.blit(pygame.image.frombytes(colours.astype(np.uint8).tobytes(), picture.size, "RGBA").convert_alpha())
    return picture
