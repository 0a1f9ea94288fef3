"""A game's page: the masthead, its two drawers and the three tabs, kept in step with the address bar."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import panel as pn

from workbench.engine.errors import InputError
from workbench.games import game_named
from workbench.ui.game_tabs import TAB_NAMES, GameTabs
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event
from workbench.ui.web import frame
from workbench.ui.web.addresses import Addresses
from workbench.ui.web.design_drawer import DesignDrawer
from workbench.ui.web.links import Link, read_link
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.share_drawer import ShareDrawer
from workbench.ui.web.site import Site
from workbench.ui.web.visits import open_workspace

_ADDRESS_DELAY_SECONDS = 0.1


class GamePage:
    def __init__(self, site: Site, name: str, visitor: str, arguments: Mapping[str, Sequence[str]]) -> None:
        self._site, self.game = site, game_named(name)
        problem = ""
        try:
            link = read_link(arguments, [option.name for option in self.game.options(site.design()[name])])
            self.workspace = open_workspace(site, visitor, link)
        except InputError as error:
            link, problem = Link(), str(error)
            self.workspace = open_workspace(site, visitor, link)
        self._came_pinned = bool(link.design or link.assignments or link.from_first_release)
        self._drawer = ""
        handlers = {
            "tab": lambda event: event.value in TAB_NAMES and self.tabs.tabs.choose(event.value),
            "undo": lambda _: self.workspace.undo(),
            "redo": lambda _: self.workspace.redo(),
            "drawer": self._toggle_drawer,
        }
        self.masthead = Masthead(site.home, name, "game_masthead.html", handlers, self._masthead_context)
        self.tasks = self.masthead.tasks
        self.tabs: GameTabs = GameTabs(
            self.game, self.workspace, self.tasks, site.pool.workers(self._teller()), self.masthead.tell
        )
        self.addresses = Addresses(site, self.tabs)
        self.drawers: dict[str, DesignDrawer | ShareDrawer] = {
            "design": DesignDrawer(site, self.workspace, self.masthead),
            "share": ShareDrawer(site, self.tabs, self.addresses, self.masthead),
        }
        self.drawer_area = stack(visible=False)
        try:
            self.addresses.restore(link)
        except InputError as error:
            problem = str(error)
            self.addresses.restore(Link())
        self.masthead.warn(f"The link could not be followed. {problem}" if problem else site.folder_problem)
        self._follow_state()

    def _follow_state(self) -> None:
        self.workspace.param.watch(self._changed, ["design", "saved"])
        self.tabs.tabs.param.watch(self._changed, "chosen")
        self.tabs.play.param.watch(self._moved, "run")
        self.tabs.scope.param.watch(self._moved, ["seed", "options", "count"])
        self.tabs.on_section = self._moved

    def _teller(self) -> Any:
        """Passes a message from the pool's thread to this page."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return lambda _: None
        return lambda message: loop.call_soon_threadsafe(self.masthead.tell, message)

    def _pins_design(self) -> bool:
        """An address with no design opens the visitor's own, which follows the folder until edited."""
        return self._came_pinned or self.workspace.design != self.workspace.saved

    def _masthead_context(self) -> dict[str, Any]:
        design_id = self._site.designs.put(self.workspace.design) if self._pins_design() else ""
        return {
            "tabs": TAB_NAMES,
            "tab": self.tabs.tabs.chosen,
            "workspace": self.workspace,
            "change_count": len(self.workspace.changes),
            "drawer": self._drawer,
            "carried": Link(design=design_id).query() if design_id else "",
        }

    def _changed(self, *_: object) -> None:
        self.masthead.move_on()
        self._moved()

    def _moved(self, *_: object) -> None:
        if not self.tasks.is_running((self, "address")):
            self.tasks.after((self, "address"), _ADDRESS_DELAY_SECONDS, self._show_address)

    def _show_address(self) -> None:
        self.masthead.surface.set_address(self.addresses.current(lasting=False).query())
        if self._drawer:
            self.drawers[self._drawer].show()

    def _toggle_drawer(self, event: Event) -> None:
        self._drawer = event.value if event.value in self.drawers and event.value != self._drawer else ""
        if self._drawer:
            self.drawers[self._drawer].show()
            self.drawer_area.objects = [self.drawers[self._drawer].panel()]
        self.drawer_area.visible = bool(self._drawer)
        self.masthead.show()


def game_page(site: Site, name: str) -> Any:
    pn.extension("codeeditor")
    visitor = frame.visitor()
    page = GamePage(site, name, visitor, frame.arguments())
    body = (page.drawer_area, page.tabs.tabs.body)
    return frame.document(f"{page.game.title} · Workbench", page.masthead.surface, *body, visitor_id=visitor)
