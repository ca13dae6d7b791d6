"""Cues and symbols. Each differs from the rest in shape, so that colour is never the only sign."""

from collections.abc import Callable

from .brush import INK, Brush, Colour, Picture, turn

CENTRE = 50 + 50j
WHITE, YELLOW, PINK, SKY, ORANGE = (255, 255, 255), (240, 228, 66), (236, 141, 190), (150, 212, 250), (240, 170, 50)
FUR, IVORY, GREEN = (196, 202, 222), (240, 212, 150), (110, 200, 130)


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


def arcs(brush: Brush, colour: Colour, centre: complex, radii: tuple[int, ...], towards: float, width: float) -> None:
    for radius in radii:
        brush.stroke(colour, [centre + radius * turn(towards + degrees) for degrees in range(-40, 41, 10)], [width])


def eye(brush: Brush) -> None:
    brush.blob(WHITE, [7 + 50j, 7 + 50j, 30 + 22j, 70 + 22j, 93 + 50j, 93 + 50j, 70 + 78j, 30 + 78j])
    brush.oval((70, 150, 220), CENTRE, 20)
    brush.oval(INK, CENTRE, 11)
    brush.oval(WHITE, 57 + 42j, 5)


def huddle(brush: Brush) -> None:
    for spot in (50 + 33j, 31 + 64j, 69 + 64j):
        for colour, radius in ((INK, 11.5), (WHITE, 9)):
            for step in range(7):
                brush.oval(colour, spot + 12 * turn(360 * step / 7), radius)
        brush.oval(WHITE, spot, 12)


def call(brush: Brush) -> None:
    arcs(brush, ORANGE, 12 + 50j, (14, 36, 58), 0, 4.6)


def idea(brush: Brush) -> None:
    brush.stroke(FUR, [50 + 70j, 50 + 83j], [11, 9])
    brush.blob(
        (255, 232, 120), [50 + 20j, 78 + 30j, 76 + 56j, 62 + 64j, 62 + 74j, 38 + 74j, 38 + 64j, 24 + 56j, 22 + 30j]
    )
    brush.oval(WHITE, 42 + 39j, 6)
    for degrees in (-170, -130, -90, -50, -10):
        brush.stroke((255, 232, 120), [50 + 48j + reach * turn(degrees) for reach in (35, 40)], [3.2])


def star(brush: Brush) -> None:
    brush.polygon(YELLOW, [CENTRE + turn(36 * step - 90) * (19 if step % 2 else 42) for step in range(10)])


def horn(brush: Brush) -> None:
    brush.stroke(IVORY, [48 + 56j + (36 - step * 1.2) * turn(-25 - 17 * step) for step in range(20)], [12, 9.5, 6, 1.5])
    brush.rim((196, 154, 100), 5j, 1)


def leaf(brush: Brush) -> None:
    brush.blob(GREEN, [18 + 82j, 18 + 82j, 14 + 30j, 86 + 14j, 86 + 14j, 74 + 82j])
    brush.stroke((50, 120, 84), [14 + 88j, 42 + 56j, 68 + 32j], [3.5, 1.5])


def pounce(brush: Brush) -> None:
    brush.stroke(SKY, [46 + 84j + complex(36 * p.real, 58 * p.imag) for p in map(turn, range(185, 325, 10))], [2, 8])
    brush.polygon(SKY, [56 + 58j, 92 + 40j, 87 + 82j])


def howl(brush: Brush) -> None:
    skull = (14 + 92j, 20 + 68j, 7 + 52j, 28 + 50j, 38 + 40j, 52 + 22j, 59 + 29j, 53 + 46j, 68 + 38j, 70 + 45j)
    brush.polygon(FUR, [*skull, 56 + 66j, 62 + 92j])
    brush.stroke(INK, [35 + 55j, 41 + 49j], [2])
    arcs(brush, SKY, 58 + 38j, (20, 33), -42, 3.4)


def sniff(brush: Brush) -> None:
    brush.blob(FUR, [50 + 88j, 12 + 66j, 18 + 46j, 82 + 46j, 88 + 66j])
    for nostril in (36 + 63j, 64 + 63j):
        brush.oval(INK, nostril, 8, 6)
    for across in (28, 50, 72):
        brush.stroke(GREEN, [across + 4 * turn(50 * step).imag + (11 + 3.4 * step) * 1j for step in range(8)], [3.4])


def pictures() -> dict[str, Picture]:
    def icon(paint: Callable[[Brush], None]) -> Picture:
        brush = Brush(100, 100)
        paint(brush)
        brush.outline(4.5)
        return brush.finish()

    symbols = (wool, moon, sun, bone, paw, pointer, horn, leaf)
    cues = (alarm, heart, sparkle, eye, huddle, call, idea, star)
    return {paint.__name__: icon(paint) for paint in (*symbols, *cues, pounce, howl, sniff)}
