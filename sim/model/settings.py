"""Turns presets, settings files and `key=value` pairs into a validated `Config`."""

import json
import secrets
import tomllib
from collections.abc import Iterable, Mapping
from enum import StrEnum
from importlib.resources import files
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from sim.base import migrations
from sim.base.errors import SkittishError, choose, spelled, typo_hint, whole_number
from sim.base.typed import number, spelled_key, unquoted
from sim.model import maps, own_genes
from sim.model.config import MAX_SEED, PAPER_SENSES, Config
from sim.model.fields import Names
from sim.model.networks import UnknownNameError

PRESETS = ("meadow", "moor", "paper", "poster")
SETTINGS: dict[str, FieldInfo] = {
    f"{section}.{name}": field for section, values in Config() for name, field in type(values).model_fields.items()
}
# `senses.set` is no setting of its own, but a short way to give three.
SENSE_SETS = {
    "bearings": {"senses.inputs": PAPER_SENSES, "senses.wolves": "anywhere", "body.genes": ()},
    "directions": {
        "senses.inputs": (
            "value: energy + danger + grass here + company",
            "move: constant + grass ahead + wolf behind + sheep ahead + straight on + alarm",
            "eat: constant + grass here + energy + alarm",
            "mate: constant + able + preference + alarm",
        ),
        "senses.wolves": "by-ear",
        "body.genes": ("wool", "legs", "ears"),
    },
}


def preset(name: str = "meadow", overrides: Mapping[str, Any] | None = None) -> Config:
    """Return a preset's settings, with `overrides` (dotted or nested keys) on top."""
    text = (files("sim.model.presets") / f"{choose('preset', name, PRESETS)}.toml").read_text(encoding="utf-8")
    return _overridden(spelled_out(flatten(tomllib.loads(text))), maps.beside(flatten(overrides or {})))


def changed(config: Config, overrides: Mapping[str, Any]) -> Config:
    return _overridden(config.flat(), flatten(overrides))


def _overridden(values: dict[str, Any], overrides: dict[str, Any]) -> Config:
    config = validated(values | spelled_out(overrides))
    if config.terrain.map and number(overrides.get("world.size", config.world.size)) != config.world.size:
        raise SkittishError(f"{maps.KEY} sets world.size, so give only one of them.")
    return config


def seed_or_drawn(seed: int | None) -> int:
    """Return a checked seed, or for None a fresh one that is short enough to share."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def spelled_out(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return dotted keys with any shorthand replaced by the settings that it stands for."""
    values = dict(values)
    return (
        SENSE_SETS[choose("senses.set", values.pop("senses.set"), SENSE_SETS)] | values
        if "senses.set" in values
        else values
    )


def stored(values: Mapping[str, Any]) -> Config:
    """The same as `validated`, for settings that Skittish wrote. A name that we lack is then a later release's."""
    try:
        return validated(values)
    except UnknownNameError as error:
        raise migrations.newer(f"Its settings have a name that this release lacks ({error})") from None


def validated(values: Mapping[str, Any]) -> Config:
    """Return the defaults with these dotted keys set. Every typed or stored setting comes through here."""
    sections: dict[str, dict[str, Any]] = {}
    values = _with_own_genes_listed(spelled_out(values))
    for key, value in values.items():
        if key not in SETTINGS:
            raise UnknownNameError(_unknown(key))
        kind = SETTINGS[key].annotation
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            value = _choice(key, value, kind)
        elif key == maps.KEY:
            value = maps.rows_of(value)
        elif kind == Names:
            value = _names(key, value)
        elif isinstance(value, bool) and kind is not bool:
            raise SkittishError(_refusal(key, value))
        elif isinstance(value, str) and kind is str:
            value = spelled(value)
        elif kind is int:
            value = unquoted(value, key)  # pydantic would refuse "1e3".
        section, name = key.split(".")
        sections.setdefault(section, {})[name] = value
    if rows := sections.get("terrain", {}).get("map"):
        sections.setdefault("world", {})["size"] = maps.side_of(rows)
    try:
        return Config.model_validate(sections)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if key:
            raise SkittishError(_refusal(key, values[key])) from None
        cause = first["ctx"]["error"]
        raise (cause if isinstance(cause, SkittishError) else SkittishError(str(cause))) from None


def _with_own_genes_listed(values: dict[str, Any]) -> dict[str, Any]:
    """A host's genes may also be a table of costs, and `body.own.armour` adds or changes one."""
    key, given = own_genes.KEY, values.get(own_genes.KEY, ())
    costs = dict(given) if isinstance(given, Mapping) else own_genes.costs_of(_names(key, given))
    changes = {name.removeprefix(f"{key}."): values.pop(name) for name in [*values] if name.startswith(f"{key}.")}
    return values | {key: own_genes.entries_of(costs | changes)}


def _choice(key: str, value: Any, kind: type[StrEnum]) -> str:
    try:
        return choose(key, value, kind)
    except SkittishError as error:
        raise (UnknownNameError(error) if isinstance(value, str) else error) from None


def _names(key: str, value: Any) -> Names:
    """From a list, or from text with commas, as after `--set`."""
    items = [item.strip(" \t\"'") for item in value.strip("[]").split(",")] if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise SkittishError(_refusal(key, value))
    return tuple(" ".join(item.lower().replace("_", " ").split()) for item in items if item.strip())


def flatten(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return nested tables under dotted, lower-case keys."""
    return _without_conflicts(_leaves(table, ""))


def as_toml(config: Config) -> str:
    """Return the settings as a file that gives them back, each under its meaning and range."""
    return "\n".join(
        f"# {SETTINGS[key].description} Allowed: {allowed_values(key)}.\n{key} = {json.dumps(value)}\n"
        for key, value in config.flat().items()
    )


def allowed_values(key: str) -> str:
    field = SETTINGS[key]
    kind = field.annotation
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return ", ".join(kind)
    if kind == Names:
        return str(field.title)
    if kind is bool:
        return "true or false"
    if kind is str:
        return "a name of small letters, digits and hyphens"
    low, high = field.metadata
    return f"a {'whole ' if kind is int else ''}number from {low.ge:.10g} to {high.le:.10g}"


def _leaves(table: Mapping[str, Any], prefix: str) -> Iterable[tuple[str, Any]]:
    for key, value in table.items():
        name = prefix + spelled_key(str(key))
        if isinstance(value, Mapping) and name not in SETTINGS:
            yield from _leaves(value, f"{name}.")
        else:
            yield name, value


def _without_conflicts(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values and values[key] != value:
            raise SkittishError(f"{key} is set twice, to {values[key]!r} and to {value!r}.")
        values[key] = value
    return values


def _refusal(key: str, value: object) -> str:
    return f"{key} must be {allowed_values(key)}; got {value!r}."


def _unknown(key: str) -> str:
    section, _, name = key.rpartition(".")
    siblings = [known for known in SETTINGS if known.startswith(f"{section}.")]
    namesakes = [known for known in SETTINGS if known.endswith(f".{name}")]
    hint = typo_hint(key, SETTINGS) or (f" Did you mean {' or '.join(namesakes)}?" if namesakes else "")
    known = f"Allowed: {', '.join(siblings)}." if siblings else "`skittish settings` lists them all."
    return f"Unknown setting {key!r}.{hint} {known}"
