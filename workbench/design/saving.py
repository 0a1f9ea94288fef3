"""Writing a design to a folder, with its comments, and over nobody else's work."""

import json
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import permutations
from pathlib import Path

from workbench.design import journal
from workbench.design.collections.files import load_collections
from workbench.design.design_texts import Texts, game_texts, merged_texts, stored_texts
from workbench.design.designs import Design, content_folder, design_in, read_assignments
from workbench.design.loading import CONTENT_VERSION, content_files
from workbench.design.text.yaml_writing import block
from workbench.design.user_code import own_code
from workbench.design.work.history import DesignState
from workbench.design.work.merging import MergeConflict, Side, merged
from workbench.engine.editing.edits import listed
from workbench.engine.errors import InputError
from workbench.engine.paths import CONTENT, EXAMPLES, FIRST_GAMES, NOTEBOOKS
from workbench.engine.registry import game_names

_IGNORED_BY_GIT = ".workbench-*\n.ipynb_checkpoints/\n"
_MOST_NAMES_LISTED = 3


Choices = Callable[[MergeConflict], Side | None]
Layout = tuple[Texts, Texts]
"""A game's files before a designer typed in them, and after."""


class FolderChanged(InputError):
    """The folder has changed since it was read. Nothing was written."""


class ChoicesNeeded(FolderChanged):
    """The folder and the design have both changed some values."""

    def __init__(self, conflicts: Sequence[MergeConflict]) -> None:
        lines = [f"{one.path}: yours {one.text('mine')}, theirs {one.text('theirs')}" for one in conflicts]
        super().__init__(listed(["Somebody else has changed the same values, so nothing was saved.", *lines]))
        self.conflicts = conflicts


def design_files(design: Design, like: Path | None = None) -> dict[str, str]:
    """Each file's text, by a name such as `riddles/bank.yaml`, laid out like that folder's or the shipped."""
    content = content_folder(like) if like else CONTENT
    stored = journal.read_settled(
        content, lambda: {game: stored_texts(game, content) for game in game_names()}
    )
    return {
        name: text
        for game in game_names()
        if game in FIRST_GAMES or game in design.held
        for name, text in game_texts(game, design[game], stored[game]).items()
    } | _unread_files(design.unread)


def _unread_files(unread: Mapping[str, str]) -> dict[str, str]:
    """Settings for games that are not installed here, which another machine may have."""
    return {
        f"{game}/settings.yaml": block({"version": CONTENT_VERSION, **json.loads(text)})
        for game, text in unread.items()
    }


def folder_stamp(folder: Path) -> str:
    """Take it before loading the design, and give it to `save_folder`."""
    content = content_folder(folder)
    return journal.read_settled(content, lambda: journal.stamp(content))


def save_folder(design: Design, folder: Path, expected_stamp: str) -> None:
    """Writes all the files that changed, or none."""
    content = content_folder(folder)
    with journal.locked(content):
        _write(design, folder, expected_stamp, {})


def save_merged(
    state: DesignState,
    layouts: Mapping[str, Layout],
    folder: Path,
    choices: Choices,
    assignments: Sequence[str] = (),
) -> tuple[Design, Design]:
    """Saves the changes since `state.base` into the folder as it is now. Gives what it held, and holds."""
    content = content_folder(folder)
    with journal.locked(content):
        stamp = journal.stamp(content)
        try:
            theirs = design_in(content)
        except InputError as error:
            raise InputError(f"Nothing was saved, since a file in {folder} has a fault.\n{error}") from None
        theirs = theirs.edited(read_assignments(assignments))
        design = merged_as_chosen(state, theirs, choices)
        # The folder's own files for a game that cannot be read stay as they are.
        unsaved = {game for game in design.unread if content_files(game, content)}
        design = Design(
            {game: it for game, it in design.held.items() if game not in unsaved}, design.collections
        )
        _write(design, folder, stamp, layouts)
    return theirs, design


def merged_as_chosen(state: DesignState, theirs: Design, choices: Choices) -> Design:
    """`choices` gives a side for each conflict, or this raises `ChoicesNeeded`."""
    conflicts: list[MergeConflict] = []

    def choose(conflict: MergeConflict) -> Side:
        conflicts.append(conflict)
        return choices(conflict) or "mine"

    design = merged(state.base, state.design, theirs, choose)
    if not all(map(choices, conflicts)):
        raise ChoicesNeeded(conflicts)
    return design


def _write(design: Design, folder: Path, expected_stamp: str, layouts: Mapping[str, Layout]) -> None:
    content = content_folder(folder)
    _check_unchanged(folder, content, expected_stamp)
    files = _unread_files(
        {game: it for game, it in design.unread.items() if not content_files(game, content)}
    )
    for game in game_names():
        stored = stored_texts(game, content)
        like = merged_texts(*layouts[game], stored) if game in layouts else stored
        texts = game_texts(game, design[game], like)
        changed = {name: text for name, text in texts.items() if text != stored[name]}
        files |= texts if changed and not content_files(game, content) else changed
    data = {name: text.encode() for name, text in files.items()}
    on_disk = load_collections(content)
    data |= {file.path: file.data for name, file in design.collections.items() if file != on_disk.get(name)}
    removed = [file.path for name, file in on_disk.items() if name not in design.collections]
    _check_names(design, data.keys() - {file.path for file in on_disk.values()})
    if data or removed:
        _check_unchanged(folder, content, expected_stamp)  # a text editor takes no lock
        journal.replace_files(content, data, removed)


def _check_names(design: Design, new_paths: Container[str]) -> None:
    for one, other in permutations(design.collections.values(), 2):
        if one.path in new_paths and one.name.casefold() == other.name.casefold():
            raise InputError(
                f'The collections "{one.name}" and "{other.name}" differ only in letter case, so they '
                "could share a file. Nothing was saved. Keep your puzzles under another name."
            )


def _check_unchanged(folder: Path, content: Path, expected_stamp: str) -> None:
    if journal.stamp(content) != expected_stamp:
        raise FolderChanged(f"A file in {folder} changed meanwhile, so nothing was saved. Try again.")


def init_folder(folder: Path, design: Design | None = None, like: Path | None = None) -> list[Path]:
    """Writes a design with notebooks and code, and lists the files. It overwrites nothing."""
    design = design or Design()
    _check_names(design, [file.path for file in design.collections.values()])
    texts = design_files(design, like)
    files = {folder / "content" / name: text.encode() for name, text in texts.items()}
    files |= {folder / "content" / file.path: file.data for file in design.collections.values()}
    files |= {
        folder / "notebooks" / path.name: path.read_bytes() for path in sorted(NOTEBOOKS.glob("*.ipynb"))
    }
    coded = like if like and own_code(like) else EXAMPLES
    files |= {
        folder / path.relative_to(coded): path.read_bytes()
        for path in own_code(coded, with_games=coded == like)
    }
    # A design may also keep its games at the top, and a new `content` would hide them.
    games = [place / game for place in (folder, folder / "content") for game in game_names()]
    if taken := [path for path in (*games, *files) if path.exists()]:
        names = ", ".join(path.relative_to(folder).as_posix() for path in taken[:_MOST_NAMES_LISTED])
        raise InputError(f"{folder} already holds {names}, so nothing was written. Choose a new folder.")
    ignored = {} if (folder / ".gitignore").exists() else {folder / ".gitignore": _IGNORED_BY_GIT.encode()}
    journal.write_new_files(files | ignored)
    return list(files)
