"""The player's view as plain data, and the moves that it allows, for a designer's own bots."""

from typing import Any

from workbench.games.testimony.play.rules import Turn, legal_turns
from workbench.games.testimony.play.view import View


def legal_moves(view: View) -> list[str]:
    return [] if view.known.ending else [move_of(turn) for turn in legal_turns(view.known)]


def move_of(turn: Turn) -> str:
    return "+".join(card.id for card in turn.cards)


def turn_data(turn: Turn) -> dict[str, Any]:
    return {
        "move": move_of(turn),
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
        "status": "playing" if state.ending is None else "won" if state.ending == "won" else "lost",
        "resistance": hand.resistance,
        "damage": state.damage,
        "scrutiny": state.scrutiny,
        "scrutiny_cap": state.rules.scrutiny_cap,
        "turns_left": hand.turns - len(state.turns),
        "cards_per_turn": state.cards_per_turn,
        "open_concerns": list(state.open_concerns),
        "cards": [card.model_dump(mode="json", exclude={"tell"}) for card in state.unplayed],
        "counters": [
            {**counter.model_dump(mode="json"), "refuted": counter.id in state.refuted}
            for counter in hand.counters
        ],
        "hidden_counters": view.hidden_counters,
        "turns": [turn_data(turn) for turn in state.turns],
    }
