import math

import numpy as np
import pytest
from scipy import stats

from sim.study.chance import FALSE_ALARMS, Gap, Summary, standing_out


def test_the_tests_are_welchs_and_the_paired_t_test():
    one, other = np.random.default_rng(1).normal([[0], [1]], [[1], [3]], (2, 9))
    assert Gap.between(one[:5], other).p == pytest.approx(stats.ttest_ind(one[:5], other, equal_var=False).pvalue)
    assert Gap.paired(one, other).p == pytest.approx(stats.ttest_rel(one, other).pvalue)
    assert Gap.paired(one, 0.5).p == pytest.approx(stats.ttest_1samp(one, 0.5).pvalue)
    assert Gap.between(Summary.of(one), other) == Gap.between(one, other)


@pytest.mark.parametrize(
    "gap_of",
    [
        lambda one, other: Gap.between(one, 3 * other),
        lambda one, other: Gap.paired(one, one + other),
        lambda one, other: Gap.from_controls(one[0], other),
    ],
    ids=["unpaired", "paired", "one run"],
)
def test_one_screen_in_twenty_claims_something_where_nothing_differs(gap_of):
    screens = np.random.default_rng(2).normal(size=(1500, 3, 2, 6))
    alarms = np.mean([any(gap_of(*look).beyond_chance(looks=3) for look in screen) for screen in screens])
    assert alarms == pytest.approx(FALSE_ALARMS, abs=0.017)  # Three standard errors of so many screens.


@pytest.mark.slow
def test_a_single_run_stands_out_as_seldom_even_where_figures_are_skewed():
    screens = np.random.default_rng(4).lognormal(size=(400, 21, 3))
    by_t_alone = [any(Gap.from_controls(run[0], run[1:]).beyond_chance(looks=3) for run in runs.T) for runs in screens]
    alarms = [any(standing_out(runs[0], runs[1:])) for runs in screens]
    assert np.mean(alarms) < FALSE_ALARMS + 0.02 < np.mean(by_t_alone)
    assert standing_out([1, 500, 1], screens[0, 1:]) == [False, True, False]


def test_a_real_gap_is_found_with_its_direction():
    low, high = np.random.default_rng(3).normal([[0], [3]], 1, (2, 10))
    assert (Gap.between(low, high).direction(looks=20), Gap.paired(high, low).direction(looks=20)) == (-1, 1)


@pytest.mark.parametrize(("one", "other"), [([], []), ([1], [9]), ([1, 1], [9, 9]), ([1, math.nan], [8, 9])])
def test_nothing_is_claimed_without_scatter_to_judge_by(one, other):
    assert Gap.between(one, other).direction(looks=1) == Gap.paired(one, other).direction(looks=1) == 0
