"""Each release's design deals and plays as it did. The files under `v1` and `v2` never change."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.releases.transcripts import Keys, Scribe

RELEASES = {
    number: (Path(__file__).parent / f"v{number}", Path(__file__).parents[2] / f"content/releases/{number}")
    for number in (1, 2)
}
GOLDEN, CONTENT = RELEASES[1]
GAMES = ("riddles", "casefiles", "testimony")


def misreported(release, playthrough):
    """The second release reported main paths that the turns had no room for. What rests on one is mended."""
    facts = dict(line.partition(": ")[::2] for line in playthrough)
    if release == 2 and "row.main_power" in facts:
        return ("row.main_power:", "row.margin:", "row.failed_checks:")
    if "solve.main_path" not in facts or "puzzle.cards_per_turn" not in facts:
        return ()
    room = int(facts["puzzle.turns"]) * int(facts["puzzle.cards_per_turn"])
    keys = ("main_path", "main_path_power", "margin", "checks", "evidence", "mends")
    return tuple(f"solve.{key}:" for key in keys if len(json.loads(facts["solve.main_path"])) > room)


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_content_is_as_it_shipped(release):
    golden, content = RELEASES[release]
    found = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(content).as_posix()}"
        for path in sorted(content.glob("*/*.yaml"))
    ]
    assert found == (golden / "content.sha256").read_text().splitlines()


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("game", GAMES)
def test_every_playthrough_is_the_same(game, release, cli, tmp_path):
    golden, content = RELEASES[release]
    keys = Keys((golden / f"playthroughs/{game}.keys").read_text().split())
    scribe = Scribe(game, content, keys, cli, tmp_path)
    for block in (golden / f"playthroughs/{game}.txt").read_text(encoding="utf-8").split("\n\n"):
        playthrough = block.splitlines()
        mended = misreported(release, playthrough)
        kept = [line for line in playthrough if not line.startswith(mended)]
        again = [line for line in scribe.again(playthrough) if not line.startswith(mended)]
        assert again == kept, playthrough[0]
