"""The first release's design deals and plays as it did. The files under `v1` never change."""

import hashlib
from functools import cache
from pathlib import Path

import pytest

from tests.releases.transcripts import Keys, Scribe

GOLDEN = Path(__file__).parent / "v1"
CONTENT = Path(__file__).parents[2] / "content/releases/1"
GAMES = ("riddles", "casefiles", "testimony")


@cache
def recorded(game):
    blocks = (GOLDEN / f"playthroughs/{game}.txt").read_text(encoding="utf-8").split("\n\n")
    return [block.splitlines() for block in blocks]


def test_the_first_releases_content_is_as_it_shipped():
    found = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(CONTENT).as_posix()}"
        for path in sorted(CONTENT.glob("*/*.yaml"))
    ]
    assert found == (GOLDEN / "content.sha256").read_text().splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_every_playthrough_is_the_same(game, cli, tmp_path):
    keys = Keys((GOLDEN / f"playthroughs/{game}.keys").read_text().split())
    scribe = Scribe(game, CONTENT, keys, cli, tmp_path)
    for playthrough in recorded(game):
        assert scribe.again(playthrough) == playthrough, playthrough[0]
