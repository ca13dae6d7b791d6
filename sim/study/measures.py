"""What a comparison can follow in a world as it is played, each with its words."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.model.genome import TASTE_FOR_VICTIMS, layout_of
from sim.model.traits import TRAIT_TABLE, habits_of, headline_traits, traits_of
from sim.study.matched_cull import losses
from sim.study.wording import VISIBLE_CHANGE, figure

if TYPE_CHECKING:
    from sim.model.config import Config
    from sim.world.world import World

LOST, LASTED, SHEEP, WOOL_SHIFT = "lost", "lasted", "sheep", "wool shift"
LEARNED, AS_LEARNED, AT_BIRTH = "learned {}", "{} as learned", "{} at birth"
LAMBS_WOOL, NEWEST_LAMBS = "wool of lambs", 25
LOSSES_OVER = 600  # Ticks.
GROWN_UP = 100  # The age from which a sheep counts as having had time to learn.
_RED, _WHITE, _GOLD, _PINK = (244, 120, 60), (244, 240, 228), (255, 208, 96), (222, 140, 186)


@dataclass(frozen=True)
class Measure:
    """`more` and `less` finish a sentence that begins "On the left,". A gap under `smallest` is not worth one."""

    name: str
    noun: str
    read: Callable[[Look], float]
    more: str
    less: str
    colour: tuple[int, int, int] = _WHITE
    span: tuple[float, float] | None = (0, 1)  # None if it has no natural ends.
    form: str = "{:z.0%}"
    smallest: float = VISIBLE_CHANGE
    outlives_flock: bool = False

    def show(self, value: float) -> str:
        return figure(value, self.form)


@dataclass
class Look:
    """A world at one moment. Each costly reading is taken once, however many measures need it."""

    world: World
    lost_in_a_tick: float

    @cached_property
    def born(self) -> NDArray[Any]:
        return self.world.sheep

    @cached_property
    def learned(self) -> NDArray[Any]:
        return self.world.sheep_as_learned

    def of_grown_ups(self, values: NDArray[Any]) -> float:
        grown = values[self.born["age"] >= GROWN_UP]
        return float((grown if len(grown) else values).mean())


class Gauge:
    """Reads some measures from one world, now or at regular marks."""

    def __init__(self, world: World, measures: Sequence[Measure]) -> None:
        self.world, self.measures = world, measures
        self.readings: list[NDArray[np.float64]] = []
        self.average: dict[str, float] = {}  # The mean of each body gene at the latest mark. Empty once all are dead.
        self._losses = [(world.tick, losses(world))]
        self._latest: tuple[object, NDArray[np.float64], Look] | None = None

    def now(self) -> NDArray[np.float64]:
        """NaN where a flock that is gone has no value."""
        return self._looked()[0]

    def by_name(self) -> dict[str, float]:
        return dict(zip((measure.name for measure in self.measures), self.now().tolist(), strict=True))

    def mark(self) -> None:
        (values, look), world = self._looked(), self.world
        self.readings.append(values)
        self.average = {gene: float(look.born[gene].mean()) for gene in world.config.body.genes if len(look.born)}
        self._losses.append((world.tick, losses(world)))
        while len(self._losses) > 1 and world.tick - self._losses[1][0] >= LOSSES_OVER:
            del self._losses[0]

    def _looked(self) -> tuple[NDArray[np.float64], Look]:
        world = self.world
        if self._latest is None or self._latest[0] != (world.tick, world.population):
            since, lost = self._losses[0]
            look = Look(world, (losses(world) - lost) / max(world.tick - since, 1))
            values = [one.read(look) if one.outlives_flock or not world.extinct else math.nan for one in self.measures]
            self._latest = ((world.tick, world.population), np.array(values, float), look)
        return self._latest[1:]


def measures_of(config: Config) -> dict[str, Measure]:
    """All that can be measured in a world with these settings."""
    measures = [*map(_trait, traits_of(config)), *_COUNTS]
    for habit in habits_of(config):
        measures += _learning(habit.name)
    if "wool" in config.body.genes:
        measures += [_WOOL_SHIFT, _LAMBS_WOOL]
    if TASTE_FOR_VICTIMS in layout_of(config).tastes:
        measures.append(_TASTE)
    if config.pack.evolves:
        measures.append(_CHARGING)
    return {measure.name: measure for measure in measures}


def usual_measures(config: Config) -> tuple[str, ...]:
    """Those that are followed when none is asked for."""
    return (*headline_traits(config), *[LEARNED.format("wariness")] * (not config.sheep.roam), LOST)


def _trait(name: str) -> Measure:
    trait = TRAIT_TABLE[name]
    more, less = (f"sheep are {end.comparative}" for end in (trait.high, trait.low))
    return Measure(name, trait.noun, lambda look: look.born[name].mean(), more, less, trait.colour, (trait.lowest, 1))


def _learning(name: str) -> list[Measure]:
    trait = TRAIT_TABLE[name]
    more, less = trait.high.comparative, trait.low.comparative
    return [
        replace(
            _trait(name),
            name=AT_BIRTH.format(name),
            noun=f"{trait.noun} at birth",
            more=f"sheep are born {more}",
            less=f"sheep are born {less}",
        ),
        Measure(
            AS_LEARNED.format(name),
            f"{trait.noun} as adults",
            lambda look: look.of_grown_ups(look.learned[name]),
            f"adults are {more}",
            f"adults are {less}",
            _PINK,
            (trait.lowest, 1),
        ),
        Measure(
            LEARNED.format(name),
            f"{trait.noun} learned",
            lambda look: look.of_grown_ups(look.learned[name] - look.born[name]),
            f"sheep grow {more} than they were born",
            f"sheep grow {less} than they were born",
            _PINK,
            None,
            "{:+z.0%}",
            VISIBLE_CHANGE / 2,
        ),
    ]


def _charging(look: Look) -> float:
    """From how far off the pack's wolves run at their prey, as a share of their sight."""
    pack, sight = look.world.pack_hunters(), look.world.config.hunter.sight
    return sum(min(wolf.charge_from / sight, 1) for wolf in pack) / len(pack) if pack else math.nan


def _count(name: str, noun: str, read: Callable[[World], float], more: str, less: str) -> Measure:
    return Measure(name, noun, lambda look: read(look.world), more, less, _WHITE, None, "{:,.0f}", 2, True)


def _deaths(cause: str, noun: str, dying: str) -> Measure:
    return _count(cause, noun, lambda world: world.deaths[cause], f"more sheep {dying}", f"fewer sheep {dying}")


_COUNTS = (
    Measure(
        LOST,
        "lost per 1,000 ticks",
        lambda look: 1000 * look.lost_in_a_tick,
        "more sheep are lost in 1,000 ticks",
        "fewer sheep are lost in 1,000 ticks",
        _RED,
        None,
        "{:,.0f}",
        6,
    ),
    _count(LASTED, "ticks survived", lambda world: world.tick, "flocks last for more ticks", "flocks die out sooner"),
    _count(SHEEP, "sheep alive", lambda world: world.population, "the flock is larger", "the flock is smaller"),
    _count("births", "lambs born", lambda world: world.births, "more lambs are born", "fewer lambs are born"),
    _deaths("eaten", "sheep eaten", "have been eaten"),
    _deaths("starved", "sheep starved", "have starved"),
    _deaths("old_age", "died of old age", "have died of old age"),
)
_WOOL_SHIFT = Measure(
    WOOL_SHIFT,
    "change in wool",
    lambda look: abs(look.born["wool"].mean() - look.world.founders["wool"].mean()),
    "wool has changed by more",
    "wool has changed by less",
    _GOLD,
    (0, 0.6),
)
_LAMBS_WOOL = Measure(
    LAMBS_WOOL,
    "newest lambs",
    lambda look: look.born["wool"][look.born["id"].argsort()[-NEWEST_LAMBS:]].mean(),
    "lambs are born lighter",
    "lambs are born darker",
)
_TASTE = Measure(
    TASTE_FOR_VICTIMS,
    "liking for victims’ looks",
    lambda look: look.world.flock()[TASTE_FOR_VICTIMS].mean(),
    "lambs inherit more liking for victims’ looks",
    "lambs inherit a dislike of victims’ looks",
    _PINK,
    (-1.5, 1.5),
    "{:z.1f}",
    0.2,
)
_CHARGING = Measure(
    "charging", "wolves’ charging", _charging, "wolves charge from farther off", "wolves creep closer", _GOLD
)
