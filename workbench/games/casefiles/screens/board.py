"""The person-by-window board: everything learned about who was where, with no conclusion drawn."""

import re
from dataclasses import dataclass, field
from itertools import product

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members, only
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, WINDOWS
from workbench.games.casefiles.play.accusation import Ruling
from workbench.games.casefiles.play.compare import CLASHES
from workbench.games.casefiles.play.view import View


@dataclass(slots=True)
class BoardNote:
    """One thing said about a person in a window. `trust` is `own`, `seen` or `logged`."""

    text: str
    trust: str
    sources: list[str] = field(default_factory=list)
    witnesses: list[str] = field(default_factory=list)
    """Whose word it rests on, since a witness may be the liar."""


def board(view: View) -> list[list[list[BoardNote]]]:
    """For each person and window, the distinct things that the evidence says."""
    stage = view.stage
    cells: list[list[dict[str, BoardNote]]] = [[{} for _ in WINDOWS] for _ in stage.people]
    for item in view.evidence:
        speaker = item.clue.speaker
        places, companies = view.whereabouts_in(item)
        for place in places:
            text = "?" if place.anchor < 0 else stage.rooms[place.anchor].name
            if place.anchor >= 0 and only(place.rooms) < 0:
                text = f"near {text}"
            if speaker == place.person and companies:
                others = names_of(view, companies[0].people & ~(1 << speaker))
                text += f" with {', '.join(others)}" if others else " alone"
            trust = "logged" if speaker == f.NOBODY else "own" if speaker == place.person else "seen"
            entry = cells[place.person][place.window].setdefault(f"{text} {trust}", BoardNote(text, trust))
            entry.sources.append(item.id)
            if trust == "seen" and stage.people[speaker].name not in entry.witnesses:
                entry.witnesses.append(stage.people[speaker].name)
    return [[[entry for entry in cell.values() if _adds(entry, cell)] for cell in row] for row in cells]


def _adds(entry: BoardNote, cell: dict[str, BoardNote]) -> bool:
    """Whether somebody's own word says anything that a fuller answer of theirs does not."""
    start = "" if entry.text == "?" else f"{entry.text} "
    fuller = [other for other in cell.values() if other is not entry and other.text.startswith(start)]
    return entry.trust != "own" or not any(other.trust == "own" for other in fuller)


def names_of(view: View, people: int) -> list[str]:
    return [view.stage.people[person].name for person in members(people)]


def window_notes(view: View) -> list[list[BoardNote]]:
    """For each window, what is known about rooms, sounds and the item."""
    notes: list[dict[str, BoardNote]] = [{} for _ in WINDOWS]
    for item in view.evidence:
        trust = "logged" if item.clue.speaker == f.NOBODY else "seen"
        for remarks, kind in ((_remarks(view, item), trust), (_asides(view, item), "logged")):
            for window, text in remarks:
                note = notes[window].setdefault(text, BoardNote(text, kind))
                note.sources.append(item.id)
                note.witnesses += names_of(view, 1 << item.clue.speaker if kind == "seen" else 0)
    return [list(window.values()) for window in notes]


def _remarks(view: View, item: Exhibit) -> list[tuple[int, str]]:
    rooms = [room.name for room in view.stage.rooms]
    facts, remarks, scenes = view.dated_facts(item) or (), [], _scenes(view)
    for fact in facts:
        if type(fact) is f.Motion:
            remarks.append((fact.window, f"{rooms[fact.room]} {'motion' if fact.moving else 'empty'}"))
        elif type(fact) is f.Strays:
            remarks += [(window, f"{rooms[fact.room]} empty") for window in members(fact.windows)]
        elif type(fact) is f.Happened and item.move:
            remarks += [(window, "not then") for window in members(bits(INCIDENT_WINDOWS) ^ fact.windows)]
        elif type(fact) is f.Heard and fact.earshot & scenes:
            heard = "heard it go" if fact.room >= 0 else f"quiet next to {rooms[facts[0].anchor]}"
            remarks.append((fact.window, heard))
        elif type(fact) is f.Sighting and scenes >> fact.room & 1:
            remarks.append((fact.window, f"item {'still' if fact.present else 'not'} in {rooms[fact.room]}"))
        elif type(fact) is f.Among:
            names = names_of(view, fact.people)
            who = " or ".join(names) if fact.headcount == 1 else f"{fact.headcount} of {', '.join(names)}"
            remarks.append((fact.window, f"{who} in {rooms[fact.room]}"))
        elif type(fact) is f.Together:
            remarks.append(
                (fact.window, " with ".join(names_of(view, 1 << item.clue.speaker | 1 << fact.person)))
            )
        elif type(fact) is f.Passages:
            ends = view.stage.plan.doors[fact.device - len(rooms)]
            for start, end in (ends, ends[::-1]):
                count = sum(room == end for _, room in fact.crossings)
                remarks += [(fact.window, f"{count} from {rooms[start]} to {rooms[end]}")] * bool(count)
            remarks += [(fact.window, f"{rooms[ends[0]]}–{rooms[ends[1]]} shut")] * (not fact.crossings)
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
    if stage.twist_person >= 0 and stage.catch.shifts_watch:
        tag(1 << stage.twist_person, "wrong watch")
    elif stage.twist_person >= 0 and f.Move("gossip", stage.twist_person) not in view.done:
        tag(1 << stage.twist_person, "gossip first")
    rumours = set()
    for fact in (fact for item in view.evidence for fact in item.clue.facts):
        if type(fact) is f.Keys:
            tag(fact.people, "access")
        elif type(fact) is f.Named and fact.person >= 0:
            tag(1 << fact.person, "named")
        elif type(fact) is f.Smudge:
            tag(fact.people, "fits mark")
        elif type(fact) is f.Rumour:
            narrows = fact.motive in rumours and fact.people.bit_count() < len(stage.people)
            tag(fact.people if narrows else 0, "motive")
            rumours.add(fact.motive)
    return tags


def _scenes(view: View) -> int:
    """The rooms that may be the scene, going by what has been said of that outright."""
    rooms = view.stage.plan.everywhere
    for fact in (fact for item in view.evidence for fact in (*item.clue.facts, *item.clue.asides)):
        if type(fact) is f.LeftIn:
            rooms &= fact.rooms
        elif type(fact) in (f.Scene, f.Undisturbed):
            rooms &= 1 << fact.room if type(fact) is f.Scene else ~(1 << fact.room)
    return rooms


def room_tags(view: View) -> list[list[str]]:
    """The latest word on each room."""
    tags = ["dark" if view.stage.dark >> room & 1 else "" for room in range(len(view.stage.rooms))]
    candidates = _scenes(view)
    for fact in (fact for item in view.evidence for fact in item.clue.facts):
        if type(fact) in (f.Scene, f.Undisturbed):
            tags[fact.room] = "searched"
        elif type(fact) is f.ItemFound:
            tags[fact.room] = "item here"
        elif type(fact) is f.Trail and tags[fact.room] != "item here":
            tags[fact.room] = "way in" if fact.offset < 0 else "way out"
    for room in members(candidates):
        word = "the scene" if only(candidates) >= 0 else "scene?"
        tags[room] = f"{word.removeprefix('the ')} dark" if tags[room] == "dark" else word
    return [[tag] for tag in tags]


def said_to_be_in(view: View, window: int) -> list[list[str]]:
    """For each room, whoever any evidence puts there. Once the case is closed, whoever was there."""
    if view.verdict:
        places = [(person, 1 << path[window]) for person, path in enumerate(view.verdict.timeline)]
    else:
        places = [it[1:3] for item in view.evidence for it in view.whereabouts_in(item)[0] if it[0] == window]
    return [
        names_of(view, bits(person for person, rooms in places if rooms == 1 << room))
        for room in range(len(view.stage.rooms))
    ]


def route_tags(verdict: Ruling, rooms: int) -> list[list[str]]:
    """Where the guilty really went, and the room of their cover story if the player heard it."""
    deed, kind = verdict.deed, verdict.recipe.kind
    tags: list[list[str]] = [[] for _ in range(rooms)]
    tags[deed.before].append(f"{WINDOWS[deed.when - 1]}: before")
    tags[deed.scene].append(f"★ {WINDOWS[deed.when]}")
    tags[deed.after].append(f"{WINDOWS[deed.when + 1]}: after")
    tags[deed.cover] += ["cover story"] * bool(verdict.cited and not verdict.recipe.liar_model.blank)
    tags[deed.resting] += ["item here"] * kind.harmless
    return tags


def flagged(view: View) -> set[tuple[str, int]]:
    """The evidence and windows of each clash that the player has found, or that the verdict cites."""
    if view.verdict:
        return set(product(view.verdict.cited, members(view.verdict.lie_windows)))
    clashes = [check for check in view.comparisons if check.signal in CLASHES]
    return {
        pair for check in clashes for pair in product((check.first, check.second), members(check.windows))
    }


def mention(name: str = "", windows: int = 0) -> re.Pattern[str]:
    """Finds the name, or one of the windows, also within a span such as W2–W4."""
    spans = [f"W[1-{window + 1}](–| to )W[{window + 1}-6]|{WINDOWS[window]}" for window in members(windows)]
    return re.compile(rf"(?<!\w)({'|'.join([re.escape(name)] * bool(name) + spans) or '(?!)'})(?!\w)", re.I)


def grouped(view: View, name: str, window: int) -> dict[str, list[Exhibit]]:
    """The notebook under headings, with what speaks of a person, room or window first. None is left out."""
    when = WINDOWS[window] if window >= 0 else ""
    headings = f"About {' in '.join(filter(None, (name, when)))}", f"Also about {when}", "Everything else"
    groups: dict[str, list[Exhibit]] = {heading: [] for heading in headings}
    for item in (item for item in reversed(view.evidence) if item.move):
        dated = [getattr(fact, "window", None) for fact in view.dated_facts(item) or ()]
        words = f"{item.title} {item.text}"
        is_then = window < 0 or window in dated or mention(windows=1 << window).search(words)
        is_named = not name or mention(name.removeprefix("the ")).search(words)
        groups[headings[0 if is_then and is_named else 1 if is_then and when else 2]].append(item)
    return groups
