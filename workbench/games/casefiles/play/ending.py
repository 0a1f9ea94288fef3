"""The verdict's last word: whether this player heard the cover story, and what gives it away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.play.compare import about_places
from workbench.games.casefiles.play.findings import findings_of
from workbench.games.casefiles.play.view import View
from workbench.games.casefiles.play.wording import Narrator

_ENDING_TOPIC = 11
_PLAINEST_FIRST = (None, "lie_leaves_out", "lie_too_far")


class _Flaw(NamedTuple):
    account: Exhibit
    item: Exhibit
    fact: f.Place | f.Company
    line: str | None
    """Says how the fact tells against the account, where that needs saying."""


class Ending(NamedTuple):
    cited: tuple[Exhibit, ...]
    text: str


def ending_for(world: World, view: View, book: Narrator) -> Ending:
    """The first that cites nothing but the notebook."""
    held = {(item.move, item.clue.facts): item for item in view.evidence}
    every = [finding.exhibit for finding in findings_of(world, book)]
    return next(
        Ending(tuple(held[key] for key in keys), text)
        for cited, text in endings(world, view, every, book)
        if held.keys() >= {*(keys := [(item.move, item.clue.facts) for item in cited])}
    )


def endings(world: World, view: View, every: Sequence[Exhibit], book: Narrator) -> list[Ending]:
    """One for each part of `every` finding that a player may hold, from the most to nothing."""
    view = replace(view, notes=tuple(item for item in every if f.Drift in map(type, item.clue.facts)))
    accounts = [
        item
        for item in every
        if item.clue.speaker in world.deed.culprits
        and any(place.window == world.deed.when for place in view.whereabouts_in(item)[0])
    ]
    flaws = [flaw for account in accounts for item in every for flaw in _flaws(world, view, account, item)]
    flaws.sort(key=lambda flaw: _PLAINEST_FIRST.index(flaw.line))
    plainest = {flaw.account: flaw for flaw in reversed(flaws)}
    told: dict[tuple[Exhibit, ...], str] = {}
    for account, flaw, is_found in (
        *((flaw.account, flaw, True) for flaw in flaws),
        *((account, plainest.get(account), False) for account in accounts),
        *((None, flaw, True) for flaw in flaws if flaw.item not in accounts),
        (None, next(iter(flaws), None), False),
    ):
        cited = tuple(dict.fromkeys(filter(None, (account, flaw.item if flaw and is_found else None))))
        if cited not in told:
            told[cited] = _text(world, book, account, flaw, is_found)
    return [Ending(*pair) for pair in told.items()]


def _flaws(world: World, view: View, account: Exhibit, item: Exhibit) -> Iterator[_Flaw]:
    """What `item` truly says against the cover story in `account`."""
    when, guilty = world.deed.when, world.deed.culprits
    if item.clue.confidence < world.stage.blur:
        return
    is_lying = item.clue.speaker in guilty
    for signal, claim, counter, _ in about_places(view, account, item):
        is_story = claim and claim.window == when and claim.person in guilty
        if is_story and counter and signal != "agree" and not (is_lying and counter.window == when):
            yield _Flaw(account, item, counter, "lie_too_far" if signal == "distance" else None)
    for signal, claim, counter, _ in () if is_lying else about_places(view, item, account):
        if claim and type(counter) is f.Company and counter.window == when and signal != "suspicious":
            yield _Flaw(account, item, claim, "lie_leaves_out")


def _text(world: World, book: Narrator, account: Exhibit | None, flaw: _Flaw | None, is_found: bool) -> str:
    stage, deed = world.stage, world.deed
    book.begin(_ENDING_TOPIC)
    who = book.people(1 << account.clue.speaker if account else bits(deed.culprits), "or")
    heard = book.say("lie_heard" if account else "lie_unheard", person=who, when=WINDOWS[deed.when])
    if flaw is None:
        parts = [heard, book.say("lie_unbroken")]
    else:
        clause = (
            book.phrase(flaw.line, clause=book.clause(flaw.fact)) if flaw.line else book.clause(flaw.fact)
        )
        line = "lie_broken" if is_found else "lie_missed"
        parts = [heard, book.say(line, clause=clause, source=_source(book, flaw.item))]
    speakers = [item.clue.speaker for item in (account, flaw.item if flaw and is_found else None) if item]
    if stage.catch.shifts_watch and stage.twist_person in speakers:
        parts.append(book.say("lie_watch", person=book.names[stage.twist_person]))
    return " ".join(parts)


def _source(book: Narrator, item: Exhibit) -> str:
    if item.clue.speaker != f.NOBODY or item.move is None:
        return book.names[item.clue.speaker]
    return f"the {(book.devices if item.move.verb == 'logs' else book.rooms)[item.move.target]}"
