"""People's runs as rows, and the bots' results on the same puzzles."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, rate
from workbench.engine.game import Challenge
from workbench.engine.runs import Run
from workbench.engine.settings import Settings
from workbench.games import game_named
from workbench.lab.store.playtests import PlayedRun, Playtest

EXPORT_VERSION = 1
WON = "Won"
BOT_GAMES = 40
"""For each bot, spread over a playtest's puzzles."""


def run_rows(playtest: Playtest, runs: Sequence[PlayedRun]) -> list[dict[str, Any]]:
    """Players are numbered in order of arrival."""
    players = {player: place for place, player in enumerate(dict.fromkeys(run.player for run in runs), 1)}
    figures = dict.fromkeys(label for run in runs for label in run.figures)
    return [
        {
            "playtest": playtest.title,
            "game": playtest.game,
            "design": playtest.design_id,
            "seed": playtest.first.seed,
            "number": run.number,
            "player": players[run.player],
            "started": run.started,
            "status": "unfinished" if run.status == "playing" else run.status,
            "summary": run.summary,
            **{label: run.figures.get(label) for label in figures},
            "seconds": round(sum(run.seconds), 2),
            "rating": run.rating,
            "comment": run.comment,
            "moves": "; ".join(run.moves),
            "move_seconds": "; ".join(map(str, run.seconds)),
        }
        for run in runs
    ]


def runs_as_json(playtest: Playtest, runs: Sequence[PlayedRun]) -> bytes:
    rows = [
        {**row, "moves": run.moves, "move_seconds": run.seconds}
        for row, run in zip(run_rows(playtest, runs), runs, strict=True)
    ]
    data = {"version": EXPORT_VERSION, "options": dict(playtest.first.options), "runs": rows}
    return json.dumps(data, indent=1).encode()


def bot_result(
    game: str, settings: Settings, deal: Deal, bot: str, attempts: range
) -> list[dict[str, float]]:
    """The figures of a bot's games on one puzzle, with `WON` as 0 or 1. Made to run on a worker."""
    start = Run.start(game_named(game), settings, deal)
    outcomes = [start.played_by(bot, attempt).outcome for attempt in attempts]
    return [{WON: float(outcome.status == "won"), **outcome.figures} for outcome in outcomes]


def people_results(runs: Sequence[PlayedRun]) -> tuple[list[dict[str, float]], list[dict[str, float]]]:
    """Finished runs in the form of `bot_result`, and unfinished ones, which have no `WON`."""
    finished = [{WON: float(run.status == "won"), **run.figures} for run in runs if run.status != "playing"]
    return finished, [dict(run.figures) for run in runs if run.status == "playing"]


class Failures:
    """How often people fail each challenge of one playtest. A run is replayed again only if it has grown."""

    def __init__(self, playtest: Playtest, settings: Settings) -> None:
        self._playtest, self._settings = playtest, settings
        self._met: dict[tuple[int, int], list[Challenge]] = {}

    def among(self, runs: Sequence[PlayedRun]) -> list[tuple[Challenge, Estimate]]:
        """From the most surely failed down."""
        self._met = {(run.id, len(run.moves)): self._challenges(run) for run in runs}
        by_label: dict[str, list[Challenge]] = {}
        for challenge in chain.from_iterable(self._met.values()):
            by_label.setdefault(challenge.label, []).append(challenge)
        rates = [(met[0], rate([not each.solved for each in met])) for met in by_label.values()]
        return sorted(rates, key=lambda pair: -pair[1].low)

    def _challenges(self, run: PlayedRun) -> list[Challenge]:
        if (known := self._met.get((run.id, len(run.moves)))) is not None:
            return known
        game, deal = game_named(self._playtest.game), self._playtest.deal(run.number)
        return game.challenges(deal, Run.start(game, self._settings, deal).replayed(run.moves).state)
