"""Deals hands and weeks that the solver has proved fair, or says which setting prevents it."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import cast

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
_TREE_CHECKS = ("winnable", "margin", "brute_force", "distinct_paths", "trap")
WEEKLY_TYPE = "eat_the_contest"
# The other types turn on a decision of their own.
_BARGAIN_TYPES = ("corroboration", "eat_the_contest", "tight_margins")


@dataclass(frozen=True, slots=True)
class Dealt:
    """A proved hand, still without its prose. Its cards are in the order that the player sees."""

    candidate: Candidate
    solution: Solution
    type: str
    rejected: Counter[str]


# Choosing among candidates has dealt the chosen one already.
@lru_cache(maxsize=64)
def dealt_for(settings: TestimonySettings, asked: Deal) -> Dealt:
    """With no type asked for, one is drawn from the mix, less any type that the settings rule out."""
    seed, number, difficulty, redraw = asked.seed, asked.number, asked.options["difficulty"], asked.redraw
    puzzle_type = None if asked.options["type"] == ANY_TYPE else asked.options["type"]
    if lesson := settings.lesson(asked):
        difficulty, puzzle_type, redraw = lesson.difficulty, lesson.type, ()
    if rejected := _hopeless(settings, difficulty, puzzle_type).copy():
        raise _refusal(settings, difficulty, puzzle_type, rejected)
    mix = {puzzle_type: 1.0} if puzzle_type else dict(settings.difficulties[difficulty].types)
    type_stream = Stream(seed, "testimony type", difficulty, number)
    scenario = scenario_for(settings, seed, number, difficulty)
    while any(mix.values()):
        drawn = type_stream.weighted(mix)
        mix[drawn] = 0
        if not puzzle_type and obstacles(settings, difficulty, drawn):
            continue
        stream, tries = Stream(seed, "testimony hand", difficulty, drawn, number), settings.dealer.tries
        if found := _search(settings, difficulty, drawn, stream, tries, rejected, math.inf, redraw, scenario):
            return found
    rejected = rejected or obstacles(settings, difficulty, drawn)
    raise _refusal(settings, difficulty, puzzle_type, rejected)


def _asked_types(settings: TestimonySettings, difficulty: str, puzzle_type: str | None) -> list[str]:
    mix = settings.difficulties[difficulty].types
    return [puzzle_type] if puzzle_type else [name for name, weight in mix.items() if weight]


def _refusal(
    settings: TestimonySettings, difficulty: str, puzzle_type: str | None, rejected: Counter[str]
) -> ImpossibleSettings:
    asked = _asked_types(settings, difficulty, puzzle_type)
    return impossible(settings, difficulty, asked[0] if len(asked) == 1 else None, rejected)


@lru_cache(maxsize=256)
def _hopeless(settings: TestimonySettings, difficulty: str, puzzle_type: str | None) -> Counter[str]:
    """Empty if a short search finds any fair hand at all. The types share the dealer's tries."""
    asked, rejected = _asked_types(settings, difficulty, puzzle_type), Counter[str]()
    for name in asked:
        stream, tries = Stream("trial", difficulty, name), settings.dealer.tries // len(asked)
        if _search(settings, difficulty, name, stream, tries, rejected, _MOST_EFFORT / len(asked)):
            return Counter()
    return rejected


@lru_cache(maxsize=256)
def obstacles(settings: TestimonySettings, difficulty: str, puzzle_type: str) -> Counter[str]:
    """Empty if a trial deal of this type succeeds, and otherwise why its candidates were rejected."""
    if why := _hopeless(settings, difficulty, None):
        return why
    rejected: Counter[str] = Counter()
    stream, tries = Stream("trial", difficulty, puzzle_type), settings.dealer.tries // _TRIAL_SHARE
    return Counter() if _search(settings, difficulty, puzzle_type, stream, tries, rejected) else rejected


def hand_for(settings: TestimonySettings, asked: Deal) -> Hand:
    dealt = dealt_for(settings, asked)
    scenario = dealt.candidate.pool.scenario
    if lesson := settings.lesson(asked):
        return _hand(dealt, lesson.title, scenario.model_copy(update={"story": lesson.text}))
    return _hand(dealt, scenario.name, scenario)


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


def _search(
    settings: TestimonySettings,
    difficulty: str,
    puzzle_type: str,
    stream: Stream,
    tries: int,
    rejected: Counter[str],
    effort: float = math.inf,
    redraw: tuple[str, ...] = (),
    scenario: Scenario | None = None,
) -> Dealt | None:
    """With a limit on `effort` it asks only whether any fair hand exists, and ignores the rules of thumb."""
    settings = settings.at(difficulty)
    aims = _aims(settings, difficulty, puzzle_type, stream)
    stream = stream.child(*redraw) if redraw else stream
    candidates = Candidates(settings, difficulty, stream)
    level, rules, catalog = settings.difficulties[difficulty], settings.rules, candidates.deck.catalog
    improver = settings.dealer.changes and Improver(settings, level, puzzle_type, stream.child("changes"))

    def solved(candidate: Candidate) -> Solution:
        table, counters = tabulate(catalog, candidate.picks), len(candidate.picks.counters)
        terms = terms_of(rules, level.resistance, level.turns, candidate.concerns, level.cards_per_turn)
        return Solution(settings, difficulty, table, terms, counters, as_dealt=True)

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
        # Shuffled after the building, so that no hand beats a rule of thumb by the way that it breaks ties.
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


def _search_of(dealt: Dealt) -> Search | None:
    settings, hand = dealt.solution.settings, _hand(dealt, "", dealt.candidate.pool.scenario)
    if not hand.has_effects(effect := settings.effect(hand)):
        return None
    rules, table = settings.rules, settings.contradictions
    return Search(Referee(hand, settings.cards_per_turn(hand), effect, rules, table))


def _aims(settings: TestimonySettings, difficulty: str, puzzle_type: str, stream: Stream) -> Iterator[Aim]:
    """Every candidate for one deal starts with the same, so choosing among them keeps the asked rates."""
    level, dealer, apart = settings.difficulties[difficulty], settings.dealer, stream.child("answers")
    is_bargain, is_strongest = False, True
    if dealer.for_grade:
        is_bargain = apart.chance(level.bargain_percent / 100) and puzzle_type in _BARGAIN_TYPES
    if dealer.strongest_trap_percent < 100:
        is_strongest = apart.chance(dealer.strongest_trap_percent / 100)
    for number in count():
        if number == _AIMS_BEFORE_SETTLING:
            is_bargain, is_strongest = False, True
        margin = stream.weighted(_margin_weights(settings, difficulty))
        # These hands need five sound cards, which leaves one place: for a near miss.
        is_full = is_bargain or (dealer.for_grade and puzzle_type == WEEKLY_TYPE)
        has_trap = (stream.chance(level.trap_percent / 100) and not is_full) or puzzle_type == "trap"
        answered = sum(apart.chance(level.answered_percent / 100) for _ in range(level.counters - 1))
        yield Aim(puzzle_type, margin, has_trap, answered, is_bargain, is_strongest)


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
    for name in _TREE_CHECKS:
        if not CHECKS[name](solution):
            return name
    if solution.settings.dealer.for_grade:
        if puzzle_type != "scrutiny" and solution.par and solution.par.scrutiny:
            return "clean_win"
        if puzzle_type == "counter_heavy" and not solution.order_matters:
            return "order"
    if solution.best and solution.best.turns < level.shortest_win:
        return "shortest_win"
    if solution.best and solution.best.turns > level.longest_win:
        return "longest_win"
    if solution.endings.random_win < level.random_win_floor_percent / 100:
        return "random_loss"
    if solution.endings.random_win > level.random_win_percent / 100:
        return "random_win"
    return None if solution.is_type(puzzle_type) else "type"


@lru_cache(maxsize=64)
def _margin_weights(settings: TestimonySettings, difficulty: str) -> dict[int, float]:
    low, high = settings.fairness.margin_low, settings.fairness.margin_high
    aim = min(max(settings.difficulties[difficulty].margin, low), high)
    by_distance = [1.0]
    for _ in range(high - low):
        by_distance.append(by_distance[-1] * settings.dealer.margin_spread_percent / 100)
    return {margin: by_distance[abs(margin - aim)] for margin in range(low, high + 1)}


def week_deals(settings: TestimonySettings, seed: str, difficulty: str | None = None) -> list[Deal]:
    """A deal a day: one day at least eats the contest, and no type comes twice running."""
    stream = Stream(seed, "testimony week")
    levels = [difficulty or level for level in settings.week]
    possible = [day for day, level in enumerate(levels) if not obstacles(settings, level, WEEKLY_TYPE)]
    if not possible:
        reason = impossible(settings, levels[0], WEEKLY_TYPE, obstacles(settings, levels[0], WEEKLY_TYPE))
        raise ImpossibleSettings(f"Every week needs an {WEEKLY_TYPE} puzzle. {reason}")
    fixed = stream.choice(possible)
    types = {fixed: WEEKLY_TYPE}
    # Working outwards from the fixed day leaves each day only one neighbour to differ from.
    for day in (*range(fixed + 1, len(DAYS)), *reversed(range(fixed))):
        neighbour = types[day - 1 if day > fixed else day + 1]
        types[day] = _other_type(settings, levels[day], neighbour, stream)
    return [
        Deal(seed, day + 1, {"difficulty": level, "type": types[day], "hand": DEALT})
        for day, level in enumerate(levels)
    ]


def _other_type(settings: TestimonySettings, difficulty: str, neighbour: str, stream: Stream) -> str:
    asked = {name: weight for name, weight in settings.difficulties[difficulty].types.items() if weight}
    mix = {name: weight for name, weight in asked.items() if name != neighbour}
    if not mix:
        raise ImpossibleSettings(
            f"A week never deals the same type two days running, but "
            f"testimony.difficulties.{difficulty}.types has only {neighbour}. Give a second type some weight."
        )
    dealable = {name: weight for name, weight in mix.items() if not obstacles(settings, difficulty, name)}
    if not dealable:
        name = next(iter(mix))
        raise impossible(settings, difficulty, name, obstacles(settings, difficulty, name))
    return stream.weighted(dealable)
