"""A hand as JSON, for game engines and for designers who write their own."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from workbench.engine.deals import roster_option
from workbench.engine.editing.edits import Fault, InvalidSettings, Place, edited, validated
from workbench.engine.editing.spellings import as_one_of
from workbench.engine.errors import check_version, quoted, unknown_name
from workbench.games.testimony.content.pieces import Card, Claim, Counter, Hand, Piece, Scenario
from workbench.games.testimony.content.settings import TestimonySettings

HAND_VERSION = 1
UNSTATED_CARDS_PER_TURN, UNSTATED_PREVIEW = 3, "all"
"""A file that does not say was written for the first release."""
STATED_GROUPS = ("rules", "contradictions", "fairness")

_PARTS: dict[str, type[Piece]] = {"cards": Card, "counters": Counter, "claim": Claim, "scenario": Scenario}
_BESIDE_A_HAND = (*STATED_GROUPS, "version", "brute_force", "uid", "origin", "day", "solution", "effects")
_LIKE_A_TYPO = 0.8


def write_hand(settings: TestimonySettings, hand: Hand) -> dict[str, Any]:
    """With all the rules that it is proved under, so that it plays the same under any design."""
    preview = settings.preview(hand)
    return {
        "version": HAND_VERSION,
        **hand.model_dump(mode="json", exclude={"preview"}),
        "cards_per_turn": settings.cards_per_turn(hand),
        # Left unsaid where it can be, so that the hands of earlier releases keep their uids.
        **({} if preview == UNSTATED_PREVIEW else {"preview": preview}),
        **({"effect": settings.effect(hand)} if settings.effect(hand) else {}),
        "brute_force": settings.difficulties[hand.difficulty].brute_force,
        **settings.at(hand.difficulty).model_dump(mode="json", include=set(STATED_GROUPS)),
    }


def read_hand_file(settings: TestimonySettings, data: Mapping[str, Any]) -> tuple[TestimonySettings, Hand]:
    """The hand, and `settings` with the rules that its file states in place of their own."""
    named = as_one_of(str(data.get("difficulty") or ""), settings.difficulties)
    if named and named not in settings.difficulties and all(map(data.get, STATED_GROUPS)):
        # It was dealt under another design, and says all that its difficulty would.
        settings = edited(settings, {f"difficulties.{list(settings.difficulties)[-1]}.rename": named})
    hand = read_hand(settings, data)
    level, own = f"difficulties.{hand.difficulty}", settings.at(hand.difficulty)
    changes: dict[str, object] = {f"{level}.cards_per_turn": hand.cards_per_turn or UNSTATED_CARDS_PER_TURN}
    changes |= {f"{level}.preview": hand.preview or UNSTATED_PREVIEW, f"{level}.rules": {}}
    changes[f"{level}.effect"] = hand.effect
    if hand.effect:  # The design's own hands play no part, and may be too large for it.
        changes["hands"] = []
    if data.get("brute_force") is not None:
        changes[f"{level}.brute_force"] = data["brute_force"]
    for group in STATED_GROUPS:
        if isinstance(stated := data.get(group) or {}, dict):
            stated = dict(getattr(own, group)) | {k: v for k, v in stated.items() if v is not None}
        changes[group] = stated
    return edited(settings, changes), edited(hand, {"cards_per_turn": None, "preview": None, "effect": ""})


def read_hand(settings: TestimonySettings, data: Mapping[str, Any]) -> Hand:
    """A missing resistance or turn limit is the difficulty's. See `unused_keys` for unknown keys."""
    check_version(data.get("version"), HAND_VERSION, "This hand")
    faults: list[Fault] = []
    fields = _known_fields(Hand, {key: value for key, value in data.items() if value is not None}, (), faults)
    usual = roster_option("difficulty", settings.difficulties, "normal").default
    difficulty = fields["difficulty"] = as_one_of(str(fields.get("difficulty", usual)), settings.difficulties)
    if difficulty not in settings.difficulties:
        unknown = unknown_name("difficulty", difficulty, settings.difficulties)
        faults.append(Fault(("difficulty",), str(unknown)))
    level = settings.difficulties.get(difficulty) or settings.difficulties[usual]
    try:
        hand = validated(Hand, {"resistance": level.resistance, "turns": level.turns, **fields})
    except InvalidSettings as error:
        raise InvalidSettings([*faults, *error.faults]) from None
    if faults := [*faults, *_unknown_counters(settings, hand)]:
        raise InvalidSettings(faults)
    return hand


def unused_keys(given: Any, model: type[Piece] = Hand, place: Place = ()) -> Iterator[str]:
    """A warning for each, and no error, since a game's own hand files may hold keys of its own."""
    for index, item in enumerate(given) if isinstance(given, list) else ():
        yield from unused_keys(item, model, (*place, index))
    for key, value in given.items() if isinstance(given, dict) else ():
        if key in _PARTS and key in model.model_fields:
            yield from unused_keys(value, _PARTS[key], (*place, key))
        elif key not in model.model_fields and (place or key not in _BESIDE_A_HAND):
            known = ", ".join(model.model_fields)
            yield Fault(place, f"The key {quoted(key)} is not used. The keys here are: {known}.").describe()


def _known_fields(model: type[Piece], given: Any, place: Place, faults: list[Fault]) -> Any:
    if isinstance(given, list) and place[-1] in ("cards", "counters"):
        return [_known_fields(model, item, (*place, index), faults) for index, item in enumerate(given)]
    if model is Scenario and isinstance(given, str | dict):
        told = {"story": given} if isinstance(given, str) else given
        given = {**told, "id": told.get("id") or "scenario"}
    if not isinstance(given, dict):
        return given
    fields, names = {}, [*model.model_fields, *(() if place else STATED_GROUPS)]
    missing = [name for name in names if name not in given]
    for key, value in given.items():
        if key in model.model_fields:
            fields[key] = _known_fields(_PARTS[key], value, (*place, key), faults) if key in _PARTS else value
        elif key not in names and (meant := get_close_matches(key.lower(), missing, 1, _LIKE_A_TYPO)):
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
