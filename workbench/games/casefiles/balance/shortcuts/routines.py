"""The plans that Shortcuts tries: fixed routines, and the solver with a handicap."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from workbench.engine.words import joined
from workbench.games.casefiles.balance.shortcuts.last_guess import HUNCHES, Hunches
from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.balance.shortcuts.steps import AIMS, HINT
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import ALL_TECHNIQUES, VERBS, WINDOWS
from workbench.games.casefiles.solver.solver import next_move, unlocking

_MOST_STEPS = 11
_MOST_TIMES = 6
_STRONGEST_HUNCH = 2

Step = tuple[str, int]
"""An aim, and the most actions to spend on it."""


@dataclass(frozen=True, slots=True)
class Routine:
    """The same steps in every case, whatever the briefing says."""

    steps: tuple[Step, ...]
    techniques: int
    hunches: Hunches = ()
    coaxes: bool = True
    """It pays to get round a silent witness or a dark room. Otherwise it passes them over."""

    def followed(self, at: Position, budget: int) -> Position:
        for aim, times in self.steps:
            for _ in range(min(times, budget - len(at.notes))):
                key = aim, self.coaxes
                if key not in at.memo:
                    at.memo[key] = None if at.is_proved else self._next_move(at, aim)
                if at.memo[key] is None:
                    break
                at = at.after(at.memo[key])
        return at

    def _next_move(self, at: Position, aim: str) -> Move | None:
        known = at.known
        for move in AIMS[aim].moves(at):
            if move.verb == "interview" and move.target == known.stage.twist_person and known.stage.unled:
                move = move._replace(window=move.window - (known.drift or 0))
            if move.window >= len(WINDOWS) or not known.is_new(move) or known.is_offline(move):
                continue
            first = unlocking(known, move)
            if first == move or (self.coaxes and first not in known.done):
                return first
        return None

    def __str__(self) -> str:
        steps = [AIMS[aim].words + f" (up to {times})" * (aim != HINT) for aim, times in self.steps]
        words = f"{'; '.join(steps)}."
        for lead, sign in (("If it must guess, it suspects whoever", 1), ("It lets off whoever", -1)):
            if hunches := [HUNCHES[name].words for name, count in self.hunches if count * sign > 0]:
                words += f" {lead} {joined(hunches, 'or')}."
        return words

    def variations(self) -> Iterator["Routine"]:
        for steps in _varied_steps(self.steps):
            if steps and sum(times for aim, times in steps if aim == HINT) <= 1:
                yield replace(self, steps=steps)
        yield replace(self, coaxes=not self.coaxes)
        held = dict(self.hunches)
        for name in HUNCHES:
            for count in (held.get(name, 0) + 1, held.get(name, 0) - 1):
                if abs(count) <= _STRONGEST_HUNCH:
                    hunches = sorted(each for each in {**held, name: count}.items() if each[1])
                    yield replace(self, hunches=tuple(hunches))


def _varied_steps(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    for place, (aim, times) in enumerate(steps):
        before, after = steps[:place], steps[place + 1 :]
        yield before + after
        for other in (times - 1, times + 1, times + 2):
            if 1 <= other <= _MOST_TIMES:
                yield (*before, (aim, other), *after)
        rest = before + after
        yield from ((*rest[:to], (aim, times), *rest[to:]) for to in range(len(steps)) if to != place)
    # Steps late in a routine often go unused, so new ones go in at a few places from first to last.
    for place in sorted({0, len(steps) // 3, len(steps) // 2, len(steps) - 1, len(steps)}):
        if len(steps) < _MOST_STEPS:
            yield from ((*steps[:place], (aim, 1 if aim == HINT else 2), *steps[place:]) for aim in AIMS)


def textbook(techniques: int) -> Routine:
    """Hears the gossip, searches the scene, then checks the suspects' whereabouts and the scene's logs."""
    steps = (
        ("motive", 3),
        ("scene_and_leads", 5),
        ("evenings", 3),
        ("motion", 3),
        ("doors_in", 6),
        ("doors_out", 6),
    )
    return Routine(steps, techniques, (("hazy", 1), ("passing", 1)))


def door_to_door(techniques: int) -> Routine:
    """After the groundwork it questions everybody, window by window, and looks for no reason to."""
    steps = ("form", 6), ("ask_others", 5), ("ask_suspects", 6), ("ask_others", 4)
    return replace(textbook(techniques), steps=steps)


def starting_routines(techniques: int) -> tuple[Routine, ...]:
    """The textbook's, and every order of the ways to close in after a few openings, doing as told or not."""
    lists: tuple[Step, ...] = ("motive", 2), ("scene_and_leads", 4)
    ways: tuple[tuple[Step, ...], ...] = (
        (("evenings", 3), ("doors_to_scene", 2)),
        (("doors_in", 3), ("motion", 1), ("doors_out", 2)),
        (("ask_suspects", 3), ("ask_alibis", 2), ("ask_others", 2)),
    )
    usual = textbook(techniques)
    others = [
        replace(usual, steps=(*opening, *first, *second))
        for opening in (lists, lists[::-1], lists[1:])
        for first, second in permutations(ways, 2)
    ]
    told: tuple[Step, ...] = ("tips", 4), ("lookalikes", 2)
    obedient = [
        replace(usual, steps=(("briefing", 4), *steps, *first))
        for steps in ((*lists, *told), (lists[1], *told, lists[0]), (*told, *lists))
        for first in ways
    ]
    closing: tuple[Step, ...] = (
        ("ask_either_side", 1),
        ("lookalikes", 1),
        ("ask_suspects", 3),
        ("ask_others", 3),
    )
    reasons: tuple[Step, ...] = ("evenings", 4), ("ask_alibis", 3), ("ask_others", 3)
    inquiring = [
        replace(usual, steps=(*opening, *middle, *closing))
        for opening in ((("form", 6),), (("tell", 1), ("form", 6)))
        for middle in permutations(reasons)
    ]
    trusting = replace(usual, steps=(("form", 6), reasons[0], ("ask_companions", 2), *reasons[1:], *closing))
    dating = replace(usual, steps=(("form", 6), reasons[0], ("each_window", 3), reasons[2], *closing))
    return usual, *others[::2], *obedient, *inquiring, dating, trusting


@dataclass(frozen=True, slots=True)
class Reasoner:
    """The solver, with something taken away or its first verbs dictated."""

    verbs: tuple[str, ...] = VERBS
    techniques: int = ALL_TECHNIQUES
    opener: tuple[str, ...] = ()
    counts_actions: bool = False
    """It is scored by the actions that its proof takes, and not by whether it wins."""
    hunches: Hunches = ()

    def followed(self, at: Position, budget: int) -> Position:
        while (used := len(at.notes)) < budget and not at.is_proved:
            verbs = (self.opener[used],) if used < len(self.opener) else self.verbs
            if verbs not in at.memo:
                at.memo[verbs] = next_move(at.known, verbs)
            if at.memo[verbs] is None:
                break
            at = at.after(at.memo[verbs])
        return at

    def __str__(self) -> str:
        return f"open with {', then '.join(self.opener)}."
