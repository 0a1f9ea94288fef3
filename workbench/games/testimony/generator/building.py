"""Works a draft into its difficulty's band, where drawing and rejecting alone would be too slow."""

import math

import numpy as np

from workbench.engine.streams import Stream
from workbench.games.testimony.content.pieces import TYPES
from workbench.games.testimony.content.settings import Difficulty, TestimonySettings
from workbench.games.testimony.generator.drafts import Draft
from workbench.games.testimony.generator.piles import stock_of
from workbench.games.testimony.solver.compiled.habits import Likes, Refutes, RuleOfThumb, Skips
from workbench.games.testimony.solver.compiled.layout import Brief, Terms
from workbench.games.testimony.solver.compiled.sharpening import sharpen

# The rules of thumb that win most when the dealer ignores them. No hand can make them all lose, because its
# wins must start somehow. So a hand with no trap is also made to catch those who shun the strongest card.
CARELESS_WITH_A_TRAP = (
    RuleOfThumb(likes=Likes.BLIND_PLAN),
    RuleOfThumb(likes=Likes.MOST_DAMAGE, refutes=Refutes.NEVER),
)
CARELESS_WITH_NO_TRAP = (RuleOfThumb(Skips.STRONGEST, Likes.MOST_CONCERNS), *CARELESS_WITH_A_TRAP[1:])
CAREFUL_RULES = (
    RuleOfThumb(Skips.TRAP, Likes.MOST_CONCERNS, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.MOST_DAMAGE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.CORROBORATED, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.UNCONTESTED, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.WEAKEST, Refutes.LATE, previews=True),
)

_PATIENCE = 150
_ENDLESS = 1 << 53


class Builder:
    """For one hand. It has `dealer.changes` to spend on all of that hand's drafts."""

    def __init__(
        self, settings: TestimonySettings, level: Difficulty, puzzle_type: str, stream: Stream
    ) -> None:
        self._stream, self._catalog = stream, stock_of(settings).catalog
        self._changes = self.changes_left = settings.dealer.changes
        known = {**vars(level), **vars(settings.fairness), **vars(settings.rules)}
        self._brief = Brief(TYPES.index(puzzle_type), *(int(known[name]) for name in Brief._fields[1:]))
        self._foils_careless = stream.chance(level.careless_rules_percent / 100)
        self._careful = [rule for rule in CAREFUL_RULES if stream.chance(level.careful_rules_percent / 100)]

    def build(self, draft: Draft, terms: Terms) -> bool:
        """Changes `draft`. False if some rule of thumb that it was built against may still win."""
        # The band is a promise and the rules only an aim, so they are let go one by one in the first half.
        spent = 1 - self.changes_left / self._changes
        careless = CARELESS_WITH_A_TRAP if draft.has_trap else CARELESS_WITH_NO_TRAP
        wanted = [*(careless if self._foils_careless else ()), *self._careful]
        rules = wanted[: max(math.ceil(len(wanted) * (1 - 2 * spent)), 0)]
        return self._sharpen(draft, terms, rules, _ENDLESS) or not rules

    def mend(self, draft: Draft, terms: Terms, most: int) -> int:
        """Toward the band alone. Gives how many changes it tried."""
        before = self.changes_left
        self._sharpen(draft, terms, [], most)
        return before - self.changes_left

    def _sharpen(self, draft: Draft, terms: Terms, rules: list[RuleOfThumb], most: int) -> bool:
        catalog, table = self._catalog, np.array(rules, np.int64).reshape(-1, len(RuleOfThumb._fields))
        deck = catalog.facts, catalog.links, catalog.targets, draft.night.shelf
        parts = [np.array(part, np.int64) for part in (draft.cards, draft.powers, draft.counters)]
        seed = self._stream.below(_ENDLESS)
        met, tried, draft.concerns = sharpen(*deck, *parts, terms, self._brief, table, seed, _PATIENCE, most)
        draft.cards, draft.powers, draft.counters = (part.tolist() for part in parts)
        self.changes_left -= tried
        return met
