"""Casefiles: spend actions on evidence, compare it, and make one accusation."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.engine.charts import Chart
from workbench.engine.deals import Deal, Option, roster_option
from workbench.engine.errors import IllegalAction
from workbench.engine.game import Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.pieces import PieceTable
from workbench.engine.runs import Bot
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import DealStream, Stream
from workbench.games.casefiles.balance import metrics as measures
from workbench.games.casefiles.balance.bots import NO_LOGIC, REASONERS, player
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import ANY, COVERAGES, NONE, TECHNIQUES, label
from workbench.games.casefiles.case.world import Case
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.sheets import SHEETS
from workbench.games.casefiles.generator.generator import order_for
from workbench.games.casefiles.play import moves, rules
from workbench.games.casefiles.play.accusation import judge
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.play.view import Hint, View, view_data
from workbench.games.casefiles.shipping.puzzle_file import solution_of
from workbench.games.casefiles.solver.review import shown

if TYPE_CHECKING:
    from workbench.players.bot_fitting import BotFitting
    from workbench.players.publisher import Publisher


def _option(name: str, values: Sequence[str]) -> Option:
    return Option(name, label(name), {value: label(value) for value in values}, ANY)


_OPTIONS = (
    _option("shape", (ANY, *SHAPES)),
    _option("liar", (ANY, *LIARS)),
    _option("coverage", (ANY, *COVERAGES)),
    _option("twist", (ANY, NONE, *TWISTS)),
)
_DEPTH = Option(
    "depth", "Depth", {ANY: "Any", **{str(n): f"{n}: {name}" for n, name in TECHNIQUES.items()}}, ANY
)


class Casefiles(Game[CasefileSettings, State]):
    name = "casefiles"
    title = "Casefiles"
    summary = (
        "KOA, the house AI, reports a petty crime. Question five housemates, search their rooms and read the "
        "logs, then accuse. Every case is generated with a proof that it can be solved."
    )
    noun = "case"
    settings_type = CasefileSettings
    group_option = "difficulty"
    draws_metric = "attempts"
    sheets = SHEETS
    check_samples = 1000

    def deal_options(self) -> tuple[Option, ...]:
        houses = {ANY: "Any", **{house.id: house.name for house in self.settings.households}}
        tutorial = Option("tutorial", "Tutorial", {"off": "Off", "on": "On"}, "off", in_studies=False)
        difficulty = roster_option("difficulty", self.settings.difficulties, "medium")
        themes = {NONE: "None", ANY: "Any", **{theme.id: theme.name for theme in self.settings.weekly_themes}}
        theme = Option("theme", "Theme", themes, NONE)
        return (difficulty, *_OPTIONS, theme, _DEPTH, Option("household", "Household", houses, ANY), tutorial)

    def following(self, deal: Deal) -> Deal:
        after = super().following(deal)
        is_learning = deal.options["tutorial"] == "on" and after.number <= len(self.settings.tutorial)
        return replace(after, options=deal.options) if is_learning else after

    def deal(self, rng: DealStream) -> State:
        return rules.opening(self.settings, *order_for(self.settings, rng.deal).proved())

    def opening(self, case: Case) -> State:
        return rules.opening(self.settings, case, Sources(case.world))

    def legal(self, state: State) -> list[str]:
        return rules.legal_moves(state.view)

    def admit(self, state: State, move: str) -> str:
        """`play` says why a move is refused, and takes a whole accusation in one line too."""
        return str(moves.read_action(move))

    def play(self, state: State, move: str, rng: Stream) -> State:
        if state.verdict:
            raise IllegalAction("The case is closed.")
        action, stage = moves.read_action(move), state.world.stage
        if action.verb == "accuse":
            form = moves.accusation_for(stage, action)
            if moves.UNFINISHED in action.words:
                return replace(state, form=moves.accusing(stage, form).words)
            return replace(state, form=(), verdict=judge(state.world, form, state.narrator))
        if action.verb == "compare":
            return rules.compared(state, *action.words)
        if action.verb == "hint":
            if Hint() in state.notes:
                raise IllegalAction("You have had your one hint.")
            return state.noting(Hint())
        return rules.investigated(state, moves.move_for(stage, action))

    def result(self, state: State) -> Outcome | None:
        return self.standing(state) if state.verdict else None

    def standing(self, state: State) -> Outcome:
        figures = {"Actions used": state.actions_used, "Hints used": state.notes.count(Hint())}
        if state.verdict is None:
            return Outcome("playing", f"Actions left: {state.actions_left}.", figures)
        return Outcome("won" if state.verdict.won else "lost", state.verdict.story, figures)

    def view(self, state: State) -> View:
        return shown(state)

    def view_data(self, view: View) -> dict[str, Any]:
        return view_data(view)

    def solution(self, puzzle: State, deal: Deal) -> list[str]:
        *paid, accusation = solution_of(puzzle.case)
        return [*paid, *moves.steps_to(accusation), accusation]

    def bots(self) -> Mapping[str, Bot]:
        return {name: partial(player, name, self.settings) for name in (*REASONERS, *NO_LOGIC)}

    def metrics(self) -> tuple[Metric, ...]:
        return measures.METRICS

    def measure(self, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        return measures.measure(self.settings, self.chosen(deal), wanted)

    def describe_row(self, row: Mapping[str, Any]) -> str:
        return measures.describe(row)

    def piece_tables(self) -> Sequence[PieceTable]:
        recipe = {name: name for name in ("shape", "liar", "coverage", "twist", "theme")}
        return (
            PieceTable("households", "household", "household", "name", recipe),
            PieceTable(
                "households.*.objects", "object", "item", "item", {"household": "household", **recipe}
            ),
        )

    def publisher(self) -> "Publisher[CasefileSettings, State]":
        from workbench.games.casefiles.shipping.publisher import CasePublisher

        return CasePublisher(self)

    def fitting(self) -> "BotFitting[CasefileSettings, State]":
        from workbench.games.casefiles.balance.bot_fitting import CaseFitting

        return CaseFitting(self)

    @classmethod
    def pages(cls) -> Any:
        from workbench.games.casefiles.screens.pages import PAGES

        return PAGES

    @classmethod
    def commands(cls) -> Any:
        from workbench.games.casefiles.commands import app

        return app

    @classmethod
    def adversary(cls) -> Adversary[CasefileSettings]:
        from workbench.games.casefiles.balance.shortcuts.adversary import ADVERSARY

        return ADVERSARY

    def charts(self) -> Sequence[Chart]:
        from workbench.games.casefiles.balance.charts import CHARTS

        return CHARTS

    def checks(self, sample: Sample[CasefileSettings]) -> list[Check]:
        from workbench.games.casefiles.balance.checks import checks

        return checks(sample)

    def findings(self, sample: Sample[CasefileSettings]) -> list[str]:
        from workbench.games.casefiles.balance.findings import findings

        return findings(sample)
