"""What can be read from a world. No reading changes it, and each is a copy."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sim.base.errors import SkittishError, typo_hint, whole_number
from sim.engine.rules import mating, portraits
from sim.engine.rules.view import look
from sim.engine.state import storage
from sim.engine.state.arrays import Array
from sim.engine.state.records import Glimpse, PackWolf, Portrait
from sim.model.commands import Hunter
from sim.model.config import MAX_ANIMALS, MAX_GENE, PANTS_BELOW, Config
from sim.model.genome import layout_of
from sim.model.terms import NOBODY, TRAITS, Cause
from sim.world import snapshot
from sim.world.driving import hunter_of
from sim.world.exclusive import exclusive
from sim.world.flock import Flock
from sim.world.own_columns import with_own_genes

if TYPE_CHECKING:
    from sim.world.batched_turns import BatchedTurns

_WHOLE = {"x": np.int32, "y": np.int32, "dx": np.int8, "dy": np.int8}
_ON_TILES = np.dtype(
    [(name, _WHOLE.get(name, Portrait.columns[name])) for name in Portrait.columns.names or ()], align=True
)
_WOLF = [name for name in PackWolf.dtype.names or () if not PackWolf.dtype[name].shape]
_PACK = np.dtype(
    [(name, PackWolf.dtype[name]) for name in _WOLF]
    + [("noise", float), ("move", int), ("move_left", int), ("rests", PackWolf.dtype["resting"])]
)
TASTE_SAMPLE = 200


class _WolfCopy(np.record):  # type: ignore[misc]
    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"world.player is a copy, so its {name} cannot be set. To move it, use world.place_wolf.")


_PLAYER = np.dtype((_WolfCopy, PackWolf.columns))


class Readings:
    _config: Config
    _seed: int
    _founders: Flock
    _seconds: float
    _state: Any
    _in_use: threading.RLock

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
        """Deaths so far by cause. `culled` counts those by `cull`, `kill` and `damage`, once there are any."""
        counts = self._state.storage["clock"]["deaths"]
        causes = [Cause.EATEN, Cause.STARVED, Cause.OLD_AGE] + [Cause.CULLED] * bool(counts[Cause.CULLED])
        return {cause.name.lower(): int(counts[cause]) for cause in causes}

    @property
    def sheep(self) -> Array:
        """A copy of the living, with their habits as born."""
        return self._portraits(learned=False)

    @property
    def sheep_as_learned(self) -> Array:
        """The same, with their habits measured on what each has learned so far."""
        return self._portraits(learned=True)

    @property
    def wolves(self) -> Array:
        """A copy of the computer's wolves."""
        return np.array(self._state.wolves[: self._state.work.wolves])

    @property
    def player(self) -> Any:
        """A copy of the player's wolf, or None."""
        first = self._state.pack[:1]
        return np.frombuffer(bytearray(first.tobytes()), _PLAYER)[0] if first["exists"][0] else None

    @property
    def pack(self) -> Array:
        """A copy of the commanded wolves that took part in the latest play. The player's is first."""
        state, rules = self._state, self._config.player
        wolves = state.pack[: min(state.work.afield, state.work.pack)]
        pack = np.zeros(len(wolves), _PACK)
        pack[_WOLF], pack["rests"], pack["move_left"] = wolves[_WOLF], wolves["resting"], wolves["making"].max(axis=1)
        pack["move"] = np.where(pack["move_left"], wolves["making"].argmax(axis=1), NOBODY)
        loudness = pack["running"] | pack["was_loud"] | (pack["eating"] > 0) & (not rules.eats_quietly)
        pack["noise"] = rules.run_noise * np.maximum(loudness, rules.panting * (1 - pack["stamina"] / PANTS_BELOW))
        return pack

    def pack_hunters(self) -> list[Hunter]:
        """Return the way of hunting of each wolf in a pack that evolves."""
        state = self._state
        return [hunter_of(state.styles[row]) for row in np.flatnonzero(state.pack["generation"][: state.work.pack])]

    @exclusive
    def sheep_in_sight(self, rows: int, columns: Sequence[str], wolf: int = 0) -> Array:
        """Return a matrix of the nearest sheep that a wolf of the pack sees. Rows to spare are zero."""
        state, rows = self._state, whole_number("rows", rows, 1, MAX_ANIMALS)
        if not (state.pack[0]["exists"] and 0 <= wolf < state.storage["work"]["pack"]):
            raise SkittishError(f"This world has no wolf number {wolf}.")
        storage.grow_glimpses(state, rows)
        if self._turns:
            self._turns.measure_habits()
        seen, matrix = look(state, int(wolf)), state.glimpses[:rows].view(np.float32).reshape(rows, -1)
        matrix[seen:] = 0
        return np.asarray(matrix.take(glimpsed(tuple(columns)), axis=1))

    @property
    def terrain(self) -> Array:
        """At [y, x], the `Ground` there."""
        return np.array(self._state.terrain.reshape(self._config.world.size, -1))

    @property
    def grass(self) -> Array:
        """At [y, x], 1 where grown; elsewhere, less by the share of the longest regrowth that is still to wait."""
        size, rules = self._config.world.size, self._config.grass
        waits = np.maximum(self._state.regrows_at - self.tick, 0).astype(np.float32)
        return np.asarray(np.maximum(1 - waits / rules.regrow_max, 0).reshape(size, size))

    @exclusive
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

    @exclusive
    def born_after(self, sheep_id: int) -> tuple[Array, Array, Array]:
        """Return the ids, generations and genomes of the living with a greater id, in order of id."""
        sheep, slots = self._state.sheep, self._state.queue[: self.population]
        slots = slots[sheep["id"][slots] > sheep_id]
        slots = slots[sheep["id"][slots].argsort()]
        return sheep["id"][slots], sheep["generation"][slots], self._genomes(slots)

    @exclusive
    def mate_taste(self) -> dict[str, float]:
        """Return, for each trait, the mean over ewes of its correlation with how they rate the others."""
        sheep, traits = self.sheep[:TASTE_SAMPLE], (*TRAITS, *self._config.body.own_costs)
        if len(sheep) < 3:
            return dict.fromkeys(traits, 0.0)
        self._state.ratings = np.zeros((len(sheep), len(sheep)), np.float32)
        mating.rate_suitors(self._state)
        if self._turns:
            slots = self._state.queue[: len(sheep)]
            self._state.ratings += self._turns.fancies(slots, np.tile(slots, (len(sheep), 1)))
        ratings = unit_rows(self._state.ratings)
        return {trait: float((ratings @ unit_rows(sheep[trait])).mean()) for trait in traits}

    @exclusive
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
    def _turns(self) -> "BatchedTurns | None":
        if not self._config.brain.in_torch:
            return None
        from sim.world.batched_turns import BatchedTurns  # Only a torch brain needs its schedule compiled.

        return BatchedTurns(self._state, self._config)

    def _genomes(self, slots: Array) -> Array:
        state, layout = self._state, layout_of(self._config)
        parts = [state.profiles[slots, : len(layout.profile)], state.tastes[slots, : len(layout.tastes)]]
        return np.concatenate(parts, axis=1)

    @exclusive
    def _portraits(self, *, learned: bool) -> Array:
        state = self._state
        state.portraits = np.zeros(self.population, Portrait.dtype)
        portraits.portray(state, learned)
        sheep: Array = state.portraits.view(Portrait.columns)
        if self._turns:
            self._turns.correct_portraits(sheep, learned=learned)
        sheep = sheep if self._config.sheep.roam else sheep.astype(_ON_TILES)
        if own := len(self._config.body.own):
            genes = state.profiles[state.queue[: len(sheep)], state.work.body_ends - own : state.work.body_ends]
            return with_own_genes(sheep, genes, self._config)
        return sheep


@cache
def glimpsed(columns: tuple[str, ...]) -> Array:
    known = Glimpse.columns.names or ()
    for column in set(columns) - set(known):
        raise SkittishError(f"A wolf sees {', '.join(known)}; got {column!r}.{typo_hint(str(column), known)}")
    return np.array([known.index(column) for column in columns], np.intp)


def unit_rows(values: Array) -> Array:
    """Centre each row and scale it to length 1, or to 0 if it is constant."""
    centred = values.astype(np.float64) - values.mean(axis=-1, keepdims=True, dtype=np.float64)
    return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=-1, keepdims=True), 1e-12))
