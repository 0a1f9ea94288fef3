"""The recipe in docs/serving.md, with this machine's name, ports and folders put in."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, free_port, new_visitor
from tests.browser.nginx import RECIPE, nginx_with

UNIT, PROXY = (re.search(rf"```{language}\n(.*?)```", RECIPE, re.S)[1] for language in ("ini", "nginx"))
PROGRAM, COMMAND, *OPTIONS = shlex.split(re.search("ExecStart=(.*)", UNIT)[1])
VARIABLE, PASSWORD = re.search(r"echo '(\w+)=(.*)' > /etc/workbench.env", RECIPE).groups()


def filled(text, words):
    for theirs, ours in words.items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    return text


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "workbench.service"
    unit.write_text(filled(UNIT, {PROGRAM: sys.executable}))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0
    assert unit.name not in done.stderr


def test_a_designer_signs_in_and_a_player_plays_over_https(tmp_path, monkeypatch, browser, faults):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv(VARIABLE, PASSWORD)
    plain, secure = free_port(), free_port()
    host = f"localhost:{secure}"
    options = filled(" ".join(OPTIONS), {"studio.example": host, "--data /var/lib/workbench": "--workers 1"})
    assert COMMAND == "serve"
    with Server(tmp_path, *options.split()) as server:
        here = {
            "/etc/letsencrypt/live/studio.example": tmp_path,
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{secure}",
            "https://studio.example": f"https://{host}",
            "studio.example": "localhost",
            ":5006;": f":{server.port};",
        }
        with nginx_with(filled(PROXY, here), secure):
            designer, player = (new_visitor(browser, faults, ignore_https_errors=True) for _ in range(2))
            designer.goto(f"http://localhost:{plain}/testimony")
            designer.get_by_label("Password").fill(PASSWORD)
            designer.keyboard.press("Enter")
            designer.get_by_role("button", name="Share").click()
            designer.get_by_role("button", name="Make link").click()
            link = designer.get_by_label("Playtest link", exact=True).input_value()
            assert link.startswith(f"https://{host}/play?")
            assert [cookie["secure"] for cookie in designer.context.cookies() if cookie["httpOnly"]] == [True]

            player.goto(link)
            cards = player.locator("[data-card]:enabled")
            expect(cards.first).to_be_visible()
            dealt = cards.count()
            cards.first.click()
            player.get_by_role("button", name="Submit").click()
            expect(cards).not_to_have_count(dealt)
            player.reload()
            expect(player.locator(".hand")).to_be_visible()
            expect(cards).not_to_have_count(dealt)
            player.goto(f"https://{host}/testimony")
            expect(player.get_by_label("Password")).to_be_visible()
            designer.context.close()
            player.context.close()
    assert "Traceback" not in server.log
