"""Turns an effect's text into the few words that the grammar knows."""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

from workbench.engine.errors import InputError, quoted

KINDS = (
    *("VERIFIED", "PLAUSIBLE", "SKETCHY", "IDENTITY", "ALERTNESS", "LOCATION", "INTENT", "LIVENESS"),
    *("HOME", "BEDROOM", "KITCHEN", "LIVING_ROOM", "BATHROOM", "COFFEE_SHOP", "GYM", "WORK", "OUTSIDE"),
    *("ASLEEP", "DROWSY", "AWAKE", "ALERT", "ACTIVE", "IDLE"),
)
"""The kinds of card that need no quotes."""
LARGEST_NUMBER = 999
_LIKE_A_TYPO = 0.8

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first|opening", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# The grammar's words, each with the ways of writing it. Those of the first entry mean nothing.
_SPELLINGS = {
    "": "a|an|the|is|are|was|were|be|been|being|it|its|it's|itself|this|this card|this card's|this counter|"
    "this evidence|this one|you|your|you've|you're|player|player's|the player|has|have|had|there|there's|of|"
    "on|in|at|as|for|that|which|also|will|does|do|may|can|her|aura's|their|they|them|point|points|currently|"
    "current|still|immediately|during|total|number of|play|plays|played|playing|submit|submits|submitted|"
    "submitting|up front|(|)|!",
    ":": ":|then|->|=>|→",
    ",": ",|-|but|as well as",
    ";": ";|.",
    "and": "and|&",
    "or": "or",
    "if": "if|when|whenever|while|once|only if|only when|only while|as long as|provided|upon|each time",
    "unless": "unless|except|except if|except when|until",
    "otherwise": "otherwise|else|if not ,|if not :",
    "not": "not|non|isn't|aren't|wasn't|hasn't|haven't|doesn't|don't",
    "cannot": "cannot|can't|can not|may not|never|can never|won't|will not",
    "not contested": "uncontested|unchallenged|unopposed",
    "not corroborated": "uncorroborated",
    "not with": "without",
    "no": "no|none|nothing",
    "must": "must|can only|may only",
    "only": "only",
    "causes": "cause|causes|create|creates|make|makes",
    "aura": "aura|she|ai",
    # Amounts
    "atleast": "at least|>=|no less than|no fewer than|reaches|has reached",
    "atmost": "at most|<=|no more than",
    "above": "above|over|more than|greater than|higher than|exceeds|>",
    "below": "below|under|less than|fewer than|lower than|<",
    "exactly": "exactly|=|equals",
    "ormore": "or more|or higher|or above|or greater|or later|and later|onward|onwards|or after",
    "orless": "or less|or fewer|or lower|or below|or earlier|or before|or sooner",
    "any": "any|some",
    "all": "all|each|every|both",
    "per": "per|for each|for every",
    "equal": "equal to",
    "max": "max|maximum|up to|to a maximum|capped at",
    "times": "times|multiply|multiplied|multiplies",
    "x2": "double|doubles|doubled|twice",
    "x3": "triple|triples|tripled",
    "x0.5": "half|halve|halves|halved",
    "%": "percent|%",
    **{str(number): word for number, word in enumerate(_NUMBERS)},
    **{f"#{number}": words for number, words in enumerate(_ORDINALS, 1)},
    # Changes
    "up": "gain|gains|get|gets|add|adds|added|increase|increases|increased|boost|boosts|boosted|give|gives|"
    "grant|grants|take|takes|plus|rise|rises|goes up|up|heal|heals|regain|regains|recover|recovers|earn|"
    "earns|receive|receives|stronger|+",
    "more": "more|extra|additional|bonus",
    "down": "lose|loses|reduce|reduces|reduced|lower|lowers|lowered|decrease|decreases|decreased|remove|"
    "removes|subtract|subtracts|minus|drop|drops|fall|falls|goes down|down|weaken|weakens|weaker|take away|"
    "takes away",
    "less": "less|fewer",
    "up power": "grow|grows",
    "down power": "fade|fades|decay|decays",
    "deal": "deal|deals|dealt|hit|hits",
    "cost": "cost|costs",
    "set": "set|sets|become|becomes",
    "clear": "clear|clears|reset|resets|erase|erases",
    "to": "to",
    "from": "from|starting|since",
    "by": "by",
    # What is changed or counted
    "power": "power|strength",
    "damage": "damage|dmg",
    "scrutiny": "scrutiny|suspicion",
    "resistance": "resistance",
    "bonus": "corroboration bonus|the bonus",
    "turn": "turn|turns|round|rounds|submission|submissions|turn limit",
    "card": "card|cards|card's|cards'|evidence",
    "limit": "limit",
    "counter": "counter|counters",
    "concern": "concern|concerns|proof|proofs",
    "contradiction": "contradiction|contradictions|contradicts|contradict|conflict|conflicts|pair|pairs",
    "minor": "minor",
    # Moments
    "this_turn": "this turn|this turn's|same turn|that turn|this round|this submission|same submission|"
    "the submission|its turn|same time|now",
    "next_turn": "next turn|next turn's|following turn|next round|next submission",
    "previous_turn": "previous turn|previous submission|previous round|the turn before this",
    "later_turns": "later turns|later turn|future turns|rest of the game|rest of game|rest of the hand|"
    "from now on|from then on|permanently|afterwards|thereafter",
    "last": "last|final",
    "next": "next",
    "later": "later|future|subsequent",
    "earlier": "earlier|previously|already|prior|so far|earlier turns|before this|before it|this game|yet",
    "previous": "previous",
    "before": "before",
    "after": "after|follows|following",
    "right_after": "right after|just after|directly after|immediately after|straight after",
    "left": "left|remaining|remain|remains|unused",
    "passed": "passed|elapsed|waited|wait|waits|taken|used|spent|gone by|stays",
    "hand": "hand|unplayed|hold|holds|holding|held",
    # Events
    "alone": "alone|by itself|on its own|solo|singly",
    "with": "with|alongside|together with|together|paired|paired with|beside|along with",
    "other": "other|others",
    "other card this_turn": "the other card|the other card's|partner|partner card|partner's",
    "another": "another",
    "corroborated": "corroborated|corroborate|corroborates|corroborating|corroboration",
    "contested": "contested|contest|contests|countered|challenged|targeted",
    "raise": "raise|raises",
    "raised": "raised",
    "refutes": "refute|refutes|refuting|cancel|cancels",
    "refuted": "refuted",
    "standing": "standing|stands|unrefuted|in play",
    "standing counter": "active counter|active counters",
    "addresses": "address|addresses|addressing|prove|proves|proving|settle|settles|claim|claims|claiming",
    "addressed": "addressed|proved|proven|settled|met",
    "open": "open|unaddressed|unproved|unproven|unmet",
    "ignore": "ignore|ignores|immune|immune to|bypass|bypasses",
    "ignore counter": "uncontestable",
    "protect": "protect|protects|shield|shields",
    "toward": "toward|towards|against",
    "skip": "skip|skips|block|blocks|silence|silences",
    "counts": "always|count|counts|treated",
    "counts any concern": "wild|wildcard",
    "primary": "primary",
    # Kinds of card
    "refutation": "refutation|refutations",
    "same_place": "same place|same location|same room",
    "same_state": "same state",
    "same_trust": "same trust",
    "same_source": "same source",
    **{kind: kind.lower().replace("_", " ") for kind in KINDS},
}
_MEANINGS = {tuple(way.split()): word for word, ways in _SPELLINGS.items() for way in ways.split("|")}
_LONGEST_PHRASE = max(map(len, _MEANINGS))
_TOKEN = re.compile(
    r""""[^"]+"|[-=]>|[<>]=?|\d+-\d+|(?:[+-]|x)\s?\d+(?:\.\d+)?%?"""
    r"|\d+(?:\.\d+)?(?:%|x\b|\+(?!\s?\d)|(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:'[a-z]*)?|\S",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("−–—×*“”’_\n", '---xx""\' ;')
_FIGURES = {
    r"([+-]?)0*(\d+)(%?)": r"\1\2\3",
    r"x(\d+(?:\.\d+)?)": r"x\1",
    r"(\d+(?:\.\d+)?)x": r"x\1",
    r"(\d+)\+": r"\1 ormore",
    r"(\d+)(?:st|nd|rd|th)": r"#\1",
    r"(\d+)-(\d+)": r"\1 to \2",
}
_NO_PILE = "A hand is dealt whole, so no card is drawn, discarded or returned. Try “play an extra card”."
_NO_DICE = "Nothing in a hand is left to chance, which is what lets it be proved fair."
_ADVICE = {
    **dict.fromkeys(("draw", "draws", "discard", "discards", "return", "returns", "swap"), _NO_PILE),
    **dict.fromkeys(("chance", "random", "randomly", "roll", "coin", "flip"), _NO_DICE),
    **dict.fromkeys(("free", "use", "uses"), "Try “gain an extra turn”, or “play an extra card”."),
    **dict.fromkeys(("restore", "restores"), "Only refuting gives power back. Try “refutes a counter”."),
    **dict.fromkeys(("cap", "threshold"), "The cap is fixed for a hand. Try “scrutiny -1”."),
    **dict.fromkeys(
        ("strongest", "weakest", "copy", "copies"), "An effect cannot read another card's power."
    ),
    "major": "A MAJOR contradiction always blocks. Try “ignores MINOR contradictions”.",
    "instead": "Write “if …: power +5, otherwise power +2”.",
}


class Word(NamedTuple):
    means: str
    written: str


def words_of(text: str) -> list[Word]:
    """A name in quotes means `"`, and keeps its text in `written`."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN).replace("≥", ">=").replace("≤", "<=")
    tokens = _TOKEN.findall(re.sub(r"(?<=[^\W\d])-(?=[^\W\d](?:[^\"]*\"[^\"]*\")*[^\"]*$)", " ", plain))
    lowered, words, at = [token.lower() for token in tokens], list[Word](), 0
    while at < len(tokens):
        runs = (tuple(lowered[at : at + length]) for length in range(_LONGEST_PHRASE, 0, -1))
        run = next((run for run in runs if run in _MEANINGS), ())
        written = " ".join(tokens[at : at + (len(run) or 1)])
        for means in (_MEANINGS[run] if run else _figure(written)).split():
            if means == "%" and words:
                words[-1] = Word(f"{words[-1].means}%", f"{words[-1].written} {written}")
            else:
                words.append(Word(means, written))
        at += len(run) or 1
    return words


def _figure(token: str) -> str:
    if len(token) > 2 and token[0] == '"':
        return '"'
    for pattern, means in _FIGURES.items():
        if found := re.fullmatch(pattern, token.lower().replace(" ", ""), re.ASCII):
            if any(float(number) > LARGEST_NUMBER for number in re.findall(r"[\d.]+", token)):
                raise InputError(f"{quoted(token)} is too large. The most is {LARGEST_NUMBER}.")
            return found.expand(means)
    raise InputError(f"{quoted(token)} is not understood in an effect. {_advice(token)}")


def _advice(token: str) -> str:
    if any(map(str.isdigit, token)):
        return "Write a whole number, such as +2, or a multiplier, such as x1.5."
    if token.lower() in _ADVICE:
        return _ADVICE[token.lower()]
    known = [way[0] for way, means in _MEANINGS.items() if len(way) == 1 and means]
    if meant := get_close_matches(token.lower(), known, 1, _LIKE_A_TYPO):
        return f'Did you mean "{meant[0]}"?'
    return (
        "An effect can change power, scrutiny, resistance, turns, cards a turn, counters and concerns. "
        "A card's name, or a place or state of your own, goes in double quotes."
    )
