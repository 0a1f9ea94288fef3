"""The rules of deduction with no bit tricks or running state: each hypothesis meets all the facts."""

from itertools import combinations, permutations

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.variations import SHAPES

LOOKS = {"false_alarm": "gentle", "constraint": "wiped", "collusion": "pair"}
CLOSER_LOOKS = {**LOOKS, "two_step": "rigged"}


def as_set(held):
    return {number for number in range(16) if held >> number & 1}


def hypotheses(stage):
    people = range(len(stage.people))
    for shape in SHAPES:
        for culprits in combinations(people, 2 if shape == "collusion" else 1):
            for when in (1, 2, 3, 4):
                for effect in (when + 1, when + 2) if shape == "two_step" else (when,):
                    if effect <= 4 and (stage.reporter in culprits) == (shape == "inside_job"):
                        yield from ((shape, culprits, when, effect, room) for room in range(len(stage.rooms)))


def surviving(stage, clues):
    drifts = [fact.shift for clue in clues for fact in clue.facts if type(fact) is f.Drift]
    told = [(f.NOBODY, fact) for clue in clues for fact in clue.asides]
    for clue in clues:
        muddled = stage.twist == "time_confusion" and clue.speaker == stage.twist_person
        if clue.confidence < stage.blur or (muddled and not drifts):
            continue
        for fact in clue.facts:
            if type(fact) is not f.Remark:
                dated = fact._replace(window=fact.window + drifts[0]) if muddled else fact
                if not muddled or 0 <= dated.window <= 5:
                    told.append((clue.speaker, dated))
    return {hypothesis for hypothesis in hypotheses(stage) if stands(stage, hypothesis, told)}


def stands(stage, hypothesis, told):
    _, culprits, when, _, scene = hypothesis
    believed = []
    for speaker, fact in told:
        if not (speaker in culprits and fact.window == when):
            believed.append((speaker, fact))
        elif type(fact) is f.Place and fact.person == speaker and as_set(fact.rooms) == {scene}:
            return False
    facts = [fact for _, fact in believed]
    return (
        all(fits(stage, hypothesis, speaker, fact) for speaker, fact in believed)
        and fits_together(stage, hypothesis, facts)
        and entries_fit(stage, hypothesis, facts)
        and places_fit(stage, hypothesis, facts)
        and counts_fit(stage, hypothesis, facts)
    )


def fits(stage, hypothesis, speaker, fact):
    shape, culprits, when, effect, scene = hypothesis
    rules = {
        f.OpenShapes: lambda: shape in fact.shapes,
        f.Named: lambda: (
            shape != "reverse"
            if fact.person < 0
            else shape == "frame_job" or (shape, culprits) == ("reverse", (fact.person,))
        ),
        f.Keys: lambda: set(culprits) <= as_set(fact.people) if fact.people else shape != "constraint",
        f.LeftIn: lambda: scene in as_set(fact.rooms),
        f.Happened: lambda: (effect in as_set(fact.windows)) != (fact.reported and shape == "inside_job"),
        f.Together: lambda: not (fact.window == when and fact.person in culprits),
        f.Heard: lambda: (
            (effect, scene) == (fact.window, fact.room)
            if fact.room >= 0
            else not (effect == fact.window and scene in as_set(fact.earshot))
        ),
        f.Sighting: lambda: fact.present == (scene == fact.room and fact.window < effect),
        f.Scene: lambda: (
            scene == fact.room
            and fact.look
            == (CLOSER_LOOKS.get(shape, "by_hand") if stage.has_rivals else LOOKS.get(shape, "one"))
            and (fact.owner >= 0 or shape != "frame_job")
        ),
        f.Untouched: lambda: when not in as_set(fact.windows),
        f.Undisturbed: lambda: scene != fact.room,
        f.Tool: lambda: shape != "false_alarm",
        f.Smudge: lambda: set(culprits) <= as_set(fact.people),
        f.Belonging: lambda: shape != "frame_job" or fact.conviction >= stage.spotless,
        f.Bag: lambda: fact.rifled == (shape == "frame_job"),
        f.Trail: lambda: stage.plan.distance[scene][fact.room] == 1,
        f.ItemFound: lambda: fact.note == (shape == "false_alarm"),
    }
    return rules.get(type(fact), lambda: True)()


def of_kind(facts, kind):
    return [fact for fact in facts if type(fact) is kind]


def human_motion(stage, facts):
    strays = {fact.room: as_set(fact.windows) for fact in of_kind(facts, f.Strays)}
    return [
        (window, room)
        for window, room, moving in of_kind(facts, f.Motion)
        if moving and (not stage.ghosts or window not in strays.get(room, {window}))
    ]


def fits_together(stage, hypothesis, facts):
    shape, culprits, when, effect, scene = hypothesis
    for one, other in combinations(of_kind(facts, f.Rumour), 2):
        if one == other and shape != "false_alarm" and not set(culprits) <= as_set(one.people):
            return False
    if any(room == scene and when < window <= effect for window, room in human_motion(stage, facts)):
        return False
    framed = {fact.owner for fact in of_kind(facts, f.Belonging) + of_kind(facts, f.Bag)}
    framed |= {fact.person for fact in of_kind(facts, f.Named) if fact.person >= 0}
    return shape != "frame_job" or (len(framed) <= 1 and not framed & set(culprits))


def entries_fit(stage, hypothesis, facts):
    _, culprits, when, _, scene = hypothesis
    doors = set(stage.plan.doors_of[scene])
    logs = [log for log in of_kind(facts, f.Passages) if log.window == when and log.device in doors]
    if stage.twist == "locked_room" or {log.device for log in logs} != doors:
        return True
    entered = {person for log in logs for person, room in log.crossings if room == scene}
    return f.NOBODY in entered or set(culprits) <= entered


def rolls_and_places(stage, facts):
    rolls = [(fact.window, fact.room, as_set(fact.people)) for fact in of_kind(facts, f.Company)]
    rolls += [(fact.window, fact.room, set()) for fact in of_kind(facts, f.Motion) if not fact.moving]
    rolls += [
        (window, fact.room, set()) for fact in of_kind(facts, f.Strays) for window in as_set(fact.windows)
    ]
    places = [(fact.person, fact.window, as_set(fact.rooms)) for fact in of_kind(facts, f.Place)]
    places += [(person, window, {room}) for window, room, people in rolls for person in people]
    for log in of_kind(facts, f.Passages):
        ends = set(stage.plan.doors[log.device - len(stage.rooms)])
        for person, room in log.crossings:
            places += (
                [(person, log.window, {room}), (person, log.window - 1, ends - {room})] if person >= 0 else []
            )
    return rolls, places


def ways(stage, hypothesis, facts, offset):
    """The rooms that the door logs leave the guilty to come from (-1) or leave by (1)."""
    _, _, when, _, scene = hypothesis
    left = set(stage.plan.neighbours[scene])
    if not stage.has_rivals or (offset < 0 and stage.twist == "locked_room"):
        return left
    for log in of_kind(facts, f.Passages):
        ends = set(stage.plan.doors[log.device - len(stage.rooms)])
        if scene in ends and log.window == when + (offset > 0):
            (across,) = ends - {scene}
            used = any(room == (scene if offset < 0 else across) for _, room in log.crossings)
            left = left & {across} if used else left - {across}
    return left


def ways_fit(stage, hypothesis, facts, rolls, places):
    _, culprits, when, _, scene = hypothesis
    for offset in (-1, 1):
        left = ways(stage, hypothesis, facts, offset)
        read = any(
            log.window == when + (offset > 0) and log.device in stage.plan.doors_of[scene]
            for log in of_kind(facts, f.Passages)
        )
        if not (stage.has_rivals and read) or (offset < 0 and stage.twist == "locked_room"):
            continue
        there = [rooms for person, at, rooms in places if person in culprits and at == when + offset]
        others = [room for at, room, people in rolls if at == when + offset and not set(culprits) <= people]
        if not left or any(not rooms & left for rooms in there) or any(left == {room} for room in others):
            return False
    return True


def counts_fit(stage, hypothesis, facts):
    if not stage.has_rivals:
        return True
    everyone, places = range(len(stage.people)), rolls_and_places(stage, facts)[1]
    counts = [
        (fact.window, fact.room, as_set(fact.people), fact.headcount) for fact in of_kind(facts, f.Among)
    ]
    counts += [(window, room, everyone, 1) for window, room in human_motion(stage, facts)]
    for window, device, crossings in of_kind(facts, f.Passages):
        for start, end in permutations(stage.plan.doors[device - len(stage.rooms)]) if window else ():
            logged = sum(room == end for _, room in crossings)
            said = [
                (one, window - 1, {start}) in places and (one, window, {end}) in places for one in everyone
            ]
            unlogged = stage.twist == "locked_room" and (window, end) == (hypothesis[2], hypothesis[4])
            if sum(said) > logged and not unlogged:
                return False
            counts += [(window - 1, start, everyone, logged), (window, end, everyone, logged)] * bool(logged)
    return all(
        sum(places_fit(stage, hypothesis, [*facts, f.Place(window, one, 1 << room, room)]) for one in people)
        >= headcount
        for window, room, people, headcount in counts
    )


def places_fit(stage, hypothesis, facts):
    _, culprits, when, effect, scene = hypothesis
    distance, (rolls, places) = stage.plan.distance, rolls_and_places(stage, facts)
    if not ways_fit(stage, hypothesis, facts, rolls, places):
        return False
    needed = {when: {scene}}
    for offset in (-1, 1):
        trails = {trail.room for trail in of_kind(facts, f.Trail) if trail.offset == offset}
        needed[when + offset] = trails or set(stage.plan.neighbours[scene])
        if any(
            window == when + offset and room in trails and not set(culprits) <= people
            for window, room, people in rolls
        ):
            return False
    if any((window, room) == (when, scene) and not people for window, room, people in rolls):
        return False
    for person, window, rooms in places:
        if person in culprits and not rooms & needed.get(window, rooms):
            return False
        if person in culprits and min(distance[room][scene] for room in rooms) > abs(window - when):
            return False
        if rooms == {scene} and (when < window <= effect or (window == when and person not in culprits)):
            return False
        if any(window == at and rooms == {room} and person not in people for at, room, people in rolls):
            return False
    return not any(
        one[0] == other[0] and min(distance[a][b] for a in one[2] for b in other[2]) > abs(one[1] - other[1])
        for one, other in combinations(places, 2)
    )
