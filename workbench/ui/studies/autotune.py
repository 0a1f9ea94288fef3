"""Auto-tune: targets and the settings that may move, and the change on offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.estimates import figure
from workbench.engine.extras import metrics_of
from workbench.engine.targets import MOST_TARGETS, Target, target_of
from workbench.studies.autotune.autotune import MOST_SETTINGS, Tuning, tune
from workbench.studies.basis import metric_named
from workbench.studies.measuring import variant
from workbench.studies.rank import strongest_settings
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.studies.pickers import Offer, Pick, metric_choices, typed_ends
from workbench.ui.studies.running import LOOK, StudyRun
from workbench.ui.studies.section import Section


@dataclass(frozen=True, slots=True)
class TargetRow:
    """A target as typed. The ends of a rate are percentages, with or without the sign."""

    metric: str
    every: bool = False
    low: str = ""
    high: str = ""

    def target(self, bench: Bench) -> Target:
        metric = metric_named(bench.game, bench.settings, self.metric)
        ends = (
            end.removesuffix("%") + "%" if end and metric.is_rate else end for end in (self.low, self.high)
        )
        return target_of(metric, next(ends), next(ends), every=self.every)


class AutoTuneSection(Section):
    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope)
        self._aims = [TargetRow(metrics_of(bench.game(bench.settings))[0].name)]
        self._picks: list[Pick] = []
        self.run: StudyRun[Tuning] = StudyRun(bench, scope, self._tuned)
        self.suggesting: StudyRun[list[str]] = StudyRun(bench, scope, self._suggested)
        handlers: dict[str, Handler] = {
            "edit": self._edit,
            "add-target": self._add_target,
            "drop-target": partial(self._drop, self._aims),
            "drop-setting": partial(self._drop, self._picks),
            "suggest": self._suggest,
            "run": self._start,
        }
        self.form = surface(LOOK, handlers, self.run.fail)
        self.answer = surface(LOOK, {"apply": self._apply}, self.run.fail)
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options", "sample"])

    def panel(self) -> Any:
        return stack(self.form, self.suggesting.status, self.run.status, self.answer)

    def _edit(self, event: Event) -> None:
        offer, metrics = Offer(self._bench, self._scope), metric_choices(self._bench)
        for place in range(len(self._aims)):
            if (metric := event.text(f"metric-{place}")) in metrics:
                ends = typed_ends(event, f"metric-{place}", f"least-{place}", f"most-{place}")
                self._aims[place] = TargetRow(metric, event.text(f"over-{place}") == "every", *ends)
        # The row after the last is the one that adds a setting.
        picks = [offer.read(event, place) for place in range(len(self._picks) + 1)]
        self._picks[:] = [pick for pick in picks if pick][:MOST_SETTINGS]
        self._show()

    def _add_target(self, event: Event) -> None:
        self._edit(event)
        used = [aim.metric for aim in self._aims]
        if len(used) < MOST_TARGETS:
            self._aims.append(TargetRow(min(metric_choices(self._bench), key=used.count)))
        self._show()

    def _drop(self, rows: list[Any], event: Event) -> None:
        self._edit(event)
        if event.item(rows):
            del rows[int(event.value)]
        self._show()

    def _suggest(self, event: Event) -> None:
        self._edit(event)
        bench, metrics = self._bench, [aim.metric for aim in self._aims]
        study = partial(strongest_settings, bench.game, bench.workspace.design, metrics)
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

    def _start(self, event: Event) -> None:
        self._edit(event)
        bench = self._bench
        targets = [aim.target(bench) for aim in self._aims]
        if not self._picks:
            raise InputError("Add a setting that may move, or press “Suggest settings”.")
        ranges = Offer(bench, self._scope).ranges(self._picks)
        self.run.result = None
        self.run.start("Searching", partial(tune, bench.game, bench.workspace.design, targets, ranges))

    def _tuned(self) -> None:
        self._show()
        (self.run.status if self.run.result is None else self.answer).reveal()

    def _apply(self, _: Event) -> None:
        if self.run.result and self.run.is_current:
            self._bench.workspace.edit(self.run.result.edits)

    def _present_figure(self, aim: TargetRow) -> str:
        sample, metric = self._scope.sample, metric_named(self._bench.game, self._bench.settings, aim.metric)
        if sample is None or not self._scope.is_current(sample, self._bench.settings):
            return ""
        values = sample.focus[metric.name].astype(float)
        ends = (values.min(), values.max()) if aim.every else (values.mean(),)
        return " to ".join(figure(end, metric.is_rate) for end in ends)

    def _draw(self) -> None:
        bench, offer, result = self._bench, Offer(self._bench, self._scope), self.run.result
        metrics = metric_choices(bench)
        # A bot or a level may have gone, and its metrics with it.
        self._aims[:] = [
            aim if aim.metric in metrics else TargetRow(next(iter(metrics))) for aim in self._aims
        ]
        self.form.show(
            "tune.html",
            noun=bench.game.noun,
            metrics=metrics,
            aims=[
                (aim, metric_named(bench.game, bench.settings, aim.metric).is_rate, self._present_figure(aim))
                for aim in self._aims
            ],
            sections=offer.sections,
            rows=[offer.row(pick) for pick in self._picks],
            most_targets=MOST_TARGETS,
            most_settings=MOST_SETTINGS,
        )
        self.answer.visible = result is not None
        if result is not None:
            offered = variant(bench.game.name, self.run.settings, result.edits)
            applied = self.run.is_for_this_scope and offered == bench.settings
            outdated = not (applied or self.run.is_current)
            self.answer.show("tuned.html", result=result, applied=applied, outdated=outdated)
