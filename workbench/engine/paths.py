"""Where the shipped content and notebooks are: inside the installed package, or beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

CONTENT = _ROOT / "content"
NOTEBOOKS = _ROOT / "notebooks"
FIRST_RELEASE_CONTENT = CONTENT / "releases" / "1"
SECOND_RELEASE_CONTENT = CONTENT / "releases" / "2"
EXAMPLES = CONTENT / "examples"
UPGRADES = CONTENT / "upgrades"
SHIPPING = CONTENT / "shipping"

FIRST_GAMES = tuple((CONTENT / "releases" / "games.txt").read_text(encoding="utf-8").split())
"""The first release's games, in the order in which pages list them and a design's id counts them."""
