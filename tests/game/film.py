"""Records the README's animation and screenshot from the real game: `python -m tests.game.film`.

The scripted chaser works the gamepad. The film is the end of a night, then its dawn card.
"""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from sim.campaign import rules
from tests.game.driver import Driver

IMAGES = Path(__file__).parents[2] / "docs" / "images"
NIGHT, SECONDS, FRAMES_A_SECOND = 3, 7, 20
SIZE, CARD_MILLISECONDS = (800, 450), 3500


def picture(game):
    surface = game.app.canvas.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def record(game):
    game.choose("New hunt", "Start")
    for _ in range(NIGHT - 1):
        game.play("chaser")
        game.press("RETURN")
    game.play("chaser", rules.NIGHT_SECONDS - SECONDS - 2)
    frames = []
    for _ in range(SECONDS * FRAMES_A_SECOND):
        for _ in range(60 // FRAMES_A_SECOND):
            game.steer(game.hunt.world.hunter_command("chaser"))
            game.frames()
        frames.append(picture(game))
    game.play("chaser")
    assert game.showing == "DawnCard"
    game.app.profile.folder.wait_for_writes()
    return [*frames, picture(game)]


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        frames = record(Driver(Path(folder), size=(1280, 720)))
    IMAGES.mkdir(parents=True, exist_ok=True)
    frames[len(frames) // 2].save(IMAGES / "play.png", optimize=True)
    first, *rest = (frame.resize(SIZE, Image.Resampling.LANCZOS) for frame in frames)
    durations = [1000 // FRAMES_A_SECOND] * len(rest) + [CARD_MILLISECONDS]
    first.save(IMAGES / "play.webp", save_all=True, append_images=rest, duration=durations, quality=60, loop=0)
