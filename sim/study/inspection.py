"""One sheep, looked into. Its turn is what the engine noted as it acted, and nothing here changes the world."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sim
from sim.engine.rules import mating
from sim.model.config import SenseSet
from sim.model.genome import VALUE_OUTPUT, Layout, layout_of
from sim.model.terms import Action
from sim.study.series import traits_in
from sim.world.readings import unit_rows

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
    turn: Turn | None  # None until it has had one since `world.take_notes()`.
    networks: list[Network]
    preference_weights: dict[str, float]  # Inherited, and never learned.
    ratings: NDArray[np.float32]  # Its preference network's output for each of `flock`.
    taste: dict[str, float]  # For each trait, the correlation between it and those ratings, before their squash.


def inspect(world: sim.World, sheep_id: int) -> Inspection | None:
    """Return None if there is no such living sheep."""
    state, flock, layout = world._state, world.sheep, layout_of(world.config)
    if not len(rows := np.flatnonzero(flock["id"] == sheep_id)):
        return None
    slot = int(state.queue[rows[0]])
    state.ratings = np.zeros((2, len(flock)), np.float32)
    if brain := world._torch_brain:
        state.ratings[:1] = brain.fancies(state.queue[rows], state.queue[None, : len(flock)])
    mating.rate_flock(state, slot)
    appeal, ratings = state.ratings
    taste = {trait: float(unit_rows(appeal) @ unit_rows(flock[trait])) for trait in traits_in(world)}
    networks = [
        Network(
            scorer.name,
            scorer.features,
            born=state.profiles[slot, layout.weights(scorer)],
            learned=state.weights[slot, : len(scorer.features), layout.outputs(scorer)[0]].copy(),
        )
        for scorer in layout.scorers
    ]
    weights = dict(zip(layout.seen, state.tastes[slot].tolist(), strict=False))
    return Inspection(flock[rows[0]], flock, _turn(world, slot, layout), networks, weights, ratings, taste)


def _turn(world: sim.World, slot: int, layout: Layout) -> Turn | None:
    state = world._state
    sheep = state.sheep[slot]
    if not len(state.notes) or (note := state.notes[slot])["id"] != sheep["id"] or not note["tick"]:
        return None
    action, values = layout.actions[sheep["choice"]], note["values"]
    features = next(scorer.features for scorer in layout.scorers if action in scorer.actions)
    seen = zip(SENSED, note["sightings"].tolist(), strict=True)
    sightings = {kind: complex(dx, dy) for kind, (exists, dx, dy) in seen if exists}
    if world.config.senses.set == SenseSet.DIRECTIONS and not sheep["alarm"]:
        sightings.pop("wolf", None)  # It is out of earshot, and counts for nothing.
    return Turn(
        tick=int(note["tick"]),
        place=complex(note["x"], note["y"]),
        sightings=sightings,
        partner=int(note["partner"]),
        values=dict(zip(layout.actions, values.tolist(), strict=False)),
        action=action,
        inputs=dict(zip(features, note["inputs"][:, sheep["choice"]].tolist(), strict=False)),
        worth=float(values[VALUE_OUTPUT]),
        reward=float(values[VALUE_OUTPUT] - note["previous_value"]) if sheep["age"] > 1 else None,
    )
