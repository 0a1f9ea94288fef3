"""What the verdict says of this player's notebook: the cover story, what broke it, and what was ruled out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.engine.words import joined
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.play.accusation import Cards, Clearing, Step
from workbench.games.casefiles.play.compare import CLASHES, about_places
from workbench.games.casefiles.play.view import View
from workbench.games.casefiles.play.wording import Narrator, names_of_move, spaced, windows_text

_ENDING_TOPIC = 11
_MOST_NAMED = 3
_PLAINEST_FIRST = ("", "lie_leaves_out", "lie_too_far", "lie_unlogged")


class Ending(NamedTuple):
    cited: tuple[Exhibit, ...]
    """The account, if it was heard, and then what breaks it."""
    text: str
    windows: int
    """Those that the text speaks of."""


class _Flaw(NamedTuple):
    account: Exhibit
    item: Exhibit
    fact: f.Place | f.Company | f.Among
    line: str = ""
    """Says how the fact tells against the account, where that needs saying."""


def endings(world: World, view: View, found: Sequence[Exhibit], book: Narrator) -> Iterator[Ending]:
    """From the one that cites most of what was `found` to the one that cites nothing."""
    # The case is closed, so a wrong watch is put right whether or not the player did so.
    view = replace(view, notes=(Exhibit("", "", "", f.Clue((f.Drift(world.accounts.drift),))),))
    found = sorted((item for item in found if item.move), key=lambda item: (item.move, len(item.clue.facts)))
    accounts = [
        item
        for item in found
        if item.clue.speaker in world.deed.culprits
        and any(place.window == world.deed.when for place in view.whereabouts_in(item)[0])
    ]
    flaws = [flaw for account in accounts for item in found for flaw in _flaws(world, view, account, item)]
    flaws.sort(key=lambda flaw: (_PLAINEST_FIRST.index(flaw.line), abs(flaw.fact.window - world.deed.when)))
    told = set()
    for account, flaw in (
        *((flaw.account, flaw) for flaw in flaws),
        *((account, None) for account in (*accounts, None)),
    ):
        cited = tuple(dict.fromkeys(filter(None, (account, flaw and flaw.item))))
        if cited not in told:
            told.add(cited)
            windows = 1 << world.deed.when | (1 << flaw.fact.window if flaw else 0)
            yield Ending(cited, _text(world, book, account, flaw), windows)


def _flaws(world: World, view: View, account: Exhibit, item: Exhibit) -> Iterator[_Flaw]:
    """What `item` truly says against the cover story in `account`."""
    deed = world.deed
    if item.clue.confidence < world.stage.blur:
        return
    is_lying = item.clue.speaker in deed.culprits
    for signal, claim, counter, *_ in about_places(view, account, item):
        if not claim:
            continue
        if signal == "unlogged" and deed.when in (claim.window - 1, claim.window):
            yield _Flaw(account, item, claim, "lie_unlogged")
            continue
        is_against = signal in CLASHES or (
            signal in ("no_claim", "suspicious", "fits") and claim.person in deed.culprits
        )
        if (
            is_against
            and counter
            and claim.window == deed.when
            and not (is_lying and counter[0] == deed.when)
        ):
            yield _Flaw(account, item, counter, "lie_too_far" if signal == "distance" else "")
    if is_lying:
        return
    for signal, claim, counter, *_ in about_places(view, item, account):
        if claim and type(counter) is f.Company and counter.window == deed.when and signal in CLASHES:
            yield _Flaw(account, item, claim, "lie_leaves_out")
    for fact in view.dated_facts(item) or () if world.recipe.liar_model.evasive else ():
        if type(fact) is f.Among and (fact.window, fact.room, fact.headcount) == (deed.when, deed.scene, 1):
            yield _Flaw(account, item, fact)


def _text(world: World, book: Narrator, account: Exhibit | None, flaw: _Flaw | None) -> str:
    stage, deed, when = world.stage, world.deed, WINDOWS[world.deed.when]
    book.begin(_ENDING_TOPIC)
    speakers = bits([account.clue.speaker] if account else deed.culprits)
    who, kind = book.people(speakers, "or"), "gap" if world.recipe.liar_model.evasive else "lie"
    if account is None:
        parts = [book.say("lie_unheard", person=who, when=when)]
    else:
        rooms = {"room": book.rooms[deed.cover], "scene": book.rooms[deed.scene]}
        parts = [book.say(f"heard_{world.recipe.liar}", person=who, when=when, **rooms)]
        if flaw:
            clause = book.clause(flaw.fact)
            if flaw.line:
                clause = book.phrase(flaw.line, clause=clause, when=WINDOWS[flaw.fact.window])
            line = "lie_own" if flaw.item.clue.speaker == account.clue.speaker else f"{kind}_broken"
            parts.append(book.say(line, clause=clause, source=_source(book, flaw.item), person=who))
            speakers |= 1 << flaw.item.clue.speaker if flaw.item.clue.speaker != f.NOBODY else 0
        else:
            parts.append(book.say(f"{kind}_unbroken"))
    if account and stage.catch.shifts_watch and speakers >> stage.twist_person & 1:
        parts.append(book.say("lie_watch", person=book.names[stage.twist_person]))
    return spaced(*parts)


def what_was_ruled_out(
    world: World,
    steps: Sequence[Step],
    people: Iterable[Clearing],
    windows: Iterable[tuple[int, Cards]],
    book: Narrator,
) -> str:
    book.begin(_ENDING_TOPIC)
    kind, last = world.recipe.kind, steps[-1]
    if kind.hides_culprit:
        parts = _people_cleared(world, last, people, book)
    else:
        parts = _times_cleared(world, last, windows, book)
    rumours = (fact for step in steps for fact in step.evidence.clue.facts if type(fact) is f.Rumour)
    if not kind.harmless and all(rumour.motive != world.deed.motive for rumour in rumours):
        parts.append(book.say("motive_unheard"))
    return spaced(*parts)


def _people_cleared(world: World, last: Step, clearings: Iterable[Clearing], book: Narrator) -> list[str]:
    groups: dict[tuple[str, str, str], int] = defaultdict(int)
    for person, why, cards, place in clearings:
        line, reason = ("cleared_own", "elsewhere") if why == "own_word" else ("cleared_by", why)
        clause = book.phrase(
            f"why_{reason}", clause=place and book.clause(place), when=WINDOWS[world.deed.when]
        )
        groups[line, _sources(book, cards), clause] |= 1 << person
    parts = [
        book.say(line, source=source, people=book.people(people), clause=clause)
        for (line, source, clause), people in groups.items()
    ]
    if left := last.suspects & ~bits(world.deed.culprits):
        parts.append(book.say("cleared_not", people=book.people(left, "or")))
    return parts


def _times_cleared(
    world: World, last: Step, datings: Iterable[tuple[int, Cards]], book: Narrator
) -> list[str]:
    """For a case whose question is when."""
    groups: dict[str, int] = defaultdict(int)
    for window, cards in datings:
        groups[_sources(book, cards)] |= 1 << window
    each = [
        book.phrase("dated_by", source=source, when=windows_text(gone)) for source, gone in groups.items()
    ]
    parts = [book.say("dated_falsely")] if world.recipe.kind.staged else []
    if each:
        parts.append(book.say("dated", clause="; ".join(each)))
    if left := last.windows & ~(1 << world.deed.when):
        parts.append(book.say("dated_not", when=windows_text(left, "or")))
    return parts


def _sources(book: Narrator, cards: Cards) -> str:
    names = list(dict.fromkeys(_source(book, card) for card in cards))
    if len(names) > _MOST_NAMED:
        return f"{names[-1]} and {len(names) - 1} earlier cards"
    return joined(names)


def _source(book: Narrator, item: Exhibit) -> str:
    return names_of_move(book.stage, item.move).source if item.move else f"my {item.id}"
