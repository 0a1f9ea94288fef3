"""Refreshing a collection's wording."""

import json

import pytest

import workbench as wb
from workbench.design.loading import shipped
from workbench.engine.editing.rosters import reached
from workbench.engine.registry import game_named, game_names
from workbench.engine.runs import Run
from workbench.players.wording import Change, changes_in, texts_in, with_words

DUEL = '''
from typing import NamedTuple
import workbench as wb

class Foe(NamedTuple):
    name: str
    power: int
    element: str
    flavor: str = ""

class State(NamedTuple):
    foes: tuple[Foe, ...]
    health: int
    log: str

class Duel(wb.Game):
    """Fight two foes. Fire hurts double."""
    foes: tuple[Foe, ...] = wb.table(
        [Foe("Rta", 1, "mud"), Foe("Giant Rta", 2, "mud"), Foe("Imp", 3, "fire")], "The foes"
    )
    greeting: str = wb.setting("Welcom", description="The first line")

    def deal(self, rng):
        return State(tuple(rng.sample(self.foes, 3)), rng.randint(4, 40), f"{self.greeting}, hero")

    def legal(self, state):
        return sorted(f"fight {foe.name.lower()}" for foe in state.foes)

    def play(self, state, move, rng):
        foe = next(foe for foe in state.foes if move == f"fight {foe.name.lower()}")
        wound = foe.power * (2 if foe.element == "fire" else 1) + rng.randint(0, 1)
        return State(tuple(it for it in state.foes if it != foe), state.health - wound, f"{foe.name} fell")

    def result(self, state):
        if len(state.foes) == 1:
            return wb.won(state.health) if state.health > 0 else wb.lost()
'''


def text_of(collection):
    return json.dumps([puzzle.data for puzzle in collection], ensure_ascii=False)


def typo_in(game, data):
    """The path of some text that the puzzle shows, and that text with a word more."""
    if game == "riddles":
        return "riddles.text.time_up", "Time is up"
    if game == "testimony":
        return f"testimony.deck.{data['cards'][0]['id']}.name", f"{data['cards'][0]['name']}, mended"
    stage = data["world"]["stage"]
    house = next(each.id for each in shipped(game).households if each.name == stage["house"])
    return f"casefiles.households.{house}.objects.{stage['incident']['id']}.report", "Vanished, mended."


@pytest.mark.parametrize("game", game_names())
def test_a_mended_typo_is_reported_and_refreshed_and_the_puzzles_stay(game, tmp_path):
    design = wb.load()
    week = design.calendar(game, "Week", days=2, seed="w", start="2020-01-06")
    week.lock(1)
    week.note(1, "Good")
    before, (path, text) = week.frame(), typo_in(game, week[1].data)
    solutions = [puzzle.solution for puzzle in week]
    design[path] = text
    assert "2020-01-06" in week.problems[0] and text.split()[-1] in week.problems[0]
    assert text not in text_of(week) and week.frame()["wording"][0]
    with pytest.warns(UserWarning, match="out of date"):
        week.print_to(tmp_path / "pack.html")

    assert "2020-01-06" in week.refresh()
    design.save(tmp_path / "design.json")
    week = wb.load(tmp_path / "design.json").collection("Week")
    assert text in text_of(week) and not any("wording" in line for line in week.problems)
    same = ["date", "difficulty", "kind", "hardness", "locked", "note"]
    assert week.frame()[same].equals(before[same])
    assert [puzzle.solution for puzzle in week] == solutions
    assert list(week.frame()["uid"]) == [puzzle.data["uid"] for puzzle in week]
    assert week.refresh() == "No wording was out of date."
    design.undo()
    assert text not in text_of(design.collection("Week"))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("testimony", {"difficulty": "hard"}),
        ("testimony", {"tutorial": "on"}),
        ("testimony", {"hand": shipped("testimony").hands[0].id}),
        ("casefiles", {"theme": "any"}),
        ("casefiles", {"theme": "pet_week", "household": "the_bugle"}),
        ("casefiles", {"tutorial": "on"}),
    ],
)
def test_a_refreshed_puzzle_is_the_one_that_the_new_words_would_deal(game, options):
    """Every name and every piece of prose in a row changes."""
    kind, old = game_named(game), shipped(game)
    changes = []
    for words in kind(old).publisher().wording():
        for place, _, row in reached(old, words.path.split(".")) if words.fields else ():
            texts = {
                name: getattr(row, name, "") for name in words.fields if name not in ("tell", "preposition")
            }
            changes += [Change((*place, name), it, f"{it} Aha") for name, it in texts.items() if it]
    new = with_words(old, changes)
    assert len(changes_in(old, new, kind(old).publisher().wording())) == len(changes) > 100
    for number in (1, 2):
        deal = kind(old).deal_for("words", number, **options)
        publisher = kind(new).publisher()
        refreshed = publisher.export(publisher.reworded(Run.start(kind(old), deal)), deal)
        assert refreshed == publisher.export(kind(new).puzzle(deal), deal)
        assert any("Aha" in text for text in texts_in(refreshed))


def test_only_the_days_that_hold_a_card_are_out_of_date_and_numbers_are_not_taken():
    design = wb.load()
    week = design.calendar("testimony", "Week", days=3, seed="w", ramp="normal")
    hands = [puzzle.data for puzzle in week]
    card = next(
        it for it in hands[1]["cards"] if it["id"] not in str([hands[0], hands[2]]) and not it["tell"]
    )
    path = f"testimony.deck.{card['id']}"
    design.update(
        {f"{path}.flavor": "Mended.", f"{path}.max_power": 99, "testimony.rules.contested_percent": 49}
    )
    assert week.refresh() == "Refreshed the wording of day 2."
    card["flavor"] = "Mended."
    assert [puzzle.data for puzzle in week] == [
        hands[0],
        {**hands[1], "uid": week[2].data["uid"], "origin": week[2].data["origin"]},
        hands[2],
    ]


def test_words_of_a_row_that_changed_in_more_are_taken_only_when_asked():
    design = wb.load()
    kept = design.keep("Kept", design.generate("testimony"))
    card = next(it for it in kept[1].data["cards"] if it["claim"] and not it["tell"])
    design.update(
        {
            f"testimony.deck.{card['id']}.claim.location": "MOON",
            f"testimony.deck.{card['id']}.flavor": "On the moon.",
        }
    )
    kept.refresh()
    assert "more than words" in kept.problems[0] and "On the moon" not in text_of(kept)
    kept.refresh(anyway=True)
    assert "On the moon" in text_of(kept) and "MOON" not in text_of(kept)


def test_a_riddle_takes_new_words_only_if_it_asks_for_the_same():
    design = wb.load()
    kept = design.keep("Kept", design.generate("riddles"))
    before = {riddle["id"]: riddle for riddle in kept[1].data["riddles"]}
    design["riddles.bank"] = [row for row in design["riddles.bank"] if row["id"] != "l1_2egg_pepper"]
    design.update(
        {
            "riddles.bank.l1_bread_tomato.text": "Tomato and bread",
            "riddles.bank.l1_3cheese.text": "4 cheese",
            "riddles.kitchen.ingredients.pepper.name": "paprika",
        }
    )
    kept.refresh(anyway=True)
    after = {riddle["id"]: riddle for riddle in kept[1].data["riddles"]}
    texts = [after[name]["text"] for name in ("l1_bread_tomato", "l1_3cheese", "l1_2egg_pepper")]
    assert texts == ["Tomato and bread", "3 cheese", "2 egg, 1 paprika"]
    assert all({**after[name], "text": ""} == {**riddle, "text": ""} for name, riddle in before.items())
    assert "would change the puzzle" in kept.problems[0] and "4 cheese" in kept.problems[0]


def test_a_puzzle_kept_before_and_after_a_mend_becomes_one():
    design = wb.load()
    kept = design.keep("Kept", first := design.generate("testimony"), note="Old.")
    design.update(dict([typo_in("testimony", first.data)]))
    design.keep("Kept", design.generate("testimony"), note="New.")
    kept.refresh()
    assert list(kept.frame()["note"]) == ["Old. New."]


def test_a_designers_own_game_takes_text_unless_its_rules_read_it(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/duel.py").write_text(DUEL)
    design = wb.load(tmp_path)
    week = design.calendar("duel", "Week", days=2, seed="w")
    scores = [puzzle.outcome("fight rta; fight imp").score for puzzle in week]
    design["duel.greeting"] = "Welcome"
    design["duel.foes"] = [
        {"name": "Imp", "power": 3, "element": "fira"},
        {"name": "Rat", "power": 1, "element": "mud", "flavor": "It squeaks."},
        {"name": "Giant Rta", "power": 9, "element": "mud"},
    ]
    assert week.refresh() == "Refreshed the wording of days 1 to 2."
    state = week[1].data["state"]
    assert (state["log"], sorted(tuple(foe.values()) for foe in state["foes"])) == (
        "Welcome, hero",
        [("Giant Rta", 2, "mud", ""), ("Imp", 3, "fire", ""), ("Rat", 1, "mud", "It squeaks.")],
    )
    assert [puzzle.outcome("fight rat; fight imp").score for puzzle in week] == scores
    [problem] = week.problems
    assert "would change the puzzle" in problem and "“fire” is now “fira”" in problem


def test_the_command_line_says_so_when_it_ships_and_refreshes(cli, tmp_path):
    design, folder = wb.load(), tmp_path / "design"
    kept = design.keep("My hands", design.generate("testimony"))
    path, text = typo_in("testimony", kept[1].data)
    design[path] = text
    design.save(folder)

    def ship():
        done = cli("ship", "My hands", "--design", folder, "-o", tmp_path / "out")
        [file] = (tmp_path / "out/puzzles").iterdir()
        return "workbench refresh 'My hands'" in done.err, text in file.read_text()

    assert ship() == (True, False)
    assert cli("refresh", "My hands", "--design", folder).out == "Refreshed the wording of puzzle 1.\n"
    assert ship() == (False, True)
