"""A case's methods, motives and mark: the theme's own first, then the household's, then the shared."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.people_and_things import (
    METHODS_A_CASE,
    MOTIVES_A_CASE,
    Incident,
    Method,
    Motive,
    Residue,
)
from workbench.games.casefiles.case.vocabulary import ANY
from workbench.games.casefiles.content.households import Household, Material, OwnMaterial
from workbench.games.casefiles.generator.timeline import Draw

_NOTHING = OwnMaterial()


def draw_material(
    draw: Draw, household: Household, incident: Incident
) -> tuple[tuple[Method, ...], tuple[Motive, ...], Residue]:
    theme, tools = draw.settings.theme(draw.recipe.theme) or _NOTHING, "tools" in draw.week
    methods, motives, marks = _pools(theme, household, draw.settings.material, incident.kind, tools)
    ways = _drawn(draw.stream, methods, METHODS_A_CASE)
    return ways, _drawn(draw.stream, motives, MOTIVES_A_CASE), draw.stream.choice(marks)


@lru_cache(maxsize=512)
def _pools(
    theme: OwnMaterial, household: Household, shared: Material, kind: str, tools: bool
) -> tuple[Any, ...]:
    kinds = ("renovation",) if tools else (kind, ANY)
    methods = (
        _by_id(way for way in theme.methods if way.kind in (*kinds, kind, ANY)),
        _by_id(way for way in household.methods if way.kind in kinds),
        [way for way in shared.methods if way.kind in kinds],
    )
    motives = _by_id(theme.motives), _by_id(household.motives), shared.motives
    marks = (
        _by_id(theme.marks)
        or _by_id(mark for mark in household.marks if mark.renovation == tools)
        or [mark for mark in shared.marks if mark.renovation == tools]
    )
    return [*filter(None, methods)], [*filter(None, motives)], marks


def _by_id(rows: Iterable[Any]) -> list[Any]:
    return sorted(rows, key=lambda row: row.id)


def _drawn(stream: Stream, pools: Sequence[Sequence[Any]], count: int) -> tuple[Any, ...]:
    """A row hides any later one with its id."""
    drawn: list[Any] = []
    for pool in pools:
        taken = {row.id for row in drawn}
        fresh = [row for row in pool if row.id not in taken] if taken else pool
        drawn += stream.sample(fresh, min(count - len(drawn), len(fresh)))
    return tuple(drawn)
