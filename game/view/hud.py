"""The gauges and messages drawn over the field."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pygame import FRect

import sim
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.wolves import MOVE_GAITS, WolfView, move_setting
from sim.model.tables.wolf_moves import WOLF_MOVES

MARGIN = 16
TALLY_WIDTH = 190
PROMPT_MARGIN = 170  # Room for the minimap.
GAUGE = FRect(0, 0, 286, 42)
MOVE_BUTTON = FRect(0, 0, 188, 56)


def gauge(
    canvas: Canvas, slot: int, icon: str, label: str, fraction: float, colour: theme.Colour, notches: int = 1
) -> None:
    """A labelled bar, so many slots down the top left corner."""
    box = GAUGE.move(MARGIN, MARGIN + slot * (GAUGE.height + 6))
    canvas.panel(box, theme.GLASS, 21)
    canvas.icon(icon, (box.left + 25, box.centery), 28)
    canvas.text(label, (box.left + 46, box.centery), 18, fit=72)
    bar = FRect(box.left + 122, box.centery - 8, 148, 16)
    canvas.bar(bar, fraction, colour)
    for notch in range(1, notches):
        canvas.panel(bar.move_to(width=2, left=bar.left + bar.width * notch / notches - 1), theme.NIGHT, 0)


def clock(canvas: Canvas, field: FRect, icon: str, label: str, passed: float) -> None:
    """The moon or the sun, crossing a track at the top of the field."""
    box = FRect(0, 0, 290, 72).move_to(midtop=(field.centerx, MARGIN))
    between = FRect(GAUGE.width + 2 * MARGIN, MARGIN, field.width - GAUGE.width - TALLY_WIDTH - 4 * MARGIN, box.height)
    box = box.clamp(between).clip(between)  # the inspector's panel leaves less room
    canvas.panel(box, theme.GLASS, 21)
    canvas.text(label, (box.centerx, box.top + 23), 21, anchor="center", family="display", fit=box.width - 30)
    track = FRect(box.left + 28, box.bottom - 23, box.width - 56, 6)
    canvas.bar(track, passed, theme.MUTED)
    canvas.icon(icon, (track.left + track.width * passed, track.centery), 26)


def tally(canvas: Canvas, field: FRect, label: str, number: int) -> None:
    box = GAUGE.move_to(width=TALLY_WIDTH, topright=(field.right - MARGIN, MARGIN))
    canvas.panel(box, theme.GLASS, 21)
    canvas.text(label, (box.left + 20, box.centery), 18, fit=62)
    canvas.text(f"{number:,}", (box.right - 20, box.centery), 23, theme.GOLD, "midright", family="display", fit=84)


def aim(canvas: Canvas, field: FRect, title: str, how: str) -> None:
    """Two short lines beneath the tally."""
    box = FRect(0, 0, TALLY_WIDTH * canvas.text_scale, 54).move_to(
        topright=(field.right - MARGIN, MARGIN + GAUGE.height + 6)
    )
    canvas.panel(box, theme.GLASS, 21)
    for row, (text, colour) in enumerate(((title, theme.MUTED), (how, theme.TEXT))):
        canvas.text(text, (box.centerx, box.top + 16 + 22 * row), 16, colour, "center", fit=box.width - 20)


def prompt(canvas: Canvas, field: FRect, text: str, *, above_moves: bool = False) -> None:
    bottom = field.bottom - MARGIN - (MOVE_BUTTON.height + 8) * above_moves
    line = 40 + 10 * len(text) * canvas.text_scale  # About as wide as it would be.
    size = (line, 34 * canvas.text_scale + 6) if line < field.width - 2 * PROMPT_MARGIN else (660, 76)
    canvas.message(text, FRect((0, 0), size).move_to(midbottom=(field.centerx, bottom)), 20)


def readiness(config: sim.Config, wolf: Any, move: str) -> tuple[float, float, bool]:
    """The shares that a wolf of `pack_of` has of the rest and the breath that a move needs, and whether it is free."""
    rest = move_setting(config, move, "rest") * config.pace.substeps
    rested = 1 - wolf.rests[[row.name for row in WOLF_MOVES].index(move)] / max(rest, 1)
    cost = move_setting(config, move, "stamina")
    return rested, min(1, wolf.stamina / cost) if cost else 1, not (wolf.eating or wolf.stunned or wolf.move_left)


def move_bar(canvas: Canvas, field: FRect, player: WolfView, keys: Mapping[str, str]) -> None:
    """A button at the bottom of the field for each move named, with its key, lit when the move can be made."""
    wolf, world, colours = player.wolf, player.world, {row.name: row.colour for row in WOLF_MOVES}
    for slot, (move, key) in enumerate(keys.items()):
        centre = field.centerx + (slot - (len(keys) - 1) / 2) * (MOVE_BUTTON.width + 8)
        box = MOVE_BUTTON.move_to(midbottom=(centre, field.bottom - MARGIN))
        rested, breath, free = readiness(world.config, wolf, move)
        ready = rested == breath == 1 and free
        canvas.panel(box, theme.GLASS, 21)
        icon = move if move in MOVE_GAITS else "paw"
        canvas.icon(icon, (box.left + 30, box.centery), 38, ink=None if ready else (130, 130, 150))
        label = "Rest first" if breath < 1 == rested else move.capitalize()
        canvas.text(label, (box.left + 56, box.top + 21), 18, theme.TEXT if ready else theme.MUTED, fit=68)
        bar = FRect(box.left + 56, box.bottom - 19, 66, 7)
        canvas.bar(bar, min(rested, breath), colours[move] if ready else theme.MUTED)
        cap = FRect(0, 0, 46, 32).move_to(midright=(box.right - 12, box.centery))
        canvas.panel(cap, theme.GOLD if ready else theme.WELL, 8)
        canvas.text(key, cap.center, 18, theme.NIGHT if ready else theme.MUTED, "center", family="display", fit=40)


def note(canvas: Canvas, field: FRect, slot: int, text: str) -> None:
    """A word or two, so many slots up the bottom left corner."""
    box = GAUGE.move_to(width=150, bottomleft=(MARGIN, field.bottom - MARGIN - slot * (GAUGE.height + 6)))
    canvas.panel(box, theme.GLASS, 21)
    canvas.text(text, box.center, 20, theme.GOLD, "center", family="display", fit=box.width - 24)


def banner(canvas: Canvas, field: FRect, title: str, subtitle: str) -> None:
    box = FRect(0, 0, 520, 124).move_to(center=(field.centerx, field.centery - 160))
    canvas.panel(box, theme.GLASS, 26)
    canvas.heading(title, (box.centerx, box.top + 44), 52, theme.GOLD, fit=box.width - 40)
    canvas.text(subtitle, (box.centerx, box.top + 96), 22, anchor="center", fit=box.width - 40)
