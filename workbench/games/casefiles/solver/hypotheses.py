"""Every way a case could have gone, numbered, so that a set of them is one integer."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, LONGEST_DELAY, WINDOWS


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
        for number, hypothesis in enumerate(self.hypotheses):
            bit = 1 << number
            self.shape[hypothesis.shape] |= bit
            self.when[hypothesis.when] |= bit
            self.effect[hypothesis.effect] |= bit
            self.where[hypothesis.scene] |= bit
            for window in range(hypothesis.when + 1, hypothesis.effect + 1):
                self.rigged[window] |= bit
            for culprit in hypothesis.culprits:
                self.who[culprit] |= bit
        self.planted, self.harmless, self.named, self.wiped, self.staged = (
            sum([self.shape[shape] for shape, kind in SHAPES.items() if getattr(kind, trait)])
            for trait in ("planted", "harmless", "named", "wiped", "staged")
        )
        self.lying = [[who & when for when in self.when] for who in self.who]
        """`lying[person][window]`: the hypotheses under which what they say of that window may be false."""
        self.honest = [[self.everything ^ lying for lying in row] for row in self.lying]
        self.in_rooms = _unions(self.where)
        self.in_windows = _unions(self.effect)
        self.any_of = _unions(self.who)
        self._allowed_by_place: dict[tuple[int, int, int, bool], int] = {}

    def allowed_by_place(self, person: int, window: int, rooms: int, by_map: bool) -> int:
        """The hypotheses that can stand if this person was truly in one of these rooms."""
        key = (person, window, rooms, by_map)
        if key not in self._allowed_by_place:
            ruled_out = 0
            for when in INCIDENT_WINDOWS if by_map else (window,):
                # The guilty walk in as the window begins and leave as it ends.
                steps = abs(when - window)
                reachable = self.plan.beside(rooms) if steps == 1 else self.plan.reach[steps][rooms]
                out_of_reach = self.plan.everywhere ^ reachable
                ruled_out |= self.lying[person][when] & self.in_rooms[out_of_reach]
            if len(members(rooms)) == 1:
                # Only the guilty are at the scene for the deed, and nobody is there while it is rigged.
                witnessed = self.when[window] & ~self.who[person] | self.rigged[window]
                ruled_out |= witnessed & self.in_rooms[rooms]
            self._allowed_by_place[key] = self.everything ^ ruled_out
        return self._allowed_by_place[key]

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
