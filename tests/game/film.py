"""Records the README's animation and screenshot from the real game: `python -m tests.game.film`.

The scripted chaser works the gamepad. The film is a first night, the season, the dusk, and the same chase again.
"""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from game.app import FRAME
from tests.game.driver import Driver

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SEED, HUNTER = 2, "chaser"
WINDOW, SIZE, FRAMES_A_SECOND = (960, 540), (640, 360), 15
DUSK_HELD_MILLISECONDS = 2000


def shots(game, seconds, speed=1):
    for _ in range(round(seconds * FRAMES_A_SECOND)):
        for _ in range(speed * 60 // FRAMES_A_SECOND):
            if game.showing == "Nights":
                game.steer(game.hunt.world.hunter_command(HUNTER))
            elif game.showing == "SeasonLapse":
                game.scene.showing.result()
            game.app.advance(FRAME)
        game.app.draw()
        surface = game.app.canvas.surface
        yield Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def record(game):
    """Each scene's frames."""
    game.app.preferences.prompts = False
    game.choose("New hunt")
    game.focus("Goal")
    game.press("LEFT")
    game.choose("Start")
    game.play(HUNTER, 3)
    yield list(shots(game, 3.5))
    while game.hunt.running:
        game.hunt.substep(game.hunt.world.hunter_command(HUNTER))
    game.play(None)
    game.choose(next(gift.name for gift in game.scene.gifts if not (gift.taste or gift.counters)))
    game.scene.playing.wait()
    game.frames(20)
    game.scene.judging.wait()
    yield list(shots(game, 2.5, speed=3))
    while game.showing != "DuskCard":
        game.app.advance(FRAME)
    game.app.fade = 0
    yield list(shots(game, 3))
    game.press("RETURN")
    game.play(HUNTER, 6.5)
    yield list(shots(game, 3.5))


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        driver = Driver(Path(folder), WINDOW, SEED)
        night, season, dusk, next_night = record(driver)
        driver.close()
    dusk[-1].save(IMAGES / "play.png", optimize=True)
    first, *rest = (frame.resize(SIZE, Image.Resampling.LANCZOS) for frame in (*night, *season, *dusk, *next_night))
    durations = [1000 // FRAMES_A_SECOND] * (1 + len(rest))
    durations[-len(next_night) - 1] = DUSK_HELD_MILLISECONDS
    first.save(IMAGES / "play.webp", save_all=True, append_images=rest, duration=durations, quality=35, loop=0)
