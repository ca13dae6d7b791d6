import math

import numpy as np
import pytest

from sim.lab.preferences import WeightsByGeneration
from sim.lab.statistics import Lifetimes, compare


def lifetimes(ticks, cap=math.inf):
    ticks = np.array(ticks, float)
    return Lifetimes(np.minimum(ticks, cap), ticks > cap)


def test_a_capped_trial_is_not_a_death():
    sample = lifetimes([2, 4, 50, 60, 70], cap=10)
    ticks, alive = sample.curve()
    assert ticks.tolist() == [0, 2, 4, 10]
    assert alive == pytest.approx([1, 0.8, 0.6, 0.6])
    assert sample.median == math.inf
    assert sample.mean == pytest.approx(np.diff(ticks) @ alive[:-1])


def test_a_comparison_worked_out_by_hand():
    # Means 5 and 2 with variances 1, so t = 3 ÷ √(2/3) on 4 degrees of freedom, and d = 3.
    # The log-rank test sees 3 deaths where it expects 1/2 + 2/5 + 1/4, with variance 1/4 + 6/25 + 3/16.
    result = compare(lifetimes([4, 5, 6]), lifetimes([1, 2, 3]))
    assert (result.ratio, result.hedges_g) == pytest.approx((2.5, 3 * 0.8))
    assert result.welch_p == pytest.approx(0.021312, rel=1e-3)
    assert result.log_rank_p == pytest.approx(math.erfc(1.85 / math.sqrt(2 * 0.6775)))
    corrected = compare(lifetimes([4, 5, 6]), lifetimes([1, 2, 3]), tests=10)
    assert (corrected.welch_p, corrected.log_rank_p) == pytest.approx((10 * result.welch_p, 10 * result.log_rank_p))


def test_the_log_rank_test_tells_survivors_from_deaths_at_the_cap():
    died, lived = lifetimes([10] * 20, cap=10), lifetimes([11] * 20, cap=10)
    assert compare(lived, died).log_rank_p < 1e-6


def test_the_interval_of_a_ratio_covers_the_truth_about_95_times_in_100():
    dice = np.random.default_rng(1)
    results = [compare(*(lifetimes(dice.exponential(mean, 100)) for mean in (2, 1))) for _ in range(200)]
    assert 180 <= sum(result.ratio_low < 2 < result.ratio_high for result in results) <= 198


@pytest.mark.parametrize(("one", "other"), [([3], [4]), ([], [1, 2]), ([5, 5], [5, 5])])
def test_too_little_data_gives_no_p_value(one, other):
    assert math.isnan(compare(lifetimes(one), lifetimes(other)).welch_p)


def test_preference_weights_keep_their_sign_and_scale_each_side_alone():
    weights = WeightsByGeneration()
    columns = ("generation", "preference → mate", "taste for a", "taste for b", "taste for c")
    for rows in ([[0, 2, 4, 1, -8], [1, -3, 4, 1, -8]], [[1, 1, 0, 0, 0]]):
        weights.add("genomes", dict(zip(columns, np.array(rows).T, strict=True)))
    table = {name: column.tolist() for name, column in weights.table().items()}
    assert table == {"generation": [0, 1], "a": [1, -0.5], "b": [0.25, -0.125], "c": [-1, 0.5]}
