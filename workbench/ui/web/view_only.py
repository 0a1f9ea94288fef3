"""Links that show one design, in a game or a designer's own page, and can change nothing.

The link is signed, so it needs no password and cannot be turned to another design or page.
"""

import hashlib
import hmac
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from workbench.engine.errors import InputError
from workbench.games import GAME_NAMES, game_named
from workbench.ui.game_tabs import FIRST_SEED, PLAY, TUNE, GameTabs
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.web import frame
from workbench.ui.web.links import Link, read_link
from workbench.ui.web.own_pages import run_page
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

OWN_PAGE = "pages/"


def view_address(site: Site, shown: str, link: Link) -> str:
    """`shown` is a game, or `pages/NAME`. Of `link` it takes the design, the deal and the tab."""
    kept = Link(link.tab, link.section, link.design, seed=link.seed, number=link.number, options=link.options)
    query = replace(kept, tune_options=link.tune_options).query()
    return f"view{query}&{urlencode({'show': shown, 'key': _key(site, shown, link.design)})}"


def _key(site: Site, shown: str, design: str) -> str:
    signed = hmac.new(site.designs.secret().encode(), f"view {shown} {design}".encode(), hashlib.sha256)
    return signed.hexdigest()[:32]


@frame.naming_store_faults
def view_page(site: Site) -> Any:
    arguments, banner = frame.arguments(), surface(frame.LOOK)
    shown, key, design = (arguments.get(name, [""])[-1] for name in ("show", "key", "design"))
    try:
        if not hmac.compare_digest(key.encode(), _key(site, shown, design).encode()):
            raise InputError("This view-only link is not whole. Ask for it again.")
        workspace = Workspace(site.designs.get(design))
        workspace.view_only, workspace.folder = True, site.folder
        if shown in GAME_NAMES:
            return _game_view(site, shown, workspace, arguments)
        if (name := shown.removeprefix(OWN_PAGE)) not in site.pages:
            raise InputError("The page of this link is no longer served.")
        return run_page(site.pages[name], workspace)
    except InputError as error:
        banner.show("fault.html", problem=str(error))
        return frame.document("Workbench", surface(frame.LOOK), banner)


def _game_view(site: Site, name: str, workspace: Workspace, arguments: dict[str, list[str]]) -> Any:
    game, settings, banner = game_named(name), workspace.design[name], surface(frame.LOOK)

    def tell(message: str = "") -> None:
        banner.show("view_only.html", title=game.title, message=message)

    link = read_link(arguments, [option.name for option in game.options(settings)])
    tabs = GameTabs(game, workspace, Tasks(tell), site.pool.workers(), tell)
    tabs.aim(link.seed or FIRST_SEED, {**game.group_of(link.options), **link.tune_options})
    tabs.sections[TUNE] = link.section if link.tab == TUNE.lower() else ""
    tabs.play.open(game.deal(settings, link.seed or FIRST_SEED, link.number, **link.options))
    tabs.tabs.choose(TUNE if link.tab == TUNE.lower() else PLAY)
    tell()
    return frame.document(f"{game.title} · View only", banner, tabs.tabs.panel())
