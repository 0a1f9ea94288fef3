"""The sentences that the game needs, and the placeholders that each may use."""

from typing import Annotated

from pydantic import AfterValidator, Field

from workbench.engine.errors import InputError, unknown_name
from workbench.games.casefiles.case.people_and_things import Text, check_placeholders
from workbench.games.casefiles.case.themes import FIRST_THEMES, MODIFIERS
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import VERBS

_NAMES_BY_PLACEHOLDERS: dict[tuple[str, ...], str] = {
    ("house",): "opening",
    ("room",): (
        "scene_known pointer_room heard passage_unnamed undisturbed scene_one scene_rigged scene_by_hand "
        "aside_room scene_pair scene_wiped scene_gentle trail_bag trail_window trail_item lead too_dark "
        "trail_handoff"
    ),
    ("rooms",): "scene_open",
    ("when",): (
        "timed untouched pointer_window vague doors_offline outage strays_cat strays_draught parcel_missed "
        "dated_not"
    ),
    ("person", "when"): "no_claim agree lie_unheard with_me with_me_somewhere",
    ("one", "other", "person", "room", "when"): (
        "contradiction hesitant_contradiction distance unlogged suspicious fits"
    ),
    ("one", "people", "person", "room", "when"): "narrows narrows_far",
    ("words",): "quoted",
    ("people", "room", "when"): "clause_only clause_alone clause_two",
    ("clause", "when"): "lie_too_far lie_leaves_out lie_unlogged why_elsewhere",
    ("clause", "person", "source"): "lie_broken gap_broken lie_own",
    ("person",): (
        "reporter named thawed gossip gossip_reluctant together silence drift_fast "
        "drift_slow undated lie_watch report_on_time"
    ),
    ("people",): "keys reluctant company cleared_not",
    ("clause", "people", "source"): "cleared_by cleared_own",
    ("source", "when"): "dated_by",
    ("clause",): "dated",
    ("parts",): "lost_narrowly",
    ("kinds", "people", "rooms", "shapes", "when"): "still_open",
    ("action", "title"): "try_next try_for_light",
    (): (
        "alone quiet nothing_more cagey distracted stranger noise lead_deeper no_strays flashlight "
        "item_present item_absent walkable unrelated won lost lie_unbroken gap_unbroken "
        "hindsight dated_falsely motive_unheard why_reporter why_access why_motive why_mark why_framed "
        "why_caught why_route why_clash why_glimpse why_counting why_supposing"
    ),
    ("end", "person", "span", "start", "when"): "reported",
    ("people", "rumour"): "rumour rumour_own",
    ("room", "when"): "exact roundabout moving still clause_empty",
    ("person", "room"): "glimpse noticed noticed_here passage_named",
    ("device", "when"): "door_shut door_used device_offline",
    ("percent", "trace"): "tool",
    ("methods", "percent"): "tool_unsure",
    ("people", "percent", "shared_by", "trace"): "smudge",
    ("belonging", "percent", "person", "room"): "belonging",
    ("belonging", "person"): "bag_rifled bag_intact too_clean planted",
    ("place",): "item_hidden",
    ("reason",): "item_with_note",
    ("people", "when"): "parcel_signed",
    ("person", "room", "when"): "clause_exact clause_near gossip_sighting",
    ("actions",): "lead_cools",
    ("motive",): "same_rumour",
    ("people", "room"): "one_of two_of one_of_here two_of_here",
    ("person", "when", "witness"): "tip",
    ("when", "witness"): "tip_listener",
}
_REVEALED = (
    *("culprit", "room", "when", "effect", "method", "motive", "framed", "belonging", "resting"),
    *("before", "after", "alibi", "use", "reason", "flourish", "note"),
)
_LOOSE_ENDS = ("dropped", "wronged")
_OF_THE_NOTEBOOK = ("heard_", "lie_", "gap_", "cleared", "dated", "why_", "motive_")

PLACEHOLDERS = {
    **{name: allowed for allowed, names in _NAMES_BY_PLACEHOLDERS.items() for name in names.split()},
    **{f"{kind}_{source}": () for kind in ("source", "aside") for source in VERBS},
    "everybody": (),
    **{f"hint_{name}": twist.hint_names for name, twist in TWISTS.items()},
    **{f"rule_{name}": modifier.rule_names for name, modifier in MODIFIERS.items()},
    # The designs of two releases tell of each theme in one line, and not modifier by modifier.
    **{f"theme_{name}": ("percent", "person", "room", "rooms") for name in FIRST_THEMES},
    **{f"reveal_{shape}": _REVEALED for shape in (*SHAPES, *TWISTS, *_LOOSE_ENDS)},
    **{f"reveal_{liar}": ("culprit", "room", "scene", "when") for liar in LIARS},
    **{f"heard_{liar}": ("person", "room", "scene", "when") for liar in LIARS},
}
FINER: dict[str, str | None] = {
    **dict.fromkeys(("quoted", "nothing_more", "narrows", "fits", "unlogged", "hindsight", "thawed")),
    **dict.fromkeys(f"reveal_{name}" for name in (*TWISTS, *LIARS, *_LOOSE_ENDS)),
    **dict.fromkeys(name for name in PLACEHOLDERS if name.startswith(_OF_THE_NOTEBOOK)),
    **{f"{name}_here": name for name in ("noticed", "one_of", "two_of")},
    **dict.fromkeys(f"theme_{name}" for name in FIRST_THEMES),
    "report_on_time": None,
    "rumour_own": "rumour",
    "narrows_far": "narrows",
    "lost_narrowly": "lost",
}
"""Lines that a design may leave out, each with the one that is then said, if any."""
MOST_PHRASINGS = 50


def check_line(name: str, text: str) -> None:
    if name not in PLACEHOLDERS:
        raise unknown_name("line", name, PLACEHOLDERS)
    check_placeholders(text, (*PLACEHOLDERS[name], "item"))


def _sayable(lines: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    for name, phrasings in lines.items():
        for text in phrasings:
            try:
                check_line(name, text)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
    return lines


def _complete(lines: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    missing = [name for name in PLACEHOLDERS if name not in lines and name not in FINER]
    if missing:
        raise InputError(f"These lines need at least one phrasing: {', '.join(missing)}.")
    return lines


SomeLines = Annotated[
    dict[str, Annotated[tuple[Text, ...], Field(min_length=1, max_length=MOST_PHRASINGS)]],
    AfterValidator(_sayable),
]
Lines = Annotated[SomeLines, AfterValidator(_complete)]
