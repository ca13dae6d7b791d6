"""What `skittish run` and `skittish breed` do, with their progress and their words."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import sim
from sim.base import outputs, stopping
from sim.base.errors import SkittishError, whole_number
from sim.lab.record_files import RecordFiles
from sim.model.commands import needs_player
from sim.model.config import MAX_RUN_TICKS, Config
from sim.model.settings import seed_or_drawn
from sim.shadow import find_hunter
from sim.study.series import traits_in
from sim.world.flock import Flock, check_founding
from sim.world.progress import load_engine, progress_bars, stretches

if TYPE_CHECKING:
    from sim.world.world import World

MAX_GENERATIONS = 10_000
RECORDED_TICKS_AT_ONCE = 20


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
) -> tuple["World", BaseException | None]:
    """Return the world, and what stopped the run early or kept it from being saved."""
    # Refuse what can be refused before the wait for the engine, or a long run.
    whole_number("--ticks", ticks, 0, MAX_RUN_TICKS)
    wolf = None if hunter is None else find_hunter(hunter)
    if isinstance(start, Start):
        start = start._replace(seed=seed_or_drawn(start.seed))
        check_founding(start.config, start.founders)

    with files.claimed() as records, progress_bars() as bars:
        tables = (outputs.Output(path, "record") for path in records)
        outputs.check(*tables, outputs.wanted(save, "world"), outputs.wanted(save_flock, "flock"))
        load_engine(bars)
        if isinstance(start, Start):
            world = sim.World(start.config, start.seed, needs_player(wolf), start.founders)
        else:
            world = sim.World.load(start)
        if device:
            world.configure({"brain.device": device})
        world.run(0, wolf)  # A saved world may have no wolf for the hunter.
        task, end = bars.add_task("Running", total=ticks), world.tick + ticks
        try:
            with stopping.Hold() as hold, _saving(world, save, save_flock), files.recording(world) as recorder:
                for stretch in stretches(world, ticks):
                    if files.wanted:  # No tick may be played and not recorded.
                        recorder.run(min(stretch, RECORDED_TICKS_AT_ONCE), wolf)
                        hold.deliver()
                    else:
                        with hold.lifted():
                            world.run(stretch, wolf)
                    bars.update(task, completed=ticks - (end - world.tick), description=f"{world.population:,} sheep")
        except (KeyboardInterrupt, SkittishError) as error:
            return world, error
    return world, None


def _saving(world: "World", save: Path | None, save_flock: Path | None) -> ExitStack:
    """Each is tried however the run ends, even if the other fails."""
    saves = ExitStack()
    if save_flock:
        saves.callback(lambda: world.flock().save(save_flock))
    if save:
        saves.callback(world.save, save)
    return saves


def breed(config: Config, seed: int | None, generations: int, out: Path) -> None:
    """Ctrl-C keeps the last whole generation of the search."""
    from sim.lab import breed as breeding

    whole_number("--generations", generations, 0, MAX_GENERATIONS)
    seed = seed_or_drawn(seed)
    outputs.Output(out, "flock").check()
    done, flock = 0, None

    def keep(founders: Flock) -> None:
        nonlocal done, flock
        done, flock = done + 1, founders
        bars.advance(task)

    with stopping.Hold() as hold:
        try:
            with hold.lifted(), progress_bars() as bars:
                load_engine(bars)
                task = bars.add_task("Breeding", total=generations)
                flock = breeding.breed(config, seed, generations, keep)
        finally:
            if flock is not None:
                flock.save(out)
                print(f"Seed {seed}, generation {done} of {generations}: wrote {len(flock)} founders to {out}")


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
