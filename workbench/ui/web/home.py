"""The home page."""

from typing import Any

from workbench.engine.registry import game_named, game_names
from workbench.ui.contracts import pages_of
from workbench.ui.game_tabs import TAB_NAMES
from workbench.ui.kit.surface import surface
from workbench.ui.web.frame import LOOK, document
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site


def home_page(site: Site) -> Any:
    masthead, body = Masthead(site.home, "home"), surface(LOOK)
    masthead.show()
    games = [(game_named(name), pages_of(name).emblem) for name in game_names()]
    body.show("home.html", games=games, tabs=TAB_NAMES, pages=site.pages)
    return document("Game design workbench", masthead.surface, body)
