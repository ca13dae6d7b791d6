"""From recordings to a shadow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sim.base import store
from sim.base.errors import SkittishError
from sim.base.outputs import Output
from sim.model.commands import Hunter
from sim.replay import Recording, commands
from sim.shadow import files
from sim.shadow.learning import learn
from sim.shadow.notes import Notes
from sim.shadow.words import describe
from sim.world.progress import load_engine, progress_bars

LEAST_SECONDS, LEAST_KILLS = 20, 1
READING_SHARE = 0.8  # Of the time that learning from recordings takes.
USUAL_NAME = Path("my.shadow")


@dataclass(frozen=True)
class Lesson:
    """A shadow, and the play that it was learned from."""

    shadow: Hunter
    seconds: float
    kills: int


def learn_from(replays: Sequence[store.FilePath], progress: Callable[[float], None] = lambda _: None) -> Lesson:
    """The same recordings give the same shadow. `progress` is called with fractions that rise to 1."""
    play = []
    for done, recording in enumerate([Recording(path) for path in replays], 1):
        play.append(notes := Notes())
        for world, command in commands(recording):
            notes.take(world, command)
        progress(READING_SHARE * done / len(replays))
    seconds, kills = sum(notes.seconds for notes in play), sum(notes.kills for notes in play)
    if round(seconds) < LEAST_SECONDS or kills < LEAST_KILLS:
        raise SkittishError(
            f"Too little play to learn from: {seconds:.0f} s of hunting and {kills} kills. "
            f"A shadow needs at least {LEAST_SECONDS} s and a kill."
        )
    lesson = Lesson(learn(play), seconds, kills)
    progress(1.0)
    return lesson


def make_shadow(replays: Sequence[Path], out: Path | None, *, overwrite: bool = False) -> str:
    """What `skittish shadow` does."""
    if not replays:
        raise SkittishError("Name at least one recording: skittish shadow GAME.replay")
    if out is None and USUAL_NAME.exists() and not overwrite:
        raise SkittishError(f"{USUAL_NAME} exists already. Name the file to write with --out.")
    out = out or USUAL_NAME
    if out.suffix.lower() != files.SUFFIX:
        raise SkittishError(f"--out must end in {files.SUFFIX}, which is how --hunter knows a file; got {out}.")
    output = Output(out, "shadow", overwrite=overwrite)
    output.check()
    with progress_bars() as bars:
        load_engine(bars)
        task = bars.add_task("Learning", total=1)
        lesson = learn_from(replays, lambda done: bars.update(task, completed=done))
    output.save(partial(files.save, lesson.shadow))
    return (
        f"Learned from {lesson.seconds:,.0f} s of hunting and {lesson.kills:,} kills. "
        f"The shadow {describe(lesson.shadow)}.\n"
        f"Wrote {out}. Let it hunt: skittish run --hunter {out}"
    )
