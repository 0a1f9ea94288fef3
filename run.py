"""Sets up .venv if it needs it, then runs one job. It uses only the standard library.

python3 run.py serve [OPTIONS]      the web app; any other `workbench` command works too
python3 run.py notebooks            the notebooks, in JupyterLab
python3 run.py test [OPTIONS]       every test, browser tests included
python3 run.py test --quick         some of every layer, in under two minutes
python3 run.py benchmarks [NAMES]   the speed and load figures
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
# The headless shell comes first, since it takes a third less processor time for a page.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Files keep their order, so that the slow browser tests start early and short ones fill the end.
PYTEST = ["pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]


def install(extra: str) -> None:
    """Does nothing if this extra was installed from the present pyproject.toml."""
    receipt = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if receipt.exists() and receipt.read_text() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not Path(PYTHON).exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    pip = [PYTHON, "-m", "pip", "install", "--no-compile", "--editable", target]
    subprocess.run(pip, check=True, stdout=sys.stderr)
    receipt.write_text(wanted)


def find_chromium() -> "str | None":  # Quoted, so that an old Python reaches the message in main.
    """The Chromium named by $CHROMIUM or found on the path."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)


def find_nginx() -> "str | None":
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def is_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


def install_from_apt() -> None:
    if not (is_root() and shutil.which("apt-get")):
        return
    packages = [] if find_nginx() else ["nginx"]
    # Debian's own package brings its libraries along. On Ubuntu it is only a pointer to a snap.
    if not find_chromium() and "ID=debian" in Path("/etc/os-release").read_text().split():
        packages += [CHROMIUMS[0], "fonts-liberation", "fonts-dejavu-core"]
    if packages:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages], check=True)


def install_with_browser(extra: str = "dev") -> None:
    with ThreadPoolExecutor(1) as thread:
        meanwhile = thread.submit(install_from_apt)
        install(extra)
        meanwhile.result()
    if not find_chromium():
        libraries = ["--with-deps"] if is_root() else []
        subprocess.run([PYTHON, "-m", "playwright", "install", *libraries, "chromium"], check=True)
    if not find_nginx():
        print("Install nginx, or the tests of serving through a proxy will be skipped.", file=sys.stderr)


def main(job: str = "", *options: str) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The workbench needs Python 3.11 or newer.")
    if not job:
        sys.exit(__doc__)
    if job in ("test", "benchmarks"):
        install_with_browser("dev" if job == "test" else "dev,benchmarks")
        # The workers fill the cores already, and idle threads of OpenBLAS spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.chdir(ROOT)
        module = PYTEST if job == "test" else ["benchmarks"]
    else:
        install("notebooks" if job == "notebooks" else "")
        module = ["workbench", job]
        # `workbench` is not on the user's path, so the next steps that it prints must name this file.
        os.environ["WORKBENCH_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
    # pip compiled nothing, which is quicker, so each library is compiled when it is first imported.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [PYTHON, "-m", *module, *options]
    if os.name != "nt":
        # Takes this process's place, so that a signal reaches the job itself.
        os.execv(PYTHON, command)
    # Ctrl-C reaches the job too, and Python would kill it a quarter of a second later, before it has saved.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed at: {' '.join(map(str, error.cmd))}")
