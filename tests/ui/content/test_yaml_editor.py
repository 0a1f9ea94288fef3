import pytest

from tests.ui.content.benches import bench_for, in_another_tab, reloaded
from workbench.design.designs import Design
from workbench.ui.content import yaml_editor
from workbench.ui.content.yaml_editor import YamlEditor

FILE = "testimony/settings.yaml"
CONTESTED = "testimony.rules.contested_percent"
SHIPPED = f"contested_percent: {Design().value(CONTESTED)}"


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(yaml_editor, "_TYPING_PAUSE_SECONDS", 0)


@pytest.fixture
def bench():
    return bench_for("testimony")


@pytest.fixture
def editor(bench):
    return YamlEditor(bench)


def retype(editor, old, new, name=FILE):
    """Gives the line that changed."""
    editor.surface.act("file", name)
    text = editor.editors[name].value
    editor.editors[name].value = text.replace(old, new, 1)
    return text[: text.index(old)].count("\n") + 1


def test_clean_text_takes_effect_and_its_comments_outlive_other_edits(bench, editor):
    retype(editor, SHIPPED, "contested_percent: 41  # my note")
    assert bench.workspace.design.value(CONTESTED) == 41
    assert "# my note" in bench.workspace.layouts["testimony"][FILE]
    bench.workspace.undo()
    assert f"{SHIPPED}  # my note" in editor.editors[FILE].value
    assert bench.workspace.next_redo


@pytest.mark.parametrize(
    "mistake", ["contested_percent: half", "contested_percent: a: b", "contsted_percent: 50"]
)
def test_an_error_is_marked_on_its_line_and_the_design_stays(bench, editor, mistake):
    line = retype(editor, SHIPPED, mistake)
    assert line - 1 in [mark["row"] for mark in editor.editors[FILE].annotations]
    assert f"settings.yaml, line {line}:" in editor.report.html
    assert bench.workspace.design == Design()
    assert mistake in YamlEditor(reloaded(bench)).editors[FILE].value


def test_mending_a_draft_undoes_no_newer_change_unless_asked(bench, editor):
    retype(editor, SHIPPED, "contested_percent: half")
    bench.workspace.edit({CONTESTED: 42, "testimony.deck.0.name": "New"})
    retype(editor, "percent: half", "percent: 41")
    assert bench.workspace.design.value(CONTESTED) == 42
    editor.surface.act("overwrite")
    assert bench.workspace.design == Design().edited({CONTESTED: 41, "testimony.deck.0.name": "New"})


def test_a_draft_takes_in_other_lines_changes_and_another_tab_leaves_it(bench, editor):
    other = YamlEditor(in_another_tab(bench))
    retype(editor, SHIPPED, "contested_percent: half")
    bench.workspace.edit({"testimony.dealer.tries": 4000})
    other.surface.act("file", FILE)
    retype(other, "percent: half", "percent: 41")
    assert bench.workspace.design == Design().edited({CONTESTED: 41, "testimony.dealer.tries": 4000})
    assert "percent: 41" in editor.editors[FILE].value


def test_a_riddle_that_cannot_be_served_is_pointed_out():
    bench = bench_for("riddles")
    editor = YamlEditor(bench)
    line = retype(editor, bench.settings.bank[2].text, "2 tomatto", "riddles/bank.yaml")
    assert [(problem.file, problem.line) for problem in editor.problems] == [("riddles/bank.yaml", line)]
