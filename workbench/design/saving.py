"""Writing a design to a folder, with its comments, and over nobody else's work."""

from collections.abc import Mapping
from pathlib import Path

from workbench.design import journal
from workbench.design.design_texts import Texts, game_texts, stored_texts
from workbench.design.designs import Design, content_folder
from workbench.design.loading import content_files
from workbench.design.paths import CONTENT, NOTEBOOKS
from workbench.engine.errors import InputError
from workbench.games import GAME_NAMES

_IGNORED_BY_GIT = ".workbench-*\n.ipynb_checkpoints/\n"
_MOST_NAMES_LISTED = 3


class FolderChanged(InputError):
    """Somebody else has changed the folder since it was read. Nothing was written."""


def design_files(design: Design, like: Path | None = None) -> dict[str, str]:
    """Each file's text, by a name such as `riddles/bank.yaml`, laid out like that folder's or the shipped."""
    content = content_folder(like) if like else CONTENT
    stored = journal.read_settled(content, lambda: {game: stored_texts(game, content) for game in GAME_NAMES})
    return {
        name: text
        for game in GAME_NAMES
        for name, text in game_texts(game, design[game], stored[game]).items()
    }


def folder_stamp(folder: Path) -> str:
    """Take it before loading the design, and give it to `save_folder`."""
    content = content_folder(folder)
    return journal.read_settled(content, lambda: journal.stamp(content))


def save_folder(
    design: Design, folder: Path, expected_stamp: str, layouts: Mapping[str, Texts] | None = None
) -> str:
    """Writes all the files that changed, or none, and gives the new stamp.

    `layouts` holds, by game, texts whose comments and layout take the place of the folder's.
    """
    content = content_folder(folder)
    with journal.locked(content):
        _check_unchanged(folder, content, expected_stamp)
        files: dict[str, str] = {}
        for game in GAME_NAMES:
            stored = stored_texts(game, content)
            layout = (layouts or {}).get(game, stored)
            texts = game_texts(game, design[game], layout if layout.keys() == stored.keys() else stored)
            changed = {name: text for name, text in texts.items() if text != stored[name]}
            files |= texts if changed and not content_files(game, content) else changed
        if files:
            _check_unchanged(folder, content, expected_stamp)  # a text editor takes no lock
            journal.replace_files(content, {name: text.encode() for name, text in files.items()})
        return journal.stamp(content)


def _check_unchanged(folder: Path, content: Path, expected_stamp: str) -> None:
    if journal.stamp(content) != expected_stamp:
        raise FolderChanged(
            f"Somebody else has changed {folder} since this design was read from it, so nothing was saved. "
            "Open the folder's design again and make your changes on top of theirs."
        )


def init_folder(folder: Path, design: Design | None = None, like: Path | None = None) -> list[Path]:
    """Writes a design, or the shipped one, and the notebooks, and lists them. It overwrites nothing."""
    texts = design_files(design or Design(), like)
    files = {folder / "content" / name: text.encode() for name, text in texts.items()}
    files |= {
        folder / "notebooks" / path.name: path.read_bytes() for path in sorted(NOTEBOOKS.glob("*.ipynb"))
    }
    # A design may also keep its games at the top, and a new `content` would hide them.
    games = [place / game for place in (folder, folder / "content") for game in GAME_NAMES]
    if taken := [path for path in (*games, *files) if path.exists()]:
        names = ", ".join(path.relative_to(folder).as_posix() for path in taken[:_MOST_NAMES_LISTED])
        raise InputError(f"{folder} already holds {names}, so nothing was written. Choose a new folder.")
    try:
        for target, data in files.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text(_IGNORED_BY_GIT, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    return list(files)
