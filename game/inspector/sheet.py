"""A page of the panel, filled from the top down. Larger text makes its rows taller, and so fewer."""

from collections.abc import Sequence, Sized

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas, lettering
from game.ui.marks import draw_mark
from game.ui.theme import Colour

ROW, TITLE = 25, 34


def signed(number: float, digits: int = 2) -> str:
    return (f"{number:+z.{digits}f}" if abs(number) < 1e4 else f"{number:+.1e}").replace("-", "−")


def percent(share: float) -> str:
    return f"{share:z.0%}".replace("-", "−")


def some_of(shown: Sized, all_of_them: Sized) -> str:
    """A note for a list that has been cut to fit."""
    return f"{len(shown)} of {len(all_of_them)}" * (len(shown) < len(all_of_them))


class Sheet:
    def __init__(self, canvas: Canvas, box: FRect) -> None:
        self.canvas, self.left, self.zoom = canvas, box.copy(), canvas.text_scale

    def take(self, height: float) -> FRect:
        row = self.left.move_to(height=height)
        self.left.top, self.left.height = row.bottom, self.left.height - height
        return row

    def row(self, height: float = ROW) -> FRect:
        """Room for a line of text."""
        return self.take(height * self.zoom)

    def rows_left(self, sparing: float = 0) -> int:
        """How many rows fit, with so much to spare at the normal size."""
        return max(0, int((self.left.height / self.zoom - sparing) // ROW))

    def title(self, text: str, note: str = "") -> None:
        """The note is left out where it does not fit."""
        row, canvas = self.row(TITLE), self.canvas
        used = canvas.text(text, (row.left, row.centery + 2), 21, theme.GOLD, family="display", fit=row.width)
        if note and self._set(note, 19).width < row.width - used.width - 14:
            canvas.text(note, (row.right, row.centery + 2), 19, theme.MUTED, "midright")

    def height_of(self, text: str, size: float = 20) -> float:
        return self._set(text, size, self.left.width).height + 4 if text else 0

    def words(self, text: str, colour: Colour = theme.TEXT, size: float = 20) -> None:
        if text:
            self.canvas.paragraph(text, self.take(min(self.height_of(text, size), self.left.height)), size, colour)

    def aside(self, text: str) -> None:
        """Words that are left out where there is no room."""
        if self.height_of(text, 19) <= self.left.height:
            self.words(text, theme.MUTED, 19)

    def legend(self, entries: Sequence[tuple[str, Colour]], columns: int) -> None:
        for start in range(0, len(entries), columns):
            row = self.row()
            for column, (label, colour) in enumerate(entries[start : start + columns]):
                left = row.left + column * row.width / columns
                draw_mark(self.canvas, (left + 9, row.centery + 1), colour)
                self.canvas.text(label, (left + 22, row.centery), 20, colour, fit=row.width / columns - 26)

    def track(self, label: str, number: str, colour: Colour, height: float) -> FRect:
        """Write a row's label and number, and return the well between them."""
        row, canvas, before, after = self.row(), self.canvas, 140 * self.zoom, 66 * self.zoom
        canvas.text(label, row.midleft, 20, colour, fit=before - 6)
        canvas.text(number, row.midright, 20, colour, "midright", fit=after - 4)
        track = FRect(row.left + before, row.centery - height / 2, row.width - before - after, height)
        canvas.panel(track, theme.WELL, 4)
        return track

    def signed_bar(self, label: str, value: float, most: float, colour: Colour) -> None:
        """A bar that goes either way from a middle line."""
        track = self.track(label, signed(value), colour, 16)
        length = track.width / 2 * value / max(most, 1e-9)
        self.canvas.panel(track.move_to(left=track.centerx + min(length, 0), width=max(abs(length), 1)), colour, 0)
        self.canvas.panel(track.move_to(width=2, centerx=track.centerx).inflate(0, 6), theme.RULE, 0)

    def _set(self, text: str, size: float, width: float = 0) -> FRect:
        """The room that some text takes, wrapped to a width."""
        scale = self.canvas.scale
        picture = lettering(text, "body", round(size * scale * self.zoom), theme.TEXT, round(width * scale), False)
        return FRect(0, 0, picture.width / scale, picture.height / scale)
