"""Drawing in layout units: whatever its real size, the window is at least 1280 × 720 of them."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface

from game.ui import resources, theme
from game.ui.shapes import around, pill, rounded_rect
from game.ui.theme import Colour
from sim.base.outputs import Output

Point = tuple[float, float]
LAYOUT_SIZE = (1280, 720)


@lru_cache(maxsize=192)
def lettering(text: str, family: str, pixels: int, colour: Colour, wrap: int = 0, centred: bool = False) -> Surface:
    font = resources.font(family, max(1, pixels))
    font.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
    return font.render(text, True, colour, wraplength=wrap).convert_alpha()


class Canvas:
    """One frame's surface, and the player's text size."""

    def __init__(self, surface: Surface, text_scale: float = 1) -> None:
        self.surface = surface
        self.text_scale = text_scale
        self.scale = min(surface.width / LAYOUT_SIZE[0], surface.height / LAYOUT_SIZE[1])
        self.area = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.written: list[tuple[str, FRect]] = []  # so that tests can read the screen and check its layout

    def save(self, output: Output) -> None:
        """Write what has been drawn, as a PNG."""
        with output.open() as file:
            pygame.image.save(self.surface, file, "picture.png")

    def centred(self, width: float, height: float) -> FRect:
        return FRect(0, 0, width, height).move_to(center=self.area.center)

    def pixels(self, box: FRect) -> Rect:
        scale = self.scale
        return Rect(round(box.x * scale), round(box.y * scale), round(box.w * scale), round(box.h * scale))

    def place(self, picture: Surface, at: Point, anchor: str = "center") -> FRect:
        """Draw a picture as it is, with its `anchor` (a Rect attribute) at a point."""
        box = FRect(0, 0, picture.width / self.scale, picture.height / self.scale)
        setattr(box, anchor, at)
        self.surface.blit(picture, (round(box.x * self.scale), round(box.y * self.scale)))
        return box

    def text(
        self,
        text: str,
        at: Point,
        size: float = 20,
        colour: Colour = theme.TEXT,
        anchor: str = "midleft",
        *,
        family: str = "body",
        fit: float = LAYOUT_SIZE[0],
    ) -> FRect:
        """One line, made smaller if it would be wider than `fit`."""
        pixels = round(size * self.scale * self.text_scale)
        while (line := lettering(text, family, pixels, colour)).width > fit * self.scale and pixels > 6:
            pixels -= 1
        return self._write(text, line, at, anchor)

    def heading(
        self, text: str, at: Point, size: float, colour: Colour = theme.TEXT, anchor: str = "center", fit: float = 1100
    ) -> FRect:
        """Display lettering, which is large enough to ignore the text size setting."""
        return self.text(text, at, size / self.text_scale, colour, anchor, family="display", fit=fit)

    def paragraph(
        self, text: str, box: FRect, size: float = 20, colour: Colour = theme.TEXT, *, centred: bool = False
    ) -> FRect:
        """Wrapped text, made smaller if it would overflow the box."""
        pixels, room = round(size * self.scale * self.text_scale), self.pixels(box)
        while (block := lettering(text, "body", pixels, colour, room.width, centred)).height > room.height:
            if (pixels := pixels - 1) < 6:
                break
        return self._write(text, block, *((box.center, "center") if centred else (box.topleft, "topleft")))

    def _write(self, text: str, picture: Surface, at: Point, anchor: str) -> FRect:
        box = self.place(picture, at, anchor)
        self.written.append((text, box))
        return box

    def message(self, text: str, box: FRect, size: float = 22, colour: Colour = theme.TEXT) -> None:
        """Words on a slab of glass, to be read over the field."""
        self.panel(box, theme.GLASS, 21)
        self.paragraph(text, box.inflate(-36, -6), size, colour, centred=True)

    def panel(self, box: FRect, colour: Colour = theme.PANEL, radius: float = 14) -> None:
        rounded_rect(self.surface, self.pixels(box), colour, round(radius * self.scale))

    def card(self, box: FRect) -> None:
        """A large panel with a rule round it."""
        inner, radius = self.pixels(box), round(22 * self.scale)
        with_rule = self.pixels(box.inflate(4, 4))
        for edge in around(inner.inflate(-2 * radius, -2 * radius), with_rule):  # The middle would be painted twice.
            self.surface.set_clip(edge)
            rounded_rect(self.surface, with_rule, theme.RULE, round(24 * self.scale))
        self.surface.set_clip(None)
        rounded_rect(self.surface, inner, theme.PANEL, radius)

    def dim(self) -> None:
        """Push everything drawn so far into the background."""
        self.surface.fill((120, 120, 140), special_flags=pygame.BLEND_RGB_MULT)
        self.written.clear()

    def icon(self, name: str, at: Point, size: float, flipped: bool = False, ink: Colour | None = None) -> None:
        picture = resources.icon(name, round(size * self.scale))
        if flipped or ink:
            picture = pygame.transform.flip(picture, flipped, False)
        if ink:
            picture.fill(ink, special_flags=pygame.BLEND_RGB_MULT)
        self.place(picture, at)

    def bar(self, box: FRect, fraction: float, colour: Colour) -> None:
        track = self.pixels(box)
        pill(self.surface, track, track.width, theme.WELL)
        if fraction > 0:
            pill(self.surface, track, round(max(2 * self.scale, track.width * min(1, fraction))), colour)

    def dot(self, at: Point, radius: float, colour: Colour, ring: float = 0) -> None:
        width = max(1, round(ring * self.scale)) if ring else 0
        pygame.draw.aacircle(self.surface, colour, pygame.Vector2(at) * self.scale, radius * self.scale, width)

    def polygon(self, corners: Sequence[pygame.Vector2], colour: Colour) -> None:
        outline = [corner * self.scale for corner in corners]
        pygame.draw.polygon(self.surface, colour, outline)
        pygame.draw.aalines(self.surface, colour, True, outline)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        for shift in range(max(1, round(width * self.scale))):
            scaled = [(x * self.scale, y * self.scale + shift) for x, y in points]
            pygame.draw.aalines(self.surface, colour, False, scaled)
