"""Plays any plan on one puzzle: a learned rule, a designer's bot, a guess, or one of the game's own."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from workbench.engine.deals import Deal
from workbench.engine.errors import GameFault, InputError, WorkbenchError, quoted
from workbench.engine.faults import Blame
from workbench.engine.game import AnyGame
from workbench.engine.runs import Run, dice_of
from workbench.engine.shortcuts import TOP, Plan, Probe
from workbench.engine.streams import Stream
from workbench.players.shortcuts.guesses import Guess
from workbench.players.shortcuts.positions import Lucks, Position
from workbench.players.shortcuts.rules import Rule

PLAN_VERSION = 1
RANDOM_PLAY = Rule()

_MOST_POSITIONS_KEPT = 4000
_DEALERS_RETRIES = 2
"""Without these, a candidate would be kept because the rule happened to break a tie badly."""


@dataclass(frozen=True, slots=True)
class ByBot:
    name: str


@dataclass(frozen=True, slots=True, eq=False)
class ByLooks:
    lineup: str
    guess: Guess


@dataclass(frozen=True, slots=True)
class Exactly:
    share: float


def opening(game: AnyGame, candidate: Deal, luck: str = "") -> Position:
    """With a `luck` other than the players' own, the dice are others too."""
    if Position.made > _MOST_POSITIONS_KEPT:
        Position.made = 0
        _opening.cache_clear()
    return _opening(game.at(candidate), candidate, luck)


@lru_cache(maxsize=640)
def _opening(game: AnyGame, candidate: Deal, luck: str) -> Position:
    dice = dice_of(candidate) + f"{luck}{candidate.candidate}" * bool(luck)
    run = Run.on(game, replace(candidate, candidate=0), drawn(game, candidate), dice)
    with run.blamed().timed():
        return Position(run, game.adversary())


@lru_cache(maxsize=1024)
def drawn(game: AnyGame, candidate: Deal) -> Any:
    """A search comes back to the same puzzles in every round."""
    return game.drawn(candidate)


def scores(game: AnyGame, candidate: Deal, plans: Sequence[Plan], luck: str = "") -> list[float]:
    """As `Adversary.play` gives them."""
    adversary, settings = game.adversary(), game.settings
    own = [plan for plan in plans if not isinstance(plan, Rule | ByBot | ByLooks | Exactly)]
    played = iter(adversary.play(settings, candidate, own) if own else ())
    lineups = adversary.lineups(settings, candidate) if any(isinstance(it, ByLooks) for it in plans) else {}
    followed = iter(_followed(game, candidate, [it for it in plans if isinstance(it, Rule)], luck))

    def score(plan: Plan) -> float:
        match plan:
            case Rule():
                return next(followed).score
            case ByBot(name):
                return _by_bot(opening(game, candidate, luck).run, name)
            case ByLooks(lineup, guess):
                return float(guess.hits([lineups[lineup]])[0]) if lineup in lineups else math.nan
            case Exactly(share):
                return share
        return next(played)

    return [score(plan) for plan in plans]


def _by_bot(start: Run, name: str) -> float:
    """A designer's bot that fails must not stop the other findings. The check on extras names its fault."""
    try:
        return start.game.adversary().score(start.played_by(name))
    except GameFault:
        raise
    except WorkbenchError:
        return math.nan


def shares(scored: Any, for_grade: bool) -> np.ndarray:
    """From scores, the chance of a win, or of the top grade."""
    return np.where(np.isnan(scored), math.nan, np.equal(scored, TOP)) if for_grade else np.minimum(scored, 1)


def figures(probe: Probe, scored: Any) -> Any:
    """From scores, what the probe measures."""
    return scored if getattr(probe, "unit", "") else shares(scored, probe.for_grade)


def moves_of(game: AnyGame, deal: Deal, plan: Plan) -> Sequence[str]:
    """For a designer to watch."""
    return Blame(game, deal).apart(lambda: _moves_of(game, deal, plan))


def _moves_of(game: AnyGame, deal: Deal, plan: Plan) -> Sequence[str]:
    candidate = game.chosen(deal)
    if isinstance(plan, Rule):
        return _followed(game, candidate, [plan], "")[0].ending.moves
    if isinstance(plan, ByBot):
        return opening(game, candidate).run.played_by(plan.name).moves
    return (
        () if isinstance(plan, ByLooks | Exactly) else game.adversary().moves(game.settings, candidate, plan)
    )


def _followed(game: AnyGame, candidate: Deal, rules: Sequence[Rule], luck: str) -> list[Position]:
    """Where each rule ends."""
    if not rules:
        return []
    start = opening(game, candidate, luck)
    names = [luck, *(f"{luck} {again}" for again in range(_DEALERS_RETRIES if luck else 0))]
    lucks = [Lucks(Stream(candidate.seed, "ties", candidate.number, candidate.candidate, it)) for it in names]

    def best(rule: Rule) -> Position:
        return max((start.followed(rule, each) for each in lucks), key=lambda end: end.score)

    with start.timed():
        return list(map(best, rules))


def described(game: AnyGame, plan: Plan) -> str:
    if isinstance(plan, Rule):
        return f"{plan} {game.adversary().answers}".strip()
    return f"Your bot {quoted(plan.name)}." if isinstance(plan, ByBot) else game.adversary().describe(plan)


def plan_text(game: AnyGame, plan: Plan) -> str:
    """As a design stores it."""
    source, kind = ("screen", Rule) if isinstance(plan, Rule) else ("game", game.adversary().plan_type)
    data = _adapter(kind).dump_python(plan, mode="json")
    return json.dumps({"version": PLAN_VERSION, source: data}, ensure_ascii=False)


@lru_cache(maxsize=16)
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@lru_cache(maxsize=1024)
def plan_in(game: AnyGame, text: str) -> Plan:
    refusal = f"{game.name}.foils: the plan {quoted(text)} cannot be read"
    try:
        data = json.loads(text)
        if data["version"] != PLAN_VERSION:
            raise InputError(f"{refusal}, since it is from a later release.")
        source, kind = ("screen", Rule) if "screen" in data else ("game", game.adversary().plan_type)
        plan: Plan = _adapter(kind).validate_python(data[source])
        described(game, plan)  # Only known steps can be put in words.
        return plan
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{refusal}. Remove that rule, and use Close it again.") from None
