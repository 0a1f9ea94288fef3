"""The households, with their people, rooms and objects, and the motives, methods and marks they share."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from workbench.engine.editing.edits import Fault, refuse
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings, by_id
from workbench.games.casefiles.case.floor_plan import FloorPlan, floor_plan
from workbench.games.casefiles.case.people_and_things import (
    HOUSEMATES,
    METHODS_A_CASE,
    MOST_ROOMS,
    MOTIVES_A_CASE,
    Id,
    Incident,
    Method,
    Motive,
    Name,
    Person,
    Residue,
    Room,
    Text,
    check_placeholders,
    unique_ids,
    unless_given,
)
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ANY, INCIDENT_KINDS
from workbench.games.casefiles.content.lines import SomeLines


class OwnMaterial(Settings):
    """What a household or theme has of its own. A case uses that first, and the shared for the rest."""

    lines: SomeLines = unless_given({})
    motives: Annotated[tuple[Motive, ...], Field(max_length=200), unique_ids] = unless_given(())
    methods: Annotated[tuple[Method, ...], Field(max_length=200), unique_ids] = unless_given(())
    marks: Annotated[tuple[Residue, ...], Field(max_length=200), unique_ids] = unless_given(())


class Household(OwnMaterial):
    id: Id
    name: Name
    people: Annotated[tuple[Person, ...], Field(max_length=HOUSEMATES + 1), unique_ids]
    rooms: Annotated[tuple[Room, ...], Field(min_length=5, max_length=MOST_ROOMS), unique_ids]
    """Couriers call at the first, or where the order of rows is ignored, at the one with the most doors."""
    doors: Annotated[tuple[Name, ...], Field(max_length=14)]
    """Each is two room ids with a hyphen between them."""
    objects: Annotated[tuple[Incident, ...], Field(min_length=1, max_length=100), unique_ids]

    @property
    def plan(self) -> FloorPlan:
        return floor_plan(tuple([room.id for room in self.rooms]), self.doors)

    def in_id_order(self) -> Self:
        doors = sorted(sorted(door.split("-")) for door in self.doors)
        rooms = sorted(self.rooms, key=lambda room: room.id)
        busiest = max(rooms, key=lambda room: sum(room.id in door for door in doors))
        rooms.sort(key=lambda room: room is not busiest)
        plan = {"rooms": tuple(rooms), "doors": tuple(map("-".join, doors))}
        return by_id(self, "people", "objects").model_copy(update=plan)

    @model_validator(mode="after")
    def _can_hold_a_case(self) -> Self:
        guests = sum(person.guest for person in self.people)
        if (len(self.people) - guests, guests) != (HOUSEMATES, 1):
            has = f"{len(self.people) - guests} and {guests}"
            raise InputError(f"It needs {HOUSEMATES} housemates and 1 guest, but has {has}.")
        refuse(self._repeats())
        refuse(self._misplaced())
        return self

    def _repeats(self) -> Iterator[Fault]:
        for table, column, complaint, cell in (
            ("people", "name", "Two people are called", "{0.name}"),
            ("people", "belonging", "Two people own the", "{0.belonging}"),
            ("rooms", "name", "Two rooms are called", "{0.name}"),
            ("rooms", "column", "Two rooms are at", "column {0.column}, row {0.row}"),
        ):
            cells = [cell.format(row) for row in getattr(self, table)]
            folded = [text.casefold() for text in cells]
            for row, text in enumerate(cells):
                if folded.count(folded[row]) > 1:
                    yield Fault((table, row, column), f"{complaint} {quoted(text)}.")

    def _misplaced(self) -> Iterator[Fault]:
        distance, room_ids = self.plan.distance, [room.id for room in self.rooms]
        for row, room in enumerate(self.rooms):
            if max(distance[row]) < 2:
                why = "has a door to every other room, so distance could rule nobody out of it"
                yield Fault(("rooms", row), f"The {room.name} {why}. Remove a door.")
        for row, incident in enumerate(self.objects):
            for name in (name for name in incident.rooms if name not in room_ids):
                yield Fault(("objects", row, "rooms"), str(unknown_name("room", name, room_ids)), name)
            if len(set(incident.rooms)) < len(incident.rooms):
                yield Fault(("objects", row, "rooms"), "It names one room twice.")


class TellLine(Settings):
    line: Text
    also_heard_with: Annotated[tuple[str, ...], Field(min_length=1, max_length=2)]

    @model_validator(mode="after")
    def _known_names(self) -> Self:
        check_placeholders(self.line, ("item",))
        for shape in self.also_heard_with:
            if shape not in SHAPES:
                raise unknown_name("shape", shape, SHAPES)
        return self


class Material(Settings):
    motives: Annotated[tuple[Motive, ...], Field(min_length=MOTIVES_A_CASE, max_length=200), unique_ids]
    methods: Annotated[tuple[Method, ...], Field(max_length=200), unique_ids]
    marks: Annotated[tuple[Residue, ...], Field(max_length=200), unique_ids]

    @model_validator(mode="after")
    def _enough_of_each(self) -> Self:
        for kind in (*INCIDENT_KINDS, "renovation"):
            count = sum(method.kind in (kind, ANY * (kind in INCIDENT_KINDS)) for method in self.methods)
            if count < METHODS_A_CASE:
                raise InputError(
                    f"A case lists {METHODS_A_CASE} methods, but only {count} are of kind {kind}."
                )
        if len({mark.renovation for mark in self.marks}) < 2:
            raise InputError("Keep at least one mark for renovation weeks, and one for other weeks.")
        return self
