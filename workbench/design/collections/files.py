"""A collection's file: a heading, its rules, a line for each puzzle, and a last line that says it is whole.

A design holds the lines and reads them only when asked, so a damaged collection stays as it is and stops
nothing else.
"""

import base64
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from workbench.design.collections.collection import MOST_KEPT, CalendarPlan, Entry, PuzzleCollection
from workbench.design.collections.kept import Kept, Origin, compact
from workbench.design.text.text_files import check_merged, decode, megabytes
from workbench.engine.deals import Deal
from workbench.engine.editing.edits import validated
from workbench.engine.errors import InputError, WorkbenchError, check_version, quoted
from workbench.engine.registry import game_named
from workbench.engine.settings import digest_of
from workbench.players.publisher import Profile

COLLECTIONS = "collections"
"""The folder beside the games', and the first step of a collection's path."""
COLLECTION_VERSION = 2
LARGEST_COLLECTION_BYTES = 30_000_000
LONGEST_COLLECTION_NAME = 60
LAST_START = date(9000, 1, 1)

_SUFFIX = ".jsonl"
_FORMAT = "workbench collection"
_END = {"end": True}
_TOO_LARGE = f"It is larger than the limit of {megabytes(LARGEST_COLLECTION_BYTES)}."
_NO_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^[.~]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def collection_name(text: str) -> str:
    """It is also the name of its file, on any system."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= LONGEST_COLLECTION_NAME:
        raise InputError(f"Give the collection a name of 1 to {LONGEST_COLLECTION_NAME} characters.")
    if _NO_FILE_NAME.search(name) or not name.isprintable() or len(name.encode()) > 200:
        raise InputError(
            f'{quoted(name)} cannot name a file. Leave out \\ / : * ? " < > |, and a dot at either end.'
        )
    return name


@dataclass(frozen=True)
class CollectionFile:
    name: str
    lines: tuple[str, ...] = field(repr=False)
    unreadable: str = field(default="", compare=False)
    """Why it has no lines."""

    @classmethod
    def of(cls, collection: PuzzleCollection) -> "CollectionFile":
        file = cls(collection.name, tuple(_lines(collection)))
        if sum(map(len, file.lines)) + len(file.lines) > LARGEST_COLLECTION_BYTES:
            raise InputError(f'"{collection.name}" cannot take this. {_TOO_LARGE} Start another collection.')
        vars(file)["_reading"] = collection
        return file

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> "CollectionFile":
        if len(data) > LARGEST_COLLECTION_BYTES:
            return cls(name, (), _TOO_LARGE)
        try:
            text = decode(data, "It")
        except InputError as error:
            return cls(name, (), str(error))
        return cls(name, tuple(re.split(r"\r\n?|\n", text.rstrip())))

    @classmethod
    def unpacked(cls, name: str, packed: object) -> "CollectionFile":
        try:
            zipped = base64.b64decode(str(packed))
            data = zlib.decompressobj().decompress(zipped, LARGEST_COLLECTION_BYTES + 1)
        except (ValueError, zlib.error):
            return cls(name, (), "Its part of the design file cannot be unpacked.")
        return cls.from_bytes(name, data)

    @property
    def path(self) -> str:
        return f"{COLLECTIONS}/{self.name}{_SUFFIX}"

    @property
    def data(self) -> bytes:
        return "".join(f"{line}\n" for line in self.lines).encode()

    @property
    def packed(self) -> str:
        """For a design's one file, where a year of puzzles would otherwise take megabytes."""
        return base64.b64encode(zlib.compress(self.data)).decode()

    @cached_property
    def digest(self) -> str:
        return digest_of("\n".join(self.lines))

    @property
    def problem(self) -> str:
        """It is damaged, or its game is missing or broken for now."""
        try:
            self.opened()
        except InputError as error:
            return str(error)
        return ""

    def opened(self, needs_game: bool = True) -> PuzzleCollection:
        if isinstance(reading := self._reading, str):
            raise InputError(f'The collection "{self.name}" cannot be opened. {reading}')
        try:
            if needs_game:
                game_named(reading.game)
        except WorkbenchError as error:
            whose = f'The collection "{self.name}" is kept whole, but its game is missing or broken.'
            raise InputError(f"{whose} {error}") from None
        return reading

    @cached_property
    def _reading(self) -> PuzzleCollection | str:
        try:
            check_merged("\n".join(self.lines))
            return self.unreadable or _read(self.name, self.lines)
        except InputError as error:
            return f"{self.path}, {error}"

    def __repr__(self) -> str:
        return f"<collection {self.name} {self.digest}>"

    def __str__(self) -> str:
        return "a damaged collection" if isinstance(self._reading, str) else self._reading.size_text


def collection_paths(content: Path) -> list[Path]:
    return sorted(path for path in (content / COLLECTIONS).glob(f"[!.~]*{_SUFFIX}") if path.is_file())


def load_collections(content: Path) -> dict[str, CollectionFile]:
    files = {}
    for path in collection_paths(content):
        name = unicodedata.normalize("NFC", path.stem)
        try:
            with path.open("rb") as file:
                files[name] = CollectionFile.from_bytes(name, file.read(LARGEST_COLLECTION_BYTES + 1))
        except OSError as error:
            files[name] = CollectionFile(name, (), f"{path}: {error.strerror}.")
    return files


def _lines(collection: PuzzleCollection) -> Iterator[str]:
    heading: dict[str, Any] = {"format": _FORMAT, "version": COLLECTION_VERSION, "game": collection.game}
    if plan := collection.plan:
        start = plan.start and plan.start.isoformat()
        heading["calendar"] = {"days": len(collection.entries), **asdict(plan), "start": start}
    yield compact(heading)
    yield from map(_rules_line, dict.fromkeys(entry.kept.rules_json for entry in collection.entries))
    yield from map(_entry_line, collection.entries)
    yield compact(_END)


# These are cached so that the many states of one collection in a history share their lines.
@lru_cache(maxsize=64)
def _rules_line(text: str) -> str:
    return f'{{"rules":"{_rules_id(text)}","settings":{text}}}'


_rules_id = lru_cache(maxsize=64)(digest_of)


@lru_cache(maxsize=2 * MOST_KEPT)
def _entry_line(entry: Entry) -> str:
    kept = entry.kept
    about = {"note": entry.note, "locked": entry.locked, "placed": entry.placed, **kept.stamp()}
    about |= {"profile": asdict(kept.profile), "traits": kept.traits}
    about |= {"rules": _rules_id(kept.rules_json), "seal": _seal(kept)}
    return f'{compact(about)[:-1]},"puzzle":{kept.puzzle_json}}}'


def _seal(kept: Kept) -> str:
    about = compact([kept.stamp(), _rules_id(kept.rules_json)])
    return digest_of(about + kept.puzzle_json)


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Calendar(_Line):
    days: int
    seed: str
    ramp: tuple[str, ...] = Field(min_length=1)
    gaps: dict[str, Annotated[int, Field(ge=0, le=MOST_KEPT)]]
    options: dict[str, str]
    start: Annotated[date, Field(le=LAST_START)] | None
    after: str = ""
    where: tuple[str, ...] = ()


class _Heading(_Line):
    format: Literal["workbench collection"]
    version: int
    game: str
    calendar: _Calendar | None = None


class _Puzzle(_Line):
    note: str
    locked: bool
    placed: bool = False
    uid: str = Field(pattern=r"^[0-9a-f]{20}$")
    origin: Origin
    profile: Profile
    traits: dict[str, list[str]]
    rules: str
    seal: str
    puzzle: dict[str, Any]


def _read(name: str, lines: Sequence[str]) -> PuzzleCollection:
    heading, is_whole, number = None, False, 1
    rules: dict[str, str] = {}
    entries: list[Entry] = []
    try:
        for number, line in enumerate(lines, 1):  # noqa: B007 (the message names it)
            if not line.strip():
                continue
            data = _json_object(line)
            if heading is None:
                check_version(data.get("version"), COLLECTION_VERSION, "It")
                heading = validated(_Heading, data)
            elif data == _END:
                is_whole = True
            elif "settings" in data:
                text = compact(data["settings"])
                if _rules_id(text) != data.get("rules"):
                    raise InputError("These rules have been changed since puzzles were kept under them.")
                rules[data["rules"]] = text
            else:
                entries.append(_entry(heading.game, validated(_Puzzle, data), rules))
        if heading is None or not is_whole:
            raise InputError("The file stops short of its end.")
        calendar = heading.calendar
        if calendar and calendar.days != len(entries):
            raise InputError(f"It should hold {calendar.days} days, and holds {len(entries)}.")
        plan = CalendarPlan(**calendar.model_dump(exclude={"days"})) if calendar else None
        if plan and heading.version == 1:
            entries = [_upgraded(entry, day, plan) for day, entry in enumerate(entries, 1)]
        return PuzzleCollection(name, heading.game, tuple(entries), plan)
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None


def _upgraded(entry: Entry, day: int, plan: CalendarPlan) -> Entry:
    """Version 1 dealt a day from the calendar's seed, as the number day, day + 1,000 and so on."""
    deal = entry.kept.deal
    return replace(entry, placed=deal.seed != plan.seed or (deal.number - day) % MOST_KEPT != 0)


def _json_object(line: str) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError("This is not one whole JSON object.")
    return data


def _entry(game: str, line: _Puzzle, rules: dict[str, str]) -> Entry:
    if line.rules not in rules:
        raise InputError(f"The rules {quoted(line.rules)} of this puzzle are not in the file.")
    origin = line.origin
    deal, about = Deal(origin.seed, origin.number, origin.options), (line.profile, line.traits)
    kept = Kept(game, line.uid, deal, origin.design, *about, compact(line.puzzle), rules[line.rules])
    if _seal(kept) != line.seal:
        raise InputError("This puzzle has been changed since it was kept.")
    return Entry(kept, line.note, line.locked, line.placed)
