"""Visits watch mode, the inspector and replays: `python -m tests.game.watch_tour FOLDER` saves pictures."""

import math
import os
import sys
import tempfile
from pathlib import Path

import pygame

import sim
from game.inspector.panel import PAGES
from game.scenes.campaign.nights import Nights
from game.scenes.sandbox import Sandbox
from game.scenes.watching.single import Replay
from game.scenes.watching.watch import Watch
from sim.campaign.nights import Campaign
from sim.replay import Recording
from tests.game.driver import Driver


def pages(game, name):
    for number, page in enumerate(PAGES, 1):
        game.press(str(number))
        yield f"{name}-{page}"


def watch(game, pairing, ticks, seed=1):
    game.app.switch(lambda app: Watch(app, [pairing], sim.preset("meadow"), seed))
    game.scene.pace.budget = math.inf
    game.scene.contest.advance(12 * ticks)
    game.frames(4, 0.1)
    return game.scene


def tour(game, ticks=1500):
    game.choose("Watch")
    yield "menu"
    watch(game, "gait", ticks)
    game.press("H")
    yield "watch"
    game.press("T", "T")
    yield "watch-tinted"
    game.press("5", "ESCAPE", *"TTTTTT")
    yield from pages(game, "watch")
    game.press("ESCAPE", "R")
    game.frames(4, 0.1)
    yield "watch-taken"

    game.app.switch(lambda app: Sandbox(app, sim.World(sim.preset("paper"), seed=1, player=True)))
    game.scene.hunt.fast_forward(12 * ticks // 2, sim.Command())
    game.frames(4, 0.1)
    yield from pages(game, "paper")

    game.app.switch(lambda app: Nights(app, Campaign.begin(1)))
    path = game.scene.inspector.exports.paths[0]
    game.play("chaser", ticks / 50)
    game.press("1")
    yield "hunt"
    game.app.switch(lambda app: Replay(app, Recording(path)))
    game.press("RIGHT")
    game.frames(4, 0.1)
    yield "replay"
    game.press("3")
    yield "replay-traits"
    game.app.go_home()
    game.choose("Watch", "Recordings")
    game.frames(4, 0.1)
    yield "recordings"


def main(folder, width=960):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as profile:
        game = Driver(Path(profile), size=(int(width), int(width) * 9 // 16))
        for number, name in enumerate(tour(game)):
            pygame.image.save(game.app.canvas.surface, Path(folder) / f"{number:02}-{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
