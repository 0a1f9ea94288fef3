"""Which page an address leads to, and the home page."""

import logging
from collections.abc import Callable
from typing import Any

import panel as pn

from workbench.engine.errors import WorkbenchError, failure_text
from workbench.engine.registry import broken_games, file_of, game_named, game_names
from workbench.ui.contracts import pages_of
from workbench.ui.game_tabs import TAB_NAMES
from workbench.ui.kit.surface import surface
from workbench.ui.playtests.player_page import player_page
from workbench.ui.playtests.results_page import results_page
from workbench.ui.web import frame
from workbench.ui.web.frame import Masthead
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.own_pages import OWN_PAGE, own_page
from workbench.ui.web.site import Site
from workbench.ui.web.view_only import ViewPage

log = logging.getLogger(__name__)


def page_at(site: Site, path: str) -> Any:
    """Every visit first takes up what has changed in the design folder."""
    name = path.strip("/")
    site.design()
    if name not in (*_PAGES, *game_names(), *broken_games(), *(OWN_PAGE + page for page in site.pages)):
        frame.set_status(404)
    try:
        if name.startswith(OWN_PAGE):
            return own_page(site, name.removeprefix(OWN_PAGE))
        return _PAGES[name](site) if name in _PAGES else _game_page(site, name)
    except WorkbenchError as error:  # Bokeh would show a blank page.
        return frame.fault_page(str(error))


def _game_page(site: Site, name: str) -> Any:
    pn.extension("codeeditor")
    try:
        page = GamePage(site, name, frame.visitor(), frame.arguments())
    except Exception as error:
        return frame.fault_page(_fault_in(name, error), _masthead(site, name))
    body = (page.drawer_area, page.tabs.tabs.body)
    return frame.document(f"{page.game.title} · Workbench", page.masthead.surface, *body)


def _fault_in(name: str, error: Exception) -> str:
    if isinstance(error, WorkbenchError):
        return str(error)
    log.exception("The page of %s failed", name)
    return f"The page of {name} cannot be built. {failure_text(error, file_of(game_named(name)))}"


def _masthead(site: Site, here: str) -> Any:
    masthead = Masthead(site.home, here)
    masthead.warn(site.folder_problem)
    return masthead.surface


def _home_page(site: Site) -> Any:
    body, games, broken = surface(frame.LOOK), [], broken_games()
    for name in game_names():
        try:
            games.append((game_named(name), pages_of(name).emblem))
        except Exception as error:
            broken[name] = _fault_in(name, error)
    body.show("home.html", games=games, broken=broken, tabs=TAB_NAMES, pages=site.pages)
    return frame.document("Game design workbench", _masthead(site, "home"), body)


_PAGES: dict[str, Callable[[Site], Any]] = {
    "": _home_page,
    "home": _home_page,
    "playtests": results_page,
    "play": player_page,
    "view": lambda site: ViewPage(site, frame.arguments()).document(),
}
