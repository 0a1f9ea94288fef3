"""The keys of a shipped hand, and of a state in its test vectors."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from workbench.games.testimony.content.effects.meaning import (
    Action,
    CardSet,
    CounterSet,
    Number,
    Owner,
    Timing,
)
from workbench.games.testimony.content.pieces import Hand, PreviewName
from workbench.games.testimony.content.settings import Contradictions, Rules
from workbench.games.testimony.play.effects import HandEffect, Tally
from workbench.games.testimony.play.referee import picked
from workbench.players.publisher import Record

_UNLESS_EMPTY: Any = Field([], exclude_if=lambda items: not items)


class Count(Record):
    of: Annotated[CardSet | CounterSet | Number, "A set or a number of the turn. See Effects."]
    among: Annotated[list[str] | None, "For a set, the ids of the cards or counters that count."]


class Bound(Count):
    least: Annotated[int, "The count must be at least this."]
    most: Annotated[int | None, "And at most this, unless it is null."]


class Effect(Record):
    owner: Annotated[Owner, "What has the effect."]
    id: Annotated[str, "That card's or counter's id."]
    when: Annotated[list[list[Bound]], "It happens if all the bounds of any one of these lists hold."]
    does: Annotated[Action, "See Effects."]
    amount: Annotated[int, "By how much."]
    proof: Annotated[str, "For prove, the concern that it addresses."]
    cards: Annotated[Count | None, "The cards that it is done to."]
    per: Annotated[Count | None, "It happens once for each of these, or once if this is null."]
    every: Annotated[int, "How many of them make one time."]
    most_times: Annotated[int | None, "A limit on the times."]
    timing: Annotated[Timing, "This turn, the next one, or every later one."]


def effect_data(tied: HandEffect, hand: Hand) -> dict[str, Any]:
    def count(tally: Tally) -> dict[str, Any]:
        pieces = hand.counters if tally.of in get_args(CounterSet) else hand.cards
        among = None if tally.among is None else [piece.id for piece in picked(pieces, tally.among)]
        return {"of": tally.of, "among": among}

    when = [[count(it) | {"least": least, "most": most} for it, least, most in group] for group in tied.when]
    counts = {"when": when, "per": tied.per and count(tied.per), "cards": tied.cards and count(tied.cards)}
    return Effect.data(**{**tied.source._asdict(), **tied.effect._asdict(), **counts})


class Puzzle(Hand):
    cards_per_turn: Annotated[int, "The most cards in one submission."]
    preview: Annotated[PreviewName, "What to show of a submission before it is made. Left out if all."] = (
        Field("all", exclude_if=lambda name: name == "all")
    )
    rules: Annotated[Rules, "The numbers of a turn."]
    contradictions: Annotated[Contradictions, "How far apart two claims must be."]
    effects: Annotated[list[Effect], "Every effect, as data to carry out. Left out if none."] = _UNLESS_EMPTY
    solution: Annotated[list[str], "The moves of a best win."]
    brute_force: Annotated[bool, "Whether it can be won with no refutation. A client does not need it."]
    fairness: Annotated[dict[str, Any], "What the workbench's checks asked of it. A client does not need it."]


class Turn(Record):
    cards: Annotated[list[str], "Its cards' ids, in the order of the hand."]
    damage: Annotated[int, "All that it added: restored power, the cards and the bonus."]
    scrutiny: Annotated[int, "What it added."]
    contested: Annotated[list[str], "The ids of its contested cards, in the order of the hand."]
    raised: Annotated[str | None, "The id of the counter that AURA raised."]
    also_raised: Annotated[list[str], "Any more that an effect had her raise. Left out if none."] = (
        _UNLESS_EMPTY
    )
    refuted: Annotated[list[str], "The ids of the counters that it newly refuted, in the puzzle's order."]
    corroborated: Annotated[bool, "Whether two of its cards corroborate."]


class State(Record):
    lost_by: Annotated[Literal["scrutiny", "stuck", "turns"] | None, "Why the game was lost."]
    damage: Annotated[int, "The total so far, overkill included."]
    scrutiny: Annotated[int, "The total so far. It may pass the cap."]
    turns_used: Annotated[int, "The submissions that were not refused."]
    open_concerns: Annotated[list[str], "Those not yet addressed, in the puzzle's order."]
    last_turn: Annotated[Turn | None, "The last submission that was not refused."]
