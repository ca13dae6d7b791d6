"""What each gene means, as data.

A genome is a profile (evaluation weights, action weights, body genes) followed by one preference weight for each
thing that a suitor shows: as a rule, each gene of the profile. Every action, and the evaluation, scores up to `INPUTS`
numbers of its own. A torch brain adds the weights of its modules to the end of the profile and of the tastes.
"""

from dataclasses import dataclass
from functools import cache, cached_property

from sim.base.errors import need_extra
from sim.model.config import MAX_ANIMALS, MAX_FLOCK_GENES, Config, Moves, SenseSet, Shows
from sim.model.terms import BODY_GENES, Action

INPUTS = 10
VALUE_OUTPUT = 7  # The evaluation network is worked out as an eighth output beside the actions.
DISPLAY = tuple(f"display {number}" for number in range(1, 9))  # Genes that do nothing but show; a lane of them.

COMPASS = (Action.NORTH, Action.EAST, Action.SOUTH, Action.WEST)
TURNS = (Action.FORWARD, Action.LEFT, Action.RIGHT)


@dataclass(frozen=True)
class Scorer:
    """One row of weights. Actions that share it are scored alike, each on its own inputs. None is the evaluation."""

    name: str
    features: tuple[str, ...]
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Layout:
    scorers: tuple[Scorer, ...]
    body: tuple[str, ...] = ()
    shows: Shows = Shows.GENES
    value_modules: tuple[str, ...] = ()
    action_modules: tuple[str, ...] = ()
    taste_module: tuple[str, ...] = ()

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The action network's outputs, in order."""
        return tuple(action for scorer in self.scorers for action in scorer.actions)

    @cached_property
    def profile(self) -> tuple[str, ...]:
        weights = (f"{feature} → {scorer.name}" for scorer in self.scorers for feature in scorer.features)
        modules = self.value_modules + self.action_modules
        return (*DISPLAY * (self.shows == Shows.DISPLAY), *weights, *self.body, *modules)

    @cached_property
    def seen(self) -> tuple[str, ...]:
        """What a suitor shows: the start of its profile, or all of it and perhaps more."""
        if self.shows == Shows.PREFERENCES:
            return (*self.profile, *(f"taste for {gene}" for gene in self.profile))
        if self.shows == Shows.LEARNING:
            learned = (gene for scorer in self.scorers if scorer.actions for gene in self.weights(scorer))
            return (*self.profile, *(f"learned {self.profile[gene]}" for gene in learned))
        return DISPLAY if self.shows == Shows.DISPLAY else self.profile

    @cached_property
    def tastes(self) -> tuple[str, ...]:
        return (*(f"taste for {thing}" for thing in self.seen), *self.taste_module)

    @cached_property
    def genes(self) -> tuple[str, ...]:
        return (*self.profile, *self.tastes)

    @cached_property
    def evaluation(self) -> range:
        """Where the evaluation network lies in the genome."""
        return self.weights(next(scorer for scorer in self.scorers if not scorer.actions))

    @property
    def most_sheep(self) -> int:
        return min(MAX_ANIMALS, MAX_FLOCK_GENES // len(self.genes))

    def outputs(self, scorer: Scorer) -> list[int]:
        return [self.actions.index(action) for action in scorer.actions] or [VALUE_OUTPUT]

    def weights(self, scorer: Scorer) -> range:
        """Where a scorer's weights lie in the genome."""
        start = self.profile.index(f"{scorer.features[0]} → {scorer.name}")
        return range(start, start + len(scorer.features))


# `senses.py` writes the inputs in these orders.
BEARING_FEATURES = (
    "constant",
    "energy",
    "sheep bearing",
    "sheep distance",
    "wolf bearing",
    "wolf distance",
    "grass bearing",
    "grass distance",
    "preference",
    "eldest lamb",
)
DIRECTION_SCORERS = (
    Scorer("value", ("energy", "danger", "grass here", "company")),
    Scorer("move", ("constant", "grass ahead", "wolf behind", "sheep ahead", "straight on", "alarm"), COMPASS),
    Scorer("eat", ("constant", "grass here", "energy", "alarm"), (Action.EAT,)),
    Scorer("mate", ("constant", "able", "preference", "alarm"), (Action.MATE,)),
)
WOLF_FEATURES = ("wolf bearing", "wolf distance", "wolf behind", "alarm")


def layout_of(config: Config) -> Layout:
    if not config.brain.in_torch:
        return linear_layout_of(config)
    need_extra("A deeper brain", "torch", "torch")
    from sim.learn.networks import deepened  # Only torch can count a module's weights.

    return deepened(linear_layout_of(config), config.brain)


def linear_layout_of(config: Config) -> Layout:
    return _layout(config.senses.set, config.sheep.moves, config.mating.shows)


@cache
def _layout(senses: SenseSet, moves: Moves, shows: Shows) -> Layout:
    if senses == SenseSet.DIRECTIONS:
        return Layout(DIRECTION_SCORERS, BODY_GENES, shows)
    actions = (*(TURNS if moves == Moves.TURN else COMPASS), Action.EAT, Action.MATE)
    scorers = (Scorer(action.name.lower(), BEARING_FEATURES, (action,)) for action in actions)
    return Layout((Scorer("value", BEARING_FEATURES), *scorers), (), shows)
