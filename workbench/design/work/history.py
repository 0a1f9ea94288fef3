"""The steps that led from a working design's base to what it is now. Steps are only ever added."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Protocol
from weakref import WeakSet

from workbench.design.changes import changes_between, labelled
from workbench.design.designs import Design
from workbench.engine.words import counted

Kind = Literal["start", "edit", "undo", "redo", "return", "merge", "save"]

_MOST_CHANGES_NAMED = 2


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
    design: Design
    base: Design | None
    """The folder's design from which it comes. None for a link that does not say."""


class Follower(Protocol):
    def fell_behind(self) -> None: ...


class History:
    """Kept in memory. The server's subclass also stores it, and reads old steps only when asked for them."""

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

    def state(self, number: int) -> DesignState:
        """As that step left it."""
        return self._states[number]

    def add(self, step: HistoryStep, state: DesignState) -> None:
        self._steps[step.number], self._states[step.number] = step, state
        self.last = step

    def keep_draft(self, key: str, data: Any) -> None:
        others = {name: draft for name, draft in self.drafts.items() if name != key}
        self.drafts = others if data is None else {**others, key: data}

    def announce(self) -> None:
        for follower in list(self.followers):
            follower.fell_behind()

    def refresh(self) -> None:
        """Takes in what another program has added."""


def described(before: Design, after: Design) -> str:
    changes = changes_between(before, after)
    named = [f"{name}: {change.text}" for name, change in labelled(after, changes[:_MOST_CHANGES_NAMED])]
    more = len(changes) - len(named)
    return "; ".join([*named, *([f"and {counted(more, 'more change')}"] if more else [])])
