import gc

import holoviews as hv
import pandas as pd
import panel as pn
import pytest

import workbench as wb
from workbench.design.designs import load_design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.ui.kit.surface import Surface
from workbench.ui.plots.own_charts import charts_of
from workbench.ui.plots.tables import columns_of
from workbench.ui.tune.slider import Slider
from workbench.ui.workspace import Workspace

NORMAL = "testimony.difficulties.normal"
MARKS = (hv.Bars, hv.Curve, hv.Points, hv.HeatMap)


def values_in(plot, name):
    found = plot.traverse(lambda element: element.dframe()[name], MARKS)
    return sorted(pd.concat(found).dropna())


def test_params_and_the_design_follow_each_other_and_each_step_is_one_revision():
    design = wb.load()
    normal, seen = design.params(NORMAL), []
    doubled = normal.param.resistance.rx() * 2
    design.param.watch(lambda event: seen.append(event.new), "revision")
    normal.resistance = 38
    assert (design[f"{NORMAL}.resistance"], doubled.rx.value) == (38, 76)
    design.update({f"{NORMAL}.resistance": 36, f"{NORMAL}.types.trap": 1})
    assert (normal.resistance, normal.types_trap) == (36, 1)
    design.undo()
    assert normal.resistance == 38
    design.reset()
    assert (normal.resistance, seen) == (35, [1, 2, 3, 4])
    assert (normal.param.resistance.label, normal.param.resistance.softbounds) == ("Resistance", (10, 75))


@pytest.mark.parametrize(
    ("path", "name", "value"), [(NORMAL, "resistance", 0), ("testimony.fairness", "margin_low", 99)]
)
def test_a_refused_value_changes_neither(path, name, value):
    design = wb.load()
    params, before = design.params(path), design[f"{path}.{name}"]
    with pytest.raises(wb.InputError, match=name):
        setattr(params, name, value)
    assert (getattr(params, name), design[f"{path}.{name}"], design.revision) == (before, before, 0)


def test_a_path_with_no_settings_is_named():
    with pytest.raises(wb.InputError, match='Did you mean "normal"'):
        wb.load().params("testimony.difficulties.norml")
    with pytest.raises(wb.InputError, match="holds content"):
        wb.load().params("testimony.deck")


def test_stock_widgets_and_the_apps_own_edit_the_design():
    design = wb.load()
    (slider,) = pn.Param(design.params(NORMAL), parameters=["resistance"], show_name=False).layout
    sliders = {
        slider.path: slider
        for slider in design.widgets(f"{NORMAL}.resistance", f"{NORMAL}.types").select(Slider)
    }
    slider.value = 37
    assert sliders[f"{NORMAL}.resistance"].value == 37
    sliders[f"{NORMAL}.resistance"].value = "39"
    assert (slider.value, len(sliders)) == (39, 7)
    sliders[f"{NORMAL}.resistance"].value = "-1"
    assert "unchanged" in sliders[f"{NORMAL}.resistance"].face["problem"]


@pytest.mark.parametrize("game", game_names())
def test_every_chart_keeps_its_data_through_composing_and_saving(game, tmp_path):
    design = wb.load()
    sample, everything = design._survey(game, 20, "1", {}), []
    for chart in charts_of(game, sample.settings):
        described, plot = chart.draw(sample), design.plot(game, chart.key, count=20)
        name = columns_of(described).value
        wanted = sorted(mark.height for mark in described.marks if mark.height == mark.height)
        assert sorted(plot.dframe()[name].dropna()) == wanted, chart.key
        for composed in (plot * hv.HSpan(0, 1), plot + hv.Empty(), plot.opts(width=500, clone=True)):
            assert values_in(composed, name) == wanted, chart.key
        assert values_in(plot.redim(**{name: "mine"}), "mine") == wanted
        everything.append(plot * hv.HLine(0))
    hv.save(hv.Layout(everything).opts(shared_axes=False), tmp_path / "all.html")
    assert (tmp_path / "all.html").read_text().count('"name":"Figure"') == len(everything)


def test_a_band_over_the_win_rates_leaves_every_bar_on_named_axes():
    design = wb.load()
    plot = design.plot("testimony", "win_rates", count=20)
    figure = hv.render(plot * hv.HSpan(0.55, 0.65))
    assert list(figure.x_range.factors) == list(plot.dframe().iloc[:, 0])
    assert figure.xaxis[0].axis_label == plot.dframe().columns[0]


def test_two_sweeps_overlay():
    design = wb.load()
    sweeps = [
        design.sweep("testimony", "resistance=33..37", name, 2, count=20)
        for name in ("random_win", "novice_win")
    ]
    figure = hv.render(wb.plot(sweeps[0]) * wb.plot(sweeps[1]))
    lines = [each.glyph for each in figure.renderers if type(each.glyph).__name__ == "Line"]
    assert len({line.line_color for line in lines}) == 2


def test_a_live_plot_and_a_screen_follow_an_edit():
    design = wb.load()
    live, screen = design.plot("testimony", "winning_lines", count=20, live=True), design.screen("testimony")
    before = values_in(live[()], "Winning lines")
    design[f"{NORMAL}.resistance"] = 41
    assert values_in(live[()], "Winning lines") != before
    shown = "".join(part.html for part in screen.select(Surface))
    assert 'aria-valuemax="41"' in shown
    assert "X-ray" not in shown


@pytest.mark.parametrize("game", game_names())
def test_a_puzzle_is_stepped_through_to_a_win(game):
    puzzle = wb.load().generate(game)
    assert puzzle.after(puzzle.legal[0]).moves == puzzle.legal[:1]
    won = puzzle.after(";".join(puzzle.solution))
    assert (puzzle.view.status, won.view.status, won.legal) == ("playing", "won", [])


def test_rows_find_their_puzzles_after_sorting_joining_and_an_edit():
    design = wb.load()
    rows = pd.concat(
        [design.simulate("testimony", count=3, seed="007", difficulty=name) for name in ("easy", "hard")]
    )
    design["testimony.dealer.power_percent"] = 110
    rows = rows.sort_values("cards")
    dealt = ["+".join(sorted(card["id"] for card in hand.data["cards"])) for hand in design.puzzles(rows)]
    assert dealt == list(rows["cards"])


def test_a_plot_gives_its_rows_after_it_is_composed_or_renamed():
    plot = wb.load().plot("testimony", "best_turns", count=4)
    rows = plot.dframe()
    x, value = rows.columns[:2]
    assert (plot * hv.HLine(1)).dframe().equals(rows)
    assert (hv.HLine(1) * plot).opts(title="Mine").dframe().equals(rows)
    assert plot.redim(**{value: "Turns"}).dframe().equals(rows.rename(columns={value: "Turns"}))
    assert list((plot + plot.redim(**{value: "Turns"})).dframe()[x]) == list(rows[x]) * 2


def test_a_page_measures_again_only_when_its_design_or_its_metric_has_changed(tmp_path):
    calls, page = tmp_path / "calls", tmp_path / "page.py"
    source = f"""import workbench as wb
@wb.metric("riddles", rate=False)
def noted(run): print("a", file=open({str(calls)!r}, "a"))
frame = wb.load().simulate("riddles", count=1)
assert "spoilt" not in frame
frame["spoilt"] = wb.load().findings("riddles", count=1)[:1] or ""
"""

    def measured_by_a_visit(text=source, **changes):
        calls.write_text("")
        with Workspace(load_design(None).edited(changes)).building_a_page():
            exec(compile(text, page, "exec"), {"__name__": "page"})
        return bool(calls.read_text())

    assert measured_by_a_visit()
    assert not measured_by_a_visit()
    assert not measured_by_a_visit(**{"testimony.difficulties.normal.resistance": 40})
    assert measured_by_a_visit(**{"riddles.levels.L1.seconds": 17})
    assert measured_by_a_visit(source.replace('print("a"', 'print("b"'))


def test_what_a_page_sets_as_it_is_built_never_undoes_an_edit_and_later_edits_go_both_ways():
    resistance, turns = f"{NORMAL}.resistance", f"{NORMAL}.turns"
    app = Workspace(load_design(None))
    app.edit({resistance: 41})

    def visit():
        with Workspace(app.saved, work=app.work).building_a_page():
            design = wb.load()
            design[resistance] = 38
        return design

    page = visit()
    gc.collect()
    assert (page[resistance], app.design.value(resistance), app.last_step.number) == (38, 41, 1)
    app.edit({turns: 5})
    assert (page[turns], page[resistance], app.design.value(resistance)) == (5, 38, 41)
    page[resistance] = 40
    assert visit()[resistance] == 38
    assert (app.design.value(resistance), app.last_step.number) == (40, 3)


def test_an_edit_that_clashes_with_what_a_page_set_holds_where_it_was_made():
    low, high = "testimony.fairness.margin_low", "testimony.fairness.margin_high"
    app = Workspace(load_design(None).edited({low: 2, high: 6}))
    with Workspace(app.saved, work=app.work).building_a_page():
        page = wb.load()
        page.update({low: 5, high: 9})
    app.edit({high: 4})
    page[low] = 7
    assert (app.design.value(low), app.design.value(high), page[low], page[high]) == (2, 4, 7, 9)


def test_a_view_only_page_sets_its_own_values_and_then_takes_no_edit():
    guest = Workspace(load_design(None))
    guest.view_only, shown = True, guest.work
    with guest.building_a_page():
        normal = wb.load().params(NORMAL)
        normal.resistance = 38
    with pytest.raises(InputError, match="view-only"):
        normal.resistance = 39
    assert (normal.resistance, normal.param.resistance.constant, shown.last.number) == (38, True, 0)


def test_a_page_that_sets_nothing_shares_the_visitors_history():
    app = Workspace(load_design(None))
    app.edit({f"{NORMAL}.resistance": 41})
    with Workspace(app.saved, work=app.work).building_a_page():
        page = wb.load()
    page.undo()
    assert app.changes == []
