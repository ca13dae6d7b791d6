"""Writing and reading every kind of file: records, saves and replays."""

from functools import partial

import numpy as np

import sim
from sim.lab.recorder import RECORDS
from sim.replay import Playback, Recorder, Recording
from tests.benchmarks.bench import Case
from tests.benchmarks.worlds import SEED, SHEEP, TICKS, flock_of, steps_of

RUN_TICKS = (30, 5000, 50_000)
SAVED_SHEEP = (50, 10_000, 100_000)
MINUTES = (1, 6, 60)
TICKS_IN_A_MINUTE = 300
TICKS_IN_A_PART = 10  # At normal speed, a recorder writes this often.


def run_command(meter, ticks, record=None):
    recording = ["--record", record, "--out", meter.bench.new_folder()] if record else []
    meter.command("run", "--hunter", "chaser", "--seed", SEED, "--ticks", ticks, *recording)
    return ticks


def record_all(meter, sheep):
    config, out = flock_of(sheep), meter.bench.new_folder()
    size = ["--set", f"world.size={config.world.size}", "--set", f"sheep.initial={sheep}"]
    meter.command("run", *size, "--seed", SEED, "--ticks", TICKS, "--record", ",".join(RECORDS), "--out", out)
    return sheep * TICKS


def record_run(meter, ticks, sheep=76):
    world = sim.World(flock_of(sheep), SEED, player=True)
    with meter.timing(), Recorder(world, meter.bench.new_folder() / "run.replay"):
        world.run(ticks, "chaser")
    return steps_of(world)


def record_among(meter, sheep):
    return record_run(meter, TICKS, sheep)


def records(bench):
    """Recording.

    The `meadow` under `chaser`. A command's time includes its start.
    """
    bench.table(
        [
            Case("`run`, with no record", run_command, RUN_TICKS, "ticks", "ticks"),
            *(
                Case(f"`run --record {name}`", partial(run_command, record=name), RUN_TICKS, "ticks", "ticks")
                for name in RECORDS
            ),
            Case("All five, in a large flock", record_all, SHEEP, "sheep", "sheep-ticks"),
            Case("`World.run` into a replay", record_run, RUN_TICKS, "ticks", "steps"),
            Case("The same, in a large flock", record_among, SHEEP, "sheep", "steps"),
        ]
    )


def world_of(sheep):
    world = sim.World(flock_of(sheep), SEED)
    world.run(3)
    return world


def save(meter, sheep):
    world = world_of(sheep)
    with meter.timing():
        world.save(meter.bench.folder / f"{sheep}.world")
    return sheep


def load(meter, sheep):
    with meter.timing():
        sim.World.load(meter.bench.folder / f"{sheep}.world")
    return sheep


def resave(meter, sheep):
    path = meter.bench.folder / f"{sheep}.world"
    meter.command("run", "--load", path, "--ticks", 0, "--save", meter.bench.new_folder() / path.name)
    return sheep


def hash_state(meter, sheep):
    world = world_of(sheep)
    with meter.timing():
        world.state_hash()
    return sheep


def pass_on_flock(meter, sheep):
    world, path = world_of(sheep), meter.bench.folder / "saved.flock"
    with meter.timing():
        world.flock().save(path)
        sim.Flock.load(path)
    return sheep


def saves(bench):
    """Saving and loading.

    The `meadow`. A save is timed until it is on disk.
    """
    jobs = {
        "`World.save`": save,
        "`World.load`": load,
        "`run --load --save`": resave,
        "`state_hash`": hash_state,
        "Saving and loading a flock": pass_on_flock,
    }
    bench.table([Case(name, job, SAVED_SHEEP, "sheep", "sheep") for name, job in jobs.items()])


def game_of(bench, minutes):
    """The path of a recording with a command in every sub-step, which is what a gamepad gives."""
    path = bench.folder / f"{minutes} minutes.replay"
    if not path.exists():
        world, twin = (sim.World(sim.preset("meadow"), SEED, player=True) for _ in range(2))
        with Recorder(world, path) as recorder:
            while world.tick < minutes * TICKS_IN_A_MINUTE:
                command = twin.hunter_command("shepherd")
                world.substep(command), twin.substep(command)
                if world.phase == 0 and world.tick % TICKS_IN_A_PART == 0:
                    recorder.flush()
    return path


def open_replay(meter, minutes):
    path = game_of(meter.bench, minutes)
    with meter.timing():
        Playback(Recording(path))
    return minutes


def seek(meter, minutes, seeks=20):
    playback = Playback(Recording(game_of(meter.bench, minutes)))
    with meter.timing():
        for moment in np.random.default_rng(SEED).integers(playback.end, size=seeks).tolist():
            playback.seek(moment)
    return seeks


def replay_command(meter, minutes, option, output=None):
    written = [meter.bench.new_folder() / output] if output else []
    meter.command("replay", game_of(meter.bench, minutes), option, *written)
    return minutes


def export_gif(meter, seconds):
    gif = meter.bench.new_folder() / "clip.gif"
    meter.command(
        "replay", game_of(meter.bench, MINUTES[0]), "--seconds", seconds, "--gif", gif, **meter.bench.new_home()
    )
    return seconds


def replays(bench):
    """Replays.

    Recordings of the `meadow` with a new command in almost every sub-step, as from a gamepad.
    """
    jobs = {
        "`replay --verify`": partial(replay_command, option="--verify"),
        "`replay --history`": partial(replay_command, option="--history", output="history.csv"),
        "`replay --flock`": partial(replay_command, option="--flock", output="last.flock"),
    }
    paths = [game_of(bench, minutes) for minutes in (MINUTES[:1] if bench.quick else MINUTES)]
    bench.table(
        [
            Case("Opening", open_replay, MINUTES, "minutes", "minutes"),
            Case("20 seeks", seek, MINUTES, "minutes", "seeks"),
            *(Case(name, job, MINUTES, "minutes", "minutes") for name, job in jobs.items()),
            Case("`replay --gif`", export_gif, (1, 2, 20), "seconds", "seconds"),
        ]
    )
    print(f"\nThe longest file takes {paths[-1].stat().st_size / 1e6:.1f} MB.", flush=True)
