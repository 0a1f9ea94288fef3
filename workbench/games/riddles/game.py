"""The game of kitchen riddles. One puzzle is one timed run."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.engine.charts import Chart
from workbench.engine.deals import Deal, Option
from workbench.engine.game import Challenge, Game, Outcome
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.pieces import PieceTable
from workbench.engine.runs import MOST_MOVES, Bot
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import DealStream, Stream
from workbench.games.riddles.balance.bots import CookBot, solution
from workbench.games.riddles.balance.checks import checks
from workbench.games.riddles.balance.findings import findings
from workbench.games.riddles.balance.metrics import exact_tables, measure, metrics, sure_to_be_served
from workbench.games.riddles.balance.shortcuts import ADVERSARY
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.content.sheets import BankSheet, EquipmentSheet, IngredientSheet
from workbench.games.riddles.generator.generator import riddle_option, run_options, shift
from workbench.games.riddles.lint import newly_broken, review_bank
from workbench.games.riddles.play import moves, rules
from workbench.games.riddles.play.moves import SERVE, TABLE
from workbench.games.riddles.play.rules import State
from workbench.games.riddles.play.view import View, view_data, view_of
from workbench.games.riddles.solver.timing import planner

if TYPE_CHECKING:
    from workbench.players.bot_fitting import BotFitting
    from workbench.players.publisher import Publisher

BANK = BankSheet(review_bank)
INGREDIENTS, EQUIPMENT = IngredientSheet(newly_broken), EquipmentSheet(newly_broken)


class Riddles(Game[RiddleSettings, State]):
    name = "riddles"
    title = "Kitchen riddles"
    summary = "Customers order in riddles. Build each plate against the clock, level by level to the boss."
    noun = "run"
    challenge_noun = "riddle"
    settings_type = RiddleSettings
    sheets = (BANK, INGREDIENTS, EQUIPMENT)
    check_samples, most_moves = 600, MOST_MOVES

    def deal(self, rng: DealStream) -> State:
        return rules.start(self.settings, shift(self.settings, rng.deal))

    def legal(self, state: State) -> list[str]:
        """Each at its earliest, those that finish a plate first. To wait is to let the time run out."""
        kitchen, at_table = state.settings.kitchen, state.place == TABLE
        busy = [batch.station for batch in state.batches]
        steps = [SERVE] if state.plate else []
        steps += [TABLE] if state.hand or not at_table else []
        if state.hand:
            made = (item for item in kitchen.available(state.level) if item.source == state.hand)
            steps += [("use", item.station) for item in made if item.station and item.station not in busy]
            steps.append(("drop", ""))
        else:
            steps += [("take", name) for name in kitchen.bins(state.level)]
            steps += [("use", station) for station in busy]
        if state.plate and at_table:
            steps += [*(("remove", str(slot + 1)) for slot in range(len(state.plate))), ("clear", "")]
        waiting = moves.written([("wait", "")], state.deadline or state.now)
        return moves.written([*steps, ("skip", "")], state.now) + waiting

    def admit(self, state: State, move: str) -> str:
        """A move may come at any time, and `legal` lists only one."""
        return moves.write_action(moves.read_action(move))

    def play(self, state: State, move: str, rng: Stream) -> State:
        return rules.apply(state, moves.read_action(move))

    def result(self, state: State) -> Outcome | None:
        return self.standing(state) if state.status != "playing" else None

    def standing(self, state: State) -> Outcome:
        text, plates = state.settings.text, len(state.results)
        verdicts = Counter(result.verdict for result in state.results)
        heading = {"won": text.boss_reached, "lost": text.closed}.get(state.status, f"Level {state.level}")
        figures = {
            "Score": state.score,
            "Plates": plates,
            "Wrong plates": plates - verdicts["correct"] - verdicts["time_up"] - verdicts["skipped"],
            "Time-ups": verdicts["time_up"],
            "Minutes": state.now / 60_000,
        }
        return Outcome(state.status, f"{heading}: score {state.score} from {plates} plates.", figures)

    def view(self, state: State) -> View:
        return view_of(state)

    def view_data(self, view: View) -> dict[str, Any]:
        return view_data(view)

    # Naming runs and their riddles

    def deal_options(self) -> tuple[Option, ...]:
        return run_options(self.settings)

    def challenges(self, deal: Deal, state: State) -> list[Challenge]:
        """Only the first meeting with a riddle counts, since the answer is known after that."""
        first: dict[str, Challenge] = {}
        for result in state.results:
            opening = Deal(deal.seed, 1, {**deal.options, "riddle": riddle_option(result.riddle_id)})
            label = f"L{result.level} · {result.text}"
            first.setdefault(result.riddle_id, Challenge(label, result.verdict == "correct", opening))
        return list(first.values())

    # What the simulated cooks do better than the stock bots

    def bots(self) -> Mapping[str, Bot]:
        return {name: partial(CookBot, planner(self.settings, name)) for name in self.settings.cooks}

    def solution(self, puzzle: State, deal: Deal) -> list[str]:
        return solution(self.settings, puzzle.shift)

    def metrics(self) -> tuple[Metric, ...]:
        return metrics(self.settings)

    def measure(self, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        return measure(self.settings, deal, wanted)

    def describe_row(self, row: Mapping[str, Any]) -> str:
        cooks = [name.removesuffix("_time_ups") for name in row if name.endswith("_time_ups")]
        slowest = sorted(cooks, key=lambda cook: row[f"{cook}_minutes"])[-2:]
        return ", ".join(
            f"{cook} {row[f'{cook}_plates']} plates in {row[f'{cook}_minutes']:.1f} min" for cook in slowest
        )

    def piece_tables(self) -> Sequence[PieceTable]:
        note = (
            "Only the riddles that a faultless cook is served count, since one who slips is served more. "
            "Each level has a set number of those, so a riddle is set against others of its level."
        )
        return (PieceTable("bank", "riddle", sure_to_be_served, note=note),)

    def exact_tables(self) -> dict[str, list[Row]]:
        return exact_tables(self.settings)

    # Its own parts

    def publisher(self) -> "Publisher[RiddleSettings, State]":
        from workbench.games.riddles.shipping.publisher import RunPublisher

        return RunPublisher(self)

    def fitting(self) -> "BotFitting[RiddleSettings, State]":
        from workbench.games.riddles.balance.bot_fitting import RunFitting

        return RunFitting(self)

    @classmethod
    def pages(cls) -> Any:
        from workbench.games.riddles.screens.pages import PAGES

        return PAGES

    @classmethod
    def commands(cls) -> Any:
        from workbench.games.riddles.commands import app

        return app

    @classmethod
    def adversary(cls) -> Adversary[RiddleSettings]:
        return ADVERSARY

    def charts(self) -> Sequence[Chart]:
        from workbench.games.riddles.balance.charts import charts

        return charts(len(self.settings.levels))

    def checks(self, sample: Sample[RiddleSettings]) -> list[Check]:
        return checks(sample)

    def findings(self, sample: Sample[RiddleSettings]) -> list[str]:
        return findings(sample)
