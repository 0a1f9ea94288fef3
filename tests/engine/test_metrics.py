import numpy as np
import pytest

from workbench.engine.estimates import mean, proportion
from workbench.engine.metrics import judged, rise, worst_of


@pytest.mark.parametrize(
    ("hits", "n", "limits", "verdict"),
    [
        (30, 100, {"most": 0.45}, "pass"),
        (44, 100, {"most": 0.45}, "unsure"),
        (0, 0, {"most": 0.45}, "unsure"),
        (48, 100, {"most": 0.45}, "unsure"),
        (4800, 10_000, {"most": 0.45}, "fail"),
        (93, 100, {"least": 0.95}, "unsure"),
        (50, 100, {"least": 0.95}, "fail"),
    ],
)
def test_a_check_passes_or_fails_only_when_its_whole_interval_does(hits, n, limits, verdict):
    found, detail = judged(proportion(hits, n), "Figures.", **limits)
    assert (found, "more samples" in detail) == (verdict, verdict == "unsure")
    assert detail.startswith("Figures.")


def test_a_noisy_group_does_not_hide_a_sure_failure():
    rates = {"none": proportion(0, 0), "tiny": proportion(2, 3), "large": proportion(700, 1000)}
    assert worst_of(rates, least=0.8) == "large"
    assert worst_of(rates, least=0.5) == "tiny"
    assert worst_of(rates, most=0.9) == "tiny"


def test_a_rise_covers_the_true_step():
    draws = np.random.default_rng(1)
    steps = [rise(mean(draws.normal(0, 1, 40)), mean(draws.normal(1, 3, 90))) for _ in range(1000)]
    assert 930 <= sum(step.low <= 1 <= step.high for step in steps) <= 970
