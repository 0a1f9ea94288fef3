"""The keys of a shipped case, and of a state in its test vectors."""

from typing import Annotated, Any, Literal

from workbench.players.publisher import Record

_Clash = Literal["contradiction", "hesitant_contradiction", "distance", "planted", "too_clean", "same_rumour"]
_Signal = Literal[_Clash, "unlogged", "narrows", "suspicious", "no_claim", "fits", "agree", "undated"]


class Rules(Record):
    actions: Annotated[int, "The paid actions that the player has."]
    tell_delay: Annotated[int, "The paid actions before KOA's tell."]


class Person(Record):
    id: Annotated[str, "Their name in moves."]
    name: Annotated[str, "Their name."]
    about: Annotated[str, "A line of character."]
    belonging: Annotated[str, "What a framer would plant."]


class Room(Record):
    id: Annotated[str, "Its name in moves, and that of its motion sensor."]
    name: Annotated[str, "Its name, which follows the word the."]
    column: Annotated[int, "Where to draw it, from 1."]
    row: Annotated[int, "Where to draw it, from 1."]
    sensor: Annotated[bool, "Whether it has a motion sensor tonight."]


class Door(Record):
    id: Annotated[str, "Its name in moves."]
    rooms: Annotated[list[str], "The ids of the two rooms that it joins."]


class Choice(Record):
    id: Annotated[str, "Its name in an accusation."]
    name: Annotated[str, "What the form shows."]


class Option(Record):
    finding: Annotated[str, "The id of a finding."]
    needs: Annotated[list[str], "The keys that the player must hold: ids of findings, and what leads give."]


class Lead(Record):
    text: Annotated[str, "It follows the finding's text, after a line break."]
    gives: Annotated[list[str], "Keys, such as tip ana, that the player then holds."]


class Finding(Record):
    title: Annotated[str, "Its heading in the notebook."]
    text: Annotated[str, "What the player reads."]
    confidence: Annotated[float | None, "For testimony, how sure the speaker is, from 0 to 1."]
    barred: Annotated[bool, "The action was paid for, but met silence or darkness."]
    lead: Annotated[Lead | None, "What KOA adds while the lead is warm."]


class Comparison(Record):
    signal: Annotated[_Signal, "The kind of answer."]
    text: Annotated[str, "What KOA says."]
    pairs: Annotated[list[list[str]], "Each is two findings' ids, or one and map, in either order."]


class CompareTable(Record):
    until: Annotated[list[str], "It applies while none of these findings is held. The last table lists none."]
    answers: Annotated[list[Comparison], "Every pair that has something to say. No pair is listed twice."]
    unrelated_text: Annotated[str, "For two findings that are not listed."]
    walkable_text: Annotated[str, "For a finding that is not listed with the map."]


class Ending(Record):
    needs: Annotated[list[str], "The ids of the findings that it cites, which must all be in the notebook."]
    text: Annotated[str, "The cover story, if the player heard it, and what breaks it. It may be empty."]


class Answer(Record):
    who: Annotated[list[str], "The ids of the guilty. It is empty if there was no crime."]
    when: Annotated[str | None, "A window. Here and in the other parts, null means that it is not judged."]
    where: Annotated[str | None, "A room's id."]
    how: Annotated[str | None, "A method's id."]
    why: Annotated[str | None, "A motive's id."]
    planted: Annotated[str | None, "The id of the person whose belonging was planted."]
    who_may_be_blank: Annotated[bool, "The briefing names the culprit, so who may be left out, if not wrong."]


class Grade(Record):
    title: Annotated[str, "Its name."]
    over_par: Annotated[int, "The most paid actions beyond par that earn it."]


class RuleSection(Record):
    title: Annotated[str, "Its heading."]
    rules: Annotated[list[str], "Its paragraphs."]


class Puzzle(Record):
    version: Annotated[int, "The version of this format, 1."]
    difficulty: Annotated[str, "The name of its difficulty."]
    shape: Annotated[str, "What kind of case it is. It is part of the answer, so show it only afterwards."]
    twist: Annotated[str | None, "Its twist, at which the briefing hints."]
    theme: Annotated[str | None, "Its theme, which the briefing tells."]
    depth: Annotated[int, "The hardest technique that it needs, from 1 to 4."]
    par: Annotated[int, "The paid actions in the solver's proof."]
    rules: Annotated[Rules, "The budget."]
    solution: Annotated[list[str], "The moves of a win at par."]
    story: Annotated[str, "What really happened, to show afterwards."]
    endings: Annotated[list[Ending], "The first that applies follows the story. The last needs nothing."]
    timeline: Annotated[dict[str, list[str]], "By person's id, the id of their true room in each window."]
    world: Annotated[dict[str, Any], "The workbench's own record, for `casefiles play`. A client ignores it."]
    house: Annotated[str, "The household's name."]
    people: Annotated[list[Person], "Everybody in the house."]
    rooms: Annotated[list[Room], "The floor plan."]
    doors: Annotated[list[Door], "Which rooms are next to each other."]
    windows: Annotated[list[str], "The evening's time windows, in order."]
    methods: Annotated[list[Choice], "The choices for how."]
    motives: Annotated[list[Choice], "The choices for why."]
    tell_shapes: Annotated[list[str], "The shapes that KOA's tell leaves open. Show them with the tell."]
    lead_actions: Annotated[int, "For how many paid actions the findings' leads are given."]
    actions: Annotated[dict[str, list[Option]], "Every paid move, as written, with the findings it can give."]
    findings: Annotated[dict[str, Finding], "By id. They include briefing and tell."]
    compare: Annotated[list[CompareTable], "What a comparison answers. The first table that applies is used."]
    answer: Annotated[Answer, "What an accusation must get right."]
    grades: Annotated[list[Grade], "A win earns the first that it meets."]
    rulebook: Annotated[list[RuleSection], "The rules of deduction, for the player to read."]


class State(Record):
    actions_left: Annotated[int, "The paid actions that remain."]
    notebook: Annotated[list[str], "The labels of the evidence, in the order in which it came."]
    last_text: Annotated[str | None, "The text of the last paid action, with its lead if that was given."]
    last_signal: Annotated[str | None, "The signal of the last comparison that was not refused."]
