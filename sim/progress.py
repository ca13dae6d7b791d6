"""Progress bars for the headless commands. They go to stderr, and only to a terminal."""

from rich.console import Console
from rich.progress import Progress

import sim


def progress_bars() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def load_engine(bars: Progress) -> None:
    task = bars.add_task("Preparing the engine", total=1)
    sim.warm_up(lambda done: bars.update(task, completed=done))
    bars.remove_task(task)
