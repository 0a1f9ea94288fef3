"""What a game tells the study "Which pieces matter?" about one of its tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.engine.deals import Deal


@dataclass(frozen=True)
class PieceTable:
    path: str
    """Of the list in the settings. A `*` stands for each row of an outer list."""
    noun: str = ""
    """What one row is called. By default, the name of its class."""
    held: str | Callable[[Any, Deal], Iterable[str]] | None = None
    """The pieces of one puzzle: a column of its row, with + between several, or a function of the game and
    the deal. By default they are looked for in the first state. They must not depend on how play goes."""
    by: str = ""
    """The table's column that `held` gives. By default its id, or else its name."""
    allowing_for: Mapping[str, str] = field(default_factory=dict)
    """Columns of a puzzle's row that may decide both its pieces and its figures, each with its words."""
    note: str = ""
    """A sentence on what holding a piece means, if that is not plain."""

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]
