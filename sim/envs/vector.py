"""Many worlds, stepped in one compiled call. With the same seeds and actions, it gives what `SyncVectorEnv` does.

It takes any of Gymnasium's three `autoreset_mode`s. The option `founders` holds for the episodes that `reset` begins,
and not for automatic resets. Most of a step is the sheep's own sensing and thinking, so only `threads` can make it much
faster.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from sim.base.errors import SkittishError, whole_number
from sim.envs.episodes import RENDER_MODES, Terms, plain_seed
from sim.envs.frames import frame
from sim.envs.interface import MEADOW, MOOR, Array, Interface, Observation
from sim.model.config import MAX_RUN_TICKS
from sim.world.many_worlds import ManyWorlds
from sim.world.world import World

MAX_WORLDS = 100_000
MAX_THREADS = 1024


class WolfVectorEnv(VectorEnv[Observation, Array, Array]):
    """`Skittish/Wolf-v0`, `num_envs` times over. `threads` shares the worlds among that many cores."""

    interface: ClassVar[Interface] = MEADOW
    metadata = {"render_modes": RENDER_MODES, "render_fps": 15, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        preset: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        max_ticks: int = 1800,
        frame_skip: int = 4,
        sheep_in_view: int = 16,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
    ) -> None:
        self._terms = terms = Terms(
            self.interface, preset, overrides, max_ticks, frame_skip, sheep_in_view, render_mode
        )
        self.num_envs = count = whole_number("num_envs", num_envs, 1, MAX_WORLDS)
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)
        if max_episode_steps is not None:
            steps = whole_number("max_episode_steps", max_episode_steps, 1, MAX_RUN_TICKS)
            terms.substeps = min(terms.substeps, steps * terms.frame_skip)
        self.config, self.render_mode, self._mode = terms.config, render_mode, AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"render_fps": terms.frames_a_second, "autoreset_mode": self._mode}
        self.single_observation_space = self.interface.observation_space(terms.config, terms.sight)
        self.single_action_space = self.interface.action_space()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._chances = [seeding.np_random()[0] for _ in range(count)]
        self._shown: ManyWorlds | None = None
        self._substeps_left = np.zeros(count, np.int64)  # 0 once an episode has ended.

    @property
    def worlds(self) -> tuple[World, ...]:
        return tuple(self._shown.worlds) if self._shown else ()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """World `i` gets `seed + i`, or its own from a list. `options` may give `founders` and a `reset_mask`."""
        options, count = dict(options or {}), self.num_envs
        chosen = np.asarray(options.pop("reset_mask", np.ones(count, bool)))
        if chosen.shape != (count,) or chosen.dtype != bool or not (self._shown or chosen.all()):
            raise SkittishError(f"reset_mask must be {count} booleans, and all True at the first reset.")
        if options.get("record"):
            raise SkittishError("To record one of many worlds, give it to a sim.replay.Recorder.")
        seeds = self._seeds(plain_seed(seed))
        worlds = {index: self._new_world(index, seeds[index], options) for index in np.flatnonzero(chosen).tolist()}
        if self._shown is None:
            self._shown = ManyWorlds(list(worlds.values()), self._terms.sight, self._threads)
        for index, world in worlds.items():
            self._begin(self._shown, index, world)
        return self.interface.observe(self._shown), _infos(self._shown, chosen.copy())

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        shown, left = self._shown, self._substeps_left
        stale = [] if left.all() else np.flatnonzero(left == 0).tolist()
        if shown is None or (stale and self._mode == AutoresetMode.DISABLED):
            raise gymnasium.error.ResetNeeded("No episode is running in some of the worlds. Call reset().")
        orders, substeps = self.interface.orders(actions, self.num_envs), np.minimum(left, self._terms.frame_skip)
        for index in stale:
            self._begin(shown, index, self._new_world(index))
        kills = shown.kills.copy()
        shown.play(orders, substeps)
        left -= substeps
        rewards, terminated = (shown.kills - kills).astype(np.float64), shown.populations == 0
        truncated = (left == 0) & ~terminated
        left[terminated] = 0
        last = self._begin_again(shown) if self._mode == AutoresetMode.SAME_STEP and not left.all() else {}
        return (
            self.interface.observe(shown),
            rewards,
            terminated,
            truncated,
            _infos(shown, np.ones(len(left), bool)) | last,
        )

    def render(self) -> Any:
        return tuple(frame(world) if self.render_mode else None for world in self.worlds)

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            super().reset(seed=seed)
            return list(range(seed, seed + self.num_envs))
        if np.shape(seed) != (self.num_envs,):
            raise SkittishError(f"seed must be a whole number, or a list of {self.num_envs}; got {seed!r}.")
        return [plain_seed(each) for each in seed]

    def _new_world(self, index: int, seed: int | None = None, options: Mapping[str, Any] | None = None) -> World:
        if seed is not None:
            self._chances[index] = seeding.np_random(seed)[0]
        return self._terms.new_world(seed, self._chances[index], options or {})

    def _begin(self, shown: ManyWorlds, index: int, world: World) -> None:
        shown.replace(index, world)
        self._substeps_left[index] = self._terms.substeps

    def _begin_again(self, shown: ManyWorlds) -> dict[str, Any]:
        """Reset the worlds that have just ended. Return how they ended, as `infos` holds that."""
        ended, seen, finals = self._substeps_left == 0, self.interface.observe(shown), np.full(self.num_envs, None)
        infos = _infos(shown, ended)
        for index in np.flatnonzero(ended).tolist():
            finals[index] = {name: rows[index] for name, rows in seen.items()}
            self._begin(shown, index, self._new_world(index))
        return {"final_obs": finals, "_final_obs": ended.copy(), "final_info": infos, "_final_info": ended.copy()}


class MoorWolfVectorEnv(WolfVectorEnv):
    """`Skittish/Wolf-v1`, `num_envs` times over."""

    interface = MOOR


def _infos(shown: ManyWorlds, given: Array) -> dict[str, Any]:
    return {"kills": shown.kills * given, "_kills": given, "sheep": shown.populations * given, "_sheep": given.copy()}
