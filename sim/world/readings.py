"""What can be read from a world. No reading changes it, and each is a copy."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sim.engine.rules import mating, traits
from sim.engine.state.arrays import Array
from sim.engine.state.records import Portrait
from sim.model.config import Config
from sim.model.genome import layout_of
from sim.model.terms import NOBODY, TRAITS, Cause
from sim.world import snapshot
from sim.world.flock import MAX_GENE, Flock

if TYPE_CHECKING:
    from sim.learn.brain import TorchBrain

TASTE_SAMPLE = 200


class Readings:
    _config: Config
    _seed: int
    _founders: Flock
    _seconds: float
    _state: Any

    @property
    def config(self) -> Config:
        return self._config

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def founders(self) -> Flock:
        return self._founders

    @property
    def tick(self) -> int:
        return int(self._state.storage["clock"]["tick"])

    @property
    def phase(self) -> float:
        """The share of this tick's sub-steps that have been played."""
        return int(self._state.storage["clock"]["substep"]) / self._config.pace.substeps

    @property
    def moment(self) -> int:
        """The number of sub-steps that have been played."""
        return self.tick * self._config.pace.substeps + int(self._state.storage["clock"]["substep"])

    @property
    def births(self) -> int:
        return int(self._state.storage["clock"]["next_sheep_id"]) - len(self._founders)

    @property
    def population(self) -> int:
        return int(self._state.storage["work"]["sheep"])

    @property
    def extinct(self) -> bool:
        return self.population == 0

    @property
    def deaths(self) -> dict[str, int]:
        """Deaths so far by cause. `culled` is there only once there has been a cull."""
        counts = self._state.storage["clock"]["deaths"]
        causes = [Cause.EATEN, Cause.STARVED, Cause.OLD_AGE] + [Cause.CULLED] * bool(counts[Cause.CULLED])
        return {cause.name.lower(): int(counts[cause]) for cause in causes}

    @property
    def sheep(self) -> Array:
        """A copy of the living, with their habits as born."""
        return self._portraits(learned=False)

    @property
    def sheep_as_learned(self) -> Array:
        """The same, with wariness, flocking and choosiness measured on what each has learned so far."""
        return self._portraits(learned=True)

    @property
    def wolves(self) -> Array:
        """A copy of the computer's wolves."""
        return np.array(self._state.wolves[: self._state.work.wolves])

    @property
    def player(self) -> Any:
        """A copy of the player's wolf, or None."""
        return self._state.player.copy() if self._state.storage["player"]["exists"] else None

    @property
    def grass(self) -> Array:
        """At [y, x], 1 where grown; elsewhere, less by the share of the longest regrowth that is still to wait."""
        size, rules = self._config.world.size, self._config.grass
        waits = np.maximum(self._state.regrows_at - self.tick, 0).astype(np.float32)
        return np.asarray(np.maximum(1 - waits / rules.regrow_max, 0).reshape(size, size))

    def flock(self, *, learned: bool = False) -> Flock:
        """Return the genomes of the living, in the order of `sheep`.

        With `learned`, each has its present action weights in place of those that it was born with. That is for
        testing what learning did; no lamb inherits them.
        """
        state, layout = self._state, layout_of(self._config)
        slots, genes = state.queue[: self.population], len(layout.profile)
        genomes = self._genomes(slots)
        if learned:
            wired = state.wiring != NOBODY
            genomes[:, state.wiring[wired]] = state.weights[slots][:, wired].clip(-MAX_GENE, MAX_GENE)
            genomes[:, state.work.action_modules_at : genes] = state.module_weights[slots]
        return Flock(layout.genes, genomes)

    def born_after(self, sheep_id: int) -> tuple[Array, Array, Array]:
        """Return the ids, generations and genomes of the living with a greater id, in order of id."""
        sheep, slots = self._state.sheep, self._state.queue[: self.population]
        slots = slots[sheep["id"][slots] > sheep_id]
        slots = slots[sheep["id"][slots].argsort()]
        return sheep["id"][slots], sheep["generation"][slots], self._genomes(slots)

    def mate_taste(self) -> dict[str, float]:
        """Return, for each trait, the mean over ewes of its correlation with how they rate the others."""
        sheep = self.sheep[:TASTE_SAMPLE]
        if len(sheep) < 3:
            return dict.fromkeys(TRAITS, 0.0)
        self._state.ratings = np.zeros((len(sheep), len(sheep)), np.float32)
        mating.rate_suitors(self._state)
        if self._torch_brain:
            slots = self._state.queue[: len(sheep)]
            self._state.ratings += self._torch_brain.fancies(slots, np.tile(slots, (len(sheep), 1)))
        ratings = unit_rows(self._state.ratings)
        return {trait: float((ratings @ unit_rows(sheep[trait])).mean()) for trait in TRAITS}

    def state_hash(self) -> str:
        return snapshot.digest(snapshot.take(self._state, self._config))

    def summary(self) -> dict[str, Any]:
        """Return what `skittish run --json` prints."""
        clock = self._state.clock
        return {
            "seed": self._seed,
            "ticks": self.tick,
            "extinct": self.extinct,
            "sheep": self.population,
            "wolves": int(self._state.work.wolves),
            "sheep_steps": int(clock.sheep_steps),
            "wolf_steps": int(clock.wolf_steps),
            "seconds": self._seconds,
            "births": self.births,
            "deaths": self.deaths,
            "state_hash": self.state_hash(),
        }

    @cached_property
    def _torch_brain(self) -> "TorchBrain | None":
        if not self._config.brain.in_torch:
            return None
        from sim.learn.brain import TorchBrain

        return TorchBrain(self._state, self._config)

    def _genomes(self, slots: Array) -> Array:
        state, layout = self._state, layout_of(self._config)
        parts = [state.profiles[slots, : len(layout.profile)], state.tastes[slots, : len(layout.tastes)]]
        return np.concatenate(parts, axis=1)

    def _portraits(self, *, learned: bool) -> Array:
        state = self._state
        state.portraits = np.zeros(self.population, Portrait.dtype)
        traits.portray(state, learned)
        if self._torch_brain:
            self._torch_brain.correct_portraits(state.portraits, learned=learned)
        return np.asarray(state.portraits)


def unit_rows(values: Array) -> Array:
    """Centre each row and scale it to length 1, or to 0 if it is constant."""
    centred = values.astype(np.float64) - values.mean(axis=-1, keepdims=True, dtype=np.float64)
    return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=-1, keepdims=True), 1e-12))
