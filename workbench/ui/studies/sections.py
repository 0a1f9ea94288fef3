"""The studies that Tune offers, and the forms of the three that need little more than their declaration."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.game import GameType
from workbench.engine.metrics import Sample
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.measuring import variant
from workbench.studies.ranges import find_settings
from workbench.studies.study import Study, studies
from workbench.studies.sweep import Sweep
from workbench.studies.variety import variety_in
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import Part
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.autotune import AutoTuneSection
from workbench.ui.studies.compare import CompareSection
from workbench.ui.studies.pickers import Pick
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

    form_template, answer_template = "sweep.html", "swept.html"
    pick_hint = "Click a point to adopt it."
    previews = True

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        first = Pick(next(iter(self._offer.tunables)))
        self._picks: list[Pick | None] = self.run.form.setdefault("picks", [first, None])

    def _edit(self, event: Event) -> None:
        super()._edit(event)
        self._picks[:] = [self._offer.read(event, place) for place in range(len(self._picks))]
        self._show()

    def _inputs(self) -> dict[str, Any]:
        return {"settings": self._offer.ranges(filter(None, self._picks)), "metric": self._typed["metric"]}

    def _still_holds(self, result: Sweep) -> bool:
        """Moving the swept settings themselves leaves the curve true."""
        then = {varied.setting.path: varied.setting.value for varied in result.ranges}
        return self.run.is_for_this_scope and variant(self._bench.bound, then) == self.run.game.settings

    def _context(self) -> dict[str, Any]:
        offer, result = self._offer, self.run.result
        if holds := result is not None and self._still_holds(result):
            now = partial(find_settings, self._bench.bound, options=self._scope.options)
            ranges = (replace(varied, setting=now(varied.setting.path)[0]) for varied in result.ranges)
            result = replace(result, ranges=tuple(ranges))
        return {"offer": offer, "picks": self._picks, "result": result, "outdated": not holds}


class RankSection(StudySection):
    """What matters: the settings in order of their effect on one figure."""

    form_template, answer_template = "rank.html", "ranked.html"
    pick_hint = "Click a bar to make that change."

    def _handlers(self) -> dict[str, Handler]:
        return {"adopt": self._row_picked}

    def _row_picked(self, event: Event) -> None:
        if self.run.result and (change := event.item(self.run.result.adoptions())):
            self._adopt(change)

    def _inputs(self) -> dict[str, Any]:
        offer, among = self._offer, self._typed["among"]
        chosen = offer.sections.get(among, offer.tunables).values()
        paths = [it.path for it in (offer.columns[among].settings if among in offer.columns else chosen)]
        return {"metric": self._typed["metric"], "settings": paths}

    def _context(self) -> dict[str, Any]:
        offer = self._offer
        among = {"": f"All settings ({len(offer.tunables)})"}
        among |= {name: f"{name} ({len(tunables)})" for name, tunables in offer.sections.items()}
        among |= {key: f"{it.shared.full_label} ({len(it.rows)})" for key, it in offer.columns.items()}
        return {"metrics": offer.metrics, "sections": among, "words": VERDICT_WORDS}


class VarietySection(StudySection):
    """It maps the puzzles that Tune has measured, so its progress and Stop are those of Tune's toolbar."""

    form_template, pick_hint = "variety.html", ""

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(study, bench, scope)
        self._axes: tuple[str | None, str | None] = (None, None)
        self._sample: Sample[Any] | None = None
        scope.param.watch(lambda _: self._redraw(), "sample")

    def set_shown(self, shown: bool) -> None:
        super().set_shown(shown)
        self._redraw()

    def _edit(self, event: Event) -> None:
        across, up = event.text("across"), event.text("up")
        # Choosing for one axis what the other has swaps them.
        if across == up and self.run.result:
            across, up = self.run.result.up.name, self.run.result.across.name
        self._axes = (across, up)
        self._redraw()

    def _redraw(self) -> None:
        sample, game = self._scope.sample, type(self._bench.bound)

        async def draw() -> None:
            self.run.result = await asyncio.to_thread(variety_in, game, sample, *self._axes)
            self._sample = sample
            self._show()

        if self._shown and sample is not None and len(sample.focus):
            self._bench.tasks.start(self, draw)

    def _describe(self, deal: Deal) -> str:
        return describe_deal(self._bench.game, self._sample, deal)

    def _context(self) -> dict[str, Any]:
        is_current = self._sample and self._scope.is_current(self._sample, self._bench.settings)
        return {"metrics": self._offer.plain_metrics, "outdated": not is_current}
