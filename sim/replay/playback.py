"""Plays a recording back through the engine, checking each hash that it passes."""

from __future__ import annotations

from collections.abc import Iterator

import sim
from sim.base import store
from sim.model import settings
from sim.model.commands import CULL
from sim.model.operations import AWAY, Operation
from sim.replay.recording import Recording
from sim.study.trackers import LineageTracker


class Playback:
    """`world` is replaced at each seek. Once a hash has differed, it only jumps from checkpoint to checkpoint."""

    def __init__(self, recording: Recording, *, taking_notes: bool = False) -> None:
        self.recording, self._taking_notes = recording, taking_notes
        self.start, self.end = recording.moments[0], recording.moments[-1]
        self.diverged_by: int | None = None  # The first tick at which a hash was seen to differ.
        self.moment = self.start
        self._restore(0)

    @property
    def wolf_away(self) -> bool:
        plays = (move for move in self.recording.moves[self._index : self._index + 3] if move.kind == "play")
        return self.world.player is None or next((move.detail in (AWAY, CULL) for move in plays), False)

    def moment_at(self, seconds: float) -> int:
        pace = self.world.config.pace
        return round(seconds * pace.ticks_per_second * pace.substeps)

    def moment_within(self, seconds: float) -> int:
        """Refuse a time that is a second or more past the end."""
        if self.moment_at(seconds - 1) >= self.end:
            raise sim.SkittishError(f"{self.recording.path} ends at {60 * self.end // self.moment_at(60)} seconds.")
        return min(self.moment_at(seconds), self.end)

    def seek(self, moment: int) -> None:
        moment = max(self.start, min(moment, self.end))
        # From at least a tick before, so that every sheep has a turn to show.
        self._restore(self._checkpoint_by(moment - self.world.config.pace.substeps))
        self.advance(moment - self.moment)

    def advance(self, substeps: int) -> None:
        self.moment = min(self.moment + substeps, self.end)
        moves, moments = self.recording.moves, self.recording.moments
        while self.diverged_by is None and self._index < len(moves):
            finishing = moments[self._index + 1] <= self.moment
            substeps = max(min(moments[self._index + 1], self.moment) - self.world.moment, 0)
            _make(self.recording, self.world, moves[self._index]._replace(substeps=substeps))
            if not finishing:
                return
            self._index += 1
            expected = self.recording.hashes.get(self._index)
            if expected is not None and expected != self.world.state_hash():
                self.diverged_by = moments[self._index] // self.world.config.pace.substeps
                self._restore(self._checkpoint_by(self.moment))
        if self.diverged_by is not None and self._checkpoint_by(self.moment) != self._index:
            self._restore(self._checkpoint_by(self.moment))

    def _checkpoint_by(self, moment: int) -> int:
        return max((at for at in self.recording.checkpoints if self.recording.moments[at] <= moment), default=0)

    def _restore(self, index: int) -> None:
        self.world, lineage = self.recording.checkpoint(index)
        self.tracker, self._index = LineageTracker(self.world, lineage), index
        if self._taking_notes:
            self.world.take_notes()


def _make(recording: Recording, world: sim.World, move: Operation) -> None:
    with store.checking(recording.path):
        match move.kind:
            case "play":
                world.play(move.substeps, move.detail)
            case "glance":
                world.hunter_command(move.detail)
            case "cull":
                world.cull(move.detail)
            case "set":
                world.configure(settings.stored(world.config.flat() | settings.spelled_out(move.detail)).flat())
            case _:
                getattr(world, move.kind)(**move.detail)


def _check(recording: Recording, world: sim.World, moves_made: int) -> None:
    expected = recording.hashes.get(moves_made)
    if expected is not None and (world.state_hash(), world.moment) != (expected, recording.moments[moves_made]):
        raise sim.SkittishError(
            f"{recording.path} does not reproduce by tick {world.tick:,}: it was made under other rules, or altered."
        )


def verify(recording: Recording) -> sim.World:
    """Play every move from the first checkpoint, and compare every hash and checkpoint. Return the last world."""
    world, _ = recording.checkpoint(0)
    for index in recording.checkpoints:
        _check(recording, recording.checkpoint(index)[0], index)
    for index, move in enumerate(recording.moves, 1):
        _make(recording, world, move)
        _check(recording, world, index)
    return world


def _by_a_pack(world: sim.World, move: Operation) -> bool:
    return isinstance(move.detail, str | sim.Hunter) and (world.config.pack.size > 1 or world.config.pack.evolves)


def commands(recording: Recording) -> Iterator[tuple[sim.World, sim.Command]]:
    """Yield the world before each sub-step in which the player's wolf was in the field, and what it was told.

    It is the same world each time, played on between yields, so read it at once and do not change it. A
    hunter's play with a whole pack is passed over.
    """
    world, _ = recording.checkpoint(0)
    for index, move in enumerate(recording.moves, 1):
        if move.kind != "play" or move.detail in (AWAY, CULL) or world.player is None or _by_a_pack(world, move):
            _make(recording, world, move)
        else:
            for _step in range(move.substeps):
                scripted = isinstance(move.detail, str | sim.Hunter)
                command = world.hunter_command(move.detail) if scripted else move.detail or sim.Command()
                yield world, command[0] if isinstance(command, tuple) else command
                world.substep(command)
        _check(recording, world, index)
