"""Maps as tables of numbers or colours, to and from their rows of text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.model.fields import Names
from sim.model.terms import Ground

LEAST_CHROMA, DARKEST_OPEN, LIGHTEST_ROCK = 40, 176, 144  # Out of 255.
_PICTURE_KEY = "white for open ground, green for cover, black for rock and blue for water"


def ground_of(rows: Names, symbols: str) -> NDArray[np.uint8]:
    """At [y, x], the `Ground` there."""
    grounds = "".join(rows).encode().translate(bytes.maketrans(symbols.encode(), bytes(Ground)))
    return np.frombuffer(grounds, np.uint8).reshape(len(rows), -1)


def middle_of(ground: NDArray[np.uint8]) -> tuple[int, int]:
    """The x and y of the open tile nearest to the middle, where the player starts."""
    tiles = np.argwhere(ground == Ground.OPEN)
    y, x = tiles[((tiles - np.array(ground.shape) // 2) ** 2).sum(axis=1).argmin()].tolist()
    return x, y


def as_rows(given: Any, symbols: str) -> Names:
    try:
        table = np.asarray(_colours(given) if hasattr(given, "convert") else given)
    except ValueError:
        raise SkittishError("A map's rows must all be of one length.") from None
    if table.ndim == 3 and table.shape[2] in (3, 4) and table.dtype.kind in "iu":
        table = _by_colour(table.astype(int))
    if table.ndim == 2 and table.dtype.kind == "U":
        return tuple("".join(row) for row in table.tolist())
    if table.ndim != 2 or table.dtype.kind not in "iuf":  # True might mean a wall or a floor.
        raise SkittishError(
            "A map must be rows of text, a picture, or a table of sim.Ground numbers; "
            f"got {table.dtype.name} in the shape {table.shape}."
        )
    for y, x in np.argwhere(~np.isin(table, list(Ground))):
        numbers = ", ".join(f"{ground.value} for {ground.name.lower()}" for ground in Ground)
        raise SkittishError(f"The map has {table[y, x]} at x = {x}, y = {y}. Use {numbers}.")
    return tuple(row.tobytes().decode() for row in np.frombuffer(symbols.encode(), np.uint8)[table.astype(int)])


def _colours(picture: Any) -> Any:
    if picture.mode.startswith("I;16"):  # Pillow would take all but the blackest of its greys for white.
        return np.dstack([np.asarray(picture) >> 8] * 3)
    return picture.convert("RGBA")


def _by_colour(pixels: NDArray[Any]) -> NDArray[Any]:
    """Any clear shade will do, and what is transparent is open."""
    colours, lightness = pixels[..., :3], pixels[..., :3].mean(axis=2)
    red, green, blue = np.moveaxis(colours, 2, 0)
    grey = np.ptp(colours, axis=2) < LEAST_CHROMA
    rules = [
        ((pixels[..., 3:] < 128).any(axis=2) | (grey & (lightness >= DARKEST_OPEN)), Ground.OPEN),
        (grey & (lightness <= LIGHTEST_ROCK), Ground.ROCK),
        (~grey & (green > red) & (green > blue), Ground.THICKET),
        (~grey & (blue > red), Ground.WATER),
    ]
    ground = np.select([fits for fits, _ in rules], [kind.value for _, kind in rules], -1)
    for y, x in np.argwhere(ground < 0):
        raise SkittishError(f"The map has the colour {colours[y, x].tolist()} at x = {x}, y = {y}. Use {_PICTURE_KEY}.")
    return ground
