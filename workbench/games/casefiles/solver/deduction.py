"""The rules of deduction: which answers agree with the evidence that a player has seen so far."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.evidence import CAGEY
from workbench.games.casefiles.case.facts import NOBODY, Clue, Move, redated
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ACCOUNTS, ALL_TECHNIQUES, ALL_WINDOWS, LISTS
from workbench.games.casefiles.case.world import Answer, Stage
from workbench.games.casefiles.solver.alibis import Alibis
from workbench.games.casefiles.solver.hypotheses import Hypothesis

_DOORS_DOWN = (f.Remark("doors_offline"), f.Remark("outage"))


class Deduction(Alibis):
    """Adds the rules about the briefing, gossip and searches, and counts the answers."""

    __slots__ = (
        *("methods", "motives", "framed", "item_rooms", "done", "heard", "asked", "is_grounded", "leads"),
        *("rumours", "favoured", "drift", "doorless", "tips", "source_read", "unanswered", "muddled"),
        "_undated",
    )

    def __init__(self, stage: Stage, techniques: int = ALL_TECHNIQUES) -> None:
        super().__init__(stage, techniques)
        self.methods = (1 << len(stage.methods)) - 1
        self.motives = (1 << len(stage.motives)) - 1
        self.framed = (1 << len(stage.people)) - 1
        self.item_rooms = self.plan.everywhere

        self.done: list[Move] = []
        self.heard = 0
        """The people whose whereabouts have been asked for."""
        self.asked = [0] * len(ALL_WINDOWS)
        """For each window, those who have been interviewed about it."""
        self.is_grounded = False
        """The solver has found no groundwork left, and only a search could bring more."""
        self.leads = 0
        self.rumours = 0
        self.favoured: tuple[str, ...] = ()
        self.drift: int | None = None
        self.doorless = 0
        """Windows known to have no door logs."""
        self.tips: list[f.Tip] = []
        self.source_read = False
        self.unanswered: list[Move] = []
        """Interviews in which the person was cagey."""
        self.muddled = stage.twist_person if stage.catch.shifts_watch else NOBODY
        self._undated: list[Clue] = []

    def copy(self) -> Self:
        """One that learns apart from this one."""
        other = object.__new__(type(self))
        for name in (*Alibis.__slots__, *Deduction.__slots__):
            value = getattr(self, name)
            setattr(other, name, value.copy() if type(value) in (list, dict) else value)
        other.placed, other.companions = [*map(list, self.placed)], [*map(list, self.companions)]
        other._places = [*map(list, self._places)]
        return other

    def learn(self, clue: Clue, move: Move | None = None) -> None:
        """`move` is the paid action that gave the clue, unless it was barred."""
        facts, speaker, confidence, asides = clue
        if move is not None:
            self.note(move, facts)
        if speaker == NOBODY:
            for fact in facts:
                _RULES[type(fact)](self, fact, 0)
        elif confidence >= self.stage.blur:
            self._weigh_testimony(clue)
        for fact in asides:
            self.source_read = True
            _RULES[type(fact)](self, fact, 0)
        if self._counts and (self.headcounts or self._door_logs):
            self._recount()

    def note(self, move: Move, facts: tuple[object, ...] = ()) -> None:
        """That it has been made. With no `facts`, what it gave was overlooked."""
        self.done.append(move)
        verb, target, window = move
        if verb == "interview":
            self.asked[window] |= 1 << target
            if facts and move in self.unanswered:
                self.unanswered.remove(move)
            if CAGEY in facts:
                self.unanswered.append(move)
        elif verb == "whereabouts":
            self.heard |= 1 << target
        elif verb == "search":
            self.leads, self.is_grounded = self.leads & ~(1 << target), False
            if facts and f.ItemFound not in map(type, facts):
                self.item_rooms &= ~(1 << target)
        elif facts and facts[0] in _DOORS_DOWN:
            self.doorless |= 1 << window

    def _weigh_testimony(self, clue: Clue) -> None:
        facts, speaker, _, _ = clue
        if speaker == self.muddled:
            if self.drift is None:
                self._undated.append(clue)
                return
            facts = redated(facts, self.drift)
        space, lying, compares = self.space, self.space.lying[speaker], self.techniques & ACCOUNTS
        for fact in facts:
            if type(fact) is f.Place and fact.person == speaker:
                if fact.anchor >= 0 and (compares or self._by_map):
                    self._place(fact, doubt := lying[fact.window])
                    if self.live & doubt and fact.rooms == 1 << fact.anchor:
                        # Nobody guilty owns up to the place and the window.
                        self.live ^= self.live & doubt & space.where[fact.anchor]
            elif type(fact) is f.Remark or not compares:
                continue
            elif type(fact) is f.Together:
                window, person = fact
                self.live &= space.honest[person][window] | lying[window]
                self.companions[window][speaker] = 1 << speaker | 1 << person
            else:
                _RULES[type(fact)](self, fact, lying[fact.window])

    def is_new(self, move: Move) -> bool:
        """Whether it has not been made, or would now give more."""
        if move in self.unanswered:
            return any(tip.witness == move.target for tip in self.tips)
        return move not in self.done or (move.verb == "search" and bool(self.leads >> move.target & 1))

    def is_offline(self, move: Move) -> bool:
        """Whether it asks for a door's log in a window that is known to have none."""
        return (
            move.verb == "logs" and move.target >= self.plan.size and bool(self.doorless >> move.window & 1)
        )

    def shapes(self) -> list[str]:
        live, shape = self.live, self.space.hypotheses[self.live.bit_length() - 1].shape
        if live and live == live & self.space.shape[shape]:
            return [shape]
        return [shape for shape, held in self.space.shape.items() if live & held]

    def suspects(self) -> list[int]:
        return [person for person, who in enumerate(self.space.who) if self.live & who]

    def windows(self) -> list[int]:
        """Those in which it may have been done, or rigged."""
        return [window for window, when in enumerate(self.space.when) if self.live & when]

    def scenes(self) -> list[int]:
        live, scene = self.live, self.space.hypotheses[self.live.bit_length() - 1].scene
        if live and live == live & self.space.where[scene]:
            return [scene]
        return [room for room, where in enumerate(self.space.where) if live & where]

    def answers(self) -> Iterator[Answer]:
        """Each distinct answer that the evidence still allows."""
        seen: set[Answer] = set()
        for hypothesis in self.space.listed(self.live):
            for answer in self._answers_under(hypothesis):
                if answer not in seen:
                    seen.add(answer)
                    yield answer

    def answers_left(self) -> int:
        return sum(1 for _ in self.answers())

    def leaves(self, count: int) -> bool:
        """Whether at least that many answers are open."""
        is_plain = self.space.apart(self.live & ~self.space.harmless, count)
        return is_plain or len([*islice(self.answers(), count)]) == count

    def proved(self) -> Answer | None:
        """The answer, once it is the only one."""
        if self.live & self.space.rivals[self.live.bit_length() - 1]:
            return None
        answers = list(islice(self.answers(), 2))
        return answers[0] if len(answers) == 1 else None

    def item_rooms_from(self, scene: int) -> int:
        steps = 2 if self.stage.catch.moves_item else 1
        return self.item_rooms & self.plan.reach[steps][1 << scene] & ~(1 << scene)

    def _answers_under(self, hypothesis: Hypothesis) -> Iterator[Answer]:
        shape, culprits, when, _, scene = hypothesis
        kind = SHAPES[shape]
        if kind.planted:
            for framed in members(self.framed & ~(1 << culprits[0])):
                yield Answer(shape, culprits, planted=framed)
        elif kind.harmless:
            for room in members(self.item_rooms_from(scene)):
                yield Answer(shape, when=when, item=room)
        else:
            asked = kind.must_prove
            where = scene if "where" in asked else -1
            for how in members(self.methods) if "how" in asked else (-1,):
                for why in members(self.motives) if "why" in asked else (-1,):
                    yield Answer(shape, culprits, when, where, how, why)

    def _listed(self, people: int) -> int:
        return self._all_guilty_among(people) if self.techniques & LISTS else -1

    def _frame_must_target(self, people: int) -> None:
        self.framed &= people
        if not self.framed:
            self.live &= ~self.space.planted
        elif only(self.framed) >= 0:
            self.live &= ~(self.space.planted & self.space.who[only(self.framed)])

    def _tell(self, fact: f.OpenShapes, doubt: int) -> None:
        self.live &= sum([self.space.shape[shape] for shape in fact.shapes])
        self.favoured = fact.shapes[:1]

    def _named(self, fact: f.Named, doubt: int) -> None:
        if fact.person == NOBODY:
            self.live &= ~self.space.named
            return
        space = self.space
        self.live &= space.named & space.who[fact.person] | space.planted
        self._frame_must_target(1 << fact.person)

    def _keys(self, fact: f.Keys, doubt: int) -> None:
        if fact.people:
            self.live &= self._listed(fact.people)
        else:
            self.live &= ~self.space.wiped

    def _left_in(self, fact: f.LeftIn, doubt: int) -> None:
        self.live &= self.space.in_rooms[fact.rooms]

    def _happened(self, fact: f.Happened, doubt: int) -> None:
        staged = self.space.staged if fact.reported else 0
        self.live &= self.space.in_windows[fact.windows] ^ staged

    def _untouched(self, fact: f.Untouched, doubt: int) -> None:
        for window in members(fact.windows):
            self.live &= ~self.space.when[window]

    def _tip(self, fact: f.Tip, doubt: int) -> None:
        self.tips.append(fact)

    def _rumour(self, fact: f.Rumour, doubt: int) -> None:
        if self.rumours >> fact.motive & 1:
            self.motives = 1 << fact.motive
            self.live &= self._listed(fact.people) | self.space.harmless
        self.rumours |= 1 << fact.motive

    def _drift(self, fact: f.Drift, doubt: int) -> None:
        self.drift = fact.shift
        waiting, self._undated = self._undated, []
        for clue in waiting:
            self._weigh_testimony(clue)

    def _scene(self, fact: f.Scene, doubt: int) -> None:
        self.live &= self.space.where[fact.room] & self.space.look[fact.look]
        if fact.owner == NOBODY:
            self.live &= ~self.space.planted

    def _undisturbed(self, fact: f.Undisturbed, doubt: int) -> None:
        self.live ^= self.live & self.space.where[fact.room]

    def _tool(self, fact: f.Tool, doubt: int) -> None:
        self.methods &= fact.methods
        self.live &= ~self.space.harmless

    def _smudge(self, fact: f.Smudge, doubt: int) -> None:
        self.live &= self._listed(fact.people)

    def _belonging(self, fact: f.Belonging, doubt: int) -> None:
        self._frame_must_target(1 << fact.owner if fact.conviction >= self.stage.spotless else 0)
        if self.live & self.space.planted and Move("search", fact.bag_room) not in self.done:
            self.leads |= 1 << fact.bag_room

    def _bag(self, fact: f.Bag, doubt: int) -> None:
        if fact.rifled:
            self.live &= self.space.planted
        self._frame_must_target(1 << fact.owner if fact.rifled else 0)

    def _lead(self, fact: f.Lead, doubt: int) -> None:
        searches = self.done.count(Move("search", fact.room))
        if searches == 0 or (searches == 1 and self.done[-1] == Move("search", fact.room)):
            self.leads |= 1 << fact.room

    def _item(self, fact: f.ItemFound, doubt: int) -> None:
        self.item_rooms = 1 << fact.room
        self.live &= self.space.harmless if fact.note else ~self.space.harmless

    def _remark(self, fact: f.Remark, doubt: int) -> None:
        """A remark proves nothing."""


_RULES = f.handlers(Deduction)
