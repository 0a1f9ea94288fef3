"""The weekly rotation: each day's difficulty, and a week to play."""

import asyncio
from typing import Any, NamedTuple

from workbench.engine.deals import Deal
from workbench.engine.metrics import Row
from workbench.engine.words import humanised
from workbench.games.testimony.content.pieces import Hand
from workbench.games.testimony.content.settings import DAYS, TestimonySettings
from workbench.games.testimony.screens.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface


class Day(NamedTuple):
    deal: Deal
    hand: Hand
    figures: Row


class WeekDesk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._seed = "1"
        self._days: list[Day] = []
        self._shown = True
        self.surface = surface(LOOK, {"change": self._change, "play": self._play}, self._show)
        bench.workspace.watch(bench.game.name, self._deal)

    def panel(self) -> Any:
        return self.surface

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._deal()

    def _change(self, event: Event) -> None:
        self._seed = event.text("seed")
        self._bench.workspace.edit({"testimony.week": list(event.fields.get("difficulty", ()))})
        self._deal()

    def _play(self, event: Event) -> None:
        if day := event.item(self._days):
            self._bench.play(day.deal, None)

    def _deal(self) -> None:
        async def work() -> None:
            self._days = await asyncio.to_thread(self._week, self._bench.settings, self._seed)
            self._show("")

        if self._shown:
            self._bench.tasks.start(self, work, self._show)

    def _week(self, settings: TestimonySettings, seed: str) -> list[Day]:
        from workbench.games.testimony.generator.generator import week_deals

        game = self._bench.game(settings)
        return [Day(deal, game.puzzle(deal).hand, game.measure(deal)) for deal in week_deals(settings, seed)]

    def _show(self, problem: str) -> None:
        self.surface.show(
            "week.html",
            seed=self._seed,
            days=zip(DAYS, self._bench.settings.week, strict=True),
            dealt=[] if problem else self._days,
            difficulties={name: humanised(name) for name in self._bench.settings.difficulties},
            problem=problem,
        )
