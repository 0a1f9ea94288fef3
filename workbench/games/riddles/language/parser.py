"""Turns a riddle's text into its order. The judge sees nothing else, so the two cannot drift apart."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from workbench.engine.errors import InputError, quoted
from workbench.games.riddles.content import vocabulary
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.vocabulary import ADJECTIVE, INGREDIENT, NUMBER, STATION, VERB
from workbench.games.riddles.language.orders import Order

_RANGE = re.compile(
    r"\b(?:at (?:least|most)|up to|(?:no )?(?:more|fewer|less) than|or (?:more|fewer|less)"
    r"|min(?:imum)?|max(?:imum)?|between [0-9]+ and [0-9]+|[0-9]+ ?(?:-|–|—|to|\.\.) ?[0-9]+)\b"
    r"|[0-9]+\+|[≤≥]"
)
_LARGEST_NUMBER = 99
_MOST_FAULTS = 5
# One wrong letter is a third of a short word, but a longer word that differs as much is another word.
_LIKENESS_OF_A_TYPO, _LIKENESS_IF_SHORT = 0.7, 0.65


class RiddleError(InputError):
    """The text is not a riddle. `faults` holds the lint rule and the message for each thing wrong."""

    def __init__(self, *faults: tuple[str, str]) -> None:
        super().__init__(" ".join(message for _, message in faults))
        self.faults = faults

    def __reduce__(self) -> tuple[Any, ...]:
        return RiddleError, self.faults


@dataclass(frozen=True, slots=True)
class Token:
    role: str
    text: str
    value: str = ""
    """The id of the ingredient or equipment that it names."""


def tokens(text: str, kitchen: Kitchen) -> list[Token]:
    tidied = vocabulary.tidy(text)
    faults = [
        ("range", f"{quoted(found)} gives a range. Give one exact count.") for found in _RANGE.findall(tidied)
    ]
    pieces = vocabulary.pieces(_RANGE.sub(" ", tidied))
    longest = max(map(len, kitchen.vocabulary))
    found: list[Token] = []
    place = 0
    while place < len(pieces):
        phrases = (pieces[place : place + length] for length in range(longest, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in kitchen.vocabulary), None)
        piece = pieces[place]
        if phrase:
            role, value = kitchen.vocabulary[phrase]
            found.append(Token(role, " ".join(phrase), value))
        elif piece in vocabulary.ROLES:
            found.append(Token(vocabulary.ROLES[piece], piece))
        elif re.fullmatch("[0-9]{1,9}", piece) and 0 < int(piece) <= _LARGEST_NUMBER:
            found.append(Token(vocabulary.NUMBER, piece))
        elif len(faults) < _MOST_FAULTS:
            faults.append(_fault(piece, kitchen))
        place += len(phrase) if phrase else 1
    if faults:
        raise RiddleError(*dict.fromkeys(faults))
    return found


def _fault(word: str, kitchen: Kitchen) -> tuple[str, str]:
    if word == "or":
        return "or", '"or" offers a choice. Ask for one thing, or write "no" before each ban.'
    if word in vocabulary.NUMBER_WORDS:
        return (
            "number_word",
            f'"{word}" is a number written as a word. Write {vocabulary.NUMBER_WORDS[word]}.',
        )
    if word[-1] in "0123456789":
        remedy = 'To ban something, write "no".'
        return "count", f"{quoted(word)} is not a count from 1 to {_LARGEST_NUMBER}. {remedy}"
    for spelling, (role, _) in kitchen.vocabulary.items():
        last = spelling[-1]
        if role == vocabulary.INGREDIENT and word in (f"{last}s", f"{last}es", f"{last[:-1]}ies"):
            return "plural", f'"{word}" is a plural. Write "{" ".join(spelling)}".'
    if not word.isalpha():
        return "unknown_word", f'Riddles do not use {quoted(word)}. Join items with a comma, "and" or "+".'
    if word in vocabulary.INSTEAD:
        return "unknown_word", f'Unknown word "{word}". Use "{vocabulary.INSTEAD[word]}" instead.'
    known = [*(" ".join(spelling) for spelling in kitchen.vocabulary), *filter(str.isalpha, vocabulary.ROLES)]
    close = get_close_matches(
        word, known, n=1, cutoff=_LIKENESS_OF_A_TYPO if len(word) > 3 else _LIKENESS_IF_SHORT
    )
    guess = f' Did you mean "{close[0]}"?' if close else ""
    return "unknown_word", f"Unknown word {quoted(word)}.{guess} If it is a new ingredient, add it first."


Clause = dict[str, Token]
"""A clause's words by role."""


@lru_cache(maxsize=16_384)
def parse(text: str, kitchen: Kitchen) -> Order:
    """The order for a riddle without its prefix, or `RiddleError`."""
    return _Reader(tokens(text, kitchen), kitchen).read()


def _refuse(rule: str, message: str) -> RiddleError:
    return RiddleError((rule, message))


@dataclass(slots=True)
class _Mention:
    item: str | None
    """None for "any"."""
    count: int | None = None


class _Reader:
    def __init__(self, words: list[Token], kitchen: Kitchen) -> None:
        self.words, self.kitchen = words, kitchen
        self.roles = "".join(word.role for word in words)
        self.start = self.place = 0
        self.mentions: list[_Mention] = []
        self.banned: list[str] = []
        self.noted: list[str] = []
        self.numbers: dict[str, int] = {}
        self.unique = self.cooking = self.labelled = self.arrows = self.partial = self.exhaustive = False
        self.between: int | None = None
        self.heading: Token | None = None
        self.loose_verb: Token | None = None

    def read(self) -> Order:
        while self.place < len(self.words):
            for pattern, handle in _CLAUSES:
                if found := pattern.match(self.roles, self.place):
                    self.start, self.place = found.span()
                    handle(self, {word.role: word for word in self.words[self.start : self.place]})
                    break
            else:
                raise self._stuck()
        return self._order()

    def _stuck(self) -> RiddleError:
        word = self.words[self.place]
        needs = {
            NUMBER: 'Put an ingredient or "items" after it.',
            "x": "Put an ingredient straight after it.",
            "+": "Put something on each side of it.",
            "w": "Put something on each side of it.",
        } | dict.fromkeys((VERB, ADJECTIVE), "Put an ingredient after it.")
        remedy = needs.get(word.role, "Remove it, or reword the riddle.")
        return _refuse("grammar", f"{quoted(word.text)} is not understood here. {remedy}")

    def _state(self, what: str, word: Token) -> None:
        if self.numbers.setdefault(what, int(word.text)) != int(word.text):
            raise _refuse(
                "grammar", f"It gives {what} as both {self.numbers[what]} and {word.text}. Keep one."
            )

    def join(self, clause: Clause) -> None:
        self.arrows |= ">" in clause

    def total(self, clause: Clause) -> None:
        self._state("the total", clause[NUMBER])
        self.unique |= "D" in clause

    def each(self, clause: Clause) -> None:
        self._state('"each"', clause[NUMBER])

    def wait(self, clause: Clause) -> None:
        self._state("the wait", clause[NUMBER])

    def note(self, clause: Clause) -> None:
        self.noted.append(clause[STATION].value)

    def inside(self, clause: Clause) -> None:
        self.labelled, self.between = True, len(self.mentions)

    def anything(self, clause: Clause) -> None:
        self.mentions.append(_Mention(None))

    def head(self, clause: Clause) -> None:
        self.heading = clause.get(VERB) or clause[ADJECTIVE]

    def ban(self, clause: Clause) -> None:
        name = clause[INGREDIENT].text
        if ADJECTIVE in clause:
            raise _refuse("grammar", f'A ban covers an ingredient in every form. Write "no {name}".')
        # In "bread, no egg and meat" a reader cannot tell whether the meat is wanted.
        follower = re.match(r"(\+|,*)a?i" if self.mentions else r"\+?a?i", self.roles[self.place :])
        if follower and self.words[self.place].text != ")":
            other = self.words[self.place + follower.end() - 1].text
            raise _refuse(
                "ambiguous", f'Is {other} banned too? Write "no {other}", or move it before "no {name}".'
            )
        self.banned.append(clause[INGREDIENT].value)

    def item(self, clause: Clause) -> None:
        item = clause[INGREDIENT].value
        count = int(clause[NUMBER].text) if NUMBER in clause else None
        own = [clause[role] for role in (VERB, ADJECTIVE) if role in clause]
        if len({word.value for word in own}) > 1:
            raise _refuse("no_such_item", f'Nothing is both "{own[0].text}" and "{own[1].text}". Choose one.')
        how = own[0] if own else self.heading
        if how:
            item = self._made(how, item)
        elif self.loose_verb and (self.loose_verb.value, item) in self.kitchen.products:
            verb = self.loose_verb.text
            raise _refuse(
                "ambiguous",
                f'Does "{verb}" cover {clause[INGREDIENT].text} too? Write "{verb.upper()}:" if it does, '
                "or put the raw item first.",
            )
        self.loose_verb = clause.get(VERB) or self.loose_verb
        self.mentions.append(self._after_arrow(_Mention(item, count), clause[INGREDIENT].value))

    def _made(self, how: Token, source: str) -> str:
        self.cooking = True
        known = self.kitchen.items[source]
        if known.station == how.value:
            return source
        if (how.value, source) not in self.kitchen.products:
            tool = self.kitchen.stations[how.value]
            takes = ", ".join(self.kitchen.items[name].name for name in (*tool.prepares, *tool.turns))
            message = f'No equipment makes "{how.text} {known.name}". The {tool.name} takes {takes}.'
            if how is self.heading:
                message += f' If it needs no preparing, put it before "{how.text.upper()}:".'
            elif tool.prepares and not known.station:
                message += f' To allow it, add {known.name} under "prepares" in the Equipment table.'
            raise _refuse("no_such_item", message)
        return self.kitchen.products[how.value, source]

    def _after_arrow(self, mention: _Mention, source: str) -> _Mention:
        """Reads the rest of "milk → yogurt". Any other arrow is left to be read as a sandwich's."""
        found = re.match(">n?a?i", self.roles[self.place :])
        if not found:
            return mention
        clause = {word.role: word for word in self.words[self.place : self.place + found.end()]}
        name = clause[INGREDIENT].value
        made = self.kitchen.items[self._made(clause[ADJECTIVE], name) if ADJECTIVE in clause else name]
        if made.station is None or made.source != source or mention.item not in (source, made.id):
            return mention
        count = int(clause[NUMBER].text) if NUMBER in clause else mention.count
        if mention.count not in (None, count):
            raise _refuse("grammar", "Equipment makes one item from one. Give the same count on both sides.")
        self.place += found.end()
        self.cooking = True
        return _Mention(made.id, count)

    def _order(self) -> Order:
        total, each = self.numbers.get("the total"), self.numbers.get('"each"')
        for mention in self.mentions:
            if each and mention.count not in (None, each):
                raise _refuse("grammar", f'"{each} each" disagrees with the count {mention.count}. Keep one.')
            mention.count = mention.count or each or 1
        sandwich, middle = self._sandwich()
        counts: Counter[str] = Counter()
        for mention in () if sandwich else self.mentions:
            if mention.item:
                counts[mention.item] += mention.count or 1
            elif total is None:
                raise _refuse(
                    "grammar", '"any" needs a total, as in "4 items (any ingredients)", or a sandwich.'
                )
        if self.arrows and not sandwich:
            raise _refuse(
                "grammar", '"→" shows what equipment makes, or a sandwich. Join other items with "+".'
            )
        if self.unique and total is None and not sandwich:
            raise _refuse("grammar", 'Say how many must differ, as in "4 DIFFERENT items".')
        if sandwich and total not in (None, 3):
            raise _refuse("sandwich_size", f"A sandwich is 3 items, not {total}. Remove the total.")
        if not (counts or sandwich or total or self.banned):
            raise _refuse("empty", 'It asks for nothing. Name an item, as in "2 tomato, 1 cheese".')
        if self.partial and total is None:
            raise _refuse("grammar", 'Say how many items in all, as in "4 items, including 2 egg".')
        if self.exhaustive and (self.banned or total not in (None, counts.total())):
            raise _refuse("ambiguous", '"only" allows no other items, but a ban or a total does. Keep one.')
        self._check_notes()
        return Order(
            items=tuple(sorted(counts.items())),
            banned=tuple(sorted(set(self.banned))),
            total=None if sandwich else total,
            unique=self.unique,
            sandwich=sandwich,
            middle=middle,
            cooking=self.cooking,
            stated_wait=self.numbers.get("the wait"),
        )

    def _sandwich(self) -> tuple[bool, str | None]:
        bread = self.kitchen.bread
        layers = [(mention.item, mention.count) for mention in self.mentions]
        outside = (bread, 1)
        if self.between is not None:
            filling, around = layers[: self.between], layers[self.between :]
            wrapped = around in ([outside], [(bread, 2)], [outside, outside])
            layers = [outside, *filling, outside] if wrapped else []
        shaped = len(layers) == 3 and layers[0] == layers[2] == outside
        is_stacked = len(layers) > 3 and layers[0] == layers[-1] == outside
        if not (shaped or is_stacked or self.labelled):
            return False, None
        if not shaped or layers[1][1] != 1:
            name = self.kitchen.items[bread].name
            why = "This reads as a sandwich. " * (not self.labelled) + "A sandwich is exactly 3 items."
            raise _refuse("sandwich_size", f"{why} Write {name}, one filling, {name}.")
        return True, layers[1][0]

    def _check_notes(self) -> None:
        used = [self.kitchen.items[mention.item].station for mention in self.mentions if mention.item]
        idle = [*self.noted, *([self.heading.value] if self.heading else [])]
        for station in (station for station in idle if station not in used):
            name = self.kitchen.stations[station].name
            raise _refuse(
                "equipment_note", f"Nothing in it needs the {name}. Name what it makes, or leave it out."
            )


def _sets(flag: str) -> Callable[[_Reader, Clause], None]:
    return lambda reader, _: setattr(reader, flag, True)


# Tried in order, against the words' roles (see `vocabulary.ROLES`).
_CLAUSES: tuple[tuple[re.Pattern[str], Callable[[_Reader, Clause], None]], ...] = tuple(
    (re.compile(pattern), handle)
    for pattern, handle in (
        (r"[,:]|(?<=.)[+w>](?=,*[^,:+w>])", _Reader.join),
        (r"xr|lDT?", _sets("unique")),
        (r"y?E?n(D?Tt?|DT?|tT?)(?![ai])|t:?E?nT?|En(?![aie])", _Reader.total),
        (r"E?nf?e", _Reader.each),
        (r"m?c(?=:?[^,:+w>])", _sets("partial")),
        (r"o(?=E?n?a?i)|(?<=i)o", _sets("exhaustive")),
        (r"W?ns", _Reader.wait),
        (r"u?h?q", _Reader.note),
        (r"S", _sets("labelled")),
        (r"b", _Reader.inside),
        (r"yT?", _Reader.anything),
        (r"[va]:", _Reader.head),
        (r"xa?i", _Reader.ban),
        (r"E?(v?n?a?|an)ig?", _Reader.item),
    )
)
