"""Plays one trial: its hunters and schedule, its records, and its outcomes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from sim.base import tables
from sim.base.errors import SkittishError
from sim.base.tables import Table
from sim.lab import measures, schedule, time_shift, values
from sim.lab.hunting import Hunting, MatchedCull
from sim.lab.measures import Moment
from sim.lab.moor_procedures import PROCEDURES
from sim.lab.plan import Outcome, Trial, Value
from sim.lab.preferences import WeightsByGeneration
from sim.lab.recorder import DEFAULT_EVERY, GENOMES, PREFERENCES, TIME_SHIFT, RecordTaker
from sim.lab.time_shift import TimeShift
from sim.lab.user_code import Function
from sim.model.commands import Command, Hunter
from sim.study.matched_cull import losses, run_matched
from sim.world.progress import stretches


class StoppedError(Exception):
    """The experiment was stopped while this trial ran."""


class Run:
    """A trial's world, played under its schedule."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.world, self.hunter = trial, trial.world(), trial.condition.hunter
        self._has_wolf = self.world.player is not None
        self._timeline = schedule.timeline(trial.condition.schedule, trial.max_ticks)
        self._next = next(self._timeline, None)
        self._policies: dict[int, Callable[..., Any]] = {}

    def play(self, ticks: int) -> None:
        """Play this many more, or to extinction. A change that is due at the end waits for the next call."""
        world, end = self.world, self.world.tick + ticks
        while world.tick < end and not world.extinct:
            if self._next and self._next[0] == world.tick:
                self._apply(self._next[1])
                self._next = next(self._timeline, None)
            for stretch in stretches(world, min(end, self._next[0] if self._next else end) - world.tick):
                self._hear_stop()
                self._hunt(stretch)

    def _apply(self, changes: list[schedule.Change]) -> None:
        if settings := schedule.combined(changes):
            self.world.configure(settings)
        for change in changes:
            self.hunter = change.hunter if change.sets_hunter else self.hunter

    def _hunt(self, ticks: int) -> None:
        match self.hunter:
            case MatchedCull():
                run_matched(self.world, ticks, self._twins_losses_by)
            case Function() as policy:
                self._follow(policy, ticks)
            case hunter:
                self.world.run(ticks, hunter, player_away=self._has_wolf and hunter is None)

    def _follow(self, function: Function, ticks: int) -> None:
        """A class is made once in each trial, so that a policy can remember."""
        loaded = function.load()
        if id(loaded) not in self._policies:
            self._policies[id(loaded)] = loaded() if isinstance(loaded, type) else loaded
        world, policy, end = self.world, self._policies[id(loaded)], self.world.tick + ticks
        while world.tick < end and not world.extinct:
            self._hear_stop()
            if not isinstance(command := policy(world), Command):
                raise SkittishError(f"{function.name} must return a sim.Command; got {command!r}.")
            world.play(1, command)

    @cached_property
    def _twin(self) -> "Run":
        """The same trial, with each matched cull's hunter in its place."""

        def hunted(hunter: Hunting) -> Hunting:
            return hunter.like if isinstance(hunter, MatchedCull) else hunter

        condition = self.trial.condition
        changes = tuple(replace(change, hunter=hunted(change.hunter)) for change in condition.schedule)
        return Run(replace(self.trial, condition=replace(condition, hunter=hunted(condition.hunter), schedule=changes)))

    def _twins_losses_by(self, tick: int) -> int:
        self._twin.play(tick - self._twin.world.tick)
        return losses(self._twin.world)

    def _hear_stop(self) -> None:
        if self.trial.stop is not None and self.trial.stop.is_set():
            raise StoppedError


def run_trial(trial: Trial) -> Outcome:
    run, weights = Run(trial), WeightsByGeneration()
    world, config = run.world, trial.condition.config
    if trial.condition.procedure:
        columns = values.without_numpy(PROCEDURES[trial.condition.procedure](run))
        return Outcome(
            measures.ending(world) | {name: value for name, value in columns.items() if value == value}
        )  # Not NaN.
    parts: dict[str, list[Table]] = defaultdict(list)

    def tracked() -> dict[str, Any]:
        in_passing = 0 < world.tick < trial.max_ticks
        return Moment(world, config, measures.ROUNDS_IN_PASSING if in_passing else measures.ROUNDS).measured(
            trial.track
        )

    def keep(record: str, rows: Table) -> None:
        parts[record].append(rows)

    if PREFERENCES in trial.records:
        recorder = RecordTaker(world, [GENOMES], DEFAULT_EVERY, weights.add)
    else:
        recorder = RecordTaker(world, trial.records, trial.record_every, keep, tracked if trial.track else dict)
    asked = [measure for measure in trial.outcomes if not measure.is_free]
    found: dict[str, Value] = {measure.name: None for measure in asked}
    shift = TimeShift(config, trial.seed)
    shift_times = time_shift.times(trial.max_ticks) if TIME_SHIFT in trial.records else []
    for tick in sorted({*shift_times, *(measure.at for measure in asked if measure.at is not None)}):
        recorder.follow(tick - world.tick, run.play)
        if world.tick == tick:
            found |= Moment(world, config).measured(measure for measure in asked if measure.at == tick)
        if tick in shift_times and isinstance(run.hunter, str | Hunter):
            shift.keep(world, run.hunter)
    recorder.follow(trial.max_ticks - world.tick, run.play)
    recorder.finish()
    found |= Moment(world, config).measured(measure for measure in asked if measure.at is None)
    if PREFERENCES in trial.records:
        keep(PREFERENCES, weights.table())
    if shift_times:
        keep(TIME_SHIFT, shift.table())
    return Outcome(measures.ending(world) | found, {name: tables.joined(rows) for name, rows in parts.items()})
