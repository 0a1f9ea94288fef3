"""A real nginx on this machine, in front of a server."""

import re
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from run import ROOT, find_nginx
from tests.browser.harness import free_port, wait_for

RECIPE = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
_UPGRADING = "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection"
WAYS = {
    "documented": re.search(r"proxy_pass \S+;([^}]*)}", RECIPE)[1],
    "bare": "",
    # What it sends for curl is just what curl sends from this machine.
    "keeping the line": 'proxy_http_version 1.1; proxy_set_header Connection "";',
    "always upgrading": f"{_UPGRADING} upgrade;",
    "upgrading when asked": f"{_UPGRADING} $asked;",
}
_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    map $http_upgrade $asked { default upgrade; '' close; }
    %s
}
"""


@contextmanager
def nginx_before(url, way="documented"):
    """Gives the address at which it serves `url`."""
    port, (behind, prefix) = free_port(), re.fullmatch(r".*:(\d+)(.*)", url).groups()
    location = f"location {prefix}/ {{ proxy_pass http://127.0.0.1:{behind}; {WAYS[way]} }}"
    with nginx_with(f"server {{ listen 127.0.0.1:{port}; {location} }}", port):
        yield f"http://localhost:{port}{prefix}"


@contextmanager
def nginx_with(servers, port):
    if not find_nginx():
        pytest.skip("nginx is not installed")

    def is_listening():
        assert nginx.poll() is None
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(_CONFIGURATION % servers)
        command = [find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_for(is_listening)
                yield
            finally:
                nginx.terminate()
