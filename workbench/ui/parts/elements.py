"""A plot as ordinary HoloViews elements. Every option is on an element, so that composing keeps it."""

import math
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
import pandas as pd
import panel as pn
from bokeh.models import NumeralTickFormatter

from workbench.engine.charts import Band, Plot
from workbench.ui.kit.bokeh_patches import keep_early_changes
from workbench.ui.plots.geometry import BAND_COLOUR, INK, PALETTE, RULE_COLOUR, draw
from workbench.ui.plots.tables import FIXED_COLUMNS, columns_of, plot_rows

_TITLE_HEIGHT = 110
_WIDTH = 640
_SLANT_DEGREES = 35


@cache
def load_scripts() -> None:
    """A notebook needs them for any plot or widget. Inline, since by default nothing appears offline."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython() is not None:
        keep_early_changes()
        hv.extension("bokeh", inline=True, logo=False)
        pn.extension("codeeditor", inline=True)


def overlay_of(title: str, plot: Plot) -> Any:
    load_scripts()
    elements = _Elements(title, plot)
    return hv.Overlay(
        [*elements.marks(), *filter(lambda band: band is not None, map(elements.band, plot.bands))]
    )


def _rows_of_marks(plot: Any) -> pd.DataFrame:
    marks = plot.traverse(specs=[hv.Bars, hv.Curve, hv.Points, hv.HeatMap]) or plot.traverse(specs=hv.Element)
    rows = pd.concat(each.data if isinstance(each.data, pd.DataFrame) else each.dframe() for each in marks)
    return (rows.sort_index() if rows.index.is_unique else rows).reset_index(drop=True)


# HoloViews gives this to elements only, and `*`, `+` and `.redim` each make a new container.
hv.Overlay.dframe = hv.Layout.dframe = _rows_of_marks


def following(revision: Any, drawn: Callable[[], Any]) -> Any:
    return hv.DynamicMap(lambda **_: drawn(), streams=[hv.streams.Params(parameters=[revision])])


def _as_percentages(axis: str, plot: Any, _: Any) -> None:
    """Only the ticks' look depends on this. A formatter given as an option could be shown just once."""
    getattr(plot.state, axis)[0].formatter = NumeralTickFormatter(format="0.[0]%")


class _Elements:
    def __init__(self, title: str, plot: Plot) -> None:
        self.plot, self.names = plot, columns_of(plot)
        x, row, value = self.names
        on_grid = plot.kind in ("tiles", "heat")
        columns = [x, *[row] * on_grid, value, *FIXED_COLUMNS]
        frame = pd.DataFrame(plot_rows(plot), columns=columns).astype(
            dict.fromkeys((value, "low", "high"), float)
        )
        self.frame = frame.assign(**{x: [mark.x for mark in plot.marks]})
        self.is_categorical = any(isinstance(mark.x, str) for mark in plot.marks)
        self.is_nested = plot.kind == "bars" and self.is_categorical and self.frame[x].duplicated().any()
        drawing, sideways = draw(plot, wide=True), plot.horizontal and not on_grid
        self.look = {
            "title": title.replace("{", "{{").replace("}", "}}"),
            "width": _WIDTH,
            "height": drawing.height + _TITLE_HEIGHT,
            "invert_axes": sideways,
            "invert_yaxis": on_grid or (sideways and self.is_categorical),
            "xrotation": _SLANT_DEGREES * (drawing.slanted or (self.is_nested and not sideways)),
            "framewise": True,
            "tools": ["hover"],
            "hooks": [partial(_as_percentages, "xaxis" if sideways else "yaxis")]
            * (plot.percent and not on_grid),
        }

    def marks(self) -> Iterator[Any]:
        x, row, value = self.names
        kind, frame, details = self.plot.kind, self.frame, ["low", "high", "n", "note"]
        if kind == "heat":
            yield hv.HeatMap(frame, [x, row], [value, "low", "high"]).opts(
                cmap="Blues", colorbar=True, **self.look
            )
        elif kind == "tiles":
            tiles = hv.Points(frame, [x, row], ["series", value, "note"])
            yield tiles.opts(color="series", cmap=list(PALETTE), marker="square", size=9, **self.look)
        elif self.is_nested:
            yield hv.Bars(frame, [x, "series"], [value, *details]).opts(cmap=list(PALETTE), **self.look)
        elif kind == "bars" and (self.is_categorical or frame.empty):
            bars = hv.Bars(frame, x, [value, "series", *details])
            # Bokeh draws error bars underneath, where a solid bar would hide their lower half.
            yield bars.opts(color="series", cmap=list(PALETTE), alpha=0.6, show_legend=False, **self.look)
            yield self._interval(hv.ErrorBars, frame).opts(line_color=INK)
        else:
            for name, rows in frame.groupby("series", sort=False) if len(frame) else [("", frame)]:
                yield from self._series(str(name), rows, details)

    def _series(self, name: str, rows: pd.DataFrame, details: list[str]) -> Iterator[Any]:
        x, _, value = self.names
        if self.plot.kind == "bars":
            yield hv.Bars(rows, x, [value, *details], label=name).opts(alpha=0.7, **self.look)
        elif self.plot.kind == "lines":
            yield hv.Curve(rows, x, [value, *details], label=name).opts(**self.look)
        else:
            yield hv.Points(rows, [x, value], details, label=name).opts(size=7, **self.look)
        if self.plot.kind == "lines" and not self.is_categorical:
            yield self._interval(hv.Spread, rows).opts(fill_alpha=0.2, line_alpha=0)
        else:
            yield self._interval(hv.ErrorBars, rows).opts(line_color=INK)

    def _interval(self, element: Any, rows: pd.DataFrame) -> Any:
        x, _, value = self.names
        ranges = rows.assign(below=rows[value] - rows["low"], above=rows["high"] - rows[value])
        return element(ranges.fillna({"below": 0, "above": 0}), x, [value, "below", "above"]).opts(
            framewise=True
        )

    def band(self, band: Band) -> Any:
        """None for a mark that has no place among nested bars."""
        x, _, value = self.names
        if band.at is not None:
            if self.is_nested or band.at not in set(self.frame[x]):
                return None
            ends = [(band.at, end) for end in {band.low, band.high} if math.isfinite(end)]
            return hv.Scatter(ends, x, value).opts(marker="dash", size=22, line_width=3, color=RULE_COLOUR)
        line, span = (hv.VLine, hv.VSpan) if band.axis == "x" else (hv.HLine, hv.HSpan)
        if band.low == band.high:
            return line(band.low).opts(color=RULE_COLOUR, line_width=2)
        low, high = (end if math.isfinite(end) else None for end in (band.low, band.high))
        return span(low, high).opts(color=BAND_COLOUR, alpha=0.15)
