"""Replacing several files of a design as one step, whenever the program is killed.

The new files are written beside the old ones. Then a journal that lists them appears, and from then on the
save counts: whoever next opens the folder moves the rest into place.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from workbench.design.collections.files import LARGEST_COLLECTION_BYTES, collection_paths
from workbench.design.loading import content_files
from workbench.design.text.text_files import read_bytes
from workbench.engine.errors import InputError, check_version
from workbench.engine.registry import broken_games, game_names

T = TypeVar("T")

JOURNAL = ".workbench-journal"
JOURNAL_VERSION = 1
_IN_A_FOLDER = re.compile(r"\w+/[^/\\]+")
_LOCK = ".workbench-lock"
_STAGED = ".workbench-new-"
_LONGEST_WAIT_SECONDS = 20
_FOR_EVERY_USER = 0o666
_PAGE_MARKS = (b'<link rel="icon" href="data:,">', b'<body class="surface">')


@contextmanager
def locked(content: Path) -> Iterator[None]:
    """Keeps other saves out, and first finishes one that was cut short."""
    try:
        content.mkdir(exist_ok=True)
        with FileLock(content / _LOCK, timeout=_LONGEST_WAIT_SECONDS, mode=_FOR_EVERY_USER):
            _roll_forward(content)
            yield
    except Timeout:
        raise InputError(f"Cannot save in {content}: another program is saving there.") from None
    except OSError as error:
        raise InputError(f"Cannot save {error.filename or content}: {error.strerror}.") from None


def stamp(content: Path) -> str:
    """Changes whenever a file of the design does."""
    files = [path for game in (*game_names(), *broken_games()) for path in content_files(game, content)]
    files += collection_paths(content)
    return _digest(json.dumps([(path.parent.name, path.name, _fingerprint(path)) for path in files]).encode())


def read_settled(content: Path, read: Callable[[], T]) -> T:
    """What `read` makes of the folder between two saves, and never of half of one."""
    while True:
        before = stamp(content)
        if (content / JOURNAL).exists():
            with locked(content):
                return read()
        try:
            result = read()
        except InputError:
            if stamp(content) == before:
                raise
        else:
            if stamp(content) == before:
                return result


def replace_files(content: Path, files: Mapping[str, bytes], removed: Sequence[str] = ()) -> None:
    """Call it while `locked`. Names are relative to `content`."""
    for name in files:
        if (content / name).exists() and not os.access(content / name, os.W_OK):
            raise InputError(f"Cannot save {content / name}: the file is read-only.")
    journal = {
        kind: {name: _fingerprint(content / name) for name in names}
        for kind, names in (("replaces", files), ("removes", removed))
    }
    # Where case is ignored, a new spelling finds the old file, which is gone when the new one moves in.
    journal["replaces"] |= {name: None for name in files if name.casefold() in map(str.casefold, removed)}
    try:
        for name, data in files.items():
            (content / name).parent.mkdir(exist_ok=True)
            _stage(content / name, data)
        write_file(content / JOURNAL, json.dumps({"version": JOURNAL_VERSION, **journal}).encode())
    except OSError:
        for name in () if (content / JOURNAL).exists() else files:
            _staged(content / name).unlink(missing_ok=True)
        raise
    _roll_forward(content)


def write_file(path: Path, data: bytes) -> None:
    """One file, whole or not at all."""
    try:
        _stage(path, data)
        _move_in(path)
    except OSError as error:
        with suppress(OSError):
            _staged(path).unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_output(path: Path, data: bytes, is_own: Callable[[bytes], bool]) -> None:
    """Over an earlier output of the same kind, and never over a file of the user's."""
    if path.is_file() and (old := path.read_bytes()) and old != data and not is_own(old):
        raise InputError(
            f"{path} holds something that this command did not write, so it was left as it is. "
            "Move it, or choose another name."
        )
    write_file(path, data)


def write_page(path: Path, html: str) -> None:
    """A report, a sheet or a pack."""
    write_output(path, html.encode(), lambda old: all(mark in old for mark in _PAGE_MARKS))


def write_new_files(files: Mapping[Path, bytes]) -> None:
    """With their folders. If one cannot be written, all that was made is taken away again."""
    made: list[Path] = []
    try:
        for path, data in files.items():
            made += [each for each in (*reversed(path.parents), path) if not each.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        for each in reversed(made):
            with suppress(OSError):
                (each.rmdir if each.is_dir() else each.unlink)()
        raise InputError(f"Cannot write {path}: {error.strerror}. Nothing was left behind.") from None


def _roll_forward(content: Path) -> None:
    journal = content / JOURNAL
    if not journal.exists():
        return
    replaces = _read_journal(journal, "replaces")
    moved_in = {name.casefold() for name in replaces if not _staged(content / name).exists()}
    for name, removed in _read_journal(journal, "removes").items():
        if name.casefold() not in moved_in and _fingerprint(content / name) == removed:
            (content / name).unlink(missing_ok=True)
    for name, replaced in replaces.items():
        path = content / name
        if not _staged(path).exists():
            continue
        if _fingerprint(path) == replaced:
            _move_in(path)
        else:  # somebody has edited it since the crash, and neither version may be lost
            _staged(path).replace(path.resolve().with_name(f"{path.name}.unsaved"))
    journal.unlink()
    _sync_folder(content)


def _read_journal(journal: Path, kind: str) -> dict[str, str | None]:
    try:
        data = json.loads(read_bytes(journal))
        version, replaces = data["version"], dict(data.get(kind, {}))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{journal} is damaged. Check the design's files, then delete it.") from None
    check_version(version, JOURNAL_VERSION, str(journal))
    return {name: replaced for name, replaced in replaces.items() if _IN_A_FOLDER.fullmatch(name)}


def _staged(path: Path) -> Path:
    target = path.resolve()  # a link stays a link
    return target.with_name(_STAGED + target.name)


def _stage(path: Path, data: bytes) -> None:
    with _staged(path).open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, _staged(path))
    _sync_folder(path.resolve().parent)


def _move_in(path: Path) -> None:
    _staged(path).replace(path.resolve())
    _sync_folder(path.resolve().parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _fingerprint(path: Path) -> str | None:
    """A file that cannot be read is reported by whatever loads it."""
    with suppress(OSError), path.open("rb") as file:
        return _digest(file.read(LARGEST_COLLECTION_BYTES))
    return None


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=10).hexdigest()
