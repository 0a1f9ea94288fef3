"""The authored parts that cases are assembled from, households aside."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.axes import INCIDENT_KINDS, SHAPES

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


def check_placeholders(text: str, allowed: tuple[str, ...]) -> None:
    """Refuses any brace that is not one of the `allowed` placeholders, so that `str.format` is safe."""
    rest = text
    for name in allowed:
        rest = rest.replace(f"{{{name}}}", " ")
    if "{" in rest or "}" in rest:
        choice = ", ".join(f"{{{name}}}" for name in allowed) or "none"
        raise InputError(f"{quoted(text)} has a brace that is no placeholder. Placeholders here: {choice}.")


class Tell(Settings):
    line: Text
    also_heard_with: Annotated[tuple[str, ...], Field(min_length=1, max_length=2)]

    @model_validator(mode="after")
    def _known_names(self) -> Self:
        check_placeholders(self.line, ("item",))
        for shape in self.also_heard_with:
            if shape not in SHAPES:
                raise unknown_name("shape", shape, SHAPES)
        return self


class Motive(Settings):
    id: Id
    name: Name
    rumour: Text
    """Follows a list of names: "Ana, Bo and Cal ..."."""


class Method(Settings):
    id: Id
    name: Name
    kind: Literal["missing", "sabotage", "prank", "renovation"]
    trace: Text


class Mark(Settings):
    """Something that rubs off on several people, and from one of them onto the scene."""

    id: Id
    trace: Text
    shared_by: Text
    """Follows a list of names."""
    renovation: bool = False


class Material(Settings):
    motives: Annotated[tuple[Motive, ...], Field(min_length=MOTIVES_A_CASE, max_length=200), unique_ids]
    methods: Annotated[tuple[Method, ...], Field(max_length=200), unique_ids]
    marks: Annotated[tuple[Mark, ...], Field(max_length=200), unique_ids]

    @model_validator(mode="after")
    def _enough_of_each(self) -> Self:
        for kind in (*INCIDENT_KINDS, "renovation"):
            count = sum(method.kind == kind for method in self.methods)
            if count < METHODS_A_CASE:
                raise InputError(
                    f"A case lists {METHODS_A_CASE} methods, but only {count} are of kind {kind}."
                )
        if len({mark.renovation for mark in self.marks}) < 2:
            raise InputError("Keep at least one mark for renovation weeks, and one for other weeks.")
        return self
