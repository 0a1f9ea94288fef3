"""Renaming an ingredient, a station or a station's word, with all that refers to it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.editing.rows import paired
from workbench.games.riddles.content.kitchen import FOOD_PICTURES, STATION_PICTURES, Kitchen
from workbench.games.riddles.content.settings import BankEntry, RiddleSettings
from workbench.games.riddles.content.vocabulary import pieces

_TEXT_FIELDS = ("text", "ingredients", "counts", "exclude", "sandwichMiddle")


def with_renames(settings: RiddleSettings, table: str, rows: Sequence[Any]) -> dict[str, object]:
    """The changes that put `rows` in the kitchen's `table`, and carry what they rename."""
    kitchen, pairs = settings.kitchen, list(paired(getattr(settings.kitchen, table), rows, "level"))
    ids = {old.id: new.id for old, new in pairs if old.id != new.id}
    # A picture that came from the old id stays with the thing.
    drawn = FOOD_PICTURES if table == "ingredients" else STATION_PICTURES
    pictures = {new: old for old, new in ids.items() if old in drawn and new not in drawn}
    rows = [{**dict(row), "picture": row.picture or pictures.get(row.id)} for row in rows]
    changes: dict[str, object] = {f"kitchen.{table}": rows}
    if table == "ingredients" and ids:
        changes["kitchen.bread"] = ids.get(kitchen.bread, kitchen.bread)
        changes["kitchen.equipment"] = [
            {
                **dict(tool),
                "prepares": [ids.get(name, name) for name in tool.prepares],
                "turns": {ids.get(raw, raw): ids.get(made, made) for raw, made in tool.turns.items()},
            }
            for tool in kitchen.equipment
        ]
    if words := {word: now for old, new in pairs for word, now in _new_words(old, new) if word != now}:
        changes["bank"] = list(_reworded(settings.bank, words, kitchen))
    return changes


def _new_words(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if (old.id, old.name) != (new.id, new.name):
        yield old.id.replace("_", " "), new.name
        yield old.name, new.name
    for field in ("verbs", "adjectives"):
        olds, news = getattr(old, field, ()), getattr(new, field, ())
        for place, word in enumerate(olds):
            if news and word not in news:
                yield word, news[place] if len(news) == len(olds) else news[0]


def _reworded(bank: Sequence[BankEntry], words: Mapping[str, str], kitchen: Kitchen) -> Iterator[Any]:
    # Every known name is matched, the longest first, so that renaming "oil" leaves "olive oil" alone.
    known = sorted(kitchen.vocabulary, key=len, reverse=True)
    names = "|".join(r"[\s_]+".join(map(re.escape, spelling)) for spelling in known)
    pattern = re.compile(rf"(?<![^\W\d_])(?:{names})(?![^\W\d_])", re.IGNORECASE)

    def renamed(found: re.Match[str]) -> str:
        old = found[0]
        new = words.get(" ".join(pieces(old)), old)
        return new.upper() if old.isupper() else new[0].upper() + new[1:] if old[0].isupper() else new

    for entry in bank:
        texts = {name: pattern.sub(renamed, text) for name in _TEXT_FIELDS if (text := getattr(entry, name))}
        yield {**dict(entry), **texts}
