"""Deals hands and weeks that the solver has proved fair, or says which setting prevents it."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple, cast

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.testimony.content import pieces
from workbench.games.testimony.content.pieces import PROOFS, Card, DeckCard, Hand, Scenario
from workbench.games.testimony.content.settings import ANY_TYPE, DAYS, DEALT, TestimonySettings, Voice
from workbench.games.testimony.generator.candidates import Aim, Candidate, Candidates, Improver, NoCandidate
from workbench.games.testimony.generator.rejections import impossible
from workbench.games.testimony.generator.rota import scenario_for
from workbench.games.testimony.play.referee import Referee
from workbench.games.testimony.play.wording import claim_in_words, fill
from workbench.games.testimony.solver.compiled.subsets import tabulate
from workbench.games.testimony.solver.search import Search
from workbench.games.testimony.solver.solver import CHECKS, Solution, terms_of

# An aim is kept for a while, so that the margins and traps that are harder to deal are not crowded out.
_TRIES_AN_AIM, _AIMS_BEFORE_SETTLING = 40, 2
# A type must turn up well within the dealer's patience to stay in the mix.
_TRIAL_SHARE = 5
# Effort is in about a microsecond. It is counted and never timed, so that every machine refuses alike.
_MOST_EFFORT, _EFFORT_A_CANDIDATE, _EFFORT_A_SOLVE, _EFFORT_A_CHANGE = 2_400_000, 60, 70, 8
_EFFORT_A_NODE, _EFFORT_A_SEARCHED_NODE = 0.13, 12
# Searching a hand with effects uses up this many tries, so that a refusal comes about as soon.
_TRIES_A_SEARCH = 20
_CARD_FIELDS = frozenset(Card.model_fields)
WEEKLY_TYPE = "eat_the_contest"
# The other types turn on a decision of their own.
_BARGAIN_TYPES = ("corroboration", "eat_the_contest", "tight_margins")


class Dealt(NamedTuple):
    """A proved hand, still without its prose. Its cards are in the order that the player sees."""

    candidate: Candidate
    solution: Solution
    type: str
    rejected: Counter[str]


# Choosing among candidates has dealt the chosen one already.
@lru_cache(maxsize=64)
def dealt_for(settings: TestimonySettings, asked: Deal) -> Dealt:
    if lesson := settings.lesson(asked):
        return _dealer(settings, lesson.difficulty).deal(asked.seed, asked.number, lesson.type, ())
    puzzle_type = None if asked.options["type"] == ANY_TYPE else asked.options["type"]
    dealer = _dealer(settings, asked.options["difficulty"])
    return dealer.deal(asked.seed, asked.number, puzzle_type, asked.redraw)


def obstacles(settings: TestimonySettings, difficulty: str, puzzle_type: str) -> Counter[str]:
    """Empty if a trial deal of this type succeeds, and otherwise why its candidates were rejected."""
    return _dealer(settings, difficulty).obstacles(puzzle_type)


class _Dealer:
    """For one difficulty. It remembers what its trial deals have shown."""

    def __init__(self, settings: TestimonySettings, difficulty: str) -> None:
        self.settings, self.difficulty = settings.at(difficulty), difficulty
        self.level, self.tries = settings.difficulties[difficulty], settings.dealer.tries
        self.hopeless, self.obstacles = cache(self._hopeless), cache(self._obstacles)
        low, high = settings.fairness.margin_low, settings.fairness.margin_high
        aim, by_distance = min(max(self.level.margin, low), high), [1.0]
        for _ in range(high - low):
            by_distance.append(by_distance[-1] * settings.dealer.margin_spread_percent / 100)
        self.margins = {margin: by_distance[abs(margin - aim)] for margin in range(low, high + 1)}

    def mix(self, puzzle_type: str | None = None) -> dict[str, float]:
        return {puzzle_type: 1.0} if puzzle_type else {it: n for it, n in self.level.types.items() if n}

    def deal(self, seed: str, number: int, puzzle_type: str | None, redraw: tuple[str, ...]) -> Dealt:
        """With no type asked for, one is drawn from the mix, less any type that the settings rule out."""
        rejected, asked = self.hopeless(puzzle_type).copy(), self.mix(puzzle_type)
        mix, types = {} if rejected else dict(asked), Stream(seed, "testimony type", self.difficulty, number)
        scenario = scenario_for(self.settings, seed, number, self.difficulty)
        while mix:
            del mix[drawn := types.weighted(mix)]
            if puzzle_type or not self.obstacles(drawn):
                stream = Stream(seed, "testimony hand", self.difficulty, drawn, number)
                if found := self._search(drawn, stream, self.tries, rejected, math.inf, redraw, scenario):
                    return found
        only = next(iter(asked)) if len(asked) == 1 else None
        raise impossible(self.settings, self.difficulty, only, rejected or self.obstacles(drawn))

    def refusal(self, puzzle_type: str) -> ImpossibleSettings:
        return impossible(self.settings, self.difficulty, puzzle_type, self.obstacles(puzzle_type))

    def _hopeless(self, puzzle_type: str | None) -> Counter[str]:
        """Empty if a short search finds any fair hand at all. The types share the dealer's tries."""
        asked, rejected = self.mix(puzzle_type), Counter[str]()
        for name in asked:
            stream = Stream("trial", self.difficulty, name)
            if self._search(name, stream, self.tries // len(asked), rejected, _MOST_EFFORT / len(asked)):
                return Counter()
        return rejected

    def _obstacles(self, puzzle_type: str) -> Counter[str]:
        rejected, stream = self.hopeless(None).copy(), Stream("trial", self.difficulty, puzzle_type)
        is_found = not rejected and self._search(puzzle_type, stream, self.tries // _TRIAL_SHARE, rejected)
        return Counter() if is_found else rejected

    def _search(
        self,
        puzzle_type: str,
        stream: Stream,
        tries: int,
        rejected: Counter[str],
        effort: float = math.inf,
        redraw: tuple[str, ...] = (),
        scenario: Scenario | None = None,
    ) -> Dealt | None:
        """With a limit on `effort` it asks only whether any fair hand exists, and aims at nothing more."""
        settings, level, aims = self.settings, self.level, self._aims(puzzle_type, stream)
        candidates = Candidates(settings, level, stream := stream.child(*redraw) if redraw else stream)
        improver = settings.dealer.changes and Improver(candidates, puzzle_type)

        def solved(it: Candidate) -> Solution:
            table, counters = tabulate(candidates.deck.catalog, it.picks), len(it.picks.counters)
            terms = terms_of(settings.rules, level.resistance, level.turns, it.concerns, level.cards_per_turn)
            return Solution(settings, self.difficulty, table, terms, counters, as_dealt=True)

        is_probe, last_card = effort < math.inf, 1 << settings.dealer.hand_size - 1
        for attempt in count():
            if attempt >= tries or (effort := effort - _EFFORT_A_CANDIDATE) < 0:
                break
            if attempt % _TRIES_AN_AIM == 0:
                aim = next(aims)
            try:
                candidate = candidates.draw(aim, attempt, scenario)
            except NoCandidate as failure:
                rejected[failure.args[0]] += 1
                continue
            resists = True
            if improver and improver.changes_left > 0:
                rough = solved(candidate)
                if fault := _outline_fault(rough, candidate.has_trap * last_card, puzzle_type):
                    rejected[fault] += 1
                    continue
                if is_probe:
                    cost = _EFFORT_A_CHANGE + len(rough.nodes) * _EFFORT_A_NODE
                    effort -= cost * improver.mend(candidate, rough.terms, int(effort / cost))
                else:
                    resists = improver.build(candidate, rough.terms, aim)
            if not resists and settings.dealer.for_grade:
                rejected["grade"] += 1
                continue
            # Shuffled after the building, so that no hand beats a rule of thumb by how it breaks ties.
            trap = _shuffle(candidate, stream)
            dealt = Dealt(candidate, solution := solved(candidate), puzzle_type, rejected)
            if not (fault := _outline_fault(solution, trap, puzzle_type)):
                # The hand was shaped by what is printed on it, and is proved with its effects.
                solution.search = _search_of(dealt) if settings.has_effects else None
                tries -= _TRIES_A_SEARCH * bool(solution.search)
                fault = _play_fault(solution, puzzle_type)
            per_node = _EFFORT_A_SEARCHED_NODE if solution.search else _EFFORT_A_NODE
            effort -= _EFFORT_A_SOLVE + len(solution.nodes) * per_node if is_probe else 0
            if resists and not fault:
                return dealt
            rejected[fault or "shortcut"] += 1
        return None

    def _aims(self, puzzle_type: str, stream: Stream) -> Iterator[Aim]:
        """Every candidate for one deal starts with the same, so choosing among them keeps the asked rates."""
        level, dealer, apart = self.level, self.settings.dealer, stream.child("answers")
        bargain, strongest = level.bargain_percent / 100, dealer.strongest_trap_percent / 100
        is_bargain = dealer.for_grade and apart.chance(bargain) and puzzle_type in _BARGAIN_TYPES
        is_strongest = strongest == 1 or apart.chance(strongest)
        for number in count():
            if number == _AIMS_BEFORE_SETTLING:
                is_bargain, is_strongest = False, True
            margin = stream.weighted(self.margins)
            # These hands need five sound cards, which leaves one place: for a near miss.
            is_full = is_bargain or (dealer.for_grade and puzzle_type == WEEKLY_TYPE)
            has_trap = (stream.chance(level.trap_percent / 100) and not is_full) or puzzle_type == "trap"
            answered = sum(apart.chance(level.answered_percent / 100) for _ in range(level.counters - 1))
            yield Aim(puzzle_type, margin, has_trap, answered, is_bargain, is_strongest)


_dealer = lru_cache(maxsize=128)(_Dealer)


def hand_for(settings: TestimonySettings, asked: Deal) -> Hand:
    dealt = dealt_for(settings, asked)
    return _hand(dealt, *settings.told(dealt.candidate.pool.scenario, asked))


def _hand(dealt: Dealt, name: str, scenario: Scenario) -> Hand:
    candidate, solution, settings = dealt.candidate, dealt.solution, dealt.solution.settings
    places, powers, counter_places = (part.tolist() for part in candidate.picks)
    counters = tuple([settings.counters[place] for place in counter_places])
    in_play, cards = [counter.id for counter in counters], list[Card]()
    for place, power in zip(places, powers, strict=True):
        card, is_trap = settings.deck[place], solution.survey.traps >> len(cards) & 1
        refutes = tuple([name for name in card.refutes if name in in_play])
        cards.append(_card(card, power, refutes, is_trap, settings.voice))
    # Its parts are validated already, and doing it again is a tenth of the cost of a deal.
    return Hand.model_construct(
        id=scenario.id,
        name=name or scenario.id,
        difficulty=solution.difficulty,
        type=cast(pieces.TypeName, dealt.type),
        scenario=scenario,
        resistance=solution.terms.resistance,
        turns=solution.terms.turns,
        concerns=tuple([proof for place, proof in enumerate(PROOFS) if candidate.concerns >> place & 1]),
        counters=counters,
        cards=tuple(cards),
    )


@lru_cache(maxsize=4096)
def _card(card: DeckCard, power: int, refutes: tuple[str, ...], is_trap: int, voice: Voice) -> Card:
    fields = {name: value for name, value in vars(card).items() if name in _CARD_FIELDS}
    fields["refutes"] = refutes
    if is_trap and card.claim and not card.tell:
        fields["tell"] = claim_in_words(card.claim)[-pieces.LONGEST_NAME :]
        note = fill(voice.made_tell, claim=fields["tell"])
        flavor = f"{card.flavor} {note if fields['tell'] in note else fields['tell']}"
        fields["flavor"] = flavor[-pieces.LONGEST_PROSE :].strip()
    return Card.model_construct(power=power, **fields)


def _search_of(dealt: Dealt) -> Search | None:
    settings, hand = dealt.solution.settings, _hand(dealt, "", dealt.candidate.pool.scenario)
    if not hand.has_effects(effect := settings.effect(hand)):
        return None
    rules, table = settings.rules, settings.contradictions
    return Search(Referee(hand, settings.cards_per_turn(hand), effect, rules, table))


def _shuffle(candidate: Candidate, stream: Stream) -> int:
    """Puts the cards in hand order, which breaks ties for the main path, and returns the trap's bit."""
    cards, powers, _ = candidate.picks
    order = stream.shuffled(range(len(cards)))
    cards[:], powers[:] = cards[order], powers[order]
    return candidate.has_trap << order.index(len(order) - 1)


def _outline_fault(solution: Solution, trap: int, puzzle_type: str) -> str | None:
    """The tests that need no game tree."""
    survey = solution.survey
    if not survey.main_path:
        return "main_path"
    is_whole = solution.subsets[survey.main_path]["scrutiny"] < solution.terms.scrutiny_cap
    if solution.settings.dealer.for_grade and not is_whole:
        return "main_path"
    if not solution.margin_in_band:
        return "margin_band"
    # Only the card drawn as the trap has a tell, so no other may turn out to be one.
    if survey.traps != trap or not solution.trap_is_fair:
        return "trap"
    if not survey.primary_refutable:
        return "no_refutation"
    too_clean = puzzle_type == "scrutiny" and survey.most_scrutiny < solution.terms.scrutiny_cap
    return "no_scrutiny" if too_clean else None


def _play_fault(solution: Solution, puzzle_type: str) -> str | None:
    level = solution.settings.difficulties[solution.difficulty]
    if not (best := solution.best):
        return "winnable"
    for name in ("margin", "brute_force", "distinct_paths", "trap"):
        if not CHECKS[name](solution):
            return name
    if solution.settings.dealer.for_grade:
        if puzzle_type != "scrutiny" and solution.par and solution.par.scrutiny:
            return "clean_win"
        if puzzle_type == "counter_heavy" and not solution.order_matters:
            return "order"
    if not level.shortest_win <= best.turns <= level.longest_win:
        return "shortest_win" if best.turns < level.shortest_win else "longest_win"
    if solution.endings.random_win < level.random_win_floor_percent / 100:
        return "random_loss"
    if solution.endings.random_win > level.random_win_percent / 100:
        return "random_win"
    return None if solution.is_type(puzzle_type) else "type"


def week_deals(settings: TestimonySettings, seed: str, difficulty: str | None = None) -> list[Deal]:
    """A deal a day: one day at least eats the contest, and no type comes twice running."""
    stream = Stream(seed, "testimony week")
    levels = [difficulty or level for level in settings.week]
    possible = [day for day, level in enumerate(levels) if not obstacles(settings, level, WEEKLY_TYPE)]
    if not possible:
        reason = _dealer(settings, levels[0]).refusal(WEEKLY_TYPE)
        raise ImpossibleSettings(f"Every week needs an {WEEKLY_TYPE} puzzle. {reason}")
    fixed = stream.choice(possible)
    types = {fixed: WEEKLY_TYPE}
    # Working outwards from the fixed day leaves each day only one neighbour to differ from.
    for day in (*range(fixed + 1, len(DAYS)), *reversed(range(fixed))):
        neighbour = types[day - 1 if day > fixed else day + 1]
        types[day] = _other_type(_dealer(settings, levels[day]), neighbour, stream)
    options = ({"difficulty": level, "type": types[day], "hand": DEALT} for day, level in enumerate(levels))
    return [Deal(seed, number, asked) for number, asked in enumerate(options, 1)]


def _other_type(dealer: _Dealer, neighbour: str, stream: Stream) -> str:
    mix = {name: weight for name, weight in dealer.mix().items() if name != neighbour}
    if not mix:
        raise ImpossibleSettings(
            "A week never deals the same type two days running, but testimony.difficulties."
            f"{dealer.difficulty}.types has only {neighbour}. Give a second type some weight."
        )
    dealable = {name: weight for name, weight in mix.items() if not dealer.obstacles(name)}
    if not dealable:
        raise dealer.refusal(next(iter(mix)))
    return stream.weighted(dealable)
