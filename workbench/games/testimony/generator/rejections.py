"""Why a candidate hand is thrown away, and what to tell a designer when all of them are."""

from collections import Counter

from workbench.engine.editing.edits import value_at
from workbench.engine.errors import ImpossibleSettings
from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.content.settings import TestimonySettings

_POWER = ("resistance", "dealer.power_percent", "dealer.hand_size")
_ROOM = ("dealer.hand_size", "fairness.main_path_cards")
_TRAP_ROOM, _BAND = ("trap_percent", *_ROOM), ("fairness.margin_low", "fairness.margin_high")
_GRADE = ("tidy_percent", "bargain_percent", "dealer.changes")
_VARIETY, _PACE = ("fairness.distinct_cards", "dealer.hand_size"), ("cards_per_turn", "resistance")
_PLAY = ("turns", "cards_per_turn", "rules.scrutiny_cap", "rules.contested_percent", "resistance")
_SCRUTINY = ("rules.scrutiny_cap", "sketchy_percent", "rules.minor_scrutiny", "rules.sketchy_scrutiny")

# Each has its check, the problem, and the settings to look at. A path with no dot is the difficulty's.
# They stand in the order in which the dealer tests them.
REJECTIONS: dict[str, tuple[str, ...]] = {
    "no_proof": ("main_path", "the deck's cards address too few different proofs", "concerns"),
    "few_counters": ("primary_refutable", "the design has too few counters", "counters"),
    "no_refutation": (
        "primary_refutable",
        "no card that can be dealt refutes a counter (put a counter's id in some card's refutes column)",
        "sketchy_percent",
    ),
    "no_room_for_trap": ("trap", "the main path fills the hand and leaves no place for a trap", *_TRAP_ROOM),
    "no_main_path": (
        "main_path",
        "too few cards of the deck agree with each other and cover the concerns",
        *("concerns", *_ROOM),
    ),
    "no_trap": ("trap", "no trap card has a MAJOR conflict with the main path", "trap_percent"),
    "too_weak": ("margin", "the cards' power ranges cannot reach the resistance plus the margin", *_POWER),
    "too_strong": ("margin", "the cards' lowest powers overshoot the resistance plus the margin", *_POWER),
    "main_path": ("main_path", "no set of cards covers the concerns without conflict", *_ROOM),
    "margin_band": ("margin", "the strongest clean set lies outside the band", *_BAND),
    "trap": ("trap", "the trap is too weak to tempt, or belongs on the path", *_POWER),
    "no_scrutiny": ("type", "the cards cannot add up to the scrutiny cap", *_SCRUTINY),
    "grade": ("grade", "the top grade is not as hard as asked", *_GRADE),
    "winnable": ("winnable", "no line wins", *_PLAY),
    "margin": ("margin", "the main path's cards cannot win by themselves", *_PLAY),
    "brute_force": ("brute_force", "no line wins without refuting", "brute_force", *_PLAY),
    "distinct_paths": ("distinct_paths", "the winning lines are all alike", *_VARIETY, *_PLAY),
    "clean_win": ("clean_win", "every win takes scrutiny", "dealer.for_grade", *_PLAY),
    "order": ("type", "the order of play makes no difference", "dealer.for_grade", "rules.contested_percent"),
    "shortest_win": (
        "shortest_win",
        "the best line is too short, and fewer cards a turn would lengthen it",
        *("shortest_win", "cards_per_turn", "turns", "resistance"),
    ),
    "longest_win": ("longest_win", "the best line is too long", "longest_win", *_PACE),
    "random_loss": ("random_loss", "random play wins too seldom", "random_win_floor_percent", *_PLAY),
    "random_win": ("random_win", "random play wins too often", "random_win_percent", *_PLAY),
    "shortcut": ("shortcut", "a rule of thumb wins", "careless_rules_percent", "careful_rules_percent"),
    "type": ("type", "the hands are not of that type"),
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
    names = dict.fromkeys((max(rejected, key=list(REJECTIONS).index), rejected.most_common(1)[0][0]))
    kind = f"{difficulty} hand" + (f" of type {puzzle_type}" if puzzle_type else "")
    advice, level, named = "", f"difficulties.{difficulty}", []
    for name in names:
        _, problem, *paths = REJECTIONS[name]
        if name == "type" and puzzle_type:
            problem = f"the hands are not {spoken(puzzle_type)} puzzles"
            paths += _TYPE_SETTINGS[puzzle_type]
        if settings.difficulties[difficulty].effect and name in _AFTER_EFFECTS:
            paths.insert(0, "effect")
        paths = [path if "." in path else f"{level}.{path}" for path in paths]
        labels = ", ".join(f"“{_label(settings, path)}”" for path in paths or [f"{level}.types"])
        advice += f" In {rejected[name]:,} of them {problem}. Look at {labels}."
        named += [f"{path} ({value_at(settings, path)})" for path in paths] or [f"{level}.types"]
    # The advice reads by Tune's labels; paths for `--set` and Python come last, out of its way.
    checks = " and ".join(dict.fromkeys(f'"{REJECTIONS[name][0]}" check' for name in names))
    details = f"Details: {checks}; {', '.join(f'testimony.{each}' for each in dict.fromkeys(named))}."
    return ImpossibleSettings(f"No fair {kind} was found in {rejected.total():,} tries.{advice} {details}")


def _label(settings: TestimonySettings, path: str) -> str:
    group, name = path.rsplit(".", 1)
    return str(type(value_at(settings, group)).model_fields[name].title)
