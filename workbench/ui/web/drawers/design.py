"""The Design drawer: what changed, snapshots, and files."""

import asyncio
from typing import Any

from workbench.design.bundles import BUNDLE_NAME, read_bundle, write_bundle
from workbench.design.changes import labelled
from workbench.design.text.limits import LARGEST_FILE_BYTES
from workbench.store.database import off_the_loop
from workbench.ui.kit.surface import Event, Surface, surface
from workbench.ui.web.drawers.folder import FolderMerges
from workbench.ui.web.frame import LOOK
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

_MOST_CHANGES_LISTED = 200


class DesignDrawer:
    def __init__(self, site: Site, workspace: Workspace, masthead: Masthead) -> None:
        self._site, self._workspace, self._masthead = site, workspace, masthead
        self._doomed = ""
        self.merges = FolderMerges(site, workspace, masthead, self.show)
        handlers = {
            "reset": self._reset,
            "revert": lambda event: workspace.edit({event.value: workspace.saved.value(event.value)}),
            "snapshot": self._snapshot,
            "restore": lambda event: workspace.open(site.designs.get(event.value), "Opened a snapshot"),
            "doom": self._doom,
            "delete": self._delete,
            "download": lambda _: self.surface.download(BUNDLE_NAME, write_bundle(workspace.design)),
            "upload": self._upload,
            "save": lambda _: self.merges.start(save=True),
            "merge": lambda _: self.merges.start(save=False),
            "choose": self.merges.choose,
            "cancel": lambda _: self.merges.cancel(),
        }
        self.surface: Surface = surface(LOOK, handlers, masthead.warn)

    def panel(self) -> Any:
        return self.surface

    def show(self) -> None:
        workspace, changes = self._workspace, self._workspace.changes
        self.surface.show(
            "design_drawer.html",
            changes=labelled(workspace.design, changes[:_MOST_CHANGES_LISTED]),
            more_changes=len(changes) - _MOST_CHANGES_LISTED,
            snapshots=self._site.designs.snapshots(),
            design_id=workspace.design.digest,
            doomed=self._doomed,
            folder=self._site.folder,
            folder_moved_on=self._site.design() != workspace.saved,
            merges=self.merges,
            has_base=workspace.work.state.base is not None,
            has_comments=bool(workspace.layouts),
            unfinished=workspace.unfinished,
            largest_file=LARGEST_FILE_BYTES,
        )

    def _reset(self, _: Event) -> None:
        workspace, served = self._workspace, self._site.design()
        workspace.reset()
        workspace.take_in(workspace.design, served, served)

    def _snapshot(self, event: Event) -> None:
        name, design = event.text(next(iter(event.fields), "")), self._workspace.design

        async def work() -> None:
            await off_the_loop(self._site.designs.save_snapshot, name, design)
            self._masthead.tell(f"Saved the snapshot “{name.strip()}”.")
            self.show()

        self._masthead.tasks.start((self, "snapshot", name), work)

    def _doom(self, event: Event) -> None:
        """A snapshot may be a colleague's, so deleting asks, with a button in another place."""
        self._doomed = event.value
        self.show()

    def _delete(self, event: Event) -> None:
        async def work() -> None:
            await off_the_loop(self._site.designs.delete_snapshot, event.value)
            self._doom(Event())

        if event.value == self._doomed:
            self._masthead.tasks.start((self, "delete", event.value), work)

    def _upload(self, event: Event) -> None:
        name, data = event.file(LARGEST_FILE_BYTES)

        async def work() -> None:
            self._workspace.open(await asyncio.to_thread(read_bundle, data, name), "Uploaded a design")
            self._masthead.tell(f"Opened the design in {name}.")

        self._masthead.tasks.start((self, "upload"), work)
