"""The search for the best rule that goes by the screen alone: by copying, by trying, and then by real play.

Its work is counted in moves, and never timed, so that every machine finds the same rule.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame
from workbench.engine.shortcuts import Plan
from workbench.engine.streams import Stream
from workbench.players.shortcuts.learning import (
    MOST_MOVES_TRIED,
    POSITIONS_TRIED,
    Lesson,
    copied,
    proposals,
    tried,
    walked,
)
from workbench.players.shortcuts.plans import RANDOM_PLAY, opening, shares
from workbench.players.shortcuts.rules import HABITS, Rule, Step
from workbench.studies.basis import Basis
from workbench.studies.sampling.batches import Task
from workbench.studies.shortcuts.trials import Trials

_FEWEST_PUZZLES, _MOST_PUZZLES = 6, 320
_GAMES_TO_SIZE_UP = 6
_ROUNDS = 3
_PLANS_A_ROUND = 96
_HEATS = ((8, 32), (3, 8))
"""For each heat: the puzzles divided by its own, and the rules that go on."""
_SHORT_GAME = 3
"""In a game of more moves than this, fewer rules are raced."""
_MOVES_A_LESSON, _MOVES_TRIED_A_PUZZLE = 30, 90
"""What reading a whole screen costs, and what a round may spend on trying moves."""
_WORTH_OF_A_STEP = 0.012
"""A longer rule must win this much more for each step."""
# In standard errors, on puzzles that played no part in the search.
_PROOF_OF_A_STEP, _PROOF_OF_A_RULE = 1.7, 2.4
_KEPT_OF_A_LEAD, _FEWEST_PROOFS = 0.8, 80
_LESSON_PLAYS = 40


def _shape(game: AnyGame, deal: Deal) -> list[int]:
    """The number of moves at each choice of one game at random."""
    start, stream = opening(game, game.chosen(deal)), Stream(deal.seed, "shape", deal.number)
    with start.timed():
        return [len(at.screen.legal) for at in walked(start, RANDOM_PLAY, stream) if at.screen]


def _copied(game: AnyGame, deal: Deal) -> list[Lesson]:
    start, bot = opening(game, game.chosen(deal)), game.adversary().good_player
    if bot is None:
        moves: Sequence[str] = start.run.game.solution(start.run.puzzle, deal)
    else:
        moves = played.moves if (played := start.run.played_by(bot)).outcome.status == "won" else ()
    with start.timed():
        return copied(start, [*map(game.adversary().as_choice, moves)])


def _tried(rule: Rule, for_grade: bool, game: AnyGame, deal: Deal) -> list[Lesson]:
    start, stream = opening(game, game.chosen(deal)), Stream(deal.seed, "tried", deal.number, repr(rule))
    with start.timed():
        return tried(start, rule, for_grade, stream)


class Learner:
    """It plays only puzzles of its own, so that its winner can be scored fairly on the study's."""

    def __init__(self, trials: Trials, basis: Basis, effort: float) -> None:
        self._trials, self._adversary = trials, trials.game.adversary()
        puzzles = min(basis.count, _MOST_PUZZLES) * math.sqrt(max(effort, 1)) * self._adversary.learning
        self._basis = basis.fresh("learn").resized(max(int(puzzles), _FEWEST_PUZZLES))
        self._proofs = max(self._basis.count, min(basis.count // 3, _FEWEST_PROOFS))
        self._rounds = round(_ROUNDS * math.sqrt(effort * min(basis.count / _MOST_PUZZLES, 1)))
        self._stream = Stream(basis.seed, "learn")
        self.tried: set[Rule] = set()

    @property
    def plays(self) -> int:
        """About how many there will be in one search."""
        return self._basis.count * (_LESSON_PLAYS + 10) * (self._rounds + 1)

    @cached_property
    def _shape(self) -> tuple[float, float]:
        """The choices in a game, and the moves that are tried at each."""
        games = self._trials.each(self._basis.resized(_GAMES_TO_SIZE_UP), _shape)
        widths = [min(width, MOST_MOVES_TRIED) for each in games for width in each] or [1]
        return max(len(widths) / len(games), 1), sum(widths) / len(widths)

    def _entrants(self, most: int) -> int:
        return math.ceil(most * min(max(_SHORT_GAME / self._shape[0], 1 / 3), 1))

    @cached_property
    def _from_copying(self) -> tuple[list[Rule], list[Step]]:
        # A bot thinks about every move, where a solution comes with the puzzle.
        return self._proposed(_copied, (1 if self._adversary.good_player else 12) / self._shape[0])

    def _from_trying(self, rule: Rule, for_grade: bool) -> tuple[list[Rule], list[Step]]:
        length, width = self._shape
        moves = min(length, POSITIONS_TRIED) * (_MOVES_A_LESSON + width * length / 2)
        return self._proposed(partial(_tried, rule, for_grade), _MOVES_TRIED_A_PUZZLE / moves)

    def _proposed(self, task: Task, share: float) -> tuple[list[Rule], list[Step]]:
        count = max(round(self._basis.count * min(share, 1)), _GAMES_TO_SIZE_UP)
        found = self._trials.each(self._basis.resized(count), task, _LESSON_PLAYS)
        lessons = [lesson for some in found for lesson in some]
        return self._trials.runner.workers.executor.submit(proposals, lessons).result()

    def best(self, for_grade: bool) -> Rule:
        merits = self._raced([RANDOM_PLAY], for_grade)
        leader, taught, steps = RANDOM_PLAY, set(), list[Step]()
        for number in range(self._rounds + 1):
            if merits[leader] + _WORTH_OF_A_STEP * leader.weight > 1 - _WORTH_OF_A_STEP:
                break
            rules: list[Rule] = []
            if number == 0:
                rules, steps = [*self._from_copying[0]], self._from_copying[1]
            if self._adversary.tries_moves and leader not in taught:
                taught.add(leader)
                more = self._from_trying(leader, for_grade)
                rules += [*more[0], *(Rule((*each.steps[:2], *leader.steps)) for each in more[0][:2])]
                steps = list(dict.fromkeys([*more[1], *steps]))
            if number == 0:
                rules += _openers(steps)
            fresh = [rule for rule in dict.fromkeys(rules) if rule not in merits]
            varied = [rule for rule in dict.fromkeys(leader.variations(steps)) if rule not in self.tried]
            room = min(max(self._entrants(_PLANS_A_ROUND) - len(fresh), 0), len(varied))
            merits |= self._raced([*fresh, *self._stream.sample(varied, room)], for_grade)
            leader = max(merits, key=merits.__getitem__)
        return self._proved(leader, for_grade)

    def _proved(self, rule: Rule, for_grade: bool) -> Rule:
        """Without the steps and conditions that were only lucky, which may be all of them."""
        basis, scored = self._basis.fresh("proof").resized(self._proofs), dict[Plan, np.ndarray]()

        def gains(one: Rule, other: Rule) -> np.ndarray:
            return shares(scored[one], for_grade) - shares(scored[other], for_grade)

        def proof(other: Rule) -> float:
            return gains(rule, other).sum() / math.sqrt(max(np.square(gains(rule, other)).sum(), 1))

        whole = rule
        while simpler := rule.plainer() + rule.simpler():
            scored |= self._trials.run(
                basis, [it for it in (rule, RANDOM_PLAY, *simpler) if it not in scored]
            )
            best = min(simpler, key=proof)
            # Many steps that each gain a little would otherwise all go, one by one.
            is_worn = gains(best, RANDOM_PLAY).sum() < _KEPT_OF_A_LEAD * gains(whole, RANDOM_PLAY).sum()
            if is_worn or proof(best) >= _PROOF_OF_A_STEP:
                return rule if proof(RANDOM_PLAY) >= _PROOF_OF_A_RULE else RANDOM_PLAY
            rule = best
        return rule

    def _raced(self, rules: Iterable[Rule], for_grade: bool) -> dict[Rule, float]:
        running = list(dict.fromkeys(rules))
        self.tried.update(running)
        for share, kept in _HEATS:
            if len(running) > 1 and len(running) > self._entrants(kept):
                merits = self._merits(
                    self._basis.resized(math.ceil(self._basis.count / share)), running, for_grade
                )
                running = sorted(running, key=lambda rule: -merits[rule])[: self._entrants(kept)]
        return self._merits(self._basis, running, for_grade)

    def _merits(self, basis: Basis, rules: Sequence[Rule], for_grade: bool) -> dict[Rule, float]:
        scored = self._trials.run(basis, rules)
        return {
            rule: math.fsum(shares(scored[rule], for_grade)) / basis.count - _WORTH_OF_A_STEP * rule.weight
            for rule in rules
        }


def _openers(steps: Sequence[Step]) -> list[Rule]:
    """Rules that lessons hardly show, since they pay only when they are kept up, or only as a pair."""
    verbs = (step.cue[2] for step in steps if step.cue[:2] in (("habit", "new"), ("move", "verb")))
    looks = [Step("prefer", ("habit", "new", verb)) for verb in dict.fromkeys(verbs)]
    return [
        *(Rule((step,)) for step in (*steps[:6], *HABITS)),
        *(Rule((other,)) for step in steps[:6] if step.how != "prefer" for other in step.others()),
        *(Rule((step, look)) for step in steps[:6] for look in looks[:3]),
    ]
