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
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.section import Section, StudySection

_EFFORTS = {"1": "the usual search", "4": "a long search", "16": "a very long search"}
_EVERY = "every"


class CloseSection(Section):
    """Close it, for the chosen group. Its result becomes an edit as soon as it is there."""

    form_template = "close.html"

    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope, harden.command)
        self._applied = self.run.result  # One that comes back after a reload has had its turn.

    def _handlers(self) -> dict[str, Handler]:
        return {"drop": self._drop}

    def _start(self, event: Event) -> None:
        if not self.run.running:
            self._edit(event)
            most, grade = self._typed["most"].removesuffix("%") + "%", bool(self._typed["grade"])
            # It closes the group as players meet it, whatever else Tune is narrowed to.
            group = self._bench.game.group_of(self._scope.options)
            self.run.start(
                harden.doing, self._bound(harden, most=most, grade=grade, options=group, count=None)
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
        kept = [foil for foil in self._bench.settings.foils if foil not in self._foils()]
        self._bench.workspace.edit({f"{self._bench.game.name}.foils": kept})

    def _foils(self) -> list[Foil]:
        return foils_for(self._bench.bound, self._scope.options)

    def _context(self) -> dict[str, Any]:
        return {"foils": self._foils(), "result": self.run.result if self.run.is_current else None}


class ShortcutsSection(StudySection):
    form_template, answer_template, pick_hint = "shortcuts.html", "loopholes.html", ""
    plays_as_measured = True
    _opened: tuple[str, str] | None = None

    def _handlers(self) -> dict[str, Handler]:
        return {
            "open": self._toggle,
            "play": partial(self._picked, False),
            "watch": partial(self._picked, True),
        }

    def panel(self) -> Any:
        closing = (self.closing.form, self.closing.run.status)
        return stack(self.form, self.run.status, *closing, self.answer, self._plot)

    @cached_property
    def closing(self) -> CloseSection:
        return CloseSection(self._bench, self._scope)

    def set_shown(self, shown: bool) -> None:
        super().set_shown(shown)
        self.closing.set_shown(shown)

    def _start(self, event: Event) -> None:
        self._edit(event)
        shortcuts, wanted = self._bound(self._study), self._scope.count
        left_out = self._bench.game.group_option if self._typed["among"] == _EVERY else None
        effort = float(self._typed["effort"]) if self._typed["effort"] in _EFFORTS else 1.0

        def study(options: dict[str, str], count: int, **how: Any) -> Shortcuts:
            # The first findings must come quickly, so they are of the chosen group, by the usual search.
            if count < wanted:
                return shortcuts(options=options, count=count, **how)
            asked = {name: value for name, value in options.items() if name != left_out}
            return shortcuts(effort=effort, options=asked, count=count, **how)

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
            self._replay(deal, found.plan if watching else None)

    def _settings_of(self, deal: Deal) -> Any:
        """The design that was measured, since a later one may deal another puzzle."""
        return self.run.game.settings

    def _play(self, deal: Deal) -> None:
        plan = deal.plan if isinstance(deal, ShortcutDeal) else None
        self._replay(Deal(deal.seed, deal.number, deal.options), plan)

    def _replay(self, deal: Deal, plan: Any) -> None:
        game = self.run.game

        async def work() -> None:
            moves = () if plan is None else await asyncio.to_thread(moves_of, game, deal, plan)
            self._bench.play(deal, game.settings, moves)

        self._bench.tasks.start((self, "play"), work)

    def _context(self) -> dict[str, Any]:
        group, opened = self._bench.game.group_option, self._open_finding()
        return {
            "groups": {"": f"the chosen {group}", _EVERY: f"every {group}"} if group else None,
            "efforts": _EFFORTS,
            "opened": opened,
            "deals": [self._describe(deal) for deal in opened.deals] if opened else [],
        }


def _key(found: Finding) -> tuple[str, str]:
    return found.probe.name, found.group
