import math

import numpy as np
import pytest
from scipy import stats

from sim.lab.preferences import WeightsByGeneration
from sim.lab.statistics import Lifetimes, SurvivalTests, gap_between, hedges_g, ratio_between


def lifetimes(ticks, cap=math.inf):
    ticks = np.array(ticks, float)
    return Lifetimes(np.minimum(ticks, cap), ticks > cap)


def test_a_capped_trial_is_not_a_death():
    sample = lifetimes([2, 4, 50, 60, 70], cap=10)
    ticks, alive = sample.curve()
    assert ticks.tolist() == [0, 2, 4, 10]
    assert alive == pytest.approx([1, 0.8, 0.6, 0.6])
    assert sample.summary.mean == pytest.approx(np.diff(ticks) @ alive[:-1])


@pytest.mark.parametrize(
    ("ticks", "median"), [([2, 4, 50], (4, False)), ([2, 4, 11, 50], (7, True)), ([2, 11, 50], (10, True))]
)
def test_a_median_is_exact_or_a_bound_that_holds(ticks, median):
    assert lifetimes(ticks, cap=10).median == median


def test_a_comparison_worked_out_by_hand():
    # Means 5 and 2 with variances 1, so t = 3 ÷ √(2/3) on 4 degrees of freedom, and d = 3.
    # The log-rank test sees 3 deaths where it expects 1/2 + 2/5 + 1/4, with variance 1/4 + 6/25 + 3/16.
    one, other = lifetimes([4, 5, 6]), lifetimes([1, 2, 3])
    result = SurvivalTests.of(one, other, paired=False)
    assert ratio_between(one.ticks, other.ticks, paired=False)[0] == 2.5
    assert hedges_g(one.ticks, other.ticks) == pytest.approx(3 * 0.8)
    assert result.means.p == pytest.approx(0.021312, rel=1e-3)
    assert result.log_rank_p == pytest.approx(math.erfc(1.85 / math.sqrt(2 * 0.6775)))
    assert (result.direction(looks=1), result.direction(looks=10)) == (1, 0)
    assert SurvivalTests.of(other, one, paired=False).direction(looks=1) == -1


@pytest.mark.parametrize("paired", [False, True])
def test_there_is_no_verdict_where_the_tests_point_opposite_ways(paired):
    mostly_brief, steady = lifetimes([*range(1, 181), *[9000] * 20]), lifetimes(range(200, 400))
    result = SurvivalTests.of(mostly_brief, steady, paired=paired)
    assert result.means.direction(looks=1) == 1
    assert result.log_rank_z < -3
    assert result.direction(looks=1) == 0


@pytest.mark.parametrize("paired", [False, True])
def test_the_log_rank_test_tells_survivors_from_deaths_at_the_cap(paired):
    died, lived = lifetimes([10] * 30, cap=10), lifetimes([11] * 30, cap=10)
    assert SurvivalTests.of(lived, died, paired=paired).log_rank_z > 5


def test_a_paired_test_matches_trials_by_number_when_some_are_missing():
    one, other = np.array([11, np.nan, 32, 43, 54]), np.array([10, 20, 30, np.nan, 50])
    assert gap_between(one, other, paired=True).p == pytest.approx(stats.ttest_rel([11, 32, 54], [10, 30, 50]).pvalue)


@pytest.mark.slow
@pytest.mark.parametrize("trials", [5, 10, 100])
@pytest.mark.parametrize("paired", [False, True])
def test_the_interval_of_a_ratio_covers_the_truth_about_95_times_in_100(trials, paired):
    dice, size = np.random.default_rng(1), (2, 2000, trials)
    shapes = [dice.exponential(1, size), dice.lognormal(0, 0.7, size), np.minimum(dice.exponential(1, size), 1.5)]
    luck = dice.gamma(8, 1, (6000, trials)) if paired else 1  # What a pair's seed gives to both.
    ones, others = luck * np.concatenate(shapes, axis=1)
    intervals = [ratio_between(2 * one, other, paired=paired) for one, other in zip(ones, others, strict=True)]
    assert 0.94 <= np.mean([low < 2 < high for _, low, high in intervals]) <= 0.98


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(("one", "other"), [([3], [4]), ([np.nan] * 2, [1, 2]), ([5, 5], [5, 5])])
def test_too_little_data_gives_no_verdict(one, other, paired):
    result = SurvivalTests.of(lifetimes(one), lifetimes(other), paired=paired)
    assert math.isnan(result.means.p)
    assert result.direction(looks=1) == 0


def test_preference_weights_keep_their_sign_and_scale_each_side_alone():
    weights = WeightsByGeneration()
    columns = ("generation", "preference → mate", "taste for a", "taste for b", "taste for c")
    for rows in ([[0, 2, 4, 1, -8], [1, -3, 4, 1, -8]], [[1, 1, 0, 0, 0]]):
        weights.add("genomes", dict(zip(columns, np.array(rows).T, strict=True)))
    table = {name: column.tolist() for name, column in weights.table().items()}
    assert table == {"generation": [0, 1], "a": [1, -0.5], "b": [0.25, -0.125], "c": [-1, 0.5]}
