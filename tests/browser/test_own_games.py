"""A designer's whole journey with a game of their own. The players are this script's clicks, and bots."""

import json
import os
import re
import shutil
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, PHONE, Server, find_setting, open_tab, plotted, set_setting
from tests.browser.test_installing import AS_IT_IS, PIP, run
from workbench.engine.paths import EXAMPLES

PIG = EXAMPLES / "games/pig.py"
LONG_WAIT = 4 * PATIENCE_MS
PROJECT = """
build-system = {requires = ["hatchling"], build-backend = "hatchling.build"}
project = {name = "dice", version = "1", entry-points."workbench.games".pig = "dice:Pig"}
"""
# A fit takes ten players, which is too many to click through.
REHEARSAL = """
import sys, workbench as wb
design = wb.load(*sys.argv[2:])
design.update({"pig.target": 8, "pig.turns": 2, "pig.bots.planner.budget": 5})
other = design.copy()
other["pig.target"] = 10
design.playtest("pig", "Rehearsal", against=other, puzzles=2, data=sys.argv[1]).rehearse(10, "planner")
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def roll(page):
    moves = page.locator(".log li[id]")
    expect(page.locator(".any-game")).to_be_visible()
    before = moves.count()
    page.get_by_role("button", name="Roll").press("Enter")
    expect(moves).to_have_count(before + 1)


def tune(page):
    open_tab(page, "Tune")
    for name, value in {"turns": 1, "target": 6, "bots.planner.budget": 5}.items():
        set_setting(page, f"pig.{name}", value)
    page.get_by_label("Figure to show").select_option("optimal_win")
    page.get_by_label("Setting to sweep", exact=True).select_option("pig.turns")
    page.get_by_label("Setting to sweep, to").fill("3")
    press(page, "Run the sweep")
    expect(page.get_by_text("Each point is")).to_be_visible(timeout=LONG_WAIT)
    # In one turn, 6 points take a 6 or two rolls of 2 or more, but for 2+2 and 2+3, which take a third.
    assert any("70.8%" in tip or "71%" in tip for tip in plotted(page, "depend on"))

    open_tab(page, "Auto-tune")
    page.get_by_label("Target 1", exact=True).select_option("optimal_win")
    page.get_by_label("Add a setting").select_option("pig.turns")
    page.get_by_label("Setting 1, to").fill("3")
    page.get_by_label("Target 1, at least").fill("85")
    page.get_by_label("Target 1, at most").fill("95")
    press(page, "Find a change")
    expect(page.get_by_text("meets the target")).to_be_visible(timeout=LONG_WAIT)
    press(page, "Apply this change")
    expect(find_setting(page, "pig.turns")).to_have_value("2")


def ship(page):
    open_tab(page, "Collections")
    press(page, "Plan a calendar")
    page.get_by_label("Days", exact=True).fill("3")
    press(page, "Plan it")
    with page.expect_download(timeout=LONG_WAIT) as download:
        press(page, "Download release")
    with zipfile.ZipFile(download.value.path()) as release:
        days = json.loads(release.read("manifest.json"))["puzzles"]
        assert len({release.read(day["file"]) for day in days}) == 3


def playtest(page, visitor):
    press(page, "Share")
    page.get_by_label("Test my design against").select_option("served")
    page.locator("input[name=puzzles]").fill("1")
    press(page, "Make link")
    link, rules = page.get_by_label("Playtest link", exact=True).input_value(), set()
    for _ in "AB":
        player = visitor(PHONE)
        player.goto(link)
        roll(player)
        rules.add(player.locator(".any-game").get_by_text("Target").inner_text().split()[-1])
        press(player, "Stop here and give feedback")
        player.get_by_role("button", name="Send and").click()
        expect(player.get_by_text("Thank you for playing")).to_be_visible()
        player.close()
    assert rules == {"6", "30"}
    page.get_by_role("link", name="Playtests").first.click()
    expect(page.get_by_role("heading", name="2 runs by people")).to_be_visible()


def journey(server, visitor, *folder):
    page = visitor()
    page.goto(f"{server.url}/pig?section=Sweep&tab=tune&samples=20")
    open_tab(page, "Play")
    roll(page)
    tune(page)
    ship(page)
    playtest(page, visitor)

    run(sys.executable, "-c", REHEARSAL, server.folder / "data", *folder)
    page.goto(f"{server.url}/playtests")
    page.get_by_role("link", name="Fit a bot").click()
    press(page, "Fit a bot")
    expect(page.get_by_role("cell", name="Game 2, arm B")).to_be_visible(timeout=LONG_WAIT)
    return page


def test_a_game_in_a_design_folder_goes_from_play_to_a_fitted_bot(tmp_path, visitor):
    file = tmp_path / "design/games/pig.py"
    file.parent.mkdir(parents=True)
    file.write_text(source := PIG.read_text())
    with Server(tmp_path, "--design", tmp_path / "design", "--workers", 2) as server:
        page = journey(server, visitor, tmp_path / "design")

        # An open tab follows the file, once any page has loaded.
        open_tab(page, "Play")
        expect(page).not_to_have_url(re.compile("tab=tune"))  # It reloads at its address.
        file.write_text(source.replace('"roll"', '"throw"'))
        assert page.request.get(server.url).ok
        expect(page.get_by_role("button", name="Throw")).to_be_visible()
    assert "Traceback" not in server.log


def test_so_does_a_game_from_a_wheel(tmp_path, monkeypatch, visitor):
    (tmp_path / "dice/dice").mkdir(parents=True)
    shutil.copy(PIG, tmp_path / "dice/dice/__init__.py")
    (tmp_path / "dice/pyproject.toml").write_text(PROJECT)
    run(*PIP, "wheel", *AS_IT_IS, "--no-index", "--wheel-dir", tmp_path, tmp_path / "dice")
    run(*PIP, "install", *AS_IT_IS, "--no-index", "--target", tmp_path / "site", *tmp_path.glob("*.whl"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    with Server(tmp_path, "--workers", 2) as server:
        journey(server, visitor)
    assert "Traceback" not in server.log
