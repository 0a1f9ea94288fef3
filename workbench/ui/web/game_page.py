"""A game's page: the masthead, its drawers and the tabs, kept in step with the address bar."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qs

from workbench.design.working_design import HistoryStep
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.ui.contracts import Served
from workbench.ui.game_tabs import PLAY, TAB_NAMES, GameTabs
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event
from workbench.ui.web import frame
from workbench.ui.web.addresses import Addresses
from workbench.ui.web.drawers.design import DesignDrawer
from workbench.ui.web.drawers.history import HistoryDrawer
from workbench.ui.web.drawers.share import ShareDrawer
from workbench.ui.web.frame import Masthead
from workbench.ui.web.links import Link, read_link
from workbench.ui.web.site import Site
from workbench.ui.web.visits import Visit

_ADDRESS_DELAY_SECONDS = 0.1
_STORE_CHECK_SECONDS = 0.15
_SLOW_STORE_SECONDS = 3


class GamePage:
    def __init__(self, site: Site, name: str, visitor: str, arguments: Mapping[str, Sequence[str]]) -> None:
        self._site, self.game = site, game_named(name)
        problem = ""
        try:
            link = self._link_in(arguments)
            self.visit = Visit(site, visitor, link)
        except InputError as error:
            link, problem = Link(), str(error)
            self.visit = Visit(site, visitor, link)
        self.workspace = self.visit.workspace
        self._drawer, self._unstored, self._turn, self._step = "", "", "", 0
        handlers = {
            "tab": lambda event: event.value in TAB_NAMES and self.tabs.tabs.choose(event.value),
            "undo": lambda _: self._tell_of("Undid", self.workspace.undo()),
            "redo": lambda _: self._tell_of("Redid", self.workspace.redo()),
            "turn": self._turned,
            "drawer": self._toggle_drawer,
            "open": lambda event: self._open_design(event.value),
            "merge": lambda _: self.drawers["design"].merge(save=False),
        }
        self.masthead = Masthead(site.home, name, "game_masthead.html", handlers, self._masthead_context)
        self.masthead.surface.set_address("", step=self._step)
        self.tasks = self.masthead.tasks
        served = Served(
            self.visit.history.heading.id, site.designs, site.playtests, site.study_results, link.playtest
        )
        self.tabs: GameTabs = GameTabs(
            self.game,
            self.workspace,
            self.tasks,
            site.pool.workers(self._teller()),
            self.masthead.tell,
            served,
        )
        self.addresses = Addresses(site, self.visit, self.tabs)
        self.drawers: dict[str, Any] = {
            "history": HistoryDrawer(self.visit, self.masthead, self._open_design),
            "design": DesignDrawer(site, self.workspace, self.masthead),
            "share": ShareDrawer(site, self.tabs, self.addresses, self.masthead),
        }
        self.drawer_area = stack(visible=False)
        try:
            warning = self.addresses.restore(link) or site.folder_problem
        except InputError as error:
            problem, warning = str(error), self.addresses.restore(Link())
            self.tabs.play.is_link_unfollowed = True
        self.masthead.warn(f"The link could not be followed. {problem}" if problem else warning)
        self._place = self.addresses.place
        """What the browser's present history entry shows."""
        self._follow_state()
        frame.reload_on_change(self.game, self.tasks, self.masthead.surface)

    def _link_in(self, arguments: Mapping[str, Sequence[str]]) -> Link:
        options = self.game(self._site.design()[self.game.name]).deal_options()
        return read_link(arguments, [option.name for option in options])

    def _follow_state(self) -> None:
        if self.tasks.is_served:
            self.workspace.in_turn = lambda call: self.tasks.after((self, "follow"), 0, call)
        self.workspace.param.watch(self._changed, ["design", "saved", "last_step"])
        self.workspace.param.watch(self._work_changed, ["last_step", "drafts", "title"])
        self._work_changed()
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

    def _masthead_context(self) -> dict[str, Any]:
        workspace, changes = self.workspace, self.workspace.changes
        return {
            "tabs": TAB_NAMES,
            "tab": self.tabs.tabs.chosen,
            "undo": workspace.next_undo,
            "redo": workspace.next_redo,
            "change_count": len(changes),
            "drawer": self._drawer,
            "visit": self.visit,
            "is_behind": not changes
            and workspace.saved != self._site.last_read.with_unread_of(workspace.saved),
            "unstored": self._unstored,
            "left_out": workspace.design.left_out(self.game.name) if self.game.name in game_names() else (),
            "carried": self.visit.address(own=True).query(),
        }

    def _tell_of(self, verb: str, step: HistoryStep | None) -> None:
        if step:
            self.masthead.tell(
                f"{verb}: {step.words}" if step.games else f"Changed again since: {step.words}"
            )

    def _open_design(self, key: str) -> None:
        self.visit.choose(key)
        if key == self.visit.history.heading.id:
            self.masthead.show()
        else:
            here = Link(tab=self.tabs.tabs.chosen.lower(), work=key, seed=self.tabs.play.deal.seed)
            self.masthead.surface.go_to(here.query())

    def _work_changed(self, *_: object) -> None:
        self.masthead.show()
        self._moved()
        self._watch_store(time.monotonic())

    def _watch_store(self, since: float) -> None:
        """Until all of this design is on disk."""
        is_waiting, is_slow = self.visit.history.is_waiting, time.monotonic() - since > _SLOW_STORE_SECONDS
        problem = self._site.outbox.problem or ("The store is slow to answer." if is_slow else "")
        unstored = problem if is_waiting else ""
        if unstored != self._unstored:
            self._unstored = unstored
            self.masthead.show()
            self._moved()
        if is_waiting:
            self.tasks.after((self, "store"), _STORE_CHECK_SECONDS, lambda: self._watch_store(since))

    def _changed(self, *_: object) -> None:
        self.masthead.move_on()
        self._moved()

    def _moved(self, *_: object) -> None:
        if not self.tasks.is_running((self, "address")):
            self.tasks.after((self, "address"), _ADDRESS_DELAY_SECONDS, self._show_address)

    def _turned(self, event: Event) -> None:
        """Back or Forward. The design that the address names is passed over, since this page's is newer."""
        self._turn = event.text("turn")
        if warning := self.addresses.turn_to(self._link_in(parse_qs(event.value.lstrip("?")))):
            self.masthead.warn(warning)
        self._place = self.addresses.place
        self._moved()

    def _show_address(self) -> None:
        play, place = self.tabs.play, self.addresses.place
        # Until an entry's puzzle is dealt again, only the entry has its moves.
        is_returning = place == self._place and self.tabs.tabs.chosen == PLAY and not play.keeps_its_settings
        # A link that no longer replays stays in the address bar, since the game's file may yet be mended.
        if not (play.is_link_unfollowed or play.run is None or is_returning):
            self._step += place != self._place
            self._place, query = place, self.addresses.current(lasting=False).query()
            self.masthead.surface.set_address(query, step=self._step, turn=self._turn)
        if self._drawer:
            self.drawers[self._drawer].show()

    def _toggle_drawer(self, event: Event) -> None:
        self._drawer = event.value if event.value in self.drawers and event.value != self._drawer else ""
        if self._drawer:
            self.drawers[self._drawer].show()
            self.drawer_area.objects = [self.drawers[self._drawer].surface]
        self.drawer_area.visible = bool(self._drawer)
        self.masthead.show()
