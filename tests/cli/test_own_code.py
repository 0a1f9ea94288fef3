import json
import subprocess
import sys

import pytest

from workbench.design.saving import init_folder

TALKATIVE = """
import pprint
import workbench as wb
print("loading")

@wb.metric("testimony")
def chatty(hand):
    pprint.pprint("measuring")
    return 7

@wb.bot("testimony")
def talker(view, rng):
    print("choosing")
    return view.legal[0]
"""
TYPED = """
from __future__ import annotations
from dataclasses import dataclass, fields
from typing import ClassVar
import workbench as wb

@dataclass
class Weights:
    shared: ClassVar[int] = 1
    turns: int = 6

@wb.metric("testimony")
def weighed(hand):
    @dataclass
    class Local:
        more: int
    return Local(Weights().turns + len(fields(Weights))).more
"""


def simulated(folder, source, workers):
    init_folder(folder)
    (folder / "extras.py").write_text(source)
    words = f"-m workbench simulate testimony --count 2 --json --workers {workers} --design".split()
    done = subprocess.run([sys.executable, *words, folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_what_own_code_prints_is_shown_but_stays_out_of_the_json(tmp_path, workers):
    rows, said = simulated(tmp_path / "design", TALKATIVE, workers)
    assert {row["chatty"] for row in rows} == {7}
    assert all(word in said for word in ("loading", "measuring", "choosing"))


def test_dataclasses_with_postponed_annotations_reach_the_workers(tmp_path):
    rows, _ = simulated(tmp_path / "design", TYPED, 2)
    assert {row["weighed"] for row in rows} == {7}
