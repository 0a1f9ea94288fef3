"""What the player knows, also as plain data for a designer's own bots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from workbench.games.testimony.content.pieces import Card
from workbench.games.testimony.play.rules import State, Turn, on_trust, work_out
from workbench.games.testimony.play.wording import explain, what_happened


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
    shown = {*state.refuted, *(counter.id for turn in state.turns for counter in turn.raised)}
    shown |= {it.source.id for turn in state.turns for it in turn.effects if it.source.owner == "counter"}
    counters = tuple(c for c in hand.counters if c.id in shown or not state.rules.hide_counters)
    faces = {card.id: card.model_copy(update={"tell": ""}) if card.tell else card for card in hand.cards}
    public = hand.model_copy(update={"type": None, "counters": counters, "cards": tuple(faces.values())})
    turns = tuple(_with_faces(turn, faces) for turn in state.turns)
    known = replace(state, hand=public, turns=turns)
    return View(known, len(hand.counters) - len(counters), state if state.ending else None)


def _with_faces(turn: Turn, faces: dict[str, Card]) -> Turn:
    blows = tuple(replace(blow, card=faces[blow.card.id]) for blow in turn.blows)
    pairs = tuple(replace(it, first=faces[it.first.id], second=faces[it.second.id]) for it in turn.conflicts)
    return replace(turn, cards=tuple(faces[card.id] for card in turn.cards), blows=blows, conflicts=pairs)


def preview_of(known: State, cards: Sequence[Card]) -> dict[str, Any]:
    """All that the screen says of a submission before it is made. What the difficulty hides has no key."""
    if known.preview == "none":
        return {}
    return _shown(known, (work_out if known.preview == "all" else on_trust)(known, cards))


def _shown(known: State, turn: Turn) -> dict[str, Any]:
    after = known.after(turn)
    sums = {
        "damage": turn.damage,
        "blows": {blow.card.id: blow.damage for blow in turn.blows},
        "contested": [blow.card.id for blow in turn.blows if blow.contested],
        "raised": turn.raised[0].id if turn.raised else None,
        "refuted": {counter.id: known.held_by(counter) for counter in turn.refuted},
        "corroborated_on": turn.corroborated_on,
        "bonus": turn.bonus,
        "addressed": list(turn.addressed),
        "enough": after.ending == "won",
    }
    if known.referee.effects:
        sums |= {
            "effects": list(map(what_happened, turn.effects)),
            "powers": {blow.card.id: blow.power for blow in turn.blows},
            "contested_by": {blow.card.id: blow.contested_by.id for blow in turn.blows if blow.contested_by},
            "raised_too": [counter.id for counter in turn.raised[1:]],
            "bonus_percent": turn.bonus_percent,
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
    return _shown(before, known.turns[-1]) if known.turns else {}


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
        "raised": turn.raised[0].id if turn.raised else None,
        "refuted": [counter.id for counter in turn.refuted],
        "corroborated": turn.corroborated_on is not None,
        **({"also_raised": [counter.id for counter in turn.raised[1:]]} if turn.raised[1:] else {}),
        **({"effects": list(map(what_happened, turn.effects))} if turn.effects else {}),
    }


def view_data(view: View) -> dict[str, Any]:
    state, hand = view.known, view.known.hand
    return {
        "status": state.status,
        "resistance": hand.resistance,
        "damage": state.damage,
        "scrutiny": state.scrutiny,
        "scrutiny_cap": state.rules.scrutiny_cap,
        "turns_left": state.turn_limit - len(state.turns),
        "cards_per_turn": state.most_cards(),
        **({"effect": state.effect} if state.effect else {}),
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
