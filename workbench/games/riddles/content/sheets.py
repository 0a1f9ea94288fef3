"""The bank, the ingredients and the equipment as tables. A rename carries over to all that refers to it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from workbench.engine.editing.sheets import Column, Problem, Record, Rows, RuleNames, Sheet, paired, row_error
from workbench.engine.errors import InputError, quoted
from workbench.games.riddles.content.kitchen import FOOD_PICTURES, STATION_PICTURES, Equipment, Ingredient
from workbench.games.riddles.content.settings import LONGEST_TEXT, MOST_RIDDLES, BankEntry, RiddleSettings
from workbench.games.riddles.content.vocabulary import ADJECTIVE, VERB, is_noted, pieces

_RULES = RuleNames(cell="bad_cell", repeat="repeated_id", table="kitchen")
_TEXT_FIELDS = ("text", "ingredients", "counts", "exclude", "sandwichMiddle")


def items_in(cell: str) -> list[str]:
    """The parts of a list, however a person or a program wrote it in one cell."""
    parts = re.split(r"[,;|\n]", re.sub(r"""[\[\]{}"']""", "", cell))
    return [part.strip() for part in parts if part.strip()]


def _with_level_number(settings: RiddleSettings, cells: dict[str, Any]) -> dict[str, Any]:
    """A level that is neither a name nor a number stays, to be reported with the row's other faults."""
    try:
        return cells | {"level": settings.level_named(cells.get("level", ""))}
    except InputError:
        return cells


class BankSheet(Sheet[RiddleSettings]):
    """The lint needs the solver, which is above this folder, so the game hands it in."""

    name = path = "bank"
    model, rules = BankEntry, _RULES
    title = "Riddle bank"
    columns = (
        Column("id", "A name of its own, such as l1_bread_tomato.", required=True),
        Column(
            "text", "The riddle as the customer says it.", required=True, aliases=("riddle", "riddle text")
        ),
        Column("level", "Its number, such as 2 or L2, or its name.", required=True, aliases=("lvl",)),
        Column("bonus", "Seconds that it earns, if not the usual.", aliases=("time bonus",), kind="number"),
        Column("type", "Optional. Checked against the text."),
        Column("ingredients", "Optional: what it asks for. Checked against the text.", kind="list"),
        Column("counts", "Optional, as in tomato: 2, cheese: 1. Checked against the text."),
        Column("exclude", "Optional: what it bans. Checked against the text.", kind="list"),
        Column(
            "sandwichMiddle", "Optional: the filling, or any. Checked against the text.", aliases=("middle",)
        ),
    )

    def __init__(self, lint: Callable[[Sequence[BankEntry], RiddleSettings], Sequence[Any]]) -> None:
        self._lint = lint

    def read(
        self, settings: RiddleSettings, records: Sequence[Record]
    ) -> tuple[RiddleSettings | None, list[Problem]]:
        if not 0 < len(records) <= MOST_RIDDLES:
            message = f"A bank holds 1 to {MOST_RIDDLES:,} riddles, and this has {len(records):,}."
            return None, [Problem("error", "bank_size", message)]
        return super().read(settings, records)

    def choices(self, settings: RiddleSettings) -> Mapping[str, Sequence[str]]:
        return {"level": list(settings.levels), "type": list(settings.selection.type_mix)}

    def fields(self, settings: RiddleSettings, record: Record) -> dict[str, Any]:
        return _with_level_number(settings, record.filled)

    def across_rows(self, settings: RiddleSettings, rows: Rows) -> Iterator[Problem]:
        lines, entries = [record.line for record, entry in rows if entry], [it for _, it in rows if it]
        for line, review in zip(lines, self._lint(entries, settings), strict=True):
            yield from (replace(problem, line=line) for problem in review.problems)
        # A bad cell elsewhere in a row must not hide what is wrong with its text.
        for record, entry in rows:
            if not entry and 0 < len(text := record.filled.get("text", "")) <= LONGEST_TEXT:
                [review] = self._lint([BankEntry(id="?", level=len(settings.levels), text=text)], settings)
                place: dict[str, Any] = {"line": record.line, "id": record.filled.get("id")}
                yield from (replace(it, **place) for it in review.problems if it.severity == "error")


class _KitchenSheet(Sheet[RiddleSettings]):
    rules = _RULES
    copies = ("id",)

    def __init__(self, side_effects: Callable[[RiddleSettings, RiddleSettings], list[Problem]]) -> None:
        self._side_effects = side_effects

    def choices(self, settings: RiddleSettings) -> Mapping[str, Sequence[str]]:
        return {"level": list(settings.levels)}

    def fields(self, settings: RiddleSettings, record: Record) -> dict[str, Any]:
        return {"id": record.filled.get("name")} | _with_level_number(settings, record.filled)

    def parse(self, settings: RiddleSettings, record: Record) -> tuple[Any, list[Problem]]:
        item, problems = super().parse(settings, record)
        if item and item.level not in settings.level_numbers:
            message = f"There is no level {item.level}. Choose from 1 to {len(settings.levels)}."
            return None, [row_error(record, "level", self.rules.cell, message)]
        return item, problems

    def changes(self, settings: RiddleSettings, rows: Rows) -> Mapping[str, object]:
        return with_renames(settings, self.name, [item for _, item in rows])

    def across_rows(self, settings: RiddleSettings, rows: Rows) -> Iterator[Problem]:
        return iter(())  # The kitchen itself refuses a repeated id, as it does any word.

    def applied(self, settings: RiddleSettings, rows: Rows) -> tuple[RiddleSettings | None, list[Problem]]:
        changed, problems = super().applied(settings, rows)
        return changed, self._side_effects(settings, changed) if changed else problems


_ID = Column("id", "Its name in files and commands. Leave it empty to use the name.")
_LEVEL = Column("level", "The first level that has it, by number or name.", required=True)


class IngredientSheet(_KitchenSheet):
    name = "ingredients"
    title = "Ingredients"
    model, path = Ingredient, "kitchen.ingredients"
    columns = (
        Column("name", "As riddles say it, in the singular.", required=True, aliases=("ingredient",)),
        _LEVEL,
        Column("picture", f"One of {', '.join(FOOD_PICTURES)}. Empty gives a labelled jar."),
        Column("colour", "Recolours the picture, such as #7fb069.", aliases=("color",)),
        Column("key", "The letter that takes it. Empty gives the first free one."),
        _ID,
    )


class EquipmentSheet(_KitchenSheet):
    name = "equipment"
    title = "Equipment"
    model, path = Equipment, "kitchen.equipment"
    columns = (
        Column("name", "As riddles say it.", required=True),
        _LEVEL,
        Column("verbs", "What a riddle tells the cook to do, such as grill.", required=True, kind="list"),
        Column("adjectives", "What its products are called, such as grilled.", kind="list"),
        Column(
            "prepares", "What it gives a new form: meat, or cut tomato for a chain of stations.", kind="list"
        ),
        Column("turns", "Items that it turns into others, as in milk: yogurt."),
        Column("seconds", "How long it takes, if not the usual.", kind="number"),
        Column("picture", f"One of {', '.join(STATION_PICTURES)}. Empty gives a labelled machine."),
        _ID,
    )

    def fields(self, settings: RiddleSettings, record: Record) -> dict[str, Any]:
        cells, turns = super().fields(settings, record), {}
        for part in items_in(cells.get("turns", "")):
            pair = re.split(r"\s*(?::|→|-?>| into )\s*", part)
            if len(pair) != 2:
                raise InputError(f'In turns, write {quoted(part)} as a pair, such as "milk: yogurt".')
            turns[_as_listed(pair[0], settings)] = pair[1]
        lists = {name: items_in(cells[name]) for name in ("verbs", "adjectives", "prepares") if name in cells}
        prepares = [_as_listed(name, settings) for name in lists.get("prepares", ())]
        return cells | lists | {"prepares": prepares, "turns": turns}


def _as_listed(text: str, settings: RiddleSettings) -> str:
    """So that "sliced tomato" and "olive oil" will do. What is new in this edit stays as it was typed."""
    try:
        return settings.kitchen.item_named(text)
    except InputError:
        return text


def with_renames(settings: RiddleSettings, table: str, rows: Sequence[Any]) -> dict[str, object]:
    """The changes that put `rows` in the kitchen's `table`, and carry what they rename."""
    kitchen, is_food = settings.kitchen, table == "ingredients"
    pairs = list(paired(getattr(kitchen, table), rows, "level"))
    now = {old.id: new for old, new in pairs}
    # A picture that came from the old id stays with the thing.
    drawn = FOOD_PICTURES if is_food else STATION_PICTURES
    pictures = {new.id: old for old, new in now.items() if old in drawn and new.id not in drawn}
    rows = [{**dict(row), "picture": row.picture or pictures.get(row.id)} for row in rows]
    changes: dict[str, object] = {f"kitchen.{table}": rows}
    items: dict[str, str] = {}  # Each item's new id. What is prepared is named after its source and station.
    for item in sorted(kitchen.items.values(), key=lambda item: len(item.forms)):
        items[item.id] = now[item.id].id if is_food and item.id in now else item.id
        if item.prepared and item.station:
            tool = (kitchen.stations if is_food else kitchen.stations | now)[item.station]
            items[item.id] = tool.product(items[item.source]) if tool.adjectives else item.id
    if any(old != new for old, new in items.items()):
        changes["kitchen.bread"] = items[kitchen.bread]
        changes["kitchen.equipment"] = [
            {
                **tool,
                "prepares": [items.get(name, name) for name in tool["prepares"]],
                "turns": {items.get(raw, raw): items.get(made, made) for raw, made in tool["turns"].items()},
            }
            for tool in map(dict, kitchen.equipment if is_food else rows)
        ]
    changed = [(old, new) for old, new in pairs if (old.id, old.name) != (new.id, new.name)]
    names = {word: new.name for old, new in changed for word in (old.id.replace("_", " "), old.name)}
    verbs = {word: renamed for old, new in pairs for word, renamed in _new_verbs(old, new)}
    if any(old != new for old, new in (*names.items(), *verbs.items())):
        changes["bank"] = list(_reworded(settings, names, verbs))
    return changes


def _new_verbs(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    for field in ("verbs", "adjectives"):
        olds, news = getattr(old, field, ()), getattr(new, field, ())
        for place, word in enumerate(olds):
            if news and word not in news:
                yield word, news[place] if len(news) == len(olds) else news[0]


def _reworded(settings: RiddleSettings, names: Mapping[str, str], verbs: Mapping[str, str]) -> Iterator[Any]:
    # Every known name is matched, the longest first, so that renaming "oil" leaves "olive oil" alone.
    known = sorted(settings.kitchen.vocabulary, key=len, reverse=True)
    spelled = "|".join(r"[\s_]+".join(map(re.escape, spelling)) for spelling in known)
    pattern = re.compile(rf"(?<![^\W\d_])(?:{spelled})(?![^\W\d_])", re.IGNORECASE)

    def renamed(found: re.Match[str]) -> str:
        old, spelling = found[0], pieces(found[0])
        role, _ = settings.kitchen.vocabulary.get(spelling, ("", ""))
        around = pieces(found.string[: found.start()]), pieces(found.string[found.end() :])
        is_verb = role in (VERB, ADJECTIVE) and not is_noted(*around)
        new = (verbs if is_verb else names).get(" ".join(spelling), old)
        return new.upper() if old.isupper() else new[0].upper() + new[1:] if old[0].isupper() else new

    for entry in settings.bank:
        texts = {name: pattern.sub(renamed, text) for name in _TEXT_FIELDS if (text := getattr(entry, name))}
        yield {**dict(entry), **texts}
