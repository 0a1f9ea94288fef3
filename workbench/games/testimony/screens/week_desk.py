"""The weekly rotation: each day's difficulty, and a week to play."""

from workbench.engine.deals import Deal
from workbench.engine.metrics import Row
from workbench.engine.words import humanised
from workbench.games.testimony.content.pieces import Hand
from workbench.games.testimony.content.settings import DAYS
from workbench.games.testimony.screens.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.desk import Desk
from workbench.ui.kit.surface import Event


class WeekDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self.seed = "1"
        self._days: list[tuple[Deal, Hand, Row]] = []

    def on_change(self, event: Event) -> None:
        self.seed = event.text("seed")
        self.edit("week", list(event.fields.get("difficulty", ())))
        self.refresh()

    def on_play(self, event: Event) -> None:
        if day := event.item(self._days):
            self.bench.play(day[0], None)

    def refresh(self) -> None:
        game, seed = self.bench.bound, self.seed

        def week() -> list[tuple[Deal, Hand, Row]]:
            from workbench.games.testimony.generator.generator import week_deals

            deals = week_deals(game.settings, seed)
            return [(deal, game.puzzle(deal).hand, game.measure(deal)) for deal in deals]

        self.work_out("_days", week)

    def show(self) -> None:
        self.paint(
            "week.html",
            days=zip(DAYS, self.settings.week, strict=True),
            dealt=[] if self.problem else self._days,
            difficulties={name: humanised(name) for name in self.settings.difficulties},
        )
