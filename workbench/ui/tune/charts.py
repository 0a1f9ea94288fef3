"""One section's charts, repainted as the sample grows."""

import asyncio
import logging
from collections.abc import Sequence
from operator import countOf
from typing import Any

from workbench.engine.charts import Chart, Plot
from workbench.engine.deals import Deal, Option
from workbench.engine.errors import GameFault
from workbench.engine.game import GameType
from workbench.engine.metrics import Sample
from workbench.engine.words import humanised
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.pacing import quiet_moment
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.plots.geometry import Drawing, draw

log = logging.getLogger(__name__)


def describe_deal(game: GameType, sample: Sample[Any] | None, deal: Deal) -> str:
    """A line for a list of puzzles."""
    group = game.group_option
    name = f"{humanised(deal.options[group])} {game.noun}" if group else humanised(game.noun)
    name = f"{name} {deal.number}"
    if sample is None:
        return name
    options = {option.name: option for option in game(sample.settings).deal_options()}
    special = [
        _choice_name(options[key], value)
        for key, value in deal.options.items()
        if key != group and value != sample.options.get(key)
    ]
    if deal.seed != sample.seed:
        special.append(f"seed {deal.seed}")
    if special:
        return f"{name}: {', '.join(special)}"
    rows = sample.frame[sample.frame["number"] == deal.number]
    rows = rows[rows[group] == deal.options[group]] if group else rows
    return f"{name}: {game(sample.settings).describe_row(rows.iloc[0].to_dict())}" if len(rows) else name


def _choice_name(option: Option, value: str) -> str:
    label = option.choices.get(value, value)
    return f"{label} ({value})" if countOf(option.choices.values(), label) > 1 else label


class ChartBoard:
    """Its cards are reused from section to section, since building a figure is slow and repainting is not."""

    def __init__(self, bench: Bench, scope: Scope, most_charts: int) -> None:
        self._bench, self._scope = bench, scope
        self._sample: Sample[Any] | None = None
        self._charts: Sequence[Chart] = ()
        self.cards: list[PlotCard] = []
        self._grid = card_grid()
        self._make_room(most_charts)

    def _make_room(self, count: int) -> None:
        play, keep = (lambda deal: self._bench.play(deal, None)), self._bench.keeping()
        if cards := [PlotCard(play, self._describe, keep=keep) for _ in range(count - len(self.cards))]:
            self.cards += cards
            self._grid.extend([card.panel() for card in cards])

    def panel(self) -> Any:
        return self._grid

    def set_shown(self, shown: bool) -> None:
        for card in self.cards if shown else ():
            card.come_back()

    def outdate(self) -> None:
        if self._sample and not self._scope.is_current(self._sample, self._bench.settings):
            for card in self.cards[: len(self._charts)]:
                card.outdate()

    def expect_sample(self, expected: bool) -> None:
        """With none to show and none coming, the cards would say "Measuring…" for ever."""
        self._grid.styles = {"opacity": "1" if expected or self._sample else "0"}

    def announce(self, charts: Sequence[Chart]) -> None:
        """Chooses the charts, and shows their questions until `show` has the answers."""
        self._make_room(len(charts))
        if charts and charts != self._charts:
            for card, chart in zip(self.cards, charts, strict=False):
                card.announce(chart.question, chart.wide)
            for card in self.cards[len(charts) :]:
                card.hide()
        self._charts = charts

    async def show(self, sample: Sample[Any]) -> None:
        charts = self._charts
        for card, chart in zip(self.cards, charts, strict=False):
            # One at a time, so that the first plot answers soonest and other visitors get a turn.
            plot, drawing = await asyncio.to_thread(_drawn, chart, sample)
            if not card.has_figure:
                await quiet_moment()
            if charts is not self._charts:
                return
            self._sample = sample
            outdated = not self._scope.is_current(sample, self._bench.settings)
            card.show(chart.question, plot, drawing, outdated)

    def _describe(self, deal: Deal) -> str:
        return describe_deal(self._bench.game, self._sample, deal)


def _drawn(chart: Chart, sample: Sample[Any]) -> tuple[Plot, Drawing]:
    """One chart that fails leaves the others standing."""
    try:
        plot = chart.draw(sample)
    except GameFault as fault:
        plot = Plot("bars", (), "", "", caption=str(fault))
    except Exception:
        log.exception("The chart %s failed", chart.key)
        plot = Plot(
            "bars", (), "", "", caption="This plot could not be drawn. The server's log has the details."
        )
    return plot, draw(plot, chart.wide)
