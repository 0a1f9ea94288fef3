"""The names in a hand's row of measurements."""

from workbench.engine.metrics import Metric
from workbench.engine.words import humanised
from workbench.games.testimony.content.settings import TestimonySettings

LOSSES = {"scrutiny": "Scrutiny cap", "turns": "Out of turns", "stuck": "No card left to play"}
RESTRICTIONS = {
    "no_refuting": "refute",
    "no_corroborating": "corroborate",
    "no_scrutiny": "take scrutiny",
}
HIGHEST_SCRUTINY_COUNTED = 10
"""The last of the `final_scrutiny_N` columns, if the cap is no lower. It includes all above it."""


def metrics(settings: TestimonySettings) -> tuple[Metric, ...]:
    wins = [Metric(f"{name}_win", f"{humanised(name)} player's win rate", True) for name in settings.ladder]
    for column, label in (("clean_win", "wins with no scrutiny"), ("top_grade", "top grades")):
        wins += [Metric(f"{n}_{column}", f"{humanised(n)} player's {label}", True) for n in settings.ladder]
    typical = settings.typical_bot
    turns = Metric(f"{typical}_turns", f"Turns the {typical} plays")
    return (*wins, *_OF_THE_HAND, turns, Metric(f"{typical}_scrutiny", f"The {typical}'s final scrutiny"))


_OF_THE_HAND = (
    Metric("margin", "Safe path margin"),
    Metric("main_power", "Main path power"),
    Metric("scrutiny", "Final scrutiny in random play"),
    Metric("best_turns", "Turns in the best line"),
    Metric("best_scrutiny", "Scrutiny in the best line"),
    Metric("best_cards", "Cards in the best line"),
    Metric("par_turns", "Turns in the cleanest win"),
    Metric("par_scrutiny", "Scrutiny in the cleanest win"),
    Metric("is_bargain", "A little scrutiny wins a turn sooner", is_rate=True),
    Metric("is_rescue", "Scrutiny can save a poor opening", is_rate=True),
    Metric("order_matters", "The cleanest win fails in reverse", is_rate=True),
    Metric("strongest_in_par", "The cleanest win plays the strongest card", is_rate=True),
    Metric("trap_is_strongest", "Traps that are the strongest card", is_rate=True),
    Metric("winning_lines", "Winning lines"),
    Metric("random_turns", "Turns in random play"),
    Metric("safe_openings", "Opening moves that can still win", is_rate=True),
    Metric("idle_cards", "Cards that no win plays"),
    Metric("unanswered", "Counters that no card refutes"),
    Metric("random_lost_scrutiny", "Random play loses by scrutiny", is_rate=True),
    Metric("random_lost_turns", "Random play runs out of turns", is_rate=True),
    *(
        Metric(f"{name}_worse", f"Best line is worse if it may never {verb}", is_rate=True)
        for name, verb in RESTRICTIONS.items()
    ),
    Metric("is_trap", "Hands with a trap", is_rate=True),
    Metric("tries", "Candidates drawn for a hand"),
)
