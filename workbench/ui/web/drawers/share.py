"""The Share drawer: a link, a playtest, files to hand on, and every link that opens with no password."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from workbench.design.collections.collection import Entry, PuzzleCollection
from workbench.design.collections.kept import Kept, stamped
from workbench.design.designs import Design
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.game import AnyGame
from workbench.engine.runs import Run
from workbench.store.database import off_the_loop
from workbench.store.designs import checked_name
from workbench.store.links import SIGNED, HeldPuzzle, ViewLink
from workbench.store.playtests import Playtest, check_puzzle_count
from workbench.studies.calendars.repeats import collections_of
from workbench.studies.playtests.arms import planned
from workbench.studies.sampling.samples import Progress, survey
from workbench.ui.documents.printing import printable_document
from workbench.ui.documents.reports import report_document
from workbench.ui.game_tabs import GameTabs
from workbench.ui.kit.surface import Event, surface
from workbench.ui.kit.tasks import with_progress
from workbench.ui.web.addresses import Addresses
from workbench.ui.web.frame import LOOK, Masthead
from workbench.ui.web.links import Link
from workbench.ui.web.own_pages import OWN_PAGE
from workbench.ui.web.site import Site
from workbench.ui.web.view_only import game_view, safe_seed

_SERVED = "served"


class LiveLink(NamedTuple):
    kind: str
    id: str
    about: str
    address: str
    made: str


def live_links(site: Site) -> Iterator[LiveLink]:
    dailies = site.playtests.dailies.live(site.last_read.collections)
    for each in site.playtests.all():
        if each.id in dailies if each.first_day else each.is_open:
            yield LiveLink(
                "daily" if each.first_day else "playtest", each.id, each.title, each.link, each.created
            )
    for view in site.designs.links.views():
        if view.id == SIGNED:
            yield LiveLink("view", view.id, "Any made before the upgrade, and not opened since", "", "")
        else:
            yield LiveLink("view", view.id, view.shown, f"view?id={view.id}", view.created)


def _completed(game: AnyGame, deal: Deal) -> Deal:
    return game.deal_for(deal.seed, deal.number, **deal.options)


class ShareDrawer:
    def __init__(self, site: Site, tabs: GameTabs, addresses: Addresses, masthead: Masthead) -> None:
        self._site, self._tabs, self._addresses = site, tabs, addresses
        self._bench, self._game = tabs.bench, tabs.bench.game
        self._playtest: Playtest | None = None
        self._wanted: object = None
        self._warning = self._closing = ""
        self._view: ViewLink | None = None
        self._reporting: int | None = None
        handlers = {
            "playtest": self._start_playtest,
            "view": self._make_view,
            "close": self._ask_to_close,
            "close_now": self._close,
            "report": lambda _: self._bench.tasks.start(self, self._report),
            "cancel": lambda _: self._bench.tasks.cancel(self),
            "print": self._print,
            "json": self._export,
        }
        self.surface = surface(LOOK, handlers, masthead.warn)

    def show(self) -> None:
        pages = {OWN_PAGE + name: f"Your page “{name}”" for name in self._site.pages}
        self.surface.show(
            "share_drawer.html",
            link=self._game.name + self._addresses.current().query(),
            viewable={self._game.name: f"This {self._game.noun}, with Tune", **pages},
            view=self._view,
            live=list(live_links(self._site)),
            closing=self._closing,
            title=f"{self._game.title} playtest",
            noun=self._game.noun,
            playtest=self._playtest,
            warning=self._warning,
            baselines=self._baselines(),
            sources=self._sources(),
            local_only=self._site.local_only,
            reporting=self._reporting,
            unfinished=self._bench.workspace.unfinished,
            store_problem=self._site.outbox.problem,
        )

    def _run(self) -> Run:
        if self._tabs.play.run is None:
            raise InputError(f"Deal a {self._game.noun} in Play first.")
        return self._tabs.play.run

    def _make_view(self, event: Event) -> None:
        site, play, game = self._site, self._tabs.play, self._bench.bound
        link, shown, deal = self._addresses.current(), event.text("shown"), play.deal
        on_table = play.run if link.puzzle else None

        async def work() -> None:
            if shown.startswith(OWN_PAGE):
                query = Link(design=link.design).query()
                self._view = await off_the_loop(site.designs.links.add_view, shown, query)
            else:
                run = on_table or await asyncio.to_thread(Run.start, game, _completed(game, deal))
                self._view = await off_the_loop(game_view, site, link, run)
            self.show()

        self._bench.tasks.start((self, "view"), work)

    def _ask_to_close(self, event: Event) -> None:
        self._closing = event.value
        self.show()

    def _close(self, event: Event) -> None:
        kind, _, key = event.value.partition(" ")

        async def work() -> None:
            if kind == "view":
                await off_the_loop(self._site.designs.links.close_view, key)
            else:
                await off_the_loop(self._site.playtests.set_open, key, False)
            self._view = self._playtest = None
            self.show()

        self._bench.tasks.start((self, event.value), work)

    def _starting_with(self, run: Run, designs: list[Design], count: int) -> Deal | PuzzleCollection:
        """A playtest's source. It is the deal alone, where the design deals that very puzzle."""
        check_puzzle_count(count)
        game, settings = self._game, designs[-1][self._game.name]
        deal = replace(run.deal, seed=safe_seed(self._site, designs[-1], run.deal.seed))
        with suppress(WorkbenchError):
            if HeldPuzzle.of(Run.start(game(settings), deal)) == HeldPuzzle.of(run):
                return _completed(game(designs[0][game.name]), deal)
        puzzles = [Kept.from_run(run)]
        if count > 1:
            following = game(designs[0][game.name]).following(deal)
            puzzles += planned(game, designs[:1], following, count - 1).puzzles[0]
        return PuzzleCollection("Play", game.name, tuple(map(Entry, puzzles)))

    def _baselines(self) -> dict[str, str]:
        snapshots = {each.design_id: f"Snapshot: {each.name}" for each in self._site.designs.snapshots()}
        return {"": "Nothing: one design", _SERVED: "The served design", **snapshots}

    def _sources(self) -> dict[str, str]:
        own = collections_of(self._bench.workspace.design, self._game.name)
        return {"": "Play, starting at this one", **{each.name: f"Collection: {each.name}" for each in own}}

    def _start_playtest(self, event: Event) -> None:
        game, site, design, asked = self._game, self._site, self._bench.workspace.design, self._tabs.play.deal
        against, name = event.text("against"), event.text("source")
        title = checked_name(event.text("title"), "playtest")
        baseline = [site.design() if against == _SERVED else site.designs.get(against)] if against else []
        designs, count = [*baseline, design], event.whole_number("puzzles", "The number of puzzles")
        play = self._tabs.play
        given = play.run if play.was_given and play.keeps_its_settings else None
        collection = design.collection(name) if name else None
        wanted = (title, designs, name, asked, given and play.held, count)
        is_confirmed = event.value == "anyway" and wanted == self._wanted

        def source() -> Deal | PuzzleCollection:
            if given and not collection:
                return self._starting_with(given, designs, count)
            return collection or _completed(game(designs[0][game.name]), asked)

        async def work() -> None:
            plan = await asyncio.to_thread(lambda: planned(game, designs, source(), count))
            self._playtest, self._warning = None, "" if is_confirmed else plan.warning
            if not self._warning:
                self._playtest = await off_the_loop(plan.stored, title, site.designs, site.playtests)
            self._wanted = wanted
            self.show()

        # Asking again for the very same one, as an impatient hand does, gives the same link.
        is_made = self._playtest and wanted == self._wanted
        if not (is_made or self._bench.tasks.is_running((self, "playtest"))):
            self._bench.tasks.start((self, "playtest"), work)

    async def _report(self) -> None:
        bench, scope, design = self._bench, self._tabs.scope, self._bench.workspace.design
        saved = bench.workspace.saved

        def work(progress: Progress) -> str:
            game = bench.game(design[bench.game.name])
            sample = survey(game, scope.seed, scope.count, scope.options, bench.workers, progress)
            return report_document(design, {bench.game.name: sample}, saved)

        try:
            self._show_progress(0)
            html = await with_progress(work, self._show_progress)
            self.surface.download(f"{self._game.name}-report.html", html.encode())
        finally:
            self._show_progress(None)

    def _show_progress(self, done: int | None) -> None:
        self._reporting = done
        self.show()

    def _print(self, _: Event) -> None:
        run = self._run()
        self.surface.download(f"{self._game.noun}-{run.deal.number}.html", printable_document(run).encode())

    def _export(self, _: Event) -> None:
        run = self._run()
        text = json.dumps(stamped(run.game, run.deal, run.puzzle), indent=1)
        self.surface.download(f"{self._game.noun}-{run.deal.number}.json", text.encode())
