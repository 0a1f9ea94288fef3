"""The spec's checks and the findings, with the puzzles behind each check."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from workbench.engine.errors import WorkbenchError
from workbench.engine.extras import groups_of, metrics_of
from workbench.engine.goals import among, read_goal
from workbench.engine.metrics import WORST_FIRST, Check, Sample
from workbench.studies.basis import Basis, metric_named
from workbench.studies.sampling.samples import checks_with_dealing
from workbench.studies.shortcuts.study import shortcut_check_names, shortcut_checks
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.studies.section import StudyRun
from workbench.ui.tune.charts import describe_deal
from workbench.ui.tune.editor import LOOK


class Verdicts:
    def __init__(self, bench: Bench, scope: Scope, on_shortcuts: Callable[[], object]) -> None:
        self._bench, self._on_shortcuts = bench, on_shortcuts
        self._spec_checks: list[Check] = []
        # A search takes too long to follow every move of a slider, so these wait to be asked for.
        self._shortcuts: StudyRun[list[Check]] = StudyRun(bench, scope, self._shortcuts_changed, "checks")
        self._findings: list[str] = []
        self._sample: Sample[Any] | None = None
        self._opened = ""
        self.current = self._shown = False
        self._goal_problem = self._goal_typed = ""
        handlers = {"check": self._toggle, "play": self._play, "shortcuts": self._search}
        handlers |= {"goal": self._add_goal, "drop": self._drop_goal}
        self.surface = surface(LOOK, handlers, bench.tell)
        self._show()

    def panel(self) -> Any:
        return stack(self._shortcuts.status, self.surface)

    @property
    def checks(self) -> list[Check]:
        return self._spec_checks + ((self._shortcuts.result or []) if self._shortcuts.is_current else [])

    @property
    def lacks_shortcuts(self) -> bool:
        if self._shortcuts.is_current:
            return False
        game = self._bench.bound
        return bool(shortcut_check_names(game, Basis(game.name, "any", game.deal_for("any").options, 0)))

    def outdate(self) -> None:
        self.current = False
        # Listing a game's shortcuts under new settings is slow, and the plots come first.
        if self._shown:
            self._show()

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        if shown:
            self._show()

    async def judge(self, sample: Sample[Any]) -> None:
        game = type(self._bench.bound)
        self._spec_checks, self._findings = await asyncio.to_thread(
            lambda: (checks_with_dealing(game, sample), game(sample.settings).findings(sample))
        )
        self._sample, self.current = sample, True
        self._show()

    def _add_goal(self, event: Event) -> None:
        bench, text = self._bench, event.text("goal").strip()
        try:
            goal = read_goal(text, partial(metric_named, bench.bound))
            among(goal, groups_of(bench.bound), bench.game.group_option)
            self._goal_problem = self._goal_typed = ""
            self._set_goals(dict.fromkeys((*bench.settings.goals, text)))
        except WorkbenchError as error:
            self._goal_problem, self._goal_typed = str(error), text
        self._show()

    def _drop_goal(self, event: Event) -> None:
        self._set_goals(goal for goal in self._bench.settings.goals if goal != event.value)

    def _set_goals(self, goals: Iterable[str]) -> None:
        self._bench.workspace.edit({f"{self._bench.game.name}.goals": list(goals)})

    def _search(self, _: Event) -> None:
        checks = partial(shortcut_checks, type(self._bench.bound), self._bench.settings)
        self._shortcuts.start("Looking for shortcuts", checks)

    def _shortcuts_changed(self) -> None:
        self._show()
        self._on_shortcuts()

    def _open_check(self) -> Check | None:
        return next((check for check in self.checks if self.current and check.name == self._opened), None)

    def _toggle(self, event: Event) -> None:
        self._opened = "" if event.value == self._opened else event.value
        self._show()

    def _play(self, event: Event) -> None:
        if (check := self._open_check()) and (deal := event.item(check.deals)):
            self._bench.play(deal, None)

    def _show(self) -> None:
        game, opened = self._bench.bound, self._open_check()
        self.surface.show(
            "verdicts.html",
            checks=sorted(self.checks, key=lambda check: WORST_FIRST.index(check.verdict)),
            game=game,
            findings=self._findings,
            opened=opened,
            deals=opened and [describe_deal(type(game), self._sample, deal) for deal in opened.deals],
            current=self.current,
            lacks_shortcuts=self.lacks_shortcuts,
            goal_typed=self._goal_typed,
            goal_problem=self._goal_problem,
            metrics=(*metrics_of(game), *game.shortcut_metrics()),
            searching=self._shortcuts.running,
        )
