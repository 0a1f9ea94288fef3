"""What the first release stored opens as it was. Its playtest runs were made by bots."""

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs

import pytest

import workbench as wb
from tests.releases.test_playthroughs import CONTENT, GOLDEN
from tests.releases.transcripts import Keys, shown
from workbench.design import loading
from workbench.design.designs import Design
from workbench.design.saving import init_folder
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.studies.playtests.results import runs_as_json
from workbench.ui.web.game_page import GamePage

STORED = json.loads((GOLDEN / "stored.json").read_text(encoding="utf-8"))
FILES = json.loads((GOLDEN / "files/results.json").read_text(encoding="utf-8"))
FIRST_RELEASE_ID = "7e1a3b66f9cc29c84f01"


@pytest.fixture(autouse=True, scope="module")
def later_shipped_content(tmp_path_factory):
    """None of this may depend on what ships, so that is changed on purpose."""
    changes = {
        "testimony.difficulties.normal.resistance": 31,
        "testimony.difficulties.normal.cards_per_turn": 4,
        "testimony.difficulties.expert.cards_per_turn": 1,
        "casefiles.difficulties.medium.shape.classic": 3,
        "riddles.levels.L1.seconds": 9,
    }
    folder, changed = tmp_path_factory.mktemp("shipped"), Design().edited(changes)
    init_folder(folder, changed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "CONTENT", folder / "content")
        loading._shipped.cache_clear()
        assert Design() == changed
        yield
    loading._shipped.cache_clear()


@pytest.fixture
def site(make_site, tmp_path):
    with closing(sqlite3.connect(tmp_path / "workbench.sqlite")) as connection:
        connection.executescript((GOLDEN / "data.sql").read_text(encoding="utf-8"))
    return make_site(data=tmp_path)


def covers(found, stored):
    """Whether `found` has every key of `stored`, at any depth, with the same value."""
    if isinstance(stored, dict):
        return all(key in found and covers(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(covers, found, stored))
    return found == stored


def check_link(site, link):
    page = GamePage(site, link["game"], "f" * 32, parse_qs(link["query"].lstrip("?")))
    run = page.tabs.play.run
    keys = Keys((GOLDEN / f"playthroughs/{link['game']}.keys").read_text().split())
    puzzle = json.loads(json.dumps(run.game.publisher().export(run.puzzle, run.deal)))
    assert page.workspace.design.edited({}).digest == link["design"], link
    assert shown(keys.kept(puzzle, "puzzle")) == link["puzzle"], link
    assert (page.tabs.tabs.chosen, len(run.moves)) == (link["tab"], link["moves"]), link
    assert run.outcome.status == link["status"], link
    assert covers(run.outcome.figures, link["figures"]), link


@pytest.fixture(autouse=True)
def replays_at_once(monkeypatch):
    monkeypatch.setattr("workbench.ui.play.playfield.Playfield.replay", lambda *_: None)


def test_links_open_as_they_did(site):
    for link in STORED["links"]:
        check_link(site, link)


def test_links_that_opened_on_any_server_still_do(make_site):
    site = make_site()
    for link in STORED["links"]:
        if link["opens_elsewhere"]:
            check_link(site, link)


def test_a_link_with_no_design_still_means_a_folder_of_that_release(make_site, tmp_path):
    folder = shutil.copytree(CONTENT, tmp_path / "design")
    path = folder / "testimony/settings.yaml"
    path.write_text(path.read_text().replace("resistance: 35", "resistance: 33"))
    page = GamePage(make_site(folder=folder), "testimony", "f" * 32, {"v": ["1"], "seed": ["007"]})
    assert page.tabs.play.run.puzzle.hand.resistance == 33


def test_snapshots_keep_their_ids(site):
    snapshots = {snapshot.name: snapshot.design_id for snapshot in site.designs.snapshots()}
    assert snapshots == STORED["snapshots"]
    assert all(site.designs.get(key).edited({}).digest == key for key in snapshots.values())


def test_unsaved_work_keeps_its_drafts_and_undo(site):
    visitor = STORED["visitor"]
    workspace = GamePage(site, "testimony", visitor["id"], {}).workspace
    assert workspace.design.edited({}).digest == visitor["design"]
    assert covers(workspace.drafts, visitor["drafts"])
    for earlier in reversed(visitor["before"]):
        workspace.undo()
        assert workspace.design.edited({}).digest == earlier


def test_playtests_export_and_replay_as_they_did(site):
    for stored in STORED["playtests"]:
        playtest, runs = site.playtests.get(stored["id"]), site.playtests.runs(stored["id"])
        assert covers(json.loads(runs_as_json(site.designs, playtest, runs)), stored["export"])
        settings = site.designs.get(playtest.arms[0].design_id)[playtest.game]
        for run in runs:
            again = Run.start(game_named(playtest.game)(settings), playtest.deal(run.number))
            outcome = again.replayed(run.moves).outcome
            assert outcome.status == run.status
            assert covers(outcome.figures, dict(run.figures))


def test_playtests_open_whole_in_python(site, tmp_path):
    opened = {test.link.partition("=")[2]: test for test in wb.playtests(tmp_path)}
    for stored in STORED["playtests"]:
        test, runs = opened[stored["id"]], stored["export"]["runs"]
        frame = test.runs()
        assert list(frame["moves"]) == ["; ".join(run["moves"]) for run in runs]
        assert list(frame["comment"]) == [run["comment"] for run in runs]
        assert runs[0]["design"] in repr(test.design("A"))
        assert [list(test.replay(run).moves) for run in frame["run"]] == [run["moves"] for run in runs]


def test_a_design_folder_and_a_design_file_keep_their_ids(tmp_path):
    file = tmp_path / "design.json"
    file.write_bytes(gzip.decompress((GOLDEN / "files/design.json.gz").read_bytes()))
    assert STORED["visitor"]["design"] in repr(wb.load(file))
    assert FIRST_RELEASE_ID in repr(wb.load(CONTENT))


@pytest.mark.parametrize("name", FILES)
def test_a_puzzle_file_plays_as_it_did(name, cli):
    stored, file = FILES[name], GOLDEN / "files" / name
    words = (stored["game"], "play", file, "--moves", stored["moves"], "--json")
    assert covers(cli(*words, "--design", CONTENT).json, stored["play"])
    # A case is told in the phrasings of the design that plays it, and the shipped ones now say more.
    unworded = [{"id": item["id"], "title": item["title"]} for item in stored["play"].get("evidence", ())]
    played, expected = cli(*words).json, stored["play"] | ({"evidence": unworded} if unworded else {})
    if unworded:
        assert played["verdict"].startswith(Design()["casefiles"].lines["won"])
        stage, told = json.loads(file.read_text())["world"]["stage"], expected.pop("verdict")
        names = [part["name"] for part in (*stage["people"], *stage["rooms"])]
        facts = re.findall("|".join([*names, r"W\d"]), told)
        deed = json.loads(file.read_text())["world"]["deed"]
        facts += [stage["methods"][deed["method"]]["name"], stage["motives"][deed["motive"]]["name"]]
        assert [fact for fact in facts if fact not in f"{played['verdict']} {played['the_lie']}"] == []
    assert covers(played, expected)
    if "solve" in stored:
        assert covers(cli(stored["game"], "solve", file, "--json").json, stored["solve"])
