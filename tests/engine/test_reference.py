import numpy as np
import pytest

from tests.engine.chance import assert_share
from tests.engine.reference import CAUSES, CONDITIONS, figures_of, run_trials

SEEDS = 200
STANDARD_ERRORS = 3


@pytest.mark.parametrize("condition", ["random", "other-genome"])
def test_the_paper_lands_within_sampling_error_of_the_independent_implementation(condition):
    settings, _, theirs = CONDITIONS[condition]
    trials = run_trials(settings, SEEDS)
    # Each of their figures, and the most that rounding can have moved it.
    expected = {"survival": (theirs.survival, 0.5), "sheep": (theirs.sheep, 0.5), "wolves": (theirs.wolves, 0.05)}
    expected |= {cause: (percent, 0.5) for cause, percent in zip(CAUSES, theirs.death_percents, strict=True)}
    for name, (ours, our_error) in figures_of(trials).items():
        figure, rounding = expected[name]
        their_error = theirs.error if name == "survival" else our_error * (SEEDS / theirs.trials) ** 0.5
        assert ours == pytest.approx(figure, abs=STANDARD_ERRORS * np.hypot(our_error, their_error) + rounding), name
    assert_share((trials["ticks"] < theirs.median).sum(), SEEDS, 0.5)
