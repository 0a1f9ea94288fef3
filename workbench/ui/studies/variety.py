"""Variety map: the puzzles that Tune has measured, over two figures, where a click plays one."""

import asyncio
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.metrics import Sample
from workbench.studies.variety import Variety, variety_in
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.studies.pickers import metric_choices
from workbench.ui.studies.running import LOOK
from workbench.ui.studies.section import Section, show_result
from workbench.ui.tune.charts import describe_deal


class VarietySection(Section):
    """It deals nothing itself, so its progress and Stop are those of Tune's toolbar."""

    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope)
        self._axes: tuple[str | None, str | None] = (None, None)
        self._sample: Sample[Any] | None = None
        self.result: Variety | None = None
        self.form = surface(LOOK, {"edit": self._edit})
        self.card = PlotCard(lambda deal: bench.play(deal, None), self._describe, keep=bench.keeping())
        self._plot = card_grid(self.card.panel())
        scope.param.watch(lambda _: self._redraw(), "sample")
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options"])

    def panel(self) -> Any:
        return stack(self.form, self._plot)

    def set_shown(self, shown: bool) -> None:
        super().set_shown(shown)
        self._redraw()

    def _edit(self, event: Event) -> None:
        across, up = event.text("across"), event.text("up")
        # Choosing for one axis what the other has swaps them.
        if across == up and self.result:
            across, up = self.result.up.name, self.result.across.name
        self._axes = (across, up)
        self._redraw()

    def _redraw(self) -> None:
        sample = self._scope.sample

        async def draw() -> None:
            self.result = await asyncio.to_thread(variety_in, self._bench.game, sample, *self._axes)
            self._sample = sample
            self._show()

        if self._shown and sample is not None and len(sample.focus):
            self._bench.tasks.start(self, draw)

    def _describe(self, deal: Deal) -> str:
        return describe_deal(self._bench.game, self._sample, deal)

    def _draw(self) -> None:
        outdated = not (self._sample and self._scope.is_current(self._sample, self._bench.settings))
        self.form.show(
            "variety.html", metrics=metric_choices(self._bench), result=self.result, outdated=outdated
        )
        self._plot.visible = self.result is not None
        if self.result is not None:
            show_result(self.card, self.result, outdated)
