"""The templates and styles of Casefiles."""

from collections.abc import Iterable
from typing import Any

from workbench.games.casefiles.case.axes import WINDOWS, label
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.shapes import SHAPES
from workbench.games.casefiles.case.world import Stage
from workbench.ui.kit.looks import Look

CLOCK = ("4:00", "5:30", "7:00", "8:30", "10:00", "11:30")
"""When each window begins."""


def _choices(items: Iterable[Any]) -> list[tuple[str, str]]:
    return [(item.id, item.name) for item in items]


def _belongings(stage: Stage) -> list[tuple[str, str]]:
    return [(person.id, f"{person.name}'s {person.belonging}") for person in stage.people]


LOOK = Look(__file__, "play.css")
LOOK.environment.globals.update(WINDOWS=WINDOWS, SHAPES=SHAPES, CLOCK=CLOCK)
LOOK.environment.filters.update(
    label=label, members=members, choices=_choices, belongings=_belongings, zip=zip
)
