"""`skittish watch` and `skittish replay`. Heavy imports wait until a command runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

import sim
from game.cli.view_options import ViewOptions
from sim.base import outputs
from sim.base.errors import SkittishError, choose, spelled
from sim.cli.app import WorldOptions
from sim.model.commands import needs_player

if TYPE_CHECKING:
    from game.scenes.scene import Host
    from game.scenes.world import WorldScene
    from sim.study.comparison import Comparison

Seconds = Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=10**9))]


def watch(
    round_or_plan: str | None = None,
    /,
    *,
    options: WorldOptions | None = None,
    wait: bool = False,
    history: Path | None = None,
    conditions: tuple[str, str] | None = None,
    hunter: str | None = None,
    load: Path | None = None,
    view: ViewOptions | None = None,
) -> None:
    """Watch two flocks evolve side by side, round after round. The world is the moor, unless you give another.

    Parameters
    ----------
    round_or_plan
        wool, cull, gait, variation, inheritance, drift, mates, fashion, learning, arms-race, paper, or PLAN.toml.
        Without it, each round in turn.
    wait
        Have each round wait for Enter, at its start and its end.
    history
        Write both flocks' history to this CSV file when the first round ends, for `skittish pool`.
    conditions
        Which two of a plan's conditions to show. Without it, the first two.
    hunter
        Watch one world instead, under this hunter or .shadow file.
    load
        Watch one saved world instead, just as `run --load` would play it.
    """
    options, view = options or WorldOptions(), view or ViewOptions()
    is_plan = round_or_plan is not None and _is_plan(round_or_plan)
    if conditions and not is_plan:
        raise SkittishError("--conditions chooses among a plan's conditions, so it needs a PLAN.toml.")
    if hunter or load:
        if round_or_plan or wait or history:
            raise SkittishError("--hunter and --load show one world, so they take no round, plan, --wait or --history.")
        _watch_one_world(options, hunter, load, view)
        return
    rounds, seed = _plan(str(round_or_plan), options, conditions or ()) if is_plan else _rounds(round_or_plan, options)
    view.check(None, history)
    output = outputs.wanted(history, "history", overwrite=view.force)
    from game.cli.run_viewer import run_viewer
    from game.scenes.watching.watch import Watch

    run_viewer(lambda app: Watch(app, rounds, seed, waits=wait, history=output), view)


def _is_plan(word: str) -> bool:
    from sim.study.rounds import ROUNDS

    return spelled(word) not in ROUNDS and (bool(Path(word).suffix) or Path(word).expanduser().is_file())


def _plan(path: str, options: WorldOptions, conditions: Sequence[str]) -> tuple[list["Comparison"], int]:
    from game.scenes.watching.plans import comparison_of
    from sim.lab import read_plan
    from sim.model.settings import seed_or_drawn

    if replace(options, seed=None) != WorldOptions():
        raise SkittishError("A plan has its own worlds, so it takes no --preset, --config, --set or --founders.")
    plan = read_plan(path)
    return [comparison_of(plan, conditions)], plan.seed if options.seed is None else seed_or_drawn(options.seed)


def _rounds(name: str | None, options: WorldOptions) -> tuple[list["Comparison"], int]:
    from game.cli.run_game import settings_for
    from sim.model.settings import seed_or_drawn
    from sim.study.pairings import Setup
    from sim.study.rounds import ROUNDS, rounds_for

    founders = options.flock()
    setup = Setup(settings_for(options, founders), founders, options.chosen())
    fitting = rounds_for(setup)
    if not fitting:
        raise SkittishError("No round makes sense with these settings. To watch one such world, give --hunter.")
    names = [choose("With these settings, the round", choose("The round", name, ROUNDS), fitting)] if name else fitting
    return [fitting[name].comparison(setup) for name in names], seed_or_drawn(options.seed)


def _watch_one_world(options: WorldOptions, hunter: str | None, load: Path | None, view: ViewOptions) -> None:
    from game.cli.run_game import settings_for
    from sim.model.settings import seed_or_drawn
    from sim.shadow import find_hunter

    saved = options.saved_world(load) if load else None
    wolf, founders = find_hunter(hunter) if hunter else None, options.flock()
    config, seed = saved.config if saved else settings_for(options, founders), seed_or_drawn(options.seed)
    view.check(load)
    from game.cli.run_viewer import run_viewer
    from game.scenes.watching.single import Solo

    run_viewer(
        lambda app: Solo(app, saved or sim.World(config, seed, needs_player(wolf), founders), wolf, hunter), view
    )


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
