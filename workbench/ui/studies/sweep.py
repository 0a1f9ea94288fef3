"""Sweep: a curve or a heatmap of one figure, where a click adopts a point."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.design.tunable import setting_at
from workbench.engine.charts import Mark
from workbench.engine.extras import metrics_of
from workbench.studies.measuring import variant
from workbench.studies.sweep import Sweep, sweep
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.studies.pickers import Offer, Pick, metric_choices
from workbench.ui.studies.plots import point_at
from workbench.ui.studies.running import LOOK, StudyRun
from workbench.ui.studies.section import Section, show_result


class SweepSection(Section):
    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope)
        self._metric = metrics_of(bench.game(bench.settings))[0].name
        self._picks: list[Pick | None] = [Pick(next(iter(Offer(bench, scope).tunables))), None]
        self.run: StudyRun[Sweep] = StudyRun(bench, scope, self._show)
        self.form = surface(LOOK, {"edit": self._edit, "run": self._start}, self.run.fail)
        self.answer = surface(LOOK)
        self.card = PlotCard(on_pick=self._picked, pick_hint="Click a point to adopt it.")
        self._plot = card_grid(self.card.panel())
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options"])

    def panel(self) -> Any:
        return stack(self.form, self.run.status, self._plot, self.answer)

    def _edit(self, event: Event) -> None:
        offer, self._metric = Offer(self._bench, self._scope), event.text("metric")
        self._picks = [offer.read(event, place) for place in range(len(self._picks))]
        self._show()

    def _start(self, event: Event) -> None:
        self._edit(event)
        bench = self._bench
        ranges = Offer(bench, self._scope).ranges([pick for pick in self._picks if pick])
        study = partial(sweep, bench.game, bench.workspace.design, ranges, self._metric)
        self.run.start("Sweeping", study, preview=True)

    def _picked(self, mark: Mark) -> None:
        if (result := self.run.result) and (point := point_at(result, mark)):
            self._adopt(result.edits(point), result.name(point), point.problem)

    def _still_holds(self, result: Sweep) -> bool:
        """Moving the swept settings themselves leaves the curve true."""
        then = {varied.setting.path: varied.setting.value for varied in result.ranges}
        rewound = variant(self._bench.game.name, self._bench.settings, then)
        return self.run.is_for_this_scope and rewound == self.run.settings

    def _draw(self) -> None:
        bench, offer, result = self._bench, Offer(self._bench, self._scope), self.run.result
        self.form.show(
            "sweep.html",
            metrics=metric_choices(bench),
            metric=self._metric,
            sections=offer.sections,
            rows=[offer.row(pick) for pick in self._picks],
        )
        self._plot.visible = result is not None
        holds = result is not None and self._still_holds(result)
        if result is not None:
            if holds:
                now = partial(setting_at, bench.game.name, bench.settings)
                result = replace(
                    result, ranges=tuple(replace(s, setting=now(s.setting.path)) for s in result.ranges)
                )
            show_result(self.card, result, not holds)
        self.answer.show("swept.html", result=result, outdated=not holds, running=self.run.running)
