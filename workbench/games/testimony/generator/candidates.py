"""Candidate hands, built around a main path so that most of them are fair. The solver has the last word.

Cards are places in the deck.
"""

import math
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from workbench.engine.streams import Stream
from workbench.games.testimony.content import pieces
from workbench.games.testimony.content.pieces import PROOFS, TYPES, Scenario
from workbench.games.testimony.content.settings import Difficulty, TestimonySettings
from workbench.games.testimony.solver.compiled import rules_of_thumb
from workbench.games.testimony.solver.compiled.distance import Brief
from workbench.games.testimony.solver.compiled.improving import SWAP, improve
from workbench.games.testimony.solver.compiled.layout import MAJOR, MINOR, Picks, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import Likes, Refutes, RuleOfThumb, Skips
from workbench.games.testimony.solver.solver import catalog_of, compared, picks_of

Pile = list[tuple[list[int], int]]
"""The sound cards, then the SKETCHY ones. Each part is both a list and a bitmask over the deck."""
_BLIND_DRAWS = 4
# After that, a scenario that cannot deal gives up its turn.
_TRIES_FOR_A_SCENARIO = 300
_DRAWS_FOR_A_DOUBLE = 4
_TRIES_TO_FULL_PRESSURE = 6
_NEAR_MISSES_KEPT_WHEN_WEAK = 0.9
IGNORE_CLAIMS = RuleOfThumb(likes=Likes.BLIND_PLAN)
NEVER_REFUTE = RuleOfThumb(likes=Likes.MOST_DAMAGE, refutes=Refutes.NEVER)
# The rules of thumb that win most when the dealer ignores them. No hand can make them all lose, because its
# wins must start somehow. So a hand with no trap is also made to catch those who shun the strongest card.
CARELESS_WITH_A_TRAP = (IGNORE_CLAIMS, NEVER_REFUTE)
CARELESS_WITH_NO_TRAP = (RuleOfThumb(Skips.STRONGEST, Likes.MOST_CONCERNS), NEVER_REFUTE)
CAREFUL_RULES = (
    RuleOfThumb(Skips.TRAP, Likes.MOST_CONCERNS, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.MOST_DAMAGE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.CORROBORATED, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.UNCONTESTED, Refutes.LATE, previews=True),
    RuleOfThumb(Skips.TRAP, Likes.WEAKEST, Refutes.LATE, previews=True),
)

_PATIENCE, _PATIENCE_WITH_AN_AIM = 150, 60
_ENDLESS = 1 << 53
_PROOF_BITS = [1 << place for place in range(len(PROOFS))]


class SortedDeck:
    """What the dealer looks up about each card."""

    def __init__(self, settings: TestimonySettings) -> None:
        self.cards = cards = settings.deck
        arrays = _compared(cards, settings.counters, settings.contradictions, tuple(it.night for it in cards))
        self.catalog, (facts, links, targets) = catalog_of(arrays, settings.rules), arrays
        self.addresses, self.refutes = facts["addresses"].tolist(), facts["refutes"].tolist()
        # For each set of proofs, the counters that target any.
        self.against = [np.flatnonzero(targets & proofs).tolist() for proofs in range(1 << len(PROOFS))]
        self.counters = range(len(targets))
        # Bitmasks over the deck: by card, and then by the bit of a proof.
        self.minor, self.major = _row_masks(links & MINOR), _row_masks(links & MAJOR)
        self.addressers = {bit: _row_masks(facts["addresses"][None] & bit)[0] for bit in _PROOF_BITS}
        self.low = [_scaled(card.min_power, settings.dealer.power_percent) for card in cards]
        self.high = [_scaled(card.max_power, settings.dealer.power_percent) for card in cards]
        dealable, for_grade = pieces.cards_by_scenario(cards, settings.scenarios), settings.dealer.for_grade
        self.pools = {it.id: Pool(self, it, dealable[it.id], for_grade) for it in settings.scenarios}

    def pile(self, places: list[int]) -> Pile:
        parts = ([it for it in places if (self.cards[it].trust == "SKETCHY") == part] for part in (0, 1))
        return [(part, sum(1 << place for place in part)) for part in parts]


class Pool:
    """The cards that one scenario may deal."""

    def __init__(self, deck: SortedDeck, scenario: Scenario, places: list[int], for_grade: bool) -> None:
        cards, counters = deck.cards, deck.counters
        evidence = [it for it in places if not cards[it].tell and not cards[it].refutes]
        self.scenario, self.evidence = scenario, deck.pile(evidence)
        # By the bit of a proof and by counter, for those that some card addresses or refutes.
        proofs = {bit: [it for it in evidence if deck.addresses[it] & bit] for bit in _PROOF_BITS}
        answers = {counter: [it for it in places if deck.refutes[it] >> counter & 1] for counter in counters}
        self.addressing = {bit: deck.pile(found) for bit, found in proofs.items() if found}
        self.refuting = {counter: deck.pile(found) for counter, found in answers.items() if found}
        # In a deck without tells, any claim may serve as the trap.
        traps = [it for it in places if cards[it].tell] or [it for it in evidence if cards[it].claim]
        self.traps = deck.pile(traps)
        # What `improve` looks among, and may exchange. A SKETCHY card is a kind apart, which keeps its rate.
        self.stock = np.array(places if for_grade else range(len(cards)), np.int64)
        self.swaps = np.array([(0, *powers) for powers in zip(deck.low, deck.high, strict=True)], SWAP)
        for place, card in ((it, cards[it]) for it in places):
            role = 1 if card.tell else 2 if card.refutes else 3
            self.swaps["kind"][place] = -role if card.trust == "SKETCHY" else role


# Cached apart from the deck, because grading every pair of cards is the slow part and few edits change it.
_compared = lru_cache(maxsize=4)(compared)
_sorted_deck = lru_cache(maxsize=16)(SortedDeck)


def _row_masks(matrix: np.ndarray) -> list[int]:
    return [int.from_bytes(row.tobytes(), "little") for row in np.packbits(matrix, axis=1, bitorder="little")]


def _union(masks: list[int] | dict[int, int], keys: list[int]) -> int:
    return reduce(or_, map(masks.__getitem__, keys), 0)


def _scaled(power: int, percent: int) -> int:
    return min((power * percent + 50) // 100, pieces.MOST_POWER)


class NoCandidate(Exception):
    """The deck has no cards for this candidate. The argument is the name of a rejection."""


class Aim(NamedTuple):
    type: str
    margin: int
    trap: bool
    answered: int
    """How many counters after the first must have a refutation in the hand."""
    is_bargain: bool
    """A little scrutiny is to win a turn sooner than clean play."""
    is_trap_strongest: bool


@dataclass(slots=True)
class Candidate:
    pool: Pool
    concerns: int
    picks: Picks
    """Its cards are the main path, then the near misses, then the trap if there is one."""
    has_trap: bool


class Candidates:
    def __init__(self, settings: TestimonySettings, level: Difficulty, stream: Stream) -> None:
        self.settings, self.level, self.deck = settings, level, _sorted_deck(settings)
        self.stream, self.random = stream, stream.random
        self.sketchy_rate = 0.0
        self.near_miss_rate = settings.dealer.near_miss_percent / 100

    def draw(self, aim: Aim, attempt: int, scenario: Scenario | None = None) -> Candidate:
        """A candidate, or `NoCandidate`."""
        stream, dealer = self.stream, self.settings.dealer
        self.sketchy_rate, near_miss_rate = self.level.sketchy_percent / 100, self.near_miss_rate
        if aim.type == "scrutiny":
            self.sketchy_rate = self._pressed(self.sketchy_rate, attempt)
            near_miss_rate = self._pressed(near_miss_rate, attempt)

        drawn = stream.choice(self.settings.scenarios)
        pool = self.deck.pools[(scenario if scenario and attempt < _TRIES_FOR_A_SCENARIO else drawn).id]
        if len(pool.addressing) < self.level.concerns:
            raise NoCandidate("no_proof")
        concerns = stream.sample(list(pool.addressing), self.level.concerns)
        counters = self._counters(pool, sum(concerns), aim.type)
        spare = dealer.hand_size - self.settings.fairness.main_path_cards - aim.trap
        if spare < 0:
            raise NoCandidate("no_room_for_trap" if spare == -1 and aim.trap else "no_main_path")
        near_misses = sum([self.random() < near_miss_rate for _ in range(spare)])
        size, sound = dealer.hand_size - aim.trap - near_misses, 0
        if dealer.for_grade:
            size, sound = self._shape(aim, size)
        rates = [0] * sound + [1 if aim.is_bargain else self.sketchy_rate] * (size - sound)
        self.sketchy_rate = rates[0]
        answers = self._answers(pool, counters, aim.answered) if aim.answered else []
        refutable = [pool.refuting[counter] for counter in counters if counter in pool.refuting]
        main = self._main_path(pool, concerns, refutable, answers, rates)
        self.sketchy_rate = rates[0]
        relevant = _union(self.deck.addressers, concerns) * dealer.for_grade
        lures = relevant and relevant & self._lures(main, concerns)
        others = self._near_misses(pool, main, dealer.hand_size - aim.trap - size, (lures, relevant))
        if aim.is_bargain and size == sound and not any(lures >> card & 1 for card in others):
            raise NoCandidate("grade")
        trap = [self._trap(pool, main, others, relevant)] if aim.trap else []
        # A bargain's SKETCHY card holds all the margin, so that the clean win needs every other card.
        held = [self._within_range(main[-1], aim.margin)] if aim.is_bargain and size > sound else []
        powers = self._main_powers(main[: len(main) - len(held)], aim.margin, sum(held)) + held
        powers += [self._near_miss_power(card, main, powers, lures) for card in others]
        rivals = powers if self.settings.fairness.trap_rank else powers[: len(main)]
        powers += [self._trap_power(card, sorted(rivals), aim.is_trap_strongest) for card in trap]
        picks = picks_of(main + others + trap, powers, counters)
        return Candidate(pool, sum(concerns), picks, aim.trap)

    def _shape(self, aim: Aim, size: int) -> tuple[int, int]:
        """How many cards the main path has, and how many of them are kept sound for the clean win."""
        # A bargain's clean win takes a card more, and eating the contest leaves the refutation unplayed.
        fewest = self.settings.fairness.main_path_cards + (aim.is_bargain or aim.type == "eat_the_contest")
        room = min(self.settings.dealer.hand_size - aim.trap, self.level.turns * self.level.cards_per_turn)
        # If the path could spare a card and still win, only a SKETCHY card on it can make the clean win slow.
        can_spare = aim.margin * (fewest - 1) > self.level.resistance
        if aim.is_bargain and self.sketchy_rate and (can_spare or size >= fewest):
            size = room
        size = min(max(size, fewest), room)
        return size, min(fewest, size) * (aim.type != "scrutiny")

    def _pressed(self, rate: float, attempt: int) -> float:
        """A rate that leans higher with each failure, as a scrutiny loss needs many faults. 0 stays 0."""
        return rate and rate + (1 - rate) * self.random() * min(attempt / _TRIES_TO_FULL_PRESSURE, 1)

    def _counters(self, pool: Pool, concerns: int, puzzle_type: str) -> list[int]:
        count, fairness = self.level.counters, self.settings.fairness
        if puzzle_type == "counter_heavy":
            count = max(count, self.stream.between(fairness.heavy_counters_low, fairness.heavy_counters_high))
        if count > len(self.deck.counters):
            raise NoCandidate("few_counters")
        if not pool.refuting:
            raise NoCandidate("no_refutation")
        # A counter that targets no concern might never be raised, so such ones only make up the number.
        pointed = self.deck.against[concerns]
        primary = self.stream.choice([it for it in pointed if it in pool.refuting] or list(pool.refuting))
        pointed = [counter for counter in pointed if counter != primary]
        chosen = [primary, *self.stream.sample(pointed, min(count - 1, len(pointed)))]
        if len(chosen) < count:
            others = [counter for counter in self.deck.counters if counter not in chosen]
            chosen += self.stream.sample(others, count - len(chosen))
        return chosen

    def _answers(self, pool: Pool, counters: list[int], answered: int) -> list[int]:
        """Refutations of the primary counter and of `answered` others. They may replace some of `counters`.

        A card that refutes two counters leaves a place free for evidence, so it is preferred.
        """
        wanted = min(1 + answered, len(counters))
        cards: list[int] = []
        met: list[int] = []
        for counter in counters:
            if len(met) >= wanted or counter in met or counter not in pool.refuting:
                continue
            draws = _DRAWS_FOR_A_DOUBLE if wanted - len(met) > 1 else 1
            drawn = [self._draw(pool.refuting[counter], 0) for _ in range(draws)]
            if found := [card for card in drawn if card is not None]:
                card = max(found, key=lambda card: self.deck.refutes[card].bit_count())
                cards.append(card)
                also = [other for other in pool.refuting if self.deck.refutes[card] >> other & 1]
                met = list(dict.fromkeys([*met, counter, *also]))[:wanted]
        counters[:] = list(dict.fromkeys([*met, *counters]))[: len(counters)]
        return cards

    def _main_path(
        self, pool: Pool, concerns: list[int], refutable: list[Pile], first: list[int], rates: list[float]
    ) -> list[int]:
        """It starts with `first`. Each of `rates` is one card's chance of being SKETCHY."""
        deck = self.deck
        main: list[int] = []
        barred, addressed, fewest = 0, 0, self.settings.fairness.main_path_cards
        while True:
            wanted = next((proof for proof in concerns if not proof & addressed), 0)
            if len(main) >= len(rates):
                if wanted:
                    raise NoCandidate("no_main_path")
                return main
            self.sketchy_rate = rates[len(main)]
            if len(main) < len(first):
                card: int | None = first[len(main)]
            elif not main:
                card = self._draw(refutable[0], barred)
            elif wanted:
                # Where the places that must cover the concerns run short, a card has to settle two.
                later = [proof for proof in concerns if not proof & (addressed | wanted)]
                is_short = self.settings.dealer.for_grade and len(main) + len(later) >= fewest
                single = ~_union(deck.addressers, later) if is_short and later else 0
                card = self._draw(pool.addressing[wanted], barred | single)
                card = self._draw(pool.addressing[wanted], barred) if card is None and single else card
            else:
                # A further refutation comes up about as often as it would from one shuffled pile.
                lot = self.stream.below(len(pool.evidence[0][0]) + 2 * len(refutable))
                card = self._draw(refutable[lot // 2], barred) if lot < 2 * len(refutable) else None
                card = self._draw(pool.evidence, barred) if card is None else card
            if card is None:
                raise NoCandidate("no_main_path" if main else "no_refutation")
            main.append(card)
            barred |= 1 << card | deck.minor[card] | deck.major[card]
            addressed |= deck.addresses[card]

    def _lures(self, main: list[int], concerns: list[int]) -> int:
        """Cards with a MINOR conflict against one that a concern needs. No power puts them on the path."""
        deck, lures = self.deck, 0
        for proof in concerns:
            provers = [card for card in main if deck.addresses[card] & proof]
            lures |= deck.minor[provers[0]] & ~deck.addressers[proof] if len(provers) == 1 else 0
        return lures

    def _near_misses(self, pool: Pool, main: list[int], count: int, liked: tuple[int, ...]) -> list[int]:
        """Cards with a MINOR conflict against `main`. Where there is none, `main` itself grows."""
        deck, misses = self.deck, []
        near, barred = _union(deck.minor, main), _union(deck.major, main) | sum([1 << it for it in set(main)])
        for _ in range(count):
            found = self._draw_among(pool.evidence, near & ~barred, liked)
            if found is not None:
                misses.append(found)
            elif (found := self._draw(pool.evidence, barred | near)) is not None:
                main.append(found)
                near |= deck.minor[found]
            else:
                raise NoCandidate("no_main_path")
            barred |= 1 << found | deck.major[found]
        return misses

    def _trap(self, pool: Pool, main: list[int], others: list[int], relevant: int) -> int:
        trap = self._draw_among(pool.traps, _union(self.deck.major, main), (relevant,))
        if trap is None or trap in others:
            raise NoCandidate("no_trap")
        return trap

    def _draw_among(self, pile: Pile, allowed: int, liked: tuple[int, ...]) -> int | None:
        """From the first of the `liked` sets that has an allowed card, or else any allowed card."""
        for cards in liked:
            if cards and (card := self._draw(pile, ~(allowed & cards))) is not None:
                return card
        return self._draw(pile, ~allowed)

    def _draw(self, pile: Pile, barred: int) -> int | None:
        random = self.random
        sketchy = random() < self.sketchy_rate
        cards, mask = pile[sketchy]
        # Most cards are allowed, so a blind draw is usually enough.
        for _ in range(_BLIND_DRAWS if cards and barred >= 0 else 0):
            card = cards[int(random() * len(cards))]
            if not barred >> card & 1:
                return card
        allowed = mask & ~barred
        if not allowed and self.sketchy_rate:
            allowed = pile[not sketchy][1] & ~barred
        if not allowed:
            return None
        for _ in range(int(random() * allowed.bit_count())):
            allowed &= allowed - 1
        return (allowed & -allowed).bit_length() - 1

    def _main_powers(self, main: list[int], margin: int, held: int) -> list[int]:
        """Powers within the cards' ranges that come as near the aim as the margin band allows."""
        deck, fairness, resistance = self.deck, self.settings.fairness, self.level.resistance - held
        powers = [deck.low[card] for card in main]
        room = [deck.high[card] - deck.low[card] for card in main]
        least, spare = sum(powers), sum(room)
        if least + spare < resistance + fairness.margin_low:
            # A high resistance needs a long main path, so later candidates spare fewer places.
            self.near_miss_rate *= _NEAR_MISSES_KEPT_WHEN_WEAK
            raise NoCandidate("too_weak")
        if least > resistance + fairness.margin_high:
            raise NoCandidate("too_strong")
        owed = min(max(resistance + margin - least, 0), spare)
        for place in self.stream.shuffled(range(len(main))):
            # Each card takes about its fair share, and leaves no more than the rest can hold.
            fair = owed * room[place] / spare if spare else 0
            spare -= room[place]
            reach = min(fair, room[place] - fair)
            share = int(fair + (2 * self.random() - 1) * reach + 0.5)
            share = min(max(share, owed - spare), room[place], owed)
            powers[place] += share
            owed -= share
        return powers

    def _near_miss_power(self, card: int, main: list[int], powers: list[int], lures: int) -> int:
        """No stronger than the cards that it rubs against, if it could take their place on the main path."""
        deck = self.deck
        if lures >> card & 1:
            return self._within_range(card, self.stream.between(min(powers), max(powers)) + 1)
        rivals = sum([powers[place] for place, other in enumerate(main) if deck.minor[card] >> other & 1])
        most = self._within_range(card, min(rivals, max(powers)))
        return most if self.settings.dealer.for_grade else self.stream.between(deck.low[card], most)

    def _trap_power(self, card: int, rivals: list[int], is_strongest: bool) -> int:
        """`rivals` are the other cards' powers, in rising order."""
        if is_strongest or (rank := self.settings.fairness.trap_rank) < 2:
            power = rivals[-1] + self.stream.between(0, self.settings.dealer.trap_lure)
        else:
            least = rivals[-rank:][0]
            if max(least, self.deck.low[card]) >= rivals[-1]:
                raise NoCandidate("trap")
            power = self.stream.between(least, max(rivals[-1] - 1, least))
        return self._within_range(card, power)

    def _within_range(self, card: int, power: int) -> int:
        return min(max(power, self.deck.low[card]), self.deck.high[card])


class Improver:
    """For one hand. It has `dealer.changes` to spend on all of that hand's candidates."""

    def __init__(self, candidates: Candidates, puzzle_type: str) -> None:
        settings, level, stream = candidates.settings, candidates.level, candidates.stream.child("changes")
        self._stream, self._catalog = stream, candidates.deck.catalog
        self._changes = self.changes_left = settings.dealer.changes
        self._brief = _brief(settings, level, puzzle_type)
        fewest = max(math.ceil(self._brief.main_path_cards / level.cards_per_turn), level.shortest_win)
        self._fewest_turns = fewest if settings.dealer.for_grade else 0
        self._foils_careless = stream.chance(level.careless_rules_percent / 100)
        self._careful = [rule for rule in CAREFUL_RULES if stream.chance(level.careful_rules_percent / 100)]

    def build(self, candidate: Candidate, terms: Terms, aim: Aim) -> bool:
        """Changes `candidate`. False if it falls short of an aim that still stands."""
        # The band is a promise and the rest only aims, which are let go in the first half, rules one by one.
        spent, brief = 1 - self.changes_left / self._changes, self._brief
        careless = CARELESS_WITH_A_TRAP if candidate.has_trap else CARELESS_WITH_NO_TRAP
        wanted = (*(careless if self._foils_careless else ()), *self._careful)
        rules = wanted[: max(math.ceil(len(wanted) * (1 - 2 * spent)), 0)]
        if self._fewest_turns and spent < 1 / 2:
            # A scrutiny hand's cleanest win may well be a slower one.
            turns = min(self._fewest_turns + (aim.is_bargain or aim.type == "scrutiny"), terms.turns)
            brief = brief._replace(aimed_turns=turns, is_bargain=int(aim.is_bargain))
        return self._improve(candidate, terms, brief, rules, _ENDLESS)[0] or not (rules or brief.aimed_turns)

    def mend(self, candidate: Candidate, terms: Terms, most: int) -> int:
        """Toward the band alone. Gives how many changes it tried."""
        return self._improve(candidate, terms, self._brief, (), most)[1]

    def _improve(
        self, it: Candidate, terms: Terms, brief: Brief, rules: tuple, most: int
    ) -> tuple[bool, int]:
        hand = self._catalog, it.pool.swaps, it.pool.stock, it.picks, terms
        foiled = rules_of_thumb.as_records(rules) if rules else None
        dice = np.array([self._stream.below(_ENDLESS)], np.int64)
        patience = _PATIENCE_WITH_AN_AIM if brief.aimed_turns else _PATIENCE
        met, tried, it.concerns = improve(*hand, brief, foiled, dice, patience, most)
        self.changes_left -= tried
        return met, tried


@lru_cache(maxsize=256)
def _brief(settings: TestimonySettings, level: Difficulty, puzzle_type: str) -> Brief:
    room = level.turns * level.cards_per_turn if settings.dealer.for_grade else pieces.MOST_CARDS_IN_HAND
    known = {**vars(level), **vars(settings.fairness), **vars(settings.dealer)}
    known |= {"type": TYPES.index(puzzle_type), "aimed_turns": 0, "is_bargain": 0, "most_cards": room}
    return Brief(*(int(known[name]) for name in Brief._fields))
