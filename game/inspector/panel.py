"""The panel beside the field. It is drawn afresh only when what it shows has changed."""

from collections.abc import Hashable

from pygame import FRect, Rect, Surface

from game.inspector import brain_page, flock_pages, sheep_pages
from game.inspector.sheet import Sheet
from game.inspector.subject import Subject
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import on_this_keyboard
from sim.study.inspection import Inspection

WIDTH = 550
SHEEP_PAGES = {
    "mind": sheep_pages.draw_mind,
    "brain": brain_page.draw_brain,
    "traits": sheep_pages.draw_traits,
    "kin": sheep_pages.draw_kin,
}
FLOCK_PAGES = {
    "numbers": flock_pages.draw_numbers,
    "spread": flock_pages.draw_spread,
    "mates": flock_pages.draw_mates,
    "lines": flock_pages.draw_lines,
}
PAGES = (*SHEEP_PAGES, *FLOCK_PAGES)
KEYS = "[N] step · [T] tint · [F] follow · [O] export · Esc close"


class Panel:
    def __init__(self) -> None:
        self.tabs: list[Rect] = []  # in pixels, one for each of `PAGES`
        self._showing: Hashable = None
        self._picture = Surface((0, 0))
        self._written: list[tuple[str, FRect]] = []

    def draw(self, canvas: Canvas, page: str, subject: Subject, seen: Inspection | None, version: Hashable) -> None:
        """`version` changes when the world or the chosen sheep has."""
        box = canvas.area.move_to(width=WIDTH, right=canvas.area.right)
        pixels, first = canvas.pixels(box).clip(canvas.surface.get_rect()), len(canvas.written)
        if (showing := (page, version, canvas.surface.size, canvas.text_scale)) == self._showing:
            canvas.surface.blit(self._picture, pixels)
            canvas.written += self._written
            return
        canvas.panel(box, theme.PANEL, 0)
        sheet = Sheet(canvas, FRect(box.left + 18, 10, WIDTH - 36, box.height - 44))
        self._draw_tabs(sheet, page)
        if page in FLOCK_PAGES:
            FLOCK_PAGES[page](sheet, subject)
        elif seen is None:
            sheet.words("There is no sheep to inspect.")
        else:
            sheep_pages.draw_heading(sheet, subject, seen, alive=seen.sheep["id"] in subject.flock.sheep["id"])
            SHEEP_PAGES[page](sheet, subject, seen)
        canvas.text(on_this_keyboard(KEYS), (box.centerx, box.bottom - 18), 19, theme.MUTED, "center", fit=WIDTH - 24)
        self._showing, self._written = showing, canvas.written[first:]
        self._picture = canvas.surface.subsurface(pixels).copy()

    def _draw_tabs(self, sheet: Sheet, page: str) -> None:
        self.tabs = []
        for pages in (SHEEP_PAGES, FLOCK_PAGES):
            row = sheet.take(38)
            for column, name in enumerate(pages):
                tab = FRect(
                    row.left + column * (row.width + 6) / len(pages), row.top, (row.width + 6) / len(pages) - 6, 33
                )
                self.tabs.append(sheet.canvas.pixels(tab))
                sheet.canvas.panel(tab, theme.GOLD if name == page else theme.WELL, 9)
                label, ink = f"{len(self.tabs)} {name.capitalize()}", theme.NIGHT if name == page else theme.TEXT
                sheet.canvas.text(label, tab.center, 20, ink, "center", fit=tab.width - 4)
        sheet.take(6)
