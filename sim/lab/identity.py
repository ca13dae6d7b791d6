"""What makes two runs the same experiment, so that one folder never mixes two."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import sim
from sim.base.errors import SkittishError
from sim.lab.plan import Plan

RULE_SOURCES = (
    "engine/**/*.py",
    "study/catch.py",
    "model/commands.py",
    "world/flock.py",
    "world/progress.py",  # Adaptation's cull is matched within each stretch.
    "world/readings.py",
    "world/snapshot.py",
    "model/terms.py",
    "world/world.py",
    "model/presets/*.flock",
    "lab/plan.py",
    "lab/preferences.py",
    "lab/recorder.py",
    "lab/survival.py",
    "lab/trees.py",
    "learn/brain.py",
    "learn/mind.py",
    "learn/networks.py",
    "study/likings.py",
    "study/series.py",
)
FREE_TO_CHANGE = ("name", "trials", "conditions")


@cache
def rules_digest(method: str) -> str:
    """A digest of the code that decides a trial. It errs toward calling rules different."""
    package, digest = Path(sim.__file__).parent, hashlib.sha256()
    for pattern in (*RULE_SOURCES, f"lab/{method}.py"):
        for source in sorted(package.glob(pattern), key=lambda path: path.name):
            digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def description(plan: Plan) -> dict[str, Any]:
    text = {"version": version("skittish"), "rules": rules_digest(plan.method), "plan": plan.described()}
    return dict(json.loads(json.dumps(text)))


def check_same(folder: Path, stored: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    if stored["rules"] != new["rules"]:
        raise SkittishError(
            f"{folder} was run under different rules (Skittish {stored['version']}, rules {stored['rules']}; "
            f"these are {new['rules']}). Choose another folder."
        )
    before, after = _decisive(stored["plan"]), _decisive(new["plan"])
    for key in before | after:
        if before.get(key) != after.get(key):
            raise SkittishError(
                f"{folder} holds a different plan: {key} is {before.get(key)} there and {after.get(key)} here. "
                "Choose another folder."
            )


def _decisive(plan: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: value for key, value in plan.items() if key not in FREE_TO_CHANGE}
    values["the number of conditions"] = len(plan["conditions"])
    for number, condition in enumerate(plan["conditions"], 1):
        choices = {key: condition[key] for key in ("name", "hunter", "founders")} | condition["settings"]
        values |= {f"{key} of condition {number}": value for key, value in choices.items()}
    return values
