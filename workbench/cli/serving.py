"""Commands that start a server, and make room in its data folder."""

import gc
import ipaddress
import re
import shutil
from contextlib import closing
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.common import Assignments, DesignFolder, WorkerCount, print_json
from workbench.engine.errors import InputError, quoted
from workbench.engine.paths import NOTEBOOKS
from workbench.engine.words import counted
from workbench.store import pruning
from workbench.store.database import DEFAULT_FOLDER, FILE_NAME, Database
from workbench.studies.sampling.workers import check_worker_count

Data = Annotated[Path, typer.Option(metavar="DIR", help="Keeps links, snapshots and playtests.")]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 5006,
    address: Annotated[str, typer.Option(help="0.0.0.0 listens on every network.")] = "127.0.0.1",
    data: Data = DEFAULT_FOLDER,
    password: Annotated[
        str,
        typer.Option(envvar="WORKBENCH_PASSWORD", help="Asked of every designer. Without it, one is made."),
    ] = "",
    open_to_all: Annotated[bool, typer.Option("--open", help="Let everyone in with no password.")] = False,
    prefix: Annotated[
        str, typer.Option(metavar="PATH", help="The path that a proxy puts before each page.")
    ] = "",
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST[:PORT]", help="A proxy's name, as browsers see it. Repeatable."),
    ] = None,
    workers: WorkerCount = None,
    design: DesignFolder = None,
    assignments: Assignments = None,
) -> None:
    """Serve the web app."""
    if not re.fullmatch(r"[\w/-]*", prefix, re.ASCII):
        raise InputError(f"A prefix is a path such as /studio, not {quoted(prefix)}.")
    check_worker_count(workers)
    prefix = "/" + prefix.strip("/") if prefix.strip("/") else ""

    gc.disable()  # Imports leave next to no garbage, and looking for it takes a tenth of the start.
    from workbench.ui.web import server
    from workbench.ui.web.gate import Gate
    from workbench.ui.web.site import Site

    gc.freeze()
    gc.enable()

    def announce(bound: int) -> None:
        host = "localhost" if address in ("", "127.0.0.1", "0.0.0.0", "::") else address
        host = f"[{host}]" if ":" in host else host
        print(
            f"{gate.notice}The workbench is at http://{host}:{bound}{prefix}/ (Ctrl-C stops it)", flush=True
        )

    local_only = _is_loopback(address) and not (prefix or origin or password or open_to_all)
    site = Site(data, design, assignments or (), workers, local_only)
    gate = Gate(site.designs.secret(), password, open_to_all, origin or ())
    server.serve(site, address, port, prefix, gate, announce)


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def notebooks(
    folder: Annotated[Path, typer.Argument(help="The notebooks are copied here if it has none.")] = Path(
        "notebooks"
    ),
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8888,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
) -> None:
    """Open the notebooks in JupyterLab."""
    if find_spec("jupyterlab") is None:
        raise InputError('JupyterLab is not installed. In the checkout, run: pip install ".[notebooks]"')
    if not any(folder.glob("*.ipynb")):
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
    from jupyterlab.labapp import LabApp

    options = [f"--notebook-dir={folder}", f"--port={port}"]
    # JupyterLab would otherwise ask the internet for news and updates.
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--LabApp.extension_manager=readonly", "--allow-root"]
    LabApp.launch_instance(options if browser else [*options, "--no-browser"])


def prune(
    as_json: bool,
    data: Data = DEFAULT_FOLDER,
    days: Annotated[
        int, typer.Option(min=0, max=36_500, help="How long a design must have lain unopened.")
    ] = 90,
    delete: Annotated[bool, typer.Option("--delete", help="Clear them. Without it, only list them.")] = False,
) -> None:
    """List or clear the history of old unnamed designs. Unsaved work, links and playtests stay."""
    if not (data / FILE_NAME).is_file():
        raise InputError(f"There is no {FILE_NAME} in {data}. Give --data the folder that the server uses.")
    with closing(Database(data)) as database:
        old = pruning.prune(database, days, delete)
    if as_json:
        print_json({"deleted": delete, "designs": [asdict(work) for work in old]})
        return
    for work in old:
        kind = "copy of a link" if work.is_from_link else "unnamed design"
        held = f"{counted(work.steps, 'step')}, {counted(work.drafts, 'draft')}"
        fate = "keeps its last state" if work.is_kept else "nothing unsaved"
        print(f"{work.id}  {kind}  last opened {work.used[:10]}  {held}  {fate}")
    found = f"{counted(len(old), 'design')} with no name, unopened for {counted(days, 'day')}"
    print(f"Cleared {found}." if delete else f"Found {found}.{' Add --delete to clear them.' if old else ''}")
