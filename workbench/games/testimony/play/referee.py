"""The arithmetic of a turn, effects included. Play and the search over hands with effects both run on it.

Sets of cards, counters and concerns are bitmasks, in the hand's order.
"""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import combinations
from typing import Any, Literal, NamedTuple

from workbench.games.testimony.content.effects.meaning import Action
from workbench.games.testimony.content.pieces import Hand
from workbench.games.testimony.content.settings import Contradictions, Rules, addressed_by
from workbench.games.testimony.play.contradictions import Severity, severity, shared_claim
from workbench.games.testimony.play.effects import HandEffect, Source, effects_in

Ending = Literal["won", "scrutiny", "turns", "stuck"]

EVERY = -1
MOST_CHANGED_POWER, MOST_BONUS_PERCENT = 9999, 1000


class Lasting(NamedTuple):
    """What effects have left behind for later turns."""

    extra_turns: int = 0
    excused: int = 0
    """The cards whose MINOR contradictions cost nothing."""
    waiting: tuple[tuple[Source, int], ...] = ()
    """The effects that are due on the next turn, each with how many times."""


class Story(NamedTuple):
    """With the number of turns and the damage, it is all that a turn can depend on."""

    played: int = 0
    previous: int = 0
    scrutiny: int = 0
    refuted: int = 0
    addressed: int = 0
    lasting: Lasting = Lasting()
    raises: int = 0


class Heeded(NamedTuple):
    """What is taken into account. The rules heed all of it, and a preview or a careless player less."""

    claims: int = EVERY
    trust: int = EVERY
    counters: int = EVERY
    corroboration: bool = True


ALL_HEEDED = Heeded()


class Step(NamedTuple):
    """One submission worked out. If it `collapses`, only the scrutiny of `then` holds."""

    cards: int
    then: Story
    collapses: bool
    most_cards: int
    refuting: int
    raised: int
    blows: tuple[tuple[int, int, int], ...]
    """For each card its power after effects, what it deals, and the counter that contests it."""
    is_corroborated: bool
    bonus_percent: int
    bonus: int
    direct: int
    """Damage from effects."""
    dealt: int
    """All but the power that refuting gives back."""
    fired: tuple[tuple[HandEffect, int, bool], ...]
    """Each effect that happened, how many times, and whether it was only set to wait."""

    @property
    def fits(self) -> bool:
        return self.cards.bit_count() <= self.most_cards


class _Submission(NamedTuple):
    move: str
    places: tuple[int, ...]
    refutes: int
    addresses: int
    corroborates: bool
    effects: tuple[HandEffect, ...]
    """Those of these cards, of the counters and of the difficulty."""


def percent_of(amount: int, percent: int) -> int:
    """Rounded up, in whole numbers: floats would make 110% of 50 come to 56."""
    return (amount * percent + 99) // 100


def mask_of(flags: Iterable[object]) -> int:
    return sum([1 << place for place, flag in enumerate(flags) if flag])


def _first(mask: int, count: int) -> int:
    rest = mask
    for _ in range(min(count, mask.bit_count())):
        rest &= rest - 1
    return mask ^ rest


class Referee:
    """For one hand under one set of rules."""

    def __init__(
        self, hand: Hand, cards_per_turn: int, effect: str, rules: Rules, table: Contradictions
    ) -> None:
        self.hand, self.cards_per_turn, self.rules = hand, cards_per_turn, rules
        cards, counters = hand.cards, hand.counters
        self.all_cards, self.all_counters = (1 << len(cards)) - 1, (1 << len(counters)) - 1
        self.all_concerns = (1 << len(hand.concerns)) - 1
        self.powers = [card.power for card in cards]
        self.sketchy = mask_of(card.trust == "SKETCHY" for card in cards)
        self.minor, self.major, self._partners = ([0] * len(cards) for _ in range(3))
        by_grade = {Severity.NONE: [], Severity.MINOR: [self.minor], Severity.MAJOR: [self.major]}
        for (one, first), (other, second) in combinations(enumerate(card.claim for card in cards), 2):
            shared = [self._partners] if shared_claim(first, second) else []
            for link in by_grade[severity(first, second, table)] + shared:
                link[one] |= 1 << other
                link[other] |= 1 << one
        self.rubbing = mask_of(self.minor)
        self.targets = [mask_of(set(card.proves) & set(each.targets) for card in cards) for each in counters]
        self._refutes = [mask_of(each.id in card.refutes for each in counters) for card in cards]
        self._addresses = [mask_of(it in addressed_by(card, table) for it in hand.concerns) for card in cards]
        self.effects = {each.source: each for each in effects_in(hand, effect)}
        self.counted = {count.of for each in self.effects.values() for count in each.effect.counts}
        sizes = [each.effect for each in self.effects.values() if each.effect.does == "cards"]
        self.changes_size = bool(sizes)
        is_open_ended = any(size.per or size.timing == "later" for size in sizes)
        most_extra = sum(max(size.amount, 0) for size in sizes)
        self._largest = len(cards) if is_open_ended else cards_per_turn + most_extra
        self._submissions: dict[int, _Submission] = {}
        self._clashes: dict[int, int] = {}

    def without(self, owner: str, name: str) -> "Referee":
        other = copy(self)
        other.effects = {source: each for source, each in self.effects.items() if source[:2] != (owner, name)}
        other._submissions = {}
        return other

    def submission(self, cards: int) -> _Submission:
        if (found := self._submissions.get(cards)) is None:
            places = tuple(place for place in range(len(self.powers)) if cards >> place & 1)
            refutes = addresses = partners = 0
            for place in places:
                refutes |= self._refutes[place]
                addresses |= self._addresses[place]
                partners |= self._partners[place]
            effects = tuple(each for each in self.effects.values() if not each.card & ~cards)
            move = "+".join([self.hand.cards[place].id for place in places])
            found = _Submission(move, places, refutes, addresses, bool(partners & cards), effects)
            self._submissions[cards] = found
        return found

    def clashes(self, cards: int) -> int:
        """The cards with a MAJOR contradiction against any of these."""
        if (found := self._clashes.get(cards)) is None:
            found = self._clashes[cards] = mask_of(against & cards for against in self.major)
        return found

    def submissions(self, barred: int, read: int = EVERY) -> list[int]:
        """In rising order, the sets of other cards with no MAJOR pair among those `read`.

        Where effects change the size of a submission, some may be too large.
        """
        found = [0]
        for place in self.submission(self.all_cards & ~barred).places:
            against = self.major[place] & read if read >> place & 1 else 0
            found += [it | 1 << place for it in found if not it & against and it.bit_count() < self._largest]
        return found[1:]

    def ending(self, story: Story, turns: int, damage: int, barred: int) -> Ending | None:
        if story.scrutiny >= self.rules.scrutiny_cap:
            return "scrutiny"
        if damage >= self.hand.resistance and story.addressed == self.all_concerns:
            return "won"
        if story.played | barred == self.all_cards:
            return "stuck"
        return "turns" if turns >= self.hand.turns + story.lasting.extra_turns else None

    def step(self, story: Story, turns: int, damage: int, cards: int, heeded: Heeded = ALL_HEEDED) -> Step:
        """`turns` and `damage` are those so far. Nothing here looks for a MAJOR contradiction."""
        return _Turn(self, story, turns, damage, cards, heeded).worked_out()


class _Turn:
    """A turn while it is worked out. Its public attributes are what effects count."""

    def __init__(
        self, referee: Referee, story: Story, turns: int, damage: int, cards: int, heeded: Heeded
    ) -> None:
        self._referee, self._story, self._heeded = referee, story, heeded
        self._cards = facts = referee.submission(cards)
        self._due: dict[Action, list[tuple[HandEffect, int, int]]] = {}
        self._fired: list[tuple[HandEffect, int, bool]] = []
        self.earlier_turns, self._damage, self.submitted = turns, damage, cards
        self.played = story.played | cards
        self.standing = referee.all_counters & heeded.counters & ~story.refuted & ~facts.refutes
        self._addressed = story.addressed | facts.addresses
        self.corroborated = facts.corroborates and heeded.corroboration
        self.raised = self.contested = 0

    turn = property(lambda it: it.earlier_turns + 1)
    turns_left = property(lambda it: it._referee.hand.turns + it._story.lasting.extra_turns - it.turn)
    scrutiny = property(lambda it: it._story.scrutiny)
    resistance = property(lambda it: max(it._referee.hand.resistance - it._damage, 0))
    damage = property(lambda it: max(it._damage, 0))
    earlier = property(lambda it: it._story.played)
    earlier_raises = property(lambda it: it._story.raises)
    previous = property(lambda it: it._story.previous)
    unplayed = property(lambda it: ~it.played)
    refuted = property(lambda it: it._referee.all_counters & it._heeded.counters & ~it.standing)
    refuting = property(lambda it: it.refuted & ~it._story.refuted)
    addressed = property(lambda it: it._addressed.bit_count())
    addressing = property(lambda it: (it._addressed & ~it._story.addressed).bit_count())
    open = property(lambda it: len(it._referee.hand.concerns) - it.addressed)
    contradictions = property(lambda it: it._minor_pairs(0))

    def worked_out(self) -> Step:
        referee, story, rules, due = self._referee, self._story, self._referee.rules, self._due
        has_effects = self._cards.effects or story.lasting.waiting
        if has_effects:
            self._gather(is_early=True)
        if due:
            self._settle_early()
        takers = self._raise()
        if has_effects:
            self._gather(is_early=False)
        scrutiny, blows, dealt = self._scrutiny(), [], 0
        for place in self._cards.places:
            power = self._power(place) if due else referee.powers[place]
            blow = percent_of(power, rules.contested_percent) if place in takers else power
            blows.append((power, blow, takers.get(place, 0)))
            dealt += blow
        percent, direct, most_cards = rules.corroboration_percent, 0, referee.cards_per_turn
        if due:
            percent = min(self._scaled(percent + self._sum("bonus"), "bonus_scale"), MOST_BONUS_PERCENT)
            direct, most_cards = self._sum("damage"), max(most_cards + self._sum("cards"), 1)
        bonus = percent_of(dealt, percent) if self.corroborated else 0
        previous = self.submitted if "previous" in referee.counted else 0
        lasting = self._lasting() if has_effects else story.lasting
        refuted = self.refuted
        raises = story.raises + self.raised.bit_count() if "earlier_raises" in referee.counted else 0
        then = Story(self.played, previous, scrutiny, refuted, self._addressed, lasting, raises)
        return Step(
            self.submitted, then, scrutiny >= rules.scrutiny_cap, most_cards, refuted & ~story.refuted,
            self.raised, tuple(blows), self.corroborated, percent, bonus, direct, dealt + bonus + direct,
            tuple(self._fired),
        )  # fmt: skip

    def _gather(self, is_early: bool) -> None:
        """Notes what is to be done at this stage. No effect sees another of its own stage."""
        for source, times in self._story.lasting.waiting:
            if (each := self._referee.effects[source]).is_early == is_early:
                self._note(each, times)
        for each in self._cards.effects:
            is_now = each.effect.timing == "now"
            if (each.is_early and is_now) != is_early or each.counter & ~self._heeded.counters:
                continue
            if (times := each.times(self)) and is_now:
                self._note(each, times)
            elif times:
                self._fired.append((each, times, True))

    def _note(self, each: HandEffect, times: int) -> None:
        cards = EVERY
        if each.cards:
            cards = self.contested if each.cards.of == "contested" else self.submitted
            cards &= each.cards.among or 0
            if cards and each.cards.of == "strongest":
                places = self._referee.submission(cards).places
                cards = 1 << max(places, key=self._referee.powers.__getitem__)
        if cards:
            self._due.setdefault(each.effect.does, []).append((each, times, cards))
            self._fired.append((each, times, False))

    def _sum(self, does: Action, card: int = EVERY) -> int:
        due = self._due.get(does)
        return sum([each.effect.amount * times for each, times, cards in due if cards & card]) if due else 0

    def _touched(self, does: Action) -> int:
        touched = 0
        for _, _, cards in self._due.get(does, ()):
            touched |= cards
        return touched

    def _scaled(self, amount: int, does: Action, card: int = EVERY) -> int:
        """By every multiplier, rounded up once."""
        factors = [(it.effect.amount, times) for it, times, cards in self._due.get(does, ()) if cards & card]
        over, under = math.prod(by**times for by, times in factors), 100 ** sum(times for _, times in factors)
        return -(-max(amount, 0) * over // under)

    def _settle_early(self) -> None:
        concerns = self._referee.hand.concerns
        self.standing ^= _first(self.standing, self._sum("refute"))
        for each, _, _ in self._due.get("prove", ()):
            self._addressed |= mask_of(name == each.effect.proof for name in concerns)
        self._addressed |= _first(self._referee.all_concerns & ~self._addressed, self._sum("address"))
        if "corroborate" in self._due and len(self._cards.places) > 1:
            self.corroborated = self._heeded.corroboration

    def _raise(self) -> dict[int, int]:
        """By its place, the counter that contests each card: the first raised that targets it."""
        exposed, left, takers = self.submitted, 1, dict[int, int]()
        if self._due:
            exposed &= ~self._touched("shield")
            asked = [each.effect.amount for each, _, _ in self._due.get("raises", ())] or [1]
            left = min(asked) and max(asked)
        for place, targets in enumerate(self._referee.targets):
            if left and self.standing >> place & 1 and (hit := targets & exposed):
                left -= 1
                self.raised |= 1 << place
                self.contested |= hit
                for card in self._referee.submission(hit).places:
                    takers.setdefault(card, 1 << place)
        return takers

    def _minor_pairs(self, excused: int) -> int:
        heeded = self._heeded.claims & ~excused
        told, pairs = self._story.played & heeded, 0
        for place in self._cards.places:
            if heeded >> place & 1:
                pairs += (self._referee.minor[place] & told).bit_count()
                told |= 1 << place
        return pairs

    def _scrutiny(self) -> int:
        """The cap is tested before AURA raises anything, and what follows from raising comes after that."""
        rules, calm, excused = self._referee.rules, 0, self._story.lasting.excused
        if self._due:
            calm = self._touched("calm")
            excused |= calm | self._touched("excuse")
        sketchy = (self.submitted & self._referee.sketchy & self._heeded.trust & ~calm).bit_count()
        total = self._story.scrutiny + self._minor_pairs(excused) * rules.minor_scrutiny
        total, late = total + sketchy * rules.sketchy_scrutiny, 0
        for each, times, _ in self._due.get("scrutiny", ()):
            if each.follows_raising and each.effect.timing == "now":
                late += each.effect.amount * times
            else:
                total += each.effect.amount * times
        if total < rules.scrutiny_cap:
            return max(max(total, 0) + late, 0)
        self._fired = [it for it in self._fired if not it[0].follows_raising or it[0].effect.timing != "now"]
        return total

    def _power(self, place: int) -> int:
        card, due = 1 << place, self._due
        stated = [each.effect.amount for each, _, cards in due.get("set", ()) if cards & card]
        power = max(stated, default=self._referee.powers[place]) + self._sum("add", card)
        power = self._scaled(power, "scale", card) if "scale" in due else max(power, 0)
        return min(power, MOST_CHANGED_POWER)

    def _lasting(self) -> Lasting:
        before, effects = self._story.lasting, self._referee.effects
        waiting = {it: times for it, times in before.waiting if effects[it].effect.timing == "later"}
        for each, times, waits in self._fired:
            if waits:
                waiting[each.source] = waiting.get(each.source, 0) + times
        turns, excused = before.extra_turns + self._sum("turns"), before.excused | self._touched("excuse")
        return Lasting(turns, excused, tuple(sorted(waiting.items())))


def picked(items: Sequence[Any], mask: int) -> tuple[Any, ...]:
    return tuple([item for place, item in enumerate(items) if mask >> place & 1]) if mask else ()
