"""A twist is a record and some content. Records are read on import, so this runs in a fresh process."""

import json
import shutil
import subprocess
import sys

import workbench as wb
from workbench.engine.paths import CONTENT, UPGRADES

PROGRAM = """
import json, sys
from dataclasses import replace
from pathlib import Path
from workbench.games.casefiles.case.variations import TWISTS, Twist

def flatten(world, stream):
    return replace(world, records=replace(world.records, fobs=(0,) * len(world.timeline)))

TWISTS["flat_batteries"] = Twist(tamper=flatten)

from workbench.engine import paths
paths.UPGRADES = Path(sys.argv[1])
import workbench as wb

old = wb.load(paths.CONTENT / "releases/1")
new = old.copy()
new["casefiles.difficulties.hard.twist"] = {"flat_batteries": 1}
hard = {"seed": "toy", "difficulty": "hard"}
print(json.dumps({
    "id": repr(old),
    "old": [old.generate("casefiles", number=n, **hard).data["solution"] for n in range(1, 21)],
    "new": new.generate("casefiles", **hard).data,
}))
"""
CONTENT_ADDED = """
  difficulties.*.twist.flat_batteries: 0
  lines.hint_flat_batteries: [Every fob is flat tonight.]
"""


def test_a_new_twist_is_dealt_and_hinted_and_leaves_old_designs_alone(tmp_path):
    upgrades = shutil.copytree(UPGRADES, tmp_path / "upgrades")
    path = upgrades / "casefiles.yaml"
    path.write_text(path.read_text().replace("added: {}", "added:") + CONTENT_ADDED)
    done = subprocess.run([sys.executable, "-c", PROGRAM, upgrades], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found, old = json.loads(done.stdout), wb.load(CONTENT / "releases/1")

    case = found["new"]
    assert case["twist"] == "flat_batteries" and "Every fob is flat" in case["briefing"]
    logs = " ".join(text for move, text in case["evidence"].items() if move.startswith("logs"))
    assert "fob" in logs and not any(person["name"] in logs for person in case["world"]["stage"]["people"])

    assert found["id"] == repr(old)
    dealt = [old.generate("casefiles", seed="toy", number=n, difficulty="hard") for n in range(1, 21)]
    assert found["old"] == [puzzle.data["solution"] for puzzle in dealt]
