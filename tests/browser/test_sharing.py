import json
import re
import zlib

from playwright.sync_api import expect

from tests.browser.harness import (
    PHONE,
    Server,
    mark_position,
    open_tab,
    plotted,
    set_setting,
    wait_for,
    wait_until_measured,
)
from workbench.design.bundles import write_bundle
from workbench.design.designs import Design

RESISTANCE = "testimony.difficulties.normal.resistance"
WINS = "each player win"
MARKUP = "<img src=//nowhere.invalid/x><b>x</b>"


def resistance(page):
    return page.locator(f'[data-path="{RESISTANCE}"] input.number:visible')


def table_text(page):
    open_tab(page, "Play")
    expect(page.locator("#turns b")).to_have_text("3")
    return page.locator(".hand").inner_text()


def fills_in(pdf):
    """The colours with which a PDF fills shapes. Plots are pictures, so they add none."""
    streams = re.findall(rb"/FlateDecode[^>]*>> stream\n(.*?)\nendstream", pdf, re.DOTALL)
    fills = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) rg", b"".join(map(zlib.decompress, streams)))
    return {tuple(round(float(part) * 255) for part in fill) for fill in fills}


def test_a_link_and_unsaved_work_outlast_a_restart(tmp_path, visitor, faults):
    with Server(tmp_path, "--workers", 1) as server:
        page = visitor()
        page.goto(f"{server.url}/testimony?seed=007&tab=tune&samples=60")
        set_setting(page, RESISTANCE, 38)
        expect(page).to_have_url(re.compile("design="))
        wait_until_measured(page)
        figures = plotted(page, WINS)
        open_tab(page, "Play")
        page.locator("[data-card]").first.click()
        page.get_by_role("button", name="Submit").click()
        table = table_text(page)
        page.get_by_role("button", name="Share").click()
        page.get_by_role("button", name="Copy").first.click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        link = page.evaluate("navigator.clipboard.readText()")

        server.process.kill()
        expect(page.get_by_text(re.compile("connection.*lost"))).to_be_visible()
        server.process.wait()
        server.start()
        expect(page.get_by_text(re.compile("connection.*lost"))).to_be_hidden()
        faults[:] = [fault for fault in faults if "websocket" not in fault.lower()]
        assert table_text(page) == table

        colleague = visitor()
        colleague.goto(link.replace("localhost", "127.0.0.1"))
        assert table_text(colleague) == table
        open_tab(colleague, "Tune")
        wait_until_measured(colleague)
        expect(resistance(colleague)).to_have_value("38")
        wait_for(lambda: plotted(colleague, WINS) == figures, 10)


def test_two_visitors_do_not_affect_each_other_and_a_bad_value_changes_nothing(visit):
    first, second = visit("/testimony?tab=tune&samples=40"), visit("/testimony?tab=tune&samples=40")
    wait_until_measured(first)
    wait_until_measured(second)
    before = plotted(second, WINS)
    first.get_by_label("Normal › Resistance slider").fill("42")
    wait_for(lambda: plotted(first, WINS) != before)
    set_setting(first, RESISTANCE, "nan")
    expect(first.get_by_role("alert").filter(has_text="Resistance")).to_be_visible()
    expect(resistance(first)).to_have_value("42")
    second.reload()
    wait_until_measured(second)
    expect(resistance(second)).to_have_value("35")
    assert plotted(second, WINS) == before


def test_a_design_downloads_uploads_and_reports_offline_with_text_as_text(visit, visitor, tmp_path):
    design = Design()
    cards = [
        {**card.model_dump(), "name": f"{MARKUP} {place}"}
        for place, card in enumerate(design["testimony"].deck)
    ]
    upload = tmp_path / "mine.json"
    page = visit("/testimony?tab=tune&section=Deck&samples=30")
    page.get_by_role("button", name="Design").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download design").click()
    data = json.loads(download.value.path().read_text())
    upload.write_text(
        json.dumps({**data, **json.loads(write_bundle(design.edited({"testimony.deck": cards})))})
    )
    page.get_by_label("Upload design").set_input_files(upload)
    expect(page.get_by_text(re.compile("Opened.*mine.json"))).to_be_visible()
    page.get_by_label("Snapshot name").fill(MARKUP)
    page.get_by_role("button", name="Save snapshot").click()
    expect(page.locator(".line b").filter(has_text=MARKUP).last).to_be_visible()
    wait_for(lambda: MARKUP in plotted(page, "dealt least")[0])

    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    download.value.save_as(tmp_path / "report.html")
    reader = visitor()
    reader.context.set_offline(True)
    reader.goto((tmp_path / "report.html").as_uri())
    expect(reader.get_by_role("heading", name="Does the design meet the spec?")).to_be_visible()
    expect(reader.locator(".bk-Figure")).to_have_count(reader.locator("figure").count())
    reader.mouse.move(*mark_position(reader, "dealt least"), steps=3)
    expect(reader.locator(".bk-tooltip-content").first).to_contain_text(MARKUP)

    swatches = reader.locator(".legend i:not(.outline)").evaluate_all(
        "(all) => all.map((one) => getComputedStyle(one).backgroundColor.match(/\\d+/g).map(Number))"
    )
    assert len(swatches) > 3
    assert {tuple(colour[:3]) for colour in swatches} <= fills_in(reader.pdf(print_background=False))


def test_a_playtest_is_recorded_and_replayed_and_sends_no_answers(visit, visitor):
    designer = visit("/testimony?hand=first_night")
    designer.get_by_role("button", name="Share").click()
    designer.get_by_label("Playtest name").fill(MARKUP)
    designer.get_by_role("button", name="Make link").click()
    link = designer.get_by_label("Playtest link", exact=True).input_value()

    player, received = visitor(PHONE), []
    player.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame)))
    )
    player.goto(link)
    expect(player.get_by_text(MARKUP)).to_be_visible()
    player.locator("[data-card=palm]").click()
    before_the_end = "".join(received)
    assert "palm" in before_the_end
    assert not re.search("X-ray|Main path|Best line|contested_percent", before_the_end)
    player.keyboard.press("2")
    player.keyboard.press("3")
    expect(player.locator(".hand [aria-pressed=true]")).to_have_count(3)
    player.get_by_role("button", name="Submit").click()
    player.locator(".score", has_text="4").click()
    player.get_by_label("Anything to tell").fill("=1+1")
    assert player.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    player.get_by_role("button", name="Send and finish").click()
    expect(player.get_by_text("Thank you for playing")).to_be_visible()

    designer.get_by_role("link", name="Playtests").first.click()
    expect(designer.get_by_role("cell", name="=1+1")).to_be_visible()
    wait_for(lambda: "Optimal bot" in plotted(designer, "Who wins")[-1])
    assert plotted(designer, "Who wins")[0].startswith("People · Players\n100.0%")
    with designer.expect_download() as download:
        designer.get_by_role("button", name="Export CSV").click()
    assert "'=1+1" in download.value.path().read_text()
    designer.get_by_role("link", name="Replay").click()
    expect(designer.get_by_role("heading", name="Access granted")).to_be_visible()


# Panel reports a page as loaded without waiting for this script, which starts each surface.
LATE_SURFACES = """
window.loadWasAnswered = new Promise((go) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (String(frame).includes("document_ready"))
      this.addEventListener("message", ({data}) => String(data).includes('"OK"') && go());
    send.call(this, frame);
  };
});
window.Blob = class extends Blob {
  constructor(parts, options) {
    const late = String(parts?.[0]).includes("function render(id)");
    window.surfacesWereLate ||= late;
    super(late ? ["await window.loadWasAnswered;", ...parts] : parts, options);
  }
};
"""


def test_the_address_names_the_design_on_a_page_that_was_slow_to_start(server, visitor):
    page = visitor()
    page.add_init_script(LATE_SURFACES)
    page.goto(server.url + "/testimony?seed=1")
    expect(page).to_have_url(re.compile("v=2.*design="))
    assert page.evaluate("window.surfacesWereLate")
