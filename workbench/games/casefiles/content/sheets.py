"""Households, motives, methods, marks and lines as tables."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.editing.sheets import (
    Column,
    Problem,
    Record,
    Rows,
    RowSheet,
    RuleNames,
    Sheet,
    renamed_ids,
    row_error,
)
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.people_and_things import Incident, Method, Motive, Person, Residue, Room
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.lines import PLACEHOLDERS, check_line
from workbench.games.casefiles.content.settings import CasefileSettings

_ID = Column("id", "Typed in moves: a-z, 0-9 and _.", required=True)
_HOUSEHOLD = Column("household", "The id of a household. Add one on the Households desk.", required=True)


class _Table(RowSheet[CasefileSettings]):
    rules = RuleNames(cell="bad_value", repeat="repeated_id", table="whole_table")

    def __init__(self, name: str, title: str, *columns: Column) -> None:
        self.name, self.title, self.columns = name, title, columns


class _ModelTable(_Table):
    """A row for each item of a list in `material`."""

    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        super().__init__(name, title, *columns)
        self.model, self.path = model, f"material.{name}"


class _HouseholdTable(_ModelTable):
    """A row for each item of one list in every household."""

    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return [
            self.cells({"household": house.id, **dict(item), **self.extra_cells(house, item)})
            for house in settings.households
            for item in getattr(house, self.name)
        ]

    def extra_cells(self, house: Household, item: Any) -> dict[str, str]:
        return {}

    def scope(self, record: Record) -> str:
        return record.cells["household"].strip()

    def fields(self, settings: CasefileSettings, record: Record) -> dict[str, Any]:
        cells = super().fields(settings, record)
        return {name: cell for name, cell in cells.items() if name in self.model.model_fields}

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        item, problems = super().parse(settings, record)
        houses, name = {house.id: house for house in settings.households}, self.scope(record)
        unknown = [] if name in houses else [("household", unknown_name("household", name, houses))]
        if name in houses and isinstance(item, Incident):
            known = [room.id for room in houses[name].rooms]
            unknown = [
                ("rooms", unknown_name("room", room, known)) for room in item.rooms if room not in known
            ]
        return item, problems + [
            row_error(record, column, "unknown_name", str(why)) for column, why in unknown
        ]

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        return {
            f"households.{house.id}.{self.name}": [item for _, item in self.rows_of(house, rows)]
            for house in settings.households
        }

    def rows_of(self, house: Household, rows: Rows) -> Rows:
        return [row for row in rows if self.scope(row[0]) == house.id]


class _RoomTable(_HouseholdTable):
    def extra_cells(self, house: Household, item: Any) -> dict[str, str]:
        ends = (door.split("-") for door in house.doors)
        return {"doors_to": ", ".join(other for one, other in ends if one == item.id)}

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        changes = dict(super().changes(settings, rows))
        for house in settings.households:
            own = self.rows_of(house, rows)
            ids = renamed_ids(house.rooms, [room for _, room in own], "hiding_place")
            wanted = {
                frozenset(ends): "-".join(ends)
                for record, room in own
                for other in self.items(record.cells["doors_to"])
                for ends in [(room.id, ids.get(other, other))]
            }
            # Doors that stay keep their order, and with it the cases that each seed deals.
            doors = [[ids.get(end, end) for end in door.split("-")] for door in house.doors]
            kept = ["-".join(ends) for ends in doors if wanted.pop(frozenset(ends), None)]
            changes[f"households.{house.id}.doors"] = [*kept, *wanted.values()]
            changes[f"households.{house.id}.objects"] = [
                {**dict(thing), "rooms": [ids.get(room, room) for room in thing.rooms]}
                for thing in house.objects
            ]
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
            return None, [
                row_error(record, "text" if name in PLACEHOLDERS else "line", "bad_value", str(error))
            ]
        return (name, text), [] if text else [row_error(record, "text", "bad_value", "This is missing.")]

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
        Column("preposition", "in, or on for a place such as a roof."),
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
        Column("flourish", "A sentence that the reveal adds once it is gone."),
        Column("stand_in", "A sentence for what a search of the scene finds in its place."),
    ),
    _ModelTable(
        Motive,
        "motives",
        "Motives",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed("rumour", "Follows a list of names."),
        Column("reason", "Why {culprit} did it, as a sentence of the reveal."),
    ),
    _ModelTable(
        Method,
        "methods",
        "Methods",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed("kind", "missing, sabotage, prank or renovation."),
        _needed("trace", "What a search finds."),
        Column("use", "What was done to {item} with it. In the reveal it follows the culprit's name."),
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
