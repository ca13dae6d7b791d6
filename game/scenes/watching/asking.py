"""The menus in which the viewer sets up a question of their own."""

from functools import partial

from game.scenes.menu_scene import MenuScene
from game.scenes.new_game import seed_or_random
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.scenes.watching.watch import Watch
from game.ui.menu import Row, choice
from sim.study.comparison import PLACES
from sim.study.contest import GUESSES
from sim.study.own_question import DIALS, HINTS, HUNTER, OwnQuestion, choosable_measures, positions


class Asking(MenuScene):
    width = 760

    def __init__(self, app: Host, seed: int | None, question: OwnQuestion | None = None) -> None:
        self.seed, self.question = seed, question or OwnQuestion()
        asked, measures = self.question, choosable_measures()
        rows = [
            Row(
                f"{place.capitalize()} flock",
                partial(self._turn_dials, side),
                partial(self._in_short, side),
                hint=partial(asked.name_of, side),
            )
            for side, place in enumerate(PLACES)
        ]
        rows += [
            choice(
                "Measure",
                list(measures),
                lambda: asked.measure,
                partial(setattr, asked, "measure"),
                lambda name: measures[name].noun.capitalize(),
                "Choose it now. Among many measures, one would differ by luck.",
            ),
            choice(
                "My guess",
                list(GUESSES.values()),
                lambda: GUESSES[asked.guess],
                lambda words: setattr(asked, "guess", next(sign for sign in GUESSES if GUESSES[sign] == words)),
                str.capitalize,
                "The caption will say whether the reruns bear it out.",
            ),
            Row("Run", self._run, hint="A fair test changes one thing between the sides."),
            Row("Back", app.pop),
        ]
        super().__init__(app, "Your own question", rows)

    def _in_short(self, side: int) -> str:
        hunter, *turned = self.question.name_of(side).split(", ")
        return hunter + f" + {len(turned)}" * bool(turned)

    def _turn_dials(self, side: int) -> None:
        dials = self.question.dials[side]
        rows = [
            choice(dial, positions(dial), partial(dials.__getitem__, dial), partial(dials.__setitem__, dial), str, hint)
            for dial in (HUNTER, *DIALS)
            for hint in [partial(lambda dial: HINTS.get(dials[dial], ""), dial)]
        ]
        self.app.push(MenuScene(self.app, f"{PLACES[side].capitalize()} flock", [*rows, Row("Done", self.app.pop)]))

    def _run(self) -> None:
        if objection := self.question.objection():
            self.app.push(Notice(self.app, "This cannot be run", objection))
        else:
            self.app.switch(lambda app: OwnRound(app, self.seed, self.question))


class OwnRound(Watch):
    def __init__(self, app: Host, seed: int | None, question: OwnQuestion) -> None:
        super().__init__(app, [question.comparison()], seed_or_random(seed), waits=True)
        self.started, self.ask_again = True, lambda: app.push(Asking(app, seed, question))

    def pause_rows(self) -> list[Row]:
        return [self.app.closing_row("Change the question", self.ask_again), *super().pause_rows()]
