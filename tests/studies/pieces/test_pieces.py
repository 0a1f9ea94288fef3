"""Which pieces matter, on a game whose true effects are known."""

import numpy as np
import pytest

import workbench as wb
from tests.studies.toy import DESIGN
from tests.ui.studies.test_sections import Page, text
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.studies.measuring import variant
from workbench.studies.pieces import study
from workbench.studies.pieces.effects import Comparison
from workbench.studies.pieces.tables import Sighting, tables_of

SCORE = "random_score"


def verdicts(result):
    return {effect.piece.id: effect.verdict for effect in result.effects if effect.verdict != "noise"}


def test_it_finds_and_confirms_a_strong_piece_and_a_weak_one(market):
    design = market()
    design.update({"it.wares.ware_7.worth": 1.5, "it.wares.Cod.worth": -2})
    result = design.pieces("it", SCORE, count=400)
    assert verdicts(result) == {"ware_7": "confirmed", "cod": "confirmed"}
    strong = next(effect for effect in result.effects if effect.piece.id == "ware_7")
    assert strong.estimate.low < 1.5 < strong.estimate.high
    assert strong.check.low < 1.5 < strong.check.high
    assert "1 ware raises it: “Ware 7”" in result.summary
    assert "1 ware lowers it: “Cod”" in result.summary
    stalls = [design.generate("it", number=number).view for number in strong.numbers[:3]]
    assert all("Ware 7" in stall.wares for stall in stalls)
    assert stalls[0].takings > stalls[1].takings > stalls[2].takings


def test_a_strong_piece_is_confirmed_though_the_rows_beside_it_are_as_strong(market):
    design = market()
    design.update({f"it.wares.ware_{number}.worth": 2 for number in (6, 7, 8)})
    result = design.pieces("it", SCORE, count=400)
    assert {it.piece.id for it in result.confirmed} == {"ware_6", "ware_7", "ware_8"}


def test_a_piece_that_only_comes_in_a_rich_town_is_not_named(market):
    result = market().pieces("it", SCORE, count=300)
    assert (verdicts(result), result.allowed_for) == ({}, ("town",))
    assert "allowing for town" in result.summary
    assert "none clearly moves it" in result.summary


def test_dealing_without_a_leader_exposes_a_confounder_that_was_not_allowed_for(market):
    design = market("    def deal(self, rng):\n        return super().deal(rng)._replace(town='')")
    result = design.pieces("it", SCORE, count=600)
    assert verdicts(result) == {"cod": "unconfirmed", "eel": "unconfirmed"}


def test_a_piece_that_comes_with_a_strong_one_is_not_blamed(market):
    design = market()
    design.update({"it.wares.ware_1.worth": 4, "it.wares.ware_2.comes_with": "Ware 1"})
    result = design.pieces("it", SCORE, count=400)
    assert verdicts(result) == {"ware_1": "confirmed", "ware_2": "follows"}
    assert "“Ware 1” accounts" in result.text()


@pytest.mark.parametrize(
    "more", ["", "    def deal(self, rng):\n        return super().deal(rng)._replace(wares=('A',))"]
)
def test_pieces_in_every_puzzle_or_out_of_sight_are_dealt_without(market, more):
    design = market(more)
    design.update({"it.wares": [{"name": name, "worth": name == "B"} for name in "ABC"], "it.held": 3})
    result = design.pieces("it", SCORE, count=150)
    assert verdicts(result) == {"b": "confirmed"}
    assert "dealt again without each" in result.summary


def test_a_piece_that_the_game_cannot_do_without_is_named_as_such(market):
    design = market(
        "    def deal(self, rng):\n        return self.wares[0].name == 'A' and super().deal(rng)"
    )
    design["it.wares"] = [{"name": "A"}, {"name": "B"}]
    assert verdicts(design.pieces("it", SCORE, count=40)) == {"a": "needed"}


def test_rows_with_no_names_are_found_as_records(market):
    more = """
    Weight = NamedTuple("Weight", [("metal", str), ("grams", int)])
    weights = wb.table(map(Weight, ["lead"] * 4, (0, 1, 2, 30)))

    def deal(self, rng):
        weight = rng.choice(self.weights)
        return Stall("", (weight,), weight.grams + rng.random())
"""
    result = market(more).pieces("it", SCORE, "weights", count=100)
    assert [it.piece.name for it in result.confirmed] == ["metal lead, grams 30"]


def test_the_usual_sample_grows_to_suit_and_a_small_one_says_that_it_cannot_tell(market):
    design = market()
    usual = design.pieces("it", SCORE)
    assert 80 <= np.median([effect.holders for effect in usual.effects]) <= 130
    assert usual.values[:600:150] == tuple(
        design.generate("it", number=n).view.takings for n in range(1, 600, 150)
    )
    design["it.wares.ware_3.town"] = "nowhere"
    small = design.pieces("it", SCORE, count=30)
    assert "too little to tell" in small.summary
    assert set(verdicts(small).values()) == {"too few", "not dealt"}
    assert "whichever wares they hold" in design.pieces("it", "random_moves", count=200).summary


def sightings(values, held, towns):
    rows = zip(values, held, towns, strict=True)
    return [Sighting(value, tuple(np.flatnonzero(has)), {"town": town}) for value, has, town in rows]


def test_an_effect_is_that_of_plain_least_squares():
    rng = np.random.default_rng(1)
    towns = rng.integers(3, size=300)
    held, values = rng.random((300, 5)) < 0.1 * (towns[:, None] + 1), rng.normal(towns)
    comparison = Comparison(sightings(values, held, towns), 5)
    for piece in range(5):
        terms = np.column_stack([held[:, piece], *(towns == town for town in range(3))]).astype(float)
        assert comparison.gap(piece).value == pytest.approx(np.linalg.lstsq(terms, values)[0][0])


def test_with_a_rare_outcome_and_rare_pieces_the_intervals_still_hold_together():
    rng, missed = np.random.default_rng(2), 0
    for _ in range(100):
        towns = rng.integers(2, size=400)
        held, values = (
            rng.random((400, 30)) < 0.04 * (towns[:, None] + 0.5),
            rng.random(400) < 0.1 * towns + 0.02,
        )
        comparison = Comparison(sightings(values, held, towns), 30)
        gaps = list(filter(None, map(comparison.gap, range(30))))
        missed += any(not (it := gap.estimate(len(gaps))).low <= 0 <= it.high for gap in gaps)
    assert missed <= 5


@pytest.mark.parametrize("name", ["riddles", "casefiles", "testimony"])
def test_each_shipped_table_knows_what_a_puzzle_holds_and_can_do_without_it(name):
    game = game_named(name)(Design()[name])
    deal = game.deal_for("1")
    tables = tables_of(game)
    assert tables
    for table, pieces in tables.items():
        seen = pieces.sighting(deal, game.metrics()[0].name)
        assert seen.value is not None
        assert 0 < len(seen.pieces) < len(pieces.all)
        piece = pieces.all[seen.pieces[0]]
        left = tables_of(type(game)(variant(game, pieces.without(piece))))[table].all
        assert [it.name for it in left] == [it.name for it in pieces.all if it != piece]


def test_every_run_holds_as_many_riddles_of_each_level():
    game = game_named("riddles")(Design()["riddles"])
    pieces = tables_of(game)["bank"]
    held = (pieces.sighting(game.deal_for("1", number), None).pieces for number in range(1, 6))
    assert len({tuple(sorted(game.settings.bank[place].level for place in run)) for run in held}) == 1


def test_the_command_says_what_makes_the_game_easier(market, cli, tmp_path):
    market()
    asked = ("pieces", "it", "--design", tmp_path, "--set", "it.wares.eel.worth=3", "--workers", 1)
    done = cli(*asked, "--metric", "random_win", "--table", "Ware", "--count", 300, "--json")
    assert "1 ware makes the game easier: “Eel”" in done.json["summary"]
    assert [done.json["rows"][0][key] for key in ("piece", "verdict")] == ["eel", "confirmed"]
    assert 'Did you mean "wares"?' in cli(*asked, "--table", "waers").err


def test_what_cannot_be_studied_is_refused(toy):
    with pytest.raises(InputError, match="no table of pieces"):
        study.pieces(toy, DESIGN)
    assert "no table of pieces" in text(Page(toy).open("Which pieces matter?").form)
    game = game_named("riddles")(Design()["riddles"])
    with pytest.raises(InputError, match="comes from a search"):
        wb.load().pieces("riddles", game.shortcut_metrics()[0].name)


def test_the_section_opens_a_leaders_puzzles_and_deletes_it(market):
    design = market()
    design["it.wares.eel.worth"] = 3
    page = Page(game_named("it"), design._workspace)
    page.scope.options = {}
    section = page.open("Which pieces matter?")
    section.form.act("run", metric=SCORE, table="wares", size="200")
    assert "raises it: “Eel”" in text(section.form)
    measured = page.bench.settings
    design["it.wares.cod.worth"] = 1
    for _ in range(2):
        section.answer.act("delete", "0")
    assert (len(page.bench.settings.wares), design["it.wares.cod.worth"]) == (29, 1)
    assert "deleted" in text(section.answer)
    section.answer.act("puzzles", "0")
    section.card.head.act("play", "0")
    [(deal, settings)] = page.played
    assert "Eel" in page.bench.game(measured).puzzle(deal).wares
    assert settings == measured
