"""Intervals against known true values. 2,000 repeats measure a coverage of 95% to within 1 point."""

import numpy as np
import pytest
from scipy import stats

from workbench.engine.estimates import mean, rate
from workbench.engine.metrics import Metric
from workbench.studies.differences import difference_text, paired, verdicts

REPEATS = 2000
N = 200


def coverage(estimate, truth):
    random = np.random.RandomState(7)
    estimates = [estimate(random) for _ in range(REPEATS)]
    return np.mean([found.low <= truth <= found.high for found in estimates])


def coins(random, chance):
    return (random.random_sample(N) < chance).astype(float)


def with_gaps(random, values, share):
    return np.where(random.random_sample(N) < share, np.nan, values)


def same_luck(random, before, after):
    luck = random.random_sample(N)
    return paired((luck < before).astype(float), (luck < after).astype(float)).estimate


def rarely_longer(random):
    before = random.exponential(1, N)
    return paired(before, before + 5 * coins(random, 0.02)).estimate


def unevenly_missing(random):
    before = random.normal(0, 1, N)
    after = before + random.normal(1, 0.5, N)
    return paired(with_gaps(random, before, 0.1), with_gaps(random, after, 0.5)).estimate


ABOUT_95 = {
    "a share": (lambda r: rate(coins(r, 0.3)), 0.3),
    "a skewed mean": (lambda r: mean(r.exponential(2, N)), 2),
    "a mean of exact chances": (lambda r: rate(r.beta(4, 1, N)), 0.8),
    "a mean with gaps": (lambda r: mean(with_gaps(r, r.normal(3, 1, N), 0.8)), 3),
    "a difference of means": (lambda r: paired(r.exponential(1, N), r.exponential(1.5, N)).estimate, 0.5),
    "a difference of shares": (lambda r: paired(coins(r, 0.5), coins(r, 0.6)).estimate, 0.1),
    "a difference of shares on the same luck": (lambda r: same_luck(r, 0.5, 0.7), 0.2),
    "a difference with gaps": (unevenly_missing, 1),
}
# Counts this small move in steps, so no interval covers exactly 95%.
AT_LEAST_93 = {
    "a rare event": (lambda r: rate(coins(r, 0.01)), 0.01),
    "a rare flip": (lambda r: same_luck(r, 0.5, 0.51), 0.01),
    "a rare event made rarer": (lambda r: paired(coins(r, 0.02), coins(r, 0.005)).estimate, -0.015),
    "a rare jump": (rarely_longer, 0.1),
}


@pytest.mark.parametrize("case", ABOUT_95)
def test_an_interval_covers_the_truth_about_95_times_in_100(case):
    assert 0.93 <= coverage(*ABOUT_95[case]) <= 0.97


@pytest.mark.parametrize("case", AT_LEAST_93)
def test_rare_events_are_covered_too(case):
    assert coverage(*AT_LEAST_93[case]) >= 0.93


def test_with_nothing_rare_or_missing_it_is_students_paired_test():
    before, after = np.random.RandomState(1).normal(size=(2, 50))
    found, twin = paired(before, after), stats.ttest_rel(after, before)
    assert (found.estimate.low, found.estimate.high) == pytest.approx(tuple(twin.confidence_interval()))
    assert found.p_value == pytest.approx(twin.pvalue)


def test_among_twenty_unchanged_metrics_a_clear_one_is_rare():
    random = np.random.RandomState(3)
    studies = [verdicts([paired(*random.exponential(1, (2, 60))) for _ in range(20)]) for _ in range(300)]
    assert np.mean(["clear" in found for found in studies]) <= 0.07
    assert np.mean(["unsure" in found for found in studies]) > 0.5


def test_two_flips_in_a_thousand_are_noise_and_thirty_are_clear():
    before = np.zeros(1000)
    few, many = (paired(before, (np.arange(1000) < flips).astype(float)) for flips in (2, 30))
    assert verdicts([few, many, paired(before, before)]) == ["noise", "clear", "same"]


def test_a_metric_that_never_applies_has_no_data():
    assert verdicts([paired(np.full(30, np.nan), np.ones(30))]) == ["no data"]


def test_a_small_difference_is_not_written_as_zero():
    found = paired(np.full(40, 2.0), np.full(40, 2.003)).estimate
    assert difference_text(found, Metric("m", "M")) == "+0.003 (+0.003 to +0.003)"
