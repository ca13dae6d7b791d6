"""Reads the lists in the settings: which networks a sheep has, what each weighs, and what founders lean to."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from sim.base.errors import SkittishError, typo_hint
from sim.model.fields import Names
from sim.model.tables.behaviours import BEHAVIOUR_TABLE, Action
from sim.model.tables.senses import SENSE_TABLE

VALUE, MOVE = "value", "move"  # The evaluation network, and the behaviour that stands for all steps.
STEPS = {"turn": ("forward", "left", "right"), "compass": ("north", "east", "south", "west")}
BEHAVIOURS = tuple(dict.fromkeys(action.listed_as for action in Action))
MAX_INSTINCT = 1000


class UnknownNameError(SkittishError):
    """A name that no table has. In a stored file, it comes from a later release."""


@dataclass(frozen=True)
class Scorer:
    """One row of weights. Actions that share it are scored alike, each on its own inputs. None is the evaluation."""

    name: str
    features: Names
    actions: tuple[Action, ...] = ()


def check_names(setting: str, listed: Names, known: Iterable[str]) -> None:
    known = list(known)
    for name in listed:
        if name not in known:
            raise UnknownNameError(f"{setting} may list {', '.join(known)}; got {name!r}.{typo_hint(name, known)}")
        if listed.count(name) > 1:
            raise SkittishError(f"{setting} lists {name} twice.")


@cache
def scorers_of(inputs: Names, behaviours: Names, moves: str) -> tuple[Scorer, ...]:
    """The evaluation, then the behaviours in the order listed."""
    check_names("sheep.behaviours", behaviours, BEHAVIOURS)
    roam = moves not in STEPS
    if not behaviours:
        raise SkittishError("sheep.behaviours must list at least one.")
    for name in behaviours:
        if roam == (name == MOVE or BEHAVIOUR_TABLE[name].on_tiles):
            raise SkittishError(f"The behaviour {name} does not go with sheep.moves = {moves}.")
    scorers = []
    for name, features in _features(inputs, (VALUE, *behaviours), roam).items():
        directional = [feature for feature in features if SENSE_TABLE[feature].directional]
        if directional and not (name == behaviours[0] == MOVE and moves == "compass"):
            raise SkittishError(
                f"The sense {directional[0]} needs sheep.moves = compass, and is only for move, listed first."
            )
        actions = () if name == VALUE else STEPS[moves] if name == MOVE else (name,)
        if directional or not actions:
            scorers.append(Scorer(name, features, tuple(BEHAVIOUR_TABLE[action] for action in actions)))
        else:
            scorers += [Scorer(action, features, (BEHAVIOUR_TABLE[action],)) for action in actions]
    return tuple(scorers)


def _features(inputs: Names, networks: Names, roam: bool) -> dict[str, Names]:
    """An entry is `senses`, for every network, or `networks: senses`. Each side is joined by plus signs."""
    features: dict[str, Names] = dict.fromkeys(networks, ())
    for entry in inputs:
        fed, _, senses = entry.rpartition(":")
        check_names("senses.inputs", _parts(senses), SENSE_TABLE)
        check_names("Before a colon, senses.inputs", _parts(fed), (VALUE, *BEHAVIOURS))
        for network in features.keys() & (_parts(fed) or networks):  # So that a behaviour can be left out alone.
            features[network] += _parts(senses)
    for network, weighed in features.items():
        check_names(f"For {network}, senses.inputs", weighed, SENSE_TABLE)
        if not weighed:
            raise SkittishError(f"senses.inputs gives {network} nothing to weigh.")
        for sense in weighed:
            if SENSE_TABLE[sense].suits == ("tiles" if roam else "free"):
                raise SkittishError(f"The sense {sense} {'does not go with' if roam else 'needs'} sheep.moves = free.")
    return features


def _parts(text: str) -> Names:
    return tuple(filter(None, (part.strip() for part in text.split("+"))))


@cache
def instincts_of(entries: Names) -> dict[str, float]:
    """From entries such as `graze: calm 1.5`, the mean of founders' weights by gene."""
    instincts = {}
    for entry in entries:
        network, _, rest = entry.partition(":")
        sense, _, written = rest.strip().rpartition(" ")
        try:
            weight = float(written)
        except ValueError:
            weight = float("nan")
        if not abs(weight) <= MAX_INSTINCT:
            form = f"a network, a sense and a weight within ±{MAX_INSTINCT}, as in 'graze: calm 1.5'"
            raise SkittishError(f"Each of genes.instincts is {form}; got {entry!r}.")
        check_names("genes.instincts", (sense,), SENSE_TABLE)
        check_names("Before a colon, genes.instincts", (network.strip(),), (VALUE, MOVE, *BEHAVIOUR_TABLE))
        instincts[weight_name(sense, network.strip())] = weight
    return instincts


def check_instincts(entries: Names, scorers: tuple[Scorer, ...]) -> None:
    """One for a behaviour that the world leaves out is passed over, as its inputs are."""
    for gene in instincts_of(entries):
        sense, network = gene.split(" → ")
        if any(scorer.name == network and sense not in scorer.features for scorer in scorers):
            raise SkittishError(f"genes.instincts has {network}: {sense}, but senses.inputs does not give it that.")


def weight_name(sense: str, network: str) -> str:
    return f"{sense} → {network}"
