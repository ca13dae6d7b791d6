"""The Python face of one world."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sim import settings, snapshot, store
from sim.commands import CULL, HUNTERS, Command, Hunter, hunter_name
from sim.config import MAX_ANIMALS, MAX_RUN_TICKS, MAX_SEED, Config
from sim.engine import hunters, life, mating, start, traits
from sim.engine.layout import layout_of
from sim.engine.records import Happening, Portrait
from sim.engine.state import Array, allocate, apply_settings, grow_events, grow_notes, grow_sheep, grow_wolves
from sim.engine.tick import Driver, Pause, advance
from sim.errors import SkittishError, whole_number
from sim.flock import MAX_GENE, Flock, founders_of
from sim.moves import AWAY, Actor, Move, Observer
from sim.terms import FULL_TILT, NOBODY, TRAITS, Cause

if TYPE_CHECKING:
    from sim.learn.brain import TorchBrain

FORMAT_VERSION = 1
FIXED_SETTINGS: tuple[str, ...] = (
    "world.size",
    "pace.substeps",
    "sheep.moves",
    "senses.set",
    "mating.profile",
    "mating.shows",
)
FIXED_SETTINGS += ("brain.hidden_layers", "brain.hidden_units", "brain.network")
TASTE_SAMPLE = 200

_STILL = Command()
_NO_EVENTS = np.zeros(0, Happening.dtype)


class World:
    """Grass, sheep and wolves on a torus. The same settings, seed, founders and commands give the same history."""

    def __init__(
        self, config: Config, seed: int | None = None, player: bool = False, founders: Flock | None = None
    ) -> None:
        """`seed` None draws one. `founders` None takes those that `genes.founders` names."""
        if not isinstance(config, Config):
            raise SkittishError(f"config must be settings, such as sim.preset('meadow'); got {config!r}.")
        self._config = settings.changed(config, {})  # Compiled code trusts it, and `model_copy` does not validate.
        self._seed = settings.seed_or_drawn(seed)
        self._seconds = 0.0
        self.extra: Any = None
        self.observers: list[Observer] = []
        count, layout = config.sheep.initial, layout_of(config)
        founders = founders_of(config) if founders is None else founders
        if not isinstance(founders, Flock | None):
            raise SkittishError(f"founders must be a Flock, such as sim.Flock.load(path); got {founders!r}.")
        founders = None if founders is None else founders.fitted(config)

        state: Any = allocate(self._config, count, config.wolves.initial)
        self._state = state
        state.clock.dice = int.from_bytes(hashlib.shake_128(f"world {self._seed}".encode()).digest(8))
        if player:
            state.player.exists, state.player.stamina, state.player.dx = True, 1, 1
            state.player.x = state.player.y = config.world.size // 2
        given = np.zeros((count, 0)) if founders is None else founders.draw(count, self._seed)
        profiles, tastes = np.hsplit(given, [-len(layout.tastes)])
        state.profiles[:count, : profiles.shape[1]], state.tastes[:count, : tastes.shape[1]] = profiles, tastes
        start.populate(state, len(layout.profile) - profiles.shape[1], len(layout.tastes) - tastes.shape[1])
        self._founders = self.flock()

    def step(self, command: Command | None = None, *, hunter: str | Hunter | None = None) -> Array:
        """Play to the end of this tick, holding one command or letting a hunter play. Return the events."""
        self._play(self._substeps_in(1), self._driver(command, hunter), hunter or command, recording=True)
        return self._events()

    def substep(self, command: Command | None = None) -> Array:
        """Give the player one command. After a tick's last sub-step, everything else acts. Return the events."""
        self._play(1, self._driver(command, None), command, recording=True)
        return self._events()

    def run(self, ticks: int, hunter: str | Hunter | None = None, *, player_away: bool = False) -> None:
        """Play this many more ticks, or to extinction. The player is played by `hunter`, stands still, or is away."""
        substeps = self._substeps_in(whole_number("ticks", ticks, 0, MAX_RUN_TICKS))
        if player_away and hunter is not None:
            raise SkittishError("A hunter cannot play while the player is away.")
        self.play(substeps, AWAY if player_away else hunter)

    def play(self, substeps: int, by: Actor = None) -> None:
        """Play this many sub-steps: holding a command, under a hunter, with the player still, or with it `AWAY`."""
        if isinstance(by, Command):
            driver = self._driver(by, None)
        else:
            driver = Driver.ABSENT if by is AWAY else self._driver(None, by)
        self._play(whole_number("substeps", substeps, 0, MAX_SEED), driver, by, recording=False)

    def hunter_command(self, hunter: str | Hunter) -> Command:
        """Return what a scripted hunter would do now. It remembers what it sees, so ask once in each sub-step."""
        if self._driver(None, hunter) == Driver.CULL:
            raise SkittishError("cull has no wolf, so it gives no commands.")
        hunters.propose(self._state)
        self._tell(Move("glance", 0, hunter))
        dx, dy, run, bite = self._state.storage["order"].item()
        return Command(dx / FULL_TILT, dy / FULL_TILT, "run" if run else "stalk", bite)

    def cull(self, count: int) -> None:
        """Kill this many sheep at random."""
        self._state.work.recording, count = False, whole_number("count", count, 0, MAX_SEED)
        life.cull(self._state, count)
        self._tell(Move("cull", 0, count))

    def configure(self, overrides: Mapping[str, Any]) -> None:
        """Change settings from now on."""
        config = settings.changed(self._config, overrides)
        before, after = self._config.flat(), config.flat()
        for key in FIXED_SETTINGS:
            if before[key] != after[key]:
                raise SkittishError(f"{key} cannot change once a world exists.")
        apply_settings(self._state, config)
        self._config = config
        vars(self).pop("_torch_brain", None)
        self._tell(Move("set", 0, {key: value for key, value in after.items() if value != before[key]}))

    def take_notes(self) -> None:
        """From now on, keep what each sheep sensed and thought in its latest turn, for `sim.study.inspection`."""
        grow_notes(self._state)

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
    def player_or_blank(self) -> Any:
        """For drawing: with no player, a record of zeros."""
        return self._state.player.copy()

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
        genomes = np.hstack([state.profiles[slots, :genes], state.tastes[slots, : len(layout.tastes)]])
        if learned:
            wired = state.wiring != NOBODY
            genomes[:, state.wiring[wired]] = state.weights[slots][:, wired].clip(-MAX_GENE, MAX_GENE)
            genomes[:, state.work.action_modules_at : genes] = state.module_weights[slots]
        return Flock(layout.genes, genomes)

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

    def save(self, path: store.FilePath, extra: Any = None) -> None:
        """Write the whole world. `extra`, anything that JSON can hold, comes back as the loaded world's `extra`."""
        header, arrays = self.snapshot()
        store.write(path, "world", FORMAT_VERSION, header | {"extra": self.extra if extra is None else extra}, arrays)

    @classmethod
    def load(cls, path: store.FilePath) -> Self:
        header, arrays = store.read(path, "world", FORMAT_VERSION)
        with store.checking(path):
            return cls.restored(header, arrays)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Return the header and arrays of a save. Some arrays are the world's own, so copy any that must last."""
        header = {"settings": self._config.flat(), "seed": self._seed, "seconds": self._seconds, "extra": None}
        return header, snapshot.take(self._state, self._config) | {"founders": self._founders.genomes}

    @classmethod
    def restored(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        """Return the world of a snapshot, once every number in it has been checked."""
        world = cls.__new__(cls)
        world._config = settings.validated(header["settings"])
        world._seed = whole_number("seed", header["seed"], 0, MAX_SEED)
        world._seconds, world.extra, world.observers = float(header["seconds"]), header["extra"], []
        world._founders = Flock(layout_of(world._config).genes, arrays["founders"])
        world._state = snapshot.restore(arrays, world._config)
        return world

    def _substeps_in(self, ticks: int) -> int:
        """A tick that has begun counts as the first."""
        return max(ticks * self._config.pace.substeps - int(self._state.storage["clock"]["substep"]), 0)

    def _driver(self, command: Command | None, hunter: str | Hunter | None) -> Driver:
        """Hand the engine a command or a hunter's style, and return which."""
        storage = self._state.storage
        if not isinstance(command, Command | None):
            raise SkittishError(f"command must be a sim.Command; got {command!r}.")
        if hunter is not None and command is not None:
            raise SkittishError("Give a command or a hunter, not both.")
        if hunter is not None and not isinstance(hunter, Hunter):
            if hunter_name(hunter) == CULL:
                return Driver.CULL
            hunter = HUNTERS[hunter_name(hunter)]
        if (hunter is not None or command is not None) and not storage["player"]["exists"]:
            raise SkittishError("This world was made without a player, so there is no wolf to command or hunt with.")
        if hunter is None:
            storage["order"][()] = (command or _STILL).quantised()
            return Driver.COMMAND
        appetite = [hunter.appetite.get(trait, 0) for trait in TRAITS]
        reaction = self._config.hunter.reaction_seconds if hunter.reaction_seconds is None else hunter.reaction_seconds
        storage["style"][()] = (hunter.charge_from, hunter.stamina_to_charge, reaction, appetite)
        self._state.pursuit = hunter.network
        return Driver.HUNTER

    def _play(self, substeps: int, driver: Driver, by: Actor, *, recording: bool) -> None:
        """With observers, stop at each tick that one of them is due to see."""
        if not self.observers:
            self._advance(substeps, driver, recording=recording)
            return
        began, end = -1, self.moment + substeps
        while began < self.moment < end:
            began, ticks = self.moment, min(observer.due for observer in self.observers) - self.tick
            try:
                self._advance(min(end - began, self._substeps_in(max(ticks, 1))), driver, recording=True)
            finally:
                self._tell(Move("play", self.moment - began, by), self._events())

    def _tell(self, move: Move, events: Array = _NO_EVENTS) -> None:
        for observer in self.observers:
            observer.observe(move, events)

    def _advance(self, substeps: int, driver: Driver, *, recording: bool) -> None:
        work = self._state.storage["work"]
        work["substeps_left"], work["driver"], work["recording"], work["events"] = substeps, driver, recording, 0
        try:
            self._resume()
        except KeyboardInterrupt:
            work["substeps_left"] = 0
            while work["turns"]:  # Finish the tick, so that nobody sees half of one.
                with suppress(KeyboardInterrupt):
                    self._resume()
            raise

    @cached_property
    def _torch_brain(self) -> "TorchBrain | None":
        if not self._config.brain.in_torch:
            return None
        from sim.learn.brain import TorchBrain

        return TorchBrain(self._state, self._config)

    def _resume(self) -> None:
        state, work, brain = self._state, self._state.work, self._torch_brain
        if brain:
            brain.keep_habits()
        if not advance.signatures:  # type: ignore[attr-defined]
            advance.compile((state._numba_type_,))  # type: ignore[attr-defined]
        started = time.perf_counter()
        try:
            while (pause := advance(state)) != Pause.DONE:
                if brain and pause == Pause.THINK:
                    brain.take_turns()
                elif pause == Pause.SHEEP_ROOM:
                    grow_sheep(state, self._config, int(work.slots))
                elif pause == Pause.EVENT_ROOM:
                    grow_events(state, int(work.events_needed))
                elif pause == Pause.WOLF_ROOM:
                    grow_wolves(state, self._config, int(work.wolves))
                elif pause == Pause.TOO_MANY:
                    raise SkittishError(f"At tick {self.tick}, sheep or wolves passed the limit of {MAX_ANIMALS:,}.")
        finally:
            self._seconds += time.perf_counter() - started

    def _events(self) -> Array:
        return np.array(self._state.events[: int(self._state.storage["work"]["events"])], Happening.dtype)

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
