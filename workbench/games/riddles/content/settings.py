"""Everything that a designer can change about riddles."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from workbench.engine.editing.edits import validated
from workbench.engine.editing.rosters import Roster, check_rosters
from workbench.engine.errors import InputError, quoted
from workbench.engine.goals import GameSettings, with_players_renamed
from workbench.engine.settings import (
    Settings,
    Weight,
    content,
    number,
    one_for_each,
    setting,
    weights,
    weights_over,
    yardstick,
)
from workbench.games.riddles.content.kitchen import MOST_LEVELS, Kitchen, Level, Sparse, level_number

_NUMBERED = re.compile(r"(?:l|lvl|level)? ?([0-9]+)", re.IGNORECASE)
USUAL_TYPES = ("COUNT", "EXCLUDE", "SANDWICH3", "TOTALCOUNT", "UNIQUE", "COOKING")
"""Each arrives at a level and stays. ORDERED is turned on level by level."""
TYPES = (*USUAL_TYPES, "ORDERED")
MOST_RIDDLES = 5000
LONGEST_TEXT = 200
LONGEST_ID = 80
LONGEST_BONUS = 600


class LevelPlay(Settings):
    """What a run needs to know of a level."""

    seconds: float = number(
        "Timer", "Seconds for each riddle, before any bonus.", 1, 600, slider=(5, 45), step=1
    )
    plate_size: int = number("Plate size", "The most items that a plate holds.", 1, 8, slider=(3, 8))
    ends_at: int = number("Ends at score", "The score that brings the next level.", 1, 200, slider=(1, 50))


class LevelRules(LevelPlay):
    ordered: bool = setting(
        "Ordered plates",
        'Its riddles may state an order, as in "Bread, then egg, then cheese". Write them in Content.',
    )


def is_numbered(name: str) -> bool:
    """Whether a level's name is only its number, such as L2."""
    return _NUMBERED.fullmatch(name) is not None


class Levels(Roster):
    def checked(self, entries: dict[str, Any]) -> dict[str, Any]:
        if set(entries) == set(in_order := [f"L{place + 1}" for place in range(len(entries))]):
            entries = {name: entries[name] for name in in_order}
        for place, name in enumerate(super().checked(entries), 1):
            if (found := _NUMBERED.fullmatch(name)) and int(found[1]) != place:
                raise InputError(f'{quoted(name)} would be level {place}. Call it "L{place}", or use words.')
        for (name, earlier), (later_name, later) in pairwise(entries.items()):
            if later.ends_at <= earlier.ends_at:
                raise InputError(
                    f"{later_name} must end at a higher score than {name}, "
                    f"but {name} ends at {earlier.ends_at} and {later_name} at {later.ends_at}."
                )
        return entries

    def reference(self, names: Sequence[str], name: str) -> object:
        return names.index(name) + 1

    def with_copy(self, entries: Mapping[str, Any], source: str, name: str) -> dict[str, Any]:
        """The copy comes last, and is as long as its source."""
        stages = _stages(entries)
        return _levels({**stages, name: stages[source]})

    def without(self, entries: Mapping[str, Any], name: str) -> dict[str, Any]:
        """The later levels move up, and stay as long as they were."""
        left = _levels(super().without(_stages(entries), name)).items()
        return {f"L{place}" if is_numbered(key) else key: rules for place, (key, rules) in enumerate(left, 1)}


def _stages(entries: Mapping[str, Any]) -> dict[str, tuple[LevelRules, int]]:
    """Each level with the points that it lasts."""
    stages, start = {}, 0
    for name, entry in entries.items():
        rules = validated(LevelRules, entry, f"levels.{name}")
        stages[name], start = (rules, rules.ends_at - start), rules.ends_at
    return stages


def _levels(stages: Mapping[str, tuple[LevelRules, int]]) -> dict[str, Any]:
    levels, end = {}, 0
    for name, (rules, length) in stages.items():
        end += length
        levels[name] = {**dict(rules), "ends_at": end}
    return levels


class Pace(Settings):
    walk_seconds: float = number(
        "Walking time", "Seconds from any bin, station or table to another.", 0, 10, slider=(0, 2), step=0.05
    )
    station_seconds: float = number(
        "Station time",
        "Seconds that equipment takes, unless it has its own.",
        0,
        60,
        slider=(0, 10),
        step=0.5,
    )
    most_plates: int = number(
        "Closing time", "A run that has not reached the boss ends after this many plates.", 1, 250
    )


class Bonus(Settings):
    simple: float = number(
        "Simple cooking",
        "Seconds for a cooking riddle of one item.",
        0,
        LONGEST_BONUS,
        slider=(0, 60),
        step=1,
    )
    advanced: float = number(
        "Advanced cooking",
        "Seconds for one of several items, or a chain.",
        0,
        LONGEST_BONUS,
        slider=(0, 60),
        step=1,
    )
    granted: Literal["after_solving", "on_appearing"] = setting(
        "Granted", "After solving, a bonus goes on the next riddle's timer. On appearing, it goes on its own."
    )
    head_start: float = number(
        "Head start",
        "Seconds on a cooking riddle's own timer for each item after its second.",
        0,
        60,
        slider=(0, 15),
        step=0.5,
    )


class Judging(Settings):
    exclude_allows_extras: bool = setting(
        "EXCLUDE allows extras", "Items that are neither listed nor banned may be on the plate."
    )
    any_sandwich_middle: bool = setting(
        "Any sandwich middle", "A sandwich passes with any filling, even where the riddle names one."
    )


class Selection(Settings):
    type_mix: Annotated[dict[str, Weight], weights_over(TYPES)] = weights(
        "Type mix", "Heavier types come earlier in a level's pool. A type at 0 is never served."
    )
    repeat_gap: int = number(
        "Plates between repeats",
        "Kept wherever the level's pool is larger than this.",
        0,
        200,
        slider=(0, 50),
    )
    order_by_id: bool = setting("Ignore the order of rows", "Moving a row of a table then changes no deal.")


class Cook(Settings):
    """A bot. Its figures are assumptions, not measurements of people."""

    reading_speed: float = number("Reading speed", "Syllables a second.", 0.5, 50, slider=(1, 12), step=0.5)
    step_seconds: float = number(
        "Time to decide", "Seconds of thought before each action.", 0, 10, slider=(0, 2), step=0.05
    )
    spread_percent: float = number(
        "Unevenness", "How far, in percent, pace varies either way from riddle to riddle.", 0, 90, step=5
    )
    slip_percent: float = number(
        "Slips", "The chance, in percent, of getting each item wrong.", 0, 100, slider=(0, 30), step=1
    )
    notice_percent: float = number(
        "Slips noticed", "The chance, in percent, of noticing a slip in time to mend it.", 0, 100, step=5
    )


class BonusRange(Settings):
    low: float = Field(ge=0, le=LONGEST_BONUS)
    high: float = Field(ge=0, le=LONGEST_BONUS)


class Roles(Settings):
    """The cook that stands for each kind of player in the lint, the checks and the charts."""

    fastest: str
    typical: str
    weakest: str


class Standards(Settings):
    most_words: int = Field(ge=1, le=30)
    reading_seconds: float = Field(gt=0, le=60)
    syllables_a_second: float = Field(ge=0.5, le=50)
    simple_bonus: BonusRange
    advanced_bonus: BonusRange
    type_levels: Annotated[dict[str, Level], one_for_each(USUAL_TYPES)]
    cooks: Roles


class BankCeilings(Settings):
    skimmed_percent: int = number(
        "Won by skimming (%)", "The most riddles that their named items may answer.", 0, 100
    )
    unread_percent: int = number(
        "Won unread (%)", "The most that one plate for each level may answer.", 0, 100
    )
    reworded_percent: int = number("Reworded (%)", "The most that may repeat another in other words.", 0, 100)


Line = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]


class Text(Settings):
    prefix: Line
    correct: Line
    wrong: Line
    time_up: Line
    speed_up: Line
    hands_full: Line
    plate_full: Line
    go_to_table: Line
    place_at_table: Line
    nothing_to_serve: Line
    wrong_set: Line
    exclusion_violated: Line
    not_sandwich: Line
    wrong_total: Line
    duplicates: Line
    equipment_needed: Line
    wrong_order: Line
    skipped: Line
    boss_reached: Line
    closed: Line
    customers: tuple[Line, ...] = Field(min_length=1, max_length=100)


def _as_cell(given: object) -> object:
    if isinstance(given, Mapping):
        return ", ".join(f"{name}: {count}" for name, count in given.items())
    return ", ".join(map(str, given)) if isinstance(given, list | tuple) else given


Stated = Annotated[Annotated[str, Field(max_length=LONGEST_TEXT)] | None, BeforeValidator(_as_cell)]


class BankEntry(Sparse):
    """A riddle as written. One with lint errors stays in the bank, and is not served."""

    id: str = Field(min_length=1, max_length=LONGEST_ID)
    level: Annotated[int, BeforeValidator(level_number)]
    text: Line
    bonus: float | None = Field(default=None, ge=0, le=LONGEST_BONUS)
    type: Stated = None
    ingredients: Stated = None
    counts: Stated = None
    exclude: Stated = None
    sandwichMiddle: Stated = None


_LEVELS = Levels(
    "level",
    used_by=("kitchen.ingredients.*.level", "kitchen.equipment.*.level", "standards.type_levels.*"),
    linted=("bank.*.level",),
    most=MOST_LEVELS,
)
_COOKS = Roster(
    "cook",
    used_by=("standards.cooks.*",),
    usual=("perfect", "average", "novice"),
    reserved=("stay",),
    most=7,
    in_goals=with_players_renamed,
)


class RiddleSettings(GameSettings):
    levels: Annotated[dict[str, LevelRules], _LEVELS] = setting(
        "Levels", "Each level's timer, plate and length. The boss follows the last."
    )
    pace: Pace = setting("Kitchen pace", "How long things take.")
    bonus: Bonus = setting(
        "Time bonuses", "Extra seconds for cooking riddles that have no bonus of their own."
    )
    selection: Selection = setting("Selection", "Which riddle comes next.")
    judging: Judging = setting("Judging", "Where a riddle can be read in two ways.")
    cooks: Annotated[dict[str, Cook], _COOKS] = yardstick(
        "Cooks", "The assumptions behind the bots that play each run."
    )
    shortcuts: BankCeilings = yardstick("Shortcuts", "Ceilings for the checks of the Shortcuts study.")
    standards: Standards = content("Standards", "What the lint holds every riddle to.")
    kitchen: Kitchen = content("Kitchen", "Ingredients and equipment.")
    text: Text = content("Text", "The prefix, toasts, fail reasons and customers.")
    bank: Annotated[tuple[BankEntry, ...], Field(max_length=MOST_RIDDLES)] = content(
        "Riddle bank", "Every riddle."
    )

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        check_rosters(self)
        return self

    @property
    def level_numbers(self) -> range:
        return range(1, len(self.levels) + 1)

    def level(self, level: int) -> LevelRules:
        return tuple(self.levels.values())[level - 1]

    def types_at(self, level: int) -> list[str]:
        arrived = [name for name, first in self.standards.type_levels.items() if first <= level]
        return arrived + ["ORDERED"] * self.level(level).ordered

    def level_title(self, level: int) -> str:
        name = tuple(self.levels)[level - 1]
        return f"Level {level}" if is_numbered(name) else f"Level {level}: {name}"

    def level_named(self, text: str) -> int:
        """From a level's name or number. A number may lie past the last level."""
        numbers = {name.casefold(): place for place, name in enumerate(self.levels, 1)}
        return numbers.get(text.strip().casefold()) or level_number(text)

    def station_ms(self, station: str) -> int:
        own = self.kitchen.stations[station].seconds
        return milliseconds(self.pace.station_seconds if own is None else own)


def milliseconds(seconds: float) -> int:
    """The rules count in whole milliseconds, so that a replay cannot drift."""
    return round(seconds * 1000)
