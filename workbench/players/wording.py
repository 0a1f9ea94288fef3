"""Which of a game's settings are only words, and how the words of two designs differ."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple, TypeVar

from workbench.engine.editing.edits import Place, validated
from workbench.engine.settings import Settings, opened

S = TypeVar("S", bound=Settings)

_LIKENESS_OF_ONE_ROW = 0.75
_MOST_ROWS_COMPARED = 2500
_WORDS_AROUND = 3


class Words(NamedTuple):
    """A part of the settings that is wording. In `path`, * stands for every row or entry."""

    path: str
    fields: tuple[str, ...] = ()
    """The columns that are words, if the path leads to rows. With none, all of it is."""
    apart: tuple[str, ...] = ()
    """Columns that the words never speak of. If another one changes, new words may not fit an old puzzle."""


@dataclass(frozen=True, eq=False)
class Change:
    place: Place
    old: Any
    new: Any
    kind: Literal["words", "doubtful", "refused"] = "words"
    """It is doubtful if its row changed in more than words, and refused if it would change a puzzle."""
    mark: str = ""
    """Text by which to know a puzzle that holds its row. Without it, the change is in every puzzle."""

    def __str__(self) -> str:
        """Just the words around the difference."""
        old, new = (" ".join(texts_in(each)).split() for each in (self.old, self.new))
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        _, *ends = next((step for step in steps if step[0] != "equal"), ("", 0, len(old), 0, len(new)))
        return f"“{_around(old, *ends[:2])}” is now “{_around(new, *ends[2:])}”"


def _around(words: Sequence[str], start: int, end: int) -> str:
    start, end = max(start - _WORDS_AROUND, 0), min(end, start + 3 * _WORDS_AROUND) + _WORDS_AROUND
    return "…" * (start > 0) + " ".join(words[start:end]) + "…" * (end < len(words))


def texts_in(node: object) -> Iterator[str]:
    branch = opened(node)
    if isinstance(branch, str):
        yield branch
    elif isinstance(branch, dict | list):
        for item in branch.values() if isinstance(branch, dict) else branch:
            yield from texts_in(item)


def changes_in(old: Settings, now: Settings, wording: Iterable[Words]) -> list[Change]:
    return [change for words in wording for change in _changes(old, now, (), words.path.split("."), words)]


def _changes(old: Any, new: Any, place: Place, steps: Sequence[str], words: Words) -> Iterator[Change]:
    if old == new or old is None or new is None:
        return
    was, now = opened(old), opened(new)
    if steps and isinstance(was, list):
        for index, row in _paired(was, now, words if len(steps) == 1 else Words("")):
            yield from _changes(was[index], row, (*place, index), steps[1:], words)
    elif steps:
        for key in (key for key in was if steps[0] in ("*", key) and key in now):
            yield from _changes(was[key], now[key], (*place, key), steps[1:], words)
    elif words.fields:
        kind: Any = "words" if _facts(was, words) == _facts(now, words) else "doubtful"
        mark = max(texts_in([was[name] for name in words.fields]), key=len, default="")
        for name in (name for name in words.fields if was[name] != now[name]):
            yield Change((*place, name), was[name], now[name], kind, mark)
    elif isinstance(was, dict) and was.keys() == now.keys():
        for key in was:
            yield from _changes(was[key], now[key], (*place, key), (), words)
    else:
        yield Change(place, old, new)


def _facts(row: Mapping[str, Any], words: Words) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in ("id", *words.fields, *words.apart)}


def _paired(olds: Sequence[Any], news: Sequence[Any], words: Words) -> Iterator[tuple[int, Any]]:
    """Each old row's place with the new row that has its id or its words, or else is most like it."""
    was, now = ({place: opened(row) for place, row in enumerate(rows)} for rows in (olds, news))

    def text(row: Mapping[str, Any]) -> str:
        return "\n".join(texts_in([row[name] for name in words.fields]))

    for key in (lambda row: row.get("id"), text):
        places: dict[Any, list[int]] = {}
        for place, row in now.items():
            places.setdefault(key(row), []).append(place)
        for place, row in list(was.items()):
            if key(row) and places.get(key(row)):
                del was[place], now[match := places[key(row)].pop(0)]
                yield place, news[match]
    scored = []
    for place, old in was.items() if words.fields and len(was) * len(now) <= _MOST_ROWS_COMPARED else ():
        for match, new in now.items():
            likeness = SequenceMatcher(None, text(old), text(new)).ratio()
            # A row with no id has only its other cells to be known by, or else its place.
            facts = _facts(old, words)
            fits = "id" not in old and facts == _facts(new, words) and (bool(facts) or place == match)
            scored += [(-likeness - fits, place, match)] * (fits or likeness >= _LIKENESS_OF_ONE_ROW)
    for _, place, match in sorted(scored):
        if place in was and match in now:
            del was[place], now[match]
            yield place, news[match]


def with_words(settings: S, changes: Iterable[Change]) -> S:
    """Rows keep their places, so the result can be read beside `settings`."""
    root = opened(settings)
    for change in changes:
        branch = root
        for step in change.place[:-1]:
            branch[step] = opened(branch[step])
            branch = branch[step]
        branch[change.place[-1]] = change.new
    return validated(type(settings), root)


def counterparts(old: Any, new: Any) -> dict[Any, Any]:
    """For settings and their rewording, each row or group that changed, with what it became."""
    if old == new or not isinstance(was := opened(old), dict | list):
        return {}
    now, found = opened(new), {old: new} if isinstance(old, Settings) else {}
    pairs = (
        ((was[key], now.get(key)) for key in was) if isinstance(was, dict) else zip(was, now, strict=False)
    )
    return found | {row: it for one, other in pairs if other for row, it in counterparts(one, other).items()}


class Rewriter:
    """Puts new words into the JSON of a state that it knows nothing about, for a designer's own game."""

    def __init__(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        """Both are the game's settings and tables as JSON data, by name."""
        tables = [zip(old[name], new[name], strict=True) for name in old if isinstance(old[name], list)]
        self._rows = [(was, now) for table in tables for was, now in table if was != now]
        becomes: dict[str, set[str]] = {}
        for was, now in _beside(old, new):
            for form in (str, str.lower, str.upper) if was else ():
                becomes.setdefault(form(was), set()).add(form(now))
        exact = {was: now for was, now in _beside(old, new) if was and len(becomes[was.lower()]) == 1}
        self._texts = {was: min(now) if len(now) == 1 else was for was, now in becomes.items()} | exact
        # Unchanged texts are matched too, the longest first, so that renaming "Rat" leaves "Giant Rat" alone.
        known = "|".join(map(re.escape, sorted(self._texts, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)(?:{known})(?!\w)")

    def __call__(self, node: Any) -> Any:
        if isinstance(node, str):
            return self._pattern.sub(lambda found: self._texts[found[0]], node)
        if isinstance(node, list):
            return list(map(self, node))
        if not isinstance(node, dict):
            return node
        for was, now in self._rows:
            shared = [key for key in was if key in node]
            if all(node[key] == was[key] for key in shared) and any(texts_in([was[key] for key in shared])):
                return {key: now[key] if key in shared else self(item) for key, item in node.items()}
        return {key: self(item) for key, item in node.items()}


def _beside(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if isinstance(old, str) and isinstance(new, str):
        yield old, new
    elif isinstance(old, dict):
        yield from (pair for key in old for pair in _beside(old[key], new[key]))
    elif isinstance(old, list):
        yield from (pair for one, other in zip(old, new, strict=False) for pair in _beside(one, other))
