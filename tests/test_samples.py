"""Files that an earlier Skittish wrote must keep opening."""

import json
from pathlib import Path

import pytest

import sim
from sim import flock, world
from sim.replay import encoding
from tests.samples.make import FOLDER, FORMATS, facts_of_replay

SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix in FORMATS)


def test_the_present_version_of_each_format_has_a_sample():
    names = {path.name for path in SAMPLES}
    assert {f"meadow-{world.FORMAT_VERSION}.world", f"meadow-{flock.FORMAT_VERSION}.flock"} <= names


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_sample_opens_with_what_was_put_in_it_and_plays_on(path):
    kind, facts = FORMATS[path.suffix]
    sample = kind.load(path)
    assert facts(sample) == json.loads(Path(f"{path}.json").read_text())
    if kind is sim.Flock:
        sample = sim.World(sim.preset(path.name.split("-")[0]), seed=1, founders=sample)
    tick = sample.tick
    sample.run(3)
    assert sample.tick == tick + 3


@pytest.mark.parametrize("version", range(1, encoding.FORMAT_VERSION + 1))
def test_a_sample_replay_keeps_its_history_and_checkpoints(version):
    path = FOLDER / f"meadow-{version}.replay"
    assert facts_of_replay(path) == json.loads(Path(f"{path}.json").read_text())
