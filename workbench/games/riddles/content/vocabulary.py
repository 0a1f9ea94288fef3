"""The riddle language's own words, apart from those that a kitchen adds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Each word has a one-letter role, so that the parser can match clauses with regular expressions.
NUMBER, INGREDIENT, ADJECTIVE, VERB, STATION = "n", "i", "a", "v", "q"
THEN, BEFORE, AFTER, PLACE, IN_ORDER, BACKWARDS = "N", "B", "A", "P", "O", "R"
ROLES = {
    **dict.fromkeys((",", ";", ".", "!", "(", ")", "-", "–", "—"), ","),
    **dict.fromkeys(("and", "+", "&"), "+"),
    **dict.fromkeys(("→", "to", "into"), ">"),
    **dict.fromkeys(("item", "items", "ingredient", "ingredients"), "T"),
    **dict.fromkeys(("different", "unique"), "D"),
    **dict.fromkeys(("repeats", "duplicates"), "r"),
    **dict.fromkeys(("any", "anything"), "y"),
    **dict.fromkeys(("second", "seconds"), "s"),
    ":": ":",
    "with": "w",
    "no": "x",
    "exactly": "E",
    "total": "t",
    "all": "l",
    "sandwich": "S",
    "between": "b",
    "again": "g",
    "each": "e",
    "use": "u",
    "the": "h",
    "wait": "W",
}

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_IMPLIED = {"a": 1, "an": 1, "single": 1, "double": 2, "triple": 3}
NUMBER_WORDS = {word: value for value, word in enumerate(_COUNTING.split())} | _IMPLIED
# The nearest spelling would mislead here: "without" is closest to "with".
INSTEAD = {"without": "no", "not": "no", "except": "no", "plus": "+", "x": "a plain number"}
INSTEAD |= dict.fromkeys(("than", "until", "beside", "left", "right"), "then")
INSTEAD |= {"twice": "2", "in": "in order"}

RESERVED = frozenset({*ROLES, *NUMBER_WORDS, "or"})
# A kitchen may use these in its own names, as in "leg of lamb".
ROLES |= {"of": "f", "only": "o", "must": "m", **dict.fromkeys(("include", "includes", "including"), "c")}
ROLES |= dict.fromkeys(("it", "them"), "I") | dict.fromkeys(("add", "put", "place"), "F")

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
LAST, MIDDLE = -1, 0
# The slot that each gives an item, from 1. Only the leading ones must come before the item.
LEADING_PLACES = {
    **{f"{verb} with": 1 for verb in ("start", "starts", "starting", "begin", "begins", "beginning")},
    **{f"{verb} with": LAST for verb in ("end", "ends", "ending", "finish", "finishing", "top", "topped")},
    **{"firstly": 1, "finally": LAST, "lastly": LAST},
}
PLACES = {
    **LEADING_PLACES,
    **{word: slot for slot, word in enumerate(ORDINALS, 1)},
    **{f"{slot} {word[-2:]}": slot for slot, word in enumerate(ORDINALS, 1)},
    **dict.fromkeys(("on bottom", "on the bottom", "at the bottom", "at the start"), 1),
    **dict.fromkeys(("last", "on top", "at the top", "at the end"), LAST),
    **dict.fromkeys(("middle", "in the middle"), MIDDLE),
}
_IN_ORDER = ("order", "ordered", "sequence", "stack", "stacked", "layer", "layers", "layered", "in sequence")
_WHICH_ORDER = ("", "this ", "that ", "exact ", "strict ", "this exact ", "that exact ")
ROLES |= {
    **{words: PLACE for words in PLACES if words not in ROLES},
    **dict.fromkeys(("then", "next", "followed by"), THEN),
    **dict.fromkeys(("before", "under", "below"), BEFORE),
    **dict.fromkeys(("after", "on", "over", "above", "on top of"), AFTER),
    **dict.fromkeys((*_IN_ORDER, *(f"in {which}order" for which in _WHICH_ORDER)), IN_ORDER),
    **dict.fromkeys(("left to right", "bottom to top", "order matters", "exact order"), IN_ORDER),
    **dict.fromkeys(("reverse", "reversed", "backwards", "in reverse", "in reverse order"), BACKWARDS),
}

_ARROW = re.compile(r"[-=–—]*>|[➔➜➝➞➡⇒⟶]\ufe0f?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_PIECE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|[^\W0-9_]+|[^\s_]")


def tidy(text: str) -> str:
    """One spelling for text that reads the same: letter case, spacing, arrows and Unicode forms."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(_ARROW.sub(" → ", plain).casefold().split())


def pieces(text: str) -> tuple[str, ...]:
    """Words, numbers and single marks."""
    return tuple(_PIECE.findall(tidy(text)))


def is_noted(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a word between these pieces means the station, as "grill" does in "use grill" and "(grill)"."""
    last, following = "".join(before[-1:]), "".join(after[:1])
    return (last in ("use", "the") and not following.isalnum()) or (last, following) == ("(", ")")


def without_prefix(text: str, prefix: str) -> str:
    """The riddle itself, whether or not its author typed the customer's prefix or quotation marks."""
    opening = r"\s+".join(map(re.escape, prefix.rstrip(": ").split()))
    bare = text.strip().strip('"“”')
    return re.sub(rf"^{opening}\s*:?\s*", "", bare, flags=re.IGNORECASE).strip('"“” ')


def word_count(text: str) -> int:
    return sum(piece[-1].isalnum() for piece in pieces(re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text)))


@lru_cache(maxsize=4096)
def syllables(text: str) -> int:
    """An estimate for English read aloud. A comma, "+" or arrow takes as long as a syllable."""
    return sum(map(_beats, pieces(text.rstrip(".)! "))))


def _beats(piece: str) -> int:
    if not piece.isalpha():
        return 1
    silent_e = re.search(r"[aeiouy][^aeiouy]+e[ds]?$", piece) is not None
    return max(len(re.findall(r"[aeiouy]+", piece)) - silent_e, 1)
