"""`Skittish/Wolf-v0`, a Gymnasium environment in which the agent is the wolf. Importing this registers it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError, choose, need_extra, whole_number
from sim.model import settings
from sim.model.commands import Command
from sim.model.config import MAX_RUN_TICKS, MAX_SEED
from sim.replay import Recorder
from sim.world.world import World

need_extra("Skittish/Wolf-v0", "rl", "gymnasium")

import gymnasium  # noqa: E402
from gymnasium import spaces  # noqa: E402

SEEN_TRAITS = ("wool", "legs", "ears", "wariness")
COLUMNS = ("present", "east", "south", "moved_east", "moved_south", *SEEN_TRAITS)
SLACK = 5  # Tiles by which a sheep in sight can be drawn beyond it.
WOLF_COLUMNS = ("facing east", "facing south", "stamina", "running", "winded", "eating", "recovering")
MAX_IN_VIEW = 4096
LONGEST_MOVE = 4

Array = NDArray[Any]
Observation = dict[str, Array]


class WolfEnv(gymnasium.Env[Observation, Array]):
    """An action is (east, south, run, bite), held for `frame_skip` sub-steps; the last two are on above 0.

    The reward is the step's kills. An episode terminates with the last sheep, and is truncated at `max_ticks`.
    """

    world: World

    def __init__(
        self,
        preset: str = "meadow",
        overrides: Mapping[str, Any] | None = None,
        max_ticks: int = 1800,
        frame_skip: int = 4,
        sheep_in_view: int = 16,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise SkittishError("Skittish/Wolf-v0 draws nothing. Record an episode, and open it with skittish replay.")
        self.config = settings.preset(preset, overrides)
        self._end = whole_number("max_ticks", max_ticks, 1, MAX_RUN_TICKS) * self.config.pace.substeps
        self._frame_skip = whole_number("frame_skip", frame_skip, 1, MAX_RUN_TICKS)
        self._in_view = whole_number("sheep_in_view", sheep_in_view, 1, MAX_IN_VIEW)
        self._recorder: Recorder | None = None
        self._substeps_left = self._kills = 0

        far = self.config.hunter.sight + SLACK + 2
        high = np.array([1, far, far, LONGEST_MOVE, LONGEST_MOVE, *[1] * len(SEEN_TRAITS)], np.float32)
        low = np.where([name.endswith(("east", "south")) for name in COLUMNS], -high, np.float32(0))
        sheep = spaces.Box(np.tile(low, (self._in_view, 1)), np.tile(high, (self._in_view, 1)))
        wolf = spaces.Box(-1, 1, (len(WOLF_COLUMNS),))
        self.observation_space = spaces.Dict(wolf=wolf, sheep=sheep)  # type: ignore[assignment]
        self.action_space = spaces.Box(-1, 1, (4,))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give `founders`, a flock to start from, and `record`, a new file for this episode's replay."""
        super().reset(seed=seed)
        chosen = {choose("option", key, ("founders", "record")): value for key, value in (options or {}).items()}
        self.close()
        worlds_seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed
        self.world = World(self.config, worlds_seed, player=True, founders=chosen.get("founders"))
        if chosen.get("record"):
            self._recorder = Recorder(self.world, chosen["record"], title="An agent's episode")
        self._substeps_left, self._kills = self._end, 0
        return self._observe(), self._info()

    def step(self, action: Array) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._substeps_left:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset().")
        if np.shape(action) != (4,):
            raise SkittishError(f"An action is four numbers: east, south, run and bite; got {action!r}.")
        east, south, run, bite = np.asarray(action).tolist()
        substeps, kills = min(self._frame_skip, self._substeps_left), self._kills
        self.world.play(substeps, Command(east, south, "run" if run > 0 else "stalk", bite > 0))
        self._substeps_left -= substeps
        observation, terminated = self._observe(), self.world.extinct
        truncated = not (terminated or self._substeps_left)
        if terminated or truncated:
            self.close()
        return observation, float(self._kills - kills), terminated, truncated, self._info()

    def close(self) -> None:
        """End the episode, and finish its recording."""
        recorder, self._recorder, self._substeps_left = self._recorder, None, 0
        if recorder:
            recorder.close()

    def _observe(self) -> Observation:
        _, _, dx, dy, stamina, self._kills, eating, recovering, running, winded, *_ = self.world.player.item()
        wolf = np.array([dx, dy, stamina, running, winded, eating > 0, recovering > 0], np.float32)
        return {"wolf": wolf, "sheep": self.world.sheep_in_sight(self._in_view, COLUMNS)}

    def _info(self) -> dict[str, Any]:
        return {"kills": self._kills, "sheep": self.world.population}


gymnasium.register("Skittish/Wolf-v0", entry_point="sim.envs:WolfEnv")
