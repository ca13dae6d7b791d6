"""A world's numbers over time. They thin out as they grow, so that memory stays flat.

The columns of an exported history are:

- `tick`, `sheep`, `wolves`: the time, and the animals alive.
- `births`, `eaten`, `starved`, `old_age`, `culled`, `kills`: counts so far. `kills` are the player's.
- `energy`, `age`, `generation` and each trait: means. `TRAIT low` and `TRAIT high` are the 10th and 90th percentiles.
- `lines`, `line N`, `line N sheep`: how many maternal lines are left, and the founder and size of the Nth largest.
- `liking for FEATURE`, `taste for …`: the Mates page's weights before smoothing, and its mean genes.
- `condition`, `seed`: the side, or the recording's title, and the world's seed.
- `round`, `measured`, `round ticks`: from watch mode, the round, the columns that it measures, and its length.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError, whole_number
from sim.model.config import MAX_SEED
from sim.model.traits import TRAIT_TABLE
from sim.study.rows import recorded
from sim.study.wording import listed

FIRST_STRIDE = 5
MOST_SAMPLES = 240
MOST_KILLS = 400
LARGEST_LINES = 12
LIKING = "liking for "
ALWAYS_KNOWN = ("tick", "sheep", "wolves")
ENDS = {"eaten": "were eaten", "starved": "starved", "old_age": "died of old age", "culled": "were culled"}
COUNTS = (*ALWAYS_KNOWN, "eaten", "starved", "old_age", "culled", "lines")


@dataclass(eq=False)
class History:
    """`rows` has a sample every `stride` ticks and at the latest, and `kills` one in `kill_stride` of the player's.

    Both are read by name. What was not recorded, such as a trait that is newer than a file, reads as NaN.
    """

    columns: list[str]
    rows: NDArray[np.float64]
    kill_columns: list[str] = field(default_factory=lambda: ["tick"])
    kills: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 1)))
    stride: int = FIRST_STRIDE
    kill_stride: int = 1
    _kills_seen: int = 0

    def __post_init__(self) -> None:
        shapes = (self.rows.shape[1:], self.kills.shape[1:])
        if shapes != ((len(self.columns),), (len(self.kill_columns),)) or not len(self.rows):
            raise SkittishError("its history has the wrong form.")
        counts, traits = (np.array([self[name] for name in names]) for names in (COUNTS, TRAIT_TABLE))
        beyond = (counts < 0).any() or (counts > MAX_SEED).any() or (np.abs(traits) > 1).any()
        known = self.has(*ALWAYS_KNOWN) and np.isfinite(self.kills).all() and "tick" in self.kill_columns
        if beyond or not known or np.isinf(self.rows).any():
            raise SkittishError("its history is out of range.")

    @classmethod
    def begun_with(cls, row: Mapping[str, float]) -> Self:
        return cls(list(row), np.array([list(row.values())], float))

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> Self:
        stride = whole_number("its stride", content["stride"], 1, MAX_SEED)
        columns = dict(content["columns"])
        return cls(list(columns), np.array(list(columns.values()), float).T, stride=stride)

    def samples_as_json(self) -> dict[str, Any]:
        """None stands for NaN."""
        columns = {name: [None if np.isnan(value) else value for value in self[name].tolist()] for name in self.columns}
        return {"stride": self.stride, "columns": columns}

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return _column(self.rows, self.columns, column)

    def points(self, column: str) -> list[tuple[float, float]]:
        """The tick and the value, at each sample that has one."""
        known = ~np.isnan(self[column])
        return list(zip(self["tick"][known].tolist(), self[column][known].tolist(), strict=True))

    def of_kills(self, column: str) -> NDArray[np.float64]:
        return _column(self.kills, self.kill_columns, column)

    def has(self, *columns: str) -> bool:
        """Whether every sample has these."""
        return not any(np.isnan(self[name]).any() for name in columns)

    def add(self, row: Mapping[str, float]) -> None:
        ticks = self["tick"]
        is_start = len(ticks) == 1 and (ticks[0], self["sheep"][0]) != (row["tick"], row["sheep"])
        if not is_start and (ticks[-1] == row["tick"] or ticks[-1] % self.stride):
            self.rows = self.rows[:-1]  # It was kept only for being the latest.
        elif len(ticks) >= MOST_SAMPLES:
            self.stride *= 2
            self.rows = self.rows[(ticks % self.stride == 0) | (ticks == ticks[0])]
        if new := [name for name in row if name not in self.columns]:
            self.columns = self.columns + new
            self.rows = np.pad(self.rows, ((0, 0), (0, len(new))), constant_values=np.nan)
        self.rows = np.vstack([self.rows, [row.get(name, np.nan) for name in self.columns]])

    def add_kills(self, kills: NDArray[Any]) -> None:
        if not len(self.kills):
            self.kill_columns = ["tick", *recorded(TRAIT_TABLE, kills)]
            self.kills = np.zeros((0, len(self.kill_columns)))
        numbers = self._kills_seen + np.arange(len(kills))
        self._kills_seen += len(kills)
        kept = kills[numbers % self.kill_stride == 0]
        self.kills = np.vstack([self.kills, np.column_stack([kept[name] for name in self.kill_columns])])
        while len(self.kills) > MOST_KILLS:
            self.kills, self.kill_stride = self.kills[::2], 2 * self.kill_stride

    def until(self, tick: int) -> "History":
        rows = self.rows[: max(1, np.searchsorted(self["tick"], tick, "right"))]
        return replace(self, rows=rows, kills=self.kills[self.of_kills("tick") <= tick])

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

    def story_of_lines(self) -> str:
        left, first, shares = self["lines"][-1], self["lines"][0], self.line_shares()
        story = f"{left:,.0f} of the {first:,.0f} founders’ lines {'is' if left == 1 else 'are'} left."
        leader = next((line for line, share in shares.items() if share[-1] > 0.5), None)
        if leader is None:
            return f"{story} None has half of the flock."
        since = self["tick"][np.flatnonzero(shares[leader] <= 0.5).max(initial=-1) + 1]
        return f"{story} Line {leader} has had over half of the flock since tick {since:,.0f}."

    def last_days(self) -> str:
        """How the sheep died, since the flock was last half as large as it has ever been."""
        since = np.flatnonzero(self["sheep"] >= self["sheep"].max() / 2)[-1]
        deaths = {words: np.nan_to_num(self[cause][-1] - self[cause][since]) for cause, words in ENDS.items()}
        causes = [f"{count:,.0f} {words}" for words, count in sorted(deaths.items(), key=lambda end: -end[1]) if count]
        return f"of its last {sum(deaths.values()):,.0f} sheep, {listed(causes)}" if causes else "no cause was recorded"

    def table(self, **labels: str | int) -> dict[str, NDArray[Any]]:
        """For CSV: whole numbers stay whole, and the rest keep the precision that they were measured in.

        Each of `labels`, such as the seed, is a column at the end.
        """
        table = {name: self[name] for name in self.columns}
        return {
            name: values if (np.nan_to_num(values) % 1 == 0).all() else values.astype(np.float32)
            for name, values in table.items()
        } | {name: np.full(len(self.rows), label, object) for name, label in labels.items()}


def _column(table: NDArray[np.float64], names: list[str], name: str) -> NDArray[np.float64]:
    return table[:, names.index(name)] if name in names else np.full(len(table), np.nan)
