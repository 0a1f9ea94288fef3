"""People's runs as rows, and the bots' results on the same puzzles."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

from workbench.design.collections.kept import Kept
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.estimates import Estimate, figure, rate
from workbench.engine.game import SCORE, AnyGame, Challenge
from workbench.engine.runs import Run
from workbench.engine.user_code import Extras, using
from workbench.store.designs import DesignStore
from workbench.store.played_runs import PlayedRun
from workbench.store.playtests import Playtest, PlaytestStore
from workbench.studies.playtests.arms import kept_in

EXPORT_VERSION = 1
WON = "Won"
BOT_GAMES = 40
"""For each bot, spread over a playtest's puzzles."""


def player_numbers(runs: Sequence[PlayedRun]) -> dict[str, int]:
    """In order of arrival."""
    return {player: place for place, player in enumerate(dict.fromkeys(run.player for run in runs), 1)}


def _puzzle_columns(designs: DesignStore, playtest: Playtest) -> Callable[[str, int], dict[str, Any]]:
    """By arm and number in the playtest. A collection's puzzles each have a deal of their own."""

    @cache
    def columns(arm: str, number: int) -> dict[str, Any]:
        kept, place = kept_in(designs, playtest, arm, number), playtest.numbers.index(number) + 1
        deal, when = kept.deal, {"date": str(playtest.date_of(number))} if playtest.first_day else {}
        return when | {
            "seed": deal.seed,
            "number": deal.number,
            **deal.options,
            "place": place,
            "uid": kept.uid,
        }

    return columns


def event_rows(designs: DesignStore, store: PlaytestStore, playtest: Playtest) -> list[dict[str, Any]]:
    events, puzzle = store.events(playtest.id), _puzzle_columns(designs, playtest)
    players = player_numbers(store.runs(playtest.id, with_moves=False))
    return [
        {**event, "player": players.get(event["player"])}
        | {name: puzzle(event["arm"], event["number"])[name] for name in ("number", "place")}
        for event in events
    ]


def run_rows(designs: DesignStore, playtest: Playtest, runs: Sequence[PlayedRun]) -> list[dict[str, Any]]:
    players, puzzle = player_numbers(runs), _puzzle_columns(designs, playtest)
    about_puzzles = dict.fromkeys(name for run in runs for name in puzzle(run.arm, run.number))
    figures = dict.fromkeys(label for run in runs for label in run.figures)
    return [
        {
            "playtest": playtest.title,
            "game": playtest.game,
            "design": playtest.arm(run.arm).design_id,
            **about_puzzles,
            **puzzle(run.arm, run.number),
            "player": players[run.player],
            "started": run.started,
            "status": "unfinished" if run.status == "playing" else run.status,
            "summary": run.summary,
            **{label: run.figures.get(label) for label in figures},
            "seconds": round(run.total_seconds, 2),
            "rating": run.rating,
            "comment": run.comment,
            "moves": "; ".join(run.moves),
            "move_seconds": "; ".join(map(str, run.seconds)),
            "arm": run.arm,
            "gave_up": bool(run.gave_up),
            "scripted": playtest.is_scripted,
            "run": run.id,
        }
        for run in runs
    ]


def runs_as_json(designs: DesignStore, playtest: Playtest, runs: Sequence[PlayedRun]) -> bytes:
    rows = [
        {**row, "moves": run.moves, "move_seconds": run.seconds}
        for row, run in zip(run_rows(designs, playtest, runs), runs, strict=True)
    ]
    options = playtest.first.options.items()
    shared = {name: value for name, value in options if all(row.get(name) == value for row in rows)}
    data = {"version": EXPORT_VERSION, "options": shared, "runs": rows}
    return json.dumps(data, indent=1).encode()


def bot_result(
    game: AnyGame, kept: Kept, bot: str, attempts: range, extras: Extras
) -> list[dict[str, float]]:
    """The figures of a bot's games on one puzzle, with `WON` as 0 or 1. `game` takes its code to a worker."""
    with using(extras):
        start = kept.run()
        outcomes = [start.played_by(bot, attempt).outcome for attempt in attempts]
    return [{WON: float(outcome.status == "won"), **outcome.figures} for outcome in outcomes]


def people_results(runs: Sequence[PlayedRun]) -> tuple[list[dict[str, float]], list[dict[str, float]]]:
    """Runs that are over, in the form of `bot_result`. Those given up count as not won, and their other
    figures come apart, being cut short."""
    finished = [{WON: float(run.status == "won"), **run.figures} for run in runs if run.status != "playing"]
    stopped = [dict(run.figures) for run in runs if run.gave_up]
    return finished + [{WON: 0.0} for _ in stopped], stopped


def other_ending(status: str, figures: Mapping[str, float], move_count: int, played: Run) -> str:
    """How a stored run's result differs from that of its replay, if it does."""
    now = played.rewound(move_count).outcome
    if now.status != status:
        return f"It was {status}, and would now be {now.status}."
    old, new = (figure(each[SCORE]) if SCORE in each else "none" for each in (figures, now.figures))
    is_other = old != new and move_count and played.settings.follows_defaults
    return f"Its score was {old}, and would now be {new}." if is_other else ""


def replayed(start: Run, run: PlayedRun, moves: Sequence[str]) -> Run:
    """To its end, which must be the one that its player met."""
    try:
        if words := other_ending(run.status, run.figures, len(moves), played := start.replayed(moves)):
            raise InputError(words)
    except WorkbenchError as error:
        raise InputError(f"Run {run.id} no longer replays, since the game has changed. {error}") from None
    return played


class Failures:
    """How often people fail each challenge of one playtest. A run is replayed again only if it has grown."""

    def __init__(
        self, designs: DesignStore, playtest: Playtest, moves_of: Callable[[int], list[str]]
    ) -> None:
        self._playtest, self._moves_of = playtest, moves_of
        self._start = cache(lambda arm, number: kept_in(designs, playtest, arm, number).run())
        self._met: dict[tuple[int, int], list[Challenge]] = {}
        self.problem = ""
        """Why some run is left out."""

    def among(self, runs: Sequence[PlayedRun]) -> list[tuple[Challenge, Estimate]]:
        """From the most surely failed down."""
        self._met = {(run.id, run.move_count): self._challenges(run) for run in runs}
        by_label: dict[str, list[Challenge]] = {}
        for challenge in chain.from_iterable(self._met.values()):
            by_label.setdefault(challenge.label, []).append(challenge)
        rates = [(met[0], rate([not each.solved for each in met])) for met in by_label.values()]
        return sorted(rates, key=lambda pair: -pair[1].low)

    def _challenges(self, run: PlayedRun) -> list[Challenge]:
        if (known := self._met.get((run.id, run.move_count))) is not None:
            return known
        # The run may have grown since it was read.
        moves = self._moves_of(run.id)[: run.move_count]
        try:
            played = replayed(self._start(run.arm, run.number), run, moves)
        except WorkbenchError as error:
            self.problem = str(error)
            return []
        return played.game.challenges(self._playtest.deal(run.number), played.state)
