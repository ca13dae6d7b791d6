"""Reads a plan file, and checks all of it before any trial runs."""

import math
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from sim.base import typed
from sim.base.errors import SkittishError, choose, spelled, typo_hint, whole_number
from sim.base.store import FilePath
from sim.lab.plan import MAX_TRIALS, METHODS, Condition, Plan, Value
from sim.lab.recorder import DEFAULT_EVERY, record_names
from sim.model import settings
from sim.model.commands import Hunter
from sim.model.config import MAX_RUN_TICKS, MAX_SEED
from sim.shadow import find_hunter
from sim.world.flock import Flock, check_founding

MAX_CONDITIONS = 2_000
MAX_NAME_LENGTH = 200

WORLD_KEYS = ("preset", "hunter", "founders")
DEFAULTS = {"name": "Experiment", "trials": 30, "max_ticks": 25_000, "seed": 1, "paired": False, "method": "survival"}
DEFAULTS |= {"records": [], "record_every": DEFAULT_EVERY, "vary": {}, "conditions": [], "groups": []}
NONE = "none"
MISPLACED = " It goes at the top of the plan, above the first [table]."


def built_in_plans() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("sim.lab") / "plans").iterdir())


def read_plan(source: FilePath | Mapping[str, Any] | Plan, trials: int | None = None) -> Plan:
    """Return the plan in a TOML file, in a dictionary of the same form, or of a built-in name."""
    if isinstance(source, Plan):
        plan = source
    elif isinstance(source, Mapping):
        plan = _plan(source, Path())
    elif spelled(str(source)) in built_in_plans() and not Path(source).is_file():
        text = (files("sim.lab") / "plans" / f"{spelled(str(source))}.toml").read_text(encoding="utf-8")
        plan = _plan(tomllib.loads(text), Path())
    elif Path(source).suffix or Path(source).exists():
        plan = _plan(typed.read_toml(Path(source)), Path(source).parent)
    else:
        raise SkittishError(
            f"{source} is neither a file nor a built-in plan ({', '.join(built_in_plans())})."
            + typo_hint(str(source), built_in_plans())
        )
    most = MAX_TRIALS // len(plan.conditions)
    return replace(plan, trials=_whole("trials", plan.trials if trials is None else trials, 1, most))


def _plan(text: Mapping[str, Any], folder: Path) -> Plan:
    if not text:
        raise SkittishError("The plan is empty.")
    table: dict[str, Any] = DEFAULTS | _keyed("a plan", text, [*DEFAULTS, *WORLD_KEYS, "set"])
    plan = Plan(
        name=_name(table["name"] or DEFAULTS["name"]),
        conditions=_conditions(table, folder),
        trials=table["trials"],
        max_ticks=_whole("max_ticks", table["max_ticks"], 1, MAX_RUN_TICKS),
        seed=_whole("seed", table["seed"], 0, MAX_SEED),
        paired=_switch("paired", table["paired"]),
        method=choose("method", table["method"], METHODS),
        records=record_names(_listed(table["records"])),
        record_every=_whole("record_every", table["record_every"], 1, MAX_RUN_TICKS),
    )
    if plan.records and plan.method != "survival":
        raise SkittishError(f"method = {plan.method} keeps its own records, so the plan cannot ask for others.")
    return plan


def _conditions(table: Mapping[str, Any], folder: Path) -> tuple[Condition, ...]:
    """Cross the groups, the listed conditions and the sweep. A later one's settings win."""
    groups = _entries("groups", table["groups"], [])
    listed = _entries("conditions", table["conditions"], ["published"])
    sweep = {key: _listed(values) for key, values in settings.flatten(_table("vary", table["vary"])).items()}
    for entry in groups + listed:
        if both := sorted(sweep.keys() & _choices(entry).keys()):
            raise SkittishError(f"{both[0]} is varied, and also set by {entry['name']!r}.")
    for key, values in sweep.items():
        if not values:
            raise SkittishError(f"[vary] gives no values for {key}.")
    count = len(groups) * len(listed) * math.prod(map(len, sweep.values()))
    if count > MAX_CONDITIONS:
        raise SkittishError(f"The plan makes {count:,} conditions; the limit is {MAX_CONDITIONS:,}.")

    conditions: dict[str, Condition] = {}
    load_flock = cache(lambda path: Flock.load(folder / path))
    for group, entry, values in product(groups, listed, product(*sweep.values())):
        point = dict(zip(sweep, values, strict=True))
        try:
            chosen = {"preset": "paper"} | _choices(table) | _choices(group) | _choices(entry) | point
            condition = _condition(chosen, list(sweep), group["name"], entry, folder, load_flock)
        except SkittishError as error:
            place = ": ".join(filter(None, [group["name"], entry["name"]]))
            raise SkittishError(f"In {place!r}: {error}" if place else str(error)) from None
        if conditions.setdefault(condition.name, condition) is not condition:
            raise SkittishError(f"The plan has the condition {condition.name!r} twice.")
    return tuple(conditions.values())


def _condition(
    chosen: dict[str, Any],
    swept: list[str],
    group: str,
    entry: Mapping[str, Any],
    folder: Path,
    load_flock: Callable[[str], Flock],
) -> Condition:
    preset = choose("preset", chosen.pop("preset"), settings.PRESETS)
    asked_for = chosen.pop("hunter", None)
    hunter, path = _hunter(asked_for, folder), str(chosen.pop("founders", None) or NONE)
    for key in filter(DEFAULTS.__contains__, chosen):
        raise SkittishError(f"{key} is not a setting.{MISPLACED}")
    config = settings.preset(preset, chosen)
    founders = None if spelled(path) == NONE else load_flock(path)
    check_founding(config, founders)
    if "hunter" in swept and isinstance(asked_for, Mapping | Hunter):
        raise SkittishError("[vary] takes hunters by name. Give one of your own a [[conditions]] entry.")

    hunters_name = asked_for if isinstance(hunter, Hunter) else hunter or NONE
    values: dict[str, Any] = config.flat() | {"preset": preset, "hunter": hunters_name, "founders": path}
    varied = {key: values[key] for key in swept}
    parts = [entry["name"], *(_part(key, value, alone=len(varied) == 1) for key, value in varied.items())]
    name = ": ".join(filter(None, [group, ", ".join(filter(None, parts)) or preset]))
    return Condition(name, config, hunter, founders, group, varied, _published(entry.get("published")))


def _part(key: str, value: Value, *, alone: bool) -> str:
    return value if alone and isinstance(value, str) else f"{key}={str(value).lower() if key != 'founders' else value}"


def _choices(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: table[key] for key in WORLD_KEYS if key in table} | settings.flatten(
        _table("set", table.get("set", {}))
    )


def _hunter(value: Any, folder: Path) -> str | Hunter | None:
    if value is None or spelled(str(value)) == NONE:
        return None
    if isinstance(value, Mapping):
        style = _keyed("a hunter", value, ["appetite", "charge_from", "stamina_to_charge", "reaction_seconds"])
        appetite = _table("appetite", style.pop("appetite", {}))
        return Hunter(_numbers(appetite), **_numbers(style))
    return value if isinstance(value, Hunter) else find_hunter(str(value), folder)


def _numbers(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: typed.number(value) for key, value in table.items()}


def _published(value: Any) -> tuple[float, float] | None:
    match value:
        case None:
            return None
        case [int() | float() as mean, int() | float() as error] if 0 < mean < math.inf and 0 <= error < math.inf:
            return float(mean), float(error)
    raise SkittishError(f"published must be [mean, standard error]; got {value!r}.")


def _entries(what: str, value: Any, extra_keys: list[str]) -> list[dict[str, Any]]:
    entries = [_keyed(f"[[{what}]]", entry, ["name", *WORLD_KEYS, "set", *extra_keys]) for entry in _listed(value)]
    if any("name" not in entry for entry in entries):
        raise SkittishError(f"Each [[{what}]] entry needs a name.")
    return [entry | {"name": _name(entry["name"])} for entry in entries] or [{"name": ""}]


def _keyed(what: str, value: Any, allowed: Sequence[str]) -> dict[str, Any]:
    table = {}
    for written, item in _table(what, value).items():
        key = spelled(str(written)).replace("-", "_")
        if key not in allowed:
            is_setting = any(setting.startswith(f"{key}.") or setting == key for setting in settings.SETTINGS)
            hint = " Settings go under `set`." if is_setting else typo_hint(key, allowed)
            hint = MISPLACED if key in DEFAULTS else hint
            raise SkittishError(f"Unknown key {written!r} in {what}.{hint} Allowed: {', '.join(allowed)}.")
        if key in table:
            raise SkittishError(f"{key} is given twice in {what}.")
        table[key] = item
    return table


def _table(what: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise SkittishError(f"{what} must be a table; got {value!r}.")
    return value


def _whole(what: str, value: Any, low: int, high: int) -> int:
    return whole_number(what, typed.unquoted(value, what), low, high)


def _switch(what: str, value: Any) -> bool:
    try:
        return TypeAdapter(bool).validate_python(value)  # As a setting takes it.
    except ValidationError:
        raise SkittishError(f"{what} must be true or false; got {value!r}.") from None


def _listed(value: Any) -> Sequence[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    return value if isinstance(value, list | tuple | range) else [value]


def _name(value: Any) -> str:
    name = unicodedata.normalize("NFC", " ".join(str(value).split()))  # Seeds follow from names.
    has_controls = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if not isinstance(value, str | int | float) or not 0 < len(name) <= MAX_NAME_LENGTH or has_controls:
        raise SkittishError(f"A name must be 1 to {MAX_NAME_LENGTH} printable characters; got {name[:40]!r}.")
    return name
