"""Auto-tune: targets and the settings that may move, and the change on offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.estimates import figure
from workbench.engine.targets import MOST_TARGETS, Target, target_of
from workbench.studies.autotune.study import MOST_SETTINGS
from workbench.studies.basis import metric_named
from workbench.studies.measuring import variant
from workbench.studies.rank import strongest_settings
from workbench.studies.study import Study
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.pickers import Offer, Pick, metric_choices, typed_ends
from workbench.ui.studies.section import StudyRun, StudySection


@dataclass(frozen=True, slots=True)
class TargetRow:
    """A target as typed. The ends of a rate are percentages, with or without the sign."""

    metric: str
    every: bool = False
    low: str = ""
    high: str = ""

    def target(self, bench: Bench) -> Target:
        metric = metric_named(bench.bound, self.metric)
        ends = (
            end.removesuffix("%") + "%" if end and metric.is_rate else end for end in (self.low, self.high)
        )
        return target_of(metric, next(ends), next(ends), every=self.every)


class AutoTuneSection(StudySection):
    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        self._targets = [TargetRow(next(iter(metric_choices(bench))))]
        self._picks: list[Pick] = []
        self.suggesting: StudyRun[list[str]] = StudyRun(bench, scope, self._suggested)
        scope.param.watch(self._show, "sample")

    def _handlers(self) -> dict[str, Handler]:
        return super()._handlers() | {
            "add-target": self._add_target,
            "drop-target": lambda event: self._drop(self._targets, event),
            "drop-setting": lambda event: self._drop(self._picks, event),
            "suggest": self._suggest,
            "apply": self._apply,
        }

    def panel(self) -> Any:
        return stack(self.form, self.suggesting.status, self.run.status, self.answer)

    def _edit(self, event: Event) -> None:
        offer, metrics = Offer(self._bench, self._scope), metric_choices(self._bench)
        for place in range(len(self._targets)):
            if (metric := event.text(f"metric-{place}")) in metrics:
                ends = typed_ends(event, f"metric-{place}", f"least-{place}", f"most-{place}")
                self._targets[place] = TargetRow(metric, event.text(f"over-{place}") == "every", *ends)
        # The row after the last is the one that adds a setting.
        picks = [offer.read(event, place) for place in range(len(self._picks) + 1)]
        self._picks[:] = [pick for pick in picks if pick][:MOST_SETTINGS]
        self._show()

    def _add_target(self, event: Event) -> None:
        self._edit(event)
        used = [row.metric for row in self._targets]
        if len(used) < MOST_TARGETS:
            self._targets.append(TargetRow(min(metric_choices(self._bench), key=used.count)))
        self._show()

    def _drop(self, rows: list[Any], event: Event) -> None:
        self._edit(event)
        if event.item(rows):
            del rows[int(event.value)]
        self._show()

    def _suggest(self, event: Event) -> None:
        self._edit(event)
        study = self._bound(strongest_settings, metrics=[row.metric for row in self._targets])
        self.run.clear()
        self.suggesting.start("Finding the settings that matter", study)

    def _suggested(self) -> None:
        paths: Sequence[str] | None = self.suggesting.result
        if paths is None:
            return
        self.suggesting.result = None
        offer, chosen = Offer(self._bench, self._scope), {pick.key for pick in self._picks}
        new = [Pick(key) for key in map(offer.key_of, paths) if key and key not in chosen]
        self._picks += new[: MOST_SETTINGS - len(self._picks)]
        self._bench.tell(
            "Added the settings with the most effect. Remove any that must stay, or add others."
            if new
            else "No other setting has a clear effect on those figures."
        )
        self._show()

    def _inputs(self) -> dict[str, Any]:
        targets = [row.target(self._bench) for row in self._targets]
        if not self._picks:
            raise InputError("Add a setting that may move, or press “Suggest settings”.")
        ranges = Offer(self._bench, self._scope).ranges(self._picks)
        self.run.result = None
        return {"targets": targets, "settings": ranges}

    def _run_changed(self) -> None:
        self._show()
        (self.run.status if self.run.result is None else self.answer).reveal()

    def _apply(self, _: Event) -> None:
        if self.run.result and self.run.is_current:
            self._bench.workspace.edit(self.run.result.edits)

    def _present_figure(self, row: TargetRow) -> str:
        sample, metric = self._scope.sample, metric_named(self._bench.bound, row.metric)
        if metric.is_shortcut or sample is None or not self._scope.is_current(sample, self._bench.settings):
            return ""
        values = sample.focus[metric.name].astype(float)
        ends = (values.min(), values.max()) if row.every else (values.mean(),)
        return " to ".join(figure(end, metric.is_rate) for end in ends)

    def _draw(self) -> None:
        bench, offer, result = self._bench, Offer(self._bench, self._scope), self.run.result
        metrics = metric_choices(bench)
        # A bot or a level may have gone, and its metrics with it.
        self._targets[:] = [
            row if row.metric in metrics else TargetRow(next(iter(metrics))) for row in self._targets
        ]
        self.form.show(
            "autotune.html",
            noun=bench.game.noun,
            metrics=metrics,
            targets=[
                (row, metric_named(bench.bound, row.metric).is_rate, self._present_figure(row))
                for row in self._targets
            ],
            sections=offer.choices,
            rows=[offer.row(pick) for pick in self._picks],
            most_targets=MOST_TARGETS,
            most_settings=MOST_SETTINGS,
        )
        self.answer.visible = result is not None
        if result is not None:
            offered = variant(self.run.game, result.edits)
            applied = self.run.is_for_this_scope and offered == bench.settings
            outdated = not (applied or self.run.is_current)
            self.answer.show("autotuned.html", result=result, applied=applied, outdated=outdated)
