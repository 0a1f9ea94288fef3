"""What each person will say. The guilty and the innocent are drawn by one rule, but for one window."""

from typing import Any

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.facts import NOBODY
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.variations import LIARS
from workbench.games.casefiles.case.vocabulary import (
    ALL_WINDOWS,
    DEEP,
    EVERY_WINDOW,
    INCIDENT_WINDOWS,
    WINDOWS,
)
from workbench.games.casefiles.case.world import Accounts, ByWindow, Recipe, Stage
from workbench.games.casefiles.content.settings import Confidence
from workbench.games.casefiles.generator.rivals import Placement
from workbench.games.casefiles.generator.timeline import Draw, Evening

_WINDOW_BITS = tuple(1 << window for window in ALL_WINDOWS)
HELD_BACK = 2
"""Further windows that a reluctant witness leaves out."""


def some_windows(stream: Stream, percent: int) -> int:
    random, chance = stream.random, percent / 100
    return sum([window for window in _WINDOW_BITS if random() < chance])


def _inattention(draw: Draw, reluctant: int) -> int:
    habits = draw.settings.witnesses
    return some_windows(draw.stream, habits.reluctant_percent if reluctant else habits.distracted_percent)


def draw_accounts(draw: Draw, stage: Stage, evening: Evening) -> Accounts:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    habits, deed = settings.witnesses, evening.deed
    around = stage.plan.reach[1]
    rows = []
    for person, path in enumerate(evening.timeline):
        guilty = person in deed.culprits
        reluctant = stage.reluctant >> person & 1
        rooms, vaguely = list(path), 0
        count = stream.between(1, habits.most_hazy_windows) + HELD_BACK * reluctant
        hazy = _hazy_windows(stream, count, recipe, deed.when, guilty)
        for window in hazy:
            rooms[window] = -1
            if stream.random() * 100 < habits.roundabout_percent:
                rooms[window] = stream.choice(members(around[1 << path[window]]))
                vaguely |= 1 << window
        sure, *sure_by_window = confidences(stream, habits.confidence, 1 + len(WINDOWS))
        recalls = some_windows(stream, habits.recall_percent)
        if guilty:
            sure = sure_by_window[deed.when] = confidences(stream, settings.liars[recipe.liar], 1)[0]
            rooms[deed.when] = -1 if recipe.liar_model.blank else deed.cover
            vaguely = vaguely & ~(1 << deed.when) | recipe.liar_model.roundabout << deed.when
            recalls &= ~(1 << deed.when)
        elif sure < stage.blur:
            muddled = stream.choice([window for window in ALL_WINDOWS if window not in hazy])
            rooms[muddled] = stream.choice(stage.plan.neighbours[path[muddled]])
            sure_by_window[muddled] = sure
            recalls &= ~(1 << muddled)
        absent = _inattention(draw, reluctant)
        for window in (window for witness, window in evening.witnesses if witness == person):
            recalls, absent = recalls | 1 << window, absent & ~(1 << window)
            sure_by_window[window] = max(sure_by_window[window], stage.blur)
        if (
            recipe.kind.wiped
            and not recipe.liar_model.evasive
            and path[deed.when] in (deed.cover, deed.scene)
        ):
            # Nobody in the room that the culprit names, the culprit included, can say who else was there.
            absent |= 1 << deed.when
        glimpses = some_windows(stream, draw.glimpse_percent)
        rows.append((tuple(rooms), vaguely, recalls, absent, glimpses, sure, tuple(sure_by_window)))
    return _by_column(rows, stream.choice((-1, 1)) if recipe.catch.shifts_watch else 0)


def _by_column(rows: list[Any], *rest: Any) -> Accounts:
    """A row holds one person's part of each field."""
    columns: list[Any] = [*zip(*rows, strict=True), *rest]
    return Accounts(*columns)


def _hazy_windows(stream: Stream, count: int, recipe: Recipe, when: int, guilty: bool) -> list[int]:
    others = [window for window in ALL_WINDOWS if window != when]
    if guilty:
        # An evasive culprit's window takes the place of an ordinary hazy one, so counting shows nothing.
        return stream.sample(others, count - (recipe.liar_model.evasive))
    if recipe.kind.delayed:
        # Nothing seemed to be happening at the setup, so only the logs remember it well.
        return [when, *stream.sample(others, count - 1)]
    return stream.sample(ALL_WINDOWS, count)


def confidences(stream: Stream, limits: Confidence, count: int) -> list[int]:
    """In percent."""
    low, random = round(limits.low * 100), stream.random
    width = round(limits.high * 100) - low + 1
    return [low + int(random() * width) for _ in range(count)]


_DRAFTS = 3
_SENTENCES = (4, 5)

Account = tuple[list[int], int]
"""The room named for each window, and the windows in which that room is only somewhere near."""


def draw_accounts_at_depth(draw: Draw, stage: Stage, placement: Placement, timeline: ByWindow) -> Accounts:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    habits, deed, roles, plan = settings.witnesses, placement.deed, placement.roles, stage.plan
    when, around, deep = deed.when, plan.reach[1], roles.depth >= DEEP
    near = 0b111 << when - 1
    is_even = stage.unled or settings.rivals.even_manner
    outer = members(EVERY_WINDOW ^ near)
    attentive, exact, visits = (
        _by_person(pairs, len(timeline))
        for pairs in (placement.attentive + placement.listeners, placement.exact, placement.visits)
    )
    rows = []
    for person, path in enumerate(timeline):
        liar, reluctant = LIARS[roles.liars[person]], stage.reluctant >> person & 1
        rooms, guilty = list(path), person in deed.culprits
        blanks = [*[when + side for side in roles.hazy_sides[person]], *members(visits[person])]
        if guilty:
            rooms[when] = deed.cover
        elif liar.roundabout:
            nearby = around[1 << path[when]]
            rooms[when] = stream.choice(members(nearby & plan.next_door[deed.scene] or nearby))
        for window in (*blanks, *[when] * liar.blank):
            rooms[window] = -1
        count = stream.between(1, habits.most_hazy_windows) + HELD_BACK * reluctant
        free = [window for window in outer if window not in blanks]
        count = min(max(count - len(blanks) - liar.evasive, 0), len(free))
        rooms, vaguely = _blurred(
            stream, plan, (rooms, liar.roundabout << when), free, count, habits.roundabout_percent
        )

        sure = confidences(stream, settings.liars[roles.liars[person]], 1 + len(WINDOWS))
        if not is_even:
            sure[1 + when] = sure[0]
        # Recalling the wrong moment would clear a rival too cheaply, or mark out whoever cannot recall.
        recalls = some_windows(stream, habits.recall_percent) & ~(near | bits(blanks) if deep else 1 << when)
        if sure[0] < stage.blur and not guilty:
            muddled = stream.choice(outer)
            rooms[muddled], sure[1 + muddled] = stream.choice(plan.neighbours[path[muddled]]), sure[0]
            vaguely, recalls = vaguely & ~(1 << muddled), recalls & ~(1 << muddled)
        if deep and not stage.unled:
            absent = EVERY_WINDOW ^ some_windows(stream, settings.rivals.attentive_percent)
            absent |= near | bits(blanks)
        else:
            absent = _inattention(draw, reluctant)
            # Only distance may show a constraint case's lie, so nobody can say who was in the room it names.
            absent |= (recipe.kind.wiped and not recipe.liar_model.evasive) << when
        if is_even and not deep and liar.evasive:
            # The culprit was alone, so to recall no room and yet a companion would be a sign of innocence.
            absent |= 1 << when
        if stage.unled and roles.rivals:
            recalls |= visits[person]
        absent &= ~attentive[person]
        for window in members(attentive[person] | exact[person]):
            recalls |= 1 << window
            sure[1 + window] = max(sure[1 + window], stage.blur)
        glimpses = some_windows(stream, draw.glimpse_percent) & ~(near if deep else 0)
        rows.append((tuple(rooms), vaguely, recalls, absent, glimpses, sure[0], tuple(sure[1:])))
    drift = _drift(stream, when) if recipe.catch.shifts_watch else 0
    return _by_column(rows, drift, _companions(draw, stage, placement, timeline) if stage.unled else ())


def _by_person(pairs: list[tuple[int, int]], headcount: int) -> list[int]:
    windows = [0] * headcount
    for person, window in pairs:
        windows[person] |= 1 << window
    return windows


def _companions(
    draw: Draw, stage: Stage, placement: Placement, timeline: ByWindow
) -> tuple[tuple[int, int], ...]:
    """Alibis come first. Everybody else names whoever has been named least, so that a name proves nothing."""
    stream, deed, roles = draw.stream, placement.deed, placement.roles
    chance, people = draw.settings.rivals.company_percent / 100, range(len(timeline))
    speakers = [
        one for one in stream.shuffled(people) if not stage.people[one].guest and stream.chance(chance)
    ]
    named = {one: placement.companions[one] for one in speakers if one in placement.companions}
    # A liar names somebody who really was in the room, and hopes that they were not paying attention.
    there = [one for one in people if timeline[one][deed.when] == deed.cover and one not in roles.rivals]
    is_bold = not (draw.recipe.liar_model.evasive or draw.recipe.kind.wiped or draw.recipe.kind.delayed)
    for liar in (one for one in speakers if one in deed.culprits):
        if len(deed.culprits) > 1:
            named[liar] = deed.when, sum(deed.culprits) - liar
        elif is_bold and there and roles.depth >= DEEP:
            named[liar] = deed.when, stream.choice(there)
    for person in (one for one in speakers if one not in named):
        path, times = timeline[person], [other for _, other in named.values()]
        choices = [
            (window, other)
            for window in INCIDENT_WINDOWS
            for other in people
            if timeline[other][window] == path[window] != deed.scene and other != person
        ]
        if choices:
            rarest = min([times.count(other) for _, other in choices])
            choices = [choice for choice in choices if times.count(choice[1]) == rarest]
            windows = {other: window for window, other in stream.shuffled(choices)}
            # The guilty were alone for one window, so they get a second chance in the others.
            other = stream.choice([*sorted(windows), *(one for one in deed.culprits if one in windows)])
            named[person] = windows[other], other
    return tuple([named.get(person, (-1, NOBODY)) for person in people])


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
    return drafts[0] if not count else min(drafts, key=lambda draft: abs(_sentences(*draft) - wanted))


def _sentences(rooms: list[int], vaguely: int) -> int:
    changes = vaguely ^ vaguely << 1
    return 1 + sum([rooms[at] != rooms[at - 1] or changes >> at & 1 for at in range(1, len(rooms))])


def _drift(stream: Stream, when: int) -> int:
    """Never so that a window beside the deed falls off the witness's evening."""
    return stream.choice([drift for drift in (-1, 1) if 1 <= when - drift <= len(WINDOWS) - 2])
