"""The exact search for hands with effects. It asks the referee about every turn, and knows no effect itself.

It gives the compiled solver's kind of tree, so the checks, types and grades are shared with plain hands.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from workbench.games.testimony.play.referee import ALL_HEEDED, EVERY, Heeded, Referee, Step, Story
from workbench.games.testimony.play.rules import Line, State
from workbench.games.testimony.solver.compiled import layout, tree
from workbench.games.testimony.solver.compiled.layout import CONTESTED, CORROBORATED, PLAYING, REFUTED, WON

STATUS = {ending: status for status, ending in enumerate(layout.ENDINGS)}
ENDLESS = 99
_COUNTS_TURNS = ("turn", "earlier_turns", "turns_left")


class Point(NamedTuple):
    """A game in progress."""

    story: Story = Story()
    turns: int = 0
    damage: int = 0
    held: tuple[tuple[int, int], ...] = ()
    """The counters that have taken power, in order, each with how much."""


OPENING = Point()


class Belief(NamedTuple):
    """The hand as a player takes it to be."""

    heeded: Heeded = ALL_HEEDED
    read: int = EVERY
    """The cards among which it knows of the MAJOR pairs."""
    barred: int = 0
    """Those that the screen has marked as contradicted."""


TRUTH = Belief()


class Search:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        # A turn is worked out once for all the points that differ in nothing that an effect counts.
        self._counts_turns = not referee.counted.isdisjoint(_COUNTS_TURNS)
        self._counts_damage = not referee.counted.isdisjoint(("damage", "resistance"))
        can_refute = any(each.effect.does == "refute" for each in referee.effects.values())
        self._refutable = EVERY if can_refute else referee.submission(referee.all_cards).refutes
        self._steps: dict[object, Step] = {}
        self._options: dict[object, list[Step]] = {}
        self.walk = lru_cache(maxsize=64)(self._walk)

    def step(self, at: Point, cards: int, heeded: Heeded = ALL_HEEDED) -> Step:
        referee, story = self.referee, at.story
        claims = heeded.claims & referee.rubbing & (story.played | cards)
        trust = heeded.trust & referee.sketchy & cards
        key = *self._seen_by_effects(at), cards, claims, trust, heeded.counters, heeded.corroboration
        if (step := self._steps.get(key)) is None:
            step = self._steps[key] = referee.step(story, at.turns, at.damage, cards, heeded)
        return step

    def _seen_by_effects(self, at: Point) -> tuple[Story, int, int]:
        return at.story, at.turns * self._counts_turns, at.damage * self._counts_damage

    def options(self, at: Point, belief: Belief = TRUTH) -> list[Step]:
        """Every legal submission, in rising order."""
        key = self._seen_by_effects(at), belief
        if (found := self._options.get(key)) is None:
            sets = self.referee.submissions(at.story.played | self._barred(at.story, belief), belief.read)
            steps = (self.step(at, cards, belief.heeded) for cards in sets)
            found = self._options[key] = [step for step in steps if step.fits]
        return found

    def _barred(self, story: Story, belief: Belief) -> int:
        return self.referee.clashes(story.played & belief.read) & belief.read | belief.barred

    def after(self, at: Point, step: Step, with_bonus: bool = True) -> Point:
        """As if it did not collapse. `status` says whether it does."""
        damage, held = at.damage + step.dealt - (0 if with_bonus else step.bonus), at.held
        # Power that no card can win back is forgotten, so that more points merge.
        if (held and step.refuting) or step.raised & self._refutable:
            taken = {counter: power for counter, power in held if not counter & step.refuting}
            damage += sum([power for counter, power in held if counter & step.refuting])
            for power, dealt, counter in step.blows:
                if counter & self._refutable:
                    taken[counter] = taken.get(counter, 0) + power - dealt
            held = tuple(sorted(taken.items()))
        return Point(step.then, at.turns + 1, damage, held)

    def status(self, at: Point, belief: Belief = TRUTH) -> int:
        return STATUS[self.referee.ending(at.story, at.turns, at.damage, self._barred(at.story, belief))]

    def _walk(
        self,
        at: Point = OPENING,
        horizon: int = ENDLESS,
        belief: Belief = TRUTH,
        with_bonus: bool = True,
        keeps_late: bool = False,
    ) -> np.ndarray:
        """Every NODE that can follow, up to turn `horizon`.

        With `keeps_late`, a line that runs out of turns is still playing, or left out if a concern is open.
        """
        root = (REFUTED if at.story.refuted else 0, at)
        keys, statuses, parents, lines, chances = [root], [self.status(at, belief)], [0], [1], [1.0]
        places: dict[tuple[int, Point], int] = {}
        for parent, (history, point) in enumerate(keys):
            if statuses[parent] != PLAYING or point.turns >= horizon:
                continue
            steps = self.options(point, belief)
            count, chance = lines[parent], chances[parent] / len(steps)
            for step in steps:
                if keeps_late and self._ends_unproved(point, step):
                    continue
                happened = (step.raised and CONTESTED) | step.is_corroborated * CORROBORATED
                key = history | happened | (step.refuting and REFUTED), self.after(point, step, with_bonus)
                if (place := places.setdefault(key, len(keys))) < len(keys):
                    lines[place] += count
                    chances[place] += chance
                    continue
                keys.append(key)
                statuses.append(self.status(key[1], belief))
                parents.append(parent)
                lines.append(count)
                chances.append(chance)
        nodes = np.zeros(len(keys), layout.NODE)
        histories, points = zip(*keys, strict=True)
        stories, nodes["turn"], nodes["damage"], _ = zip(*points, strict=True)
        nodes["played"], nodes["scrutiny"] = [it.played for it in stories], [it.scrutiny for it in stories]
        nodes["history"], nodes["status"], nodes["parent"] = histories, statuses, parents
        nodes["lines"], nodes["chance"] = lines, chances
        nodes["status"][0] = PLAYING
        if keeps_late:
            nodes["status"][nodes["status"] == layout.LOST_TURNS] = PLAYING
        nodes["damage"][nodes["status"] > WON] = 0
        turns, scrutiny, sizes = nodes["turn"], nodes["scrutiny"], [it.played.bit_count() for it in stories]
        nodes["rank"] = np.where(nodes["status"] == WON, tree.rank_of(turns, scrutiny, sizes), layout.NO_WIN)
        nodes["par"] = np.where(nodes["status"] == WON, tree.par_of(scrutiny, turns), layout.NO_WIN)
        return nodes

    def _ends_unproved(self, at: Point, step: Step) -> bool:
        is_last = at.turns + 1 >= self.referee.hand.turns + step.then.lasting.extra_turns
        return is_last and step.then.addressed != self.referee.all_concerns

    def wins_by(self, line: Line) -> bool:
        """Whether these submissions can be made in this order, and win."""
        at = OPENING
        for cards in line:
            step = next((step for step in self.options(at) if step.cards == cards), None)
            if step is None or self.status(at) != PLAYING:
                break
            at = self.after(at, step)
        return self.status(at) == WON

    def openings(self) -> list[tuple[int, int, int, int]]:
        """As `compiled.tree.openings` gives them."""

        @cache
        def best_from(at: Point) -> tuple[int, int]:
            if (status := self.status(at)) == WON:
                scrutiny, size = at.story.scrutiny, at.story.played.bit_count()
                return tree.rank_of(at.turns, scrutiny, size), tree.par_of(scrutiny, at.turns)
            if status != PLAYING:
                return layout.NO_WIN, layout.NO_WIN
            ranks, pars = zip(*[best_from(self.after(at, step)) for step in self.options(at)], strict=True)
            return min(ranks), min(pars)

        firsts = [self.after(OPENING, step) for step in self.options(OPENING)]
        return [(at.story.played, *best_from(at), at.story.scrutiny) for at in firsts]

    def lines_with_effects(self) -> dict[int, Line]:
        """By each effect's number, a shortest start of a game in which it takes place, if it ever can."""
        numbers = {source: number for number, source in enumerate(self.referee.effects, 1)}
        found, reached = dict[int, Line](), {OPENING}
        games: list[tuple[Point, Line]] = [(OPENING, ())]
        for at, line in games:
            for step in self.options(at) if self.status(at) == PLAYING and len(found) < len(numbers) else ():
                for effect, _, waits in () if step.collapses else step.fired:
                    if not waits:
                        found.setdefault(numbers[effect.source], (*line, step.cards))
                if (then := self.after(at, step)) not in reached:
                    reached.add(then)
                    games.append((then, (*line, step.cards)))
        return dict(sorted(found.items()))

    def most_damage(self, at: Point, turns: int, scrutiny: int) -> int:
        """Of the ways on that address every concern within these. 0 if there is none."""
        most, points = 0, {at}
        while points:
            complete = (it for it in points if it.story.addressed == self.referee.all_concerns)
            most = max([most, *(it.damage for it in complete if it.story.scrutiny <= scrutiny)])
            going = (it for it in points if it.turns < turns and self.status(it) == PLAYING)
            points = {self.after(it, step) for it in going for step in self.options(it)}
        return most


search_of = lru_cache(maxsize=16)(Search)


def point_of(state: State) -> Point:
    standing = ((place, it) for place, it in enumerate(state.hand.counters) if it.id not in state.refuted)
    held = tuple((1 << place, state.held_by(it)) for place, it in standing if state.contested_by(it))
    return Point(state.story, len(state.turns), state.damage, held)
