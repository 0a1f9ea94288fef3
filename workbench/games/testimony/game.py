"""The game of testimony. Only dealing and measuring need the compiled solver, so they import it late."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.engine.charts import Chart
from workbench.engine.deals import Deal, Option
from workbench.engine.game import Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.pieces import PieceTable
from workbench.engine.runs import Bot
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import DealStream, Stream
from workbench.engine.words import counted
from workbench.games.testimony.balance import bots, metric_names
from workbench.games.testimony.content.pieces import TYPES, Hand, spoken
from workbench.games.testimony.content.settings import ANY_TYPE, DEALT, TestimonySettings
from workbench.games.testimony.content.sheets import CounterSheet, DeckSheet, ScenarioSheet
from workbench.games.testimony.play import rules
from workbench.games.testimony.play.contradictions import Severity
from workbench.games.testimony.play.rules import State
from workbench.games.testimony.play.view import View, turn_data, view_data, view_of
from workbench.games.testimony.play.wording import explain

if TYPE_CHECKING:
    from workbench.players.bot_fitting import BotFitting
    from workbench.players.publisher import Publisher

_SUMMARIES = {
    None: "Playing",
    "won": "Won",
    "scrutiny": "Lost by scrutiny",
    "turns": "Ran out of turns",
    "stuck": "Ran out of playable cards",
}


def _counters_of(game: "Testimony", deal: Deal) -> list[str]:
    return [counter.id for counter in game.puzzle(deal).hand.counters]


class Testimony(Game[TestimonySettings, State]):
    name = "testimony"
    title = "Testimony"
    summary = "Argue past AURA, a smart-home AI, with a hand of evidence cards that must tell one story."
    noun = "hand"
    settings_type = TestimonySettings
    group_option = "difficulty"
    draws_metric, draws_limit = "tries", "dealer.tries"
    sheets = (DeckSheet(), CounterSheet(), ScenarioSheet())
    check_samples = 1000
    preparing = "Compiling the hand solver"

    def deal(self, rng: DealStream) -> State:
        if not (hand := self._written_hand(rng.deal)):
            from workbench.games.testimony.generator.generator import hand_for

            hand = hand_for(self.settings, rng.deal)
        return rules.opening(self.settings, hand)

    def legal(self, state: State) -> list[str]:
        return rules.legal_moves(state)

    def admit(self, state: State, move: str) -> str:
        """Cards may come in any order, and `play` explains why a submission is blocked."""
        return "+".join(rules.read_move(move))

    def play(self, state: State, move: str, rng: Stream) -> State:
        turn = rules.work_out(state, rules.chosen_cards(state, rules.read_move(move)))
        if major := [found for found in turn.conflicts if found.severity is Severity.MAJOR]:
            raise rules.Blocked(" ".join(explain(found, state.voice) for found in major))
        return state.after(turn)

    def result(self, state: State) -> Outcome | None:
        return self.standing(state) if state.ending else None

    def standing(self, state: State) -> Outcome:
        return Outcome(
            state.status,
            f"{_SUMMARIES[state.ending]}: {state.damage} of {state.hand.resistance} damage in "
            f"{counted(len(state.turns), 'turn')}, with {state.scrutiny} scrutiny.",
            {"Turns used": len(state.turns), "Scrutiny": state.scrutiny, "Cards played": len(state.played)},
        )

    def top_grade(self, state: State) -> bool:
        from workbench.games.testimony.solver.solver import prospects

        return prospects(replace(state, turns=())).par == (state.scrutiny, len(state.turns))

    def view(self, state: State) -> View:
        return view_of(state)

    def view_data(self, view: View) -> dict[str, Any]:
        return view_data(view)

    # Naming hands

    def deal_options(self) -> tuple[Option, ...]:
        types = {ANY_TYPE: "Any type"} | {name: spoken(name).capitalize() for name in TYPES}
        hands = {DEALT: "Dealt"} | {hand.id: hand.name for hand in self.settings.hands}
        return (
            *super().deal_options(),
            Option("type", "Puzzle type", types, ANY_TYPE),
            Option("hand", "Hand", hands, DEALT, in_studies=False),
            Option("tutorial", "Tutorial", {"off": "Off", "on": "On"}, "off", in_studies=False),
        )

    def following(self, deal: Deal) -> Deal:
        taught = replace(deal, number=deal.number + 1)
        return taught if self.settings.lesson(taught) else super().following(deal)

    def _written_hand(self, deal: Deal) -> Hand | None:
        return next((hand for hand in self.settings.hands if hand.id == deal.options["hand"]), None)

    # What the exact solver does better than the stock bots

    def solution(self, puzzle: State, deal: Deal) -> list[str]:
        return [turn["move"] for turn in self.insights(puzzle)["best_line"]]

    def insights(self, puzzle: State) -> dict[str, Any]:
        from workbench.games.testimony.solver.solver import prospects

        return {"best_line": list(map(turn_data, rules.played_out(puzzle, prospects(puzzle).best).turns))}

    def bots(self) -> Mapping[str, Bot]:
        for_grade = self.settings.players.for_grade
        return {name: partial(bots.player, skill, for_grade) for name, skill in self.settings.ladder.items()}

    def metrics(self) -> tuple[Metric, ...]:
        return metric_names.metrics(self.settings)

    def measure(self, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        from workbench.games.testimony.balance import metrics

        if written := self._written_hand(deal):
            return metrics.measure_written(self.settings, written)
        return metrics.measure_dealt(self.settings, self.chosen(deal), wanted)

    def describe_row(self, row: Mapping[str, Any]) -> str:
        margin = math.nan if row["margin"] is None else row["margin"]
        path = "no main path" if math.isnan(margin) else f"margin {margin:.0f}"
        return f"{row['scenario']}: {spoken(row['type'])}, {path}"

    def piece_tables(self) -> Sequence[PieceTable]:
        kind = {"type": "type", "is_trap": "traps", "is_bargain": "bargains"}
        like = {"scenario": "scenario", **kind, "unanswered": "unanswered counters"}
        return (
            PieceTable("deck", "card", "cards", allowing_for=like),
            PieceTable("counters", "counter", _counters_of, allowing_for=like),
            PieceTable("scenarios", "scenario", "scenario", "name", kind),
        )

    # Its own parts

    def publisher(self) -> "Publisher[TestimonySettings, State]":
        from workbench.games.testimony.shipping.publisher import HandPublisher

        return HandPublisher(self)

    def fitting(self) -> "BotFitting[TestimonySettings, State]":
        from workbench.games.testimony.balance.bot_fitting import HandFitting

        return HandFitting(self)

    @classmethod
    def pages(cls) -> Any:
        from workbench.games.testimony.screens.pages import PAGES

        return PAGES

    @classmethod
    def commands(cls) -> Any:
        from workbench.games.testimony.commands import app

        return app

    @classmethod
    def adversary(cls) -> Adversary[TestimonySettings]:
        from workbench.games.testimony.balance.shortcuts import ADVERSARY

        return ADVERSARY

    def charts(self) -> Sequence[Chart]:
        from workbench.games.testimony.balance.charts import CHARTS, EFFECTS

        return (EFFECTS, *CHARTS) if self.settings.has_effects else CHARTS

    def checks(self, sample: Sample[TestimonySettings]) -> list[Check]:
        from workbench.games.testimony.balance.checks import checks

        return checks(sample, self.chosen)

    def findings(self, sample: Sample[TestimonySettings]) -> list[str]:
        from workbench.games.testimony.balance.findings import findings

        return findings(sample)
