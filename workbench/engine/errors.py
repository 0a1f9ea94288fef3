"""Errors whose message is written for a designer. Pages and commands show them without a traceback."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

_MOST_NAMES_LISTED = 12
_LONGEST_QUOTE = 60
_ALIKE = 0.66  # Two letters in three, so that one slip in a short name still finds it.


class WorkbenchError(Exception):
    """Base of every error that the workbench raises on purpose."""


class InputError(WorkbenchError, ValueError):
    """A file, setting, link or name is wrong. A `ValueError`, so that validators may raise it too."""


class IllegalAction(WorkbenchError):
    """The rules refuse this action. The state is unchanged."""


class ImpossibleSettings(WorkbenchError):
    """Each setting is valid, but together they allow no fair puzzle."""


class GameFault(WorkbenchError):
    """A game's own code is wrong. The message gives the file, the line and the moves that lead there."""


def quoted(value: object) -> str:
    """A user's value, cut short enough to stand in a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'


def nearest(name: str, known: Iterable[str]) -> str | None:
    """One that is spelt much like the name, or else one that holds it."""
    by_folded, name = {each.casefold(): each for each in known}, name.casefold()[:_LONGEST_QUOTE]
    holding = [each for each in by_folded if name and name in each]
    matches = get_close_matches(name, by_folded, 1, _ALIKE) or get_close_matches(name, holding, 1, 0)
    return by_folded[matches[0]] if matches else None


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    names = list(known)
    message = f"Unknown {kind} {quoted(name)}."
    if guess := nearest(name, names):
        message += f' Did you mean "{guess}"?'
    if names and names != [guess] and len(names) <= _MOST_NAMES_LISTED:
        message += f" Choose from: {', '.join(names)}."
    return InputError(message)


def check_version(found: object, newest: int, what: str) -> None:
    """Refuses what a later release wrote. A file that a person wrote may leave its version out."""
    if found is None:
        return
    text = str(found).strip().removesuffix(".0")
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise InputError(f"{what} has the version {quoted(found)}, and a version is a whole number from 1.")
    if int(text) > newest:
        raise InputError(
            f"{what} has format version {text}, and this workbench reads up to {newest}. "
            "Upgrade the workbench to open it."
        )


def failure_text(error: BaseException, file: str) -> str:
    """The cause, after the deepest line of `file` that was running."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    cause = str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
    place = place_of(file, lines[-1] if lines else None)
    return f"{place}{cause.rstrip('.')}." if cause[-1:] != "?" else place + cause


def place_of(file: str, line: int | None) -> str:
    is_cell = file.startswith("<") or Path(file).stem.isdecimal()
    return f"{'In its cell' if is_cell else Path(file).name}, line {line}: " if line else ""
