"""Households, themes, motives, methods, marks and lines as tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from workbench.engine.editing.edits import EMPTY
from workbench.engine.editing.sheets import (
    Column,
    Problem,
    Record,
    Rows,
    RuleNames,
    Sheet,
    paired,
    renamed_ids,
    row_error,
)
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.people_and_things import (
    Incident,
    Method,
    Motive,
    Person,
    Residue,
    Room,
    Text,
)
from workbench.games.casefiles.case.themes import MODIFIERS
from workbench.games.casefiles.content.households import Household, OwnMaterial
from workbench.games.casefiles.content.lines import PLACEHOLDERS, check_line
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.themes import Theme

_ID = Column("id", "Typed in moves: a-z, 0-9 and _.", required=True)
_HOUSEHOLD = Column("household", "The id of a household. Add one on the Households desk.", required=True)
_ONLY_IN = Column("only_in", "The id of the household or theme whose own it is. Leave it empty to share it.")


class _Table(Sheet[CasefileSettings]):
    """The column `owner` says whose list each row is in, and is no part of the row itself."""

    rules = RuleNames(cell="bad_value", repeat="repeated_id", table="whole_table")
    owner, owner_noun = _ONLY_IN.name, "household or theme"

    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        self.model, self.name, self.title, self.columns = model, name, title, columns

    def owners(self, settings: CasefileSettings) -> dict[str, tuple[str, Any]]:
        """By id, the path and the value of each that may have such a list. Shared rows have no id."""
        tables = ("households", "weekly_themes")
        own = {it.id: (f"{table}.{it.id}.", it) for table in tables for it in getattr(settings, table)}
        return {"": ("material.", settings.material), **own}

    def write(self, settings: CasefileSettings) -> list[dict[str, str]]:
        return [
            self.cells({**values, self.owner: name})
            for name, (_, owner) in self.owners(settings).items()
            for values in self.rows_in(owner)
        ]

    def rows_in(self, owner: Any) -> Iterator[dict[str, Any]]:
        return map(dict, getattr(owner, self.name))

    def fields(self, settings: CasefileSettings, record: Record) -> dict[str, Any]:
        cells = super().fields(settings, record)
        return {name: cell for name, cell in cells.items() if name in self.model.model_fields}

    def scope(self, record: Record) -> str:
        return record.filled.get(self.owner, "")

    def parse(self, settings: CasefileSettings, record: Record) -> tuple[Any, list[Problem]]:
        item, problems = super().parse(settings, record)
        if (name := self.scope(record)) not in (owners := self.owners(settings)):
            why = unknown_name(self.owner_noun, name, filter(None, owners)) if name else EMPTY
            return None, [*problems, row_error(record, self.owner, "unknown_name", str(why))]
        return item, problems + (list(self.row_problems(owners[name][1], record, item)) if item else [])

    def row_problems(self, owner: Any, record: Record, item: Any) -> Iterator[Problem]:
        return iter(())

    def lists(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, Rows]:
        return {
            path + self.name: [row for row in rows if self.scope(row[0]) == name]
            for name, (path, _) in self.owners(settings).items()
        }


class _ThemeTable(_Table):
    path = "weekly_themes"

    def owners(self, settings: CasefileSettings) -> dict[str, tuple[str, Any]]:
        return {"": ("", settings)}

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        """A theme keeps what it has in the other tables, also under a new id."""
        themes = [theme for _, theme in rows]
        kept = {
            new.id: {name: getattr(old, name) for name in OwnMaterial.model_fields}
            for old, new in paired(settings.weekly_themes, themes, "briefing")
        }
        return {self.path: [dict(theme) | kept.get(theme.id, {}) for theme in themes]}


class _MaterialTable(_Table):
    def __init__(self, model: type[Settings], name: str, title: str, *columns: Column) -> None:
        super().__init__(model, name, title, *columns, _ONLY_IN)
        self.path = f"material.{name}"


class _HouseholdTable(_Table):
    owner = owner_noun = _HOUSEHOLD.name

    def owners(self, settings: CasefileSettings) -> dict[str, tuple[str, Any]]:
        return {house.id: (f"households.{house.id}.", house) for house in settings.households}

    def row_problems(self, house: Household, record: Record, item: Any) -> Iterator[Problem]:
        known = [room.id for room in house.rooms]
        for room in item.rooms if isinstance(item, Incident) else ():
            if room not in known:
                yield row_error(record, "rooms", "unknown_name", str(unknown_name("room", room, known)))


class _RoomTable(_HouseholdTable):
    def rows_in(self, house: Household) -> Iterator[dict[str, Any]]:
        doors = [door.split("-") for door in house.doors]
        for room in house.rooms:
            yield {**dict(room), "doors_to": tuple(other for one, other in doors if one == room.id)}

    def _by_house(
        self, settings: CasefileSettings, rows: Rows
    ) -> Iterator[tuple[Household, Rows, dict[str, str]]]:
        """Each with its rows, and their new ids by their old ones."""
        for house, own in zip(settings.households, self.lists(settings, rows).values(), strict=True):
            yield house, own, renamed_ids(house.rooms, [room for _, room in own], "hiding_place")

    def across_rows(self, settings: CasefileSettings, rows: Rows) -> Iterator[Problem]:
        yield from super().across_rows(settings, rows)
        for house, own, ids in self._by_house(settings, rows) if all(room for _, room in rows) else ():
            for record, room in own:
                others = [other.id for _, other in own if other is not room]
                for name in self.items(record.cells["doors_to"]):
                    if ids.get(name, name) not in others:
                        yield row_error(
                            record, "doors_to", "unknown_name", _no_door(house, room, name, others)
                        )

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        changes = dict(super().changes(settings, rows))
        for house, own, ids in self._by_house(settings, rows):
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


def _no_door(house: Household, room: Room, name: str, others: list[str]) -> str:
    if name == room.id:
        return "A door leads to another room, and not to its own."
    if any(old.id == name for old in house.rooms):
        return f"The room {quoted(name)} is gone. Put it back, or take it out of this list."
    return str(unknown_name("room", name, others))


class _Line(Settings):
    line: str
    text: Text


class _LineTable(_Table):
    def owners(self, settings: CasefileSettings) -> dict[str, tuple[str, Any]]:
        return super().owners(settings) | {"": ("", settings)}

    def rows_in(self, owner: Any) -> Iterator[dict[str, Any]]:
        return ({"line": name, "text": text} for name, phrasings in owner.lines.items() for text in phrasings)

    def row_problems(self, owner: Any, record: Record, item: _Line) -> Iterator[Problem]:
        try:
            check_line(item.line, item.text)
        except InputError as error:
            yield row_error(record, "text" if item.line in PLACEHOLDERS else "line", "bad_value", str(error))

    def changes(self, settings: CasefileSettings, rows: Rows) -> Mapping[str, object]:
        changes: dict[str, object] = {}
        for path, own in self.lists(settings, rows).items():
            changes[path] = lines = dict[str, list[str]]()
            for _, item in own:
                lines.setdefault(item.line, []).append(item.text)
        return changes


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
        _Line,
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
