"""The command that makes room in a server's data folder."""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.common import AsJson
from workbench.engine.errors import InputError
from workbench.engine.words import counted
from workbench.store import pruning
from workbench.store.database import DEFAULT_FOLDER, FILE_NAME, Database


def prune(
    data: Annotated[Path, typer.Option(metavar="DIR", help="The server's --data folder.")] = DEFAULT_FOLDER,
    days: Annotated[
        int, typer.Option(min=0, max=36_500, help="How long a design must have lain unopened.")
    ] = 90,
    delete: Annotated[bool, typer.Option("--delete", help="Clear them. Without it, only list them.")] = False,
    as_json: AsJson = False,
) -> None:
    """List or clear the history of old unnamed designs. Unsaved work, links and playtests stay."""
    if not (data / FILE_NAME).is_file():
        raise InputError(f"There is no {FILE_NAME} in {data}. Give --data the folder that the server uses.")
    with closing(Database(data)) as database:
        old = pruning.prune(database, days, delete)
    if as_json:
        print(json.dumps({"deleted": delete, "designs": [asdict(work) for work in old]}))
        return
    for work in old:
        kind = "copy of a link" if work.is_from_link else "unnamed design"
        held = f"{counted(work.steps, 'step')}, {counted(work.drafts, 'draft')}"
        fate = "keeps its last state" if work.is_kept else "nothing unsaved"
        print(f"{work.id}  {kind}  last opened {work.used[:10]}  {held}  {fate}")
    found = f"{counted(len(old), 'design')} with no name, unopened for {counted(days, 'day')}"
    print(f"Cleared {found}." if delete else f"Found {found}.{' Add --delete to clear them.' if old else ''}")
