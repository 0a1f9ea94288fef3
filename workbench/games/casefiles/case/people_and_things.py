"""What designers write for cases to be made of: people, rooms, objects, motives, methods and marks."""

from functools import partial
from operator import eq
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings

HOUSEMATES = 5
MOST_ROOMS = 9
METHODS_A_CASE = 4
MOTIVES_A_CASE = 7
"""The real one, and an idle rumour for each of six people."""

RESERVED_IDS = ("nobody", "map", "briefing")


def _checked_id(text: str) -> str:
    if not (text.isascii() and text.replace("_", "a").isalnum() and text == text.lower()):
        raise InputError(f"An id is typed in moves, so it holds only a-z, 0-9 and _, unlike {quoted(text)}.")
    if text in RESERVED_IDS:
        raise InputError(f"{quoted(text)} has a meaning of its own in moves. Choose another id.")
    return text


def _without_repeats(items: tuple[Any, ...]) -> tuple[Any, ...]:
    ids = [item.id for item in items]
    for place, name in enumerate(ids):
        if name in ids[:place]:
            raise InputError(f"The id {quoted(name)} is used twice.")
    return items


unique_ids = AfterValidator(_without_repeats)

Id = Annotated[str, StringConstraints(strip_whitespace=True, max_length=30), AfterValidator(_checked_id)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
Aside = Annotated[str, StringConstraints(strip_whitespace=True, max_length=400)]


def check_placeholders(text: str, allowed: tuple[str, ...]) -> None:
    """Refuses any brace that is not one of the `allowed` placeholders, so that `str.format` is safe."""
    rest = text
    for name in allowed:
        rest = rest.replace(f"{{{name}}}", " ")
    if "{" in rest or "}" in rest:
        choice = ", ".join(f"{{{name}}}" for name in allowed) or "none"
        raise InputError(f"{quoted(text)} has a brace that is no placeholder. Placeholders here: {choice}.")


def filled_from(*allowed: str) -> AfterValidator:
    def checked(text: str) -> str:
        check_placeholders(text, allowed)
        return text

    return AfterValidator(checked)


def unless_given(default: object) -> Any:
    """A default is not written out, so a case that uses none of these fields keeps its uid."""
    return Field(default, exclude_if=partial(eq, default))


class Person(Settings):
    id: Id
    name: Name
    about: Text
    belonging: Name
    guest: bool = False


class Room(Settings):
    id: Id
    name: Name
    column: int = Field(ge=1, le=5)
    row: int = Field(ge=1, le=4)
    hiding_place: Name
    """Where a thing turns up: "behind the cereal"."""
    key_room: bool = False
    """Keeps its motion sensor under sparse coverage."""
    preposition: Literal["in", "on"] = unless_given("in")


class Incident(Settings):
    id: Id
    item: Name
    kind: Literal["missing", "sabotage", "prank"]
    report: Text
    rooms: Annotated[tuple[Id, ...], Field(min_length=2, max_length=4)]
    """Where the item may have been left."""
    innocent_reason: Text
    flourish: Aside = unless_given("")
    stand_in: Aside = unless_given("")
    """What a search of the scene finds in the item's place."""

    def haunts(self, rooms: tuple[Room, ...]) -> tuple[int, ...]:
        """The numbers of the rooms in which the item may have been left."""
        return tuple([number for number, room in enumerate(rooms) if room.id in self.rooms])


class Motive(Settings):
    id: Id
    name: Name
    rumour: Text
    """Follows a list of names: "Ana, Bo and Cal ..."."""
    reason: Annotated[Text, filled_from("culprit", "motive")] = unless_given("The reason was {motive}.")


class Method(Settings):
    id: Id
    name: Name
    kind: Literal["missing", "sabotage", "prank", "any", "renovation"]
    trace: Text
    use: Annotated[Text, filled_from("item", "method")] = unless_given("took {item}, using {method}")


class Residue(Settings):
    """Something that rubs off on several people, and from one of them onto the scene."""

    id: Id
    trace: Text
    shared_by: Text
    """Follows a list of names."""
    renovation: bool = False
