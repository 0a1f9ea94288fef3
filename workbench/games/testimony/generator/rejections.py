"""Why a candidate hand is thrown away, and what to tell a designer when all of them are."""

from collections import Counter
from typing import NamedTuple

from workbench.engine.editing.edits import value_at
from workbench.engine.errors import ImpossibleSettings
from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.content.settings import TestimonySettings


class Rejection(NamedTuple):
    check: str
    problem: str
    settings: tuple[str, ...]
    """A path with no dot is a setting of the difficulty."""


_POWER = ("resistance", "dealer.power_percent", "dealer.hand_size")
_ROOM = ("dealer.hand_size", "fairness.main_path_cards")
_PLAY = ("turns", "cards_per_turn", "rules.scrutiny_cap", "rules.contested_percent", "resistance")
_SCRUTINY = ("rules.scrutiny_cap", "sketchy_percent", "rules.minor_scrutiny", "rules.sketchy_scrutiny")

# In the order in which the dealer tests them.
REJECTIONS = {
    "no_proof": Rejection("main_path", "the deck's cards address too few different proofs", ("concerns",)),
    "few_counters": Rejection("primary_refutable", "the design has too few counters", ("counters",)),
    "no_refutation": Rejection(
        "primary_refutable",
        "no card that can be dealt refutes a counter (put a counter's id in some card's refutes column)",
        ("sketchy_percent",),
    ),
    "no_room_for_trap": Rejection(
        "trap", "the main path fills the hand and leaves no place for a trap", ("trap_percent", *_ROOM)
    ),
    "no_main_path": Rejection(
        "main_path",
        "too few cards of the deck agree with each other and cover the concerns",
        ("concerns", *_ROOM),
    ),
    "no_trap": Rejection("trap", "no trap card has a MAJOR conflict with the main path", ("trap_percent",)),
    "too_weak": Rejection(
        "margin", "the cards' power ranges cannot reach the resistance plus the margin", _POWER
    ),
    "too_strong": Rejection(
        "margin", "the cards' lowest powers overshoot the resistance plus the margin", _POWER
    ),
    "main_path": Rejection("main_path", "no set of cards covers the concerns without conflict", _ROOM),
    "margin_band": Rejection(
        "margin",
        "the strongest clean set lies outside the band",
        ("fairness.margin_low", "fairness.margin_high"),
    ),
    "trap": Rejection("trap", "the trap is too weak to tempt, or belongs on the path", _POWER),
    "no_scrutiny": Rejection("type", "the cards cannot add up to the scrutiny cap", _SCRUTINY),
    "grade": Rejection(
        "grade",
        "the top grade is not as hard as asked",
        ("tidy_percent", "bargain_percent", "dealer.changes"),
    ),
    "winnable": Rejection("winnable", "no line wins", _PLAY),
    "margin": Rejection("margin", "the main path's cards cannot win by themselves", _PLAY),
    "brute_force": Rejection("brute_force", "no line wins without refuting", ("brute_force", *_PLAY)),
    "distinct_paths": Rejection(
        "distinct_paths",
        "the winning lines are all alike",
        ("fairness.distinct_cards", "dealer.hand_size", *_PLAY),
    ),
    "clean_win": Rejection("clean_win", "every win takes scrutiny", ("dealer.for_grade", *_PLAY)),
    "order": Rejection(
        "type", "the order of play makes no difference", ("dealer.for_grade", "rules.contested_percent")
    ),
    "shortest_win": Rejection(
        "shortest_win",
        "the best line is too short, and fewer cards a turn would lengthen it",
        ("shortest_win", "cards_per_turn", "turns", "resistance"),
    ),
    "longest_win": Rejection(
        "longest_win", "the best line is too long", ("longest_win", "cards_per_turn", "resistance")
    ),
    "random_loss": Rejection(
        "random_loss", "random play wins too seldom", ("random_win_floor_percent", *_PLAY)
    ),
    "random_win": Rejection("random_win", "random play wins too often", ("random_win_percent", *_PLAY)),
    "shortcut": Rejection(
        "shortcut", "a rule of thumb wins", ("careless_rules_percent", "careful_rules_percent")
    ),
    "type": Rejection("type", "the hands are not of that type", ()),
}

_AFTER_EFFECTS = list(REJECTIONS)[list(REJECTIONS).index("winnable") :]

# What is wrong with a candidate that fails each check, short enough for a plot's axis.
FAULTS = {
    "main_path": "No clean main path",
    "primary_refutable": "Nothing refutes the counter",
    "trap": "No fair trap",
    "margin": "Wrong margin",
    "type": "Not the type asked for",
    "winnable": "No line wins",
    "brute_force": "No win without refuting",
    "distinct_paths": "Wins all alike",
    "clean_win": "No win without scrutiny",
    "grade": "Not the challenge aimed at",
    "shortest_win": "Won too soon",
    "random_win": "Won by luck too often",
    "longest_win": "Won too late",
    "random_loss": "Won by luck too seldom",
    "shortcut": "Won by a rule of thumb",
}

_BONUS = ("rules.corroboration_percent", "cards_per_turn", "shortest_win")
_TYPE_SETTINGS = {
    "trap": ("dealer.hand_size",),
    "counter_heavy": ("counters", "fairness.heavy_counters_high", "rules.contested_percent"),
    "corroboration": _BONUS,
    "eat_the_contest": (*_BONUS, "rules.contested_percent"),
    "tight_margins": ("fairness.tight_overkill", "resistance"),
    "scrutiny": _SCRUTINY,
}


def impossible(
    settings: TestimonySettings, difficulty: str, puzzle_type: str | None, rejected: Counter[str]
) -> ImpossibleSettings:
    """Names the test that the best candidates failed, and the one that stopped the most."""
    settings = settings.at(difficulty)
    furthest = max(rejected, key=list(REJECTIONS).index)
    commonest = rejected.most_common(1)[0][0]
    kind = f"{difficulty} hand" + (f" of type {puzzle_type}" if puzzle_type else "")
    sentences = [f"No fair {kind} was found in {rejected.total():,} tries."]
    named: list[str] = []
    for name in dict.fromkeys((furthest, commonest)):
        _, problem, paths = REJECTIONS[name]
        if name == "type" and puzzle_type:
            problem, paths = f"the hands are not {spoken(puzzle_type)} puzzles", _TYPE_SETTINGS[puzzle_type]
        if settings.difficulties[difficulty].effect and name in _AFTER_EFFECTS:
            paths = ("effect", *paths)
        full_paths = [path if "." in path else f"difficulties.{difficulty}.{path}" for path in paths]
        labels = ", ".join(f"“{_label(settings, path)}”" for path in full_paths)
        sentences.append(f"In {rejected[name]:,} of them {problem}. Look at {labels or '“Puzzle types”'}.")
        named += [f"testimony.{path} ({value_at(settings, path)})" for path in full_paths] or [
            f"testimony.difficulties.{difficulty}.types"
        ]
    # The advice reads by Tune's labels; paths for `--set` and Python come last, out of its way.
    checks = " and ".join(
        dict.fromkeys(f'"{REJECTIONS[name].check}" check' for name in (furthest, commonest))
    )
    sentences.append(f"Details: {checks}; {', '.join(dict.fromkeys(named))}.")
    return ImpossibleSettings(" ".join(sentences))


def _label(settings: TestimonySettings, path: str) -> str:
    group, name = path.rsplit(".", 1)
    return str(type(value_at(settings, group)).model_fields[name].title)
