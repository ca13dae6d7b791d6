"""A folder goes on whenever its rules are unchanged. released/ has two that release 0.1.0 made, never to be remade."""

import shutil
from pathlib import Path

import pytest

import sim
from sim import SkittishError, lab
from tests.damage import edit_results
from tests.lab.helpers import TINY, contents, rows_of

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def cull_after(monkeypatch):
    """Change the rules: from now on, a sheep dies whenever a world runs past a tick."""

    def change(tick):
        def run(world, ticks, *arguments, _run=sim.World.run, **options):
            if world.tick <= tick < world.tick + ticks:
                ticks -= tick - world.tick
                _run(world, tick - world.tick, *arguments, **options)
                world.cull(1)
            _run(world, ticks, *arguments, **options)

        monkeypatch.setattr(sim.World, "run", run)

    return change


def released(name, folder):
    shutil.copy(RELEASED / f"{name}.sqlite", folder / "results.sqlite")
    shutil.copy(RELEASED / f"{name}.csv", folder / "trials.csv")
    return RELEASED / f"{name}.toml"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["survival", "adaptation"])
def test_a_released_folder_goes_on_as_if_it_had_been_run_now(name, tmp_path, skittish):
    plan, earlier = released(name, tmp_path), rows_of(RELEASED / f"{name}.csv")
    assert skittish("experiment", plan, "--out", tmp_path, "--trials", 4)[0] == 0
    lab.experiment(plan, tmp_path / "fresh", trials=4)
    rows = rows_of(tmp_path / "trials.csv")
    assert rows == rows_of(tmp_path / "fresh" / "trials.csv")
    assert all(any(old.items() <= row.items() for row in rows) for old in earlier)
    assert rows_of(tmp_path / "replaced" / "trials.csv") == earlier
    assert lab.experiment(plan, tmp_path, trials=5).finished == len(rows) * 5 // 4


def test_a_released_folder_with_other_rules_is_refused_and_left_as_it_was(tmp_path, cull_after):
    plan = released("survival", tmp_path)
    before = contents(tmp_path)
    cull_after(20)
    with pytest.raises(SkittishError, match=r"different rules, by Skittish 0\.1\.0: trial \d of 'random' gives"):
        lab.experiment(plan, tmp_path)
    assert contents(tmp_path) == before


def test_other_rules_are_refused_though_no_source_has_changed(tmp_path, cull_after):
    lab.experiment(TINY, tmp_path, trials=1)
    cull_after(20)
    with pytest.raises(SkittishError, match="different rules"):
        lab.experiment(TINY, tmp_path)


def test_after_an_upgrade_a_rule_that_acts_late_is_noticed_too(tmp_path, cull_after):
    plan = {"preset": "meadow", "trials": 1, "max_ticks": 900}
    lab.experiment(plan, tmp_path)
    older = "UPDATE experiment SET description = json_set(description, '$.version', '0.0.1')"
    edit_results(tmp_path, older)
    assert lab.experiment(plan, tmp_path, trials=2).finished == 2
    edit_results(tmp_path, older)
    cull_after(800)
    with pytest.raises(SkittishError, match="different rules"):
        lab.experiment(plan, tmp_path, trials=3)


def test_a_setting_added_since_is_no_obstacle(tmp_path, trials_run):
    lab.experiment(TINY, tmp_path, trials=1)
    without = "json_remove(description, '$.plan.conditions[0].settings.\"mating.radius\"')"
    edit_results(tmp_path, f"UPDATE experiment SET description = {without}")
    lab.experiment(TINY | {"outcomes": ["eaten"]}, tmp_path, trials=2)
    assert len(trials_run) == 4
