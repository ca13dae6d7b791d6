"""Progress bars for the headless commands. They go to stderr, and only to a terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress

import sim

STEPS_IN_A_STRETCH = 1_000_000


def progress_bars() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def load_engine(bars: Progress) -> None:
    task = bars.add_task("Preparing the engine", total=1)
    sim.warm_up(lambda done: bars.update(task, completed=done), apart=True)
    bars.remove_task(task)


def stretches(world: "sim.World", ticks: int) -> Iterator[int]:
    """Yield numbers of ticks to run, each a fraction of a second's work, until `ticks` are done or the flock is."""
    end = world.tick + ticks
    while world.tick < end and not world.extinct:
        yield min(end - world.tick, 1 + STEPS_IN_A_STRETCH // (world.population + 200))
