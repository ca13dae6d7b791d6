"""One sheep, looked into. Its turn is what the engine noted as it acted, and nothing here changes the world."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.rules import mating
from sim.model.config import Hearing, Merge, Partner
from sim.model.genome import Layout, layout_of, linear_layout_of
from sim.model.terms import Action
from sim.model.traits import traits_of
from sim.world.exclusive import exclusive
from sim.world.readings import Readings, unit_rows

HEED = "preference → mate"  # How much a sheep's preference counts toward mating.
SENSED = ("sheep", "wolf", "grass")


@dataclass(frozen=True)
class Turn:
    tick: int
    place: complex  # Where it stood when it sensed: x + yi.
    sightings: dict[str, complex]  # The offset of the nearest of each kind in `SENSED`, if there is one.
    partner: int
    values: dict[Action, float]
    action: Action
    inputs: dict[str, float]  # Those of the action that it took.
    worth: float  # The evaluation network's output.
    reward: float | None  # The change in `worth` since the turn before, if it had one.

    @property
    def explored(self) -> bool:
        """Whether it took a random action that was not its best."""
        return self.values[self.action] < max(self.values.values())


@dataclass(frozen=True)
class Network:
    """The weights of one output, or of several that share them."""

    name: str
    features: tuple[str, ...]
    born: NDArray[np.float32]
    learned: NDArray[np.float32]


@dataclass(frozen=True)
class Inspection:
    sheep: np.void  # Its row of `flock`.
    flock: NDArray[Any]
    as_learned: np.void  # The same row, with its habits as they are now.
    turn: Turn | None  # None until it has had one since `world.take_notes()`.
    networks: list[Network]
    preference_weights: dict[str, float]  # Inherited, and never learned.
    ratings: NDArray[np.float32]  # Its preference network's output for each of `flock`.
    taste: dict[str, float]  # For each trait, the correlation between it and those ratings, before their squash.


@exclusive
def inspect(world: Readings, sheep_id: int) -> Inspection | None:
    """Return None if there is no such living sheep."""
    state, flock, layout = world._state, world.sheep, layout_of(world.config)
    if not len(rows := np.flatnonzero(flock["id"] == sheep_id)):
        return None
    slot = int(state.queue[rows[0]])
    state.ratings = np.zeros((2, len(flock)), np.float32)
    if brain := world._turns:
        state.ratings[:1] = brain.fancies(state.queue[rows], state.queue[None, : len(flock)])
    mating.rate_flock(state, slot)
    appeal, ratings = state.ratings
    taste = {trait: float(unit_rows(appeal) @ unit_rows(flock[trait])) for trait in traits_of(world.config)}
    networks = [
        Network(
            scorer.name,
            scorer.features,
            born=state.profiles[slot, layout.weights(scorer)],
            learned=state.weights[slot, : len(scorer.features), layout.outputs(scorer)[0]].copy(),
        )
        for scorer in layout.scorers
    ]
    things = [taste.removeprefix("taste for ") for taste in linear_layout_of(world.config).tastes]
    weights = dict(zip(things, state.tastes[slot].tolist(), strict=False))
    learned, turn = world.sheep_as_learned[rows[0]], _turn(world, slot, layout)
    return Inspection(flock[rows[0]], flock, learned, turn, networks, weights, ratings, taste)


def _turn(world: Readings, slot: int, layout: Layout) -> Turn | None:
    state = world._state
    sheep = state.sheep[slot]
    if not len(state.notes) or (note := state.notes[slot])["id"] != sheep["id"] or not note["tick"]:
        return None
    action, values = layout.actions[sheep["choice"]], state.noted[slot, -1]
    features = next(scorer.features for scorer in layout.scorers if action in scorer.actions)
    seen = zip(SENSED, note["sightings"].tolist(), strict=True)
    sightings = {kind: complex(dx, dy) for kind, (exists, dx, dy) in seen if exists}
    if world.config.senses.wolves == Hearing.BY_EAR and not sheep["alarm"]:
        sightings.pop("wolf", None)  # It is out of earshot, and counts for nothing.
    return Turn(
        tick=int(note["tick"]),
        place=complex(note["x"], note["y"]),
        sightings=sightings,
        partner=int(note["partner"]),
        values=dict(zip(layout.actions, values.tolist(), strict=False)),
        action=action,
        inputs=dict(zip(features, state.noted[slot, :-1, sheep["choice"]].tolist(), strict=False)),
        worth=float(values[-1]),
        reward=float(values[-1] - note["previous_value"]) if sheep["age"] > 1 else None,
    )


@exclusive
def preference_weights(world: Readings, most: int) -> NDArray[np.float64]:
    """For up to so many of the living, how much more of each thing that a suitor shows counts for him."""
    state, layout, rules = world._state, layout_of(world.config), world.config.mating
    slots = state.queue[: min(world.population, most)]
    seen = (slots, slice(len(linear_layout_of(world.config).seen)))
    weights: NDArray[np.float64] = state.tastes[seen].astype(float)
    if rules.merge == Merge.VICTIM_LIKENESS:
        weights *= state.victim_marks[seen] * state.shown[seen].std(axis=0)  # A mark is per unit of variance.
    elif rules.merge == Merge.VICTIM_RESEMBLANCE:
        weights = state.tastes[slots, len(layout.seen), None] * state.victim_marks[seen].astype(float)
    if rules.partner == Partner.NEAREST and HEED in layout.profile:
        weights *= state.profiles[
            slots, layout.profile.index(HEED), None
        ]  # One that mates when it is low wants the opposite.
    return weights
