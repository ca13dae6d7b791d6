"""The ground, in daylight colours: cropped turf that tiles seamlessly, and tufts at each stage of regrowth."""

import random

import numpy as np
from PIL import Image

from .brush import Brush, Colour, Picture, sheet, turn

VARIANTS = 12
TURF_PIXELS = 768
BLADES = ((62, 142, 98), (78, 162, 106), (102, 182, 118), (136, 204, 134))
SHOOTS = ((124, 138, 104), (104, 146, 102), (84, 154, 106))
PETALS = ((255, 232, 150), (214, 186, 255))


def seamless_noise(generator: np.random.Generator, waves: float) -> np.ndarray:
    """White noise blurred in frequency space, which wraps round by construction."""
    frequency = np.fft.fftfreq(TURF_PIXELS, 1 / TURF_PIXELS)
    keep = np.exp(-(frequency[:, None] ** 2 + (frequency[None, :] * 1.5) ** 2) / waves**2)
    field = np.fft.ifft2(np.fft.fft2(generator.normal(size=keep.shape)) * keep).real
    return np.asarray(field / field.std())


def turf(lush: Colour, bare: Colour) -> Picture:
    generator = np.random.default_rng(1)
    wear = seamless_noise(generator, 6) + 0.35 * seamless_noise(generator, 30)
    bareness = (0.5 + 0.25 * np.tanh(3 * (wear - 0.5)) + 0.25 * np.tanh(3 * (wear + 0.6)))[..., None]
    colour = (1 - bareness) * np.array(lush) + bareness * np.array(bare)
    flecks = seamless_noise(generator, 90)
    colour += (12 * np.clip((flecks - 2.3) * 4, 0, 1) - 9 * np.clip((-flecks - 2.2) * 4, 0, 1))[..., None]
    return Image.fromarray(colour.astype(np.uint8))


def tuft(stage: int, variant: int) -> Picture:
    """Stage 0 is stubble and 3 is fit to eat. A variant's blades keep their places as they grow."""
    dice, brush, centre = random.Random(variant), Brush(200, 200), 100 + 102j
    patch = [centre + turn(45 * step) * dice.uniform(58, 80) for step in range(8)]
    if stage:
        brush.blob((58, 134, 96, (0, 60, 130, 245)[stage]), patch)
        brush.blur(13)
    roots = [centre + complex(dice.uniform(-44, 44), dice.uniform(-30, 42)) for _ in range(5)]
    for root in sorted(roots[: (2, 3, 4, 5)[stage]], key=lambda point: point.imag):
        shade = dice.randrange(3)
        for lean in (-1.0, 1.0, -0.4, 0.45, 0.0)[: (2, 3, 4, 5)[stage]]:
            height = (8, 14, 21, 38)[stage] * dice.uniform(0.75, 1.2) * (1 - 0.3 * abs(lean))
            foot = root + lean * 7
            tip = foot + complex(lean * height * 0.55 + height * 0.12, -height)
            colour = BLADES[shade + (abs(lean) < 0.5)] if stage == 3 else SHOOTS[stage]
            brush.stroke(colour, [foot, (foot + tip) / 2 - lean * height * 0.1, tip], [2.8, 2.3, 0.5])
    if stage == 3 and variant < len(PETALS):
        for root in roots[:2]:
            for petal in (3.2, -3.2, 3.2j, -3.2j):
                brush.oval(PETALS[variant], root - 26j + petal, 2.7)
            brush.oval((240, 170, 70), root - 26j, 2)
    return brush.finish()


def pictures() -> dict[str, Picture]:
    grass = sheet([[tuft(stage, v) for v in range(VARIANTS)] for stage in range(4)])
    return {"turf": turf((74, 110, 88), (86, 112, 90)), "grass": grass}
