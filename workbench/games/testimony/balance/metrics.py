"""One hand's measurements. Every figure is exact, from the game tree."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.metrics import Row
from workbench.games.testimony.balance import bots
from workbench.games.testimony.balance.metric_names import HIGHEST_SCRUTINY_COUNTED, LOSSES, RESTRICTIONS
from workbench.games.testimony.content.pieces import TYPES, Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.generator import deal, hand_of
from workbench.games.testimony.generator.rejections import FAULTS, REJECTIONS
from workbench.games.testimony.play.moves import submit
from workbench.games.testimony.play.rules import Line, opening
from workbench.games.testimony.play.view import view_of
from workbench.games.testimony.solver.compiled import endings, layout, tree
from workbench.games.testimony.solver.solver import Solution, solve

_SIMPLE_PLAYERS = ("greedy", "cautious", "novice")
_STATUS = {
    "won": layout.WON,
    "scrutiny": layout.LOST_SCRUTINY,
    "turns": layout.LOST_TURNS,
    "stuck": layout.LOST_STUCK,
}
# Sums of many small chances can come to a hair over 1.
_DECIMALS = 12


def measure_dealt(
    settings: TestimonySettings, asked: Deal, puzzle_type: str | None, wanted: Collection[str] | None
) -> Row:
    dealt = deal(settings, asked.seed, asked.number, asked.options["difficulty"], puzzle_type)
    ids = [settings.deck[card].id for card in dealt.draft.cards]
    row = _labels(dealt.type, dealt.draft.night.scenario.name, dealt.rejected) | _solved(dealt.solution, ids)
    if wanted is None or not row.keys() >= set(wanted):
        hand = hand_of(settings, dealt) if settings.rules.hide_counters else None
        row |= player_figures(dealt.solution, hand)
    return row


def measure_written(settings: TestimonySettings, hand: Hand) -> Row:
    solution = solve(settings, hand)
    row = _labels(hand.type or "written", hand.name, Counter())
    return row | _solved(solution, [card.id for card in hand.cards]) | player_figures(solution, hand)


def player_figures(solution: Solution, hand: Hand | None) -> Row:
    """Each player's chances. `hand` is needed only if counters are hidden."""
    settings, table = solution.settings, solution.subsets
    cap = min(settings.rules.scrutiny_cap, HIGHEST_SCRUTINY_COUNTED)
    random, final = endings.play_randomly(table, solution.nodes, cap)
    misread = settings.players.misread_percent / 100
    simple = tree.play_simply(table, solution.terms, settings.rules.hide_counters, misread)
    if hand and (settings.rules.hide_counters or not solution.best):
        optimal = _line_figures(solution, *_optimal_game(settings, hand))
    else:
        optimal = _line_figures(solution, solution.best_line, layout.WON)
    names, places = _player_columns(len(random) - layout.SCRUTINY_BY_TURN, cap)
    figures = np.concatenate((random, simple.ravel(), optimal, final)).round(_DECIMALS)
    return dict(zip(names, figures[places].tolist(), strict=True))


@cache
def _player_columns(hand_size: int, cap: int) -> tuple[list[str], np.ndarray]:
    """Column names, and where each lies once all players' figures are laid end to end."""
    width = layout.SCRUTINY_BY_TURN + hand_size
    own = {"win": layout.WON, "turns": layout.MEAN_TURNS, "scrutiny": width - 1}
    own |= {f"lost_{cause}": _STATUS[cause] for cause in LOSSES}
    own |= {f"scrutiny_turn_{turn + 1}": layout.SCRUTINY_BY_TURN + turn for turn in range(hand_size)}
    players = ("random", *_SIMPLE_PLAYERS, "optimal")
    places = {f"{player}_{name}": p * width + own[name] for p, player in enumerate(players) for name in own}
    places["scrutiny"] = places["random_scrutiny"]
    places |= {f"final_scrutiny_{level}": len(players) * width + level for level in range(cap + 1)}
    return list(places), np.array(list(places.values()))


def _labels(puzzle_type: str, scenario: str, rejected: Counter[str]) -> Row:
    row: Row = {"type": puzzle_type, "scenario": scenario, "tries": rejected.total() + 1}
    row |= {f"rejected_{check}": 0 for check in FAULTS}
    for name, count in rejected.items():
        row[f"rejected_{REJECTIONS[name].check}"] += count
    return row


def _solved(solution: Solution, ids: Sequence[str]) -> Row:
    found, best, has_path = solution.endings, solution.best, solution.survey.main_path != 0
    row: Row = {
        "cards": "+".join(sorted(ids)),
        "useful_cards": "+".join(sorted([name for n, name in enumerate(ids) if found.best_cards >> n & 1])),
        "failed_checks": "+".join([name for name, holds in solution.checks.items() if not holds]),
        "margin": solution.margin if has_path else None,
        "main_power": solution.survey.main_power if has_path else None,
        "winning_lines": found.winning_lines,
        "random_win": round(found.random_win, _DECIMALS),
        "best_turns": best and best.turns,
        "best_scrutiny": best and best.scrutiny,
        "best_cards": best and best.cards,
    }
    row |= {f"is_{name}": solution.is_type(name) for name in TYPES}
    for name, (rank, _) in zip(RESTRICTIONS, solution.restricted, strict=False):
        row[f"{name}_wins"] = rank is not None
        row[f"{name}_worse"] = rank != best
        row[f"{name}_extra_turns"] = rank.turns - best.turns if rank and best else None
    return row


def _optimal_game(settings: TestimonySettings, hand: Hand) -> tuple[Line, int]:
    """Plays the bot itself, for when it cannot simply follow the best line."""
    state = opening(settings, hand)
    while not (ending := state.ending):
        state = submit(state, bots.optimal(view_of(state)))
    bits = {card.id: 1 << place for place, card in enumerate(hand.cards)}
    return tuple(sum(bits[card.id] for card in turn.cards) for turn in state.turns), _STATUS[ending]


def _line_figures(solution: Solution, line: Line, status: int) -> list[float]:
    figures = [0.0] * layout.SCRUTINY_BY_TURN
    figures[status], figures[layout.MEAN_TURNS] = 1.0, len(line)
    scrutiny = solution.subsets["scrutiny"]
    hand_size = len(scrutiny).bit_length() - 1
    return figures + [scrutiny[sum(line[: turn + 1])] for turn in range(hand_size)]
