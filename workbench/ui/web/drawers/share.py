"""The Share drawer: a link, a playtest, and files to hand on."""

import asyncio
import json
from typing import Any

from workbench.design.collections.stamps import stamped
from workbench.engine.errors import InputError
from workbench.engine.runs import Run
from workbench.lab.playtests.arms import planned
from workbench.lab.samples import Progress, survey
from workbench.lab.store.database import off_the_loop
from workbench.lab.store.designs import checked_name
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

_SERVED = "served"


class ShareDrawer:
    def __init__(self, site: Site, tabs: GameTabs, addresses: Addresses, masthead: Masthead) -> None:
        self._site, self._tabs, self._addresses = site, tabs, addresses
        self._bench, self._game = tabs.bench, tabs.bench.game
        self._playtest: Playtest | None = None
        self._wanted: object = None
        self._warning = ""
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
            warning=self._warning,
            baselines=self._baselines(),
            sources=self._sources(),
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

    def _baselines(self) -> dict[str, str]:
        snapshots = {each.design_id: f"Snapshot: {each.name}" for each in self._site.designs.snapshots()}
        return {"": "Nothing: one design", _SERVED: "The served design", **snapshots}

    def _sources(self) -> dict[str, str]:
        files = self._bench.workspace.design.collections
        own = [
            name for name, file in files.items() if not file.problem and file.opened().game == self._game.name
        ]
        return {"": "Play, starting at this one", **{name: f"Collection: {name}" for name in own}}

    def _start_playtest(self, event: Event) -> None:
        game, site, design, asked = self._game, self._site, self._bench.workspace.design, self._tabs.play.deal
        against, name, title = (
            event.text("against"),
            event.text("source"),
            checked_name(event.text("title"), "playtest"),
        )
        baseline = [site.design() if against == _SERVED else site.designs.get(against)] if against else []
        designs, count = [*baseline, design], event.whole_number("puzzles", "The number of puzzles")
        first = game.deal(designs[0][game.name], asked.seed, asked.number, **asked.options)
        source, wanted = design.collection(name) if name else first, (title, designs, name, first, count)
        is_confirmed = event.value == "anyway" and wanted == self._wanted

        async def work() -> None:
            plan = await asyncio.to_thread(planned, game, designs, source, count)
            self._playtest, self._warning = None, "" if is_confirmed else plan.warning
            if not self._warning:
                self._playtest = await off_the_loop(plan.stored, title, site.designs, site.playtests)
            self._wanted = wanted
            self.show()

        # Asking again for the very same one, as an impatient hand does, gives the same link.
        if not (
            (self._playtest and wanted == self._wanted) or self._bench.tasks.is_running((self, "playtest"))
        ):
            self._bench.tasks.start((self, "playtest"), work)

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
