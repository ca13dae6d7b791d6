"""Turns notes into the arrays that a shadow is fitted to. Places and ways are complex: east + south i."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.model.commands import ORBIT, RIGHT_BEHIND
from sim.model.terms import BITE_BUTTON, BODY_GENES, FIRST_MOVE_BUTTON, MOVES, RUN_BUTTON
from sim.shadow.notes import SEEN_TRAITS, Notes

Array = NDArray[Any]

LEANINGS = (*SEEN_TRAITS, "shuns_horns", "shuns_crowds")  # What can make a sheep seem nearer or farther.
FULL_NIGHT_KILLS = 6  # Whoever makes this many without some trick has given it up.
SAMPLE_SECONDS = 0.1
ABSENT = 1e4  # The distance of a sheep that is not there.
_MOMENT = np.dtype(
    [(name, float) for name in ("seconds", "stamina", "gap", "sight", "reach")]
    + [(name, bool) for name in ("free", "steering", "running", "winded", "biting", "can_bite", "killed")]
    + [(f"{state} {move}", bool) for move in MOVES for state in ("ready to", "began to")]
)


class Prospects(NamedTuple):
    """A row for each moment, and a column for each sheep in sight."""

    distances: Array  # When it was seen.
    added: Array  # The tiles that a unit of each leaning adds to that.
    alignment: Array  # The cosine between the steering and a hunter's way to it.
    gaps: Array  # How far off it would be by now: infinite with no sheep there, and NaN with no view.


class Chase:
    """What the wolf saw and did in one stretch of play."""

    def __init__(self, notes: Notes) -> None:
        self.config, self._wolves, self._orders = notes.config, notes.wolves(), notes.orders()
        self._views, self._viewed_at = notes.views()
        wolves, orders = self._wolves, self._orders
        self._places, self._steers = wolves["x"] + 1j * wolves["y"], _unit(orders["dx"] + 1j * orders["dy"])
        making = sum(wolves[f"making {move}"] for move in MOVES)
        self._free = (wolves["eating"] == 0) & (wolves["stunned"] == 0) & (making == 0)
        self.killed = np.append((np.diff(orders["moment"]) == 1) & (np.diff(wolves["kills"]) > 0), False)

    def __len__(self) -> int:
        """The number of moments."""
        return len(self._orders)

    def steered(self) -> Array:
        """A sample of the moments at which the wolf was under way."""
        sampled = self._orders["moment"] % max(self._delay(SAMPLE_SECONDS), 1) == 0
        return np.flatnonzero(self._free & (self._steers != 0) & sampled)

    def prospects(self, at: Array, reaction_seconds: float, flank: float) -> Prospects:
        """What a hunter with this reaction time and path would have had to choose from at these moments."""
        rows, lags, travelled = self._seen(at, reaction_seconds)
        views, config = self._views[rows], self.config
        present = (views["present"] > 0) & ~np.isnan(lags)[:, None]
        # Wariness shows where running away is all that a sheep can do about a wolf.
        added = {trait: -views[trait] * (trait in BODY_GENES or not config.sheep.roam) for trait in SEEN_TRAITS}
        guard = np.interp(views["horns"], (0, 1), (config.body.horns_min, config.body.horns_max))
        added["shuns_horns"] = np.minimum(guard, 1) * views["at_bay"]
        added["shuns_crowds"] = views["huddle"]
        ways = _ways(views, lags, travelled)
        return Prospects(
            np.where(present, np.abs(_offsets(views)), ABSENT).astype(float),
            np.stack([added[name] for name in LEANINGS], axis=-1, dtype=float),
            (_heading(ways, views, flank) * self._steers[at, None].conj()).real * present,
            np.where(present, np.abs(ways), np.where(np.isnan(lags), np.nan, np.inf)[:, None]),
        )

    def kills_at_bay(self) -> Array:
        """For each kill of a sheep with its horns down, whether the wolf had got out of their way."""
        rows, lags, travelled = self._seen(np.flatnonzero(self.killed), 0)
        views = self._views[rows]
        ways = _ways(views, lags, travelled)
        nearest = np.arange(len(views)), np.where(views["present"] > 0, np.abs(ways), np.inf).argmin(axis=1)
        behind = -(_unit(ways).conj() * _facings(views)).real < self.config.defence.front
        return np.asarray(behind[nearest][views[nearest]["at_bay"] > 0])

    def moments(self, gaps: Array) -> Array:
        """A record for each moment, given how far off the quarry seemed."""
        wolves, orders, config = self._wolves, self._orders, self.config
        moments = np.zeros(len(orders), _MOMENT)
        moments["seconds"] = 1 / (config.pace.substeps * config.pace.ticks_per_second)
        moments["sight"], moments["reach"] = config.hunter.sight, config.player.reach
        moments["gap"] = gaps
        moments["stamina"], moments["winded"] = wolves["stamina"], wolves["winded"]
        moments["free"], moments["steering"] = self._free, self._steers != 0
        moments["running"] = (orders["buttons"] & RUN_BUTTON > 0) & ~wolves["winded"] & self._free
        moments["can_bite"] = self._free & (wolves["recovering"] <= 1)
        moments["biting"] = moments["can_bite"] & (orders["buttons"] & BITE_BUTTON > 0)
        moments["killed"] = self.killed
        for bit, move in enumerate(MOVES):
            rest, cost = wolves[f"resting from {move}"], getattr(config.moves, f"{move}_stamina")
            ready = (orders["allowed"] >> bit & 1 > 0) & self._free & (rest <= 1) & (wolves["stamina"] >= cost)
            moments[f"ready to {move}"] = ready
            moments[f"began to {move}"] = ready & (orders["buttons"] & FIRST_MOVE_BUTTON << bit > 0)
        return moments

    def _seen(self, at: Array, reaction_seconds: float) -> tuple[Array, Array, Array]:
        """The view that each moment acts on, the ticks since then, or NaN if there is none, and the wolf's travel."""
        delay, substeps, size = self._delay(reaction_seconds), self.config.pace.substeps, self.config.world.size
        rows = np.searchsorted(self._viewed_at, at - delay, "right") - 1
        then, moments = self._viewed_at[rows], self._orders["moment"]
        lags, travelled = moments[at] - moments[then], self._places[at] - self._places[then]
        fresh = (rows >= 0) & (lags >= 0) & (lags < delay + substeps)
        return rows, np.where(fresh, lags / substeps, np.nan), travelled - size * np.round(travelled / size)

    def _delay(self, reaction_seconds: float) -> int:
        return round(reaction_seconds * self.config.pace.ticks_per_second * self.config.pace.substeps)


def _heading(ways: Array, seen: Array, flank: float) -> Array:
    """The way that a hunter steers: straight at a sheep, or round one that guards its front."""
    straight = _unit(ways)
    if not flank:
        return straight
    fronts = _facings(seen) * ((seen["at_bay"] > 0) | (seen["huddle"] > 0))
    bearing = straight.conj() * fronts
    round_it = straight * _unit(np.abs(ways) - ORBIT + np.where(bearing.imag < 0, 1j, -1j))
    return np.where((fronts != 0) & (-bearing.real > 1 - (1 - RIGHT_BEHIND) * flank), round_it, straight)


def _offsets(seen: Array) -> Array:
    return np.asarray(seen["east"] + 1j * seen["south"])


def _facings(seen: Array) -> Array:
    return np.asarray(seen["facing_east"] + 1j * seen["facing_south"])


def _ways(views: Array, lags: Array, travelled: Array) -> Array:
    """From the wolf to where each sheep would be these many ticks after a view, if it kept going."""
    moves = views["moved_east"] + 1j * views["moved_south"]
    return np.asarray(_offsets(views) + moves * np.nan_to_num(lags)[:, None] - travelled[:, None])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.abs(vectors), 1e-9))
