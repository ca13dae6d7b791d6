"""Cues and symbols. Each differs from the rest in shape, so that colour is never the only sign."""

from collections.abc import Callable

from .brush import Brush, Picture, turn

CENTRE = 50 + 50j
WHITE, YELLOW, PINK, SKY, ORANGE = (255, 255, 255), (240, 228, 66), (236, 141, 190), (150, 212, 250), (240, 170, 50)


def alarm(brush: Brush) -> None:
    brush.stroke(YELLOW, [50 + 20j, 50 + 54j], [13, 7])
    brush.oval(YELLOW, 50 + 81j, 10)


def heart(brush: Brush) -> None:
    brush.blob(PINK, [50 + 32j, 50 + 32j, 66 + 8j, 96 + 24j, 86 + 60j, 50 + 88j, 50 + 88j, 14 + 60j, 4 + 24j, 34 + 8j])
    brush.oval((255, 216, 236), 30 + 34j, 7)


def sparkle(brush: Brush) -> None:
    brush.polygon(SKY, [CENTRE + turn(45 * step) * (14 if step % 2 else 42) for step in range(8)])


def wool(brush: Brush) -> None:
    for step in range(6):
        brush.oval(WHITE, CENTRE + 21 * turn(60 * step), 19)
    brush.oval(WHITE, CENTRE, 20)
    brush.rim((208, 206, 224), 9j, 1)


def moon(brush: Brush) -> None:
    brush.oval((250, 244, 214), CENTRE, 40)
    brush.oval((0, 0, 0, 0), 70 + 38j, 33)


def sun(brush: Brush) -> None:
    brush.oval((255, 208, 96), CENTRE, 22)
    for step in range(8):
        brush.stroke((255, 208, 96), [CENTRE + reach * turn(45 * step) for reach in (32, 40)], [4.5])


def bone(brush: Brush) -> None:
    brush.stroke(ORANGE, [28 + 72j, 72 + 28j], [9])
    for knob in (19 + 66j, 34 + 81j, 66 + 19j, 81 + 34j):
        brush.oval(ORANGE, knob, 12)


def paw(brush: Brush) -> None:
    brush.blob(SKY, [50 + 38j, 86 + 80j, 66 + 90j, 50 + 80j, 34 + 90j, 14 + 80j])
    for toe in (17 + 46j, 37 + 25j, 63 + 25j, 83 + 46j):
        brush.oval(SKY, toe, 10, 13)


def pointer(brush: Brush) -> None:
    brush.stroke(WHITE, [36 + 20j, 68 + 50j, 36 + 80j], [9])


def pictures() -> dict[str, Picture]:
    def icon(paint: Callable[[Brush], None]) -> Picture:
        brush = Brush(100, 100)
        paint(brush)
        brush.outline(4.5)
        return brush.finish()

    return {paint.__name__: icon(paint) for paint in (alarm, heart, sparkle, wool, moon, sun, bone, paw, pointer)}
