"""Households, themes, motives, methods, marks and lines as tables."""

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
    paired,
    renamed_ids,
    row_error,
)
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.people_and_things import Incident, Method, Motive, Person, Residue, Room
from workbench.games.casefiles.case.themes import MODIFIERS
from workbench.games.casefiles.content.households import Household, OwnMaterial
from workbench.games.casefiles.content.lines import PLACEHOLDERS, check_line
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.themes import Theme

_ID = Column("id", "Typed in moves: a-z, 0-9 and _.", required=True)
_HOUSEHOLD = Column("household", "The id of a household. Add one on the Households desk.", required=True)
_ONLY_IN = Column("only_in", "The id of the household or theme whose own it is. Leave it empty to share it.")


class _Table(RowSheet[CasefileSettings]):
    rules = RuleNames(cell="bad_value", repeat="repeated_id", table="whole_table")

    def __init__(self, name: str, title: str, *columns: Column) -> None:
        self.name, self.title, self.columns = name, title, columns


class _ModelTable(_Table):
    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        super().__init__(name, title, *columns)
        self.model = model

    def fields(self, settings: CasefileSettings, record: Record) -> dict[str, Any]:
        cells = super().fields(settings, record)
        return {name: cell for name, cell in cells.items() if name in self.model.model_fields}


def _owners(settings: CasefileSettings) -> dict[str, tuple[str, OwnMaterial]]:
    """By id, each household and theme with its path."""
    tables = ("households", "weekly_themes")
    return {it.id: (f"{table}.{it.id}", it) for table in tables for it in getattr(settings, table)}


def _owner_of(record: Record) -> str:
    return record.cells.get(_ONLY_IN.name, "").strip()


def _unknown_owner(settings: CasefileSettings, record: Record) -> list[Problem]:
    if (name := _owner_of(record)) in ("", *_owners(settings)):
        return []
    why = unknown_name("household or theme", name, _owners(settings))
    return [row_error(record, _ONLY_IN.name, "unknown_name", str(why))]


class _MaterialTable(_ModelTable):
    """A row for each item of a list in `material`, and of that list in every household and theme."""

    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        super().__init__(model, name, title, *columns, _ONLY_IN)
        self.path = f"material.{name}"

    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return super().write(settings) + [
            self.cells({**dict(item), _ONLY_IN.name: name})
            for name, (_, owner) in _owners(settings).items()
            for item in getattr(owner, self.name)
        ]

    def scope(self, record: Record) -> str:
        return _owner_of(record)

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        item, problems = super().parse(settings, record)
        return item, problems + _unknown_owner(settings, record)

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        paths = {"": "material", **{name: path for name, (path, _) in _owners(settings).items()}}
        return {
            f"{path}.{self.name}": [item for record, item in rows if _owner_of(record) == name]
            for name, path in paths.items()
        }


class _ThemeTable(_ModelTable):
    path = "weekly_themes"

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        """A theme keeps what it has in the other tables, also under a new id."""
        themes = [theme for _, theme in rows]
        kept = {
            new.id: {name: getattr(old, name) for name in OwnMaterial.model_fields}
            for old, new in paired(settings.weekly_themes, themes, "briefing")
        }
        return {self.path: [dict(theme) | kept.get(theme.id, {}) for theme in themes]}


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
        owners: dict[str, Any] = {
            "": settings,
            **{name: owner for name, (_, owner) in _owners(settings).items()},
        }
        return [
            {"line": name, "text": text, _ONLY_IN.name: key}
            for key, owner in owners.items()
            for name, phrasings in owner.lines.items()
            for text in phrasings
        ]

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        name, text = record.cells["line"].strip(), record.cells["text"].strip()
        try:
            check_line(name, text)
        except InputError as error:
            return None, [
                row_error(record, "text" if name in PLACEHOLDERS else "line", "bad_value", str(error))
            ]
        missing = [] if text else [row_error(record, "text", "bad_value", "This is missing.")]
        return (name, text), missing + _unknown_owner(settings, record)

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        paths = {"": "lines", **{name: f"{path}.lines" for name, (path, _) in _owners(settings).items()}}
        lines: dict[str, dict[str, list[str]]] = {path: {} for path in paths.values()}
        for record, (name, text) in rows:
            lines[paths[_owner_of(record)]].setdefault(name, []).append(text)
        return lines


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
        Column("guest", "yes for the one person who is there only in a theme with a guest."),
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
    _MaterialTable(
        Motive,
        "motives",
        "Motives",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed("rumour", "Follows a list of names."),
        Column("reason", "Why {culprit} did it, as a sentence of the reveal."),
    ),
    _MaterialTable(
        Method,
        "methods",
        "Methods",
        _ID,
        _needed("name", "As on the accusation form."),
        _needed(
            "kind", "missing, sabotage or prank; any for all three; or renovation for the tools modifier."
        ),
        _needed("trace", "What a search finds."),
        Column("use", "What was done to {item} with it. In the reveal it follows the culprit's name."),
    ),
    _MaterialTable(
        Residue,
        "marks",
        "Marks",
        _ID,
        _needed("trace", "What the culprit leaves behind."),
        _needed("shared_by", "Follows the names of those it fits."),
        Column("renovation", "yes to use it in a theme with the tools modifier, and only then."),
    ),
    _LineTable(
        "lines",
        "Lines",
        _needed("line", "Which sentence this is. Several rows give it several phrasings."),
        _needed("text", "Words in braces are filled in."),
        _ONLY_IN,
    ),
    _ThemeTable(
        Theme,
        "weekly_themes",
        "Weekly themes",
        Column("id", "As in --theme: a-z, 0-9 and _.", required=True),
        _needed("name", "As the Theme option shows it."),
        Column("modifiers", f"Any of {', '.join(MODIFIERS)}.", kind="list"),
        Column("briefing", "What KOA says of it, before explaining its modifiers."),
        *(
            Column(name, f"Its own strength ({it.unit}), in place of the usual. {it.effect}", kind="number")
            for name, it in MODIFIERS.items()
            if it.unit
        ),
    ),
)
