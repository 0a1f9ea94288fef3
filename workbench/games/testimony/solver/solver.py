"""The exact solver: every line of a hand, the seven checks and the six types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from workbench.games.testimony.content.pieces import (
    MOST_CARDS_IN_HAND,
    PROOFS,
    TRUSTS,
    TYPES,
    CardFace,
    Counter,
    Hand,
)
from workbench.games.testimony.content.settings import Contradictions, Rules, TestimonySettings, addressed_by
from workbench.games.testimony.play.contradictions import severity, shared_claim
from workbench.games.testimony.play.rules import Line, State, opening
from workbench.games.testimony.solver.compiled import grades, layout, players, subsets, tree
from workbench.games.testimony.solver.compiled.layout import START, Position, Terms
from workbench.games.testimony.solver.search import Search, point_of, search_of
from workbench.games.testimony.solver.searched_players import SearchedPlayers

_PROOF_BITS: dict[str, int] = {proof: 1 << place for place, proof in enumerate(PROOFS)}


def proof_mask(proofs: Iterable[str]) -> int:
    return sum([_PROOF_BITS[proof] for proof in proofs])


@dataclass(frozen=True, slots=True)
class Catalog:
    """A whole deck, or the cards of one hand."""

    facts: np.ndarray
    links: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(
        cls,
        cards: Sequence[CardFace],
        counters: Sequence[Counter],
        table: Contradictions,
        nights: Sequence[str] = (),
    ) -> "Catalog":
        """Cards of two different `nights` never meet, so they are not compared."""
        counter_bits = {counter.id: 1 << place for place, counter in enumerate(counters)}
        facts = [
            (
                proof_mask(card.proves),
                proof_mask(addressed_by(card, table)),
                sum([counter_bits.get(name, 0) for name in card.refutes]),
                TRUSTS.index(card.trust),
            )
            for card in cards
        ]
        links = np.zeros((len(cards), len(cards)), np.int8)
        claims = [(place, card.claim) for place, card in enumerate(cards) if card.claim]
        for count, (first, claim) in enumerate(claims):
            for second, other in claims[:count]:
                if nights and "" != nights[first] != nights[second] != "":
                    continue
                link = severity(claim, other, table) + (
                    layout.CORROBORATES if shared_claim(claim, other) else 0
                )
                if link:
                    links[first, second] = links[second, first] = link
        targets = np.array([proof_mask(counter.targets) for counter in counters], np.int64)
        return cls(np.array(facts, layout.FACT), links, targets)


class Rank(NamedTuple):
    turns: int
    scrutiny: int
    cards: int

    @classmethod
    def unpack(cls, packed: int) -> "Rank | None":
        return None if packed == layout.NO_WIN else cls(packed >> 16, packed >> 8 & 255, packed & 255)


class Par(NamedTuple):
    """The least scrutiny of any win, and the fewest turns with that."""

    scrutiny: int
    turns: int

    @classmethod
    def unpack(cls, packed: int) -> "Par | None":
        return None if packed == layout.NO_WIN else cls(packed >> 8, packed & 255)


class Survey(NamedTuple):
    main_path: int
    main_power: int
    traps: int
    trap_tempts: bool
    trap_is_strongest: bool
    primary_refutable: bool
    most_scrutiny: int
    """Of any set of cards that can be played together."""


class Endings(NamedTuple):
    winning_lines: int
    random_win: float
    best_rank: int
    best_node: int
    best_damage: int
    """The most that any best line deals."""
    best_cards: int
    """The cards that some best line plays."""
    every_best_refutes: bool
    every_best_eats: bool
    wins_on_main_path: bool
    wins_without_trap: bool
    wins_without_refuting: bool
    wins_distinctly: bool
    can_collapse: bool


class Solution:
    """All that is true of one hand. The game tree is walked only once something needs it.

    A main path must fit in the turns. `as_dealt`, it need not where the design does not deal for the grade.
    A hand with effects has a `search` to walk its tree, and its `subsets` hold only what is printed.
    """

    def __init__(
        self,
        settings: TestimonySettings,
        difficulty: str,
        table: np.ndarray,
        terms: Terms,
        counters: int,
        as_dealt: bool = False,
        search: Search | None = None,
    ) -> None:
        self.settings = settings
        self.fairness = settings.fairness
        self.difficulty = difficulty
        self.subsets = table
        self.terms = terms
        self.counters = counters
        self.search = search
        is_unbounded = as_dealt and not settings.dealer.for_grade
        self.most_cards = MOST_CARDS_IN_HAND if is_unbounded else terms.turns * terms.cards_per_turn
        fewest, trap_rank = self.fairness.main_path_cards, self.fairness.trap_rank
        self.survey = Survey(*subsets.survey(table, terms.concerns, fewest, self.most_cards, trap_rank))
        self.margin = self.survey.main_power - terms.resistance

    def rejudged(self, as_dealt: bool) -> "Solution":
        hand = self.subsets, self.terms, self.counters
        other = Solution(self.settings, self.difficulty, *hand, as_dealt, self.search)
        other.nodes = self.nodes
        return self if other.survey == self.survey else other

    def without(self, owner: str, name: str) -> "Solution":
        """The same hand, with one piece's effects switched off."""
        referee = self.search.referee.without(owner, name) if self.search else None
        search = Search(referee) if referee and referee.effects else None
        return Solution(
            self.settings, self.difficulty, self.subsets, self.terms, self.counters, search=search
        )

    @cached_property
    def nodes(self) -> np.ndarray:
        if self.search:
            return self.search.walk()
        return tree.walk(self.subsets, self.terms, START, self.terms.turns, 0)

    @cached_property
    def searched_players(self) -> SearchedPlayers | None:
        return SearchedPlayers(self.search, self.subsets, self.terms) if self.search else None

    @cached_property
    def openings(self) -> np.ndarray:
        """A row for each legal first submission: its cards, the best rank and par left, and its scrutiny."""
        return self.search.openings() if self.search else players.openings(self.subsets, self.terms)

    @cached_property
    def endings(self) -> Endings:
        survey, distinct = self.survey, self.fairness.distinct_cards
        return Endings(*tree.summarise(self.subsets, self.nodes, survey.main_path, survey.traps, distinct))

    @cached_property
    def best_without_bonus(self) -> int:
        """The best rank with no corroboration bonus, among lines no longer than the real best."""
        turns = self.best.turns if self.best else self.terms.turns
        terms = self.terms._replace(corroboration_percent=0, turns=turns)
        if self.search:
            nodes = self.search.walk(horizon=turns, with_bonus=False)
        else:
            nodes = tree.walk(self.subsets, terms, START, turns, terms.concerns)
        return _plain_endings(self.subsets, nodes).best_rank

    @cached_property
    def restricted(self) -> list[tuple[Rank | None, int]]:
        """The best rank and count of wins under each restriction on play, then without each card."""
        results = tree.restricted(self.subsets, self.nodes).tolist()
        return [(Rank.unpack(rank), lines) for rank, lines in results]

    @cached_property
    def cleanest(self) -> tuple[int, int]:
        """The packed par, and a node that makes it."""
        return grades.cleanest(self.subsets, self.nodes)

    @property
    def par(self) -> Par | None:
        return Par.unpack(self.cleanest[0])

    @property
    def is_bargain(self) -> bool:
        """One or two more scrutiny than the cleanest win takes would win sooner."""
        if (par := self.par) is None:
            return False
        spent = par.scrutiny + grades.MOST_FOR_A_TURN
        return not grades.shortfall(self.subsets, self.terms, self.nodes, spent, par.turns - 1)

    @property
    def order_matters(self) -> bool:
        """The cleanest win's submissions do not win in reverse."""
        top = self.cleanest[1]
        if self.search:
            return top > 0 and not self.search.wins_by(line_to(self.nodes, top)[::-1])
        return top > 0 and not grades.spare_in_reverse(self.subsets, self.terms, self.nodes, top)

    @property
    def best(self) -> Rank | None:
        return Rank.unpack(self.endings.best_rank)

    @property
    def best_line(self) -> Line:
        return line_to(self.nodes, self.endings.best_node)

    @property
    def margin_in_band(self) -> bool:
        return self.fairness.margin_low <= self.margin <= self.fairness.margin_high

    @property
    def trap_is_fair(self) -> bool:
        """As far as can be told without the tree."""
        return self.survey.traps.bit_count() <= 1 and self.survey.trap_tempts

    @cached_property
    def checks(self) -> dict[str, bool]:
        return {name: holds(self) for name, holds in CHECKS.items()}

    @property
    def types(self) -> list[str]:
        return [name for name in TYPES if self.is_type(name)]

    def is_type(self, name: str) -> bool:
        if name == "trap":
            return self.survey.traps != 0
        return self.endings.winning_lines > 0 and _WINNABLE_TYPES[name](self)


CHECKS: dict[str, Callable[[Solution], bool]] = {
    "winnable": lambda s: s.endings.winning_lines > 0,
    "main_path": lambda s: s.survey.main_path != 0,
    "margin": lambda s: s.margin_in_band and s.endings.wins_on_main_path,
    "primary_refutable": lambda s: s.survey.primary_refutable or not s.counters,
    "brute_force": lambda s: (
        not s.settings.difficulties[s.difficulty].brute_force or s.endings.wins_without_refuting
    ),
    "distinct_paths": lambda s: s.endings.wins_distinctly,
    "trap": lambda s: not s.survey.traps or (s.trap_is_fair and s.endings.wins_without_trap),
}

_WINNABLE_TYPES: dict[str, Callable[[Solution], bool]] = {
    "counter_heavy": lambda s: (
        s.fairness.heavy_counters_low <= s.counters <= s.fairness.heavy_counters_high
        and s.endings.every_best_refutes
    ),
    "corroboration": lambda s: s.best_without_bonus > s.endings.best_rank,
    "eat_the_contest": lambda s: s.endings.every_best_eats and s.is_type("corroboration"),
    "tight_margins": lambda s: s.endings.best_damage - s.terms.resistance <= s.fairness.tight_overkill,
    "scrutiny": lambda s: s.endings.can_collapse,
}


def solve(settings: TestimonySettings, hand: Hand) -> Solution:
    settings = settings.at(hand.difficulty)
    table = _hand_subsets(hand, settings.rules, settings.contradictions)
    cards_per_turn = settings.cards_per_turn(hand)
    terms = terms_of(settings.rules, hand.resistance, hand.turns, proof_mask(hand.concerns), cards_per_turn)
    search = search_for(opening(settings, hand)) if hand.has_effects(settings.effect(hand)) else None
    return Solution(settings, hand.difficulty, table, terms, len(hand.counters), search=search)


def search_for(state: State) -> Search | None:
    """None for a hand with no effects, which the compiled functions solve."""
    return search_of(state.referee) if state.referee.effects else None


def position_of(state: State) -> tuple[np.ndarray, Terms, Position]:
    """A game in progress as the compiled functions take it."""
    hand = state.hand
    held = sum(
        hand.mask_of([blow.card]) << place * layout.HELD_BITS
        for place, counter in enumerate(hand.counters)
        if counter.id not in state.refuted
        for blow in state.contested_by(counter)
    )
    return (
        _hand_subsets(hand, state.rules, state.table),
        terms_of(state.rules, hand.resistance, hand.turns, proof_mask(hand.concerns), state.cards_per_turn),
        Position(hand.mask_of(state.played), state.damage, held, len(state.turns), layout.ALL_COUNTERS),
    )


def _onward(state: State) -> tuple[np.ndarray, np.ndarray]:
    """The hand's subsets, and the tree of a game in progress."""
    table, terms, at = position_of(state)
    if search := search_for(state):
        return table, search.walk(point_of(state))
    return table, tree.walk(table, terms, at, terms.turns, terms.concerns)


def best_line_from(state: State) -> Line:
    """The best way to win a game in progress, or nothing if it cannot be won."""
    table, nodes = _onward(state)
    return line_to(nodes, _plain_endings(table, nodes).best_node)


def cleanest_line_from(state: State) -> Line:
    """The win with the least scrutiny, then the fewest turns, then the fewest cards. Empty if none."""
    table, nodes = _onward(state)
    return line_to(nodes, grades.cleanest(table, nodes)[1])


@lru_cache(maxsize=256)
def par_from(state: State) -> Par | None:
    """Cached, since a search grades many games of one hand."""
    return Par.unpack(grades.cleanest(*_onward(state))[0])


def line_to(nodes: np.ndarray, place: int) -> Line:
    played, parents = nodes["played"], nodes["parent"]
    line = []
    while place:
        line.append(int(played[place] ^ played[parents[place]]))
        place = parents[place]
    return tuple(reversed(line))


def terms_of(rules: Rules, resistance: int, turns: int, concerns: int, cards_per_turn: int) -> Terms:
    return Terms(resistance, turns, concerns, cards_per_turn, rules.scrutiny_cap, rules.corroboration_percent)


def subsets_of(
    catalog: Catalog, rules: Rules, cards: Sequence[int], powers: Sequence[int], counters: Sequence[int]
) -> np.ndarray:
    chosen = np.array(cards, np.int64), np.array(powers, np.int64), np.array(counters, np.int64)
    costs = rules.contested_percent, rules.minor_scrutiny, rules.sketchy_scrutiny
    return subsets.tabulate(catalog.facts, catalog.links, catalog.targets, *chosen, *costs)


def _hand_subsets(hand: Hand, rules: Rules, table: Contradictions) -> np.ndarray:
    catalog = Catalog.of(hand.cards, hand.counters, table)
    powers = [card.power for card in hand.cards]
    return subsets_of(catalog, rules, range(len(powers)), powers, range(len(hand.counters)))


def _plain_endings(table: np.ndarray, nodes: np.ndarray) -> Endings:
    return Endings(*tree.summarise(table, nodes, 0, 0, 0))
