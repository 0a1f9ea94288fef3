"""A collection as the files that an engineer builds a game from. The same collection gives the same bytes."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.kept import Kept, Origin, compact
from workbench.design.journal import write_files
from workbench.engine.errors import IllegalAction, InputError, WorkbenchError, quoted
from workbench.engine.game import Status
from workbench.engine.paths import SHIPPING
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.words import humanised
from workbench.players.publisher import Record, Roll, as_json
from workbench.studies.sampling.samples import Progress, no_progress

RELEASE_VERSION = 1
MANIFEST = "manifest.json"
_PUZZLES = "puzzles"
_PUZZLES_TESTED_IN_FULL = 28
_WANDERING_GAMES = 3
_LONGEST_WANDER = 1000
_FOR_EDITORS = ("title", "default", "slider", "step", "content", "yardstick")
# How the SHA-256 of each README.md that a release of the workbench wrote begins. Designers write in theirs.
_RELEASED_READMES = (
    *("103b2439dc15324f", "5203e7ddb5528521", "fa4dc17191770214", "eff51a97c6ca7c5f"),
    *("c02e7e52578cb4a3", "4ad8d450d4864d07", "2268f86dcf264ae1"),
)


class Listed(Record):
    day: Annotated[int, "Its day, from 1. In a collection that is no calendar, its place."]
    date: Annotated[str | None, "Its date as YYYY-MM-DD, or null if the calendar has no first date."]
    uid: Annotated[str, "The uid in its file."]
    file: Annotated[str, "The path of its file, from the manifest's folder."]


class Manifest(Record):
    version: Annotated[int, "The version of this format, 1."]
    game: Annotated[str, "The game that the puzzles belong to."]
    name: Annotated[str, "The name of the collection."]
    puzzles: Annotated[list[Listed], "In the order of their days."]


class _EveryPuzzle(Record):
    version: Annotated[int, "The version of this format, 1."]
    uid: Annotated[str, "A digest of the puzzle's content, which names it in the manifest and the vectors."]
    origin: Annotated[Origin, "Where it came from. A client does not need it."]


class _EveryState(Record):
    refused: Annotated[bool, "Whether the rules refused this move. If so, the game is as it was before."]
    status: Annotated[Status, "How the game stands."]


def release_files(collection: PuzzleCollection, progress: Progress = no_progress) -> dict[str, bytes]:
    if not collection.entries:
        raise InputError(f"{quoted(collection.name)} holds no puzzles yet.")
    files: dict[str, str] = {}
    listed, vectors = [], []
    for day, entry in enumerate(collection.entries, 1):
        kept, name = entry.kept, f"{_PUZZLES}/{entry.kept.uid}.json"
        try:
            publisher = (run := kept.run()).game.publisher()
            vectors += run.blamed().apart(partial(_lines, kept, run, day <= _PUZZLES_TESTED_IN_FULL))
        except WorkbenchError as error:
            raise InputError(f"{quoted(collection.name)} stops at {collection.named(day)}. {error}") from None
        files[name] = compact({**publisher.shipped(run.puzzle, run.deal), **kept.stamp()}) + "\n"
        date = collection.date_of(day)
        listed.append(Listed(day=day, date=date and str(date), uid=kept.uid, file=name))
        progress(1)
    files["vectors.jsonl"] = "".join(vectors)
    for name, record in _records(*publisher.records()).items():
        schema = {"$schema": _Schema.schema_dialect, **record.model_json_schema(schema_generator=_Schema)}
        files[f"{name}.schema.json"] = json.dumps(schema, indent=1) + "\n"
    pages = (SHIPPING / name for name in ("shared.md", publisher.readme))
    files["README.md"] = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    manifest = Manifest(version=RELEASE_VERSION, game=collection.game, name=collection.name, puzzles=listed)
    # Last, so that a release that was cut short never lists a file that it lacks.
    files[MANIFEST] = json.dumps(manifest.model_dump(), indent=1) + "\n"
    return {name: text.encode() for name, text in files.items()}


def _records(puzzle: type[BaseModel], own: type[BaseModel]) -> dict[str, type[BaseModel]]:
    """A game's records, with the keys that every game has."""
    state: Any = create_model(own.__name__, __base__=(own, _EveryState))

    class Vector(Record):
        uid: Annotated[str, "The puzzle that it plays."]
        name: Annotated[str, "What it tries, for a test's title."]
        start: Annotated[state, "The state before any move."]
        moves: Annotated[list[str], "The moves, in order."]
        states: Annotated[list[state], "The state after each move."]

    whole = create_model("Puzzle", __base__=(puzzle, _EveryPuzzle), __doc__=puzzle.__doc__)
    return {"puzzle": whole, "manifest": Manifest, "vector": Vector}


class _Schema(GenerateJsonSchema):
    """Every record is shipped as an object with all of its keys, and every key is described."""

    def model_schema(self, schema: Any) -> Any:
        notes = {name: field.metadata for name, field in schema["cls"].model_fields.items()}
        return _described(super().model_schema(schema), schema["cls"], notes)

    def dataclass_schema(self, schema: Any) -> Any:
        return _described(super().dataclass_schema(schema), schema["cls"])

    def named_tuple_schema(self, schema: Any) -> Any:
        return _described(super().named_tuple_schema(schema), schema["cls"])

    def call_schema(self, schema: Any) -> Any:
        """A `NamedTuple`, before pydantic 2.14."""
        return _described(super().call_schema(schema), schema["function"])


def _described(found: Any, kind: Any, notes: Mapping[str, Any] | None = None) -> dict[str, Any]:
    if notes is None:
        hints = get_type_hints(kind, include_extras=True)
        notes = {name: getattr(hint, "__metadata__", ()) for name, hint in hints.items()}
    keys = found.get("properties") or dict(zip(notes, found.get("prefixItems", ()), strict=False))
    for name, key in keys.items():
        own = [note for note in notes.get(name, ()) if note and isinstance(note, str)]
        usual = key.get("description") or f"{humanised(name)}, of the {humanised(kind.__name__).lower()}."
        keys[name] = {word: key[word] for word in key if word not in _FOR_EDITORS}
        keys[name]["description"] = own[-1] if own else usual
    about = {word: found[word] for word in ("description",) if word in found}
    optional = [name for name, field in getattr(kind, "model_fields", {}).items() if field.exclude_if]
    required = [name for name in keys if name not in optional]
    shape = {"type": "object", "properties": keys, "required": required, "additionalProperties": False}
    return {"title": kind.__name__, **about, **shape}


def write_release(files: Mapping[str, bytes], folder: Path) -> None:
    """It replaces and removes only what an earlier release of the same collection wrote."""
    earlier = _earlier_release(files, folder)
    in_the_way = [
        name
        for name, data in files.items()
        if name not in earlier and (folder / name).exists() and (folder / name).read_bytes() != data
    ]
    if not (folder / MANIFEST).exists():
        in_the_way += [path.name for path in folder.glob("[!.]*") if path.name not in (*files, _PUZZLES)]
    if folder.is_file() or in_the_way:
        raise InputError(
            f"{folder} holds other files than this release's, such as {(*in_the_way, folder.name)[0]}. "
            "Nothing was written. Move them, or choose a new folder."
        )
    there = (f"{_PUZZLES}/{path.name}" for path in (folder / _PUZZLES).glob("*.json"))
    dropped = {name: None for name in there if name in earlier and name not in files}
    write_files({folder / name: data for name, data in {**files, **dropped}.items()})


def _earlier_release(files: Mapping[str, bytes], folder: Path) -> set[str]:
    """The names of the files that it wrote."""
    try:
        old, new = json.loads((folder / MANIFEST).read_bytes()), json.loads(files[MANIFEST])
        name, game, puzzles = old["name"], old["game"], {each["file"] for each in old["puzzles"]}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    if (name, game) != (new["name"], new["game"]):
        raise InputError(
            f"{folder} holds a release of {quoted(name)} ({game}). Nothing was written. Choose a new folder."
        )
    written, readme = puzzles | {name for name in files if "/" not in name}, folder / "README.md"
    digest = hashlib.sha256(readme.read_bytes()).hexdigest() if readme.is_file() else ""
    return written if digest.startswith(_RELEASED_READMES) else written - {readme.name}


def zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _lines(kept: Kept, run: Run, in_full: bool) -> list[str]:
    return [compact(each) + "\n" for each in _vectors(kept, run, in_full)]


def _vectors(kept: Kept, run: Run, in_full: bool) -> Iterator[dict[str, Any]]:
    publisher = run.game.publisher()
    scripts = {"solution": publisher.winning_game(run.puzzle, run.deal)}
    if in_full := in_full or publisher.has_rules_of_its_own(run.puzzle):
        scripts |= publisher.edge_games(run)
    for name, moves in scripts.items():
        if moves:
            # The last move comes twice, to show that a finished game refuses it.
            yield _Recording(kept, run, name).played([*moves, moves[-1]])
    for number in range(1, _WANDERING_GAMES + 1) if in_full else ():
        recording = _Recording(kept, run, f"wandering {number}")
        yield recording.played(recording.wandering(Stream(kept.uid, "vector", number)))


class _NotedDice(Stream):
    """It draws as the run's own dice do, and notes each answer, so that a port needs no generator."""

    def __init__(self, dice: str) -> None:
        self._dice, self.rolls = Stream(dice), list[dict[str, Any]]()
        self.random = lambda: self._noted("random", self._dice.random())

    def _noted(self, call: str, returned: Any, places: Sequence[int] = ()) -> Any:
        self.rolls.append(Roll.data(call=call, returned=as_json(returned), places=places))
        return returned

    def randint(self, a: int, b: int) -> int:
        return self._noted("randint", self._dice.randint(a, b))

    def choice(self, seq: Sequence[Any]) -> Any:
        place = self._dice.below(len(seq))
        return self._noted("choice", seq[place], [place])

    def choices(self, population: Sequence[Any], *weights: Any, **named: Any) -> list[Any]:
        places = self._dice.choices(range(len(population)), *weights, **named)
        return self._noted("choices", [population[place] for place in places], places)

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        places = self._dice.sample(range(len(pool := list(population))), k, counts=counts)
        return self._noted("sample", [pool[place] for place in places], places)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        places = self._dice.shuffled(range(len(x)))
        x[:] = self._noted("shuffle", [x[place] for place in places], places)


class _Recording:
    def __init__(self, kept: Kept, run: Run, name: str) -> None:
        self._run, self._publisher, self._dice = run, run.game.publisher(), _NotedDice(run.dice)
        self._vector: dict[str, Any] = {"uid": kept.uid, "name": name, "start": self._data(False)}

    def wandering(self, stream: Stream) -> Iterator[str]:
        for _ in range(_LONGEST_WANDER):
            if self._run.is_over:
                return
            yield self._publisher.any_move(self._run.state, stream)

    def played(self, moves: Iterable[str]) -> dict[str, Any]:
        made, states = [], []
        for move in moves:
            made.append(move)
            try:
                self._run = run = self._run.after(move)
                if self._publisher.may_roll:
                    run.game.play(run.states[-2], run.moves[-1], self._dice)
                states.append(self._data(False))
            except IllegalAction:
                states.append(self._data(True))
        return {**self._vector, "moves": made, "states": states}

    def _data(self, refused: bool) -> dict[str, Any]:
        data = {"refused": refused, "status": self._run.outcome.status}
        with self._run.blamed():
            data |= self._publisher.state_data(self._run.state)
        rolls, self._dice.rolls = self._dice.rolls, []
        return {**data, "rolls": rolls} if self._publisher.may_roll else data
