"""A plot on the page: its question, legend and data, and the puzzles behind each mark."""

import math
import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn
from bokeh.events import Tap

from workbench.design.tables import write_rows
from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.ui.kit.bokeh_patches import Island
from workbench.ui.kit.layout import BOX, Slot, stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.plots.figures import figure_of, repaint
from workbench.ui.plots.geometry import USUAL_HEIGHT, Drawing, draw
from workbench.ui.plots.tables import basis_of, plot_rows

LOOK = Look(__file__, "cards.css")

_NOTHING = Plot("bars", (), "", "", caption="Measuring…")
_MOST_ROWS_SHOWN = 300
_CARD = {
    **BOX,
    "align-self": "stretch",
    "height": "auto",
    "gap": "2px",
    "min-width": "0",
    "position": "relative",
}


class PlotCard:
    """A click lists a mark's deals, each of which calls `play`. With `on_pick`, it calls that instead."""

    def __init__(
        self,
        play: Callable[[Deal], object] | None = None,
        describe: Callable[[Deal], str] = lambda deal: f"Number {deal.number}",
        on_pick: Callable[[Mark], object] | None = None,
        pick_hint: str = "",
        plays_as_measured: bool = False,
        keep: Callable[[Deal], object] | None = None,
    ) -> None:
        """An outdated plot plays nothing, unless `play` deals under the design that was measured."""
        self._plays_as_measured, self._keep = plays_as_measured, keep
        self._play, self._describe, self._on_pick, self._pick_hint = play, describe, on_pick, pick_hint
        self.question, self.plot, self.drawing = "", _NOTHING, draw(_NOTHING)
        self._listed: Mark | None = None
        self._tabled = self.is_outdated = self._was_played_from = False
        self._figures: weakref.WeakSet[Any] = weakref.WeakSet()
        handlers: dict[str, Handler] = {
            "table": lambda _: self._cover(tabled=True),
            "close": lambda _: self._cover(),
            "csv": self._download,
            "mark": self.pick_row,
            "play": partial(self._deal_picked, play),
            "keep": partial(self._deal_picked, keep),
        }
        self.head = surface(LOOK, handlers, styles={"position": "static"})
        self.foot = surface(LOOK)
        self._pane: Any = None
        self._slot = Slot()
        parts = (self.head, Island(self._slot.layout, sizing_mode="stretch_width", margin=0), self.foot)
        self._card = stack(*parts, styles=_styles(False), css_classes=["plot-card"])
        self._show_text()

    def panel(self) -> Any:
        return self._card

    @property
    def has_figure(self) -> bool:
        """Until it has, `show` is slow."""
        return self._pane is not None

    def show(self, question: str, plot: Plot, drawing: Drawing | None = None, outdated: bool = False) -> None:
        """Pass a `drawing` for a wide plot, or if it was already made off the event loop."""
        if question != self.question:
            self._listed, self._tabled = None, False
        if listed := self._listed:
            # An open list follows its mark into the new plot.
            emptied = replace(listed, value=math.nan, deals=(), note="")
            self._listed = next((mark for mark in plot.marks if mark.name == listed.name), emptied)
        changed, drawing = plot != self.plot, drawing or draw(plot)
        self.question, self.plot, self.is_outdated = question, plot, outdated
        self._card.styles = _styles(drawing.wide)
        if changed:
            self.drawing = drawing
            self._repaint()
            self._slot.layout.styles = {"opacity": "1", "min-height": "0"}
        self._show_text()

    def announce(self, question: str, wide: bool) -> None:
        """Shows the question over a blank, so that the last plot is never read as its answer."""
        self.question, self.plot = question, _NOTHING
        self._card.styles = _styles(wide)
        self._slot.layout.styles = {"opacity": "0", "min-height": f"{USUAL_HEIGHT}px"}
        self._cover()

    def outdate(self) -> None:
        """Until the next `show`, it says that it is out of date."""
        if not self.is_outdated:
            self.is_outdated = True
            self._show_text()

    def hide(self) -> None:
        """Until the next `show`. A style does it, because `visible` lays out every plot on the page again."""
        self._card.styles = {**self._card.styles, "display": "none"}

    def come_back(self) -> None:
        """Scrolls to the list from which a puzzle was just played."""
        if self._was_played_from:
            self._was_played_from = False
            self.head.reveal(".cover")

    def pick(self, mark: Mark) -> None:
        if self._on_pick:
            self._on_pick(mark)
        self._cover(listed=None if self._on_pick else mark)

    def pick_row(self, event: Event) -> None:
        """From a table that has a row for each mark."""
        if mark := event.item(self.plot.marks):
            self.pick(mark)
            self.head.reveal()

    def _cover(self, listed: Mark | None = None, tabled: bool = False) -> None:
        """Lays a mark's puzzles, the table or nothing over the plot."""
        self._listed, self._tabled = listed, tabled
        self._show_text()

    def rendered(self, figure: Any) -> None:
        self._figures.add(figure)
        figure.on_event(Tap, self._tapped)
        self._paint(figure)

    def _paint(self, figure: Any) -> None:
        figure.name = self.question
        repaint(figure, self.drawing)

    def _repaint(self) -> None:
        if self._pane is None:
            # HoloViews keeps the callback in a global, which must not keep the whole page alive.
            card = weakref.proxy(self)
            figure = figure_of(self.drawing, on_render=lambda made: card.rendered(made))
            sizing = {"sizing_mode": "stretch_width", "height": self.drawing.height, "margin": 0}
            self._pane = pn.pane.HoloViews(figure, linked_axes=False, **sizing)
            self._slot.fill(self._pane)
            return
        self._pane.height = self.drawing.height
        # Through Panel's own channel, so that a repaint cannot overtake the figure on its way to the browser.
        with pn.io.unlocked():
            for figure in list(self._figures):
                self._paint(figure)
        pn.io.push_notebook(self._pane)

    def _show_text(self) -> None:
        plot, listed = self.plot, self._listed
        deals: Sequence[Deal] = listed.deals if listed and self._play else ()
        self.head.show(
            "card_head.html",
            question=self.question,
            plot=plot,
            legend=self.drawing.legend if plot.marks else (),
            rows=plot.marks[:_MOST_ROWS_SHOWN] if self._tabled else None,
            pickable=self._on_pick is not None,
            listed=listed,
            can_play=self._can_play,
            can_keep=self._keep is not None,
            outdated=self.is_outdated and bool(plot.marks),
            deals=[(self._describe(deal), deal.why) for deal in deals],
        )
        playable = self._play and any(mark.deals for mark in plot.marks)
        hint = self._pick_hint or ("Click to play." if playable else "")
        self.foot.show("card_foot.html", plot=plot, basis=basis_of(plot), hint=hint)

    @property
    def _can_play(self) -> bool:
        return self._plays_as_measured or not self.is_outdated

    def _tapped(self, event: Any) -> None:
        if event.x is None or event.y is None:
            return
        # A click that changes the design must be on the mark itself.
        if mark := self.drawing.mark_at(event.x, event.y, on_its_shape=self._on_pick is not None):
            self.pick(mark)

    def _deal_picked(self, action: Callable[[Deal], object] | None, event: Event) -> None:
        if action and self._listed and self._can_play and (deal := event.item(self._listed.deals)):
            action(deal)
            self._was_played_from = action is self._play

    def _download(self, _: Event) -> None:
        words = "".join(letter if letter.isalnum() else " " for letter in self.question.lower()).split()
        self.head.download("-".join(words[:10]) + ".csv", write_rows(plot_rows(self.plot), "csv"))


def _styles(wide: bool) -> dict[str, str]:
    return {**_CARD, "display": "flex", "flex": "1 1 100%" if wide else "1 1 max(380px, 40%)"}


def card_grid(*cards: Any) -> Any:
    """Two cards abreast where they fit."""
    return pn.FlexBox(*cards, gap="10px", align_items="stretch", sizing_mode="stretch_width", margin=0)
