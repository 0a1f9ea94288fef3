"""A game's charts, with one more for each of a designer's own metrics and bots."""

from functools import partial
from typing import Any

from workbench.engine.charts import Chart, Mark, Plot
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.extras import FAILURES, own_metrics
from workbench.engine.metrics import Metric, Sample
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
from workbench.engine.words import humanised
from workbench.studies.basis import metric_named

SECTION = "Your metrics"


def charts_of(game: str, settings: Settings) -> list[Chart]:
    return [*game_named(game)(settings).charts(), *map(_chart, own_metrics(game))]


def chart_named(game: str, settings: Settings, key: str | None) -> Chart:
    """None names the first. Any metric's name gives a chart of its mean."""
    charts = {chart.key: chart for chart in charts_of(game, settings)}
    if key is None or key in charts:
        return charts[key or next(iter(charts))]
    try:
        return _chart(metric_named(game_named(game), settings, key))
    except InputError:
        raise unknown_name("chart", key, charts) from None


def _chart(metric: Metric) -> Chart:
    return Chart(metric.name, SECTION, metric.label, partial(_means, metric))


def _means(metric: Metric, sample: Sample[Any]) -> Plot:
    frame, marks = sample.frame, []
    for group, rows in (
        frame.groupby(sample.group_option, sort=False) if sample.group_option else [("All", frame)]
    ):
        values = rows.reindex(columns=[metric.name])[metric.name].astype(float)
        highest_first = rows.loc[values.sort_values(ascending=False, kind="stable").index]
        marks.append(Mark(humanised(group), metric.estimate(values), deals=sample.deals(highest_first)))
    failures = "\n".join(frame[FAILURES].dropna().head(1)) if FAILURES in frame else ""
    caption = " ".join(
        line for line in failures.splitlines() if f'"{metric.name.removesuffix("_win")}"' in line
    )
    return Plot(
        "bars",
        marks,
        humanised(sample.group_option or "puzzles"),
        metric.label,
        metric.is_rate,
        caption=caption,
    )
