"""The words of a hand, and putting newer ones into it."""

from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.games.testimony.content.pieces import LONGEST_PROSE, Card, DeckCard, Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.play.effects import effects_in
from workbench.games.testimony.play.wording import fill
from workbench.players.wording import Words, counterparts

_CARD = ("name", "source", "flavor", "tell")
_COUNTER, _SCENARIO = ("name", "objection"), ("name", "story", "opening", "granted")
WORDING = (
    Words("voice"),
    Words("deck.*", _CARD, ("min_power", "max_power", "scenarios", "night")),
    Words("counters.*", _COUNTER),
    Words("scenarios.*", _SCENARIO),
    Words("tutorial.*", ("title", "text")),
    Words("hands.*", ("name",), tuple(Hand.model_fields)),
    Words("hands.*.cards.*", _CARD, ("power",)),
    Words("hands.*.counters.*", _COUNTER),
    Words("hands.*.scenario", _SCENARIO),
)


def reworded(hand: Hand, deal: Deal, old: TestimonySettings, new: TestimonySettings) -> Hand:
    """`new` is `old` with other words."""
    changed = _reworded(hand, deal, old, new)
    if _rules_of(changed, new) != _rules_of(hand, old):
        raise InputError("An effect would no longer mean the same cards.")
    return changed


def _rules_of(hand: Hand, settings: TestimonySettings) -> list[object]:
    return [(each.when, each.per, each.cards) for each in effects_in(hand, settings.effect(hand))]


def _reworded(hand: Hand, deal: Deal, old: TestimonySettings, new: TestimonySettings) -> Hand:
    if hand in old.hands:
        return new.hands[old.hands.index(hand)]
    counters = counterparts(old.counters, new.counters)
    deck = {was.id: (was, now) for was, now in zip(old.deck, new.deck, strict=True)}
    parts: dict[str, Any] = {
        "counters": tuple(counters.get(each, each) for each in hand.counters),
        "cards": tuple(_card(it, *deck[it.id], old, new) if it.id in deck else it for it in hand.cards),
    }
    for was, now in zip(old.scenarios, new.scenarios, strict=True):
        if (hand.name, hand.scenario) == old.told(was, deal):
            parts["name"], parts["scenario"] = new.told(now, deal)
    return hand.model_copy(update=parts)


def _card(card: Card, was: DeckCard, now: DeckCard, old: TestimonySettings, new: TestimonySettings) -> Card:
    if (card.name, card.source) != (was.name, was.source):
        return card
    words = {name: getattr(now, name) for name in _CARD}
    if card.tell and not now.tell:
        if was.tell:
            raise InputError("A trap would lose its tell.")
        # The dealer made it a trap, and added the words that give it away.
        note = card.flavor.removeprefix(was.flavor).strip()
        if card.tell in (newer := fill(new.voice.made_tell, claim=card.tell)) and old.voice != new.voice:
            note = newer
        words |= {"tell": card.tell, "flavor": f"{now.flavor} {note}"[-LONGEST_PROSE:].strip()}
    return card.model_copy(update=words)
