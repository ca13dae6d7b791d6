"""The usual method: run each world until the flock dies out, or to the cap."""

from collections import defaultdict
from typing import TYPE_CHECKING

from sim.base import tables
from sim.base.tables import Table
from sim.lab.plan import Outcome, Trial, Value
from sim.lab.preferences import WeightsByGeneration
from sim.lab.recorder import DEFAULT_EVERY, GENOMES, RecordTaker
from sim.lab.results import PREFERENCES, Results

if TYPE_CHECKING:
    from sim.lab.page import Section
    from sim.world.world import World


def run_trial(trial: Trial) -> Outcome:
    world, weights = trial.world(), WeightsByGeneration()
    parts: dict[str, list[Table]] = defaultdict(list)
    if PREFERENCES in trial.records:
        recorder = RecordTaker(world, [GENOMES], DEFAULT_EVERY, weights.add)
    else:
        recorder = RecordTaker(world, trial.records, trial.record_every, lambda name, rows: parts[name].append(rows))
    for ticks in trial.stretches(world, trial.max_ticks):
        recorder.run(ticks, trial.condition.hunter)
    recorder.finish()
    if PREFERENCES in trial.records:
        parts[PREFERENCES].append(weights.table())
    return Outcome(ending(world), {name: tables.joined(rows) for name, rows in parts.items()})


def ending(world: "World") -> dict[str, Value]:
    """The columns that describe how a world ended."""
    summary, ticks = world.summary(), max(world.tick, 1)
    return {
        "survival_ticks": world.tick,
        "censored": not world.extinct,
        "final_sheep": world.population,
        "mean_sheep": round(summary["sheep_steps"] / ticks, 2),
        "mean_wolves": round(summary["wolf_steps"] / ticks, 2),
        "births": summary["births"],
        **summary["deaths"],
        "culled": summary["deaths"].get("culled", 0),
        "state_hash": summary["state_hash"],
    }


def sections(results: Results) -> list["Section"]:
    from sim.lab import preference_report, survival_report

    return [*survival_report.sections(results), *preference_report.sections(results)]
