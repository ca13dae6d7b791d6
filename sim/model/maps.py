"""A host's own map. It is kept in the setting `terrain.map` as rows of text, so it goes wherever settings go."""

import hashlib
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base import typed
from sim.base.errors import SkittishError
from sim.base.writing import FilePath, named
from sim.model.fields import Names
from sim.model.terms import Ground

KEY = "terrain.map"
SYMBOLS = ".*#~"  # In the order of `Ground`.
LONGEST_SIDE = 512
SHORTEST_SIDE = 2
LEAST_CHROMA, DARKEST_OPEN, LIGHTEST_ROCK = 40, 176, 144  # Out of 255.
PICTURES = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "TGA", "PPM")  # Not EPS, which Pillow would run as a program.
_TEXT_KEY = ". for open ground, * for cover, # for rock and ~ for water"
_PICTURE_KEY = "white for open ground, green for cover, black for rock and blue for water"


def side_of(rows: Names) -> int:
    """The `world.size` of a map. Rock fills the rest, so widely that the shortest way is never round the torus."""
    return 2 * max(len(rows), len(rows[0]))


def ground_of(rows: Names) -> NDArray[np.uint8]:
    """At [y, x], the `Ground` there."""
    grounds = "".join(rows).encode().translate(bytes.maketrans(SYMBOLS.encode(), bytes(Ground)))
    return np.frombuffer(grounds, np.uint8).reshape(len(rows), -1)


def label(rows: Names) -> str:
    """A few words that tell one map from another."""
    digest = hashlib.sha256("/".join(rows).encode()).hexdigest()[:8]
    return f"{len(rows[0])} × {len(rows)} map {digest}" if rows else "none"


def middle_of(ground: NDArray[np.uint8]) -> tuple[int, int]:
    """The x and y of the open tile nearest to the middle, where the player starts."""
    tiles = np.argwhere(ground == Ground.OPEN)
    y, x = tiles[((tiles - np.array(ground.shape) // 2) ** 2).sum(axis=1).argmin()].tolist()
    return x, y


def room_on(rows: Names) -> int:
    """The number of tiles that can be stood on."""
    return sum(row.count(SYMBOLS[ground]) for row in rows for ground in (Ground.OPEN, Ground.THICKET))


def beside(values: Mapping[str, Any], folder: FilePath = ".") -> dict[str, Any]:
    """Return dotted settings in which a map that is given as the name of a file in this folder has been read."""
    given = values.get(KEY)
    is_a_file = isinstance(given, os.PathLike) or (
        isinstance(given, str) and "\n" not in given and given.strip(f"{SYMBOLS}[] ")
    )
    return {**values, KEY: read(Path(folder) / named(values[KEY]))} if is_a_file else dict(values)


def read(path: Path) -> Names:
    """From a text file, or a picture with a pixel for each tile."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        # It warns of odd metadata, and of sizes far beyond those that are refused here.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=PICTURES) as picture:
            _check_sides(*picture.size, what=f"{path} has a pixel for each tile, and")
            given: Any = ImageOps.exif_transpose(picture)
    except UnidentifiedImageError:
        if path.suffix.lower() in Image.registered_extensions():
            raise SkittishError(f"{path} is damaged, or is none of {', '.join(PICTURES)}. Save it as PNG.") from None
        given = typed.read_text(path)
    except SkittishError:
        raise
    except Exception as error:  # Each of its decoders has errors of its own.
        raise SkittishError(f"Cannot read the map {path}: {getattr(error, 'strerror', None) or error}.") from None
    try:
        return _checked(_as_text(given))
    except SkittishError as error:
        raise SkittishError(f"In {path}: {error}") from None


def rows_of(given: Any) -> Names:
    """From text, a list of rows, a table of `Ground` numbers, a table of colours or a Pillow image. Empty is no map."""
    if isinstance(given, str | list | tuple) and (not given or given == "[]"):
        return ()
    return _checked(_as_text(given))


def _as_text(given: Any) -> Names:
    if isinstance(given, str):
        given = given.strip().splitlines()
    if isinstance(given, list | tuple) and all(isinstance(row, str) for row in given):
        return tuple(row.strip() for row in given)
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
    return tuple(row.tobytes().decode() for row in np.frombuffer(SYMBOLS.encode(), np.uint8)[table.astype(int)])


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


def _check_sides(width: int, height: int, what: str = "A map") -> None:
    if not SHORTEST_SIDE <= min(width, height) <= max(width, height) <= LONGEST_SIDE:
        raise SkittishError(
            f"{what} must be from {SHORTEST_SIDE} to {LONGEST_SIDE} tiles on each side; got {width} × {height}."
        )


def _checked(rows: Names) -> Names:
    for y, row in enumerate(rows):
        if rest := row.lstrip(SYMBOLS):
            raise SkittishError(f"The map has {rest[0]!r} at x = {len(row) - len(rest)}, y = {y}. Use {_TEXT_KEY}.")
        if len(row) != len(rows[0]):
            raise SkittishError(f"The map's first row has {len(rows[0])} tiles, but the row y = {y} has {len(row)}.")
    _check_sides(len(rows[0]) if rows else 0, len(rows))
    if not any(SYMBOLS[Ground.OPEN] in row for row in rows):
        raise SkittishError("The map has no open ground, so no grass could grow.")
    return rows
