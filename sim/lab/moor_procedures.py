"""The trials of `skittish experiment moor` that no schedule can express, since what comes next depends on the flock.

Each plays a trial's world, and returns columns. The plan's `max_ticks` is a season, and every other length follows it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

import sim
from sim.lab.measures import VARIATION_KEPT, Measure, Moment
from sim.model import settings
from sim.model.config import MAX_ENERGY, Config
from sim.model.genome import TASTE_FOR_VICTIMS
from sim.model.traits import headline_traits
from sim.world.flock import Flock

Columns = dict[str, Any]
STYLES = ("chaser", "stalker", "flusher", "flanker")
NIGHTS_IN_A_SEASON, CHECKS_IN_A_SEASON = 30, 12
ROUNDS = 4  # Of the catch test.
GENERATIONS, CHANGES, SEASONS = 50, 6, 6
RANDOM_MATES, DECOYS = {"mating.merge": "random"}, {"mating.profile": "decoy"}
WITHOUT = {"bleats": {"defence.bleat_range": 0}, "huddles": {"defence.confusion": 0}}


class Run(Protocol):
    """A trial being played, as `trial.py` has it."""

    trial: Any
    world: "sim.World"
    hunter: Any

    def __init__(self, trial: Any) -> None: ...
    def play(self, ticks: int) -> None: ...


def _catches(
    run: Run, style: str, flock: Flock | None = None, config: Config | None = None, rounds: int = ROUNDS
) -> float:
    """A round is a night. A flock that has died out gives NaN."""
    flock, night = run.world.flock() if flock is None else flock, max(run.trial.max_ticks // NIGHTS_IN_A_SEASON, 1)
    config = settings.changed(config or run.trial.condition.config, {"hunter.test_ticks": night})
    return sim.catch_test(config, flock, style, rounds, run.trial.seed) if len(flock) else np.nan


def _traits(run: Run) -> Columns:
    sheep, names = run.world.sheep, ("generation", *headline_traits(run.world.config))
    return {name: sheep[name].mean() for name in names} if len(sheep) else {}


def _breed(run: Run, generations: float) -> None:
    world, season = run.world, run.trial.max_ticks
    while not world.extinct and world.tick < 2 * season and world.sheep["generation"].mean() < generations:
        run.play(max(season // (4 * CHECKS_IN_A_SEASON), 1))


def founders(run: Run) -> Columns:
    return _traits(run) | {f"catches by {style}": _catches(run, style) for style in STYLES}


def answer(run: Run) -> Columns:
    """Fifty generations, and then what the flock is like and what each style catches."""
    _breed(run, GENERATIONS)
    found = founders(run)
    for thing, off in WITHOUT.items() if run.hunter in STYLES else ():
        found[f"catches without {thing}"] = _catches(
            run, str(run.hunter), config=settings.changed(run.world.config, off)
        )
    return found


def half_answer(run: Run) -> Columns:
    """About half as many generations, when differences in speed still show. Trials take the styles in turn."""
    run.hunter = style = STYLES[run.trial.number % len(STYLES)]
    before = _catches(run, style)
    run.play(run.trial.max_ticks * 3 // 5)
    return {"catches before": before, "catches": _catches(run, style)}


def switching(run: Run) -> Columns:
    """Once a style has lost half its catches, or has had two seasons, the style that has kept most takes over."""
    first = {style: _catches(run, style) for style in STYLES}
    style, now = STYLES[run.trial.number % len(STYLES)], first
    found: Columns = {}
    for change in range(CHANGES + 1):
        run.hunter, left = style, np.nan
        for _ in range(2):
            run.play(run.trial.max_ticks)
            if (left := _catches(run, style) / max(now[style], 1)) <= 0.5:
                break
        found |= {
            f"style {change}": STYLES.index(style),
            f"opening {change}": now[style] / max(first[style], 1),
            f"left {change}": left,
        }
        if run.world.extinct:
            break
        now = {other: _catches(run, other) for other in STYLES if other != style}
        style = max(now, key=lambda other: now[other] / max(first[other], 1))
    return found


def seasons(run: Run) -> Columns:
    """Six seasons, with the next style after each half of one. Then the taste, and how much the flock still varies."""
    for half in range(2 * SEASONS):
        run.hunter = STYLES[(run.trial.number + half) % len(STYLES)]
        run.play(run.trial.max_ticks // 2)
    found: Columns = Moment(run.world, run.world.config).measured([Measure(VARIATION_KEPT, VARIATION_KEPT)])
    return found if run.world.extinct else found | {"taste": run.world.flock()[TASTE_FOR_VICTIMS].mean()}


def seasons_and_after(run: Run) -> Columns:
    found = seasons(run)
    return found if run.world.extinct else found | _lesson_of_a_night(run) | _worth_of_the_taste(run)


def _lesson_of_a_night(run: Run) -> Columns:
    """The sheep that had a close call in one night of chasing, with and without what they learned in it."""
    barren = settings.changed(run.world.config, {"mating.min_energy": MAX_ENERGY})
    night = sim.World(barren, run.trial.seed, True, run.world.flock())
    night.run(run.trial.max_ticks // NIGHTS_IN_A_SEASON, "chaser")
    chased, found = night.sheep["scares"] > 0, {}
    for name, learned in (("survivors", True), ("their clones", False)):
        flock = night.flock(learned=learned)
        found[f"catches of {name}"] = _catches(run, "chaser", Flock(flock.genes, flock.genomes[chased]))
    return found


def _worth_of_the_taste(run: Run) -> Columns:
    """Give the evolved taste, and nothing else, to the world's founders. Count generations until catches halve."""
    first, trial = run.world.founders, run.trial
    genomes = first.genomes.copy()
    genomes[:, first.genes.index(TASTE_FOR_VICTIMS)] = np.resize(run.world.flock()[TASTE_FOR_VICTIMS], len(first))
    heirs, found = Flock(first.genes, genomes), {}
    styles = STYLES[trial.number % 2 :: 2]
    halves = {style: _catches(run, style, heirs) / 2 for style in styles}
    for mates, changes in (("evolved taste", {}), ("random mates", RANDOM_MATES), ("decoys", DECOYS)):
        config, taken = settings.changed(run.world.config, changes), []
        for style in styles:
            again = type(run)(
                replace(trial, condition=replace(trial.condition, config=config, founders=heirs, hunter=style))
            )
            for _ in range(2 * CHECKS_IN_A_SEASON):
                again.play(max(trial.max_ticks // CHECKS_IN_A_SEASON, 1))
                if not _catches(again, style, rounds=2) > halves[style]:
                    break
            taken.append(_traits(again).get("generation", np.nan))
        found[f"generations to halve with {mates}"] = np.mean(taken)
    return found


def copied(run: Run) -> Columns:
    """The pack hunts as a shadow, learned from one clumsy night of the condition's hunter."""
    from sim.shadow import clumsy  # These load the engine and scipy, which reading a plan need not wait for.
    from sim.shadow.learning import learn

    alone = settings.changed(run.world.config, {"pack.size": 1})
    seconds = run.trial.max_ticks / NIGHTS_IN_A_SEASON / alone.pace.ticks_per_second
    run.hunter = learn([clumsy.night(sim.World(alone, run.trial.seed, True), str(run.hunter), seconds, run.trial.seed)])
    _breed(run, GENERATIONS)
    return _traits(run)


def six_nights(run: Run) -> Columns:
    run.play(6 * run.trial.max_ticks // NIGHTS_IN_A_SEASON)
    return _traits(run)


PROCEDURES: dict[str, Callable[[Run], Columns]] = {
    procedure.__name__.replace("_", "-"): procedure
    for procedure in (founders, answer, half_answer, switching, seasons, seasons_and_after, copied, six_nights)
}
