"""Visits watch mode, the inspector and replays.

`python -m tests.game.watch_tour FOLDER [WIDTH] [TEXT_SIZE] [TICKS]` saves pictures.
"""

import math
import os
import sys
import tempfile
from dataclasses import replace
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
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS
from tests.game.driver import Driver


def pages(game, name):
    for number, page in enumerate(PAGES, 1):
        game.press(str(number))
        game.frames(2, 0.1)
        yield f"{name}-{page}"


def short(name, ticks, preset="moor"):
    """A round that ends early."""
    return replace(ROUNDS[name].comparison(Setup(sim.preset(preset))), ticks=ticks)


def watch(game, name, ticks, *, played=None, seed=1, preset="moor"):
    """Open a round of so many ticks, and play all or some of it."""
    game.app.switch(lambda app: Watch(app, [short(name, ticks, preset)], seed, waits=True))
    scene = game.scene
    scene.pace.budget = math.inf
    if played != 0:
        scene.started, scene.pace.held = True, played is not None
        scene.contest.advance((played or ticks) * scene.contest.shown.substeps)
    game.frames(4, 0.1)
    return scene


def tour(game, ticks=1500):
    game.choose("Watch")
    yield "menu"
    game.choose("Choose a round")
    yield "rounds"
    game.choose("Back", "Your own question")
    yield "own"
    game.choose("Right flock", "Mates")
    yield "dials"
    watch(game, "inheritance", ticks, played=0)
    yield "waiting"
    for name in ("fashion", "paper", "learning", "gait"):
        watch(game, name, ticks)
        yield name
    watch(game, "mates", 2 * ticks, played=ticks)
    yield "held"
    game.press(*"TTT")
    yield from pages(game, "watch")
    game.press("ESCAPE", "R")
    game.frames(4, 0.1)
    yield "taken"
    scene = watch(game, "cull", ticks // 5)
    game.press("G")
    while not scene.repeats.over:
        game.scene.update(0)
    game.frames()
    yield "dots"

    for preset in ("paper", "meadow"):
        world = sim.World(sim.preset(preset), seed=1, player=True)
        game.app.switch(lambda app, world=world: Sandbox(app, world))
        world.run(min(ticks, 300), "chaser")
        game.frames(4, 0.1)
        yield from pages(game, preset)

    game.app.switch(lambda app: Nights(app, Campaign.begin(1)))
    path = game.scene.inspector.exports.paths[0]
    game.play("chaser", 6)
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


def main(folder, width=1280, text_size=1, ticks=1500):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as profile:
        game = Driver(Path(profile), size=(int(width), int(width) * 9 // 16))
        game.app.preferences.text_size = float(text_size)
        for number, name in enumerate(tour(game, int(ticks))):
            game.app.fade = 0
            game.app.draw()
            pygame.image.save(game.app.canvas.surface, Path(folder) / f"{number:02}-{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
