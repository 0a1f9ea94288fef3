"""Links from a playtest's results into a designer's page."""

from dataclasses import replace

from workbench.engine.deals import Deal
from workbench.store.playtests import Playtest
from workbench.ui.web.links import Link


def address_of(
    playtest: Playtest, deal: Deal, arm: str = "A", run: int | None = None, at: int | None = None
) -> str:
    """On one of the playtest's puzzles. A `run` is replayed, or shown as it stood after `at` moves."""
    link = Link(design=playtest.arm(arm).design_id, seed=deal.seed, number=deal.number, options=deal.options)
    if deal == playtest.deal(deal.number):
        link = replace(link, tested=f"{playtest.id}.{arm}.{deal.number}")
    if run is not None:
        link = replace(link, played_run=str(run), replay=at is None, at="" if at is None else str(at))
    return playtest.game + link.query()
