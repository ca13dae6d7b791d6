"""A list of rows that works alike by keyboard, gamepad and mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

import pygame
from pygame import FRect, Rect

from game.ui import theme
from game.ui.canvas import Canvas

T = TypeVar("T")
VALUE_WIDTH = 270


class Nav(Enum):
    """What a key or button means in a menu."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    ACCEPT = auto()
    BACK = auto()


@dataclass
class Row:
    label: str
    accept: Callable[[], object]
    value: Callable[[], str] | None = None
    adjust: Callable[[int], None] | None = None
    hint: str | Callable[[], str] = ""


def choice(
    label: str,
    options: Sequence[T],
    get: Callable[[], T],
    put: Callable[[T], object],
    show: Callable[[T], str] = str,
    hint: str | Callable[[], str] = "",
) -> Row:
    """A row that steps through options. Numbers stop at their ends, so a volume never jumps from silent to full."""

    def adjust(step: int, wrap: bool = False) -> None:
        index = options.index(get()) + step if get() in options else 0
        if 0 <= index < len(options) or wrap or type(options[0]) not in (int, float):
            put(options[index % len(options)])

    return Row(label, lambda: adjust(1, wrap=True), lambda: show(get()), adjust, hint)


def on_off(value: object) -> str:
    return "On" if value else "Off"


class Menu:
    def __init__(self, rows: Sequence[Row], sound: Callable[[str], None], *, horizontal: bool = False) -> None:
        self.rows = rows
        self.sound = sound
        self.horizontal = horizontal
        self.index = 0
        self.hit_boxes: list[Rect] = []  # in pixels, as last drawn
        self.left_arrows: list[Rect] = []

    @property
    def focused(self) -> Row:
        return self.rows[self.index]

    @property
    def hint(self) -> str:
        return self.focused.hint if isinstance(self.focused.hint, str) else self.focused.hint()

    def navigate(self, nav: Nav) -> None:
        across = (nav is Nav.RIGHT) - (nav is Nav.LEFT)
        along = (nav is Nav.DOWN) - (nav is Nav.UP) + across * self.horizontal
        if along:
            self._focus((self.index + along) % len(self.rows))
        elif across and self.focused.adjust:
            self.focused.adjust(across)
            self.sound("move")
        elif nav is Nav.ACCEPT:
            self.sound("choose")
            self.focused.accept()

    def point(self, event: pygame.Event) -> None:
        """Hovering focuses a row, and clicking chooses it."""
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return
        index = Rect(event.pos, (1, 1)).collidelist(self.hit_boxes)
        if index < 0:
            return
        self._focus(index)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            onward = Nav.LEFT if self.left_arrows[index].collidepoint(event.pos) else Nav.RIGHT
            self.navigate(onward if self.focused.adjust else Nav.ACCEPT)

    def _focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self.sound("move")

    def draw(self, canvas: Canvas, box: FRect, *, centred: bool = False) -> None:
        if self.horizontal:
            first = box.move_to(width=box.width / len(self.rows))
            slots = [first.move(first.width * n, 0).inflate(-12, 0) for n in range(len(self.rows))]
        else:
            first = box.move_to(height=box.height / len(self.rows))
            slots = [first.move(0, first.height * n).inflate(0, -4) for n in range(len(self.rows))]
        self.hit_boxes = [canvas.pixels(slot) for slot in slots]
        halves = [slot.move_to(width=VALUE_WIDTH / 2, left=slot.right - VALUE_WIDTH) for slot in slots]
        self.left_arrows = [canvas.pixels(half) for half in halves]
        for row, slot in zip(self.rows, slots, strict=True):
            self._draw_row(canvas, row, slot, centred or self.horizontal)

    def _draw_row(self, canvas: Canvas, row: Row, slot: FRect, centred: bool) -> None:
        focused = row is self.focused
        ink = theme.NIGHT if focused else theme.TEXT
        if focused or self.horizontal:
            canvas.panel(slot, theme.GOLD if focused else theme.WELL, 12)
        at, anchor = (slot.center, "center") if centred else ((slot.left + 20, slot.centery), "midleft")
        room = slot.width - 32 - VALUE_WIDTH * bool(row.value)
        canvas.text(row.label, at, 22, ink, anchor, family="display", fit=room)
        if row.value:
            middle = (slot.right - VALUE_WIDTH / 2, slot.centery)
            canvas.text(row.value(), middle, 21, ink if focused else theme.GOLD, "center", fit=VALUE_WIDTH - 72)
        if row.adjust:
            canvas.icon("pointer", (slot.right - VALUE_WIDTH + 20, slot.centery), 22, flipped=True, ink=ink)
            canvas.icon("pointer", (slot.right - 20, slot.centery), 22, ink=ink)
