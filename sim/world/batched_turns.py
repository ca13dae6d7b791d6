"""Gives a world's sheep their turns with a torch brain, by carrying arrays between it and the engine."""

from typing import Any

import numpy as np

from sim.engine.rules import simultaneous
from sim.engine.rules.simultaneous import Stage
from sim.engine.rules.tick import Driver
from sim.engine.state.arrays import Array
from sim.engine.state.storage import grow_sheep, remembers_kills
from sim.model import deep_brains
from sim.model.config import Config, Merge
from sim.model.genome import layout_of
from sim.model.terms import HABITS, NOBODY, Event
from sim.world.warmup import warm_up


class BatchedTurns:
    """It holds nothing that a save needs: weights live in the engine's arrays, and so do births and all chance."""

    def __init__(self, state: Any, config: Config) -> None:
        self.state, self.config, self.layout = state, config, layout_of(config)
        self.brain = deep_brains.provider().brain_for(config)
        self._value_genes = slice(int(state.work.body_ends), int(state.work.action_modules_at))
        self._action_genes = slice(int(state.work.action_modules_at), len(self.layout.profile))
        self._thought: tuple[int, list[Array]] = (NOBODY, [])  # A tick, and what came of thinking in it.
        self._measured = np.zeros(0, int)  # For each slot, the sheep whose habits it holds.
        warm_up()  # Now, so that no tick is timed with the wait for the simultaneous schedule.
        simultaneous.pose_situations(state)

    def take(self) -> None:
        """Called again after a Ctrl-C, it goes on from where it was."""
        state, tick = self.state, int(self.state.clock.tick)
        slots = state.queue[: state.work.turns].astype(np.intp)
        if state.work.stage != Stage.SENSED:
            self._sense(slots)
        if self._thought[0] != tick:
            parts = [self._think(slots[rows], rows) for rows in self._batches(len(slots), len(self.layout.profile))]
            self._thought = (
                tick,
                [np.concatenate(part) if len(parts) > 1 else part[0] for part in zip(*parts, strict=True)],
            )
        state.weights[slots], state.module_weights[slots], state.thoughts = self._thought[1]
        while not simultaneous.all_act(state):
            grow_sheep(state, self.config, int(state.work.slots))
        self.keep_habits()

    def keep_habits(self) -> None:
        """Measure habits if the engine is about to read them, for its events or a hunter."""
        work, styles = self.state.work, (self.state.told, self.state.styles)
        picky = (hunters["appetite"][:, -len(HABITS) :].any() for hunters in styles)
        if work.recording or (work.driver == Driver.HUNTER and any(picky)):
            self.measure_habits()

    def correct_portraits(self, portraits: Array, *, learned: bool) -> None:
        """Put in the habits of the whole brain, where the engine has measured only its linear weights."""
        slots = self.state.queue[: len(portraits)].astype(np.intp)
        self.measure_habits()
        habits = self.habits(slots, learned=True) if learned else self.state.habits[slots]
        for name, column in zip(HABITS, habits.T, strict=True):
            portraits[name] = column

    def measure_habits(self) -> None:
        """Give the engine the inborn habits of the sheep that are new, and put them in their births' events."""
        state = self.state
        slots = state.queue[: state.work.slots].astype(np.intp)
        if len(self._measured) < len(state.queue):
            self._measured = np.append(self._measured, np.full(len(state.queue) - len(self._measured), NOBODY))
        slots = slots[self._measured[slots] != state.sheep["id"][slots]]
        if not len(slots):
            return
        state.habits[slots], state.slots["habits_known"][slots] = self.habits(slots, learned=False), True
        events, ids = state.events[: state.work.events], state.sheep["id"][slots]
        births, lambs = np.nonzero((events["kind"] == Event.BIRTH)[:, None] & (events["id"][:, None] == ids))
        events["traits"][births, -len(HABITS) :] = state.habits[slots[lambs]]
        self._measured[slots] = ids

    def habits(self, slots: Array, *, learned: bool) -> Array:
        state, habits = self.state, np.zeros((len(slots), len(HABITS)), np.float32)
        for rows in self._batches(len(slots), state.situations.size):
            batch = slots[rows]
            if learned:
                linear, modules = state.weights[batch], state.module_weights[batch]
            else:
                genes = state.profiles[batch]
                linear, modules = genes[:, state.wiring] * (state.wiring != NOBODY), genes[:, self._action_genes]
            values = self.brain.values(linear, modules, state.situations)
            state.thoughts, state.ratings = values.reshape(-1, len(state.values)), habits[rows]
            simultaneous.judge_habits(state)
        return habits

    def fancies(self, ewes: Array, suitors: Array) -> Array:
        """What each ewe's preference module adds to the appeal of the sheep in her row of `suitors`."""
        state, layout, merge = self.state, self.layout, self.config.mating.merge
        result, seen = np.zeros(suitors.shape, np.float32), len(layout.seen)
        if not self.brain.has_taste or merge == Merge.RANDOM:
            return result
        for rows in self._batches(len(ewes), len(layout.tastes) + suitors.shape[1] * seen):
            batch = ewes[rows]
            own = state.looks[batch, None, :seen]
            marks = state.victim_marks[batch, None, :seen] if remembers_kills(self.config) else own
            arrays = (
                state.tastes[batch, len(layout.tastes) - len(layout.taste_module) : len(layout.tastes)],
                own,
                state.shown[suitors[rows], :seen],
                marks,
            )
            result[rows] = self.brain.fancy(*arrays)
        return result

    def _sense(self, slots: Array) -> None:
        state, most = self.state, 1
        for _ in range(2):  # The first try finds how many columns the second needs.
            state.suitors = np.full((len(slots), most), NOBODY, np.int32)
            most = simultaneous.list_suitors(state)
            if most <= 1:
                break
        # By id, since neither a tile's list nor a slot is kept in a save, and torch might round by position.
        order = np.where(state.suitors == NOBODY, np.inf, state.sheep["id"][state.suitors]).argsort(axis=1)
        state.suitors = np.take_along_axis(state.suitors, order, axis=1)
        state.fancies, courted = np.zeros(state.suitors.shape, np.float32), state.suitors[:, 0] != NOBODY
        state.fancies[courted] = self.fancies(slots[courted], state.suitors[courted])
        state.partners = np.zeros(len(slots), np.int32)
        state.sensed = np.zeros((len(slots), *self.layout.shape), np.float32)
        simultaneous.all_sense(state)

    def _think(self, slots: Array, turns: slice) -> list[Array]:
        state, sheep = self.state, self.state.sheep
        last = (
            sheep["age"][slots] > 1,
            state.last_inputs[slots],
            sheep["choice"][slots].astype(np.int64),
            sheep["last_value"][slots],
            sheep["last_estimate"][slots],
        )
        weights = state.weights[slots], state.module_weights[slots], state.profiles[slots, self._value_genes]
        return self.brain.think(*weights, state.sensed[turns], last)

    def _batches(self, count: int, floats_each: int) -> list[slice]:
        size = max(self.brain.floats_in_a_batch // max(floats_each, 1), 1)
        return [slice(start, start + size) for start in range(0, count, size)]
