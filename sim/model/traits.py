"""What can be said of a sheep in one number: its body genes and its habits."""

from typing import TYPE_CHECKING

from sim.model.own_genes import trait_named
from sim.model.tables.body_genes import BODY_GENE_TABLE
from sim.model.tables.habits import HABIT_TABLE, Habit
from sim.model.tables.trait import Trait, Words

if TYPE_CHECKING:
    from sim.model.config import Config

__all__ = ["TRAIT_TABLE", "Trait", "Words", "habits_of", "headline_traits", "recorded_traits", "traits_of"]


class _Traits(dict[str, Trait]):
    """It lists our own traits, and also answers for a host's genes, which only a world's settings list."""

    def __missing__(self, name: str) -> Trait:
        return trait_named(name)


TRAIT_TABLE = _Traits({**BODY_GENE_TABLE, **HABIT_TABLE})


def habits_of(config: "Config") -> list[Habit]:
    if config.sheep.roam:
        return [habit for habit in HABIT_TABLE.values() if habit.behaviour in config.sheep.behaviours]
    return [habit for habit in HABIT_TABLE.values() if habit.on_tiles]


def traits_of(config: "Config") -> tuple[str, ...]:
    """The body genes that a world's sheep have, then the habits that they can show."""
    return (*config.body.all_genes, *(habit.name for habit in habits_of(config)))


def headline_traits(config: "Config") -> tuple[str, ...]:
    """Those that bear on wolves, of which cards, captions and charts speak unasked."""
    habits = [
        habit.name
        for habit in habits_of(config)
        if (habit.when != "courted" if config.sheep.roam else habit.on_tiles == "away from a wolf")
    ]
    return (*config.body.all_genes, *habits)


def recorded_traits(config: "Config") -> tuple[str, ...]:
    """The columns of records of events and ancestry. The first four are there even for sheep that lack them."""
    return tuple(dict.fromkeys(("wool", "legs", "ears", "wariness", *headline_traits(config))))
