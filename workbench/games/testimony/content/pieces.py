"""Cards, counters, scenarios and hands, as content files and designers write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from operator import not_
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, StringConstraints, ValidationInfo
from pydantic.functional_validators import AfterValidator, BeforeValidator, field_validator, model_validator

from workbench.engine.editing.spellings import as_time, items
from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.meaning import Owner

ProofName = Literal["IDENTITY", "ALERTNESS", "LOCATION", "INTENT", "LIVENESS"]
TrustName = Literal["VERIFIED", "PLAUSIBLE", "SKETCHY"]
TypeName = Literal["trap", "counter_heavy", "corroboration", "eat_the_contest", "tight_margins", "scrutiny"]
PreviewName = Literal["all", "damage", "none"]

PROOFS: tuple[ProofName, ...] = get_args(ProofName)
TRUSTS: tuple[TrustName, ...] = get_args(TrustName)
DIFFICULTIES = ("tutorial", "easy", "normal", "hard", "expert")
"""The first release's. A design may have others."""
TYPES: tuple[TypeName, ...] = get_args(TypeName)

MOST_CARDS_IN_HAND = 10
MOST_CARDS_WITH_EFFECTS = 8
"""The search over a hand with effects is not compiled."""
MOST_COUNTERS_IN_HAND = 6
MOST_POWER = 999
MOST_RESISTANCE = 9999
MOST_TURNS = 99
LONGEST_NAME = 120
LONGEST_PROSE = 600
LONGEST_EFFECT = 200

_NOTHING = ("", "NONE", "NULL", "N/A")
_DAY = 24 * 60
_NOON = 12 * 60
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?")


def night_minute(clock: str) -> int:
    """Minutes since noon, so that 23:58 comes just before 00:01."""
    return (int(clock[:2]) * 60 + int(clock[3:]) - _NOON) % _DAY


def clock_time(minute: int) -> str:
    hours, minutes = divmod((minute + _NOON) % _DAY, 60)
    return f"{hours:02}:{minutes:02}"


def spoken(keyword: str) -> str:
    """`LIVING_ROOM` as it stands in a sentence."""
    return keyword.replace("_", " ").lower()


def _clock(text: str) -> str:
    match = _CLOCK.fullmatch(as_time(text.strip()))
    if not match:
        raise InputError(f"Must be a time from 00:00 to 23:59, not {quoted(text)}.")
    return f"{int(match[1]):02}:{match[2]}"


def keyword(given: object) -> object:
    """`Living room.` as `LIVING_ROOM`, and the usual ways of writing nothing as None."""
    if not isinstance(given, str):
        return given
    word = "_".join(re.sub("[-–—]", " ", unicodedata.normalize("NFKC", given)).upper().rstrip(". ").split())
    return None if word in _NOTHING else word


def _id(text: str) -> str:
    if re.search(r"[+;,\x00-\x1f]", text):
        raise InputError(f"{quoted(text)} cannot be an id: + ; and , separate ids in moves and lists.")
    return text


def _not_a_switch(given: object) -> object:
    if isinstance(given, bool):
        raise InputError(f"Must be a whole number, not {str(given).lower()}.")
    return given


def _listed(given: object) -> object:
    return items(given) if isinstance(given, str) else given


def _once_each(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _understood(owner: Owner, text: str) -> str:
    if not keyword(text):
        return ""
    effects_of(text, owner)
    return text


def require_distinct_ids(kind: str, items: Iterable[Any]) -> None:
    seen = set()
    for item in items:
        if item.id in seen:
            raise InputError(f"Two {kind} have the id {quoted(item.id)}. Give each its own.")
        seen.add(item.id)


_trimmed = partial(StringConstraints, strip_whitespace=True)
Id = Annotated[str, _trimmed(min_length=1, max_length=60), AfterValidator(_id)]
Ids = Annotated[tuple[Id, ...], Field(max_length=60), BeforeValidator(_listed), AfterValidator(_once_each)]
Name = Annotated[str, _trimmed(max_length=LONGEST_NAME)]
Prose = Annotated[str, _trimmed(max_length=LONGEST_PROSE)]
Night = Annotated[Name, AfterValidator(str.lower), Field(exclude_if=not_)]
"""A name for cards that tell one story at one hour. It is not written out if empty, so older ids hold."""
_Effect = Annotated[str, _trimmed(max_length=LONGEST_EFFECT), Field(exclude_if=not_)]
"""Like a night, it is not written out if empty."""
CardEffect = Annotated[_Effect, AfterValidator(partial(_understood, "card"))]
CounterEffect = Annotated[_Effect, AfterValidator(partial(_understood, "counter"))]
DifficultyEffect = Annotated[_Effect, AfterValidator(partial(_understood, "difficulty"))]
Clock = Annotated[str, AfterValidator(_clock)]
Keyword = Annotated[Name, BeforeValidator(keyword)]
OptionalKeyword = Annotated[Name | None, BeforeValidator(keyword)]
Proofs = Annotated[
    tuple[Annotated[ProofName, BeforeValidator(keyword)], ...],
    Field(max_length=20),
    BeforeValidator(_listed),
    AfterValidator(_once_each),
]
Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Power = Annotated[Whole, Field(ge=0, le=MOST_POWER)]


class Piece(Settings):
    """A null stands for a field left out, and a piece with no name goes by its id."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        present = {key: value for key, value in given.items() if value is not None}
        if not present.get("name") and isinstance(present.get("id"), str | int):
            present["name"] = present["id"]
        return present


class Claim(Piece):
    start: Annotated[Clock, "HH:MM. A night runs from noon to noon, so 23:58 comes before 00:01."]
    end: Annotated[Clock, "HH:MM, never before the start."]
    location: Annotated[OptionalKeyword, "A place, such as KITCHEN."] = None
    state: Annotated[OptionalKeyword, "A state, such as ASLEEP."] = None

    @field_validator("end")
    @classmethod
    def _runs_forwards(cls, end: str, info: ValidationInfo) -> str:
        start = info.data.get("start", end)
        if night_minute(end) < night_minute(start):
            raise InputError(
                f"It ends at {end}, before it starts at {start}. A night runs from noon to noon."
            )
        return end


class CardFace(Piece):
    """All of a card but its power."""

    id: Annotated[Id, "Its name in moves."]
    name: Annotated[Name, "Its title."] = ""
    source: Annotated[Name, "Where the evidence comes from."] = ""
    flavor: Annotated[Prose, "A line of story."] = ""
    proves: Annotated[Proofs, "The proofs that it offers."] = ()
    trust: Annotated[TrustName, BeforeValidator(keyword), "Only SKETCHY counts: it adds scrutiny."] = (
        "VERIFIED"
    )
    claim: Annotated[Claim | None, "What it says of the night, which may contradict or corroborate."] = None
    refutes: Annotated[
        Ids, "The ids of the counters that it refutes. Ignore any that this puzzle lacks."
    ] = ()
    tell: Annotated[Name, "For a trap, the words that give it away. Show them only after the game."] = ""
    effect: Annotated[CardEffect, "A rule of its own, in words to show on the card. Left out if none."] = ""

    @field_validator("claim", mode="before")
    @classmethod
    def _empty_is_none(cls, claim: object) -> object:
        return None if isinstance(claim, dict) and not any(claim.values()) else claim

    def fits(self, kinds: Iterable[Iterable[str]], own: "CardFace | None") -> bool:
        """Whether an effect of the card `own` that names these kinds means this one."""
        return all(any(self.is_kind(kind, own) for kind in group) for group in kinds)

    def is_kind(self, kind: str, own: "CardFace | None" = None) -> bool:
        if kind.startswith("not "):
            return not self.is_kind(kind.removeprefix("not "), own)
        traits = _traits(self)
        if kind in traits and own:
            return bool(traits[kind]) and traits[kind] == _traits(own)[kind]
        if kind.startswith('"'):
            return _bare(kind) in {_bare(name) for name in (self.id, self.name, *traits.values()) if name}
        if kind == "refutation":
            return bool(self.refutes)
        return kind in (self.trust, *self.proves, traits["same_place"], traits["same_state"])


def _traits(card: CardFace) -> dict[str, str | None]:
    place, state = (card.claim.location, card.claim.state) if card.claim else (None, None)
    return {"same_place": place, "same_state": state, "same_trust": card.trust, "same_source": card.source}


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


class Card(CardFace):
    power: Annotated[Power, "The damage that it deals when it is not contested."]

    @property
    def readable_tell(self) -> str:
        """A hand's prose is optional, so its tell may quote words that are gone."""
        text = f"{self.name}\n{self.source}\n{self.flavor}"
        return self.tell if self.tell.casefold() in text.casefold() else ""


class DeckCard(CardFace):
    min_power: Power
    max_power: Power
    scenarios: Ids = ()
    """Where it may be dealt. Empty means in every scenario."""
    night: Night = ""

    @field_validator("tell")
    @classmethod
    def _can_be_read(cls, tell: str, info: ValidationInfo) -> str:
        parts = (info.data.get(part, tell) for part in ("name", "source", "flavor"))
        if not any(tell.casefold() in part.casefold() for part in parts):
            raise InputError(f"The tell {quoted(tell)} must quote the card's name, source or flavor.")
        if tell and info.data.get("claim", True) is None:
            raise InputError("A card with a tell is a trap, so it needs a claim to contradict others with.")
        return tell

    @field_validator("max_power")
    @classmethod
    def _range_runs_upwards(cls, most: int, info: ValidationInfo) -> int:
        if most < info.data.get("min_power", most):
            raise InputError(f"It is {most}, which is below the min power, {info.data['min_power']}.")
        return most

    @field_validator("refutes")
    @classmethod
    def _refutes_without_a_claim(cls, refutes: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if refutes and info.data.get("claim"):
            raise InputError("A card that refutes a counter has no claim. Clear one or the other.")
        return refutes


class Counter(Piece):
    id: Annotated[Id, "Its id, which cards refute."]
    name: Annotated[Name, "Its title."] = ""
    targets: Annotated[Proofs, "It contests a card that proves any of these."] = ()
    objection: Annotated[Prose, "What AURA says on raising it."] = ""
    effect: Annotated[CounterEffect, "A rule of its own, in words to show with it. Left out if none."] = ""


class Scenario(Piece):
    id: Annotated[Id, "Its id."]
    name: Annotated[Name, "Its title."] = ""
    story: Annotated[Prose, "What the player wants, and why."] = ""
    opening: Annotated[Prose, "AURA's refusal, which starts the game."] = ""
    granted: Annotated[Prose, "What she says on giving way."] = ""
    night: Annotated[Night, "Scenarios of one night share their cards."] = ""


def cards_by_scenario(deck: Sequence[DeckCard], scenarios: Iterable[Scenario]) -> dict[str, list[int]]:
    """The places in the deck of the cards that each may deal. One that names no night takes the fullest."""
    nights = [card.night for card in deck if card.night]
    fullest = max(sorted(set(nights)), key=nights.count, default="")
    return {
        scenario.id: [
            place
            for place, card in enumerate(deck)
            if card.night in ("", scenario.night or fullest)
            and (not card.scenarios or scenario.id in card.scenarios)
        ]
        for scenario in scenarios
    }


class Hand(Piece):
    """One puzzle, dealt or written by a designer."""

    id: Annotated[Id, "The id of its scenario, or of a written hand. Many puzzles may share it."] = "hand"
    name: Annotated[Name, "Its title."] = ""
    difficulty: Annotated[Name, "The name of its difficulty."] = "normal"
    type: Annotated[TypeName | None, "What it was dealt to be. It gives the idea away."] = None
    scenario: Annotated[Scenario | None, "The story around it."] = None
    resistance: Annotated[Whole, Field(ge=1, le=MOST_RESISTANCE), "The damage needed to win."]
    turns: Annotated[Whole, Field(ge=1, le=MOST_TURNS), "The most submissions that the player may make."]
    cards_per_turn: Annotated[Whole, Field(ge=1, le=8)] | None = Field(None, exclude_if=not_)
    preview: PreviewName | None = Field(None, exclude_if=not_)
    effect: Annotated[DifficultyEffect, "A rule of every turn, in words to show. Left out if none."] = ""
    """These three are the difficulty's if left out."""
    concerns: Annotated[Proofs, "The proofs that AURA wants."] = ()
    counters: Annotated[
        tuple[Counter, ...], Field(max_length=MOST_COUNTERS_IN_HAND), "In the order that AURA raises them."
    ] = ()
    cards: Annotated[
        tuple[Card, ...], Field(min_length=1, max_length=MOST_CARDS_IN_HAND), "The hand, in order."
    ]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        require_distinct_ids("cards", self.cards)
        require_distinct_ids("counters", self.counters)
        self.require_room_for(self.effect)
        return self

    def has_effects(self, of_difficulty: str) -> bool:
        return any([of_difficulty, *(it.effect for it in self.cards), *(it.effect for it in self.counters)])

    def require_room_for(self, of_difficulty: str) -> None:
        if len(self.cards) > MOST_CARDS_WITH_EFFECTS and self.has_effects(of_difficulty):
            raise InputError(
                f"A hand with an effect, its difficulty's included, holds at most {MOST_CARDS_WITH_EFFECTS} "
                f"cards, and {quoted(self.name or self.id)} has {len(self.cards)}."
            )

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        return tuple(card for place, card in enumerate(self.cards) if mask >> place & 1)

    def mask_of(self, cards: Iterable[Card]) -> int:
        ids = {card.id for card in cards}
        return sum(1 << place for place, card in enumerate(self.cards) if card.id in ids)
