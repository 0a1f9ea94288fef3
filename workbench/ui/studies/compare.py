"""Compare: a pinned baseline beside the design as it is being edited."""

from dataclasses import replace
from typing import Any

from workbench.design.changes import changes_between, labelled
from workbench.design.designs import Design
from workbench.design.loading import read_settings
from workbench.engine.deals import Deal
from workbench.engine.estimates import figure
from workbench.engine.settings import Settings
from workbench.engine.words import humanised
from workbench.studies.compare import BaselineDeal
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.study import Study
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.section import StudySection

_MOST_CHANGES_LISTED = 8


class CompareSection(StudySection):
    form_template, answer_template, pick_hint = "compare.html", "contrasts.html", ""

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        self._draft = f"baseline of {bench.game.name}"
        kept = bench.workspace.drafts.get(self._draft)
        self._pinned = read_settings(bench.game.name, kept) if kept else None
        self._metric = ""
        self._stale = not self.run.is_current or self.run.form.get("against") != self._against
        bench.workspace.watch(bench.game.name, self._outdated)
        bench.workspace.param.watch(self._outdated, "saved")
        scope.param.watch(self._outdated, ["seed", "options", "count"])

    def _handlers(self) -> dict[str, Handler]:
        return {
            "pin": lambda _: self._pin(self._bench.settings),
            "unpin": lambda _: self._pin(None),
            "restore": lambda _: self._bench.workspace.set_settings(self._bench.game.name, self.baseline),
            "run": self._outdated,
            "metric": self._choose,
        }

    def set_shown(self, shown: bool) -> None:
        super().set_shown(shown)
        if shown and self._stale:
            self._outdated()

    @property
    def baseline(self) -> Settings:
        return self._pinned or self._bench.workspace.saved[self._bench.game.name]

    @property
    def _against(self) -> tuple[str, int]:
        return self.baseline.digest, self._scope.count

    def _baseline_design(self) -> Design:
        return self._bench.workspace.design.with_settings(self._bench.game.name, self.baseline)

    def _outdated(self, *_: Any) -> None:
        bench, self._stale = self._bench, not self._shown
        if self._stale or self.baseline == bench.settings:
            self.run.clear()
        else:
            self.run.form["against"] = self._against
            study = self._bound(self._study, baseline=self._baseline_design())
            self.run.start(self._study.doing, study, preview=True)

    def _pin(self, settings: Settings | None) -> None:
        self._pinned = settings
        self._bench.workspace.keep_draft(self._draft, settings and settings.model_dump(mode="json"))
        self._outdated()

    def _choose(self, event: Event) -> None:
        self._metric = event.value
        self._show()
        self.card.head.reveal()

    def _settings_of(self, deal: Deal) -> Any:
        measured = self.run.result.baseline if self.run.result else self.baseline
        return measured if isinstance(deal, BaselineDeal) else None

    def _describe(self, deal: Deal) -> str:
        name = f"{humanised(self._bench.game.noun)} {deal.number}"
        name += " of the baseline" if isinstance(deal, BaselineDeal) else ""
        if (result := self.run.result) is None or deal.number > result.basis.count:
            return name
        contrast = replace(result, plotted=self._metric).headline
        before, after = (figure(side[deal.number - 1], contrast.metric.is_rate) for side in contrast.values)
        return f"{name}: {before} in the baseline, {after} now"

    def _context(self) -> dict[str, Any]:
        run, design = self.run, self._bench.workspace.design
        changes = labelled(design, changes_between(self._baseline_design(), design))
        result = run.result if run.running or run.is_current else None
        return {
            "pinned": self._pinned is not None,
            "changes": [(label.partition(" › ")[2], it) for label, it in changes[:_MOST_CHANGES_LISTED]],
            "more": len(changes) - _MOST_CHANGES_LISTED,
            "result": result and replace(result, plotted=self._metric),
            "words": VERDICT_WORDS,
        }
