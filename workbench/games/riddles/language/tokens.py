"""Splits a riddle's text into known words, and says what is wrong with the others."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from workbench.engine.errors import InputError, quoted
from workbench.games.riddles.content import vocabulary
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.vocabulary import ADJECTIVE, NUMBER, PLACE, STATION, VERB

_RANGE = re.compile(
    r"\b(?:at (?:least|most)|up to|(?:no )?(?:more|fewer|less) than|or (?:more|fewer|less)"
    r"|min(?:imum)?|max(?:imum)?|between [0-9]+ and [0-9]+|[0-9]+ ?(?:-|–|—|to|\.\.) ?[0-9]+)\b"
    r"|[0-9]+\+|[≤≥]"
)
_ANY_ORDER = re.compile(r"\b(?:in )?any order\b")
_NUMBERED = re.compile(r"\b([1-8])[.)] ")
_CHAIN = re.compile(r"[va](?:[,+N>]+[va])+")
_LONGEST_PHRASE = max(len(words.split()) for words in vocabulary.ROLES)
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


def refusal(rule: str, message: str) -> RiddleError:
    return RiddleError((rule, message))


@dataclass(frozen=True, slots=True)
class Token:
    role: str
    text: str
    value: str = ""
    """The id of the ingredient or equipment that it names. A chain has its stations, with spaces between."""


def tokens(text: str, kitchen: Kitchen) -> list[Token]:
    tidied = vocabulary.tidy(text)
    if tidied.startswith(("1. ", "1) ")):
        tidied = _NUMBERED.sub(lambda found: f", {vocabulary.ORDINALS[int(found[1]) - 1]} ", tidied)
    faults = [
        ("range", f"{quoted(found)} gives a range. Give one exact count.") for found in _RANGE.findall(tidied)
    ]
    if any_order := _ANY_ORDER.search(tidied):
        faults.append(("grammar", f"Leave out {quoted(any_order[0])}. A plain list may come in any order."))
    pieces = vocabulary.pieces(_ANY_ORDER.sub(" ", _RANGE.sub(" ", tidied)))
    found: list[Token] = []
    place = 0
    while place < len(pieces):
        if word := _word_at(pieces, place, kitchen):
            is_ordinal = word.text == "second" and not (found and found[-1].role == NUMBER)
            found.append(Token(PLACE, word.text) if is_ordinal else word)
        elif len(faults) < _MOST_FAULTS:
            faults.append(_fault(pieces[place], kitchen))
        place += len(word.text.split()) if word else 1
    if faults:
        raise RiddleError(*dict.fromkeys(faults))
    return _with_chains(_without_padding(found))


def _word_at(pieces: tuple[str, ...], place: int, kitchen: Kitchen) -> Token | None:
    """The kitchen's own words come before the language's."""
    for end in range(min(place + max(map(len, kitchen.vocabulary)), len(pieces)), place, -1):
        if pieces[place:end] in kitchen.vocabulary:
            (role, value), text = kitchen.vocabulary[pieces[place:end]], " ".join(pieces[place:end])
            is_name = role in (VERB, ADJECTIVE) and text in kitchen.stations[value].names
            is_note = is_name and vocabulary.is_noted(pieces[:place], pieces[end:])
            return Token(STATION if is_note else role, text, value)
    for end in range(min(place + _LONGEST_PHRASE, len(pieces)), place, -1):
        if (text := " ".join(pieces[place:end])) in vocabulary.ROLES:
            return Token(vocabulary.ROLES[text], text)
    is_count = re.fullmatch("[0-9]{1,9}", pieces[place]) and 0 < int(pieces[place]) <= _LARGEST_NUMBER
    return Token(NUMBER, pieces[place]) if is_count else None


def _without_padding(words: list[Token]) -> list[Token]:
    """A riddle that gives steps may say "then add the egg"."""
    roles = "".join(word.role for word in words)
    padding = re.finditer(r"F|h(?=n?a*i)", roles) if re.search("[NBAPI]", roles) else ()
    places = {found.start() for found in padding}
    return [word for place, word in enumerate(words) if place not in places]


def _with_chains(words: list[Token]) -> list[Token]:
    """Verbs in a row, as in "cut, then grill", act as one."""
    for found in reversed(list(_CHAIN.finditer("".join(word.role for word in words)))):
        steps = [word for word in words[found.start() : found.end()] if word.value]
        text, stations = " then ".join(step.text for step in steps), " ".join(step.value for step in steps)
        start = found.start() - (found.start() > 0 and words[found.start() - 1].text == "first")
        words[start : found.end()] = [Token(steps[-1].role, text, stations)]
    return words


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
        word, known, n=3, cutoff=_LIKENESS_OF_A_TYPO if len(word) > 3 else _LIKENESS_IF_SHORT
    )
    close.sort(key=lambda other: sorted(other) != sorted(word))
    guess = f' Did you mean "{close[0]}"?' if close else ""
    return "unknown_word", f"Unknown word {quoted(word)}.{guess} If it is a new ingredient, add it first."
