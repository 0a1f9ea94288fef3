"""Runs in collections, calendars and releases."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.metrics import Metric
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.words import counted
from workbench.games.riddles.balance.bots import solution
from workbench.games.riddles.balance.metrics import played
from workbench.games.riddles.content.settings import BankEntry, RiddleSettings
from workbench.games.riddles.lint import menu, review
from workbench.games.riddles.play.moves import Action, read_action, write_action, written
from workbench.games.riddles.play.puzzle import RunOpening, Shift, run_data
from workbench.games.riddles.play.rules import State, apply, opening_score, start
from workbench.games.riddles.shipping import records
from workbench.games.riddles.shipping.wording import wording_changes
from workbench.games.riddles.solver.routes import route
from workbench.games.riddles.solver.timing import own_timer_ms, planner
from workbench.players.publisher import Profile, Publisher, Traits
from workbench.players.wording import Change

_OPENING_RIDDLES = 2
_PLATES_FUMBLED = 25


class RunPublisher(Publisher[RiddleSettings, State]):
    ramp_option = "level"
    may_roll, most_dealt, readme = False, 12, "riddles.md"
    hardness = Metric("hardness", "Plates that the weakest cook misses", is_rate=True)
    play_settings = ("levels.*.seconds", "pace.*_seconds", "bonus.granted", "judging.*", "text.*", "cooks.*")

    def export(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        return run_data(self.settings, puzzle.shift)

    def freeze(self, puzzle: State) -> dict[str, Any]:
        """The riddles themselves are in the bank that is kept with it."""
        shift = puzzle.shift
        ids = list(dict.fromkeys(riddle.id for order in shift.orders.values() for riddle in order))
        places = {name: place for place, name in enumerate(ids)}
        return {
            "seed": shift.seed,
            "number": shift.number,
            "timed": shift.timed,
            "sources": list(shift.opening.sources.items()),
            "riddles": ids,
            "orders": [[pool, [places[each.id] for each in order]] for pool, order in shift.orders.items()],
        }

    def thaw(self, data: Mapping[str, Any]) -> State:
        riddles, sources = [menu(self.settings).riddles[it] for it in data["riddles"]], dict(data["sources"])
        orders = {pool: tuple(riddles[place] for place in order) for pool, order in data["orders"]}
        opening = RunOpening(min(sources), None, sources)
        return start(self.settings, Shift(data["seed"], data["number"], opening, data["timed"], orders))

    def carried(self, before: RiddleSettings, puzzle: State, deal: Deal) -> State:
        return start(self.settings, puzzle.shift)

    def wording_changes(self, now: RiddleSettings) -> Sequence[Change]:
        return wording_changes(self.settings, now)

    def reworded(self, start: Run) -> State:
        old, new = (menu(each).riddles for each in (start.settings, self.settings))
        if any(name not in new or replace(new[name], text=it.text) != it for name, it in old.items()):
            raise InputError("A riddle would ask for something else.")
        return self.thaw(self.freeze(start.puzzle))

    def profile(self, deal: Deal, puzzle: State) -> Profile:
        first = next(iter(puzzle.shift.orders.values()))[0]
        tries = played(self.settings, puzzle.shift, self.settings.standards.cooks.weakest)
        missed = round(1 - sum(each.solved for each in tries) / len(tries), 4)
        return Profile(str(puzzle.shift.opening.level), first.type.lower(), first.text, missed)

    def traits(self, puzzle: State) -> Traits:
        first_pool = next(iter(puzzle.shift.orders.values()))
        return {"riddles": [riddle.id for riddle in first_pool[:_OPENING_RIDDLES]]}

    def faults(self, puzzle: State) -> list[str]:
        faults, cook = [], planner(self.settings, self.settings.standards.cooks.fastest)
        for riddle in dict.fromkeys(riddle for order in puzzle.shift.orders.values() for riddle in order):
            now = menu(self.settings).riddles.get(riddle.id)
            if not now or (now.text, now.level) != (riddle.text, riddle.level):
                again = review(BankEntry(id=riddle.id, level=riddle.level, text=riddle.text), self.settings)
                if not (now := again.riddle):
                    faults.append(f"“{riddle.text}”: {again.problems[0].message}")
                    continue
            if cook.steady_ms(now.text, now.level) >= own_timer_ms(now, self.settings):
                faults.append(f"The fastest cook cannot finish “{riddle.text}” in time.")
        return faults

    def ramp_step(self, text: str) -> str:
        """A run's difficulty is the level that it starts at."""
        with suppress(InputError):
            return str(self.settings.level_named(text))
        last = len(self.settings.levels)
        levels = {"easy": 1, "medium": (last + 1) // 2, "normal": (last + 1) // 2, "hard": last}
        return str(levels.get(text, text))

    def result_line(self, run: Run) -> str:
        """A square for each level, which is blue if no plate was missed there."""
        plates = run.state.results
        missed = {plate.level for plate in plates if plate.verdict != "correct"}
        marks = "".join(
            "🟧" if level in missed else "🟦" for level in sorted({each.level for each in plates})
        )
        return f"score {run.state.score} from {counted(len(plates), 'plate')} {marks}".strip()

    def records(self) -> tuple[Any, Any]:
        return records.Puzzle, records.State

    def shipped(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        settings, tools = self.settings, self.settings.kitchen.equipment
        return records.Puzzle.data(
            **run_data(settings, puzzle.shift),
            start_score=opening_score(settings, puzzle.shift.opening.level),
            items=list(settings.kitchen.items.values()),
            stations=[{**dict(tool), "ms": settings.station_ms(tool.id)} for tool in tools],
        )

    def state_data(self, state: State) -> dict[str, Any]:
        kitchen = {name: getattr(state, name) for name in records.KitchenState.model_fields}
        kitchen |= {"riddle": state.riddle.id, "place": state.place[1] or "table"}
        return records.State.data(
            score=state.score,
            plates=len(state.results),
            verdict=state.results[-1].verdict if state.results else None,
            kitchen=kitchen if state.status == "playing" else None,
        )

    def any_move(self, state: State, stream: Stream) -> str:
        kitchen, at = state.settings.kitchen, state.now + stream.choice((0, 0, 0, 150, 700))
        if len(state.results) >= _PLATES_FUMBLED or state.status != "playing":
            return write_action(Action("skip", at=at))
        legal = [it for it in map(read_action, self.game.legal(state)) if it.verb not in ("wait", "skip")]
        strays = [Action("take", stream.choice(list(kitchen.items))), Action("remove", "3"), Action("serve")]
        strays += [*(Action("use", it) for it in kitchen.stations), *map(Action, ("drop", "clear", "wait"))]
        wanted = [kitchen.items[item].forms[0] for item in state.riddle.order.named(kitchen)]
        apt = [each for each in legal if each.verb != "take" or each.target in wanted]
        chosen = stream.choice(stream.choice([strays, legal, apt or legal, legal[:2]]))
        return write_action(Action(chosen.verb, chosen.target, at))

    def winning_game(self, puzzle: State, deal: Deal) -> list[str]:
        return solution(self.settings, puzzle.shift, with_pauses=True)

    def edge_games(self, start: Run) -> dict[str, list[str]]:
        games = {"loss by plates": ["skip @0"] * self.settings.pace.most_plates}
        state, late = start.puzzle, []
        item = next(iter(self.settings.kitchen.bins(state.level)))
        # Just in time, on the deadline, a walk across it, and a move too late to be refused.
        tries = [("wait", "", -1), ("wait", "", 0), ("take", item, -1), ("drop", "", 2500)]
        for verb, target, after in tries:
            if state.deadline is not None and state.status == "playing":
                late.append(Action(verb, target, state.deadline + after))
                state = apply(state, late[-1])
        return {**games, "deadlines": list(map(write_action, late)), **self._near_misses(start.puzzle)}

    def _near_misses(self, puzzle: State) -> dict[str, list[str]]:
        """For each mistake, a game that makes it at the first ORDERED riddle or chain that it can reach."""
        settings, games = self.settings, dict[str, list[str]]()
        cook, state, moves = planner(settings, settings.standards.cooks.fastest), puzzle, list[str]()
        riddles = {riddle for order in puzzle.shift.orders.values() for riddle in order}
        unseen = {it for it in riddles if it.order.sequence or it.order.further_steps(settings.kitchen)}
        while unseen and state.status == "playing":
            plan = cook.plan(state.riddle.text, state.riddle.level)
            for mistake, plate, _ in plan.answers.near_misses() if state.riddle in unseen else ():
                if (name := f"{state.riddle.type}, {mistake}") not in games:
                    games[name] = moves + written(route(settings, plate, range(len(plate)), 0), 0)
            if state.riddle in unseen:
                games.setdefault(f"{state.riddle.type}, right", moves + written(plan.right.steps, 0))
            unseen.discard(state.riddle)
            # To score would leave the level before its whole pool has come round.
            is_waiting = any(each.level == state.riddle.level for each in unseen)
            for step in [("skip", "")] if is_waiting else plan.right.steps:
                state, moves = apply(state, Action(*step)), moves + written([step], 0)
        return games
