"""Parts of a screen that need not be drawn afresh in every frame."""

from collections.abc import Callable

from pygame import FRect, Rect, Surface

from game.ui.canvas import Canvas


class Still:
    """What is drawn must stay within its box."""

    def __init__(self) -> None:
        self._key: object = None
        self._pixels, self._picture = Rect(), Surface((0, 0))
        self._written: list[tuple[str, FRect]] = []

    def draw(self, canvas: Canvas, box: FRect, key: object, paint: Callable[[], None]) -> None:
        """Paint, or show the last picture again if it had this key. With a key of None nothing is kept."""
        pixels, first = canvas.pixels(box).clip(canvas.surface.get_rect()), len(canvas.written)
        if key is not None and (key, pixels) == (self._key, self._pixels):
            canvas.surface.blit(self._picture, pixels)
            canvas.written += self._written
            return
        paint()
        self._key, self._pixels, self._written = key, pixels, canvas.written[first:]
        if key is not None:
            if self._picture.size != pixels.size:
                self._picture = Surface(pixels.size, 0, canvas.surface)
            self._picture.blit(canvas.surface, (0, 0), pixels)
