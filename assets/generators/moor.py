"""The moor in daylight colours: peaty turf, tussocks, and what stands on its thickets, rocks and water."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from .brush import Brush, Colour, Picture, sheet, turn
from .meadow import VARIANTS, turf

BLADES = ((104, 138, 84), (128, 156, 90), (156, 176, 102), (188, 194, 124))
SHOOTS = ((134, 128, 96), (126, 136, 92), (116, 144, 90))
COTTON = (250, 246, 232)
LEAF_INK = (26, 40, 44)
# Leaves from shade to light, then flowers likewise.
HEATHER = ((44, 70, 68), (58, 90, 78), (76, 108, 86)), ((120, 78, 138), (160, 100, 168), (204, 146, 204))
GORSE = ((38, 72, 60), (50, 96, 68), (72, 122, 76)), ((196, 156, 48), (232, 192, 60), (255, 226, 110))
PROP, ROOT = (150, 125), 75 + 100j  # The size of a standing thing's picture, and where it meets the ground.


Painter = Callable[[int], Picture]  # of each variant


class Sward(NamedTuple):
    patch: Colour
    blades: tuple[Colour, ...]
    shoots: tuple[Colour, ...]
    litter: Mapping[int, Callable[[Brush, random.Random, complex], None]]  # by variant, however it is grazed


class Stone(NamedTuple):
    face: Colour = (136, 140, 152)
    light: Colour = (176, 178, 184)
    shade: Colour = (98, 102, 122)
    lichen: Colour = (150, 168, 104)
    tall: tuple[float, float] = (40, 66)
    top: float = 1  # its width, as a share of the usual


def pebbles(brush: Brush, dice: random.Random, place: complex) -> None:
    for size in (5.5, 3.6, 2.6):
        place += complex(dice.uniform(6, 13), dice.uniform(-7, 7))
        brush.oval((78, 90, 76), place + 1.4j, size + 0.8, 0.7 * size)
        brush.oval((138, 140, 128), place, size, 0.7 * size)


def bracken(brush: Brush, dice: random.Random, place: complex) -> None:
    for degrees in (-150, -100, -42):
        way = turn(degrees + dice.uniform(-9, 9))
        for along in range(5, 23, 4):
            leaf = (25 - along) * 0.3 * way
            spot = place + along * way
            brush.stroke((146, 120, 80), [spot + leaf * turn(-62), spot, spot + leaf * turn(62)], [0.6, 1.5, 0.6])


def tussock(stage: int, variant: int, sward: Sward) -> Picture:
    """Stage 0 is stubble and 3 is fit to eat. The wind has combed every blade the same way."""
    dice, brush, centre = random.Random(variant), Brush(200, 200), 100 + 102j
    patch = [centre + turn(45 * step) * dice.uniform(58, 80) for step in range(8)]
    under = Brush(200, 200)
    under.blob((0, 0, 0, (0, 50, 110, 215)[stage]), patch)
    under.blur(13)
    green = Image.new("RGBA", under.size, sward.patch)  # One colour throughout makes a far smaller file.
    green.putalpha(under.finish().getchannel("A"))
    if variant in sward.litter:
        sward.litter[variant](brush, random.Random(variant), centre - 20 - 14j)
    roots = [centre + complex(dice.uniform(-42, 42), dice.uniform(-28, 40)) for _ in range(3)]
    for root in sorted(roots[: (2, 2, 3, 2 + variant % 2)[stage]], key=lambda point: point.imag):
        shade = dice.randrange(3)
        for lean in (-1.0, 1.0, -0.7, 0.7, -0.35, 0.35, 0.0)[: (2, 3, 5, 7)[stage]]:
            height = (7, 12, 19, 33)[stage] * dice.uniform(0.7, 1.2) * (1 - 0.35 * abs(lean))
            foot = root + lean * 7
            tip = foot + complex((0.8 * lean + 0.35) * height, -height)
            colour = sward.blades[shade + (abs(lean) < 0.5)] if stage == 3 else sward.shoots[stage]
            brush.stroke(colour, [foot, (foot + tip) / 2 - (lean + 0.5) * height * 0.14, tip], [2.2, 1.8, 0.4])
    if stage == 3 and variant == 0:
        for tip in (-6 - 38j, 9 - 44j, 20 - 33j):
            brush.stroke(BLADES[1], [roots[0], roots[0] + tip], [1])
            brush.stroke(COTTON, [roots[0] + tip, roots[0] + tip + 6 + 1j], [3.6, 1.6])
    return Image.alpha_composite(green, brush.finish())


def bush(variant: int, leaves: tuple[Colour, ...], flowers: tuple[Colour, ...], spiky: bool) -> Picture:
    """A low dome of sprigs. It casts no shadow, since the game paints it again over whatever stands behind it."""
    dice, brush = random.Random(variant), Brush(*PROP)
    wide, tall = dice.uniform(33, 42), dice.uniform(30, 38)
    brush.blob(
        leaves[0],
        [ROOT + p for p in (-wide + 6j, -wide - 0.7j * tall, -1.2j * tall, wide - 0.7j * tall, wide + 6j, 12j)],
    )
    for layer, (spread, count) in enumerate(((1, 17), (0.72, 12), (0.42, 8), (0.12, 4))):
        for n in range(count):
            way = turn(-185 + 190 * (n + dice.random()) / count)
            foot = ROOT + 4j + complex(way.real * wide, way.imag * tall) * spread
            tip = foot + (0.55 * way - 0.6j) * dice.uniform(13, 20)
            lit = min(2, max(0, round(0.6 - 1.3 * way.imag - 0.4 * way.real - 0.3 * layer + dice.uniform(-0.4, 0.4))))
            brush.stroke(leaves[lit], [foot, tip], [6, 0.8] if spiky else [5, 3])
            if spiky and dice.random() < 0.4:
                for nudge in (0, 4 + 3j):
                    brush.oval(flowers[lit], (foot + tip) / 2 + nudge, 2.8)
            elif not spiky and dice.random() < 0.85 - 0.15 * layer:
                for share, radius in ((0.45, 4), (0.75, 3.5), (1.02, 2.6)):
                    brush.oval(
                        flowers[max(0, lit - (share < 0.5))], foot + (tip - foot) * share + dice.uniform(-1, 1), radius
                    )
    brush.outline(1.6, LEAF_INK)
    return brush.finish()


def boulder(variant: int, stone: Stone) -> Picture:
    dice, brush = random.Random(variant), Brush(*PROP)
    wide, tall = dice.uniform(40, 56), dice.uniform(*stone.tall)

    def corner(across: float, up: float) -> complex:
        return ROOT + complex(
            (across + dice.uniform(-0.1, 0.1)) * wide, 16 - (up + dice.uniform(-0.07, 0.07)) * (tall + 16)
        )

    left, shoulder, peak, brow, right = (
        corner(-1, 0.2),
        corner(-0.8 * stone.top, 0.72),
        corner(-0.25 * stone.top, 1),
        corner(0.6 * stone.top**2, 0.9),
        corner(1, 0.3),
    )
    heel, toe, ridge, notch = corner(0.6, 0.02), corner(-0.5, 0.02), corner(0.35, 0.55), corner(-0.35, 0.52)
    brush.polygon(stone.face, [left, shoulder, peak, brow, right, heel, toe])
    brush.polygon(stone.shade, [ridge, brow, right, heel, (heel + toe) / 2 + 0.3 * wide])
    brush.polygon(stone.light, [shoulder, peak, brow, ridge, notch])
    brush.stroke(stone.shade, [notch, (notch + toe) / 2 + 5, toe - 8j], [1.4, 0.5])
    for _ in range(variant % 3 * 3):
        brush.oval(
            stone.lichen,
            (peak + notch) / 2 + complex(dice.uniform(-9, 14), dice.uniform(-4, 7)),
            dice.uniform(2, 5),
            2.6,
        )
    brush.rim((226, 230, 240), -2.5j, 0.6)
    brush.rim(LEAF_INK, 7j, 0.25)
    brush.outline(2, (36, 38, 56))
    return brush.finish()


def reeds(variant: int) -> Picture:
    dice, brush = random.Random(variant), Brush(*PROP)
    for n in range(7):
        foot = ROOT + complex(dice.uniform(-13, 13), dice.uniform(-3, 3))
        tip = foot + complex((foot - ROOT).real * 0.9 + 5, -dice.uniform(26, 54))
        brush.stroke(BLADES[n % 3], [foot, (foot + tip) / 2 - 2, tip], [2.2, 1.8, 0.7])
        if n % 3 == 2:
            brush.stroke((132, 90, 66), [tip + (foot - tip) * 0.25, tip], [3.2])
    brush.outline(1.1, LEAF_INK)
    return brush.finish()


def lilies(variant: int) -> Picture:
    dice, brush = random.Random(variant), Brush(*PROP)
    for pad in (-14 - 3j, 11 - 9j, 6 + 8j)[: 2 + variant % 2]:
        size, cleft = dice.uniform(9, 13), dice.uniform(0, 360)
        edge = [turn(cleft + degrees) * size for degrees in range(20, 345, 12)]
        brush.polygon((92, 150, 108), [ROOT + pad, *(ROOT + pad + complex(p.real, 0.62 * p.imag) for p in edge)])
    if variant % 3 == 0:
        for degrees in range(-170, 0, 40):
            brush.stroke((255, 226, 236), [ROOT - 14 - 4j, ROOT - 14 - 4j + 9 * turn(degrees)], [2.6, 1.2])
    brush.outline(1.1, (34, 66, 92))
    return brush.finish()


def land(
    name: str, soil: tuple[Colour, Colour], sward: Sward, bushes: Sequence[Painter], rock: Painter
) -> dict[str, Picture]:
    return {
        f"{name}-turf": turf(*soil),
        f"{name}-grass": sheet([[tussock(stage, v, sward) for v in range(VARIANTS)] for stage in range(4)]),
        f"{name}-props": sheet([[paint(v) for v in range(6)] for paint in (*bushes, rock, reeds, lilies)]),
    }


def pictures() -> dict[str, Picture]:
    sward = Sward((92, 128, 82), BLADES, SHOOTS, {1: pebbles, 2: bracken})
    bushes = [partial(bush, leaves=of[0], flowers=of[1], spiky=of is GORSE) for of in (HEATHER, GORSE)]
    return land("moor", ((92, 110, 84), (110, 110, 86)), sward, bushes, partial(boulder, stone=Stone()))
