"""From the command line's options to a running window."""

import math
from dataclasses import replace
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
from sim.model.genome import layout_of


def settings_for(options: WorldOptions, founders: sim.Flock | None) -> sim.Config:
    """The moor is the default. A settings file means what it does to every command, and a flock keeps to its world."""
    if options.preset or options.config:
        return options.settings()
    meadow_genes = layout_of(sim.preset("meadow")).genes
    from_meadow = founders is not None and set(founders.genes) <= set(meadow_genes)
    return replace(options, preset="meadow" if from_meadow else "moor").settings()


def run_game(options: WorldOptions, view: ViewOptions) -> None:
    founders = options.flock()
    config = settings_for(options, founders)
    own_world = bool(founders is not None or options.preset or config != sim.preset("moor"))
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
        if own_world:
            return Sandbox(app, sim.World(config, seed, player=True, founders=founders))
        return Nights(app, Campaign.begin(seed), practice=True) if view.seconds else app.home(app)

    app = App(Profile(), home=title)
    app.push(Loading(app, first_scene, early=not (own_world or view.seconds)))
    app.run(view.seconds or math.inf)
    if view.screenshot_output:
        app.canvas.save(view.screenshot_output)
