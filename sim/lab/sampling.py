"""A Sobol sample of settings, and how its best points are to be confirmed."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sim.base.errors import SkittishError, choose
from sim.lab import values
from sim.model import settings

MAX_POINTS = 2_000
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
        """The plain sequence, shifted by the seed. scipy's own scrambling is not promised to stay as it is."""
        from scipy.stats import qmc

        shares = qmc.Sobol(len(self.ranges), scramble=False).random_base2(math.ceil(math.log2(self.points)))
        shifts = [int.from_bytes(hashlib.shake_128(f"{seed} {key}".encode()).digest(4)) / 2**32 for key in self.ranges]
        return [
            {key: span.value(share) for (key, span), share in zip(self.ranges.items(), row, strict=True)}
            for row in ((shares[: self.points] + shifts) % 1).tolist()
        ]

    def described(self) -> dict[str, Any]:
        """As a plan would write it."""
        ranges = {
            key: {"log": [span.low, span.high]} if span.log else [span.low, span.high]
            for key, span in self.ranges.items()
        }
        return {"points": self.points, "ranges": ranges} | ({"confirm": asdict(self.confirm)} if self.confirm else {})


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
