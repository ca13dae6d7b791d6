"""Gives a world's sheep their turns with torch brains, by carrying arrays between the engine and a `Mind`."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from sim.base.errors import SkittishError
from sim.engine.backend.lanes import LANES
from sim.engine.rules import simultaneous
from sim.engine.rules.simultaneous import Stage
from sim.engine.rules.tick import Driver
from sim.engine.state.arrays import SITUATIONS, Array, grow_sheep
from sim.learn.mind import Memory, Mind, Weights
from sim.learn.threads import one_thread
from sim.model.config import Config, Merge
from sim.model.genome import INPUTS
from sim.model.terms import HABITS, NOBODY, Event
from sim.world.warmup import warm_up

FLOATS_IN_A_BATCH = {"cpu": 2**21, "cuda": 2**27}  # Larger ones fall out of a CPU's cache.


class TorchBrain:
    """It holds nothing that a save needs: weights live in the engine's arrays, and so do births and all chance."""

    def __init__(self, state: Any, config: Config) -> None:
        if config.brain.device == "cuda" and not torch.cuda.is_available():
            raise SkittishError("brain.device is cuda, but torch finds no CUDA device here. Use --device cpu.")
        self.state, self.config, self.mind = state, config, Mind(state, config)
        layout, actions_at = self.mind.layout, int(state.work.action_modules_at)
        self._value_genes = slice(actions_at - len(layout.value_modules), actions_at)
        self._action_genes = slice(actions_at, len(layout.profile))
        self._thought: tuple[int, list[Array]] = (NOBODY, [])  # A tick, and what came of thinking in it.
        self._measured = np.zeros(0, int)  # For each slot, the sheep whose habits it holds.
        warm_up()  # Now, so that no tick is timed with the wait for the simultaneous schedule.
        simultaneous.pose_situations(state)
        self._situations = self._tensor(state.situations)

    def take_turns(self) -> None:
        """Called again after a Ctrl-C, it goes on from where it was."""
        state, tick = self.state, int(self.state.clock.tick)
        slots = state.queue[: state.work.turns].astype(np.intp)
        if state.work.stage != Stage.SENSED:
            self._sense(slots)
        if self._thought[0] != tick:
            parts = [
                self._think(slots[rows], rows) for rows in self._batches(len(slots), len(self.mind.layout.profile))
            ]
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
        work, appetite = self.state.work, self.state.style.appetite
        if work.recording or (work.driver == Driver.HUNTER and appetite[-len(HABITS) :].any()):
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
        events["wariness"][births] = state.habits[slots[lambs], HABITS.index("wariness")]
        self._measured[slots] = ids

    @one_thread()
    def habits(self, slots: Array, *, learned: bool) -> Array:
        state, habits = self.state, np.zeros((len(slots), len(HABITS)), np.float32)
        for rows in self._batches(len(slots), SITUATIONS * INPUTS * LANES):
            batch = slots[rows]
            if learned:
                linear, modules = state.weights[batch], state.module_weights[batch]
            else:
                genes = state.profiles[batch]
                linear, modules = genes[:, state.wiring] * (state.wiring != NOBODY), genes[:, self._action_genes]
            weights = Weights(self._tensor(linear), self._tensor(modules))
            values = self.mind.outputs(weights, self._situations.expand(len(batch), -1, -1, -1))
            state.thoughts, state.ratings = _array(values.nan_to_num(0).reshape(-1, LANES)), habits[rows]
            simultaneous.judge_habits(state)
        return habits

    @one_thread()
    def fancies(self, ewes: Array, suitors: Array) -> Array:
        """What each ewe's preference module adds to the appeal of the sheep in her row of `suitors`."""
        state, layout, merge = self.state, self.mind.layout, self.config.mating.merge
        result, seen = np.zeros(suitors.shape, np.float32), len(layout.seen)
        if self.mind.taste is None or merge == Merge.RANDOM:
            return result
        for rows in self._batches(len(ewes), len(layout.tastes) + suitors.shape[1] * seen):
            batch = ewes[rows]
            own = state.profiles[batch, None, :seen]
            marks = state.victim_marks[batch, None, :seen] if merge == Merge.VICTIM_LIKENESS else own
            arrays = (state.tastes[batch, seen : len(layout.tastes)], own, state.shown[suitors[rows], :seen], marks)
            result[rows] = _array(self.mind.fancy(*map(self._tensor, arrays)))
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
        state.sensed = np.zeros((len(slots), INPUTS, LANES), np.float32)
        simultaneous.all_sense(state)

    @one_thread()
    def _think(self, slots: Array, turns: slice) -> list[Array]:
        state, sheep = self.state, self.state.sheep
        weights = Weights(self._tensor(state.weights[slots]), self._tensor(state.module_weights[slots]))
        last = (
            sheep["age"][slots] > 1,
            state.last_inputs[slots],
            sheep["choice"][slots].astype(np.int64),
            sheep["last_value"][slots],
            sheep["last_estimate"][slots],
        )
        value_weights, inputs = (
            self._tensor(state.profiles[slots, self._value_genes]),
            self._tensor(state.sensed[turns]),
        )
        weights, values = self.mind.think(weights, value_weights, inputs, Memory(*map(self._tensor, last)))
        return [_array(result) for result in (*weights, values)]

    def _batches(self, count: int, floats_each: int) -> list[slice]:
        size = max(FLOATS_IN_A_BATCH[self.mind.device] // floats_each, 1)
        return [slice(start, start + size) for start in range(0, count, size)]

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.mind.device)


def _array(tensor: Tensor) -> Array:
    return tensor.contiguous().numpy(force=True)
