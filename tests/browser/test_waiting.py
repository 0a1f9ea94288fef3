"""Whatever a designer's code does, and before the solver is compiled, other visitors go on."""

import signal

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import DIALS, Server, open_tab, wait_until_measured
from tests.browser.test_serving import has_ended
from tests.waiting import wait_for
from workbench.design.saving import init_folder
from workbench.engine.paths import EXAMPLES

# It leaves a mark, and then holds the interpreter in one call for hours.
STUCK = "open({mark!r}, 'w').close(); sum(range(10**15))"


@pytest.fixture
def design(tmp_path):
    init_folder(tmp_path / "design")
    (tmp_path / "design/extras.py").unlink()
    return tmp_path / "design"


def plays(page, url):
    page.goto(f"{url}/riddles")
    page.get_by_role("button", name="Start cooking").click()
    expect(page.locator('[data-act="take"]').first).to_be_enabled()


def stops_whole(server, ending):
    children = psutil.Process(server.process.pid).children(recursive=True)
    server.process.send_signal(ending)
    assert server.process.wait(30) == 0
    assert children and all(map(has_ended, children))
    assert "Traceback" not in server.log


def test_only_testimony_waits_for_its_solver(tmp_path, monkeypatch, visitor):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    with Server(tmp_path, "--workers", 1, until="") as server:
        wait_for(psutil.Process(server.process.pid).children)[0].suspend()
        page = visitor()
        page.goto(server.url)
        page.get_by_role("link", name="Play Testimony").click()
        expect(page.get_by_role("progressbar", name="Compiling the hand solver")).to_be_visible()
        plays(page, server.url)
        page.close()
        stops_whole(server, signal.SIGTERM)


def test_a_page_that_waited_for_extras_opens_by_itself(tmp_path, design, visitor):
    go = tmp_path / "go"
    (design / "extras.py").write_text(f"import os\nwhile not os.path.exists({str(go)!r}): pass")
    with Server(tmp_path, "--design", design, "--workers", 1, until="") as server:
        page = visitor()
        page.goto(f"{server.url}/riddles")
        expect(page.get_by_role("progressbar", name="Running extras.py")).to_be_visible()
        go.touch()
        expect(page.get_by_role("button", name="Start cooking")).to_be_visible()


def test_a_player_plays_on_while_a_page_a_metric_and_a_game_hang(tmp_path, design, visitor):
    marks = {name: str(tmp_path / name) for name in ("page", "metric", "game", "checks", "next")}
    (design / "pages/stuck.py").write_text(STUCK.format(mark=marks["page"]))
    (design / "extras.py").write_text(
        "import workbench as wb\n@wb.metric('casefiles', rate=False, seconds=600)\n"
        f"def stuck(case): {STUCK.format(mark=marks['metric'])}"
    )
    (design / "games").mkdir(exist_ok=True)
    (design / "games/pig.py").write_text(
        f"{(EXAMPLES / 'games/pig.py').read_text()}class Worse(Pig):\n    seconds_a_call = 600\n"
        f"    def play(self, state, move, rng): {STUCK.format(mark=marks['game'])}"
    )
    (design / "games/hog.py").write_text(
        f"{(EXAMPLES / 'games/pig.py').read_text()}class Worse(Pig):\n    seconds_a_call = 600\n"
        f"    def checks(self, sample): {STUCK.format(mark=marks['checks'])}\n"
        f"    def following(self, deal): {STUCK.format(mark=marks['next'])}"
    )
    with Server(tmp_path, "--design", design, "--workers", 1) as server:
        pages = [visitor() for _ in range(4)]
        for page in (pages[0], pages[3]):
            page.goto(f"{server.url}/pages/stuck")
            expect(page.get_by_role("progressbar", name="Building this page")).to_be_visible()
        expect(pages[3].get_by_role("status")).to_contain_text("after 1 other visit")
        pages[0].goto(f"{server.url}/hog?{DIALS}")
        pages[1].goto(f"{server.url}/casefiles?tab=tune")
        pages[2].goto(f"{server.url}/pig")
        pages[2].locator('[data-value="roll"]').click()
        wait_for((tmp_path / "checks").exists)
        open_tab(pages[0], "Play")
        pages[0].get_by_role("button", name="Next").first.click()
        expect(pages[0].get_by_text("still working on `following`")).to_be_visible()
        wait_for(lambda: all((tmp_path / name).exists() for name in marks))
        plays(pages[3], server.url)
        pages[3].goto(f"{server.url}/riddles?{DIALS}")
        wait_until_measured(pages[3])
        for page in pages:
            page.close()
        stops_whole(server, signal.SIGINT)
