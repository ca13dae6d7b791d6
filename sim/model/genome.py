"""What each gene means, as data.

A genome is a profile (evaluation weights, action weights, body genes) followed by one preference weight for each
thing that a suitor shows. A torch brain adds the weights of its modules to the end of the profile and of the tastes.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from sim.model import deep_brains
from sim.model.config import MAX_ANIMALS, MAX_FLOCK_GENES, MAX_PER_TILE, SMALL_FLOCK, Config, Plastic, Shows
from sim.model.fields import Names
from sim.model.networks import Scorer, instincts_of, scorers_of, weight_name
from sim.model.tables.body_genes import BODY_GENE_TABLE
from sim.model.tables.senses import SENSE_TABLE
from sim.model.terms import Action

DISPLAY = tuple(f"display {number}" for number in range(1, 9))  # Genes that do nothing but show.
TASTE_FOR_VICTIMS = "taste for victims"
# A saved sheep's weights are a table of at least this many inputs, by outputs in whole blocks of this many.
FEWEST_INPUTS, OUTPUT_BLOCK = 10, 8


@dataclass(frozen=True)
class Layout:
    scorers: tuple[Scorer, ...]
    body: Names = ()
    shows: Shows = Shows.GENES
    value_modules: Names = ()
    action_modules: Names = ()
    taste_module: Names = ()

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The action network's outputs, in order."""
        return tuple(action for scorer in self.scorers for action in scorer.actions)

    @cached_property
    def shape(self) -> tuple[int, int]:
        """The inputs and outputs of a sheep's table of weights, with padding. The last output is the evaluation."""
        inputs = max(FEWEST_INPUTS, self.most_features)
        return inputs, (len(self.actions) // OUTPUT_BLOCK + 1) * OUTPUT_BLOCK

    @cached_property
    def most_features(self) -> int:
        """Of any one network, rounded up to an even number."""
        return max(len(scorer.features) + len(scorer.features) % 2 for scorer in self.scorers)

    @property
    def value_output(self) -> int:
        return self.shape[1] - 1

    @cached_property
    def profile(self) -> Names:
        weights = (weight_name(feature, scorer.name) for scorer in self.scorers for feature in scorer.features)
        modules = self.value_modules + self.action_modules
        return (*DISPLAY * (self.shows == Shows.DISPLAY), *weights, *self.body, *modules)

    @cached_property
    def seen(self) -> Names:
        """What a suitor shows: its body, the start of its profile, or all of that and perhaps more."""
        if self.shows == Shows.PREFERENCES:
            return (*self.profile, *(f"taste for {gene}" for gene in self.profile))
        if self.shows == Shows.LEARNING:
            learned = (gene for scorer in self.scorers if scorer.actions for gene in self.weights(scorer))
            return (*self.profile, *(f"learned {self.profile[gene]}" for gene in learned))
        return {Shows.DISPLAY: DISPLAY, Shows.BODY: self.body}.get(self.shows, self.profile)

    @cached_property
    def tastes(self) -> Names:
        for_victims = (TASTE_FOR_VICTIMS,) * (self.shows == Shows.BODY)
        return (*(f"taste for {thing}" for thing in self.seen), *for_victims, *self.taste_module)

    @cached_property
    def genes(self) -> Names:
        return (*self.profile, *self.tastes)

    @cached_property
    def evaluation(self) -> range:
        """Where the evaluation network lies in the genome."""
        return self.weights(next(scorer for scorer in self.scorers if not scorer.actions))

    @property
    def most_sheep(self) -> int:
        return min(MAX_ANIMALS, MAX_FLOCK_GENES // len(self.genes))

    def outputs(self, scorer: Scorer) -> list[int]:
        return [self.actions.index(action) for action in scorer.actions] or [self.value_output]

    def weights(self, scorer: Scorer) -> range:
        """Where a scorer's weights lie in the genome."""
        start = self.profile.index(weight_name(scorer.features[0], scorer.name))
        return range(start, start + len(scorer.features))


def layout_of(config: Config) -> Layout:
    linear = linear_layout_of(config)
    return deep_brains.provider().deepened(linear, config.brain) if config.brain.in_torch else linear


def linear_layout_of(config: Config) -> Layout:
    sheep = config.sheep
    return _layout(config.senses.inputs, sheep.behaviours, sheep.moves, config.body.all_genes, config.mating.shows)


@cache
def _layout(inputs: Names, behaviours: Names, moves: str, body: Names, shows: Shows) -> Layout:
    return Layout(scorers_of(inputs, behaviours, moves), body, shows)


def default_genes(config: Config) -> list[float]:
    """What a founder has in place of each gene that its flock lacks."""
    known = {name: row.default for name, row in BODY_GENE_TABLE.items()} | instincts_of(config.genes.instincts)
    return [known.get(gene, 0.0) for gene in layout_of(config).genes]


def plastic_weights(layout: Layout, learned: Plastic) -> NDArray[np.float32]:
    """By output and input, 1 where learning may change a weight."""
    plastic = np.zeros(layout.shape[::-1], np.float32)
    for scorer in layout.scorers:
        learns = [learned == Plastic.ALL or SENSE_TABLE[feature].of_wolves for feature in scorer.features]
        plastic[layout.outputs(scorer), : len(learns)] = learns
    return plastic


def shared_weights(layout: Layout) -> NDArray[np.float32]:
    """For each pair of outputs, 1 if they are scored by the same weights."""
    shared = np.zeros((layout.shape[1], layout.shape[1]), np.float32)
    for scorer in layout.scorers:
        shared[np.ix_(layout.outputs(scorer), layout.outputs(scorer))] = 1
    return shared


def most_sheep(config: Config) -> int:
    """A flock that breeds past this stops its world."""
    return min(layout_of(config).most_sheep, max(MAX_PER_TILE * config.room, 2 * SMALL_FLOCK))
