"""Makes, plays, saves and loads one world."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import numpy as np

from sim.base import store
from sim.base.errors import SkittishError, finite_number, whole_number
from sim.engine.rules import hunters, life, start
from sim.engine.rules.tick import Driver, Pause, advance
from sim.engine.state.arrays import Array, allocate, apply_settings, grow_events, grow_notes, grow_sheep, grow_wolves
from sim.engine.state.records import EventRow
from sim.model import settings
from sim.model.commands import CULL, HUNTERS, Command, Hunter, hunter_name
from sim.model.config import MAX_ANIMALS, MAX_RUN_TICKS, MAX_SEED, Config
from sim.model.genome import layout_of
from sim.model.operations import AWAY, Actor, Move, Observer
from sim.model.terms import FULL_TILT, TRAITS
from sim.world import snapshot
from sim.world.flock import Flock, check_founding, founders_of
from sim.world.readings import Readings

FORMAT_VERSION = 1
FIXED_SETTINGS = (
    "world.size",
    "pace.substeps",
    "sheep.moves",
    "senses.set",
    "mating.profile",
    "mating.shows",
    "brain.hidden_layers",
    "brain.hidden_units",
    "brain.network",
)

_STILL = Command()
_NO_EVENTS = np.zeros(0, EventRow.dtype)


class World(Readings):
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
        if not isinstance(founders, Flock | None):
            raise SkittishError(f"founders must be a Flock, such as sim.Flock.load(path); got {founders!r}.")
        check_founding(self._config, founders)
        count, layout = self._config.sheep.initial, layout_of(self._config)
        founders = founders_of(self._config) if founders is None else founders

        state: Any = allocate(self._config, count, config.wolves.initial)
        self._state = state
        state.clock.dice = int.from_bytes(hashlib.shake_128(f"world {self._seed}".encode()).digest(8))
        if player:
            state.player.exists, state.player.stamina, state.player.dx = True, 1, 1
            state.player.x = state.player.y = config.world.size // 2
        given = np.zeros((count, 0)) if founders is None else founders.dealt(self._config, self._seed)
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

    def save(self, path: store.FilePath, extra: Any = None, *, overwrite: bool = False) -> None:
        """Write the whole world. `extra`, anything that JSON can hold, comes back as the loaded world's `extra`."""
        header, arrays = self.snapshot()
        store.write(
            path,
            "world",
            FORMAT_VERSION,
            header | {"extra": self.extra if extra is None else extra},
            arrays,
            overwrite=overwrite,
        )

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
        world._seconds = finite_number("seconds", header["seconds"], 0)
        world.extra, world.observers = header["extra"], []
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
                    limits = f"{work.most_sheep:,} sheep or {MAX_ANIMALS:,} wolves"
                    raise SkittishError(f"At tick {self.tick}, the world passed its limit of {limits}.")
        finally:
            self._seconds += time.perf_counter() - started

    def _events(self) -> Array:
        count = int(self._state.storage["work"]["events"])
        return np.array(self._state.events[:count], EventRow.dtype) if count else _NO_EVENTS
