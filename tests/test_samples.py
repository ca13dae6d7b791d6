"""Files that an earlier Skittish wrote must keep opening."""

import json
import shutil
from pathlib import Path

import pytest

import sim
from tests.damage import edit_results
from tests.samples import mid_play
from tests.samples.make import FOLDER, FORMATS, facts_in

SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix in FORMATS)


def each_sample(*suffixes):
    return pytest.mark.parametrize("path", [path for path in SAMPLES if path.suffix in suffixes], ids=lambda p: p.name)


def test_every_version_of_each_format_has_a_sample():
    for suffix, kind in FORMATS.items():
        assert {FOLDER / f"{kind.names[0]}-{version + 1}{suffix}" for version in range(kind.version)} <= set(SAMPLES)


@each_sample(*FORMATS)
def test_a_sample_opens_with_what_was_put_in_it(path):
    assert json.loads(facts_in(path)) == json.loads(Path(f"{path}.json").read_bytes())


@each_sample(".world", ".flock")
def test_a_sample_plays_on(path):
    if path.suffix == ".world":
        world = sim.World.load(path)
    else:
        world = sim.World(sim.preset(path.name.split("-")[0]), seed=1, founders=sim.Flock.load(path))
    tick = world.tick
    world.run(3)
    assert world.tick == tick + 3


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=f"{path.parent.name}/{path.name}", marks=[pytest.mark.slow] * ("torch" in path.name))
        for path in sorted(mid_play.FOLDER.glob("*/*"))
        if path.suffix != ".json"
    ],
)
def test_a_file_goes_on_exactly_as_it_did_in_the_release_that_wrote_it(path):
    assert mid_play.future_of(path) == json.loads(path.with_name("futures.json").read_bytes())[path.name]


@each_sample(".sqlite")
def test_results_from_a_release_with_fewer_settings_give_their_report(path, tmp_path, skittish):
    older = "json_remove(description, '$.plan.conditions[0].settings.\"mating.radius\"')"
    shutil.copy(path, tmp_path / "results.sqlite")
    edit_results(tmp_path, f"UPDATE experiment SET description = json_set({older}, '$.rules', 'old', '$.version', '0')")
    assert skittish("report", tmp_path)[0] == 0
    assert "Skittish 0, rules old." in (tmp_path / "report.html").read_text(encoding="utf-8")
