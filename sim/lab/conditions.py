"""Crosses a plan's groups, listed conditions, sweep and sample into its conditions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from sim.base.errors import SkittishError, choose, spelled
from sim.lab import hunting, schedule, values
from sim.lab.plan import MAX_CONDITIONS, Condition, Value, flock_digest, procedure_named
from sim.lab.sampling import Sample
from sim.lab.user_code import Loader
from sim.lab.values import NONE, WORLD_KEYS
from sim.model import maps, settings
from sim.model.commands import Hunter
from sim.world.flock import Flock, check_founding


@dataclass
class Crossing:
    table: Mapping[str, Any]  # The whole plan.
    max_ticks: int
    loader: Loader
    _flocks: dict[str, Flock] = field(default_factory=dict)

    def conditions(self, sample: Sample | None, seed: int) -> tuple[Condition, ...]:
        """Where two give a setting, the nearer to the condition wins."""
        groups, listed = self._entries("groups", []), self._entries("conditions", ["published", "procedure"])
        varied = values.settings_under("vary", self.table.get("vary", {}))
        sweep = {key: values.listed(each) for key, each in varied.items()}
        sampled = sample.ranges.keys() if sample else set[str]()
        for entry in groups + listed:
            if both := sorted((sweep.keys() | sampled) & _choices(entry).keys()):
                raise SkittishError(f"{both[0]} is varied, and also set by {entry['name']!r}.")
        for key, each in sweep.items():
            if not each or key in sampled:
                raise SkittishError(
                    f"{key} is in [vary] and [sample]." if each else f"[vary] gives no values for {key}."
                )
        count = len(groups) * len(listed) * math.prod(map(len, sweep.values())) * (sample.points if sample else 1)
        if count > MAX_CONDITIONS:
            raise SkittishError(f"The plan makes {count:,} conditions; the limit is {MAX_CONDITIONS:,}.")

        points = list(enumerate(sample.drawn(seed), 1)) if sample else [(0, {})]
        conditions: dict[str, Condition] = {}
        for group, entry, swept, (number, point) in product(groups, listed, product(*sweep.values()), points):
            try:
                condition = self._condition(group, entry, dict(zip(sweep, swept, strict=True)), point)
            except SkittishError as error:
                place = ": ".join(filter(None, [group["name"], entry["name"], number and f"point {number}"]))
                raise SkittishError(f"In {place!r}: {error}" if place else str(error)) from None
            if number:
                condition = replace(condition, name=f"{condition.name}, point {number}", point=number)
            if conditions.setdefault(condition.name, condition) is not condition:
                raise SkittishError(f"The plan has the condition {condition.name!r} twice.")
        return tuple(conditions.values())

    def _entries(self, what: str, extra_keys: list[str]) -> list[dict[str, Any]]:
        keys = ["name", *WORLD_KEYS, "set", "schedule", *extra_keys]
        entries = [values.keyed(f"[[{what}]]", entry, keys) for entry in values.listed(self.table.get(what, []))]
        if any("name" not in entry for entry in entries):
            raise SkittishError(f"Each [[{what}]] entry needs a name.")
        return [entry | {"name": values.name(entry["name"])} for entry in entries] or [{"name": ""}]

    def _condition(
        self, group: Mapping[str, Any], entry: Mapping[str, Any], swept: dict[str, Any], point: dict[str, float]
    ) -> Condition:
        levels = (self.table, group, entry)
        chosen: dict[str, Any] = (
            {key: value for level in levels for key, value in _choices(level).items()} | swept | point
        )
        preset = choose("preset", chosen.pop("preset", "paper"), settings.PRESETS)
        asked_for = chosen.pop("hunter", None)
        hunter, (founders, founders_name) = hunting.read(asked_for, self.loader), self._founders(chosen)
        config = settings.preset(preset, maps.beside(chosen, self.loader.folder))
        check_founding(config, founders)
        if "hunter" in swept and isinstance(asked_for, Mapping | Hunter):
            raise SkittishError("[vary] takes hunters by name. Give one of your own a [[conditions]] entry.")
        entries = [change for level in levels for change in values.listed(level.get("schedule", []))]
        changes = schedule.checked(schedule.read(entries, self.max_ticks, self.loader), config, self.max_ticks)

        hunters_name = str(asked_for) if isinstance(hunter, Hunter) else hunting.label(hunter)
        spellings = config.flat() | {"preset": preset, "hunter": hunters_name, "founders": founders_name}
        a_file = isinstance(chosen.get(maps.KEY), str) and "\n" not in chosen[maps.KEY]
        spellings[maps.KEY] = chosen[maps.KEY] if a_file else maps.label(config.terrain.map)
        # A key that the settings accept but no longer store keeps its value as it was written.
        varied = {key: values.in_a_cell(spellings.get(key, spelled(str(value)))) for key, value in swept.items()}
        parts = [entry["name"], *(_part(key, value, alone=len(varied) == 1) for key, value in varied.items())]
        name = ": ".join(filter(None, [group["name"], ", ".join(filter(None, parts)) or preset]))
        published, procedure = values.published(entry.get("published")), procedure_named(entry.get("procedure"))
        return Condition(
            name, config, hunter, founders, group["name"], varied | point, published, changes, None, procedure
        )

    def _founders(self, chosen: dict[str, Any]) -> tuple[Flock | None, str]:
        given = chosen.pop("founders", None)
        if isinstance(given, Flock):
            return given, flock_digest(given)
        path = str(given or NONE)
        if spelled(path) != NONE and path not in self._flocks:
            self._flocks[path] = Flock.load(self.loader.path(path))
        return self._flocks.get(path), path


def _part(key: str, value: Value, *, alone: bool) -> str:
    return value if alone and isinstance(value, str) else f"{key}={str(value).lower() if key != 'founders' else value}"


def _choices(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: table[key] for key in WORLD_KEYS if key in table} | values.settings_under("set", table.get("set", {}))
