"""The HoloViews figure for a drawing, and its repainting in place.

Replacing a HoloViews object takes over ten times as long as writing to its data sources, so a figure is
built once and `repaint` does the rest.
"""

from collections.abc import Callable
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
from bokeh import models

from workbench.engine.charts import Plot
from workbench.ui.plots.geometry import LAYER_COLUMNS, Axis, Drawing, draw

_MUTED = "#596273"
_FONT = "Inter, Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif"
_SLANT_RADIANS = 0.6
# Bokeh escapes the values that it puts into a tooltip.
_TOOLTIP = '<div style="white-space: pre-line; max-width: 280px; font-size: 12px">@tip</div>'
_TICK_SHARE = "return tick > 1.0001 ? '' : `${+(tick * 100).toFixed(1)}%`"
_TICK_NAME = "return names[places.indexOf(tick)] ?? ''"
_ONLY_WITH_TIPS = "export default (args, tool, {value, row}) => Boolean(row.tip)"


def figure_of(drawing: Drawing, on_render: Callable[[Any], object] | None = None) -> Any:
    """An overlay of the drawing's four layers. `on_render` gets each Bokeh figure that is made from it."""

    def layer(element: Any, name: str, key_count: int, **options: Any) -> Any:
        columns = list(LAYER_COLUMNS[name])
        made = element(drawing.layers[name], kdims=columns[:key_count], vdims=columns[key_count:])
        return made.opts(backend="bokeh", apply_ranges=False, show_legend=False, **options)

    def finish(plot: Any, _: Any) -> None:
        _dress(plot.state)
        repaint(plot.state, drawing)
        if on_render:
            on_render(plot.state)

    layers = [
        layer(hv.Rectangles, "boxes", 4, line_width=2),
        layer(hv.Segments, "strokes", 4),
        layer(hv.Points, "dots", 2, size=8, line_width=2, fill_alpha=0.85),
        layer(hv.Labels, "labels", 2, text_font_size="10px"),
    ]
    return hv.Overlay(layers).opts(
        backend="bokeh",
        title="",
        responsive=True,
        height=drawing.height,
        toolbar=None,
        default_tools=[],
        shared_axes=False,
        show_legend=False,
        hooks=[finish],
    )


def render_a_blank() -> None:
    """The first figure of a process takes many times as long as the rest."""
    hv.render(figure_of(draw(Plot("bars", (), "", ""))), backend="bokeh")


def _dress(figure: Any) -> None:
    boxes, strokes, dots, labels = figure.renderers
    boxes.glyph.update(fill_color="fill", fill_alpha="opacity", line_color="edge")
    strokes.glyph.update(line_color="ink", line_width="weight")
    dots.glyph.update(fill_color="fill", line_color="edge")
    labels.glyph.update(text_color="ink", text_font={"value": _FONT})
    labels.glyph.update(anchor={"field": "anchor"}, x_offset="right", y_offset="down")
    labels.glyph.update(background_fill_color="#ffffff", background_fill_alpha="backing", border_radius=3)
    for renderer, name in zip(figure.renderers, LAYER_COLUMNS, strict=True):
        renderer.update(name=name, selection_glyph=None, nonselection_glyph=None, muted_glyph=None)
        renderer.data_source.data = {column: [] for column in LAYER_COLUMNS[name]}
    hover = models.HoverTool(renderers=[boxes, dots], tooltips=_TOOLTIP, point_policy="follow_mouse", limit=3)
    hover.filters = {"@tip": models.CustomJS(code=_ONLY_WITH_TIPS)}
    figure.tools = [hover]
    # WebGL only slows so few shapes down.
    figure.update(output_backend="canvas", outline_line_color=None, min_border_right=14)
    for axis in (figure.xaxis[0], figure.yaxis[0]):
        axis.update(
            axis_label_text_font=_FONT,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="12px",
            axis_label_text_color=_MUTED,
            major_label_text_font=_FONT,
            major_label_text_color=_MUTED,
            axis_line_color="#b9b2a2",
            major_tick_line_color="#b9b2a2",
            major_tick_in=0,
            minor_tick_line_color=None,
        )
    figure.grid.grid_line_color = "#ece7dc"


def repaint(figure: Any, drawing: Drawing) -> None:
    for renderer in figure.renderers:
        if renderer.data_source.data != (columns := drawing.layers[renderer.name]):
            renderer.data_source.data = dict(columns)
    _set_axis(figure.xaxis[0], figure.x_range, figure.xgrid[0], drawing.across)
    _set_axis(figure.yaxis[0], figure.y_range, figure.ygrid[0], drawing.up)
    figure.xaxis[0].major_label_orientation = _SLANT_RADIANS if drawing.slanted else "horizontal"
    figure.height = drawing.height


def _set_axis(axis: Any, span: Any, grid: Any, wanted: Axis) -> None:
    span.update(start=wanted.low, end=wanted.high)
    # Bokeh reads `$$…$$` in a plain string as TeX.
    axis.axis_label = wanted.label.replace("$$", "$\u200b$")
    grid.visible = not wanted.ticks
    scale = [[list(tick) for tick in wanted.ticks.items()], wanted.percent, wanted.whole, wanted.is_share]
    if axis.tags == scale:
        return
    axis.tags = scale
    if wanted.ticks:
        axis.ticker = models.FixedTicker(ticks=list(wanted.ticks))
        names = {"places": list(wanted.ticks), "names": list(wanted.ticks.values())}
        axis.formatter = models.CustomJSTickFormatter(args=names, code=_TICK_NAME)
    else:
        axis.ticker = models.BasicTicker(min_interval=1 if wanted.whole else 0, desired_num_ticks=6)
        axis.formatter = (
            models.CustomJSTickFormatter(code=_TICK_SHARE)
            if wanted.is_share
            else models.NumeralTickFormatter(format="0.[0]%" if wanted.percent else "0,0.[000]")
        )
