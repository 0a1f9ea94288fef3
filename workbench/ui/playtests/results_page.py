"""The Playtests page: the verdict, where players struggled, their runs, and the bots on the same puzzles."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby, islice
from typing import Any

from workbench.design.loading import shipped
from workbench.design.tables import write_rows
from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.errors import WorkbenchError
from workbench.engine.estimates import Estimate, amount, rate
from workbench.engine.game import Challenge, GameType
from workbench.engine.registry import game_named
from workbench.engine.runs import bots_of
from workbench.engine.user_code import extras_of
from workbench.engine.words import counted, humanised
from workbench.store.database import off_the_loop
from workbench.store.played_runs import PlayedRun
from workbench.store.playtests import Playtest
from workbench.studies.playtests.arms import has_same_puzzles, kept_in
from workbench.studies.playtests.results import (
    BOT_GAMES,
    WON,
    Failures,
    bot_result,
    event_rows,
    people_results,
    player_numbers,
    run_rows,
    runs_as_json,
)
from workbench.studies.playtests.verdicts import SCRIPTED, compared
from workbench.ui.kit.layout import Slot
from workbench.ui.kit.pacing import quiet_moment
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.playtests.recorded_page import LOOK
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.web import frame
from workbench.ui.web.frame import Masthead
from workbench.ui.web.links import Link
from workbench.ui.web.site import Site

_REFRESH_SECONDS = 4
_MOST_RUNS_LISTED = 100
_MOST_SPOTS_LISTED = 6
_GAMES_A_JOB = 10
_MOST_RUNS_REPLAYED = 500
_MOST_FAILURES_SHOWN = 12
_PLAYERS, _BOTS = "Players", "Bots"

_bars = partial(Plot, "bars", horizontal=True)


class ResultsPage:
    """All reading is done by the task `self`, so opening another playtest ends that of the last."""

    def __init__(self, site: Site, key: str, day: str = "") -> None:
        self._designs, self._store, self._workers = site.designs, site.playtests, site.pool.workers()
        self.masthead = Masthead(site.home, "playtests")
        self.masthead.show()
        self._tasks, self.plots = self.masthead.tasks, Slot()
        self.cards: list[PlotCard] = []
        handlers: dict[str, Handler] = {
            "choose": lambda event: self._choose(event.value),
            "day": lambda event: self._choose(self._key, event.value),
            "arm": lambda event: self._open(self._key, event.value),
            "toggle": lambda event: self._change(self._store.set_open, event.value == "open"),
            "rename": lambda event: self._change(self._store.rename, event.text("title")),
            "delete": self._delete,
            "ask": self._ask,
            "export": lambda event: self._tasks.start((self, "export"), lambda: self._export(event.value)),
        }
        self.overview = surface(LOOK, handlers, self.masthead.warn)
        self._open(key, day=day)

    def _choose(self, key: str, day: str = "") -> None:
        self._open(key, day=day)
        self.overview.set_address(f"?id={self._key}" + f"&day={self._day}" * bool(day))

    def _open(self, key: str, arm: str = "", day: str = "") -> None:
        """Of a daily link, all but the list of days is about one day: by default, the last with a player."""
        self._tasks.cancel(self)
        self._known = {playtest.id: playtest for playtest in self._store.all()}
        self._key = key if key in self._known else next(iter(self._known), "")
        self._asking = self._problem = ""
        self._day: int | None = None
        self._stamp: object = None
        self._shown: dict[str, Any] = {}
        self._bots: dict[str, list[dict[str, float]]] = {}
        self._failed: list[tuple[Challenge, Estimate]] = []
        self.plots.layout.visible = False
        if not self._key:
            self.overview.show("overview.html", playtest=None)
            return
        self._playtest = playtest = self._known[self._key]
        if playtest.first_day:
            played = {str(each): each for each in self._store.dailies.played_days(playtest.id)}
            self._day = played.get(day) or max(played.values(), default=1)
        self._numbers = [self._day] if self._day else playtest.numbers
        self._arm = arm if arm in (each.name for each in playtest.arms) else ""
        self._game: GameType | None = None
        try:
            self._game = game_named(playtest.game)
        except WorkbenchError as error:
            self._problem = f"Its game is missing or broken. {error}"
        self._same_puzzles = cache(partial(has_same_puzzles, self._designs, playtest))
        self._failures = Failures(self._designs, playtest, self._store.moves_of)
        self._tasks.start(self, self._load)

    async def keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            if self._key and not self._tasks.is_running(self):
                self._tasks.start(self, self._refresh)

    async def _load(self) -> None:
        await self._refresh()
        if self._game:
            try:
                await self._play_bots()
            except WorkbenchError as error:
                self._show_overview(str(error))
            await self._show_plots(self._game)

    async def _refresh(self) -> None:
        if (stamp := await asyncio.to_thread(self._store.stamp, self._key)) == self._stamp:
            return
        runs, self._shown = await asyncio.to_thread(self._read, self._playtest)
        self._arm = self._arm or min((run.arm for run in runs), default="A")
        self._runs, self._stamp = [run for run in runs if run.arm == self._arm], stamp
        self._show_overview()
        if self._game:
            self._failed = await asyncio.to_thread(self._failures.among, self._runs[-_MOST_RUNS_REPLAYED:])
            self._show_overview(self._failures.problem)
            await self._show_plots(self._game)

    def _read(self, playtest: Playtest) -> tuple[list[PlayedRun], dict[str, Any]]:
        runs, game = self._store.runs(playtest.id, False, self._day), self._game
        fitting = game(shipped(game.name)).fitting() if game and len(playtest.arms) > 1 else None
        by_puzzle = groupby(self._store.spots(playtest.id, self._day), lambda spot: spot.number)
        most_spots = _MOST_SPOTS_LISTED * len(playtest.arms)
        return runs, {
            "run_count": len(runs),
            "all_runs": self._store.run_count(playtest.id),
            "days": self._store.days(playtest.id) if playtest.first_day else [],
            "players": player_numbers(runs),
            "listed": runs[: -_MOST_RUNS_LISTED - 1 : -1],
            "given": [run.rating for run in runs if run.rating],
            "comparison": fitting and compared(playtest, fitting, runs, self._same_puzzles()),
            "spots": {number: list(islice(spots, most_spots)) for number, spots in by_puzzle},
        }

    async def _play_bots(self) -> None:
        opened = partial(kept_in, self._designs, self._playtest, self._arm)
        puzzles = await asyncio.to_thread(lambda: list(map(opened, self._numbers)))
        attempts = range(1, math.ceil(BOT_GAMES / len(puzzles)) + 1)
        batches = [attempts[start : start + _GAMES_A_JOB] for start in range(0, len(attempts), _GAMES_A_JOB)]
        games = await asyncio.to_thread(lambda: [kept.run().game for kept in puzzles])
        submit = self._workers.executor.submit
        for bot in bots_of(games[0]):
            jobs = [
                asyncio.wrap_future(submit(bot_result, game, kept, bot, batch, extras_of(game.name)))
                for game, kept in zip(games, puzzles, strict=True)
                if bot in bots_of(game)
                for batch in batches
            ]
            try:
                self._bots[f"{humanised(bot)} bot"] = list(chain(*await asyncio.gather(*jobs)))
            except WorkbenchError as error:
                self.masthead.warn(f"The {bot} bot is left out of the plots. {error}")

    def _show_overview(self, problem: str = "") -> None:
        self._problem = self._problem or problem
        if not self._shown:
            return
        playtest = self._playtest
        self.overview.keep(playtest.id)
        self.overview.show(
            "overview.html",
            playtest=playtest,
            game=self._game or {"title": playtest.game, "noun": "puzzle"},
            group=self._game.group_of(playtest.first.options) if self._game else {},
            problem=self._problem,
            titles={key: f"{each.title} ({each.created[:10]})" for key, each in self._known.items()},
            address=lambda number, *rest: address_of(playtest, playtest.deal(number), *rest),
            arm=self._arm,
            day=self._day,
            asking=self._asking,
            scripted=SCRIPTED,
            **self._shown,
        )

    def _plots_of(self, game: GameType) -> dict[str, Plot]:
        """By question."""
        deals = tuple(map(self._playtest.deal, self._numbers))
        who = "scripted players" if self._playtest.is_scripted else "people"
        rows = (who.capitalize(), f"{who.capitalize()} who stopped early")
        results = dict(zip(rows, people_results(self._runs), strict=True)) | self._bots
        plots = {}
        if game.challenge_noun or len(deals) > 1:
            noun = game.challenge_noun or game.noun
            plots[f"Which {noun}s do {who} fail?"] = _failures_plot(noun, self._failed)
        for label in dict.fromkeys(label for games in results.values() for each in games for label in each):
            question = "Who wins?" if label == WON else f"{label}: how do {who} and bots compare?"
            plots[question] = comparison(label, results, deals)
        return plots

    async def _show_plots(self, game: GameType) -> None:
        plots = await asyncio.to_thread(self._plots_of, game)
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
        self.overview.go_to(address_of(self._playtest, deal, self._arm))

    def _ask(self, event: Event) -> None:
        self._asking = event.value
        self._show_overview()

    def _delete(self, _: Event) -> None:
        if self._asking == "delete":
            self._change(self._store.delete)

    def _change(self, change: Callable[..., None], *arguments: object) -> None:
        key, self._asking = self._key, ""

        async def work() -> None:
            await off_the_loop(change, key, *arguments)
            self._open(self._key, self._arm, str(self._day))

        self._tasks.start((self, "change"), work)

    async def _export(self, kind: str) -> None:
        designs, store, playtest = self._designs, self._store, self._store.get(self._key)

        def written() -> tuple[str, bytes]:
            if kind == "events":
                return "playtest-events.csv", write_rows(event_rows(designs, store, playtest), "csv")
            if kind == "json":
                return "playtest-runs.json", runs_as_json(designs, playtest, store.runs(playtest.id))
            return "playtest-runs.csv", write_rows(
                run_rows(designs, playtest, store.runs(playtest.id)), "csv"
            )

        self.overview.download(*await asyncio.to_thread(written))


def comparison(
    label: str, results: Mapping[str, Sequence[Mapping[str, float]]], deals: tuple[Deal, ...]
) -> Plot:
    """One figure for people and for each bot."""
    estimate, axis = (rate, "Share of games won") if label == WON else (amount, label)
    marks = []
    for player, games in results.items():
        if any(label in game for game in games):
            value = estimate([game.get(label, math.nan) for game in games])
            marks.append(Mark(player, value, _BOTS if player.endswith(" bot") else _PLAYERS, deals))
    has_bots = any(mark.series == _BOTS for mark in marks)
    caption = "The bots play the same puzzles." if has_bots else "The bots are playing…"
    return _bars(marks, "Player", axis, percent=label == WON, caption=caption, series_order=(_PLAYERS, _BOTS))


def _failures_plot(noun: str, failures: Sequence[tuple[Challenge, Estimate]]) -> Plot:
    failed = [(challenge, share) for challenge, share in failures if share.value > 0]
    marks = [Mark(each.label, share, deals=(each.deal,)) for each, share in failed[:_MOST_FAILURES_SHOWN]]
    caption = f"Players have met {counted(len(failures), noun)}, and somebody has failed {len(failed)}."
    if not failed:
        caption = f"Nobody has {'failed' if failures else 'finished'} one yet."
    return _bars(marks, noun.capitalize(), "Share who failed it", percent=True, caption=caption)


def results_page(site: Site) -> Any:
    page = ResultsPage(site, *(frame.arguments().get(name, [""])[-1] for name in ("id", "day")))
    page.masthead.tasks.start((page, "refresh"), page.keep_fresh)
    return frame.document("Playtests · Workbench", page.masthead.surface, page.overview, page.plots.layout)


def address_of(
    playtest: Playtest, deal: Deal, arm: str = "A", run: int | None = None, at: int | None = None
) -> str:
    """On one of the playtest's puzzles. A `run` is replayed, or shown as it stood after `at` moves."""
    link = Link(design=playtest.arm(arm).design_id, seed=deal.seed, number=deal.number, options=deal.options)
    if deal == playtest.deal(deal.number):
        link = replace(link, tested=f"{playtest.id}.{arm}.{deal.number}")
    if run is not None:
        link = replace(link, played_run=str(run), replay=at is None, at="" if at is None else str(at))
    return playtest.game + link.query()
