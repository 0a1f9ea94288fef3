"""One browser and one data folder, served with one design folder after another."""

import pytest

from workbench.ui.web.links import Link
from workbench.ui.web.visits import Visit

RESISTANCE = "testimony.difficulties.normal.resistance"


@pytest.fixture
def visit(make_site, tmp_path, cli):
    def serve(name):
        if name and not (tmp_path / name).exists():
            cli("init", tmp_path / name)
        return Visit(make_site(folder=name and tmp_path / name), "designer", Link())

    return serve


def resistance(visit):
    return visit.workspace.design.value(RESISTANCE)


def test_each_folder_keeps_its_own_unsaved_work(visit):
    usual = resistance(first := visit("first"))
    first.workspace.edit({RESISTANCE: 31})
    assert resistance(visit(None)) == usual
    second = visit("second")
    assert resistance(second) == usual
    second.workspace.edit({RESISTANCE: 32})
    assert [resistance(visit(name)) for name in ("first", "second", "first")] == [31, 32, 31]


def test_work_can_be_taken_into_a_folder(visit):
    (first := visit(None)).workspace.edit({RESISTANCE: 31})
    taken_up = visit("first")
    assert resistance(taken_up) == 31
    taken_up.workspace.edit({RESISTANCE: 32})
    second = visit("second")
    assert resistance(second) != 32
    second.choose(first.history.heading.id)
    assert resistance(visit("second")) == 32
