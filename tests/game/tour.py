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
    game.press("ESCAPE")
    for night in range(1, rules.NIGHTS + 1):
        game.play("chaser")
        assert game.showing == "DawnCard"
        if night in (1, rules.NIGHTS):
            yield f"dawn-{night}"
        game.press("RETURN")
        if night == 1:
            game.play(None, 2)
            yield "day"
    game.scene.verdict.result()
    game.frames()
    yield "win"
    game.choose("Hunt the founders")
    yield "rematch"
    game.play("chaser")
    yield "rematch-over"
    game.choose("Back", "Hunt on")
    game.hunt.progress.belly = 0.01
    game.play(None)
    game.scene.verdict.result()
    game.frames()
    yield "loss"
    game.choose("Title", "Best hunts")
    yield "bests"
    game.choose("Back", "Sandbox", "World", "Start")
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
