"""Casefiles behind the engine's protocol."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from workbench.engine.deals import Deal, Option, roster_option
from workbench.engine.game import Bot, Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.shortcuts import Adversary
from workbench.games.casefiles.balance import metrics as measures
from workbench.games.casefiles.balance.bots import NO_LOGIC, REASONERS, bot
from workbench.games.casefiles.case.axes import ANY, COVERAGES, NONE, label
from workbench.games.casefiles.case.shapes import LIARS, SHAPES
from workbench.games.casefiles.case.techniques import TECHNIQUES
from workbench.games.casefiles.case.twists import THEMES, TWISTS
from workbench.games.casefiles.case.world import Case
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.sheets import SHEETS
from workbench.games.casefiles.generator.generator import generate
from workbench.games.casefiles.play import moves as actions
from workbench.games.casefiles.play import puzzle_file as case_files
from workbench.games.casefiles.play import rules
from workbench.games.casefiles.play.moves import Action
from workbench.games.casefiles.play.public_view import legal_moves, view_data
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.play.view import View
from workbench.players.bot_fitting import BotFitting
from workbench.players.publisher import Publisher


def _option(name: str, values: Sequence[str], default: str = ANY) -> Option:
    return Option(name, label(name), {value: label(value) for value in values}, default)


_OPTIONS = (
    _option("shape", (ANY, *SHAPES)),
    _option("liar", (ANY, *LIARS)),
    _option("coverage", (ANY, *COVERAGES)),
    _option("twist", (ANY, NONE, *TWISTS)),
    _option("theme", (NONE, ANY, *THEMES), NONE),
    Option("depth", "Depth", {ANY: "Any", **{str(n): f"{n}: {name}" for n, name in TECHNIQUES.items()}}, ANY),
)


class Casefiles(Game[CasefileSettings, Case, State, Action, View]):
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

    def options(self, settings: CasefileSettings) -> tuple[Option, ...]:
        houses = {ANY: "Any", **{house.id: house.name for house in settings.households}}
        tutorial = Option("tutorial", "Tutorial", {"off": "Off", "on": "On"}, "off", in_studies=False)
        difficulty = roster_option("difficulty", settings.difficulties, "medium")
        return (difficulty, *_OPTIONS, Option("household", "Household", houses, ANY), tutorial)

    def following(self, settings: CasefileSettings, deal: Deal) -> Deal:
        after = super().following(settings, deal)
        is_learning = deal.options["tutorial"] == "on" and after.number <= len(settings.tutorial)
        return replace(after, options=deal.options) if is_learning else after

    def puzzle(self, settings: CasefileSettings, deal: Deal) -> Case:
        return generate(settings, deal)

    def export(self, settings: CasefileSettings, puzzle: Case) -> dict[str, Any]:
        return case_files.export(settings, puzzle)

    def start(self, settings: CasefileSettings, puzzle: Case) -> State:
        return rules.start(settings, puzzle.world)

    def read_action(self, move: str) -> Action:
        return actions.read_action(move)

    def write_action(self, action: Action) -> str:
        return str(action)

    def apply(self, state: State, action: Action) -> State:
        return rules.apply(state, action)

    def view(self, state: State) -> View:
        return state.view

    def view_data(self, view: View) -> dict[str, Any]:
        return view_data(view)

    def legal_moves(self, view: View) -> list[str]:
        return legal_moves(view)

    def solution(self, settings: CasefileSettings, puzzle: Case) -> list[str]:
        *paid, accusation = case_files.solution_of(puzzle)
        return [*paid, *actions.steps_to(accusation), accusation]

    def outcome(self, state: State) -> Outcome:
        view = state.view
        figures = {"Actions used": state.actions_used, "Hints used": int(view.hint is not None)}
        if view.verdict is None:
            return Outcome("playing", f"Actions left: {view.actions_left}.", figures)
        return Outcome("won" if view.verdict.won else "lost", view.verdict.story, figures)

    def bots(self, settings: CasefileSettings) -> Mapping[str, Bot[View, Action]]:
        return {name: bot(name, settings) for name in (*REASONERS, *NO_LOGIC)}

    def metrics(self, settings: CasefileSettings) -> tuple[Metric, ...]:
        return measures.METRICS

    def measure(self, settings: CasefileSettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        return measures.measure(settings, deal, wanted)

    def describe(self, row: Mapping[str, Any]) -> str:
        return measures.describe(row)

    def publisher(self) -> Publisher[CasefileSettings, Case, State]:
        from workbench.games.casefiles.shipping.publisher import PUBLISHER

        return PUBLISHER

    def fitting(self) -> BotFitting[CasefileSettings]:
        from workbench.games.casefiles.balance.bot_fitting import MIMIC

        return MIMIC

    def adversary(self) -> Adversary[CasefileSettings]:
        from workbench.games.casefiles.balance.shortcuts.adversary import ADVERSARY

        return ADVERSARY

    def checks(self, sample: Sample[CasefileSettings]) -> list[Check]:
        from workbench.games.casefiles.balance.checks import checks

        return checks(sample)

    def findings(self, sample: Sample[CasefileSettings]) -> list[str]:
        from workbench.games.casefiles.balance.findings import findings

        return findings(sample)


GAME = Casefiles()
