"""`skittish watch` and `skittish replay`. Heavy imports wait until a command runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

import sim
from game.cli.view_options import ViewOptions
from sim.base.errors import SkittishError, choose
from sim.cli.app import WorldOptions
from sim.model.commands import needs_player
from sim.study.pairings import PAIRINGS

if TYPE_CHECKING:
    from game.scenes.scene import Host
    from game.scenes.world import WorldScene

Seconds = Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=10**9))]


def watch(
    pairing: str | None = None,
    /,
    *,
    options: WorldOptions | None = None,
    hunter: str | None = None,
    load: Path | None = None,
    view: ViewOptions | None = None,
) -> None:
    """Watch two flocks evolve side by side, round after round.

    Parameters
    ----------
    pairing
        wool, gait, cull, mates or learning. Without it, each in turn.
    hunter
        Watch one world instead, under this hunter or .shadow file.
    load
        Watch one saved world instead, just as `run --load` would play it.
    """
    from sim.model.settings import seed_or_drawn
    from sim.shadow import find_hunter

    options, view = options or WorldOptions(), view or ViewOptions()
    if pairing and (hunter or load):
        raise SkittishError("A pairing has its own hunters and worlds, so it takes neither --hunter nor --load.")
    saved = options.saved_world(load) if load else None
    wolf = find_hunter(hunter) if hunter else None
    config, founders = saved.config if saved else options.settings(), options.flock()
    pairings = [name for name in PAIRINGS if PAIRINGS[name].fits(config)]
    if pairing:
        pairings = [choose("With these settings, the pairing", choose("The pairing", pairing, PAIRINGS), pairings)]
    seed = seed_or_drawn(options.seed)
    view.check(load)
    from game.cli.run_viewer import run_viewer
    from game.scenes.watching import single
    from game.scenes.watching.watch import Watch

    def make(app: "Host") -> "WorldScene":
        if saved:
            return single.Solo(app, saved, wolf, hunter)
        if hunter:
            return single.Solo(app, sim.World(config, seed, needs_player(wolf), founders), wolf, hunter)
        return Watch(app, pairings, config, seed, founders)

    run_viewer(make, view)


def replay(
    file: Path,
    /,
    *,
    verify: bool = False,
    at: Seconds = None,
    history: Path | None = None,
    flock: Path | None = None,
    view: ViewOptions | None = None,
) -> None:
    """Watch a recording, check it, or export from it. Checking and exporting open no window.

    Parameters
    ----------
    file
        A .replay file.
    verify
        Play all of it through the engine, and exit 0 only if every hash comes out as recorded.
    at
        Start at this many seconds on its timeline.
    history
        Write its history to this CSV file.
    flock
        Write its flock, at the end or --at, to this file for --founders.
    """
    from sim.replay import Recording, export

    view = view or ViewOptions()
    view.check(file, history, flock)
    recording = Recording(file)
    if verify:
        print(export.verified(recording))
    if history:
        export.write_history(recording, history, overwrite=view.force)
    if flock:
        print(export.write_flock(recording, at, flock, overwrite=view.force))
    if view.offscreen or not (verify or history or flock):
        from game.cli.run_viewer import run_viewer
        from game.scenes.watching import single

        def make(app: "Host") -> "WorldScene":
            scene = single.Replay(app, recording)
            scene.seek(scene.playback.moment_within(at or 0))
            return scene

        run_viewer(make, view)
