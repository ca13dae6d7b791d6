"""Sheep drawn on cards."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.view import sheep_art
from game.view.postures import ALERT, BEHAVIOURS, CALM, COURT, FLEE, PLAIN, POSES, SLINK, STEPS, TROT
from game.view.sheep_art import Sheep

Traits = Mapping[str, float]
WARY = 0.6  # above this, a sheep is pictured on its guard
GRADES = 40  # of each gene: enough for one sheep to turn smoothly into another
HEAD_ROOM = 0.12
TRAVELLING, STEPS_A_SECOND = (FLEE, SLINK, TROT, COURT), 10


_cut_out = lru_cache(maxsize=48)(sheep_art.cut_out)


def draw_portrait(
    canvas: Canvas,
    feet: Point,
    size: float,
    traits: Traits,
    posture: str | None = None,
    *,
    left: bool = False,
    seconds: float = 0,
    silhouette: bool = False,
) -> None:
    """`size` is that of a tile. `posture` names a behaviour, and one that travels takes steps as `seconds` pass."""
    if posture is None:
        pose = ALERT if traits.get("wariness", 0) > WARY else CALM
    else:
        pose = BEHAVIOURS.get(posture, PLAIN).moods[0]
        if seconds and pose in TRAVELLING:
            pose += 1 + int(STEPS_A_SECOND * seconds) % STEPS
    cutout = _cut_out(round(size * canvas.scale), Sheep.of(traits, GRADES), POSES[pose])
    picture, across, down = sheep_art.turned(cutout) if left else cutout
    if silhouette:
        picture = pygame.mask.from_surface(picture).to_surface(setcolor=theme.RULE, unsetcolor=(0, 0, 0, 0))
    middle = feet[0] + size * (HEAD_ROOM if left else -HEAD_ROOM)
    canvas.place(picture, (middle + across / canvas.scale, feet[1] + down / canvas.scale), "topleft")


def draw_pen(canvas: Canvas, box: FRect, title: str, sheep: Sequence[Traits], columns: int, size: float) -> None:
    """A titled patch of pasture with sheep in rows."""
    canvas.panel(box, theme.PASTURE)
    canvas.text(title, (box.centerx, box.top + 24), 21, anchor="center", family="display", fit=box.width - 20)
    rows = [sheep[start : start + columns] for start in range(0, len(sheep), columns)]
    for down, row in enumerate(rows):
        feet = box.top + 38 + (box.height - 48) * (down + 0.5) / len(rows) + 0.74 * size
        for across, traits in enumerate(row):
            x = box.centerx + (across - (len(row) - 1) / 2) * (box.width - 16) / columns
            draw_portrait(canvas, (x, feet), size, traits)
    if not sheep:
        canvas.text("None", (box.centerx, box.centery + 14), 22, anchor="center")
