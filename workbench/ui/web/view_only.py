"""Links that show one design, in a game or a designer's own page, and can change nothing.

What a link shows is in the store, so it needs no password, and no edit of its address leads elsewhere.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import reduce
from typing import Any
from urllib.parse import parse_qs

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.engine.runs import Run
from workbench.store.links import SIGNED, HeldPuzzle, ViewLink
from workbench.ui.game_tabs import FIRST_SEED, PLAY, TUNE, GameTabs
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.web import frame
from workbench.ui.web.links import Link, read_link
from workbench.ui.web.own_pages import OWN_PAGE, run_page
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace


def _calendars(site: Site, design: Design) -> Iterator[PuzzleCollection]:
    """The design's, the folder's, and those behind daily links."""
    links = site.playtests.dailies.live(site.last_read.collections).values()
    daily = (site.designs.collections.get(link.name, link.collection_id) for link in links)
    for file in (*design.collections.values(), *site.last_read.collections.values(), *daily):
        if not file.problem and file.opened().plan:
            yield file.opened()


def safe_seed(site: Site, design: Design, seed: str) -> str:
    """That seed, or a fresh one if it would lead outsiders to a calendar's days."""
    secret = {
        each
        for calendar in _calendars(site, design)
        for each in (calendar.plan and calendar.plan.seed, *(day.kept.deal.seed for day in calendar.entries))
    }
    return secrets.token_hex(3) if seed in secret - {FIRST_SEED} else seed


def _check_no_coming_day(site: Site, design: Design, run: Run) -> None:
    """Older calendars come from seeds that anyone can type. An edit may leave a day much the same."""
    traits = {name: list(values) for name, values in run.game.publisher().traits(run.puzzle).items()}
    for calendar in _calendars(site, design):
        for day, entry in enumerate(calendar.entries if calendar.game == run.game.name else (), 1):
            deal, when = entry.kept.deal, calendar.plan and calendar.plan.date_of(day)
            is_alike = deal == run.deal or traits == {
                key: list(each) for key, each in entry.kept.traits.items()
            }
            if deal.seed == run.deal.seed and is_alike and not (when and when < date.today()):
                raise InputError(
                    f"This {run.game.noun} is held back for a calendar, so no view-only link shows it. "
                    "Choose another seed."
                )


def game_view(site: Site, link: Link, run: Run) -> ViewLink:
    """Of `link` it takes the designs, the tab and what Tune measures. Call it through `off_the_loop`."""
    design = site.designs.get(link.design)
    seed, tuned = (safe_seed(site, design, each) for each in (run.deal.seed, link.tune_seed or run.deal.seed))
    if seed == run.deal.seed:
        _check_no_coming_day(site, design, run)
    held = HeldPuzzle.of(replace(run, deal=replace(run.deal, seed=seed)))
    shown = Link(link.tab, link.section, link.design, played_design=link.played_design)
    shown = replace(shown, seed=seed, number=run.deal.number, options=run.deal.options)
    shown = replace(shown, tune_seed=tuned, tune_options=link.tune_options)
    query = replace(shown, puzzle=site.designs.links.put_puzzle(held, is_linked=True)).query()
    return site.designs.links.add_view(run.game.name, query)


def _asked_for(site: Site, arguments: Mapping[str, Sequence[str]]) -> tuple[ViewLink, dict[str, Any]]:
    """The stored view and its query. A link that was only signed has its deal and tab in its own."""
    last = {name: values[-1] for name, values in arguments.items() if values}
    if "id" in last or "key" not in last:
        view = site.designs.links.view(last.get("id", "").replace(SIGNED, ""))
        return view, parse_qs(view.query.lstrip("?"))
    shown, design = last.get("show", ""), last.get("design", "")
    signed = hmac.new(site.designs.secret().encode(), f"view {shown} {design}".encode(), hashlib.sha256)
    if not hmac.compare_digest(last["key"].encode(), signed.hexdigest()[:32].encode()):
        raise InputError("This view-only link is not whole. Ask for it again.")
    site.designs.links.note_signed_view(last["key"], shown, Link(design=design).query())
    return site.designs.links.view(last["key"]), {**arguments, "played": (), "puzzle": ()}


def viewed(site: Site, arguments: Mapping[str, Sequence[str]]) -> str:
    """The game, or the own page, that a link shows."""
    return _asked_for(site, arguments)[0].shown


class ViewPage:
    def __init__(self, site: Site, arguments: Mapping[str, Sequence[str]]) -> None:
        self._site, self._banner = site, surface(frame.LOOK)
        self._view, query = _asked_for(site, arguments)
        self._design = design = site.designs.get(query["design"][-1])
        hidden = [name for name, file in design.collections.items() if file.problem or file.opened().plan]
        self.workspace = Workspace(reduce(Design.without_collection, hidden, design))
        self.workspace.view_only, self.workspace.folder = True, site.folder
        self.workspace.check_dealt = self._check_dealt
        if not self._view.shown.startswith(OWN_PAGE):
            self._open_game(query)

    def document(self) -> Any:
        if not self._view.shown.startswith(OWN_PAGE):
            title = f"{self.tabs.bench.game.title} · View only"
            return frame.document(title, self._banner, self.tabs.tabs.panel())
        if (name := self._view.shown.removeprefix(OWN_PAGE)) not in self._site.pages:
            raise InputError("The page of this link is no longer served.")
        return run_page(self._site.pages[name], self.workspace)

    def _check_dealt(self, run: Run) -> None:
        self._site.designs.links.view(self._view.id)  # it may have been closed meanwhile
        _check_no_coming_day(self._site, self._design, run)

    def _open_game(self, query: Mapping[str, Sequence[str]]) -> None:
        if self._view.shown not in game_names():  # What is wrong with it is for designers to read.
            raise InputError("The game of this link is not being served at present. The link is kept.")
        game, store = game_named(self._view.shown), self._site.designs
        link = read_link(query, [option.name for option in game(self._design[game.name]).deal_options()])

        def tell(message: str) -> None:
            self._banner.show("view_only.html", title=game.title, message=message)

        self.tabs = tabs = GameTabs(game, self.workspace, Tasks(tell), self._site.pool.for_guests, tell)
        seed, is_tune = link.seed or FIRST_SEED, link.tab == TUNE.lower()
        tabs.aim(link.tune_seed or seed, {**game.group_of(link.options), **link.tune_options})
        tabs.sections[TUNE] = link.section if is_tune else ""
        settings = store.get(link.played_design or link.design)[game.name]
        deal, held = (
            game(settings).deal_for(seed, link.number, **link.options),
            store.links.puzzle(link.puzzle),
        )
        tabs.play.open(deal, settings, puzzle=held and held.puzzle(game, settings, deal))
        tabs.tabs.choose(TUNE if is_tune else PLAY)
        tell("")
        frame.reload_on_change(game, tabs.bench.tasks, self._banner)
