"""Run by `test_plugins.py`, in a copy of the package that lacks the game named on the command line."""

import json
import sqlite3
import sys
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path
from urllib.parse import parse_qs

from workbench.cli.main import main
from workbench.engine.registry import game_names
from workbench.ui.kit.surface import Surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.pages import _home_page
from workbench.ui.web.site import Site

GOLDEN = Path(__file__).parents[1] / "releases" / "v2"
DEALING = {"riddles": "draw", "casefiles": "generate"}
"""Dealing a hand would compile the solver, so testimony's links are followed only as far as their design."""


def printed(*words):
    with redirect_stdout(StringIO()) as out:
        try:
            main(words)
        except SystemExit as stop:
            assert not stop.code, words
    return out.getvalue()


def check_commands(gone):
    commands = {line.strip("│ ").partition(" ")[0] for line in printed("--help").splitlines()}
    assert gone not in commands > set(game_names())
    printed("init", "design")
    assert {path.name for path in Path("design/content").iterdir() if path.is_dir()} == {*game_names(), gone}
    for game in DEALING.keys() - {gone}:
        assert json.loads(printed(game, DEALING[game], "--count", "1", "--design", "design", "--json"))


def check_pages(gone):
    with closing(sqlite3.connect("workbench.sqlite")) as connection:
        connection.executescript((GOLDEN / "data.sql").read_text(encoding="utf-8"))
    Tasks.after = Playfield.replay = lambda *_: None
    site = Site(Path(), workers=1)
    home = "".join(each.html for each in _home_page(site).select(Surface))
    assert [game for game in (*game_names(), gone) if f'{game}"' in home] == list(game_names())
    links = json.loads((GOLDEN / "stored.json").read_text(encoding="utf-8"))["links"]
    for link in (link for link in links if link["game"] != gone):
        if link["game"] not in DEALING:
            assert site.designs.get(link["design"]).digest == link["design"]
            continue
        page = GamePage(site, link["game"], "f" * 32, parse_qs(link["query"][1:]))
        opened = (
            page.workspace.design.digest,
            len(page.tabs.play.run.moves),
            page.tabs.play.run.outcome.status,
        )
        assert opened == (link["design"], link["moves"], link["status"]), (link, opened)


if __name__ == "__main__":
    assert len(game_names()) == 2
    check_commands(sys.argv[1])
    check_pages(sys.argv[1])
    assert "numba" not in sys.modules
