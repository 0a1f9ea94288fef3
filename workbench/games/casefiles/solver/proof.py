"""The solver at work on a whole case: its proof within a budget, and its depth with none."""

from collections.abc import Iterable, Sequence
from itertools import islice

from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import DEEP, TECHNIQUES, VERBS, WINDOWS, up_to
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.solver import next_move


def prove(
    world: World,
    budget: int,
    tell_delay: int,
    opener: Sequence[str] = (),
    fewest_answers: int = 0,
) -> tuple[Move, ...] | None:
    """The solver's paid actions, or None if they run out. No actions mean that the briefing gave too much.

    `opener` dictates the first verbs.
    """
    sources, deduction = Sources(world), Deduction(world.stage)
    deduction.learn(sources.briefing())
    done = deduction.done
    while True:
        if len(done) == tell_delay:
            deduction.learn(sources.tell())
        if not done and len(list(islice(deduction.answers(), fewest_answers))) < fewest_answers:
            return ()
        if deduction.proved():
            return tuple(done)
        if len(done) == budget:
            return None
        move = next_move(deduction, (opener[len(done)],) if len(done) < len(opener) else VERBS)
        if move is None:
            return None
        deduction.learn(sources.ask(move, done), move)


def depth_of(world: World, warm: Sources | None = None) -> int:
    """The lowest rung at which all the evidence, read with no budget, leaves one answer."""
    sources = warm or Sources(world, stays_warm=True)
    known = _read_to(world, sources, 2)
    if known.proved():
        return 1 if _read_to(world, sources, 1).proved() else 2
    known.use(up_to(DEEP))
    for person in range(len(world.accounts.companions)):
        # Of an account, only the companion that it names is new at this rung.
        account = sources.ask(Move("whereabouts", person), known.done)
        known.learn(account._replace(facts=account.facts[len(WINDOWS) :]))
    return DEEP if _read(known, sources, _interviews(world)).proved() else max(TECHNIQUES)


def _read_to(world: World, sources: Sources, depth: int) -> Deduction:
    stage, plan = world.stage, world.stage.plan
    known, people = Deduction(stage, up_to(depth)), range(len(stage.people))
    known.learn(sources.briefing())
    known.learn(sources.tell())
    rooms = sorted(range(plan.size), key=lambda room: room != stage.flashlight)
    searches = [Move("search", room) for room in (*rooms, world.deed.scene)]
    accounts = [
        Move("whereabouts", person) for person in people if depth > 1 or stage.source == "whereabouts"
    ]
    if stage.source == "interview":
        accounts += [Move("interview", person, world.deed.when) for person in people]
    drift_log = [Move("logs", *stage.drift_log)] if stage.catch.shifts_watch else []
    doors = [Move("logs", door, world.deed.when) for door in plan.doors_of[world.deed.scene]]
    _read(
        known,
        sources,
        [*(Move("gossip", person) for person in people), *searches, *doors, *drift_log, *accounts],
    )
    _read(known, sources, _logs_that_matter(world, known))
    if depth > 1:
        # An interview may bring back a window that the account left hazy.
        said = world.accounts
        hazy = [
            vaguely | bits(window for window, room in enumerate(told) if room < 0)
            for told, vaguely in zip(said.told, said.roundabout, strict=True)
        ]
        recalled = [members(windows & gaps) for windows, gaps in zip(said.recalled, hazy, strict=True)]
        _read(known, sources, _interviews(world, None if stage.blur or drift_log else recalled))
    return known


def _read(known: Deduction, sources: Sources, moves: Iterable[Move]) -> Deduction:
    for move in moves:
        if known.proved():
            break
        known.learn(sources.ask(move, known.done), move)
    return known


def _interviews(world: World, windows: Sequence[Sequence[int]] | None = None) -> list[Move]:
    """Those nearest the deed first, since they settle most."""
    when, people = world.deed.when, range(len(world.stage.people))
    asked = windows or [range(len(WINDOWS))] * len(people)
    moves = [Move("interview", person, window) for person in people for window in asked[person]]
    return sorted(moves, key=lambda move: abs(move.window - when))


def _logs_that_matter(world: World, known: Deduction) -> list[Move]:
    """Short of counting, a log tells only through the scene, a name, or an empty room near the deed."""
    stage, plan, scene = world.stage, known.plan, world.deed.scene
    near = {window + step for window in known.windows() for step in (-1, 0, 1)}
    claimed = world.deed.cover, world.deed.when
    logs = {(room, window) for room in members(stage.sensors) for window in near}
    logs -= {(path[window], window) for path in world.timeline for window in near}
    # An empty room tells only against somebody who claims it, or a way in or out that passes through it.
    logs = {log for log in logs if stage.blur or plan.next_door[scene] >> log[0] & 1 or log == claimed}
    logs |= {(scene, window) for window in range(len(WINDOWS)) if stage.sensors >> scene & 1}
    logs |= {(door, window) for door in plan.doors_of[scene] for window in near}
    for path, fobs in zip(world.timeline, world.records.fobs, strict=True):
        for window in members(fobs & ~1):
            if door := plan.door_between.get((path[window - 1], path[window])):
                logs.add((door, window))
    return [Move("logs", *log) for log in sorted(logs)]
