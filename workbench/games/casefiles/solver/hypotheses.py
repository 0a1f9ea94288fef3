"""Every way a case could have gone, numbered, so that a set of them is one integer."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from workbench.games.casefiles.case.bitsets import bits
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, INCIDENT_WINDOWS, LONGEST_DELAY, WINDOWS


class Hypothesis(NamedTuple):
    """The method, the motive, the framed person and the item's room are tracked apart from these."""

    shape: str
    culprits: tuple[int, ...]
    when: int
    effect: int
    scene: int


def _enumerate(people: int, rooms: int) -> Iterator[Hypothesis]:
    for shape, kind in SHAPES.items():
        delays = range(1, LONGEST_DELAY + 1) if kind.delayed else (0,)
        for culprits in combinations(range(people), kind.culprits):
            for when in INCIDENT_WINDOWS:
                for effect in (when + delay for delay in delays if when + delay in INCIDENT_WINDOWS):
                    yield from (Hypothesis(shape, culprits, when, effect, scene) for scene in range(rooms))


def _gist(hypothesis: Hypothesis) -> tuple[object, ...]:
    """What two hypotheses must share to give the same answer."""
    shape, culprits, when, _, scene = hypothesis
    kind = SHAPES[shape]
    if kind.harmless:
        return (shape,)  # Some of these give no answer at all, once the item's rooms have been searched.
    return shape, culprits, "when" in kind.must_prove and when, "where" in kind.must_prove and scene


class Space:
    """The sets of hypotheses that deduction is built from."""

    def __init__(self, people: int, plan: FloorPlan) -> None:
        self.plan = plan
        self.hypotheses = tuple(_enumerate(people, plan.size))
        self.everything = (1 << len(self.hypotheses)) - 1
        self.shape = dict.fromkeys(SHAPES, 0)
        self.who = [0] * people
        self.when = [0] * len(WINDOWS)
        self.effect = [0] * len(WINDOWS)
        self.rigged = [0] * len(WINDOWS)
        """A two-step's scene stands empty in each window after the setup, up to the effect."""
        self.where = [0] * plan.size
        alike: dict[object, int] = defaultdict(int)
        for number, hypothesis in enumerate(self.hypotheses):
            bit = 1 << number
            alike[_gist(hypothesis)] |= bit
            self.shape[hypothesis.shape] |= bit
            self.when[hypothesis.when] |= bit
            self.effect[hypothesis.effect] |= bit
            self.where[hypothesis.scene] |= bit
            for window in range(hypothesis.when + 1, hypothesis.effect + 1):
                self.rigged[window] |= bit
            for culprit in hypothesis.culprits:
                self.who[culprit] |= bit
        unlike = {gist: self.everything ^ held for gist, held in alike.items()}
        self.rivals = [unlike[_gist(hypothesis)] for hypothesis in self.hypotheses]
        """For each hypothesis, others that are sure to give a different answer."""
        self.planted, self.harmless, self.named, self.wiped, self.staged = (
            sum([self.shape[shape] for shape, kind in SHAPES.items() if getattr(kind, trait)])
            for trait in ("planted", "harmless", "named", "wiped", "staged")
        )
        self.look: dict[str, int] = defaultdict(int)
        for shape, kind in SHAPES.items():
            for look in (kind.look, kind.closer_look):
                self.look[look] |= self.shape[shape]
        self.unheard = self.shape["two_step"] | self.wiped
        self.lying = [[who & when for when in self.when] for who in self.who]
        """`lying[person][window]`: the hypotheses under which what they say of that window may be false."""
        self.honest = [[self.everything ^ lying for lying in row] for row in self.lying]
        self.in_rooms = _unions(self.where)
        self.in_windows = _unions(self.effect)
        self.any_of = _unions(self.who)
        self.claim = cache(self._claim)
        self.suspects_in = lru_cache(maxsize=1024)(self._suspects_in)

    def _suspects_in(self, held: int) -> int:
        return bits([person for person, who in enumerate(self.who) if held & who])

    def _claim(self, person: int, window: int, rooms: int, by_map: bool) -> tuple[int, int, int]:
        """The hypotheses that can stand if this person was in one of these rooms, and two sets of cells.

        A cell is one room in one window. The sets are those claimed, and those of any window within reach.
        """
        plan, ruled_out = self.plan, 0
        for when in INCIDENT_WINDOWS if by_map else (window,):
            # The guilty walk in as the window begins and leave as it ends.
            steps = abs(when - window)
            reachable = plan.beside(rooms) if steps == 1 else plan.reach[steps][rooms]
            ruled_out |= self.lying[person][when] & self.in_rooms[plan.everywhere ^ reachable]
        if rooms.bit_count() == 1:
            # Only the guilty are at the scene for the deed, and nobody is there while it is rigged.
            witnessed = self.when[window] & ~self.who[person] | self.rigged[window]
            ruled_out |= witnessed & self.in_rooms[rooms]
        within_reach = sum(
            plan.reach[abs(other - window)][rooms] << other * plan.size for other in ALL_WINDOWS
        )
        return self.everything ^ ruled_out, rooms << window * plan.size, within_reach

    def apart(self, held: int, count: int) -> bool:
        """Whether that many of these are sure to give different answers."""
        for _ in range(count - 1):
            held &= self.rivals[held.bit_length() - 1]
        return bool(held)

    def listed(self, held: int) -> Iterator[Hypothesis]:
        while held:
            lowest = held & -held
            yield self.hypotheses[lowest.bit_length() - 1]
            held ^= lowest


def _unions(sets: list[int]) -> list[int]:
    """For every subset of `sets`, given as bits, the union of its members."""
    unions = [0]
    for one in sets:
        unions += [union | one for union in unions]
    return unions


@lru_cache(maxsize=32)
def space_for(people: int, plan: FloorPlan) -> Space:
    return Space(people, plan)
