"""Riddles behind the protocol that every game follows. One puzzle is one timed run."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from workbench.engine.deals import Deal, Option
from workbench.engine.game import Bot, Challenge, Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.shortcuts import Adversary
from workbench.games.riddles.balance.bots import CookBot, solution
from workbench.games.riddles.balance.checks import checks
from workbench.games.riddles.balance.findings import findings
from workbench.games.riddles.balance.metrics import exact_tables, measure, metrics
from workbench.games.riddles.balance.shortcuts import ADVERSARY
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.content.sheets import BankSheet, EquipmentSheet, IngredientSheet
from workbench.games.riddles.generator.generator import riddle_option, run_options, shift
from workbench.games.riddles.lint.bank import bank_problems, newly_broken
from workbench.games.riddles.play import moves, rules
from workbench.games.riddles.play.moves import Action
from workbench.games.riddles.play.public_view import legal_moves, view_data
from workbench.games.riddles.play.puzzle import Shift
from workbench.games.riddles.play.puzzle_file import run_data
from workbench.games.riddles.play.rules import State
from workbench.games.riddles.play.view import View, view_of
from workbench.games.riddles.play.wording import outcome_of
from workbench.games.riddles.solver.timing import planner
from workbench.players.bot_fitting import BotFitting
from workbench.players.publisher import Publisher

BANK = BankSheet(bank_problems)
INGREDIENTS, EQUIPMENT = IngredientSheet(newly_broken), EquipmentSheet(newly_broken)


class Riddles(Game[RiddleSettings, Shift, State, Action, View]):
    name = "riddles"
    title = "Kitchen riddles"
    summary = "Customers order in riddles. Build each plate against the clock, level by level to the boss."
    noun = "run"
    challenge_noun = "riddle"
    settings_type = RiddleSettings
    sheets = (BANK, INGREDIENTS, EQUIPMENT)
    check_samples = 600

    def options(self, settings: RiddleSettings) -> tuple[Option, ...]:
        return run_options(settings)

    def puzzle(self, settings: RiddleSettings, deal: Deal) -> Shift:
        return shift(settings, deal)

    def export(self, settings: RiddleSettings, puzzle: Shift) -> dict[str, Any]:
        return run_data(settings, puzzle)

    def start(self, settings: RiddleSettings, puzzle: Shift) -> State:
        return rules.start(settings, puzzle)

    def read_action(self, move: str) -> Action:
        return moves.read_action(move)

    def write_action(self, action: Action) -> str:
        return moves.write_action(action)

    def apply(self, state: State, action: Action) -> State:
        return rules.apply(state, action)

    def view(self, state: State) -> View:
        return view_of(state)

    def outcome(self, state: State) -> Outcome:
        return outcome_of(state)

    def challenges(self, deal: Deal, state: State) -> list[Challenge]:
        """Only the first meeting with a riddle counts, since the answer is known after that."""
        first: dict[str, Challenge] = {}
        for result in state.results:
            opening = Deal(deal.seed, 1, {**deal.options, "riddle": riddle_option(result.riddle_id)})
            label = f"L{result.level} · {result.text}"
            first.setdefault(result.riddle_id, Challenge(label, result.verdict == "correct", opening))
        return list(first.values())

    def bots(self, settings: RiddleSettings) -> Mapping[str, Bot[View, Action]]:
        return {cook: partial(CookBot, planner(settings, cook)) for cook in settings.cooks}

    def legal_moves(self, view: View) -> list[str]:
        return legal_moves(view)

    def view_data(self, view: View) -> dict[str, Any]:
        return view_data(view)

    def solution(self, settings: RiddleSettings, puzzle: Shift) -> list[str]:
        return solution(settings, puzzle)

    def metrics(self, settings: RiddleSettings) -> tuple[Metric, ...]:
        return metrics(settings)

    def measure(self, settings: RiddleSettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        return measure(settings, deal, wanted)

    def describe(self, row: Mapping[str, Any]) -> str:
        cooks = [name.removesuffix("_time_ups") for name in row if name.endswith("_time_ups")]
        slowest = sorted(cooks, key=lambda cook: row[f"{cook}_minutes"])[-2:]
        return ", ".join(
            f"{cook} {row[f'{cook}_plates']} plates in {row[f'{cook}_minutes']:.1f} min" for cook in slowest
        )

    def exact_tables(self, settings: RiddleSettings) -> dict[str, list[Row]]:
        return exact_tables(settings)

    def publisher(self) -> Publisher[RiddleSettings, Shift, State]:
        from workbench.games.riddles.shipping.publisher import PUBLISHER

        return PUBLISHER

    def fitting(self) -> BotFitting[RiddleSettings]:
        from workbench.games.riddles.balance.bot_fitting import MIMIC

        return MIMIC

    def adversary(self) -> Adversary[RiddleSettings]:
        return ADVERSARY

    def checks(self, sample: Sample[RiddleSettings]) -> list[Check]:
        return checks(sample)

    def findings(self, sample: Sample[RiddleSettings]) -> list[str]:
        return findings(sample)


GAME = Riddles()
