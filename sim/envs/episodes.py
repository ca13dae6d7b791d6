"""What all the environments share: their arguments, and how an episode's world is made and recorded."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sim.base.errors import SkittishError, typo_hint, whole_number
from sim.envs.interface import Interface
from sim.model import settings
from sim.model.config import MAX_RUN_TICKS, MAX_SEED
from sim.model.terms import Ground
from sim.replay import Recorder
from sim.world.world import World

MAX_IN_VIEW = 4096
OPTIONS = ("founders", "record")
RENDER_MODES = ["rgb_array"]


class Terms:
    """The checked arguments of an environment."""

    def __init__(
        self,
        interface: Interface,
        preset: str | None,
        overrides: Mapping[str, Any] | None,
        max_ticks: int,
        frame_skip: int,
        sheep_in_view: int,
        render_mode: str | None,
        wolves: int = 1,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise SkittishError(f"render_mode must be rgb_array or None; got {render_mode!r}.")
        config = settings.preset(preset or interface.preset, overrides)
        self.config = config = settings.changed(config, {"pack.size": wolves}) if wolves > 1 else config
        self.substeps = whole_number("max_ticks", max_ticks, 1, MAX_RUN_TICKS) * config.pace.substeps
        self.frame_skip = whole_number("frame_skip", frame_skip, 1, MAX_RUN_TICKS)
        self.sight = interface.sight(whole_number("sheep_in_view", sheep_in_view, 1, MAX_IN_VIEW), wolves)
        self.frames_a_second = max(round(config.pace.ticks_per_second * config.pace.substeps / self.frame_skip), 1)

    def new_world(self, seed: int | None, chance: np.random.Generator, options: Mapping[str, Any]) -> World:
        """A seed that a world can take is the world's own. Gymnasium allows larger ones."""
        for name in options.keys() - set(OPTIONS):  # Wrappers and test suites pass options of their own.
            if hint := typo_hint(str(name).lower(), OPTIONS):
                raise SkittishError(f"There is no option {name!r}.{hint}")
        seed = int(chance.integers(MAX_SEED)) if seed is None or seed > MAX_SEED else seed
        world = World(self.config, seed, player=True, founders=options.get("founders"))
        for wolf in range(1, self.sight.wolves):
            y, x = chance.choice(np.argwhere(world.terrain == Ground.OPEN))
            world.place_wolf(x, y, wolf)
        return world


class Filming:
    """The recording of an episode, if there is one. A copy records nothing."""

    def __init__(self, world: World | None = None, path: Any = None) -> None:
        self._recorder = Recorder(world, path, title="An agent's episode") if world and path else None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def close(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()


def plain_seed(seed: Any) -> Any:
    """Gymnasium's own seeding refuses numpy's integers."""
    return int(seed) if isinstance(seed, np.integer) else seed
