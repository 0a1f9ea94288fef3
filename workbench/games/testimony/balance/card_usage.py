"""How much use each card of the deck gets."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from workbench.games.testimony.content.pieces import DeckCard
from workbench.games.testimony.content.settings import TestimonySettings

if TYPE_CHECKING:
    import pandas as pd


class Usage(NamedTuple):
    card: DeckCard
    dealt: int
    useful: int
    """Hands in which some best line plays it."""


def card_usage(settings: TestimonySettings, rows: "pd.DataFrame") -> list[Usage]:
    dealt, useful = (Counter("+".join(rows[column]).split("+")) for column in ("cards", "useful_cards"))
    return [Usage(card, dealt[card.id], useful[card.id]) for card in settings.deck]
