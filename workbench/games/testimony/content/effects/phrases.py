"""The parts of an effect: cards, counts, conditions and things to do.

Each reader moves the cursor past what it reads, or leaves it alone and gives None.
"""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

from workbench.engine.errors import InputError, quoted
from workbench.games.testimony.content.effects import meaning
from workbench.games.testimony.content.effects.meaning import ALL, Action, Bound, Condition, Count, Effect
from workbench.games.testimony.content.effects.vocabulary import KINDS, Word

T = TypeVar("T")


class Cursor:
    """Patterns are matched against the words' meanings, each followed by a space."""

    def __init__(self, words: Sequence[Word], owner: meaning.Owner) -> None:
        self.words, self.owner = words, owner
        self.at = self.furthest = 0
        self.advice = ""

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(f"(?:{pattern})", "".join(f"{word.means} " for word in self.words[self.at :]))

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.at += found[0].count(" ")
            self.furthest = max(self.furthest, self.at)
        return found


def _or_back(read: Callable[..., T | None]) -> Callable[..., T | None]:
    @wraps(read)
    def tried(cursor: Cursor, *others: Any) -> T | None:
        start = cursor.at
        if (result := read(cursor, *others)) is None:
            cursor.at = start
        return result

    return tried


# Cards

_KIND = rf'(?:not )?(?:{"|".join(KINDS)}|refutation|same_\w+|") '
_NO_PHRASE_FOLLOWS = rf"(?!turn |card |other |another |#|\d|last |no |at(?:least|most) |{_KIND})"
_BEFORE_THE_NOUN = r"(?:all|other|another|earlier|previous|last|next|later|hand|left|contested) "
_AFTER_THE_NOUN = (
    rf"(?:from )?(?:earlier(?: turn)?|this_turn|previous_turn|last turn|hand|left) |contested "
    rf"|(?:before|after|with) {_NO_PHRASE_FOLLOWS}"
)
_PLACES = {
    "previous": ("previous_turn", "last turn", "last"),
    "earlier": ("earlier", "earlier turn", "before"),
    "unplayed": ("hand", "left"),
    "contested": ("contested",),
    "submitted": ("this_turn", "with"),
    "strongest": ("next",),
    "later": ("later", "after"),
}


def _kinds(cursor: Cursor) -> tuple[str, ...]:
    found: list[str] = []
    while kind := cursor.take(f"or {_KIND}" if found else _KIND):
        name = kind[0].removeprefix("or ").strip()
        if name.startswith(("same_", "not same_")) and cursor.owner != "card":
            raise InputError(f"{quoted(cursor.words[cursor.at - 1].written)} can stand only on a card.")
        found.append(name.replace('"', cursor.words[cursor.at - 1].written))
    return tuple(found)


@_or_back
def _cards(cursor: Cursor, usual: str, needs_noun: bool, is_target: bool = False) -> Count | None:
    """Such as "earlier VERIFIED card". `usual` is where they are if it does not say."""
    marks, kinds = set[str](), list[tuple[str, ...]]()
    while (mark := cursor.take(_BEFORE_THE_NOUN)) or (kind := _kinds(cursor)):
        marks.add(mark[0].strip()) if mark else kinds.append(kind)
    has_noun = cursor.take("card ") or any("refutation" in group for group in kinds)
    if not has_noun and not ("other" in marks and is_target) and (needs_noun or not kinds):
        return None
    while True:
        if cursor.take(rf"(?:with |from |addresses )?(?={_KIND})"):
            kinds.append(_kinds(cursor))
        elif not (is_target and cursor.sees("last turn ")) and (mark := cursor.take(_AFTER_THE_NOUN)):
            marks.add(mark[0].strip().removeprefix("from "))
        else:
            break
    # "Per previous card" counts them all, and "the previous card" is the last turn's.
    if "previous" in marks:
        marks.add("earlier" if usual == "played" and not needs_noun else "last")
    places: list[Any] = [of for of, ways in _PLACES.items() if marks.intersection(ways)]
    if len(places) > 1 and places not in (["previous", "earlier"], ["contested", "submitted"]):
        cursor.advice = "Name the cards in one way only. Those that are “contested” are always this turn's."
        return None
    of: Any = places[0] if places else usual
    if of in ("strongest", "later") and not is_target:
        cursor.advice = "An effect cannot know which cards will come later."
        return None
    is_others = marks & {"other", "another", "with"} or (of == "played" and "all" not in marks)
    is_others = is_others and cursor.owner == "card" and of in ("played", "submitted", "contested")
    return Count(of, "others" if is_others else "any", tuple(kinds))


# Counts

_COUNTED: dict[str, Any] = {
    "turn left |left turn ": "turns_left",
    "(?:earlier|previous|passed) turn |turn (?:earlier |passed |hand )+|previous_turn ": "earlier_turns",
    "scrutiny (?:earlier )?": "scrutiny",
    "(?:aura )?(?:left )?resistance (?:left )?": "resistance",
    "(?:earlier )?(?:deal )?damage (?:deal )?(?:earlier )?": "damage",
    "refutes counter |counter refutes |(?:counter refuted|refuted counter) this_turn ": "refuting",
    "(?:earlier )?(?:counter (?:earlier )?refuted|refuted counter) (?:earlier )?": "refuted",
    "counter (?:aura )?(?:raised|raise|passed) this_turn |counter aura raise ": "raised",
    "counter (?:aura )?(?:earlier )?passed (?:earlier )?|counter aura (?:earlier )?raised (?:earlier )?"
    "|(?:counter raised|raised counter) earlier |counter earlier raised "
    "|earlier raised counter ": "earlier_raises",
    "(?:aura )?(?:counter raised|raised counter|raise counter|raised) (?:this_turn )?": "raised",
    "(?:aura )?(?:standing |left )?counter (?:standing |left |not refuted |aura )*": "standing",
    "(?:open|left) concern (?:left )?|concern (?:open |left |not addressed )+": "open",
    "addresses (?:open )?concern |concern addresses |concern addressed this_turn ": "addressing",
    "(?:concern (?:earlier )?addressed|addressed concern) (?:earlier )?": "addressed",
    "(?:causes )?(?:minor )?contradiction (?:this_turn |(?:with )?(?:an)?other card )?": "contradictions",
    "turn ": "turn",
}


def counted_thing(cursor: Cursor, needs_noun: bool = False) -> Count | None:
    of = next((of for pattern, of in _COUNTED.items() if cursor.take(pattern)), None)
    return Count(of) if of else _cards(cursor, "played", needs_noun)


# Conditions

_AMOUNT = r"(?:(atleast|atmost|above|below|exactly|equal) )?(\d+) (?:(ormore|orless) |(?:to|or) (\d+) )?"
_PROOF = "IDENTITY|ALERTNESS|LOCATION|INTENT|LIVENESS"
_TURN = r"(?:(before|after|from|by|atleast|atmost) )?"
_SIDES = {"before": "below", "after": "above", "from": "atleast", "by": "atmost"}
_OTHERS_NOW = Count("submitted", "others")


def _some(of: Any, whose: meaning.Whose = "any") -> Bound:
    return Bound(Count(of, whose), 1, None)


_ON_A_CARD = {
    "alone |only card (?:this_turn )?": Bound(_OTHERS_NOW, 0, 0),
    "#1 card ": Bound(Count("turn"), 1, 1),
    "(?:last|only) card (?:left )?hand |last card (?:left )?(?=[:,] |$)": Bound(Count("unplayed"), 0, 0),
    "(?:aura )?contested (?:by (?:counter|aura) )?(?!card )": _some("contested", "own"),
}
_ON_A_COUNTER = {
    "(?:aura )?(?:raised|raise) (?!counter )": _some("raised", "own"),
    "(?:refuted|refutes) (?!counter )": _some("refuting", "own"),
    "standing (?!counter )": _some("standing", "own"),
}
_ON_ANY = {
    "(?:card )?alone ": Bound(Count("submitted"), 1, 1),
    "(?:card )?corroborated (?:by |with )?(?:(?:another|other) card )?": _some("corroborated"),
    "contested (?!card )": _some("contested"),
    "all concern (?:earlier )?addressed ": Bound(Count("open"), 0, 0),
    "all counter (?:earlier )?refuted ": Bound(Count("standing"), 0, 0),
    "refutes (?:counter )?": _some("refuting"),
    "after (?:refutes counter|counter refuted) ": _some("refuted"),
    "last (?:turn |(?=[:,] |$))": Bound(Count("turns_left"), 0, 0),
    "all turn ": _some("turn"),
}


def _ranges(side: str | None, number: str, after: str | None, other: str | None, joint: str) -> list[Any]:
    at, side = int(number), _SIDES.get(side or "", side) or after
    if other:
        return [(at, at), (int(other), int(other))] if " or " in joint else [(at, int(other))]
    sides = {"atleast": (at, None), "ormore": (at, None), "above": (at + 1, None), "below": (0, at - 1)}
    return [(sides | {"atmost": (0, at), "orless": (0, at)}).get(side or "", (at, at))]


def _amount(cursor: Cursor, is_exact: bool) -> list[tuple[int, int | None]] | None:
    """A bare number is a floor unless `is_exact`: "after 2 VERIFIED cards", but "scrutiny is 2"."""
    if word := cursor.take("no |any "):
        return [(0, 0) if word[0] == "no " else (1, None)]
    if not (found := cursor.take(_AMOUNT)):
        return None
    is_floor = not is_exact and found[0] == f"{found[2]} " and int(found[2])
    return _ranges("atleast" if is_floor else found[1], found[2], found[3], found[4], found[0])


def _which_turn(cursor: Cursor) -> Condition | None:
    if found := cursor.take(r"(?:#1|(last)) (\d+) turn "):
        most = int(found[2])
        return ((Bound(Count("turns_left"), 0, most - 1) if found[1] else Bound(Count("turn"), 1, most),),)
    found = cursor.take(
        rf"{_TURN}turn (\d+) (?:(ormore|orless) |(?:to|or) (?:turn )?(\d+) )?"
    ) or cursor.take(rf"{_TURN}#(\d+) (?!card )(?:turn )?(?:(ormore|orless) |(?:to|or) #(\d+) )?(?:turn )?")
    ranges = found and _ranges(found[1], found[2], found[3], found[4], found[0])
    return tuple((Bound(Count("turn"), *each),) for each in ranges) if ranges else None


def _proved(cursor: Cursor) -> Condition | None:
    found = cursor.take(f"({_PROOF}) (not )?(?:earlier )?addressed (?:earlier )?")
    return found and ((Bound(Count("earlier", kinds=((found[1],),)), *((0, 0) if found[2] else (1, None))),),)


@_or_back
def _compared(cursor: Cursor) -> Condition | None:
    start, where = cursor.at, cursor.take("(?:with|after|right_after|hand) ")
    cursor.take("aura ")
    ranges = _amount(cursor, cursor.take("only ") is not None)
    if where:
        usual = {"with ": "submitted", "after ": "earlier", "right_after ": "previous", "hand ": "unplayed"}
        subject = _cards(cursor, usual[where[0]], False)
        if subject and subject.of == "submitted" and cursor.owner == "card":
            subject = subject._replace(whose="others")
        if not subject and where[0] == "with ":
            subject = counted_thing(cursor) if ranges or not cursor.sees("[:,] |$") else _OTHERS_NOW
    else:
        subject = counted_thing(cursor, True)
    if subject is None:
        return None
    said = {word.means for word in cursor.words[start : cursor.at]}
    if subject.kinds and not ranges and said & {"all", "only"}:
        return _all_of(subject)
    if subject == Count("refuted") and cursor.owner != "card" and not ranges:
        # "When a counter is refuted" happens once.
        subject = subject if cursor.words[cursor.at - 1].means == "earlier" else Count("refuting")
    ranges = ranges or _amount(cursor, True)
    if not ranges and subject.of in ("turn", "turns_left", "earlier_turns", "damage", "resistance"):
        return None
    if subject.of == "resistance":
        cursor.take("left ")
    return tuple((Bound(subject, *each),) for each in ranges or [(1, None)])


def _all_of(cards: Count) -> Condition:
    """There is such a card, and no other."""
    others = (
        tuple((kind.removeprefix("not ") if kind.startswith("not ") else f"not {kind}",) for kind in group)
        for group in cards.kinds
    )
    return ((Bound(cards, 1, None), *(Bound(cards._replace(kinds=kinds), 0, 0) for kinds in others)),)


@_or_back
def condition(cursor: Cursor) -> Condition | None:
    is_negated = cursor.take("not ") is not None
    phrases = {"card": _ON_A_CARD, "counter": _ON_A_COUNTER}.get(cursor.owner, {}) | _ON_ANY
    bound = next((bound for pattern, bound in phrases.items() if cursor.take(pattern)), None)
    found = ((bound,),) if bound else _which_turn(cursor) or _proved(cursor) or _compared(cursor)
    if found is None:
        return None
    cursor.take("(?:this_turn )?(?:only (?=[:,] |$))?")
    return meaning.opposite(found) if is_negated else found


# Things to do

_HOW_MANY = r"(?:(\d+|no|all|any|more|another|#1|#2|next|primary) )?"
_NAMED_AMOUNTS = {"no": 0, "all": ALL, "#2": 2}
_STAT = "(?:power|damage|scrutiny|resistance|bonus) "
_FIXED: dict[str, tuple[Action, int | None]] = {
    "(?:aura )?cannot (?:contested|counter) (?:by (?:counter|aura) )?": ("shield", 1),
    "ignore (?:all |aura )?(?:counter|contested) ": ("shield", 1),
    "(?:aura )?(?:cannot|not) raise (?:any )?counter |no counter raised ": ("raises", 0),
    "aura (?:skip|down) (?:turn|counter) |skip (?:aura|counter) ": ("raises", 0),
    "(?:aura )?raise (?:1 )?(?:more|another) counter ": ("raises", 2),
    f"(?:aura )?raise (?:max )?{_HOW_MANY}counter ": ("raises", None),
    f"(?:refutes|down) {_HOW_MANY}(?:standing )?counter ": ("refute", None),
    f"(?:addresses|counts) {_HOW_MANY}(?:1 )?(?:open )?concern ": ("address", None),
    "counts corroborated |corroborated (?:with )?any (?:other )?card ": ("corroborate", 1),
    "ignore (?:all |any )?minor (?:contradiction )?": ("excuse", 1),
    "(?:up |cost )?no scrutiny from (?:minor )?contradiction ": ("excuse", 1),
    "(?:up |cost )?no scrutiny |(?:not|cannot) (?:up|cost|raise) (?:any )?scrutiny ": ("calm", 1),
    "ignore scrutiny |scrutiny (?:not|cannot) up ": ("calm", 1),
    "(?:clear (?:all )?|down all )scrutiny (?:to 0 )?": ("scrutiny", -ALL),
    "(?:set |down )?scrutiny (?:(?:clear |set |down )?(?:to|exactly) 0|clear|set 0) ": ("scrutiny", -ALL),
    "protect ": ("shield", 1),
    "(?:not|cannot) counts toward (?:card )?limit (?:card )?(?:per turn )?": ("cards", 1),
    "must alone ": ("cards", -ALL),
    "(?:deal )?no damage ": ("scale", 0),
}
_MORE_CARDS = (
    rf"(?:up )?([+-]\d+) (?:more )?card (?!{_STAT})|card (?:limit |per turn )?([+-]\d+) (?!{_STAT})"
    r"|(?:up )?(?:(\d+) )?(?:(more|less) card |card (more|less) |another card )"
)
_CHANGE = (
    r"(?P<verb>up|down|more|less|deal|cost|set|times|raise|raised|another(?= turn)|exactly|to|by|from|aura) "
    r"|(?P<stat>power|damage|scrutiny|resistance|bonus|turn(?! \d| at| above| below)) "
    r"|(?P<number>[+-]?\d+%?|x[\d.]+) "
)


def _fixed(cursor: Cursor) -> Effect | None:
    for pattern, (does, amount) in _FIXED.items():
        if found := cursor.take(pattern):
            said = (found[1] or "1") if amount is None else str(amount)
            return Effect(does, int(said) if said.lstrip("-").isdigit() else _NAMED_AMOUNTS.get(said, 1))
    if found := cursor.take(f"(?:addresses|counts) ({_PROOF}) (?:concern )?"):
        return Effect("prove", proof=found[1])
    if cursor.take("no card contested "):
        return Effect("shield", cards=Count("submitted"))
    if found := cursor.take(r"(?:refutes|down|ignore) (?:(\d+) )?minor contradiction "):
        return Effect("scrutiny", -1, per=Count("contradictions"), most_times=int(found[1] or 1))
    if found := cursor.take(_MORE_CARDS):
        number = int(found[1] or found[2] or found[3] or 1)
        return Effect("cards", -number if "less" in found.groups() else number)
    return None


def _target(cursor: Cursor) -> Count | None:
    return _cards(cursor, "submitted", True, True)


@_or_back
def action(cursor: Cursor) -> Effect | None:
    """Its `cards` are None if it names none."""
    if effect := _fixed(cursor):
        if cards := _target(cursor) if effect.does == "shield" else None:
            cursor.take("from (?:contested|counter) ")
    elif cards := _target(cursor):
        effect = _fixed(cursor)
    if not effect:
        effect, cards = _change(cursor, cards)
    if effect and not cards and effect.does == "calm" and cursor.sees("this_turn "):
        cards = Count("submitted")
    return effect and _aimed(effect, cards)


def _aimed(effect: Effect, cards: Count | None) -> Effect:
    if cards is None:
        return effect
    if cards.of in ("earlier", "previous"):
        raise InputError("An effect cannot change cards that were played earlier. Count them with “per”.")
    timings: dict[str, meaning.Timing] = {"strongest": "next", "later": "later", "unplayed": "later"}
    timing = timings.get(cards.of, "now")
    cards = cards._replace(of="submitted") if timing == "later" else cards
    return effect._replace(cards=cards, timing=timing)


def _change(cursor: Cursor, cards: Count | None) -> tuple[Effect | None, Count | None]:
    """A change of some number, whose words may come in any order."""
    verbs, parts = set[str](), dict[str, str]()
    while True:
        found, is_whole = cursor.sees(_CHANGE), len(parts) == 2
        if found and found["verb"] and (not is_whole or found["verb"] in ("more", "less")):
            verbs.add(found["verb"])
        elif found and not found["verb"] and found.lastgroup not in parts:
            parts[str(found.lastgroup)] = found[0].strip()
        elif not cards and not (is_whole and cursor.sees("all ")) and (cards := _trailing_target(cursor)):
            continue
        else:
            break
        cursor.take(_CHANGE)
    stat, number = parts.get("stat"), parts.get("number")
    if stat == "damage" and not cards and cursor.sees("this_turn ") and (number or "").startswith("x"):
        cards = Count("submitted")
    if not number and verbs and (stat in ("scrutiny", "turn") or (stat and cursor.sees("equal "))):
        number = "1"
    if cards and number and number.isdigit() and not (stat or verbs):
        cursor.advice = "Say how many cards more or fewer, as in “play an extra card”."
        return None, None
    if not number or ("aura" in verbs and stat not in ("resistance", "damage", "scrutiny")):
        return None, None
    stat = "power" if not stat or (stat == "damage" and cards) else stat
    return _changed(cursor, stat, number, verbs), cards


@_or_back
def _trailing_target(cursor: Cursor) -> Count | None:
    cursor.take("to |from ")
    return _target(cursor)


def _changed(cursor: Cursor, stat: str, number: str, verbs: set[str]) -> Effect | None:
    size, instead = number.strip("+-x%"), f"Add to it or take from it, as in “{stat} -1”."
    is_down = number[0] == "-" or bool(verbs & {"down", "less"})
    is_down |= "cost" in verbs and stat in ("power", "turn", "damage") and number[0] != "+"
    is_up = number[0] == "+" or bool(verbs & {"up", "more", "raise", "raised", "another", "cost"})
    scaled: dict[str, Action] = {"power": "scale", "damage": "scale", "bonus": "bonus_scale"}
    if number[0] == "x" or "times" in verbs or (number[-1] == "%" and stat != "bonus"):
        if stat not in scaled:
            raise InputError(f"The {stat} cannot be multiplied. {instead}")
        if number[-1] != "%":
            return Effect(scaled[stat], round(float(size) * 100))
        return Effect("scale", max(100 - int(size), 0) if is_down else int(size) + 100 * is_up)
    is_goal = "to" in verbs and not is_up and cursor.words[cursor.at - 1].means == number
    if (is_goal or verbs & {"set", "exactly"}) and number[0] not in "+-":
        if stat != "power":
            raise InputError(f"The {stat} cannot be set. {instead}")
        return Effect("set", int(size))
    if not (is_up or is_down or "deal" in verbs):
        cursor.advice = f"Say which way it goes, as in “{stat} +{size}” or “{stat} -{size}”."
        return None
    amount = -int(size) if is_down else int(size)
    added: dict[str, Any] = {"power": "add", "turn": "turns", "resistance": "damage"}
    return Effect(added.get(stat, stat), -amount if stat == "resistance" else amount)
