"""A turn of testimony, worked out in full so that a preview and the play itself cannot differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Literal

from workbench.engine.errors import IllegalAction, InputError, quoted, unknown_name
from workbench.engine.game import Status
from workbench.games.testimony.content.pieces import Card, Counter, Hand, PreviewName
from workbench.games.testimony.content.settings import (
    Contradictions,
    Grading,
    Rules,
    TestimonySettings,
    Voice,
    addressed_by,
)
from workbench.games.testimony.play.contradictions import Conflict, Severity, conflict, severity, shared_claim

Line = tuple[int, ...]
"""Submissions in order, each a bitmask of the hand's cards."""

Ending = Literal["won", "scrutiny", "turns", "stuck"]


class Blocked(IllegalAction):
    """The submission has a MAJOR contradiction. No turn is spent."""


@dataclass(frozen=True, slots=True)
class Blow:
    """One card's part in a turn."""

    card: Card
    damage: int
    contested: bool


@dataclass(frozen=True, slots=True)
class Turn:
    """What a submission does. If it is blocked or collapses, nothing past `scrutiny` happens."""

    cards: tuple[Card, ...]
    conflicts: tuple[Conflict, ...]
    scrutiny: int = 0
    collapsed: bool = False
    refuted: tuple[Counter, ...] = ()
    restored: int = 0
    raised: Counter | None = None
    blows: tuple[Blow, ...] = ()
    corroborated_on: str | None = None
    bonus: int = 0
    addressed: tuple[str, ...] = ()

    @property
    def move(self) -> str:
        return move_of(self.cards)

    @property
    def blocked(self) -> bool:
        return any(found.severity is Severity.MAJOR for found in self.conflicts)

    @property
    def damage(self) -> int:
        return self.restored + sum(blow.damage for blow in self.blows) + self.bonus


@dataclass(frozen=True, slots=True)
class State:
    hand: Hand
    cards_per_turn: int
    preview: PreviewName
    rules: Rules
    table: Contradictions
    voice: Voice
    grading: Grading
    turns: tuple[Turn, ...] = ()

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(card for turn in self.turns for card in turn.cards)

    @property
    def unplayed(self) -> tuple[Card, ...]:
        gone = {card.id for card in self.played}
        return tuple(card for card in self.hand.cards if card.id not in gone)

    @property
    def playable(self) -> tuple[Card, ...]:
        """The unplayed cards that the story so far does not rule out."""
        clashes = _clashes(self.hand, self.table)
        ruled_out = {name for card in self.played for name in (card.id, *clashes[card.id])}
        return tuple(card for card in self.hand.cards if card.id not in ruled_out)

    @property
    def damage(self) -> int:
        return sum(turn.damage for turn in self.turns)

    @property
    def scrutiny(self) -> int:
        return sum(turn.scrutiny for turn in self.turns)

    @property
    def refuted(self) -> tuple[str, ...]:
        return tuple(counter.id for turn in self.turns for counter in turn.refuted)

    @property
    def open_concerns(self) -> tuple[str, ...]:
        addressed = {proof for turn in self.turns for proof in turn.addressed}
        return tuple(concern for concern in self.hand.concerns if concern not in addressed)

    @property
    def ending(self) -> Ending | None:
        if self.scrutiny >= self.rules.scrutiny_cap:
            return "scrutiny"
        if self.damage >= self.hand.resistance and not self.open_concerns:
            return "won"
        if not self.playable:
            return "stuck"
        return "turns" if len(self.turns) >= self.hand.turns else None

    @property
    def status(self) -> Status:
        return "playing" if (ending := self.ending) is None else "won" if ending == "won" else "lost"

    def contested_by(self, counter: Counter) -> tuple[Blow, ...]:
        raised = [turn for turn in self.turns if turn.raised and turn.raised.id == counter.id]
        return tuple(blow for turn in raised for blow in turn.blows if blow.contested)

    def held_by(self, counter: Counter) -> int:
        """The power that this counter has taken, which refuting it gives back."""
        return sum(blow.card.power - blow.damage for blow in self.contested_by(counter))

    def after(self, turn: Turn) -> "State":
        return replace(self, turns=(*self.turns, turn))


def opening(settings: TestimonySettings, hand: Hand) -> State:
    settings, terms = settings.at(hand.difficulty), (settings.cards_per_turn(hand), settings.preview(hand))
    return State(hand, *terms, settings.rules, settings.contradictions, settings.voice, settings.grading)


def percent_of(amount: int, percent: int) -> int:
    """Rounded up, in whole numbers: floats would make 110% of 50 come to 56."""
    return (amount * percent + 99) // 100


def work_out(state: State, cards: Sequence[Card]) -> Turn:
    rules = state.rules
    pairs = [*((earlier, card) for earlier in state.played for card in cards), *combinations(cards, 2)]
    turn = Turn(tuple(cards), tuple(filter(None, (conflict(*pair, state.table) for pair in pairs))))
    if turn.blocked:
        return turn
    sketchy = sum(card.trust == "SKETCHY" for card in cards)
    scrutiny = len(turn.conflicts) * rules.minor_scrutiny + sketchy * rules.sketchy_scrutiny
    if state.scrutiny + scrutiny >= rules.scrutiny_cap:
        return replace(turn, scrutiny=scrutiny, collapsed=True)
    return replace(on_trust(state, cards), conflicts=turn.conflicts, scrutiny=scrutiny)


def on_trust(state: State, cards: Sequence[Card]) -> Turn:
    """What the cards would do if AURA did not check their story."""
    rules = state.rules
    standing = [counter for counter in state.hand.counters if counter.id not in state.refuted]
    answered = {name for card in cards for name in card.refutes}
    refuted = tuple(counter for counter in standing if counter.id in answered)
    raised = next(
        (c for c in standing if c.id not in answered and any(_targets(c, card) for card in cards)), None
    )
    blows = tuple(
        Blow(card, percent_of(card.power, rules.contested_percent), True)
        if raised and _targets(raised, card)
        else Blow(card, card.power, False)
        for card in cards
    )
    shared = next(filter(None, (shared_claim(a.claim, b.claim) for a, b in combinations(cards, 2))), None)
    proved = {proof for card in cards for proof in addressed_by(card, state.table)}
    return Turn(
        tuple(cards),
        (),
        refuted=refuted,
        restored=sum(map(state.held_by, refuted)),
        raised=raised,
        blows=blows,
        corroborated_on=shared,
        bonus=percent_of(sum(blow.damage for blow in blows), rules.corroboration_percent) if shared else 0,
        addressed=tuple(concern for concern in state.open_concerns if concern in proved),
    )


def played_out(state: State, line: Line) -> State:
    for cards in line:
        state = state.after(work_out(state, state.hand.cards_in(cards)))
    return state


def legal_moves(state: State) -> list[str]:
    """Every submission that is not blocked, in the order in which the compiled players try them."""
    clashes, most = _clashes(state.hand, state.table), state.cards_per_turn
    found: list[tuple[str, ...]] = [()]
    for name in (card.id for card in state.playable):
        found += [(*ids, name) for ids in found if len(ids) < most and clashes[name].isdisjoint(ids)]
    return ["+".join(ids) for ids in found[1:]]


def move_of(cards: Sequence[Card]) -> str:
    return "+".join(card.id for card in cards)


def read_move(move: str) -> list[str]:
    """Card ids, in any order."""
    ids = [name.strip() for name in move.split("+")]
    if not all(ids):
        raise InputError(f'{quoted(move)} is not a submission. Join card ids with +, as in "face+watch".')
    return ids


def chosen_cards(state: State, ids: Sequence[str]) -> list[Card]:
    """A submission's cards in hand order, or `IllegalAction`."""
    known = [card.id for card in state.hand.cards]
    played = {card.id for card in state.played}
    for place, name in enumerate(ids):
        if name not in known:
            raise IllegalAction(str(unknown_name("card", name, known)))
        if name in played:
            raise IllegalAction(f"{quoted(name)} has been played already.")
        if name in ids[:place]:
            raise IllegalAction(f"{quoted(name)} is in the submission twice.")
    if len(ids) > (most := state.cards_per_turn):
        allowed = "1 card" if most == 1 else f"1 to {most} cards"
        raise IllegalAction(f"A submission has {allowed}, not {len(ids)}.")
    return [card for card in state.hand.cards if card.id in ids]


@lru_cache(maxsize=256)
def _clashes(hand: Hand, table: Contradictions) -> dict[str, set[str]]:
    """By id, the cards with a MAJOR contradiction against each."""
    found: dict[str, set[str]] = {card.id: set() for card in hand.cards}
    for first, second in combinations(hand.cards, 2):
        if severity(first.claim, second.claim, table) is Severity.MAJOR:
            found[first.id].add(second.id)
            found[second.id].add(first.id)
    return found


def _targets(counter: Counter, card: Card) -> bool:
    return any(proof in counter.targets for proof in card.proves)
