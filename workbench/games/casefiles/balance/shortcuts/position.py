"""One case under many plans. Plans that begin alike share the deductions that they have in common."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.review import deduction_of


class Position:
    """What a player knows after some paid actions. Plans read `known` and `notes`, which hold no secret."""

    def __init__(
        self,
        sources: Sources,
        tell_delay: int,
        known: Deduction,
        notes: tuple[tuple[Move, Clue], ...] = (),
    ) -> None:
        self._sources, self._tell_delay = sources, tell_delay
        self.known, self.notes = known, notes
        if len(notes) == tell_delay:
            known.learn(sources.tell())
        self._next: dict[Move, Position] = {}
        self.memo: dict[Any, Any] = {}
        """For whatever several plans would work out from this same position."""

    @classmethod
    def opened(cls, sources: Sources, tell_delay: int, techniques: int) -> "Position":
        known = Deduction(sources.world.stage, techniques)
        known.learn(sources.briefing())
        return cls(sources, tell_delay, known)

    @classmethod
    def reached(cls, state: State) -> "Position":
        """By a player's own moves."""
        view = state.view
        notes = tuple((item.move, item.clue) for item in view.evidence if item.move and not item.barred)
        return cls(state.sources, -1, deduction_of(view), notes)

    def after(self, move: Move) -> "Position":
        """`move` must not be barred."""
        if move not in self._next:
            clue, known = self._sources.ask(move, self.known.done), self.known.copy()
            known.learn(clue, move)
            self._next[move] = Position(self._sources, self._tell_delay, known, (*self.notes, (move, clue)))
        return self._next[move]

    def facts(self, kind: type) -> Iterator[Any]:
        return (fact for _, clue in self.notes for fact in clue.facts if type(fact) is kind)

    @cached_property
    def clues(self) -> Mapping[Move, Clue]:
        return dict(self.notes)

    @cached_property
    def is_proved(self) -> bool:
        return self.known.proved() is not None

    @cached_property
    def suspects(self) -> list[int]:
        return self.likeliest(self.known.space.who)

    @cached_property
    def cleared(self) -> list[int]:
        return [person for person in range(len(self.known.stage.people)) if person not in self.suspects]

    @cached_property
    def windows(self) -> list[int]:
        return self.likeliest(self.known.space.when)

    @cached_property
    def scenes(self) -> list[int]:
        return self.likeliest(self.known.space.where)

    def likeliest(self, sets: Sequence[int]) -> list[int]:
        """Those of some sets of hypotheses that are still open, the fullest first."""
        live = self.known.live
        sizes = [(live & held).bit_count() for held in sets]
        return sorted([place for place, size in enumerate(sizes) if size], key=lambda place: -sizes[place])
