"""What the households share: tells, motives, methods and marks."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from workbench.engine.errors import InputError, unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.axes import INCIDENT_KINDS
from workbench.games.casefiles.case.pieces import (
    METHODS_A_CASE,
    MOTIVES_A_CASE,
    Method,
    Motive,
    Residue,
    Text,
    check_placeholders,
    unique_ids,
)
from workbench.games.casefiles.case.shapes import SHAPES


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
            count = sum(method.kind == kind for method in self.methods)
            if count < METHODS_A_CASE:
                raise InputError(
                    f"A case lists {METHODS_A_CASE} methods, but only {count} are of kind {kind}."
                )
        if len({mark.renovation for mark in self.marks}) < 2:
            raise InputError("Keep at least one mark for renovation weeks, and one for other weeks.")
        return self
