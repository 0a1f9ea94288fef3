"""What each person will say. Liars and innocents are drawn the same way, but for one window."""

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import WINDOWS
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.world import Accounts, Recipe, Stage
from workbench.games.casefiles.content.settings import CasefileSettings, Confidence
from workbench.games.casefiles.generator.timeline import Evening

_ALL_WINDOWS = range(len(WINDOWS))
_WINDOW_BITS = tuple(1 << window for window in _ALL_WINDOWS)
HELD_BACK = 2
"""Further windows that a reluctant witness leaves out."""


def some_windows(stream: Stream, percent: int) -> int:
    random, chance = stream.random, percent / 100
    return sum([window for window in _WINDOW_BITS if random() < chance])


def draw_accounts(
    stream: Stream, settings: CasefileSettings, recipe: Recipe, stage: Stage, evening: Evening
) -> Accounts:
    habits, deed = settings.witnesses, evening.deed
    party = recipe.week.party
    glimpse_percent = settings.themes.party_glimpse_percent if party else habits.glimpse_percent
    around = stage.plan.reach[1]
    told, roundabout, recalled, distracted, glimpses, confidence, interviews = [], [], [], [], [], [], []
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
            rooms[deed.when] = -1 if recipe.manner.blank else deed.cover
            vaguely = vaguely & ~(1 << deed.when) | recipe.manner.roundabout << deed.when
            recalls &= ~(1 << deed.when)
        elif sure < stage.blur:
            muddled = stream.choice([window for window in _ALL_WINDOWS if window not in hazy])
            rooms[muddled] = stream.choice(stage.plan.neighbours[path[muddled]])
            sure_by_window[muddled] = sure
            recalls &= ~(1 << muddled)
        told.append(tuple(rooms))
        roundabout.append(vaguely)
        recalled.append(recalls)
        distracted.append(
            some_windows(stream, habits.reluctant_percent if reluctant else habits.distracted_percent)
        )
        glimpses.append(some_windows(stream, glimpse_percent))
        confidence.append(sure)
        interviews.append(sure_by_window)

    for person, window in evening.witnesses:
        recalled[person] |= 1 << window
        distracted[person] &= ~(1 << window)
        interviews[person][window] = max(interviews[person][window], stage.blur)
    if recipe.kind.wiped and not recipe.manner.evasive:
        # Nobody in the room that the culprit names, the culprit included, can say who else was there.
        for person, path in enumerate(evening.timeline):
            if path[deed.when] in (deed.cover, deed.scene):
                distracted[person] |= 1 << deed.when
    return Accounts(
        tuple(told),
        tuple(roundabout),
        tuple(recalled),
        tuple(distracted),
        tuple(glimpses),
        tuple(confidence),
        tuple(map(tuple, interviews)),
        drift=stream.choice((-1, 1)) if recipe.catch.shifts_watch else 0,
    )


def _hazy_windows(stream: Stream, count: int, recipe: Recipe, when: int, guilty: bool) -> list[int]:
    others = [window for window in _ALL_WINDOWS if window != when]
    if guilty:
        # An evasive culprit's window takes the place of an ordinary hazy one, so counting shows nothing.
        return stream.sample(others, count - (recipe.manner.evasive))
    if recipe.kind.delayed:
        # Nothing seemed to be happening at the setup, so only the logs remember it well.
        return [when, *stream.sample(others, count - 1)]
    return stream.sample(_ALL_WINDOWS, count)


def confidences(stream: Stream, limits: Confidence, count: int) -> list[int]:
    """In percent."""
    low, random = round(limits.low * 100), stream.random
    width = round(limits.high * 100) - low + 1
    return [low + int(random() * width) for _ in range(count)]
