"""What each person will say in a case of a set depth. The guilty and the innocent are drawn by one rule."""

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import WINDOWS
from workbench.games.casefiles.case.bits import bits, members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.shapes import LIARS
from workbench.games.casefiles.case.techniques import DEEP
from workbench.games.casefiles.case.world import Accounts, ByWindow, Recipe, Stage
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.accounts import HELD_BACK, confidences, some_windows
from workbench.games.casefiles.generator.parts import Parts
from workbench.games.casefiles.generator.rivals import Blocking

_EVERY_WINDOW = (1 << len(WINDOWS)) - 1
_DRAFTS = 3
_SENTENCES = (4, 5)

Account = tuple[list[int], int]
"""The room named for each window, and the windows in which that room is only somewhere near."""


def draw_manners(
    stream: Stream,
    settings: CasefileSettings,
    recipe: Recipe,
    stage: Stage,
    parts: Parts,
    blocking: Blocking,
    timeline: ByWindow,
) -> Accounts:
    habits, deed, plan = settings.witnesses, blocking.deed, stage.plan
    when, around, deep = deed.when, plan.reach[1], parts.depth >= DEEP
    near = 0b111 << when - 1
    outer = members(_EVERY_WINDOW ^ near)
    glimpse_percent = settings.themes.party_glimpse_percent if recipe.week.party else habits.glimpse_percent
    told, roundabout, recalled, distracted, glimpses, sureness = [], [], [], [], [], []
    for person, path in enumerate(timeline):
        manner, reluctant = LIARS[parts.manners[person]], stage.reluctant >> person & 1
        rooms, guilty = list(path), person in deed.culprits
        blanks = [when + side for side in parts.hazy_sides[person]]
        blanks += [window for caller, window in blocking.visits if caller == person]
        if guilty:
            rooms[when] = deed.cover
        elif manner.roundabout:
            nearby = around[1 << path[when]]
            rooms[when] = stream.choice(members(nearby & plan.next_door[deed.scene] or nearby))
        for window in (*blanks, *[when] * manner.blank):
            rooms[window] = -1
        count = stream.between(1, habits.most_hazy_windows) + HELD_BACK * reluctant
        free = [window for window in outer if window not in blanks]
        count = min(max(count - len(blanks) - manner.evasive, 0), len(free))
        rooms, vaguely = _blurred(
            stream, plan, (rooms, manner.roundabout << when), free, count, habits.roundabout_percent
        )

        sure = confidences(stream, settings.liars[parts.manners[person]], 1 + len(WINDOWS))
        sure[1 + when] = sure[0]
        # Recalling the wrong moment would clear a rival too cheaply, or mark out whoever cannot recall.
        recalls = some_windows(stream, habits.recall_percent) & ~(near | bits(blanks) if deep else 1 << when)
        if sure[0] < stage.blur and not guilty:
            muddled = stream.choice(outer)
            rooms[muddled], sure[1 + muddled] = stream.choice(plan.neighbours[path[muddled]]), sure[0]
            vaguely, recalls = vaguely & ~(1 << muddled), recalls & ~(1 << muddled)
        if deep:
            absent = (
                near | bits(blanks) | _EVERY_WINDOW ^ some_windows(stream, settings.rivals.attentive_percent)
            )
        else:
            absent = some_windows(
                stream, habits.reluctant_percent if reluctant else habits.distracted_percent
            )
            # Only distance may show a constraint case's lie, so nobody can say who was in the room it names.
            absent |= (recipe.kind.wiped and not recipe.manner.evasive) << when
        told.append(tuple(rooms))
        roundabout.append(vaguely)
        recalled.append(recalls)
        distracted.append(absent)
        glimpses.append(some_windows(stream, glimpse_percent) & ~(near if deep else 0))
        sureness.append(sure)

    attentive = blocking.attentive + blocking.listeners
    for person, window in attentive:
        distracted[person] &= ~(1 << window)
    for person, window in attentive + blocking.exact:
        recalled[person] |= 1 << window
        sureness[person][1 + window] = max(sureness[person][1 + window], stage.blur)
    return Accounts(
        tuple(told),
        tuple(roundabout),
        tuple(recalled),
        tuple(distracted),
        tuple(glimpses),
        tuple([sure[0] for sure in sureness]),
        tuple([tuple(sure[1:]) for sure in sureness]),
        drift=_drift(stream, when) if recipe.catch.shifts_watch else 0,
    )


def _blurred(
    stream: Stream, plan: FloorPlan, account: Account, free: list[int], count: int, roundabout_percent: int
) -> Account:
    """Hazy in `count` more windows, chosen so that all accounts run to about as many sentences."""
    drafts = []
    for _ in range(_DRAFTS if count else 1):
        rooms, vaguely = list(account[0]), account[1]
        for window in stream.sample(free, count):
            if stream.random() * 100 < roundabout_percent:
                rooms[window] = stream.choice(members(plan.reach[1][1 << rooms[window]]))
                vaguely |= 1 << window
            else:
                rooms[window] = -1
        drafts.append((rooms, vaguely))
    wanted = stream.choice(_SENTENCES)
    return min(drafts, key=lambda draft: abs(_sentences(*draft) - wanted))


def _sentences(rooms: list[int], vaguely: int) -> int:
    changes = vaguely ^ vaguely << 1
    return 1 + sum([rooms[at] != rooms[at - 1] or changes >> at & 1 for at in range(1, len(rooms))])


def _drift(stream: Stream, when: int) -> int:
    """Never so that a window beside the deed falls off the witness's evening."""
    return stream.choice([drift for drift in (-1, 1) if 1 <= when - drift <= len(WINDOWS) - 2])
