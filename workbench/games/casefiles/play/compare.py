"""What two pieces of evidence say when they are held side by side."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import only
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.play.view import MAP, Crosscheck, View
from workbench.games.casefiles.play.wording import Phrasebook, windows_text

SIGNALS = {
    "contradiction": "Direct contradiction",
    "hesitant_contradiction": "Contradiction, low confidence",
    "distance": "Too far to walk",
    "planted": "Planted",
    "too_clean": "Too clean",
    "same_rumour": "Two sources agree",
    "suspicious": "No contradiction, but suspicious",
    "no_claim": "No claim to contradict",
    "agree": "They agree",
    "undated": "Times unknown",
    "walkable": "It fits the map",
    "unrelated": "No connection",
}
"""Each signal's heading. A comparison gives the first that applies."""

_COMPARE_TOPIC = 10
Found = tuple[str, dict[str, Any]]


def compare(
    view: View, first: Exhibit, second: Exhibit | None, book: Phrasebook, turn: int | None = None
) -> Crosscheck:
    """With no `second`, the evidence is held against the map. `turn` picks the phrasing."""
    other = second or first
    found: list[Found] = [("unrelated", {})]
    for one, two in ((first, other), (other, first)):
        found += _about_places(view, one, two, book)
        if second:
            found += _about_things(view, one, two)
        if view.dated_facts(one) is None:
            found.append(("undated", {"person": book.names[one.clue.speaker]}))
    if not second:
        found = [item for item in found if item[0] in ("distance", "undated")] or [("walkable", {})]
    signal, values = min(found, key=lambda item: list(SIGNALS).index(item[0]))
    book.begin(
        _COMPARE_TOPIC, view.evidence.index(first) + view.evidence.index(other) if turn is None else turn
    )
    return Crosscheck(first.id, second.id if second else MAP, signal, book.say(signal, **values))


def _about_places(view: View, one: Exhibit, two: Exhibit, book: Phrasebook) -> Iterator[Found]:
    reach, unsure = view.stage.plan.reach, view.stage.unsure
    claims, _ = view.whereabouts_in(one)
    places, companies = view.whereabouts_in(two)
    for claim in claims:
        window, person, rooms, anchor = claim
        values = {"person": book.names[person], "when": WINDOWS[window], "room": book.rooms[anchor]}
        hesitant = any(item.clue.speaker == person and item.clue.confidence <= unsure for item in (one, two))
        clash = "hesitant_contradiction" if hesitant else "contradiction"
        if anchor < 0:
            if two.move and two.move.window == window:
                yield "no_claim", values
            continue
        for place in (place for place in places if place.person == person):
            if not reach[abs(place.window - window)][rooms] & place.rooms:
                between = windows_text(1 << window | 1 << place.window)
                yield (clash, values) if place.window == window else ("distance", {**values, "when": between})
            elif place.window == window and only(place.rooms) >= 0:
                yield "agree" if place.anchor == anchor else "suspicious", values
        for company in companies:
            if (company.window, company.room) == (window, anchor) and not company.people >> person & 1:
                yield clash if only(rooms) >= 0 else "suspicious", values


def _about_things(view: View, one: Exhibit, two: Exhibit) -> Iterator[Found]:
    stage = view.stage
    for fact, other in product(one.clue.facts, two.clue.facts):
        if type(fact) is type(other) is f.Rumour and fact.motive == other.motive:
            yield "same_rumour", {"motive": stage.motives[fact.motive].name}
        if type(fact) is f.Belonging and fact.conviction >= stage.spotless:
            owner = stage.people[fact.owner]
            values = {"person": owner.name, "belonging": owner.belonging}
            bags = [bag for bag in two.clue.facts if type(bag) is f.Bag]
            if bags and bags[0].rifled:
                yield "planted", values
            elif not bags and two.move and two.move.verb == "search":
                yield "too_clean", values
