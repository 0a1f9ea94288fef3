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

_UPGRADING = "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection"
WAYS = {
    "documented": re.search(r"proxy_pass \S+;([^}]*)}", (ROOT / "docs/sharing.md").read_text())[1],
    "bare": "",
    "always upgrading": f"{_UPGRADING} upgrade;",
    "upgrading when asked": f"{_UPGRADING} $asked;",
}
_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    map $http_upgrade $asked { default upgrade; '' close; }
    server { listen 127.0.0.1:%d; location %s/ { proxy_pass http://127.0.0.1:%s; %s } }
}
"""


@contextmanager
def nginx_before(url, way="documented"):
    """Gives the address at which it serves `url`."""
    if not find_nginx():
        pytest.skip("nginx is not installed")
    port, (behind, prefix) = free_port(), re.fullmatch(r".*:(\d+)(.*)", url).groups()

    def is_listening():
        assert nginx.poll() is None
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(_CONFIGURATION % (port, prefix, behind, WAYS[way]))
        command = [find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_for(is_listening)
                yield f"http://localhost:{port}{prefix}"
            finally:
                nginx.terminate()
