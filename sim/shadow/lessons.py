"""From recordings to a shadow, and words for what it learned. torch loads only once the recordings have been read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sim import shadow
from sim.base import store
from sim.base.errors import SkittishError, need_extra
from sim.base.outputs import Output
from sim.model.commands import Hunter
from sim.replay import Recording, commands
from sim.world.progress import load_engine, progress_bars

if TYPE_CHECKING:
    from sim.shadow.imitation import Lesson

# Whom a negative and a positive appetite favour.
FAVOURED = {
    "wool": ("dark", "light"),
    "legs": ("short-legged", "long-legged"),
    "ears": ("small-eared", "big-eared"),
    "wariness": ("bold", "wary"),
}
CLEAR_APPETITE = 3  # Tiles.
USUAL_NAME = Path("my.shadow")


def learn_from(replays: Sequence[store.FilePath], progress: Callable[[float], None] = lambda _: None) -> "Lesson":
    need_extra("Learning a shadow", "torch", "torch")
    games = [partial(commands, Recording(path)) for path in replays]
    from sim.shadow.imitation import learn_shadow

    return learn_shadow(games, progress)


def tastes(hunter: Hunter) -> str:
    """Whom a hunter goes for, strongest appetite first."""
    strongest = sorted(hunter.appetite.items(), key=lambda item: -abs(item[1]))
    words = [FAVOURED[trait][tiles > 0] for trait, tiles in strongest if abs(tiles) >= CLEAR_APPETITE]
    return f"{', '.join(words)} sheep" if words else "whichever sheep is nearest"


def make_shadow(replays: Sequence[Path], out: Path | None, *, overwrite: bool = False) -> str:
    """What `skittish shadow` does."""
    if not replays:
        raise SkittishError("Name at least one recording: skittish shadow GAME.replay")
    if out is None and USUAL_NAME.exists() and not overwrite:
        raise SkittishError(f"{USUAL_NAME} exists already. Name the file to write with --out.")
    out = out or USUAL_NAME
    if out.suffix.lower() != shadow.SUFFIX:
        raise SkittishError(f"--out must end in {shadow.SUFFIX}, which is how --hunter knows a file; got {out}.")
    output = Output(out, "shadow", overwrite=overwrite)
    output.check()
    with progress_bars() as bars:
        load_engine(bars)
        task = bars.add_task("Learning", total=1)
        lesson = learn_from(replays, lambda done: bars.update(task, completed=done))
    output.save(partial(shadow.save, lesson.shadow))
    return (
        f"Learned from {lesson.seconds:,.0f} s of hunting and {lesson.kills:,} kills. "
        f"The shadow goes for {tastes(lesson.shadow)}, and reacts in {lesson.shadow.reaction_seconds} s.\n"
        f"Wrote {out}. Let it hunt: skittish run --hunter {out}"
    )
