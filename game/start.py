"""From the command line's options to a running window."""

import math
from importlib import import_module
from pathlib import Path

import sim
from game.app import App
from game.files.profile import Profile
from game.scenes.loading import Loading
from game.scenes.scene import Scene
from game.show.cli import ViewOptions
from sim.base.errors import need_extra
from sim.campaign.nights import Campaign
from sim.cli.app import WorldOptions


def start(options: WorldOptions, seconds: float | None, screenshot: Path | None) -> None:
    config, founders = options.settings(), options.flock()
    ViewOptions(screenshot=screenshot).check(None)
    if config.brain.in_torch:
        need_extra("A deeper brain", "torch", "torch")
        import_module("sim.learn.brain")  # Now, so that the loading screen compiles its schedule too.

    # The scenes are imported once the window is open, since they load the engine.
    def title(app: App) -> Scene:
        from game.scenes.title import Title

        return Title(app, options.seed)

    def first_scene(app: App) -> Scene:
        from game.scenes.new_game import seed_or_random
        from game.scenes.nights import Nights
        from game.scenes.sandbox import Sandbox

        seed = seed_or_random(options.seed)
        if founders is not None or config != sim.preset("meadow"):
            return Sandbox(app, sim.World(config, seed, player=True, founders=founders))
        return Nights(app, Campaign.begin(seed), practice=True) if seconds else app.home(app)

    app = App(Profile(), home=title)
    app.push(Loading(app, first_scene))
    app.run(seconds or math.inf)
    if screenshot:
        app.canvas.save(screenshot)
