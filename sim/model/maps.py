"""A host's own map. It is kept in the setting `terrain.map` as rows of text, so it goes wherever settings go."""

import hashlib
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.base import typed
from sim.base.errors import SkittishError
from sim.base.writing import FilePath, named
from sim.model.fields import Names
from sim.model.terms import Ground

KEY = "terrain.map"
SYMBOLS = ".*#~"  # In the order of `Ground`.
LONGEST_SIDE = 512
SHORTEST_SIDE = 2
PICTURES = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "TGA", "PPM")  # Not EPS, which Pillow would run as a program.
_TEXT_KEY = ". for open ground, * for cover, # for rock and ~ for water"


def side_of(rows: Names) -> int:
    """The `world.size` of a map. Rock fills the rest, so widely that the shortest way is never round the torus."""
    return 2 * max(len(rows), len(rows[0]))


def label(rows: Names) -> str:
    """A few words that tell one map from another."""
    digest = hashlib.sha256("/".join(rows).encode()).hexdigest()[:8]
    return f"{len(rows[0])} × {len(rows)} map {digest}" if rows else "none"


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
    from sim.model.map_tables import as_rows  # It loads numpy, which `skittish settings` need not wait for.

    return as_rows(given, SYMBOLS)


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
