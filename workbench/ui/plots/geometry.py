"""A plot as rectangles, segments, dots and labels on two numeric axes.

Every kind of plot becomes the same four layers, so one HoloViews figure, built once, can show any of them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import Any

from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.estimates import figure

# Okabe and Ito's colours, which stay apart under colour blindness.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#6b7280", "#1f2733")
INK = "#1f2733"
BAND_COLOUR = "#009e73"
RULE_COLOUR = "#a83a00"
_HEAT_ENDS = ((232, 242, 249), (0, 60, 110))
_NO_FIGURE = "#d9d3c5"

LAYER_COLUMNS = {
    "boxes": ("left", "bottom", "right", "top", "fill", "opacity", "edge", "tip"),
    "strokes": ("x0", "y0", "x1", "y1", "ink", "weight"),
    "dots": ("x", "y", "fill", "edge", "tip"),
    "labels": ("x", "y", "text", "ink", "backing", "anchor", "right", "down"),
}

USUAL_HEIGHT = 205
_AXIS_HEIGHT = 55
_LONGEST_TICK = 28
_MOST_CATEGORY_TICKS = 40
_MOST_BAR_LABELS = 9
_MOST_HEAT_LABELS = 130
_MOST_FLAT_TICK_CHARACTERS = 66
# A label's anchor, and its offset to the right and downwards in pixels, which no scale can shrink.
_CENTRED, _ABOVE, _BESIDE = ("center", 0, 0), ("bottom_center", 0, -3), ("center_left", 5, 0)
# As shares of the plot's width and height: about a fingertip.
_REACH_ACROSS, _REACH_UP = 0.02, 0.06

Box = tuple[float, float, float, float]
Target = tuple[Mark, float, float, float, float]


@dataclass
class Axis:
    label: str
    low: float = 0
    high: float = 1
    ticks: dict[float, str] = field(default_factory=dict)
    """Category names by position. Empty on a numeric axis."""
    percent: bool = False
    whole: bool = False
    is_share: bool = False
    """If so, any room past 100% is only for labels, and has no numbers."""


@dataclass
class Drawing:
    across: Axis
    up: Axis
    wide: bool
    height: int
    slanted: bool
    layers: dict[str, dict[str, list[Any]]]
    legend: list[tuple[str, str, str]]
    """A shape, a colour and a label each."""
    targets: list[Target]
    """Each mark with the box that a click may hit. A bar's is its whole column, so a flat one is easy."""
    shapes: list[Target]
    """Each mark with the box that it covers."""

    def mark_at(self, x: float, y: float, on_its_shape: bool = False) -> Mark | None:
        """The mark under a click, or None on a blank part of the plot."""
        across = (self.across.high - self.across.low) * _REACH_ACROSS
        up = (self.up.high - self.up.low) * _REACH_UP

        def distance(target: Target) -> float:
            _, left, bottom, right, top = target
            return math.hypot(max(left - x, 0, x - right) / across, max(bottom - y, 0, y - top) / up)

        nearest = min(self.shapes if on_its_shape else self.targets, key=distance, default=None)
        inside = self.across.low <= x <= self.across.high and self.up.low <= y <= self.up.high
        return nearest[0] if nearest and inside and distance(nearest) <= 1 else None


def draw(plot: Plot, wide: bool = False) -> Drawing:
    return _Drafter(plot, wide).drawing()


def _heat_colour(fraction: float) -> str:
    channels = (round(low + (high - low) * fraction) for low, high in zip(*_HEAT_ENDS, strict=True))
    return "#" + "".join(f"{channel:02x}" for channel in channels)


def _edge(mark: Mark) -> str:
    return INK if mark.flagged else "transparent"


def _finite(values: Sequence[float]) -> list[float]:
    return [value for value in values if math.isfinite(value)]


class _Drafter:
    """Works along x and value, and swaps the two for a horizontal plot as each shape is added."""

    def __init__(self, plot: Plot, wide: bool) -> None:
        self.plot, self.wide = plot, wide
        self.on_grid = plot.kind in ("tiles", "heat")
        self.sideways = plot.horizontal and not self.on_grid
        self.layers: dict[str, dict[str, list[Any]]] = {
            layer: {column: [] for column in columns} for layer, columns in LAYER_COLUMNS.items()
        }
        self.columns: list[Target] = []
        self.shapes: list[Target] = []
        names = dict.fromkeys(mark.series for mark in plot.marks)
        order = dict.fromkeys((*plot.series_order, *names))
        self.colours = {name: colour for name, colour in zip(order, cycle(PALETTE)) if name in names}
        xs = list(dict.fromkeys(mark.x for mark in plot.marks))
        self.categorical = any(isinstance(x, str) for x in xs)
        direction = -1.0 if self.sideways else 1.0
        self.places = {x: direction * i if self.categorical else float(x) for i, x in enumerate(xs)}
        self.pitch = min((b - a for a, b in pairwise(sorted(self.places.values()))), default=1.0)
        self.rows = {row: -float(i) for i, row in enumerate(dict.fromkeys(mark.row for mark in plot.marks))}
        heights = _finite([mark.height for mark in plot.marks]) or [0.0]
        self._labels_bars = plot.kind == "bars" and len(plot.marks) <= _MOST_BAR_LABELS
        self.least, self.most = min(heights), max(heights)

    def drawing(self) -> Drawing:
        plot = self.plot
        along, value = self._x_axis(), self._row_axis() if self.on_grid else self._value_axis()
        for band in plot.bands:
            self._band(band, along, value)
        if self.on_grid:
            self._cells()
        elif plot.kind == "bars":
            self._bars(value)
        else:
            self._dots()
        across, up = (value, along) if self.sideways else (along, value)
        widest = max((len(name) + 1 for name in across.ticks.values()), default=0)
        slanted = widest * len(across.ticks) > _MOST_FLAT_TICK_CHARACTERS * (2 if self.wide else 1)
        height = self._height() + (2 * widest if slanted else 0)
        targets = self.columns or self.shapes
        return Drawing(
            across, up, self.wide, height, slanted, self.layers, self._legend(), targets, self.shapes
        )

    def _height(self) -> int:
        if self.on_grid:
            return max(USUAL_HEIGHT, _AXIS_HEIGHT + 20 * len(self.rows))
        if self.sideways and self.categorical:
            side_by_side = len(self.plot.marks) / len(self.places) if self.plot.kind == "bars" else 1
            return max(USUAL_HEIGHT, _AXIS_HEIGHT + round(len(self.places) * max(16, 9 * side_by_side)))
        return USUAL_HEIGHT

    def _x_axis(self) -> Axis:
        ends = [end for band in self.plot.bands if band.axis == "x" for end in (band.low, band.high)]
        spots = _finite([*self.places.values(), *ends]) or [0.0]
        room = max(self.pitch * 0.6, (max(spots) - min(spots)) * 0.02)
        axis = Axis(self.plot.x_label, min(spots) - room, max(spots) + room)
        if self.categorical:
            axis.ticks = self._ticks(self.places, math.inf if self.sideways else _MOST_CATEGORY_TICKS)
        axis.whole = all(place.is_integer() for place in self.places.values())
        return axis

    def _ticks(self, places: dict[Any, float], most: float = math.inf) -> dict[float, str]:
        longest = _LONGEST_TICK * (2 if self.wide and self.sideways else 1)
        named = [(str(name), place) for name, place in places.items()][:: math.ceil(len(places) / most) or 1]
        return {place: name if len(name) <= longest else name[: longest - 1] + "…" for name, place in named}

    def _row_axis(self) -> Axis:
        return Axis(self.plot.row_label, -len(self.rows) + 0.4, 0.6, self._ticks(self.rows))

    def _value_axis(self) -> Axis:
        plot = self.plot
        values = [self.least, self.most, *(end for mark in plot.marks for end in mark.interval or ())]
        values += [end for band in plot.bands if band.axis == "value" for end in (band.low, band.high)]
        values = _finite([*values, 0.0] if plot.kind == "bars" else values)
        low, high = min(values), max(values)
        room = (high - low) * 0.06 or 0.05 * max(abs(high), 1)
        floor = low if plot.kind == "bars" and low == 0 else low - room
        for_labels = (4.5 if self.sideways else 2.6) if self._labels_bars else 1
        is_share = plot.percent and high <= 1
        return Axis(
            plot.value_label, floor, high + room * for_labels, percent=plot.percent, is_share=is_share
        )

    def _band(self, band: Band, along: Axis, value: Axis) -> None:
        if band.axis == "x":
            # A band over whole numbers should hold the bars at both its ends.
            is_whole = self.plot.kind == "bars" and not any(mark.bin for mark in self.plot.marks)
            room = self.pitch / 2 if is_whole and band.low < band.high else 0
            box = (max(band.low - room, along.low), value.low, min(band.high + room, along.high), value.high)
        elif band.at is None:
            box = (along.low, max(band.low, value.low), along.high, min(band.high, value.high))
        elif band.at in self.places:
            centre, reach = self.places[band.at], self.pitch * 0.47
            box = (centre - reach, max(band.low, value.low), centre + reach, min(band.high, value.high))
        else:
            return
        if band.low == band.high:
            self._stroke(*box, RULE_COLOUR, 2)
        else:
            self._fill(self._box(*box), BAND_COLOUR, 0.15)

    def _bars(self, value: Axis) -> None:
        together: dict[Any, list[Mark]] = {}
        for mark in self.plot.marks:
            together.setdefault(mark.x, []).append(mark)
        width = self.pitch * 0.8 / max(map(len, together.values()), default=1)
        for x, marks in together.items():
            for slot, mark in enumerate(marks):
                centre = self.places[x] + (slot - (len(marks) - 1) / 2) * width * (-1 if self.sideways else 1)
                if not math.isnan(mark.height):
                    self._bar(mark, centre, width, value)

    def _bar(self, mark: Mark, centre: float, width: float, value: Axis) -> None:
        start, end = centre - width * 0.47, centre + width * 0.47
        box, least_hoverable = self._box(start, 0, end, mark.height), (value.high - value.low) * 0.1
        is_flat, tip = abs(mark.height) < least_hoverable, self._tip(mark)
        self._fill(box, self.colours[mark.series], 0.9, _edge(mark), "" if is_flat else tip)
        if is_flat:
            self._fill(self._box(start, 0, end, least_hoverable), INK, 0, tip=tip)
        self.shapes.append((mark, *box))
        self.columns.append((mark, *self._box(start, value.low, end, value.high)))
        if mark.interval:
            self._stroke(centre, mark.interval[0], centre, mark.interval[1], INK, 1.5)
        if self._labels_bars:
            top = max(mark.interval[1] if mark.interval else mark.height, 0)
            x, y, *placing = (top, centre, *_BESIDE) if self.sideways else (centre, top, *_ABOVE)
            self._add("labels", x, y, self._figure_text(mark), INK, 0.75, *placing)

    def _dots(self) -> None:
        previous: dict[str, Mark] = {}
        for mark in self.plot.marks:
            if math.isnan(mark.height):
                previous.pop(mark.series, None)
                continue
            x, colour = self.places[mark.x], self.colours[mark.series]
            if self.plot.kind == "lines" and (last := previous.get(mark.series)):
                self._ribbon(last, mark, colour)
                self._stroke(self.places[last.x], last.height, x, mark.height, colour, 2)
            if mark.interval:
                self._stroke(x, mark.interval[0], x, mark.interval[1], colour, 1.5)
            box = self._box(x, mark.height, x, mark.height)
            self._add("dots", box[0], box[1], colour, _edge(mark), self._tip(mark))
            self.shapes.append((mark, *box))
            previous[mark.series] = mark

    def _ribbon(self, first: Mark, second: Mark, colour: str, slices: int = 16) -> None:
        """The interval between two points of a curve, as thin upright boxes."""
        if not (first.interval and second.interval):
            return
        start, step = self.places[first.x], (self.places[second.x] - self.places[first.x]) / slices
        for i in range(slices):
            ends = zip(first.interval, second.interval, strict=True)
            low, high = (a + (b - a) * (i + 0.5) / slices for a, b in ends)
            self._fill(self._box(start + i * step, low, start + (i + 1) * step, high), colour, 0.16)

    def _cells(self) -> None:
        for mark in self.plot.marks:
            x, y, reach = self.places[mark.x], self.rows[mark.row], self.pitch * 0.46
            box = (x - reach, y - 0.46, x + reach, y + 0.46)
            colour = self.colours[mark.series]
            if self.plot.kind == "heat":
                fraction = (mark.height - self.least) / (self.most - self.least or 1)
                colour = _NO_FIGURE if math.isnan(fraction) else _heat_colour(fraction)
                if len(self.plot.marks) <= _MOST_HEAT_LABELS:
                    ink = "#ffffff" if fraction > 0.5 else INK
                    self._add("labels", x, y, self._figure_text(mark), ink, 0, *_CENTRED)
            self._fill(box, colour, 1.0, _edge(mark), self._tip(mark))
            self.shapes.append((mark, *box))

    def _figure_text(self, mark: Mark) -> str:
        if math.isnan(mark.height):
            return "–"
        return f"{mark.height:z.0%}" if self.plot.percent else figure(float(f"{mark.height:.3g}"))

    def _legend(self) -> list[tuple[str, str, str]]:
        plot = self.plot
        entries = [("swatch", colour, name) for name, colour in self.colours.items() if name]
        if plot.kind == "heat":
            entries = [
                ("swatch", _heat_colour(0), f"{plot.value_label}: {figure(self.least, plot.percent)}"),
                ("swatch", _heat_colour(1), figure(self.most, plot.percent)),
            ]
        for label, band in {band.label: band for band in plot.bands if band.label}.items():
            entries.append(
                ("rule", RULE_COLOUR, label) if band.low == band.high else ("band", BAND_COLOUR, label)
            )
        return entries + ([("outline", INK, plot.flag_label)] if plot.flag_label else [])

    def _tip(self, mark: Mark) -> str:
        value = "" if self.plot.kind == "tiles" else mark.value_text(self.plot.percent)
        return "\n".join(part for part in (mark.name, value, mark.note) if part)

    def _fill(self, box: Box, colour: str, opacity: float, edge: str = "transparent", tip: str = "") -> None:
        self._add("boxes", *box, colour, opacity, edge, tip)

    def _box(self, x0: float, v0: float, x1: float, v1: float) -> Box:
        (left, right), (bottom, top) = sorted((x0, x1)), sorted((v0, v1))
        return (bottom, left, top, right) if self.sideways else (left, bottom, right, top)

    def _stroke(self, x0: float, v0: float, x1: float, v1: float, colour: str, weight: float) -> None:
        self._add("strokes", *((v0, x0, v1, x1) if self.sideways else (x0, v0, x1, v1)), colour, weight)

    def _add(self, layer: str, *values: Any) -> None:
        for column, value in zip(self.layers[layer].values(), values, strict=True):
            column.append(value)
