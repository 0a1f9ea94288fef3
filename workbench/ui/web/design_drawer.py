"""The Design drawer: what changed, snapshots, and files."""

import asyncio
from typing import Any

from workbench.design.bundles import BUNDLE_NAME, read_bundle, write_bundle
from workbench.design.changes import labelled, merged
from workbench.design.text.limits import LARGEST_FILE_BYTES
from workbench.ui.kit.surface import Event, Surface, surface
from workbench.ui.web.frame import LOOK
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

_MOST_CHANGES_LISTED = 200


class DesignDrawer:
    def __init__(self, site: Site, workspace: Workspace, masthead: Masthead) -> None:
        self._site, self._workspace, self._masthead = site, workspace, masthead
        self._doomed = ""
        handlers = {
            "reset": self._reset,
            "revert": lambda event: workspace.edit({event.value: workspace.saved.value(event.value)}),
            "snapshot": self._snapshot,
            "restore": lambda event: workspace.replace(site.designs.get(event.value)),
            "delete": self._delete,
            "download": lambda _: self.surface.download(BUNDLE_NAME, write_bundle(workspace.design)),
            "upload": self._upload,
            "save": self._save,
            "merge": self._merge,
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
            largest_file=LARGEST_FILE_BYTES,
        )

    def _reset(self, _: Event) -> None:
        self._workspace.rebase(self._site.design())
        self._workspace.reset()

    def _snapshot(self, event: Event) -> None:
        name = event.text(next(iter(event.fields), ""))
        self._site.designs.save_snapshot(name, self._workspace.design)
        self._masthead.tell(f"Saved the snapshot “{name.strip()}”.")
        self.show()

    def _delete(self, event: Event) -> None:
        """The first click asks, since a snapshot may be a colleague's."""
        if event.value == self._doomed:
            self._site.designs.delete_snapshot(event.value)
        self._doomed = "" if event.value == self._doomed else event.value
        self.show()

    def _upload(self, event: Event) -> None:
        name, data = event.file(LARGEST_FILE_BYTES)

        async def work() -> None:
            self._workspace.replace(await asyncio.to_thread(read_bundle, data, name))
            self._masthead.tell(f"Opened the design in {name}.")

        self._masthead.tasks.start((self, "upload"), work)

    def _save(self, _: Event) -> None:
        workspace, design = self._workspace, self._workspace.design

        async def work() -> None:
            try:
                await asyncio.to_thread(self._site.save, design, workspace.saved, workspace.layouts)
                workspace.rebase(design)
                self._masthead.tell("Saved to the design folder.")
            finally:
                self.show()

        if not self._masthead.tasks.is_running((self, "save")):
            self._masthead.tasks.start((self, "save"), work)

    def _merge(self, _: Event) -> None:
        workspace, newer = self._workspace, self._site.design()
        workspace.replace(merged(workspace.saved, workspace.design, newer))
        workspace.rebase(newer)
        self._masthead.tell("Merged. The list shows what you would now change in the folder.")
