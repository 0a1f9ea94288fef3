import json
import zipfile

from playwright.sync_api import expect

from tests.browser.harness import PHONE, open_tab, open_tools


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_designer_keeps_a_hand_plans_a_month_and_sends_todays_puzzle(visit, visitor):
    page = visit("/testimony?seed=kept")
    open_tools(page)
    press(page, "Keep")
    page.get_by_label("Note").fill("<b>Tight</b>")
    press(page, "Keep this hand")
    expect(page.get_by_text("Kept in “Kept hands”")).to_be_visible()
    open_tab(page, "Collections")
    expect(page.get_by_label("Note")).to_have_value("<b>Tight</b>")

    press(page, "Plan a calendar")
    page.get_by_label("Days", exact=True).fill("9")
    page.get_by_label("Calendar seed").fill("browser")
    page.get_by_role("button", name="Plan it").dblclick()
    expect(page.get_by_role("heading", name="The ramp")).to_be_visible()
    press(page, "Lock")
    expect(page.get_by_role("button", name="Replace", exact=True)).to_be_disabled()
    page.reload()
    expect(page.get_by_role("button", name="Unlock")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download release")
    with zipfile.ZipFile(download.value.path()) as release:
        days = [
            json.loads(release.read(day["file"]))
            for day in json.loads(release.read("manifest.json"))["puzzles"]
        ]
    assert len(days) == 9

    press(page, "Make a daily link")
    player, received = visitor(PHONE), []
    player.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame)))
    )
    player.goto(page.get_by_label("Daily link").input_value())
    expect(player.locator("[data-card]")).to_have_count(len(days[0]["cards"]))
    sent = "".join(received) + player.content()
    assert days[0]["name"] in sent
    assert not [secret for secret in (days[1]["name"], "Best line", days[0]["uid"]) if secret in sent]
    for move in days[0]["solution"]:
        for card in move.split("+"):
            player.locator(f"[data-card={card}]").click()
        expect(player.locator(".hand [aria-pressed=true]")).to_have_count(len(move.split("+")))
        player.get_by_role("button", name="Submit").click()
        expect(player.locator(".hand [aria-pressed=true]")).to_have_count(0)
    player.reload()
    expect(player.get_by_role("heading", name="Access granted")).to_be_visible()

    press(page, "Play it")
    expect(page.locator("[data-card]").first).to_have_attribute("data-card", days[0]["cards"][0]["id"])


def test_days_are_swapped_by_date_and_stay_when_the_rest_is_dealt_afresh(visit):
    page = visit("/testimony?tab=collections")
    press(page, "Plan a calendar")
    page.get_by_label("Days", exact=True).fill("3")
    page.get_by_label("First date").fill("2127-02-10")
    press(page, "Plan it")
    first, last = (page.get_by_role("button", name=f"2127-02-{day}") for day in (10, 12))
    title = last.get_attribute("title")
    page.get_by_label("Swap with day").fill("2127-02-12")
    press(page, "Swap")
    expect(first).to_have_attribute("title", title)
    press(page, "Plan a calendar")
    press(page, "Deal afresh")
    expect(page.get_by_role("button", name="Undo edit")).to_contain_text("1 edited")
    expect(first).to_have_attribute("title", title)
