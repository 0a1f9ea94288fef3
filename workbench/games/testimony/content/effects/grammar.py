"""Reads an effect: an optional moment or condition, something to do, and an optional count."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import get_args

from workbench.engine.errors import InputError, quoted
from workbench.games.testimony.content.effects import meaning
from workbench.games.testimony.content.effects.meaning import ALWAYS, Bound, Condition, Count, Effect, Owner
from workbench.games.testimony.content.effects.phrases import Cursor, action, condition, counted_thing
from workbench.games.testimony.content.effects.vocabulary import words_of

_TIMINGS: dict[str, meaning.Timing] = {"this_turn ": "now", "next_turn ": "next", "later_turns ": "later"}
_TIMING = "(?:all )?(this_turn |next_turn |later_turns )"
_ONCE_ONLY = ("set", "shield", "calm", "excuse", "raises", "prove", "corroborate")
_RAISED = Bound(Count("raised", "own"), 1, None)
_EXAMPLES = {
    "card": "“if corroborated: power +3” or “power +2 per earlier VERIFIED card”",
    "counter": "“when raised: scrutiny +1”",
    "difficulty": "“AURA raises 2 counters” or “on the last turn: power x2”",
}
_NEEDS_NO_AND = r"(?:with|after|right_after|before|alone|turn|#\d+|last turn) "
_LIMIT = r"(?:max|atmost) (?:[+-]?(\d+) (times )?|(x2) )(?:power |damage )?"
_MOST_CASES = 16


@dataclass
class _Clause:
    """Things to do that share a condition."""

    when: Condition = ALWAYS
    timing: meaning.Timing = "now"
    effects: list[Effect] = field(default_factory=list)
    is_closed: bool = False
    """Its condition came after them, so whatever follows starts another."""


@lru_cache(maxsize=2048)
def effects_of(text: str, owner: Owner) -> tuple[Effect, ...]:
    """Or an `InputError` that names the word."""
    clauses: list[_Clause] = []
    for is_stop, words in groupby(words_of(text), lambda word: word.means == ";"):
        if not is_stop:
            _read_sentence(Cursor(list(words), owner), clauses)
    if text.strip() and not clauses:
        raise InputError(f"{quoted(text)} says nothing to do. Write an effect such as {_EXAMPLES[owner]}.")
    return tuple(_settled(effect, clause, owner) for clause in clauses for effect in clause.effects)


def _read_sentence(cursor: Cursor, clauses: list[_Clause]) -> None:
    clauses.append(clause := _Clause())
    while cursor.at < len(cursor.words):
        is_joined = cursor.take("(?:, |and )+" if clause.effects else "(?:, |: )+") is not None
        start, has_colon = cursor.at, cursor.sees("[^,]*: ") is not None
        is_opening = not clause.effects or (is_joined and has_colon)
        # With no "if", a condition must open the sentence or follow what it governs.
        may_be_bare = is_opening if is_joined else not start or _may_trail(clause, cursor)
        if cursor.take("otherwise "):
            clauses.append(clause := _otherwise(clauses))
        elif timing := cursor.take(_TIMING):
            if clause.effects and not is_joined:
                clause.effects[-1] = clause.effects[-1]._replace(timing=_TIMINGS[timing[1]])
                continue
            if clause.effects:
                clauses.append(clause := _Clause(ALWAYS if clause.is_closed else clause.when))
            clause.timing = _TIMINGS[timing[1]]
        elif clause.effects and (changed := _counted(cursor, clause.effects[-1])):
            clause.effects[-1] = changed
        elif not clause.effects and cursor.sees("per "):
            clause.effects.append(_counted_first(cursor))
        elif not (is_opening and has_colon) and (effect := action(cursor)):
            if clause.is_closed:
                clauses.append(clause := _Clause())
            clause.effects.append(effect)
        elif (when := _conditions(cursor, may_be_bare)) is not None:
            if clause.effects and is_joined and _has_action_next(cursor):
                clauses.append(clause := _Clause())
            clause.when, clause.is_closed = meaning.both(clause.when, when), bool(clause.effects)
        elif start < len(cursor.words):
            raise _not_understood(cursor)
    if not clause.effects:
        raise InputError(
            f"The effect ends at {quoted(cursor.words[-1].written)} without saying what to do. "
            f"{cursor.advice or f'Write an effect such as {_EXAMPLES[cursor.owner]}.'}"
        )


def _may_trail(clause: _Clause, cursor: Cursor) -> bool:
    """Words left over from a count must not pass for a condition."""
    if not clause.effects or clause.is_closed:
        return False
    return not clause.effects[-1].per or cursor.sees(_NEEDS_NO_AND) is not None


def _otherwise(clauses: list[_Clause]) -> _Clause:
    before = [each for each in clauses if each.effects]
    if not before or before[-1].when == ALWAYS:
        raise InputError('"otherwise" needs a condition before it.')
    return _Clause(meaning.opposite(before[-1].when))


def _not_understood(cursor: Cursor) -> InputError:
    word = cursor.words[min(cursor.furthest, len(cursor.words) - 1)]
    advice = cursor.advice or f"Write an effect such as {_EXAMPLES[cursor.owner]}."
    if cursor.sees("(?:must|cannot|only) "):
        word = cursor.words[cursor.at]
        advice = "An effect forbids no move, apart from “must be played alone”. Try “on turn 1: power x0”."
    elif cursor.furthest >= len(cursor.words):
        return InputError(f"The effect is not complete at {quoted(word.written)}. {advice}")
    return InputError(f"{quoted(word.written)} is not understood at this place in the effect. {advice}")


def _has_action_next(cursor: Cursor) -> bool:
    start = cursor.at
    found = cursor.take("(?:, )?(?:: )?") and (cursor.sees(_TIMING) or action(cursor))
    cursor.at = start
    return bool(found)


def _conditions(cursor: Cursor, may_be_bare: bool) -> Condition | None:
    """As in speech, "and" binds closer than "or"."""
    start, opener = cursor.at, cursor.take("(?:only )?(?:if |unless )|only ")
    if not (opener or may_be_bare):
        return None
    if (first := condition(cursor)) is None:
        # "When played", whose second word means nothing.
        if opener and opener[0] == "if " and _has_action_next(cursor):
            return ALWAYS
        cursor.at = start
        return None
    groups = [first]
    while True:
        before, joint = cursor.at, cursor.take(f"(and|or) (?:if )?|(?={_NEEDS_NO_AND})")
        if joint and not joint[1] and cursor.sees("last turn "):
            raise InputError(
                '"last turn" could mean two things here. Write “and it is the last turn”, '
                "or “right after a VERIFIED card”."
            )
        if not joint or (not joint[1] and _has_action_next(cursor)) or (more := condition(cursor)) is None:
            cursor.at = before
            break
        groups[-1:] = [groups[-1], more] if joint[1] == "or" else [meaning.both(groups[-1], more)]
    found = tuple(each for group in groups for each in group)
    return meaning.opposite(found) if opener and "unless" in opener[0] else found


def _counted_first(cursor: Cursor) -> Effect:
    """As in "for each earlier card, power +1"."""
    count = _counted(cursor, Effect("add"))
    if not (count and cursor.take("(?:, |: )*") and (effect := action(cursor))):
        raise _not_understood(cursor)
    return effect._replace(per=count.per, every=count.every)


def _counted(cursor: Cursor, effect: Effect) -> Effect | None:
    """`effect` with the count, or the limit on it, that follows."""
    if effect.per and (limit := cursor.take(_LIMIT)):
        most, size = int(limit[1] or 2), 1 if limit[2] or limit[3] else abs(effect.amount)
        if not size or most % size or (size > 1 and effect.does in ("scale", "bonus_scale")):
            raise InputError(f"{quoted(most)} is no whole number of times. Write “up to 3 times”.")
        return effect._replace(most_times=most // size)
    start = cursor.at
    if effect.per or not (per := cursor.take(r"(per|equal|all) (?:([1-9]\d*) )?")):
        return None
    if (count := counted_thing(cursor)) is None:
        cursor.at = start
        return None
    if count.of == "turn" and cursor.owner != "card" and not per[2]:
        return effect
    if count.of == "turn" and per[1] == "all" and effect.does == "add":
        count = Count("earlier_turns")  # It grows, or fades, while it is held.
    elif count.of == "turn" and per[1] == "all":
        raise InputError(
            '"each turn" could mean two things on a card. Write “per turn”, or “on later turns”.'
        )
    if count.of in ("damage", "resistance"):
        raise InputError(f'"{count.of}" cannot be counted. Test it, as in “if {count.of} is at least 10”.')
    return effect._replace(per=count, every=int(per[2] or 1))


def _settled(effect: Effect, clause: _Clause, owner: Owner) -> Effect:
    """With all that goes without saying."""
    when, timing = clause.when, clause.timing if effect.timing == "now" else effect.timing
    if owner == "counter":
        when = tuple(
            group if any(bound.subject.whose == "own" for bound in group) else (_RAISED, *group)
            for group in when
        )
    effect = effect._replace(when=tuple(filter(_can_hold, when)), timing=timing)
    if effect.does in meaning.ON_CARDS and not effect.cards:
        is_own, is_raised = owner == "card" and timing == "now", all(_RAISED in group for group in when)
        cards = Count("contested" if is_raised and timing == "now" else "submitted")
        effect = effect._replace(cards=cards._replace(whose="own") if is_own else cards)
    if owner == "counter" and effect.does == "cards" and timing == "now":
        raise InputError('A counter can change how many "cards" are submitted only later. Add “next turn”.')
    _check(effect)
    return effect


def _check(effect: Effect) -> None:
    if effect.cards and effect.does not in meaning.ON_CARDS:
        raise InputError(
            'That is not done to a "card". Put the cards in a condition: “if with a SKETCHY card”.'
        )
    if effect.per and effect.does in _ONCE_ONLY:
        raise InputError('That happens or it does not, so "per" has nothing to multiply. Use “if”.')
    is_late = effect.timing == "now" and effect.follows_raising
    is_late |= effect.cards is not None and effect.cards.of in meaning.FROM_RAISING
    if is_late and effect.does in get_args(meaning.EarlyAction):
        raise InputError(
            'That is settled before anything is "raised" or "contested". Add “next turn”, or on a counter '
            "begin with “while standing”."
        )
    if len(effect.when) > _MOST_CASES:
        raise InputError('The condition has too many cases. Use "or" and "unless" less.')
    if not effect.when:
        raise InputError('The condition can never hold. Check its numbers, and "and" against "or".')


def _can_hold(group: tuple[Bound, ...]) -> bool:
    return all(
        max(other.least, other.subject.of == "turn") <= bound.most
        for bound in group
        for other in group
        if other.subject == bound.subject and bound.most is not None
    )
