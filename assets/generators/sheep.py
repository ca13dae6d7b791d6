"""The parts of a sheep, pale so that the game can dye, size and join them by each sheep's genes.

Every part turns about the centre of its picture.
"""

from .brush import INK, Brush, Picture, turn

WHITE, SHADE, CURL = (255, 255, 255), (208, 206, 224), (222, 220, 232)


def fleece() -> Picture:
    brush, centre = Brush(125, 100), 62.5 + 50j
    rim = [turn(step * 360 / 11 + 8) for step in range(11)]
    puffs = [centre + complex(p.real * 35, p.imag * 21) for p in rim]
    for puff in puffs:
        brush.oval(SHADE, puff, 15.5)
    brush.oval(WHITE, centre - 2j, 38, 22)
    for puff in puffs:
        low = puff.imag > centre.imag + 4
        brush.oval(WHITE, puff - (8j if low else 1j), 12.5 if low else 14.5)
    for spot in (-22 - 6j, -2 - 16j, -4 + 5j, 16 - 4j):
        brush.stroke(CURL, [centre + spot + 6 * turn(degrees) for degrees in range(10, 200, 30)], [0.8, 1.8, 0.8])
    brush.outline()
    return brush.finish()


def head() -> Picture:
    brush, centre = Brush(75, 75), 37.5 + 37.5j
    brush.blob(WHITE, [centre + p for p in (-19 - 20j, 14 - 22j, 25 + 4j, 24 + 23j, 2 + 24j, -20 + 6j)])
    brush.rim(SHADE, 5j, 1)
    brush.blob((150, 100, 118), [centre + p for p in (7 + 8j, 21 + 7j, 15 + 18j)])
    brush.outline()
    return brush.finish()


def topknot() -> Picture:
    brush = Brush(75, 75)
    for spot, radius in ((-12 - 17j, 8), (-2 - 21j, 9.5), (8 - 19j, 7)):
        brush.oval(WHITE, 37.5 + 37.5j + spot, radius)
    brush.rim(SHADE, 3j, 1)
    brush.outline(1.6)
    return brush.finish()


def eyes(mood: str) -> Picture:
    brush = Brush(75, 75)
    for spot in (36 + 35j, 51.5 + 33j):
        if mood == "shut":
            brush.stroke(INK, [spot + 3.6 * turn(degrees) for degrees in range(10, 180, 40)], [1.3])
        elif mood == "wide":
            brush.oval(INK, spot, 7.4, 8.4)
            brush.oval(WHITE, spot, 6.2, 7.2)
            brush.oval(INK, spot - 1.5, 2.6)
        else:
            brush.oval(INK, spot, 3.2, 4)
            brush.oval(WHITE, spot + 0.8 - 1.4j, 1.1)
    return brush.finish()


def ear() -> Picture:
    """Points right from the centre."""
    brush, root = Brush(125, 50), 62.5 + 25j
    brush.blob(WHITE, [root + p for p in (-3 - 5j, 28 - 17j, 54, 54, 28 + 17j, -3 + 5j)])
    brush.blob((255, 176, 186), [root + p for p in (8, 28 - 9j, 46, 28 + 9j)])
    brush.outline(2.8)
    return brush.finish()


def leg() -> Picture:
    """Hangs down from the centre."""
    brush = Brush(25, 125)
    brush.stroke(WHITE, [12.5 + 62.5j, 12.5 + 114j], [6, 4.4])
    brush.stroke((112, 100, 116), [12.5 + 114j, 13 + 117j], [4.6, 5])
    brush.outline()
    return brush.finish()


def pictures() -> dict[str, Picture]:
    parts = {part.__name__: part() for part in (fleece, head, topknot, ear, leg)}
    parts |= {f"eyes-{mood}": eyes(mood) for mood in ("open", "shut", "wide")}
    return {f"sheep-{name}": picture for name, picture in parts.items()}
