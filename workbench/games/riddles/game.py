"""Riddles behind the protocol that every game follows. One puzzle is one timed run."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from workbench.engine.deals import Deal, Option
from workbench.engine.game import Bot, Challenge, Game, Outcome
from workbench.engine.metrics import Check, Row, Sample
from workbench.games.riddles import actions, checks, measure, rules
from workbench.games.riddles.actions import Action
from workbench.games.riddles.bots import CookBot
from workbench.games.riddles.cooks import planner
from workbench.games.riddles.export import run_data
from workbench.games.riddles.menu import Shift, riddle_option, run_options, shift
from workbench.games.riddles.rules import State
from workbench.games.riddles.settings import COOKS, RiddleSettings
from workbench.games.riddles.sheets import BANK, EQUIPMENT, INGREDIENTS
from workbench.games.riddles.view import View, view_of


class Riddles(Game[RiddleSettings, Shift, State, Action, View]):
    name = "riddles"
    title = "Kitchen riddles"
    summary = (
        "Customers order in riddles. Build each plate against the clock, through three levels to the boss."
    )
    noun = "run"
    challenge_noun = "riddle"
    settings_type = RiddleSettings
    metrics = measure.METRICS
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
        return actions.read_action(move)

    def write_action(self, action: Action) -> str:
        return actions.write_action(action)

    def apply(self, state: State, action: Action) -> State:
        return rules.apply(state, action)

    def view(self, state: State) -> View:
        return view_of(state)

    def outcome(self, state: State) -> Outcome:
        text, plates = state.settings.text, len(state.results)
        verdicts = Counter(result.verdict for result in state.results)
        heading = {"won": text.boss_reached, "lost": text.closed, "playing": f"Level {state.level}"}[
            state.status
        ]
        figures = {
            "Score": state.score,
            "Plates": plates,
            "Wrong plates": plates - verdicts["correct"] - verdicts["time_up"] - verdicts["skipped"],
            "Time-ups": verdicts["time_up"],
            "Minutes": state.now / 60_000,
        }
        return Outcome(state.status, f"{heading}: score {state.score} from {plates} plates.", figures)

    def challenges(self, deal: Deal, state: State) -> list[Challenge]:
        """Only the first meeting with a riddle counts, since the answer is known after that."""
        first: dict[str, Challenge] = {}
        for result in state.results:
            opening = Deal(deal.seed, 1, {**deal.options, "riddle": riddle_option(result.riddle_id)})
            label = f"L{result.level} · {result.text}"
            first.setdefault(result.riddle_id, Challenge(label, result.verdict == "correct", opening))
        return list(first.values())

    def bots(self, settings: RiddleSettings) -> Mapping[str, Bot[View, Action]]:
        return {cook: partial(CookBot, planner(settings, cook)) for cook in COOKS}

    def measure(self, settings: RiddleSettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        return measure.measure(settings, deal, wanted)

    def describe(self, row: Mapping[str, Any]) -> str:
        return ", ".join(
            f"{cook} {row[f'{cook}_plates']} plates in {row[f'{cook}_minutes']:.1f} min" for cook in COOKS[1:]
        )

    def exact_tables(self, settings: RiddleSettings) -> dict[str, list[Row]]:
        return measure.exact_tables(settings)

    def checks(self, sample: Sample[RiddleSettings]) -> list[Check]:
        return checks.checks(sample)

    def findings(self, sample: Sample[RiddleSettings]) -> list[str]:
        return checks.findings(sample)


GAME = Riddles()
