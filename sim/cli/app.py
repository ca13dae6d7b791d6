"""The headless commands. Heavy imports wait until a command runs, so that `--help` is quick."""

import atexit
import gc
import json as json_module
import os
import sys
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, CycloptsError, Parameter

import sim
from sim.base.errors import SkittishError
from sim.cli import lab as lab_commands

if TYPE_CHECKING:
    from sim.model.config import Config
    from sim.world.flock import Flock


def _installed_version() -> str:
    """Cyclopts would look for a distribution called `sim`."""
    from importlib.metadata import version

    return version("skittish")


@Parameter(name="*")
@dataclass
class WorldOptions:
    preset: str | None = None
    """meadow (the default), paper or poster."""
    seed: int | None = None
    """The same seed gives the same world. Without it, one is drawn and shown."""
    config: Path | None = None
    """A TOML file of settings, applied over the preset. It may name its own `preset`."""
    set: Annotated[list[str] | None, Parameter(name="--set")] = None
    """One setting as key=value, applied last. Repeat it for more."""
    founders: Path | None = None
    """A saved flock to start from."""

    def settings(self) -> "Config":
        from sim.base import typed
        from sim.model import settings

        values = settings.flatten(typed.read_toml(self.config)) if self.config else {}
        named_in_file = values.pop("preset", "meadow")
        return settings.preset(self.preset or named_in_file, values | typed.parse_pairs(self.set or ()))

    def flock(self) -> "Flock | None":
        return sim.Flock.load(self.founders) if self.founders else None

    def refuse_beside(self, load: Path | None) -> None:
        if load and self != WorldOptions():
            raise SkittishError("A saved world has its own settings, seed and founders, so --load takes none of them.")


def run(
    *,
    options: WorldOptions | None = None,
    ticks: int = 1000,
    hunter: str | None = None,
    device: str | None = None,
    json: bool = False,
    load: Path | None = None,
    save: Path | None = None,
    save_flock: Path | None = None,
    records: lab_commands.RecordOptions | None = None,
) -> None:
    """Run one world without a window.

    Parameters
    ----------
    ticks
        Ticks to run, unless the flock dies out first.
    hunter
        Who plays the wolf: chaser, stalker, light-eater, dark-eater, shepherd or FILE.shadow. cull kills at random.
    device
        Where a torch brain computes: cpu or cuda.
    json
        Print the result as one JSON object.
    load
        Go on from a saved world.
    save
        Save the world at the end, or on Ctrl-C.
    save_flock
        Save the living genomes at the end, or on Ctrl-C, for --founders.
    """
    from sim.cli import headless

    options = options or WorldOptions()
    options.refuse_beside(load)
    files = (records or lab_commands.RecordOptions()).files()
    start = load or headless.Start(options.settings(), options.seed, options.flock())
    world, ending = headless.run(start, ticks, hunter, save, save_flock, files, device)
    print(json_module.dumps(world.summary()) if json else headless.describe(world))
    if ending:
        raise ending


def breed(*, out: Path, options: WorldOptions | None = None, generations: int = 20) -> None:
    """Breed founders for the meadow. With --seed 1, they are the shipped ones.

    Parameters
    ----------
    out
        The flock file to write, for --founders. On Ctrl-C it gets the generations so far.
    generations
        Generations of the search for a taste in mates and a reward. With 0 the founders have neither.
    """
    from sim.cli import headless

    options = options or WorldOptions()
    if options.founders:
        raise SkittishError("Breeding starts from random sheep, so it takes no --founders.")
    headless.breed(options.settings(), options.seed, generations, out)


def shadow(*replays: Path, out: Path | None = None) -> None:
    """Learn from a player's recordings a wolf that hunts as they do. It needs the torch extra.

    Parameters
    ----------
    replays
        Recordings of one player. One game is enough.
    out
        The file to write, for --hunter. Without it, my.shadow, unless that exists.
    """
    from sim.shadow.lessons import make_shadow

    print(make_shadow(replays, out))


def list_settings(*, options: WorldOptions | None = None) -> None:
    """Print every setting with its meaning and range, as a file for --config."""
    from sim.model import settings

    print(settings.as_toml((options or WorldOptions()).settings()), end="")


def headless_commands(summary: str) -> App:
    app = App(name="skittish", help=summary, version=_installed_version, default_parameter=Parameter(negative=()))
    for command in (run, breed, shadow):
        app.command(command)
    app.command(list_settings, name="settings")
    lab_commands.mount(app)
    return app


app = headless_commands("Skittish's headless commands.")


def launch(application: App, words: list[str] | None = None) -> None:
    """Run the command line. Bad input, or a want of disk or memory, gets one line and exit status 2."""
    if isinstance(sys.stdout, TextIOWrapper):
        # So that `skittish settings > FILE` is valid TOML everywhere, and any path can be printed.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    atexit.register(gc.freeze)  # Or Python would spend a third of a second sweeping numba's objects as it exits.
    try:
        application(words, exit_on_error=False, print_error=False)
    except (SkittishError, CycloptsError) as error:
        _fail(str(error))
    except MemoryError:
        _fail("This computer has too little memory for that.")
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and complain at length.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(f"{error.filename}: " * bool(error.filename) + f"{error.strerror or error}.")


def _fail(message: str) -> None:
    print(f"skittish: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(2)
