"""Who plays which part in a case of a set depth, and how each of them comes across."""

from typing import NamedTuple

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.techniques import DEEP
from workbench.games.casefiles.case.world import Recipe
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.timeline import Cast

RIVALS = 2


class Parts(NamedTuple):
    depth: int
    source: str
    cast: Cast
    suspects: list[int]
    """The innocents but for the reporter. Rivals come first, and whoever is framed comes last."""
    rivals: list[int]
    """Those whom nothing shallower than `depth` clears."""
    listed: list[int]
    """Those whom the mark clears."""
    manners: list[str]
    """Each person's liar model. The innocent speak in that manner too, but truly."""
    hazy_sides: list[tuple[int, ...]]
    """For each person, which of the windows just before (-1) and after (+1) the deed they leave out."""


def draw_parts(stream: Stream, settings: CasefileSettings, recipe: Recipe, cast: Cast, depth: int) -> Parts:
    """Manner and haziness are drawn alike for everybody, so that neither can point at the guilty."""
    kind, rates = recipe.kind, settings.rivals
    suspects = stream.shuffled([person for person in cast.innocents if person != cast.reporter])
    marked = (
        depth != DEEP or kind.planted or recipe.catch.moves_item or stream.chance(rates.mark_percent / 100)
    )
    count = RIVALS if marked else RIVALS + 1
    if depth == 1:
        count = stream.chance(rates.fob_percent / 100) and kind.culprits == 1 and not recipe.catch.hides_entry
    rivals = suspects[:count] if kind.hides_culprit else []

    mix = settings.difficulties[recipe.difficulty].liar
    manners = [stream.weighted(mix) for _ in range(cast.size)]
    for person in suspects[1:] if kind.culprits > 1 else ():
        manners[person] = manners[suspects[0]]
    for person in cast.culprits:
        manners[person] = recipe.liar
    sides: list[tuple[int, ...]] = [
        (stream.choice((-1, 1)),) if stream.chance(rates.hazy_percent / 100) else () for _ in range(cast.size)
    ]
    if depth >= DEEP and rivals and route_side(recipe):
        sides = [(-1, 1)] * cast.size
    source = stream.weighted(settings.briefings[recipe.shape].source)
    return Parts(depth, source, cast, suspects, rivals, suspects[RIVALS:] if marked else [], manners, sides)


def route_side(recipe: Recipe) -> int:
    """The side of the deed on which a twist's counterplay shows the culprit's room, or 0."""
    return recipe.catch.moves_item - recipe.catch.hides_entry
