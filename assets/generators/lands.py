"""The lands that a hunter can open. Each has its own ground, litter, thickets and stone."""

import random
from functools import partial

from .brush import Brush, Colour, Picture, turn
from .moor import BLADES, LEAF_INK, PROP, ROOT, Stone, Sward, boulder, bush, land, pebbles

CHALK = Stone((226, 224, 208), (250, 248, 238), (176, 176, 172), (196, 204, 150))
SLATE = Stone((104, 106, 116), (244, 246, 252), (68, 70, 86), (204, 214, 236), tall=(58, 76), top=0.5)  # under snow
SANDSTONE = Stone((158, 134, 112), (196, 174, 144), (114, 92, 88), (132, 150, 84))
MOSSY = Stone((98, 116, 120), (104, 152, 96), (68, 84, 98), (146, 184, 108), tall=(30, 46))
HAWTHORN = ((46, 88, 58), (62, 112, 64), (86, 138, 72)), ((206, 208, 196), (236, 234, 222), (255, 252, 244))
JUNIPER = ((30, 62, 68), (42, 84, 84), (62, 110, 102)), ((86, 108, 170), (116, 140, 200), (170, 190, 232))
COPPER = (112, 54, 36), (164, 80, 40), (208, 116, 52)
GOLDEN = (122, 84, 38), (178, 128, 50), (222, 174, 74)
STRAW = (110, 104, 66), (160, 146, 86), (206, 188, 118)
SEDGE = (48, 90, 74), (74, 124, 86), (116, 160, 100)


def flowers(petal: Colour, eye: Colour, brush: Brush, dice: random.Random, place: complex) -> None:
    for _ in range(4):
        at = place + complex(dice.uniform(-8, 48), dice.uniform(-10, 40))
        brush.stroke(BLADES[0], [at + 8j, at], [0.9])
        for degrees in range(0, 360, 72):
            brush.oval(petal, at + 2.8 * turn(degrees), 2.2)
        brush.oval(eye, at, 1.6)


def crack(brush: Brush, dice: random.Random, place: complex) -> None:
    way = turn(dice.uniform(-30, 30))
    points = [place + way * complex(along, dice.uniform(-6, 6)) for along in range(-16, 60, 15)]
    brush.stroke((148, 146, 138), [point + 1.6j for point in points], [0.4, 1.4, 0.4])
    brush.stroke((74, 74, 80), points, [0.4, 1.7, 0.4])
    brush.stroke((74, 74, 80), [points[2], points[2] + way * (9 + 15j)], [1.2, 0.3])


def scree(brush: Brush, dice: random.Random, place: complex) -> None:
    for _ in range(6):
        at, size = place + complex(dice.uniform(-8, 48), dice.uniform(-8, 36)), dice.uniform(3, 7)
        corners = [size * turn(90 * n + dice.uniform(-30, 30)) for n in range(4)]
        for colour, drop in (((76, 76, 84), 2j), ((156, 156, 156), 0j)):
            brush.polygon(colour, [at + drop + complex(corner.real, 0.6 * corner.imag) for corner in corners])


def fallen_leaves(brush: Brush, dice: random.Random, place: complex) -> None:
    for _ in range(7):
        at, way = place + complex(dice.uniform(-14, 54), dice.uniform(-14, 44)), 5 * turn(dice.uniform(0, 180))
        brush.stroke(dice.choice((COPPER[1], GOLDEN[1], (150, 96, 54))), [at - way, at, at + way], [0.4, 2.8, 0.4])


def toadstools(brush: Brush, dice: random.Random, place: complex) -> None:
    for at, size in ((place, 7), (place + complex(14, dice.uniform(3, 8)), 5)):
        brush.stroke((226, 214, 190), [at, at - 1.2j * size], [0.3 * size])
        brush.polygon((196, 58, 46), [at - 1j * size + size * turn(degrees) for degrees in range(-180, 1, 15)])
        for spot in (-0.45 - 1.35j, 0.1 - 1.7j, 0.5 - 1.3j):
            brush.oval((244, 232, 214), at + spot * size, 0.14 * size)


def puddle(brush: Brush, dice: random.Random, place: complex) -> None:
    """Too small and dull to be taken for a pond, which blocks the way."""
    middle, rim = place + 20 + 14j, [turn(60 * step) * dice.uniform(16, 32) for step in range(6)]
    for colour, size, drop in (((56, 84, 84), 1.14, -1j), ((88, 132, 142), 1, 0j)):
        brush.blob(colour, [middle + drop + size * complex(at.real, 0.4 * at.imag) for at in rim])
    brush.stroke((138, 178, 186), [middle - 8 - 1j, middle + 4 - 1j], [0.5, 1, 0.5])


def fern(variant: int, shades: tuple[Colour, ...]) -> Picture:
    """A crown of arching fronds."""
    dice, brush = random.Random(variant), Brush(*PROP)
    brush.oval(shades[0], ROOT - 10j, 32, 20)
    for shade, length, count in zip(shades, (58, 50, 36), (7, 6, 5), strict=True):
        for n in range(count):
            degrees = -165 + 150 * (n + dice.uniform(0.2, 0.8)) / count
            at, step = ROOT + 6j + dice.uniform(-6, 6), length * dice.uniform(0.9, 1.15) / 8
            for joint in range(8):
                way = turn(degrees + (degrees + 90) * 0.09 * joint)
                at, leaf = at + step * way, way * (12.5 - 1.35 * joint) * min(1, 0.5 + 0.25 * joint)
                brush.stroke(shade, [at + leaf * turn(-66), at, at + leaf * turn(66)], [0.7, 2.7, 0.7])
    brush.outline(1.5, (52, 30, 30))
    return brush.finish()


def reed_bed(variant: int, shades: tuple[Colour, ...], head: Colour) -> Picture:
    dice, brush = random.Random(variant), Brush(*PROP)
    brush.oval(shades[0], ROOT - 8j, 33, 17)
    for row, shade in enumerate(shades):
        for n in range(11):
            foot = ROOT + complex(6 * (n - 5) + dice.uniform(-3, 3), 7 * row - 5 - 0.2 * (n - 5) ** 2)
            tip = foot + complex(1.6 * (n - 5) + dice.uniform(0, 9), -dice.uniform(36, 58) + 6 * row)
            brush.stroke(shade, [foot, (foot + tip) / 2 - 2, tip], [2.6, 2, 0.7])
            if dice.random() < 0.3:
                brush.stroke(head, [tip + (foot - tip) * 0.2, tip, tip + 2 - 4j], [2.2, 3.4, 1.2])
    brush.outline(1.3, LEAF_INK)
    return brush.finish()


def pictures() -> dict[str, Picture]:
    daisies = partial(flowers, (250, 248, 236), (244, 196, 64))
    buttercups, poppies = partial(flowers, (250, 216, 70), (226, 160, 44)), partial(flowers, (220, 66, 54), LEAF_INK)
    downs = Sward(
        (96, 152, 70),
        ((112, 162, 76), (132, 178, 84), (158, 194, 96), (186, 210, 116)),
        ((142, 158, 92), (132, 162, 86), (122, 166, 82)),
        {1: daisies, 2: buttercups, 3: daisies, 4: poppies},
    )
    crags = Sward(
        (96, 126, 104),
        ((108, 138, 110), (130, 156, 120), (156, 176, 134), (188, 198, 160)),
        ((134, 134, 130), (128, 138, 124), (120, 144, 116)),
        {1: crack, 2: scree, 3: crack, 4: scree, 5: crack},
    )
    bracken = Sward(
        (108, 122, 68),
        ((122, 136, 72), (146, 154, 78), (174, 172, 90), (204, 190, 112)),
        ((148, 126, 84), (140, 132, 80), (132, 140, 78)),
        {1: fallen_leaves, 2: toadstools, 3: fallen_leaves, 4: fallen_leaves, 5: pebbles},
    )
    fens = Sward(
        (62, 126, 98),
        ((72, 138, 104), (92, 158, 114), (120, 178, 128), (156, 198, 148)),
        ((100, 130, 112), (92, 136, 110), (84, 142, 108)),
        {1: puddle, 2: puddle, 3: puddle},
    )
    hawthorn, juniper = (partial(bush, leaves=of[0], flowers=of[1], spiky=True) for of in (HAWTHORN, JUNIPER))
    ferns = partial(fern, shades=COPPER), partial(fern, shades=GOLDEN)
    reeds = partial(reed_bed, shades=STRAW, head=(232, 218, 184)), partial(reed_bed, shades=SEDGE, head=(126, 82, 60))
    return {
        **land("downs", ((102, 138, 74), (134, 146, 88)), downs, (hawthorn, hawthorn), partial(boulder, stone=CHALK)),
        **land("crags", ((110, 110, 102), (130, 126, 114)), crags, (juniper, juniper), partial(boulder, stone=SLATE)),
        **land("bracken", ((112, 102, 72), (132, 104, 76)), bracken, ferns, partial(boulder, stone=SANDSTONE)),
        **land("fens", ((66, 108, 98), (80, 106, 108)), fens, reeds, partial(boulder, stone=MOSSY)),
    }
