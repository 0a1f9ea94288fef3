"""For the verdict: which of the player's cards cleared each of the innocent, or ruled out each window.

The last card to be read may only have let an earlier one tell. So the credit goes to the fewest cards that
do the work, for somebody who knows the rest of the truth.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.people_and_things import MOST_ROOMS
from workbench.games.casefiles.case.vocabulary import ALL_TECHNIQUES, ALL_WINDOWS, COUNTING, INCIDENT_WINDOWS
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.play.accusation import Cards, Clearing, Step
from workbench.games.casefiles.play.compare import CLASHES, strongest
from workbench.games.casefiles.play.view import View
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.hypotheses import Hypothesis, space_for

_MOST_TRIED = 200


class Thorough(Deduction):
    """The solver holds facts together two at a time. This also walks each person through the whole evening.

    That is too slow for dealing, but a verdict must not call unproved what a careful player has proved.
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


_LISTS = {f.Keys: "access", f.Smudge: "mark", f.Rumour: "motive"}
_BY_PLACE = ("elsewhere", "own_word", "caught")
_PLAINEST_FIRST = (
    *_LISTS.values(),
    "framed",
    *_BY_PLACE,
    "route",
    "glimpse",
    "counting",
    "clash",
    "supposing",
)


def clearings(world: World, view: View, steps: Sequence[Step]) -> Iterator[Clearing]:
    space, deed = space_for(len(world.stage.people), world.stage.plan), world.deed
    for person, cards in _when_gone(steps, "suspects", range(len(world.stage.people))):
        if person == world.stage.reporter:
            # The true shape clears them with no card, so only a list can be named as the reason.
            why, listing = _left_off_a_list(cards, person)
            yield Clearing(person, *((why, listing) if cards[-1] in listing else ("reporter", (cards[-1],))))
            continue
        guilt = space.who[person] & space.when[deed.when] & space.effect[deed.effect]
        found = [
            Clearing(person, *_why(world, view, way, person, guilt)) for way in _ways(world, cards, guilt)
        ]
        yield min(found, key=lambda clearing: _PLAINEST_FIRST.index(clearing.why))


def datings(world: World, steps: Sequence[Step]) -> Iterator[tuple[int, Cards]]:
    """Each window that was ruled out, and by what."""
    space = space_for(len(world.stage.people), world.stage.plan)
    for window, cards in _when_gone(steps, "windows", INCIDENT_WINDOWS):
        # With no cards needed, it is the kind of case that rules it out.
        yield window, _ways(world, cards, space.when[window])[0] or (cards[-1],)


def _when_gone(
    steps: Sequence[Step], part: str, choices: Iterable[int]
) -> Iterator[tuple[int, list[Exhibit]]]:
    """Each choice that the steps rule out, with the cards that had been read by then."""
    left = bits(choices)
    for count, step in enumerate(steps, 1):
        for gone in members(left & ~getattr(step, part)):
            yield gone, [earlier.evidence for earlier in steps[:count]]
        left = getattr(step, part)


def _rule_out(world: World, clues: Iterable[f.Clue], held: int, techniques: int = ALL_TECHNIQUES) -> bool:
    """Whether they leave none of these hypotheses, given the true shape and scene."""
    known = Thorough(world.stage, techniques)
    known.live &= held & known.space.shape[world.recipe.shape] & known.space.where[world.deed.scene]
    for clue in clues:
        known.learn(clue)
    return not known.live


def _ways(world: World, cards: list[Exhibit], held: int) -> list[Cards]:
    """Each card that rules these out alone, and then a set of which none can be spared."""
    alone: list[Cards] = [(card,) for card in cards if _rule_out(world, [card.clue], held)]
    for card in reversed(cards):
        if _rule_out(world, [other.clue for other in cards if other is not card], held):
            cards = [other for other in cards if other is not card]
    return [*alone, tuple(cards)]


def _left_off_a_list(cards: Sequence[Exhibit], person: int) -> tuple[str, Cards]:
    """Which list, and the cards that give it."""
    facts = [fact for card in cards for fact in card.clue.facts]
    for fact in facts:
        is_list = type(fact) in _LISTS and (type(fact) is not f.Rumour or facts.count(fact) > 1)
        if is_list and fact.people and not fact.people >> person & 1:
            return _LISTS[type(fact)], tuple(card for card in cards if fact in card.clue.facts)
    return "", ()


def _why(world: World, view: View, cards: Cards, person: int, guilt: int) -> tuple[Any, ...]:
    """The rest of a `Clearing`."""
    deed, facts = world.deed, [fact for card in cards for fact in card.clue.facts]
    if why := _left_off_a_list(cards, person)[0]:
        return why, cards
    kinds = {type(fact) for fact in facts}
    if world.recipe.kind.planted and person == world.leavings.owner and kinds & {f.Belonging, f.Bag, f.Named}:
        return "framed", cards
    for card in cards:
        for place in sorted(view.whereabouts_in(card)[0], key=lambda place: abs(place.window - deed.when)):
            is_own = card.clue.speaker == person
            if not (is_own and place.window == deed.when) and _rule_out(world, [f.Clue((place,))], guilt):
                why = "caught" if place.person != person else "own_word" if is_own else "elsewhere"
                return why, cards, place
    is_counted = not _rule_out(world, [card.clue for card in cards], guilt, ALL_TECHNIQUES ^ COUNTING)
    for fact in (fact for card in cards for fact in view.dated_facts(card) or ()):
        if type(fact) is f.Among and is_counted:
            is_deed = (fact.window, fact.room) == (deed.when, deed.scene)
            if is_deed or fact.people >> person & 1:
                return "glimpse" if is_deed else "counting", cards
    if any(strongest(view, *pair).signal in CLASHES for pair in combinations_with_replacement(cards, 2)):
        return "clash", cards
    doors = world.stage.plan.doors_of[deed.scene]
    is_route = f.Trail in kinds or any(type(fact) is f.Passages and fact.device in doors for fact in facts)
    return "route" if is_route and not is_counted else "supposing", cards
