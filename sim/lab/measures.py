"""What a plan can measure in a world, by name.

- `survival_ticks`, `eaten`, `starved`, `old_age`, `culled`, `births`, `final_sheep`, `mean_sheep`, `mean_wolves`: every
  trial has these, so a plan can name them after a run without repeating it.
- `final.legs`, `final.learned_wariness`: any column of the series.
- `catches`, `catches.stalker`: the catch test of the living, with the trial's seed and the settings from before any
  schedule. Where it is tracked, the samples between the first and the last have 3 rounds in place of 12.
- `veterans_as_born`, `veterans_as_learned`: the catch test of the sheep that have been scared three times, without and
  with what they have learned.
- `variation_kept`: the median gene's standard deviation, as a share of the founders'. Tastes are left out.
- `pack_generation`, `pack_flank`, `pack_howl` and the like: means over a pack that evolves, of its generation, of a
  number of a `Hunter`, or of the distance at which it makes a move.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np

import sim
from sim.base.errors import SkittishError, spelled, typo_hint, whole_number
from sim.lab import values
from sim.lab.user_code import Function, Loader
from sim.model.commands import HUNTERS
from sim.model.config import MAX_RUN_TICKS, Config
from sim.model.tables.wolf_moves import WOLF_MOVE_TABLE
from sim.study.series import series_columns, series_row

if TYPE_CHECKING:
    from sim.world.world import World

SURVIVAL = "survival_ticks"
COUNTS = ("eaten", "starved", "old_age", "culled", "births", "final_sheep", "mean_sheep", "mean_wolves")
EVERY_TRIAL_HAS = (SURVIVAL, "censored", *COUNTS)
CATCHES, VARIATION_KEPT = "catches", "variation_kept"
VETERANS = {"veterans_as_born": False, "veterans_as_learned": True}
PACK = "pack_"  # And a number of a `Hunter`, or a move: its mean over a pack that evolves.
PACK_STYLE = ("charge_from", "stamina_to_charge", "flank", "shuns_horns", "shuns_crowds")
ROUNDS, ROUNDS_IN_PASSING = 12, 3  # Of the catch test.
VETERAN_SCARES = 3
TASTE = "taste for "

_TIMED = re.compile(r"(?P<what>.+?)\s*@\s*(?P<tick>[\d_]+)")


@dataclass(frozen=True)
class Measure:
    """`what` is measured after `at` ticks, or with None at the end, and goes in the column `name`."""

    name: str
    what: str | Function
    at: int | None = None

    @property
    def is_free(self) -> bool:
        """Whether every trial has it anyway."""
        return self.name == self.what and self.at is None and self.name in EVERY_TRIAL_HAS

    def hastened(self, ticks: int, of: int) -> Self:
        return self if self.at is None else replace(self, at=self.at * ticks // of)

    def described(self) -> dict[str, Any]:
        what = self.what.described() if isinstance(self.what, Function) else self.what
        return {"name": self.name, "what": what, "at": self.at}

    @classmethod
    def restored(cls, text: Mapping[str, Any]) -> Self:
        what = text["what"] if isinstance(text["what"], str) else Function.restored(text["what"])
        at = None if text["at"] is None else whole_number("at", text["at"], 0, MAX_RUN_TICKS)
        return cls(values.name(text["name"]), what, at)


def parsed(text: str) -> tuple[str, int | None]:
    """Split `final.legs` or `legs@600` into what is measured, and when."""
    timed = _TIMED.fullmatch(text.strip())
    what, at = (timed["what"], int(timed["tick"].replace("_", "") or 0)) if timed else (text.strip(), None)
    if ":" in what:
        return what, at
    kind, dot, hunter = spelled(what).removeprefix("final.").partition(".")
    return kind.replace("-", "_") + dot + hunter, at


def read(key: str, value: Any, configs: Iterable[Config], max_ticks: int, loader: Loader) -> tuple[Measure, ...]:
    """Each entry is a measure, or a table that gives measures names of their own."""
    entries: list[tuple[str | None, Any]] = []
    for entry in values.listed(value):
        entries += entry.items() if isinstance(entry, Mapping) else [(None, entry)]
    if not entries:
        return ()
    known = [*EVERY_TRIAL_HAS, *{name: None for config in configs for name in series_columns(config)}]
    known += [CATCHES, *(f"{CATCHES}.{hunter}" for hunter in HUNTERS), VARIATION_KEPT, *VETERANS]
    known += [PACK + name for name in (*PACK_STYLE, *WOLF_MOVE_TABLE, "generation")]
    found = []
    for name, written in entries:
        if not (isinstance(written, str) or callable(written)):
            raise SkittishError(f"Each of {key} must be a name or a function; got {written!r}.")
        what, at = (written, None) if callable(written) else parsed(written)
        function = loader.function(what)
        if not function and what not in known:
            hint = typo_hint(str(what), known) or f" Allowed: {', '.join(known)}, or FILE.py:FUNCTION."
            raise SkittishError(f"{key} names {written!r}, which no condition of this plan has.{hint}")
        if at is not None and at > max_ticks:
            raise SkittishError(f"{written} would never be measured, since max_ticks is {max_ticks:,}.")
        if name is None:
            name = function.name if function and at is None else written
            name = what if at is None and what in EVERY_TRIAL_HAS and "." not in name else name
        found.append(Measure(values.name(name), function or str(what), at))
    return tuple(found)


def ending(world: "World") -> dict[str, Any]:
    """The columns that every trial has."""
    summary, ticks = world.summary(), max(world.tick, 1)
    return {
        SURVIVAL: world.tick,
        "censored": not world.extinct,
        "final_sheep": world.population,
        "mean_sheep": round(summary["sheep_steps"] / ticks, 2),
        "mean_wolves": round(summary["wolf_steps"] / ticks, 2),
        "births": summary["births"],
        **summary["deaths"],
        "culled": summary["deaths"].get("culled", 0),
        "state_hash": summary["state_hash"],
    }


@dataclass
class Moment:
    """A world to measure. Its catch tests have the settings that it began with, so that they compare across time."""

    world: "World"
    first_config: Config
    rounds: int = ROUNDS

    def measured(self, measures: Iterable[Measure]) -> dict[str, float | None]:
        """What cannot be measured, such as the legs of no sheep, or is infinite, is None."""
        found = {measure.name: self._value(measure.what) for measure in measures}
        return {name: value if value is not None and math.isfinite(value) else None for name, value in found.items()}

    def _value(self, what: str | Function) -> Any:
        if isinstance(what, Function):
            return self._called(what)
        if what in EVERY_TRIAL_HAS:
            return ending(self.world)[what]
        if what == VARIATION_KEPT:
            return self._variation_kept()
        if what in VETERANS:
            return self._catches(self.world.sheep["scares"] >= VETERAN_SCARES, learned=VETERANS[what])
        if what.startswith(CATCHES):
            return self._catches(slice(None), hunter=what.partition(".")[2] or "chaser")
        if what.startswith(PACK):
            return self._pack_mean(what.removeprefix(PACK))
        value = self._series.get(what)
        return float(str(value)) if isinstance(value, np.floating) else value  # A float32's digits, and no more.

    @cached_property
    def _series(self) -> dict[str, Any]:
        return series_row(self.world, self.world.sheep, learned=True)

    def _called(self, function: Function) -> Any:
        world = self.world
        before = (world.moment, world.population, world.config)
        value = values.without_numpy(function.load()(world))
        if before != (world.moment, world.population, world.config):
            raise SkittishError(f"{function.name} changed the world. Let it play a copy.copy of it instead.")
        if not isinstance(value, Real | None):
            raise SkittishError(f"{function.name} must return one number or None; got a {type(value).__name__}.")
        return value if isinstance(value, int | None) else float(value)

    def _catches(self, sheep: Any, hunter: str = "chaser", *, learned: bool = False) -> float | None:
        flock = self.world.flock(learned=learned)
        if not len(genomes := flock.genomes[sheep]):
            return None
        return sim.catch_test(self.first_config, sim.Flock(flock.genes, genomes), hunter, self.rounds, self.world.seed)

    def _pack_mean(self, name: str) -> float | None:
        if not (wolves := self.world.pack_hunters()):
            return None
        if name == "generation":
            return float(self.world.pack[name].mean())
        return float(
            np.mean([getattr(wolf, name) if name in PACK_STYLE else wolf.moves.get(name, 0) for wolf in wolves])
        )

    def _variation_kept(self) -> float:
        """The median, over the genes of the profile, of the flock's standard deviation as a share of its founders'."""
        if self.world.extinct:
            return 0.0
        profile = [not gene.startswith(TASTE) for gene in self.world.founders.genes]
        now, first = (flock.genomes[:, profile].std(axis=0) for flock in (self.world.flock(), self.world.founders))
        return round(float(np.median(now[first > 0] / first[first > 0])), 4) if first.any() else math.nan
