import re

import numpy as np
import pytest

from tests.engine.chance import SIGMAS
from tests.engine.reference import CAUSES, engine_trials, figures_of, independent_trials
from tests.processes import ROOT

pytestmark = pytest.mark.slow

STANDARD_ERRORS = 3
# The figures of a row, and the most that rounding can have moved each.
ROUNDING = {"survival": 0.5, "sheep": 0.5, "wolves": 0.05} | dict.fromkeys(CAUSES, 0.5)


def assert_like_the_independent_row(condition, trials):
    page = (ROOT / "docs" / "model.md").read_text(encoding="utf-8")
    (row,) = re.findall(rf"^\| {condition} \| independent \|(.*)", page, re.MULTILINE)
    their_trials, survival, survival_error, median, *others, _ = map(float, re.findall(r"[\d.]+", row))
    theirs, our_trials = dict(zip(ROUNDING, [survival, *others], strict=True)), len(trials["ticks"])
    for name, (ours, our_error) in figures_of(trials).items():
        their_error = survival_error if name == "survival" else our_error * (our_trials / their_trials) ** 0.5
        allowed = STANDARD_ERRORS * np.hypot(our_error, their_error) + ROUNDING[name]
        assert ours == pytest.approx(theirs[name], abs=allowed), name
    share_error = 0.5 * (1 / our_trials + 1 / their_trials) ** 0.5
    assert (trials["ticks"] < median).mean() == pytest.approx(0.5, abs=SIGMAS * share_error)


@pytest.mark.parametrize("condition", ["random", "other-genome"])
def test_the_paper_lands_within_sampling_error_of_the_independent_implementation(condition):
    assert_like_the_independent_row(condition, engine_trials(condition, 200))


def test_the_independent_implementation_still_gives_its_figures():
    assert_like_the_independent_row("other-genome, decoy", independent_trials("other-genome, decoy", 20))
