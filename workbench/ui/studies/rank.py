"""What matters: the settings in order of their effect on one figure."""

from functools import partial
from typing import Any

from workbench.design.changes import shown
from workbench.engine.charts import Mark
from workbench.engine.extras import metrics_of
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.rank import Nudge, Ranking, rank
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.studies.pickers import Offer, metric_choices
from workbench.ui.studies.plots import plotted_nudges
from workbench.ui.studies.running import LOOK, StudyRun
from workbench.ui.studies.section import Section, show_result

_ALL = ""


class RankSection(Section):
    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope)
        self._metric, self._among = metrics_of(bench.game(bench.settings))[0].name, _ALL
        self.run: StudyRun[Ranking] = StudyRun(bench, scope, self._show)
        self.form = surface(LOOK, {"run": self._start}, self.run.fail)
        self.answer = surface(LOOK, {"adopt": self._row_picked})
        self.card = PlotCard(on_pick=self._bar_picked, pick_hint="Click a bar to make that change.")
        self._plot = card_grid(self.card.panel())
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options"])

    def panel(self) -> Any:
        return stack(self.form, self.run.status, self._plot, self.answer)

    def _start(self, event: Event) -> None:
        bench, offer = self._bench, Offer(self._bench, self._scope)
        self._metric, self._among = event.text("metric"), event.text("among")
        paths = [setting.path for setting in offer.sections.get(self._among, offer.tunables).values()]
        study = partial(rank, bench.game, bench.workspace.design, self._metric, paths)
        self.run.start(f"Trying {len(paths)} settings", study)

    def _bar_picked(self, mark: Mark) -> None:
        notes = [each.note for each in self.card.plot.marks]
        if self.run.result and mark.note in notes:
            self._make(plotted_nudges(self.run.result)[notes.index(mark.note)])

    def _row_picked(self, event: Event) -> None:
        if self.run.result and (nudge := event.item(plotted_nudges(self.run.result))):
            self._make(nudge)

    def _make(self, nudge: Nudge) -> None:
        name = f"{nudge.setting.full_label} at {shown(nudge.value)}"
        self._adopt({nudge.setting.path: nudge.value}, name, nudge.problem)

    def _draw(self) -> None:
        offer, result = Offer(self._bench, self._scope), self.run.result
        sections = {name: f"{name} ({len(tunables)})" for name, tunables in offer.sections.items()}
        self.form.show(
            "rank.html",
            metrics=metric_choices(self._bench),
            metric=self._metric,
            sections={_ALL: f"All settings ({len(offer.tunables)})", **sections},
            among=self._among,
            result=result,
            outdated=not self.run.is_current,
        )
        self._plot.visible = self.answer.visible = result is not None
        if result is not None:
            show_result(self.card, result, not self.run.is_current)
            self.answer.show(
                "ranked.html",
                nudges=plotted_nudges(result),
                others=[effect.strongest for effect in result.effects if not effect.shortlisted],
                metric=result.metric,
                words=VERDICT_WORDS,
                outdated=not self.run.is_current,
            )
