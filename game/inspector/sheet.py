"""A page of the panel, filled from the top down."""

from collections.abc import Sequence, Sized

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.marks import draw_mark
from game.ui.theme import Colour


def signed(number: float, digits: int = 2) -> str:
    return (f"{number:+z.{digits}f}" if abs(number) < 1e4 else f"{number:+.1e}").replace("-", "−")


def percent(share: float) -> str:
    return f"{share:z.0%}".replace("-", "−")


def some_of(shown: Sized, all_of_them: Sized, which: str) -> str:
    """A note for a list that has been cut to fit."""
    return f"the {which} {len(shown)} of {len(all_of_them)}" * (len(shown) < len(all_of_them))


def track_in(row: FRect, height: float) -> FRect:
    """The room between a row's label and its number."""
    return FRect(row.left + 158, row.centery - height / 2, row.width - 240, height)


class Sheet:
    def __init__(self, canvas: Canvas, box: FRect) -> None:
        self.canvas, self.left = canvas, box.copy()

    def take(self, height: float) -> FRect:
        row = self.left.move_to(height=height)
        self.left.top, self.left.height = row.bottom, self.left.height - height
        return row

    def rows_left(self, height: float, sparing: float) -> int:
        """How many rows of this height fit, with so much to spare beneath them."""
        return int((self.left.height - sparing) // height)

    def title(self, text: str, note: str = "") -> None:
        row = self.take(36)
        used = self.canvas.heading(text, (row.left, row.centery + 2), 22, theme.GOLD, "midleft", row.width)
        if note:
            at, room = (row.right, row.centery + 2), row.width - used.width - 10
            self.canvas.text(note, at, 19, theme.MUTED, "midright", fit=room)

    def words(self, text: str, lines: int = 1, colour: Colour = theme.TEXT) -> None:
        self.canvas.paragraph(text, self.take(26 * lines + 2), 20, colour)

    def legend(self, entries: Sequence[tuple[str, Colour]], columns: int) -> None:
        for start in range(0, len(entries), columns):
            row = self.take(26)
            for column, (label, colour) in enumerate(entries[start : start + columns]):
                left = row.left + column * row.width / columns
                draw_mark(self.canvas, (left + 9, row.centery + 1), colour)
                self.canvas.text(label, (left + 22, row.centery), 20, colour, fit=row.width / columns - 26)

    def signed_bar(self, label: str, value: float, most: float, colour: Colour, height: float = 28) -> None:
        """A bar that goes either way from a middle line, between its label and its number."""
        row, canvas = self.take(height), self.canvas
        canvas.text(label, row.midleft, 21, colour, fit=152)
        track = track_in(row, 16)
        canvas.panel(track, theme.WELL, 4)
        length = track.width / 2 * value / max(most, 1e-9)
        canvas.panel(track.move_to(left=track.centerx + min(length, 0), width=max(abs(length), 1)), colour, 0)
        canvas.panel(track.move_to(width=2, centerx=track.centerx).inflate(0, 6), theme.RULE, 0)
        canvas.text(signed(value), row.midright, 21, colour, "midright", fit=76)
