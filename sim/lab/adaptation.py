"""The method that follows a hunted flock: its traits, and how easy its genes are to catch."""

import math
from typing import TYPE_CHECKING

import numpy as np

import sim
from sim.lab import survival
from sim.lab.plan import Outcome, Trial, Value
from sim.lab.preferences import TASTE
from sim.lab.recorder import SERIES
from sim.lab.results import Results
from sim.model.commands import CULL
from sim.model.terms import TRAITS

if TYPE_CHECKING:
    from sim.lab.page import Section
    from sim.world.world import World

SAMPLES = 12
ROUNDS, END_ROUNDS = 3, 12  # Of the catch test: at a sample, and at the first and last.
VETERAN_SAMPLE = 2
VETERAN_SCARES = 3
CULL_MATCH_TICKS = 10


def run_trial(trial: Trial) -> Outcome:
    world = trial.world()
    # A cull takes as many sheep as the chaser does from a twin of this world.
    twin = sim.World(world.config, trial.seed, True, trial.condition.founders)
    rows = [_sample(trial, world, END_ROUNDS)]
    columns: dict[str, Value] = {"veterans_as_born": None, "veterans_as_learned": None}
    for sample in range(1, SAMPLES + 1):
        for ticks in trial.stretches(world, trial.max_ticks * sample // SAMPLES - world.tick):
            if trial.condition.hunter == CULL:
                _cull_like(twin, world, ticks)
            else:
                world.run(ticks, trial.condition.hunter)
        if world.extinct:
            break
        rows.append(_sample(trial, world, END_ROUNDS if sample == SAMPLES else ROUNDS))
        if sample == VETERAN_SAMPLE:
            columns |= _veterans(trial, world)
    columns["variation_kept"] = _variation_kept(world)
    series = {name: [row[name] for row in rows] for name in rows[0]}
    return Outcome(survival.ending(world) | columns, {SERIES: series})


def sections(results: Results) -> list["Section"]:
    from sim.lab import adaptation_report

    return adaptation_report.sections(results)


def _cull_like(twin: "World", world: "World", ticks: int) -> None:
    for start in range(0, ticks, CULL_MATCH_TICKS):
        stretch, kills = min(CULL_MATCH_TICKS, ticks - start), twin.player.kills
        twin.run(stretch, "chaser")
        world.run(stretch)
        world.cull(twin.player.kills - kills)


def _sample(trial: Trial, world: "World", rounds: int) -> dict[str, float]:
    sheep = world.sheep
    return {
        "tick": world.tick,
        "minute": world.tick / (60 * world.config.pace.ticks_per_second),
        "catches": sim.catch_test(world.config, world.flock(), rounds=rounds, seed=trial.seed),
        **{trait: round(float(sheep[trait].mean()), 5) for trait in TRAITS},
    }


def _veterans(trial: Trial, world: "World") -> dict[str, Value]:
    """Test the sheep that have lived through chases, with and without what they learned."""
    chased = world.sheep["scares"] >= VETERAN_SCARES
    if not chased.any():
        return {}
    flocks = {"veterans_as_born": world.flock(), "veterans_as_learned": world.flock(learned=True)}
    return {
        name: sim.catch_test(
            world.config, sim.Flock(flock.genes, flock.genomes[chased]), rounds=END_ROUNDS, seed=trial.seed
        )
        for name, flock in flocks.items()
    }


def _variation_kept(world: "World") -> float:
    """The median, over the genes of the profile, of the flock's standard deviation as a share of its founders'."""
    if world.extinct:
        return 0.0
    profile = [not gene.startswith(TASTE) for gene in world.founders.genes]
    now, first = (flock.genomes[:, profile].std(axis=0) for flock in (world.flock(), world.founders))
    return round(float(np.median(now[first > 0] / first[first > 0])), 4) if first.any() else math.nan
