"""The Share drawer: a link, a playtest, and files to hand on."""

import json
from typing import Any

from workbench.design.collections.stamps import stamped
from workbench.engine.errors import InputError
from workbench.engine.runs import Run
from workbench.lab.samples import Progress, survey
from workbench.lab.store.database import off_the_loop
from workbench.lab.store.playtests import Playtest
from workbench.ui.documents.printing import printable_document
from workbench.ui.documents.reports import report_document
from workbench.ui.game_tabs import GameTabs
from workbench.ui.kit.surface import Event, surface
from workbench.ui.kit.tasks import with_progress
from workbench.ui.web.addresses import Addresses
from workbench.ui.web.frame import LOOK
from workbench.ui.web.links import Link
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site
from workbench.ui.web.view_only import OWN_PAGE, view_address


class ShareDrawer:
    def __init__(self, site: Site, tabs: GameTabs, addresses: Addresses, masthead: Masthead) -> None:
        self._site, self._tabs, self._addresses = site, tabs, addresses
        self._bench, self._game = tabs.bench, tabs.bench.game
        self._playtest: Playtest | None = None
        self._reporting: int | None = None
        handlers = {
            "playtest": self._start_playtest,
            "report": lambda _: self._bench.tasks.start(self, self._report),
            "cancel": lambda _: self._bench.tasks.cancel(self),
            "print": self._print,
            "json": self._export,
        }
        self.surface = surface(LOOK, handlers, masthead.warn)

    def panel(self) -> Any:
        return self.surface

    def show(self) -> None:
        link, site = self._addresses.current(), self._site
        pages = {name: view_address(site, OWN_PAGE + name, Link(design=link.design)) for name in site.pages}
        self.surface.show(
            "share_drawer.html",
            link=self._game.name + link.query(),
            view_link=view_address(site, self._game.name, link),
            page_links=pages,
            title=f"{self._game.title} playtest",
            noun=self._game.noun,
            playtest=self._playtest,
            has_password=self._site.has_password,
            local_only=self._site.local_only,
            reporting=self._reporting,
            unfinished=self._bench.workspace.unfinished,
            store_problem=self._site.outbox.problem,
        )

    def _run(self) -> Run:
        if self._tabs.play.run is None:
            raise InputError(f"Deal a {self._game.noun} in Play first.")
        return self._tabs.play.run

    def _start_playtest(self, event: Event) -> None:
        game, design, asked = self._game, self._bench.workspace.design, self._tabs.play.deal
        deal = game.deal(design[game.name], asked.seed, asked.number, **asked.options)
        puzzles = event.whole_number("puzzles", "The number of puzzles")
        wanted = (event.text("title").strip(), game.name, self._site.designs.put(design), deal, puzzles)
        made, tasks = self._playtest, self._bench.tasks

        async def work() -> None:
            self._playtest = await off_the_loop(self._site.playtests.create, *wanted)
            self.show()

        # Asking again for the very same one, as an impatient hand does, gives the same link.
        is_made = made and wanted == (made.title, made.game, made.design_id, made.first, made.puzzles)
        if not (is_made or tasks.is_running((self, "playtest"))):
            tasks.start((self, "playtest"), work)

    async def _report(self) -> None:
        bench, scope, design = self._bench, self._tabs.scope, self._bench.workspace.design
        saved = bench.workspace.saved

        def work(progress: Progress) -> str:
            sample = survey(
                bench.game,
                design[bench.game.name],
                scope.seed,
                scope.count,
                scope.options,
                bench.workers,
                progress,
            )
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
        text = json.dumps(stamped(self._game, run.settings, run.deal, run.puzzle), indent=1)
        self.surface.download(f"{self._game.noun}-{run.deal.number}.json", text.encode())
