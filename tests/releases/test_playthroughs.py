"""Each release's design deals and plays as it did. The files under `v1` and `v2` never change."""

import hashlib
from pathlib import Path

import pytest

from tests.releases.transcripts import Keys, Scribe

RELEASES = {
    number: (Path(__file__).parent / f"v{number}", Path(__file__).parents[2] / f"content/releases/{number}")
    for number in (1, 2)
}
GOLDEN, CONTENT = RELEASES[1]
GAMES = ("riddles", "casefiles", "testimony")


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
        assert scribe.again(playthrough) == playthrough, playthrough[0]
