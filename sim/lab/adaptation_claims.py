"""The claims about adaptation, each worked out from the trials of the conditions that it names."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.base.tables import Table
from sim.lab.page import figure_of, plus_minus
from sim.lab.statistics import standard_error

Numbers = NDArray[np.float64]

CLEAR = 3  # Standard errors between two means that count as a clear difference.
STILL_VARIED = 0.5


@dataclass(frozen=True)
class Trials:
    """One condition's rows of trials.csv and series.csv."""

    endings: Table
    series: Table

    def minutes(self) -> Numbers:
        return np.unique(self.series["minute"])

    def at(self, column: str, minute: float) -> Numbers:
        """A value for each flock that was alive at the sample nearest to that minute."""
        minutes = self.minutes()
        nearest = minutes[np.abs(minutes - min(minute, minutes[-1])).argmin()]
        return np.asarray(self.series[column][self.series["minute"] == nearest], float)

    def last(self, column: str) -> Numbers:
        """A value for each flock that lasted to the end."""
        return self.at(column, math.inf) if self.endings["censored"].any() else np.array([math.nan])


Conditions = Mapping[str, Trials]
Finding = tuple[str, bool]  # The figure, and whether it meets the target.


def _gap(one: Numbers, other: Numbers) -> tuple[float, float]:
    return float(one.mean() - other.mean()), math.hypot(standard_error(one), standard_error(other))


def _change_in_catches(trials: Trials) -> tuple[str, float]:
    first, last = trials.at("catches", 0), trials.last("catches")
    gap, doubt = _gap(last, first)
    share, doubt = np.divide([gap, doubt], first.mean())
    return f"{first.mean():.1f} → {last.mean():.1f} a minute: {plus_minus(100 * share, 100 * doubt)}%", share


def _harder_to_catch(conditions: Conditions) -> Finding:
    text, share = _change_in_catches(conditions["chaser"])
    return text, share <= -0.5


def _hunter_is_the_cause(conditions: Conditions) -> Finding:
    text, share = _change_in_catches(conditions["cull"])
    return text, abs(share) < 0.1


def _taste_shows(conditions: Conditions) -> Finding:
    light, dark = conditions["light-eater"], conditions["dark-eater"]
    early, late = (_gap(dark.at("wool", minute), light.at("wool", minute)) for minute in (2, math.inf))
    return f"{plus_minus(*early, 2)}, then {plus_minus(*late, 2)}", early[0] >= 0.25 and late[0] >= 0.6


def _style(trait: str, more: str, less: str) -> Callable[[Conditions], Finding]:
    def find(conditions: Conditions) -> Finding:
        one, other = conditions[more].last(trait), conditions[less].last(trait)
        spreads = np.divide(one.mean() - other.mean(), np.sqrt((one.var(ddof=1) + other.var(ddof=1)) / 2))
        return f"{one.mean():.2f} against {other.mean():.2f}: {figure_of(spreads, 1)} SD", spreads >= 1.5

    return find


def _minutes_to_fall(trials: Trials, share: float) -> float:
    """When the mean catches first fall by this share, between samples; infinite if they never do."""
    minutes = trials.minutes()
    catches = np.array([trials.at("catches", minute).mean() for minute in minutes])
    goal = (1 - share) * catches[0]
    for index in np.flatnonzero(catches < goal)[:1]:
        return float(np.interp(goal, catches[[index, index - 1]], minutes[[index, index - 1]]))
    return math.inf


def _choice_is_faster(conditions: Conditions) -> Finding:
    chosen, random = (_minutes_to_fall(conditions[name], 0.3) for name in ("chaser", "random mates"))
    end = conditions["random mates"].minutes()[-1]
    words = [f"{minutes:.1f}" if minutes <= end else f"over {end:g}" for minutes in (chosen, random)]
    return f"{words[0]} against {words[1]} minutes", chosen <= min(random, end) / 2


def _lower(one: Numbers, other: Numbers, digits: int, unit: str = "") -> Finding:
    gap, doubt = _gap(one, other)
    means = " against ".join(plus_minus(values.mean(), standard_error(values), digits) for values in (one, other))
    return means + unit, gap < -CLEAR * doubt


def _veterans_are_harder(conditions: Conditions) -> Finding:
    learned, born = (conditions["chaser"].endings[f"veterans_as_{how}"].astype(float) for how in ("learned", "born"))
    learned, born = learned[~np.isnan(learned)], born[~np.isnan(born)]
    gap, doubt = (learned - born).mean(), standard_error(learned - born)  # Each pair is the same sheep.
    return f"{learned.mean():.1f} against {born.mean():.1f} a minute: {plus_minus(gap, doubt, 1)}", gap < -CLEAR * doubt


def _learning_saves_lives(conditions: Conditions) -> Finding:
    return _lower(conditions["chaser"].endings["eaten"], conditions["no learning"].endings["eaten"], 0, " eaten")


def _flock_lasts(conditions: Conditions) -> Finding:
    kept = np.concatenate([trials.endings["variation_kept"] for trials in conditions.values()])
    alive = sum(trials.endings["censored"].sum() for trials in conditions.values())
    varied = (kept >= STILL_VARIED).sum()
    return f"{alive:,} of {len(kept):,} alive, {varied:,} varied", bool(varied >= 0.95 * len(kept))


def _pushed_down(trait: str, hunter: str, against: str) -> Callable[[Conditions], Finding]:
    return lambda conditions: _lower(conditions[hunter].last(trait), conditions[against].last(trait), 2)


CLAIMS: tuple[tuple[str, str, Callable[[Conditions], Finding]], ...] = (
    ("A hunted flock gets harder to catch", "catches fall by 50% under chaser", _harder_to_catch),
    ("The hunter is the cause", "they change by under 10% under cull", _hunter_is_the_cause),
    ("A taste shows quickly", "wool 0.25 apart at 2 minutes, 0.6 at the end", _taste_shows),
    ("Chasing breeds legs", "1.5 SD above stalker", _style("legs", "chaser", "stalker")),
    ("Stalking breeds ears", "1.5 SD above chaser", _style("ears", "stalker", "chaser")),
    ("Choosing mates speeds evolution", "a 30% fall in half the time of random mates", _choice_is_faster),
    ("Survivors have learned", "fewer catches than of their newborn clones", _veterans_are_harder),
    ("Learning helps the flock", "fewer eaten than with no learning", _learning_saves_lives),
    ("The flock lasts", "95% alive, with half their founders' spread", _flock_lasts),
    ("Eating the wary tames", "wariness: shepherd below chaser", _pushed_down("wariness", "shepherd", "chaser")),
    *(
        (f"Picking by {trait} lowers it", f"{trait}-eater below cull", _pushed_down(trait, f"{trait}-eater", "cull"))
        for trait in ("legs", "ears", "flocking", "choosiness")
    ),
)
