"""A turn of testimony, worked out in full so that a preview and the play itself cannot differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, combinations

from workbench.engine.errors import IllegalAction, InputError, quoted, unknown_name
from workbench.engine.game import Status
from workbench.games.testimony.content import settings as content
from workbench.games.testimony.content.effects.meaning import Effect
from workbench.games.testimony.content.pieces import Card, Counter, Hand, PreviewName
from workbench.games.testimony.play.contradictions import Conflict, Severity, conflict, shared_claim
from workbench.games.testimony.play.effects import Source
from workbench.games.testimony.play.referee import Ending, Heeded, Referee, Step, Story, mask_of, picked

Line = tuple[int, ...]
"""Submissions in order, each a bitmask of the hand's cards."""

_UNTOLD = Story()
_referee_for = lru_cache(maxsize=256)(Referee)


class Blocked(IllegalAction):
    """The submission has a MAJOR contradiction. No turn is spent."""


@dataclass(frozen=True, slots=True)
class Blow:
    """One card's part in a turn."""

    card: Card
    power: int
    """After effects."""
    damage: int
    contested_by: Counter | None

    @property
    def contested(self) -> bool:
        return self.contested_by is not None


@dataclass(frozen=True, slots=True)
class Happening:
    """An effect's part in a turn."""

    source: Source
    name: str
    effect: Effect
    times: int
    waits: bool
    """It is set to happen on a later turn."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What a submission does. If it is blocked or collapses, nothing past `collapsed` happens."""

    cards: tuple[Card, ...]
    conflicts: tuple[Conflict, ...]
    scrutiny: int = 0
    effects: tuple[Happening, ...] = ()
    collapsed: bool = False
    refuted: tuple[Counter, ...] = ()
    restored: int = 0
    raised: tuple[Counter, ...] = ()
    blows: tuple[Blow, ...] = ()
    corroborated_on: str | None = None
    bonus_percent: int = 0
    bonus: int = 0
    direct: int = 0
    """Damage from effects."""
    addressed: tuple[str, ...] = ()
    story: Story = _UNTOLD
    """Where it leaves the game, less the refuted counters, whose places would tell of hidden ones."""

    @property
    def move(self) -> str:
        return "+".join(card.id for card in self.cards)

    @property
    def blocked(self) -> bool:
        return any(found.severity is Severity.MAJOR for found in self.conflicts)

    @property
    def damage(self) -> int:
        return self.restored + sum(blow.damage for blow in self.blows) + self.bonus + self.direct


@dataclass(frozen=True, slots=True)
class State:
    hand: Hand
    cards_per_turn: int
    preview: PreviewName
    effect: str
    """The difficulty's."""
    rules: content.Rules
    table: content.Contradictions
    voice: content.Voice
    grading: content.Grading
    turns: tuple[Turn, ...] = ()

    @property
    def referee(self) -> Referee:
        return _referee_for(self.hand, self.cards_per_turn, self.effect, self.rules, self.table)

    @property
    def story(self) -> Story:
        if not self.turns:
            return _UNTOLD
        gone = self.refuted
        return self.turns[-1].story._replace(refuted=mask_of(it.id in gone for it in self.hand.counters))

    @property
    def turn_limit(self) -> int:
        return max(self.hand.turns + self.story.lasting.extra_turns, len(self.turns))

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(card for turn in self.turns for card in turn.cards)

    @property
    def unplayed(self) -> tuple[Card, ...]:
        return self.hand.cards_in(~self.story.played)

    @property
    def playable(self) -> tuple[Card, ...]:
        """The unplayed cards that the story so far does not rule out."""
        played = self.story.played
        return self.hand.cards_in(~played & ~self.referee.clashes(played))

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
        referee, story = self.referee, self.story
        return referee.ending(story, len(self.turns), self.damage, referee.clashes(story.played))

    @property
    def status(self) -> Status:
        return "playing" if (ending := self.ending) is None else "won" if ending == "won" else "lost"

    def contested_by(self, counter: Counter) -> tuple[Blow, ...]:
        blows = (blow for turn in self.turns for blow in turn.blows)
        return tuple(blow for blow in blows if blow.contested_by and blow.contested_by.id == counter.id)

    def held_by(self, counter: Counter) -> int:
        """The power that this counter has taken, which refuting it gives back."""
        return sum(blow.power - blow.damage for blow in self.contested_by(counter))

    def step(self, cards: Sequence[Card], on_trust: bool = False) -> Step:
        heeded = Heeded(claims=0, trust=0) if on_trust else Heeded()
        return self.referee.step(self.story, len(self.turns), self.damage, self.hand.mask_of(cards), heeded)

    def most_cards(self, cards: Sequence[Card] = ()) -> int:
        """The size allowed to a submission of these, which effects may change."""
        return self.step(cards).most_cards if self.referee.changes_size else self.cards_per_turn

    def after(self, turn: Turn) -> "State":
        return replace(self, turns=(*self.turns, turn))


def opening(settings: content.TestimonySettings, hand: Hand) -> State:
    settings = settings.at(hand.difficulty)
    terms = settings.cards_per_turn(hand), settings.preview(hand), settings.effect(hand)
    hand.require_room_for(terms[-1])
    return State(hand, *terms, settings.rules, settings.contradictions, settings.voice, settings.grading)


def work_out(state: State, cards: Sequence[Card]) -> Turn:
    pairs = [*((earlier, card) for earlier in state.played for card in cards), *combinations(cards, 2)]
    turn = Turn(tuple(cards), tuple(filter(None, (conflict(*pair, state.table) for pair in pairs))))
    if turn.blocked:
        return turn
    step = state.step(cards)
    scrutiny = step.then.scrutiny - state.scrutiny
    if not step.collapses:
        return _told(state, step, turn.conflicts, scrutiny)
    causes = tuple(each for each in _happenings(step) if each.effect.does == "scrutiny" and not each.waits)
    story = state.story._replace(played=step.then.played, scrutiny=step.then.scrutiny, refuted=0)
    return replace(turn, scrutiny=scrutiny, effects=causes, collapsed=True, story=story)


def on_trust(state: State, cards: Sequence[Card]) -> Turn:
    """What the cards would do if AURA did not check their story."""
    return _told(state, state.step(cards, on_trust=True), (), 0)


def _happenings(step: Step) -> tuple[Happening, ...]:
    return tuple(Happening(it.source, it.name, it.effect, times, waits) for it, times, waits in step.fired)


def _told(state: State, step: Step, conflicts: tuple[Conflict, ...], scrutiny: int) -> Turn:
    hand, before, shared = state.hand, state.story, None
    cards, refuted = hand.cards_in(step.cards), picked(hand.counters, step.refuting)
    if step.is_corroborated:
        claims = filter(None, (shared_claim(a.claim, b.claim) for a, b in combinations(cards, 2)))
        shared = next(chain(claims, (it.name for it, *_ in step.fired if it.effect.does == "corroborate")))
    return Turn(
        cards,
        conflicts,
        scrutiny,
        _happenings(step),
        refuted=refuted,
        restored=sum(map(state.held_by, refuted)),
        raised=picked(hand.counters, step.raised),
        blows=tuple(
            Blow(card, power, dealt, hand.counters[taker.bit_length() - 1] if taker else None)
            for card, (power, dealt, taker) in zip(cards, step.blows, strict=True)
        ),
        corroborated_on=shared,
        bonus_percent=step.bonus_percent,
        bonus=step.bonus,
        direct=step.direct,
        addressed=picked(hand.concerns, step.then.addressed & ~before.addressed),
        story=step.then._replace(scrutiny=before.scrutiny + scrutiny, refuted=0),
    )


def played_out(state: State, line: Line) -> State:
    for cards in line:
        state = state.after(work_out(state, state.hand.cards_in(cards)))
    return state


def legal_moves(state: State) -> list[str]:
    """Every submission that is not blocked, in the order in which the compiled players try them."""
    referee, story = state.referee, state.story
    found = referee.submissions(story.played | referee.clashes(story.played))
    if referee.changes_size:
        steps = (referee.step(story, len(state.turns), state.damage, cards) for cards in found)
        found = [step.cards for step in steps if step.fits]
    return [referee.submission(cards).move for cards in found]


def read_move(move: str) -> list[str]:
    """Card ids, in any order."""
    ids = [name.strip() for name in move.split("+")]
    if not all(ids):
        raise InputError(f'{quoted(move)} is not a submission. Join card ids with +, as in "face+watch".')
    return ids


def chosen_cards(state: State, ids: Sequence[str]) -> list[Card]:
    """A submission's cards in hand order, or `IllegalAction`."""
    known, played = [card.id for card in state.hand.cards], {card.id for card in state.played}
    for place, name in enumerate(ids):
        if name not in known:
            raise IllegalAction(str(unknown_name("card", name, known)))
        if name in played:
            raise IllegalAction(f"{quoted(name)} has been played already.")
        if name in ids[:place]:
            raise IllegalAction(f"{quoted(name)} is in the submission twice.")
    cards = [card for card in state.hand.cards if card.id in ids]
    if len(ids) > (most := state.most_cards(cards)):
        allowed = "1 card" if most == 1 else f"1 to {most} cards"
        raise IllegalAction(f"A submission has {allowed}, not {len(ids)}.")
    return cards
