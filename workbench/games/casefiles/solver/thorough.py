"""Deduction for the verdict, which must not call a case unproved that a careful player has proved."""

from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.people_and_things import MOST_ROOMS
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, COUNTING
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.hypotheses import Hypothesis

_MOST_TRIED = 200


class Thorough(Deduction):
    """The solver holds facts together two at a time. This also walks each person through the whole evening.

    That is too slow for dealing, and waits until few hypotheses are left.
    """

    def learn(self, clue: Clue, move: Move | None = None) -> None:
        super().learn(clue, move)
        if self.techniques & COUNTING and (left := self.live).bit_count() <= _MOST_TRIED:
            for hypothesis in self.space.listed(left):
                bit, left = left & -left, left & (left - 1)
                if not all(self._can_walk(person, hypothesis, bit) for person in range(len(self._places))):
                    self.live ^= bit

    def _can_walk(self, person: int, hypothesis: Hypothesis, bit: int) -> bool:
        """Believing all that the hypothesis gives no reason to doubt."""
        everywhere, scene, when = self.plan.everywhere, 1 << hypothesis.scene, hypothesis.when
        allowed = [everywhere] * len(ALL_WINDOWS)
        if person in hypothesis.culprits:
            allowed[when - 1 : when + 2] = everywhere ^ scene, scene, everywhere ^ scene
        else:
            allowed[when] ^= scene
        for window, rooms, doubt in self._places[person]:
            if not doubt & bit:
                allowed[window] &= rooms
        reached = everywhere
        for window in ALL_WINDOWS:
            reached = self.plan.reach[1][reached] & allowed[window]
            for room in members(reached):
                if any(
                    who >> person & 1 and not doubt & bit
                    for who, doubt in self._absent[window * MOST_ROOMS + room]
                ):
                    reached &= ~(1 << room)
        return bool(reached)
