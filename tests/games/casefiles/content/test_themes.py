"""A theme is content, and a household or theme may have words and material of its own."""

import json
import re
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

import workbench as wb
from tests.games.casefiles.helpers import SETTINGS, briefed, clues_of, facts_of, played, run_of, world_of
from workbench.design.loading import load_settings
from workbench.engine.editing.edits import edited
from workbench.engine.editing.sheets import Record
from workbench.engine.errors import InputError
from workbench.engine.paths import CONTENT
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.themes import MODIFIERS
from workbench.games.casefiles.case.variations import SHAPES, TWISTS
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.generator.generator import theme_of_week
from workbench.games.casefiles.play.accusation import true_answer
from workbench.games.casefiles.shipping.puzzle_file import export, read_world

SHEETS = {sheet.name: sheet for sheet in Casefiles.sheets}
OLD = load_settings("casefiles", CONTENT / "releases/2")
KITE = {"id": "kite", "name": "a kite", "kind": "any", "trace": "A kite tail is caught overhead."}


def with_storm(settings=SETTINGS, **cells):
    return edited(
        settings, {"weekly_themes": [*settings.weekly_themes, {"id": "storm", "name": "Storm", **cells}]}
    )


def read(settings, name, change):
    rows = SHEETS[name].write(settings)
    blank = dict.fromkeys(rows[0], "")
    records = [Record(line, blank | row) for line, row in enumerate(change(rows), start=2)]
    return SHEETS[name].read(settings, records)


def signs_of(world):
    """What shows, for each modifier, that it is at work."""
    stage, records, windows = world.stage, world.records, list(zip(*world.timeline, strict=True))
    return {
        "prowls": sum(map(int.bit_count, records.strays)),
        "parcels": records.deliveries.bit_count(),
        "fobs": sum(map(int.bit_count, records.fobs)),
        "crowds": -sum(len(set(rooms)) for rooms in windows),
        "glimpses": sum(map(int.bit_count, world.accounts.glimpses)),
        "blur": stage.blur,
        "tools": sum(method.kind == "renovation" for method in stage.methods),
        "noise": records.noisy.bit_count(),
        "outage": records.outage.bit_count(),
        "dark": stage.dark.bit_count(),
        "guest": len(stage.people) - 5,
    }


@pytest.mark.parametrize("name", MODIFIERS)
def test_each_modifier_works_alone_and_is_the_only_rule_of_the_night(name):
    design = with_storm(modifiers=[name])
    plain, themed = (
        [world_of(seed, theme=theme, depth=3, settings=design) for seed in range(15)]
        for theme in (None, "storm")
    )
    before, after = (
        {sign: sum(signs_of(world)[sign] for world in worlds) for sign in MODIFIERS}
        for worlds in (plain, themed)
    )
    assert after[name] > before[name]
    assert not any(after[other] for other in MODIFIERS if other != name and not before[other])
    view = played(themed[0], settings=design).view
    tonight = view.rulebook.sections[0]
    assert (tonight.title, len(tonight.rules)) == ("Tonight: Storm", 1)
    assert (tonight.rules[0] in view.evidence[0].text) == MODIFIERS[name].warns


def test_a_themes_own_number_turns_a_modifier_on_and_outranks_the_usual():
    design = edited(with_storm(modifiers=["noise"], dark=3, blur=20), {"themes.noisy_windows": 5})
    world = world_of(1, theme="storm", settings=design)
    assert [signs_of(world)[name] for name in ("noise", "dark", "blur")] == [5, 3, 20]
    assert "under 20%" in played(world).view.evidence[0].text


@examples(max_examples=60)
@given(
    st.sets(st.sampled_from(list(MODIFIERS))),
    st.integers(0, 10**6),
    st.sampled_from(list(SHAPES)),
    st.sampled_from((None, *TWISTS)),
    st.integers(0, 4),
)
def test_no_mix_of_modifiers_rules_out_the_truth(names, seed, shape, twist, depth):
    design = with_storm(modifiers=sorted(names))
    world = world_of(seed, shape, coverage="sparse", twist=twist, theme="storm", depth=depth, settings=design)
    known = briefed(world)
    for move, clue in clues_of(world):
        known.learn(clue, move)
    assert true_answer(world) in known.answers()


@pytest.mark.parametrize("base", [SETTINGS, OLD], ids=["shipped", "second release"])
def test_a_seventh_theme_is_dealt_measured_and_rotated_and_its_case_plays_anywhere(base):
    design = with_storm(
        base,
        modifiers=["noise", "dark"],
        briefing="A gale is blowing round {house}.",
        lines={"noise": ["It was all thunder."]},
        methods=[KITE],
    )
    run, game = run_of(settings=design, theme="storm"), Casefiles(design)
    assert run.played_by("solver").outcome.status == "won"
    weeks = [date(2027, 1, 4) + timedelta(weeks=week) for week in range(7)]
    assert len({theme_of_week(design, day) for day in weeks}) == 7
    assert "storm" in {game.measure(game.deal_for("1", n, theme="any"), ())["theme"] for n in range(1, 25)}
    assert "storm" in {game.measure(game.deal_for("1", n))["theme_tried"] for n in range(1, 8)}

    data = export(design, run.puzzle)
    elsewhere = played(read_world(data), *data["solution"])
    assert elsewhere.verdict.won
    assert f"A gale is blowing round {run.view.stage.house}." in elsewhere.view.evidence[0].text
    assert "flashlight" in elsewhere.view.evidence[0].text
    assert any("all thunder" in text for text in data["evidence"].values())
    assert "kite" in [method.id for method in run.view.stage.methods]


def test_a_seventh_theme_is_saved_found_planned_shipped_and_reworded(cli, tmp_path):
    design, folder, release = wb.load(), tmp_path / "design", tmp_path / "release"
    storm = with_storm(dark=1, briefing="A gail.", lines={"flashlight": ["You find a candle."]})
    design["casefiles.weekly_themes"] = storm.weekly_themes
    design.calendar("casefiles", "Week", days=2, seed="w", where=["theme=storm"])
    design["casefiles.weekly_themes.storm.briefing"] = "A gale."
    design.collection("Week").refresh()
    design.save(folder)
    assert (
        cli("keep", "casefiles", "Found", "--design", folder, "--where", "theme=storm", "--count", 1).status
        == 0
    )
    assert {puzzle.data["theme"] for puzzle in wb.load(folder).collection("Found")} == {"storm"}
    assert cli("ship", "Week", "--design", folder, "-o", release).status == 0
    for day in json.loads((release / "manifest.json").read_text())["puzzles"]:
        case = json.loads((release / day["file"]).read_text())
        assert (case["theme"], case["rulebook"][0]["title"]) == ("storm", "Tonight: Storm")
        assert "A gale." in case["findings"]["briefing"]["text"] and "a candle" in str(case["findings"])
        moves = "; ".join(case["solution"])
        assert (
            cli("casefiles", "play", release / day["file"], "--moves", moves, "--json").json["status"]
            == "won"
        )


def test_adding_a_theme_changes_no_case_without_it():
    for options in ({}, {"theme": "pet_week"}):
        assert run_of(settings=with_storm(dark=2), **options).puzzle.case == run_of(**options).puzzle.case


def test_a_case_of_an_earlier_release_keeps_its_theme_under_todays_lines():
    data = export(OLD, run_of(settings=OLD, theme="pet_week").puzzle)
    assert not {"week", "voice"} & {*data["world"]["stage"]}
    world = read_world(data)
    assert (
        facts_of(world, f.Strays) and SETTINGS.lines["rule_prowls"][0] in played(world).view.evidence[0].text
    )


def test_an_earlier_theme_that_gains_a_modifier_says_so():
    design = edited(OLD, {"weekly_themes.pet_week.dark": 1})
    assert "flashlight" in run_of(settings=design, theme="pet_week").view.evidence[0].text


def test_the_theme_speaks_before_the_household_and_that_before_the_shared():
    house = SETTINGS.households[0]
    own = {"lines": {"opening": ["House."], "timed": ["At {when}."]}, "methods": [KITE | {"id": "mop"}]}
    design = edited(SETTINGS, {"households": [edited(house, own)]})
    design = with_storm(design, lines={"opening": ["Theme."]}, methods=[KITE])
    plain, themed = (world_of(1, theme=theme, settings=design) for theme in (None, "storm"))
    assert [played(world).view.evidence[0].text.split()[0] for world in (plain, themed)] == [
        "House.",
        "Theme.",
    ]
    assert [method.id for method in themed.stage.methods][:2] == ["kite", "mop"]
    assert {*plain.stage.methods[1:]} <= {*SETTINGS.material.methods}


def test_the_office_never_speaks_of_a_home():
    homely = re.compile(r"\b(house\w*|residents?|home|bedroom|breakfast|dishwasher|baked|showers?)\b", re.I)

    def homely_words(house, number):
        options = {"household": house, "difficulty": ("easy", "hard")[number % 2], "theme": "any"}
        state = run_of(number=number, **options).puzzle
        data = export(SETTINGS, state)
        texts = [data["briefing"], data["story"], *data["evidence"].values(), *data["leads"].values()]
        return homely.findall(" ".join(texts))

    assert any(homely_words("larch_road", number) for number in range(1, 13))
    assert not any(homely_words("the_bugle", number) for number in range(1, 13))
    (office,) = [house for house in SETTINGS.households if house.id == "the_bugle"]
    said = [text for phrasings in (SETTINGS.lines | office.lines).values() for text in phrasings]
    assert not homely.findall(" ".join(said).replace("{house}", ""))


def test_a_theme_is_made_in_the_tables_and_keeps_its_words_under_a_new_id():
    row = {"id": "storm", "name": "Storm", "modifiers": "Noise, outage", "dark": "3"}
    design, _ = read(SETTINGS, "weekly_themes", lambda rows: [*rows, row])
    design, _ = read(
        design, "lines", lambda rows: [*rows, {"line": "noise", "text": "Boom.", "only_in": "storm"}]
    )
    design, _ = read(design, "methods", lambda rows: [*rows, KITE | {"only_in": "storm"}])
    design, _ = read(design, "weekly_themes", lambda rows: [*rows[:-1], rows[-1] | {"id": "gale"}])
    gale = design.theme("gale")
    assert design.strengths("gale") == {"noise": 3, "outage": 1, "dark": 3}
    assert (gale.lines, gale.methods[0].id) == ({"noise": ("Boom.",)}, "kite")
    assert (design.lines, design.material) == (SETTINGS.lines, SETTINGS.material)


@pytest.mark.parametrize(
    ("sheet", "row", "column", "complaint"),
    [
        ("weekly_themes", {"id": "a", "name": "A", "modifiers": "noize"}, "modifiers", 'mean "noise"'),
        ("weekly_themes", {"id": "a", "name": "A", "dark": "9"}, "dark", "4"),
        ("weekly_themes", {"id": "any", "name": "A"}, "id", "meaning of its own"),
        ("weekly_themes", {"id": "a", "name": "A", "briefing": "{culprit}"}, "briefing", "no placeholder"),
        ("weekly_themes", {"id": "larch_road", "name": "A"}, "id", "both have the id"),
        ("lines", {"line": "noise", "text": "Boom.", "only_in": "pet_weak"}, "only_in", 'mean "pet_week"'),
        ("methods", KITE | {"only_in": "attic"}, "only_in", "household or theme"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(sheet, row, column, complaint):
    design, (problem,) = read(SETTINGS, sheet, lambda rows: [*rows, row])
    assert (design, problem.column) == (None, column)
    assert complaint in problem.message


@pytest.mark.parametrize(
    ("part", "complaint"),
    [
        ({"voice": {"lines": {"noise": ["{item.upper}"]}}}, "no placeholder"),
        ({"voice": {"lines": {"noise": []}}}, "stage.voice"),
        ({"week": {"name": "A", "briefing": "{0}", "modifiers": {}}}, "stage.week"),
        ({"week": {"name": "A", "briefing": "", "modifiers": {"fog": 1}}}, "stage.week"),
        ({"theme": "storm"}, "stage.theme"),
    ],
)
def test_a_case_file_with_a_damaged_theme_is_refused(part, complaint):
    data = export(SETTINGS, run_of().puzzle)
    data["world"]["stage"] |= part
    with pytest.raises(InputError, match=complaint):
        read_world(data)
