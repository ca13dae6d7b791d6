"""What `skittish run` and `skittish breed` do, with their progress and their words."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import sim
from sim.base import outputs, stopping
from sim.base.errors import SkittishError, whole_number
from sim.base.outputs import Output
from sim.lab.record_files import RecordFiles
from sim.model.commands import needs_player
from sim.model.config import MAX_RUN_TICKS, Config
from sim.model.settings import seed_or_drawn
from sim.model.traits import traits_of
from sim.shadow import find_hunter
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
    start: Start | Callable[[], "World"],
    ticks: int,
    hunter: str | None,
    save: Path | None,
    save_flock: Path | None,
    files: RecordFiles,
    device: str | None,
    *,
    force: bool,
) -> tuple["World", BaseException | None]:
    """Return the world, and what stopped the run early or kept it from being saved."""
    # Refuse what can be refused before the wait for the engine, or a long run.
    whole_number("--ticks", ticks, 0, MAX_RUN_TICKS)
    wolf = None if hunter is None else find_hunter(hunter)
    if isinstance(start, Start):
        start = start._replace(seed=seed_or_drawn(start.seed))
        check_founding(start.config, start.founders)
    world_file = outputs.wanted(save, "world", overwrite=force)
    flock_file = outputs.wanted(save_flock, "flock", overwrite=force)

    with files.claimed() as records, progress_bars() as bars:
        outputs.check(*records, world_file, flock_file)
        load_engine(bars)
        if isinstance(start, Start):
            world = sim.World(start.config, start.seed, needs_player(wolf), start.founders)
        else:
            world = start()
        if device:
            world.configure({"brain.device": device})
        world.run(0, wolf)  # A saved world may have no wolf for the hunter.
        task, end = bars.add_task("Running", total=ticks), world.tick + ticks
        endings = _Endings()
        saving = _saving(world, world_file, flock_file, endings)
        with endings, stopping.Hold() as hold, saving, endings, files.recording(world) as recorder:
            for stretch in stretches(world, ticks):
                if files.wanted:  # No tick may be played and not recorded.
                    recorder.run(min(stretch, RECORDED_TICKS_AT_ONCE), wolf)
                    hold.deliver()
                else:
                    with hold.lifted():
                        world.run(stretch, wolf)
                bars.update(task, completed=ticks - (end - world.tick), description=f"{world.population:,} sheep")
    return world, endings.as_one()


class _Endings(AbstractContextManager["_Endings"]):
    """Collects the stop or the error that ends each block, so that none hides another."""

    def __init__(self) -> None:
        self._stop: KeyboardInterrupt | None = None
        self._errors: list[str] = []

    def __exit__(self, _kind: object, ending: BaseException | None, _traceback: object) -> bool:
        if isinstance(ending, KeyboardInterrupt):
            self._stop = ending
        elif isinstance(ending, SkittishError):
            self._errors.append(str(ending))
        return isinstance(ending, KeyboardInterrupt | SkittishError)

    def as_one(self) -> BaseException | None:
        return SkittishError(" ".join(self._errors)) if self._errors else self._stop


@contextmanager
def _saving(world: "World", world_file: Output | None, flock_file: Output | None, endings: _Endings) -> Iterator[None]:
    """Each is tried however the run ends, even if the other fails."""
    try:
        yield
    finally:
        if world_file:
            with endings:
                world_file.save(world.save)
        if flock_file:
            with endings:
                if world.extinct:
                    raise SkittishError(f"The flock died out, so nothing was written to {flock_file.path}.")
                flock_file.save(world.flock().save)


def breed(config: Config, seed: int | None, generations: int, out: Path, *, force: bool) -> None:
    """Ctrl-C keeps the last whole generation of the search."""
    from sim.lab import breed as breeding

    whole_number("--generations", generations, 0, MAX_GENERATIONS)
    seed = seed_or_drawn(seed)
    output = Output(out, "flock", overwrite=force)
    output.check()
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
                print(f"Seed {seed}, generation {done} of {generations}: {len(flock)} founders")
                output.save(flock.save)
                print(f"Wrote {out}")


def describe(world: "World") -> str:
    summary, sheep = world.summary(), world.sheep
    ending = "the flock died out" if world.extinct else f"{summary['sheep']:,} sheep"
    deaths = ", ".join(f"{count:,} {cause.replace('_', ' ')}" for cause, count in summary["deaths"].items())
    lines = [
        f"Seed {summary['seed']}, tick {summary['ticks']:,}: {ending}, {summary['wolves']:,} computer wolves",
        f"Births: {summary['births']:,}. Deaths: {deaths}",
    ]
    if not world.extinct:
        names = ["generation", *traits_of(world.config)]
        lines.append("Means: " + ", ".join(f"{name} {sheep[name].mean():.2f}" for name in names))
    lines.append(f"{summary['sheep_steps']:,} sheep-steps in {summary['seconds']:.2f} s. State {summary['state_hash']}")
    return "\n".join(lines)
