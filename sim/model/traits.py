"""What can be said of a sheep in one number: its body genes and its habits, with the words and colour of each."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sim.model.config import Config


class Words(NamedTuple):
    """One end of a trait."""

    adjective: str  # bold
    comparative: str  # bolder
    quality: str  # boldness


@dataclass(frozen=True)
class Trait:
    name: str
    noun: str
    low: Words
    high: Words
    colour: tuple[int, int, int]
    headline: bool = True  # Whether cards, captions and charts speak of it unasked.


TRAIT_TABLE = {
    trait.name: trait
    for trait in (
        Trait(
            "wool",
            "wool lightness",
            Words("dark", "darker", "dark wool"),
            Words("light", "lighter", "light wool"),
            (110, 192, 240),
        ),
        Trait(
            "legs",
            "leg length",
            Words("short-legged", "shorter-legged", "short legs"),
            Words("long-legged", "longer-legged", "long legs"),
            (40, 196, 150),
        ),
        Trait(
            "ears",
            "ear size",
            Words("small-eared", "smaller-eared", "small ears"),
            Words("big-eared", "bigger-eared", "big ears"),
            (222, 140, 186),
        ),
        Trait(
            "wariness",
            "wariness",
            Words("bold", "bolder", "boldness"),
            Words("wary", "warier", "wariness"),
            (240, 228, 66),
        ),
        Trait(
            "flocking",
            "flocking",
            Words("solitary", "more solitary", "solitude"),
            Words("sociable", "more sociable", "flocking"),
            (240, 170, 50),
            False,
        ),
        Trait(
            "choosiness",
            "choosiness",
            Words("easy-going", "less choosy", "indifference"),
            Words("choosy", "choosier", "choosiness"),
            (244, 120, 60),
            False,
        ),
    )
}


def traits_of(config: "Config") -> tuple[str, ...]:
    """The body genes that a world's sheep have, then the habits that they can show."""
    body = ("wool", "legs", "ears") if config.senses.set == "directions" else ()
    return (*body, "wariness", "flocking", "choosiness")


def headline_traits(config: "Config") -> tuple[str, ...]:
    return tuple(name for name in traits_of(config) if TRAIT_TABLE[name].headline)
