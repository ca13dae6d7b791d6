"""From the command line's options to a running window."""

import gc
import math
from functools import partial
from pathlib import Path

import pygame

import sim
from game.app import App
from game.profile import Profile
from game.scenes.loading import Loading
from game.scenes.new_game import random_seed
from game.scenes.nights import Nights
from game.scenes.sandbox import Sandbox
from game.scenes.scene import Scene
from game.scenes.title import Title
from sim.campaign.nights import Campaign
from sim.cli import WorldOptions


def start(options: WorldOptions, seconds: float | None, screenshot: Path | None) -> None:
    config, founders = options.settings(), options.flock()
    if screenshot and (screenshot.suffix.lower() != ".png" or not screenshot.parent.is_dir()):
        raise sim.SkittishError(f"--screenshot must name a .png file in a folder that exists; got {screenshot}.")

    def first_scene(app: App) -> Scene:
        gc.freeze()  # The compiler leaves so many objects that sweeping them would drop frames.
        seed = random_seed() if options.seed is None else options.seed
        if founders is not None or config != sim.preset("meadow"):
            return Sandbox(app, sim.World(config, seed, player=True, founders=founders))
        return Nights(app, Campaign.begin(seed), practice=True) if seconds else app.home(app)

    app = App(Profile(), home=partial(Title, seed=options.seed))
    app.push(Loading(app, first_scene))
    app.run(seconds or math.inf)
    if screenshot:
        try:
            pygame.image.save(app.canvas.surface, screenshot)
        except (pygame.error, OSError) as error:
            raise sim.SkittishError(f"Cannot write {screenshot}: {error}") from error
