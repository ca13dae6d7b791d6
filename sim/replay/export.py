"""What `skittish replay` does without a window, and its words."""

from pathlib import Path

from sim.base.errors import SkittishError
from sim.base.outputs import Output
from sim.base.tables import write_csv
from sim.replay.playback import Playback, verify
from sim.replay.recording import Recording
from sim.world.progress import load_engine, progress_bars


def verified(recording: Recording) -> str:
    with progress_bars() as bars:
        load_engine(bars)
        bars.add_task("Replaying", total=None)
        world = verify(recording)
    return f"It reproduces: {len(recording.hashes):,} hashes agree, to tick {world.tick:,}. State {world.state_hash()}"


def write_history(recording: Recording, path: Path, *, overwrite: bool = False) -> None:
    table = recording.history.table(condition=recording.title, seed=Playback(recording).world.seed)
    write_csv(Output(path, "history", overwrite=overwrite), table)


def write_flock(recording: Recording, seconds: float | None, path: Path, *, overwrite: bool = False) -> str:
    playback = Playback(recording)
    moment = playback.end if seconds is None else playback.moment_within(seconds)
    playback.seek(moment)
    checks = (recording.moments[moves] for moves in recording.hashes)
    playback.advance(next(check for check in checks if check >= playback.moment) - playback.moment)
    playback.seek(moment)  # Now that the next hash has said whether playback is exact there.
    if playback.world.extinct:
        raise SkittishError(f"The flock has died out by then, so nothing was written to {path}. Give an earlier --at.")
    playback.world.flock().save(path, overwrite=overwrite)
    note = "" if playback.diverged_by is None else " That is a checkpoint, since exact playback is impossible."
    return f"Wrote the {playback.world.population:,} sheep of tick {playback.world.tick:,} to {path}.{note}"
