"""Households, motives, methods, marks and lines as tables."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.engine.edits import InvalidSettings, edited, validated
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings
from workbench.engine.sheets import Column, Problem, Record, Sheet
from workbench.games.casefiles.case.pieces import Incident, Method, Motive, Person, Residue, Room
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.lines import PLACEHOLDERS, check_line
from workbench.games.casefiles.content.settings import CasefileSettings

_ID = Column("id", "Typed in moves: a-z, 0-9 and _.", required=True)
_HOUSEHOLD = Column("household", "The id of a household. Add one on the Households desk.", required=True)

Rows = list[tuple[Record, Any]]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",") if part.strip()]


def _error(record: Record, column: str | None, rule: str, message: str) -> Problem:
    return Problem("error", rule, message, record.line, column, record.cells.get("id") or None)


class _Table(Sheet[CasefileSettings]):
    """Checks each row by itself, and then the design that the rows make together."""

    def __init__(self, name: str, title: str, *columns: Column) -> None:
        self.name, self.title, self.columns = name, title, columns

    @abstractmethod
    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]: ...

    @abstractmethod
    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]: ...

    def read(
        self, settings: CasefileSettings, records: Sequence[Record]
    ) -> tuple[CasefileSettings | None, list[Problem]]:
        rows, findings = [], []
        first_lines: dict[tuple[str, str], int] = {}
        for record in records:
            item, faults = self.parse(settings, record)
            rows.append((record, item))
            findings += faults
            key = (record.cells.get("household", ""), record.cells.get("id", ""))
            if key[1] and first_lines.setdefault(key, record.line) != record.line:
                message = f"The id {quoted(key[1])} is already used on line {first_lines[key]}."
                findings.append(_error(record, "id", "repeated_id", message))
        if findings:
            return None, findings
        try:
            return edited(settings, self.changes(settings, rows)), []
        except InvalidSettings as error:
            return None, [Problem("error", "whole_table", fault.describe()) for fault in error.faults]


class _ModelTable(_Table):
    """A row for each item of a list in `material`."""

    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        super().__init__(name, title, *columns)
        self._model = model

    def cells(self, item: Settings) -> dict[str, str]:
        return {name: _cell(getattr(item, name)) for name in self._model.model_fields}

    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return [self.cells(item) for item in getattr(settings.material, self.name)]

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        values = {
            column.name: _listed(cell) if column.kind == "list" else cell
            for column in self.columns
            if column.name in self._model.model_fields and (cell := record.cells[column.name].strip())
        }
        try:
            return validated(self._model, values), []
        except InvalidSettings as error:
            return None, [
                _error(record, str(fault.place[0]), "bad_value", fault.message) for fault in error.faults
            ]

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        return {f"material.{self.name}": [item for _, item in rows]}


class _HouseholdTable(_ModelTable):
    """A row for each item of one list in every household."""

    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return [
            {"household": house.id, **self.cells(item), **self.extra_cells(house, item)}
            for house in settings.households
            for item in getattr(house, self.name)
        ]

    def extra_cells(self, house: Household, item: Any) -> dict[str, str]:
        return {}

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        item, findings = super().parse(settings, record)
        houses = {house.id: house for house in settings.households}
        name = record.cells["household"].strip()
        if name not in houses:
            findings.append(
                _error(record, "household", "unknown_name", str(unknown_name("household", name, houses)))
            )
        elif isinstance(item, Incident):
            known = [room.id for room in houses[name].rooms]
            for room in (room for room in item.rooms if room not in known):
                findings.append(
                    _error(record, "rooms", "unknown_name", str(unknown_name("room", room, known)))
                )
        return item, findings

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        return {
            f"households.{house.id}.{self.name}": [item for _, item in self.rows_of(house, rows)]
            for house in settings.households
        }

    @staticmethod
    def rows_of(house: Household, rows: Rows) -> Rows:
        return [row for row in rows if row[0].cells["household"].strip() == house.id]


class _RoomTable(_HouseholdTable):
    def extra_cells(self, house: Household, item: Any) -> dict[str, str]:
        ends = (door.split("-") for door in house.doors)
        return {"doors_to": ", ".join(other for one, other in ends if one == item.id)}

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        changes = dict(super().changes(settings, rows))
        for house in settings.households:
            wanted = {
                frozenset((room.id, other)): f"{room.id}-{other}"
                for record, room in self.rows_of(house, rows)
                for other in _listed(record.cells["doors_to"])
            }
            # Doors that stay keep their order, and with it the cases that each seed deals.
            kept = [door for door in house.doors if wanted.pop(frozenset(door.split("-")), None)]
            changes[f"households.{house.id}.doors"] = [*kept, *wanted.values()]
        return changes


class _LineTable(_Table):
    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return [
            {"line": name, "text": text} for name, phrasings in settings.lines.items() for text in phrasings
        ]

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        name, text = record.cells["line"].strip(), record.cells["text"].strip()
        try:
            check_line(name, text)
        except InputError as error:
            return None, [_error(record, "text" if name in PLACEHOLDERS else "line", "bad_value", str(error))]
        return (name, text), [] if text else [_error(record, "text", "bad_value", "This is missing.")]

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        lines: dict[str, list[str]] = {}
        for _, (name, text) in rows:
            lines.setdefault(name, []).append(text)
        return {"lines": lines}


def _needed(name: str, description: str) -> Column:
    return Column(name, description, required=True)


SHEETS: tuple[Sheet[CasefileSettings], ...] = (
    _HouseholdTable(
        Person,
        "people",
        "People",
        _HOUSEHOLD,
        _ID,
        _needed("name", "As KOA says it."),
        _needed("about", "A line of character."),
        _needed("belonging", "What a framer would plant."),
        Column("guest", "yes for the one person who stays only on a guest weekend."),
    ),
    _RoomTable(
        Room,
        "rooms",
        "Rooms",
        _HOUSEHOLD,
        _ID,
        _needed("name", 'Follows "the".'),
        Column("column", "On the floor plan, from 1 to 5.", required=True, kind="number"),
        Column("row", "On the floor plan, from 1 to 4.", required=True, kind="number"),
        _needed("hiding_place", 'Such as "behind the cereal".'),
        Column("key_room", "yes to keep its motion sensor under sparse coverage."),
        Column("doors_to", "Room ids. List a door under either of its rooms.", kind="list"),
    ),
    _HouseholdTable(
        Incident,
        "objects",
        "Objects",
        _HOUSEHOLD,
        _ID,
        _needed("item", 'What is carried off, with its "the".'),
        _needed("kind", "missing, sabotage or prank."),
        _needed("report", "KOA's account. It should name no room and no housemate."),
        Column("rooms", "2 to 4 room ids where it may have been left.", required=True, kind="list"),
        _needed("innocent_reason", "The note found with it in a false alarm."),
    ),
    _ModelTable(
        Motive,
        "motives",
        "Motives",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed("rumour", "Follows a list of names."),
    ),
    _ModelTable(
        Method,
        "methods",
        "Methods",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed("kind", "missing, sabotage, prank or renovation."),
        _needed("trace", "What a search finds."),
    ),
    _ModelTable(
        Residue,
        "marks",
        "Marks",
        _ID,
        _needed("trace", "What the culprit leaves behind."),
        _needed("shared_by", "Follows the names of those it fits."),
        Column("renovation", "yes to use it in renovation weeks, and only then."),
    ),
    _LineTable(
        "lines",
        "Lines",
        _needed("line", "Which sentence this is. Several rows give it several phrasings."),
        _needed("text", "Words in braces are filled in."),
    ),
)
