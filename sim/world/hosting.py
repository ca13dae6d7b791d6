"""What a host game can do to a world between its sub-steps. Each operation is checked whole before anything changes.

On the moor a threat is heard within its loudness in tiles, or farther by a sheep with better ears. On the meadow the
two distances add up. Sound passes through rock, and sight does not. A sheep that sees a kill remembers how the victim
looked when it chooses a mate. No sheep runs from a threat that is farther than `defence.safe_distance`.
"""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from sim.base.errors import SkittishError, finite_number, typo_hint, whole_number
from sim.engine.rules import life
from sim.engine.state import records, storage
from sim.engine.state.arrays import Array
from sim.model.config import MAX_ENERGY, MAX_GENE, MAX_SEED, MAX_SIZE, Hearing
from sim.model.genome import layout_of
from sim.model.operations import Observer, Operation, Threat
from sim.model.terms import NOBODY, Ground
from sim.world.exclusive import exclusive
from sim.world.own_columns import with_own_genes
from sim.world.readings import Readings
from sim.world.warmup import HOSTING

_NO_EVENTS = np.zeros(0, records.EventRow.columns)


def _engine() -> Any:
    """Playing never needs these rules, and so never waits for them to compile."""
    return import_module(HOSTING)


class Hosted(Readings):
    observers: list[Observer]

    @property
    def threats(self) -> list[Threat]:
        return [Threat(*row) for row in self._state.threats.tolist()]

    @exclusive
    def place_threats(self, threats: Iterable[Threat | Sequence[float]]) -> None:
        """Say where all the host's threats are from now on. Sheep hear each as they would a wolf."""
        if not isinstance(threats, Iterable):
            raise SkittishError(f"threats must be a list of sim.Threat; got {threats!r}.")
        placed = [self._threat(threat) for threat in threats]
        if placed and self._config.senses.wolves != Hearing.BY_EAR:
            raise SkittishError("A threat is known by its loudness, so this needs senses.wolves = by-ear.")
        if placed != self.threats:
            self._state.threats = np.array(placed, records.Threat.dtype)
            self._tell(Operation("place_threats", 0, {"threats": placed}))

    @exclusive
    def place_wolf(self, x: float, y: float, wolf: int = 0) -> None:
        """Put a commanded wolf somewhere. The player's is number 0."""
        if self.player is None:
            raise SkittishError("This world was made without a player, so there is no wolf to place.")
        wolf = whole_number(f"With pack.size = {self._config.pack.size}, wolf", wolf, 0, self._config.pack.size - 1)
        x, y = self._footing(x, y)
        _engine().put_wolf(self._state, wolf, x, y)
        self._tell(Operation("place_wolf", 0, {"x": x, "y": y, "wolf": wolf}))

    @exclusive
    def cull(self, count: int) -> Array:
        """Kill this many sheep at random. Return the events."""
        count = whole_number("count", count, 0, MAX_SEED)
        self._expect_events(min(count, self.population))
        life.cull(self._state, count)
        return self._report(Operation("cull", 0, count))

    @exclusive
    def kill(self, sheep_id: int, source: Sequence[float] | None = None) -> Array:
        """Kill a sheep. Those that see it take fright, at the place `source` if given. Return the events."""
        return self._report(Operation("kill", 0, self._strike(sheep_id, math.inf, source)))

    @exclusive
    def damage(self, sheep_id: int, energy: float, source: Sequence[float] | None = None) -> Array:
        """Take energy from a sheep, which dies if that was all it had. Otherwise it is as `kill`."""
        energy = min(finite_number("energy", energy, 0), MAX_ENERGY)
        return self._report(Operation("damage", 0, self._strike(sheep_id, energy, source) | {"energy": energy}))

    @exclusive
    def spawn(
        self,
        x: float,
        y: float,
        *,
        like: int | None = None,
        genes: Mapping[str, float] | None = None,
        ram: bool | None = None,
    ) -> Array:
        """Add a grown sheep here, or close by if the place is taken. Return the events: its birth, with its id.

        It has the genes of the living sheep `like`, or else of some founder, but for those that `genes` names.
        """
        state, layout = self._state, layout_of(self._config)
        x, y = self._footing(x, y)
        genome, named = self._genome(like), self._checked_genes({} if genes is None else genes)
        genome[[layout.genes.index(gene) for gene in named]] = list(named.values())
        if not isinstance(ram, bool | np.bool_ | None):
            raise SkittishError(f"ram must be True, False or None; got {ram!r}.")
        if self.population >= state.work.most_sheep:
            raise SkittishError(f"The world has reached its limit of {state.work.most_sheep:,} sheep.")
        place = _engine().room_near(state, x, y)
        if math.isnan(place[0]):
            raise SkittishError(f"There is no room for another sheep near x = {x:g}, y = {y:g}.")

        if self.population == len(state.queue):
            storage.grow_sheep(state, self._config, self.population)
        slot = state.queue[self.population]
        for row, part in zip((state.profiles, state.tastes), np.split(genome, [len(layout.profile)]), strict=True):
            row[slot], row[slot, : len(part)] = 0, part
        self._expect_events(1)
        _engine().bring_in(state, *place, NOBODY if ram is None else int(ram))
        if self._turns:
            self._turns.keep_habits()
        detail = {"x": x, "y": y, "like": None if like is None else int(like), "genes": named, "ram": ram}
        return self._report(Operation("spawn", 0, detail))

    def _strike(self, sheep_id: int, energy: float, source: Sequence[float] | None) -> dict[str, Any]:
        """Return the arguments, as they are to be recorded."""
        state, slot = self._state, self._slot_of(sheep_id)
        x = y = 0.0
        if source is not None:
            x, y = source = self._place(*_unpacked("source", source, "x and y", 2))
        elif self._config.sheep.roam:  # From just behind, so that it runs the way that it faces.
            stance = state.stances[slot]
            x, y = (float(stance[axis] - stance[f"facing_{axis}"] / 8) % self._config.world.size for axis in "xy")
        self._expect_events(2)
        _engine().strike(state, slot, float(energy), x, y)
        return {"sheep_id": int(sheep_id), "source": source}

    def _slot_of(self, sheep_id: int) -> int:
        sheep_id = whole_number("A sheep's id", sheep_id, 0, MAX_SEED)
        slots = self._state.queue[: self.population]
        for slot in slots[self._state.sheep["id"][slots] == sheep_id]:
            return int(slot)
        lived = sheep_id < self._state.clock.next_sheep_id
        raise SkittishError(f"Sheep {sheep_id} is dead." if lived else f"There is no sheep {sheep_id}.")

    def _genome(self, like: int | None) -> Array:
        if like is not None:
            return np.array(self._genomes(np.array([self._slot_of(like)]))[0])
        lot = hashlib.shake_128(f"newcomer {self._seed} {self.births}".encode()).digest(8)
        return np.array(self._founders.genomes[int.from_bytes(lot) % len(self._founders)])

    def _checked_genes(self, genes: Mapping[str, float]) -> dict[str, float]:
        layout = layout_of(self._config)
        if not isinstance(genes, Mapping):
            raise SkittishError(f"genes must be a table of names and numbers; got {genes!r}.")
        for gene in genes.keys() - set(layout.genes):
            raise SkittishError(f"This world's sheep have no gene {gene!r}.{typo_hint(str(gene), layout.genes)}")
        return {
            gene: finite_number(gene, value, *((0, 1) if gene in layout.body else (-MAX_GENE, MAX_GENE)))
            for gene, value in genes.items()
        }

    def _threat(self, given: Threat | Sequence[float]) -> Threat:
        x, y, loudness = Threat(*_unpacked("A threat", given, "x, y and perhaps a loudness", 2, 3))
        return Threat(*self._place(x, y), finite_number("loudness", loudness, 0, MAX_SIZE))

    def _place(self, x: float, y: float) -> tuple[float, float]:
        """Tile 0 reaches from −0.5. A map has edges, and the torus's last half tile is its first."""
        rows, size = self._config.terrain.map, self._config.world.size
        if not rows:
            return finite_number("x", x, -0.5, size) % size % size, finite_number("y", y, -0.5, size) % size % size
        right, bottom = len(rows[0]) - 0.5, len(rows) - 0.5
        return max(finite_number("x", x, -0.5, right), 0.0), max(finite_number("y", y, -0.5, bottom), 0.0)

    def _footing(self, x: float, y: float) -> tuple[float, float]:
        (x, y), size = self._place(x, y), self._config.world.size
        ground = Ground(self._state.terrain[int(y + 0.5) % size * size + int(x + 0.5) % size])
        if ground >= Ground.ROCK:
            raise SkittishError(f"Nothing can stand at x = {x:g}, y = {y:g}, which is {ground.name.lower()}.")
        return x, y

    def _expect_events(self, most: int) -> None:
        self._state.work.recording, self._state.work.events = True, 0
        storage.grow_events(self._state, most)
        if self._turns:
            self._turns.keep_habits()

    def _report(self, operation: Operation) -> Array:
        events = self._events()
        self._tell(operation, events)
        return events

    def _tell(self, operation: Operation, events: Array | None = None) -> None:
        for observer in self.observers:
            observer.observe(operation, self._latest_events(0) if events is None else events)

    def _events(self) -> Array:
        return self._latest_events(int(self._state.storage["work"]["events"]))

    def _latest_events(self, count: int) -> Array:
        state = self._state
        events: Array = state.events[:count].view(records.EventRow.columns).copy() if count else _NO_EVENTS
        return with_own_genes(events, state.event_genes[:count], self._config) if self._config.body.own else events


def _unpacked(what: str, given: Any, parts: str, *lengths: int) -> list[Any]:
    items = list(given) if isinstance(given, Iterable) or hasattr(given, "__len__") else []
    if len(items) not in lengths:
        raise SkittishError(f"{what} must be {parts}; got {given!r}.")
    return items
