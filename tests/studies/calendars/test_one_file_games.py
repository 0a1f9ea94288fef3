"""Keeping, calendars, releases and playtests of games that state nothing but their rules."""

import json
import shutil

import pytest
from jsonschema import Draft202012Validator

import workbench as wb
from tests.players.games import EXAMPLES, GUESS
from workbench.ui.playtests.results_page import ResultsPage

CARDS = '''
from __future__ import annotations
from dataclasses import dataclass
from typing import Annotated, NamedTuple
import workbench as wb

class Card(NamedTuple):
    name: str
    worth: int

@dataclass(frozen=True)
class State:
    total: Annotated[int, "The points so far."]
    hand: tuple[Card, ...]
    boss: str
    seen: frozenset[int] = frozenset()

class Cards(wb.Game):
    """Reach the goal in two draws."""
    deck: tuple[Card, ...] = wb.table([Card("Low", 1), Card("Mid", 2), Card("Top", 4)], "The cards")
    goal: int = wb.setting(14, 1, 40, "The points that win")
    difficulties = {"easy": {"goal": 12}, "normal": {}}
    calendar_gaps = {"boss": 4}

    def deal(self, rng):
        return State(0, (), rng.choice("abcd"))

    def legal(self, state):
        return ["draw", "stay"]

    def play(self, state, move, rng):
        pile = list(self.deck)
        rng.shuffle(pile)
        cards = [pile[0], rng.choice(pile), *rng.choices(pile, [1, 2, 3]), *rng.sample(pile, 1)]
        gain = sum(card.worth for card in cards) * (move == "draw") - rng.randint(0, 1) - (rng.random() < 0.5)
        return State(state.total + gain, (*state.hand, cards[0]), state.boss, state.seen | {gain})

    def result(self, state):
        if len(state.hand) == 2:
            return wb.won(score=state.total) if state.total >= self.goal else wb.lost()
'''


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLES / "games", games := tmp_path / "design/games")
    (games / "guess.py").write_text(GUESS)
    (games / "cards.py").write_text(CARDS)
    return games.parent


def shipped(folder, game, days=2):
    out = folder.parent / "out"
    wb.load(folder).calendar(game, "Week", days=days, seed="w").ship(out)
    puzzles = {path.stem: json.loads(path.read_text()) for path in out.glob("puzzles/*")}
    return out, puzzles, [json.loads(line) for line in (out / "vectors.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("game", ["pig", "delve", "truffles", "guess", "cards"])
def test_a_release_meets_its_described_schemas_and_the_command_line_plays_it(game, folder, cli):
    out, puzzles, vectors = shipped(folder, game)
    for name, documents in {"puzzle": [*puzzles.values()], "vector": vectors}.items():
        schema = json.loads((out / f"{name}.schema.json").read_text())
        validator = Draft202012Validator(schema)
        assert not [error.message for each in documents for error in validator.iter_errors(each)]
        assert not validator.is_valid({**documents[0], "stray": 1})
        records = [schema, *schema["$defs"].values()]
        assert all(key["description"] for record in records for key in record["properties"].values())
    assert {"won", "lost"} <= {each["states"][-1]["status"] for each in vectors}
    win = next(each for each in vectors if each["name"] == "solution")
    file, moves = out / f"puzzles/{win['uid']}.json", ";".join(win["moves"][:-1])
    played = cli(game, "play", file, "--moves", moves, "--json", "--design", folder).json
    assert (played["status"], played["view"]) == ("won", win["states"][-1]["view"])


def test_a_port_needs_only_the_recorded_rolls(folder):
    out, puzzles, vectors = shipped(folder, "cards")
    assert "The points so far." in (out / "puzzle.schema.json").read_text()
    for vector in vectors:
        deck, total = puzzles[vector["uid"]]["settings"]["deck"], 0
        for move, step in zip(vector["moves"], vector["states"], strict=True):
            if not step["refused"]:
                shuffle, *picks, slip, luck = step["rolls"]
                pile = [deck[place] for place in shuffle["places"]]
                assert pile == shuffle["returned"]
                worth = pile[0]["worth"] + sum(pile[each["places"][0]]["worth"] for each in picks)
                total += worth * (move == "draw") - slip["returned"] - (luck["returned"] < 0.5)
            assert (step["state"]["total"], bool(step["rolls"])) == (total, not step["refused"])


def test_with_no_chance_in_play_no_deal_comes_twice_even_after_an_edit(folder):
    design = wb.load(folder)
    design.calendar("guess", "Days", days=6, seed="a")
    design["guess.tries"] = 4
    days = design.calendar("guess", "Days", days=12)
    assert sorted(day.data["state"]["secret"] for day in days) == list(range(1, 13))
    with pytest.raises(wb.ImpossibleSettings, match="day 13"):
        design.calendar("guess", "Days", days=13)
    with pytest.raises(wb.InputError, match="no difficulties"):
        design.calendar("guess", "Days", ramp="easy")


def test_a_games_gaps_keep_its_traits_apart(folder):
    days = wb.load(folder).calendar("cards", "Days", days=12, seed="a")
    bosses = [day.data["state"]["boss"] for day in days]
    assert all(len({*bosses[day : day + 4]}) == 4 for day in range(9))
    assert days.problems == []


def test_both_arms_meet_the_same_dice(folder, tmp_path):
    served = wb.load(folder)
    (design := served.copy())["pig.target"] = 99
    test = design.playtest("pig", "Far", against=served, puzzles=4, data=tmp_path / "data")
    test.rehearse(2, "random")
    runs = test.runs()
    pots = {"A": [], "B": []}
    for arm, run in zip(runs["arm"], runs["run"], strict=True):
        pots[arm].append(test.replay(run, 1).view["pot"])
    assert pots["A"] == pots["B"]
    assert len({*pots["A"]}) > 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "missing or broken"),
        ("import nothing_at_all", "missing or broken"),
        (GUESS.replace("secret", "number"), "no longer fits"),
    ],
)
def test_what_a_changed_game_stored_is_named_and_kept_whole(source, words, folder, cli, make_site, tmp_path):
    design, file = wb.load(folder), folder / "games/guess.py"
    design.calendar("guess", "Days", days=2)
    design.save(folder)
    design.playtest("guess", "Trial", puzzles=1, data=tmp_path / "data").rehearse(2, "random")
    before = (kept := next(folder.rglob("Days.jsonl"))).read_bytes()
    file.write_text(source) if source else file.unlink()
    assert words in cli("collections", "Days", "--design", folder).err
    assert words in cli("ship", "Days", "--design", folder, "-o", tmp_path / "out").err
    assert cli("keep", "pig", "Other", "--design", folder).status == 0
    page = ResultsPage(make_site(folder=folder), "")
    assert words in page.overview.html and "2 runs" in page.overview.html
    assert len(wb.playtests(tmp_path / "data")[0].runs()) == 2
    assert kept.read_bytes() == before
    file.write_text(GUESS)
    assert cli("ship", "Days", "--design", folder, "-o", tmp_path / "out").status == 0


def test_a_run_that_would_end_otherwise_now_says_so(folder, tmp_path):
    test = wb.load(folder).playtest("guess", "Trial", puzzles=1, data=tmp_path / "data")
    test.rehearse(1, "random")
    (folder / "games/guess.py").write_text(GUESS.replace("wb.won()", "None").replace("wb.lost()", "None"))
    wb.load(folder)
    with pytest.raises(wb.InputError, match="no longer replays"):
        test.replay(test.runs()["run"][0])


def test_the_planner_is_fitted_to_scripted_players_on_two_workers(folder, tmp_path):
    design = wb.load(folder)
    design["delve.bots.planner.budget"] = 20
    test = design.playtest("delve", "Trial", puzzles=3, data=tmp_path / "data", difficulty="easy")
    test.rehearse(20, "planner", {"delve.bots.planner.slip_percent": 50})
    fit = test.fit(workers=2)
    assert fit.verdict == "fitted", fit.summary
    means = fit.frame()[["players", "fitted", "unfitted"]].mean()
    assert abs(means["fitted"] - means["players"]) < 0.15 < means["unfitted"] - means["players"]
    design.update(fit.edits)
    assert design["delve.bots.planner.slip_percent"] >= 20
