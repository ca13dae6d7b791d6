"""What `skittish run` and `skittish breed` do, with their progress and their words."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import sim
from sim import store
from sim.commands import needs_player
from sim.config import MAX_RUN_TICKS, Config
from sim.errors import whole_number
from sim.flock import Flock
from sim.lab.record_files import RecordFiles
from sim.progress import load_engine, progress_bars, stretches
from sim.settings import seed_or_drawn
from sim.shadow import find_hunter
from sim.study.series import traits_in

if TYPE_CHECKING:
    from sim.world import World

MAX_GENERATIONS = 10_000


class Start(NamedTuple):
    config: Config
    seed: int | None
    founders: Flock | None


def run(
    start: Start | Path,
    ticks: int,
    hunter: str | None,
    save: Path | None,
    save_flock: Path | None,
    files: RecordFiles,
    device: str | None,
) -> tuple["World", bool]:
    """Return the world, and whether Ctrl-C stopped it early."""
    # Refuse what can be refused before the wait for the engine, or a long run.
    whole_number("--ticks", ticks, 0, MAX_RUN_TICKS)
    wolf = None if hunter is None else find_hunter(hunter)
    if isinstance(start, Start):
        start = start._replace(seed=seed_or_drawn(start.seed))
    store.check_targets(save, save_flock, *files.prepare())

    with progress_bars() as bars:
        load_engine(bars)
        if isinstance(start, Start):
            world = sim.World(start.config, start.seed, needs_player(wolf), start.founders)
        else:
            world = sim.World.load(start)
        if device:
            world.configure({"brain.device": device})
        task, end, interrupted = bars.add_task("Running", total=ticks), world.tick + ticks, False
        try:
            with files.recording(world) as recorder:
                for stretch in stretches(world, ticks):
                    recorder.run(stretch, wolf)
                    bars.update(task, completed=ticks - (end - world.tick), description=f"{world.population:,} sheep")
        except KeyboardInterrupt:
            interrupted = True
        finally:
            if save:
                world.save(save)
            if save_flock:
                world.flock().save(save_flock)
    return world, interrupted


def breed(config: Config, seed: int | None, generations: int, out: Path) -> str:
    from sim import breed as breeding

    whole_number("--generations", generations, 0, MAX_GENERATIONS)
    seed = seed_or_drawn(seed)
    store.check_targets(out)
    with progress_bars() as bars:
        load_engine(bars)
        task = bars.add_task("Breeding", total=generations)
        flock = breeding.breed(config, seed, generations, lambda: bars.advance(task))
    flock.save(out)
    return f"Seed {seed}: wrote {len(flock)} founders to {out}"


def describe(world: "World") -> str:
    summary, sheep = world.summary(), world.sheep
    ending = "the flock died out" if world.extinct else f"{summary['sheep']:,} sheep"
    deaths = ", ".join(f"{count:,} {cause.replace('_', ' ')}" for cause, count in summary["deaths"].items())
    lines = [
        f"Seed {summary['seed']}, tick {summary['ticks']:,}: {ending}, {summary['wolves']:,} computer wolves",
        f"Births: {summary['births']:,}. Deaths: {deaths}",
    ]
    if not world.extinct:
        names = ["generation", *traits_in(world)]
        lines.append("Means: " + ", ".join(f"{name} {sheep[name].mean():.2f}" for name in names))
    lines.append(f"{summary['sheep_steps']:,} sheep-steps in {summary['seconds']:.2f} s. State {summary['state_hash']}")
    return "\n".join(lines)
