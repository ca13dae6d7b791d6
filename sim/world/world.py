"""Makes, plays, saves and loads one world."""

import copy
import hashlib
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np

from sim.base import container, migrations
from sim.base.errors import SkittishError, finite_number, whole_number
from sim.engine.rules import hunters, start
from sim.engine.rules.tick import Driver, Pause, advance
from sim.engine.state import storage
from sim.engine.state.arrays import Array
from sim.model import map_tables, maps, settings
from sim.model.commands import Command, Hunter
from sim.model.config import MAX_ANIMALS, MAX_PACK, MAX_RUN_TICKS, MAX_SEED, Config
from sim.model.genome import layout_of
from sim.model.operations import AWAY, Actor, Observer, Operation
from sim.model.terms import Ground
from sim.world import files, snapshot
from sim.world.driving import commands_of, drive
from sim.world.exclusive import exclusive
from sim.world.flock import Flock, check_founding, founders_of
from sim.world.hosting import Hosted

FORMAT_VERSION = 2
FIXED_SETTINGS = (
    *(key for key in settings.SETTINGS if key.startswith("terrain.")),
    "world.size",
    "pace.substeps",
    "sheep.moves",
    "sheep.behaviours",
    "senses.inputs",
    "body.genes",
    "mating.profile",
    "mating.shows",
    "brain.hidden_layers",
    "brain.hidden_units",
    "brain.network",
)
Commands = Command | Sequence[Command] | None


@migrations.step("world", 1)
def _list_the_senses(contents: container.Contents) -> container.Contents:
    header, arrays = contents
    return header | {"settings": settings.spelled_out(header["settings"])}, arrays


class World(Hosted):
    """Grass, sheep and wolves on a torus. The same settings, seed, founders and commands give the same history."""

    def __init__(
        self, config: Config, seed: int | None = None, player: bool = False, founders: Flock | None = None
    ) -> None:
        """`seed` None draws one. `founders` None takes those that `genes.founders` names."""
        if not isinstance(config, Config):
            raise SkittishError(f"config must be settings, such as sim.preset('meadow'); got {config!r}.")
        if not isinstance(player, int | np.bool_ | np.integer) or player not in (False, True):
            raise SkittishError(f"player must be True or False; got {player!r}. For more wolves, set pack.size.")
        if not isinstance(founders, Flock | None):
            raise SkittishError(f"founders must be a Flock, such as sim.Flock.load(path); got {founders!r}.")
        config = settings.changed(config, {})  # Compiled code trusts it, and `model_copy` does not validate.
        check_founding(config, founders)
        count, layout = config.sheep.initial, layout_of(config)
        founders = founders_of(config) if founders is None else founders
        state = storage.allocate(config, count, config.wolves.initial)
        self._begin(config, settings.seed_or_drawn(seed), state)

        state.clock.dice = int.from_bytes(hashlib.shake_128(f"world {self._seed}".encode()).digest(8))
        middle = (config.world.size // 2, config.world.size // 2)
        if config.terrain.map:
            ground = map_tables.ground_of(config.terrain.map, maps.SYMBOLS)
            terrain = state.terrain.reshape(config.world.size, -1)
            terrain[...], terrain[: len(ground), : ground.shape[1]] = Ground.ROCK, ground
            middle = map_tables.middle_of(ground)
        if player:
            wolf = state.pack[0]
            wolf["exists"], wolf["stamina"], wolf["dx"] = True, 1, 1
            wolf["x"], wolf["y"] = middle
        given = np.zeros((count, 0)) if founders is None else founders.dealt(config, self._seed)
        profiles, tastes = np.hsplit(given, [-len(layout.tastes)])
        state.profiles[:count, : profiles.shape[1]], state.tastes[:count, : tastes.shape[1]] = profiles, tastes
        start.populate(state, len(layout.profile) - profiles.shape[1], len(layout.tastes) - tastes.shape[1])
        self._keep_founders(self.flock())
        state.work.afield = bool(player)

    def _begin(self, config: Config, seed: int, state: Any) -> None:
        self._config, self._seed, self._state = config, seed, state
        self._seconds, self._in_use = 0.0, threading.RLock()
        self.extra: Any = None
        self.observers: list[Observer] = []

    def _keep_founders(self, founders: Flock) -> None:
        self._founders, self._state.founders = founders, np.ascontiguousarray(founders.genomes)

    @exclusive
    def step(self, command: Commands = None, *, hunter: str | Hunter | None = None) -> Array:
        """Play to the end of this tick, holding a command or letting a hunter play. Return the events."""
        if hunter is not None and command is not None:
            raise SkittishError("Give a command or a hunter, not both.")
        self._play(self._substeps_in(1), commands_of(command) if hunter is None else hunter, recording=True)
        return self._events()

    @exclusive
    def substep(self, command: Commands = None) -> Array:
        """Give the player one command. After a tick's last sub-step, everything else acts. Return the events."""
        self._play(1, commands_of(command), recording=True)
        return self._events()

    def run(self, ticks: int, hunter: str | Hunter | None = None, *, player_away: bool = False) -> None:
        """Play this many more ticks, or to extinction. The player is played by `hunter`, stands still, or is away."""
        substeps = self._substeps_in(whole_number("ticks", ticks, 0, MAX_RUN_TICKS))
        if player_away and hunter is not None:
            raise SkittishError("A hunter cannot play while the player is away.")
        self.play(substeps, AWAY if player_away else hunter)

    @exclusive
    def play(self, substeps: int, by: Actor | list[Command] = None) -> None:
        """Play this many sub-steps: holding commands, under a hunter, with the player still, or with it `AWAY`."""
        by = commands_of(by) if isinstance(by, list | tuple) else by
        self._play(whole_number("substeps", substeps, 0, MAX_SEED), by, recording=False)

    @exclusive
    def hunter_command(self, hunter: str | Hunter) -> Command:
        """Return what a scripted hunter would do now. It remembers what it sees, so ask once in each sub-step."""
        if drive(self._state, self._config, hunter) != Driver.HUNTER:
            raise SkittishError(f"{hunter} has no wolf, so it gives no commands.")
        hunters.propose(self._state)
        self._tell(Operation("glance", 0, hunter))
        return Command.of(*self._state.orders[0].item())

    @exclusive
    def configure(self, overrides: Mapping[str, Any]) -> None:
        """Change settings from now on."""
        config, state = settings.changed(self._config, overrides), self._state
        before, after = self._config.flat(), config.flat()
        for key in FIXED_SETTINGS:
            if before[key] != after[key]:
                raise SkittishError(f"{key} cannot change once a world exists.")
        if config.body.all_genes != self._config.body.all_genes:
            raise SkittishError("Once a world exists, only the costs in body.own can change.")
        storage.apply_settings(state, config)
        state.work.pack = min(state.work.pack, storage.largest_pack(config))
        if not config.pack.evolves:
            state.pack["generation"] = state.pack["belly"] = 0
        start.refit(state)
        self._config = config
        vars(self).pop("_turns", None)
        self._tell(Operation("set", 0, {key: value for key, value in after.items() if value != before[key]}))

    @exclusive
    def take_notes(self) -> None:
        """From now on, keep what each sheep sensed and thought in its latest turn, for `sim.study.inspection`."""
        storage.grow_notes(self._state)

    def save(self, path: files.File, extra: Any = None, *, overwrite: bool = False) -> None:
        """Write the whole world, under a name or into an open binary file.

        `extra`, anything that JSON can hold, comes back as the loaded world's `extra`.
        """
        header, arrays = self.snapshot()
        header["extra"] = self.extra if extra is None else extra
        files.write(path, "world", FORMAT_VERSION, header, arrays, overwrite=overwrite)

    @classmethod
    def load(cls, path: files.File) -> Self:
        with files.reading(path, "world", FORMAT_VERSION) as (header, arrays):
            return cls.restored(header, arrays)

    @exclusive
    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Return the header and arrays of a save. They stay as they are, whatever the world does next."""
        header = {"settings": self._config.flat(), "seed": self._seed, "seconds": self._seconds, "extra": None}
        header["afield"] = int(self._state.work.afield)
        taken = snapshot.take(self._state, self._config)
        arrays = {name: array.copy() if array.base is not None else array for name, array in taken.items()}
        return header, arrays | {"founders": self._founders.genomes}

    @classmethod
    def restored(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        """Return the world of a snapshot, once every number in it has been checked."""
        world, config = cls.__new__(cls), settings.stored(header["settings"])
        founders = Flock(layout_of(config).genes, arrays["founders"])
        if not len(founders):
            raise SkittishError("it has no founders.")
        world._begin(config, whole_number("seed", header["seed"], 0, MAX_SEED), snapshot.restore(arrays, config))
        world._seconds, world.extra = finite_number("seconds", header["seconds"], 0), header["extra"]
        world._keep_founders(founders)
        world._state.work.afield = whole_number(
            "afield", header.get("afield", int(world.player is not None)), 0, MAX_PACK
        )
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        """`copy` and `pickle` give a twin that shares nothing with this world, and has no observers."""
        header, arrays = self.snapshot()
        return self.restored, (header | {"extra": copy.deepcopy(self.extra)}, arrays)

    def _substeps_in(self, ticks: int) -> int:
        """A tick that has begun counts as the first."""
        return max(ticks * self._config.pace.substeps - int(self._state.storage["clock"]["substep"]), 0)

    def _play(self, substeps: int, by: Actor, *, recording: bool) -> None:
        """With observers, stop at each tick that one of them is due to see."""
        driver = drive(self._state, self._config, by)
        if not self.observers:
            self._advance(substeps, driver, recording=recording)
            return
        began, end = -1, self.moment + substeps
        while began < self.moment < end:
            began, ticks = self.moment, min(observer.due for observer in self.observers) - self.tick
            try:
                self._advance(min(end - began, self._substeps_in(max(ticks, 1))), driver, recording=True)
            finally:
                self._tell(Operation("play", self.moment - began, by), self._events())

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
        state, work, turns = self._state, self._state.work, self._turns
        if turns:
            turns.keep_habits()
        if not advance.signatures:  # type: ignore[attr-defined]
            advance.compile()  # type: ignore[attr-defined]
        started = time.perf_counter()
        try:
            while (pause := advance(state)) != Pause.DONE:
                if turns and pause == Pause.THINK:
                    turns.take()
                elif pause == Pause.SHEEP_ROOM:
                    storage.grow_sheep(state, self._config, int(work.slots))
                elif pause == Pause.EVENT_ROOM:
                    storage.grow_events(state, int(work.events_needed))
                elif pause == Pause.WOLF_ROOM:
                    storage.grow_wolves(state, self._config, int(work.wolves))
                elif pause == Pause.TOO_MANY:
                    limits = f"{work.most_sheep:,} sheep or {MAX_ANIMALS:,} wolves"
                    raise SkittishError(f"At tick {self.tick}, the world passed its limit of {limits}.")
        finally:
            self._seconds += time.perf_counter() - started
