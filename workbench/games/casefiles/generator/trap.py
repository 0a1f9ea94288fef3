"""The evening of a case with no lead. Its witnesses stand where a detective would think to look for them.

One rival has no alibi at all, so a false account must be broken, and cannot be got round by elimination.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.variations import LIARS
from workbench.games.casefiles.case.vocabulary import DEEP, INCIDENT_WINDOWS
from workbench.games.casefiles.case.world import Notice
from workbench.games.casefiles.generator.rivals import Path, Placement, route_side

T = TypeVar("T")


class Alibi(NamedTuple):
    """A rival's path round the deed, and where a witness would have to be to clear them."""

    path: Path
    room: int
    """Theirs during the deed."""
    side: int
    """The witness's window, counted from the deed. Only at 0 does the rival come and go as the guilty do."""
    post: int

    def overlooks(self, other: "Alibi") -> bool:
        return not self.side and self.post == other.room


@lru_cache(maxsize=4096)
def _alibis(plan: FloorPlan, way: Path, hazy_sides: tuple[int, ...], shown_side: int) -> tuple[Alibi, ...]:
    """In company, or seen through a door. `way` is the culprit's, and a twist may show one side of it."""
    (before, scene, after), around = way, plan.reach[1]
    elsewhere, ends = plan.everywhere ^ 1 << scene, [(before, after, 0)]
    for side in hazy_sides:
        rooms = plan.everywhere ^ around[1 << scene]
        if side == shown_side:
            rooms |= plan.next_door[scene] ^ 1 << way[1 + side]
        ends += [(room, after, -1) if side < 0 else (before, room, 1) for room in members(rooms)]
    paths = [
        Alibi(path := (start, room, end), room, side, path[1 + side])
        for start, end, side in ends
        for room in members(around[1 << start] & around[1 << end] & elsewhere)
    ]
    seen = [
        alibi._replace(post=post)
        for alibi in paths
        if not alibi.side
        for post in members(plan.next_door[alibi.room] & elsewhere)
    ]
    return *paths, *seen


class Trap(Placement):
    def _shadow_the_culprit(self) -> None:
        roles, people = self.roles, self._stage.people
        is_counted, is_pair = roles.depth > DEEP, len(self.deed.culprits) > 1
        # The first is the one to be cleared: by the map if their account has a gap for it.
        rivals = sorted(roles.rivals, key=lambda one: (people[one].guest, LIARS[roles.liars[one]].evasive))
        rivals.sort(key=lambda one: not (is_counted or roles.hazy_sides[one]))
        if not self._recipe.liar_model.evasive:
            (self._stand_off if is_counted or roles.stands_off else self._catch_outright)(*rivals)
        elif is_counted and not is_pair:
            self._glimpse_the_deed(*rivals)
        else:
            self._clear_both(*rivals)

    def _catch_outright(self, first: int, second: int) -> None:
        """Somebody above suspicion was in the room that the culprit names."""
        plots = product(self._paths_of(first), self._paths_of(second), members(self._covers()))
        one, other, cover = self._preferring(
            list(plots),
            lambda plot: plot[1].room != plot[2],
            self._keeps_apart,
            lambda plot: not plot[1].side,
        )
        self._settle({first: one, second: other}, cover)
        witness = self._post(self.deed.when, cover)
        # An alibi that holds, so that to claim company is no sign of guilt.
        companion = self._post(self.deed.when, one.room, but=witness) if self.roles.has_company else None
        if companion is not None:
            self.companions[first] = self.deed.when, companion
        self._leave_alone(other.room)

    def _stand_off(self, first: int, second: int) -> None:
        """A rival was in the room that the culprit names. It takes a third voice to say which is lying."""
        covers, is_counted = self._covers(), self.roles.depth > DEEP
        alibis = [alibi for alibi in self._alibis(first) if alibi.side or alibi.post != alibi.room]
        one, other = self._preferring(
            list(product(alibis or self._alibis(first), self._paths_of(second))),
            lambda plot: covers >> plot[0].room & 1,
            self._keeps_apart,
            lambda plot: not plot[0].overlooks(plot[1]),
            lambda plot: bool(plot[0].side) != is_counted,
            lambda plot: self._is_indirect(plot[0]),
            lambda plot: not plot[1].side,
        )
        self._settle({first: one, second: other}, one.room)
        self.attentive.append((first, self.deed.when))
        self._vouch(first, one, is_counted)
        self._leave_alone(one.room, other.room)

    def _clear_both(self, first: int, second: int) -> None:
        """There is nothing false to break, so everybody else has an alibi that holds."""
        next_door, is_counted = self._plan.next_door[self.deed.scene], self.roles.depth > DEEP
        one, other = self._preferring(
            list(product(self._alibis(first), self._alibis(second))),
            self._keeps_apart,
            lambda plot: not is_counted or (plot[0].post != plot[0].room and not plot[1].side),
            lambda plot: is_counted or self._is_indirect(plot[0]),
            lambda plot: not plot[1].side and next_door >> plot[1].post & 1,
            lambda plot: not plot[1].overlooks(plot[0]),
        )
        self._settle(
            {first: one, second: other}, other.post if next_door >> other.post & 1 else self.deed.cover
        )
        witness = self._vouch(first, one, is_counted)
        if len(self.deed.culprits) == 1:
            self._vouch(second, other, but=witness)
        elif one.side and (posts := next_door & ~(1 << one.room)):
            self._post(self.deed.when, self._stream.choice(members(posts)))
        if one.side:
            self._leave_alone(one.room)

    def _glimpse_the_deed(self, first: int, second: int) -> None:
        """Somebody next door saw one of two people at the scene, and the other has an alibi."""
        deed = self.deed
        plots = product(self._alibis(first), self._paths_of(second), self._plan.neighbours[deed.scene])
        one, other, post = self._preferring(
            list(plots),
            lambda plot: plot[1].room != plot[2],
            self._keeps_apart,
            lambda plot: not plot[1].side and not plot[0].overlooks(plot[1]),
            lambda plot: plot[0].room != plot[2],
        )
        self._settle({first: one, second: other}, post)
        witness, lookalike = self._post(deed.when, post), first
        if one.room == post:
            lookalike = second
        else:
            self._vouch(first, one, but=witness)
        if witness is not None and other.room != post:
            self.notices.append(Notice(witness, deed.when, first, deed.culprits[0], 1 << lookalike))
        self._leave_alone(other.room, *[one.room] * abs(one.side))

    def _preferring(self, options: Sequence[T], *wishes: Callable[[T], object]) -> T:
        """The earlier wishes count for more, and one that the floor plan cannot grant is dropped."""
        for wish in wishes:
            options = [*filter(wish, options)] or options
        return self._stream.choice(options)

    def _keeps_apart(self, plot: tuple[Alibi, Alibi] | tuple[Alibi, Alibi, int]) -> bool:
        """Where two did it, two rivals vouch for each other as well."""
        return (plot[0].room == plot[1].room) == (len(self.deed.culprits) > 1)

    def _is_indirect(self, alibi: Alibi) -> bool:
        """It needs the map as well, and no round of questions about the deed's window will turn it up."""
        return bool(alibi.side) and not (alibi.side < 0 and self._recipe.kind.planted)

    def _paths_of(self, rival: int) -> Sequence[Alibi]:
        """Those that nothing in the rival's own account tells apart from the culprit's."""
        return [alibi for alibi in self._alibis(rival) if alibi.side or alibi.post == alibi.room]

    def _alibis(self, rival: int) -> Sequence[Alibi]:
        way = self.deed.before, self.deed.scene, self.deed.after
        return _alibis(self._plan, way, self.roles.hazy_sides[rival], route_side(self._recipe))

    @cached_property
    def _bystanders(self) -> list[int]:
        """Whoever needs a twist's counterplay is the first to be made a witness."""
        people = [person for person in self._speakers() if person not in self.roles.rivals]
        return sorted(self._stream.shuffled(people), key=lambda person: person != self._stage.twist_person)

    def _settle(self, alibis: dict[int, Alibi], cover: int) -> None:
        for rival, alibi in alibis.items():
            self._pin(rival, alibi.path)
        self.deed = replace(self.deed, cover=cover)

    def _post(self, window: int, room: int, but: int | None = None) -> int | None:
        """Puts an attentive bystander there: if possible, another one than `but`."""
        witness = self._first_who_can(
            sorted(self._bystanders, key=lambda one: one == but), {window: 1 << room}
        )
        if witness is not None:
            self.attentive.append((witness, window))
            self.witnesses.append((witness, window))
        return witness

    def _vouch(
        self, rival: int, alibi: Alibi, is_counted: bool = False, but: int | None = None
    ) -> int | None:
        window = self.deed.when + alibi.side
        witness = self._post(window, alibi.post, but)
        if witness is None:
            return None
        if alibi.post == alibi.path[1 + alibi.side]:
            self.companions[rival] = window, witness
        else:
            lookalikes = self._lookalikes(rival, alibi, witness) if is_counted else 0
            self.notices.append(Notice(witness, window, rival, rival, lookalikes))
        return witness

    def _lookalikes(self, rival: int, alibi: Alibi, witness: int) -> int:
        """Whom else the witness may have seen. They were neither there nor with the witness."""
        deed = self.deed
        if len(deed.culprits) > 1:
            return bits((*self.roles.rivals, self._stream.choice(deed.culprits))) ^ 1 << rival
        others = [person for person in self._bystanders if person != witness]
        other = self._first_who_can(others, {deed.when: ~(1 << alibi.room | 1 << alibi.post)})
        if other is None:
            return 0
        self.exact.append((other, deed.when))
        return 1 << other

    def _leave_alone(self, *rooms: int) -> None:
        for person, room in product(self.roles.cast.innocents, rooms):
            self.routes.wish(person, {self.deed.when: ~(1 << room)})

    def _false_trails(self, windows: list[int]) -> None:
        """Where the logs are the place to look, or the case is shallow, they date the deed."""
        if self.roles.depth >= DEEP and self._recipe.kind.opener != "logs":
            super()._false_trails(windows)
        elif self.roles.depth >= DEEP:
            self._linger([window for window in INCIDENT_WINDOWS[:-1] if window != self.deed.when])

    def _occupy_cover(self, attentive: bool) -> None:
        """Out of earshot if it can be, so that the lie dates the deed."""
        deed, around = self.deed, self._plan.reach[1]
        far = around[1 << deed.before] & around[1 << deed.after] & self._far
        if far and self.roles.depth >= DEEP and not self._recipe.liar_model.evasive:
            self.deed = replace(deed, cover=self._stream.choice(members(far)))
        super()._occupy_cover(attentive)
        self.witnesses += self.attentive

    def _listen(self, window: int) -> None:
        """Where there is a lie, nobody is near enough to tell the deed from the first innocent visit."""
        unheard = (self.deed.when, *(visit for _, visit in self.visits[:1]))
        if window in unheard and not self._recipe.liar_model.evasive:
            for person in range(self.roles.cast.size):
                self.routes.wish(person, {window: self._far})
        else:
            super()._listen(window)
