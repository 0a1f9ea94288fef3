"""The exact solver: every line of a hand, the seven checks and the six types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from workbench.games.testimony.content import pieces
from workbench.games.testimony.content.pieces import PROOFS, TRUSTS, TYPES, CardFace, Counter, Hand
from workbench.games.testimony.content.settings import Contradictions, Rules, TestimonySettings, addressed_by
from workbench.games.testimony.play.contradictions import severity, shared_claim
from workbench.games.testimony.play.rules import Line, State, opening
from workbench.games.testimony.solver.compiled import layout, players, subsets, tree
from workbench.games.testimony.solver.compiled.distance import MOST_FOR_A_TURN
from workbench.games.testimony.solver.compiled.layout import START, Catalog, Endings, Picks, Position, Terms
from workbench.games.testimony.solver.search import STATUS, Search, point_of, search_of
from workbench.games.testimony.solver.searched_players import SearchedPlayers

_PROOF_BITS: dict[str, int] = {proof: 1 << place for place, proof in enumerate(PROOFS)}


def proof_mask(proofs: Iterable[str]) -> int:
    return sum([_PROOF_BITS[proof] for proof in proofs])


def compared(
    cards: Sequence[CardFace], counters: Sequence[Counter], table: Contradictions, nights: Sequence[str] = ()
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A catalog's facts, links and targets. Cards of two different `nights` never meet, so have no link."""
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
    for (first, claim), (second, other) in combinations(claims, 2):
        if nights and "" != nights[first] != nights[second] != "":
            continue
        if link := severity(claim, other, table) + layout.CORROBORATES * bool(shared_claim(claim, other)):
            links[first, second] = links[second, first] = link
    targets = np.array([proof_mask(counter.targets) for counter in counters], np.int64)
    return np.array(facts, layout.FACT), links, targets


def catalog_of(arrays: tuple[np.ndarray, np.ndarray, np.ndarray], rules: Rules) -> Catalog:
    return Catalog(*arrays, rules.contested_percent, rules.minor_scrutiny, rules.sketchy_scrutiny)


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


@dataclass(eq=False)
class Solution:
    """All that is true of one hand. The game tree is walked only once something needs it."""

    settings: TestimonySettings
    difficulty: str
    subsets: np.ndarray
    terms: Terms
    counters: int
    search: Search | None = None
    """It walks the tree of a hand with effects, whose `subsets` hold only what is printed."""
    as_dealt: bool = False
    """A main path must fit in the turns. As dealt, it need not if the design does not deal for the grade."""

    def __post_init__(self) -> None:
        self.fairness = fairness = self.settings.fairness
        is_unbounded, terms = self.as_dealt and not self.settings.dealer.for_grade, self.terms
        self.most_cards = pieces.MOST_CARDS_IN_HAND if is_unbounded else terms.turns * terms.cards_per_turn
        sizes = fairness.main_path_cards, self.most_cards
        self.survey: layout.Survey = subsets.survey(self.subsets, terms.concerns, *sizes, fairness.trap_rank)
        self.margin = self.survey.main_power - terms.resistance

    def rejudged(self, as_dealt: bool) -> "Solution":
        if self.settings.dealer.for_grade:
            return self
        other = replace(self, as_dealt=as_dealt)
        other.nodes = self.nodes
        return self if other.survey == self.survey else other

    def without(self, owner: str, name: str) -> "Solution":
        """The same hand, with one piece's effects switched off."""
        referee = self.search and self.search.referee.without(owner, name)
        return replace(self, search=Search(referee) if referee and referee.effects else None)

    @cached_property
    def nodes(self) -> np.ndarray:
        if self.search:
            return self.search.walk()
        return tree.walk(self.subsets, self.terms, START, self.terms.turns, 0)

    @cached_property
    def searched_players(self) -> SearchedPlayers | None:
        return SearchedPlayers(self.search, self.subsets, self.terms) if self.search else None

    @property
    def start(self) -> Position:
        """The opening as a player sees it."""
        return START._replace(seen=0) if self.settings.rules.hide_counters else START

    @cached_property
    def openings(self) -> list[tuple[int, int, int, int]]:
        """For each legal first submission: its cards, the best rank and par left, and its scrutiny."""
        return self.search.openings() if self.search else tree.openings(self.subsets, self.terms)

    @cached_property
    def endings(self) -> Endings:
        survey, distinct = self.survey, self.fairness.distinct_cards
        return tree.summarise(self.subsets, self.nodes, survey.main_path, survey.traps, distinct)

    @cached_property
    def best(self) -> Rank | None:
        return Rank.unpack(int(self.nodes["rank"][self.endings.best_node]))

    @cached_property
    def packed_par(self) -> int:
        return int(self.nodes["par"][self.endings.cleanest_node])

    @property
    def par(self) -> Par | None:
        return Par.unpack(self.packed_par)

    @property
    def best_line(self) -> Line:
        return line_to(self.nodes, self.endings.best_node)

    @cached_property
    def needs_bonus(self) -> bool:
        """With no corroboration bonus, the best line ranks worse."""
        if not (best := self.best):
            return False
        terms = self.terms._replace(corroboration_percent=0, turns=best.turns)
        if self.search:
            nodes = self.search.walk(horizon=best.turns, with_bonus=False)
        else:
            nodes = tree.walk(self.subsets, terms, START, best.turns, terms.concerns)
        return bool(nodes["rank"].min() > tree.rank_of(*best))

    @cached_property
    def restricted(self) -> list[tuple[Rank | None, int]]:
        """The best rank and count of wins under each restriction on play, then without each card."""
        ranks, lines = (np.full(3 + self.subsets[-1]["size"], start) for start in (layout.NO_WIN, 0))
        tree.restricted(self.nodes, ranks, lines)
        return list(zip(map(Rank.unpack, ranks.tolist()), lines.tolist(), strict=True))

    @property
    def is_bargain(self) -> bool:
        """One or two more scrutiny than the cleanest win takes would win sooner."""
        if not (par := self.par):
            return False
        is_cheap = self.nodes["par"] < tree.par_of(par.scrutiny + MOST_FOR_A_TURN + 1, 0)
        return bool(self.nodes["turn"][is_cheap].min() < par.turns)

    @property
    def order_matters(self) -> bool:
        """The cleanest win's submissions do not win in reverse."""
        top = self.endings.cleanest_node
        if self.search:
            return top > 0 and not self.search.wins_by(line_to(self.nodes, top)[::-1])
        return top > 0 and not tree.spare_in_reverse(self.subsets, self.terms, self.nodes, top)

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
    def failed(self) -> tuple[str, ...]:
        return tuple([name for name, holds in self.checks.items() if not holds])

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
    "corroboration": lambda s: s.needs_bonus,
    "eat_the_contest": lambda s: s.endings.every_best_eats and s.needs_bonus,
    "tight_margins": lambda s: s.endings.best_damage - s.terms.resistance <= s.fairness.tight_overkill,
    "scrutiny": lambda s: s.endings.can_collapse,
}


def solve(settings: TestimonySettings, hand: Hand) -> Solution:
    settings = settings.at(hand.difficulty)
    table, terms = _tabulated(hand, settings.cards_per_turn(hand), settings.rules, settings.contradictions)
    search = search_for(opening(settings, hand)) if hand.has_effects(settings.effect(hand)) else None
    return Solution(settings, hand.difficulty, table, terms, len(hand.counters), search)


def _tabulated(hand: Hand, per_turn: int, rules: Rules, table: Contradictions) -> tuple[np.ndarray, Terms]:
    powers = [card.power for card in hand.cards]
    picks = picks_of(range(len(powers)), powers, range(len(hand.counters)))
    terms = terms_of(rules, hand.resistance, hand.turns, proof_mask(hand.concerns), per_turn)
    return subsets.tabulate(catalog_of(compared(hand.cards, hand.counters, table), rules), picks), terms


def picks_of(cards: Sequence[int], powers: Sequence[int], counters: Sequence[int]) -> Picks:
    return Picks(np.array(cards, np.int64), np.array(powers, np.int64), np.array(counters, np.int64))


def terms_of(rules: Rules, resistance: int, turns: int, concerns: int, cards_per_turn: int) -> Terms:
    return Terms(resistance, turns, concerns, cards_per_turn, rules.scrutiny_cap, rules.corroboration_percent)


# Games in progress


def search_for(state: State) -> Search | None:
    """None for a hand with no effects, which the compiled functions solve."""
    return search_of(state.referee) if state.referee.effects else None


def _position_of(state: State) -> tuple[np.ndarray, Terms, Position]:
    """A game in progress as the compiled functions take it."""
    hand = state.hand
    held = sum(
        hand.mask_of([blow.card]) << place * layout.SLOT_BITS
        for place, counter in enumerate(hand.counters)
        if counter.id not in state.refuted
        for blow in state.contested_by(counter)
    )
    at = Position(state.story.played, state.damage, held, len(state.turns), STATUS[state.ending], START.seen)
    return *_tabulated(hand, state.cards_per_turn, state.rules, state.table), at


class Prospects(NamedTuple):
    """Each line is empty if the game cannot be won."""

    best: Line
    cleanest: Line
    par: Par | None


@lru_cache(maxsize=256)
def prospects(state: State) -> Prospects:
    """The ways to win a game in progress. Cached, since a search grades many games of one hand."""
    table, terms, at = _position_of(state)
    if search := search_for(state):
        nodes = search.walk(point_of(state))
    else:
        nodes = tree.walk(table, terms, at, terms.turns, terms.concerns)
    found = tree.summarise(table, nodes, 0, 0, 0)
    par = Par.unpack(int(nodes["par"][found.cleanest_node]))
    return Prospects(line_to(nodes, found.best_node), line_to(nodes, found.cleanest_node), par)


def considered(known: State, read: int, look_ahead: int, for_grade: bool) -> int:
    """The submission of a player who has taken in the claims and trust of the cards in `read`."""
    (table, terms, at), skill = _position_of(known), players.Skill(look_ahead, for_grade, 0.0, 0.0)
    if search := search_for(known):
        return SearchedPlayers(search, table, terms).choose(point_of(known), at.seen, read, skill).cards
    return players.choose(table, terms, at, read, skill)[0]


def line_to(nodes: np.ndarray, place: int) -> Line:
    played, parents = nodes["played"], nodes["parent"]
    line = []
    while place:
        line.append(int(played[place] ^ played[parents[place]]))
        place = parents[place]
    return tuple(reversed(line))
