"""A quick version of the adaptation experiment, on seeds of its own."""

import numpy as np
import pytest

from sim import lab
from sim.lab.report import claims
from tests.lab.helpers import grid

PLAN = {"method": "adaptation", "preset": "meadow", "max_ticks": 1800, "seed": 77, "paired": True}


def conditions(*hunters):
    return [{"name": hunter, "hunter": hunter} for hunter in hunters]


def verdicts(results):
    return {row["Claim"]: row[""] for row in grid(claims.sections(results), "Claims")}


@pytest.mark.slow
def test_hunting_shapes_the_flock_and_as_many_deaths_at_random_do_not(tmp_path):
    plan = PLAN | {"trials": 8, "conditions": conditions("chaser", "light-eater", "dark-eater", "cull")}
    hunted = lab.experiment(plan, tmp_path / "hunted")
    found = verdicts(hunted)
    for claim in ("A hunted flock gets harder to catch", "A taste shows quickly"):
        assert found[claim] == "met"
    assert "Chasing breeds legs" not in found
    assert hunted.of("cull")["culled"].tolist() == hunted.of("chaser")["eaten"].tolist()
    assert not hunted.of("cull")["eaten"].any()

    # Drift makes single flocks differ by a fifth, so the control needs more of them.
    culled = lab.experiment(PLAN | {"trials": 40, "conditions": conditions("cull", "shepherd")}, tmp_path / "culled")
    assert [verdicts(culled)[claim] for claim in ("The hunter is the cause", "Eating the wary tames")] == ["met"] * 2


def test_the_method_is_short_for_the_built_in_plan():
    built_in = lab.read_plan("adaptation")
    plan = lab.read_plan(PLAN | {"conditions": conditions("chaser", "cull")})
    assert (plan.outcomes, plan.track, plan.record_every) == (built_in.outcomes[1:], built_in.track, 150)
    assert [each.hunter for each in plan.conditions] == [each.hunter for each in built_in.conditions[:2]]


def test_every_claim_is_missed_when_nothing_happens():
    one, other = np.array([0.3, 0.4, 0.4, 0.5]), np.array([0.4, 0.5, 0.3, 0.4])
    met = [
        claim.says
        for claim in lab.read_plan("adaptation").claims
        if claims.judged(claim, one, other, paired=True, looks=1)[1]
    ]
    assert met == ["The hunter is the cause"]


@pytest.mark.slow
def test_a_flock_that_dies_at_once_still_gets_a_report(tmp_path):
    doomed = {"trials": 1, "set": {"sheep.living_cost": 100}, "conditions": conditions("chaser", "cull")}
    results = lab.experiment(PLAN | doomed, tmp_path)
    assert set(verdicts(results).values()) == {"missed"}
    lab.write_report(results)
    assert "0 of 2" in (tmp_path / "report.html").read_text(encoding="utf-8")
