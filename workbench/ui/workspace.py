"""One page's or notebook's view of a working design, as Parameters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import param

from workbench.design.changes import Change, changes_between
from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.design.saving import Layout, Texts, merged_texts
from workbench.design.working_design import DesignState, HistoryStep, WorkingDesign
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.engine.runs import Run
from workbench.engine.settings import Settings

LAYOUTS = "layouts"
_LAYOUT_BASES = "layout bases"


class Workspace(param.Parameterized):
    """Other tabs share its working design, so `design` and `drafts` may change at any `await`."""

    design = param.ClassSelector(class_=Design)
    saved = param.ClassSelector(class_=Design, doc="What Reset returns to, and changes are counted from.")
    drafts = param.Dict(doc="Editors' unfinished work as JSON data, by editor.")
    last_step = param.ClassSelector(class_=HistoryStep)
    title = param.String()

    @staticmethod
    def of_visitor(folder: Path | None) -> "Workspace | None":
        """The one that a designer's own page works on, while such a page is being run."""
        visited = VISITED.get()
        is_meant = visited and (
            not folder or (visited.folder and visited.folder.resolve() == folder.resolve())
        )
        return visited if is_meant else None

    def __init__(
        self,
        saved: Design,
        design: Design | None = None,
        drafts: Mapping[str, Any] | None = None,
        work: WorkingDesign | None = None,
    ) -> None:
        """With no `work`, it has one of its own, which is stored nowhere."""
        super().__init__(saved=saved)
        self.work = work or WorkingDesign(DesignState(design or saved, saved), drafts)
        self.folder: Path | None = None
        self.view_only = self._is_building = False
        self.check_dealt: Callable[[Run], object] = lambda _: None
        """A view-only page refuses some puzzles."""
        self.in_turn: Callable[[Callable[[], None]], object] = lambda call: call()
        """A served page follows other tabs in a task of its own."""
        self._own_drafts: dict[str, Any] = {}
        self.catch_up()
        self.work.followers.add(self)

    def fell_behind(self) -> None:
        self.in_turn(self.catch_up)

    def catch_up(self) -> None:
        state = self.work.state
        newest = {
            "design": state.design,
            "saved": state.base or self.saved,
            "drafts": self.work.drafts,
            "last_step": self.work.last,
            "title": self.work.title,
        }
        self.param.update({name: value for name, value in newest.items() if value is not getattr(self, name)})

    def watch(self, game: str, callback: Callable[[], object]) -> None:
        """Calls back whenever that game's settings change."""
        self.param.watch(lambda event: game in event.new.games_unlike(event.old) and callback(), "design")

    @contextmanager
    def building_a_page(self) -> Iterator[None]:
        """What a page's code sets holds on that page alone, or each reload would undo the visitor's edits."""
        kept, start, token = self.work, self.work.state, VISITED.set(self)
        self.work, self._is_building = WorkingDesign(start, kept.drafts), True
        try:
            yield
        finally:
            VISITED.reset(token)
            self._is_building = False
            if self.design == start.design:
                self.work = kept
                self.catch_up()
            else:
                visitors = Workspace(self.saved, work=kept)
                self.param.watch(visitors._repeat, "design")
                visitors.param.watch(self._repeat, "design")

    def _repeat(self, edit: Any) -> None:
        # One that clashes with what the page set stays where it was made, and must not stop its followers.
        with suppress(InputError):
            self._done(self.work.change(edit.old, edit.new))

    # Edits

    @property
    def changes(self) -> list[Change]:
        return changes_between(self.saved, self.design)

    def edit(self, changes: Mapping[str, object]) -> HistoryStep | None:
        """Changes settings by path. On `InputError` the design stays as it was."""
        if not self._is_building:
            self.check_editable()
        has_tables = any(isinstance(value, list | tuple | Mapping) for value in changes.values())
        before = self.design if has_tables else self.work.state.design
        return self._done(self.work.change(before, before.edited(changes)))

    def set_settings(
        self, game: str, settings: Settings, based_on: Settings | None = None
    ) -> HistoryStep | None:
        """Makes the changes that lead to `settings` from `based_on`, or else from `design`."""
        self.check_editable()
        before = self.design.with_settings(game, based_on or self.design[game])
        return self._done(self.work.change(before, before.with_settings(game, settings)))

    def replace(self, design: Design, occasion: str = "") -> HistoryStep | None:
        self.check_editable()
        return self._done(self.work.change(self.design, design, occasion))

    def open(self, design: Design, occasion: str) -> None:
        """A snapshot or an upload, which may be older than the folder."""
        self.check_editable()
        self._done(self.work.open(design, occasion))

    def change_collection(self, before: PuzzleCollection | None, after: PuzzleCollection) -> None:
        """Makes the changes that lead from `before`, which is None for a new one, to `after`."""
        self.check_editable()
        old = self.design.without_collection(after.name)
        self._done(
            self.work.change(old.with_collection(before) if before else old, old.with_collection(after))
        )

    def keep(self, name: str, puzzles: Sequence[Kept], note: str = "") -> PuzzleCollection:
        """Adds them to a collection, which is made if there is none."""
        self.catch_up()
        collection = self.design.collection_for(name, puzzles[0].game).adding(puzzles, note)
        self.replace(self.design.with_collection(collection))
        return collection

    def check_editable(self) -> None:
        if self.view_only:
            raise InputError("This link is view-only.")

    def reset(self) -> None:
        self.replace(self.saved, "Reset")

    # History

    @property
    def next_undo(self) -> HistoryStep | None:
        return self.work.next_undo

    @property
    def next_redo(self) -> HistoryStep | None:
        return self.work.next_redo

    def undo(self, step: HistoryStep | None = None) -> HistoryStep | None:
        """Takes back the last edit, or that one alone."""
        return self._done(self.work.undo(step))

    def redo(self) -> HistoryStep | None:
        return self._done(self.work.redo())

    def return_to(self, number: int) -> HistoryStep | None:
        return self._done(self.work.return_to(number))

    def take_in(self, before: Design, after: Design, folder: Design) -> None:
        self.work.take_in(before, after, folder)
        self.catch_up()

    def _done(self, step: HistoryStep | None) -> HistoryStep | None:
        self.catch_up()
        return step

    # Drafts

    def keep_draft(self, key: str, data: Any) -> None:
        """None drops the draft."""
        self._keep_drafts({key: data})

    def watch_draft(self, key: str, callback: Callable[[], object]) -> None:
        """Calls back when another tab changes or drops that draft."""

        def follow(event: Any) -> None:
            new = event.new.get(key)
            if new != event.old.get(key) and not (key in self._own_drafts and self._own_drafts[key] == new):
                callback()

        self.param.watch(follow, "drafts")

    def has_content_draft(self, game: str) -> bool:
        """Whether a table or file of the game has edits whose errors keep them out of the design."""
        return any(key.startswith((f"{game}.table.", f"{game}.files")) for key in self.drafts)

    @property
    def unfinished(self) -> list[str]:
        """In words, the drafts that are no part of the design yet, and so of no link or save."""
        words = []
        for game, *rest in (key.replace(" ", ".").split(".") for key in self.drafts):
            if game in game_names() and rest:
                pages = game_named(game).pages()
                names = {"files": "files as text", **(pages.drafts if pages else {})}
                if rest[0] == "table" or rest[-1] in names:
                    words.append(f"{game.capitalize()} › {names.get(rest[-1], rest[-1])}")
        return words

    def _keep_drafts(self, drafts: Mapping[str, Any]) -> None:
        outer, self._own_drafts = self._own_drafts, {**self._own_drafts, **drafts}
        try:
            self.work.keep_drafts(drafts)
            self.catch_up()
        finally:
            self._own_drafts = outer

    # Comments typed in the files

    @property
    def layouts(self) -> dict[str, dict[str, str]]:
        """Content files edited in the page, by game and name, so that their comments are saved."""
        return self.drafts.get(LAYOUTS, {})

    @property
    def layouts_to_save(self) -> dict[str, Layout]:
        """The first release kept no base, so its layouts add comments and remove none."""
        bases = self.drafts.get(_LAYOUT_BASES, {})
        return {game: (bases.get(game, {}), texts) for game, texts in self.layouts.items()}

    def keep_layout(self, game: str, texts: Texts, before: Texts) -> None:
        """Keeps what was typed to turn `before` into `texts`."""
        self.catch_up()
        base, kept = self.layouts_to_save.get(game, (before, before))
        typed = texts if kept == before else merged_texts(before, kept, texts)
        self._keep_drafts(_as_drafts({**self.layouts_to_save, game: (base, typed)}))

    def mark_saved(
        self, state: DesignState, layouts: Mapping[str, Layout], found: Design, saved: Design
    ) -> None:
        """After `state` and `layouts` were merged into a folder. What was done meanwhile is still to save."""
        self.work.take_in(state.design, saved, found)
        self.work.mark_saved(saved)
        self.catch_up()
        written = {game: texts for game, (_, texts) in layouts.items()}
        left = {
            game: (written.get(game, base), texts) for game, (base, texts) in self.layouts_to_save.items()
        }
        # Not as its own drafts, since this page's editor must now follow the folder's comments too.
        self.work.keep_drafts(_as_drafts({game: pair for game, pair in left.items() if pair[0] != pair[1]}))
        self.catch_up()


VISITED: ContextVar[Workspace | None] = ContextVar("visited", default=None)


def _as_drafts(layouts: Mapping[str, Layout]) -> dict[str, Any]:
    return {
        key: {game: dict(pair[side]) for game, pair in layouts.items()} or None
        for side, key in enumerate((_LAYOUT_BASES, LAYOUTS))
    }
