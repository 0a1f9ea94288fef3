"""The person-by-window board: everything learned about who was where, with no conclusion drawn."""

from dataclasses import dataclass, field

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.play.view import View


@dataclass(slots=True)
class BoardNote:
    """One thing said about a person in a window. `trust` is `own`, `seen` or `logged`."""

    text: str
    trust: str
    sources: list[str] = field(default_factory=list)


_TRUST = ("own", "seen", "logged")


def board(view: View) -> list[list[list[BoardNote]]]:
    """For each person and window, the distinct things that the evidence says."""
    stage = view.stage
    cells: list[list[dict[str, BoardNote]]] = [[{} for _ in WINDOWS] for _ in stage.people]
    for item in view.evidence:
        speaker = item.clue.speaker
        for place in view.whereabouts_in(item)[0]:
            text = "?" if place.anchor < 0 else stage.rooms[place.anchor].name
            if place.anchor >= 0 and only(place.rooms) < 0:
                text = f"near {text}"
            trust = "logged" if speaker == f.NOBODY else "own" if speaker == place.person else "seen"
            entry = cells[place.person][place.window].setdefault(text, BoardNote(text, trust))
            entry.trust = max(entry.trust, trust, key=_TRUST.index)
            entry.sources.append(item.id)
    return [
        [[entry for entry in cell.values() if entry.text != "?" or len(cell) == 1] for cell in row]
        for row in cells
    ]


def window_notes(view: View) -> list[list[BoardNote]]:
    """For each window, what is known about rooms, sounds and the item."""
    notes: list[dict[str, BoardNote]] = [{} for _ in WINDOWS]
    for item in view.evidence:
        trust = "logged" if item.clue.speaker == f.NOBODY else "seen"
        for remarks, kind in ((_remarks(view, item), trust), (_asides(view, item), "logged")):
            for window, text in remarks:
                notes[window].setdefault(text, BoardNote(text, kind)).sources.append(item.id)
    return [list(window.values()) for window in notes]


def _remarks(view: View, item: Exhibit) -> list[tuple[int, str]]:
    rooms = [room.name for room in view.stage.rooms]
    facts, remarks = view.dated_facts(item) or [], []
    for fact in facts:
        if type(fact) is f.Motion:
            remarks.append((fact.window, f"{rooms[fact.room]} {'motion' if fact.moving else 'empty'}"))
        elif type(fact) is f.Strays:
            remarks += [(window, f"{rooms[fact.room]} empty") for window in members(fact.windows)]
        elif type(fact) is f.Heard:
            heard = f"heard in {rooms[fact.room]}" if fact.room >= 0 else f"quiet by {rooms[facts[0].anchor]}"
            remarks.append((fact.window, heard))
        elif type(fact) is f.Sighting and fact.present:
            remarks.append((fact.window, f"item in {rooms[fact.room]}"))
        elif type(fact) is f.Among:
            names = "/".join(view.stage.people[person].name for person in members(fact.people))
            remarks.append((fact.window, f"{fact.headcount} of {names} in {rooms[fact.room]}"))
    return remarks


def _asides(view: View, item: Exhibit) -> list[tuple[int, str]]:
    remarks = []
    for fact in item.clue.asides:
        if type(fact) is f.Untouched:
            remarks += [(window, "not then") for window in members(fact.windows)]
        elif type(fact) is f.Tip:
            remarks.append((fact.window, f"ask {view.stage.people[fact.witness].name}"))
    return remarks


def person_tags(view: View) -> list[list[str]]:
    """What the evidence has said about each person, in a word or two."""
    stage = view.stage
    tags: list[list[str]] = [[] for _ in stage.people]

    def tag(people: int, word: str) -> None:
        for person in members(people):
            if word not in tags[person]:
                tags[person].append(word)

    tag(1 << stage.reporter, "reported it")
    tag(stage.reluctant, "reluctant")
    if stage.twist_person >= 0:
        tag(1 << stage.twist_person, "wrong watch" if stage.catch.shifts_watch else "gossip first")
    rumours = set()
    for fact in (fact for item in view.evidence for fact in item.clue.facts):
        if type(fact) is f.Keys:
            tag(fact.people, "access")
        elif type(fact) is f.Named and fact.person >= 0:
            tag(1 << fact.person, "named")
        elif type(fact) is f.Smudge:
            tag(fact.people, "mark")
        elif type(fact) is f.Rumour:
            narrows = fact.motive in rumours and fact.people.bit_count() < len(stage.people)
            tag(fact.people if narrows else 0, "motive")
            rumours.add(fact.motive)
    return tags


def room_tags(view: View) -> list[str]:
    """The latest word on each room."""
    tags = ["dark" if view.stage.dark >> room & 1 else "" for room in range(len(view.stage.rooms))]
    candidates = view.stage.plan.everywhere
    for fact in (fact for item in view.evidence for fact in (*item.clue.facts, *item.clue.asides)):
        if type(fact) is f.LeftIn:
            candidates &= fact.rooms
        elif type(fact) is f.Scene:
            candidates, tags[fact.room] = 1 << fact.room, ""
        elif type(fact) is f.Undisturbed:
            candidates &= ~(1 << fact.room)
            tags[fact.room] = "searched"
        elif type(fact) is f.ItemFound:
            tags[fact.room] = "item here"
        elif type(fact) is f.Trail and tags[fact.room] != "item here":
            tags[fact.room] = "way in" if fact.offset < 0 else "way out"
    for room in members(candidates):
        word = "the scene" if only(candidates) >= 0 else "scene?"
        tags[room] = f"{word.removeprefix('the ')} dark" if tags[room] == "dark" else word
    return tags
