"""What the player knows, also as plain data for a designer's own bots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from workbench.games.testimony.content.pieces import Card
from workbench.games.testimony.play.rules import State, Turn, on_trust, work_out
from workbench.games.testimony.play.wording import explain


@dataclass(frozen=True, slots=True)
class View:
    known: State
    """The game with its secrets taken out: the type, tells and counters not yet shown.

    The rules run on it unchanged, which is how previews and bots work a submission out.
    """
    hidden_counters: int
    ended: State | None
    """The whole game, for its review, once it is over."""


def view_of(state: State) -> View:
    hand = state.hand
    shown = {*state.refuted, *(turn.raised.id for turn in state.turns if turn.raised)}
    counters = tuple(c for c in hand.counters if c.id in shown or not state.rules.hide_counters)
    faces = {card.id: card.model_copy(update={"tell": ""}) if card.tell else card for card in hand.cards}
    public = hand.model_copy(update={"type": None, "counters": counters, "cards": tuple(faces.values())})
    turns = tuple(_with_faces(turn, faces) for turn in state.turns)
    known = replace(state, hand=public, turns=turns)
    return View(known, len(hand.counters) - len(counters), state if state.ending else None)


def _with_faces(turn: Turn, faces: dict[str, Card]) -> Turn:
    return replace(
        turn,
        cards=tuple(faces[card.id] for card in turn.cards),
        blows=tuple(replace(blow, card=faces[blow.card.id]) for blow in turn.blows),
        conflicts=tuple(
            replace(c, first=faces[c.first.id], second=faces[c.second.id]) for c in turn.conflicts
        ),
    )


def preview_of(known: State, cards: Sequence[Card]) -> dict[str, Any]:
    """All that the screen says of a submission before it is made. What the difficulty hides has no key."""
    if known.preview == "none":
        return {}
    turn = (work_out if known.preview == "all" else on_trust)(known, cards)
    after = known.after(turn)
    sums = {
        "damage": turn.damage,
        "blows": {blow.card.id: blow.damage for blow in turn.blows},
        "contested": [blow.card.id for blow in turn.blows if blow.contested],
        "raised": turn.raised and turn.raised.id,
        "refuted": {counter.id: known.held_by(counter) for counter in turn.refuted},
        "corroborated_on": turn.corroborated_on,
        "bonus": turn.bonus,
        "addressed": list(turn.addressed),
        "enough": after.ending == "won",
    }
    if known.preview == "damage":
        return sums
    return sums | {
        "blocked": turn.blocked,
        "scrutiny": turn.scrutiny,
        "ending": None if turn.blocked else after.ending,
        "conflicts": conflicts_data(turn, known),
    }


def refusal_of(known: State, cards: Sequence[Card]) -> dict[str, Any]:
    """What is said of a blocked submission, whatever the preview. Empty if it is not blocked."""
    turn = work_out(known, cards)
    # A MINOR pair among them has not happened yet.
    major = [found for found in conflicts_data(turn, known) if found["severity"] == "MAJOR"]
    return {"blocked": True, "conflicts": major} if major else {}


def last_turn(known: State) -> dict[str, Any]:
    """All that it did, in the form of a full preview."""
    before = replace(known, turns=known.turns[:-1], preview="all")
    return preview_of(before, known.turns[-1].cards) if known.turns else {}


def conflicts_data(turn: Turn, state: State) -> list[dict[str, Any]]:
    """The worst first."""
    return [
        {"cards": [c.first.id, c.second.id], "severity": c.severity.name, "why": explain(c, state.voice)}
        for c in sorted(turn.conflicts, key=lambda c: -c.severity)
    ]


def turn_data(turn: Turn) -> dict[str, Any]:
    return {
        "move": turn.move,
        "cards": [card.id for card in turn.cards],
        "damage": turn.damage,
        "scrutiny": turn.scrutiny,
        "contested": [blow.card.id for blow in turn.blows if blow.contested],
        "raised": turn.raised and turn.raised.id,
        "refuted": [counter.id for counter in turn.refuted],
        "corroborated": turn.corroborated_on is not None,
    }


def view_data(view: View) -> dict[str, Any]:
    state, hand = view.known, view.known.hand
    return {
        "status": state.status,
        "resistance": hand.resistance,
        "damage": state.damage,
        "scrutiny": state.scrutiny,
        "scrutiny_cap": state.rules.scrutiny_cap,
        "turns_left": hand.turns - len(state.turns),
        "cards_per_turn": state.cards_per_turn,
        "preview": state.preview,
        "open_concerns": list(state.open_concerns),
        "cards": [card.model_dump(mode="json", exclude={"tell"}) for card in state.unplayed],
        "counters": [
            {**counter.model_dump(mode="json"), "refuted": counter.id in state.refuted}
            for counter in hand.counters
        ],
        "hidden_counters": view.hidden_counters,
        "turns": [turn_data(turn) | {"conflicts": conflicts_data(turn, state)} for turn in state.turns],
    }
