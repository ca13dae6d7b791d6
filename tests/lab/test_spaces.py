"""Samples and grids of settings, on outcomes whose right answers are known."""

import numpy as np
import pandas as pd
import pytest

from sim import lab
from sim.lab.report import space
from sim.lab.sensitivity import effects
from tests.lab.helpers import contents, grid

RANGES = {"grass.energy": [10, 30], "learning.rate": {"log": [0.001, 0.1]}, "sheep.initial": [1, 4]}
BRIEF = {"trials": 2, "max_ticks": 1, "set": {"world.size": 5}}


def points(count, seed=1):
    plan = lab.read_plan({"seed": seed, "sample": {"points": count, "ranges": RANGES}})
    return pd.DataFrame([condition.varied for condition in plan.conditions])


def test_points_fill_each_range_evenly():
    drawn = points(64)
    assert np.histogram(drawn["grass.energy"], 8, (10, 30))[0].tolist() == [8] * 8
    assert np.histogram(np.log10(drawn["learning.rate"]), 8, (-3, -1))[0].tolist() == [8] * 8
    assert drawn["sheep.initial"].value_counts().to_dict() == dict.fromkeys(range(1, 5), 16)
    assert not drawn.equals(points(64, seed=2))


def test_paired_conditions_share_seeds_at_a_point_but_points_do_not():
    plan = lab.read_plan(
        {"paired": True, "sample": {"points": 3, "ranges": RANGES}, "vary": {"hunter": ["none", "cull"]}}
    )
    seeds = [plan.trial(condition, 0).seed for condition in plan.conditions]
    assert (seeds[:3], len(set(seeds))) == (seeds[3:], 3)


def test_shares_of_variance_are_those_known_for_the_ishigami_function():
    x, y, z = np.random.default_rng(1).uniform(-np.pi, np.pi, (3, 2000))
    values = np.sin(x) + 7 * np.sin(y) ** 2 + 0.1 * z**4 * np.sin(x)
    assert [each.share for each in effects({"x": x, "y": y, "z": z}, values).values()] == pytest.approx(
        [0.314, 0.442, 0], abs=0.04
    )


def test_no_two_of_many_settings_rise_and_fall_together():
    drawn = pd.DataFrame([condition.varied for condition in lab.read_plan("constants").conditions[:128]])
    assert (drawn.corr("spearman").abs() - np.eye(15)).max(axis=None) < 0.15


def test_a_setting_gets_no_credit_for_one_that_it_follows():
    cause, stray, noise = np.random.default_rng(3).normal(size=(3, 100))
    found = effects({"cause": cause, "follower": cause + stray}, noise / 4 - cause)
    assert found["follower"].share < 0.01 < 0.3 < found["cause"].share
    assert found["cause"].correlation < 0


def test_noise_is_starred_no_more_often_than_chance_allows():
    dice = np.random.default_rng(2)
    assert (
        sum(
            effects({"x": dice.random(64), "y": dice.random(64)}, dice.normal(size=64))["x"].p < 0.05
            for _ in range(200)
        )
        < 18
    )


@pytest.mark.slow
def test_a_sample_finds_the_setting_that_matters_and_only_a_real_gain_holds_up(tmp_path, trials_run):
    def score(world):
        """It rises with the grass in `real` alone."""
        luck = np.random.default_rng([world.seed, int(world.config.learning.discount > 0.5)]).normal()
        return 10 + luck + world.config.grass.energy * (world.config.learning.discount < 0.2)

    confirm = {"best": 3, "trials": 12, "against": "plain"}
    conditions = [
        {"name": name, "set": {"learning.discount": d}} for name, d in [("plain", 0.9), ("lucky", 0.4), ("real", 0.1)]
    ]

    def report(condition):
        sample = {"points": 32, "ranges": RANGES, "confirm": confirm | {"condition": condition}}
        plan = BRIEF | {"sample": sample, "conditions": conditions, "outcomes": [score], "paired": True}
        results = lab.experiment(plan, tmp_path / condition)
        trials_run.clear()
        lab.experiment(plan, tmp_path / condition)
        assert trials_run == []
        return lab.write_report(results)

    sections = report("real")
    assert list(pd.read_csv(tmp_path / "real" / "trials.csv"))[:5] == ["condition", *RANGES, "learning.discount"]
    rows = grid(sections, "How score depends")
    assert rows[0]["Setting"] == "grass.energy"
    assert [[row[name].endswith("*") for row in rows] for name in ("real", "plain")] == [
        [True, False, False],
        [False] * 3,
    ]
    assert [row["Verdict"] for row in grid(sections, "Over the whole")] == ["", "unclear", "higher"]
    assert all(row["Fresh, against plain"].endswith("higher") for row in grid(sections, "The best points"))

    rows = grid(report("lucky"), "The best points")
    assert all(float(row["In the sample"]) > 1.05 and row["Fresh, against plain"].endswith("unclear") for row in rows)
    first, again = (set(pd.read_csv(path)["seed"]) for path in (tmp_path / "lucky").rglob("trials.csv"))
    assert not first & again


@pytest.mark.slow
def test_a_grid_of_two_settings_gets_curves_and_a_map_of_its_means(tmp_path):
    def product(world):
        return world.config.grass.energy * world.config.mating.radius

    plan = BRIEF | {"vary": {"grass.energy": [1, 2, 3], "mating.radius": [10, 20]}, "outcomes": [product]}
    section = next(each for each in lab.write_report(lab.experiment(plan, tmp_path)) if each.title.startswith("How"))
    # Of a sum of squares of 1,600, the two explain 900 and 600. The other 100 counts as noise, at 50 for each term.
    assert [float(row[1][:2]) for row in section.parts[0].rows] == pytest.approx([50, 34.4], abs=0.51)
    curves, heat_map = (part.figure.axes[0] for part in section.parts[-2:])
    assert curves.lines[0].get_xydata().tolist() == [[1, 15], [2, 30], [3, 45]]
    assert heat_map.collections[0].get_array().tolist() == [[10, 20, 30], [20, 40, 60]]


@pytest.mark.slow
def test_a_run_that_was_stopped_and_has_other_workers_gives_the_same_bytes(tmp_path):
    def fragile(world):
        if stopping and len(trials_begun) > 20:
            raise KeyboardInterrupt
        trials_begun.append(world.seed)
        return world.sheep["energy"].sum()

    plan = BRIEF | {
        "max_ticks": 40,
        "outcomes": [fragile, "wariness@20"],
        "schedule": [{"every": 15, "hunter": {"cull_like": "chaser"}}],
        "records": ["series", "genetics"],
        "sample": {"points": 8, "ranges": RANGES, "confirm": {"best": 2, "trials": 3}},
    }
    stopping, trials_begun = True, []
    with pytest.raises(KeyboardInterrupt):
        lab.experiment(plan, tmp_path / "3", workers=1)
    assert 0 < lab.Results(tmp_path / "3").finished < 16
    stopping, made = False, []
    for workers in (1, 3):
        lab.write_report(lab.experiment(plan, folder := tmp_path / str(workers), workers=workers))
        made.append(
            {path.relative_to(folder): data for path, data in contents(folder).items() if path.suffix != ".sqlite"}
        )
    assert made[0] == made[1]


def test_listed_points_are_a_space_too(tmp_path):
    listed = [{"name": f"p{n}", "set": {"grass.energy": n, "mating.radius": n * 7 % 20}} for n in range(20)]
    plan = BRIEF | {"trials": 1, "conditions": listed, "outcomes": [{"y": lambda world: world.config.mating.radius}]}
    assert grid(space.sections(lab.experiment(plan, tmp_path), ["y"]), "How y")[0]["Setting"] == "mating.radius"
