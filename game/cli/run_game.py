"""From the command line's options to a running window."""

import math
from importlib import import_module

import sim
from game.app import App
from game.cli.view_options import ViewOptions
from game.files.profile import Profile
from game.scenes.loading import Loading
from game.scenes.scene import Host, Scene
from sim.base.errors import need_extra
from sim.campaign.nights import Campaign
from sim.cli.app import WorldOptions


def run_game(options: WorldOptions, view: ViewOptions) -> None:
    config, founders = options.settings(), options.flock()
    view.check(None)
    if config.brain.in_torch:
        need_extra("A deeper brain", "torch", "torch")
        import_module("sim.world.batched_turns")  # Now, so that the loading screen compiles its schedule too.

    # The scenes are imported once the window is open, since they load the engine.
    def title(app: Host) -> Scene:
        from game.scenes.title import Title

        return Title(app, options.seed)

    def first_scene(app: Host) -> Scene:
        from game.scenes.campaign.nights import Nights
        from game.scenes.new_game import seed_or_random
        from game.scenes.sandbox import Sandbox

        seed = seed_or_random(options.seed)
        if founders is not None or config != sim.preset("meadow"):
            return Sandbox(app, sim.World(config, seed, player=True, founders=founders))
        return Nights(app, Campaign.begin(seed), practice=True) if view.seconds else app.home(app)

    app = App(Profile(), home=title)
    app.push(Loading(app, first_scene))
    app.run(view.seconds or math.inf)
    if view.screenshot_output:
        app.canvas.save(view.screenshot_output)
