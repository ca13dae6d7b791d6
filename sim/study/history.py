"""A world's numbers over time. They thin out as they grow, so that memory stays flat."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError

FIRST_STRIDE = 5
MOST_SAMPLES = 240
MOST_KILLS = 400
LARGEST_LINES = 12
LIKING = "liking for "
COUNTS = ("tick", "sheep", "wolves", "eaten", "starved", "old_age", "culled", "lines")
KILL_COLUMNS = ("tick", "wool", "legs", "ears", "wariness")


@dataclass
class History:
    """`rows` has a sample every `stride` ticks and at the latest, and `kills` one in `kill_stride` of the player's."""

    columns: list[str]
    rows: NDArray[np.float64]
    kills: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, len(KILL_COLUMNS))))
    stride: int = FIRST_STRIDE
    kill_stride: int = 1
    _kills_seen: int = 0

    def __post_init__(self) -> None:
        shapes = (self.rows.shape[1:], self.kills.shape[1:])
        if shapes != ((len(self.columns),), (len(KILL_COLUMNS),)) or not len(self.rows):
            raise SkittishError("its history has the wrong form.")
        counts = np.array([self[name] for name in COUNTS])
        if not (counts >= 0).all() or np.isinf(self.rows).any() or not np.isfinite(self.kills).all():
            raise SkittishError("its history is out of range.")

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return self.rows[:, self.columns.index(column)]

    def add(self, row: list[float]) -> None:
        ticks = self["tick"]
        if ticks[-1] == row[0] or (len(ticks) > 1 and ticks[-1] % self.stride):
            self.rows = self.rows[:-1]  # It was kept only for being the latest.
        elif len(ticks) >= MOST_SAMPLES:
            self.stride *= 2
            self.rows = self.rows[(ticks % self.stride == 0) | (ticks == ticks[0])]
        self.rows = np.vstack([self.rows, row])

    def add_kills(self, kills: NDArray[Any]) -> None:
        numbers = self._kills_seen + np.arange(len(kills))
        self._kills_seen += len(kills)
        kept = kills[numbers % self.kill_stride == 0]
        self.kills = np.vstack([self.kills, np.column_stack([kept[name] for name in KILL_COLUMNS])])
        while len(self.kills) > MOST_KILLS:
            self.kills, self.kill_stride = self.kills[::2], 2 * self.kill_stride

    def until(self, tick: int) -> "History":
        rows = self.rows[: max(1, np.searchsorted(self["tick"], tick, "right"))]
        return History(self.columns, rows, self.kills[self.kills[:, 0] <= tick], self.stride, self.kill_stride)

    def likings(self) -> dict[str, NDArray[np.float64]]:
        return {name.removeprefix(LIKING): self[name] for name in self.columns if name.startswith(LIKING)}

    def line_shares(self) -> dict[int, NDArray[np.float64]]:
        """Each line's share of the flock, where it was among the largest. Those that held most come first."""
        ranks = range(1, LARGEST_LINES + 1)
        lines = np.array([self[f"line {rank}"] for rank in ranks])
        shares = np.array([self[f"line {rank} sheep"] for rank in ranks]) / np.maximum(self["sheep"], 1)
        held = np.nonzero(shares > 0)
        names, rows = np.unique(lines[held], return_inverse=True)
        found = np.zeros((len(names), len(self.rows)))
        found[rows, held[1]] = shares[held]
        order = np.argsort(-found.sum(axis=1) - len(self.rows) * found[:, -1], kind="stable")
        return dict(zip(map(int, names[order].tolist()), found[order], strict=True))

    def story_of_lines(self, ticks_in_a_minute: float) -> str:
        left, first, shares = self["lines"][-1], self["lines"][0], self.line_shares()
        story = f"{left:,.0f} of the {first:,.0f} founders’ lines {'is' if left == 1 else 'are'} left."
        leader = next((line for line, share in shares.items() if share[-1] > 0.5), None)
        if leader is None:
            return f"{story} None has half of the flock."
        since = self["tick"][np.flatnonzero(shares[leader] <= 0.5).max(initial=-1) + 1] / ticks_in_a_minute
        return f"{story} That of ewe {leader} has had over half of the flock since minute {since:,.1f}."

    def table(self) -> dict[str, NDArray[Any]]:
        """For CSV: whole numbers stay whole, and the rest keep the precision that they were measured in."""
        table = {name: self[name] for name in self.columns}
        return {
            name: values if (np.nan_to_num(values) % 1 == 0).all() else values.astype(np.float32)
            for name, values in table.items()
        }
