"""Finds the art, sounds and fonts."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import pygame

FONTS = {
    "display": ("font_fredoka_one", "FredokaOne-Regular.ttf"),
    "body": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
}
ART_TILE = 128  # pixels to a tile in the art files


@cache
def assets() -> Path:
    # An editable install holds a copy of the assets that goes stale, so a checkout's own come first.
    checkout = Path(__file__).parents[2] / "assets"
    return checkout if (checkout / "generators" / "wolf.py").exists() else Path(str(files("skittish_assets")))


@cache
def art(name: str) -> pygame.Surface:
    return pygame.image.load(assets() / "art" / f"{name}.png").convert_alpha()


def resized(picture: pygame.Surface, factor: float) -> pygame.Surface:
    width, height = picture.get_size()
    return pygame.transform.smoothscale(picture, (max(1, round(width * factor)), max(1, round(height * factor))))


def cell(name: str, grid: tuple[int, int], column: int, row: int) -> pygame.Surface:
    """One picture from a sheet of `grid` (columns, rows)."""
    width, height = art(name).width // grid[0], art(name).height // grid[1]
    return art(name).subsurface(column * width, row * height, width, height)


@lru_cache(maxsize=256)
def icon(name: str, pixels: int) -> pygame.Surface:
    return resized(art(name), pixels / ART_TILE)


def font_file(family: str) -> Path:
    package, name = FONTS[family]
    return Path(str(files(package) / "files" / name))


@lru_cache(maxsize=64)
def font(family: str, pixels: int) -> pygame.Font:
    return pygame.Font(font_file(family), pixels)
