"""What the Shortcuts study finds in the bank: riddles won unread, and one riddle in several wordings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from workbench.engine.deals import Deal, chosen_options
from workbench.engine.errors import quoted
from workbench.engine.runs import Run, Sight
from workbench.engine.shortcuts import Adversary, ExactFinding, Limit, Probe
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.generator.generator import riddle_option, run_options
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.solver.solver import Answers

_MOST_NAMED = 4
_PLATES_TRIED = 6
_MOST_MOVES_A_PLATE = 24


def _skimmed(riddle: Riddle, answers: Answers) -> bool:
    """It has a further clause, and yet plating just the items that it names, as it names them, is right."""
    order = riddle.order
    has_clause = order.banned or order.total is not None or order.unique or order.sequence
    plate = order.said if order.sequence else order.named(answers.kitchen)
    return bool(has_clause) and answers.verdict(plate) is None


@lru_cache(maxsize=32)  # Tune lists the probes at every edit, on the event loop.
def _blind(pool: tuple[tuple[Riddle, Answers], ...]) -> list[Riddle]:
    """The most riddles of one level that a single plate answers."""
    plates = dict.fromkeys(plate for _, answers in pool for plate in answers.examples(_PLATES_TRIED))
    answered = ([riddle for riddle, answers in pool if not answers.verdict(plate)] for plate in plates)
    return max(answered, key=len, default=[])


def _twins(pool: Mapping[Riddle, Answers]) -> list[list[Riddle]]:
    """Riddles with the same right plates: the same order, or the same one plate."""
    alike: dict[Any, list[Riddle]] = defaultdict(list)
    for riddle, answers in pool.items():
        order, plate = riddle.order, answers.quickest()
        is_laid_out = order.sandwich or bool(order.sequence)
        only = answers.count() == 1 and all(order.sequence)
        key = (is_laid_out, plate if is_laid_out else tuple(sorted(plate)))
        alike[key if only else order].append(riddle)
    return [riddles for riddles in alike.values() if len(riddles) > 1]


class BankAdversary(Adversary[RiddleSettings]):
    """A whole run is too long for a rule to win by luck and learn from, so rules play its first riddle."""

    learning, tries_moves, good_player, most_candidates = 0.5, False, None, 1
    winning = "gets the first plate right in {share} of {group}"

    def choices(self, sight: Sight) -> list[str]:
        if sight.view.results or len(sight.moves) >= _MOST_MOVES_A_PLATE:
            return []
        return [step for move in sight.legal if (step := self.as_choice(move)) not in ("wait", "skip")]

    def as_choice(self, move: str) -> str:
        return move.partition(" @")[0]

    def score(self, run: Run) -> float:
        return any(served.verdict == "correct" for served in run.state.results[:1])

    def probes(self, settings: RiddleSettings, options: Mapping[str, str]) -> Sequence[Probe]:
        pools = [
            {riddle: Answers.of(riddle.order, settings, level) for riddle in riddles}
            for level, riddles in menu(settings).pools.items()
        ]
        total, ceilings = sum(map(len, pools)) or 1, settings.shortcuts
        twins = [riddles for pool in pools for riddles in _twins(pool)]

        def finding(
            name: str, label: str, claim: str, riddles: list[Riddle], detail: str = ""
        ) -> ExactFinding:
            ceiling = getattr(ceilings, f"{name}_percent")
            starts = (
                chosen_options(run_options(settings), {"riddle": riddle_option(each.id)}) for each in riddles
            )
            named = ", ".join(quoted(riddle.text) for riddle in riddles[:_MOST_NAMED])
            return ExactFinding(
                name=name,
                label=label,
                claim=claim,
                limit=Limit.in_percent(ceiling),
                is_rule=name != "reworded",
                share=len(riddles) / total,
                detail=detail or (named and f"Such as {named}."),
                deals=tuple(Deal("1", 1, start) for start in starts),
            )

        return [
            finding(
                "skimmed",
                "Named items only",
                "You can win {share} of the riddles by plating the items named, with no other word read",
                [riddle for pool in pools for riddle, answers in pool.items() if _skimmed(riddle, answers)],
            ),
            finding(
                "unread",
                "One plate a level",
                "One fixed plate for each level answers {share} of the riddles, unread",
                [riddle for pool in pools for riddle in _blind(tuple(pool.items()))],
            ),
            finding(
                "reworded",
                "Same in other words",
                "{share} of the riddles are another one of their level in other words",
                [riddle for riddles in twins for riddle in riddles[1:]],
                " ".join(
                    " is ".join(quoted(each.text) for each in riddles) + "."
                    for riddles in twins[:_MOST_NAMED]
                ),
            ),
        ]


ADVERSARY = BankAdversary()
