import pytest

from workbench.engine.estimates import proportion
from workbench.engine.metrics import judged


@pytest.mark.parametrize(
    ("hits", "n", "limits", "verdict", "doubted"),
    [
        (45, 100, {"most": 0.45}, "pass", False),
        (48, 100, {"most": 0.45}, "fail", True),
        (4800, 10_000, {"most": 0.45}, "fail", False),
        (93, 100, {"least": 0.95}, "fail", True),
        (50, 100, {"least": 0.95}, "fail", False),
    ],
)
def test_a_failure_within_the_interval_says_that_it_may_be_chance(hits, n, limits, verdict, doubted):
    found, detail = judged(proportion(hits, n), "Figures.", **limits)
    assert (found, "may be chance" in detail) == (verdict, doubted)
    assert detail.startswith("Figures.")
