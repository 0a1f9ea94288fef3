import asyncio
import re
import signal
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest
from bokeh.util.token import get_token_payload
from playwright.sync_api import expect
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from tests.browser.harness import Server, in_a_thread, open_tab, panel_serve, wait_for, wait_until_measured
from tests.browser.proxy import proxy_to
from workbench.games import GAME_NAMES, game_named

ROOT = Path(__file__).parents[2]
DESIGNER_PAGES = ("", *GAME_NAMES, "playtests")


def websocket_status(url, token, origin):
    async def connect():
        request = HTTPRequest(url.replace("http", "ws", 1), headers={"Origin": origin})
        try:
            (await websocket_connect(request, subprotocols=["bokeh", token])).close()
        except HTTPClientError as refusal:
            return refusal.code
        return 101

    return in_a_thread(lambda: asyncio.run(connect()))


def token_of(url):
    with urllib.request.urlopen(url) as page:
        return re.search(r'"token":"([^"]+)"', page.read().decode())[1]


def test_the_home_page_leads_to_each_game(visit):
    page = visit("/")
    for game in GAME_NAMES:
        expect(page.get_by_role("link", name=f"Tune {game_named(game).title}")).to_have_attribute(
            "href", f"{game}?tab=tune"
        )


def test_another_website_cannot_drive_a_local_server(server):
    token = token_of(f"{server.url}/")
    assert websocket_status(f"{server.url}/ws", token, server.url) == 101
    assert websocket_status(f"{server.url}/ws", token, "http://elsewhere.invalid") == 403


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Of a server with a prefix and a password, behind a proxy."""
    options = ("--password", "open sesame", "--prefix", "/team/studio")
    with Server(tmp_path_factory.mktemp("studio"), *options) as server, proxy_to(server.port) as port:
        yield f"http://localhost:{port}/team/studio"
        assert "Traceback" not in server.log


def sign_in(page, address):
    page.goto(address)
    page.get_by_label("Password").fill("open sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_behind_a_proxy_with_a_password_only_playtests_are_open(url, visitor, faults):
    players_token = token_of(f"{url}/play")
    assert websocket_status(f"{url}/play/ws", players_token, url) == 101
    for name in DESIGNER_PAGES:
        with urllib.request.urlopen(f"{url}/{name}") as answer:
            assert answer.url.startswith(f"{url}/login")
        assert websocket_status(f"{url}/{name}".rstrip("/") + "/ws", players_token, url) == 403

    page = visitor()
    page.goto(f"{url}/testimony?seed=007&tab=tune&samples=20")
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not the password")).to_be_visible()
    faults[:] = [fault for fault in faults if "401" not in fault]
    page.get_by_label("Password").fill("open sesame")
    page.keyboard.press("Enter")
    wait_until_measured(page)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Make link").click()
    link = page.get_by_label("Playtest link").input_value()
    assert link.startswith(f"{url}/play?id=")

    player = visitor()
    player.goto(link)
    expect(player.locator(".hand")).to_be_visible()
    player.goto(f"{url}/testimony")
    expect(player.get_by_label("Password")).to_be_visible()


@pytest.mark.parametrize(
    ("typed", "reached"),
    [
        ("", "/login?page="),
        ("//", "/login?page="),
        ("?a=1", "/login?page=%3Fa%3D1"),
        ("/riddles/?seed=7", "/login?page=riddles%3Fseed%3D7"),
        ("/playtests//", "/login?page=playtests"),
        ("/login/", "/login"),
        ("/play/?id=x", "/play?id=x"),
    ],
)
def test_a_slash_too_many_or_too_few_leads_to_the_page(url, visitor, typed, reached):
    # Python's own client drops the empty steps of a path, which browsers keep.
    assert visitor().request.get(url + typed).url == url + reached


def test_a_trailing_slash_opens_a_working_page_with_no_prefix_too(visit):
    page = visit("/testimony/?hand=first_night")
    expect(page.locator("[data-card=palm]")).to_be_visible()
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)


def test_the_page_holds_no_cookie_that_its_scripts_may_not_read(url, visitor):
    page = visitor()
    sign_in(page, f"{url}/testimony/")
    page.context.add_cookies([{"name": "other_app", "value": "private", "url": url, "httpOnly": True}])
    answer = page.request.get(url, headers={"Authorization": "Basic private"})
    payload = get_token_payload(re.search(r'"token":"([^"]+)"', answer.text())[1])
    hidden = [cookie["value"].strip('"') for cookie in page.context.cookies() if cookie["httpOnly"]]
    assert len(hidden) == 2
    assert not [value for value in hidden if value in str(payload) + answer.text()]
    assert list(payload["cookies"]) == ["workbench_visitor"]


def test_signing_out_closes_every_tab_of_that_browser_and_no_other(url, visitor):
    page, colleague = visitor(), visitor()
    sign_in(colleague, url)
    sign_in(page, url)
    other_tab = page.context.new_page()
    other_tab.goto(f"{url}/playtests")
    expect(other_tab.get_by_role("button", name="Sign out")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    expect(other_tab.get_by_label("Password")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Password")).to_be_visible()
    colleague.reload()
    expect(colleague.get_by_role("button", name="Sign out")).to_be_visible()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_stopping_mid_simulation_leaves_no_process(tmp_path, visitor, ending):
    with Server(tmp_path) as server:
        page = visitor()
        page.goto(f"{server.url}/riddles?tab=tune&samples=10000")
        expect(page.locator(".plot-card").first).to_be_visible()
        children = psutil.Process(server.process.pid).children(recursive=True)
        page.close()
        server.process.send_signal(ending)
        assert server.process.wait(30) == 0
        assert len(children) > 1
        wait_for(lambda: all(map(has_ended, children)), 10)
        assert "Traceback" not in server.log


def test_content_opens_for_everyone_who_arrived_before_its_first_use(tmp_path, visitor):
    with Server(tmp_path, "--workers", 1) as server:
        pages = [visitor(), visitor()]
        for page in pages:
            page.goto(f"{server.url}/testimony")
            expect(page.locator(".hand")).to_be_visible()
        for page in pages:
            open_tab(page, "Content")
            open_tab(page, "Deck")
            expect(page.get_by_text("rows in the design")).to_be_visible()
            page.close()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_worker_is_replaced_with_a_message(server, visit):
    page = visit("/riddles?tab=tune&samples=10000")
    expect(page.locator(".plot-card").first).to_be_visible()
    children = psutil.Process(server.process.pid).children()
    next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
    expect(page.get_by_text(re.compile("worker.*replaced"))).to_be_visible()
    page.get_by_label("Samples").select_option("200")
    wait_until_measured(page)


def test_panel_serve_works_too(tmp_path, visitor):
    with panel_serve(tmp_path, *sorted((ROOT / "apps").glob("*.py"))) as url:
        page = visitor()
        page.goto(f"{url}/home")
        page.get_by_role("link", name="Tune Testimony").click()
        page.get_by_label("Samples").select_option("200")
        wait_until_measured(page)
        page.close()
