"""Players: fit a bot to a playtest, and see what it predicts for puzzles that nobody has played."""

from collections.abc import Callable
from typing import Any

from workbench.engine.estimates import Estimate, rate
from workbench.store.playtests import Playtest
from workbench.studies.basis import Adoption
from workbench.studies.playtests.fitting import BotFit, fitted
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.section import Section


class PlayersSection(Section):
    form_template = "players.html"

    def __init__(self, bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope, f"fit {bench.served and bench.served.playtest_id}")
        scope.param.watch(self._show, "sample")

    def _handlers(self) -> dict[str, Handler]:
        return {"apply": self._apply}

    def _start(self, event: Event) -> None:
        if not (served := self._bench.served):
            return
        playtest = served.playtests.get(event.text("playtest"))

        def study(workers: Any, progress: Callable[[int], None], **_: Any) -> tuple[Playtest, BotFit]:
            runs = served.playtests.runs(playtest.id, with_moves=False)
            return playtest, fitted(served.designs, playtest, runs, event.text("bot"), workers, progress)

        self.run.start("Fitting", study)

    def _apply(self, _: Event) -> None:
        if self.run.result:
            self._adopt(Adoption("the fitted bot", self.run.result[1].closest))

    def _is_applied(self, fit: BotFit) -> bool:
        fitting = self._bench.bound.fitting()
        if fit.bot not in fitting.bots():
            return False
        return list(fitting.skills(fit.bot)[0].values()) == list(fit.closest.values())

    def _unplayed(self, playtest: Playtest, fit: BotFit) -> Estimate | None:
        """The bot's success on the puzzles that Tune has measured, less any that the playtest has."""
        sample, column = self._scope.sample, self._bench.bound.fitting().success_metric.format(fit.bot)
        if not (sample and self._scope.is_current(sample, self._bench.settings) and column in sample.focus):
            return None
        rows = sample.focus
        is_played = rows["number"].isin(playtest.numbers) & (sample.seed == playtest.first.seed)
        return rate(rows[~is_played][column])

    def _context(self) -> dict[str, Any]:
        game, served, fitting = self._bench.game, self._bench.served, self._bench.bound.fitting()
        playtest, fit = self.run.result or (None, None)
        is_open = served and not self._bench.workspace.view_only
        known = served.playtests.all() if served and is_open else []
        return {
            "is_served": is_open,
            "playtests": {each.id: each.title for each in known if each.game == game.name},
            "chosen": playtest.id if playtest else served and served.playtest_id,
            "bots": {name: name for name in fitting.bots()},
            "measure": fitting.measures[0],
            "playtest": playtest,
            "fit": fit,
            "applied": fit and self._is_applied(fit),
            "unplayed": self._unplayed(playtest, fit) if playtest and fit else None,
            "group": " ".join(game.group_of(self._scope.options).values()),
        }
