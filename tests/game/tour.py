"""A walk through every screen. `python -m tests.game.tour FOLDER WIDTH HEIGHT` saves a picture of each."""

import os
import sys
import tempfile
from pathlib import Path

import pygame

from sim.campaign import rules
from tests.game.driver import Driver


def tour(game):
    """Yield each screen's name while it is showing."""
    game.frames(3, 0.1)
    yield "title"
    for row in ("Best hunts", "Sandbox"):
        game.choose(row)
        yield row.lower().replace(" ", "-")
        game.press("ESCAPE")
    game.choose("Settings")
    yield "settings"
    for row in ("Keyboard", "Gamepad"):
        game.choose(row)
        yield row.lower()
        game.press("ESCAPE")
    game.press("ESCAPE")
    game.choose("New hunt")
    game.focus("Difficulty")
    game.press("LEFT")
    yield "new-hunt"
    game.choose("Start")
    game.frames(3, 0.1)
    yield "first-prompt"
    game.play("chaser", rules.NIGHT_SECONDS / 3)
    yield "night"
    game.press("ESCAPE")
    yield "pause"
    game.choose("Reading the flock")
    yield "legend"
    game.press("ESCAPE", "ESCAPE")
    for night in range(1, rules.NIGHTS):
        game.play("chaser")
        yield f"dawn-{night}"
        game.press("RETURN")
        game.scene.playing.wait()
        game.frames(5, 0.1)
        yield f"season-{night}"
        game.press("RETURN")
        game.scene.judging.wait()
        game.scene.clock = 9
        game.frames(3, 0.1)
        yield f"dusk-{night}"
        game.press("RETURN")
        game.frames(3, 0.1)
        yield f"night-{night + 1}"
    game.play("chaser")
    game.scene.clock = 9
    game.frames()
    yield "win"
    game.choose("Statistics")
    yield "statistics"
    game.choose("Back", "Challenge")
    yield "bout"
    game.play("chaser")
    yield "challenge-saved"
    game.choose("OK", "Hunt on")
    game.sleep()
    game.press("RETURN", "D")
    game.hunt.progress.belly = 0
    game.play(None)
    yield "loss"
    game.choose("Title", "Field guide")
    yield "guide"
    game.press("ESCAPE")
    game.choose("Challenges")
    yield "challenges"
    game.press("RETURN")
    yield "challenge"
    game.press("ESCAPE", "ESCAPE")
    game.choose("Best hunts")
    yield "bests"
    game.choose("Back", "Sandbox", "World", "World", "Start")
    game.play("chaser", 5)
    game.press("MINUS", "MINUS")
    yield "sandbox-paper"
    game.press(*["MINUS"] * 5)
    yield "whole-world"
    game.press("ESCAPE")
    game.choose("Change the rules")
    yield "rules"


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    pictures = Path(sys.argv[1])
    pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        driver = Driver(Path(folder), size=(int(sys.argv[2]), int(sys.argv[3])))
        driver.app.preferences.text_size = float(sys.argv[4]) if sys.argv[4:] else 1
        for screen in tour(driver):
            pygame.image.save(driver.app.canvas.surface, pictures / f"{screen}.png")
