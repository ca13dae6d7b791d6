"""Which conditions are compared, and which are drawn together."""

import math
from collections.abc import Sequence
from itertools import combinations, groupby

from sim.lab.plan import Condition, Plan

ALL_PAIRS_UP_TO = 8  # In a larger group, each condition is compared with the first.
MOST_LINES = 8
MOST_CHARTS = 16
MAX_ROWS_DRAWN = 60


def compared_pairs(plan: Plan) -> list[tuple[Condition, Condition]]:
    """Each is a condition, and an earlier one of its group to set it against."""
    return [
        (one, other)
        for group in plan.groups().values()
        for other, one in (
            combinations(group, 2) if len(group) <= ALL_PAIRS_UP_TO else ((group[0], later) for later in group[1:])
        )
    ]


def panels_of(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """Runs of one group, each short enough for one chart."""
    panels = []
    for group in (list(members) for _, members in groupby(conditions, lambda condition: condition.group)):
        size = math.ceil(len(group) / math.ceil(len(group) / MOST_LINES))
        panels += [group[start : start + size] for start in range(0, len(group), size)]
    return panels


def rows_height(conditions: Sequence[Condition]) -> float:
    return 1.3 + 0.3 * len(conditions)
