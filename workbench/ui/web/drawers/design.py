"""The Design drawer: what changed, snapshots, files, and merging with the design folder."""

import asyncio
from collections.abc import Sequence
from functools import partial

from workbench.design.bundles import BUNDLE_NAME, read_bundle, write_bundle
from workbench.design.changes import changes_between, label_for, labelled
from workbench.design.merging import MergeConflict, Side
from workbench.design.saving import Choices, ChoicesNeeded, merged_as_chosen
from workbench.design.text.text_files import LARGEST_FILE_BYTES
from workbench.engine.errors import InputError
from workbench.engine.words import counted
from workbench.store.database import off_the_loop
from workbench.ui.kit.surface import Event, SurfacePart
from workbench.ui.web.frame import LOOK, Masthead
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

_MOST_CHANGES_LISTED = 200
_SIDES: dict[str, Side] = {"mine": "mine", "theirs": "theirs"}


class DesignDrawer(SurfacePart):
    def __init__(self, site: Site, workspace: Workspace, masthead: Masthead) -> None:
        super().__init__(LOOK, masthead.warn, save=lambda _: self.merge(True), merge=lambda _: self.merge())
        self._site, self._workspace, self._masthead = site, workspace, masthead
        self.doomed = ""
        self._conflicts: Sequence[MergeConflict] = ()
        self.is_saving = False
        """Whether the choices are for a save, or only for taking changes in."""

    def show(self) -> None:
        workspace, changes = self._workspace, self._workspace.changes
        self.paint(
            "design_drawer.html",
            changes=labelled(workspace.design, changes[:_MOST_CHANGES_LISTED]),
            more_changes=len(changes) - _MOST_CHANGES_LISTED,
            snapshots=self._site.designs.snapshots(),
            design_id=workspace.design.digest,
            folder=self._site.folder,
            folder_moved_on=self._site.design().with_unread_of(workspace.saved) != workspace.saved,
            choices=self.choices,
            has_base=workspace.work.state.base is not None,
            has_comments=bool(workspace.layouts),
            unfinished=workspace.unfinished,
            largest_file=LARGEST_FILE_BYTES,
        )

    def on_revert(self, event: Event) -> None:
        self._workspace.edit({event.value: self._workspace.saved.value(event.value)})

    def on_restore(self, event: Event) -> None:
        self._workspace.open(self._site.designs.get(event.value), "Opened a snapshot")

    def on_download(self, _: Event) -> None:
        self.surface.download(BUNDLE_NAME, write_bundle(self._workspace.design))

    def on_reset(self, _: Event) -> None:
        workspace, served = self._workspace, self._site.design()
        workspace.reset()
        workspace.take_in(workspace.design, served, served)

    def on_snapshot(self, event: Event) -> None:
        name, design = event.text(next(iter(event.fields), "")), self._workspace.design

        async def work() -> None:
            await off_the_loop(self._site.designs.save_snapshot, name, design)
            self._masthead.tell(f"Saved the snapshot “{name.strip()}”.")
            self.show()

        self._masthead.tasks.start((self, "snapshot", name), work)

    def on_doom(self, event: Event) -> None:
        """A snapshot may be a colleague's, so deleting asks, with a button in another place."""
        self.doomed = event.value
        self.show()

    def on_delete(self, event: Event) -> None:
        async def work() -> None:
            await off_the_loop(self._site.designs.delete_snapshot, event.value)
            self.on_doom(Event())

        if event.value == self.doomed:
            self._masthead.tasks.start((self, "delete", event.value), work)

    def on_upload(self, event: Event) -> None:
        name, data = event.file(LARGEST_FILE_BYTES)

        async def work() -> None:
            self._workspace.open(await asyncio.to_thread(read_bundle, data, name), "Uploaded a design")
            self._masthead.tell(f"Opened the design in {name}.")

        self._masthead.tasks.start((self, "upload"), work)

    # Saving to the folder and taking in its changes, with the choices that either may need

    @property
    def choices(self) -> list[tuple[str, MergeConflict]]:
        return [(label_for(self._workspace.design, one.path), one) for one in self._conflicts]

    def merge(self, save: bool = False, choices: Choices = lambda _: None) -> None:
        if not self._masthead.tasks.is_running(self):
            self.is_saving = save
            self._masthead.tasks.start(self, partial(self._merged, choices))

    def on_choose(self, event: Event) -> None:
        """`event.value` may name one side for all of them."""
        chosen = {one.key: event.value or event.text(one.key) for one in self._conflicts}
        self.merge(self.is_saving, lambda conflict: _SIDES.get(chosen.get(conflict.key, "")))

    def on_cancel(self, _: Event) -> None:
        self._conflicts = ()
        self._masthead.move_on()
        self.show()

    async def _merged(self, choices: Choices) -> None:
        self._conflicts = ()
        try:
            await (self._save(choices) if self.is_saving else self._take_in(choices))
        except ChoicesNeeded as needed:
            self._conflicts = needed.conflicts
            values = counted(len(needed.conflicts), "value")
            self._masthead.warn(
                f"Nothing has changed yet. Choose between yours and the folder's for {values}."
            )
        finally:
            self.show()

    async def _save(self, choices: Choices) -> None:
        workspace = self._workspace
        workspace.catch_up()
        state, layouts = workspace.work.state, workspace.layouts_to_save
        found, saved = await asyncio.to_thread(self._site.save, state, layouts, choices)
        workspace.mark_saved(state, layouts, found, saved)
        words = ["Saved to the design folder."]
        if gained := changes_between(state.design, saved):
            words += [f"Your design also took in {counted(len(gained), 'change')} from it."]
        if unused := workspace.saved.unused_unlike(saved):
            words += [f"Values that the file of {' and '.join(unused)} cannot take now are still to save."]
        if workspace.unfinished:
            words += [f"Left out, and still here as drafts: {', '.join(workspace.unfinished)}."]
        self._masthead.tell(" ".join(words))

    async def _take_in(self, choices: Choices) -> None:
        served = await asyncio.to_thread(self._site.design)
        if self._site.folder_problem:
            raise InputError(self._site.folder_problem)
        state = self._workspace.work.state
        self._workspace.take_in(state.design, merged_as_chosen(state, served, choices), served)
        self._masthead.tell("Merged. Your design now has the newer changes beside your own.")
