"""A case as tables of text and ids, which a client can play with none of the game's logic."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.evidence import CAGEY, Exhibit, Sources, asks_for_another_look, is_barred
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.accusation import true_answer
from workbench.games.casefiles.play.compare import compare
from workbench.games.casefiles.play.ending import endings
from workbench.games.casefiles.play.moves import FORM_PARTS, NO_CRIME, Accusation, accusing, named_moves
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.play.view import MAP, View
from workbench.games.casefiles.play.wording import Narrator, names_of_move
from workbench.games.casefiles.shipping import records
from workbench.games.casefiles.shipping.puzzle_file import export

_UNREMARKABLE = ("unrelated", "walkable")


class Finding(NamedTuple):
    exhibit: Exhibit
    action: str = ""
    needs: tuple[str, ...] = ()


def findings_of(sources: Sources, book: Narrator) -> Iterator[Finding]:
    """All that can reach the notebook. Each action's go from the one that needs most to the least."""
    stage, named = book.stage, named_moves(book.stage)
    names = {move: name for name, move in named}

    def found(move: Move, variant: str, clue: Clue, *needs: str) -> Finding:
        text, key = book.clue_text(move, clue._replace(asides=())), f"{names[move]} {variant}".strip()
        exhibit = Exhibit(key, names_of_move(stage, move).title, text, clue, move, variant == "barred")
        return Finding(exhibit, names[move], needs)

    for name, move in named:
        opener = Move("search", stage.flashlight) if move.verb == "search" else Move("gossip", move.target)
        clue, needs = sources.warm(move), [names[opener]] if is_barred(stage, move, ()) else []
        if move.verb == "search" and asks_for_another_look(move, clue):
            yield found(move, "again", sources.warm(move, again=True), name)
        is_cagey = move.verb == "interview" and sources.wants_tips
        if is_cagey and CAGEY not in clue.facts and CAGEY in (untipped := sources.untipped(move)).facts:
            yield found(move, "", clue, *needs, f"tip {stage.people[move.target].id}")
            yield found(move, "untipped", untipped._replace(asides=clue.asides), *needs)
        else:
            yield found(move, "", clue, *needs)
        if needs:
            yield found(move, "barred", sources.ask(move, ()))


def client_file(settings: CasefileSettings, start: State) -> dict[str, Any]:
    world, stage, exported = start.world, start.world.stage, export(settings, start)
    book, sources = start.narrator, start.sources
    findings = [
        Finding(Exhibit("briefing", "KOA's briefing", start.view.evidence[0].text, sources.briefing())),
        Finding(Exhibit("tell", "KOA's tell", exported["tell"], sources.tell())),
        *findings_of(sources, book),
    ]
    actions: dict[str, list[dict[str, Any]]] = {}
    for finding in findings[2:]:
        actions.setdefault(finding.action, []).append({"finding": finding.exhibit.id, "needs": finding.needs})
    rulebook, exhibits = start.view.rulebook, [finding.exhibit for finding in findings]
    return records.Puzzle.data(
        **exported,
        house=stage.house,
        people=stage.people,
        rooms=[{**dict(room), "sensor": stage.sensors >> n & 1} for n, room in enumerate(stage.rooms)],
        doors=[{"id": door, "rooms": door.split("-")} for door in stage.doors],
        windows=WINDOWS,
        methods=stage.methods,
        motives=stage.motives,
        tell_shapes=world.opening.tell_shapes,
        lead_actions=stage.warm_actions,
        actions=actions,
        findings={item.id: _finding_data(item, book) for item in exhibits},
        compare=_compare_tables(start.view, exhibits, book),
        endings=[
            {"needs": [item.id for item in cited], "text": text}
            for cited, text, _ in endings(world, start.view, exhibits, book)
        ],
        answer=_answer_of(world),
        grades=rulebook.grades,
        rulebook=[
            {"title": part.title, "rules": [rule.format(percent=stage.spotless) for rule in part.rules]}
            for part in rulebook.sections
        ],
    )


def right_form(world: World) -> dict[str, str]:
    """The parts of the true accusation, as a move names them."""
    return dict(word.split("=") for word in accusing(world.stage, Accusation.of(true_answer(world))).words)


def _answer_of(world: World) -> dict[str, Any]:
    parts: dict[str, Any] = dict.fromkeys(FORM_PARTS) | right_form(world)
    who = [] if parts["who"] == NO_CRIME else parts["who"].split("+")
    return {**parts, "who": who, "who_may_be_blank": world.recipe.kind.named}


def _finding_data(exhibit: Exhibit, book: Narrator) -> records.Finding:
    clue, lead = exhibit.clue, None
    if exhibit.move and clue.asides:
        tips = (f"tip {book.stage.people[tip.witness].id}" for tip in clue.asides if type(tip) is f.Tip)
        lead = records.Lead(text=book.asides(exhibit.move, clue), gives=list(dict.fromkeys(tips)))
    sure = None if clue.speaker == f.NOBODY else clue.confidence / 100
    return records.Finding(
        title=exhibit.title, text=exhibit.text, confidence=sure, barred=exhibit.barred, lead=lead
    )


class _Notebook:
    """A view that holds many exhibits, and reads each only once."""

    def __init__(self, view: View, exhibits: list[Exhibit], held: list[Exhibit]) -> None:
        self.stage, self.briefed_rooms = view.stage, view.briefed_rooms
        view = replace(view, notes=tuple(held))
        self._dated = {item.id: view.dated_facts(item) for item in exhibits}
        self._places = {item.id: view.whereabouts_in(item) for item in exhibits}

    def dated_facts(self, item: Exhibit) -> Any:
        return self._dated[item.id]

    def whereabouts_in(self, item: Exhibit) -> Any:
        return self._places[item.id]

    def topics(self, item: Exhibit) -> set[object]:
        """Two exhibits that share none are unrelated, unless one is undated."""
        places, companies = self._places[item.id]
        windows = {place.window for place in places} | {company.window for company in companies}
        windows |= {item.move.window} - {-1} if item.move else set()
        has_things = any(type(fact) is f.Rumour for fact in item.clue.facts)
        kinds = {item.move.verb} if item.move and (has_things or item.move.verb == "search") else set()
        people = {place.person for place in places}
        people.update(*(members(fact.people) for fact in item.clue.facts if type(fact) is f.Among))
        return {*windows, *(("person", person) for person in people), *kinds}


def _compare_tables(view: View, exhibits: list[Exhibit], book: Narrator) -> list[dict[str, Any]]:
    dating = [item for item in exhibits if any(type(fact) is f.Drift for fact in item.clue.facts)]
    last = {"until": [], **_answers(_Notebook(view, exhibits, dating), exhibits, book)}
    if not dating:
        return [last]
    first = _answers(_Notebook(view, exhibits, []), exhibits, book)
    return [{"until": [item.id for item in dating], **first}, last]


def _answers(notebook: Any, exhibits: list[Exhibit], book: Narrator) -> dict[str, Any]:
    topics = {item.id: notebook.topics(item) for item in exhibits}
    undated = {item.id for item in exhibits if notebook.dated_facts(item) is None}
    pairs: list[tuple[Exhibit, Exhibit | None]] = [(item, None) for item in exhibits]
    pairs += [
        (one, two)
        for one, two in combinations(exhibits, 2)
        if topics[one.id] & topics[two.id] or one.id in undated or two.id in undated
    ]
    grouped: dict[tuple[str, str], list[list[str]]] = {}
    for one, two in pairs:
        answer = compare(notebook, one, two, book, turn=0)
        if answer.signal not in _UNREMARKABLE:
            grouped.setdefault((answer.signal, answer.text), []).append([one.id, two.id if two else MAP])
    answers = [{"signal": signal, "text": text, "pairs": ids} for (signal, text), ids in grouped.items()]
    return {"answers": answers, **{f"{signal}_text": book.say(signal) for signal in _UNREMARKABLE}}
