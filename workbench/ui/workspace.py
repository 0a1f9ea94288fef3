"""One visitor's design as it is being edited, with its undo history."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import param

from workbench.design.changes import Change, changes_between
from workbench.design.designs import Design
from workbench.engine.settings import Settings

UNDO_DEPTH = 50
LAYOUTS = "layouts"


class Workspace(param.Parameterized):
    design = param.ClassSelector(class_=Design)
    saved = param.ClassSelector(class_=Design, doc="What Reset returns to, and changes are counted from.")
    drafts = param.Dict(doc="Editors' unfinished work as JSON data, by editor. It survives a reload.")

    def __init__(
        self, saved: Design, design: Design | None = None, drafts: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(saved=saved, design=design or saved, drafts=dict(drafts or {}))
        self.past: list[Design] = []
        self.future: list[Design] = []
        self.folder: Path | None = None

    @property
    def layouts(self) -> dict[str, dict[str, str]]:
        """Content files edited in the page, by game and name, so that their comments are saved."""
        return self.drafts.get(LAYOUTS, {})

    @property
    def changes(self) -> list[Change]:
        return changes_between(self.saved, self.design)

    def edit(self, changes: Mapping[str, object]) -> None:
        """Changes settings by path. On `InputError` the design stays as it was."""
        self.replace(self.design.edited(changes))

    def set_settings(self, game: str, settings: Settings) -> None:
        self.replace(self.design.with_settings(game, settings))

    def replace(self, design: Design) -> None:
        if design != self.design:
            self.past = [*self.past, self.design][-UNDO_DEPTH:]
            self.future = []
            self.design = design

    def undo(self) -> None:
        if self.past:
            self.future.append(self.design)
            self.design = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.design)
            self.design = self.future.pop()

    def reset(self) -> None:
        self.replace(self.saved)

    def rebase(self, saved: Design) -> None:
        """Counts changes from `saved` from now on. Edited layouts go, or they would undo later comments."""
        self.saved = saved
        self.keep_draft(LAYOUTS, None)

    def keep_draft(self, key: str, data: Any) -> None:
        """None drops the draft."""
        others = {name: draft for name, draft in self.drafts.items() if name != key}
        self.drafts = others if data is None else {**others, key: data}

    def has_content_draft(self, game: str) -> bool:
        """Whether a table or file of the game has edits whose errors keep them out of the design."""
        return any(key.startswith((f"{game}.table.", f"{game}.files")) for key in self.drafts)

    def watch(self, game: str, callback: Callable[[], object]) -> None:
        """Calls back whenever that game's settings change."""
        self.param.watch(lambda event: event.old[game] != event.new[game] and callback(), "design")
