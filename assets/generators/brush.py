"""A small vector brush. Points are complex numbers, so rotating one is a multiplication; 100 units make a tile."""

import cmath
import math
from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

Picture = Image.Image
Colour = tuple[int, ...]
INK = (24, 24, 40)
PIXELS_PER_UNIT = 1.28
OVERSAMPLING = 3


def turn(degrees: float) -> complex:
    """Multiply by this to rotate clockwise on screen."""
    return cmath.rect(1, math.radians(degrees))


def frame_at(origin: complex, degrees: float, size: float = 1) -> Callable[..., list[complex]]:
    """A function that carries points from a body part's own axes into the picture's."""
    return lambda *points: [origin + point * turn(degrees) * size for point in points]


def rounded(corners: Sequence[complex]) -> list[complex]:
    """Chaikin's corner cutting. A corner that is given twice stays sharp."""
    points = list(corners)
    for _ in range(4):
        edges = zip(points, points[1:] + points[:1], strict=True)
        points = [a + (b - a) * share for a, b in edges for share in (0.25, 0.75)]
    return points


class Brush:
    """Paints one oversampled, transparent picture. `fineness` multiplies its pixels, for art that is seen close up."""

    def __init__(self, width: float, height: float, fineness: int = 1) -> None:
        self.size = (fineness * round(width * PIXELS_PER_UNIT), fineness * round(height * PIXELS_PER_UNIT))
        self.scale = fineness * PIXELS_PER_UNIT * OVERSAMPLING
        self.image = Image.new("RGBA", (self.size[0] * OVERSAMPLING, self.size[1] * OVERSAMPLING))

    def polygon(self, colour: Colour, points: Sequence[complex]) -> None:
        ImageDraw.Draw(self.image).polygon([(p.real * self.scale, p.imag * self.scale) for p in points], fill=colour)

    def blob(self, colour: Colour, corners: Sequence[complex]) -> None:
        self.polygon(colour, rounded(corners))

    def oval(self, colour: Colour, centre: complex, across: float, down: float | None = None) -> None:
        rim = [turn(degrees) for degrees in range(0, 360, 6)]
        self.polygon(colour, [centre + complex(p.real * across, p.imag * (down or across)) for p in rim])

    def stroke(self, colour: Colour, points: Sequence[complex], radii: Sequence[float]) -> None:
        """A round-ended line through `points`, whose half-width runs through `radii`."""
        along = np.linspace(0, 1, 24 * len(points))
        centres = np.asarray(np.interp(along, np.linspace(0, 1, len(points)), points))
        for centre, radius in zip(centres, np.interp(along, np.linspace(0, 1, len(radii)), radii), strict=True):
            self.oval(colour, complex(centre), float(radius))

    def rim(self, colour: Colour, toward: complex, strength: float) -> None:
        """Tint the edges that face `toward`: moonlight from above, or shade from below."""
        shape = self.image.getchannel("A")
        moved = ImageChops.offset(shape, round(-toward.real * self.scale), round(-toward.imag * self.scale))
        edge = ImageChops.subtract(shape, moved).point(lambda alpha: round(alpha * strength))
        self.image.paste((*colour, 255), mask=edge)

    def outline(self, width: float = 2.2, colour: Colour = INK) -> None:
        spread = self.image.getchannel("A").filter(ImageFilter.GaussianBlur(width * self.scale / 1.6))
        under = Image.new("RGBA", self.image.size, colour)
        under.putalpha(spread.point(lambda alpha: 255 * (alpha > 14)))
        self.image = Image.alpha_composite(under, self.image)

    def blur(self, radius: float) -> None:
        self.image = self.image.convert("RGBa").filter(ImageFilter.GaussianBlur(radius * self.scale)).convert("RGBA")

    def finish(self) -> Picture:
        return self.image.resize(self.size, Image.Resampling.LANCZOS)


def sheet(rows: Sequence[Sequence[Picture]]) -> Picture:
    """Lay equal-sized pictures out in a grid."""
    width, height = rows[0][0].size
    grid = Image.new("RGBA", (width * max(map(len, rows)), height * len(rows)))
    for down, row in enumerate(rows):
        for across, picture in enumerate(row):
            grid.paste(picture, (across * width, down * height))
    return grid
