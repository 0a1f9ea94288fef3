"""The keys of a shipped hand, and of a state in its test vectors."""

from typing import Annotated, Any, Literal

from pydantic import Field

from workbench.games.testimony.content.pieces import Hand, PreviewName
from workbench.games.testimony.content.settings import Contradictions, Rules
from workbench.players.publisher import Record


class Puzzle(Hand):
    cards_per_turn: Annotated[int, "The most cards in one submission."]
    preview: Annotated[PreviewName, "What to show of a submission before it is made. Left out if all."] = (
        Field("all", exclude_if=lambda name: name == "all")
    )
    rules: Annotated[Rules, "The numbers of a turn."]
    contradictions: Annotated[Contradictions, "How far apart two claims must be."]
    solution: Annotated[list[str], "The moves of a best win."]
    brute_force: Annotated[bool, "Whether it can be won with no refutation. A client does not need it."]
    fairness: Annotated[dict[str, Any], "What the workbench's checks asked of it. A client does not need it."]


class Turn(Record):
    cards: Annotated[list[str], "Its cards' ids, in the order of the hand."]
    damage: Annotated[int, "All that it added: restored power, the cards and the bonus."]
    scrutiny: Annotated[int, "What it added."]
    contested: Annotated[list[str], "The ids of its contested cards, in the order of the hand."]
    raised: Annotated[str | None, "The id of the counter that AURA raised."]
    refuted: Annotated[list[str], "The ids of the counters that it newly refuted, in the puzzle's order."]
    corroborated: Annotated[bool, "Whether two of its cards corroborate."]


class State(Record):
    lost_by: Annotated[Literal["scrutiny", "stuck", "turns"] | None, "Why the game was lost."]
    damage: Annotated[int, "The total so far, overkill included."]
    scrutiny: Annotated[int, "The total so far. It may pass the cap."]
    turns_used: Annotated[int, "The submissions that were not refused."]
    open_concerns: Annotated[list[str], "Those not yet addressed, in the puzzle's order."]
    last_turn: Annotated[Turn | None, "The last submission that was not refused."]
