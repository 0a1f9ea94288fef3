"""A hand as the text in the desk's form. It is kept as typed, so a half-made edit is never lost."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from workbench.engine.editing.edits import Fault
from workbench.games.testimony.content.pieces import Card, Claim, Counter, Hand, Scenario
from workbench.ui.kit.surface import Event

Form = dict[str, Any]
"""A hand's JSON with each claim and the scenario laid flat, and text for every number."""

_LISTS = ("concerns", "targets", "proves", "refutes")
_GROUPS = ("cards", "counters")
_TERMS = ("id", "name", "difficulty", "resistance", "turns", "cards_per_turn", "concerns")
_STORY = ("story", "opening", "granted")


def form_of(hand: Hand) -> Form:
    story = hand.scenario or Scenario(id=hand.id)
    return {
        **_as_text({name: getattr(hand, name) for name in _TERMS}),
        **{name: getattr(story, name) for name in _STORY},
        "counters": [counter_form(counter) for counter in hand.counters],
        "cards": [card_form(card) for card in hand.cards],
    }


def counter_form(counter: Counter) -> Form:
    return _as_text(dict(counter))


def card_form(card: Card) -> Form:
    fields = dict(card)
    claim = fields.pop("claim")
    return _as_text(fields | {name: getattr(claim, name, None) for name in Claim.model_fields})


def filled_in(form: Form, event: Event, prefix: str = "") -> Form:
    """`form` with what the browser holds. An input is named by its path, and ids have none."""
    filled = dict(form)
    for key, value in form.items():
        if key in _GROUPS:
            filled[key] = [filled_in(item, event, f"{key}.{place}.") for place, item in enumerate(value)]
        elif key in _LISTS:
            filled[key] = list(event.fields.get(prefix + key, ()))
        elif prefix + key in event.fields:
            filled[key] = event.text(prefix + key)
    return filled


def hand_data(form: Form) -> dict[str, Any]:
    data = {key: value for key, value in form.items() if key not in _STORY}
    data["cards_per_turn"] = form["cards_per_turn"].strip() or None
    if any(form[name] for name in _STORY):
        data["scenario"] = {"id": form["id"], "name": form["name"], **{name: form[name] for name in _STORY}}
    data["cards"] = []
    for card in form["cards"]:
        claim = {name: card[name] for name in Claim.model_fields if card[name].strip()}
        data["cards"].append(
            {k: v for k, v in card.items() if k not in Claim.model_fields} | {"claim": claim or None}
        )
    return data


def input_name(fault: Fault) -> str:
    """The input that a fault belongs to, or nothing if it concerns the whole hand."""
    steps = [str(step) for step in fault.place if step not in ("claim", "scenario")]
    return ".".join(steps[:3] if steps and steps[0] in _GROUPS else steps[:1])


def unused_id(stem: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(name for number in count(1) if (name := f"{stem}_{number}") not in used)


def _as_text(fields: dict[str, Any]) -> Form:
    return {
        key: list(value) if key in _LISTS else "" if value is None else str(value)
        for key, value in fields.items()
    }
