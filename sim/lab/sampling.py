"""A Sobol sample of settings, and how its best points are to be confirmed.

The points are most even when their number is a power of two, and well above three for each setting. Every condition
runs at every point, and each point has seeds of its own, even in a `paired` plan.

`confirm` takes the `best` points by the mean of the first outcome, or of survival if none is named, and its `goal` is
`highest` or `lowest`. With several conditions, `condition` names the one to judge, and `against` ranks by its ratio to
another. The fresh trials go in the subfolder `confirmation/`.
"""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError, choose
from sim.lab import values
from sim.model import settings

MAX_POINTS = 2_000
BITS = 30
CANDIDATES = 200
DIGITS = 6  # So that a point reads well, and is the same on any machine.


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    log: bool = False
    whole: bool = False

    def value(self, share: float) -> float:
        low, high = (self.low - 0.5, self.high + 0.5) if self.whole else (self.low, self.high)  # The ends get a share.
        value = low * (high / low) ** share if self.log else low + (high - low) * share
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else float(f"{value:.{DIGITS}g}")


@dataclass(frozen=True)
class Confirmation:
    """Run the `best` points again on fresh seeds: those where `condition` does best against `against`."""

    best: int
    trials: int
    condition: str = ""
    against: str = ""
    goal: str = "highest"


@dataclass(frozen=True)
class Sample:
    points: int
    ranges: Mapping[str, Range]
    confirm: Confirmation | None = None

    def drawn(self, seed: int) -> list[dict[str, float]]:
        """The plain sequence, with its bits flipped by the seed. scipy's own scrambling may change between versions."""
        flips = [int.from_bytes(hashlib.shake_128(f"{seed} {key}".encode()).digest(4)) % 2**BITS for key in self.ranges]
        shares = (_sobol_columns(self.points, len(self.ranges)) ^ flips) / 2**BITS
        return [
            {key: span.value(share) for (key, span), share in zip(self.ranges.items(), row, strict=True)}
            for row in shares.tolist()
        ]

    def described(self) -> dict[str, Any]:
        """As a plan would write it."""
        ranges = {
            key: {"log": [span.low, span.high]} if span.log else [span.low, span.high]
            for key, span in self.ranges.items()
        }
        return {"points": self.points, "ranges": ranges} | ({"confirm": asdict(self.confirm)} if self.confirm else {})


def _sobol_columns(points: int, count: int) -> NDArray[np.int64]:
    """As whole numbers of `BITS` bits.

    With few points, some of the sequence's first dimensions rise and fall together, and one setting would get the
    credit for another. So each next dimension is the candidate that spreads most evenly against those already taken.
    """
    from scipy.stats import qmc

    shares = qmc.Sobol(CANDIDATES + count, scramble=False).random_base2(math.ceil(math.log2(points)))[:points]
    columns = (shares.T * 2**BITS).astype(np.int64)
    taken, crowding = [0], np.zeros(len(columns))
    while len(taken) < count:
        crowding += [_crowding(columns[taken[-1]], column) for column in columns]
        crowding[taken] = np.inf
        taken.append(int(crowding.argmin()))
    return np.asarray(columns[taken].T)


def _crowding(one: NDArray[np.int64], other: NDArray[np.int64]) -> int:
    """Least when the points fall evenly on grids of 2, 4 and 8 cells a side. The coarsest counts most."""
    grids = {bits: np.bincount((one >> BITS - bits << bits) + (other >> BITS - bits)) for bits in (1, 2, 3)}
    return sum(int(counts @ counts) * 4 ** (3 - bits) for bits, counts in grids.items())


def read(value: Any) -> Sample:
    table = values.keyed("[sample]", value, ["points", "ranges", "confirm"])
    ranges = values.settings_under("ranges", table.get("ranges", {}))
    if "points" not in table or not ranges:
        raise SkittishError("[sample] needs `points`, and ranges such as `ranges.grass.energy = [10, 30]`.")
    points = values.whole("points", table["points"], 2, MAX_POINTS)
    confirm = _confirmation(table["confirm"], points) if "confirm" in table else None
    return Sample(points, {key: _range(key, span) for key, span in ranges.items()}, confirm)


def _range(key: str, value: Any) -> Range:
    if key not in settings.SETTINGS:
        settings.validated({key: 0})  # For its message, which suggests a spelling.
    kind = settings.SETTINGS[key].annotation if key in settings.SETTINGS else None
    if kind not in (int, float):
        raise SkittishError(f"{key} is not a number, so it has no range. List its values under [vary].")
    log = isinstance(value, Mapping)
    ends = values.listed(values.keyed(f"the range of {key}", value, ["log"]).get("log") if log else value)
    if len(ends) != 2:
        raise SkittishError(f"The range of {key} must be [low, high] or {{ log = [low, high] }}; got {value!r}.")
    low, high = (values.number(key, end) for end in ends)
    least, most = settings.SETTINGS[key].metadata
    if not least.ge <= low < high <= most.le or (kind is int and (low % 1 or high % 1)):
        raise SkittishError(
            f"The range of {key} must rise, and each end be {settings.allowed_values(key)}; got {ends}."
        )
    if log and low <= 0:
        raise SkittishError(f"The log range of {key} must start above 0.")
    return Range(int(low), int(high), log, whole=True) if kind is int else Range(low, high, log)


def _confirmation(value: Any, points: int) -> Confirmation:
    table = values.keyed("confirm", value, ["best", "trials", "condition", "against", "goal"])
    condition, against = (values.name(table[key]) if table.get(key) else "" for key in ("condition", "against"))
    return Confirmation(
        values.whole("confirm.best", table.get("best", min(5, points)), 1, points),
        values.whole("confirm.trials", table.get("trials", 30), 1, 1000),
        condition,
        against,
        choose("confirm.goal", table.get("goal", "highest"), ["highest", "lowest"]),
    )
