"""A hand's effects, tied to its cards and counters. Sets of either are bitmasks, in the hand's order."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from workbench.games.testimony.content.effects import meaning
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.meaning import Count, Effect, Owner
from workbench.games.testimony.content.pieces import Hand

_CARD_SETS, _COUNTER_SETS, _EARLY = map(get_args, (meaning.CardSet, meaning.CounterSet, meaning.EarlyAction))


class Source(NamedTuple):
    """Names one effect of a hand."""

    owner: Owner
    id: str
    place: int
    """Among those of its owner's text."""


class Tally(NamedTuple):
    """A number of the turn, or with `among`, how many of those are in one of its sets."""

    of: str
    among: int | None


class HandEffect(NamedTuple):
    source: Source
    name: str
    effect: Effect
    card: int
    counter: int
    """The owner's bit in one of these two, if it is a card or a counter."""
    when: tuple[tuple[tuple[Tally, int, int | None], ...], ...]
    per: Tally | None
    cards: Tally | None
    is_early: bool
    follows_raising: bool

    def times(self, turn: Any) -> int:
        """How often it happens. `turn` has an attribute for all that can be counted."""
        for group in self.when:
            for tally, least, most in group:
                if (value := _value(tally, turn)) < least or (most is not None and value > most):
                    break
            else:
                times = _value(self.per, turn) // self.effect.every if self.per else 1
                return times if self.effect.most_times is None else min(times, self.effect.most_times)
        return 0


def _value(tally: Tally, turn: Any) -> int:
    value = getattr(turn, tally.of)
    return value if tally.among is None else (value & tally.among).bit_count()


def effects_in(hand: Hand, of_difficulty: str) -> Iterator[HandEffect]:
    yield from _tied(hand, of_difficulty, "difficulty", "", "AURA's rule")
    for place, counter in enumerate(hand.counters):
        yield from _tied(hand, counter.effect, "counter", counter.id, counter.name, counter=1 << place)
    for place, card in enumerate(hand.cards):
        yield from _tied(hand, card.effect, "card", card.id, card.name, card=1 << place)


def _tied(
    hand: Hand, text: str, owner: Owner, name: str, title: str, card: int = 0, counter: int = 0
) -> Iterator[HandEffect]:
    def tally(count: Count) -> Tally:
        if count.of in _COUNTER_SETS:
            return Tally(count.of, counter if count.whose == "own" else (1 << len(hand.counters)) - 1)
        if count.of not in _CARD_SETS:
            return Tally(count.of, None)
        own = next(iter(hand.cards_in(card)), None)
        fitting = hand.mask_of(each for each in hand.cards if each.fits(count.kinds, own))
        return Tally(count.of, fitting & {"any": -1, "own": card, "others": ~card}[count.whose])

    for place, effect in enumerate(effects_of(text, owner) if text else ()):
        when = tuple(tuple((tally(count), *ends) for count, *ends in group) for group in effect.when)
        per, cards = (count and tally(count) for count in (effect.per, effect.cards))
        ties: Any = card, counter, when, per, cards, effect.does in _EARLY, effect.follows_raising
        yield HandEffect(Source(owner, name, place), title, effect, *ties)
