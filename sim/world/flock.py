"""A set of genomes, which any world that has its genes can start from."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import as_file, files
from os import PathLike
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sim.base import migrations
from sim.base.errors import SkittishError, typo_hint
from sim.base.writing import named
from sim.model import settings
from sim.model.config import MAX_FOUNDERS_PER_TILE, MAX_GENE, SMALL_FLOCK, Config, Founders
from sim.model.genome import default_genes, layout_of, linear_layout_of
from sim.model.terms import BODY_GENES
from sim.world.files import File, reading, write

FORMAT_VERSION = 1
SHIPPED = {Founders.BRED: "meadow.flock", Founders.BRED_TASTE: "paper-taste.flock"}


@dataclass(frozen=True, eq=False)
class Flock:
    """`genomes` has a row for each sheep, and a column for each name in `genes`.

    A flock may hold tastes alone, and then founders get their other genes at random.
    """

    genes: tuple[str, ...]
    genomes: NDArray[np.float32]

    def __post_init__(self) -> None:
        genomes = np.asarray(self.genomes)
        if genomes.ndim != 2 or genomes.shape[1] != len(self.genes) or genomes.dtype.kind not in "fi":
            raise SkittishError(f"A flock needs a row of {len(self.genes)} numbers for each sheep.")
        if not all(isinstance(gene, str) for gene in self.genes) or len(set(self.genes)) < max(len(self.genes), 1):
            raise SkittishError("A flock's genes must each have a name of their own.")
        if not -MAX_GENE <= float(genomes.min(initial=0)) <= float(genomes.max(initial=0)) <= MAX_GENE:
            raise SkittishError(f"A flock's genes must be numbers within ±{MAX_GENE:g}.")
        body = genomes[:, [gene in BODY_GENES for gene in self.genes]]
        if ((body < 0) | (body > 1)).any():
            raise SkittishError(f"A flock's body genes ({', '.join(BODY_GENES)}) must lie from 0 to 1.")
        genomes = genomes.astype(np.float32)
        genomes.flags.writeable = False
        object.__setattr__(self, "genes", tuple(self.genes))
        object.__setattr__(self, "genomes", genomes)

    def __len__(self) -> int:
        return len(self.genomes)

    def __getitem__(self, gene: str) -> NDArray[np.float32]:
        if gene not in self.genes:
            raise KeyError(f"There is no gene {gene!r}.{typo_hint(str(gene), self.genes)}")
        return self.genomes[:, self.genes.index(gene)]

    def draw(self, count: int, seed: int) -> NDArray[np.float32]:
        """Return `count` genomes, each used once before any is used again."""
        lots = np.frombuffer(hashlib.shake_128(f"founders {seed}".encode()).digest(8 * len(self)), "<u8")
        return self.genomes[np.resize(lots.argsort(kind="stable"), count)]

    def dealt(self, config: Config, seed: int) -> NDArray[np.float32]:
        """Return a world's first genomes, or only their tastes. Genes that the flock lacks get their defaults."""
        layout, drawn = layout_of(config), self.draw(config.sheep.initial, seed)
        if self.genes in (layout.genes, layout.tastes):
            return drawn
        genes = layout.tastes if set(self.genes) <= set(layout.tastes) else layout.genes
        genomes = np.tile(np.array(default_genes(config)[-len(genes) :], np.float32), (len(drawn), 1))
        genomes[:, [genes.index(gene) for gene in self.genes]] = drawn
        return genomes

    def save(self, path: File, *, overwrite: bool = False) -> None:
        if not len(self) and not overwrite and isinstance(path, str | PathLike) and named(path).exists():
            raise SkittishError(f"The flock has no sheep, so it will not replace {path}.")
        write(path, "flock", FORMAT_VERSION, {"genes": self.genes}, {"genomes": self.genomes}, overwrite=overwrite)

    @classmethod
    def load(cls, path: File) -> Self:
        with reading(path, "flock", FORMAT_VERSION) as (header, arrays):
            migrations.refuse_unknown("it", arrays, ["genomes"])
            return cls(header["genes"], arrays["genomes"])


def check_founding(config: Config, founders: Flock | None) -> None:
    """Refuse a first flock that is too large for its genome, or founders that do not fit the world."""
    layout = layout_of(config)
    if config.sheep.initial > layout.most_sheep:
        raise SkittishError(
            f"sheep.initial ({config.sheep.initial}) must not exceed {layout.most_sheep:,} with this brain, "
            f"which has {len(layout.genes):,} genes."
        )
    if config.sheep.initial > max(MAX_FOUNDERS_PER_TILE * config.room, SMALL_FLOCK):
        raise SkittishError(
            f"sheep.initial ({config.sheep.initial}) must not exceed {MAX_FOUNDERS_PER_TILE} a tile in a flock of over "
            f"{SMALL_FLOCK:,}, since a tile takes the square of its crowd in time; {config.more_room}."
        )
    whose = "The founders'" if founders is not None else f"With genes.founders = {config.genes.founders}, the founders'"
    if (founders := founders_of(config) if founders is None else founders) is None:
        return
    if strange := set(founders.genes) - set(layout.genes):
        example = next(gene for gene in founders.genes if gene in strange)
        raise SkittishError(
            f"{whose} genes do not fit this world, which lacks {len(strange):,} of them, such as {example!r}. "
            "Its senses, behaviours, body genes, mating.shows or brain differ."
        )
    for gene in config.body.own_costs.keys() & set(founders.genes):
        if ((founders[gene] < 0) | (founders[gene] > 1)).any():
            raise SkittishError(f"{whose} {gene} must lie from 0 to 1, as every body gene does.")
    if len(founders) == 0:
        raise SkittishError("The founders' flock has no sheep.")


@cache
def bred_founders(kind: Founders = Founders.BRED) -> Flock:
    with as_file(files("sim.model.presets") / SHIPPED[kind]) as path:
        return Flock.load(path)


def founders_of(config: Config) -> Flock | None:
    """Return the founders that `genes.founders` names. Random ones are None: each world draws its own."""
    if config.genes.founders == Founders.RANDOM:
        return None
    if config.genes.founders in SHIPPED:
        return bred_founders(config.genes.founders)
    return _unbred()


@cache
def _unbred() -> Flock:
    layout, genomes = linear_layout_of(settings.preset("meadow")), bred_founders().genomes.astype(np.float64)
    bred = [*layout.evaluation, *range(len(layout.profile), len(layout.genes))]
    genomes[:, bred] -= genomes[:, bred].mean(axis=0)
    return Flock(layout.genes, genomes.astype(np.float32))
