"""The pack on the moor, for PettingZoo: `parallel_env()`, or `env()` for turn-taking tools."""

from collections.abc import Mapping
from typing import Any

import gymnasium
from gymnasium.utils import seeding

from sim.base.errors import SkittishError, need_extra, whole_number
from sim.envs.episodes import RENDER_MODES, Filming, Terms, plain_seed
from sim.envs.frames import frame
from sim.envs.interface import MOOR, Array, Observation
from sim.model.commands import Command
from sim.model.config import MAX_PACK
from sim.world.many_worlds import ManyWorlds
from sim.world.world import World

need_extra("The pack's environment", "rl", "pettingzoo")

from pettingzoo import ParallelEnv  # noqa: E402
from pettingzoo.utils.conversions import parallel_to_aec  # noqa: E402

Infos = dict[str, dict[str, Any]]


class PackEnv(ParallelEnv):  # type: ignore[misc]
    """Each wolf sees and acts as in `Skittish/Wolf-v1`, and sees the others too. One with no action stands still.

    Its reward is its own kills in the step or, with `shared_reward`, an equal share of the pack's.
    """

    metadata = {"name": "skittish_pack_v0", "render_modes": RENDER_MODES, "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        wolves: int = 3,
        *,
        shared_reward: bool = False,
        preset: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        max_ticks: int = 1800,
        frame_skip: int = 4,
        sheep_in_view: int = 16,
        render_mode: str | None = None,
    ) -> None:
        wolves = whole_number("wolves", wolves, 1, MAX_PACK)
        self._terms = terms = Terms(MOOR, preset, overrides, max_ticks, frame_skip, sheep_in_view, render_mode, wolves)
        self.config, self.render_mode, self._shared = terms.config, render_mode, shared_reward
        self.metadata = self.metadata | {"render_fps": terms.frames_a_second}
        self.possible_agents = [f"wolf_{index}" for index in range(wolves)]
        self.agents: list[str] = []
        self.observation_spaces = {
            agent: MOOR.observation_space(terms.config, terms.sight) for agent in self.possible_agents
        }
        self.action_spaces = {agent: MOOR.action_space() for agent in self.possible_agents}
        self.np_random = seeding.np_random()[0]
        self._shown: ManyWorlds | None = None
        self._filming = Filming()
        self._substeps_left = 0

    @property
    def world(self) -> World:
        if self._shown is None:
            raise AttributeError("There is no world until reset() is called.")
        return self._shown.worlds[0]

    def observation_space(self, agent: str) -> gymnasium.spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        if (seed := plain_seed(seed)) is not None:
            self.np_random = seeding.np_random(seed)[0]
        world = self._terms.new_world(seed, self.np_random, options := options or {})
        self.close()
        self._filming, self._shown = Filming(world, options.get("record")), ManyWorlds([world], self._terms.sight)
        self.agents, self._substeps_left = list(self.possible_agents), self._terms.substeps
        return self._observe(self._shown)

    def step(
        self, actions: Mapping[str, Array]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        shown, agents = self._shown, self.agents
        if shown is None or (actions and not agents):
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset().")
        if not agents:
            return {}, {}, {}, {}, {}
        for stranger in actions.keys() - set(agents):
            raise SkittishError(f"The agents are wolf_0 to {agents[-1]}; got an action for {stranger!r}.")
        commands = [Command() if actions.get(agent) is None else MOOR.command(actions[agent]) for agent in agents]
        substeps, before = min(self._terms.frame_skip, self._substeps_left), shown.kills.copy()
        self.world.play(substeps, commands)
        self._substeps_left -= substeps
        shown.look(0)
        kills, terminated = (shown.kills - before).astype(float), self.world.extinct
        truncated = not (terminated or self._substeps_left)
        if self._shared:
            kills[:] = kills.mean()
        if terminated or truncated:
            self.close()
        observations, infos = self._observe(shown)
        rewards = dict(zip(agents, kills.tolist(), strict=True))
        return observations, rewards, dict.fromkeys(agents, terminated), dict.fromkeys(agents, truncated), infos

    def render(self) -> Array | None:
        if self._shown is None:
            raise gymnasium.error.ResetNeeded("There is nothing to draw. Call reset().")
        return frame(self.world) if self.render_mode else None

    def close(self) -> None:
        """End the episode, and finish its recording."""
        self.agents = []
        self._filming.close()

    def _observe(self, shown: ManyWorlds) -> tuple[dict[str, Observation], Infos]:
        seen, agents = MOOR.observe(shown), list(enumerate(self.possible_agents))
        observations = {agent: {name: rows[row] for name, rows in seen.items()} for row, agent in agents}
        infos = {agent: {"kills": shown.kills.item(row), "sheep": shown.populations.item()} for row, agent in agents}
        return observations, infos


parallel_env = PackEnv


def env(*args: Any, **kwargs: Any) -> Any:
    return parallel_to_aec(PackEnv(*args, **kwargs))
