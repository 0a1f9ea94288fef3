"""What an effect's text comes to. `play.referee` carries it out."""

from typing import Literal, NamedTuple

Owner = Literal["card", "counter", "difficulty"]
Timing = Literal["now", "next", "later"]
Whose = Literal["any", "own", "others"]

EarlyAction = Literal[
    "refute", "address", "prove", "corroborate", "cards", "shield", "raises", "calm", "excuse"
]
"""These come before AURA raises a counter."""
Action = EarlyAction | Literal["set", "add", "scale", "bonus", "bonus_scale", "damage", "scrutiny", "turns"]

CardSet = Literal["submitted", "earlier", "previous", "played", "unplayed", "contested", "strongest"]
CounterSet = Literal["raised", "refuting", "refuted", "standing"]
Number = Literal[
    "turn",
    "earlier_turns",
    "turns_left",
    "earlier_raises",
    "scrutiny",
    "damage",
    "resistance",
    "contradictions",
    "corroborated",
    "open",
    "addressed",
    "addressing",
]

ON_CARDS = ("set", "add", "scale", "shield", "calm", "excuse")
FROM_RAISING = ("contested", "raised")
ALL = 99
"""An amount that stands for every counter, concern or point of scrutiny."""


class Count(NamedTuple):
    of: CardSet | CounterSet | Number
    whose: Whose = "any"
    """Narrows a set to the card or counter that has the effect, or to the others."""
    kinds: tuple[tuple[str, ...], ...] = ()
    """A card must be of some kind in each group: `SKETCHY`, `not SKETCHY`, `same_place`, `"a name"`."""


class Bound(NamedTuple):
    subject: Count
    least: int
    most: int | None


Condition = tuple[tuple[Bound, ...], ...]
"""It holds if all the bounds of any one group do."""
ALWAYS: Condition = ((),)


class Effect(NamedTuple):
    does: Action
    amount: int = 1
    """For `scale` and `bonus_scale`, a percentage."""
    cards: Count | None = None
    """Those that it is done to, for the actions of `ON_CARDS`."""
    proof: str = ""
    when: Condition = ALWAYS
    per: Count | None = None
    every: int = 1
    most_times: int | None = None
    timing: Timing = "now"

    @property
    def counts(self) -> list[Count]:
        """All that decides whether it happens, and how many times."""
        return [*(bound.subject for group in self.when for bound in group), *filter(None, [self.per])]

    @property
    def follows_raising(self) -> bool:
        return any(count.of in FROM_RAISING for count in self.counts)


def both(first: Condition, second: Condition) -> Condition:
    return tuple(dict.fromkeys(tuple(dict.fromkeys((*one, *other))) for one in first for other in second))


def opposite(condition: Condition) -> Condition:
    result = ALWAYS
    for group in condition:
        below = [(Bound(bound.subject, 0, bound.least - 1),) for bound in group if bound.least]
        above = [(Bound(bound.subject, bound.most + 1, None),) for bound in group if bound.most is not None]
        result = both(result, (*below, *above))
    return result
