"""Everything that a designer can change about riddles."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from workbench.engine.errors import InputError, unknown_name
from workbench.engine.settings import (
    Settings,
    Weight,
    content,
    number,
    setting,
    weights,
    weights_over,
    yardstick,
)
from workbench.games.riddles.content.kitchen import LEVELS, Kitchen, Level, Sparse, level_number

TYPES = ("COUNT", "EXCLUDE", "SANDWICH3", "TOTALCOUNT", "UNIQUE", "COOKING")
COOKS = ("perfect", "average", "novice")
MOST_RIDDLES = 5000
LONGEST_TEXT = 200
LONGEST_ID = 80
LONGEST_BONUS = 600


def _keyed_by(names: Sequence[str]) -> AfterValidator:
    def check(given: dict[str, Any]) -> dict[str, Any]:
        for name in given:
            if name not in names:
                raise unknown_name("name", name, names)
        if missing := [name for name in names if name not in given]:
            raise InputError(f"{missing[0]} is missing.")
        return {name: given[name] for name in names}

    return AfterValidator(check)


class LevelRules(Settings):
    seconds: float = number(
        "Timer", "Seconds for each riddle, before any bonus.", 1, 600, slider=(5, 45), step=1
    )
    plate_size: int = number("Plate size", "The most items that a plate holds.", 1, 8, slider=(3, 8))
    ends_at: int = number("Ends at score", "The score that brings the next level.", 1, 200, slider=(1, 50))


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
        "Advanced cooking", "Seconds for one of several items.", 0, LONGEST_BONUS, slider=(0, 60), step=1
    )
    granted: Literal["after_solving", "on_appearing"] = setting(
        "Granted", "After solving, a bonus goes on the next riddle's timer. On appearing, it goes on its own."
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


class Standards(Settings):
    most_words: int = Field(ge=1, le=30)
    reading_seconds: float = Field(gt=0, le=60)
    syllables_a_second: float = Field(ge=0.5, le=50)
    simple_bonus: BonusRange
    advanced_bonus: BonusRange
    type_levels: Annotated[dict[str, Level], _keyed_by(TYPES)]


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


class RiddleSettings(Settings):
    levels: Annotated[dict[str, LevelRules], _keyed_by([f"L{level}" for level in LEVELS])] = setting(
        "Levels", "Each level's timer, plate and length. The boss follows the last."
    )
    pace: Pace = setting("Kitchen pace", "How long things take.")
    bonus: Bonus = setting(
        "Time bonuses", "Extra seconds for cooking riddles that have no bonus of their own."
    )
    selection: Selection = setting("Selection", "Which riddle comes next.")
    judging: Judging = setting("Judging", "Where a riddle can be read in two ways.")
    cooks: Annotated[dict[str, Cook], _keyed_by(COOKS)] = yardstick(
        "Cooks", "The assumptions behind the bots that play each run."
    )
    standards: Standards = content("Standards", "What the lint holds every riddle to.")
    kitchen: Kitchen = content("Kitchen", "Ingredients and equipment.")
    text: Text = content("Text", "The prefix, toasts, fail reasons and customers.")
    bank: Annotated[tuple[BankEntry, ...], Field(max_length=MOST_RIDDLES)] = content(
        "Riddle bank", "Every riddle."
    )

    @model_validator(mode="after")
    def _thresholds_rise(self) -> Self:
        for (name, earlier), (later_name, later) in pairwise(self.levels.items()):
            if later.ends_at <= earlier.ends_at:
                raise InputError(
                    f"{later_name} must end at a higher score than {name}, "
                    f"but {name} ends at {earlier.ends_at} and {later_name} at {later.ends_at}."
                )
        return self

    def level(self, level: int) -> LevelRules:
        return self.levels[f"L{level}"]

    def station_ms(self, station: str) -> int:
        own = self.kitchen.stations[station].seconds
        return milliseconds(self.pace.station_seconds if own is None else own)


def milliseconds(seconds: float) -> int:
    """The rules count in whole milliseconds, so that a replay cannot drift."""
    return round(seconds * 1000)
