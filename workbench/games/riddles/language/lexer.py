"""Splits a riddle into words with known roles, and names every word that a riddle may not use."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from workbench.engine.errors import InputError, quoted
from workbench.games.riddles.content import vocabulary
from workbench.games.riddles.content.kitchen import Kitchen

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
