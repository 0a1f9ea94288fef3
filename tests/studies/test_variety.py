import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.studies.toy import DESIGN, SETTINGS, WINS
from workbench.engine.errors import InputError
from workbench.engine.metrics import Metric
from workbench.studies.bins import MOST_BINS, bins_for
from workbench.studies.sampling.samples import survey
from workbench.studies.variety import variety, variety_in

PLAIN, RATE = Metric("m", "M"), Metric("r", "R", is_rate=True)


def test_each_puzzle_lies_in_the_square_that_its_figures_name(toy):
    result = variety(toy, DESIGN, "length", "win", count=200)
    assert sorted(number for cell in result.cells for number in cell.numbers) == list(range(1, 201))
    for cell in result.cells:
        low, high = map(float, cell.across.split("–"))
        for number in cell.numbers:
            row = toy(SETTINGS).measure(result.basis.deal(number))
            assert low <= row["length"] <= high
            assert cell.up == f"{row['win']:.0%}"


def test_a_sample_already_measured_gives_the_same_map(toy):
    sample = survey(toy(SETTINGS), "1", 60, {"level": "hard"})
    assert variety_in(toy, sample, None, None) == variety(toy, DESIGN, count=60, options={"level": "hard"})


def test_puzzles_without_a_figure_are_counted_out(toy):
    some = variety(toy, DESIGN, "winning_length", "draws", count=50)
    left_out = 50 - sum(len(cell.numbers) for cell in some.cells)
    assert re.search(rf"Left out.*\b{left_out}\b", some.summary)
    never = variety(toy, DESIGN.edited({WINS: 0}), "winning_length", "draws", count=50)
    assert re.search(r"None.*50 easy throws.*both", never.summary)


def test_the_two_figures_must_differ(toy):
    with pytest.raises(InputError, match="two different figures"):
        variety(toy, DESIGN, "win", "win", count=20)


@pytest.mark.parametrize(
    ("values", "metric", "first", "last"),
    [
        ([2, 5], PLAIN, "2", "5"),
        ([3, 40], PLAIN, "0–4", "40–44"),
        ([0.03, 1], RATE, "0–10%", "90–100%"),
        ([-1.2, 0.7], PLAIN, "-1.2 to -1", "0.6 to 0.8"),
        ([0.25, 0.25], RATE, "25%", "25%"),
    ],
)
def test_bins_have_round_edges(values, metric, first, last):
    labels = bins_for(np.array(values, dtype=float), metric).labels
    assert (labels[0], labels[-1]) == (first, last)


@given(st.lists(st.integers(-10_000, 10_000), min_size=1), st.sampled_from([1, 3, 1000]))
def test_every_value_has_one_of_a_few_distinct_bins(numerators, divisor):
    values = np.array(numerators) / divisor
    bins = bins_for(values, PLAIN)
    assert len(set(bins.labels)) == len(bins.labels) <= MOST_BINS
    assert set(bins.places(values)) <= set(range(len(bins.labels)))
