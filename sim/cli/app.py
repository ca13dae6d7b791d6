"""The headless commands. Heavy imports wait until a command runs, so that `--help` is quick."""

import json as json_module
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App, Parameter

import sim
from sim.base import typed
from sim.base.errors import SkittishError
from sim.cli import lab as lab_commands
from sim.cli.launching import launch, read_as_typed
from sim.cli.pool import pool

__all__ = ["WorldOptions", "app", "headless_commands", "launch"]

if TYPE_CHECKING:
    from sim.model.config import Config
    from sim.world.flock import Flock
    from sim.world.world import World


def _installed_version() -> str:
    """Cyclopts would look for a distribution called `sim`."""
    from importlib.metadata import version

    return version("skittish")


@Parameter(name="*")
@dataclass
class WorldOptions:
    preset: str | None = None
    """moor, meadow, paper or poster. The default is the moor for play and watch, and otherwise the meadow."""
    seed: int | None = None
    """The same seed gives the same world. Without it, one is drawn and shown."""
    config: Path | None = None
    """A TOML file of settings, applied over the preset. It may name its own `preset`."""
    set: Annotated[list[str] | None, Parameter(name="--set")] = None
    """One setting as key=value, applied last. Repeat it for more."""
    founders: Path | None = None
    """A saved flock to start from."""
    map: Path | None = None
    """A map of your own: a picture with a pixel for each tile, or rows of text."""

    def settings(self) -> "Config":
        from sim.model import settings

        values = self._overrides()
        named_in_file = values.pop("preset", "meadow")
        return settings.preset(self.preset or named_in_file, values)

    def chosen(self) -> frozenset[str]:
        """The keys of the settings that --set gives, and that --config changes from their preset's."""
        from sim.model import settings

        keys = frozenset(settings.spelled_out(typed.parse_pairs(self.set or ())))
        if not self.config:
            return keys
        usual = settings.preset(self.preset or self._overrides().get("preset", "meadow")).flat()
        return keys | {key for key, value in self.settings().flat().items() if value != usual[key]}

    def _overrides(self) -> dict[str, Any]:
        from sim.model import maps, settings

        values = maps.beside(settings.flatten(typed.read_toml(self.config)), self.config.parent) if self.config else {}
        pairs = maps.beside(typed.parse_pairs(self.set or ()) | ({maps.KEY: self.map} if self.map else {}))
        if "preset" in pairs:
            raise SkittishError(f"A preset is not a setting. Give it as --preset {pairs['preset']}.")
        return values | pairs

    def saved_world(self, path: Path) -> "World":
        return self.loader(path)()

    def loader(self, path: Path) -> Callable[[], "World"]:
        """Return what loads the world of --load, with the changes of --config and --set. It needs the engine."""
        replace(self, config=None, set=None).refuse_beside(path)
        changes = self._overrides()
        if "preset" in changes:
            raise SkittishError(f"A saved world has its own preset, so with --load, {self.config} cannot name one.")

        def load() -> "World":
            world = sim.World.load(path)
            if changes:
                world.configure(changes)
            return world

        return load

    def flock(self) -> "Flock | None":
        return sim.Flock.load(self.founders) if self.founders else None

    def refuse_beside(self, load: Path | None) -> None:
        if load and self != WorldOptions():
            raise SkittishError(
                "A saved world has its own preset, seed, map and founders, so --load takes none of them."
            )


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
    force: bool = False,
) -> None:
    """Run one world without a window.

    Parameters
    ----------
    ticks
        Ticks to run, unless the flock dies out first.
    hunter
        Who plays the wolf: chaser, stalker, flusher, flanker, light-eater, dark-eater, shepherd or FILE.shadow. cull
        kills at random.
    device
        Where a torch brain computes: cpu or cuda.
    json
        Print the result as one JSON object.
    load
        Go on from a saved world. --config and --set change its settings from then on.
    save
        Save the world at the end, or when it is stopped.
    save_flock
        Save the living genomes likewise, for --founders.
    force
        Replace files that Skittish did not write, or wrote as another kind.
    """
    from sim.cli import headless

    options = options or WorldOptions()
    files = (records or lab_commands.RecordOptions()).files(force)
    start = options.loader(load) if load else headless.Start(options.settings(), options.seed, options.flock())
    world, ending = headless.run(start, ticks, hunter, save, save_flock, files, device, force=force)
    print(json_module.dumps(world.summary()) if json else headless.describe(world))
    if ending:
        raise ending


def breed(*, out: Path, options: WorldOptions | None = None, generations: int = 20, force: bool = False) -> None:
    """Breed founders for the meadow. With --seed 1, they are the shipped ones.

    Parameters
    ----------
    out
        The flock file to write, for --founders. On Ctrl-C it gets the generations so far.
    generations
        Generations of the search for a taste in mates and a reward. With 0 the founders have neither.
    force
        Replace a file that is not a flock.
    """
    from sim.cli import headless

    options = options or WorldOptions()
    if options.founders:
        raise SkittishError("Breeding starts from random sheep, so it takes no --founders.")
    headless.breed(options.settings(), options.seed, generations, out, force=force)


def shadow(*replays: Path, out: Path | None = None, force: bool = False) -> None:
    """Learn from a player's recordings a wolf that hunts as they do.

    Parameters
    ----------
    replays
        Recordings of one player. One game is enough.
    out
        The file to write, for --hunter. Without it, my.shadow, unless that exists.
    force
        Replace a file that is not a shadow, or my.shadow.
    """
    from sim.shadow.lessons import make_shadow

    print(make_shadow(replays, out, overwrite=force))


def list_settings(*, options: WorldOptions | None = None) -> None:
    """Print every setting with its meaning and range, as a file for --config."""
    from sim.model import settings

    print(settings.as_toml((options or WorldOptions()).settings()), end="")


def headless_commands(summary: str) -> App:
    app = App(
        name="skittish",
        help=summary,
        version=_installed_version,
        default_parameter=Parameter(negative=()),
        config=read_as_typed,
        suppress_keyboard_interrupt=False,
    )
    for command in (run, breed, shadow, pool):
        app.command(command)
    app.command(list_settings, name="settings")
    lab_commands.mount(app)
    return app


app = headless_commands("Skittish's headless commands.")
