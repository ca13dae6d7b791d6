"""What a commanded wolf can do besides stalk, run and bite. `player.moves` lists those of a world.

Each number here is the default of a setting, such as `moves.pounce_stamina`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class WolfMove:
    name: str
    meaning: str
    colour: tuple[int, int, int]
    stamina: float  # What it costs.
    ticks: float  # For which it takes the wolf over.
    rest: float  # Ticks from its end until it can be made again.
    tiles: float  # How far it reaches.
    lasts: float = 0  # Ticks for which its effect holds.
    searches: bool = False  # A hunter makes it when prey is scarce, rather than when prey is near.


WOLF_MOVES = (
    WolfMove("pounce", "Leap ahead, and bite the first sheep in the way.", (244, 120, 60), 0.25, 1.2, 6, 2.2),
    WolfMove("howl", "Startle the sheep around out of hiding and standing.", (110, 192, 240), 0.6, 2.5, 10, 8, 18),
    WolfMove("sniff", "Stop, and find the hidden sheep nearby.", (170, 220, 110), 0.1, 3, 20, 7, 20, searches=True),
)
WOLF_MOVE_TABLE = {row.name: row for row in WOLF_MOVES}
MOVE_NUMBERS = {
    "stamina": (1, "Stamina that a {} costs."),
    "ticks": (1000, "Ticks that a {} takes."),
    "rest": (1000, "Ticks from the end of a {} until the next."),
    "tiles": (64, "How far a {} reaches."),
    "lasts": (1000, "Ticks for which the effect of a {} holds."),
}
