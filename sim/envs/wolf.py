"""One wolf in one world, for Gymnasium."""

from collections.abc import Mapping
from typing import Any, ClassVar

import gymnasium

from sim.envs.episodes import RENDER_MODES, Filming, Terms, plain_seed
from sim.envs.frames import frame
from sim.envs.interface import MEADOW, MOOR, Array, Interface, Observation
from sim.world.many_worlds import ManyWorlds
from sim.world.world import World


class WolfEnv(gymnasium.Env[Observation, Array]):
    """`Skittish/Wolf-v0`. An action is east, south, run and bite, held for `frame_skip` sub-steps.

    The reward is the step's kills. An episode terminates with the last sheep, and is truncated at `max_ticks`.
    """

    interface: ClassVar[Interface] = MEADOW
    metadata = {"render_modes": RENDER_MODES, "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        preset: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        max_ticks: int = 1800,
        frame_skip: int = 4,
        sheep_in_view: int = 16,
        render_mode: str | None = None,
    ) -> None:
        self._terms = terms = Terms(
            self.interface, preset, overrides, max_ticks, frame_skip, sheep_in_view, render_mode
        )
        self.config, self.render_mode = terms.config, render_mode
        self.metadata = self.metadata | {"render_fps": terms.frames_a_second}
        self.observation_space = self.interface.observation_space(terms.config, terms.sight)  # type: ignore[assignment]
        self.action_space = self.interface.action_space()
        self._shown: ManyWorlds | None = None
        self._filming = Filming()
        self._substeps_left = self._kills = 0

    @property
    def world(self) -> World:
        if self._shown is None:
            raise AttributeError("There is no world until reset() is called.")
        return self._shown.worlds[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give `founders`, a flock to start from, and `record`, a new file for this episode's replay."""
        super().reset(seed=(seed := plain_seed(seed)))
        world = self._terms.new_world(seed, self.np_random, options := options or {})
        self.close()
        self._filming, self._shown = Filming(world, options.get("record")), ManyWorlds([world], self._terms.sight)
        self._substeps_left = self._terms.substeps
        return self._observe(self._shown)

    def step(self, action: Array) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not (self._shown and self._substeps_left):
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset().")
        substeps, kills = min(self._terms.frame_skip, self._substeps_left), self._kills
        self.world.play(substeps, self.interface.command(action))
        self._substeps_left -= substeps
        self._shown.look(0)
        observation, info = self._observe(self._shown)
        terminated = not info["sheep"]
        truncated = not (terminated or self._substeps_left)
        if terminated or truncated:
            self.close()
        return observation, float(self._kills - kills), terminated, truncated, info

    def render(self) -> Any:
        if self._shown is None:
            raise gymnasium.error.ResetNeeded("There is nothing to draw. Call reset().")
        return frame(self.world) if self.render_mode else None

    def close(self) -> None:
        """End the episode, and finish its recording."""
        self._substeps_left = 0
        self._filming.close()

    def _observe(self, shown: ManyWorlds) -> tuple[Observation, dict[str, Any]]:
        self._kills = shown.kills.item()
        observation = {name: rows[0] for name, rows in self.interface.observe(shown).items()}
        return observation, {"kills": self._kills, "sheep": shown.populations.item()}


class MoorWolfEnv(WolfEnv):
    """`Skittish/Wolf-v1`: the moor, where an action goes on with pounce, howl and sniff."""

    interface = MOOR
