"""A hand as JSON, for game engines and for designers who write their own."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from workbench.engine.edits import Fault, InvalidSettings, Place, validated
from workbench.engine.errors import quoted, unknown_name
from workbench.engine.versions import check_version
from workbench.games.testimony.content.pieces import DIFFICULTIES, Card, Claim, Counter, Hand, Piece, Scenario
from workbench.games.testimony.content.settings import TestimonySettings

HAND_VERSION = 1

_PARTS: dict[str, type[Piece]] = {"cards": Card, "counters": Counter, "claim": Claim, "scenario": Scenario}
_LIKE_A_TYPO = 0.8


def write_hand(hand: Hand) -> dict[str, Any]:
    return {"version": HAND_VERSION, **hand.model_dump(mode="json")}


def read_hand(settings: TestimonySettings, data: Mapping[str, Any]) -> Hand:
    """A missing resistance or turn limit is the difficulty's. Other programs' keys are passed over."""
    check_version(data.get("version"), HAND_VERSION, "This hand")
    faults: list[Fault] = []
    fields = _known_fields(Hand, {key: value for key, value in data.items() if value is not None}, (), faults)
    difficulty = fields.get("difficulty", Hand.model_fields["difficulty"].default)
    level = settings.difficulties[difficulty if difficulty in DIFFICULTIES else DIFFICULTIES[0]]
    try:
        hand = validated(Hand, {"resistance": level.resistance, "turns": level.turns, **fields})
    except InvalidSettings as error:
        raise InvalidSettings([*faults, *error.faults]) from None
    if faults := [*faults, *_unknown_counters(settings, hand)]:
        raise InvalidSettings(faults)
    return hand


def _known_fields(model: type[Piece], given: Any, place: Place, faults: list[Fault]) -> Any:
    if isinstance(given, list) and place[-1] in ("cards", "counters"):
        return [_known_fields(model, item, (*place, index), faults) for index, item in enumerate(given)]
    if model is Scenario and isinstance(given, str | dict):
        told = {"story": given} if isinstance(given, str) else given
        given = {**told, "id": told.get("id") or "scenario"}
    if not isinstance(given, dict):
        return given
    fields = {}
    for key, value in given.items():
        if key in model.model_fields:
            fields[key] = _known_fields(_PARTS[key], value, (*place, key), faults) if key in _PARTS else value
        elif meant := get_close_matches(
            key.lower(), [n for n in model.model_fields if n not in given], 1, _LIKE_A_TYPO
        ):
            faults.append(Fault(place, f'Unknown key {quoted(key)}. Did you mean "{meant[0]}"?'))
    return fields


def _unknown_counters(settings: TestimonySettings, hand: Hand) -> Iterator[Fault]:
    """A card copied from the deck may refute a counter that this hand lacks. Any other name is a slip."""
    in_hand = [counter.id for counter in hand.counters]
    known = {*in_hand, *(counter.id for counter in settings.counters)}
    for index, card in enumerate(hand.cards):
        for name in card.refutes:
            if name not in known:
                yield Fault(("cards", index, "refutes"), str(unknown_name("counter", name, in_hand)))
