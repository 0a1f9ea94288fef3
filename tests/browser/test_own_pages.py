import json
import re
import shutil

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import DIALS, Server, find_setting, set_setting
from tests.browser.test_serving import fetched, websocket_status
from workbench.design.saving import init_folder
from workbench.engine.paths import NOTEBOOKS

RESISTANCE = "testimony.difficulties.normal.resistance"
PASSWORD = "open sesame"
TEMPLATED = {
    "framed": "pn.template.BootstrapTemplate(main=['Hello'])",
    "configured": "pn.extension(template='bootstrap')\npn.panel('Hello')",
}
ENDLESS = """from workbench.engine import apart
apart._clock._limits[0].seconds = 0.2  # in place of two minutes
while True: pass"""
BUSY = """import os, panel as pn
def work(_):
    while not os.path.exists({go!r}): pass
    button.name = "Done"
button = pn.widgets.Button(name="Work", on_click=work).servable()"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    init_folder(folder / "design")
    (folder / "design/pages/broken.py").write_text(
        "import panel; panel.extension(template='bootstrap')\n1 / 0"
    )
    shutil.copy(NOTEBOOKS / "dashboard.ipynb", folder / "design/pages")
    for name, source in TEMPLATED.items():
        (folder / f"design/pages/{name}.py").write_text(f"import panel as pn\n{source}.servable()")
    (folder / "design/pages/endless.py").write_text(ENDLESS)
    (folder / "design/pages/busy.py").write_text(BUSY.format(go=str(folder / "go")))
    cell = {"cell_type": "code", "source": "import panel\npanel.panel('Hello').servable()"}
    ran = {"cells": [{**cell, "outputs": [{"text": "x" * 6_000_000}]}]}
    (folder / "design/pages/ran.ipynb").write_text(json.dumps(ran))
    with Server(
        folder, "--design", folder / "design", "--password", PASSWORD, "--prefix", "studio", "--workers", 1
    ) as server:
        yield server


@pytest.fixture
def served(studio):
    return studio.url


def signed_in(page, address):
    page.goto(address)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    return page


def test_a_page_is_behind_the_password_and_edits_the_visitors_own_design(served, visitor):
    page = signed_in(visitor(), served + "/pages/normal")
    expect(page.locator("[data-card]").first).to_be_visible()
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(page.get_by_text("Resistance: 36")).to_be_visible()
    expect(page.get_by_role("meter", name="Resistance")).to_have_attribute("aria-valuemax", "36")
    page.goto(f"{served}/testimony?{DIALS}")
    expect(find_setting(page, RESISTANCE)).to_have_value("36")
    page.get_by_role("tab", name="Checks and findings").click()
    page.get_by_label("New goal").fill("normal: eats<0%")
    page.get_by_role("button", name="Add goal").click()
    expect(page.locator(".check", has_text="Goal: Best line eats a counter")).to_contain_text("fail")
    page.goto(served + "/")
    page.get_by_role("link", name="Dashboard").click()
    expect(page.locator("[data-card]").first).to_be_visible()
    page.goto(served + "/pages/broken")
    expect(page.get_by_role("alert")).to_contain_text("broken.py, line 2: ZeroDivisionError")


def test_a_view_only_link_needs_no_password_and_opens_only_what_it_names(served, visitor):
    designer = signed_in(visitor(), f"{served}/testimony?{DIALS}")
    set_setting(designer, RESISTANCE, 37)
    expect(designer.get_by_role("button", name="Undo edit")).to_contain_text("37")
    designer.get_by_role("button", name="Share").click()
    made, field = [""], designer.get_by_label("View-only link", exact=True)
    for shown in ("testimony", "pages/normal"):
        designer.get_by_label("Show", exact=True).select_option(shown)
        designer.get_by_role("button", name="Make a view-only link").click()
        expect(field).not_to_have_value(made[-1])
        made.append(field.input_value())
    _, game, own = made
    designer.close()
    guest = visitor()
    guest.goto(own)
    expect(guest.get_by_text("Resistance: 37")).to_be_visible()
    expect(guest.locator(".noUi-target").first).to_have_attribute("disabled", "true")
    guest.goto(game)
    expect(find_setting(guest, RESISTANCE)).to_have_value("37")
    expect(guest.get_by_role("tab", name="Content")).to_have_count(0)
    field = find_setting(guest, RESISTANCE)
    field.evaluate("(input) => (input.disabled = false)")
    field.fill("40")
    field.press("Enter")
    expect(guest.get_by_role("alert").filter(has_text="view-only")).to_be_visible()
    colleague = signed_in(visitor(), f"{served}/casefiles")
    colleague.get_by_role("button", name="Share").click()
    close = colleague.get_by_role("button", name="Close the view-only link to testimony")
    close.click()
    colleague.get_by_role("button", name="Close for everyone").click()
    expect(colleague.locator("#live-links a", has_text="testimony")).to_have_count(0)
    guest.goto(game)
    expect(guest.get_by_role("alert")).to_contain_text("closed")


@pytest.mark.parametrize("name", [*TEMPLATED, "ran"])
def test_a_template_or_a_notebook_that_was_run_shows_with_its_icon(served, visitor, name):
    page = signed_in(visitor(), f"{served}/pages/{name}")
    expect(page.get_by_text("Hello", exact=True)).to_be_visible()
    icon = page.locator("link[rel=icon]").first.evaluate("(link) => link.href")
    assert page.request.get(icon).ok


def test_a_page_takes_no_edit_that_would_be_lost_or_after_sign_out(studio, served, visitor):
    page = signed_in(visitor(), served + "/pages/normal")
    expect(page.locator("[data-card]").first).to_be_visible()
    studio.stop()
    try:
        expect(page.get_by_text("The connection to the workbench is lost")).to_be_visible()
        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(page.get_by_text("Resistance: 35")).to_be_visible()
    finally:
        studio.start()
    expect(page.locator("#offline")).to_have_count(0)
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(page.get_by_role("meter", name="Resistance")).to_have_attribute("aria-valuemax", "36")
    other_tab = page.context.new_page()
    other_tab.goto(f"{served}/testimony?{DIALS}")
    expect(find_setting(other_tab, RESISTANCE)).to_have_value("36")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()


def test_a_page_that_never_ends_is_stopped_and_runs_once_it_is_mended(studio, served, visitor):
    page = signed_in(visitor(), f"{served}/pages/endless")
    expect(page.get_by_role("alert")).to_contain_text("endless.py, line 3: It did not return")
    (studio.folder / "design/pages/endless.py").write_text("import panel; panel.panel('Hello').servable()")
    page.reload()
    expect(page.get_by_text("Hello", exact=True)).to_be_visible()
    processes = psutil.Process(studio.process.pid).children()
    ports = [it.laddr for each in processes for it in each.net_connections() if it.status == "LISTEN"]
    assert {address.ip for address in ports} == {"127.0.0.1"}
    assert {fetched(f"http://127.0.0.1:{port}/studio/pages/endless")[0].status for _, port in ports} == {302}
    assert websocket_status(f"{served}/pages/endless/ws", token_in(page.content()), served) == 403


def test_each_visitor_of_a_busy_page_is_shown_that_it_is_working(studio, served, visitor):
    first, second = (signed_in(visitor(), f"{served}/pages/busy") for _ in range(2))
    expect(second.get_by_role("button", name="Work")).to_be_visible()
    for page in (first, second):
        page.get_by_role("button", name="Work").click()
        expect(page.locator("#working")).to_be_visible()
    late = signed_in(visitor(), f"{served}/pages/busy")
    expect(late.get_by_role("progressbar", name="Building this page")).to_be_visible()
    (studio.folder / "go").touch()
    for page in (first, second):
        expect(page.get_by_role("button", name="Done")).to_be_visible()
        expect(page.locator("#working")).to_have_count(0)
    expect(late.get_by_role("button", name="Work")).to_be_visible()


def test_signing_out_ends_that_browsers_connections_whatever_its_scripts_do(served, visitor):
    page, colleague = (signed_in(visitor(), f"{served}/pages/ran") for _ in range(2))
    for each in (page, colleague):
        expect(each.get_by_text("Hello", exact=True)).to_be_visible()
    page.request.post(f"{served}/logout")
    expect(page.get_by_label("Password")).to_be_visible()
    expect(colleague.locator("#offline")).to_have_count(0)


def token_in(html):
    return re.search(r'"token":"([^"]+)"', html)[1]
