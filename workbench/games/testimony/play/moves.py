"""Submissions as the player names them: read from text, checked, and played or refused."""

from workbench.engine.errors import IllegalAction, InputError, quoted, unknown_name
from workbench.games.testimony.content.pieces import Card
from workbench.games.testimony.play.contradictions import Severity
from workbench.games.testimony.play.rules import State, work_out
from workbench.games.testimony.play.wording import explain

Submission = tuple[str, ...]
"""Card ids, in any order."""


class Blocked(IllegalAction):
    """The submission has a MAJOR contradiction. No turn is spent."""


def read_move(move: str) -> Submission:
    ids = tuple(name.strip() for name in move.split("+"))
    if not all(ids):
        raise InputError(f'{quoted(move)} is not a submission. Join card ids with +, as in "face+watch".')
    return ids


def moves_of(state: State) -> str:
    """The turns so far, as `--moves` takes them."""
    return "; ".join("+".join(card.id for card in turn.cards) for turn in state.turns)


def submit(state: State, submission: Submission) -> State:
    if state.ending:
        raise IllegalAction("The game is over.")
    turn = work_out(state, chosen_cards(state, submission))
    if turn.blocked:
        reasons = [
            explain(found, state.voice) for found in turn.conflicts if found.severity is Severity.MAJOR
        ]
        raise Blocked(" ".join(reasons))
    return state.after(turn)


def chosen_cards(state: State, submission: Submission) -> tuple[Card, ...]:
    """The submission's cards in hand order, or `IllegalAction`."""
    known = [card.id for card in state.hand.cards]
    played = {card.id for card in state.played}
    for place, name in enumerate(submission):
        if name not in known:
            raise IllegalAction(str(unknown_name("card", name, known)))
        if name in played:
            raise IllegalAction(f"{quoted(name)} has been played already.")
        if name in submission[:place]:
            raise IllegalAction(f"{quoted(name)} is in the submission twice.")
    most = state.cards_per_turn
    if not 1 <= len(submission) <= most:
        allowed = "1 card" if most == 1 else f"1 to {most} cards"
        raise IllegalAction(f"A submission has {allowed}, not {len(submission)}.")
    return tuple(card for card in state.hand.cards if card.id in submission)
