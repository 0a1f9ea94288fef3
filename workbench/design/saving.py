"""Writing a design to a folder, laid out and commented like its files, and over nobody else's work."""

import json
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from typing import Any

from workbench.design import journal
from workbench.design.collections.files import load_collections
from workbench.design.designs import Design, content_folder, design_in, read_assignments
from workbench.design.loading import CONTENT_VERSION, content_files, settings_from_texts, stored_data
from workbench.design.merging import MergeConflict, Side, merged
from workbench.design.text import yaml_writing
from workbench.design.text.text_files import decode, plain, read_bytes, unfenced
from workbench.design.text.yaml_comments import merged_comments, with_comments_of
from workbench.design.text.yaml_reading import read_yaml
from workbench.design.text.yaml_round_trip import updated
from workbench.design.user_code import own_code
from workbench.design.working_design import DesignState
from workbench.engine.editing.edits import listed
from workbench.engine.errors import InputError
from workbench.engine.game import GameType
from workbench.engine.goals import GameSettings
from workbench.engine.paths import CONTENT, EXAMPLES, FIRST_GAMES, NOTEBOOKS
from workbench.engine.registry import broken_games, game_named, game_names

Texts = Mapping[str, str]
"""The text of each of a game's files, by a name such as `riddles/bank.yaml`."""

_NEW_FILE = "# The values that differ from the defaults in the game's own file.\n"

_IGNORED_BY_GIT = ".workbench-*\n.ipynb_checkpoints/\n"
_MOST_NAMES_LISTED = 3


Choices = Callable[[MergeConflict], Side | None]
Layout = tuple[Texts, Texts]
"""A game's files before a designer typed in them, and after."""


def stored_texts(game: str, content: Path = CONTENT) -> dict[str, str]:
    """The game's files in a content folder, or the shipped ones if it has none."""
    paths = content_files(game, content) or content_files(game, CONTENT)
    texts = {f"{game}/{path.name}": decode(read_bytes(path), str(path)) for path in paths}
    return texts or {f"{game}/settings.yaml": f"{_NEW_FILE}version: {CONTENT_VERSION}\n"}


def game_texts(game: str, settings: GameSettings, like: Texts) -> dict[str, str]:
    """`like`, with only what it takes changed to mean `settings`."""
    before, keys = _meaning(game_named(game), tuple(like.items()))
    if before == settings:
        return dict(like)
    old, new = stored_data(before), stored_data(settings)
    usual = next((name for name in like if name == f"{game}/settings.yaml"), list(like)[-1])
    homes = dict.fromkeys([*old, *new], usual) | {key: name for name in like for key in keys[name]}
    changes = {
        name: (_part(old, homes, name), _part(new, homes, name))
        for name in like
        if repr(_part(old, homes, name)) != repr(_part(new, homes, name))
    }
    # Whichever way the text is made, it counts only if it reads back as the same settings.
    for write in (updated, _rewritten):
        with suppress(InputError):
            texts = dict(like)
            for name, change in changes.items():
                texts[name] = _ended_like(like[name], write(_tidied(like[name]), *change))
            if _meaning(game_named(game), tuple(texts.items()))[0] == settings:
                return texts
    raise InputError(f"The {game} settings cannot be written as files that read back the same.")


def merged_texts(base: Texts, mine: Texts, theirs: Texts) -> dict[str, str]:
    """`theirs` with the comments that `mine` added and removed. Give it to `game_texts` for the values."""
    if base == theirs and mine.keys() == theirs.keys():
        return dict(mine)
    texts = dict(theirs)
    for name in mine:
        if mine[name] != base.get(name):
            # If they have renamed or split the file, its comments go where its first setting went.
            first = next((key for key in read_yaml(mine[name], name).data if key != "version"), None)
            homes = (other for other in theirs if first in read_yaml(theirs[other], other).data)
            home = name if name in theirs else next(homes, next(iter(theirs)))
            sides = (base.get(name, ""), mine[name], texts[home])
            texts[home] = _ended_like(theirs[home], merged_comments(*map(_tidied, sides)))
    return texts


def _tidied(text: str) -> str:
    return unfenced(plain(text))


def _ended_like(original: str, text: str) -> str:
    return text.replace("\n", "\r\n") if "\r\n" in original else text


@lru_cache(maxsize=16)
def _meaning(game: GameType, texts: tuple[tuple[str, str], ...]) -> tuple[GameSettings, dict[str, list[str]]]:
    """The settings in some files, and which of them each file holds."""
    settings = settings_from_texts(game.name, dict(texts))
    return settings, {name: list(read_yaml(text, name).data) for name, text in texts}


def _part(data: Mapping[str, Any], homes: Mapping[str, str], name: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if homes[key] == name}


def _rewritten(text: str, _old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """For a text that the round trip would give another meaning."""
    return with_comments_of(text, yaml_writing.block({"version": CONTENT_VERSION, **new}))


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
    content, working = content_folder(like) if like else CONTENT, game_names()
    saved = {*FIRST_GAMES, *broken_games(), *(path.parent.name for path in content.glob("*/settings.yaml"))}
    # The files of a game that is broken or missing go along as they are.
    copied = [game for game in saved - {*working, *design.held} if content_files(game, content)]
    stored = journal.read_settled(
        content, lambda: {game: stored_texts(game, content) for game in (*working, *copied)}
    )
    files = _unread_files(design.unread)
    for game, texts in stored.items():
        if game in copied:
            files |= texts
        elif game in FIRST_GAMES or game in design.held:
            files |= game_texts(game, design[game], texts)
    return files


def _unread_files(unread: Mapping[str, str]) -> dict[str, str]:
    """Settings for games that are not installed here, which another machine may have."""
    return {
        f"{game}/settings.yaml": yaml_writing.block({"version": CONTENT_VERSION, **json.loads(text)})
        for game, text in unread.items()
    }


def _unfiled(design: Design, content: Path) -> dict[str, str]:
    """The folder's own files for a game that cannot be read stay as they are, so only these are saved."""
    return {game: text for game, text in design.unread.items() if not content_files(game, content)}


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
    """Saves what changed since `state.base` into the folder as it is. Gives what it held, and the merge."""
    content = content_folder(folder)
    with journal.locked(content):
        stamp = journal.stamp(content)
        try:
            theirs = design_in(content)
        except InputError as error:
            raise InputError(f"Nothing was saved, since a file in {folder} has a fault.\n{error}") from None
        theirs = theirs.edited(read_assignments(assignments))
        design = merged_as_chosen(state, theirs, choices)
        theirs = Design({**theirs.held, **_unfiled(design, content)}, theirs.collections)
        _write(design, folder, stamp, layouts)
    return theirs, design


def merged_as_chosen(state: DesignState, theirs: Design, choices: Choices) -> Design:
    """`choices` gives a side for each conflict, or this raises `ChoicesNeeded`."""
    conflicts: list[MergeConflict] = []

    def choose(conflict: MergeConflict) -> Side:
        conflicts.append(conflict)
        return choices(conflict) or "mine"

    design = merged(state.base, state.design, theirs.with_unread_of(state.base or state.design), choose)
    if not all(map(choices, conflicts)):
        raise ChoicesNeeded(conflicts)
    return design


def _write(design: Design, folder: Path, expected_stamp: str, layouts: Mapping[str, Layout]) -> None:
    content = content_folder(folder)
    _check_unchanged(folder, content, expected_stamp)
    files = _unread_files(_unfiled(design, content))
    for game in game_names():
        stored = stored_texts(game, content)
        like = merged_texts(*layouts[game], stored) if game in layouts else stored
        texts = game_texts(game, design[game], like)
        changed = {name: text for name, text in texts.items() if text != stored[name]}
        files |= texts if changed and not content_files(game, content) else changed
    data: dict[str, bytes | None] = {name: text.encode() for name, text in files.items()}
    on_disk = load_collections(content)
    data |= {file.path: file.data for name, file in design.collections.items() if file != on_disk.get(name)}
    data |= {file.path: None for name, file in on_disk.items() if name not in design.collections}
    _check_names(design, data.keys() - {file.path for file in on_disk.values()})
    if data:
        _check_unchanged(folder, content, expected_stamp)  # a text editor takes no lock
        journal.replace_files(content, data)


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
    journal.write_files(files | ignored)
    return list(files)
