"""One hand under X-ray: all that the solver can say of it, in terms of its cards."""

from itertools import combinations
from typing import Any, NamedTuple

from workbench.engine.words import counted
from workbench.games.testimony.balance.metric_names import RESTRICTIONS
from workbench.games.testimony.balance.metrics import player_figures
from workbench.games.testimony.content.pieces import Card, Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.play.contradictions import Conflict, conflict
from workbench.games.testimony.play.rules import State, opening, played_out
from workbench.games.testimony.solver.explanation import EXPLANATIONS, Fix, distinct_lines, fixes
from workbench.games.testimony.solver.solver import Rank, line_to, solve

LOST = "Every win"


class CheckResult(NamedTuple):
    name: str
    title: str
    holds: bool
    evidence: str
    fix: Fix | None


class Handicap(NamedTuple):
    """What is left of a hand when a card, or a kind of play, is forbidden."""

    best: Rank | None
    winning_lines: int
    cost: str


class Analysis:
    def __init__(self, settings: TestimonySettings, hand: Hand) -> None:
        solution, start = solve(settings, hand), opening(settings, hand)
        self.hand, self.solution, self.players = hand, solution, player_figures(solution)
        best, suggested, ids = solution.best, fixes(hand, solution), [card.id for card in hand.cards]
        self.checks = [
            CheckResult(name, title, solution.checks[name], explain(hand, solution), suggested.get(name))
            for name, (title, explain) in EXPLANATIONS.items()
        ]
        self.main_path = hand.cards_in(solution.survey.main_path)
        self.traps = hand.cards_in(solution.survey.traps)
        pairs = (conflict(*pair, settings.contradictions) for pair in combinations(hand.cards, 2))
        self.conflicts = list(filter(None, pairs))
        self.best_game = played_out(start, solution.best_line) if best else None
        cleanest = line_to(solution.nodes, solution.endings.cleanest_node)
        self.cleanest_game = played_out(start, cleanest) if cleanest else None
        self.distinct_games = [played_out(start, line) for line in distinct_lines(solution) or ()]
        handicaps = [Handicap(rank, lines, _cost(best, rank)) for rank, lines in solution.restricted]
        self.restrictions = dict(zip(RESTRICTIONS, handicaps, strict=False))
        self.without_card = dict(zip(ids, handicaps[len(RESTRICTIONS) :], strict=True))
        # Each legal first submission with what it costs against the best, the best first.
        firsts = sorted(solution.openings, key=lambda first: first[1])
        self.openings = [(hand.cards_in(cards), _cost(best, Rank.unpack(rank))) for cards, rank, *_ in firsts]

    @property
    def safe_openings(self) -> int:
        return sum(cost != LOST for _, cost in self.openings) if self.solution.best else 0

    @property
    def idle_cards(self) -> list[Card]:
        """Those that no winning line plays."""
        wins = self.solution.endings.winning_lines
        return [card for card in self.hand.cards if wins and self.without_card[card.id].winning_lines == wins]

    def conflict_between(self, first: Card, second: Card) -> Conflict | None:
        pair = {first.id, second.id}
        return next((found for found in self.conflicts if {found.first.id, found.second.id} == pair), None)

    def to_json(self) -> dict[str, Any]:
        solution, best = self.solution, self.solution.best
        return {
            "winning_lines": solution.endings.winning_lines,
            "random_win_probability": self.players["random_win"],
            "best": best and best._asdict(),
            "checks": solution.checks,
            "types": solution.types,
            "best_line": self.best_game and _moves_of(self.best_game),
            "cleanest": solution.par and solution.par._asdict(),
            "cleanest_line": self.cleanest_game and _moves_of(self.cleanest_game),
            "distinct_lines": [_moves_of(game) for game in self.distinct_games],
            "main_path": [card.id for card in self.main_path],
            "main_path_power": solution.survey.main_power if self.main_path else None,
            "margin": solution.margin if self.main_path else None,
            "traps": [card.id for card in self.traps],
            "evidence": {check.name: check.evidence for check in self.checks},
            "mends": {check.name: check.fix.text for check in self.checks if check.fix},
            "win_probability": {player: self.players[f"{player}_win"] for player in solution.settings.ladder},
            "openings": {"+".join(card.id for card in cards): cost for cards, cost in self.openings},
            "idle_cards": [card.id for card in self.idle_cards],
        }


def _moves_of(game: State) -> str:
    return "; ".join(turn.move for turn in game.turns)


def _cost(best: Rank | None, handicapped: Rank | None) -> str:
    if best is None:
        return "Nothing wins anyway"
    if handicapped is None:
        return LOST
    if handicapped.turns > best.turns:
        return counted(handicapped.turns - best.turns, "more turn")
    if handicapped.scrutiny > best.scrutiny:
        return f"{handicapped.scrutiny - best.scrutiny} more scrutiny"
    return counted(handicapped.cards - best.cards, "more card") if handicapped != best else "Nothing"
