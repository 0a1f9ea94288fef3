"""The bank, the ingredients and the equipment as tables."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel

from workbench.engine.edits import InvalidSettings, edited, validated
from workbench.engine.errors import InputError, quoted
from workbench.engine.sheets import Column, Problem, Record, Sheet
from workbench.games.riddles.fields import listed
from workbench.games.riddles.kitchen import FOOD_PICTURES, LEVELS, STATION_PICTURES, Equipment, Ingredient
from workbench.games.riddles.lint import review, review_bank
from workbench.games.riddles.menu import menu
from workbench.games.riddles.settings import MOST_RIDDLES, Entry, RiddleSettings

M = TypeVar("M", bound=BaseModel)
Reading = tuple[RiddleSettings | None, list[Problem]]


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{source}: {product}" for source, product in value.items())
    if isinstance(value, tuple):
        return ", ".join(value)
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def _rows(entries: Sequence[BaseModel], columns: Sequence[Column]) -> list[dict[str, str]]:
    return [{column.name: _cell(getattr(entry, column.name)) for column in columns} for entry in entries]


def _filled(record: Record) -> dict[str, Any]:
    return {name: cell.strip() for name, cell in record.cells.items() if cell.strip()}


def _model(model: type[M], data: Mapping[str, Any], line: int, problems: list[Problem]) -> M | None:
    try:
        return validated(model, data)
    except InvalidSettings as error:
        for fault in error.faults:
            column = str(fault.place[0]) if fault.place else None
            message = (
                fault.message if column is None or column in data else f"The {column} is empty. Fill it in."
            )
            problems.append(Problem("error", "bad_cell", message, line, column, data.get("id")))
        return None


class BankSheet(Sheet[RiddleSettings]):
    name = "bank"
    title = "Riddle bank"
    columns = (
        Column("id", "A name of its own, such as l1_bread_tomato.", required=True),
        Column(
            "text", "The riddle as the customer says it.", required=True, aliases=("riddle", "riddle text")
        ),
        Column("level", "1, 2 or 3, or L1, L2 or L3.", required=True, aliases=("lvl",)),
        Column("bonus", "Seconds that it earns, if not the usual.", aliases=("time bonus",), kind="number"),
        Column("type", "Optional. Checked against the text."),
        Column("ingredients", "Optional: what it asks for. Checked against the text.", kind="list"),
        Column("counts", "Optional, as in tomato: 2, cheese: 1. Checked against the text."),
        Column("exclude", "Optional: what it bans. Checked against the text.", kind="list"),
        Column(
            "sandwichMiddle", "Optional: the filling, or any. Checked against the text.", aliases=("middle",)
        ),
    )

    def write(self, settings: RiddleSettings) -> list[dict[str, str]]:
        return _rows(settings.bank, self.columns)

    def read(self, settings: RiddleSettings, records: Sequence[Record]) -> Reading:
        if not 0 < len(records) <= MOST_RIDDLES:
            message = f"A bank holds 1 to {MOST_RIDDLES:,} riddles, and this has {len(records):,}."
            return None, [Problem("error", "bank_size", message)]
        problems: list[Problem] = []
        entries, lines = [], []
        for record in records:
            if entry := _model(Entry, _filled(record), record.line, problems):
                entries.append(entry)
                lines.append(record.line)
            else:
                problems += _text_errors(record, settings)
        for line, result in zip(lines, review_bank(entries, settings), strict=True):
            problems += [replace(problem, line=line) for problem in result.problems]
        problems.sort(key=lambda problem: problem.line or 0)
        if any(problem.severity == "error" for problem in problems):
            return None, problems
        return edited(settings, {"bank": tuple(entries)}), problems


def _text_errors(record: Record, settings: RiddleSettings) -> list[Problem]:
    """A bad cell elsewhere in the row must not hide what is wrong with its text."""
    cells = _filled(record)
    entry = _model(Entry, {"id": "?", "level": LEVELS[-1], "text": cells.get("text")}, record.line, [])
    found = review(entry, settings).problems if entry else ()
    return [replace(one, line=record.line, id=cells.get("id")) for one in found if one.severity == "error"]


class _KitchenSheet(Sheet[RiddleSettings]):
    model: type[Ingredient] | type[Equipment]

    @abstractmethod
    def _data(self, cells: dict[str, Any]) -> dict[str, Any]:
        """A row's filled cells in the shape of the model."""

    def write(self, settings: RiddleSettings) -> list[dict[str, str]]:
        return _rows(getattr(settings.kitchen, self.name), self.columns)

    def read(self, settings: RiddleSettings, records: Sequence[Record]) -> Reading:
        problems: list[Problem] = []
        entries = []
        for record in records:
            cells = _filled(record)
            try:
                data = self._data({"id": cells.get("name")} | cells)
            except InputError as error:
                problems.append(Problem("error", "bad_cell", str(error), record.line, id=cells.get("id")))
                continue
            faults: list[Problem] = []
            entries.append(_model(self.model, data, record.line, faults))
            problems += [fault for fault in faults if fault.column != "id" or "id" in cells]
        if problems:
            return None, problems
        try:
            changed = edited(settings, {f"kitchen.{self.name}": tuple(entries)})
        except InvalidSettings as error:
            messages = [line for fault in error.faults for line in fault.message.splitlines()]
            return None, [
                Problem("error", "kitchen", message, _line_of(message, records)) for message in messages
            ]
        return changed, _newly_broken(settings, changed)


def _line_of(message: str, records: Sequence[Record]) -> int | None:
    """The last row that a fault of the whole kitchen names."""
    for record in reversed(records):
        cells = _filled(record)
        marks = [f'"{cells.get(name)}"' for name in ("name", "id", "key")] + [f"The {cells.get('name')} "]
        if any(mark.casefold() in message.casefold() for mark in marks):
            return record.line
    return None


def _newly_broken(before: RiddleSettings, after: RiddleSettings) -> list[Problem]:
    return [
        Problem(
            "warning", "breaks_riddle", f'"{old.riddle.text}" is no longer served. {new.problems[0].message}'
        )
        for old, new in zip(menu(before).reviews, menu(after).reviews, strict=True)
        if old.riddle and not new.riddle
    ]


_ID = Column("id", "Its name in files and commands. Leave it empty to use the name.")
_LEVEL = Column("level", "The first level that has it: 1, 2 or 3.", required=True)


class IngredientSheet(_KitchenSheet):
    name = "ingredients"
    title = "Ingredients"
    model = Ingredient
    columns = (
        Column("name", "As riddles say it, in the singular.", required=True, aliases=("ingredient",)),
        _LEVEL,
        Column("picture", f"One of {', '.join(FOOD_PICTURES)}. Empty gives a labelled jar."),
        Column("colour", "Recolours the picture, such as #7fb069.", aliases=("color",)),
        Column("key", "The letter that takes it. Empty gives the first free one."),
        _ID,
    )

    def _data(self, cells: dict[str, Any]) -> dict[str, Any]:
        return cells


class EquipmentSheet(_KitchenSheet):
    name = "equipment"
    title = "Equipment"
    model = Equipment
    columns = (
        Column("name", "As riddles say it.", required=True),
        _LEVEL,
        Column("verbs", "What a riddle tells the cook to do, such as grill.", required=True, kind="list"),
        Column("adjectives", "What its products are called, such as grilled.", kind="list"),
        Column("prepares", "The ingredients that it gives a new form.", kind="list"),
        Column("turns", "Ingredients that it turns into others, as in milk: yogurt."),
        Column("seconds", "How long it takes, if not the usual.", kind="number"),
        Column("picture", f"One of {', '.join(STATION_PICTURES)}. Empty gives a labelled machine."),
        _ID,
    )

    def _data(self, cells: dict[str, Any]) -> dict[str, Any]:
        turns = {}
        for part in listed(cells.get("turns", "")):
            pair = re.split(r"\s*(?::|→|-?>| into )\s*", part)
            if len(pair) != 2:
                raise InputError(f'In turns, write {quoted(part)} as a pair, such as "milk: yogurt".')
            turns[pair[0]] = pair[1]
        lists = {name: listed(cells[name]) for name in ("verbs", "adjectives", "prepares") if name in cells}
        return cells | lists | {"turns": turns}


BANK, INGREDIENTS, EQUIPMENT = BankSheet(), IngredientSheet(), EquipmentSheet()
