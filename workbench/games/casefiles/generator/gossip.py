"""What people pass on in a case of a set depth: rumours and, where there is no lead, what they noticed."""

from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.facts import Place
from workbench.games.casefiles.case.people_and_things import MOTIVES_A_CASE
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, INCIDENT_WINDOWS
from workbench.games.casefiles.case.world import ByWindow, Giveaways, Gossip, Stage
from workbench.games.casefiles.generator.rivals import RIVALS, Placement, Roles
from workbench.games.casefiles.generator.timeline import Draw


def draw_gossip(
    draw: Draw, stage: Stage, placement: Placement, timeline: ByWindow, opening: Giveaways
) -> Gossip:
    stream, motive, size = draw.stream, placement.deed.motive, len(stage.people)
    idle, holders = _holders(draw, placement.roles, motive)
    rumours = tuple(
        (idle[person],) if stage.reluctant >> person & 1 else tuple(stream.shuffled((idle[person], motive)))
        for person in range(size)
    )
    if not stage.unled:
        return Gossip(holders, rumours, ((0, 0),) * size)
    return Gossip(holders, rumours, *_pointers(draw, stage, placement, timeline, opening))


def _holders(draw: Draw, roles: Roles, motive: int) -> tuple[list[int], tuple[int, ...]]:
    """Idle rumours are drawn as the true one is, so one piece of gossip cannot tell them apart."""
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    cast, staged = roles.cast, recipe.kind.staged
    size, reporter = cast.size, cast.reporter
    others = [person for person in cast.culprits if person != reporter] + roles.suspects
    holders = [(1 << size) - 1] * MOTIVES_A_CASE
    if roles.depth == 1:
        holders[motive] = bits(others[: (size - 1) // 2]) | (staged or stream.chance(0.5)) << reporter
    idle = stream.shuffled([other for other in range(MOTIVES_A_CASE) if other != motive])
    if roles.depth == 1:
        for other in idle:
            holders[other] = bits(stream.sample(range(size), holders[motive].bit_count()))
    elif not settings.rivals.shared_motive:
        for each in range(MOTIVES_A_CASE):
            is_true = each == motive
            named = bits(
                others[: RIVALS + len(cast.culprits)] if is_true else stream.sample(others, RIVALS + 1)
            )
            is_named = named.bit_count() < size - 1 and stream.chance(settings.rivals.reporter_percent / 100)
            holders[each] = named | (is_named or (is_true and staged)) << reporter
    return idle, tuple(holders)


def _pointers(
    draw: Draw, stage: Stage, placement: Placement, timeline: ByWindow, opening: Giveaways
) -> tuple[tuple[tuple[int, int], ...], tuple[tuple[Place, ...], ...]]:
    """No two people tell the same thing. The reporter knows the room, and the others a time or a witness."""
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    deed, size = placement.deed, len(stage.people)
    briefed = members(opening.windows)
    wrong = [
        window
        for window in (INCIDENT_WINDOWS if recipe.kind.staged else briefed)
        if window != deed.effect and not (recipe.kind.delayed or placement.left_open >> window & 1)
    ]
    # The suspects are sighted as often as the witnesses, but never where that would clear them.
    idle = []
    for person in stream.shuffled([*deed.culprits, *placement.roles.suspects[:RIVALS]]):
        path, ends = timeline[person], {deed.when - 1: deed.before, deed.when + 1: deed.after}
        harmless = [
            window
            for window in ALL_WINDOWS
            if window != deed.when and path[window] == ends.get(window, path[window]) != deed.scene
        ]
        if harmless:
            idle.append((person, stream.choice([it for it in harmless if it in briefed] or harmless)))
    needed = (*placement.witnesses, *placement.listeners)
    about = dict.fromkeys((*needed, *idle[: 2 if needed else 3]))
    news: list[int | tuple[int, int]] = [*stream.shuffled(wrong)[:1], *stream.shuffled(list(about))]
    pointers, sightings = [(0, 0)] * size, list[tuple[Place, ...]]([()] * size)
    for person in stream.shuffled(range(size)):
        if person == stage.reporter and opening.rooms != 1 << deed.scene:
            pointers[person] = 1 << deed.scene, 0
        elif not stage.reluctant >> person & 1 and stream.chance(
            settings.briefings[recipe.shape].pointer_percent / 100
        ):
            told = next((item for item in news if _can_tell(stage, person, item)), None)
            if isinstance(told, int):
                pointers[person] = 0, bits(INCIDENT_WINDOWS) ^ 1 << told
            elif told:
                room = timeline[told[0]][told[1]]
                sightings[person] = (Place(told[1], told[0], 1 << room, room),)
            news = [item for item in news if item != told]
    return tuple(pointers), tuple(sightings)


def _can_tell(stage: Stage, person: int, news: int | tuple[int, int]) -> bool:
    """The reporter has already said all that they know of the time, and nobody gossips about themselves."""
    return person != stage.reporter if isinstance(news, int) else news[0] != person
