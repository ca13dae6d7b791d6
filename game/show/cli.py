"""`skittish watch` and `skittish replay`. Heavy imports wait until a command runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

import sim
from sim.base.errors import SkittishError, choose
from sim.cli.app import WorldOptions
from sim.model.commands import needs_player
from sim.study.pairings import PAIRINGS

if TYPE_CHECKING:
    from game.app import App
    from game.show.viewer import Viewer

LONGEST_GIF = 60  # seconds; its frames are all held until it is written
Seconds = Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=10**9))]


@Parameter(name="*")
@dataclass
class ViewOptions:
    seconds: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=10**9))] = None
    """Show it for this long and quit."""
    speed: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=1000))] = None
    """Times the normal pace."""
    panel: str | None = None
    """Open a page: mind, brain, traits, kin, numbers, spread, mates or lines."""
    tint: str | None = None
    """Dye the flock by a trait, generation or line."""
    screenshot: Path | None = None
    """Write the frame after --seconds to this PNG file. It needs no display."""
    gif: Path | None = None
    """Write 15 seconds, or --seconds up to 60, to this GIF file. It needs no display."""

    @property
    def offscreen(self) -> bool:
        return bool(self.screenshot or self.gif)

    def check(self, source: Path | None, history: Path | None = None, flock: Path | None = None) -> None:
        """Refuse now what could not be written later."""
        from sim.base import outputs

        for path, suffix in ((self.screenshot, ".png"), (self.gif, ".gif"), (history, ".csv")):
            if path and path.suffix.lower() != suffix:
                raise SkittishError(f"{path} must be named as a {suffix} file.")
        if self.gif and (self.seconds or 0) > LONGEST_GIF:
            raise SkittishError(f"A GIF can last {LONGEST_GIF} seconds at most. Raise --speed to fit more in.")
        known_by_suffix = [path for path in (self.screenshot, self.gif, history) if path]
        if source and source.resolve() in map(Path.resolve, known_by_suffix):
            raise SkittishError(f"That would overwrite {source}.")
        pictures = (outputs.Output(path, "picture", overwrite=True) for path in (self.screenshot, self.gif) if path)
        outputs.check(*pictures, outputs.wanted(history, "history"), outputs.wanted(flock, "flock"))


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
    options.refuse_beside(load)
    wolf = find_hunter(hunter) if hunter else None
    config, founders = options.settings(), options.flock()
    pairings = [name for name in PAIRINGS if PAIRINGS[name].fits(config.flat())]
    if pairing:
        pairings = [choose("With these settings, the pairing", choose("The pairing", pairing, PAIRINGS), pairings)]
    seed = seed_or_drawn(options.seed)
    view.check(load)
    from game.show import screening, single
    from game.show.watch import Watch

    def make(app: "App") -> "Viewer":
        if load:
            return single.Solo(app, sim.World.load(load), wolf, hunter)
        if hunter:
            return single.Solo(app, sim.World(config, seed, needs_player(wolf), founders), wolf, hunter)
        return Watch(app, pairings, config, seed, founders)

    screening.screen(make, view)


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
        export.write_history(recording, history)
    if flock:
        print(export.write_flock(recording, at, flock))
    if view.offscreen or not (verify or history or flock):
        from game.show import screening, single

        def make(app: "App") -> "Viewer":
            scene = single.Replay(app, recording)
            scene.seek(scene.playback.moment_within(at or 0))
            return scene

        screening.screen(make, view)
