"""What the second release stored opens as it was. Its playtest runs were made by bots."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import date
from functools import cache
from types import SimpleNamespace
from urllib.parse import parse_qs, urlencode

import pytest

import workbench as wb
from tests.daily import arrive, set_clock
from tests.releases.test_playthroughs import RELEASES
from tests.releases.test_stored_work import covers, later_shipped_content, replays_at_once  # noqa: F401
from tests.releases.transcripts import Keys, shown
from workbench.studies.playtests.arms import kept_in
from workbench.ui.playtests.player_page import PlayerPage
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.view_only import ViewPage

GOLDEN, CONTENT = RELEASES[2]
STORED = json.loads((GOLDEN / "stored.json").read_text(encoding="utf-8"))


@cache
def keys_of(game):
    return Keys((GOLDEN / f"playthroughs/{game}.keys").read_text().split())


def mark(game, data):
    return shown(keys_of(game).kept(json.loads(json.dumps(data)), "puzzle"))


def mark_of(run):
    data = wb.Puzzle(run).data
    return mark(run.game.name, {key: data[key] for key in data if key not in ("uid", "origin")})


def unzipped(name, folder):
    with zipfile.ZipFile(GOLDEN / f"{name}.zip") as archive:
        archive.extractall(folder / name)
    return folder / name


def arguments(query):
    return parse_qs(query.partition("?")[2])


@pytest.fixture
def site(make_site, tmp_path):
    with closing(sqlite3.connect(tmp_path / "workbench.sqlite")) as connection:
        connection.executescript((GOLDEN / "data.sql").read_text(encoding="utf-8"))
    return make_site(data=tmp_path)


def check_link(site, link):
    page = GamePage(site, link["game"], "f" * 32, arguments(link["query"]))
    run = page.tabs.play.run
    assert (page.workspace.design.edited({}).digest, mark_of(run)) == (link["design"], link["puzzle"]), link
    assert (page.tabs.tabs.chosen, len(run.moves)) == (link["tab"], link["moves"]), link
    assert run.outcome.status == link["status"], link
    assert covers(run.outcome.figures, link["figures"]), link


def check_collections(design):
    assert sorted(design.collections()) == sorted(STORED["folder"]["collections"])
    for name, stored in STORED["folder"]["collections"].items():
        collection = design.collection(name)
        assert [mark(stored["game"], puzzle.data) for puzzle in collection] == stored["puzzles"]
        frame = collection.frame()
        assert {column: list(map(str, frame[column])) for column in stored["frame"]} == stored["frame"]


def test_links_open_as_they_did(site):
    for link in STORED["links"]:
        check_link(site, link)


def test_links_that_opened_on_any_server_still_do(make_site):
    site = make_site()
    for link in STORED["links"]:
        if link["opens_elsewhere"]:
            check_link(site, link)


def test_signed_view_only_links_open_and_can_be_closed_singly_or_together(site):
    def view(stored, added=""):
        return mark_of(ViewPage(site, arguments(stored["query"] + added)).tabs.play.run)

    def close(key):
        site.outbox.settle()
        share = GamePage(site, "riddles", "f" * 32, {}).drawers["share"]
        share.show()
        assert f'data-value="view {key}"' in share.surface.html
        share.surface.act("close_now", f"view {key}")

    first, second, *unopened = STORED["views"]
    for stored in (first, second):
        assert view(stored, f"&played={STORED['visitor']['design']}") == stored["puzzle"]
    assert not ViewPage(site, arguments(STORED["page_view"])).workspace.design.collections.get("March")
    with pytest.raises(wb.InputError, match="not whole"):
        view(first, f"&design={STORED['visitor']['design']}")
    close(arguments(first["query"])["key"][0])
    close("signed")
    assert view(second) == second["puzzle"]
    for stored in (first, *unopened):
        with pytest.raises(wb.InputError, match="closed"):
            view(stored)


def test_view_only_links_deal_as_they_did_but_no_day_of_a_calendar_from_the_first_seed(site, monkeypatch):
    monkeypatch.setattr("workbench.ui.web.view_only.date", SimpleNamespace(today=lambda: date(2027, 2, 1)))
    for stored in STORED["views"]:
        assert mark_of(ViewPage(site, arguments(stored["query"])).tabs.play.run) == stored["puzzle"]
    deal = kept_in(site.designs, site.playtests.get(STORED["daily"][0]["key"]), "A", 3).deal
    edited = urlencode({"seed": deal.seed, "n": deal.number, **deal.options})
    play = ViewPage(site, arguments(f"{STORED['views'][1]['query']}&{edited}")).tabs.play
    assert (deal.seed, play.run) == ("1", None)
    assert "held back for a calendar" in play.toolbar.html


def test_snapshots_and_unsaved_work_keep_their_ids_drafts_and_undo(site):
    assert {each.name: each.design_id for each in site.designs.snapshots()} == STORED["snapshots"]
    assert all(site.designs.get(key).edited({}).digest == key for key in STORED["snapshots"].values())
    visitor = STORED["visitor"]
    workspace = GamePage(site, "testimony", visitor["id"], {}).workspace
    assert workspace.design.edited({}).digest == visitor["design"]
    assert covers(workspace.drafts, visitor["drafts"])
    check_collections(wb.LiveDesign(workspace))
    for earlier in reversed(visitor["before"]):
        workspace.undo()
        assert workspace.design.edited({}).digest == earlier


def test_daily_links_give_each_day_its_puzzle(site, monkeypatch):
    for daily in STORED["daily"]:
        for day, puzzle in daily["days"].items():
            set_clock(monkeypatch, f"{day}T12:00Z")
            page = arrive(site, daily["key"])
            assert mark_of(page.playfield.run) == puzzle, (daily["name"], day)


def test_playtests_open_whole_and_their_players_go_on(site, tmp_path):
    for stored in STORED["playtests"]:
        test = wb.playtests(tmp_path)[stored["title"]]
        assert all(key in repr(test.design(arm)) for arm, key in stored["arms"].items())
        runs = json.loads(test.runs().to_json(orient="records"))
        replays = [{**run, "puzzle": mark(test.game, test.replay(run["run"]).data)} for run in runs]
        # A puzzle that was shown and left before any move is a run too, which that release did not list.
        assert covers([run for run in replays if run["moves"]], stored["runs"])
        # Giving up is not stored: it follows from how long ago a player left.
        assert [kind for kind in test.events()["kind"] if kind != "gave_up"] == stored["events"]
        # Its arms shared their puzzles, so more players are all that the verdict lacks.
        assert len(test.arms) == 1 or "would find a gap" in test.compare().summary
        player = stored["returning"]
        run = PlayerPage(site, player["id"], {"id": stored["id"]}).playfield.run
        assert (mark_of(run), list(run.moves)) == (player["puzzle"], player["moves"])


def test_a_design_folder_and_a_design_file_keep_their_ids_and_calendars(tmp_path):
    file = tmp_path / "design.json"
    file.write_bytes(gzip.decompress((GOLDEN / "design.json.gz").read_bytes()))
    for design in map(wb.load, (file, unzipped("design", tmp_path))):
        assert STORED["folder"]["design"] in repr(design)
        check_collections(design)
    assert STORED["links"][0]["design"] in repr(wb.load(CONTENT))


@pytest.mark.parametrize("name", ["February", "March", "Kitchen"])
def test_a_shipped_release_plays_and_can_be_shipped_over(name, cli, tmp_path):
    def files():
        manifest = json.loads((release / "manifest.json").read_text())
        days = [json.loads((release / day["file"]).read_text()) for day in manifest["puzzles"]]
        return {"game": manifest["game"], "listed": manifest["puzzles"], "days": days}

    release = unzipped("shipped", tmp_path) / name
    before = files()
    vectors = map(json.loads, (release / "vectors.jsonl").read_text().splitlines())
    wins = {vector["uid"]: vector for vector in vectors if vector["name"] == "solution"}
    for day in before["listed"]:
        moves, states = wins[day["uid"]]["moves"], wins[day["uid"]]["states"]
        moves = "; ".join(move for move, state in zip(moves, states, strict=True) if not state["refused"])
        played = cli(before["game"], "play", release / day["file"], "--moves", moves, "--json")
        assert played.status == 0, played.err
        assert played.json["status"] == states[-1]["status"]
    assert cli("ship", name, "--design", unzipped("design", tmp_path), "-o", release).status == 0
    assert covers(files(), before)
