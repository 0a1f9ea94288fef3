"""Shortcuts: what a player can get away with, and the puzzles on which they do."""

import asyncio
from functools import cached_property, partial
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.goals import Foil
from workbench.players.shortcuts.foiling import foils_for
from workbench.players.shortcuts.plans import moves_of
from workbench.studies.basis import Adoption
from workbench.studies.hardening.study import harden
from workbench.studies.shortcuts.findings import Finding, ShortcutDeal, Shortcuts
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.plots.cards import PlotCard
from workbench.ui.studies.section import StudySection
from workbench.ui.tune.charts import describe_deal

_EFFORTS = {"1": "the usual search", "4": "a long search", "16": "a very long search"}
_EVERY = "every"


class CloseSection(StudySection):
    """Close it, for the chosen group. Its result becomes an edit as soon as it is there."""

    _applied: object = None

    def _handlers(self) -> dict[str, Handler]:
        return {"edit": self._edit, "run": self._start, "drop": self._drop}

    def _edit(self, event: Event) -> None:
        self._typed = {"most": event.text("most").strip(), "grade": event.text("grade")}

    def _start(self, event: Event) -> None:
        if not self.run.running:
            self._edit(event)
            most = self._typed["most"].removesuffix("%") + "%"
            group = self._bench.game.group_of(self._scope.options)
            closing = self._bound(self._study, most=most, grade=bool(self._typed["grade"]))
            # It closes the group as players meet it, whatever else Tune is narrowed to.
            self.run.start(
                self._study.doing,
                lambda seed, workers, progress, **_: closing(
                    seed=seed, workers=workers, progress=progress, options=group
                ),
            )

    def _run_changed(self) -> None:
        result = self.run.result
        if result is not None and result is not self._applied and not self.run.running:
            self._applied = result
            if result.edits and self.run.game.settings != self._bench.settings:
                self.run.fail("The design was changed meanwhile, so nothing was applied. Close it again.")
            elif result.edits:
                self._adopt(Adoption("the rules to foil", result.edits))
                self.run.game = self._bench.bound
        self._show()

    def _drop(self, _: Event) -> None:
        foils = self._bench.settings.foils
        self._bench.workspace.edit(
            {f"{self._bench.game.name}.foils": [it for it in foils if it not in self._foils()]}
        )

    def _foils(self) -> list[Foil]:
        return foils_for(self._bench.bound, self._scope.options)

    def _draw(self) -> None:
        self.form.show(
            "close.html",
            typed=self._typed,
            noun=self._bench.game.noun,
            graded=self._bench.game.has_grades,
            foils=self._foils(),
            running=self.run.running,
            result=self.run.result if self.run.is_current else None,
        )


class ShortcutsSection(StudySection):
    _among, _effort = "", "1"
    _opened: tuple[str, str] | None = None

    @cached_property
    def card(self) -> PlotCard:
        keep = self._bench.keeping(lambda _: self.run.game.settings)
        return PlotCard(self._bar_picked, self._describe, plays_as_measured=True, keep=keep)

    def _handlers(self) -> dict[str, Handler]:
        picking = {"play": partial(self._picked, False), "watch": partial(self._picked, True)}
        return {"run": self._start, "open": self._toggle, **picking}

    def panel(self) -> Any:
        return stack(
            self.form, self.run.status, self.closing.form, self.closing.run.status, self.answer, self._plot
        )

    @cached_property
    def closing(self) -> CloseSection:
        return CloseSection(harden, self._bench, self._scope)

    def set_shown(self, shown: bool) -> None:
        super().set_shown(shown)
        self.closing.set_shown(shown)

    def _start(self, event: Event) -> None:
        game, shortcuts = self._bench.game, self._bound(self._study)
        self._among = event.text("among")
        self._effort = event.text("effort") if event.text("effort") in _EFFORTS else "1"
        left_out, full_effort = game.group_option if self._among == _EVERY else None, float(self._effort)
        wanted = self._scope.count

        def study(options: dict[str, str], count: int, **how: Any) -> Shortcuts:
            # The first findings must come quickly, so they are of the chosen group, by the usual search.
            if count < wanted:
                return shortcuts(options=options, count=count, **how)
            asked = {name: value for name, value in options.items() if name != left_out}
            return shortcuts(full_effort, options=asked, count=count, **how)

        self.run.start(self._study.doing, study, preview=True, glance=True)

    def _findings(self) -> tuple[Finding, ...]:
        return self.run.result.loopholes if self.run.result else ()

    def _open_finding(self) -> Finding | None:
        return next((found for found in self._findings() if _key(found) == self._opened), None)

    def _toggle(self, event: Event) -> None:
        if found := event.item(self._findings()):
            self._opened = None if _key(found) == self._opened else _key(found)
            self._show()

    def _picked(self, watching: bool, event: Event) -> None:
        if (found := self._open_finding()) and (deal := event.item(found.deals)):
            self._play(deal, found.plan if watching else None)

    def _bar_picked(self, deal: Deal) -> None:
        self._play(
            Deal(deal.seed, deal.number, deal.options), deal.plan if isinstance(deal, ShortcutDeal) else None
        )

    def _play(self, deal: Deal, plan: Any) -> None:
        """Under the design that was measured, since a later one may deal another puzzle."""
        bench, settings = self._bench, self.run.game.settings

        async def work() -> None:
            moves = partial(moves_of, self.run.game, deal, plan)
            bench.play(deal, settings, () if plan is None else await asyncio.to_thread(moves))

        bench.tasks.start((self, "play"), work)

    def _describe(self, deal: Deal) -> str:
        sample = self._scope.sample if self.run.is_current else None
        return describe_deal(self._bench.game, sample, deal)

    def _draw(self) -> None:
        game, result, opened = self._bench.game, self.run.result, self._open_finding()
        group = game.group_option
        self.form.show(
            "shortcuts.html",
            noun=game.noun,
            groups={"": f"the chosen {group}", _EVERY: f"every {group}"} if group else None,
            among=self._among,
            efforts=_EFFORTS,
            effort=self._effort,
            result=result,
            running=self.run.running,
            outdated=not self.run.is_current,
        )
        self._draw_plot(result, not self.run.is_current)
        self.answer.visible = result is not None
        if result is not None:
            self.answer.show(
                "loopholes.html",
                noun=game.noun,
                result=result,
                opened=opened,
                deals=[self._describe(deal) for deal in opened.deals] if opened else [],
                outdated=not self.run.is_current,
            )


def _key(found: Finding) -> tuple[str, str]:
    return found.probe.name, found.group
