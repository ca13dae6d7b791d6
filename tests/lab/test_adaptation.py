"""A quick version of the adaptation experiment, on seeds of its own."""

import numpy as np
import pytest

from sim import lab
from sim.lab import adaptation_report
from sim.lab.adaptation_claims import CLAIMS, Trials
from sim.lab.page import Grid

PLAN = {"method": "adaptation", "preset": "meadow", "max_ticks": 1800, "seed": 77, "paired": True}


def conditions(*hunters):
    return [{"name": hunter, "hunter": hunter} for hunter in hunters]


def verdicts(results):
    claims = next(part for part in adaptation_report.sections(results)[0].parts if isinstance(part, Grid))
    return {claim: verdict for claim, _, _, verdict in claims.rows}


@pytest.fixture(scope="module")
def hunted(tmp_path_factory):
    plan = PLAN | {"trials": 8, "conditions": conditions("chaser", "light-eater", "dark-eater", "shepherd")}
    return lab.experiment(plan, tmp_path_factory.mktemp("hunted"))


@pytest.fixture(scope="module")
def culled(tmp_path_factory):
    """Drift makes single flocks differ by a fifth, so the control needs more of them."""
    return lab.experiment(PLAN | {"trials": 40, "conditions": conditions("cull")}, tmp_path_factory.mktemp("culled"))


@pytest.mark.parametrize(
    "claim",
    ["A hunted flock gets harder to catch", "A taste shows quickly", "Eating the wary tames", "The flock lasts"],
)
def test_hunting_shapes_the_flock(hunted, claim):
    assert verdicts(hunted)[claim] == "met"


def test_as_many_deaths_at_random_do_not(hunted, culled):
    assert verdicts(culled)["The hunter is the cause"] == "met"
    assert culled.of("cull")["culled"][:8].tolist() == hunted.of("chaser")["eaten"].tolist()
    assert not culled.of("cull")["eaten"].any()


def test_every_claim_is_missed_when_nothing_happens():
    minutes = np.repeat([0.0, 2.0, 6.0], 4)
    noise = np.tile([0.4, 0.5, 0.5, 0.6], 3)
    names = ("catches", "wool", "legs", "ears", "wariness", "flocking", "choosiness")
    endings = dict.fromkeys(("eaten", "veterans_as_born", "veterans_as_learned", "variation_kept"), noise[:4])
    flat = Trials(endings | {"censored": np.ones(4, bool)}, {"minute": minutes} | dict.fromkeys(names, noise))

    class Everywhere(dict):
        def __missing__(self, _):
            return flat

    met = [claim for claim, _, find in CLAIMS if find(Everywhere(any=flat))[1]]
    assert met == ["The hunter is the cause"]


def test_a_flock_that_dies_at_once_still_gets_a_report(tmp_path):
    doomed = {"trials": 1, "set": {"sheep.living_cost": 100}, "conditions": conditions("chaser", "cull")}
    results = lab.experiment(PLAN | doomed, tmp_path)
    assert set(verdicts(results).values()) == {"missed"}
    lab.write_report(results)
    assert "0 of 2 alive" in (tmp_path / "report.html").read_text(encoding="utf-8")
