"""The deck, the counters and the scenarios as tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from workbench.engine.editing.rows import span_cells
from workbench.engine.editing.sheets import Column, Problem, Record, Rows, Sheet, renamed_ids
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, nearest, quoted, unknown_name
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.meaning import Owner
from workbench.games.testimony.content.effects.readings import GUIDES, reading
from workbench.games.testimony.content.pieces import (
    LONGEST_EFFECT,
    PROOFS,
    TRUSTS,
    Claim,
    Counter,
    DeckCard,
    Scenario,
    keyword,
)
from workbench.games.testimony.content.settings import HOME, TestimonySettings, addressed_by

_ID = Column("id", "A short name for moves and other tables. If empty, it is made from the name.")
_LONGEST_MADE_ID = 40
_QUANTITIES = ("qty", "quantity", "copies", "count", "amount", "numberofcopies")

Remark = tuple[str, str, str]
"""A warning's rule, column and message."""


def _effect_column(owner: Owner, example: str) -> Column:
    description = (
        f"A rule in words: When (optional), Do, and Count (optional), as in “{example}”. "
        "Join conditions with and, or, not and unless, and separate effects with a semicolon."
    )
    return Column("effect", description, aliases=("effects",), guide=GUIDES[owner])


class _PieceSheet(Sheet[TestimonySettings]):
    """One row a piece. A name that another table lacks is only a warning, so tables import in any order."""

    separators = "[,;+]"
    copies = ("max_power",)
    owner: Owner = "card"

    def read_as(self, cells: Mapping[str, str]) -> str:
        text = cells.get("effect", "")
        try:
            return reading(text, self.owner) if 0 < len(text) <= LONGEST_EFFECT else ""
        except InputError:
            return ""

    def cells(self, values: Mapping[str, Any]) -> dict[str, str]:
        return super().cells({**values, **dict(values.get("claim") or {})})

    def read(
        self, settings: TestimonySettings, records: Sequence[Record]
    ) -> tuple[TestimonySettings | None, list[Problem]]:
        taken, named = {record.cells["id"].strip() for record in records}, []
        for record in records:
            taken.add(name := record.filled.get("id") or _made_id(record.cells["name"].strip(), taken))
            named.append(Record(record.line, {**record.cells, "id": name}))
        return super().read(settings, named)

    def parse(self, settings: TestimonySettings, record: Record) -> tuple[Any, list[Problem]]:
        piece, problems = super().parse(settings, record)
        remarks = (*self.remarks(settings, piece), *self._unknown_kinds(settings, piece)) if piece else ()
        for rule, column, message in remarks:
            problems.append(Problem("warning", rule, message, record.line, column, piece.id))
        return piece, problems

    def remarks(self, settings: TestimonySettings, piece: Any) -> Iterator[Remark]:
        return iter(())

    def _unknown_kinds(self, settings: TestimonySettings, piece: Any) -> Iterator[Remark]:
        effects = effects_of(getattr(piece, "effect", ""), self.owner)
        counts = (count for effect in effects for count in (*effect.counts, effect.cards) if count)
        kinds = {kind.removeprefix("not ") for count in counts for group in count.kinds for kind in group}
        for kind in sorted(kind for kind in kinds if kind.startswith('"')):
            if not any(card.is_kind(kind) for card in settings.deck):
                meant = nearest(kind.strip('"'), [card.name for card in settings.deck])
                guess = f" Did you mean {quoted(meant)}?" if meant else ""
                message = f"No card has the name, id, source, place or state {kind}.{guess}"
                yield "unknown_kind", "effect", message


class DeckSheet(_PieceSheet):
    name = path = "deck"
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
        _effect_column("card", "if alone: power +2 per earlier VERIFIED card"),
        Column("proves", f"Any of {', '.join(PROOFS)}.", aliases=("proof", "proofs"), kind="list"),
        Column("trust", "VERIFIED (if empty), PLAUSIBLE or SKETCHY.", aliases=("trust tier",)),
        Column(
            "start",
            "When the claim begins. A range such as 2:05-2:10 may stand here alone.",
            aliases=("from", "claim start", "start time", "time", "time range", "when"),
            kind="time",
            until="end",
        ),
        Column("end", "When the claim ends.", aliases=("to", "claim end", "end time"), kind="time"),
        Column("location", "HOME, a room, or any other place.", aliases=("place", "claim location")),
        Column("state", "ASLEEP, DROWSY, AWAKE, ALERT, ACTIVE or any other.", aliases=("claim state",)),
        Column("refutes", "Counters, by id or name. Such a card has no claim.", kind="list"),
        Column("source", "Where the evidence comes from."),
        Column("flavor", "A line of story.", aliases=("flavour", "text", "description")),
        Column("tell", "Makes the card a trap: the words of its text that give it away."),
        Column("scenarios", "The scenarios that deal it, by id or name. Empty means all.", kind="list"),
        Column("night", "Only the scenarios of this night deal it. Empty means every night."),
    )

    def choices(self, settings: TestimonySettings) -> Mapping[str, Sequence[str]]:
        return {
            "proves": PROOFS,
            "trust": TRUSTS,
            "refutes": [each.id for each in settings.counters],
            "scenarios": [each.id for each in settings.scenarios],
            "night": _nights(settings.scenarios),
        }

    def about_unused(self, header: str, cells: Sequence[tuple[Record, str]]) -> list[Problem]:
        if folded(header) not in _QUANTITIES:
            return []
        rule = (
            f"A deck holds each card once, and no hand holds a card twice, so {quoted(header)} is not used."
        )
        problems = [Problem("warning", "extra_column", rule)]
        for record, cell in cells:
            if re.fullmatch(r"0+([.,]0*)?", cell):
                name = quoted(record.cells["name"] or record.cells["id"])
                message = f"{name} has 0 copies, but any card in the deck can be dealt. Delete its row."
                problems.append(Problem("error", "no_copies", message, record.line))
        return problems

    def remarks(self, settings: TestimonySettings, card: DeckCard) -> Iterator[Remark]:
        table, known = settings.contradictions, self.choices(settings)
        for column, kind in (("refutes", "counter"), ("scenarios", "scenario")):
            for name in (name for name in getattr(card, column) if name not in known[column]):
                advice = f"It has no effect until the {kind}s table has it."
                yield f"unknown_{kind}", column, f"{unknown_name(kind, name, known[column])} {advice}"
        yield from _unknown_night(
            card, settings.scenarios, "The card is not dealt until a scenario has that night."
        )
        if len(addressed_by(card, table)) < len(card.proves):
            states = ", ".join(table.waking_states)
            yield "not_awake", "state", f"It proves ALERTNESS, which counts only with one of: {states}."
        for column, usual in (
            ("location", [HOME, *table.rooms, *table.from_home]),
            ("state", ["ASLEEP", "DROWSY", *table.waking_states]),
        ):
            given = getattr(card.claim, column, None)
            if given and given not in usual and (meant := get_close_matches(given, usual, 1, 0.8)):
                yield "likely_typo", column, f'{quoted(given)} is a new {column}. Did you mean "{meant[0]}"?'

    def fields(self, settings: TestimonySettings, record: Record) -> dict[str, Any]:
        fields = super().fields(settings, record)
        for column in ("proves", "trust", "start", "end", "location", "state"):
            if not keyword(record.cells[column]):
                fields.pop(column, None)
        fields["refutes"] = _ids_of(fields.get("refutes", ()), settings.counters)
        fields["scenarios"] = _ids_of(fields.get("scenarios", ()), settings.scenarios)
        if "max_power" not in fields:
            fields["min_power"], fields["max_power"] = span_cells(fields.get("min_power"))
        if claim := {name: fields.pop(name) for name in Claim.model_fields if name in fields}:
            fields["claim"] = claim
        return fields


class _NamedByCards(_PieceSheet):
    """A new id carries over to the cards that name the old one."""

    card_column: str
    witness: str

    def changes(self, settings: TestimonySettings, rows: Rows) -> Mapping[str, object]:
        pieces, column = [piece for _, piece in rows], self.card_column
        ids = renamed_ids(getattr(settings, self.path), pieces, self.witness)
        deck = (
            {**dict(it), column: [ids.get(name, name) for name in getattr(it, column)]}
            for it in settings.deck
        )
        return {self.path: pieces, "deck": list(deck) if ids else settings.deck}


class CounterSheet(_NamedByCards):
    card_column, witness = "refutes", "objection"
    name = path = "counters"
    owner = "counter"
    title = "Counters"
    model = Counter
    columns = (
        _ID,
        Column("name", "What AURA's evidence is called.", aliases=("counter", "title")),
        Column("targets", f"Any of {', '.join(PROOFS)}.", required=True, kind="list"),
        _effect_column("counter", "when raised: scrutiny +1"),
        Column("objection", "What AURA says on raising it."),
    )

    def choices(self, settings: TestimonySettings) -> Mapping[str, Sequence[str]]:
        return {"targets": PROOFS}

    def remarks(self, settings: TestimonySettings, counter: Counter) -> Iterator[Remark]:
        if not counter.targets:
            yield "no_targets", "targets", "It targets no proof, so AURA can never raise it."
        if not any(counter.id in card.refutes for card in settings.deck):
            yield "unrefutable", "id", "No card of the deck refutes it, so it is never the primary counter."


class ScenarioSheet(_NamedByCards):
    card_column, witness = "scenarios", "story"
    name = path = "scenarios"
    title = "Scenarios"
    model = Scenario
    columns = (
        _ID,
        Column("name", "The scenario's title.", aliases=("scenario", "title")),
        Column("story", "What the player wants, and why.", required=True),
        Column("opening", "AURA's refusal, which starts the game."),
        Column("granted", "What she says on giving way."),
        Column("night", "The night whose cards it deals. Empty means the one with the most cards."),
    )

    def choices(self, settings: TestimonySettings) -> Mapping[str, Sequence[str]]:
        return {"night": _nights(settings.deck)}

    def remarks(self, settings: TestimonySettings, scenario: Scenario) -> Iterator[Remark]:
        advice = "Until a card has that night, it deals only the cards that fit every night."
        return _unknown_night(scenario, settings.deck, advice)


def _unknown_night(piece: Any, others: Sequence[DeckCard | Scenario], advice: str) -> Iterator[Remark]:
    if piece.night and (nights := _nights(others)) and piece.night not in nights:
        yield "unknown_night", "night", f"{unknown_name('night', piece.night, nights)} {advice}"


def _nights(pieces: Sequence[DeckCard | Scenario]) -> list[str]:
    return sorted({piece.night for piece in pieces if piece.night})


def _ids_of(written: Sequence[str], pieces: Sequence[Counter | Scenario]) -> list[str]:
    """A designer may write a piece's name for its id, in any letter case."""
    ids = [piece.id for piece in pieces]
    if all(name in ids for name in written):
        return list(written)
    by_parts = {
        tuple(keyword(part) for part in re.split(r"[,;+|]", name) if part.strip()): piece.id
        for piece in pieces
        for name in (piece.name, piece.id)
    }
    left, found = [name for name in written if name in ids or keyword(name)], []
    longest = max(map(len, by_parts), default=1)
    while left:
        # A name with a comma in it was split with the list, so the longest known run of parts comes first.
        runs = (tuple(map(keyword, left[:length])) for length in range(longest, 0, -1))
        run = next((run for run in runs if run in by_parts), ())
        found.append(left[0] if not run or (len(run) == 1 and left[0] in ids) else by_parts[run])
        del left[: len(run) or 1]
    return found


def _made_id(name: str, taken: set[str]) -> str:
    if not name:
        return ""
    stem = "_".join(re.findall(r"\w+", name.lower()))[:_LONGEST_MADE_ID] or "item"
    made, copy = stem, 1
    while made in taken:
        copy += 1
        made = f"{stem}_{copy}"
    return made
