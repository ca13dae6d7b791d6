"""What body genes and habits have in common: each is a number up to 1, with words and a colour."""

from dataclasses import dataclass
from typing import NamedTuple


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
    default: float = 0.0  # What it counts as in a world whose sheep lack it.
    lowest: float = 0.0
