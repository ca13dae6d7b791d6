"""The parts of a sheep, pale so that the game can dye, size and join them by each sheep's genes.

Every part turns about the centre of its picture.
"""

import numpy as np

from .brush import INK, Brush, Picture, turn

WHITE, SHADE, CURL = (255, 255, 255), (208, 206, 224), (222, 220, 232)
NOSE, BLUSH = (150, 100, 118), (255, 130, 160)
HORN, HORN_SHADE, HORN_RING = (240, 212, 150), (196, 154, 100), (170, 126, 84)
FINENESS = 3
HORN_SIZES = 8


def fleece(length: float = 35, puffs_round: int = 11) -> Picture:
    brush, centre = Brush(125, 100, FINENESS), 62.5 + 50j
    rim = [turn(step * 360 / puffs_round + 8) for step in range(puffs_round)]
    puffs = [centre + complex(p.real * length, p.imag * 21) for p in rim]
    for puff in puffs:
        brush.oval(SHADE, puff, 15.5)
    brush.oval(WHITE, centre - 2j, length + 3, 22)
    for puff in puffs:
        low = puff.imag > centre.imag + 4
        brush.oval(WHITE, puff - (8j if low else 1j), 12.5 if low else 14.5)
    for spot in (-22 - 6j, -2 - 16j, -4 + 5j, 16 - 4j):
        spot = complex(spot.real * length / 35, spot.imag)
        brush.stroke(CURL, [centre + spot + 6 * turn(degrees) for degrees in range(10, 200, 30)], [0.8, 1.8, 0.8])
    brush.outline()
    return brush.finish()


def head() -> Picture:
    brush, centre = Brush(75, 75, FINENESS), 37.5 + 37.5j
    brush.blob(WHITE, [centre + p for p in (-19 - 20j, 14 - 22j, 25 + 4j, 24 + 23j, 2 + 24j, -20 + 6j)])
    brush.rim(SHADE, 5j, 1)
    brush.blob(NOSE, [centre + p for p in (7 + 8j, 21 + 7j, 15 + 18j)])
    brush.outline()
    return brush.finish()


def head_on(face: bool) -> Picture:
    """From straight ahead, or from behind."""
    brush, centre = Brush(75, 75, FINENESS), 37.5 + 37.5j
    brush.blob(WHITE, [centre + p for p in (-20 - 22j, 20 - 22j, 23 + 2j, 11 + 27j, -11 + 27j, -23 + 2j)])
    brush.rim(SHADE, 5j, 1)
    if face:
        brush.blob(NOSE, [centre + p for p in (-8 + 10j, 8 + 10j, 21j)])
    brush.outline()
    return brush.finish()


def puffs(spots: tuple[tuple[complex, float], ...]) -> Picture:
    """A piece of fleece: a tail, a stretched neck or a ram's ruff."""
    brush = Brush(75, 100, FINENESS)
    for spot, radius in spots:
        brush.oval(WHITE, 37.5 + 50j + spot, radius)
    brush.rim(SHADE, 5j, 1)
    brush.outline(2)
    return brush.finish()


def horn(size: float) -> Picture:
    """Grows up from the centre and curls to the left, as real horn does: the tip is oldest, and the root thickens."""
    brush, along = Brush(125, 125, FINENESS), np.linspace(0, 1, 40)
    headings = np.radians(-100 - (25 + 262 * size**1.2) * along**1.05)
    spine = 62.5 + 62.5j + np.cumsum(np.exp(1j * headings)) * (16 + 104 * size**1.2) / len(along)
    radii = (4.5 + 5.5 * size) * (1 - along**1.7) + 0.9
    brush.stroke(HORN, spine.tolist(), radii.tolist())
    brush.rim(HORN_SHADE, 3.5j, 1)
    for at in np.linspace(5, 30, round(1 + 7 * size)).astype(int):
        across = 1j * np.exp(1j * headings[at]) * (radii[at] - 1)
        brush.stroke(HORN_RING, [spine[at] - across, spine[at + 1], spine[at] + across], [0.7])
    brush.outline(2)
    return brush.finish()


def shadow() -> Picture:
    brush = Brush(125, 50, FINENESS)
    brush.oval((10, 16, 30, 70), 62.5 + 25j, 49, 13)
    return brush.finish()


def bones() -> Picture:
    """What a wolf leaves."""
    brush, bone = Brush(125, 75), (244, 236, 216)
    brush.stroke(bone, [20 + 52j, 50 + 55j, 84 + 51j], [3, 4, 3])
    for across, height in ((32, 17), (45, 25), (58, 28), (71, 23)):
        root = across + 53j
        brush.stroke(bone, [root, root + 6 - 0.4j * height, root + 5 - 0.8j * height, root - 1j * height], [3, 1.8])
    brush.stroke(bone, [92 + 62j, 110 + 52j], [2.6])
    for knob in (89 + 60j, 92 + 65j, 110 + 49j, 113 + 54j):
        brush.oval(bone, knob, 3.4)
    brush.rim((200, 186, 170), 2.5j, 1)
    brush.outline(1.8)
    return brush.finish()


def mouth() -> Picture:
    brush = Brush(75, 75, FINENESS)
    brush.blob(WHITE, [22 + 40j, 60 + 46j, 59 + 73j, 32 + 73j])
    brush.oval((70, 26, 44), 48 + 58j, 9.5, 10)
    brush.oval(BLUSH, 46 + 65j, 5, 2.4)
    brush.outline(1.8)
    return brush.finish()


def topknot() -> Picture:
    brush = Brush(75, 75, FINENESS)
    for spot, radius in ((-12 - 17j, 8), (-2 - 21j, 9.5), (8 - 19j, 7)):
        brush.oval(WHITE, 37.5 + 37.5j + spot, radius)
    brush.rim(SHADE, 3j, 1)
    brush.outline(1.6)
    return brush.finish()


def eyes(mood: str) -> Picture:
    brush = Brush(75, 75, FINENESS)
    for spot, inward in ((36 + 35j, 1), (51.5 + 33j, -1)):
        if mood == "shut":
            brush.stroke(INK, [spot + 3.6 * turn(degrees) for degrees in range(10, 180, 40)], [1.3])
        elif mood == "crossed":
            for way in (1 + 1j, 1 - 1j):
                brush.stroke(INK, [spot - 3.6 * way, spot + 3.6 * way], [1.5])
        elif mood == "fond":
            brush.oval(BLUSH, spot - 4 * inward + 7j, 5, 3.2)
            brush.stroke(INK, [spot + 2j + 4 * turn(degrees) for degrees in range(190, 360, 40)], [1.5])
        elif mood == "fierce":
            brush.oval(INK, spot + 1j, 6.2, 5.6)
            brush.oval(WHITE, spot + 1j, 5, 4.4)
            brush.oval(INK, spot + inward + 1.5j, 2.6)
            brush.stroke(INK, [spot - 7 * inward - 7j, spot + 6 * inward - 1j], [2.2, 2.6])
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
    brush, root = Brush(125, 50, FINENESS), 62.5 + 25j
    brush.blob(WHITE, [root + p for p in (-3 - 5j, 28 - 17j, 54, 54, 28 + 17j, -3 + 5j)])
    brush.blob((255, 176, 186), [root + p for p in (8, 28 - 9j, 46, 28 + 9j)])
    brush.outline(2.8)
    return brush.finish()


def leg() -> Picture:
    """Hangs down from the centre."""
    brush = Brush(25, 125, FINENESS)
    brush.stroke(WHITE, [12.5 + 62.5j, 12.5 + 114j], [6, 4.4])
    brush.stroke((112, 100, 116), [12.5 + 114j, 13 + 117j], [4.6, 5])
    brush.outline()
    return brush.finish()


def pictures() -> dict[str, Picture]:
    parts = {part.__name__: part() for part in (fleece, head, topknot, ear, leg, mouth, shadow, bones)}
    parts |= {"fleece-end": fleece(20, 9), "head-front": head_on(True), "head-back": head_on(False)}
    parts["tail"] = puffs(((-4j, 9), (5j, 8)))
    parts["neck"] = puffs(tuple((side + down * 1j, 11) for down in (-20, -7, 6, 19) for side in (-5, 5)))
    parts["ruff"] = puffs(((-8 - 18j, 16), (8 - 12j, 15), (-13, 14), (14 + 5j, 14), (-6 + 15j, 14), (5 + 25j, 11)))
    parts |= {f"horn-{size}": horn(size / HORN_SIZES) for size in range(1, HORN_SIZES + 1)}
    parts |= {f"eyes-{mood}": eyes(mood) for mood in ("open", "shut", "wide", "fond", "fierce", "crossed")}
    return {f"sheep-{name}": picture for name, picture in parts.items()}
