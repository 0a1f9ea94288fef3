import inspect
from pathlib import Path

import holoviews as hv
import param
import pytest
from bokeh.document import Document

import workbench as wb
from workbench.studies.sampling.streaming import Survey
from workbench.ui.tune.slider import Slider

RESISTANCE = "testimony.difficulties.normal.resistance"


def test_a_refused_change_leaves_the_design():
    design = wb.load()
    with pytest.raises(wb.InputError, match=RESISTANCE):
        design.update({"testimony.rules.contested_percent": 40, RESISTANCE: "many"})
    assert design.changes().empty


def test_a_copy_is_independent_and_edits_undo():
    design = wb.load()
    copy = design.copy()
    copy[RESISTANCE] = 40
    assert (design[RESISTANCE], copy.changes()["change"].tolist()) == (35, ["35 → 40"])
    copy.undo()
    assert copy[RESISTANCE] == 35


@pytest.mark.parametrize("name", ["folder", "design.json"])
def test_a_saved_design_loads_again(tmp_path, name):
    design = wb.load()
    design[RESISTANCE] = 40
    design.save(tmp_path / name)
    assert wb.load(tmp_path / name)[RESISTANCE] == 40


def test_a_save_over_a_newer_one_is_refused(tmp_path):
    wb.load().save(tmp_path)
    first, second = wb.load(tmp_path), wb.load(tmp_path)
    first[RESISTANCE], second[RESISTANCE] = 36, 37
    first.save()
    with pytest.raises(wb.InputError, match="Somebody else"):
        second.save()
    assert wb.load(tmp_path)[RESISTANCE] == 36


def test_a_puzzle_is_the_command_lines(cli):
    hand = wb.load().generate("testimony", seed=7, difficulty="hard")
    assert hand.data == cli("testimony", "deal", "--difficulty", "hard", "--seed", 7, "--json").json
    assert hand.outcome(bot="optimal").status == "won"
    assert hand.data["cards"][0]["name"].split()[0] in hand._repr_html_()


def test_a_plot_holds_the_simulated_figures():
    design = wb.load()
    margins = design.simulate("testimony", count=40)["margin"]
    plot = design.plot("testimony", count=40)
    assert isinstance(plot, hv.Overlay)
    tops = set(plot.Bars.I.dimension_values(1).round(6))
    assert set(margins.value_counts(normalize=True).round(6)) <= tops
    assert wb.estimate(margins).low < margins.mean() < wb.estimate(margins).high


def test_a_study_takes_options_and_plots():
    design = wb.load()
    result = design.sweep("testimony", "resistance=40,45", "random_win", count=20, difficulty="hard")
    assert len(result.frame()) == 2
    assert len(wb.plot(result).Curve.I) == 2
    assert "hard" in str(result.to_data())


def test_a_slider_and_the_design_move_each_other():
    design = wb.load()
    slider = next(
        slider for slider in design.tune("testimony", count=5).select(Slider) if slider.path == RESISTANCE
    )
    slider.value = "38"
    assert design[RESISTANCE] == 38
    design[RESISTANCE] = 33
    assert slider.value == 33


def test_a_cleared_cell_stops_measuring_until_it_is_shown_again(monkeypatch):
    design = wb.load()
    cell = design.tune("testimony", count=5)
    surveys, stream = [], Survey.growing
    monkeypatch.setattr(Survey, "growing", lambda *given: surveys.append(given) or stream(*given))
    output = cell.get_root(Document())
    design[RESISTANCE] = 33
    assert len(surveys) == 1
    cell._cleanup(output)
    design[RESISTANCE] = 34
    assert len(surveys) == 1
    cell.get_root(Document())
    assert len(surveys) == 2


def test_the_docs_list_the_whole_public_api():
    docs = (Path(__file__).parents[2] / "docs/python.md").read_text()
    members = [name for kind in (wb.LiveDesign, wb.Puzzle) for name, _ in inspect.getmembers(kind)]
    members = set(members) - set(dir(param.Parameterized))
    missing = [
        name for name in (*wb.__all__, *members) if not name.startswith("_") and f"`{name}" not in docs
    ]
    assert missing == []
