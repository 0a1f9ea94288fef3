"""Which working design an address opens, and what the visitor can do with their others."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from workbench.design.designs import Design, load_design, read_assignments
from workbench.design.working_design import DesignState
from workbench.engine.errors import InputError
from workbench.engine.paths import FIRST_RELEASE_CONTENT, SECOND_RELEASE_CONTENT
from workbench.store.working_designs import Heading, StoredWork, first_id, is_own_id
from workbench.ui.web.links import Link
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace


class Visit:
    """A link's design is a working design too, which is stored from its first edit on."""

    def __init__(self, site: Site, visitor: str, link: Link) -> None:
        self._site, self.store, self.visitor = site, site.work, visitor
        self._served = site.design()
        self._leave_another_folders_work()
        self.history = self._history_for(link)
        self.workspace = Workspace(self._served, work=self.history)
        self.workspace.folder = site.folder
        if self.shows_link:
            self.workspace.param.watch(self._adopt_copy, ["last_step", "drafts"])

    @property
    def shows_link(self) -> bool:
        return self.history.heading.is_from_link and not self.history.is_kept

    @property
    def own_id(self) -> str:
        return self.store.remembered(self.visitor)

    @property
    def is_aside(self) -> bool:
        """Whether this is a link or its copy, while the browser's own design is another."""
        return self.history.heading.is_from_link and self.history.heading.id != self.own_id

    def headings(self) -> list[Heading]:
        stored = self.store.headings(self.visitor)
        return stored if self.history.is_kept else [self.history.heading, *stored]

    def choose(self, key: str) -> None:
        """Makes it the one that this browser opens."""
        if key == self.history.heading.id:
            self.history.keep()
        elif key != first_id(self.visitor) and self.store.find(self.visitor, key) is None:
            raise InputError("This browser has no such design any more.")
        self.store.remember(self.visitor, key)
        if (chosen := self.store.find(self.visitor, key)) and chosen.is_kept:
            chosen.keep()  # as this folder's

    def start_another(self) -> str:
        served = self._site.design()
        history = self.store.start(self.visitor, DesignState(served, served))
        history.keep()
        return history.heading.id

    def address(self, own: bool) -> Link:
        """The part of a link that names the design. For its owner, an `own` one leads to its newest state."""
        put, workspace = self._site.designs.put, self.workspace
        base = workspace.work.state.base
        # The address bar passes through every step. One lasts only if somebody else opens it.
        is_passing = own and self.history.last.number > 0
        return Link(
            design=put(workspace.design, is_linked=not is_passing),
            base=put(base) if base else "",
            work=self.history.heading.id if own else "",
        )

    def _leave_another_folders_work(self) -> None:
        """Or a save would carry its edits into this folder. History still lists it."""
        own, folder = self.store.find(self.visitor, self.own_id), self.store.folder
        if own and own.heading.folder not in ("", folder):
            headings = self.store.headings(self.visitor)
            here = next((it.id for it in headings if it.folder == folder and not it.is_from_link), "")
            self.store.remember(self.visitor, here or self.start_another())

    def _adopt_copy(self, *_: object) -> None:
        """Somebody with no design of their own expects to find the copy when they come back."""
        if self.history.is_kept and self.is_aside and not self._own(self.own_id).is_kept:
            self.choose(self.history.heading.id)

    def _history_for(self, link: Link) -> StoredWork:
        if link.assignments:  # typed after the address bar's own
            link = replace(link, work="")
        if link.work == first_id(self.visitor) or (link.work and self.store.find(self.visitor, link.work)):
            return self._own(link.work)
        if not (link.design or link.assignments or link.from_first_release):
            return self._own(self.own_id)
        # Pages reached from one link share one copy, also when they are opened again by Back.
        key = link.work if is_own_id(self.visitor, link.work) else ""
        return self.store.start(self.visitor, self._linked(link), is_from_link=True, key=key)

    def _own(self, key: str) -> StoredWork:
        visitor, served = self.visitor, self._served
        history = (
            self.store.find(visitor, key)
            or self.store.find(visitor, first_id(visitor))
            or self.store.start(visitor, DesignState(served, served), key=first_id(visitor))
        )
        if history.is_untouched and not history.heading.is_from_link and history.state.design != served:
            history.start_from(served)
        return history

    def _linked(self, link: Link) -> DesignState:
        changes, served = read_assignments(link.assignments), self._served
        if not (link.design or link.from_first_release):
            own = self._own(self.own_id).state
            return DesignState(own.design.edited(changes), own.base)
        design = self._named(link) if link.design else self._site.as_first_served().edited(changes)
        # Saving the link's changes must not revert what the folder has gained since they began.
        if link.base != served.digest:
            with suppress(InputError):
                return DesignState(design, self._site.designs.get(link.base))
        return DesignState(design, served if served.digest in (link.base, design.digest) else None)

    def _named(self, link: Link) -> Design:
        changes = read_assignments(link.assignments)
        try:
            return self._site.designs.get(link.design).edited(changes)
        except InputError:
            # A link from another server still opens, if its changes lead to the very same design.
            for start in self._starts():
                with suppress(InputError):
                    if (rebuilt := start.edited(changes)).digest == link.design:
                        return rebuilt
            raise

    def _starts(self) -> Iterator[Design]:
        yield self._served
        yield from map(_released, (SECOND_RELEASE_CONTENT, FIRST_RELEASE_CONTENT))


_released = cache(load_design)
