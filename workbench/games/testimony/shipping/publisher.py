"""Hands in collections, calendars and releases."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Hand, Scenario, spoken
from workbench.games.testimony.content.settings import DAYS, TestimonySettings
from workbench.games.testimony.generator.generator import WEEKLY_TYPE, obstacles
from workbench.games.testimony.generator.rota import scenario_for
from workbench.games.testimony.play.puzzle_file import write_hand
from workbench.games.testimony.play.rules import Line, State, opening, played_out
from workbench.games.testimony.play.view import turn_data
from workbench.games.testimony.shipping import records, wording
from workbench.games.testimony.solver.compiled.layout import LOST_SCRUTINY, LOST_STUCK, LOST_TURNS
from workbench.games.testimony.solver.solver import line_to, solve
from workbench.players.publisher import Profile, Publisher, Traits, WindowRule, not_all_alike
from workbench.players.wording import Words


def _moves(settings: TestimonySettings, hand: Hand, line: Line) -> list[str]:
    return [turn.move for turn in played_out(opening(settings, hand), line).turns]


def _setting(scenario: Scenario | None) -> Traits:
    named = {"scenario": scenario.id, "night": scenario.night} if scenario else {}
    return {trait: [name] for trait, name in named.items() if name}


_LOSSES = {LOST_SCRUTINY: "scrutiny", LOST_STUCK: "stuck", LOST_TURNS: "turns"}
_STATED = ("resistance", "turns", "cards_per_turn", "preview")


class HandPublisher(Publisher[TestimonySettings, State]):
    kind_option = "type"
    may_roll, most_dealt, readme = False, 12, "testimony.md"
    play_settings: tuple[str, ...] = ("rules.*", "contradictions.*", "grading.*", "voice.*", "bots.*")
    play_settings += ("players.*", *(f"difficulties.*.{name}" for name in ("rules.*", "effect", *_STATED)))

    def export(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        return write_hand(self.settings, puzzle.hand)

    def freeze(self, puzzle: State) -> dict[str, Any]:
        return puzzle.hand.model_dump(mode="json")

    def thaw(self, data: Mapping[str, Any]) -> State:
        return opening(self.settings, Hand.model_validate(data))

    def carried(self, before: TestimonySettings, puzzle: State, deal: Deal) -> State:
        old, new = (each.difficulties.get(puzzle.hand.difficulty) for each in (before, self.settings))
        changed = [name for name in _STATED if old and new and getattr(old, name) != getattr(new, name)]
        hand = puzzle.hand.model_copy(update={name: getattr(new, name) for name in changed})
        return opening(self.settings, hand)

    def wording(self) -> Sequence[Words]:
        return wording.WORDING

    def reworded(self, start: Run) -> State:
        hand = wording.reworded(start.puzzle.hand, start.deal, start.settings, self.settings)
        return opening(self.settings, hand)

    def profile(self, deal: Deal, puzzle: State) -> Profile:
        hand, luck = puzzle.hand, solve(self.settings, puzzle.hand).endings.random_win
        return Profile(hand.difficulty, hand.type or "written", hand.name, round(1 - luck, 4))

    def traits(self, puzzle: State) -> Traits:
        hand = puzzle.hand
        return {**_setting(hand.scenario), "scenario": [hand.id], "cards": [card.id for card in hand.cards]}

    def foresee(self, deal: Deal) -> Traits:
        return _setting(scenario_for(self.settings, deal.seed, deal.number, deal.options["difficulty"]))

    def is_fair(self, puzzle: State) -> bool:
        return not self.faults(opening(self.settings, puzzle.hand.model_copy(update={"type": None})))

    def faults(self, puzzle: State) -> list[str]:
        if puzzle.hand.difficulty not in self.settings.difficulties:
            return [f"The design has no difficulty {puzzle.hand.difficulty}."]
        solution = solve(self.settings, puzzle.hand)
        # What the dealer would deal today is no fault of a kept hand.
        dealt = solution.rejudged(as_dealt=True)
        failed = [name for name, holds in solution.checks.items() if not (holds or dealt.checks[name])]
        faults = [f"It fails the check “{spoken(name)}”." for name in failed]
        if puzzle.hand.type and not (solution.is_type(puzzle.hand.type) or dealt.is_type(puzzle.hand.type)):
            faults.append(f"It is no longer of the type “{spoken(puzzle.hand.type)}”.")
        return faults

    def usual_ramp(self, steps: Sequence[str]) -> Sequence[str]:
        return self.settings.week

    def kinds(self, difficulty: str) -> Mapping[str, float]:
        mix = self.settings.difficulties[difficulty].types
        asked = {name: weight for name, weight in mix.items() if weight}
        possible = {name: asked[name] for name in asked if not obstacles(self.settings, difficulty, name)}
        return possible or asked  # If none can be dealt, dealing one says why.

    def window_rules(self) -> list[WindowRule]:
        """Any seven days count as a week, so it does not matter on which weekday a calendar starts."""
        weekly = f"Every week has an {spoken(WEEKLY_TYPE)} hand"
        return [
            WindowRule(weekly, len(DAYS), 1, lambda days: any(WEEKLY_TYPE in kinds for kinds in days)),
            WindowRule("No type comes two days running", 2, 1, not_all_alike),
        ]

    def result_line(self, run: Run) -> str:
        turns = run.state.turns
        marks = "".join("🟧" if turn.scrutiny > 0 else "🟦" for turn in turns)
        return f"{counted(len(turns), 'turn')}, {run.state.scrutiny} scrutiny {marks}".strip()

    def records(self) -> tuple[Any, Any]:
        return records.Puzzle, records.State

    def shipped(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        best = _moves(self.settings, puzzle.hand, solve(self.settings, puzzle.hand).best_line)
        effects = [records.effect_data(each, puzzle.hand) for each in puzzle.referee.effects.values()]
        data = {**write_hand(self.settings, puzzle.hand), "solution": best}
        return data | ({"effects": effects} if effects else {})

    def state_data(self, state: State) -> dict[str, Any]:
        return records.State.data(
            lost_by=None if state.ending == "won" else state.ending,
            damage=state.damage,
            scrutiny=state.scrutiny,
            turns_used=len(state.turns),
            open_concerns=state.open_concerns,
            last_turn=turn_data(state.turns[-1]) if state.turns else None,
        )

    def any_move(self, state: State, stream: Stream) -> str:
        cards = state.hand.cards if stream.chance(0.2) or not state.unplayed else state.unplayed
        size = stream.between(1, state.most_cards()) + stream.chance(0.3)
        ids = [card.id for card in stream.sample(cards, min(size, len(cards)))]
        return "+".join([*ids, stream.choice((ids[0], "no such card"))] if stream.chance(0.1) else ids)

    def has_rules_of_its_own(self, puzzle: State) -> bool:
        return bool(puzzle.referee.effects)

    def edge_games(self, start: Run) -> dict[str, list[str]]:
        solution = solve(self.settings, start.puzzle.hand)
        nodes, showing = solution.nodes, solution.search.lines_with_effects() if solution.search else {}
        last = {status: place for place, status in enumerate(nodes["status"])}
        lines = {f"loss by {why}": line_to(nodes, last[end]) for end, why in _LOSSES.items() if end in last}
        lines |= {f"effect {number}": line for number, line in showing.items()}
        return {name: _moves(self.settings, start.puzzle.hand, line) for name, line in lines.items()}
