"""The files that come of a world on screen: its recording, and what the viewer exports."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sim
from game.profile import Profile
from game.study.subject import Subject
from game.ui.canvas import Canvas
from sim.lab.tables import write_csv
from sim.replay import Recorder, library
from sim.study.chronicle import Chronicle


class Keeper:
    """A file that cannot be written is reported to the player, and does not end the game."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.recorders: list[Recorder] = []
        self.paths: list[Path] = []  # the recordings of what is on screen
        self.news = ""  # for the viewer, until shown

    def record(self, subject: Subject, title: str) -> None:
        chronicle = subject.genealogist if isinstance(subject.genealogist, Chronicle) else None
        with self._writing("This game is not being recorded.", self.profile.replays) as folder:
            library.prune(folder)
            self.recorders.append(
                Recorder(subject.world, library.unused_path(folder, title, ".replay"), title, chronicle)
            )
            self.paths.append(self.recorders[-1].path)

    def flushed(self) -> Path | None:
        """The first open recording, with all that has happened so far in it."""
        for recorder in self.recorders:
            recorder.flush()
        return self.recorders[0].path if self.recorders else None

    def close(self) -> None:
        while self.recorders:
            with self._writing("The recording stops short.", self.profile.replays):
                self.recorders.pop().close()

    def keep(self) -> None:
        with self._writing("The recording could not be kept.", self.profile.replays):
            for path in self.paths:
                library.keep(path)
            self.news = f"Kept for good: {self.paths[0]}" if self.paths else "This is not being recorded."

    def export(self, subject: Subject) -> None:
        with self._writing("Nothing was exported.", self.profile.exports) as folder:
            history, flock = (library.unused_path(folder, *name) for name in (("history", ".csv"), ("flock", ".flock")))
            write_csv(history, subject.history().table())
            subject.world.flock().save(flock)
            self.news = f"The history and the flock are in {folder}"

    def photograph(self, canvas: Canvas) -> None:
        with self._writing("No screenshot was saved.", self.profile.exports) as folder:
            canvas.save(library.unused_path(folder, "screenshot", ".png"))
            self.news = f"The screenshot is in {folder}"

    @contextmanager
    def _writing(self, consequence: str, folder: Path) -> Iterator[Path]:
        try:
            with suppress(OSError):  # the write that follows will say why
                folder.mkdir(parents=True, exist_ok=True)
            yield folder
        except (OSError, sim.SkittishError) as error:
            self.profile.problems.append(f"{consequence} {error}")
