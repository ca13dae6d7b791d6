"""The genes that shape a sheep's body. `body.genes` lists those of a world."""

from dataclasses import dataclass

from sim.model.tables.trait import Trait, Words


@dataclass(frozen=True)
class BodyGene(Trait):
    shares_allowance: bool = True  # Whether it counts towards `body.allowance`.


ROWS = (
    BodyGene(
        "wool",
        "wool lightness",
        Words("dark", "darker", "dark wool"),
        Words("light", "lighter", "light wool"),
        (110, 192, 240),
        default=0.5,
        shares_allowance=False,
    ),
    BodyGene(
        "legs",
        "leg length",
        Words("short-legged", "shorter-legged", "short legs"),
        Words("long-legged", "longer-legged", "long legs"),
        (40, 196, 150),
        default=0.5,
    ),
    BodyGene(
        "ears",
        "ear size",
        Words("small-eared", "smaller-eared", "small ears"),
        Words("big-eared", "bigger-eared", "big ears"),
        (222, 140, 186),
        default=0.5,
    ),
    BodyGene(
        "horns",
        "horn length",
        Words("short-horned", "shorter-horned", "short horns"),
        Words("long-horned", "longer-horned", "long horns"),
        (232, 214, 170),
    ),
)
BODY_GENE_TABLE = {row.name: row for row in ROWS}
