"""What the player knows."""

from dataclasses import dataclass, replace

from workbench.games.testimony.pieces import Card
from workbench.games.testimony.rules import State, Turn


@dataclass(frozen=True, slots=True)
class View:
    known: State
    """The game with its secrets taken out: the puzzle type, tells, and counters not yet shown.

    The rules run on it unchanged, which is how previews and bots work a submission out.
    """
    hidden_counters: int


def view_of(state: State) -> View:
    hand = state.hand
    shown = {*state.refuted, *(turn.raised.id for turn in state.turns if turn.raised)}
    counters = tuple(c for c in hand.counters if c.id in shown or not state.rules.hide_counters)
    faces = {card.id: card.model_copy(update={"tell": ""}) if card.tell else card for card in hand.cards}
    public = hand.model_copy(update={"type": None, "counters": counters, "cards": tuple(faces.values())})
    turns = tuple(_with_faces(turn, faces) for turn in state.turns)
    return View(replace(state, hand=public, turns=turns), len(hand.counters) - len(counters))


def _with_faces(turn: Turn, faces: dict[str, Card]) -> Turn:
    return replace(
        turn,
        cards=tuple(faces[card.id] for card in turn.cards),
        blows=tuple(replace(blow, card=faces[blow.card.id]) for blow in turn.blows),
        conflicts=tuple(
            replace(c, first=faces[c.first.id], second=faces[c.second.id]) for c in turn.conflicts
        ),
    )
