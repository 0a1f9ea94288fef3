"""The deck, the counters and the scenarios as tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from workbench.engine.edits import InvalidSettings, edited, validated
from workbench.engine.errors import quoted, unknown_name
from workbench.engine.sheets import Column, Problem, Record, Sheet
from workbench.games.testimony.content.pieces import (
    PROOFS,
    Claim,
    Counter,
    DeckCard,
    Piece,
    Scenario,
    keyword,
)
from workbench.games.testimony.content.settings import HOME, TestimonySettings, addressed_by

_ID = Column("id", "A short name for moves and other tables. If empty, it is made from the name.")
_POWER_RANGE = re.compile(r"(\d+)\s*(?:-|–|\.\.|to)\s*(\d+)")
_LONGEST_MADE_ID = 40

Remark = tuple[str, str, str]
"""A warning's rule, column and message."""


class _PieceSheet(Sheet[TestimonySettings]):
    """One row a piece. A name that another table lacks is only a warning, so tables import in any order."""

    model: type[Piece]

    def write(self, settings: TestimonySettings) -> list[dict[str, str]]:
        rows = [piece.model_dump() for piece in getattr(settings, self.name)]
        flat = [row | (row.get("claim") or {}) for row in rows]
        return [{column.name: _text(row.get(column.name)) for column in self.columns} for row in flat]

    def read(
        self, settings: TestimonySettings, records: Sequence[Record]
    ) -> tuple[TestimonySettings | None, list[Problem]]:
        findings: list[Problem] = []
        pieces: list[Any] = []
        lines: dict[str, int] = {}
        taken = {record.cells["id"].strip() for record in records}
        for record in records:
            fields = self._fields(settings, record.cells)
            name = fields.setdefault("id", _made_id(fields.get("name", ""), taken))
            taken.add(name)
            if name and lines.setdefault(name, record.line) != record.line:
                message = f"The id {quoted(name)} is already used on line {lines[name]}."
                findings.append(Problem("error", "duplicate_id", message, record.line, "id", name))
            try:
                pieces.append(piece := validated(self.model, {**fields, "id": name or None}))
            except InvalidSettings as error:
                findings += self._errors(error, record, name)
                continue
            for rule, column, message in self.remarks(settings, piece):
                findings.append(Problem("warning", rule, message, record.line, column, name))
        if any(finding.severity == "error" for finding in findings):
            return None, findings
        try:
            changed = edited(settings, {self.name: pieces})
        except InvalidSettings as error:
            problem = str(error) if pieces else "The table needs at least one row."
            return None, [*findings, Problem("error", "table", problem)]
        return changed, findings

    def remarks(self, settings: TestimonySettings, piece: Any) -> Iterator[Remark]:
        return iter(())

    def _fields(self, settings: TestimonySettings, cells: Mapping[str, str]) -> dict[str, Any]:
        filled = [(column, cells[column.name].strip()) for column in self.columns]
        return {
            column.name: _items(text) if column.kind == "list" else text for column, text in filled if text
        }

    def _errors(self, error: InvalidSettings, record: Record, name: str) -> list[Problem]:
        columns = [column.name for column in self.columns]
        findings = []
        for fault in error.faults:
            column = next((str(step) for step in fault.place if step in columns), None)
            # An empty max_power copies min_power, whose fault is listed already.
            if column != "max_power" or record.cells[column].strip() or len(error.faults) == 1:
                findings.append(Problem("error", "value", fault.message, record.line, column, name or None))
        return findings


class DeckSheet(_PieceSheet):
    name = "deck"
    title = "Deck"
    model = DeckCard
    columns = (
        _ID,
        Column("name", "The card's title.", aliases=("card", "title", "card name")),
        Column(
            "min_power",
            "The lowest power dealt. One power, or a range such as 5-12, may stand here alone.",
            required=True,
            aliases=("power", "power min", "power range"),
            kind="number",
        ),
        Column("max_power", "The highest power dealt.", aliases=("power max",), kind="number"),
        Column("proves", f"Any of {', '.join(PROOFS)}.", aliases=("proof", "proofs"), kind="list"),
        Column("trust", "VERIFIED (if empty), PLAUSIBLE or SKETCHY."),
        Column("start", "When the claim begins.", aliases=("from", "claim start", "start time"), kind="time"),
        Column("end", "When the claim ends.", aliases=("to", "claim end", "end time"), kind="time"),
        Column("location", "HOME, a room, or any other place.", aliases=("place", "claim location")),
        Column("state", "ASLEEP, DROWSY, AWAKE, ALERT, ACTIVE or any other.", aliases=("claim state",)),
        Column("refutes", "Counters, by id or name. Such a card has no claim.", kind="list"),
        Column("source", "Where the evidence comes from."),
        Column("flavor", "A line of story.", aliases=("flavour", "text", "description")),
        Column("tell", "Makes the card a trap: the words of its text that give it away."),
        Column("scenarios", "The scenarios that deal it, by id or name. Empty means all.", kind="list"),
    )

    def remarks(self, settings: TestimonySettings, card: DeckCard) -> Iterator[Remark]:
        table = settings.contradictions
        for column, kind, known in (
            ("refutes", "counter", [counter.id for counter in settings.counters]),
            ("scenarios", "scenario", [scenario.id for scenario in settings.scenarios]),
        ):
            for name in getattr(card, column):
                if name not in known:
                    advice = f"It has no effect until the {kind}s table has it."
                    yield f"unknown_{kind}", column, f"{unknown_name(kind, name, known)} {advice}"
        if len(addressed_by(card, table)) < len(card.proves):
            states = ", ".join(table.waking_states)
            yield "not_awake", "state", f"It proves ALERTNESS, which counts only with one of: {states}."
        for column, known in (
            ("location", [HOME, *table.rooms, *table.from_home]),
            ("state", ["ASLEEP", "DROWSY", *table.waking_states]),
        ):
            given = getattr(card.claim, column, None)
            if given and given not in known and (meant := get_close_matches(given, known, 1, 0.8)):
                yield "likely_typo", column, f'{quoted(given)} is a new {column}. Did you mean "{meant[0]}"?'

    def _fields(self, settings: TestimonySettings, cells: Mapping[str, str]) -> dict[str, Any]:
        fields = super()._fields(settings, cells)
        for column in ("proves", "trust", "start", "end", "location", "state"):
            if not keyword(cells[column]):
                fields.pop(column, None)
        fields["refutes"] = _ids_of(fields.get("refutes", ()), settings.counters)
        fields["scenarios"] = _ids_of(fields.get("scenarios", ()), settings.scenarios)
        if "max_power" not in fields and (both := _POWER_RANGE.fullmatch(fields.get("min_power", ""))):
            fields["min_power"], fields["max_power"] = both.groups()
        fields.setdefault("max_power", fields.get("min_power"))
        if claim := {name: fields.pop(name) for name in Claim.model_fields if name in fields}:
            fields["claim"] = claim
        return fields


class CounterSheet(_PieceSheet):
    name = "counters"
    title = "Counters"
    model = Counter
    columns = (
        _ID,
        Column("name", "What AURA's evidence is called.", aliases=("counter", "title")),
        Column("targets", f"Any of {', '.join(PROOFS)}.", required=True, kind="list"),
        Column("objection", "What AURA says on raising it."),
    )

    def remarks(self, settings: TestimonySettings, counter: Counter) -> Iterator[Remark]:
        if not counter.targets:
            yield "no_targets", "targets", "It targets no proof, so AURA can never raise it."
        if not any(counter.id in card.refutes for card in settings.deck):
            yield "unrefutable", "id", "No card of the deck refutes it, so it is never the primary counter."


class ScenarioSheet(_PieceSheet):
    name = "scenarios"
    title = "Scenarios"
    model = Scenario
    columns = (
        _ID,
        Column("name", "The scenario's title.", aliases=("scenario", "title")),
        Column("story", "What the player wants, and why.", required=True),
        Column("opening", "AURA's refusal, which starts the game."),
        Column("granted", "What she says on giving way."),
    )


def _text(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;+]", text) if item.strip()]


def _ids_of(written: Sequence[str], pieces: Sequence[Counter | Scenario]) -> list[str]:
    """A designer may write a piece's name for its id, in any letter case."""
    ids = [piece.id for piece in pieces]
    if all(name in ids for name in written):
        return list(written)
    by_keyword = {keyword(name): piece.id for piece in pieces for name in (piece.name, piece.id)}
    kept = [name for name in written if name in ids or keyword(name)]
    return [name if name in ids else by_keyword.get(keyword(name), name) for name in kept]


def _made_id(name: str, taken: set[str]) -> str:
    if not name:
        return ""
    stem = "_".join(re.findall(r"\w+", name.lower()))[:_LONGEST_MADE_ID] or "item"
    made, copy = stem, 1
    while made in taken:
        copy += 1
        made = f"{stem}_{copy}"
    return made
