"""The spec's checks and the findings, with the puzzles behind each check."""

import asyncio
from typing import Any

from workbench.engine.metrics import Check, Sample
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface
from workbench.ui.tune.charts import describe_deal
from workbench.ui.tune.editor import LOOK

_ORDER = ("fail", "relaxed", "needs people", "pass")


class Verdicts:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.checks: list[Check] = []
        self._findings: list[str] = []
        self._sample: Sample[Any] | None = None
        self._opened = ""
        self.current = False
        self.surface = surface(LOOK, {"check": self._toggle, "play": self._play})
        self._show()

    def panel(self) -> Any:
        return self.surface

    def outdate(self) -> None:
        self.current = False
        self._show()

    async def judge(self, sample: Sample[Any]) -> None:
        game = self._bench.game
        self.checks, self._findings = await asyncio.to_thread(
            lambda: (game.checks(sample), game.findings(sample))
        )
        self._sample, self.current = sample, True
        self._show()

    def _open_check(self) -> Check | None:
        return next((check for check in self.checks if check.name == self._opened), None)

    def _toggle(self, event: Event) -> None:
        self._opened = "" if event.value == self._opened else event.value
        self._show()

    def _play(self, event: Event) -> None:
        if (check := self._open_check()) and (deal := event.item(check.deals)):
            self._bench.play(deal, None)

    def _show(self) -> None:
        opened = self._open_check()
        deals = (
            [describe_deal(self._bench.game, self._sample, deal) for deal in opened.deals] if opened else []
        )
        self.surface.show(
            "verdicts.html",
            checks=sorted(self.checks, key=lambda check: _ORDER.index(check.verdict)),
            noun=self._bench.game.noun,
            findings=self._findings,
            opened=opened,
            deals=deals,
            current=self.current,
        )
