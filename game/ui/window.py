"""Opens the window."""

import os

import pygame

import sim
from game.ui import resources

SMALLEST = (960, 540)
FIRST_SHARE = 2 / 3  # of the screen's width or height
UNSEEN_DRIVERS = ("offscreen", "dummy")


def in_pixels(event: pygame.Event, window: pygame.Window) -> pygame.Event:
    """On a Retina screen the pointer is placed in points, each of which is several pixels."""
    if hasattr(event, "pos"):
        density = window.get_surface().width / window.size[0]
        event.pos = tuple(round(length * density) for length in event.pos)
    return event


def open_window(size: tuple[int, int], *, chosen: bool = True) -> pygame.Window:
    """A size that the player has not `chosen` grows with the screen, whose pixels may be very small."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver not in UNSEEN_DRIVERS:  # The size may be from a larger screen, since unplugged.
            width, height = pygame.display.get_desktop_sizes()[0]
            if not chosen:
                growth = max(1, FIRST_SHARE * min(width / size[0], height / size[1]))
                size = round(growth * size[0]), round(growth * size[1])
            size = min(size[0], width), min(size[1], height)
        elif not os.environ.get("SDL_VIDEODRIVER"):  # With no screen, SDL falls back on these without being asked.
            raise pygame.error("no display was found")
        if driver == "x11":  # Otherwise SDL loads OpenGL just to copy finished pixels.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window("Skittish", tuple(map(max, size, SMALLEST)), resizable=True, allow_high_dpi=True)
        window.minimum_size = SMALLEST
        window.get_surface()  # gives pictures a pixel format to convert to
    except pygame.error as error:
        raise sim.SkittishError(
            f"Cannot open a window: {error}. `skittish run` and the other headless commands in --help need none."
        ) from error
    pygame.font.init()
    window.set_icon(resources.art("moon"))
    return window
