import asyncio
import re
import signal
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from bokeh.util.token import get_token_payload
from playwright.sync_api import expect
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from tests.browser.harness import (
    DIALS,
    Server,
    find_setting,
    in_a_thread,
    open_tab,
    panel_serve,
    set_setting,
    wait_for,
    wait_until_measured,
)
from tests.browser.nginx import WAYS, nginx_before
from workbench.engine.registry import game_named, game_names

ROOT = Path(__file__).parents[2]
DESIGNER_PAGES = ("", *game_names(), "playtests")


def websocket_status(url, token, origin):
    async def connect():
        request = HTTPRequest(url.replace("http", "ws", 1), headers={"Origin": origin})
        try:
            (await websocket_connect(request, subprotocols=["bokeh", token])).close()
        except HTTPClientError as refusal:
            return refusal.code
        return 101

    return in_a_thread(lambda: asyncio.run(connect()))


def fetched(url, **headers):
    """As a browser asks, but with no cookies and without following a redirect."""
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc)) as line:
        line.request("GET", address.path, headers={"Connection": "keep-alive", **headers})
        answer = line.getresponse()
        return answer, answer.read().decode()


def token_of(url):
    return re.search(r'"token":"([^"]+)"', fetched(url)[1])[1]


def assert_only_links_open(url, behind, pages=DESIGNER_PAGES):
    """Also for somebody who gives the server's own address as theirs."""
    players_token, own = token_of(f"{url}/play"), f"http://127.0.0.1:{urlsplit(behind).port}"
    for name in pages:
        for headers in ({}, {"Host": urlsplit(own).netloc}, {"Upgrade": "websocket"}):
            assert "/login" in fetched(f"{url}/{name}", **headers)[0].headers.get("Location", ""), name
        for origin in (url, own):
            assert websocket_status(f"{url}/{name}".rstrip("/") + "/ws", players_token, origin) == 403


@pytest.mark.quick
def test_the_home_page_leads_to_each_game(visit):
    page = visit("/")
    for game in game_names():
        expect(page.get_by_role("link", name=f"Tune {game_named(game).title}")).to_have_attribute(
            "href", f"{game}?tab=tune"
        )


def test_another_website_cannot_drive_a_local_server(server):
    token = token_of(f"{server.url}/")
    assert websocket_status(f"{server.url}/ws", token, server.url) == 101
    assert websocket_status(f"{server.url}/ws", token, "http://elsewhere.invalid") == 403


@pytest.mark.parametrize("way", WAYS)
def test_with_no_options_a_proxy_reaches_only_links(server, way):
    with nginx_before(server.url, way) as url:
        assert_only_links_open(url, server.url)


def test_an_unknown_address_is_not_found(server):
    statuses = [fetched(f"{server.url}/{path}")[0].status for path in ("nothing", "pages/nothing", "home")]
    assert statuses == [404, 404, 200]


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via", "CF-Connecting-IP", "Host"])
def test_a_tunnel_is_not_taken_for_this_machine(server, header):
    assert fetched(f"{server.url}/playtests")[0].status == 200
    assert fetched(f"{server.url}/playtests", **{header: "127.0.0.1"})[0].status == 302


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    options = ("--password", "open sesame", "--prefix", "/team/studio", "--workers", 1)
    with Server(tmp_path_factory.mktemp("studio"), *options, "--origin", "Studio.Example:443") as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def url(studio):
    """Of a server with a prefix and a password, behind a proxy."""
    with nginx_before(studio.url) as address:
        yield address


def sign_in(page, address, password="open sesame"):
    page.goto(address)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_server_that_others_reach_makes_a_password(tmp_path, visitor):
    options = ("--address", "0.0.0.0", "--prefix", "studio", "--origin", "studio.example", "--workers", 1)
    with Server(tmp_path, *options) as server, nginx_before(server.url) as url:
        assert_only_links_open(url, server.url)
        designer, player = visitor(), visitor()
        designer.goto(f"{server.url}/testimony")
        designer.get_by_role("button", name="Share").click()
        designer.get_by_role("button", name="Make link").click()
        player.goto(designer.get_by_label("Playtest link", exact=True).input_value().replace(server.url, url))
        expect(player.locator(".hand")).to_be_visible()
        player.goto(f"{url}/")
        expect(player.get_by_label("Password")).to_be_visible()
        sign_in(player, f"{url}/playtests", server.made_password)
        designer.close()
        player.close()


@pytest.mark.parametrize(
    ("origin", "status"), [("https://studio.example", 101), ("https://studio.example:8443", 403)]
)
def test_with_a_password_only_the_named_origin_connects(studio, origin, status):
    assert websocket_status(f"{studio.url}/play/ws", token_of(f"{studio.url}/play"), origin) == status


def test_two_servers_on_one_host_keep_their_own_sign_ins(server, url, visitor):
    page = visitor()
    with nginx_before(server.url) as other:
        sign_in(page, f"{url}/")
        sign_in(page, other, server.made_password)
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_text("You are signed out")).to_be_visible()
    page.goto(f"{url}/")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_the_server_sets_a_visitors_id_and_keeps_an_earlier_one(server):
    earlier = f"workbench_visitor={'ab' * 16}"
    assert fetched(f"{server.url}/", Cookie=earlier)[0].headers.get("Set-Cookie", "").startswith(earlier)
    answer, page = fetched(f"{server.url}/play")
    assert re.match(r"workbench_visitor=[0-9a-f]{32}; Max-Age=31536000", answer.headers["Set-Cookie"])
    assert "document.cookie =" not in page


def test_a_designer_finds_the_work_of_a_browser_that_lost_its_id(url, visitor):
    page, resistance = visitor(), "testimony.difficulties.normal.resistance"
    sign_in(page, f"{url}/testimony?{DIALS}")
    set_setting(page, resistance, 37)
    expect(page.get_by_role("button", name="Undo edit")).to_contain_text("37")
    page.context.clear_cookies(name="workbench_visitor")
    page.goto(f"{url}/testimony")
    expect(page.get_by_role("button", name="Undo edit")).to_be_disabled()
    page.get_by_role("button", name="History", exact=True).click()
    page.locator(".line", has_text="37").get_by_role("button", name="Open My design").click()
    expect(page.get_by_role("button", name="Undo edit")).to_contain_text("37")
    page.goto(f"{url}/testimony?{DIALS}")
    expect(find_setting(page, resistance)).to_have_value("37")
    page.get_by_role("button", name="History", exact=True).click()
    expect(page.get_by_text("From other browsers")).to_be_visible()


def test_a_page_whose_first_websocket_fails_says_so_and_tries_again(server, visitor, faults):
    page = visitor()
    with nginx_before(server.url, "bare") as url, page.expect_request("**/alive"):
        page.goto(f"{url}/play")
        expect(page.get_by_role("alert")).to_contain_text("blocking websockets")
    page.close()
    faults.clear()


def test_behind_a_proxy_with_a_password_only_playtests_are_open(studio, url, visitor, faults):
    assert websocket_status(f"{url}/play/ws", token_of(f"{url}/play"), url) == 101
    assert_only_links_open(url, studio.url)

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
    link = page.get_by_label("Playtest link", exact=True).input_value()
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
def test_a_slash_too_many_or_too_few_leads_to_the_page(studio, visitor, typed, reached):
    url = studio.url
    # Python's own client drops the empty steps of a path, which browsers keep.
    assert visitor().request.get(url + typed).url == url + reached


@pytest.mark.quick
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


def test_with_open_content_opens_for_everyone_who_arrived_before_its_first_use(tmp_path, visitor):
    with Server(tmp_path, "--workers", 1, "--open") as server, nginx_before(server.url) as url:
        pages = [visitor(), visitor()]
        for page in pages:
            page.goto(f"{url}/testimony")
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
    next(child for child in children if "workbench-worker" in " ".join(child.cmdline())).kill()
    expect(page.get_by_text(re.compile("worker.*replaced"))).to_be_visible()
    page.get_by_label("Samples").select_option("200")
    wait_until_measured(page)


def test_panel_serve_works_too_and_keeps_others_out(tmp_path, visitor):
    with panel_serve(tmp_path, *sorted((ROOT / "apps").glob("*.py"))) as url, nginx_before(url) as proxied:
        page = visitor()
        page.goto(f"{proxied}/playtests")
        expect(page.get_by_label("Password")).to_be_visible()
        assert_only_links_open(proxied, url, DESIGNER_PAGES[1:])
        password = re.search(r"the password is (\w+)", (tmp_path / "panel.log").read_text())[1]
        assert page.request.post(page.url, form={"password": password}).url == f"{proxied}/playtests"
        page.context.clear_cookies()
        page.goto(f"{url}/home")
        page.get_by_role("link", name="Tune Testimony").click()
        page.get_by_label("Samples").select_option("200")
        wait_until_measured(page)
        page.close()
