"""A rule of thumb: a few preferences in order, each of which narrows the moves left by those before it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from workbench.players.shortcuts.scenes import Cue, places_in
from workbench.players.shortcuts.screen import Screen
from workbench.players.shortcuts.wording import step_text

How = Literal["prefer", "avoid", "highest", "lowest", "second highest", "second lowest"]

_OTHER_WAYS: dict[How, tuple[How, ...]] = {
    "prefer": ("avoid",),
    "avoid": ("prefer",),
    "highest": ("lowest", "second highest"),
    "lowest": ("highest", "second lowest"),
}
_RUNNERS_UP = {"top": "second", "bottom": "second last"}
_FIRST_MOVE = ("turn", "1")
MOST_STEPS = 7
PLAINEST = (
    *("verb", "itself", "place", "listed", "amount", "top", "bottom", "is", "matches", "named", "says"),
    *("new", "same", "shows", "in", "count", "equals", "has", "with", "length", "on", "beside", "line"),
    *("up to", "named verb"),
)
"""The kinds of cue that are easiest to follow, in that order. Any other has to earn its place."""


class Step(NamedTuple):
    how: How
    cue: Cue
    when: Cue = ()

    def narrowed(self, screen: Screen, moves: int) -> int:
        """A step that would leave no move is passed over."""
        if self.when and not screen.holds(self.when):
            return moves
        marks = screen.marks(self.cue)
        if self.how in ("prefer", "avoid"):
            shown = marks.cues.get(self.cue, 0)
            return moves & (shown if self.how == "prefer" else ~shown) or moves
        amounts = {at: amount for at, amount in marks.amounts.get(self.cue, {}).items() if moves >> at & 1}
        ranked = sorted(set(amounts.values()), reverse=self.how.endswith("highest"))
        best = ranked[1:2] if self.how.startswith("second") else ranked[:1]
        return sum(1 << at for at, amount in amounts.items() if amount in best) or moves

    def others(self) -> list["Step"]:
        """Where wins go when this step is foiled: to its opposite, and to the runner-up."""
        found = [self._replace(how=how) for how in _OTHER_WAYS.get(self.how, ())]
        if self.cue[0] == "piece" and (second := _RUNNERS_UP.get(self.cue[1])):
            found.append(self._replace(cue=("piece", second, *self.cue[2:])))
        return found

    def __str__(self) -> str:
        return step_text(*self)


HABITS = (
    *(Step("prefer", ("habit", kind)) for kind in ("same", "next", "back")),
    *(Step("avoid", ("habit", kind)) for kind in ("same", "same verb", "again")),
)


class Rule(NamedTuple):
    """With no steps, it is random play."""

    steps: tuple[Step, ...] = ()

    def choices(self, screen: Screen) -> tuple[int, ...]:
        """The places of the moves that it likes best."""
        moves = (1 << len(screen.legal)) - 1
        for step in self.steps:
            if moves & (moves - 1):
                moves = step.narrowed(screen, moves)
        return places_in(moves)

    @property
    def weight(self) -> float:
        """How much there is to remember."""
        return sum(1 + bool(step.when) + (step.cue[1] not in PLAINEST) / 2 for step in self.steps)

    def simpler(self) -> list["Rule"]:
        """With one step or one condition dropped."""
        found = []
        for place, step in enumerate(self.steps):
            for instead in ((), (step._replace(when=()),)) if step.when else ((),):
                found.append(Rule((*self.steps[:place], *instead, *self.steps[place + 1 :])))
        return found

    def plainer(self) -> list["Rule"]:
        """Others that may play the same, and are easier to follow: a condition becomes the first move."""
        found = []
        for place, step in enumerate(self.steps):
            before, after = self.steps[:place], self.steps[place + 1 :]
            if step.when and step.when[0] != "turn":
                found.append(Rule((*before, step._replace(when=_FIRST_MOVE), *after)))
                if after and not after[0].when:
                    swapped = after[0]._replace(when=_FIRST_MOVE), step._replace(when=())
                    found.append(Rule((*before, *swapped, *after[1:])))
        return found

    def opposites(self) -> list["Rule"]:
        """With one step turned round, always or on one of the first moves. Closing a hole may open these."""
        found = []
        for place, step in enumerate(self.steps):
            for other in step.others():
                found.append(Rule((*self.steps[:place], other, *self.steps[place + 1 :])))
                for turn in ("1", "2", "3") if len(self.steps) == 1 and not step.when else ():
                    found.append(Rule((other._replace(when=("turn", turn)), step)))
        return found

    def variations(self, offered: Sequence[Step]) -> Iterator["Rule"]:
        """One step dropped, moved or added."""
        steps = self.steps
        yield from self.simpler()
        for place, step in enumerate(steps):
            rest = steps[:place] + steps[place + 1 :]
            yield from (Rule((*rest[:to], step, *rest[to:])) for to in {0, len(rest), max(place - 1, 0)})
        for step in offered if len(steps) < MOST_STEPS else ():
            if step not in steps:
                yield from (Rule((*steps[:to], step, *steps[to:])) for to in {0, len(steps) // 2, len(steps)})

    def __str__(self) -> str:
        words = "; ".join(map(str, self.steps)) or "no rule was found that beats moving at random"
        words = f"in order of priority: {words}" if len(self.steps) > 1 else words
        return f"{words[0].upper()}{words[1:]}."
