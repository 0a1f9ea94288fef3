"""Replacing several files of a design as one step, whenever the program is killed.

The new files are written beside the old ones. Then a journal that lists them appears, and from then on the
save counts: whoever next opens the folder moves the rest into place.

Windows will not replace a file that another program has open. A save that meets one is taken back whole.
"""

import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from workbench.design.collections.files import LARGEST_COLLECTION_BYTES, collection_paths
from workbench.design.loading import content_files
from workbench.design.text.text_files import read_bytes
from workbench.engine.errors import InputError, check_version
from workbench.engine.registry import broken_games, game_names
from workbench.engine.settings import digest_of

T = TypeVar("T")

JOURNAL = ".workbench-journal"
JOURNAL_VERSION = 1
_IN_A_FOLDER = re.compile(r"\w+/[^/\\]+")
_LOCK = ".workbench-lock"
_STAGED = ".workbench-new-"
_LONGEST_WAIT_SECONDS = 20
_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5)
"""Seconds between tries. A virus scanner or a search index soon lets go of a file."""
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
        raise _refusal(error, error.filename or content) from None


def stamp(content: Path) -> str:
    """Changes whenever a file of the design does."""
    files = [path for game in (*game_names(), *broken_games()) for path in content_files(game, content)]
    files += collection_paths(content)
    # A file that cannot be read, or is too large, is reported by whatever loads it.
    held = (_held_if_readable(path, most=LARGEST_COLLECTION_BYTES) for path in files)
    return digest_of(
        repr([(path.parts[-2:], _fingerprint(data)) for path, data in zip(files, held, strict=True)])
    )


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


def replace_files(content: Path, files: Mapping[str, bytes | None]) -> None:
    """Call it while `locked`. Names are relative to `content`, and None removes a file."""
    for name, data in files.items():
        if data is not None and (content / name).exists() and not os.access(content / name, os.W_OK):
            raise InputError(f"Cannot save {content / name}: the file is read-only.")
    old = {name: _held(content / name) for name in files}
    _begin(content, files)
    try:
        _roll_forward(content)
    except OSError as error:
        # Taking it back is a save of its own, so a crash even now leaves the folder whole.
        changed = {
            name: data for name, data in old.items() if _held_if_readable(content / name, data) != data
        }
        _begin(content, changed)
        _roll_forward(content)
        _clear_up(content, files)
        raise _refusal(error, error.filename, " Nothing was saved.") from None


def _begin(content: Path, files: Mapping[str, bytes | None]) -> None:
    new = {name: data for name, data in files.items() if data is not None}
    removes = {name: _fingerprint(_held(content / name)) for name in files if name not in new}
    # Where case is ignored, a new spelling finds the old file, which is gone when the new one moves in.
    respelt = {name.casefold() for name in removes}
    replaces = {
        name: None if name.casefold() in respelt else _fingerprint(_held(content / name)) for name in new
    }
    journal = {"version": JOURNAL_VERSION, "replaces": replaces, "removes": removes}
    try:
        for name, data in new.items():
            (content / name).parent.mkdir(exist_ok=True)
            _stage(content / name, data)
        _put(content / JOURNAL, json.dumps(journal).encode())
    except OSError:
        if not (content / JOURNAL).exists():
            _clear_up(content, new)
        raise


def _clear_up(content: Path, names: Iterable[str]) -> None:
    """After a save that did not count. An empty folder would be taken for a game with no files."""
    for name in names:
        with suppress(OSError):
            _staged(content / name).unlink(missing_ok=True)
            (content / name).parent.rmdir()


def write_files(files: Mapping[Path, bytes | None]) -> None:
    """With their folders, and all of them or none. None removes a file."""
    with ExitStack() as undo:
        for path, data in files.items():
            try:
                for folder in (folder for folder in reversed(path.parents) if not folder.exists()):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
                if (old := _held(path)) != data:
                    _put(path, data)
                    undo.callback(_put, path, old)
            except OSError as error:
                raise _refusal(error, path, " Nothing was changed.") from None
        undo.pop_all()


def write_output(path: Path, data: bytes, is_own: Callable[[bytes], bool]) -> None:
    """Over an earlier output of the same kind, and never over a file of the user's."""
    if path.is_file() and (old := _held_if_readable(path)) and old != data and not is_own(old):
        raise InputError(
            f"{path} holds something that this command did not write, so it was left as it is. "
            "Move it, or choose another name."
        )
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_char_device() or path.is_fifo():  # Reading one would wait, and a new file would replace it.
        path.write_bytes(data)
    else:
        write_files({path: data})


def write_page(path: Path, html: str) -> None:
    """A report, a sheet or a pack."""
    write_output(path, html.encode(), lambda old: all(mark in old for mark in _PAGE_MARKS))


def _roll_forward(content: Path) -> None:
    journal = content / JOURNAL
    if not journal.exists():
        return
    replaces = _read_journal(journal, "replaces")
    moved_in = {name.casefold() for name in replaces if not _staged(content / name).exists()}
    for name, removed in _read_journal(journal, "removes").items():
        if name.casefold() not in moved_in and _fingerprint(_held(content / name)) == removed:
            _put(content / name, None)
    for name, replaced in replaces.items():
        path = content / name
        if not _staged(path).exists():
            continue
        if _fingerprint(_held(path)) == replaced:
            _move_in(path, path.resolve())
        else:  # somebody has edited it since the crash, and neither version may be lost
            _move_in(path, path.resolve().with_name(f"{path.name}.unsaved"))
    _put(journal, None)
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


def _put(path: Path, data: bytes | None) -> None:
    """One file, whole or not at all."""
    if data is None:
        _patiently(path, lambda: path.unlink(missing_ok=True))
        return
    try:
        _stage(path, data)
        _move_in(path, path.resolve())
    finally:
        with suppress(OSError):
            _staged(path).unlink()


def _move_in(path: Path, target: Path) -> None:
    _patiently(path, lambda: _staged(path).replace(target))
    _sync_folder(target.parent)


def _patiently(path: Path, change: Callable[[], object]) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    try:
        change()
    except OSError as error:  # It would name the staged file.
        raise OSError(error.errno, error.strerror, str(path)) from None


def _refusal(error: OSError, path: object, outcome: str = "") -> InputError:
    advice = " If another program has it open, close it there and try again."
    return InputError(
        f"Cannot write {path}: {error.strerror}.{outcome}{advice * isinstance(error, PermissionError)}"
    )


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _held(path: Path, most: int = -1) -> bytes | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(most)
    return None


def _held_if_readable(path: Path, otherwise: bytes | None = None, most: int = -1) -> bytes | None:
    try:
        return _held(path, most)
    except OSError:
        return otherwise


def _fingerprint(data: bytes | None) -> str | None:
    return None if data is None else hashlib.blake2b(data, digest_size=10).hexdigest()
