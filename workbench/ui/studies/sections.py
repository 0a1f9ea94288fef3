"""The studies that Tune offers, and the forms of the three that need little more than their declaration."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.game import GameType
from workbench.engine.metrics import Sample
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.measuring import variant
from workbench.studies.ranges import find_settings
from workbench.studies.study import Study, studies
from workbench.studies.sweep import Sweep
from workbench.studies.variety import Variety, variety_in
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import Part, stack
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.plots.cards import PlotCard
from workbench.ui.studies.autotune import AutoTuneSection
from workbench.ui.studies.compare import CompareSection
from workbench.ui.studies.pickers import Offer, Pick, metric_choices
from workbench.ui.studies.pieces import PiecesSection
from workbench.ui.studies.players import PlayersSection
from workbench.ui.studies.section import StudySection
from workbench.ui.studies.shortcuts import ShortcutsSection
from workbench.ui.tune.charts import describe_deal


def sections(game: GameType) -> dict[str, Callable[[Bench, Scope], Part]]:
    """By title. A study that has no form of its own gets a plain one."""
    own = {
        "shortcuts": ShortcutsSection,
        "compare": CompareSection,
        "sweep": SweepSection,
        "rank": RankSection,
        "pieces": PiecesSection,
        "tune": AutoTuneSection,
        "variety": VarietySection,
    }
    known = studies()
    del known["harden"]  # It stands under the findings that it closes.
    made = {known[name].title: partial(own.get(name, StudySection), known[name]) for name in own | known}
    return {**made, "Players": PlayersSection}


class SweepSection(StudySection):
    """A curve or a heatmap of one figure, where a click adopts a point."""

    pick_hint = "Click a point to adopt it."
    previews = True

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        self._picks: list[Pick | None] = [Pick(next(iter(Offer(bench, scope).tunables))), None]

    def _edit(self, event: Event) -> None:
        super()._edit(event)
        offer = Offer(self._bench, self._scope)
        self._picks = [offer.read(event, place) for place in range(len(self._picks))]
        self._show()

    def _inputs(self) -> dict[str, Any]:
        ranges = Offer(self._bench, self._scope).ranges([pick for pick in self._picks if pick])
        return {"settings": ranges, "metric": self._typed["metric"]}

    def _still_holds(self, result: Sweep) -> bool:
        """Moving the swept settings themselves leaves the curve true."""
        then = {varied.setting.path: varied.setting.value for varied in result.ranges}
        return self.run.is_for_this_scope and variant(self._bench.bound, then) == self.run.game.settings

    def _draw(self) -> None:
        bench, offer, result = self._bench, Offer(self._bench, self._scope), self.run.result
        self.form.show(
            "sweep.html",
            metrics=metric_choices(bench),
            metric=self._typed.get("metric"),
            sections=offer.choices,
            rows=[offer.row(pick) for pick in self._picks],
        )
        if holds := result is not None and self._still_holds(result):
            now = partial(find_settings, bench.bound, options=self._scope.options)
            ranges = (replace(varied, setting=now(varied.setting.path)[0]) for varied in result.ranges)
            result = replace(result, ranges=tuple(ranges))
        self._draw_plot(result, not holds)
        self.answer.show("swept.html", result=result, outdated=not holds, running=self.run.running)


class RankSection(StudySection):
    """What matters: the settings in order of their effect on one figure."""

    pick_hint = "Click a bar to make that change."

    def _start(self, event: Event) -> None:
        offer = Offer(self._bench, self._scope)
        self._typed = {name: event.text(name) for name in ("metric", "among")}
        among = self._typed["among"]
        chosen = offer.sections.get(among, offer.tunables).values()
        paths = [it.path for it in (offer.columns[among].settings if among in offer.columns else chosen)]
        study = self._bound(self._study, metric=self._typed["metric"], settings=paths)
        self.run.start(f"Trying {len(paths)} settings", study)

    def _draw(self) -> None:
        offer, result, outdated = Offer(self._bench, self._scope), self.run.result, not self.run.is_current
        among = {name: f"{name} ({len(tunables)})" for name, tunables in offer.sections.items()}
        among |= {key: f"{it.shared.full_label} ({len(it.rows)})" for key, it in offer.columns.items()}
        self.form.show(
            "rank.html",
            metrics=metric_choices(self._bench),
            metric=self._typed.get("metric"),
            sections={"": f"All settings ({len(offer.tunables)})", **among},
            among=self._typed.get("among"),
            result=result,
            outdated=outdated,
        )
        self._draw_plot(result, outdated)
        self.answer.visible = result is not None
        if result is not None:
            self.answer.show(
                "ranked.html",
                nudges=result.nudges,
                others=[effect.strongest for effect in result.effects if not effect.shortlisted],
                metric=result.metric,
                words=VERDICT_WORDS,
                outdated=outdated,
            )


class VarietySection(StudySection):
    """It maps the puzzles that Tune has measured, so its progress and Stop are those of Tune's toolbar."""

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        self._axes: tuple[str | None, str | None] = (None, None)
        self._sample: Sample[Any] | None = None
        self.result: Variety | None = None
        scope.param.watch(lambda _: self._redraw(), "sample")

    @cached_property
    def card(self) -> PlotCard:
        return PlotCard(lambda deal: self._bench.play(deal, None), self._describe, keep=self._bench.keeping())

    def panel(self) -> Any:
        return stack(self.form, self._plot)

    def _handlers(self) -> dict[str, Handler]:
        return {"edit": self._edit}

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
        sample, game = self._scope.sample, type(self._bench.bound)

        async def draw() -> None:
            self.result = await asyncio.to_thread(variety_in, game, sample, *self._axes)
            self._sample = sample
            self._show()

        if self._shown and sample is not None and len(sample.focus):
            self._bench.tasks.start(self, draw)

    def _describe(self, deal: Deal) -> str:
        return describe_deal(self._bench.game, self._sample, deal)

    def _draw(self) -> None:
        outdated = not (self._sample and self._scope.is_current(self._sample, self._bench.settings))
        metrics = metric_choices(self._bench, with_shortcuts=False)  # Tune's sample holds none.
        self.form.show("variety.html", metrics=metrics, result=self.result, outdated=outdated)
        self._draw_plot(self.result, outdated)
