"""Two worlds side by side, and the unseen reruns of both that tell their difference from chance."""

from __future__ import annotations

import numpy as np

import sim
from sim.base.tables import Table, column_of, joined
from sim.study import captions
from sim.study.captions import MEDDLED, NO_DIFFERENCE, Caption, Figures
from sim.study.comparison import PLACES, READINGS, Comparison, Pair
from sim.study.trackers import HistoryTracker

READINGS_BETWEEN_CHECKS = 12
# The last check of a round may raise half of the false alarms, and the earlier ones share the other half.
LOOKS_AT_THE_END, LOOKS_BEFORE = 2, 2 * (READINGS // READINGS_BETWEEN_CHECKS - 1)
MORE_RUNS = 20
LEAD = 3  # Ticks.
GUESSES = {1: "higher on the left", 0: "no difference", -1: "higher on the right"}


class Contest:
    def __init__(self, comparison: Comparison, seed: int) -> None:
        self.comparison, self.seed = comparison, seed
        self.shown = Pair(comparison, seed)
        self.trackers = [HistoryTracker(gauge.world, extra=gauge.by_name) for gauge in self.shown.gauges]
        self.reruns = [Pair(comparison, seed, 1 + number) for number in range(comparison.reruns)]
        self.meddled = False
        self._found: dict[tuple[int, int], dict[str, int]] = {}
        self._caption: tuple[object, Caption] | None = None

    @property
    def over(self) -> bool:
        if self.comparison.is_tally and not self.meddled:  # The reruns may be ahead, and that must not end it early.
            return self.shown.moment >= self.shown.end or not any(
                self.alive(side, self.shown.tick) for side in range(2)
            )
        return self.shown.moment >= self.shown.end or self.shown.gone

    def advance(self, substeps: int, command: sim.Command | None = None) -> None:
        """`command` is for the wolf that the viewer has taken."""
        shown = self.shown
        self.meddled |= shown.taken is not None
        shown.advance_to(shown.moment + substeps, command)
        # Each rerun leads by a different number of ticks, so that their work falls in different frames.
        for number, rerun in enumerate([] if self.meddled else self.reruns):
            if rerun.moment < shown.moment:
                rerun.advance_to(shown.moment + LEAD * (2 + number % 10) * shown.substeps)

    def lines(self, side: int, name: str) -> Figures:
        """A measure at each reading so far, in the flock on screen and then in each rerun, while they apply."""
        column = [measure.name for measure in self.comparison.measures].index(name)
        pairs, count = [self.shown, *([] if self.meddled else self.reruns)], len(self.shown.ticks)
        return np.array([np.array(pair.gauges[side].readings[:count])[:, column] for pair in pairs])

    def alive(self, side: int, tick: int) -> int:
        """How many of the reruns' flocks were living at this tick."""
        return sum(not (world := pair.worlds[side]).extinct or world.tick > tick for pair in self.reruns)

    def found(self) -> dict[str, int]:
        """The sign of each gap that was beyond chance in the reruns, at the latest check."""
        latest = len(self.shown.ticks) - 1
        if self.meddled:
            return {}
        if self.over:
            return self._found_at(latest, LOOKS_AT_THE_END)
        return self._found_at(latest - latest % READINGS_BETWEEN_CHECKS)

    def answer(self) -> str:
        """The round's answer, once it is over and only if the reruns bear it out."""
        lived = not any(world.extinct for world in self.shown.worlds)
        borne_out = self.over and lived and self.found().items() >= self.comparison.expected.items()
        return self.comparison.answer if borne_out else ""

    def caption(self) -> Caption:
        """Its figures are those of this very tick."""
        version = (self.shown.tick, self.meddled, [world.population for world in self.shown.worlds])
        if self._caption is None or self._caption[0] != version:
            caption = self._worded()
            if self.over and not self.meddled:
                caption = with_guess(caption, self.comparison, self.found())
            self._caption = version, caption
        return self._caption[1]

    def table(self) -> Table:
        """Both histories, one under the other."""
        histories = (tracker.history for tracker in self.trackers)
        return joined(
            [
                history.table(**labels(self.comparison, side, world.seed, meddled=self.meddled))
                for side, (history, world) in enumerate(zip(histories, self.shown.worlds, strict=True))
            ]
        )

    def _worded(self) -> Caption:
        tested, found = self.comparison.tested, self.found()
        gone = [side for side, world in enumerate(self.shown.worlds) if world.extinct]
        if gone and (self.meddled or not self.comparison.is_tally):
            return self._obituary(gone)
        if self.meddled:
            return Caption(*MEDDLED)
        first, reruns = self.shown.reading(0)[:, : len(tested)], self._reruns_at(len(self.shown.ticks) - 1)
        if self.comparison.is_tally:
            caption = captions.caption_of_means(tested, first, reruns, found)
            unfinished = any(self.alive(side, self.shown.tick) for side in range(2))
            return caption._replace(basis=caption.basis + " A living flock counts for its ticks so far." * unfinished)
        caption = captions.caption(tested, first, self.shown.now()[:, : len(tested)], reruns, found, final=self.over)
        checks = range(0, len(self.shown.ticks) - 1, READINGS_BETWEEN_CHECKS)
        earlier = next((check for check in checks if self._found_at(check)), None)
        if caption.text == NO_DIFFERENCE and earlier is not None:
            then = captions.caption_of_means(tested, first, self._reruns_at(earlier), self._found_at(earlier))
            tick, said = self.shown.ticks[earlier], then.text.splitlines()[0]
            return Caption("No clear difference now.", f"At tick {tick:,}, the reruns had one: “{said}”")
        return caption

    def _obituary(self, gone: list[int]) -> Caption:
        text = "\n".join(
            f"The {PLACES[side]} flock died out: {self.trackers[side].history.last_days()}." for side in gone
        )
        counts = (f"{len(self.reruns) - self.alive(side, self.shown.tick)} on the {PLACES[side]}" for side in range(2))
        basis = (
            MEDDLED[1] if self.meddled else f"Of {len(self.reruns)} unseen reruns, so far {' and '.join(counts)} have."
        )
        return Caption(text, basis)

    def _found_at(self, reading: int, looks: int = LOOKS_BEFORE) -> dict[str, int]:
        if (reading, looks) not in self._found:
            self._found[reading, looks] = captions.findings(self.comparison.tested, self._reruns_at(reading), looks)
        return self._found[reading, looks]

    def _reruns_at(self, reading: int) -> Figures:
        return np.array([pair.reading(reading)[:, : len(self.comparison.tested)] for pair in self.reruns])


class Repeats:
    """Twenty fresh runs of both sides, one after another. They are judged once, when all are in."""

    def __init__(self, comparison: Comparison, seed: int) -> None:
        self.comparison, self.seed = comparison, seed
        self.finals: list[Figures] = []  # For each finished run, by side and measure.
        self.endings: list[list[tuple[int, int, int]]] = []  # The seed, last tick and population of each world.
        self.pair = self._next()
        self._first = self.pair.reading(0)

    @property
    def over(self) -> bool:
        return len(self.finals) == MORE_RUNS

    @property
    def fraction(self) -> float:
        return 1 if self.over else (len(self.finals) + self.pair.moment / self.pair.end) / MORE_RUNS

    def advance(self, substeps: int) -> None:
        if self.over:
            return
        self.pair.advance_to(self.pair.end if self.pair.gone else self.pair.moment + substeps)
        if self.pair.moment >= self.pair.end:
            self.finals.append(self.pair.now())
            self.endings.append([(world.seed, world.tick, world.population) for world in self.pair.worlds])
            if not self.over:
                self.pair = self._next()

    def found(self) -> dict[str, int]:
        return captions.findings(self.comparison.tested, np.array(self.finals), 1) if self.over else {}

    def caption(self) -> Caption:
        if not self.over:
            return Caption(f"Run {len(self.finals) + 1} of {MORE_RUNS}", "Each dot is where one more flock ended.")
        caption = captions.caption_of_means(self.comparison.tested, self._first, np.array(self.finals), self.found())
        return with_guess(caption, self.comparison, self.found())

    def table(self) -> Table:
        """The last row of each run's history, with only the comparison's measures."""
        names = [measure.name for measure in self.comparison.measures]
        rows = [
            {"tick": tick, "sheep": sheep, **dict(zip(names, final[side].tolist(), strict=True))}
            | labels(self.comparison, side, seed)
            for final, endings in zip(self.finals, self.endings, strict=True)
            for side, (seed, tick, sheep) in enumerate(endings)
        ]
        return {name: column_of([row[name] for row in rows]) for name in rows[0]}

    def _next(self) -> Pair:
        return Pair(self.comparison, self.seed, 1 + self.comparison.reruns + len(self.finals))


def labels(comparison: Comparison, side: int, seed: int, *, meddled: bool = False) -> dict[str, str | int]:
    """The columns by which exported runs can be pooled."""
    return {
        "round": comparison.name + ", hunted by hand" * meddled,
        "condition": comparison.sides[side],
        "seed": seed,
        "measured": " + ".join(measure.name for measure in comparison.measures),
        "round ticks": comparison.ticks,
    }


def with_guess(caption: Caption, comparison: Comparison, found: dict[str, int]) -> Caption:
    if comparison.guess is None:
        return caption
    sign = found.get(comparison.tested[0].name, 0)
    verdict = ("is borne out" if sign else "stands") if sign == comparison.guess else "is not borne out"
    return caption._replace(basis=f"{caption.basis} Your guess, {GUESSES[comparison.guess]}, {verdict}.")
