"""A collection as the files that an engineer builds a game from. The same collection gives the same bytes."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.kept import Kept, compact
from workbench.design.journal import write_file
from workbench.engine.errors import IllegalAction, InputError, quoted
from workbench.engine.paths import SHIPPING
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.studies.calendars.schemas import schema_of
from workbench.studies.sampling.samples import Progress, no_progress

RELEASE_VERSION = 1
MANIFEST = "manifest.json"
_PUZZLES = "puzzles"
_PUZZLES_TESTED_IN_FULL = 28
_WANDERING_GAMES = 3
_LONGEST_WANDER = 1000
# How the SHA-256 of each README.md that a release of the workbench wrote begins. Designers write in theirs.
_RELEASED_READMES = ("103b2439dc15324f", "5203e7ddb5528521", "fa4dc17191770214")
_SCHEMAS = {"puzzle": "Puzzle", "manifest": "Manifest", "vector": "Vector"}


def release_files(collection: PuzzleCollection, progress: Progress = no_progress) -> dict[str, bytes]:
    if not collection.entries:
        raise InputError(f"{quoted(collection.name)} holds no puzzles yet.")
    files: dict[str, str] = {}
    listed, vectors = [], []
    for day, entry in enumerate(collection.entries, 1):
        kept, run, name = entry.kept, entry.kept.run(), f"{_PUZZLES}/{entry.kept.uid}.json"
        files[name] = compact({**run.game.publisher().shipped(run.puzzle, run.deal), **kept.stamp()}) + "\n"
        date = collection.plan and collection.plan.date_of(day)
        listed.append({"day": day, "date": date and str(date), "uid": kept.uid, "file": name})
        vectors += [compact(each) + "\n" for each in _vectors(kept, run, day <= _PUZZLES_TESTED_IN_FULL)]
        progress(1)
    files["vectors.jsonl"] = "".join(vectors)
    for name, record in _SCHEMAS.items():
        files[f"{name}.schema.json"] = json.dumps(schema_of(collection.game, record), indent=1) + "\n"
    pages = (SHIPPING / f"{name}.md" for name in ("shared", collection.game))
    files["README.md"] = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    manifest = {
        "version": RELEASE_VERSION,
        "game": collection.game,
        "name": collection.name,
        "puzzles": listed,
    }
    # Last, so that a release that was cut short never lists a file that it lacks.
    files[MANIFEST] = json.dumps(manifest, indent=1) + "\n"
    return {name: text.encode() for name, text in files.items()}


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
    (folder / _PUZZLES).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_file(folder / name, data)
    for path in (folder / _PUZZLES).glob("*.json"):
        if (name := f"{_PUZZLES}/{path.name}") in earlier and name not in files:
            path.unlink()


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
    is_ours = readme.is_file() and hashlib.sha256(readme.read_bytes()).hexdigest().startswith(
        _RELEASED_READMES
    )
    return written if is_ours else written - {readme.name}


def zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _vectors(kept: Kept, run: Run, in_full: bool) -> Iterator[dict[str, Any]]:
    publisher = run.game.publisher()
    scripts = {"solution": publisher.winning_game(run.puzzle, run.deal)}
    if in_full:
        scripts |= publisher.edge_games(run.puzzle)
    for name, moves in scripts.items():
        if moves:
            # The last move comes twice, to show that a finished game refuses it.
            yield _Recording(kept, run, name).played([*moves, moves[-1]])
    for number in range(1, _WANDERING_GAMES + 1) if in_full else ():
        recording = _Recording(kept, run, f"wandering {number}")
        yield recording.played(recording.wandering(Stream(kept.uid, "vector", number)))


class _Recording:
    def __init__(self, kept: Kept, run: Run, name: str) -> None:
        self._run, self._publisher = run, run.game.publisher()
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
                self._run = self._run.after(move)
                states.append(self._data(False))
            except IllegalAction:
                states.append(self._data(True))
        return {**self._vector, "moves": made, "states": states}

    def _data(self, refused: bool) -> dict[str, Any]:
        status = self._run.outcome.status
        return {"refused": refused, "status": status, **self._publisher.state_data(self._run.state)}
