import math
from dataclasses import replace

import holoviews as hv
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.estimates import figure, proportion
from workbench.ui.plots.figures import figure_of, repaint
from workbench.ui.plots.geometry import draw
from workbench.ui.plots.tables import basis_of, plot_rows

HISTOGRAM = Plot(
    "bars",
    [Mark(10, proportion(3, 4)), Mark(11, proportion(0, 4)), Mark(12, proportion(1, 4))],
    "Margin",
    "Share",
    percent=True,
    bands=[Band(10, 11, "Target", "x")],
)


def test_bars_reach_their_values_and_a_band_holds_its_end_bars():
    boxes = draw(HISTOGRAM).layers["boxes"]
    assert (boxes["left"][0], boxes["right"][0]) == (9.5, 11.5)
    assert [top for top, seen in zip(boxes["top"], boxes["opacity"], strict=True) if seen][1:] == [
        0.75,
        0,
        0.25,
    ]


def test_only_a_share_stops_its_ticks_at_the_whole():
    growth = replace(HISTOGRAM, marks=[Mark(10, 1.5)])
    assert [draw(plot).up.is_share for plot in (HISTOGRAM, growth)] == [True, False]


def test_a_band_over_ranges_ends_where_it_says():
    marks = [Mark(low + 5, 0.1, bin=f"{low} to {low + 10}") for low in range(0, 100, 10)]
    boxes = draw(Plot("bars", marks, "Chance", "Share", bands=[Band(0, 45, "Up to 45", "x")])).layers["boxes"]
    assert (boxes["left"][0], boxes["right"][0]) == (0, 45)


def test_a_flat_bar_can_be_clicked():
    assert draw(HISTOGRAM).mark_at(11.1, 0.7).x == 11


def test_figures_say_whether_they_are_exact():
    assert basis_of(HISTOGRAM) == "n = 4, with 95% intervals."
    exact = Plot("bars", [Mark("a", 0.5)], "x", "y")
    assert basis_of(exact) == "Exact figures."
    assert (plot_rows(exact)[0]["n"], plot_rows(HISTOGRAM)[0]["n"]) == (None, 4)


def test_a_figure_that_rounds_to_nothing_has_no_sign():
    assert (figure(-0.001), figure(-0.0001, percent=True), figure(-0.01)) == ("0", "0.0%", "-0.01")


def test_a_repainted_figure_holds_what_a_new_one_would():
    heat = draw(Plot("heat", [Mark("a", 1.0, row="r"), Mark("b", 2.0, row="r")], "x", "y"))
    rendered = hv.render(figure_of(heat), backend="bokeh")
    wanted = draw(HISTOGRAM)
    repaint(rendered, wanted)
    assert {layer.name: dict(layer.data_source.data) for layer in rendered.renderers} == wanted.layers
    assert (rendered.xaxis[0].axis_label, rendered.x_range.end) == ("Margin", wanted.across.high)


@pytest.mark.parametrize("kind", ["bars", "lines", "points", "tiles", "heat"])
@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(-5, 5), st.floats(-99, 99) | st.just(math.nan)), unique_by=lambda p: p[0]),
    st.booleans(),
    st.booleans(),
)
def test_every_mark_lies_inside_the_axes_and_is_found_by_a_click(kind, points, named, horizontal):
    marks = [Mark(f"x{x}" if named else x, value) for x, value in points]
    drawing = draw(Plot(kind, marks, "x", "y", horizontal=horizontal, bands=[Band(0, math.inf, "Above")]))
    assert drawing.across.low < drawing.across.high
    assert drawing.up.low < drawing.up.high
    for mark, left, bottom, right, top in drawing.targets:
        assert drawing.across.low <= left <= right <= drawing.across.high
        assert drawing.up.low <= bottom <= top <= drawing.up.high
        assert drawing.mark_at((left + right) / 2, (bottom + top) / 2) is mark


@pytest.mark.parametrize("kind", ["bars", "lines", "points", "heat"])
@pytest.mark.parametrize("horizontal", [False, True])
def test_a_click_that_adopts_must_be_on_the_mark(kind, horizontal):
    drawing = draw(Plot(kind, [Mark(0, 1.0), Mark(1, 2.0), Mark(9, 9.0)], "x", "y", horizontal=horizontal))
    for mark, left, bottom, right, top in drawing.shapes:
        assert drawing.mark_at((left + right) / 2, (bottom + top) / 2, on_its_shape=True) is mark
    blanks = [(5, 0), (-9, 0)] if kind == "heat" else [(0, 8), (5, 5), (9, 30)]
    for x, y in blanks:
        assert (
            drawing.mark_at(*((y, x) if horizontal and kind != "heat" else (x, y)), on_its_shape=True) is None
        )


@pytest.mark.parametrize("labels", [("Timer", "Timer", "Timer"), ("n", "note", "series"), ("", "", "")])
def test_no_column_is_lost_to_another_of_the_same_name(labels):
    x_label, row_label, value_label = labels
    mark = Mark("across", proportion(1, 4), "kind", row="down", note="words")
    [row] = plot_rows(Plot("heat", [mark], x_label, value_label, row_label=row_label))
    assert {"across", "down", 0.25, "kind", 4, "words"} <= set(row.values())


def test_a_square_with_two_equal_values_names_both():
    assert Mark("5", 1.0, row="5").name == "5 · 5"


def test_a_bin_is_named_by_its_range():
    plot = Plot("bars", [Mark(12, 0.5, bin="10 to 14")], "Plates", "Share")
    assert plot.marks[0].name == plot_rows(plot)[0]["Plates"] == "10 to 14"


@pytest.mark.parametrize(("horizontal", "along", "anchor"), [(False, "y", "bottom"), (True, "x", "left")])
def test_a_value_label_starts_past_the_end_of_its_error_bar(horizontal, along, anchor):
    drawing = draw(replace(HISTOGRAM, horizontal=horizontal))
    labels = drawing.layers["labels"]
    assert labels[along] == [mark.interval[1] for mark in HISTOGRAM.marks]
    assert all(anchor in side for side in labels["anchor"])
    assert all(right - down > 0 for right, down in zip(labels["right"], labels["down"], strict=True))
