import numpy as np
import pytest

from workbench.engine.estimates import mean, proportion
from workbench.engine.metrics import judged, rise, worst_of


@pytest.mark.parametrize(
    ("hits", "n", "limits", "verdict", "doubted"),
    [
        (45, 100, {"most": 0.45}, "pass", False),
        (48, 100, {"most": 0.45}, "pass", True),
        (4800, 10_000, {"most": 0.45}, "fail", False),
        (93, 100, {"least": 0.95}, "pass", True),
        (50, 100, {"least": 0.95}, "fail", False),
    ],
)
def test_a_check_fails_only_when_its_interval_says_so(hits, n, limits, verdict, doubted):
    found, detail = judged(proportion(hits, n), "Figures.", **limits)
    assert (found, "may be chance" in detail) == (verdict, doubted)
    assert detail.startswith("Figures.")


def test_a_noisy_group_does_not_hide_a_sure_failure():
    rates = {"none": proportion(0, 0), "tiny": proportion(2, 3), "large": proportion(700, 1000)}
    assert worst_of(rates, least=0.8) == "large"
    assert worst_of(rates, least=0.5) == "tiny"
    assert worst_of(rates, most=0.9) == "large"


def test_a_rise_covers_the_true_step():
    draws = np.random.default_rng(1)
    steps = [rise(mean(draws.normal(0, 1, 40)), mean(draws.normal(1, 3, 90))) for _ in range(1000)]
    assert 930 <= sum(step.low <= 1 <= step.high for step in steps) <= 970
