"""Turns play into the arrays that a shadow learns from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.engine.rules.view import shadow_along
from sim.engine.state.arrays import Array
from sim.engine.state.records import Watch
from sim.model.commands import Command
from sim.model.config import Config
from sim.model.terms import CUES, FULL_TILT
from sim.world.world import World

# Each call plays one game from its start, yielding the world before each command.
Game = Callable[[], Iterable[tuple[World, Command]]]

SEEN_TRAITS = ("wool", "legs", "ears", "wariness")
COLUMNS = ("present", "east", "south", "moved_east", "moved_south", *SEEN_TRAITS)
TRAITS_AT = 5
SHEEP_IN_VIEW = 96
VIEWS_AT_ONCE = 256
_MOMENT = np.dtype(
    [("substep", int), ("place", float, 2), ("steer", float, 2), ("run", bool), ("bite", bool)]
    + [(name, int) for name in ("eating", "recovering", "kills")]
)


@dataclass(frozen=True)
class Footage:
    """One game: the wolf and its command at every moment, and its view at the start of every tick."""

    game: Game
    config: Config
    moments: Array
    views: Array
    viewed_at: Array  # The moment of each view.

    @property
    def seconds(self) -> float:
        return len(self.moments) / (self.config.pace.substeps * self.config.pace.ticks_per_second)

    @property
    def kills(self) -> int:
        return int(self.moments["kills"][-1] - self.moments["kills"][0])

    def alignment(self, reaction_seconds: float) -> Array:
        """For each view and sheep, the mean cosine between the way to that sheep and the steering that followed.

        It is NaN where the wolf did not steer.
        """
        parts = (slice(start, start + VIEWS_AT_ONCE) for start in range(0, len(self.views), VIEWS_AT_ONCE))
        aligned = [self._alignment(self.views[part], self.viewed_at[part], reaction_seconds) for part in parts]
        return np.concatenate(aligned, dtype=np.float32)

    def _alignment(self, views: Array, viewed_at: Array, reaction_seconds: float) -> Array:
        pace, size, moments = self.config.pace, self.config.world.size, self.moments
        delay = round(reaction_seconds * pace.ticks_per_second * pace.substeps)
        lags = delay + np.arange(0, pace.substeps, max(pace.substeps // 4, 1))
        then, later = moments[viewed_at, None], moments[np.minimum(viewed_at[:, None] + lags, len(moments) - 1)]
        tilt = np.linalg.norm(later["steer"], axis=-1)
        steered = (later["substep"] - then["substep"] == lags) & (later["eating"] == 0) & (tilt > 0)

        offset, move = views[:, None, :, 1:3], views[:, None, :, 3:5]
        way = offset + move * (lags / pace.substeps)[:, None, None] - (later["place"] - then["place"])[:, :, None]
        way -= size * np.round(way / size)
        lengths = np.maximum(np.hypot(way[..., 0], way[..., 1]) * tilt[..., None], 1e-9)
        cosines = np.einsum("tlsd,tld->tls", way, later["steer"]) / lengths
        with np.errstate(invalid="ignore"):
            return np.asarray((cosines * steered[..., None]).sum(axis=1) / steered.sum(axis=1, keepdims=True))

    def cues(self, quarries: Sequence[int], reaction_seconds: float) -> tuple[Array, Array]:
        """Play the game again beside a shadow that picks these rows of the views.

        Return its cues at every moment, and the way to its quarry, which is NaN when it has none.
        """
        cues, ways = np.zeros((len(self.moments), len(CUES)), np.float32), np.zeros((len(self.moments), 2))
        picks, ran = dict(zip(self.viewed_at.tolist(), quarries, strict=True)), False
        memory = np.zeros(1, Watch.dtype)
        memory["expected"] = np.nan
        for moment, (world, command) in enumerate(self.game()):
            state: Any = world._state
            teachers_memory, state.watches = state.watches, memory  # A scripted teacher is still using its own.
            memory["charging"] = ran
            if moment in picks:
                world.sheep_in_sight(SHEEP_IN_VIEW, COLUMNS)
            ways[moment] = shadow_along(state, picks.get(moment, 0), reaction_seconds)
            cues[moment], ran = state.cues, command.gait == "run"
            state.watches = teachers_memory
        return cues, ways


def watch(game: Game) -> Footage | None:
    """Return a game's footage, or None if nobody played in it."""
    moments, views, viewed_at = bytearray(), bytearray(), []  # As Python objects, they would take ten times the room.
    for moment, (world, command) in enumerate(game()):
        if world.phase == 0:
            views += world.sheep_in_sight(SHEEP_IN_VIEW, COLUMNS).data
            viewed_at.append(moment)
        x, y, *wolf = world.player[["x", "y", "eating", "recovering", "kills"]].item()
        (dx, dy, _), run, bite = command.quantised(), command.gait == "run", command.bite
        scale = max(np.hypot(dx, dy), FULL_TILT)
        moments += np.array((world.moment, (x, y), (dx / scale, dy / scale), run, bite, *wolf), _MOMENT).tobytes()
    if not views:
        return None
    stacked = np.frombuffer(views, np.float32).reshape(-1, SHEEP_IN_VIEW, len(COLUMNS))
    return Footage(game, world.config, np.frombuffer(moments, _MOMENT), stacked, np.array(viewed_at))
