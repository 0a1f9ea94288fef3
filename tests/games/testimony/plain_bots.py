"""The first release's bots on the plain rules: the twin of the compiled player at those skill."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from tests.games.testimony.hands import legal_turns
from workbench.games.testimony.content.settings import addressed_by
from workbench.games.testimony.play.contradictions import Severity, severity
from workbench.games.testimony.play.rules import State, Turn, work_out
from workbench.games.testimony.play.view import View


def greedy(view: View) -> str:
    return max(legal_turns(view.known), key=partial(_damage, view.known)).move


def cautious(view: View) -> str:
    state = view.known
    read = [card.id for card in state.hand.cards]
    return min(legal_turns(state), key=lambda turn: (_risk(state, turn, read), -_damage(state, turn))).move


def novice(read: Collection[str], view: View) -> str:
    """`read` names the cards whose claims and trust this novice has taken in."""
    state, turns = view.known, legal_turns(view.known)
    return min(turns, key=lambda turn: (_risk(state, turn, read), -sum(c.power for c in turn.cards))).move


def optimal(view: View) -> str:
    from workbench.games.testimony.solver.solver import prospects

    line = prospects(view.known).best
    return work_out(view.known, view.known.hand.cards_in(line[0])).move if line else cautious(view)


def _damage(state: State, turn: Turn) -> int:
    """What the submission is worth to a player who does not see the collapse coming."""
    uncapped = replace(state, rules=state.rules.model_copy(update={"scrutiny_cap": 999}))
    return work_out(uncapped, turn.cards).damage if turn.collapsed else turn.damage


def _risk(state: State, turn: Turn, read: Collection[str]) -> tuple[bool, int, int]:
    """Whether a concern becomes unprovable, the scrutiny taken, and how many cards are shut out."""
    story = [card for card in (*state.played, *turn.cards) if card.id in read]
    shut_out = [
        card
        for card in state.hand.cards
        if card.id in read
        and any(severity(card.claim, told.claim, state.table) is Severity.MAJOR for told in story)
    ]
    provable = {
        p for card in state.hand.cards if card not in shut_out for p in addressed_by(card, state.table)
    }
    minors = sum(found.first.id in read and found.second.id in read for found in turn.conflicts)
    sketchy = sum(card.trust == "SKETCHY" and card.id in read for card in turn.cards)
    scrutiny = minors * state.rules.minor_scrutiny + sketchy * state.rules.sketchy_scrutiny
    return not provable.issuperset(state.hand.concerns), scrutiny, len(shut_out)
