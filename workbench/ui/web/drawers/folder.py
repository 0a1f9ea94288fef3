"""Saving to the design folder and taking in its changes, with the choices that either may need."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from workbench.design.changes import changes_between
from workbench.design.saving import Choices, ChoicesNeeded, merged_as_chosen
from workbench.design.tunable import tunables
from workbench.design.work.merging import MergeConflict, Side
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.engine.words import counted
from workbench.ui.kit.surface import Event
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

_SIDES: dict[str, Side] = {"mine": "mine", "theirs": "theirs"}


class FolderMerges:
    def __init__(
        self, site: Site, workspace: Workspace, masthead: Masthead, show: Callable[[], object]
    ) -> None:
        self._site, self._workspace, self._masthead, self._show = site, workspace, masthead, show
        self._conflicts: Sequence[MergeConflict] = ()
        self.is_saving = False
        """Whether the choices are for a save, or only for taking changes in."""

    @property
    def choices(self) -> list[tuple[str, MergeConflict]]:
        design = self._workspace.design
        labels = {
            setting.path: setting.full_label
            for game in game_names()
            for setting in tunables(game, design[game])
        }
        return [(labels.get(one.path) or one.path.replace(".", " › "), one) for one in self._conflicts]

    def start(self, save: bool, choices: Choices = lambda _: None) -> None:
        if not self._masthead.tasks.is_running(self):
            self.is_saving = save
            self._masthead.tasks.start(self, partial(self._merge, choices))

    def choose(self, event: Event) -> None:
        """`event.value` may name one side for all of them."""
        chosen = {one.key: event.value or event.text(one.key) for one in self._conflicts}
        self.start(self.is_saving, lambda conflict: _SIDES.get(chosen.get(conflict.key, "")))

    def cancel(self) -> None:
        self._conflicts = ()
        self._masthead.move_on()
        self._show()

    async def _merge(self, choices: Choices) -> None:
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
            self._show()

    async def _save(self, choices: Choices) -> None:
        workspace = self._workspace
        workspace.catch_up()
        state, layouts = workspace.work.state, workspace.layouts_to_save
        found, saved = await asyncio.to_thread(self._site.save, state, layouts, choices)
        workspace.mark_saved(state, layouts, found, saved)
        words = ["Saved to the design folder."]
        if gained := changes_between(state.design, saved):
            words += [f"Your design also took in {counted(len(gained), 'change')} from it."]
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
