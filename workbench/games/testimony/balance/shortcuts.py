"""What the Shortcuts study tries on a hand: rules of thumb, and wins that take no play."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.runs import Sight
from workbench.engine.shortcuts import (
    BEST,
    BEST_GRADE,
    GRADES,
    TOP,
    WINS,
    Adversary,
    Limit,
    Probe,
    RoutineSearch,
    Shortcut,
)
from workbench.games.testimony.content.pieces import MOST_CARDS_IN_HAND, Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.generator import dealt_for, hand_for
from workbench.games.testimony.play.rules import Line, chosen_cards, read_move
from workbench.games.testimony.play.view import preview_of
from workbench.games.testimony.solver.compiled import rules_of_thumb
from workbench.games.testimony.solver.compiled.layout import NO_WIN, REFUTED, WON
from workbench.games.testimony.solver.compiled.rules_of_thumb import Likes, Refutes, RuleOfThumb, Shuns, Skips
from workbench.games.testimony.solver.solver import Solution, line_to, solve

ONE_MOVE, BRUTE_FORCE = "one move", "brute force"
_READ_FROM_CLAIMS = (Skips.TRAP, Skips.OFF_MAIN_PATH)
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
_SKIPS = (
    "",
    "the strongest card",
    "SKETCHY cards",
    "the trap",
    "every card off the main path",
    "the two strongest cards that no concern or refutation needs",
    "SKETCHY cards and the strongest card that no concern or refutation needs",
    "two cards: SKETCHY ones, or else the strongest that no concern or refutation needs",
)
_LIKES = (
    "the leftmost cards",
    "the strongest cards",
    "the weakest cards",
    "what deals the most damage",
    "the most trusted cards",
    "what settles the most concerns",
    "cards that corroborate",
    "cards that are not contested",
    "what deals the most once your refutations have won power back",
    *(
        f"what settles the most concerns, then a refutation, then {cards}"
        for cards in ("cards that corroborate", "the strongest cards", "the weakest cards")
    ),
    "the best plan that leaves the claims unread",
)
_REFUTES = ("", " Refute as early as you can.", " Refute as late as you can.", " Never refute.")
_PREVIEW_WORDS = {
    "contested": "number of contested cards",
    "raised": "raising a counter",
    "refuted": "number of counters refuted",
    "corroborated_on": "corroborated",
    "addressed": "number of concerns addressed",
    "enough": "enough to win",
    "effects": "number of effects",
    "bonus_percent": "corroboration bonus (%)",
    "loses": "a loss",
    "conflicts": "number of contradictions",
}
_SHUNS = ("", " Play a SKETCHY card only if you must.", " Take scrutiny only if you must.")


@lru_cache
def _rules(is_reader: bool, shows_scrutiny: bool) -> tuple[RuleOfThumb, ...]:
    """Those that need the claims read, or those that do not. Each heeds the preview, as that only helps."""
    habits = [
        RuleOfThumb(skips, likes, refutes, True, shuns, True)
        for skips, likes, refutes, shuns in product(Skips, list(Likes)[:-1], Refutes, Shuns)
    ]
    return tuple(
        rule
        for rule in (*habits, *(RuleOfThumb(skips, Likes.BLIND_PLAN) for skips in Skips))
        if is_reader
        == (rule.skips in _READ_FROM_CLAIMS or (rule.shuns == Shuns.SCRUTINY and not shows_scrutiny))
    )


def _played(solution: Solution, rules: tuple[RuleOfThumb, ...]) -> tuple[list[float], np.ndarray]:
    """Each rule's score, and its submissions."""
    table, path, records = solution.subsets, solution.survey.main_path, rules_of_thumb.as_records(rules)
    lines = np.zeros((len(rules), MOST_CARDS_IN_HAND), np.int64)
    if searched := solution.searched_players:
        pars = searched.play_by(path, solution.start.seen, records, lines)
    else:
        pars = rules_of_thumb.play_by(table, solution.terms, path, solution.start, records, lines)[1]
    top = solution.packed_par
    return [0 if par == NO_WIN else TOP if par == top else 1 for par in pars.tolist()], lines


class HandAdversary(Adversary[TestimonySettings]):
    learning, good_player, most_candidates, plan_type = 0.4, None, 16, RuleOfThumb

    def limits(self, settings: TestimonySettings, options: Mapping[str, str]) -> dict[str, Limit | None]:
        level = settings.difficulties[options["difficulty"]]
        return {
            BEST: Limit.in_percent(level.searched_percent),
            BEST_GRADE: Limit.in_percent(level.top_grade_percent),
        }

    def preview(self, sight: Sight, move: str) -> Mapping[str, Any]:
        known = sight.view.known
        shown = dict(preview_of(known, chosen_cards(known, read_move(move))))
        if shown:
            shown["power won back"] = sum(shown["refuted"].values())
            shown["loses"] = shown.pop("ending", None) not in (None, "won")
        return {
            _PREVIEW_WORDS.get(name, name): len(part) if isinstance(part, list | dict) else part
            for name, part in shown.items()
            if name not in ("blows", "powers", "contested_by", "raised_too")
        }

    def probes(self, settings: TestimonySettings, options: Mapping[str, str]) -> Sequence[Probe]:
        level = settings.difficulties[options["difficulty"]]
        # Where only the top grade has a ceiling, the named shortcuts are held to that.
        for_grade = level.top_grade_percent < 100 == level.shortcut_percent
        gains = "earn the top grade in" if for_grade else "win"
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
                claim=f"One rule of thumb that weighs no claims {WINS}",
                starts=_rules(False, level.preview == "all"),
                effort=0,
                is_quick=True,
                is_rule=True,
                limit=Limit.in_percent(level.searched_percent),
            ),
            *(
                Shortcut(
                    name=name,
                    label=label,
                    claim=f"You can {gains} {{share}} of {{group}} {how}",
                    plan=rule,
                    is_rule=True,
                    for_grade=for_grade,
                    limit=Limit.in_percent(level.top_grade_percent if for_grade else level.shortcut_percent),
                )
                for name, (label, how, rule) in _NAMED.items()
            ),
            # Comparing the claims is the game's own skill, so these are good play less the planning.
            *(
                RoutineSearch(
                    name=name,
                    label=label,
                    claim=f"Reading every claim and then following one rule of thumb {does}",
                    starts=_rules(True, level.preview == "all"),
                    effort=0,
                    is_quick=True,
                    for_grade=does == GRADES,
                )
                for name, label, does in (
                    ("careful", "Best careful rule", WINS),
                    ("careful_grade", "Best careful rule, for the grade", GRADES),
                )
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
        solution = dealt_for(settings, deal).solution.rejudged(as_dealt=False)
        rules = tuple(plan for plan in plans if isinstance(plan, RuleOfThumb))
        wins: dict[object, float] = dict(zip(rules, _played(solution, rules)[0], strict=True))
        wins[ONE_MOVE] = solution.best is not None and solution.best.turns == 1
        wins[BRUTE_FORCE] = solution.endings.wins_without_refuting
        return [wins[plan] for plan in plans]

    def moves(self, settings: TestimonySettings, deal: Deal, plan: RuleOfThumb | str) -> list[str]:
        hand = hand_for(settings, deal)
        solution = solve(settings, hand)
        if isinstance(plan, RuleOfThumb):
            return _moves(hand, _played(solution, (plan,))[1][0].tolist())
        nodes = solution.nodes
        wins = np.flatnonzero((nodes["status"] == WON) & (nodes["history"] & REFUTED == 0))
        return _moves(
            hand, line_to(nodes, wins[0]) if plan == BRUTE_FORCE and len(wins) else solution.best_line
        )

    def describe(self, plan: RuleOfThumb) -> str:
        words = [
            f"hold back {_SKIPS[plan.skips]}, and " * bool(plan.skips) + f"play {_LIKES[plan.likes]}.",
            _REFUTES[plan.refutes],
            _SHUNS[plan.shuns],
            " Take any win that the preview shows, and avoid any loss." * plan.previews,
            " Win with as few cards as you can." * plan.is_thrifty,
        ]
        return "".join([words[0][0].upper(), words[0][1:], *words[1:]])


def _moves(hand: Hand, line: Line) -> list[str]:
    return ["+".join(card.id for card in hand.cards_in(cards)) for cards in line if cards]


ADVERSARY = HandAdversary()
