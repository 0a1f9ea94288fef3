"""What the Shortcuts study tries on a hand: rules of thumb, and wins that take no play."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.shortcuts import BEST, Adversary, Limit, Probe, RoutineSearch, Shortcut
from workbench.games.testimony.content.pieces import Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.generator import hand_for
from workbench.games.testimony.play.rules import Line
from workbench.games.testimony.solver.compiled.layout import ALL_COUNTERS, WON
from workbench.games.testimony.solver.compiled.rules_of_thumb import (
    Likes,
    Refutes,
    RuleOfThumb,
    Skips,
    play_by,
)
from workbench.games.testimony.solver.solver import Solution, line_to, solve

ONE_MOVE, BRUTE_FORCE = "one move", "brute force"
_CARELESS = (Skips.NOTHING, Skips.STRONGEST, Skips.SKETCHY)
_NAMED = {
    "never_refute": (
        "Never refute",
        "by hitting hardest and never refuting",
        RuleOfThumb(likes=Likes.MOST_DAMAGE, refutes=Refutes.NEVER),
    ),
    "ignore_claims": (
        "Ignore the claims",
        "by planning with the claims left unread",
        RuleOfThumb(likes=Likes.BLIND_PLAN),
    ),
    "strongest": ("Strongest cards", "by always playing the strongest cards", RuleOfThumb()),
    "trust": (
        "Trust alone",
        "by always playing the most trusted cards",
        RuleOfThumb(likes=Likes.MOST_TRUSTED),
    ),
}
_SKIPS = ("", "the strongest card", "SKETCHY cards", "the trap", "every card off the main path")
_LIKES = (
    "the leftmost cards",
    "the strongest cards",
    "the weakest cards",
    "what deals the most damage",
    "the most trusted cards",
    "what settles the most concerns",
    "cards that corroborate",
    "cards that are not contested",
    "the best plan that leaves the claims unread",
)
_REFUTES = ("", " Refute as early as you can.", " Refute as late as you can.", " Never refute.")


def _rules(skips: Sequence[Skips]) -> tuple[RuleOfThumb, ...]:
    """Every one that there is, so the search misses none."""
    habits = product(skips, list(Likes)[:-1], Refutes, (False, True), (False, True))
    return (
        *(RuleOfThumb(*each) for each in habits),
        *(RuleOfThumb(each, Likes.BLIND_PLAN) for each in skips),
    )


def _played(solution: Solution, rules: Sequence[RuleOfThumb]) -> tuple[np.ndarray, np.ndarray]:
    seen = 0 if solution.settings.rules.hide_counters else ALL_COUNTERS
    table, lines = solution.subsets, np.zeros((len(rules), solution.subsets[-1]["size"]), np.int64)
    rows = np.array(rules, np.int64).reshape(-1, len(RuleOfThumb._fields))
    return play_by(table, solution.terms, solution.survey.main_path, seen, rows, lines) >= 0, lines


class HandAdversary(Adversary[TestimonySettings]):
    learning, good_player, has_grades, most_candidates, plan_type = 0.4, None, False, 4, RuleOfThumb

    def limits(self, settings: TestimonySettings, options: Mapping[str, str]) -> dict[str, Limit | None]:
        return {BEST: Limit.in_percent(settings.difficulties[options["difficulty"]].searched_percent)}

    def probes(self, settings: TestimonySettings, options: Mapping[str, str]) -> Sequence[Probe]:
        level = settings.difficulties[options["difficulty"]]
        return [
            Shortcut(
                name="one_move",
                label="One move",
                claim="You can win {share} of {group} in a single move",
                plan=ONE_MOVE,
                limit=Limit.in_percent(level.one_move_percent),
            ),
            RoutineSearch(
                name="careless",
                label="Best careless rule",
                claim="One rule of thumb that weighs no claims wins {share} of {group}",
                starts=_rules(_CARELESS),
                effort=0,
                is_rule=True,
            ),
            *(
                Shortcut(
                    name=name,
                    label=label,
                    claim=f"You can win {{share}} of {{group}} {how}",
                    plan=rule,
                    is_rule=True,
                    limit=Limit.in_percent(level.shortcut_percent),
                )
                for name, (label, how, rule) in _NAMED.items()
            ),
            RoutineSearch(
                name="careful",
                label="Best careful rule",
                claim="Reading every claim and then following one rule of thumb wins {share} of {group}",
                starts=_rules((Skips.TRAP, Skips.OFF_MAIN_PATH)),
                effort=0,
                is_rule=True,
            ),
            Shortcut(
                name="brute_force",
                label="Perfect, never refuting",
                claim="Perfect play can win {share} of {group} without refuting",
                plan=BRUTE_FORCE,
            ),
        ]

    def play(
        self, settings: TestimonySettings, deal: Deal, plans: Sequence[RuleOfThumb | str]
    ) -> list[float]:
        solution = solve(settings, hand_for(settings, deal))
        rules = [plan for plan in plans if isinstance(plan, RuleOfThumb)]
        wins: dict[object, bool] = dict(zip(rules, _played(solution, rules)[0].tolist(), strict=True))
        wins[ONE_MOVE] = solution.best is not None and solution.best.turns == 1
        wins[BRUTE_FORCE] = solution.endings.wins_without_refuting
        return [wins[plan] for plan in plans]

    def moves(self, settings: TestimonySettings, deal: Deal, plan: RuleOfThumb | str) -> list[str]:
        hand = hand_for(settings, deal)
        solution = solve(settings, hand)
        if isinstance(plan, RuleOfThumb):
            return _moves(hand, _played(solution, [plan])[1][0].tolist())
        nodes = solution.nodes
        wins = np.flatnonzero((nodes["status"] == WON) & (solution.subsets["refutes"][nodes["played"]] == 0))
        return _moves(
            hand, line_to(nodes, wins[0]) if plan == BRUTE_FORCE and len(wins) else solution.best_line
        )

    def describe(self, plan: RuleOfThumb) -> str:
        words = [
            f"hold back {_SKIPS[plan.skips]}, and " * bool(plan.skips) + f"play {_LIKES[plan.likes]}.",
            _REFUTES[plan.refutes],
            " Open with one card." * plan.opens_with_one,
            " Take any win that the preview shows, and avoid any loss." * plan.previews,
        ]
        return "".join(words)


def _moves(hand: Hand, line: Line) -> list[str]:
    return ["+".join(card.id for card in hand.cards_in(cards)) for cards in line if cards]


ADVERSARY = HandAdversary()
