"""Runs the named benchmarks, or all of them, each in a process of its own. Use a quiet machine."""

import platform
import subprocess
import sys
from importlib import import_module

from workbench.engine.errors import unknown_name
from workbench.studies.sampling.workers import core_count

NAMES = (
    "testimony",
    "effects",
    "testimony_goals",
    "casefiles",
    "stories",
    "riddles",
    "players",
    "studies",
    "shortcuts",
    "closing",
    "pieces",
    "calendars",
    "playtests",
    "scaling",
    "repaint",
    "load",
    "waiting",
    "keeping",
)


def main(names: list[str]) -> None:
    for name in names:
        if name not in NAMES:
            sys.exit(str(unknown_name("benchmark", name, NAMES)))
    if len(names) != 1:
        for name in names or NAMES:
            subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)
        return
    print(
        f"{names[0]} ({core_count()} cores, {platform.machine()}, Python {platform.python_version()})",
        flush=True,
    )
    for label, value in import_module(f"benchmarks.{names[0]}").run().items():
        print(f"{value:>14,.2f}  {label}")


if __name__ == "__main__":
    main(sys.argv[1:])
