"""The players here are this script's clicks."""

import re
import subprocess
import sys

from playwright.sync_api import expect

import workbench as wb
from tests.browser.harness import DIALS, PHONE, Server, open_tab, plotted, set_setting, wait_for

RESISTANCE = "testimony.difficulties.normal.resistance"


def listening(visitor):
    """A phone, and all that it is sent."""
    page, received = visitor(PHONE), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame))))
    page.on("response", lambda got: "/play" in got.url and got.ok and received.append(got.text()))
    return page, received


def play_a_turn(page):
    cards = page.locator("[data-card]:enabled")
    count = cards.count()
    cards.first.click()
    page.get_by_role("button", name="Submit").click()
    expect(cards).not_to_have_count(count)


def finish(page, comment):
    form = page.get_by_label("Anything to tell")
    while not form.is_visible():
        play_a_turn(page)
        expect(form.or_(page.locator("[data-card]:enabled")).first).to_be_visible()
    expect(page.get_by_role("button", name="Send and finish")).to_be_in_viewport()
    form.fill(comment)
    page.get_by_role("button", name="Send and finish").click()
    expect(page.get_by_text("Thank you for playing")).to_be_visible()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_two_phones_play_both_arms_and_the_designer_reads_the_results(visit, visitor):
    designer = visit(f"/testimony?seed=1&{DIALS}")
    set_setting(designer, RESISTANCE, 34)
    expect(designer).to_have_url(re.compile("design="))
    open_tab(designer, "Play")
    designer.get_by_role("button", name="Share").click()
    designer.get_by_label("Playtest name").fill("Softer")
    designer.get_by_label("Test my design against").select_option("served")
    designer.locator("input[name=puzzles]").fill("1")
    designer.get_by_role("button", name="Make link").click()
    link = designer.get_by_label("Playtest link", exact=True).input_value()

    first, to_first = listening(visitor)
    first.goto(link)
    expect(first.locator("[data-card]").first).to_be_visible()
    for place in range(3):
        first.locator("[data-card]").nth(place).click()
    expect(first.get_by_text("Put one back first")).to_be_visible()
    first.get_by_role("button", name="Submit").click()
    expect(first.locator("[data-card].spent").first).to_be_attached()
    expect(
        first.get_by_label("Anything to tell").or_(first.locator("[data-card]:enabled")).first
    ).to_be_visible()
    finish(first, "A secret of the first")

    second, to_second = listening(visitor)
    second.goto(link)
    expect(second.locator("[data-card]").first).to_be_visible()
    play_a_turn(second)
    table = second.locator(".hand").inner_text()
    second.goto("about:blank")
    second.goto(link)
    expect(second.locator(".hand")).to_have_text(table, use_inner_text=True)
    assert not re.search("X-ray|Main path|Best line|A secret|design=", "".join(to_second))
    finish(second, "Came back")
    assert fits(second)
    resistances = [set(re.findall(r"</b> of (3[45])\b", "".join(got))) for got in (to_first, to_second)]
    assert resistances in ([{"34"}, {"35"}], [{"35"}, {"34"}])

    designer.get_by_role("link", name="Playtests").first.click()
    expect(designer.get_by_text(re.compile(r"Too few players to tell: about \d+ more"))).to_be_visible()
    expect(designer.get_by_role("heading", name="2 runs by people")).to_be_visible()
    expect(designer.get_by_role("cell", name="Came back")).to_be_visible()
    designer.set_viewport_size(PHONE)
    designer.wait_for_function(f"document.documentElement.scrollWidth <= {PHONE['width']}")

    designer.get_by_role("button", name="Rename").click()
    designer.get_by_label("New name").fill("Softer by one")
    designer.get_by_role("button", name="Save name").click()
    expect(designer.get_by_role("option", name="Softer by one")).to_have_count(1)
    designer.locator(".spots li", has_text="Refused").get_by_role("link", name="See it").click()
    expect(designer.locator("#turns b")).to_have_text("4")  # left, as at the refusal
    expect(designer.locator("[data-card].spent")).to_have_count(0)


def test_a_folder_from_init_shows_its_bot_and_fits_the_playtest_on_screen(visitor, tmp_path):
    folder, data = tmp_path / "design", tmp_path / "data"
    subprocess.run([sys.executable, "-m", "workbench", "init", folder], check=True)
    older, _ = (wb.load().playtest("testimony", title, puzzles=1, data=data) for title in ("Older", "Newer"))
    with Server(tmp_path, "--design", folder) as server:
        page = visitor()
        assert page.request.get(f"{server.url}/{older.link}").ok  # as a chat program's preview does
        page.goto(f"{server.url}/{older.link}")
        expect(page.locator("[data-card]").first).to_be_visible()
        page.goto(f"{server.url}/{older.link.replace('play', 'playtests', 1)}")
        wait_for(lambda: any("Timid bot" in tip for tip in plotted(page, "Who wins?")), 60)
        expect(page.get_by_role("heading", name="1 run by people")).to_be_visible()
        page.get_by_role("link", name="Fit a bot").click()
        expect(page.locator("select[name=playtest] option:checked")).to_have_text("Older")
