"""Every number and every piece of authored material that testimony runs on."""

from functools import lru_cache, partial
from operator import not_
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from workbench.engine.deals import Deal
from workbench.engine.editing.edits import Fault, refuse
from workbench.engine.editing.rosters import Roster, as_for, check_rosters, overrides, overriding
from workbench.engine.editing.spellings import as_one_of
from workbench.engine.errors import InputError
from workbench.engine.goals import GameSettings, with_groups_renamed, with_players_renamed
from workbench.engine.settings import (
    Settings,
    Weight,
    by_id,
    content,
    number,
    setting,
    text,
    weights,
    weights_over,
    yardstick,
)
from workbench.games.testimony.content import pieces
from workbench.games.testimony.content.pieces import PROOFS, TYPES, Hand, Keyword, Name, PreviewName, Prose

MOST_DECK_CARDS = 1000
MOST_COUNTERS = 60
MOST_SCENARIOS = 100
MOST_HANDS = 200
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
HOME = "HOME"
ANY_TYPE = "any"
DEALT = "dealt"
"""The value of the `hand` option that asks the dealer, so no written hand may have it as an id."""
_MOST_HELD = pieces.MOST_COUNTERS_IN_HAND


def _percent(title: str, description: str) -> Any:
    return number(title, description, 0, 100, step=5)


class Rules(Settings):
    scrutiny_cap: int = number("Scrutiny cap", "The player loses on reaching it.", 1, 99, slider=(1, 8))
    contested_percent: int = _percent(
        "Contested power (%)", "The share of its power that a contested card keeps."
    )
    corroboration_percent: int = number(
        "Corroboration bonus (%)",
        "Added when two cards of a submission claim the same place or state.",
        0,
        1000,
        slider=(0, 100),
        step=5,
    )
    minor_scrutiny: int = number(
        "Scrutiny for a MINOR pair", "Added for each new MINOR contradiction.", 0, 9, slider=(0, 3)
    )
    sketchy_scrutiny: int = number(
        "Scrutiny for a SKETCHY card", "Added for each SKETCHY card played.", 0, 9, slider=(0, 3)
    )
    hide_counters: bool = setting("Hide counters", "The player sees a counter only once AURA has raised it.")


class Difficulty(Settings):
    resistance: int = number(
        "Resistance", "The damage needed to win.", 1, pieces.MOST_RESISTANCE, slider=(10, 75)
    )
    turns: int = number(
        "Turn limit", "How many submissions the player gets.", 1, pieces.MOST_TURNS, slider=(1, 8)
    )
    cards_per_turn: int = number(
        "Cards a turn", "The most cards in one submission. At 1 nothing can corroborate.", 1, 8, slider=(1, 4)
    )
    preview: PreviewName = setting(
        "Preview", "What picking cards shows. With damage, contradictions show only once submitted."
    )
    effect: pieces.DifficultyEffect = text(
        "Effect",
        "A rule of every turn, in words, such as “AURA raises 2 counters”. The deck's guide shows how.",
        ("AURA raises 2 counters", "SKETCHY cards get +3 power", "AURA regains 2 resistance each turn"),
    )
    shortest_win: int = number(
        "Best line, at least (turns)",
        "Hands that can be won sooner are not dealt. Above 2 it needs fewer cards a turn.",
        1,
        8,
        slider=(1, 6),
    )
    longest_win: int = number(
        "Best line, at most (turns)", "Hands whose best line takes longer are not dealt.", 1, 8, slider=(1, 8)
    )
    random_win_floor_percent: int = number(
        "Random play wins, at least (%)", "Hands that random play wins less often are not dealt.", 0, 100
    )
    random_win_percent: int = number(
        "Random play wins, at most (%)", "Hands that random play wins more often are not dealt.", 1, 100
    )
    careless_rules_percent: int = _percent(
        "Foil careless rules (%)", "The chance that a hand is built to make two common rules of thumb lose."
    )
    careful_rules_percent: int = _percent(
        "Foil careful rules (%)",
        "The same for the rules that spot the trap and try every submission in the preview.",
    )
    concerns: int = number("Concerns", "How many proofs AURA wants.", 1, len(PROOFS))
    counters: int = number("Counters", "How many counters AURA holds.", 1, _MOST_HELD, slider=(1, 4))
    answered_percent: int = _percent(
        "Refutable counters (%)",
        "The chance that a counter after the first is dealt with a card that refutes it.",
    )
    margin: int = number(
        "Safe path margin", "How far above the resistance the main path aims.", 0, 999, slider=(5, 20)
    )
    sketchy_percent: int = _percent(
        "SKETCHY rate (%)", "The chance that the dealer reaches for a SKETCHY card."
    )
    trap_percent: int = _percent(
        "Trap rate (%)", "The chance that a hand of another type holds a trap as well."
    )
    bargain_percent: int = number(
        "Scrutiny buys a turn (%)",
        "The chance of it, in a hand of corroboration, eat the contest or tight margins.",
        0,
        100,
    )
    tidy_percent: int = number(
        "Tidy lines that win (%)",
        "The most, of lines that address every concern with the cleanest win's scrutiny and turns.",
        1,
        100,
    )
    brute_force: bool = setting("Winnable without refuting", "Some winning line must refute nothing.")
    types: Annotated[dict[str, Weight], weights_over(TYPES)] = weights(
        "Puzzle types", "How often the dealer aims at each type."
    )
    shortcut_percent: int = number(
        "Shortcut ceiling (%)", "A check fails if one of the four named shortcuts wins more.", 0, 100
    )
    searched_percent: int = number(
        "Best-rule ceiling (%)", "A check fails if the best rule that reads no claims wins more.", 0, 100
    )
    one_move_percent: int = number(
        "One-move ceiling (%)", "A check fails if more of the hands can be won in one move.", 0, 100
    )
    top_grade_percent: int = number(
        "Top-grade ceiling (%)", "A check fails if the best rule earns the top grade in more hands.", 0, 100
    )
    novice_win_percent: int = number("Novice floor (%)", "A check fails if the novice wins less.", 0, 100)
    novice_scrutiny_percent: int = number(
        "Novice scrutiny floor (%)", "A check fails if fewer of the novice's wins take scrutiny.", 0, 100
    )
    least_bargain_percent: int = number(
        "Bargain floor (%)", "A check fails if a little scrutiny wins sooner in fewer hands.", 0, 100
    )
    rules: Annotated[dict[str, Any], overriding(Rules)] = overrides("Own rules")


class Dealer(Settings):
    hand_size: int = number("Cards in a hand", "How many cards are dealt.", 4, 8)
    for_grade: bool = setting(
        "Deal for the grade",
        "The main path fits in the turns, a win needs no scrutiny, and order matters in counter-heavy hands.",
    )
    power_percent: int = number(
        "Power ranges (%)", "Scales the power range of every card.", 10, 1000, slider=(50, 200), step=5
    )
    near_miss_percent: int = _percent(
        "Near misses (%)",
        "The chance that a spare place goes to a card with a MINOR conflict against the main path.",
    )
    trap_lure: int = number(
        "Trap lure", "The most by which a trap outshines the strongest main path card.", 0, 99, slider=(0, 8)
    )
    strongest_trap_percent: int = _percent(
        "Strongest traps (%)", "The chance that a trap is dealt as the hand's strongest card."
    )
    margin_spread_percent: int = _percent(
        "Margin spread (%)", "How likely a margin is, against one a point nearer the aim."
    )
    changes: int = number(
        "Changes a hand",
        "Small changes that the dealer tries, to build a hand toward its difficulty. At 0 it only rejects.",
        0,
        100_000,
        slider=(0, 40_000),
        step=1000,
    )
    tries: int = number(
        "Tries a hand",
        "Candidates drawn before the dealer gives up.",
        100,
        20_000,
        slider=(1000, 10_000),
        step=500,
    )
    scenarios_in_turn: bool = setting(
        "Scenarios take turns", "A series has every scenario once before any comes again."
    )
    order_by_id: bool = setting("Ignore the order of rows", "Moving a row of a table then changes no deal.")


class Fairness(Settings):
    main_path_cards: int = number("Main path, fewest cards", "The smallest set that is a main path.", 1, 8)
    margin_low: int = number("Lowest margin", "Main path power minus resistance.", 0, 999, slider=(0, 20))
    margin_high: int = number("Highest margin", "Main path power minus resistance.", 0, 999, slider=(5, 30))
    mean_tolerance: float = number(
        "Mean margin tolerance",
        "How far the mean margin may lie from its aim.",
        0,
        99,
        slider=(0, 5),
        step=0.5,
    )
    distinct_cards: int = number(
        "Distinct paths differ by", "Cards in one winning line but not the other, both ways.", 1, 8
    )
    tight_overkill: int = number(
        "Tight margins, most overkill",
        "By how much a best line may exceed the resistance.",
        0,
        99,
        slider=(0, 8),
    )
    heavy_counters_low: int = number(
        "Counter-heavy, fewest counters", "A counter-heavy hand has at least this many.", 1, _MOST_HELD
    )
    heavy_counters_high: int = number(
        "Counter-heavy, most counters", "A counter-heavy hand has at most this many.", 1, _MOST_HELD
    )
    variety_percent: int = number(
        "Different hands (%)", "The share of 1,000 hands whose set of cards must be new.", 0, 100
    )

    # Left out at 0, so that the hands of earlier releases keep their uids.
    trap_rank: Annotated[int, Field(default=0, exclude_if=not_)] = number(
        "A trap is among the strongest",
        "How many cards that means. At 0 it must be as strong as any card of the main path.",
        0,
        pieces.MOST_CARDS_IN_HAND,
    )

    @model_validator(mode="after")
    def _ranges_run_upwards(self) -> Self:
        for name, noun in (("margin", "margin"), ("heavy_counters", "number of counters")):
            low, high = getattr(self, f"{name}_low"), getattr(self, f"{name}_high")
            if low > high:
                refuse([Fault((f"{name}_low",), f"The lowest {noun}, {low}, is above the highest, {high}.")])
        return self


class Gaps(Settings):
    major_below: int = number(
        "MAJOR below (min)", "A shorter gap blocks the submission.", 0, 720, slider=(0, 45)
    )
    minor_up_to: int = number(
        "MINOR up to (min)", "A gap up to and including this costs scrutiny.", 0, 720, slider=(0, 60)
    )


class Contradictions(Settings):
    asleep_awake: Gaps = setting("Asleep and awake", "One claim is ASLEEP, and the other a waking state.")
    drowsy_alert: Gaps = setting("Drowsy and alert", "One claim is DROWSY, and the other ALERT.")
    between_rooms: Gaps = setting("Two rooms", "The claims name different rooms of the home.")
    from_home: Annotated[dict[Keyword, Gaps], Field(max_length=50)] = setting(
        "From home", "One claim is at home or in a room, and the other at this place."
    )
    elsewhere: Gaps = setting("Other places", "Any other two different places.")
    rooms: Annotated[tuple[Keyword, ...], Field(max_length=50)] = content("Rooms", "Places inside HOME.")
    waking_states: Annotated[tuple[Keyword, ...], Field(max_length=50)] = content(
        "Waking states", "States that contradict ASLEEP, and let a card address ALERTNESS."
    )


def addressed_by(card: pieces.CardFace, table: Contradictions) -> tuple[str, ...]:
    """The concerns that a card settles. Proof of ALERTNESS counts only with a claim to be awake."""
    if card.claim and card.claim.state in table.waking_states:
        return card.proves
    return tuple(proof for proof in card.proves if proof != "ALERTNESS")


class Players(Settings):
    misread_percent: int = _percent(
        "Novice misreads (%)", "The chance that the novice overlooks a card's claim and trust."
    )
    for_grade: bool = setting(
        "Bots play for the grade", "A bot then takes the cleanest win that it sees, and wastes no turn."
    )
    strongest_trap_percent: int = number(
        "Strongest-trap ceiling (%)", "A check fails if more of the traps are the strongest card.", 0, 100
    )


class BotSkill(Settings):
    """One bot. They are all the same player, with more or less skill."""

    look_ahead: int = number(
        "Looks ahead (turns)",
        "At 0 it goes by printed power, at 1 it works out this turn's damage, and from 2 it plans.",
        0,
        pieces.MOST_CARDS_IN_HAND,
    )
    misread_percent: int | None = _percent(
        "Misreads (%)", "The chance that it overlooks a card's claim and trust."
    )
    """None takes `players.misread_percent`."""
    noise_percent: int = _percent("Noise (%)", "The chance each turn that it submits at random instead.")


RANDOM = "random"
"""The bottom of every ladder. It has no skill to edit, because the dealer measures hands by it."""


class Grading(Settings):
    any_scrutiny: int = number(
        "Steps for scrutiny", "Grades lost for scrutiny that could have been avoided.", 0, 9
    )
    slow_turns: int = number(
        "Most steps for turns", "Each turn more than the cleanest win needs costs a grade.", 0, 9
    )
    letters: Annotated[tuple[Name, ...], Field(min_length=1, max_length=20)] = content(
        "Grades", "From best to worst."
    )


Lines = Annotated[tuple[Prose, ...], Field(min_length=1, max_length=20)]


class Voice(Settings):
    """AURA's lines and the explanations. `$name` stands for a value filled in during play."""

    opening: Prose
    concerns: Annotated[dict[Keyword, Prose], Field(max_length=len(PROOFS))]
    accepted: Lines
    corroborated: Lines
    contested: Lines
    refuted: Lines
    minor: Lines
    sketchy: Lines
    unconvinced: Lines
    won: Prose
    lost_scrutiny: Prose
    lost_turns: Prose
    lost_stuck: Prose
    state_conflict: Prose
    place_conflict: Prose
    overlap: Prose
    gap: Prose
    made_tell: Prose


class HandLesson(Settings):
    """One hand of the tutorial."""

    id: pieces.Id
    title: Name
    text: Prose
    difficulty: Name
    type: pieces.TypeName


_DIFFICULTIES = Roster(
    "difficulty",
    ("week.*", "hands.*.difficulty", "tutorial.*.difficulty"),
    overrides=("rules",),
    usual=pieces.DIFFICULTIES,
    in_goals=with_groups_renamed,
)
# A bot's columns start with its name, so these would take other columns' places.
_BOTS = Roster("bot", reserved=(RANDOM, "best", "final", "main"), in_goals=with_players_renamed)


class TestimonySettings(GameSettings):
    __test__ = False  # The name would make pytest collect it.

    difficulties: Annotated[dict[str, Difficulty], _DIFFICULTIES] = setting(
        "Difficulty", "What the dealer aims at."
    )
    rules: Rules = setting("Rules", "How a turn is played, on every difficulty.")
    dealer: Dealer = setting("Dealer", "How hands are put together.")
    fairness: Fairness = yardstick("Fairness", "What the checks and puzzle types demand.")
    contradictions: Contradictions = setting("Contradictions", "The gaps that two claims need between them.")
    players: Players = yardstick("Players", "The simulated players.")
    bots: Annotated[dict[str, BotSkill], _BOTS] = yardstick(
        "Bots", "The ladder above random play, from the least skilled up."
    )
    grading: Grading = yardstick("Grading", "The grade for a win.")
    week: Annotated[tuple[Name, ...], Field(min_length=7, max_length=7)] = content(
        "Week", "The difficulty of each day, from Monday."
    )
    deck: Annotated[tuple[pieces.DeckCard, ...], Field(min_length=1, max_length=MOST_DECK_CARDS)] = content(
        "Deck", "The cards that hands are dealt from."
    )
    counters: Annotated[tuple[pieces.Counter, ...], Field(min_length=1, max_length=MOST_COUNTERS)] = content(
        "Counters", "AURA's evidence."
    )
    scenarios: Annotated[tuple[pieces.Scenario, ...], Field(min_length=1, max_length=MOST_SCENARIOS)] = (
        content("Scenarios", "What the player wants from AURA.")
    )
    hands: Annotated[tuple[Hand, ...], Field(max_length=MOST_HANDS)] = content(
        "Written hands", "Hands made by a designer, played as they stand."
    )
    tutorial: Annotated[tuple[HandLesson, ...], Field(max_length=20)] = content(
        "Tutorial", "The first hands of a series when Tutorial is on."
    )
    voice: Voice = content("Voice", "AURA's lines, and how contradictions are explained.")

    @field_validator("week", "hands")
    @classmethod
    def _name_difficulties_as_listed(cls, given: tuple[Any, ...], info: ValidationInfo) -> tuple[Any, ...]:
        listed = partial(as_one_of, known=info.data.get("difficulties", ()))
        if info.field_name == "week":
            return tuple(map(listed, given))
        return tuple(hand.model_copy(update={"difficulty": listed(hand.difficulty)}) for hand in given)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        check_rosters(self)
        for kind in ("deck", "counters", "scenarios", "hands"):
            pieces.require_distinct_ids("cards of the deck" if kind == "deck" else kind, getattr(self, kind))
        if any(hand.id == DEALT for hand in self.hands):
            raise InputError(f'A written hand cannot have the id "{DEALT}", which asks for a dealt one.')
        for hand in self.hands:
            hand.require_room_for(self.effect(hand))
        return self

    def at(self, difficulty: str) -> Self:
        """With that difficulty's own rules, and the tables in the order that deals go by."""
        return as_for(_in_dealing_order(self), "difficulties", difficulty)

    @property
    def typical_bot(self) -> str:
        """The novice, or if that was renamed or removed, a rung from the middle of the ladder."""
        return "novice" if "novice" in self.bots else list(self.bots)[(len(self.bots) - 1) // 2]

    def lesson(self, deal: Deal) -> HandLesson | None:
        is_taught = deal.options.get("tutorial") == "on" and deal.number <= len(self.tutorial)
        return self.tutorial[deal.number - 1] if is_taught else None

    def told(self, scenario: pieces.Scenario, deal: Deal) -> tuple[str, pieces.Scenario]:
        """A dealt hand's name and scenario. A lesson brings its own title and story."""
        if lesson := self.lesson(deal):
            return lesson.title, scenario.model_copy(update={"story": lesson.text})
        return scenario.name, scenario

    def cards_per_turn(self, hand: Hand) -> int:
        return hand.cards_per_turn or self.difficulties[hand.difficulty].cards_per_turn

    def preview(self, hand: Hand) -> PreviewName:
        return hand.preview or self.difficulties[hand.difficulty].preview

    def effect(self, hand: Hand) -> str:
        return hand.effect or self.difficulties[hand.difficulty].effect

    @property
    def has_effects(self) -> bool:
        """Whether a dealt hand can."""
        return _has_effects(self)

    @property
    def ladder(self) -> dict[str, BotSkill]:
        """Every bot, with every dial filled in."""
        usual = {"misread_percent": self.players.misread_percent}
        return {RANDOM: BotSkill(look_ahead=0, misread_percent=100, noise_percent=100)} | {
            name: skill.model_copy(update=usual) if skill.misread_percent is None else skill
            for name, skill in self.bots.items()
        }


@lru_cache(maxsize=64)
def _in_dealing_order(settings: TestimonySettings) -> Any:
    return by_id(settings, "deck", "counters", "scenarios") if settings.dealer.order_by_id else settings


@lru_cache(maxsize=64)
def _has_effects(settings: TestimonySettings) -> bool:
    owners: Any = (*settings.deck, *settings.counters, *settings.difficulties.values())
    return any(owner.effect for owner in owners)
