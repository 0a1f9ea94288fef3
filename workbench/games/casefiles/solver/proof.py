"""The solver at work on a whole case: its proof within a budget, and its depth with none."""

from collections.abc import Iterator, Sequence
from functools import cache

from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.vocabulary import (
    ALL_WINDOWS,
    DEEP,
    EVERY_WINDOW,
    INCIDENT_WINDOWS,
    TECHNIQUES,
    VERBS,
    WINDOWS,
    up_to,
)
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.solver import next_move


def prove(
    sources: Sources,
    budget: int,
    tell_delay: int,
    opener: Sequence[str] = (),
    fewest_answers: int = 0,
    usual: tuple[Move, ...] = (),
) -> tuple[Move, ...] | None:
    """The solver's paid actions, or None if they run out. No actions mean that the briefing gave too much.

    `opener` dictates the first verbs. If they give the start of the `usual` proof, its end follows.
    """
    deduction = Deduction(sources.world.stage)
    deduction.learn(sources.briefing())
    done = deduction.done
    while True:
        if len(done) == tell_delay:
            deduction.learn(sources.tell())
        if not done and fewest_answers and not deduction.leaves(fewest_answers):
            return ()
        if deduction.proved():
            return tuple(done)
        if usual and len(done) == len(opener) and tuple(done) == usual[: len(done)]:
            return usual
        if len(done) == budget:
            return None
        move = next_move(deduction, (opener[len(done)],) if len(done) < len(opener) else VERBS)
        if move is None:
            return None
        deduction.learn(sources.ask(move, done), move)


def depth_of(sources: Sources) -> int:
    """The lowest rung at which all the evidence, read with no budget, leaves one answer."""
    world = sources.world
    known = _read_to(sources, 2)
    if known.proved():
        return 1 if _read_to(sources, 1).proved() else 2
    known.use(up_to(DEEP))
    for person in range(len(world.accounts.companions)):
        # Of an account, only the companion that it names is new at this rung.
        facts, _, confidence, _ = sources.warm(Move("whereabouts", person))
        known.learn(Clue(facts[len(WINDOWS) :], person, confidence))
    for move in _interviews(len(world.stage.people), world.deed.when):
        if known.proved():
            break
        known.learn(sources.warm(move))
    return DEEP if known.proved() else max(TECHNIQUES)


def _read_to(sources: Sources, depth: int) -> Deduction:
    known = Deduction(sources.world.stage, up_to(depth))
    known.learn(sources.briefing())
    known.learn(sources.tell())
    for moves in _worth_reading(sources.world, known, depth):
        for move in moves:
            # Only a search tells anything by having been made.
            known.learn(sources.warm(move, move in known.done), move if move.verb == "search" else None)
        if known.proved():
            break
    return known


def _worth_reading(world: World, known: Deduction, depth: int) -> Iterator[list[Move]]:
    """In batches, each chosen by what `known` has made of those before."""
    stage, deed, said, people = world.stage, world.deed, world.accounts, range(len(world.stage.people))
    searches = [Move("search", room) for room in _rooms_that_matter(world)]
    yield searches + [Move("gossip", person) for person in people]
    if stage.source == "interview":
        yield [Move("interview", person, deed.when) for person in people]
    if stage.catch.shifts_watch:
        yield [Move("logs", *stage.drift_log)]
    # A suspect's every window may tell. Others tell only at the scene, or in the room that the culprit names.
    suspects, telling = known.suspects(), []
    for person, path in enumerate(world.timeline):
        windows = bits([window for window in INCIDENT_WINDOWS if path[window] == deed.scene])
        windows |= (path[deed.when] == deed.cover) << deed.when
        telling.append(EVERY_WINDOW if person in suspects else windows)
    if depth > 1 or stage.source == "whereabouts":
        yield [Move("whereabouts", person) for person in people if telling[person] or stage.source]
    yield _logs_that_matter(world, known, telling)
    for person in people if depth > 1 else ():
        # An interview may bring back a window that the account left hazy.
        hazy = said.roundabout[person] | bits([at for at, room in enumerate(said.told[person]) if room < 0])
        is_unsound = telling[person] and (stage.blur or stage.catch.shifts_watch)
        if windows := EVERY_WINDOW if is_unsound else said.recalled[person] & hazy & telling[person]:
            yield [Move("interview", person, window) for window in members(windows)]


def _rooms_that_matter(world: World) -> list[int]:
    """The scene, twice if it needs that, and any room in which something may lie."""
    stage, deed, left = world.stage, world.deed, world.leavings
    if stage.ghosts or stage.source or stage.catch.moves_item or world.records.deliveries:
        return [deed.scene, *range(stage.plan.size)]
    rooms = [deed.scene] * (1 + (left.other_method >= 0)) + [deed.resting] * left.findable
    return rooms if left.bag_room < 0 else [*rooms, left.bag_room]


@cache
def _interviews(headcount: int, when: int) -> list[Move]:
    """Those nearest the deed first, since they settle most."""
    moves = [Move("interview", person, window) for person in range(headcount) for window in ALL_WINDOWS]
    return sorted(moves, key=lambda move: abs(move.window - when))


def _logs_that_matter(world: World, known: Deduction, telling: list[int]) -> list[Move]:
    """Short of counting, a log tells only through the scene, a name, or an empty room near the deed."""
    stage, plan, deed, windows = world.stage, known.plan, world.deed, bits(known.windows())
    near, after = members(windows >> 1 | windows | windows << 1), members(windows | windows << 1)
    # An empty room tells only against somebody who claims it, or a way in or out that passes through it.
    watched = stage.sensors & (plan.everywhere if stage.blur else plan.next_door[deed.scene])
    logs = {(room, window) for room in members(watched) for window in near}
    logs |= {(deed.cover, deed.when)} if stage.sensors >> deed.cover & 1 else set()
    logs -= {(path[window], window) for path in world.timeline for window in near}
    logs |= {(deed.scene, window) for window in INCIDENT_WINDOWS if stage.sensors >> deed.scene & 1}
    logs |= {
        (door, window) for door in plan.doors_of[deed.scene] for window in (near if stage.source else after)
    }
    for path, fobs, told in zip(world.timeline, world.records.fobs, telling, strict=True):
        for window in members(fobs & (told | told << 1) & ~1):
            if door := plan.door_between.get((path[window - 1], path[window])):
                logs.add((door, window))
    return [Move("logs", *log) for log in sorted(logs)]
