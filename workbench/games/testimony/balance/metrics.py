"""One hand's measurements. They are exact, from the game tree."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.metrics import Row
from workbench.engine.streams import Stream
from workbench.games.testimony.balance.metric_names import HIGHEST_SCRUTINY_COUNTED, LOSSES, RESTRICTIONS
from workbench.games.testimony.content.pieces import TYPES, Hand
from workbench.games.testimony.content.settings import RANDOM, BotSkill, TestimonySettings
from workbench.games.testimony.generator.generator import dealt_for
from workbench.games.testimony.generator.rejections import FAULTS, REJECTIONS
from workbench.games.testimony.solver.compiled import layout, players
from workbench.games.testimony.solver.search import STATUS
from workbench.games.testimony.solver.searched_players import SAMPLED_GAMES
from workbench.games.testimony.solver.solver import Solution, solve

# Only a noisy bot on a large hand has more lines than this. It is then sampled.
_MOST_WORK = 20_000_000
# Sums of many small chances can come to a hair over 1.
_DECIMALS = 12
COMPARED = ("random_win", "{}_win", "{}_clean_win", "{}_top_grade", "{}_scrutiny", "{}_turns")
"""What is measured with an effect and without it, for random play and the typical bot."""


def measure_dealt(settings: TestimonySettings, asked: Deal, wanted: Collection[str] | None) -> Row:
    dealt = dealt_for(settings, asked)
    solution = dealt.solution.rejudged(as_dealt=False)
    ids = [solution.settings.deck[card].id for card in dealt.candidate.picks.cards.tolist()]
    row = _labels(dealt.type, dealt.candidate.pool.scenario.name, dealt.rejected) | _solved(solution, ids)
    if wanted is None or not row.keys() >= set(wanted):
        row |= player_figures(solution, wanted)
    if settings.has_effects and (wanted is None or "effects" in wanted):
        row["effects"] = json.dumps(list(_effects_compared(solution, row)))
    return row


def _effects_compared(solution: Solution, row: Row) -> Iterator[tuple[str, str, list[float], list[float]]]:
    """For each piece with an effect: its owner and id, and `COMPARED` with the effect and without."""
    columns = [name.format(solution.settings.typical_bot) for name in COMPARED]
    sources = solution.search.referee.effects if solution.search else ()
    for piece in dict.fromkeys(source[:2] for source in sources):
        on = row if row.keys() >= set(columns) else player_figures(solution, columns)
        off = player_figures(solution.without(*piece), columns)
        yield *piece, [on[name] for name in columns], [off[name] for name in columns]


def measure_written(settings: TestimonySettings, hand: Hand) -> Row:
    solution = solve(settings, hand)
    row = _labels(hand.type or "written", hand.name, Counter())
    return row | _solved(solution, [card.id for card in hand.cards]) | player_figures(solution)


def player_figures(solution: Solution, wanted: Collection[str] | None = None) -> Row:
    """Each player's chances, or only those of the players that `wanted` asks about."""
    settings, random = solution.settings, _no_figures(solution)
    final = np.zeros(min(settings.rules.scrutiny_cap, HIGHEST_SCRUTINY_COUNTED) + 1)
    players.play_randomly(solution.nodes, solution.packed_par, random, final)
    row = _columns(RANDOM, random)
    for name, skill in _rungs(settings):
        if wanted is None or any(column.startswith(f"{name}_") for column in wanted):
            row |= _columns(name, figures_of(solution, skill))
    row["scrutiny"] = row["random_scrutiny"]
    row |= {f"final_scrutiny_{level}": share for level, share in enumerate(final.round(_DECIMALS).tolist())}
    if wanted is None or {"safe_openings", "is_rescue"} & set(wanted):
        safe = [(par >> 8, spent) for _, _, par, spent in solution.openings if par != layout.NO_WIN]
        row["safe_openings"] = len(safe) / len(solution.openings)
        # An opening that takes no more scrutiny than the cleanest win, and leaves only wins that do.
        row["is_rescue"] = any(spent <= solution.packed_par >> 8 < least for least, spent in safe)
    return row


@lru_cache(maxsize=64)
def _rungs(settings: TestimonySettings) -> list[tuple[str, BotSkill]]:
    return list(settings.ladder.items())[1:]


def _no_figures(solution: Solution) -> np.ndarray:
    return np.zeros(layout.SCRUTINY_BY_TURN + len(solution.subsets).bit_length() - 1)


def figures_of(solution: Solution, bot: BotSkill) -> np.ndarray:
    misread, noise = (bot.misread_percent or 0) / 100, bot.noise_percent / 100
    skill = players.Skill(bot.look_ahead, solution.settings.players.for_grade, misread, noise)
    start, par, figures = solution.start, solution.packed_par, _no_figures(solution)
    if searched := solution.searched_players:
        searched.fill_figures(start.seen, par, skill, figures)
    elif not players.play_exactly(solution.subsets, solution.terms, start, par, skill, figures, _MOST_WORK):
        stream, shape = Stream("sampled games"), (SAMPLED_GAMES, solution.subsets[-1]["size"], 3)
        lots = np.reshape([stream.random() for _ in np.ndindex(shape)], shape)
        return players.play_by_lot(solution.subsets, solution.terms, start, par, skill, lots)
    return figures


def _columns(player: str, figures: np.ndarray) -> Row:
    names, places = _places(player, len(figures))
    return dict(zip(names, figures[places].round(_DECIMALS).tolist(), strict=True))


@lru_cache(maxsize=256)
def _places(player: str, width: int) -> tuple[list[str], np.ndarray]:
    own = {"win": layout.WON, "turns": layout.MEAN_TURNS, "scrutiny": width - 1}
    own |= {"clean_win": layout.WON_CLEANLY, "top_grade": layout.TOP_GRADE}
    own |= {f"lost_{cause}": STATUS[cause] for cause in LOSSES}
    own |= {f"scrutiny_turn_{n}": at for n, at in enumerate(range(layout.SCRUTINY_BY_TURN, width), start=1)}
    return [f"{player}_{name}" for name in own], np.array(list(own.values()))


def _labels(puzzle_type: str, scenario: str, rejected: Counter[str]) -> Row:
    row: Row = {"type": puzzle_type, "scenario": scenario, "tries": rejected.total() + 1}
    row |= {f"rejected_{check}": 0 for check in FAULTS}
    for name, count in rejected.items():
        row[f"rejected_{REJECTIONS[name][0]}"] += count
    return row


def _solved(solution: Solution, ids: Sequence[str]) -> Row:
    found, best, has_path = solution.endings, solution.best, solution.survey.main_path != 0
    par, powers = solution.par, solution.subsets["power"][1 << np.arange(len(ids))]
    row: Row = {
        "cards": "+".join(sorted(ids)),
        "useful_cards": "+".join(sorted([name for n, name in enumerate(ids) if found.best_cards >> n & 1])),
        "failed_checks": "+".join(solution.failed),
        "margin": solution.margin if has_path else None,
        "main_power": solution.survey.main_power if has_path else None,
        "winning_lines": found.winning_lines,
        "random_win": round(found.random_win, _DECIMALS),
        "best_turns": best and best.turns,
        "best_scrutiny": best and best.scrutiny,
        "best_cards": best and best.cards,
        "par_turns": par and par.turns,
        "par_scrutiny": par and par.scrutiny,
        "is_bargain": solution.is_bargain,
        "order_matters": solution.order_matters,
        "trap_is_strongest": float(solution.survey.trap_is_strongest) if solution.survey.traps else None,
        "strongest_in_par": bool(solution.nodes["played"][found.cleanest_node] >> powers.argmax() & 1),
        "unanswered": solution.counters - int(solution.subsets[-1]["refutes"]).bit_count(),
    }
    row |= {f"is_{name}": solution.is_type(name) for name in TYPES}
    without_each = solution.restricted[len(RESTRICTIONS) :]
    row["idle_cards"] = sum(lines == found.winning_lines for _, lines in without_each)
    for name, (rank, _) in zip(RESTRICTIONS, solution.restricted, strict=False):
        row[f"{name}_wins"] = rank is not None
        row[f"{name}_worse"] = rank != best
        row[f"{name}_extra_turns"] = rank.turns - best.turns if rank and best else None
    return row
