"""Cases in collections, calendars and releases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.metrics import Metric
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.words import counted
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.world import Case
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.generator import premise_of
from workbench.games.casefiles.play.moves import NO_CRIME, action_for, form_choices, named_moves
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.play.view import MAP
from workbench.games.casefiles.shipping import records, wording
from workbench.games.casefiles.shipping.client_file import client_file, right_form
from workbench.games.casefiles.shipping.puzzle_file import export, read_world, solution_of, world_type
from workbench.games.casefiles.solver.proof import prove
from workbench.players.publisher import Profile, Publisher, Traits, WindowRule, not_all_alike
from workbench.players.wording import Words

_BUDGET = ("rules.actions", "rules.tell_delay")


@lru_cache(maxsize=65536)
def _most_distinct(days: tuple[frozenset[str], ...]) -> int:
    """The size of a largest matching of days to shapes."""
    holders: dict[str, int] = {}

    def seat(day: int, tried: set[str]) -> bool:
        for shape in days[day] - tried:
            tried.add(shape)
            if shape not in holders or seat(holders[shape], tried):
                holders[shape] = day
                return True
        return False

    return sum(seat(day, set()) for day in range(len(days)))


def _has_a_change(days: tuple[frozenset[str], ...]) -> int:
    return any(not SHAPES[shape].plain for shapes in days for shape in shapes)


class CasePublisher(Publisher[CasefileSettings, State]):
    kind_option = "shape"
    may_roll, most_dealt, readme = False, 12, "casefiles.md"
    hardness = Metric("hardness", "Actions needed")
    play_settings = (
        "lines.*",
        "rulebook.*",
        "players.*",
        *_BUDGET,
        *(f"difficulties.*.{it}" for it in _BUDGET),
    )

    def export(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        return export(self.settings, puzzle)

    def freeze(self, puzzle: State) -> dict[str, Any]:
        case, world = puzzle.case, world_type().dump_python(puzzle.world, mode="json")
        return {"world": world, "proof": case.proof, "making": [case.attempts, case.forced, case.aim]}

    def thaw(self, data: Mapping[str, Any]) -> State:
        proof = tuple(Move(*move) for move in data["proof"])
        return self.game.opening(Case(read_world(dict(data)), proof, *data["making"]))

    def carried(self, before: CasefileSettings, puzzle: State, deal: Deal) -> State:
        return self.game.opening(puzzle.case)

    def wording(self) -> Sequence[Words]:
        return wording.WORDING

    def reworded(self, start: Run) -> State:
        world = wording.reworded(start.puzzle.world, start.settings, self.settings)
        return self.game.opening(replace(start.puzzle.case, world=world))

    def profile(self, deal: Deal, puzzle: State) -> Profile:
        recipe, stage = puzzle.world.recipe, puzzle.world.stage
        title = f"{stage.house}: {stage.incident.item}"
        return Profile(recipe.difficulty, recipe.shape, title, float(len(puzzle.case.proof)))

    def traits(self, puzzle: State) -> Traits:
        stage = puzzle.world.stage
        culprits = [f"{stage.house} {stage.people[person].id}" for person in puzzle.world.deed.culprits]
        return {"household": [stage.house], "object": [stage.incident.item], "culprit": culprits}

    def faults(self, puzzle: State) -> list[str]:
        rules = self.settings.at(puzzle.world.recipe.difficulty).rules
        proof = prove(puzzle.sources, rules.actions, rules.tell_delay, fewest_answers=rules.fewest_answers)
        if proof is None:
            return [f"The solver cannot prove it in {rules.actions} actions."]
        return [] if proof else [f"Its briefing leaves under {rules.fewest_answers} answers."]

    def kinds(self, difficulty: str) -> Mapping[str, float]:
        mix = self.settings.difficulties[difficulty].shape
        return {shape: weight for shape, weight in mix.items() if weight}

    def window_rules(self) -> list[WindowRule]:
        asked = self.settings.rotation
        window, distinct = asked.window, asked.distinct
        run, every = asked.longest_run, asked.non_classic_every
        rules = [
            WindowRule(f"No shape comes more than {run} days running", run + 1, 1, not_all_alike),
            WindowRule(f"Any {every} days hold a case that is not classic", every, 1, _has_a_change),
            WindowRule(f"Any {window} days hold {distinct} shapes", window, distinct, _most_distinct),
        ]
        return rules if asked.enabled else []

    def foresee(self, deal: Deal) -> Traits:
        house, incident = premise_of(self.settings.at(deal.options["difficulty"]), deal)
        return {"household": [house.name], "object": [incident.item]}

    def result_line(self, run: Run) -> str:
        actions, hints = (int(run.outcome.figures[name]) for name in ("Actions used", "Hints used"))
        return (
            f"{counted(actions, 'action')}, {counted(hints, 'hint')} {'🔎' * actions}{'💡' * hints}".strip()
        )

    def records(self) -> tuple[Any, Any]:
        return records.Puzzle, records.State

    def shipped(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        return client_file(self.settings, puzzle)

    def state_data(self, state: State) -> dict[str, Any]:
        view = state.view
        paid = [item for item in view.evidence if item.move]
        return {
            "actions_left": view.actions_left,
            "notebook": [item.id for item in view.evidence],
            "last_text": paid[-1].text if paid else None,
            "last_signal": view.comparisons[-1].signal if view.comparisons else None,
        }

    def any_move(self, state: State, stream: Stream) -> str:
        """It leans toward what has conditions: the lead, tips, the scene, and whatever is barred."""
        view, stage = state.view, state.view.stage
        if not view.actions_left and stream.chance(0.1):
            return _accusation(right_form(state.world) | {"who": stream.choice(stage.people).id})
        if stream.chance(0.5):
            ids = [*(item.id for item in view.evidence), MAP, "e99"]
            return f"compare {stream.choice(ids)} {stream.choice(ids)}"
        every = [move for _, move in named_moves(stage)]
        pools = [
            [move for move in every if move.verb == stage.source],
            [move for move in every if move.verb in ("gossip", "whereabouts", "search")],
            [move for move in every if move.target == stage.twist_person and move.verb != "logs"],
            [Move("interview", tip.witness, tip.window) for tip in view.tips],
            [Move("search", room) for room in (state.world.deed.scene, stage.flashlight) if room >= 0],
            [Move("logs", *stage.drift_log)] * stage.catch.shifts_watch,
            [item.move for item in view.evidence if item.move],
            [move for move in every if move.window == state.world.deed.when],
        ]
        if stream.chance(0.05):
            return "search nowhere"
        return action_for(stage, stream.choice(stream.choice([pool for pool in pools if pool])))

    def winning_game(self, puzzle: State, deal: Deal) -> list[str]:
        """A client takes the accusation in one line."""
        return solution_of(puzzle.case)

    def edge_games(self, start: Run) -> dict[str, list[str]]:
        """Accusations that differ from the answer in one part. Those that differ harmlessly win."""
        stage, form = start.puzzle.world.stage, right_form(start.puzzle.world)
        culprits = form["who"].split("+")
        innocent = next(person.id for person in stage.people if person.id not in culprits)
        changes = {"another who": {"who": innocent}, "who=nobody": {"who": NO_CRIME}}
        if len(culprits) == 2:
            changes["one culprit of two"] = {"who": culprits[0]}
            changes["the culprits in the other order"] = {"who": "+".join(culprits[::-1])}
        for part, (_, names) in form_choices(stage).items():
            changes[f"another {part}"] = {part: next(name for name in names if name != form.get(part))}
        changes |= {f"no {part}": {part: ""} for part in form if len(form) > 1}
        return {f"accusation with {name}": [_accusation(form | change)] for name, change in changes.items()}


def _accusation(form: Mapping[str, str]) -> str:
    return " ".join(["accuse", *(f"{part}={name}" for part, name in form.items() if name)])
