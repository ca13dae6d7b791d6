import numpy as np
import pytest

import sim
from sim import SkittishError
from sim.cli import lab
from sim.lab import built_in, read_plan
from sim.model import settings
from tests.lab.helpers import TINY

CLEAN = """name = "Does mate choice help?"
preset = "paper"
trials = 125
max_ticks = 25000
seed = 1
[set]
world.size = 61
[vary]
mating.merge = ["random", "other-genome"]
"""


def names(plan):
    return [condition.name for condition in read_plan(plan).conditions]


def seeds(plan):
    return [[plan.trial(condition, number).seed for number in range(plan.trials)] for condition in plan.conditions]


def test_a_sweep_is_factorial_and_in_the_order_written():
    plan = read_plan({"vary": {"world.size": np.array([21, 31]), "hunter": ["none", "Chaser"]}})
    assert [(each.config.world.size, each.hunter) for each in plan.conditions] == [
        (21, None),
        (21, "chaser"),
        (31, None),
        (31, "chaser"),
    ]
    assert plan.conditions[1].name == "world.size=21, hunter=chaser"


def test_groups_cross_with_conditions_and_the_nearer_setting_wins():
    plan = {
        "set": {"world.size": 21, "sheep.initial": 7},
        "groups": [{"name": "small"}, {"name": "large", "set": {"world": {"size": 41}}}],
        "conditions": [{"name": "few"}, {"name": "many", "set": {"sheep.initial": 9}}],
    }
    assert names(plan) == ["small: few", "small: many", "large: few", "large: many"]
    sizes = [(each.config.world.size, each.config.sheep.initial) for each in read_plan(plan).conditions]
    assert sizes == [(21, 7), (21, 9), (41, 7), (41, 9)]


def test_seeds_differ_between_trials_and_conditions_unless_paired():
    first, second = seeds(read_plan(TINY))
    assert len({*first, *second, *seeds(read_plan(TINY | {"seed": 2}))[0]}) == 18
    first, second = seeds(read_plan(TINY | {"paired": True}))
    assert first == second
    assert len(set(first)) == 6


def test_a_name_is_the_same_however_its_accents_are_stored():
    plans = [read_plan({"conditions": [{"name": name}]}) for name in ("\u00e9 👩\u200d🔧", "e\u0301 👩\u200d🔧")]
    assert seeds(plans[0]) == seeds(plans[1])


def test_a_seed_does_not_depend_on_the_other_conditions():
    assert seeds(read_plan(TINY | {"vary": {"mating.merge": ["other-genome"]}}))[0] == seeds(read_plan(TINY))[1]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("other-genome", "Other_Genome").replace('"paper"', '"Paper"'),
        CLEAN.replace("61", "61.0").replace("125", "125.0").replace("25000", "2.5e4"),
        CLEAN.replace("125", '"125"').replace("61", '"61"'),
        CLEAN.replace("25000", '"2.5e4"').replace("seed = 1", 'seed = "1.0"\npaired = "False"'),
        CLEAN.replace("world.size", '"world.size"').replace("max_ticks", "Max-Ticks"),
        CLEAN.replace("[vary]\nmating.merge", "[vary.mating]\nmerge"),
    ],
)
def test_a_plan_as_people_save_it_is_the_same_plan(tmp_path, text):
    (tmp_path / "clean.toml").write_text(CLEAN)
    (tmp_path / "été plan.toml").write_bytes(text.encode())
    assert read_plan(tmp_path / "été plan.toml") == read_plan(tmp_path / "clean.toml")


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({}, "empty"),
        ({"name": "\x1b[2J"}, "printable"),
        ({"trails": 3}, "Did you mean trials"),
        ({"world": {"size": 21}}, "Settings go under `set`"),
        ({"set": {"trials": 5}}, "top of the plan"),
        ({"vary": {"seed": [1, 2]}}, "top of the plan"),
        ({"conditions": [{"name": "a", "max_ticks": 5}]}, "top of the plan"),
        ({"trials": 0}, "trials must be"),
        ({"trials": 10**7}, "trials must be"),
        ({"max_ticks": float("nan")}, "max_ticks must be"),
        ({"seed": -1}, "seed must be"),
        ({"paired": "perhaps"}, "paired must be"),
        ({"method": "os"}, "method must be"),
        ({"records": ["genome"]}, "Did you mean genomes"),
        ({"vary": {"world.size": [21, 2]}}, "world.size must be"),
        ({"vary": {"world.size": []}}, "no values for world.size"),
        ({"vary": {"world.size": [21, 21.0]}}, "twice"),
        ({"vary": {"world.size": range(3, 300), "sheep.initial": range(1, 10**12)}}, "the limit is 2,000"),
        ({"vary": {"world.size": [21, 31]}, "conditions": [{"name": "a", "set": {"world.size": 9}}]}, "varied"),
        ({"vary": {"hunter": ["chaser", "poacher"]}}, "hunter must be"),
        ({"vary": [1]}, "vary must be a table"),
        ({"founders": "absent.flock"}, "Cannot read"),
        ({"conditions": [{"hunter": "chaser"}]}, "needs a name"),
        ({"conditions": [{"name": "a"}, {"name": "b", "set": {"grass.regrow_min": 900}}]}, "In 'b': grass.regrow_min"),
        ({"conditions": [{"name": "a", "published": [1]}]}, "published must be"),
        ({"hunter": {"appetite": 3}}, "appetite must be a table"),
        ({"hunter": {"charge_from": -1}}, "charge_from must be"),
        ({"max_ticks": "25.000"}, "max_ticks is given as 25.000, which is ambiguous"),
        ({"outcomes": ["eatten"]}, "Did you mean eaten"),
        ({"outcomes": ["final.legs"]}, "no condition of this plan has"),
        ({"outcomes": ["eaten@30000"]}, "never be measured"),
        ({"outcomes": [{"seed": "eaten"}]}, "two columns called seed"),
        ({"outcomes": [{"births": "eaten"}]}, "two columns called births"),
        ({"outcomes": [lambda _: 1, lambda _: 2]}, "two columns"),
        ({"outcomes": [3]}, "a name or a function"),
        ({"outcomes": ["absent.py:spread"]}, "Cannot read absent.py"),
        ({"records": ["time-shift"]}, "needs a scripted hunter"),
        ({"track": ["wariness"]}, "already"),
        ({"schedule": [{"at": 5}]}, "needs `at` or `every`, and `hunter` or `set`"),
        ({"schedule": [{"at": 25_000, "hunter": "cull"}]}, "never happen"),
        ({"schedule": [{"every": 0, "hunter": "cull"}]}, "every must be"),
        ({"schedule": [{"at": 5, "set": {"world.size": 21}}]}, "world.size cannot change"),
        ({"schedule": [{"at": 5, "set": {"grass.regrow_min": 900}}]}, "After 5 ticks: grass.regrow_min"),
        ({"schedule": [{"every": 1, "hunter": "cull"}, {"at": 900, "set": {"grass.enrgy": 1}}]}, "Did you mean"),
        ({"hunter": {"cull_like": "cull"}}, "names a hunter"),
        ({"sample": {"points": 4}}, "needs `points`, and ranges"),
        ({"sample": {"points": 4, "ranges": {"grass.enrgy": [1, 2]}}}, "Did you mean grass.energy"),
        ({"sample": {"points": 4, "ranges": {"grass.energy": [3, 2]}}}, "must rise"),
        ({"sample": {"points": 4, "ranges": {"grass.energy": {"log": [0, 2]}}}}, "above 0"),
        ({"sample": {"points": 4, "ranges": {"mating.merge": [0, 2]}}}, "not a number"),
        ({"sample": {"points": 4, "ranges": {"grass.regrow_min": [400, 900]}}}, "In 'point .*regrow_min"),
        ({"sample": {"points": 4, "ranges": {"grass.energy": [1, 2]}, "confirm": {"against": "b"}}}, "must be among"),
        ({"claims": [{"says": "A", "outcome": "eaten", "is": "lower"}]}, "needs `against_outcome`"),
        ({"claims": [{"says": "A", "outcome": "final.age", "value": {"min": 1}}]}, "not among the plan's outcomes"),
        ({"claims": [{"says": "A", "outcome": "eaten", "condition": "b", "value": {"min": 1}}]}, "no condition 'b'"),
        ("papre", "Did you mean paper"),
    ],
)
def test_a_bad_plan_is_refused_by_name_before_anything_is_written(tmp_path, plan, cause):
    with pytest.raises(SkittishError, match=cause):
        sim.lab.experiment(plan, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "line", ["max_ticks = 25.000", "vary.sheep.initial = [2.000]", "[[schedule]]\nat = 1.500\nhunter = 'cull'"]
)
def test_a_number_that_may_have_a_thousands_point_is_refused(tmp_path, line):
    (tmp_path / "plan.toml").write_text(line)
    with pytest.raises(SkittishError, match="ambiguous"):
        read_plan(tmp_path / "plan.toml")


def test_a_schedule_is_the_same_however_its_values_are_spelled():
    def plan(at, energy, merge):
        return read_plan({"schedule": [{"at": at, "set": {"grass.energy": energy, "mating.merge": merge}}]})

    assert plan("9", "12", "Other_Genome") == plan(9, 12.0, "other-genome")


def test_a_hunters_numbers_may_be_in_quotes():
    plan = read_plan({"hunter": {"Appetite": {"Legs": "30"}, "charge-from": "3.5"}})
    assert plan.conditions[0].hunter == sim.Hunter({"legs": 30}, charge_from=3.5)


def test_founders_are_found_beside_the_plan_and_must_fit(tmp_path):
    flock = sim.World(sim.preset("paper"), seed=1).flock()
    flock.save(tmp_path / "mine.flock")
    (tmp_path / "plan.toml").write_text('founders = "mine.flock"')
    assert np.array_equal(read_plan(tmp_path / "plan.toml").conditions[0].founders.genomes, flock.genomes)
    (tmp_path / "plan.toml").write_text('founders = "mine.flock"\npreset = "poster"')
    with pytest.raises(SkittishError, match="do not fit"):
        read_plan(tmp_path / "plan.toml")


@pytest.mark.parametrize("name", built_in.names())
def test_each_built_in_plan_is_valid_and_in_the_help(name):
    assert len(names(name)) > 1
    assert name in lab.experiment.__doc__


def test_a_repeating_schedule_is_validated_once_for_each_state_and_a_late_clash_is_still_found(monkeypatch):
    calls, changed = [], settings.changed
    monkeypatch.setattr(settings, "changed", lambda *given: calls.append(given) or changed(*given))
    turns = [{"at": at, "every": 20, "set": {"grass.regrow_min": least}} for at, least in ((10, 1), (20, 400))]
    read_plan({"schedule": turns})
    assert len(calls) == 3
    with pytest.raises(SkittishError, match="After 500 ticks"):
        read_plan({"schedule": [*turns, {"at": 495, "set": {"grass.regrow_max": 9}}]})
