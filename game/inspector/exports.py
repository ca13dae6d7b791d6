"""The files that come of a world on screen: its recording, and what the viewer exports."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import sim
from game.files.profile import Profile
from game.inspector.subject import Subject
from game.ui.canvas import Canvas
from sim.base.outputs import Output
from sim.base.tables import Table, write_csv
from sim.replay import Recorder, library
from sim.study.trackers import HistoryTracker


class Exports:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.folder = profile, profile.folder
        self.recorders: list[Recorder] = []
        self.paths: list[Path] = []  # the recordings of what is on screen
        self.table: Callable[[], Table] | None = None  # to export in place of one world's history
        self.news = ""  # for the viewer, until shown

    def record(self, subject: Subject, title: str) -> None:
        tracker = subject.tracker if isinstance(subject.tracker, HistoryTracker) else None
        replays, subject.title = self.profile.replays, title
        with self.folder.reporting("This game is not being recorded."), self.folder.locked(replays):
            library.prune(replays)
            path = library.unused_path(replays, title, ".replay")
            self.recorders.append(Recorder(subject.world, path, title, tracker))
            self.paths.append(path)

    def flushed(self) -> Path | None:
        """The first open recording, with all that has happened so far in it."""
        for recorder in self.recorders:
            recorder.flush()
        return self.recorders[0].path if self.recorders else None

    def close(self) -> None:
        while self.recorders:
            try:
                self.recorders.pop().close()
            except sim.SkittishError as error:
                self.folder.report("The recording stops short.", error)

    def keep(self) -> None:
        with self._answering("The recording could not be kept."), self.folder.locked(self.profile.replays):
            for path in self.paths:
                library.keep(path)
            self.news = f"Kept for good: {self.paths[0]}" if self.paths else "This is not being recorded."

    def export(self, subject: Subject) -> None:
        exports = self.profile.exports
        with self._answering("The export failed."), self.folder.locked(exports):
            seed = subject.world.seed
            table = self.table() if self.table else subject.history().table(condition=subject.title, seed=seed)
            write_csv(Output(library.unused_path(exports, f"history {seed}", ".csv"), "history"), table)
            if not subject.world.extinct:
                subject.world.flock().save(library.unused_path(exports, "flock", ".flock"))
            self.news = f"The history {'is' if subject.world.extinct else 'and the flock are'} in {exports}"

    def export_table(self, name: str, table: Table) -> None:
        exports = self.profile.exports
        with self._answering("The export failed."), self.folder.locked(exports):
            write_csv(Output(library.unused_path(exports, name, ".csv"), "history"), table)
            self.news = f"The {name} are in {exports}"

    def save_screenshot(self, canvas: Canvas) -> None:
        exports = self.profile.exports
        with self._answering("No screenshot was saved."), self.folder.locked(exports):
            canvas.save(Output(library.unused_path(exports, "screenshot", ".png"), "screenshot"))
            self.news = f"The screenshot is in {exports}"

    def _answering(self, failure: str) -> AbstractContextManager[None]:
        """The folder explains a failure only once, and a key press needs an answer every time."""
        self.news = failure
        return self.folder.reporting(failure)
