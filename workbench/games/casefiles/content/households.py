"""The households, with their people, rooms and objects, and the motives, methods and marks they share."""

from typing import Annotated, Self

from pydantic import Field, model_validator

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
        return floor_plan(tuple(room.id for room in self.rooms), self.doors)

    def in_id_order(self) -> Self:
        doors = sorted(sorted(door.split("-")) for door in self.doors)
        rooms = sorted(self.rooms, key=lambda room: room.id)
        rooms.insert(
            0, rooms.pop(rooms.index(max(rooms, key=lambda room: sum(room.id in door for door in doors))))
        )
        plan = {"rooms": tuple(rooms), "doors": tuple(map("-".join, doors))}
        return by_id(self, "people", "objects").model_copy(update=plan)

    @model_validator(mode="after")
    def _can_hold_a_case(self) -> Self:
        self._check_people()
        self._check_rooms()
        room_ids = [room.id for room in self.rooms]
        for incident in self.objects:
            for room in incident.rooms:
                if room not in room_ids:
                    raise InputError(f"Object {quoted(incident.id)}: {unknown_name('room', room, room_ids)}")
            if len(set(incident.rooms)) < len(incident.rooms):
                raise InputError(f"Object {quoted(incident.id)} names one room twice.")
        return self

    def _check_people(self) -> None:
        guests = sum(person.guest for person in self.people)
        if (len(self.people) - guests, guests) != (HOUSEMATES, 1):
            raise InputError(
                f"{self.name} needs {HOUSEMATES} housemates and 1 guest, "
                f"but has {len(self.people) - guests} and {guests}."
            )
        _refuse_repeats([person.name for person in self.people], "Two people are called")
        _refuse_repeats([person.belonging for person in self.people], "Two people own the")

    def _check_rooms(self) -> None:
        _refuse_repeats([room.name for room in self.rooms], "Two rooms are called")
        _refuse_repeats([f"column {room.column}, row {room.row}" for room in self.rooms], "Two rooms are at")
        plan = self.plan
        for number, room in enumerate(self.rooms):
            if max(plan.distance[number]) < 2:
                raise InputError(
                    f"The {room.name} has a door to every other room, so distance could rule nobody out "
                    "of it. Remove a door."
                )


def _refuse_repeats(values: list[str], complaint: str) -> None:
    folded = [value.casefold() for value in values]
    for place, value in enumerate(values):
        if folded[place] in folded[:place]:
            raise InputError(f"{complaint} {quoted(value)}.")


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
