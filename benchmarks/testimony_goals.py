"""The shipped hands against their goals, judged by the plain twin. The bots' odds are the solver's."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from tests.games.testimony import twin
from workbench.design.loading import shipped
from workbench.games.testimony.game import Testimony

HANDS = 1000
_SEED = "goals"


def _facts(game: Testimony, difficulty: str, number: int) -> Iterator[tuple[str, Any]]:
    """A fact that does not apply to this hand is left out."""
    deal, level = game.deal_for(_SEED, number, difficulty=difficulty), game.settings.difficulties[difficulty]
    data, row = game.puzzle(deal).hand.model_dump(), game.measure(deal)
    rules = twin.Rules(cards_per_turn=level.cards_per_turn, trap_rank=3)
    found, wins = twin.solve(data, rules), twin.explore(data, rules)[0]
    path = [card for card in data["cards"] if card["id"] in found["main_path"]]
    is_whole = sum(card["trust"] == "SKETCHY" for card in path) < rules.scrutiny_cap
    yield "every check holds, and the type", all(found["checks"].values()) and data["type"] in found["types"]
    yield "the main path can be played whole", is_whole
    if data["type"] != "scrutiny":
        yield "a win needs no scrutiny, of hands that promise it", found["cleanest"]["scrutiny"] == 0
    yield "one or two more scrutiny wins a turn sooner", twin.is_bargain(wins)
    powers = [card["power"] for card in data["cards"]]
    for trap in (card for card in data["cards"] if card["tell"]):
        yield "the trap is the strongest card, of traps", trap["power"] == max(powers)
    if data["type"] == "counter_heavy":
        yield "the cleanest win fails in reverse, of counter-heavy hands", row["order_matters"]
    yield "the cleanest win plays the strongest card", row["strongest_in_par"]
    for bot in game.settings.ladder:
        yield f"{bot} wins", row[f"{bot}_win"]
        yield f"{bot} earns the top grade", row[f"{bot}_top_grade"]
    yield "novice wins with some scrutiny", row["novice_win"] - row["novice_clean_win"]


def run() -> dict[str, float]:
    game, figures = Testimony(shipped("testimony")), dict[str, list[float]]()
    for difficulty in game.settings.difficulties:
        for number in range(1, HANDS + 1):
            for fact, value in _facts(game, difficulty, number):
                figures.setdefault(f"{difficulty}, %: {fact}", []).append(value)
    return {label: 100 * fmean(values) for label, values in figures.items()}
