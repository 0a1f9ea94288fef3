"""A game's charts, with one more for each of a designer's own metrics and bots."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.charts import Chart, Plot
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.extras import FAILURES, own_metrics
from workbench.engine.metrics import Metric, Sample
from workbench.engine.questions import Question
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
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
        metric = metric_named(game_named(game)(settings), key)
    except InputError:
        raise unknown_name("chart", key, charts) from None
    if metric.is_shortcut:
        raise InputError(f"The shortcut {quoted(key)} has no live chart. Run Shortcuts, or sweep it.")
    return _chart(metric)


def _chart(metric: Metric) -> Chart:
    return Chart(metric.name, SECTION, metric.label, partial(_means, metric))


def _means(metric: Metric, sample: Sample[Any]) -> Plot:
    frame = sample.frame
    question = Question(metric.label, name=metric.name, label=metric.label, rate=metric.is_rate)
    failures = "\n".join(frame[FAILURES].dropna().head(1)).splitlines() if FAILURES in frame else ()
    caption = " ".join(line for line in failures if f'"{metric.name.removesuffix("_win")}"' in line)
    return replace(question.plot(sample), caption=caption)
