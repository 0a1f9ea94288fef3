"""A base, a history of changes and drafts, shared by everything that shows or edits one design."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Protocol
from weakref import WeakSet

from workbench.design.changes import changes_between, labelled
from workbench.design.collections.files import COLLECTIONS
from workbench.design.designs import Design
from workbench.design.merging import Days, MergeConflict, Side, merged
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.engine.words import counted

Kind = Literal["start", "edit", "undo", "redo", "return", "merge", "save"]

_MOST_CHANGES_NAMED = 2

_FURTHEST_SEARCH = 200


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True, slots=True)
class HistoryStep:
    number: int
    kind: Kind
    words: str
    """An undo or a redo repeats the words of its edit."""
    games: tuple[str, ...] = ()
    """Those whose settings it changed, and "collections" if it changed one."""
    undo: int = 0
    """The number of the step that Undo takes back after this one, or 0."""
    redo: int = 0
    """The same for Redo, which takes back an undo."""
    time: str = field(default_factory=now)
    """Empty for work from the first release, which kept none."""

    @property
    def gist(self) -> str:
        """Its first change, without the groups that hold it."""
        name, colon, change = self.words.partition("; ")[0].rpartition(": ")
        return name.rpartition(" › ")[2] + colon + change


@dataclass(frozen=True, slots=True)
class DesignState:
    """What a step leaves, and all that a three-way merge needs of one side."""

    design: Design
    base: Design | None
    """The folder's design from which it comes. None for a link that does not say."""


class Follower(Protocol):
    def fell_behind(self) -> None: ...


class WorkingDesign:
    """Drafts, and a history that only grows. A change is made on the newest state, whatever its author saw.

    It is kept in memory. The server's subclass also stores it, and reads old steps only when asked for them.
    """

    def __init__(self, start: DesignState, drafts: Mapping[str, Any] | None = None) -> None:
        self.last = HistoryStep(0, "start", "The start")
        self.drafts = dict(drafts or {})
        self.followers: WeakSet[Follower] = WeakSet()
        self._steps, self._states = {0: self.last}, {0: start}

    @property
    def title(self) -> str:
        return ""

    def step(self, number: int) -> HistoryStep:
        return self._steps[number]

    def steps(self, first: int, last: int) -> list[HistoryStep]:
        """Newest first."""
        return [self._steps[number] for number in range(last, max(first, 0) - 1, -1)]

    def state_at(self, number: int) -> DesignState:
        """As that step left it."""
        return self._states[number]

    def add(self, step: HistoryStep, state: DesignState) -> None:
        self._steps[step.number], self._states[step.number] = step, state
        self.last = step

    def keep_draft(self, key: str, data: Any) -> None:
        """None drops it."""
        others = {name: draft for name, draft in self.drafts.items() if name != key}
        self.drafts = others if data is None else {**others, key: data}

    def announce(self) -> None:
        for follower in list(self.followers):
            follower.fell_behind()

    def refresh(self) -> None:
        """Takes in what another program has added."""

    @property
    def state(self) -> DesignState:
        return self.state_at(self.last.number)

    @property
    def next_undo(self) -> HistoryStep | None:
        return self.step(self.last.undo) if self.last.undo else None

    @property
    def next_redo(self) -> HistoryStep | None:
        return self.step(self.last.redo) if self.last.redo else None

    def last_edit(self, game: str, passing: Container[int] = ()) -> HistoryStep | None:
        """The newest edit of that game that Undo would reach, other than those numbered in `passing`."""
        step = self.next_undo
        for _ in range(_FURTHEST_SEARCH):
            if step is None or (game in step.games and step.number not in passing):
                return step
            earlier = self.step(step.number - 1).undo
            step = self.step(earlier) if earlier else None
        return None

    def change(self, before: Design, after: Design, occasion: str = "") -> HistoryStep | None:
        """Makes the changes that lead from `before` to `after`, and no others."""
        state = self._newest()
        design = merged(before, after, state.design, _the_later_edit)
        if design == state.design:
            return None
        words = described(state.design, design)
        return self._add(
            "edit", f"{occasion}: {words}" if occasion else words, DesignState(design, state.base)
        )

    def open(self, design: Design, occasion: str) -> HistoryStep | None:
        """A snapshot or an upload. Its base is unknown, so a save asks before it reverts anything."""
        state = self._newest()
        if design == state.design:
            return None
        return self._add("edit", f"{occasion}: {described(state.design, design)}", DesignState(design, None))

    def undo(self, step: HistoryStep | None = None) -> HistoryStep | None:
        """Takes back one step, by default the last. A value that was changed again since stays."""
        self._newest()
        last = self.next_undo
        if step and step != last:
            state = self._without(step)
            return None if state == self.state else self._add("edit", f"Took back: {step.words}", state)
        if last is None:
            return None
        return self._add("undo", last.words, self._without(last), self.step(last.number - 1).undo)

    def redo(self) -> HistoryStep | None:
        self._newest()
        undone = self.next_redo
        if undone is None:
            return None
        further = self.step(undone.number - 1).redo
        return self._add("redo", undone.words, self._without(undone), redo=further)

    def return_to(self, number: int) -> HistoryStep | None:
        """What came from the folder since leaves the base too, so that the next save does not revert it."""
        state = self._newest()
        if not 0 <= number <= self.last.number:
            raise InputError(f"The history has no step {number}.")
        base = state.base
        for step in self.steps(number + 1, self.last.number):
            if step.kind == "merge":
                base = _reverted(self.state_at(step.number - 1).base, self.state_at(step.number).base, base)
        design, base = self.state_at(number).design, self.state_at(number).base and base
        if design == state.design:
            return None
        return self._add("return", f"Returned to step {number}", DesignState(design, base))

    def take_in(self, before: Design, after: Design, folder: Design) -> None:
        """Records that merging the folder's design led from `before` to `after`. Undo passes over it."""
        state = self._newest()
        if (folder := folder.with_unread_of(state.base)) != state.base:
            design = merged(before, state.design, after, lambda _: "mine")
            words = described(state.design, design) or "nothing new"
            self._add("merge", f"Took in from the folder: {words}", DesignState(design, folder))

    def mark_saved(self, saved: Design) -> None:
        """After `take_in`. Values that their game cannot take now were not written, and are still to save."""
        state = self._newest()
        written = Design({game: saved[game] for game in game_names()}, saved.collections)
        if (saved := written.with_unread_of(state.base)) != state.base:
            self._add("save", "Saved to the folder", DesignState(state.design, saved))

    def keep_drafts(self, drafts: Mapping[str, Any]) -> None:
        changed = {key: data for key, data in drafts.items() if data != self.drafts.get(key)}
        for key, data in changed.items():
            self.keep_draft(key, data)
        if changed:
            self.announce()

    def _newest(self) -> DesignState:
        self.refresh()
        return self.state

    def _without(self, step: HistoryStep) -> DesignState:
        before, after, state = self.state_at(step.number - 1), self.state_at(step.number), self.state
        design = merged(after.design, before.design, state.design, _what_came_since)
        return DesignState(design, _reverted(before.base, after.base, state.base))

    def _add(self, kind: Kind, words: str, state: DesignState, undo: int = 0, redo: int = 0) -> HistoryStep:
        last, number = self.last, self.last.number + 1
        if kind in ("merge", "save"):
            undo, redo = last.undo, last.redo
        elif kind == "undo":
            redo = number
        else:
            undo = number
        games = tuple(state.design.games_unlike(self.state.design))
        games += (COLLECTIONS,) * (state.design.collections != self.state.design.collections)
        step = HistoryStep(number, kind, words, games, undo, redo)
        self.add(step, state)
        self.announce()
        return step


def described(before: Design, after: Design) -> str:
    changes = changes_between(before, after)
    # What came or went leads, since the other changes may only follow from it.
    changes.sort(key=lambda change: (change.before is not None, change.after is not None))
    named = [f"{name}: {change.text}" for name, change in labelled(after, changes[:_MOST_CHANGES_NAMED])]
    more = len(changes) - len(named)
    return "; ".join([*named, *([f"and {counted(more, 'more change')}"] if more else [])])


def _reverted(before: Design | None, after: Design | None, base: Design | None) -> Design | None:
    if before == after or (after is None and base):
        return base
    if before is None or after is None or base is None:
        return before
    return merged(after, before, base, lambda _: "theirs")


def _the_later_edit(conflict: MergeConflict) -> Side:
    if conflict.fault:
        raise InputError(f"This edit does not fit one that was just made elsewhere.\n{conflict.fault}")
    if isinstance(conflict.mine, Days):
        raise InputError(
            f"{conflict.path.replace('.', ' › ')} was just changed elsewhere. Look, and try again."
        )
    return "mine"


def _what_came_since(conflict: MergeConflict) -> Side:
    if conflict.fault:
        raise InputError(
            "That cannot be taken back alone, since a later change needs it. "
            f"History can return to the step before it.\n{conflict.fault}"
        )
    return "theirs"
