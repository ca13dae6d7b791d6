"""What a plan expects to find, written down before it runs.

A claim has `says`, an `outcome`, and one of these targets. It may also read the series, as in `wool@600`.

- `is = "lower"` or `"higher"`: the means differ that way beyond chance, allowing for the number of such claims.
- `ratio`, `difference` or `spreads`, with `min` or `max`: the ratio of the means, their difference, or Hedges' g is
  within the bounds.
- `value`, with `min` or `max`: the mean is within them. With `share = 0.95`, that share of the trials must be.

The outcome in `condition` is set against `against_outcome`, or against the condition `against`, or both. With no
`condition`, a claim is about all of them. Claims can be changed without repeating a run.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sim.base.errors import SkittishError, choose, finite_number
from sim.lab import values

DIRECTIONS = {"lower": -1, "higher": 1}
BOUNDED = ("ratio", "difference", "spreads", "value")


@dataclass(frozen=True)
class Claim:
    """`outcome` in `condition` is set against `against_outcome` in `against`. A blank condition means all of a group.

    `test` is one of `DIRECTIONS`, or one of `BOUNDED` with `low` or `high`. With `share`, the bounds of a `value` are
    for that share of the trials, and not for their mean.
    """

    says: str
    outcome: str
    condition: str
    against_outcome: str
    against: str
    test: str
    low: float | None = None
    high: float | None = None
    share: float | None = None

    def described(self) -> dict[str, Any]:
        """As a plan would write it."""
        text = {key: value for key, value in asdict(self).items() if value not in ("", None)}
        test, bounds = text.pop("test"), {"min": text.pop("low", None), "max": text.pop("high", None)}
        if test in DIRECTIONS:
            return text | {"is": test}
        return text | {test: {end: bound for end, bound in bounds.items() if bound is not None}}


def read(value: Any) -> tuple[Claim, ...]:
    keys = ["says", "outcome", "condition", "against", "against_outcome", "is", *BOUNDED, "share"]
    return tuple(_claim(values.keyed("[[claims]]", entry, keys)) for entry in values.listed(value))


def _claim(table: Mapping[str, Any]) -> Claim:
    tests = [key for key in ("is", *BOUNDED) if key in table]
    if "says" not in table or "outcome" not in table or len(tests) != 1:
        raise SkittishError(f"Each [[claims]] entry needs `says`, `outcome`, and one of: is, {', '.join(BOUNDED)}.")
    says, outcome = values.name(table["says"]), values.name(table["outcome"])
    condition = values.name(table["condition"]) if "condition" in table else ""
    against = values.name(table["against"]) if table.get("against", "") != "" else condition
    against_outcome = values.name(table.get("against_outcome", outcome))
    (test,), compares = tests, (against_outcome, against) != (outcome, condition)
    if compares == (test == "value") or (against and not condition) or ("share" in table and test != "value"):
        raise SkittishError(
            f"In {says!r}: `value` and `share` are for one outcome alone. Any other test needs `against_outcome`, or "
            "`condition` and `against`."
        )
    if test == "is":
        return Claim(says, outcome, condition, against_outcome, against, choose("is", table["is"], DIRECTIONS))
    bounds = values.keyed(test, table[test], ["min", "max"])
    if not bounds:
        raise SkittishError(f"In {says!r}: {test} needs a min or a max.")
    low, high = (values.number(f"{test}.{end}", bounds[end]) if end in bounds else None for end in ("min", "max"))
    share = finite_number("share", values.number("share", table["share"]), 0, 1) if "share" in table else None
    return Claim(says, outcome, condition, against_outcome, against, test, low, high, share)
