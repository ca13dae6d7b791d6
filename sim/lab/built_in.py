"""The plans that come with Skittish."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from typing import Any

from sim.base.errors import choose
from sim.lab import claims
from sim.lab.hunting import MatchedCull
from sim.lab.measures import CATCHES, VARIATION_KEPT, VETERANS, Measure
from sim.lab.plan import Plan
from sim.lab.recorder import SERIES
from sim.model.commands import CULL

ADAPTATION_SAMPLES = 12


def names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("sim.lab") / "plans").iterdir())


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("sim.lab") / "plans" / f"{name}.toml").read_text(encoding="utf-8"))


def with_method(plan: Plan, method: Any) -> Plan:
    """`method = "adaptation"` is short for the measures of the built-in plan, and such of its claims as apply."""
    if choose("method", method, ["survival", "adaptation"]) == "survival":
        return plan
    veterans = [Measure(name, name, 2 * plan.max_ticks // ADAPTATION_SAMPLES) for name in VETERANS]
    plan = replace(
        plan,
        conditions=tuple(
            replace(condition, hunter=MatchedCull("chaser")) if condition.hunter == CULL else condition
            for condition in plan.conditions
        ),
        outcomes=(*plan.outcomes, *veterans, Measure(VARIATION_KEPT, VARIATION_KEPT)),
        records=(SERIES, *(record for record in plan.records if record != SERIES)),
        record_every=max(plan.max_ticks // ADAPTATION_SAMPLES, 1),
        track=(*plan.track, Measure(CATCHES, CATCHES)),
    )
    usual = [claim for claim in claims.read(table("adaptation")["claims"]) if not plan.lacks(claim)]
    return replace(plan, claims=(*plan.claims, *usual))
