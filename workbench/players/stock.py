"""The bots that every game gets, and the metrics that follow from their play."""

from collections.abc import Collection, Mapping
from functools import partial
from numbers import Real
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.faults import Blame, checked_ending, endless
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.metrics import Metric, Row
from workbench.engine.questions import Question, questions_of
from workbench.engine.runs import Bot, Run, bot_stream, dice_of
from workbench.engine.streams import DealStream, LazyStream
from workbench.engine.words import counted, humanised
from workbench.players.beliefs import hides_something
from workbench.players.bots import Greedy, at_random, random_player
from workbench.players.exact import search_for
from workbench.players.planner import Planner

RANDOM, GREEDY, PLANNER, OPTIMAL = "random", "greedy", "planner", "optimal"
THOUGHT = {"glance": 1 / 16, "hasty": 1 / 4, "deep": 4}
"""The planner at other multiples of its budget, which shows whether more thought wins more."""
BLIND = "moved_blind"
"""The column that says whether the planner ever found no state that agrees with what it saw."""

# The deep planner costs more than all the others together, so it plays only one puzzle in this many.
_DEEP_EVERY = 4
_OF_ONE_RANDOM_GAME = frozenset({f"{RANDOM}_score", f"{RANDOM}_moves"})
_TRIES_FOR_A_SOLUTION = 8
_MOVES_SEARCHED = 20_000


def bots(game: AnyGame) -> dict[str, Bot]:
    return {RANDOM: random_player, GREEDY: partial(Greedy, game), PLANNER: _planner(game, 1)}


def budget_of(game: AnyGame, multiple: float) -> int:
    return max(round(game.settings.bots.planner.budget * multiple), 1)


def _planner(game: AnyGame, multiple: float) -> Bot:
    return partial(Planner, game, budget_of(game, multiple), game.settings.bots.planner.slip_percent)


def metrics(game: AnyGame) -> tuple[Metric, ...]:
    names = sorted(game.bots(), key=lambda name: name != PLANNER)
    usual = (
        *(Metric(f"{name}_win", f"{humanised(name)} wins", is_rate=True) for name in names),
        *([] if hides_something(game) else [Metric(f"{OPTIMAL}_win", "Perfect play wins", is_rate=True)]),
        *(Metric(f"{name}_score", f"{humanised(name)}'s score") for name in names),
        *(Metric(f"{name}_moves", f"{humanised(name)}'s moves") for name in names),
        *(Metric(f"{name}_{PLANNER}_win", f"{humanised(name)} planner wins", True) for name in THOUGHT),
    )
    for question in (own := _measuring(game)):
        if question.name in ("number", game.group_option, *(metric.name for metric in usual)):
            raise question.refusal("Every game has a column of that name. Rename the method.")
    return (*usual, *(question.as_metric() for question in own))


def _measuring(game: AnyGame) -> list[Question]:
    """The game's questions that bring a metric of their own."""
    return [question for question in questions_of(type(game)) if question.function]


def _answer(question: Question, run: Run) -> Real | None:
    with run.blamed():
        value = question.function and question.function(run.game, run.puzzle, run.state)
    if not isinstance(value, Real | None):
        raise question.refusal(f"It must return a number or None, not this {type(value).__name__}.")
    if isinstance(value, bool) and not question.rate:
        raise question.refusal("It returns True or False, so give it rate=True.")
    return value


def measure(game: AnyGame, deal: Deal, wanted: Collection[str] | None) -> Row:
    """Each bot plays the puzzle once, with its dice, just as it does when a designer watches."""
    game = game.at(deal)
    if wanted is not None and _OF_ONE_RANDOM_GAME.issuperset(wanted):
        return _columns(RANDOM, *random_game(game, deal))
    return Blame(game, deal).apart(lambda: _row(game, deal, wanted), is_ahead=True)


def _row(game: AnyGame, deal: Deal, wanted: Collection[str] | None) -> Row:
    # Random play always comes first, since it shows a broken game soonest.
    puzzle = game.puzzle(deal)
    row = _columns(RANDOM, *_recorded_random_game(Run.on(game, deal, puzzle)))

    def is_wanted(*columns: str) -> bool:
        return wanted is None or any(column in wanted for column in columns)

    if is_wanted(f"{OPTIMAL}_win", f"{RANDOM}_win") and not hides_something(game):
        with Run.on(game, deal, puzzle).blamed():
            odds = (search := search_for(game)) and search.odds(puzzle)
        row |= {f"{OPTIMAL}_win": odds and odds.optimal, "exact": odds is not None}
        row[f"{RANDOM}_win"] = odds.random if odds else float(row[f"{RANDOM}_win"])
    for name, bot in game.bots().items():
        own = {question.name: question for question in _measuring(game) if name == PLANNER}
        if name != RANDOM and is_wanted(f"{name}_win", f"{name}_score", f"{name}_moves", *own):
            player = bot(bot_stream(deal, name))
            row |= _columns(name, *_ended(run := Run.on(game, deal, puzzle).played_out(player, name)))
            row |= {column: _answer(question, run) for column, question in own.items()}
            if isinstance(player, Planner) and name == PLANNER and hides_something(game):
                row[BLIND] = player.belief.times_lost > 0
    for name, multiple in THOUGHT.items():
        if is_wanted(column := f"{name}_{PLANNER}_win"):
            row[column] = None
            if multiple < 1 or deal.number % _DEEP_EVERY == 1:
                player = _planner(game, multiple)(bot_stream(deal, name))
                row[column] = (
                    _ended(Run.on(game, deal, puzzle).played_out(player, PLANNER))[0].status == "won"
                )
    return row


def random_game(game: AnyGame, deal: Deal) -> tuple[Outcome, int]:
    """The result and the length. Only a game that goes wrong is played with a record, to say where."""
    try:
        dice, stream = LazyStream(dice_of(deal)), bot_stream(deal, RANDOM)
        first = game.deal(DealStream(game.chosen(deal)))
        ending, _, made = at_random(game, first, dice, stream, game.most_moves)
        if ending is not None:
            return checked_ending(ending), made
    except Exception:
        pass
    return _recorded_random_game(Run.start(game, deal))


def _recorded_random_game(start: Run) -> tuple[Outcome, int]:
    if not (run := start.played_by(RANDOM)).is_over:
        raise run.blamed().fault(endless(run.game))
    return _ended(run)


def _ended(run: Run) -> tuple[Outcome, int]:
    """A bot that goes round in circles, in a game that random play ends, has just not won."""
    return run.outcome, len(run.moves)


def _columns(bot: str, ending: Outcome, moves: int) -> Row:
    return {f"{bot}_win": ending.status == "won", f"{bot}_score": ending.score, f"{bot}_moves": moves}


def describe_row(game: AnyGame, row: Mapping[str, Any]) -> str:
    ending = "wins" if row[f"{PLANNER}_win"] else "loses"
    return f"the planner {ending} in {counted(int(row[f'{PLANNER}_moves']), 'move')}"


def solution(game: AnyGame, puzzle: Any, deal: Deal) -> list[str]:
    """A win with the puzzle's own dice: the planner's if it has one, or else any that random play finds."""
    start = Run.on(game, deal, puzzle)
    for attempt in range(1, _TRIES_FOR_A_SOLUTION + 1):
        if (run := start.played_by(PLANNER, attempt)).outcome.status == "won":
            return list(run.moves)
    made = 0
    while made < _MOVES_SEARCHED:
        if (run := start.played_by(RANDOM, made + 1)).outcome.status == "won":
            return list(run.moves)
        made += len(run.moves) + 1
    return []
