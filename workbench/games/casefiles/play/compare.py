"""What two pieces of evidence say when they are held side by side."""

from collections.abc import Container, Iterator
from itertools import product
from typing import NamedTuple

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members, only
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, WINDOWS
from workbench.games.casefiles.play.view import MAP, Crosscheck, View
from workbench.games.casefiles.play.wording import Phrasebook, spaced, windows_text

SIGNALS = {
    "contradiction": "Direct contradiction",
    "hesitant_contradiction": "Contradiction, low confidence",
    "distance": "Too far to walk",
    "unlogged": "The door disagrees",
    "planted": "Planted",
    "too_clean": "Too clean",
    "same_rumour": "Two sources agree",
    "suspicious": "No contradiction, but suspicious",
    "narrows": "That narrows it down",
    "no_claim": "No claim to contradict",
    "fits": "They fit together",
    "agree": "They agree",
    "undated": "Times unknown",
    "walkable": "It fits the map",
    "unrelated": "No clash",
}
"""Each signal's heading. A comparison gives the first that applies."""

CLASHES = ("contradiction", "hesitant_contradiction", "distance", "unlogged")
"""The signals that mean that somebody has said something false."""

_COMPARE_TOPIC = 10


class Found(NamedTuple):
    """A signal, with the claim that it is about and what the other evidence sets against that."""

    signal: str
    claim: f.Place | None = None
    counter: f.Place | f.Company | f.Among | None = None
    names: tuple[tuple[str, str], ...] = ()
    company: f.Company | None = None
    """Set where it is the claimant's company that is disputed, and not their room."""


def strongest(view: View, first: Exhibit, second: Exhibit | None, sayable: Container[str] = SIGNALS) -> Found:
    """What a comparison comes to. With no `second`, the evidence is held against the map."""
    other, found = second or first, [Found("unrelated")]
    for one, two in ((first, other), (other, first)):
        found += about_places(view, one, two)
        if second:
            found += _about_things(view, one, two)
        if view.dated_facts(one) is None:
            found.append(Found("undated", names=(("person", view.stage.people[one.clue.speaker].name),)))
    if not second:
        found = [item for item in found if item.signal in ("distance", "undated")] or [Found("walkable")]
    if "fits" not in sayable:  # The designs of two releases have one line for both.
        found = [item._replace(signal="suspicious") if item.signal == "fits" else item for item in found]
    found = [item for item in found if item.signal in sayable]
    if view.stage.unled:
        found.sort(key=lambda it: abs(it.claim.window - it.counter.window) if it.claim and it.counter else 0)
        if any(item.signal == "hesitant_contradiction" for item in found):
            # Where each denies the other's room, it is news that one of them was unsure.
            found = [item for item in found if item.signal != "contradiction"]
    return min(found, key=lambda item: list(SIGNALS).index(item.signal))


def compare(
    view: View, first: Exhibit, second: Exhibit | None, book: Phrasebook, turn: int | None = None
) -> Crosscheck:
    """`turn` picks the phrasing."""
    other = second or first
    signal, claim, counter, names, company = strongest(view, first, second, book.lines)
    values, windows = dict(names), bits(fact.window for fact in (claim, counter) if fact)
    book.begin(_COMPARE_TOPIC)
    if claim:
        values = {"person": book.names[claim.person], "room": book.rooms[claim.anchor]}
        values |= {"when": windows_text(windows), "one": book.clause(company or claim)}
        values["other"] = book.clause(counter or claim)
    if claim and signal == "narrows" and isinstance(counter, f.Among):
        left = counter.people ^ 1 << claim.person
        values["people"] = book.people(left, "and" if left.bit_count() == counter.headcount else "or")
        values |= {"room": book.rooms[counter.room], "when": WINDOWS[counter.window]}
    book.begin(
        _COMPARE_TOPIC, view.evidence.index(first) + view.evidence.index(other) if turn is None else turn
    )
    text = book.say("narrows_far" if signal == "narrows" and only(windows) < 0 else signal, **values)
    muddled = view.stage.twist_person
    if claim and view.stage.catch.shifts_watch and muddled in (first.clue.speaker, other.clue.speaker):
        text = spaced(text, book.say("lie_watch", person=book.names[muddled]))
    return Crosscheck(first.id, second.id if second else MAP, signal, text, windows)


def about_places(view: View, one: Exhibit, two: Exhibit) -> Iterator[Found]:
    """What `two` makes of each place that `one` gives for somebody."""
    reach, unsure = view.stage.plan.reach, view.stage.unsure
    claims, _ = view.whereabouts_in(one)
    places, companies = view.whereabouts_in(two)
    accounts = [item for item in (one, two) if item.move and item.move.verb == "whereabouts"]
    for fact in view.dated_facts(two) or ():
        if type(fact) is f.Among and one is not two:
            yield from _narrowed(view, claims, fact)
            yield from _outnumbered(view, one, fact)
        elif type(fact) is f.Passages:
            yield from _unlogged(view, claims, fact)
    for claim in claims:
        window, person, rooms, anchor = claim
        # Whoever names a companion in their own account is the one whose word is being tested.
        tested = [item for item in accounts if item.clue.speaker != person] or [
            item for item in (one, two) if item.clue.speaker == person
        ]
        hesitant = any(item.clue.confidence <= unsure for item in tested)
        clash = "hesitant_contradiction" if hesitant else "contradiction"
        if anchor < 0:
            if two.move and two.move.window == window:
                seen = (place for place in places if place[:2] == claim[:2] and place.anchor >= 0)
                yield Found("no_claim", claim, next(seen, None))
            continue
        for place in (place for place in places if place.person == person):
            if not reach[abs(place.window - window)][rooms] & place.rooms:
                yield Found(clash if place.window == window else "distance", claim, place)
            elif place.window == window and only(place.rooms) >= 0:
                yield Found("agree" if place.anchor == anchor else "fits", claim, place)
        for company in companies:
            if (company.window, company.room) == (window, anchor) and not company.people >> person & 1:
                yield Found(clash if only(rooms) >= 0 else _hedge(view, claim, places), claim, company)


def _hedge(view: View, claim: f.Place, places: list[f.Place]) -> str:
    """Somebody was not in the room that they said they were near. It matters if that may leave the scene."""
    is_placed = any(place[:2] == claim[:2] and only(place.rooms) >= 0 for place in places)
    is_near = claim.window in INCIDENT_WINDOWS and (claim.rooms ^ 1 << claim.anchor) & view.briefed_rooms
    return "suspicious" if is_near and not is_placed else "fits"


def _narrowed(view: View, claims: list[f.Place], seen: f.Among) -> Iterator[Found]:
    """Claims that take one of several people out of the room in which somebody was seen."""
    for claim in sorted(claims, key=lambda claim: abs(claim.window - seen.window)):
        reach = view.stage.plan.reach[abs(claim.window - seen.window)][claim.rooms]
        if claim.person in members(seen.people) and not reach >> seen.room & 1:
            yield Found(
                "narrows" if seen.people.bit_count() > seen.headcount else "contradiction", claim, seen
            )


def _outnumbered(view: View, account: Exhibit, seen: f.Among) -> Iterator[Found]:
    """A speaker's list of who was in their room, which lacks somebody who was seen there."""
    claims, companies = view.whereabouts_in(account)
    for company in companies if view.stage.unled else ():
        own = f.Place(company.window, account.clue.speaker, 1 << company.room, company.room)
        if (
            own in claims
            and company[:2] == seen[:2]
            and (company.people & seen.people).bit_count() < seen.headcount
        ):
            hesitant = account.clue.confidence <= view.stage.unsure
            yield Found("hesitant_contradiction" if hesitant else "contradiction", own, seen, company=company)


def _unlogged(view: View, claims: list[f.Place], log: f.Passages) -> Iterator[Found]:
    """Claims to have come through a door whose log has nobody who could be that person."""
    plan = view.stage.plan
    ends = plan.doors[log.device - plan.size]
    for start, end in (ends, ends[::-1]):
        for claim in claims:
            came_from = f.Place(log.window - 1, claim.person, 1 << start, start)
            is_walk = (claim.window, claim.rooms) == (log.window, 1 << end) and came_from in claims
            if is_walk and not {(claim.person, end), (f.NOBODY, end)} & {*log.crossings}:
                yield Found("unlogged", claim, came_from)


def _about_things(view: View, one: Exhibit, two: Exhibit) -> Iterator[Found]:
    stage = view.stage
    for fact, other in product(one.clue.facts, two.clue.facts):
        if type(fact) is type(other) is f.Rumour and fact.motive == other.motive:
            yield Found("same_rumour", names=(("motive", stage.motives[fact.motive].name),))
        if type(fact) is f.Belonging and fact.conviction >= stage.spotless:
            owner = stage.people[fact.owner]
            names = (("person", owner.name), ("belonging", owner.belonging))
            bags = [bag for bag in two.clue.facts if type(bag) is f.Bag]
            if bags and bags[0].rifled:
                yield Found("planted", names=names)
            elif not bags and two.move and two.move.verb == "search":
                yield Found("too_clean", names=names)
