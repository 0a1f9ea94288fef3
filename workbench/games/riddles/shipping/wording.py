"""The words of a run: its toasts, the kitchen's names, and riddles that still ask for the same."""

from dataclasses import replace
from typing import Any

from workbench.engine.errors import InputError
from workbench.games.riddles.content.kitchen import Equipment, Ingredient
from workbench.games.riddles.content.settings import BankEntry, RiddleSettings
from workbench.games.riddles.content.sheets import with_renames
from workbench.games.riddles.lint import menu, review
from workbench.players.wording import Change, Words, changes_in, with_words

_KITCHEN = (
    Words("kitchen.ingredients.*", ("name",), tuple(Ingredient.model_fields)),
    Words("kitchen.equipment.*", ("name", "verbs", "adjectives"), tuple(Equipment.model_fields)),
)
_BANK = Words("bank.*", ("text",), tuple(BankEntry.model_fields))


def wording_changes(old: RiddleSettings, now: RiddleSettings) -> list[Change]:
    changes, names = changes_in(old, now, [Words("text")]), changes_in(old, now, _KITCHEN)
    # A station's first adjective is part of its items' ids, which moves and orders go by.
    bound = [each for each in names if each.place[-1] == "adjectives" and each.old[:1] != each.new[:1]]
    names = [each for each in names if each not in bound]
    try:
        renamed = _renamed(old, [*changes, *names])
    except InputError:
        renamed, names, bound = with_words(old, changes), [], [*bound, *names]
    changes += [*names, *(replace(each, kind="refused") for each in bound)]
    written = {each.place[1]: each.new for each in changes_in(old, now, [_BANK])}
    unchanged = {(entry.id, entry.text) for entry in now.bank}
    for place, (entry, served) in enumerate(zip(old.bank, menu(old).reviews, strict=True)):
        new = renamed.bank[place]
        if not served.riddle:
            continue
        text = entry.text if (entry.id, entry.text) in unchanged else written.get(place, new.text)
        if text != new.text:
            tried = new.model_copy(update={"text": text})
            if (riddle := review(tried, renamed).riddle) and riddle.order == served.riddle.order:
                new = tried
            elif text != entry.text:
                mark = served.riddle.text
                changes.append(Change(("bank", place, "text"), entry.text, text, "refused", mark))
        for name, value in new:
            if value != (was := getattr(entry, name)):
                changes.append(Change(("bank", place, name), was, value, mark=served.riddle.text))
    return changes


def _renamed(old: RiddleSettings, changes: list[Change]) -> RiddleSettings:
    """With the kitchen's new names in its own riddles, since the design may no longer have those."""
    settings, kitchen = old, with_words(old, changes).kitchen
    for table in ("ingredients", "equipment"):
        bank: Any = with_renames(settings, table, getattr(kitchen, table)).get("bank", settings.bank)
        own = [each for each in changes if each.place[1] == table]
        settings = with_words(settings, [*own, Change(("bank",), settings.bank, bank)])
    return with_words(settings, changes)
