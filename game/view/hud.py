"""The gauges and messages drawn over the field."""

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas

MARGIN = 16
TALLY_WIDTH = 190
GAUGE = FRect(0, 0, 286, 42)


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


def prompt(canvas: Canvas, field: FRect, text: str) -> None:
    canvas.message(text, FRect(0, 0, 660, 76).move_to(midbottom=(field.centerx, field.bottom - MARGIN)))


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
