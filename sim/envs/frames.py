"""A plain picture of a whole world from above, for `render_mode="rgb_array"`."""

from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from sim.envs.interface import Array
from sim.model.terms import Action, Ground
from sim.world.world import World

SIDE = 528  # Pixels on the longer side. Video codecs want multiples of 16.
SMALLEST_SHEEP = 1.5  # Its radius in pixels.
GROUNDS = np.array([(96, 104, 66), (30, 70, 44), (110, 110, 118), (52, 96, 150)], np.float32)
GRASS, DARK_WOOL, LIGHT_WOOL = np.array([(92, 140, 70), (58, 50, 48), (245, 240, 228)], np.float32)
RINGS = [action.colour for action in Action]
HORN, INK, WOLF, OTHER_WOLF = (232, 214, 170), (20, 20, 24), (225, 60, 50), (150, 60, 160)


def frame(world: World) -> Array:
    """An alarmed sheep is ringed in the colour of what it is doing. One that no wolf can see is only that."""
    rows, size = world.config.terrain.map, world.config.world.size
    width, height = (len(rows[0]), len(rows)) if rows else (size, size)
    terrain, grass = world.terrain[:height, :width], world.grass[:height, :width]
    colours = GROUNDS[terrain]
    colours += ((terrain == Ground.OPEN) * grass**2)[..., None] * (GRASS - GROUNDS[Ground.OPEN])
    pixels = [16 * max(round(SIDE * tiles / max(width, height) / 16), 1) for tiles in (width, height)]
    picture = Image.fromarray(colours.astype(np.uint8)).resize((pixels[0], pixels[1]), Image.Resampling.NEAREST)
    pen, radius = ImageDraw.Draw(picture), max(0.4 * SIDE / max(width, height), SMALLEST_SHEEP)

    def at(x: Any, y: Any) -> complex:
        return complex((x + 0.5) % size * pixels[0] / width, (y + 0.5) % size * pixels[1] / height)

    for sheep in world.sheep:
        to_go = 1 - world.phase
        _draw_sheep(pen, sheep, at(sheep["x"] - to_go * sheep["dx"], sheep["y"] - to_go * sheep["dy"]), radius)
    for wolf in world.wolves:
        _draw_wolf(pen, at(wolf["x"], wolf["y"]), 1j ** int(wolf["heading"] - 1) * radius, OTHER_WOLF)
    for wolf in world.pack if len(world.pack) else [world.player]:
        _draw_wolf(pen, at(wolf["x"], wolf["y"]), complex(wolf["dx"], wolf["dy"]) * radius, WOLF)
    return np.array(picture)


def _draw_sheep(pen: ImageDraw.ImageDraw, sheep: Any, place: complex, radius: float) -> None:
    wool = tuple((DARK_WOOL + sheep["wool"] * (LIGHT_WOOL - DARK_WOOL)).astype(int).tolist())
    ring = RINGS[sheep["action"]] if sheep["alarm"] else None
    pen.ellipse(_square(place, radius + bool(ring)), wool if sheep["seen"] else None, ring, 2)
    if sheep["seen"]:
        facing = complex(sheep["facing_x"], sheep["facing_y"]) * radius
        horns = [place + facing * (1 + 1j * side * sheep["horns"]) for side in (1, -1)]
        pen.line([(tip.real, tip.imag) for tip in horns], HORN, 2)
        pen.ellipse(_square(place + facing, radius / 3), INK)


def _draw_wolf(pen: ImageDraw.ImageDraw, place: complex, facing: complex, colour: tuple[int, int, int]) -> None:
    corners = [place + facing * corner for corner in (2, -1.4 + 1.3j, -0.7, -1.4 - 1.3j)]
    pen.polygon([(corner.real, corner.imag) for corner in corners], colour, INK)


def _square(middle: complex, radius: float) -> tuple[float, float, float, float]:
    return middle.real - radius, middle.imag - radius, middle.real + radius, middle.imag + radius
