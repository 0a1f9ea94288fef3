"""Auto-tune: targets and the settings that may move, and the change on offer."""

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
from workbench.ui.studies.pickers import Pick, typed_ends
from workbench.ui.studies.section import Section, StudyRun


@dataclass(frozen=True, slots=True)
class TargetRow:
    """A target as typed. The ends of a rate are percentages, with or without the sign."""

    metric: str
    every: bool = False
    low: str = ""
    high: str = ""

    def target(self, bench: Bench) -> Target:
        metric = metric_named(bench.bound, self.metric)
        low, high = (
            f"{it.removesuffix('%')}%" if it and metric.is_rate else it for it in (self.low, self.high)
        )
        return target_of(metric, low, high, every=self.every)


class AutoTuneSection(Section):
    form_template, answer_template = "autotune.html", "autotuned.html"

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope, study.command)
        self._study, first = study, TargetRow(next(iter(self._offer.metrics)))
        self._targets: list[TargetRow] = self.run.form.setdefault("targets", [first])
        self._picks: list[Pick] = self.run.form.setdefault("picks", [])
        self.suggesting: StudyRun[list[str]] = StudyRun(bench, scope, self._suggested)
        scope.param.watch(self._show, "sample")

    def _handlers(self) -> dict[str, Handler]:
        return {
            "add-target": self._add_target,
            "drop-target": lambda event: self._drop(self._targets, event),
            "drop-setting": lambda event: self._drop(self._picks, event),
            "suggest": self._suggest,
            "apply": self._apply,
        }

    def panel(self) -> Any:
        return stack(self.form, self.suggesting.status, self.run.status, self.answer)

    def _edit(self, event: Event) -> None:
        offer = self._offer
        for place in range(len(self._targets)):
            if (metric := event.text(f"metric-{place}")) in offer.metrics:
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
            self._targets.append(TargetRow(min(self._offer.metrics, key=used.count)))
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
        if (paths := self.suggesting.result) is None:
            return
        self.suggesting.result = None
        chosen = {pick.key for pick in self._picks}
        if new := [Pick(key) for key in map(self._offer.key_of, paths) if key and key not in chosen]:
            self._picks += new[: MOST_SETTINGS - len(self._picks)]
            self._bench.tell(
                "Added the settings with the most effect. Remove any that must stay, or add others."
            )
        else:
            self._bench.tell("No other setting has a clear effect on those figures.")
        self._show()

    def _start(self, event: Event) -> None:
        self._edit(event)
        targets = [row.target(self._bench) for row in self._targets]
        if not self._picks:
            raise InputError("Add a setting that may move, or press “Suggest settings”.")
        study = self._bound(self._study, targets=targets, settings=self._offer.ranges(self._picks))
        self.run.result = None
        self.run.start(self._study.doing, study)

    def _run_changed(self) -> None:
        self._show()
        (self.run.status if self.run.result is None else self.answer).reveal()

    def _apply(self, _: Event) -> None:
        if self.run.result and self.run.is_current:
            self._bench.workspace.edit(self.run.result.edits)

    def _standing(self, row: TargetRow) -> tuple[TargetRow, bool, str]:
        """The row, whether its metric is a rate, and its figure in what Tune has measured."""
        sample, metric = self._scope.sample, metric_named(self._bench.bound, row.metric)
        if metric.is_shortcut or sample is None or not self._scope.is_current(sample, self._bench.settings):
            return row, metric.is_rate, ""
        values = sample.focus[metric.name].astype(float)
        ends = (values.min(), values.max()) if row.every else (values.mean(),)
        return row, metric.is_rate, " to ".join(figure(end, metric.is_rate) for end in ends)

    def _context(self) -> dict[str, Any]:
        run, offer = self.run, self._offer
        # A bot or a level may have gone, and its metrics with it.
        first = TargetRow(next(iter(offer.metrics)))
        self._targets[:] = [row if row.metric in offer.metrics else first for row in self._targets]
        offered = run.result and variant(run.game, run.result.edits)
        applied = run.is_for_this_scope and offered == self._bench.settings
        return {
            "offer": offer,
            "targets": list(map(self._standing, self._targets)),
            "rows": list(map(offer.row, self._picks)),
            "most_targets": MOST_TARGETS,
            "most_settings": MOST_SETTINGS,
            "applied": applied,
            "outdated": not (applied or run.is_current),
        }
