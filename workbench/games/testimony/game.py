"""Testimony behind the engine's protocol. The compiled solver is imported only when a hand is dealt."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from workbench.engine.deals import Deal, Option, roster_option
from workbench.engine.game import Bot, Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.shortcuts import Adversary
from workbench.engine.words import counted
from workbench.games.testimony.balance import bots, metric_names
from workbench.games.testimony.content.pieces import TYPES, Hand, spoken
from workbench.games.testimony.content.settings import ANY_TYPE, DEALT, TestimonySettings
from workbench.games.testimony.content.sheets import CounterSheet, DeckSheet, ScenarioSheet
from workbench.games.testimony.play import moves, public_view, rules
from workbench.games.testimony.play.moves import Submission
from workbench.games.testimony.play.puzzle_file import write_hand
from workbench.games.testimony.play.rules import State
from workbench.games.testimony.play.view import View, view_of
from workbench.players.bot_fitting import BotFitting
from workbench.players.publisher import Publisher

_SUMMARIES = {
    None: "Playing",
    "won": "Won",
    "scrutiny": "Lost by scrutiny",
    "turns": "Ran out of turns",
    "stuck": "Ran out of playable cards",
}


class Testimony(Game[TestimonySettings, Hand, State, Submission, View]):
    name = "testimony"
    title = "Testimony"
    summary = "Argue past AURA, a smart-home AI, with a hand of evidence cards that must tell one story."
    noun = "hand"
    settings_type = TestimonySettings
    group_option = "difficulty"
    draws_metric, draws_limit = "tries", "dealer.tries"
    sheets = (DeckSheet(), CounterSheet(), ScenarioSheet())

    def options(self, settings: TestimonySettings) -> tuple[Option, ...]:
        types = {ANY_TYPE: "Any type"} | {name: spoken(name).capitalize() for name in TYPES}
        hands = {DEALT: "From the deck"} | {hand.id: hand.name for hand in settings.hands}
        return (
            roster_option("difficulty", settings.difficulties, "normal"),
            Option("type", "Puzzle type", types, ANY_TYPE),
            Option("hand", "Hand", hands, DEALT, in_studies=False),
            Option("tutorial", "Tutorial", {"off": "Off", "on": "On"}, "off", in_studies=False),
        )

    def following(self, settings: TestimonySettings, deal: Deal) -> Deal:
        taught = replace(deal, number=deal.number + 1)
        return taught if settings.lesson(taught) else super().following(settings, deal)

    def puzzle(self, settings: TestimonySettings, deal: Deal) -> Hand:
        if written := _written_hand(settings, deal):
            return written
        from workbench.games.testimony.generator import generator

        return generator.hand_for(settings, deal)

    def export(self, settings: TestimonySettings, puzzle: Hand) -> dict[str, Any]:
        return write_hand(settings, puzzle)

    def start(self, settings: TestimonySettings, puzzle: Hand) -> State:
        from workbench.games.testimony.solver.solver import solve

        return replace(rules.opening(settings, puzzle), par=solve(settings, puzzle).par)

    def read_action(self, move: str) -> Submission:
        return moves.read_move(move)

    def write_action(self, action: Submission) -> str:
        return "+".join(action)

    def apply(self, state: State, action: Submission) -> State:
        state = moves.submit(state, action)
        if state.ending in (None, "won") or state.par is None:
            return state
        from workbench.games.testimony.solver.solver import best_line_from

        earlier = (replace(state, turns=state.turns[:made]) for made in range(1, len(state.turns)))
        return replace(state, lost_at=1 + sum(bool(best_line_from(position)) for position in earlier))

    def view(self, state: State) -> View:
        return view_of(state)

    def view_data(self, view: View) -> dict[str, Any]:
        return public_view.view_data(view)

    def legal_moves(self, view: View) -> list[str]:
        return public_view.legal_moves(view)

    def solution(self, settings: TestimonySettings, puzzle: Hand) -> list[str]:
        return [turn["move"] for turn in self.insights(settings, puzzle)["best_line"]]

    def insights(self, settings: TestimonySettings, puzzle: Hand) -> dict[str, Any]:
        start = self.start(settings, puzzle)
        best = rules.played_out(start, start.par.best_line if start.par else ())
        return {"best_line": [public_view.turn_data(turn) for turn in best.turns]}

    def outcome(self, state: State) -> Outcome:
        ending = state.ending
        return Outcome(
            "playing" if ending is None else "won" if ending == "won" else "lost",
            f"{_SUMMARIES[ending]}: {state.damage} of {state.hand.resistance} damage in "
            f"{counted(len(state.turns), 'turn')}, with {state.scrutiny} scrutiny.",
            {"Turns used": len(state.turns), "Scrutiny": state.scrutiny, "Cards played": len(state.played)},
        )

    def bots(self, settings: TestimonySettings) -> Mapping[str, Bot[View, Submission]]:
        return bots.bots(settings)

    def metrics(self, settings: TestimonySettings) -> tuple[Metric, ...]:
        return metric_names.metrics(settings)

    def measure(self, settings: TestimonySettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        from workbench.games.testimony.balance import metrics

        if written := _written_hand(settings, deal):
            return metrics.measure_written(settings, written)
        return metrics.measure_dealt(settings, deal, wanted)

    def describe(self, row: Mapping[str, Any]) -> str:
        margin = math.nan if row["margin"] is None else row["margin"]
        path = "no main path" if math.isnan(margin) else f"margin {margin:.0f}"
        return f"{row['scenario']}: {spoken(row['type'])}, {path}, random play wins {row['random_win']:.0%}"

    def publisher(self) -> Publisher[TestimonySettings, Hand, State]:
        from workbench.games.testimony.shipping.publisher import PUBLISHER

        return PUBLISHER

    def fitting(self) -> BotFitting[TestimonySettings]:
        from workbench.games.testimony.balance.bot_fitting import MIMIC

        return MIMIC

    def adversary(self) -> Adversary[TestimonySettings]:
        from workbench.games.testimony.balance.shortcuts import ADVERSARY

        return ADVERSARY

    def checks(self, sample: Sample[TestimonySettings]) -> list[Check]:
        from workbench.games.testimony.balance.checks import checks

        return checks(sample)

    def findings(self, sample: Sample[TestimonySettings]) -> list[str]:
        from workbench.games.testimony.balance.findings import findings

        return findings(sample)


def _written_hand(settings: TestimonySettings, deal: Deal) -> Hand | None:
    return next((hand for hand in settings.hands if hand.id == deal.options["hand"]), None)


GAME = Testimony()
