"""The riddle language's own words, apart from those that a kitchen adds."""

import re
import unicodedata

# Each word has a one-letter role, so that the parser can match clauses with regular expressions.
NUMBER, INGREDIENT, ADJECTIVE, VERB, STATION = "n", "i", "a", "v", "q"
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

RESERVED = frozenset({*ROLES, *NUMBER_WORDS, "or"})
# A kitchen may use these in its own names, as in "leg of lamb".
ROLES |= {"of": "f", "only": "o", "must": "m", **dict.fromkeys(("include", "includes", "including"), "c")}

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


def without_prefix(text: str, prefix: str) -> str:
    """The riddle itself, whether or not its author typed the customer's prefix or quotation marks."""
    opening = r"\s+".join(map(re.escape, prefix.rstrip(": ").split()))
    bare = text.strip().strip('"“”')
    return re.sub(rf"^{opening}\s*:?\s*", "", bare, flags=re.IGNORECASE).strip('"“” ')


def word_count(text: str) -> int:
    return sum(piece[-1].isalnum() for piece in pieces(text))


def syllables(text: str) -> int:
    """An estimate for English read aloud. A comma, "+" or arrow takes as long as a syllable."""
    return sum(map(_beats, pieces(text.rstrip(".)! "))))


def _beats(piece: str) -> int:
    if not piece.isalpha():
        return 1
    silent_e = re.search(r"[aeiouy][^aeiouy]+e[ds]?$", piece) is not None
    return max(len(re.findall(r"[aeiouy]+", piece)) - silent_e, 1)
