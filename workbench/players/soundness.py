"""Plays a game at random under watch, to find the mistakes that ordinary play may hide."""

import json
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import lru_cache, partial
from itertools import count
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.declarations import plain
from workbench.engine.errors import GameFault, ImpossibleSettings
from workbench.engine.faults import (
    Blame,
    WrongAnswer,
    checked_ending,
    checked_moves,
    checked_state,
    endless,
    in_a_worker,
)
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Check, Sample
from workbench.engine.runs import bot_stream, dice_of
from workbench.engine.streams import DealStream, Stream
from workbench.players.beliefs import agrees, hides_something
from workbench.players.watching import OUTSIDE_CHANCE, watched

# Tune waits for the first of these, and only `workbench check` for the second.
_MOVES_AT_A_GLANCE, _MOVES_IN_DEPTH = 100, 3000
_ADDRESS = re.compile(" at 0x[0-9a-f]+")
_HASH_SEEDS = ("1", "2")
_SET_ORDER = "gives something else in another process. A set's order changes there, so sort it first"
_PLAIN = "numbers, text, and lists or records of them"
_STATES = "Use a NamedTuple or a frozen dataclass, and annotate each field with the type that it holds"

Answers = list[tuple[str, int, Any]]
"""In order, each method that was called, after how many moves, and what it gave."""


def checks(game: AnyGame, sample: Sample[Any]) -> list[Check]:
    return [_soundness(game, sample.seed, False)]


def in_depth(game: AnyGame, seed: str) -> Check:
    """It needs no sample, which a broken game may never give."""
    return _soundness(game, seed, True)


def verdict_on(fault: GameFault | None, *deals: Deal) -> Check:
    detail = str(fault or "Random games all ended, with no error, no change in place and no chance but rng.")
    return Check("sound", "The rules are sound", "fail" if fault else "pass", detail, deals=deals)


@lru_cache(maxsize=32)
def _soundness(game: AnyGame, seed: str, is_deep: bool) -> Check:
    try:
        return in_a_worker(game, partial(_tried, game, seed, is_deep))
    except GameFault as stop:
        return verdict_on(stop)


def _tried(game: AnyGame, seed: str, is_deep: bool) -> Check:
    trials, made = list[Trial](), 0
    try:
        for deal in _deals(game, seed):
            trial = Trial(game, deal)
            trials.append(trial)
            first, again = trial.played(), Trial(game, deal, is_watched=False).played()
            if repr(first) != repr(again):
                trial.compare(_as_text(again), OUTSIDE_CHANCE)
            if (made := made + len(trial.moves) + 1) >= (_MOVES_IN_DEPTH if is_deep else _MOVES_AT_A_GLANCE):
                break
        for hash_seed in _HASH_SEEDS if is_deep else ():
            some = trials[: len(trials) // 10 + 1]
            for trial, answers in zip(some, _elsewhere(some, hash_seed), strict=True):
                trial.compare(answers, _SET_ORDER)
    except GameFault as fault:
        return verdict_on(fault, trial.deal)
    return verdict_on(None)


def _deals(game: AnyGame, seed: str) -> Iterator[Deal]:
    groups = [{each.name: name} for each in game.deal_options() for name in each.choices] or [{}]
    return (game.deal_for(seed, number, **options) for number in count(1) for options in groups)


def _elsewhere(trials: list["Trial"], hash_seed: str) -> list[Answers]:
    asked = pickle.dumps([(trial.game, trial.deal) for trial in trials])
    settings = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", __name__]
    done = subprocess.run(command, input=asked, capture_output=True, env=os.environ | settings)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].rpartition("GameFault: ")[2]
        raise GameFault(f"{cause} That happened only in another process, where sets have another order.")
    return pickle.loads(done.stdout)


def _as_text(answers: Answers) -> Answers:
    """The same in every process, since sets are sorted and objects lose their addresses."""
    return [(method, made, _ADDRESS.sub("", repr(plain(answer)))) for method, made, answer in answers]


class Trial:
    """The game that the random bot plays on one deal."""

    def __init__(self, game: AnyGame, deal: Deal, is_watched: bool = True) -> None:
        # A game of its own, so that what it changes on `self` reaches nothing else.
        self.game, self.deal = type(game)(game.settings, deal.options.get("difficulty")), deal
        self.moves: list[str] = []
        self._is_watched = is_watched
        self._answers: Answers = []

    def played(self) -> Answers:
        # Measuring reports settings that deal nothing, and the rules are not at fault.
        with Blame(self.game, self.deal, self.moves) as blame, blame.timed(), suppress(ImpossibleSettings):
            self._play()
        return self._answers

    def compare(self, others: Answers, words: str) -> None:
        for own, other in zip(_as_text(self._answers), others, strict=False):
            if own != other:
                raise Blame(self.game, self.deal, self.moves[: own[1]]).fault(WrongAnswer(own[0], words))

    def _play(self) -> None:
        dice, stream = Stream(dice_of(self.deal)), bot_stream(self.deal, "random")
        state = checked_state("deal", self._ask("deal", DealStream(self.deal)))
        while checked_ending(self._ask("result", state)) is None:
            if len(self.moves) == self.game.most_moves:
                raise endless(self.game)
            legal = checked_moves(self._ask("legal", state))
            self._look_at(state, legal)
            self.moves.append(stream.choice(legal))
            state = checked_state("play", self._ask("play", state, self.moves[-1], dice))
        self._view_of(state)

    def _ask(self, method: str, *given: Any) -> Any:
        answer = (
            watched(self.game, method, *given) if self._is_watched else getattr(self.game, method)(*given)
        )
        self._answers.append((method, len(self.moves), answer))
        return answer

    def _view_of(self, state: Any) -> Any:
        view = self._ask("view", state)
        try:
            if self._is_watched:
                self.game.view_data(view)
        except ValueError as error:
            method = "view" if hides_something(self.game) else "play" if self.moves else "deal"
            raise WrongAnswer(method, f"must give plain data: {_PLAIN}. {error}") from None
        return view

    def _look_at(self, state: Any, legal: list[str]) -> None:
        game, view = self.game, self._view_of(state)
        if not isinstance(progress := self._ask("progress", state), int | float | None):
            raise WrongAnswer("progress", f"must give a number, not this {type(progress).__name__}")
        guess = self._ask("imagine", view, Stream("imagine", len(self.moves)))
        if guess is not None and not agrees(game, guess, view, legal):
            raise WrongAnswer("imagine", "gives a state whose view, moves or result are not those seen")
        if not self.moves and not self._survives(state):
            raise WrongAnswer("deal", f"gives a state that is not the same once it is saved. {_STATES}")

    def _survives(self, state: Any) -> bool:
        publisher = self.game.publisher()
        try:
            return bool(publisher.thaw(json.loads(json.dumps(publisher.freeze(state)))) == state)
        except (ValueError, TypeError, NameError):
            return False


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        found = [_as_text(Trial(game, deal, False).played()) for game, deal in pickle.load(sys.stdin.buffer)]
    pickle.dump(found, sys.stdout.buffer)
