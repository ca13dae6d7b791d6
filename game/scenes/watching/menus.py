"""The title's way to watch mode and to the recordings."""

import re
from functools import partial
from pathlib import Path

import sim
from game.scenes.loading import when_ready
from game.scenes.menu_scene import MenuScene
from game.scenes.new_game import seed_or_random
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.scenes.watching.asking import Asking
from game.scenes.watching.single import Replay
from game.scenes.watching.watch import Watch
from game.ui.controls import on_this_keyboard
from game.ui.menu import Row, choice, on_off
from sim.replay import Recording, library
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS

RECORDINGS_ON_A_PAGE = 7


class WatchMenu(MenuScene):
    def __init__(self, app: Host, seed: int | None) -> None:
        self.seed, self.waits = seed, False
        waiting = "Each round waits at its start and its end, until you press Enter."
        rows = [
            Row("Every round", partial(self._start, 0), hint=f"{len(ROUNDS)} questions, each answered in a minute."),
            Row("Choose a round", self._choose),
            Row("Your own question", lambda: app.push(Asking(app, seed)), hint="Set up both sides, guess, and run."),
            choice(
                "Wait for guesses", (False, True), lambda: self.waits, partial(setattr, self, "waits"), on_off, waiting
            ),
            Row("Recordings", lambda: app.push(Recordings(app)), hint="Every game is recorded."),
            Row("Back", app.pop),
        ]
        super().__init__(app, "Watch", rows)

    def _choose(self) -> None:
        rows = [
            Row(pairing.question, partial(self._start, number), hint=" · ".join(side.name for side in pairing.sides))
            for number, pairing in enumerate(ROUNDS.values())
        ]
        self.app.push(RoundsMenu(self.app, "Choose a round", [*rows, Row("Back", self.app.pop)]))

    def _start(self, first: int) -> None:
        rounds = [pairing.comparison(Setup(sim.preset("moor"))) for pairing in ROUNDS.values()]
        self.app.switch(lambda app: Watch(app, rounds, seed_or_random(self.seed), first=first, waits=self.waits))


class RoundsMenu(MenuScene):
    width = 860


class Recordings(MenuScene):
    width = 860

    def __init__(self, app: Host, first: int = 0) -> None:
        paths = sorted(library.newest_first(app.profile.replays), reverse=True)  # by the time that the name shows
        last = first + RECORDINGS_ON_A_PAGE
        hint = f"Past {library.BUDGET_BYTES // 10**6} MB the oldest are deleted. "
        hint += on_this_keyboard("[K], in a game or its replay, keeps one.")
        rows = [
            Row(_name(path), partial(when_ready, app, partial(self._open, path)), hint=hint)
            for path in paths[first:last]
        ]
        if len(paths) > last:
            rows.append(Row("Older", lambda: app.push(Recordings(app, last))))
        super().__init__(app, "Recordings" if paths else "No recordings yet", [*rows, Row("Back", app.pop)])

    def _open(self, path: Path) -> None:
        try:
            replay = Replay(self.app, Recording(path))
        except sim.SkittishError as error:
            self.app.push(Notice(self.app, "This recording cannot be shown", str(error)))
        else:
            self.app.switch(lambda _: replay)


def _name(path: Path) -> str:
    return re.sub(r"_(\d\d)(\d\d)\d\d_", r"   \1:\2   ", path.stem) + "   (kept)" * library.is_kept(path)
