"""What the Shortcuts study tries on a hand: rules of thumb, and wins that take no play."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np

from workbench.engine import shortcuts
from workbench.engine.deals import Deal
from workbench.engine.runs import Sight
from workbench.engine.shortcuts import GRADES, TOP, WINS, Adversary, Limit, Probe, RoutineSearch, Shortcut
from workbench.games.testimony.content.pieces import MOST_CARDS_IN_HAND
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.candidates import IGNORE_CLAIMS, NEVER_REFUTE
from workbench.games.testimony.generator.generator import dealt_for, hand_for
from workbench.games.testimony.play.rules import chosen_cards, read_move
from workbench.games.testimony.play.view import preview_of
from workbench.games.testimony.solver.compiled import rules_of_thumb
from workbench.games.testimony.solver.compiled.layout import NO_WIN, REFUTED, WON
from workbench.games.testimony.solver.compiled.rules_of_thumb import Likes, Refutes, RuleOfThumb, Shuns, Skips
from workbench.games.testimony.solver.solver import Solution, line_to, solve

Plan = RuleOfThumb | str
ONE_MOVE, BRUTE_FORCE = "one move", "brute force"
_READ_FROM_CLAIMS = (Skips.TRAP, Skips.OFF_MAIN_PATH)
_TRUST = RuleOfThumb(likes=Likes.MOST_TRUSTED)
_NAMED = (
    ("never_refute", "Never refute", "by hitting hardest and never refuting", NEVER_REFUTE),
    ("ignore_claims", "Ignore the claims", "by planning with the claims left unread", IGNORE_CLAIMS),
    ("strongest", "Strongest cards", "by always playing the strongest cards", RuleOfThumb()),
    ("trust", "Trust alone", "by always playing the most trusted cards", _TRUST),
)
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
    unseen = () if shows_scrutiny else (Shuns.SCRUTINY,)
    rules = (*habits, *(RuleOfThumb(skips, Likes.BLIND_PLAN) for skips in Skips))
    return tuple(it for it in rules if is_reader == (it.skips in _READ_FROM_CLAIMS or it.shuns in unseen))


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
        ceilings = {shortcuts.BEST: level.searched_percent, shortcuts.BEST_GRADE: level.top_grade_percent}
        return {name: Limit.in_percent(percent) for name, percent in ceilings.items()}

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
        gains = "You can earn the top grade in" if for_grade else "You can win"
        ceiling = Limit.in_percent(level.top_grade_percent if for_grade else level.shortcut_percent)
        named = partial(Shortcut, is_rule=True, for_grade=for_grade, limit=ceiling)
        search, shows_scrutiny = partial(RoutineSearch, effort=0, is_quick=True), level.preview == "all"
        # Comparing the claims is the game's own skill, so careful rules are good play less the planning.
        careful = partial(search, starts=_rules(True, shows_scrutiny))
        reading = "Reading every claim and then following one rule of thumb"
        return [
            Shortcut(
                name="one_move",
                label="One move",
                claim="You can win {share} of {group} in a single move",
                plan=ONE_MOVE,
                limit=Limit.in_percent(level.one_move_percent),
            ),
            search(
                name="careless",
                label="Best careless rule",
                claim=f"One rule of thumb that weighs no claims {WINS}",
                starts=_rules(False, shows_scrutiny),
                is_rule=True,
                limit=self.limits(settings, options)[shortcuts.BEST],
            ),
            *(
                named(name=name, label=label, claim=f"{gains} {{share}} of {{group}} {how}", plan=rule)
                for name, label, how, rule in _NAMED
            ),
            careful(name="careful", label="Best careful rule", claim=f"{reading} {WINS}"),
            careful(
                name="careful_grade",
                label="Best careful rule, for the grade",
                claim=f"{reading} {GRADES}",
                for_grade=True,
            ),
            Shortcut(
                name="brute_force",
                label="Perfect, never refuting",
                claim="Perfect play can win {share} of {group} without refuting",
                plan=BRUTE_FORCE,
            ),
        ]

    def play(self, settings: TestimonySettings, deal: Deal, plans: Sequence[Plan]) -> list[float]:
        solution = dealt_for(settings, deal).solution.rejudged(as_dealt=False)
        rules = tuple(plan for plan in plans if isinstance(plan, RuleOfThumb))
        wins: dict[object, float] = dict(zip(rules, _played(solution, rules)[0], strict=True))
        wins[ONE_MOVE] = solution.best is not None and solution.best.turns == 1
        wins[BRUTE_FORCE] = solution.endings.wins_without_refuting
        return [wins[plan] for plan in plans]

    def moves(self, settings: TestimonySettings, deal: Deal, plan: Plan) -> list[str]:
        solution = solve(settings, hand := hand_for(settings, deal))
        nodes, line = solution.nodes, solution.best_line
        unrefuted = np.flatnonzero((nodes["status"] == WON) & (nodes["history"] & REFUTED == 0))
        if isinstance(plan, RuleOfThumb):
            line = _played(solution, (plan,))[1][0].tolist()
        elif plan == BRUTE_FORCE and len(unrefuted):
            line = line_to(nodes, unrefuted[0])
        return ["+".join(card.id for card in hand.cards_in(cards)) for cards in line if cards]

    def describe(self, plan: RuleOfThumb) -> str:
        words = f"Hold back {_SKIPS[plan.skips]}, and play" if plan.skips else "Play"
        words += f" {_LIKES[plan.likes]}.{_REFUTES[plan.refutes]}{_SHUNS[plan.shuns]}"
        words += " Take any win that the preview shows, and avoid any loss." * plan.previews
        return words + " Win with as few cards as you can." * plan.is_thrifty


ADVERSARY = HandAdversary()
