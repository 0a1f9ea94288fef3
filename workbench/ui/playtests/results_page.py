"""The Playtests page: people's runs, and their results beside the bots' on the same puzzles."""

import asyncio
import math
from dataclasses import replace
from typing import Any

from workbench.design.tables import write_rows
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, mean
from workbench.engine.game import Challenge
from workbench.engine.settings import Settings
from workbench.engine.words import humanised
from workbench.games import game_named
from workbench.lab.playtests import (
    BOT_GAMES,
    WON,
    Failures,
    bot_result,
    people_results,
    run_rows,
    runs_as_json,
)
from workbench.lab.store.database import off_the_loop
from workbench.lab.store.playtests import PlayedRun, Playtest
from workbench.ui.kit.layout import Slot
from workbench.ui.kit.pacing import quiet_moment
from workbench.ui.kit.surface import Event, surface
from workbench.ui.playtests.player_page import LOOK
from workbench.ui.playtests.plots import PEOPLE_ROWS, comparison, failures_plot
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.plots.marks import Plot
from workbench.ui.web import frame
from workbench.ui.web.links import Link
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site

_REFRESH_SECONDS = 4
_MOST_RUNS_LISTED = 100
_GAMES_A_JOB = 10
_MOST_RUNS_REPLAYED = 500


def address_of(playtest: Playtest, deal: Deal, run: PlayedRun | None = None) -> str:
    """A designer's page on one of the playtest's puzzles, replaying `run` if one is given."""
    link = Link(design=playtest.design_id, seed=deal.seed, number=deal.number, options=deal.options)
    return playtest.game + (replace(link, played_run=str(run.id), replay=True) if run else link).query()


class ResultsPage:
    def __init__(self, site: Site, key: str) -> None:
        self._site, self._store = site, site.playtests
        self._workers = site.pool.workers()
        self.masthead = Masthead(site.home, "playtests")
        self.masthead.show()
        self._playtest: Playtest | None = None
        self._runs: list[PlayedRun] = []
        self._bots: dict[str, list[dict[str, float]]] = {}
        self._failed: list[tuple[Challenge, Estimate]] = []
        self.cards: list[PlotCard] = []
        self._painting = asyncio.Lock()
        self.plots = Slot()
        handlers = {"choose": self._chosen, "toggle": self._toggle, "export": self._export}
        self.overview = surface(LOOK, handlers, self.masthead.warn)
        self._open(key)

    def _chosen(self, event: Event) -> None:
        self._open(event.value)
        self.overview.set_address(f"?id={self._store.get(event.value).id}")

    def _open(self, key: str) -> None:
        known = self._store.all()
        self._playtest = next(
            (playtest for playtest in known if playtest.id == key), known[0] if known else None
        )
        self._bots, self._runs, self._failed = {}, [], []
        self.plots.layout.visible = False
        if self._playtest is None:
            self.overview.show("overview.html", playtest=None)
        else:
            self._failures = Failures(self._playtest, self._settings(self._playtest))
            self.masthead.tasks.start((self, "load"), self._load)

    def _settings(self, playtest: Playtest) -> Settings:
        return self._site.designs.get(playtest.design_id)[playtest.game]

    async def _load(self) -> None:
        await self._refresh()
        await self._play_bots()
        await self._show_plots()

    async def keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            await self._refresh()

    async def _refresh(self) -> None:
        playtest = self._playtest
        if playtest is None:
            return
        failures = self._failures
        runs = await asyncio.to_thread(self._store.runs, playtest.id)
        failed = await asyncio.to_thread(failures.among, runs[-_MOST_RUNS_REPLAYED:])
        if playtest is self._playtest:
            self._runs, self._failed = runs, failed
            self._show_overview(playtest)
            await self._show_plots()

    async def _play_bots(self) -> None:
        playtest = self._playtest
        if playtest is None:
            return
        settings = self._settings(playtest)
        attempts = range(1, math.ceil(BOT_GAMES / playtest.puzzles) + 1)
        batches = [attempts[start : start + _GAMES_A_JOB] for start in range(0, len(attempts), _GAMES_A_JOB)]
        submit, results = self._workers.executor.submit, {}
        for bot in game_named(playtest.game).bots(settings):
            jobs = [
                asyncio.wrap_future(
                    submit(bot_result, playtest.game, settings, playtest.deal(number), bot, batch)
                )
                for number in playtest.numbers
                for batch in batches
            ]
            results[f"{humanised(bot)} bot"] = [
                game for games in await asyncio.gather(*jobs) for game in games
            ]
        self._bots = results

    def _show_overview(self, playtest: Playtest) -> None:
        rows = run_rows(playtest, self._runs)
        listed = [
            (row, address_of(playtest, playtest.deal(run.number), run))
            for row, run in list(zip(rows, self._runs, strict=True))[::-1][:_MOST_RUNS_LISTED]
        ]
        self.overview.show(
            "overview.html",
            playtest=playtest,
            game=game_named(playtest.game),
            titles={each.id: f"{each.title} ({each.created[:10]})" for each in self._store.all()},
            rows=rows,
            listed=listed,
            rating=mean([run.rating for run in self._runs if run.rating]),
            design_link=address_of(playtest, playtest.first),
        )

    def _plots_of(self, playtest: Playtest) -> dict[str, Plot]:
        """By question."""
        game, deals = game_named(playtest.game), tuple(map(playtest.deal, playtest.numbers))
        results = dict(zip(PEOPLE_ROWS, people_results(self._runs), strict=True)) | self._bots
        labels = dict.fromkeys(label for games in results.values() for game in games for label in game)
        plots = {}
        if game.challenge_noun or playtest.puzzles > 1:
            noun = game.challenge_noun or game.noun
            plots[f"Which {noun}s do people fail?"] = failures_plot(noun, self._failed)
        for label in labels:
            question = "Who wins?" if label == WON else f"{label}: how do people and bots compare?"
            plots[question] = comparison(label, results, deals)
        return plots

    async def _show_plots(self) -> None:
        async with self._painting:
            if self._playtest is None:
                return
            plots = self._plots_of(self._playtest)
            if len(self.cards) != len(plots):
                self.cards = [PlotCard(self._play, self._describe) for _ in plots]
                self.plots.fill(card_grid(*(card.panel() for card in self.cards)))
            self.plots.layout.visible = True
            for card, (question, plot) in zip(self.cards, plots.items(), strict=True):
                if not card.has_figure:
                    await quiet_moment()
                card.show(question, plot)

    def _describe(self, deal: Deal) -> str:
        labels = (challenge.label for challenge, _ in self._failed if challenge.deal == deal)
        return next(labels, f"Number {deal.number}")

    def _play(self, deal: Deal) -> None:
        if self._playtest:
            self.overview.go_to(address_of(self._playtest, deal))

    def _toggle(self, _: Event) -> None:
        async def work() -> None:
            if playtest := self._playtest:
                await off_the_loop(self._store.set_open, playtest.id, not playtest.is_open)
                if playtest is self._playtest:
                    self._playtest = self._store.get(playtest.id)
                    self._show_overview(self._playtest)

        self.masthead.tasks.start((self, "toggle"), work)

    def _export(self, event: Event) -> None:
        if self._playtest and event.value == "json":
            self.overview.download("playtest-runs.json", runs_as_json(self._playtest, self._runs))
        elif self._playtest:
            self.overview.download(
                "playtest-runs.csv", write_rows(run_rows(self._playtest, self._runs), "csv")
            )


@frame.naming_store_faults
def results_page(site: Site) -> Any:
    page = ResultsPage(site, "".join(frame.arguments().get("id", ())[-1:]))
    page.masthead.tasks.start((page, "refresh"), page.keep_fresh)
    return frame.document("Playtests · Workbench", page.masthead.surface, page.overview, page.plots.layout)
