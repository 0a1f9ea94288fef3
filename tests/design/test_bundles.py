import gzip
import json
from pathlib import Path

import pytest

from workbench.design.bundles import read_bundle, write_bundle
from workbench.design.designs import Design
from workbench.engine.errors import InputError

FIXTURES = Path(__file__).parents[1] / "fixtures" / "files"


def shipped_with(change):
    data = json.loads(write_bundle(Design()))
    change(data)
    return json.dumps(data, indent=1).encode()


def test_a_design_comes_back_the_same():
    name = 'Log, "late" #4 <b>x</b> =1+1 😀 a\xa0b'
    design = Design().edited({"testimony.rules.contested_percent": 41, "testimony.deck.0.name": name})
    assert read_bundle(write_bundle(design), "a.json") == design


def test_a_design_saved_again_by_a_windows_editor_is_the_same():
    text = json.dumps(json.loads(write_bundle(Design())), indent="\t", ensure_ascii=False)
    assert read_bundle(text.replace("\n", "\r\n").encode("utf-16"), "a.txt") == Design()


def test_version_1_still_opens():
    """Never write this fixture again: it stands for the files that designers have kept."""
    design = read_bundle(gzip.decompress((FIXTURES / "design-v1.json.gz").read_bytes()), "design.json")
    assert design.value("testimony.rules.contested_percent") == 41
    assert design.value("casefiles.difficulties.easy.shape.classic") == 71
    assert design.value("riddles.bank.0.text") == "4 egg"


def test_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(InputError, match=r"a\.json has format version 2.*Upgrade"):
        read_bundle(shipped_with(lambda data: data.update(version=2, chess={})), "a.json")


def test_the_faults_of_all_games_come_at_once_with_their_lines():
    def spoil(data):
        data["riddles"]["bank"][0]["level"] = "high"
        data["testimony"]["rules"]["contested_percent"] = "half"

    data = shipped_with(spoil)
    with pytest.raises(InputError) as refusal:
        read_bundle(data, "a.json")
    lines = [data[: data.index(word)].count(b"\n") + 1 for word in (b'"level": "high"', b'"half"')]
    assert [fault.split(":")[0] for fault in str(refusal.value).splitlines()] == [
        f"a.json, line {n}" for n in lines
    ]


@pytest.mark.parametrize("data", [b"", b"id,text\na,b", b'{"version": 1, "bank": []}', b"PK\x03\x04\xff\x81"])
def test_another_kind_of_file_is_told_where_it_belongs(data):
    with pytest.raises(InputError, match="not a whole design"):
        read_bundle(data, "a")
