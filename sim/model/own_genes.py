"""A host's own body genes, which the setting `body.own` declares. They cost upkeep, and the host gives their effect."""

import re
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from sim.base.errors import SkittishError, finite_number
from sim.base.typed import number, spelled_key
from sim.model.fields import Names
from sim.model.tables.trait import Trait, Words
from sim.model.terms import TRAITS

KEY = "body.own"
MOST_GENES = 16
MOST_COST = 10
NAME = re.compile("[a-z][a-z0-9_]{0,23}")
COLOURS = ((200, 200, 210), (255, 130, 130), (120, 230, 230), (190, 150, 110), (255, 190, 230), (140, 170, 90))
# A gene is a column of `world.sheep`, events and records, beside these.
_COLUMNS = """
    action age alarm births born catches cause condition crouched culled died dx dy eaten energy event facing_x facing_y
    father generation heading id kills kind line lines mother move old_age other ram scares seed seen sheep startled
    starved surprise tick trial victims wolves x y
"""
TAKEN = frozenset((*TRAITS, *_COLUMNS.split()))


def entries_of(table: Mapping[str, Any]) -> Names:
    """From a table of names and costs, the list that the setting keeps."""
    return tuple(f"{spelled_key(str(name))}: {cost}" for name, cost in table.items())


@cache
def costs_of(entries: Names) -> dict[str, float]:
    """From entries such as `armour: 0.5`, the share of the living cost that the most of each gene adds."""
    costs: dict[str, float] = {}
    for entry in entries:
        written, colon, cost = entry.partition(":")
        name = spelled_key(written)
        if not (colon and NAME.fullmatch(name)):
            form = "a name of up to 24 letters, digits and underscores, and a cost, as in 'armour: 0.5'"
            raise SkittishError(f"Each of {KEY} is {form}; got {entry!r}.")
        if name in TAKEN or name in costs:
            raise SkittishError(f"In {KEY}, the name {name} is taken already. Choose another.")
        costs[name] = finite_number(f"In {KEY}, the cost of {name}", number(cost.strip()), 0, MOST_COST)
    if len(costs) > MOST_GENES:
        raise SkittishError(f"{KEY} may list at most {MOST_GENES} genes; got {len(costs)}.")
    return costs


def trait_named(name: str) -> Trait:
    """Words and a colour for a gene of which only the name is known."""
    noun = name.replace("_", " ")
    low = Words(f"low in {noun}", f"lower in {noun}", f"little {noun}")
    high = Words(f"high in {noun}", f"higher in {noun}", f"much {noun}")
    return Trait(name, noun, low, high, COLOURS[zlib.crc32(name.encode()) % len(COLOURS)])
