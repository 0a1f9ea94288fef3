"""Every number of the game."""

from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from workbench.engine.editing.edits import Fault, refuse
from workbench.engine.editing.rosters import Roster, as_for, overrides, overriding
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.goals import GameSettings, with_groups_renamed
from workbench.engine.settings import (
    Settings,
    Weight,
    by_id,
    content,
    number,
    one_for_each,
    setting,
    weights,
    weights_over,
    yardstick,
)
from workbench.games.casefiles.case.people_and_things import Id, Name, Text, check_placeholders, unique_ids
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import ANY, COVERAGES, DEPTHS, DIFFICULTIES, NONE, VERBS
from workbench.games.casefiles.content.households import Household, Material, TellLine
from workbench.games.casefiles.content.lines import Lines
from workbench.games.casefiles.content.themes import Theme


def one_of(noun: str, names: Collection[str]) -> AfterValidator:
    def known(name: str) -> str:
        if name not in names:
            raise unknown_name(noun, name, names)
        return name

    return AfterValidator(known)


def percent(title: str, description: str, step: int = 5) -> Any:
    return number(f"{title} (%)", description, 0, 100, step=step)


class Rules(Settings):
    actions: int = number("Actions", "Paid actions that a player has for one case.", 1, 30, slider=(6, 16))
    fewest_answers: int = number(
        "Answers open at the start", "A case is kept only if its briefing leaves this many.", 1, 200
    )
    most_attempts: int = number("Attempts", "Draws of one case before giving up on it.", 1, 500)
    tell_delay: int = number("Tell delay", "Paid actions before KOA gives its tell.", 0, 30, slider=(0, 6))
    own_tell_percent: int = percent("Own tell", "How often a case comes with its own shape's tell.")


class ShortcutLimits(Settings):
    """What a player may get away with at one difficulty. The Shortcuts study holds the game to it."""

    routine_most_percent: int = percent(
        "Routine ceiling", "The most that the best fixed routine may win.", step=1
    )
    routine_least_percent: int = percent(
        "Routine floor", "The least that it must win, to stay friendly.", step=1
    )
    culprit_percent: int = percent(
        "Culprit by looks", "The most culprits that surface features may name.", step=1
    )
    motive_percent: int = percent(
        "Motive by looks", "The most motives that one piece of gossip may give.", step=1
    )
    going_without_points: int = number(
        "Cost of going without (points)", "The least, for interviews, logs, whereabouts and the map.", 0, 100
    )
    opener_actions: float = number(
        "Cost of one opener (actions)",
        "The least that always opening the same way must cost.",
        0,
        5,
        step=0.1,
    )


class Difficulty(Settings):
    shape: Annotated[dict[str, Weight], weights_over(tuple(SHAPES))] = weights(
        "Shape", "What happened, and what the accusation must get right."
    )
    liar: Annotated[dict[str, Weight], weights_over(tuple(LIARS))] = weights(
        "Liar model", "How the culprit talks about the window of the deed."
    )
    coverage: Annotated[dict[str, Weight], weights_over(COVERAGES)] = weights(
        "Coverage", "How much evidence exists."
    )
    twist: Annotated[dict[str, Weight], weights_over((NONE, ANY, *TWISTS))] = weights(
        "Twist", 'At most one a case. "Any" is shared equally among the six.'
    )
    depth: Annotated[dict[str, Weight], weights_over((ANY, *DEPTHS))] = weights(
        "Depth",
        "The hardest technique needed: 1 lists and records, 2 the map, 3 one account against another, "
        '4 counting and supposing. "Any" asks for nothing, and builds no rivals.',
    )
    lead_percent: int = percent(
        "Leads and tips", "Cases in which KOA says what to do next, as a teaching aid."
    )
    rules: Annotated[dict[str, Any], overriding(Rules)] = overrides("Own rules")
    limits: ShortcutLimits = yardstick("Shortcut limits", "What a player may get away with.")


class Rotation(Settings):
    enabled: bool = setting("Rotation", "Apply the three rules to the shapes of a series.")
    window: int = number("Cases in a window", "The run of cases that must hold distinct shapes.", 4, 9)
    distinct: int = number("Distinct shapes", "Shapes that every window must hold.", 1, 4)
    longest_run: int = number("Longest run", "How often one shape may come in a row.", 1, 6)
    non_classic_every: int = number("Non-classic every", "Any run this long holds a non-classic case.", 2, 7)
    within_points: float = number(
        "Calibrate to within (points)", "Calibration stops once every share is this close.", 0, 20, step=0.5
    )
    strength: float = number(
        "Calibration strength",
        "The most that one weight may be boosted against another. 1 is no calibration.",
        1,
        100,
        slider=(1, 30),
        step=0.5,
    )
    relaxed_strength: float = number(
        "Strength when relaxed",
        "The same limit for a mix with too few shapes, where more would lock it into a cycle.",
        1,
        100,
        slider=(1, 30),
        step=0.5,
    )


class Confidence(Settings):
    low: float = number("Lowest confidence", "From 0 to 1.", 0, 1, step=0.05)
    high: float = number("Highest confidence", "From 0 to 1.", 0, 1, step=0.05)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise InputError(f"The lowest confidence, {self.low}, is above the highest, {self.high}.")
        return self


class Coverage(Settings):
    door_gaps: int = number("Door log gaps", "Windows with no door logs. Never the crime window.", 0, 2)
    motion: Literal["all", "most", "key"] = setting("Motion sensors", "All rooms, all but two, or key rooms.")
    reluctant: int = number("Reluctant witnesses", "They hold back half their evening, and gossip.", 0, 3)
    hidden_trace: bool = setting(
        "Hidden trace", "The item can be found, which shows the way the culprit left."
    )
    second_search: bool = setting("Second search", "The scene gives up its traces only when searched twice.")
    fob_percent: int = percent("Named passages", "How often a door log says who went through.")
    span: int = number("Windows in the report", "How many windows the reporter leaves open.", 1, 3)
    lead_slack: int = number(
        "Lead's slack", "Actions to spare before the briefing's lead goes cold.", 0, 30, slider=(0, 6)
    )


class Briefing(Settings):
    scene_percent: int = percent("Names the scene", "Otherwise KOA lists the item's usual rooms.")
    timed_percent: int = percent("Gives the window", "KOA heard it happen. Never in an inside job.")
    keys_percent: int = percent("Locked away", "Only some had access. Always in a constraint case.")
    extra_windows: int = number("Extra windows", "Left open by the reporter, beyond the coverage's.", 0, 3)
    pointer_percent: int = percent("Gossip points", "How often gossip points to a room, window or witness.")
    source: Annotated[dict[str, Weight], weights_over(VERBS)] = weights(
        "Lead", "The action that dates the deed and gives tips, in a case with a lead."
    )


class Rivals(Settings):
    fob_percent: int = percent("Depth 1: caught by a fob", "The lists leave two, and a door log names one.")
    mark_percent: int = percent(
        "Cleared by the mark", "At depth 3 with a lead, the mark leaves two rivals, and not three."
    )
    hazy_percent: int = percent("Hazy beside the deed", "Somebody leaves out the window before it, or after.")
    linger_percent: int = percent(
        "False trails", "Above depth 1, somebody visits the scene in a wrong window."
    )
    standoff_percent: int = percent(
        "Standoffs", "At depth 3 a rival breaks the lie, so a third voice is needed."
    )
    company_percent: int = percent("Names a companion", "An account says who was there too, in one window.")
    reporter_percent: int = percent("Rumours of the reporter", "A rumour names the reporter as a fourth.")
    shared_motive: bool = setting("Everybody has the motive", "Above depth 1, each rumour names everybody.")
    attentive_percent: int = percent(
        "Lead: attentive", "In a deep case a far-off window's interview tells all."
    )
    even_manner: bool = setting(
        "Lead: even manner", "The guilty move about, and sound, as everybody else does."
    )
    lead_repeats: bool = setting(
        "Lead: repeats itself", "KOA may name the room, or rule out a window, again."
    )


class Witnesses(Settings):
    confidence: Confidence = setting("Innocents' confidence", "It overlaps every liar's range.")
    suspects_per_clue: int = number("Suspects a clue", "People that a grudge, a mark or a key fits.", 3, 4)
    most_hazy_windows: int = number("Hazy windows", "Everyone is hazy about 1 to this many windows.", 1, 3)
    roundabout_percent: int = percent("Roundabout", 'A hazy window is told as "around" a room, not left out.')
    recall_percent: int = percent("Recall", "An interview brings a hazy window back.")
    distracted_percent: int = percent("Distracted", "An interview gives a room, but no company or sounds.")
    reluctant_percent: int = percent("Reluctant and distracted", "The same, for a reluctant witness.")
    glimpse_percent: int = percent("Glimpses", "An interview also places somebody next door.")
    gather_percent: int = percent("Gathering", "A move is toward a room with somebody in it.")
    loner_percent: int = percent("Loners", "An innocent is alone, far away, during the deed.")
    shorter_report_percent: int = percent(
        "Sharper reports", "The reporter leaves two windows open, not three."
    )
    longer_report_percent: int = percent("Vaguer reports", "Otherwise, how often it is one window more.")


class Traces(Settings):
    stray_percent: int = percent("Stray belongings", "An honestly dropped belonging lies at the scene.")
    faintest_percent: int = percent("Faintest trace", "How convincing a trace is, at the least.")
    spotless_percent: int = percent("Too clean", "A planted belonging is at least this convincing.")


class Themes(Settings):
    """The usual strength of each modifier."""

    pet_prowls: int = number("Prowls", "Windows in which something trips a sensor, as in Pet week.", 1, 6)
    deliveries: int = number("Parcels", "Windows in which a courier calls, as in Delivery week.", 1, 6)
    party_gather_percent: int = percent("Crowds", "Replaces the witnesses' gathering, as on Party night.")
    party_glimpse_percent: int = percent("Glimpses", "Replaces the witnesses' glimpses, as on Party night.")
    party_blur_percent: int = percent("Blur", "Whatever is said less surely may be wrong.")
    noisy_windows: int = number("Noise", "Windows in which nobody hears a thing, as in Renovation.", 1, 6)
    dark_rooms: int = number("Dark", "Rooms that need the flashlight, as in Power outage.", 1, 4)


class Players(Settings):
    overlook_percent: int = percent("Overlooked evidence", "How much the fallible player fails to take in.")
    opener_trials_every: int = number(
        "Opener trials", "One case in this many is also solved from each opener.", 1, 100, slider=(1, 10)
    )


class Targets(Settings):
    difficulty_solve_percent: int = percent("Solve rate a difficulty", "First attempts that are proved.")
    shape_solve_percent: int = percent("Solve rate a shape", "First attempts that are proved.")
    opener_variance_percent: int = percent("Opener variance", "Cases that do not open the commonest way.")
    mix_points: float = number("Mix tolerance (points)", "Delivered against asked shares.", 0, 50, step=0.5)
    no_logic_percent: int = percent("No-logic ceiling", "The most culprits that a no-logic bot may name.")
    deep_percent: int = percent("Deep cases", "Cases of the last difficulty that have depth 3 or 4.")
    lie_percent: int = percent("Lies broken", "False accounts that the proof hears and contradicts.")
    unaided: bool = setting(
        "The player leads",
        "Checks that only the first difficulty has leads, no list names everybody, and openers suit shapes.",
    )
    stale_gap_points: int = number(
        "Stale routine gap (points)", "How far it trails the solver on Hard.", 0, 100
    )


class Opener(Settings):
    """The first paid actions that should suit the shape named by `id`."""

    id: Annotated[str, one_of("shape", SHAPES)]
    verbs: Annotated[tuple[Annotated[str, one_of("verb", VERBS)], ...], Field(min_length=1, max_length=3)]


class RuleSection(Settings):
    id: Id
    title: Name
    rules: Annotated[tuple[Text, ...], Field(min_length=1, max_length=20)]

    @model_validator(mode="after")
    def _known_placeholders(self) -> Self:
        for rule in self.rules:
            check_placeholders(rule, ("percent",))
        return self


class Grade(Settings):
    title: Name
    over_par: int = Field(ge=-30, le=30)
    """The most actions beyond par that earn it."""


class Lesson(Settings):
    id: Id
    title: Name
    text: Text
    depth: int = Field(ge=1, le=len(DEPTHS))
    shape: Annotated[str, one_of("shape", SHAPES)]
    liar: Annotated[str, one_of("liar model", LIARS)]
    coverage: Annotated[str, one_of("coverage", COVERAGES)]
    source: Annotated[str, one_of("source", (*VERBS, NONE))]


class Rulebook(Settings):
    in_short: Text
    advice: Text
    sections: Annotated[tuple[RuleSection, ...], Field(min_length=1, max_length=10), unique_ids]
    shapes: Annotated[dict[str, Text], one_for_each(SHAPES)]
    grades: Annotated[tuple[Grade, ...], Field(min_length=1, max_length=10)]


class CasefileSettings(GameSettings):
    difficulties: Annotated[
        dict[str, Difficulty],
        Roster("difficulty", overrides=("rules",), usual=DIFFICULTIES, in_goals=with_groups_renamed),
    ] = setting("Mix", "Each difficulty is five distributions and a rate of leads.")
    order_by_id: bool = setting(
        "Ignore the order of rows",
        "Moving a row of a table then changes no deal.",
    )
    rules: Rules = setting("Rules", "The budget, and what makes a case worth keeping.")
    rotation: Rotation = setting("Rotation", "Keeps a series from repeating itself.")
    liars: Annotated[dict[str, Confidence], one_for_each(LIARS)] = setting(
        "Liar models", "How sure each kind of liar sounds."
    )
    coverages: Annotated[dict[str, Coverage], one_for_each(COVERAGES)] = setting(
        "Coverage profiles", "What evidence exists under each."
    )
    briefings: Annotated[dict[str, Briefing], one_for_each(SHAPES)] = setting(
        "Briefings", "What each shape gives away."
    )
    witnesses: Witnesses = setting("Witnesses", "How everybody moves and talks.")
    rivals: Rivals = setting("Rivals", "How a case of a set depth hides its answer.")
    traces: Traces = setting("Traces", "What a search turns up.")
    themes: Themes = setting("Themes", "How strong each modifier is, in a theme that gives no number for it.")
    players: Players = yardstick("Bots", "The players that are measured beside the solver.")
    targets: Targets = yardstick("Targets", "What the checks ask for.")
    openers: Annotated[tuple[Opener, ...], Field(min_length=1, max_length=8), unique_ids] = content(
        "Openers", "The opening that should suit each shape."
    )
    tells: Annotated[dict[str, TellLine], one_for_each(SHAPES)] = content(
        "Tells", "KOA's line for each shape, and the other shapes that it is heard with."
    )
    households: Annotated[tuple[Household, ...], Field(min_length=1, max_length=20), unique_ids] = content(
        "Households", "People, rooms, doors and objects."
    )
    weekly_themes: Annotated[tuple[Theme, ...], Field(min_length=1, max_length=52), unique_ids] = content(
        "Weekly themes", "Each is some modifiers, with words of its own. They come in this order."
    )
    material: Material = content("Motives, methods and marks", "What the households share.")
    rulebook: Rulebook = content("Rulebook", "The rules of deduction, as players read them.")
    tutorial: Annotated[tuple[Lesson, ...], Field(max_length=20), unique_ids] = content(
        "Tutorial", "The first cases of a series when Tutorial is on. Each teaches one thing."
    )
    lines: Lines = content("Lines", "Every sentence that KOA and the housemates say.")

    def at(self, difficulty: str) -> Self:
        """With that difficulty's own rules, and the tables in the order that deals go by.

        A case file may name a difficulty that this design lacks.
        """
        return _at(self, difficulty)

    def theme(self, name: str | None) -> Theme | None:
        return next((theme for theme in self.weekly_themes if theme.id == name), None) if name else None

    def strengths(self, name: str | None) -> dict[str, int]:
        """By name, the modifiers of the theme with that id."""
        return theme.strengths(self.themes) if (theme := self.theme(name)) else {}

    @model_validator(mode="after")
    def _owners_can_be_told_apart(self) -> Self:
        houses = {house.id for house in self.households}
        refuse(
            Fault(
                ("weekly_themes", row, "id"),
                f"A household and a theme both have the id {quoted(theme.id)}. Change one.",
            )
            for row, theme in enumerate(self.weekly_themes)
            if theme.id in houses
        )
        return self

    @model_validator(mode="after")
    def _tells_leave_a_choice(self) -> Self:
        for shape, tell in self.tells.items():
            if shape in tell.also_heard_with:
                refuse(
                    [Fault(("tells", shape, "also_heard_with"), f"Name other shapes than {shape} itself.")]
                )
        return self


@lru_cache(maxsize=128)
def _at(settings: CasefileSettings, difficulty: str) -> Any:
    ordered = _in_dealing_order(settings)
    return as_for(ordered, "difficulties", difficulty) if difficulty in settings.difficulties else ordered


@lru_cache(maxsize=64)
def _in_dealing_order(settings: CasefileSettings) -> Any:
    if not settings.order_by_id:
        return settings
    tables = {
        "households": tuple(house.in_id_order() for house in settings.households),
        "weekly_themes": tuple(sorted(settings.weekly_themes, key=lambda theme: theme.dealing_place)),
        "material": by_id(settings.material, "motives", "methods", "marks"),
        "lines": {name: tuple(sorted(phrasings)) for name, phrasings in settings.lines.items()},
    }
    return by_id(settings.model_copy(update=tables), "households")
