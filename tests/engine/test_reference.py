import numpy as np
import pytest

from tests.engine.chance import SIGMAS
from tests.engine.reference import CAUSES, TRIALS, engine_trials, figures_of, independent_trials

pytestmark = pytest.mark.slow

STANDARD_ERRORS = 3
# The figures of a row, and the most that rounding can have moved each.
ROUNDING = {"survival": 0.5, "sheep": 0.5, "wolves": 0.05} | dict.fromkeys(CAUSES, 0.5)
# As `python -m tests.engine.reference` prints them: survival, its standard error, its median, then the rest of those.
INDEPENDENT_ROWS = {
    "random": (3221, 155, 2971, 196, 7.6, 30, 69, 1),
    "other-genome": (2687, 223, 1964, 188, 8.2, 33, 65, 1),
    "other-genome, decoy": (2277, 139, 1773, 189, 8.1, 32, 67, 1),
}


def assert_like_the_independent_row(condition, trials):
    survival, survival_error, median, *others = INDEPENDENT_ROWS[condition]
    theirs, our_trials = dict(zip(ROUNDING, [survival, *others], strict=True)), len(trials["ticks"])
    for name, (ours, our_error) in figures_of(trials).items():
        their_error = survival_error if name == "survival" else our_error * (our_trials / TRIALS) ** 0.5
        allowed = STANDARD_ERRORS * np.hypot(our_error, their_error) + ROUNDING[name]
        assert ours == pytest.approx(theirs[name], abs=allowed), name
    share_error = 0.5 * (1 / our_trials + 1 / TRIALS) ** 0.5
    assert (trials["ticks"] < median).mean() == pytest.approx(0.5, abs=SIGMAS * share_error)


@pytest.mark.parametrize("condition", ["random", "other-genome"])
def test_the_paper_lands_within_sampling_error_of_the_independent_implementation(condition):
    assert_like_the_independent_row(condition, engine_trials(condition, 200))


def test_the_independent_implementation_still_gives_its_figures():
    assert_like_the_independent_row("other-genome, decoy", independent_trials("other-genome, decoy", 20))
