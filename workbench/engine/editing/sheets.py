"""Content that designers keep as a table, such as a riddle bank or a deck of cards."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pydantic import Field

from workbench.engine.editing.spellings import folded
from workbench.engine.settings import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, slots=True)
class Column:
    """Headers match whatever their letter case, spaces, hyphens and underscores."""

    name: str
    description: str
    required: bool = False
    aliases: tuple[str, ...] = ()
    kind: Literal["text", "number", "list", "time"] = "text"
    """The reader gives numbers as `12.5`, lists as `a, b` and times as `23:05`, however they were saved."""
    until: str = ""
    """For a time, the column that takes the end of a range such as `2:05-2:10`."""


@dataclass(frozen=True, slots=True)
class Record:
    """One row as text, with a cell for every column. `line` is its line or row in the file."""

    line: int
    cells: Mapping[str, str]

    @property
    def filled(self) -> dict[str, str]:
        return {name: cell.strip() for name, cell in self.cells.items() if cell.strip()}


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong with a row. The message gives the cause and the remedy."""

    severity: Literal["error", "warning"]
    rule: str
    message: str
    line: int | None = None
    column: str | None = None
    id: str | None = None


class Match(Settings):
    """What a designer's own name for a column means, or with `column`, their name for one of its values."""

    table: str
    column: str = ""
    theirs: str = Field(max_length=200)
    ours: str = Field("", max_length=200)
    """Empty leaves it out."""

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.table, self.column, folded(self.theirs) or self.theirs


class Sheet(ABC, Generic[S]):
    """One table of a game's content. Reading what was written gives the same settings back."""

    name: str
    """As on the command line, and the key that holds the rows in a YAML or JSON file."""
    title: str
    columns: tuple[Column, ...]

    def choices(self, settings: S) -> Mapping[str, Sequence[str]]:
        """For the columns that take their values from a list, that list."""
        return {}

    def about_unused(self, header: str, cells: Sequence[tuple[Record, str]]) -> list[Problem]:
        """What to say of a column that the table lacks, if more than that it is not used."""
        return []

    @abstractmethod
    def write(self, settings: S) -> list[dict[str, str]]:
        """The table as rows of text."""

    @abstractmethod
    def read(self, settings: S, records: Sequence[Record]) -> tuple[S | None, list[Problem]]:
        """`settings` with this table replaced, or None if there are errors, and every problem at once."""
