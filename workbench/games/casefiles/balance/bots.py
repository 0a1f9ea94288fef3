"""The bots. Each is shown the public stage and what its own actions return, and nothing else."""

import re
from collections.abc import Sequence
from itertools import islice

from workbench.engine.runs import Player, Sight
from workbench.engine.streams import Stream
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.moves import Accusation, accusing, action_for
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.solver import next_move

NO_LOGIC = ("vaguest", "most_confident", "most_mentioned", "odd_wording")
_ANSWERS_TO_GUESS_AMONG = 200
_WORD = re.compile(r"\w+")


class Solver:
    """Accuses when one answer is left, and guesses only if its actions run out."""

    def __init__(
        self, stage: Stage, stream: Stream, settings: CasefileSettings, proof: Sequence[Move] = ()
    ) -> None:
        """`proof` is what it has chosen before in this same case, and so need not work out again."""
        self.known = Deduction(stage)
        self.stream, self.settings, self.proof = stream, settings, proof

    def observe(self, move: Move | None, clue: Clue, text: str = "") -> None:
        self.known.learn(clue, move)

    def decide(self, actions_left: int) -> Move | Accusation:
        if answer := self.known.proved():
            return Accusation.of(answer)
        if move := actions_left and self.investigate():
            return move
        answers = list(islice(self.known.answers(), _ANSWERS_TO_GUESS_AMONG))
        return Accusation.of(self.stream.choice(answers)) if answers else Accusation(who=())

    def investigate(self) -> Move | None:
        used = len(self.known.done)
        return self.proof[used] if used < len(self.proof) else next_move(self.known)


class Fallible(Solver):
    """The solver, but some of what it is told goes past it."""

    def observe(self, move: Move | None, clue: Clue, text: str = "") -> None:
        if move is not None and self.stream.chance(self.settings.players.overlook_percent / 100):
            self.known.note(move)
            self.proof = ()
        else:
            self.known.learn(clue, move)


class Stale(Solver):
    """The same four steps in every case: logs for the window, a contradiction, the rest, and accuse.

    It deduces as well as the solver does, so the gap between them is the price of the routine alone.
    """

    def investigate(self) -> Move | None:
        known, space, windows = self.known, self.known.space, self.known.windows()
        if len(windows) > 1:
            for room in known.scenes():
                device = room if known.stage.sensors >> room & 1 else known.plan.doors_of[room][0]
                for window in windows:
                    is_read = ("logs", device, window) in known.done
                    if not is_read and known.live & space.where[room] & space.when[window]:
                        return Move("logs", device, window)
        is_open = len(windows) > 1 or space.suspects_in(known.live).bit_count() > 2
        if is_open or len({hypothesis.culprits for hypothesis in space.listed(known.live)}) > 1:
            return next_move(known, ("whereabouts", "interview"))
        return next_move(known, ("search", "gossip"))


class NoLogic:
    """Hears everyone's whereabouts and gossip, then picks on somebody for how they came across."""

    def __init__(self, stage: Stage, stream: Stream, hunch: str) -> None:
        self._people = range(len(stage.people))
        self._plan = [Move(verb, person) for verb in ("gossip", "whereabouts") for person in self._people]
        self._stream, self._hunch = stream, hunch
        self._accounts: dict[int, tuple[Clue, str]] = {}
        self._mentions = [0] * len(stage.people)

    def observe(self, move: Move | None, clue: Clue, text: str) -> None:
        if move is None:
            return
        self._plan.remove(move)
        if move.verb == "whereabouts":
            self._accounts[move.target] = (clue, text)
        for fact in clue.facts:
            for person in members(fact.people) if type(fact) is f.Rumour else ():
                self._mentions[person] += 1

    def decide(self, actions_left: int) -> Move | Accusation:
        if self._plan and actions_left:
            return self._plan[0]
        return Accusation(who=(self.suspect(self._hunch, self._stream),))

    def suspect(self, hunch: str, stream: Stream) -> int:
        scores = self._scores(hunch) or dict.fromkeys(self._people, 0.0)
        best = max(scores.values())
        tied = [person for person, score in scores.items() if score == best]
        return stream.choice(tied) if len(tied) > 1 else tied[0]

    def _scores(self, hunch: str) -> dict[int, float]:
        accounts = self._accounts
        if hunch == "most_mentioned":
            return dict(enumerate(self._mentions))
        if hunch == "most_confident":
            return {person: clue.confidence for person, (clue, _) in accounts.items()}
        if hunch == "vaguest":
            return {
                person: sum(only(place.rooms) < 0 for place in clue.facts[: len(WINDOWS)])
                for person, (clue, _) in accounts.items()
            }
        words = {person: set(_WORD.findall(text.lower())) for person, (_, text) in accounts.items()}
        return {
            person: -sum([len(used & other) for other in words.values()]) / len(used)
            for person, used in words.items()
        }


REASONERS: dict[str, type[Solver]] = {"solver": Solver, "fallible": Fallible, "stale": Stale}


def player(name: str, settings: CasefileSettings, stream: Stream) -> Player:
    """It must be shown every view of one case, in order."""
    bot: Solver | NoLogic | None = None
    seen = 0

    def choose(sight: Sight) -> str:
        nonlocal bot, seen
        view, stage = sight.view, sight.view.stage
        if bot is None:
            bot = (
                NoLogic(stage, stream, name) if name in NO_LOGIC else REASONERS[name](stage, stream, settings)
            )
        for item in view.evidence[seen:]:
            bot.observe(None if item.barred else item.move, item.clue, item.text)
        seen, choice = len(view.evidence), bot.decide(view.actions_left)
        return action_for(stage, choice) if isinstance(choice, Move) else str(accusing(stage, choice))

    return choose
